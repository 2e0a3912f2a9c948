"""List the trees that pruning can make of the one that was grown, and measure each on seen and unseen rows."""

from collections.abc import Iterable

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.dependencies import settings, whole_tree
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_stats import CELLS_PER_NODE, TreeStats, whole_tree_stats
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Values
from entropy_gui._scoring.c45.choosing import MINIMUM_ROWS, C45Splitter
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.growing import DEEPEST, Grower
from entropy_gui._scoring.trees.path_errors import Judging, PathErrors
from entropy_gui._scoring.trees.pricing import Pricing
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.right_size import PricedFeature, RightSizeRecipe
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.trees.tree import FlatTree, Node
from entropy_gui._scoring.trees.validation import FOLDS, Recipe, Validated, cross_validate
from entropy_gui._scoring.unseen.folds import folds

_CELLS_PER_LEVEL = 20_000  # what a level of a tree costs, however few its rows
_PATH_CELLS_PER_ROW = 8  # what a row costs at each level, when the errors along the path are counted


def _grower(sandbox: Sandbox, splitter: Splitter, scorer: Scorer) -> Grower:
    """Make a grower for the sandbox's rows. Right size then replaces its `choice`, and C4.5 does not ask that."""
    data = dataset_of(sandbox)
    return Grower(splitter, data.values, data.outcomes, scorer)


def _searched_columns(data: Dataset) -> dict[int, Values]:
    return {feature: data.values(feature) for feature in data.features if not data.is_identifier(feature)}


def grower_of(sandbox: Sandbox, progress: Progress = unwatched) -> Grower:
    """Return the textbook's grower, which tries every feature but the identifiers."""
    return _grower(sandbox, Splitter(_searched_columns(dataset_of(sandbox)), progress), scorer_of(sandbox))


def grower_on(sandbox: Sandbox, features: Iterable[int]) -> Grower:
    """Return a grower that tries only these features."""
    data = dataset_of(sandbox)
    return _grower(sandbox, Splitter({feature: data.values(feature) for feature in features}), scorer_of(sandbox))


def c45_grower(sandbox: Sandbox) -> Grower:
    """Return a grower with C4.5's rules. A minimum leaf size takes the place of its 2 rows, as J48's -M does."""
    data, minimum_size = dataset_of(sandbox), scorer_of(sandbox).minimum_size or MINIMUM_ROWS

    def splitter() -> C45Splitter:
        return C45Splitter(_searched_columns(data), data.training.weight)

    scorer = Scorer(Entropy(len(data.classes.names)), ratio=True, blanks=Blanks.SHARE, minimum_size=minimum_size)
    return _grower(sandbox, sandbox.cache.get("C4.5 splitters", 1, data, splitter), scorer)


def judging_of(data: Dataset) -> Judging:
    return Judging(data.tie_winner, data.counted, data.groups)


def right_size_recipe(
    sandbox: Sandbox, top: Node, progress: Progress = unwatched, sample: Sample | None = None
) -> RightSizeRecipe:
    """Return Right size's own way of growing beneath `top`, on the training rows or on a sample of them.

    Blanks join a branch, unless the user has chosen what becomes of them.
    """
    data, grower = dataset_of(sandbox), grower_of(sandbox, progress)
    if sandbox.blanks is Blanks.STAY and not sandbox.blanks_chosen and data.has_blanks:
        grower = replace(grower, scorer=replace(grower.scorer, blanks=Blanks.JOIN))
    return RightSizeRecipe.of(grower, data.training if sample is None else sample, judging_of(data), top)


def recipe_of(sandbox: Sandbox, progress: Progress = unwatched, sample: Sample | None = None) -> Recipe:
    """Return the way in which the whole tree was grown, so that it can be repeated on other rows."""
    if sandbox.whole_tree.is_from_right_size:
        return right_size_recipe(sandbox, sandbox.whole_tree.made_by_hand(), progress, sample)
    if sandbox.whole_tree.is_from_c45 and dataset_of(sandbox).measure is None:
        return Recipe(c45_grower(sandbox), DEEPEST)
    return Recipe(grower_of(sandbox, progress), whole_tree_stats(sandbox).depth)


def _is_from_right_size(sandbox: Sandbox) -> bool:
    return sandbox.whole_tree.is_from_right_size


def is_pruned(sandbox: Sandbox) -> bool:
    return not sandbox.root.splits_like(sandbox.whole_tree)


def _pass_cost(sandbox: Sandbox, cells_per_row: int) -> int:
    """Estimate the work of one pass of all rows down the whole tree."""
    flat = FlatTree(sandbox.whole_tree)
    per_level = sandbox.table.row_count * cells_per_row + _CELLS_PER_LEVEL
    return (len(flat.levels) - 1) * per_level + CELLS_PER_NODE * len(flat)


@slow_result(depends_on=(whole_tree_stats, _is_from_right_size))
def pruning_path(sandbox: Sandbox, progress: Progress) -> WeakestLinkPath:
    """Find the order in which cost-complexity pruning removes the whole tree's splits."""
    whole = whole_tree_stats(sandbox, progress)
    if sandbox.whole_tree.is_from_right_size:
        data = whole.data
        return Pricing(whole.criterion, data.values, data.training, data.counted).path(whole.fitted)
    return WeakestLinkPath.of(whole.fitted)


class PathFit(Frozen, eq=False):
    """Hold the weakest-link path of the tree as it was grown, with each step's error on the rows at hand."""

    whole: TreeStats
    path: WeakestLinkPath
    training: PathErrors
    held_out: PathErrors | None

    def step_of(self, tree: TreeStats) -> int | None:
        """Return the step of the path that gives this tree, or None if it was pruned some other way."""
        if not tree.flat.nodes[0].is_pruned_from(self.whole.flat.nodes[0]):  # a branch was raised
            return None
        step, flat = self.path.step_for_leaves(len(tree.leaves)), self.whole.flat
        is_split = ~self.path.cut_back(step)
        is_kept = np.append(True, is_split[flat.parents[1:]])
        return step if np.array_equal(np.where(is_split, flat.branches, 0)[is_kept], tree.flat.branches) else None


@slow_result(depends_on=(pruning_path,), cost=lambda sandbox: _pass_cost(sandbox, _PATH_CELLS_PER_ROW))
def path_fit(sandbox: Sandbox, progress: Progress) -> PathFit:
    """Count the errors of every tree on the pruning path, on the training rows and on the held-out ones."""
    whole, path = whole_tree_stats(sandbox, progress), pruning_path(sandbox)
    data = whole.data

    def errors(ends: Visits) -> PathErrors:
        return PathErrors.of_tree(whole.fitted, path, ends, judging_of(data), part_of(progress, 1, 1))

    return PathFit(whole, path, errors(whole.fitted.ends), errors(whole.test_ends) if len(data.held_out) else None)


class CrossValidation(Frozen, eq=False):
    errors: PathErrors
    right_size: int  # a step of the path
    automatic: bool  # the folds were grown as this very tree was, with no help from splits that have seen their rows
    folds_tried: int

    @classmethod
    def of(cls, found: Validated, automatic: bool) -> "CrossValidation":
        return cls(found.errors, found.right_size, automatic, found.folds_tried)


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


def validated(sandbox: Sandbox, recipe: Recipe, progress: Progress, tree: FittedTree | None = None) -> Validated:
    """Cross-validate a recipe on the training rows, and size the tree that it grows or else the given one."""
    data = dataset_of(sandbox)
    each_fold = folds(data.training, data.outcomes, FOLDS, sandbox.holdout.seed, data.counted, data.groups)
    return cross_validate(recipe, data.training, each_fold, judging_of(data), progress, tree)


@slow_result(depends_on=(settings, whole_tree, _is_from_right_size), keep=2, cost=_validation_cost)
def cross_validation(sandbox: Sandbox, progress: Progress) -> CrossValidation:
    """Estimate how every tree on the pruning path does on new rows, and choose the right size from that."""
    start, whole = part_of(progress, 0, 0.05), sandbox.whole_tree
    tree = whole_tree_stats(sandbox, start).fitted
    found = validated(sandbox, recipe_of(sandbox, start), part_of(progress, 0.05, 1), tree)
    has_help = whole.is_from_right_size and whole.made_by_hand().split is not None
    return CrossValidation.of(found, automatic=found.grown.root.splits_like(whole) and not has_help)


def priced_features(sandbox: Sandbox) -> list[PricedFeature]:
    """Return the evidence and the price of each feature at the current node, as Right size compares them."""
    recipe = sandbox.cache.get("recipes", 1, settings(sandbox), lambda: right_size_recipe(sandbox, Node()))
    return recipe.priced_features(node_data_of(sandbox).sample)
