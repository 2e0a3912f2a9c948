"""Prune a tree by cost-complexity, or against held-out rows."""

import heapq
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, add_up
from entropy_gui._scoring.measures.criterion import ClassCriterion, Criterion
from entropy_gui._scoring.measures.impurity import TINY
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.trees.tree import FlatTree, Node


class WeakestLinkPath(Frozen, eq=False):
    """The path lists the trees that minimise Σ (leaf's share of the weight × its impurity) + α × leaves, as α rises.

    Step 0 is the whole tree, and the last step is a single leaf.
    """

    alphas: Floats  # from which each step is the best
    sizes: Indices  # its leaves
    leaf_from: Indices  # for each node, the first step in which it has no branches

    @classmethod
    def of(cls, tree: FittedTree) -> "WeakestLinkPath":
        return cls.of_savings(tree.flat, impurity_savings(tree), float(tree.scorer.criterion.tie(tree.sums[0])))

    @classmethod
    def of_savings(cls, flat: FlatTree, savings: Floats, tie: float) -> "WeakestLinkPath":
        """Make the path for any measure of what each split saves. Splits whose α's tie go in one step."""
        alphas = node_alphas(flat, savings)
        splits = np.flatnonzero(flat.branches)
        splits = splits[alphas[splits].argsort()]
        is_new = np.diff(alphas[splits], prepend=-np.inf) > tie
        leaf_from = np.zeros(len(alphas), dtype=np.intp)
        leaf_from[splits] = is_new.cumsum()
        removed = np.bincount(leaf_from[splits], flat.branches[splits] - 1, minlength=1).astype(np.intp)
        return cls(np.append(0, alphas[splits][is_new]), 1 + removed.sum() - removed.cumsum(), leaf_from)

    def step_for_alpha(self, alpha: float) -> int:
        return int(self.alphas.searchsorted(alpha, "right")) - 1 if alpha > 0 else 0

    def step_for_leaves(self, most: int) -> int:
        """Return the step of the largest tree with at most that many leaves."""
        return int(np.argmax(self.sizes <= max(most, 1)))

    def step_like(self, leaves: int) -> int:
        """Return the step whose size is nearest by ratio. A tree with a split is never stood for by a single leaf."""
        sizes = self.sizes[:-1] if leaves > 1 and len(self.sizes) > 1 else self.sizes
        return int(np.abs(np.log(sizes / leaves)).argmin())

    def cut_back(self, step: int) -> Mask:
        return self.leaf_from <= step


class PathTrees:
    """Make the trees of a path. They share their common subtrees, so a neighbour costs little to make."""

    def __init__(self, tree: FittedTree, path: WeakestLinkPath) -> None:
        self._tree, self._path = tree, path
        self._made: dict[tuple[int, float], Node] = {}  # by node, and how many splits are gone below it

    def at(self, step: int) -> Node:
        flat, cut_back = self._tree.flat, self._path.cut_back(step)
        gone = self._tree.with_all_below((cut_back & (flat.branches > 0)).astype(np.float64))

        def kept(number: int) -> Node:
            node, key = flat.nodes[number], (number, float(gone[number]))
            if gone[number] and key not in self._made:
                children = () if cut_back[number] else tuple(map(kept, flat.children(number)))
                self._made[key] = Node(node.split if children else None, children, node.drafts)
            return self._made.get(key, node)

        return kept(0)


def saved_by_splits(tree: FittedTree, criterion: Criterion) -> Floats:
    """Return the cost that each node's own split saves. Rows that stay at the node count as one more branch."""
    flat, costs, roots = tree.flat, criterion.cost(tree.sums), tree.flat.levels[0].stop
    of_children = add_up(flat.parents[roots:], costs[roots:], len(flat))
    return np.maximum(costs - criterion.cost(tree.resting) - of_children, 0)


def per_root_weight(tree: FittedTree, amounts: Floats) -> Floats:
    """Divide each node's amount by the weight of its whole tree, so that trees of more and fewer rows compare."""
    return amounts / np.maximum(tree.scorer.criterion.weight(tree.sums), TINY)[tree.flat.roots]


def impurity_savings(tree: FittedTree) -> Floats:
    """Return by how much each split lowers the mean impurity of its tree's leaves."""
    return per_root_weight(tree, saved_by_splits(tree, tree.scorer.criterion))


class _WeakLink(NamedTuple):
    """A link holds splits that are pruned in one step. A heap puts the smallest first, so the α is negated."""

    negated_alpha: float
    saving: float
    added_leaves: int


def node_alphas(flat: FlatTree, savings: Floats) -> Floats:
    """Return the α from which each node is a leaf: what its subtree saves, for each leaf that it adds.

    Links below that are stronger than the node's own cannot outlast it, so they are counted in with it. The nodes are
    visited deepest first, and each passes the links beneath it up to its parent in a heap, the strongest on top.
    """
    alphas, own_savings = np.zeros(len(flat)), savings.tolist()
    links: dict[int, list[_WeakLink]] = {}
    for node in reversed(np.flatnonzero(flat.branches).tolist()):
        *smaller, heap = sorted((links.pop(child, []) for child in flat.children(node)), key=len)
        for link in chain.from_iterable(smaller):
            heapq.heappush(heap, link)
        saving, added = own_savings[node], len(smaller)
        while heap and -heap[0].negated_alpha >= saving / added:
            link = heapq.heappop(heap)
            saving, added = saving + link.saving, added + link.added_leaves
        alphas[node] = max(saving / added, 0)
        heapq.heappush(heap, _WeakLink(-saving / added, saving, added))
        links[node] = heap
    for level in flat.levels[1:]:
        alphas[level] = np.minimum(alphas[level], alphas[flat.parents[level]])
    return alphas


class Decision(Frozen):
    """Compare the error of all held-out rows with a node as a leaf and as a split: wrong weight, or squared error."""

    node: int
    error_as_leaf: float
    error_split: float
    keep: bool


class HeldOutPruner:
    """Decide on one node after another, each time with the tree as the earlier decisions left it."""

    def __init__(self, tree: FittedTree, held_out: Sample, tie_winner: int | None) -> None:
        self._tree, self._tie_winner = tree, tie_winner
        self._outcomes, self._weights = tree.outcomes[held_out.rows], held_out.each_weight
        passes, ends = tree.visits(held_out)
        self._passes, self._ends = (self._by_node(visits, held_out) for visits in (passes, ends))
        self._votes = np.zeros((len(held_out), tree.predictions.shape[1]))
        self._errors = np.zeros(len(held_out))
        self._error = 0.0
        self._slack = 100 * float(tree.scorer.criterion.tie(tree.sums[0])) * held_out.weight  # for rounding

    def _by_node(self, visits: Visits, held_out: Sample) -> list[tuple[Indices, Floats]]:
        """Return the places of each node's rows among the held-out ones, and the part of each row that is there."""
        order = visits.nodes.argsort(kind="stable")
        places = held_out.rows.searchsorted(visits.sample.rows[order])
        parts = visits.sample.each_weight[order] / self._weights[places]
        starts = visits.nodes[order].searchsorted(np.arange(1, len(self._tree.flat)))
        return list(zip(np.split(places, starts), np.split(parts, starts), strict=True))

    def _vote(self, voters: list[int], rows: list[tuple[Indices, Floats]], sign: int) -> None:
        for node, (places, parts) in zip(voters, rows, strict=True):
            self._votes[places] += sign * parts[:, None] * self._tree.predictions[node]

    def _recount(self, places: Indices) -> float:
        votes, outcomes, criterion = self._votes[places], self._outcomes[places], self._tree.scorer.criterion
        if isinstance(criterion, ClassCriterion):
            errors = np.where(majority(votes, self._tie_winner) != outcomes, self._weights[places], 0.0)
        else:
            errors = criterion.loss(votes, outcomes) * self._weights[places]
        self._error += float(errors.sum() - self._errors[places].sum())
        self._errors[places] = errors
        return self._error

    def _switch(self, node: int, leaves: list[int], splits: list[int], to_split: bool) -> float:
        """Hand the rows that pass through a node from it to what is below, or back. Return the error of all rows."""
        sign, both = 1 if to_split else -1, [*leaves, *splits]
        self._vote([node], [self._passes[node]], -sign)
        self._vote(leaves, [self._passes[leaf] for leaf in leaves], sign)
        self._vote(both, [self._ends[each] for each in both], sign)
        return self._recount(self._passes[node][0])

    def _is_lower(self, error: float, than: float) -> bool:
        return error < than - self._slack

    def before_growing(self) -> Iterator[Decision]:
        """Go from the root down, and keep a split only if the held-out rows do strictly better with it."""
        flat, pending = self._tree.flat, [0]
        self._vote([0, 0], [self._passes[0], self._ends[0]], 1)
        self._recount(np.arange(len(self._errors)))
        while pending:
            if children := list(flat.children(node := pending.pop())):
                as_leaf, split = self._error, self._switch(node, children, [], True)
                if keep := self._is_lower(split, as_leaf):
                    pending += reversed(children)
                else:
                    self._switch(node, children, [], False)
                yield Decision(node, as_leaf, split, keep)

    def after_growing(self) -> Iterator[Decision]:
        """Go from the deepest node up, and remove a split only if the held-out rows do strictly better without it."""
        flat = self._tree.flat
        self._vote(list(range(len(flat))), self._ends, 1)
        self._recount(np.arange(len(self._errors)))
        below: dict[int, tuple[list[int], list[int]]] = {}  # the leaves and the splits under each split that is kept
        for level in reversed(flat.levels):
            for node in (node for node in range(level.start, level.stop) if flat.branches[node]):
                leaves, splits = [], []
                for child in flat.children(node):
                    more_leaves, more_splits = below.pop(child, ([child], []))
                    leaves += more_leaves
                    splits += more_splits
                split, as_leaf = self._error, self._switch(node, leaves, splits, False)
                if keep := not self._is_lower(as_leaf, split):
                    self._switch(node, leaves, splits, True)
                    below[node] = leaves, [*splits, node]
                yield Decision(node, as_leaf, split, keep)
