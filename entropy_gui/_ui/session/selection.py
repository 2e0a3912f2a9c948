"""Hold the selected rows of the current node, or one row that the user has typed."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Indices
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.session.transient import Transient


class Selection(QObject):
    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller, self._node_data = controller, controller.analysis.node_data
        self.rows: Indices = np.empty(0, dtype=np.intp)
        self._typed = Transient[dict[int, float]](controller, lambda now: (now.sandbox.table, now.sandbox.target))
        controller.changed.connect(self._keep_within_node)

    @property
    def typed_row(self) -> dict[int, float] | None:
        """Return the typed row's value for each feature that is not blank, or None if no row was typed."""
        return self._typed.value

    def select(self, rows: ArrayLike, typed: dict[int, float] | None = None) -> None:
        self.rows = np.sort(np.asarray(rows, dtype=np.intp))
        self._typed.set(typed)
        document = self._controller.document
        document.view = replace(document.view, selected_row=int(self.rows[0]) if len(self.rows) == 1 else None)
        self.changed.emit()

    def step(self, direction: int) -> None:
        rows = self._node_data.rows
        place = int(rows.searchsorted(self.rows[0])) + direction if len(self.rows) else min(direction, 0)
        self.select([rows[place % len(rows)]])

    def restore(self) -> None:
        """Select what the document was saved with."""
        row = self._controller.view.selected_row
        self.select([row] if row is not None and row in self._node_data.rows else [])

    def _keep_within_node(self) -> None:
        before, self._node_data = self._node_data, self._controller.analysis.node_data
        if self._node_data is not before and len(self.rows):
            self.rows = self.rows[np.isin(self.rows, self._node_data.rows, kind="table")]
