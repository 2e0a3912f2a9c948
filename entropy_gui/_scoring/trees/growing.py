"""Grow a tree from the root down.

The textbook's method is recursive: split a node by its best feature, and do the same for each child. `Rules.grow` in
`tests/naive_tree.py` is written that way. Here all nodes of one depth are handled together, which gives the same tree
with far fewer NumPy calls. For each level:

1. `_open_leaves` finds the leaves that are worth splitting.
2. `_split_leaves` asks the search for the best split of each.
3. `_next_layer` makes their children, and `descend` sends each row down its branch.

`_assemble` then links the nodes, from the leaves up. Several trees can grow side by side in the same steps, as the
folds of cross-validation do.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Indices, Mask, Values, add_up
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.choice import FeatureChoice
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.routing import Columns, Visits, descend
from entropy_gui._scoring.trees.tree import Node, Split, branch_count

MAX_NODES = 50_000
DEEPEST = 100
_LEVELS_EXPECTED = 8  # for the progress bar, since the depth is not known in advance
_LEAF = Node()


class Limit(Enum):
    DEPTH = auto()
    NODES = auto()


class Grown(Frozen):
    root: Node
    limit: Limit | None  # which stopped it while there were still leaves to split


@dataclass(eq=False)
class _Layer:
    """A layer holds the nodes of one depth, in all the trees that are growing."""

    depth: int
    nodes: list[Node]  # as they were before growing; a new one is a bare leaf
    splits: list[Split | None]  # as they are now
    trees: Indices  # which tree each node belongs to
    is_new: Mask


@dataclass(eq=False)
class _GrowthLimits:
    """Keep each tree within the limits on its nodes and its depth."""

    sizes: Indices
    limits: list[Limit | None]

    @property
    def is_left(self) -> Mask:
        return np.array([limit is None for limit in self.limits])

    def claim(self, trees: Indices, splits: Sequence[Split | None], depth: int) -> None:
        """Count the children of these splits, and stop any tree that they would take past a limit."""
        added = add_up(trees, np.array([branch_count(split) for split in splits]), len(self.sizes)).astype(np.intp)
        self.sizes += added
        for tree in np.flatnonzero(added).tolist():
            if self.sizes[tree] > MAX_NODES:
                self.limits[tree] = Limit.NODES
            elif depth == DEEPEST:
                self.limits[tree] = Limit.DEPTH


@dataclass(frozen=True, eq=False)
class Grower:
    splitter: Splitter
    columns: Columns  # these include any that the splitter does not search, for splits that were made by hand
    outcomes: Values  # of every row of the table
    scorer: Scorer
    choice: FeatureChoice = field(default_factory=FeatureChoice)

    def grow(self, root: Node, sample: Sample, depth: int | None, progress: Progress = unwatched) -> Grown:
        """Split leaves down to that depth, keeping what is built. With no depth, split every leaf once."""
        return self.grow_together([root], [sample], depth, progress)[0]

    def grow_together(
        self,
        roots: Sequence[Node],
        samples: Sequence[Sample],
        depth: int | None,
        progress: Progress = unwatched,
        watch: Callable[[Visits, int], object] | None = None,
    ) -> list[Grown]:
        """Grow each root on its own sample. The trees are those that `grow` would give one by one.

        `watch` is shown the rows of each level, and told how many nodes it has.
        """
        levels = DEEPEST + 1 if depth is None else min(depth, DEEPEST + 1)
        room = _GrowthLimits(np.array([sum(1 for _node in root.walk()) for root in roots]), [None] * len(roots))
        layer = _Layer(
            0, list(roots), [root.split for root in roots], np.arange(len(roots)), np.zeros(len(roots), bool)
        )
        layers, visits, done = [layer], Visits.at_roots(samples), 0.0
        while layer.depth < levels:
            before, done = done, done + (1 - done) / min(levels - layer.depth, _LEVELS_EXPECTED)
            if watch:
                watch(visits, len(layer.nodes))
            is_open = self._open_leaves(layer, visits) & room.is_left[layer.trees]
            if depth is None:
                is_open &= ~layer.is_new
            if is_open.any():
                self._split_leaves(layer, visits, is_open, room, part_of(progress, before, done))
            if not any(layer.splits):
                break
            if layer.depth + 1 < levels:
                visits = descend(layer.splits, self.columns, visits, self.scorer.blanks).below
            layer = _next_layer(layer)
            layers.append(layer)
        return [Grown(root, limit) for root, limit in zip(_assemble(layers), room.limits, strict=True)]

    def _open_leaves(self, layer: _Layer, visits: Visits) -> Mask:
        """Find the leaves whose rows have different outcomes, and are enough to fill two leaves."""
        outcomes, count = self.outcomes.take(visits.sample.rows), len(layer.nodes)
        one_outcome = np.zeros(count, dtype=outcomes.dtype)
        one_outcome[visits.nodes] = outcomes
        is_open = np.zeros(count, dtype=bool)
        is_open[visits.nodes.compress(outcomes != one_outcome.take(visits.nodes))] = True
        if self.scorer.minimum_size:
            is_open &= self.scorer.is_large_enough(add_up(visits.nodes, visits.sample.weights, count) / 2)
        is_open &= np.array([split is None for split in layer.splits])
        return is_open

    def _split_leaves(
        self, layer: _Layer, visits: Visits, is_open: Mask, room: _GrowthLimits, progress: Progress
    ) -> None:
        """Give each open leaf its best split, unless that would take its tree past a limit."""
        leaves, here = np.flatnonzero(is_open), visits.where(is_open.take(visits.nodes))
        numbers, outcomes = (is_open.cumsum() - 1).take(here.nodes), self.outcomes.take(here.sample.rows)
        level = Level.of(self.scorer, here.sample, outcomes, numbers, len(leaves), layer.depth)
        splits = self.splitter.best_splits(replace(level, trees=layer.trees[leaves]), self.choice, progress)
        room.claim(layer.trees[leaves], splits, layer.depth)
        for leaf, split, fits in zip(leaves.tolist(), splits, room.is_left[layer.trees[leaves]], strict=True):
            if fits:
                layer.splits[leaf] = split


def _next_layer(layer: _Layer) -> _Layer:
    """List the children of a layer's nodes, in order."""
    counts = [branch_count(split) for split in layer.splits]
    children: list[Node] = []
    for node, count in zip(layer.nodes, counts, strict=True):
        children += node.children or [_LEAF] * count
    is_new = np.repeat([node.split is None for node in layer.nodes], counts)
    return _Layer(layer.depth + 1, children, [child.split for child in children], layer.trees.repeat(counts), is_new)


def _assemble(layers: list[_Layer]) -> list[Node]:
    """Link each node to its finished children, from the deepest layer up, and return the roots."""
    below = layers[-1].nodes
    for layer in reversed(layers[:-1]):
        finished, start = [], 0
        for node, split in zip(layer.nodes, layer.splits, strict=True):
            if split is None:
                finished.append(node)
                continue
            stop = start + branch_count(split)
            drafts = node.with_split(split).drafts if node.drafts and not node.split else node.drafts
            finished.append(Node(split, tuple(below[start:stop]), drafts))
            start = stop
        below = finished
    return below
