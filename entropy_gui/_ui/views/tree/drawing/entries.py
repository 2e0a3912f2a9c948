"""List what is drawn of a tree: its nodes and, as leaves of their own, the rows that stay and values without rows."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.text.phrases import SMALL_TREE
from entropy_gui._sandbox.text.rules import conditions_of
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums
from entropy_gui._scoring.trees.tree import Groups, NodePath, Split

_COMPARED_SIBLINGS = 200
_SEPARATE_VALUES = 3  # more absent values than this share one empty leaf


class Entries:
    """A node's entry has its number in the FlatTree. Empty leaves follow, and then the rows that stay at a node."""

    def __init__(self, tree: TreeStats, by_rate: bool = False) -> None:
        """List the entries. With `by_rate`, categories that have no order of their own are sorted by rate or mean."""
        self._by_rate = by_rate
        self.tree, self.data, flat = tree, tree.data, tree.flat
        self._stray_values: dict[int, tuple[int, ...]] = {}
        self._stays = tree.has_staying_rows
        self._empty = self._empty_leaves() if len(flat) <= SMALL_TREE else []
        staying = np.flatnonzero(self._stays)
        hosts = np.append([node for node, _values in self._empty], staying).astype(np.intp)
        depths = np.arange(len(flat.levels)).repeat([level.stop - level.start for level in flat.levels])
        self.nodes: Indices = np.append(np.arange(len(flat)), hosts)  # the node whose verdict an entry has
        self.parents: Indices = np.append(flat.parents, hosts)
        self.depths: Indices = np.append(depths, depths[hosts] + 1)
        self.branches: Indices = np.bincount(self.parents[1:], minlength=len(self.nodes))
        nothing = np.zeros((len(self._empty), tree.sums.shape[1]))
        self.sums = np.concatenate([tree.sums, nothing, tree.fitted.resting[staying]])
        self.weights = tree.criterion.weight(self.sums)

    def __len__(self) -> int:
        return len(self.nodes)

    def _empty_leaves(self) -> list[tuple[int, tuple[int, ...]]]:
        leaves: list[tuple[int, tuple[int, ...]]] = []
        for node in np.flatnonzero(self.tree.flat.branches).tolist():
            absent = tuple(sorted(set(self.tree.absent_values(node)).difference(self._strays(node))))
            leaves += [(node, absent)] if len(absent) > _SEPARATE_VALUES else [(node, (code,)) for code in absent]
        return leaves

    def _strays(self, node: int) -> tuple[int, ...]:
        """Return the categories of the rows that stay at a node: −1 for blanks, and any newer than the split."""
        split, ends = self.tree.flat.nodes[node].split, self.tree.fitted.ends
        if not isinstance(split, Groups) or not self._stays[node]:
            return (-1,)
        if node not in self._stray_values:
            codes = self.data.values(split.feature)[ends.sample.rows[ends.nodes == node]]
            self._stray_values[node] = tuple(np.unique(codes).tolist())
        return self._stray_values[node]

    def is_node(self, entry: int) -> bool:
        return entry < len(self.tree.flat)

    def rows_stay(self, entry: int) -> bool:
        return entry >= len(self.tree.flat) + len(self._empty)

    def path(self, entry: int) -> NodePath:
        return self.tree.flat.path(int(self.nodes[entry]))

    def way(self, entry: int) -> list[int]:
        """Return the entries on the way from the root to this one, without the root."""
        way = []
        while entry:
            way.append(entry)
            entry = int(self.parents[entry])
        return way[::-1]

    def end_of(self, path: NodePath, values: Mapping[int, float]) -> int:
        """Return the entry for a row with these values that goes no further than that node."""
        flat = self.tree.flat
        if (split := flat.nodes[node := flat.number(path)].split) is None:
            return node
        value = values.get(split.feature, -1)
        for entry in np.flatnonzero(self.nodes == node)[1:].tolist():
            if value in (self._strays(node) if self.rows_stay(entry) else self._empty[entry - len(flat)][1]):
                return int(entry)
        return node

    def branch(self, entry: int) -> tuple[Split, int]:
        """Return the split and the branch that lead to an entry, as if each had a branch."""
        flat, parent = self.tree.flat, int(self.parents[entry])
        split = flat.nodes[parent].split
        assert split is not None
        if self.is_node(entry):
            return split, entry - int(flat.first_child[parent])
        codes = self._strays(parent) if self.rows_stay(entry) else self._empty[entry - len(flat)][1]
        named = tuple(code for code in codes if code >= 0)
        return (Groups(split.feature, (named,)), 0) if named else (split, split.block_count)

    def branches_to(self, entry: int) -> list[tuple[Split, int]]:
        """Return splits and branches that exactly the rows of an entry take, also where those rows stay at a node."""
        way = [self.branch(each) for each in self.way(entry)]
        if self.rows_stay(entry) and -1 in self._strays(int(self.nodes[entry])):
            split, branch = way[-1]
            way[-1] = (replace(split, blanks_join=branch), branch) if branch < split.block_count else way[-1]
        return way

    def condition(self, entry: int, named: bool = True) -> str:
        if not entry:
            return self.data.all_rows_name
        split, branch = self.branch(entry)
        text = self.data.branch_text(split, branch, named)
        if not self.rows_stay(entry) or branch == split.block_count:
            return text
        if -1 in self._strays(int(self.nodes[entry])):
            text = _("{values}, or blank", values=text)
        return _("{values} (no branch)", values=text)  # or it would pass for a leaf that contradicts its own rows

    def sibling_conditions(self, entry: int, named: bool = True) -> Iterator[str]:
        """Yield the conditions of the other branches of the same split, from which this one must stay distinct."""
        for sibling in np.flatnonzero(self.parents == self.parents[entry])[:_COMPARED_SIBLINGS].tolist():
            yield self.condition(sibling, named)

    def conditions(self, entry: int) -> list[str]:
        """Return the conditions that lead to an entry, merged as in the rules."""
        above = conditions_of(self.tree, int(self.nodes[entry]))
        return above if entry and self.is_node(entry) else [*above, self.condition(entry)]

    @cached_property
    def leaves_below(self) -> Indices:
        """Return the number of leaves under each node."""
        return self.tree.fitted.with_all_below((self.tree.flat.branches == 0).astype(float)).astype(np.intp)

    @cached_property
    def held_out_sums(self) -> Sums:
        """Return the sums of the held-out rows that reach each entry."""
        fitted, ends = self.tree.fitted, self.tree.test_ends
        resting, count = fitted.resting_sums(ends), len(self.tree.flat)
        sums = np.zeros_like(self.sums)
        sums[:count] = fitted.with_all_below(resting)
        # Rows that stop at a split node belong to an empty leaf if that has their value, and otherwise stay.
        staying = np.arange(count + len(self._empty), len(self))
        sums[staying] = resting[self.nodes[staying]]
        for entry, (node, codes) in enumerate(self._empty, count):
            split = self.tree.flat.nodes[node].split
            assert split is not None
            has_value = (ends.nodes == node) & np.isin(ends.sample.values(self.data.values(split.feature)), codes)
            rows = ends.sample.where(has_value)
            sums[entry] = self.tree.criterion.total(self.data.outcomes.take(rows.rows), rows.weights)
            sums[staying[self.nodes[staying] == node]] -= sums[entry]
        return sums

    @property
    def _sibling_keys(self) -> Floats:
        """Return keys by which siblings are sorted. Equal keys keep the order of the branches."""
        keys, data, flat = np.zeros(len(self)), self.data, self.tree.flat
        column = 0 if data.measure else data.event
        if self._by_rate and column is not None:
            splits = (node.split for node in flat.nodes)
            is_sorted = np.array([isinstance(split, Groups) and data.sorts_by_rate(split.feature) for split in splits])
            values = self.tree.criterion.prediction(self.sums)[:, column]
            keys = np.where(is_sorted[self.parents], -values, 0)
            keys[len(flat) :] = np.inf
        return keys

    @cached_property
    def depth_first(self) -> Indices:
        """Return every entry in the order of an outline, found a level at a time."""
        flat = self.tree.flat
        sizes = np.ones(len(self))
        sizes[: len(flat)] = self.tree.fitted.with_all_below(1.0 + self.branches[: len(flat)] - flat.branches)
        by_parent = np.lexsort((self._sibling_keys[1:], self.parents[1:])) + 1
        before = sizes[by_parent].cumsum() - sizes[by_parent]
        eldest = (self.branches.cumsum() - self.branches)[self.parents[by_parent]]
        places = np.zeros(len(self))
        places[by_parent] = 1 + before - before[eldest]
        for level in self._levels:
            places[level] += places[self.parents[level]]
        return places.argsort()

    @property
    def _levels(self) -> list[slice]:
        """Return the levels below the root, each after that of its parents."""
        return [*self.tree.flat.levels[1:], slice(len(self.tree.flat), len(self))]

    def shown(self, unfolded: Mask) -> Indices:
        """Return the entries that have nothing folded above them, in the order of an outline."""
        visible = np.ones(len(self), dtype=bool)
        for level in self._levels:
            visible[level] = visible[self.parents[level]] & unfolded[self.parents[level]]
        return self.depth_first[visible[self.depth_first]]

    @cached_property
    def impurities(self) -> Floats:
        return self.tree.criterion.impurity(self.sums)

    def unfolded_within(self, most: int) -> Mask:
        """Choose what to unfold so that at most `most` entries show: the root, and then the most important splits."""
        if len(self) <= most:
            return np.ones(len(self), dtype=bool)
        unfolded, room = np.zeros(len(self), dtype=bool), most - 1
        for node in self._by_importance[: 2 * max(most, 1)].tolist():
            if not node or (unfolded[self.parents[node]] and self.branches[node] <= room):
                unfolded[node] = True
                room -= int(self.branches[node])
        return unfolded

    @cached_property
    def _by_importance(self) -> Indices:
        """Return the nodes with branches, those whose split removes most impurity first, but none before its parent."""
        costs = self.impurities * self.weights
        removed = costs - np.bincount(self.parents[1:], costs[1:], len(self))
        for level in self._levels:
            removed[level] = np.minimum(removed[level], removed[self.parents[level]])
        inner = np.flatnonzero(self.branches)
        return inner[(-removed[inner]).argsort(kind="stable")]
