"""Show the confusion matrix, with the true class down and the predicted class across."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTableView, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.text import trust
from entropy_gui._scoring.arrays import Sums
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import elided, text_width
from entropy_gui._ui.widgets.controls import ModelIndex, column, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded

_Role = Qt.ItemDataRole
_ROW_HEIGHT, _PADDING, _LONGEST_NAME = 24, 14, 170


@guarded
class ConfusionModel(QAbstractTableModel):
    def __init__(self, parent: QObject, look: Look) -> None:
        super().__init__(parent)
        self._look = look
        self.names: list[str] = []
        self.counts: Sums = np.zeros((0, 0))
        self._numbered = False

    def fill(self, names: list[str], counts: Sums, numbered: bool) -> None:
        self.beginResetModel()
        self.names, self.counts, self._numbered = names, counts, numbered
        self.endResetModel()

    def heading(self, section: int, orientation: Qt.Orientation) -> str:
        if not self._numbered:
            return self.names[section]
        number = f"#{section + 1}"
        if orientation is Qt.Orientation.Horizontal:
            return number
        return f"{number} {elided(self.names[section], _LONGEST_NAME, 13, True)}"

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return len(self.names)

    columnCount = rowCount

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> object:
        if role == _Role.BackgroundRole and index.row() == index.column():
            return self._look.colour("wash")
        if role == _Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        return weight_text(self.counts[index.row(), index.column()]) if role == _Role.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if section >= len(self.names):
            return None
        if role == _Role.ToolTipRole:
            return tooltip(self.names[section])
        return self.heading(section, orientation) if role == _Role.DisplayRole else None


def _width(*texts: str) -> int:
    return int(max((text_width(text, 13, True) for text in texts), default=0)) + _PADDING


@guarded
class ConfusionTable(QWidget):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self.model, self._grid, self._title = ConfusionModel(self, look), QTableView(), wrapped("soft")
        self._grid.setObjectName("plain")
        self._grid.setStyleSheet("QHeaderView::section { padding: 3px 2px }")
        self._grid.setAccessibleName(_("Confusion table"))
        self._grid.setModel(self.model)
        self._grid.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self._grid.setShowGrid(False)
        self._grid.setCornerButtonEnabled(False)
        self._grid.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self._summary = wrapped()
        self.setLayout(column(self._title, self._grid, self._summary, spacing=2))

    def show_assessment(self, tree: TreeStats | None, assessment: Assessment | None) -> None:
        if tree is None or assessment is None:
            self._summary.clear()
            self._title.setText("…")
            self._fill([], np.zeros((0, 0)))
            return
        if assessment.basis in (Basis.FOLDS, Basis.LATER):
            self._title.setText(_("Unseen rows: true class down, predicted across."))
        elif assessment.basis.is_held_out:
            self._title.setText(_("Held-out rows: true class down, predicted across."))
        else:
            self._title.setText(_("Training rows: true class down, predicted across."))
        data, classes, order = tree.data, tree.data.classes, tree.data.classes.order
        right = _("It is right for {figure}.", figure=trust.figure_text(data, assessment.figures.value))
        sentences = [right, trust.baseline_text(tree, assessment), trust.events_text(data, assessment.figures)]
        self._summary.setText(" ".join(filter(None, sentences)))
        self._fill([classes.names[k] for k in order], assessment.figures.confusion[order][:, order])

    def _fill(self, names: list[str], counts: Sums) -> None:
        """Fill the table. Names that do not fit across are given once, with a number that heads their column."""
        cells = [_width(*map(weight_text, set(each))) for each in counts.T.tolist()]
        needed = _width(*names) + sum(max(cell, _width(name)) for cell, name in zip(cells, names, strict=True))
        self.model.fill(names, counts, numbered=needed > self.width())
        for i, cell in enumerate(cells):
            self._grid.setColumnWidth(i, max(cell, _width(self.model.heading(i, Qt.Orientation.Horizontal))))
        self._grid.setFixedHeight(_ROW_HEIGHT * (min(len(names), 8) + 1) + 16)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fill(self.model.names, self.model.counts)
