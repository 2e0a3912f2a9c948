import math
from itertools import pairwise

import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.trees import path_errors, validation
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.path_errors import Judging
from entropy_gui._scoring.trees.pruning import HeldOutPruner, PathTrees, WeakestLinkPath
from entropy_gui._scoring.trees.tree import FlatTree, Node
from entropy_gui._scoring.trees.validation import FOLDS, Recipe, cross_validate
from entropy_gui._scoring.unseen.folds import folds, random_share
from tests.naive_pruning import CLASSES, Tree
from tests.naive_tree import Rules
from tests.scoring.helpers import Problem

DEPTH = 3
pytestmark = [
    pytest.mark.parametrize("seed", range(6)),
    pytest.mark.parametrize("blanks", ["stay", "share", "own", "join"]),
    pytest.mark.parametrize("score", ["gain", "gini", "variance"]),
]


class Case:
    """Seeds take turns at having no weights, counts and other weights."""

    def __init__(self, seed, score, blanks, size=48):
        self.rules = Rules(score, blanks, two_way=seed > 2)
        problem = Problem.random(seed, self.rules, size, kinds="nnc")
        gaps = np.random.default_rng(seed).random(size) < 0.15
        columns = [np.where(gaps, np.nan, problem.columns[0]), *problem.columns[1:]]
        self.problem, self.counted, self.tie_winner = replace(problem, columns=columns), seed % 3 == 1, seed % 2 or None
        self.grower = Grower(Splitter(dict(enumerate(columns))), columns.__getitem__, problem.outcomes, problem.scorer)
        self._rows = self.problem.rows

    def rows(self, sample):
        return [(*self._rows[row][:2], w) for row, w in zip(sample.rows, sample.each_weight.tolist(), strict=True)]

    def trees(self, sample):
        grower, root = self.grower, self.grower.grow(Node(), sample, DEPTH).root
        fitted = FittedTree.of(FlatTree(root), grower.columns, grower.outcomes, sample, grower.scorer)
        return fitted, Tree.of(root, self.rows(sample), self.rules)


def test_each_tree_on_the_path_costs_least_of_all_subtrees(seed, score, blanks):
    case = Case(seed, score, blanks)
    fitted, naive = case.trees(case.problem.sample)
    path = WeakestLinkPath.of(fitted)
    trees = PathTrees(fitted, path)
    assert (path.sizes[-1], len(path.sizes) > 1) == (1, True)
    for step, (low, high) in enumerate(pairwise([*path.alphas, 2 * path.alphas[-1] + 1])):
        pruned = dict(trees.at(step).walk())
        assert path.sizes[step] == sum(node.split is None for node in pruned.values())
        assert path.step_for_leaves(path.sizes[step]) == step
        for alpha in (low + (high - low) * share for share in (0.001, 0.999) if high - low > 1e-8):
            assert path.step_for_alpha(alpha) == step
            assert {where for where, node in pruned.items() if node.split} == naive.best_for(alpha)


@pytest.mark.parametrize("before_growing", [True, False])
def test_held_out_rows_decide_as_if_the_whole_tree_were_tried_each_time(seed, score, blanks, before_growing):
    case = Case(seed, score, blanks, size=80)
    sample = case.problem.sample
    training, held_out = sample.divided(random_share(sample, len(sample), 0.4, seed, case.counted))
    fitted, naive = case.trees(training)
    pruner = HeldOutPruner(fitted, held_out, case.tie_winner)
    made = [
        (fitted.flat.path(each.node), pytest.approx(each.error_as_leaf), pytest.approx(each.error_split), each.keep)
        for each in (pruner.before_growing() if before_growing else pruner.after_growing())
    ]
    assert made == naive.decisions(case.rows(held_out), before_growing, case.tie_winner) != []


def test_cross_validation_prunes_each_fold_and_takes_the_smallest_tree_within_a_standard_error(
    seed, score, blanks, monkeypatch
):
    monkeypatch.setattr(path_errors, "_CASES_AT_ONCE", 5 if seed % 2 else 10**6)
    monkeypatch.setattr(validation, "_ROWS_TOGETHER", 0 if seed == 3 else 10**6)
    case = Case(seed, score, blanks)
    sample = case.problem.sample
    path = WeakestLinkPath.of(case.trees(sample)[0])
    each_fold = folds(sample, case.problem.outcomes, FOLDS, seed, case.counted)
    validated = cross_validate(Recipe(case.grower, DEPTH), sample, each_fold, Judging(case.tie_winner, case.counted))
    found = validated.errors
    alphas = [*(math.sqrt(a * b) for a, b in pairwise(path.alphas)), 1e9]
    losses, weights, confusion = [], [], np.zeros((len(alphas), CLASSES, CLASSES))
    for taken in each_fold:
        training, test = sample.divided(taken)
        tree = case.trees(training)[1]
        prunings = [tree.best_for(alpha) for alpha in alphas]
        for row in case.rows(test):
            copies = [1] * int(row[2]) if case.counted else [row[2]]
            weights += copies
            losses += [[tree.loss(row, splits) for splits in prunings]] * len(copies)
            for step, splits in enumerate(prunings if score != "variance" else ()):
                confusion[step, row[1], tree.verdict(row[0], splits, case.tie_winner)] += row[2]
    losses, shares = np.array(losses), np.array(weights) / sum(weights)
    assert (found.weight, found.errors) == (pytest.approx(sample.weight), pytest.approx(shares @ losses))
    if score != "variance":
        assert found.mistakes == pytest.approx(sample.weight - confusion.trace(axis1=1, axis2=2))
    for step in range(len(alphas)):
        tried, predictions = found.predictions(step)
        each_loss = case.grower.scorer.criterion.loss(predictions, case.problem.outcomes[tried.rows])
        assert each_loss @ tried.weights / tried.weight == pytest.approx(found.errors[step])
    differences = losses - losses[:, [(shares @ losses).argmin()]]
    means = shares @ differences
    standard_errors = np.sqrt(shares**2 @ (differences - means) ** 2)
    assert validated.right_size == max(np.flatnonzero(means <= standard_errors + 1e-12))
