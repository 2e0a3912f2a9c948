"""Work out the tree's numbers by running every row through it. Nodes go by their numbers in the FlatTree."""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.dependencies import current_tree, routing_settings, whole_tree
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, add_up
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.trees.tree import FlatTree, Groups, Node, Split

CELLS_PER_NODE = 200  # what a node costs, however few its rows
_CELLS_PER_LEVEL = 2_000  # and what routing rows through a level does


class Performance(Frozen, eq=False):
    """A performance records how the predictions did on some rows."""

    weight: float
    confusion: Floats  # true class by predicted class; for a measured target, just the weight
    squared_error: float | None  # of a measured target, summed over the rows

    @property
    def accuracy(self) -> float | None:
        return float(np.trace(self.confusion)) / self.weight if self.weight and self.squared_error is None else None

    @property
    def result(self) -> float | None:
        """Return the accuracy, or the squared error for a numeric target."""
        return self.accuracy if self.squared_error is None else self.squared_error


class TreeStats:
    def __init__(self, data: Dataset, fitted: FittedTree, test_ends: Visits) -> None:
        self.data, self.fitted, self.flat, self.test_ends = data, fitted, fitted.flat, test_ends
        self.criterion = criterion = fitted.scorer.criterion
        self.sums: Sums = fitted.sums  # of each node's training rows
        self.weights = criterion.weight(self.sums)
        self.leaves: Indices = np.flatnonzero(self.flat.branches == 0)
        self.depth = len(self.flat.levels) - 1
        # Rows that take no branch are an end of their own, and count here like a leaf.
        self.impurity_left = fitted.scorer.score(fitted.resting).after

    @cached_property
    def verdicts(self) -> Indices:
        """Return the class that each node predicts."""
        return majority(self.fitted.predictions, self.data.tie_winner)

    def verdict(self, node: int) -> str:
        """Return what a node predicts, as text."""
        measure = self.data.measure
        return (
            measure.text(self.fitted.predictions[node, 0]) if measure else self.data.classes.names[self.verdicts[node]]
        )

    def _performance(self, sample: Sample, predictions: Floats) -> Performance:
        outcomes, classes = self.data.outcomes.take(sample.rows), len(self.data.classes.names)
        if self.data.measure:
            error = float(self.criterion.loss(predictions, outcomes) @ sample.each_weight)
            return Performance(sample.weight, np.array([[sample.weight]]), error)
        cells = outcomes.astype(np.intp) * classes + majority(predictions, self.data.tie_winner)
        confusion = add_up(cells, sample.weights, classes**2).reshape(classes, classes)
        return Performance(float(confusion.sum()), confusion, None)

    def _performance_at(self, ends: Visits) -> Performance:
        if self.data.measure or self.fitted.shares_rows:
            return self._performance(*self.fitted.predict(ends))
        resting = self.fitted.resting if ends is self.fitted.ends else self.fitted.resting_sums(ends)
        confusion = np.array([add_up(self.verdicts, each, self.criterion.width) for each in resting.T])
        return Performance(float(confusion.sum()), confusion, None)

    @cached_property
    def training(self) -> Performance:
        return self._performance_at(self.fitted.ends)

    @cached_property
    def test(self) -> Performance | None:
        """Return the performance on the held-out rows, if there are any."""
        return self._performance_at(self.test_ends) if len(self.test_ends.nodes) else None

    def baseline(self, sample: Sample) -> Performance:
        """Return the performance of always predicting the training rows' majority, or their mean."""
        return self._performance_at(Visits.at_root(sample))

    @cached_property
    def features(self) -> list[int]:
        """Return the features that the tree asks about."""
        return sorted({node.split.feature for node in self.flat.nodes if node.split})

    def conditions(self, node: int) -> tuple[tuple[Split, int], ...]:
        return self.flat.nodes[0].conditions(self.flat.path(node))

    def absent_values(self, node: int) -> list[int]:
        """Return the table's categories that could reach this node but have no branch here."""
        split = self.flat.nodes[node].split
        if not isinstance(split, Groups):
            return []
        possible = self.data.categories_in_use(split.feature)
        for above, branch in self.conditions(node):
            if isinstance(above, Groups) and above.feature == split.feature:
                possible = possible.intersection(above.groups[branch] if branch < len(above.groups) else ())
        return sorted(possible.difference(*split.groups))

    @property
    def has_staying_rows(self) -> Mask:
        """Tell for each node whether it is split and some of its rows take no branch."""
        return np.asarray((self.flat.branches > 0) & (self.criterion.weight(self.fitted.resting) > 0))

    @property
    def empty_leaves(self) -> int:
        return sum(len(self.absent_values(node)) for node in np.flatnonzero(self.flat.branches).tolist())

    def pruned(self, root: Node) -> "TreeStats":
        fitted, moved = self.fitted.pruned(FlatTree(root))
        return TreeStats(self.data, fitted, Visits(self.test_ends.sample, moved.take(self.test_ends.nodes)))


def _routing_cost(sandbox: Sandbox) -> int:
    flat = FlatTree(sandbox.whole_tree)
    return len(flat.levels) * (sandbox.table.row_count + _CELLS_PER_LEVEL) + CELLS_PER_NODE * len(flat)


@slow_result(depends_on=(routing_settings, whole_tree), keep=2, cost=_routing_cost)
def whole_tree_stats(sandbox: Sandbox, progress: Progress) -> TreeStats:
    """Run every row through the tree as it was before any pruning."""
    return _routed(sandbox, sandbox.whole_tree, progress)


def _routed(sandbox: Sandbox, root: Node, progress: Progress) -> TreeStats:
    data, flat = dataset_of(sandbox), FlatTree(root)
    fitted = FittedTree.of(flat, data.values, data.outcomes, data.training, scorer_of(sandbox), progress)
    test_ends = fitted.ends_of(data.held_out) if len(data.held_out) else Visits.at_root(data.held_out)
    return TreeStats(data, fitted, test_ends)


@slow_result(depends_on=(whole_tree_stats, current_tree), cost=whole_tree_stats.remaining_cost, follows_drag=True)
def tree_stats_of(sandbox: Sandbox, progress: Progress) -> TreeStats:
    """Return the numbers of the tree as it stands. A pruned tree's follow from the whole tree's, with no routing."""
    whole = whole_tree_stats(sandbox, progress)
    if sandbox.unpruned is None:
        return whole
    if not sandbox.root.is_pruned_from(sandbox.unpruned):  # C4.5 has raised a branch, which other rows now reach
        return _routed(sandbox, sandbox.root, progress)
    return whole.pruned(sandbox.root)
