"""Edit a cell of the table. This makes a what-if or, in a typed table, changes the cell itself."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QTableView

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.typed_grid import only_completion
from entropy_gui._sandbox.edits import mark_edits
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.parts.filter_menu import add_value_entries
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.grid.entries import retype, with_cells
from entropy_gui._ui.views.table.model import RowModel
from entropy_gui._ui.widgets.cell_editor import ENTER_KEYS, TAB_KEYS, CellEditor, direction_of
from entropy_gui._ui.widgets.controls import entry

_MAX_COMPLETED = 5_000  # a search through more labels would be felt at every letter


def _with_text(sandbox: Sandbox, row: int, column: int, text: str) -> Sandbox:
    """Put text into a cell of a typed table, or else make it a what-if."""
    from entropy_gui._files.reading.typed_text import read_cell  # brings in polars

    table = sandbox.table
    if table.grid and row < table.row_count:
        return with_cells(sandbox, [(row + 1, column, text)])
    return mark_edits.set_cell(sandbox, column, row, read_cell(table.columns[column], text))


class CellEditing(QObject):
    def __init__(self, table: QTableView, model: RowModel, session: Session, look: Look) -> None:
        super().__init__(table)
        self._table, self._model, self._session = table, model, session
        self._cell: tuple[int, int] | None = None  # the row and column that are open
        self.editor = CellEditor(table.viewport(), look, _("Cell"), self._press)
        self.editor.complete = self._completion
        self.editor.hide()
        self.editor.textEdited.connect(lambda: session.set_typing(self._with_entry))
        self.editor.left.connect(self._commit_and_close)
        session.input_wanted.connect(self._commit_and_close)
        session.changed.connect(self.close)
        for bar in (table.verticalScrollBar(), table.horizontalScrollBar()):
            bar.valueChanged.connect(self._commit_and_close)

    def _text(self, row: int, column: int) -> str:
        data = self._session.analysis.data
        if data.table.grid and row < data.table.row_count and not self._is_what_if(row, column):
            return data.table.grid.text(row + 1, column)
        return cell_text(data.column(column), row)

    def _is_what_if(self, row: int, column: int) -> bool:
        return any(cell[:2] == (column, row) for cell in self._session.sandbox.edits.cells)

    def _completion(self, start: str) -> str | None:
        column = self._session.analysis.data.column(self._cell[1]) if self._cell else None
        if column is None or column.ordered or len(column.labels) > _MAX_COMPLETED:
            return None
        return only_completion(start, column.labels)

    def open(self, place: int, section: int) -> None:
        """Open the editor on a cell. For a row's number or block, open its cell of the strip's feature instead."""
        table, model = self._table, self._model
        if not 0 <= place < len(model.rows) or section < 0:
            return
        index = model.index(place, section if model.columns[section] >= 0 else 1)
        table.setCurrentIndex(index)
        table.scrollTo(index)
        self._cell = int(model.rows[place]), model.columns[index.column()]
        self.editor.start_with(self._text(*self._cell))
        self.editor.setGeometry(table.visualRect(index))
        self.editor.show()
        self.editor.setFocus()
        self.editor.selectAll()

    def close(self) -> None:
        if self._cell:
            self._session.set_typing(None)
        self._cell = None
        if self.editor.hasFocus():
            self._table.setFocus()
        self.editor.hide()

    def _with_entry(self, sandbox: Sandbox) -> Sandbox:
        return _with_text(sandbox, *self._cell, self.editor.entry) if self._cell else sandbox

    def write(self, row: int, index: int, text: str) -> bool:
        """Write text into a cell, and return False if it was refused."""
        if text == self._text(row, index):
            return True
        self._session.finish_setting()
        try:
            changed = _with_text(self._session.sandbox, row, index, text)
        except UserError as error:
            self._session.errors.report(error)
            return False
        retype(self._session, lambda _old: changed)
        return True

    def _commit_and_close(self) -> None:
        if cell := self._cell:
            text = self.editor.entry
            self.close()
            self.write(*cell, text)

    def _press(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
        elif self._cell and event.key() in (*ENTER_KEYS, *TAB_KEYS):
            row, column = self._cell
            if self.write(row, column, self.editor.entry):
                self.close()
                self._go_on(row, column, direction_of(event) if event.key() in TAB_KEYS else 0)
        else:
            return False
        return True

    def _go_on(self, row: int, column: int, direction: int) -> None:
        """Go back to the row, wherever sorting has put it now. After Tab, open its next cell."""
        model = self._model
        own = [each for each in model.columns if each >= 0]
        for place in np.flatnonzero(model.rows == row).tolist():
            section = model.columns.index(own[(own.index(column) + direction) % len(own)])
            self._table.setCurrentIndex(model.index(place, section))
            if direction:
                self.open(place, section)

    def fill_menu(self, menu: QMenu, place: int, section: int) -> None:
        session, row, column = self._session, int(self._model.rows[place]), self._model.columns[section]
        session.changed.connect(menu.close)
        if column >= 0:
            add_value_entries(session, menu, column, row)
            entry(menu, _("Edit cell"), partial(self.open, place, section))
            entry(menu, _("Make it blank"), partial(self.write, row, column, ""))
        if self._is_what_if(row, column) and row < session.sandbox.table.row_count:
            entry(menu, _("Revert this cell"), partial(session.edit, mark_edits.revert_cell, column, row))
        entry(menu, _("Delete this row"), partial(session.edit, mark_edits.delete_marks, [row]))
