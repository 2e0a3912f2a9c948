import csv
import io
import math

import pytest

from entropy_gui._files.export.rates_csv import rates_to_paste, write_rates
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import rates_of
from entropy_gui._sandbox.edits import cut_edits, setting_edits
from entropy_gui._sandbox.state import View, Weight
from entropy_gui._sandbox.text.rates import rates_text
from entropy_gui._scoring.measures.evidence import student_t, wilson_interval
from tests.samples import MARKUP, sandbox_of


def table(*blocks):
    """Each block is a value, and its numbers of events and of others."""
    return sandbox_of("x,bad\n" + "".join(f"{x},yes\n" * yes + f"{x},no\n" * no for x, yes, no in blocks))


def rates(sandbox):
    return rates_of(Analysis(sandbox))


def exported(sandbox, **view):
    file = io.BytesIO()
    write_rates(file, sandbox, View(**view))
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"))))


def test_weight_of_evidence_counts_blanks_as_a_block():
    found = rates(table(("a", 2, 12), ("b", 6, 6), ("", 2, 2)))
    assert [line.woe for line in found.lines] == pytest.approx([1.0986, -0.6931, -0.6931], abs=5e-5)
    assert found.information_value == pytest.approx(0.7167, abs=5e-5)
    assert (found.blanks.condition, found.blanks.rate, found.blanks.lift) == ("x is blank", 0.5, 1.5)
    assert [line.share for line in found.blocks] == pytest.approx([14 / 30, 12 / 30])


def test_a_block_of_one_kind_keeps_its_rate_and_changes_no_other():
    sandbox = table(("a", 0, 4), ("b", 6, 6))
    pure, mixed = rates(sandbox).lines
    assert (pure.rate, pure.adjusted, mixed.adjusted) == (0, True, False)
    assert (pure.woe, mixed.woe) == pytest.approx((math.log((4.5 / 10) / (0.5 / 6)), math.log(0.6)))
    assert "1.6864*" in rates_text(sandbox)
    assert exported(sandbox, evidence=True)[1][-1].startswith("adjusted")


def test_an_empty_block_has_no_rate_and_adds_no_information():
    sandbox = table((1, 2, 12), (2, 6, 6))
    found = rates(cut_edits.set_cuts(sandbox, [1.2, 1.7]))
    assert (found.lines[1].rate, found.lines[1].woe, found.any_adjusted) == (None, None, False)
    assert found.information_value == pytest.approx(rates(sandbox).information_value)


def test_intervals_agree_with_published_ones():
    assert wilson_interval(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)  # Newcombe, 1998
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert [student_t(n) for n in (1, 5, 10, 30)] == pytest.approx([12.706, 2.571, 2.228, 2.042], abs=1e-3)


@pytest.mark.parametrize("values", ["ab", "12"])
def test_weights_give_the_effective_size_and_counts_their_sum(values):
    low, high = values
    sandbox = sandbox_of(f"x,w,bad\n{low},100,yes\n{low},300,no\n{high},50,yes\n{high},50,no\n,7,no\n")
    weighted, counted = (rates(setting_edits.set_weight(sandbox, Weight(1, counts))) for counts in (False, True))
    for found, sizes in ((weighted, (1.6, 2, 1)), (counted, (400, 100, 7))):
        for line, rate, size in zip(found.lines, (0.25, 0.5, 0), sizes, strict=True):
            assert line.interval == pytest.approx(wilson_interval(rate, size))
    assert (weighted.uses_effective_size, counted.uses_effective_size) == (True, False)


def test_a_measured_target_has_means():
    outcomes = [4.5, 4.75, 4.91, 5.34, 5.8, 7.05, 7.9, 8.23, 8.7, 9]
    sandbox = sandbox_of("x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(outcomes, 1)))
    heading, low, high, _all = exported(setting_edits.set_score(sandbox, "variance"), evidence=True)
    assert heading[3:] == ["Mean of y", "95% interval: low", "95% interval: high"]
    assert list(map(float, [*low[3:], high[3]])) == pytest.approx([5.06, 4.421, 5.699, 8.176], abs=1e-3)


def test_three_classes_have_shares_until_an_event_is_named():
    sandbox = sandbox_of("x,kind\na,p\na,q\na,q\na,r\nb,r\nb,p\n")
    assert (rates(sandbox).lines[0].class_shares, rates(sandbox).information_value) == ((0.25, 0.5, 0.25), None)
    named = rates(setting_edits.set_event(sandbox, 2))
    assert [line.woe for line in named.lines] == pytest.approx([math.log(1.5), math.log(0.5)])


def test_no_cell_is_a_formula_in_a_file_or_pasted():
    sandbox = replace(sandbox_of(MARKUP), feature=2)
    pasted = list(csv.reader(io.StringIO(rates_to_paste(sandbox, View(evidence=True), ",")), "excel-tab"))
    for rows in (exported(sandbox, evidence=True), pasted):
        assert all(row[0].startswith("'=2*3 = ") for row in rows[1:-1])
    assert any(row[8].startswith("-1,") for row in pasted)
