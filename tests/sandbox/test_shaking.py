"""What Shake works out for the strip, the tree and the plane."""

import numpy as np
import pytest

from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.shakes import forest_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.strips import typed_strip
from entropy_gui._sandbox.edits.table_edits import start
from entropy_gui._sandbox.edits.tree_edits import grow, split_here
from entropy_gui._sandbox.shaking.cuts import Firmness, shaken_cuts
from entropy_gui._sandbox.shaking.gesture import last
from entropy_gui._sandbox.shaking.trees import shaken_trees
from entropy_gui._sandbox.shaking.votes import GridTally
from entropy_gui._sandbox.shaking.words import cuts_words


def sandbox_of(lines, score="gain"):
    table = table_from(Source(pasted="\n".join(lines)))
    return start(table, len(table.columns) - 1, score)


@pytest.mark.parametrize(
    ("marks", "firmness"), [("X" * 30 + "O" * 30, Firmness.FIRM), ("X" * 20 + "O" * 20 + "X" * 20, Firmness.TOSS_UP)]
)
def test_one_clean_boundary_is_firm_and_two_equal_ones_are_a_toss_up(marks, firmness):
    assert last(shaken_cuts(typed_strip(marks), 100)).firmness is firmness


def test_few_shakes_give_no_verdict_and_each_instalment_extends_the_last():
    instalments = list(shaken_cuts(typed_strip("XXXOOOXXOO"), 50))
    assert [(each.count, each.firmness is None) for each in instalments] == [
        (1, True), (3, True), (10, True), (25, True), (50, False),
    ]  # fmt: skip
    assert instalments[-1].stability.shakes[:3] == instalments[1].stability.shakes


def test_two_features_that_divide_the_rows_alike_are_not_called_a_toss_up():
    sandbox = EXAMPLES["iris"].open()
    shaken = last(shaken_cuts(sandbox, 50))
    assert shaken.wins[shaken.best] == pytest.approx(0.5, abs=0.05)
    words = cuts_words(Analysis(sandbox), shaken)
    assert words.headline == "Firm"
    assert "tie for the best feature" in words.findings[0]


def test_a_firm_feature_with_a_loose_cut_is_not_called_a_toss_up_as_a_whole():
    marks = "X" * 40 + "O" * 40 + "X" * 40
    sandbox = sandbox_of(["x,noise,mark", *(f"{i // 4 + 0.5},{'ab'[i % 2]},{mark}" for i, mark in enumerate(marks))])
    words = cuts_words(Analysis(sandbox), last(shaken_cuts(sandbox, 50)))
    assert (words.title, words.headline) == ("Where to cut “x”", "A toss-up")
    assert words.findings[0] == "The choice of “x” is firm, but its cut could move."


def test_rows_of_one_class_have_no_split_to_judge():
    sandbox = typed_strip("XXXX")
    assert cuts_words(Analysis(sandbox), last(shaken_cuts(sandbox, 50))).findings == [
        "No split gains anything on these rows."
    ]


def test_a_first_split_is_looked_for_in_the_branch_that_has_the_same_rows():
    lines = ["kind,x,y,outcome"]
    for i in range(240):
        kind, x, y = "abc"[i % 3], i * 7 % 20, i * 11 % 17
        lines.append(f"{kind},{x},{y},{'p' if kind == 'c' else 'qr'[x > 9] if kind == 'a' else 'st'[y > 8]}")
    stump = split_here(replace(sandbox_of(lines), feature=0))
    assert last(shaken_trees(stump)).first_splits == []
    shaken = last(shaken_trees(grow(stump, 2)[0]))
    assert (shaken.root_feature, shaken.root_share) == (0, 1)
    assert sorted((each.feature, each.share) for each in shaken.first_splits) == [(1, 1), (2, 1)]


@pytest.mark.parametrize("score", ["gain", "variance"])
@pytest.mark.parametrize("bagging", [True, False])
def test_the_grid_has_the_forests_own_vote_with_categories_and_blanks(score, bagging):
    random = np.random.RandomState(3)
    lines = ["size,colour,outcome"]
    for _row in range(80):
        size, colour = random.choice(["", *map(str, range(15))]), random.choice(["", "red", "green", "blue", "grey"])
        lines.append(f"{size},{colour},{random.choice(list('abc')) if score == 'gain' else random.rand() * 9}")
    sandbox = sandbox_of(lines, score)
    forest = forest_of(sandbox, (0, 1), draws_features=not bagging)
    across, upward = np.append(np.arange(-1, 16, 0.3), np.nan), np.array([0, 1, 2, 3, np.nan])
    tally = GridTally((0, 1), across, upward, len(forest.baseline))
    for tree in forest.first(12):
        tally.add(tree)
    xs, ys = (each.ravel() for each in np.meshgrid(across, upward))
    columns = {0: xs, 1: np.nan_to_num(ys, nan=-1).astype(dataset_of(sandbox).values(1).dtype)}
    expected = forest.vote(12, columns.__getitem__, np.arange(len(xs)))
    assert pytest.approx(expected, abs=1e-9) == tally.mean.reshape(-1, len(xs)).T
