"""Choose the size of a tree by cross-validation.

The rows are divided into folds. For each fold, a tree is grown on the other rows by the same recipe as the real tree,
pruned step by step, and tried on the fold. That gives every size an error on rows that it has not seen.
"""

from collections.abc import Sequence

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.growing import Grower, Grown
from entropy_gui._scoring.trees.path_errors import Judging, PathErrors, PathTest
from entropy_gui._scoring.trees.pruning import WeakestLinkPath, impurity_savings, node_alphas
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.trees.tree import FlatTree, Node

FOLDS = 5
_ROWS_TOGETHER = 150_000  # the trees of a smaller table grow side by side, which saves NumPy calls but takes memory


class Recipe(Frozen, eq=False):
    """A recipe grows a tree and prunes it, on whichever rows it is given. This one is the textbook's."""

    grower: Grower
    depth: int

    def grow(self, samples: Sequence[Sample], progress: Progress = unwatched) -> list[Grown]:
        """Grow a tree on each sample."""
        return self.grow_from([Node()] * len(samples), samples, progress)

    def grow_from(self, roots: Sequence[Node], samples: Sequence[Sample], progress: Progress) -> list[Grown]:
        grown: list[Grown] = []
        for batch in _batches(samples):
            part = part_of(progress, batch.start / len(samples), batch.stop / len(samples))
            grown += self.grower.grow_together(roots[batch], samples[batch], self.depth, part)
        return grown

    def fit(self, roots: Sequence[Node], samples: Sequence[Sample]) -> FittedTree:
        """Run each sample through its tree."""
        grower, visits = self.grower, Visits.at_roots(samples)
        return FittedTree.of(FlatTree(*roots), grower.columns, grower.outcomes, visits, grower.scorer)

    def savings(self, tree: FittedTree) -> Floats:
        """Return what each split is worth when the tree is pruned."""
        return impurity_savings(tree)

    def path(self, tree: FittedTree) -> WeakestLinkPath:
        return WeakestLinkPath.of(tree)

    def folds_to_try(self, sample: Sample, folds: Sequence[Floats]) -> Sequence[Floats]:
        return folds

    def fold_alphas(self, path: WeakestLinkPath) -> Floats:
        """Return the α at which the folds' trees are pruned to stand for each step of the path.

        A step is the best for a range of α. The geometric mean of that range is taken, as in Breiman and others (1984).
        """
        return np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)

    def choose(self, tree: FittedTree, path: WeakestLinkPath, errors: PathErrors) -> int:
        """Return the step of the smallest tree whose error is within one standard error of the best."""
        best = int(errors.errors.argmin())
        margins = errors.standard_errors(best, per_mistake=0) + 1e-12 * abs(errors.errors[-1])
        return int(np.flatnonzero(errors.errors - errors.errors[best] <= margins)[-1])


def _batches(samples: Sequence[Sample]) -> list[slice]:
    """Say which trees are handled together: all of them, or one at a time."""
    if sum(map(len, samples)) <= _ROWS_TOGETHER:
        return [slice(0, len(samples))]
    return [slice(tree, tree + 1) for tree in range(len(samples))]


class Validated(Frozen, eq=False):
    """Hold a tree with the errors of all its sizes on unseen rows, and the size that was chosen."""

    grown: Grown  # what the recipe gives on all the rows
    tree: FittedTree  # the tree that was sized, which is that one unless another was given
    path: WeakestLinkPath
    errors: PathErrors
    right_size: int  # a step of the path
    folds_tried: int


def cross_validate(
    recipe: Recipe,
    sample: Sample,
    folds: Sequence[Floats],
    judging: Judging,
    progress: Progress = unwatched,
    tree: FittedTree | None = None,
) -> Validated:
    """Grow a tree on the sample and choose its size, or choose that of a given `tree`.

    `folds` says how much of each row's weight is in each fold.
    """
    trainings, tried = zip(*map(sample.divided, recipe.folds_to_try(sample, folds)), strict=True)
    grown, *of_folds = recipe.grow([sample, *trainings], part_of(progress, 0, 0.85))
    tree = tree or recipe.fit([grown.root], [sample])
    path = recipe.path(tree)
    alphas = recipe.fold_alphas(path)
    tests = []
    for batch in _batches(trainings):
        progress(0.85 + 0.1 * batch.start / len(trainings))
        fitted = recipe.fit([each.root for each in of_folds[batch]], trainings[batch])
        leaf_from = alphas.searchsorted(node_alphas(fitted.flat, recipe.savings(fitted)), "right")
        ends = fitted.ends_of(Visits.at_roots(tried[batch]))
        tests.append(PathTest(replace(fitted, ends=ends), leaf_from, ends))  # the training rows need not be kept
    errors = PathErrors(tests, len(alphas), judging, part_of(progress, 0.95, 1))
    return Validated(grown, tree, path, errors, recipe.choose(tree, path, errors), len(tried))
