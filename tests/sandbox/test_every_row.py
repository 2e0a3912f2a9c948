"""Weights, blanks and measured targets, from a table's text to the report."""

import numpy as np
import pytest

from entropy_gui import main
from entropy_gui._frozen import replace
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.formatting import parse_value, short_cut, value_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.edits import cut_edits, setting_edits, tree_edits
from entropy_gui._sandbox.state import Holdout
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.trace import trace, values_of
from entropy_gui._sandbox.text.working import working
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from tests.samples import MIXED, report_on, sandbox_of

COUNTED = "Sex,Deck,Survived,Freq\nm,1st,No,40\nm,1st,Yes,10\nf,1st,Yes,30\nf,2nd,No,5\nf,2nd,Yes,15\nm,2nd,Yes,0\n"


def gains(sandbox):
    return {Analysis(sandbox).data.name_of(each.feature): round(each.value, 4) for each in ranking_of(sandbox)}


def test_the_counted_table_has_the_books_figures():
    sandbox = EXAMPLES["buyers"].open()
    assert gains(sandbox) == {"Age group": 0.2660, "Student": 0.1726, "Credit rating": 0.0453, "Income": 0.0176}
    assert working(Analysis(sandbox))[0].formula == "−383/1024 log₂ 383/1024 − 641/1024 log₂ 641/1024"


@pytest.mark.parametrize(
    ("text", "options", "weight"),
    [
        (COUNTED, {}, 100),
        (COUNTED, {"weight": "none", "target": "Survived"}, 6),
        (COUNTED.replace("Freq", "Fare"), {"target": "Survived"}, 6),
        (COUNTED.replace(",40", ",40.5"), {"target": "Survived"}, 6),
        (COUNTED + "m,1st,No,7\n", {"target": "Survived"}, 7),
        (COUNTED.replace("1st", "1.5").replace("2nd", "2.5"), {"target": "Survived"}, 100),  # numbers with two values
        (
            COUNTED.replace("1st", "1.5", 1).replace("1st", "3.5", 1).replace("1st", "4.5").replace("2nd", "2.5"),
            {"target": "Survived"},
            6,
        ),
    ],
)
def test_a_count_is_recognised_only_where_all_signs_agree(text, options, weight):
    sandbox = sandbox_of(text, **options)
    assert (report_on(sandbox)["weight"], report_on(sandbox)["target"]) == (weight, "Survived")
    assert ("weight" in [note.setting for note in notes_of(sandbox)]) == (weight == 100)


def test_rows_without_a_usable_weight_are_left_out_and_named_by_line():
    rows = "".join(f"{x},{w},{'ab'[x > 4]}\n" for x, w in enumerate([1, 2, "", -3, 0, 0, 2, "lost", 1, 1, 3]))
    sandbox = sandbox_of("A title\n\nx,w,label\n" + rows, weight="w")
    found = report_on(sandbox)
    assert (found["rows"], found["weight"], found["features"][0]["threshold"], len(found["features"])) == (
        6,
        10,
        3.5,
        1,
    )
    assert "3 lines are left out, since their weight is blank, negative or a word: 6, 7, 11." in [
        str(note.text) for note in notes_of(sandbox)
    ]


def test_a_held_out_count_keeps_its_accuracy_above_the_baseline():
    tree = report_on(sandbox_of(COUNTED, holdout="0.3", grow=2))["tree"]
    assert tree["test_accuracy"] > tree["test_baseline"] + 0.15


def test_row_8_of_the_melons_goes_down_three_branches():
    sandbox = tree_edits.split_here(setting_edits.set_blanks(EXAMPLES["watermelon-blanks"].open(), Blanks.SHARE))
    assert gains(sandbox) == {
        "Texture": 0.4236,
        "Navel": 0.2888,
        "Colour": 0.2520,
        "Stem": 0.1712,
        "Sound": 0.1448,
        "Touch": 0.0057,
    }
    tree = tree_stats_of(sandbox)
    way = trace(tree, values_of(tree, 7))
    assert sorted(way.ends.values()) == pytest.approx([3 / 15, 5 / 15, 7 / 15])
    assert all(part in way.steps[0] for part in ("clear 7/15", "5/15", "3/15"))
    clear = next(path for path, part in way.ends.items() if part == pytest.approx(7 / 15))
    inside = Analysis(tree_edits.enter(sandbox, clear))
    assert inside.node_data.weight == pytest.approx(7 + 14 / 15)
    assert working(Analysis(cut_edits.show_feature(inside.sandbox, 5)))[0].formula.count("/6.933") == 4


@pytest.mark.parametrize("blanks", Blanks)
def test_every_row_ends_somewhere(blanks):
    sandbox = sandbox_of(MIXED, blanks=blanks, grow=3, ignore=("when",))
    tree = tree_stats_of(sandbox)
    assert (tree.fitted.resting.sum(), tree.training.weight) == (pytest.approx(40), pytest.approx(40))


def test_the_treatment_of_blanks_adds_and_removes_their_branch():
    stay = tree_edits.split_here(sandbox_of(MIXED, feature="size"))
    own = setting_edits.set_blanks(stay, Blanks.OWN)
    assert (len(stay.root.children), tree_stats_of(own).weights[1:].tolist()[-1], Analysis(own).is_branching) == (
        2,
        6,
        True,
    )
    assert setting_edits.set_blanks(own, Blanks.STAY) == stay


def test_having_a_value_can_be_the_whole_split():
    text = "x,y,label\n" + "".join(f"{'' if i % 2 else i + 0.5},{i % 3},{'ab'[i % 2]}\n" for i in range(12))
    assert report_on(sandbox_of(text, blanks=Blanks.OWN, grow=3))["tree"] | {"baseline": 0} == {
        "leaves": 2,
        "empty_leaves": 0,
        "depth": 1,
        "accuracy": 1,
        "baseline": 0,
    }


def test_li_hangs_regression_tree():
    sandbox = EXAMPLES["regression"].open()
    analysis = Analysis(sandbox)
    errors = 10 * (analysis.scored.before - analysis.curve.at(np.arange(1.5, 10)))
    assert errors == pytest.approx([22.648, 17.702, 12.193, 7.379, 3.359, 5.074, 10.052, 15.178, 21.328], abs=6e-4)
    assert [block["mean"] for block in report_on(sandbox)["split"]["blocks"]] == pytest.approx([5.06, 8.176])
    assert [step.result for step in working(analysis)] == ["2.7632", "0.2116", "0.4601", "3.3587", "0.3359", "2.4274"]


@pytest.mark.parametrize("seed", range(8))
def test_shifting_or_scaling_a_measured_target_changes_no_cut(seed):
    random = np.random.default_rng(seed)
    cells = np.column_stack([random.integers(9, size=(60, 3)), random.integers(5, size=60)]).tolist()

    def grown(write):
        text = "a,b,c,y\n" + "".join(f"{a},{b},{c},{write(y)}\n" for a, b, c, y in cells)
        return sandbox_of(text, target="y", score="variance", grow=9).root

    assert grown(lambda y: f"0.{y}") == grown(lambda y: f"1000000000.{y}") == grown(lambda y: f"{y}e-10")


def test_a_held_out_value_on_the_written_midpoint_goes_left():
    sandbox = sandbox_of("x,part,label\n0.1,a,p\n0.7,a,q\n0.4,b,p\n", target="label", holdout="part=b", grow=1)
    assert (sandbox.root.split.cuts, report_on(sandbox)["tree"]["test_accuracy"]) == ((0.4,), 1)


@pytest.mark.parametrize(
    ("kind", "clock", "start", "step"),
    [
        (Kind.DATE, True, 3600.0, 1e-7),
        (Kind.DATE, False, 86_400.0, 1e-7),
        (Kind.DATE, False, 1.7e9, 5e-7),
        (Kind.DATE, False, -1e5, 1e-7),
        (Kind.DATE, True, 0.0, 61),
        (Kind.NUMERIC, False, 1e15, 0.25),
    ],
)
def test_a_printed_cut_typed_back_gives_the_same_blocks(kind, clock, start, step):
    column = Column("x", 1, kind, start + step * np.arange(12), clock=clock)
    for low, high in zip(column.values[:-1].tolist(), column.values[1:].tolist(), strict=True):
        assert low <= parse_value(column, value_text(column, short_cut(column, midpoint(low, high)))) < high


def test_a_smaller_hold_out_was_never_seen_but_another_was():
    grown = sandbox_of(MIXED, holdout="0.4", grow=2)
    changes = [Holdout(0.2), Holdout(0.5), Holdout(0.4, 2), replace(Holdout(), rows=(0, 1, 2, 3, 4))]
    assert [setting_edits.hold_out(grown, each).tree_saw_test_rows for each in changes] == [False, True, True, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--weight colour", "does not hold plain numbers"),
        ("--weight zero", "No weight in “zero” is above 0"),
        ("--count size", "must hold whole numbers"),
        ("--target size --weight size", "another role"),
        ("--target colour --score variance", "does not hold numbers"),
        ("--target same --score variance", "is the same in every row"),
        ("--target size --score variance --feature when --cuts mdl", "MDL counts the bits of classes"),
        ("--target size --score variance --event 3", "is a number"),
        ("--ignore label --target label", "cannot be ignored"),
        ("--grow 2 --prune post", "Add --holdout"),
        ("--prune alpha:0.1", "Add --grow"),
        ("--grow 2 --prune leaves:0", "not a valid way to prune"),
        ("--holdout colour=pink", "Its values include: blue, green, red"),
        ("--holdout same=1", "every row"),
        ("--holdout 1.5", "not a valid share"),
        ("--min-leaf 41", "at most half"),
        ("--min-leaf few", "not a valid minimum leaf size"),
        ("--tie perhaps", "The classes are"),
    ],
)
def test_what_cannot_be_done_gets_a_message_that_names_the_cause(options, cause, tmp_path, capsys):
    (path := tmp_path / "t.csv").write_text("zero," + MIXED.replace("\n", "\n0,").removesuffix("0,"))
    assert main([str(path), *options.split(), "--report", "json"]) in (1, 2)
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True), printed.err
