"""Present another table's rows as a Qt model, with the tree's answers in the first columns."""

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtGui import QColor

from entropy_gui._files.applying import Applied, output_names
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.applied import NO_LEAF
from entropy_gui._sandbox.analysis.decision_list import decision_list
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.text.rules import rule_text
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.controls import ModelIndex, mark_icon, tooltip
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.triangles import DOWN, UP, triangle_icon

ROW, LEAF, PREDICTION, PROBABILITY = range(4)
_Role = Qt.ItemDataRole


@guarded
class AppliedModel(QAbstractTableModel):
    """The rows are sorted through an index array, since a proxy model would call into Python for every row."""

    def __init__(self, parent: QObject, applied: Applied, look: Look) -> None:
        super().__init__(parent)
        self._other, self._answers = applied.other, applied.answers
        self._data = data = applied.answers.tree.data
        self._verdicts, self._rules = applied.answers.verdicts, decision_list(applied.answers.tree)
        self._marks = [] if data.measure else [mark_icon(look, mark) for mark in data.classes.marks]
        self._tint: QColor = look.colour("wash")
        self.leading = 1 + len(output_names(applied.answers.tree))  # the columns before the table's own
        # The target stands next to the answers, to be compared with them.
        self._own = sorted(range(len(applied.other.names)), key=lambda index: index != applied.target_place)
        self.order: Indices = np.arange(applied.other.table.row_count)
        self.sorted_by, self.descending = ROW, False

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: ModelIndex | None = None) -> int:
        return self.leading + len(self._other.names)

    def heading(self, section: int) -> str:
        if section >= self.leading:
            return self._other.names[self._own[section - self.leading]]
        if section == PROBABILITY and self._data.event is not None:
            return _("Probability of {event}", event=self._data.classes.names[self._data.event])
        return [_("Row"), _("Leaf"), _("Predicted")][section]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation is not Qt.Orientation.Horizontal:
            return None
        if role == _Role.DecorationRole and section == self.sorted_by:
            return triangle_icon(DOWN if self.descending else UP)
        if role == _Role.ToolTipRole:
            return tooltip(f"{self.heading(section)}\n{_('Click to sort.')}")
        return self.heading(section) if role == _Role.DisplayRole else None

    def text(self, row: int, section: int) -> str:
        """Return what a cell shows, given the row's place in its file."""
        answers = self._answers
        if section >= self.leading:
            return self._other.cell(row, self._own[section - self.leading])
        if section == ROW:
            return str(row + 1)
        if not answers.answered[row]:
            return ""
        if section == LEAF:
            return "" if answers.leaves[row] == NO_LEAF else str(answers.leaves[row])
        if self._data.measure:
            return self._data.measure.text(answers.predictions[row, 0])
        if section == PREDICTION:
            return self._data.classes.names[int(self._verdicts[row])]
        return percent(float(answers.predictions[row, self._data.event]))

    def reason(self, place: int) -> str:
        """Return the rule that decides the row in this place on screen."""
        row = int(self.order[place])
        if not self._answers.answered[row]:
            return _("This row is not among those that the tree was grown for.")
        if (leaf := int(self._answers.leaves[row])) == NO_LEAF:
            return _("This row has a blank, and is shared among several leaves.")
        return _("Leaf {n}: {rule}", n=str(leaf), rule=rule_text(self._answers.tree, self._rules[leaf - 1]))

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> object:
        row, section = int(self.order[index.row()]), index.column()
        is_answer = ROW < section < self.leading
        if role == _Role.DisplayRole:
            return self.text(row, section).replace("\n", " ")
        if role == _Role.ToolTipRole:
            return tooltip(self.reason(index.row()) if is_answer else self.text(row, section))
        if role == _Role.BackgroundRole and is_answer:
            return self._tint
        if role == _Role.DecorationRole and section == PREDICTION and self._marks and self._answers.answered[row]:
            return self._marks[self._verdicts[row]]
        return None

    def order_by(self, section: int, descending: bool) -> Indices:
        """Return the rows in the order of a column, with blanks last either way. Any thread may call this."""
        keys = self._keys(section)
        return np.argsort(-keys if descending else keys, kind="stable")

    def _keys(self, section: int) -> Floats:
        answers = self._answers
        if section >= self.leading:
            return self._other.sort_keys(self._own[section - self.leading])
        if section == ROW:
            return np.arange(len(self.order), dtype=np.float64)
        if section == LEAF:
            return np.where(answers.leaves == NO_LEAF, np.nan, answers.leaves)
        if self._data.measure:
            return np.where(answers.answered, answers.predictions[:, 0], np.nan)
        keys = self._verdicts if section == PREDICTION else answers.predictions[:, self._data.event]
        return np.where(answers.answered, keys, np.nan)

    def show_in_order(self, section: int, descending: bool, order: Indices) -> None:
        self.layoutAboutToBeChanged.emit()
        self.sorted_by, self.descending, self.order = section, descending, order
        self.layoutChanged.emit()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
