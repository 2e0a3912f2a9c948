"""List the trees that pruning can make of the one that was grown, and measure each on seen and unseen rows."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._sandbox.analysis.dependencies import settings, whole_tree
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_stats import CELLS_PER_NODE, TreeStats, whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.tree import FlatTree, Node
from entropy_gui._scoring.trees.validation import FOLDS, PathErrors, cross_validate

_CELLS_PER_LEVEL = 20_000  # what a level of a tree costs, however few its rows
_PATH_CELLS_PER_ROW = 8  # what a row costs at each level, when the errors along the path are counted


def grower_of(sandbox: Sandbox, progress: Progress = unwatched) -> Grower:
    data = dataset_of(sandbox)
    columns = {feature: data.values(feature) for feature in data.features if not data.is_identifier(feature)}
    return Grower(Splitter(columns, progress), data.values, data.outcomes, scorer_of(sandbox))


def is_pruned(sandbox: Sandbox) -> bool:
    return not sandbox.root.splits_like(sandbox.whole_tree)


def _pass_cost(sandbox: Sandbox, cells_per_row: int) -> int:
    """Estimate the work of one pass of all rows down the whole tree."""
    flat = FlatTree(sandbox.whole_tree)
    per_level = sandbox.table.row_count * cells_per_row + _CELLS_PER_LEVEL
    return (len(flat.levels) - 1) * per_level + CELLS_PER_NODE * len(flat)


@slow_result(depends_on=(whole_tree_stats,))
def pruning_path(sandbox: Sandbox, progress: Progress) -> WeakestLinkPath:
    """Find the order in which cost-complexity pruning removes the whole tree's splits."""
    return WeakestLinkPath.of(whole_tree_stats(sandbox, progress).fitted)


@dataclass(frozen=True, eq=False)
class PathFit:
    """This is the weakest-link path of the tree as it was grown, with each step's error on the rows at hand."""

    whole: TreeStats
    path: WeakestLinkPath
    training: PathErrors
    held_out: PathErrors | None

    def step_of(self, tree: TreeStats) -> int | None:
        """Return the step of the path that gives this tree, or None if it was pruned some other way."""
        step, flat = self.path.step_for_leaves(len(tree.leaves)), self.whole.flat
        is_split = ~self.path.cut_back(step)
        is_kept = np.append(True, is_split[flat.parents[1:]])
        return step if np.array_equal(np.where(is_split, flat.branches, 0)[is_kept], tree.flat.branches) else None


@slow_result(depends_on=(whole_tree_stats,), cost=lambda sandbox: _pass_cost(sandbox, _PATH_CELLS_PER_ROW))
def path_fit(sandbox: Sandbox, progress: Progress) -> PathFit:
    """Count the errors of every tree on the pruning path, on the training rows and on the held-out ones."""
    whole, path = whole_tree_stats(sandbox, progress), pruning_path(sandbox)
    data = whole.data

    def errors(sample: Sample) -> PathErrors:
        tests = [(whole.fitted, path.leaf_from, sample)]
        return PathErrors(tests, len(path.alphas), data.tie_winner, data.counted, part_of(progress, 1, 1))

    return PathFit(whole, path, errors(data.training), errors(data.held_out) if len(data.held_out) else None)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    errors: PathErrors
    right_size: int  # a step of the path
    automatic: bool  # growing gives this very tree; if not, the errors are those of other trees than the user's


def is_automatic(sandbox: Sandbox, grower: Grower, progress: Progress = unwatched) -> bool:
    """Tell whether growing to the tree's depth gives this very tree."""
    grown = grower.grow(Node(), dataset_of(sandbox).training, whole_tree_stats(sandbox).depth, progress)
    return grown.root.splits_like(sandbox.whole_tree)


def growing_cost(sandbox: Sandbox) -> int:
    """Estimate the work of growing the whole tree once."""
    return _pass_cost(sandbox, len(dataset_of(sandbox).features))


def _validation_cost(sandbox: Sandbox) -> int:
    """Estimate the work of growing a tree for each fold, and one on all rows."""
    return (FOLDS + 1) * growing_cost(sandbox)


@slow_result(depends_on=(settings, whole_tree), keep=2, cost=_validation_cost)
def cross_validation(sandbox: Sandbox, progress: Progress) -> CrossValidation:
    """Estimate how every tree on the pruning path does on new rows, and choose the right size from that."""
    data, start = dataset_of(sandbox), part_of(progress, 0, 0.02)
    grower, path, depth = grower_of(sandbox, start), pruning_path(sandbox, start), whole_tree_stats(sandbox).depth
    automatic = is_automatic(sandbox, grower, part_of(progress, 0.02, 0.2))
    seed, rest = sandbox.holdout.seed, part_of(progress, 0.2, 1)
    errors = cross_validate(grower, data.training, path, depth, seed, data.tie_winner, data.counted, rest, data.groups)
    return CrossValidation(errors, errors.right_size(part_of(progress, 1, 1)), automatic)
