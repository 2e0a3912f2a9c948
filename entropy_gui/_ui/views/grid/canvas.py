"""Show the grid as a view of the stage, with its right-click menus."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.table_edits import choose_target
from entropy_gui._sandbox.edits.typed_roles import choose_target_for_good
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.column_menus import add_kinds, set_kind
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.grid import blocks
from entropy_gui._ui.views.grid.keys import GridEditor
from entropy_gui._ui.views.grid.view import GridTable
from entropy_gui._ui.widgets.controls import column, entry, popup


def _with_target(sandbox: Sandbox, index: int) -> Sandbox:
    return choose_target_for_good(sandbox if index == sandbox.target.column else choose_target(sandbox, index))


class GridView(Canvas):
    zoomable = False

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Edit table"))
        self.table = table = GridTable(session, look, GridEditor)
        self.viewport().setLayout(column(table))
        self.setFocusProxy(table)
        for part in (table, table.verticalHeader(), table.horizontalHeader()):
            part.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            part.customContextMenuRequested.connect(partial(self._show_menu, part))

    def paint_figure(self, painter: Painter) -> None:
        """Paint nothing, since the grid covers the canvas."""

    def _show_menu(self, part: QWidget, position: QPoint) -> None:
        table, menu, (lines, columns) = self.table, popup(self), self.table.block
        of_rows, of_columns = part is not table.horizontalHeader(), part is not table.verticalHeader()
        line, index = table.rowAt(position.y()), table.columnAt(position.x())
        if (of_rows and line not in lines) or (of_columns and index not in columns):
            table.go_to(line if of_rows else 0, index if of_columns else 0)
        if part is table:
            for text, action in ((_("Cut cells"), blocks.cut), (_("Copy"), blocks.copy), (_("Paste"), blocks.paste)):
                entry(menu, text, partial(action, table))
        if of_rows:
            self._add_edits(menu, blocks.row_edits())
        if of_columns:
            self._add_edits(menu, blocks.column_edits())
        if of_columns and table.cells.grid.is_used(index):
            self._add_roles(menu, index)
        self.session.opened.connect(menu.close)
        menu.popup(part.mapToGlobal(position) if part is not table else table.viewport().mapToGlobal(position))

    def _add_edits(self, menu: QMenu, edits: dict[str, blocks.GridEdit]) -> None:
        menu.addSeparator()
        for edit in edits.values():
            entry(menu, edit.text, partial(edit.run, self.table))

    def _add_roles(self, menu: QMenu, index: int) -> None:
        session, own = self.session, self.session.sandbox.table.columns[index]
        menu.addSeparator()
        entry(menu, _("Use as the target"), partial(session.edit, _with_target, index)).setEnabled(not own.ignored)
        add_kinds(menu.addMenu(_("Type of column")), own, partial(set_kind, session, index))
