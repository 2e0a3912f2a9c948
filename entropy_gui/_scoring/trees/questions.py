"""Lay the splits of many nodes out as arrays, so that one call finds the branch of many rows at many nodes."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split, blank_branch

STAYS = -1  # a value without a branch keeps its row at the node
BLANK = -2
NOT_ASKED = -1  # the feature of a leaf
_LONGEST_TABLE = 2**22


class Questions:
    """Hold what each node asks: its feature, and the branch that each answer leads to."""

    def __init__(self, splits: Sequence[Split | None]) -> None:
        self.features: Indices = np.array([split.feature if split else NOT_ASKED for split in splits], dtype=np.intp)
        cuts = [split.cuts if isinstance(split, Cuts) else () for split in splits]
        self._first_cuts = np.array([each[0] if each else np.inf for each in cuts])
        self._several_cuts = {node: np.sort(each) for node, each in enumerate(cuts) if len(each) > 1}
        ways = [blank_branch(split) if split else STAYS for split in splits]
        self._blank_branches = np.array([BLANK if branch is None else branch for branch in ways], dtype=np.intp)
        is_grouped = [isinstance(split, Groups) for split in splits]
        self._is_grouped, self._groups = np.array(is_grouped, dtype=bool), None
        if any(is_grouped):
            self._groups = _GroupTable([split.groups if isinstance(split, Groups) else () for split in splits])

    def branches(self, nodes: Indices, values: Floats) -> Indices:
        """Return the branch that each value takes at its node, or STAYS or BLANK if it takes none.

        A category is given by its code, and a blank as NaN. Nothing is asked at a leaf, so its value must be NaN too.
        """
        taken, blank = (values > self._first_cuts.take(nodes)).astype(np.intp), np.isnan(values)
        for node, cuts in self._several_cuts.items():
            taken[nodes == node] = cuts.searchsorted(values[nodes == node])
        if self._groups:
            here = np.flatnonzero(self._is_grouped.take(nodes) & ~blank)
            taken[here] = self._groups.blocks(nodes.take(here), values.take(here).astype(np.intp))
        taken[blank] = self._blank_branches.take(nodes[blank])
        return taken


class _GroupTable:
    """Look up the block of a category at a node. A node and a code are packed into one key for that."""

    def __init__(self, groups_of_nodes: Sequence[tuple[tuple[int, ...], ...]]) -> None:
        groups = list(chain.from_iterable(groups_of_nodes))
        counts = np.fromiter(map(len, groups_of_nodes), np.intp)
        sizes, codes = np.fromiter(map(len, groups), np.intp), np.fromiter(chain.from_iterable(groups), np.intp)
        blocks = (np.arange(len(groups)) - (counts.cumsum() - counts).repeat(counts)).repeat(sizes)
        self._width = int(codes.max(initial=0)) + 2  # the last place stands for every higher code
        keys = np.arange(len(counts)).repeat(counts).repeat(sizes) * self._width + codes
        self._keys: Indices | None = None
        if len(counts) * self._width <= _LONGEST_TABLE:
            self._blocks = np.full(len(counts) * self._width, STAYS, dtype=np.int32)
            self._blocks[keys] = blocks
        else:  # a place for every key would take too much memory, so those that occur are sorted and searched
            order = keys.argsort()
            self._keys, self._blocks = keys[order], blocks[order].astype(np.int32)

    def blocks(self, nodes: Indices, codes: Indices) -> Indices:
        """Return the block of each code at its node, or STAYS if it is in none."""
        wanted = nodes * self._width + np.minimum(codes, self._width - 1)
        if self._keys is None:
            return np.asarray(self._blocks.take(wanted))
        found = self._keys.searchsorted(wanted, "right") - 1
        return np.where(self._keys[found] == wanted, self._blocks[found], STAYS)
