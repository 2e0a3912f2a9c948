import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entropy_gui._errors import UserError
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.formatting import figure, parse_value, short_cut, value_text
from entropy_gui._sandbox.data.table import Column, Kind, Source
from entropy_gui._sandbox.edits import cut_edits, mark_edits, reload_edits, setting_edits, table_edits, tree_edits
from entropy_gui._sandbox.edits.strips import opening_strip, typed_strip
from entropy_gui._sandbox.state import Holdout, Target
from entropy_gui._sandbox.text.notes import notes_of
from entropy_gui._sandbox.text.trace import trace
from entropy_gui._sandbox.text.trust import node_summary
from entropy_gui._sandbox.unsaved import worth_keeping
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from tests.samples import MIXED, sandbox_of


def csv(**columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def tree_of(sandbox):
    return tree_stats_of(sandbox)


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("n", range(1, 31), True),
        ("n", range(501, 531), True),
        ("userId", range(7, 217, 7), True),
        ("学号", range(7, 217, 7), True),
        ("who", [f"p{i}" for i in range(30)], True),
        ("ticket", [f"t{i % 21}" for i in range(30)], True),
        ("group", [f"g{i % 20}" for i in range(30)], False),
        ("paid", range(7, 217, 7), False),
        ("year", range(1990, 2020), False),
        ("id", [i + 0.5 for i in range(30)], False),
    ],
)
def test_identifiers(name, values, expected):
    columns = {name: values, "other": [1, 2, 3] * 10, "class": "ab" * 15}
    assert Analysis(sandbox_of(csv(**columns))).data.is_identifier(0) is expected
    del columns["other"]
    assert not Analysis(sandbox_of(csv(**columns))).data.is_identifier(0)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"Survived": "0110", "Pclass": "1231", "Port": "SCQS"}, "Survived"),
        ({"kind": "abab", "length": [1.5, 2.5, 3.1, 4.7]}, "kind"),
        ({"x": "1212", "y": "1122", "side": "lrlr"}, "side"),
        ({"species": "abab", "sex": "mffm", "year": [2007, 2008, 2007, 2008]}, "species"),
    ],
)
def test_the_class_column_is_guessed(columns, expected):
    sandbox = sandbox_of(csv(**columns))
    assert sandbox.table.columns[sandbox.target.column].name == expected


@pytest.mark.parametrize(
    "pair", [("Yes", "No"), ("true", "false"), ("1", "0"), ("是", "否"), ("O", "X"), ("fine", "no")]
)
def test_the_yes_like_class_is_the_circle_until_swapped(pair):
    sandbox = sandbox_of(csv(x=[1.5, 2.5, 4, 7], label=pair * 2))
    for swapped in (False, True):
        classes = Analysis(replace(sandbox, target=replace(sandbox.target, swapped=swapped))).data.classes
        assert classes.marks[classes.names.index(pair[0])] == (0 if swapped else 1)


def test_a_measured_class_column_is_cut_at_the_median_or_into_quantiles():
    sandbox = sandbox_of(csv(x=[i % 5 for i in range(12)], price=[i + 0.25 for i in range(12)]), target="price")
    analysis = Analysis(sandbox)
    assert dict(zip(analysis.data.classes.names, analysis.node_data.sums, strict=True)) == {"≤ 5.75": 6, "> 5.75": 6}
    assert notes_of(sandbox)[0].setting == "measured"
    assert list(Analysis(table_edits.set_target(sandbox, Target(1, 4), False)).node_data.sums) == [3, 3, 3, 3]


@settings(derandomize=True, deadline=None)
@given(st.floats(allow_nan=False, allow_infinity=False), st.floats(0, 1e-3))
def test_a_printed_cut_gives_the_same_blocks(low, step):
    high = max(low + step, np.nextafter(low, np.inf)) if abs(low) < 1e308 else None
    low, high = (1.6e308, 1.7e308) if high is None else (low, high)
    column = Column("x", 1, Kind.NUMERIC, np.array([low, high]))
    assert low <= parse_value(column, value_text(column, short_cut(column, float(midpoint(low, high))))) < high


def test_minus_zero_never_shows():
    assert [figure(-0.0), figure(-1e-17)] == ["0.0000", "0.0000"]


def test_ties_go_to_the_leftmost_column_and_the_lowest_cut():
    analysis = Analysis(sandbox_of(csv(b=[10, 20, 30, 45], a=[45, 30, 20, 10], label="xoox")))
    assert (analysis.column.name, analysis.cuts, list(analysis.best.ties)) == ("b", (15,), [15, 37.5])


def test_rows_that_a_node_cannot_route_stay_there():
    tree = tree_of(tree_edits.grow(sandbox_of(csv(f=["u", "u", "v", "", "?"], label="aabba")), 5)[0])
    assert (len(tree.leaves), tree.training.confusion.tolist()) == (2, [[3, 0], [1, 1]])
    assert (tree.impurity_left, trace(tree, {}).ends) == (pytest.approx(0.4), {(): 1})


def test_a_majority_tie_goes_to_the_class_that_sorts_first():
    assert tree_of(sandbox_of(csv(f="uvuv", label="zzbb"))).verdict(0) == "b"


def test_growing_keeps_what_was_built_and_never_picks_an_identifier():
    by_hand = tree_edits.split_here(cut_edits.set_cuts(opening_strip(), [6.5]))
    once = tree_edits.grow(by_hand, None)[0]
    assert (once.root.split.cuts, tree_of(once).depth, tree_of(once).training.accuracy) == ((6.5,), 2, 1)
    assert len(tree_of(tree_edits.prune(once, (0,))).leaves) == 3
    assert 0 not in tree_of(tree_edits.grow(sandbox_of(MIXED), 20)[0]).features


def test_held_out_rows_take_no_part_in_any_score():
    sandbox = replace(sandbox_of(MIXED), holdout=Holdout(0.25, 3))
    analysis = Analysis(sandbox)
    held = analysis.data.held_out.rows.tolist()
    assert (len(held), analysis.node_data.size, tree_of(sandbox).test.confusion.sum()) == (10, 30, 10)
    assert ranking_of(mark_edits.set_class(sandbox, held)) == ranking_of(sandbox)
    assert Analysis(replace(sandbox, holdout=Holdout(0.25, 4))).data.held_out.rows.tolist() != held


def test_a_new_class_column_prunes_only_the_nodes_that_split_on_it():
    sandbox = tree_edits.split_here(cut_edits.show_feature(sandbox_of(MIXED), 1))
    sandbox = tree_edits.split_here(cut_edits.show_feature(tree_edits.enter(sandbox, (0,)), 2))
    changed = table_edits.choose_target(tree_edits.enter(sandbox, (0, 1)), 2)
    assert (tree_of(changed).features, changed.path, Analysis(changed).data.classes.names) == (
        [1],
        (0,),
        ("blue", "green", "red"),
    )


def test_a_mark_added_in_a_node_arrives_there():
    sandbox = tree_edits.enter(tree_edits.split_here(cut_edits.show_feature(sandbox_of(MIXED), 2)), (1,))
    sandbox = cut_edits.show_feature(sandbox, 1)
    assert Analysis(mark_edits.add_mark(sandbox, 3.0, 0)).node_data.size == Analysis(sandbox).node_data.size + 1


def test_reading_again_keeps_cuts_and_groups_by_name():
    old = sandbox_of(csv(f="bcbd", x=[1.5, 2.5, 4, 7], label="ppqq"), feature="x", cuts="2,5")
    old = cut_edits.set_groups(cut_edits.show_feature(old, 0), [[2, 0], [1]])
    new, _losses = reload_edits.carry_over(
        old, table_from(Source(pasted=csv(x=[1, 3, 6, 9, 9], f="abcdd", label="ppqqp")))
    )
    assert [Analysis(new).block_text(block) for block in range(3)] == ["d, b", "c", "a"]
    assert Analysis(cut_edits.show_feature(new, 0)).cuts == (2, 5)


def test_one_moved_cut_is_not_worth_asking_about():
    start = opening_strip()
    moved = cut_edits.move_cut(start, 2)
    assert [worth_keeping(moved, start, in_file) for in_file in (False, True)] == [False, True]
    for work in (tree_edits.split_here(start), mark_edits.delete_marks(start, [0])):
        assert worth_keeping(work, start, False)
    own = sandbox_of(MIXED, feature="size")
    assert [worth_keeping(cut_edits.set_cuts(each, [2, 4]), each, False) for each in (start, own)] == [False, True]


def test_arranged_categories_are_worth_asking_about():
    start = sandbox_of(MIXED, feature="colour")
    layouts = ([[0], [1], [2]], [[0, 1], [2]], [[1], [0], [2]])
    assert [worth_keeping(cut_edits.set_groups(start, groups), start, False) for groups in layouts] == [
        False,
        True,
        True,
    ]


def test_typed_strips():
    assert list(Analysis(typed_strip("x× o○ a")).node_data.sums) == [2, 2, 1]
    with pytest.raises(UserError, match="not a strip"):
        typed_strip("X1O")


def test_reloading_more_rows_holds_out_the_same_ones_so_the_tree_has_seen_none():
    built = tree_edits.grow(setting_edits.hold_out(sandbox_of(MIXED), Holdout(0.3)), 2)[0]
    tables = [table_from(Source(pasted=text)) for text in (MIXED, MIXED + "41,2,red,2024-01-01,1,no\n")]
    assert [reload_edits.carry_over(built, table)[0].tree_saw_test_rows for table in tables] == [False, False]


def test_a_class_that_is_a_range_is_named_without_an_equals_sign():
    sandbox = sandbox_of("x,y\n1,1\n2,2\n3,3\n4,4\n5,5\n")
    tree = tree_stats_of(replace(sandbox, target=replace(sandbox.target, threshold=3.5)))
    assert node_summary(tree, 0)[0] == "y > 3.5 in 2 of 5 rows: 40.0%"
