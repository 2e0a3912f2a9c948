"""The trees that pruning can make of the one that was grown, and how each does on rows seen and unseen."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats, tree_key, whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.tree import Node
from entropy_gui._scoring.trees.validation import PathErrors, cross_validate


def grower_of(sandbox: Sandbox, progress: Progress = unwatched) -> Grower:
    data = dataset_of(sandbox)
    columns = {feature: data.values(feature) for feature in data.features if not data.is_identifier(feature)}
    return Grower(Splitter(columns, progress), data.values, data.outcomes, scorer_of(sandbox))


def is_pruned(sandbox: Sandbox) -> bool:
    return not sandbox.root.splits_like(sandbox.whole_tree)


def pruning_path(sandbox: Sandbox, progress: Progress = unwatched) -> WeakestLinkPath:
    whole = whole_tree_stats(sandbox, progress)
    return sandbox.cache.get("paths", 1, whole, lambda: WeakestLinkPath.of(whole.fitted))


@dataclass(frozen=True, eq=False)
class PathFit:
    """The weakest-link path of the tree as it was grown, with each step's error on the rows at hand."""

    whole: TreeStats
    path: WeakestLinkPath
    training: Floats
    held_out: Floats | None

    def step_of(self, tree: TreeStats) -> int | None:
        """None for a tree that was pruned some other way."""
        step, flat = self.path.step_for_leaves(len(tree.leaves)), self.whole.flat
        is_split = ~self.path.cut_back(step)
        is_kept = np.append(True, is_split[flat.parents[1:]])
        return step if np.array_equal((flat.branches * is_split)[is_kept], tree.flat.branches) else None


def path_fit(sandbox: Sandbox, progress: Progress = unwatched) -> PathFit:
    whole, path = whole_tree_stats(sandbox, progress), pruning_path(sandbox)
    data = whole.data

    def errors(sample: Sample) -> Floats:
        tests = [(whole.fitted, path.leaf_from, sample)]
        return PathErrors(tests, len(path.alphas), data.tie_winner, data.counted, part_of(progress, 1, 1)).errors

    def fit() -> PathFit:
        return PathFit(whole, path, errors(data.training), errors(data.held_out) if len(data.held_out) else None)

    return sandbox.cache.get("path fits", 1, tree_key(sandbox, sandbox.whole_tree), fit)


def has_path_fit(sandbox: Sandbox) -> bool:
    return sandbox.cache.find("path fits", tree_key(sandbox, sandbox.whole_tree)) is not None


@dataclass(frozen=True, eq=False)
class CrossValidation:
    errors: PathErrors
    right_size: int  # a step of the path
    automatic: bool  # growing gives this very tree; if not, the errors are those of other trees than the user's
    measured: bool

    def performance(self, step: int) -> Performance:
        weight = self.errors.weight
        squared_error = float(self.errors.errors[step]) * weight if self.measured else None
        return Performance(weight, self.errors.confusion(step), squared_error)


def validation_key(sandbox: Sandbox) -> tuple[object, ...]:
    return scorer_of(sandbox), tree_key(sandbox, sandbox.whole_tree)


def has_cross_validation(sandbox: Sandbox) -> bool:
    return sandbox.cache.find("validations", validation_key(sandbox)) is not None


def is_automatic(sandbox: Sandbox, grower: Grower, progress: Progress = unwatched) -> bool:
    """Whether growing to its depth gives this very tree."""
    grown = grower.grow(Node(), dataset_of(sandbox).training, whole_tree_stats(sandbox).depth, progress)
    return grown.root.splits_like(sandbox.whole_tree)


def cross_validation(sandbox: Sandbox, progress: Progress = unwatched) -> CrossValidation:
    def run() -> CrossValidation:
        data, start = dataset_of(sandbox), part_of(progress, 0, 0.02)
        grower, path, depth = grower_of(sandbox, start), pruning_path(sandbox, start), whole_tree_stats(sandbox).depth
        automatic = is_automatic(sandbox, grower, part_of(progress, 0.02, 0.2))
        seed, rest = sandbox.holdout.seed, part_of(progress, 0.2, 1)
        errors = cross_validate(grower, data.training, path, depth, seed, data.tie_winner, data.counted, rest)
        return CrossValidation(errors, errors.right_size(part_of(progress, 1, 1)), automatic, data.measure is not None)

    return sandbox.cache.get("validations", 2, validation_key(sandbox), run)
