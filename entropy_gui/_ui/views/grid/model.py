"""Say what the grid's cells and headings hold, and paint a cell."""

from PySide6.QtCore import QAbstractTableModel, QObject, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import BLANK_CODE
from entropy_gui._sandbox.data.typed_grid import MAX_COLUMNS, MAX_ROWS, NAMES, TypedGrid
from entropy_gui._ui.parts.column_menus import kind_name
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.controls import ModelIndex, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Role = Qt.ItemDataRole


@guarded
class GridModel(QAbstractTableModel):
    """The model always has the maximum size, as a spreadsheet does, so that there is always a cell to move to."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self.session = session
        self.names_in_sight = True  # once they have scrolled away, the headings have them

    @property
    def grid(self) -> TypedGrid:
        return self.session.analysis.data.table.grid or TypedGrid()

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return MAX_ROWS + 1

    def columnCount(self, parent: ModelIndex | None = None) -> int:
        return MAX_COLUMNS

    def is_inside(self, line: int, column: int) -> bool:
        return NAMES < line < len(self.grid.lines) and column < self.grid.width

    def remark(self, line: int, column: int) -> str:
        """Say why a cell does not count as it is written."""
        data, row = self.session.analysis.data, line - 1
        if not self.is_inside(line, column):
            return ""
        if row in data.edits.removed:
            return _("What-if: this row is deleted")
        if any(cell[:2] == (column, row) for cell in data.edits.cells):
            shown = data.column(column)
            return _("What-if: {value}", value=value_text(shown, shown.values[row]) or _("blank"))
        own = data.table.columns[column]
        if own.strays is not None and own.strays[row] != BLANK_CODE and not own.known()[row]:
            if own.stray_texts[own.strays[row]] in own.missing:
                return _("A code for “no value”: it counts as blank")
            return _("Not a number or date like the rest: it counts as blank")
        return ""

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            return self.grid.text(index.row(), index.column())
        return tooltip(self.remark(index.row(), index.column())) if role == _Role.ToolTipRole else None

    def _heading(self, index: int) -> str:
        data = self.session.analysis.data
        if not self.grid.is_used(index):
            return ""
        if not self.names_in_sight:
            return data.name_of(index)
        column = data.table.columns[index]
        if index == data.target.column:
            return _("Target")
        if data.weight and index == data.weight.column:
            return _("Weight")
        return kind_name(None) if column.ignored else kind_name(column.kind) if column.known().any() else ""

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if role != _Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Horizontal:
            return self._heading(section)
        return _("Name") if section == NAMES else str(section)


@guarded
class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: GridModel, look: Look) -> None:
        super().__init__(view)
        self._view, self._model, self._look = view, model, look

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        model, line, column, scale = self._model, index.row(), index.column(), self._look.scale
        is_current, selected = index == self._view.currentIndex(), option.state & QStyle.StateFlag.State_Selected
        if not (line == NAMES or is_current or selected or model.is_inside(line, column)):
            return
        painter, data, text = Painter(qt, self._look), model.session.analysis.data, model.grid.text(line, column)
        cell = QRectF(0, 0, option.rect.width() / scale, option.rect.height() / scale)
        with painter.moved(option.rect.x(), option.rect.y(), scale):
            painter.box(cell, "wash" if selected and not is_current else "page" if line == NAMES else "card")
            if model.remark(line, column):
                painter.box(cell.adjusted(2, 2, -2, -2), "notice", 4, "best", 1.5)
            inset, colour = 8, "ink"
            if model.is_inside(line, column):
                colour = "ink" if data.table.columns[column].known()[line - 1] else "soft"
                if column == data.target.column and not data.measure and data.classes.of_row[line - 1] != BLANK_CODE:
                    painter.mark(data.classes.marks[data.classes.of_row[line - 1]], 14, cell.center().y(), 11)
                    inset = 26
            elif line == NAMES and not text and (model.grid.is_used(column) or column == model.grid.width):
                text, colour = data.name_of(column) if column < model.grid.width else _("New column"), "faint"
            bold = line == NAMES and colour == "ink"
            painter.text(inset, cell.center().y(), text, 13, colour, bold=bold, most=cell.width() - inset - 3)
            if is_current:
                painter.box(cell.adjusted(1, 1, -1, -1), None, 0, "accent" if self._view.hasFocus() else "faint", 2)
