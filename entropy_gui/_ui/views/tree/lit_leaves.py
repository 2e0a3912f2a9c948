"""Hold the leaves that the gains curve's line has chosen, which the tree lights up while that curve is in sight."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.drawing.entries import Entries


class LitLeaves(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tree: TreeStats | None = None
        self._nodes: frozenset[int] = frozenset()

    def light(self, tree: TreeStats | None, nodes: frozenset[int]) -> None:
        if (tree, nodes) != (self._tree, self._nodes):
            self._tree, self._nodes = tree, nodes
            self.changed.emit()

    def among(self, entries: Entries) -> frozenset[int]:
        """Return the entries that are lit. Rows that stay at a node are drawn as a leaf of their own."""
        if entries.tree is not self._tree:
            return frozenset()
        ends = (entry for entry in range(len(entries)) if not entries.branches[entry] and entries.weights[entry])
        return frozenset(entry for entry in ends if entries.nodes[entry] in self._nodes)

    def shares(self, entries: Entries) -> Floats:
        """Return the share of each entry's rows that are in lit leaves, so that a folded branch can show it."""
        lit, weights = list(self.among(entries)), np.zeros(len(entries))
        weights[lit] = entries.weights[lit]
        for depth in range(entries.depths.max(), 0, -1):
            level = np.flatnonzero(entries.depths == depth)
            np.add.at(weights, entries.parents[level], weights[level])
        return np.divide(weights, entries.weights, out=weights, where=entries.weights > 0)
