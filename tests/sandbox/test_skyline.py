"""The bars of the Columns view, and the block that it names as the highest."""

import pytest

from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.analysis.skyline import skyline_of
from entropy_gui._sandbox.text.column_facts import column_facts_of, reading_text
from entropy_gui._sandbox.text.skyline import bar_figure, bar_label
from tests.samples import sandbox_of


def table(rows):
    return sandbox_of("x,y\n" + "".join(f"{x},{'yes' if event else 'no'}\n" for x, event in rows), target="y")


def highest(rows):
    sandbox = table(rows)
    node = node_data_of(sandbox)
    skyline = skyline_of(node, 0, explains_of(sandbox)[0])
    assert sum(bar.share for bar in skyline.bars) == pytest.approx(1)
    return bar_label(node.data, skyline, skyline.highest), bar_figure(node.data, skyline, skyline.highest)


def test_a_handful_of_rows_is_not_named_before_a_large_block():
    rows = [("tiny", True)] * 6 + [("large", i < 60) for i in range(200)] + [("rest", i < 20) for i in range(800)]
    assert highest(rows) == ("large", "30%")


def test_a_stretch_of_one_class_is_named_whole():
    assert highest([(x, x <= 120) for x in range(1, 301)] * 2) == ("≤ 120", "100%")


def test_one_of_a_few_values_is_named_by_itself_without_rounding_noise():
    assert (
        highest([(x, x < 2 and i % 2) for x in (1.7999999523, 3.2, 5.5) for i in range(40)] + [(3.2, 1)])[0] == "= 1.8"
    )


@pytest.mark.parametrize(
    ("ends", "text"),
    [
        ((41.9865, 42.0634), "41.986 to 42.063"),
        ((1872, 2010), "1872 to 2010"),
        ((0, 1488), "0 to 1,488"),
        ((0.06712, 1), "0.0671 to 1"),
    ],
)
def test_a_range_has_enough_digits_for_its_ends_to_differ(ends, text):
    sandbox = table([(ends[0], True), (ends[1], False)])
    assert reading_text(sandbox.table.columns[0], column_facts_of(sandbox)[0]) == f"number · {text}"
