"""Resample the training rows of a sandbox, to shake its best cuts and its tree, and to grow forests.

Each function here returns a `Series` at once, which is kept in the document's cache. `series.first(count, progress)`
does the work, and `series.results` has what is finished so far.
"""

from collections.abc import Sequence

from entropy_gui._sandbox.analysis.dependencies import current_node, current_tree, settings, whole_tree
from entropy_gui._sandbox.analysis.node_data import copies_at, node_data_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_size import is_pruned, recipe_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Values
from entropy_gui._scoring.forest.bootstrap import MOST_CASES, Bootstrap
from entropy_gui._scoring.forest.forest import Forest
from entropy_gui._scoring.forest.regrown import RegrownTrees
from entropy_gui._scoring.forest.stability import Shakes
from entropy_gui._scoring.measures.criterion import Entropy, Variance
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.sample import Sample
from entropy_gui._tuning import reuse_freed_memory

_MAX_CELLS, _FEWEST_CASES = 2_000_000, 2_000  # a wide table gives a smaller sample


def searched_columns(data: Dataset) -> dict[int, Values]:
    """Return the features that a tree may split on, which leaves out identifiers."""
    return {feature: data.values(feature) for feature in data.features if not data.is_identifier(feature)}


def bootstrap_of(sandbox: Sandbox, sample: Sample, copies: Floats | None = None) -> Bootstrap:
    """Prepare to resample some of the training rows. `copies` is needed if they have only a part of their weights."""
    data = dataset_of(sandbox)
    if data.counted and copies is None:
        copies = sample.each_weight
    most = min(max(_MAX_CELLS // max(len(data.features), 1), _FEWEST_CASES), MOST_CASES)
    return Bootstrap.of(sample, sandbox.holdout.seed, copies, data.groups, most)


def _setup_cost(sandbox: Sandbox) -> int:
    return sandbox.table.row_count * len(dataset_of(sandbox).features)


@slow_result(depends_on=(settings, current_node), keep=4, cost=_setup_cost)
def shakes_of(sandbox: Sandbox, _progress: Progress) -> Shakes:
    """Return the shakes of the current node: each feature's best cut and score on each resample of its rows."""
    node = node_data_of(sandbox)
    bootstrap = bootstrap_of(sandbox, node.sample, copies_at(node))
    return Shakes(bootstrap, searched_columns(node.data), node.data.outcomes, scorer_of(sandbox))


@slow_result(depends_on=(settings, whole_tree, current_tree), cost=_setup_cost)
def regrown_trees(sandbox: Sandbox, progress: Progress) -> RegrownTrees:
    """Return the trees that resamples give when they are grown and pruned as the sandbox's own tree was."""
    data = dataset_of(sandbox)
    leaves = len(tree_stats_of(sandbox).leaves) if is_pruned(sandbox) else None
    return RegrownTrees(bootstrap_of(sandbox, data.training), recipe_of(sandbox, progress), leaves)


def forest_on(data: Dataset, bootstrap: Bootstrap, columns: dict[int, Values], draws_features: bool = True) -> Forest:
    """Return a new forest on a bootstrap's rows. Classes are split by entropy, whatever the chosen score."""
    reuse_freed_memory()
    criterion = Variance() if data.measure else Entropy(len(data.classes.names))
    return Forest(bootstrap, columns, criterion, data.examiner, draws_features)


def forest_of(sandbox: Sandbox, features: Sequence[int] | None = None, draws_features: bool = True) -> Forest:
    """Return the random forest on all features, or on those given. If it does not draw features, it is bagging."""
    data = dataset_of(sandbox)

    def plant() -> Forest:
        columns = searched_columns(data) if features is None else {each: data.values(each) for each in features}
        return forest_on(data, bootstrap_of(sandbox, data.training), columns, draws_features)

    key = (data, None if features is None else set(features), draws_features)
    return sandbox.cache.get("forests", 3, key, plant)
