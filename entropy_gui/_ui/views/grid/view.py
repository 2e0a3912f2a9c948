"""Show the grid, with its current cell, its selection, and the entry that is being typed."""

from collections.abc import Callable, Iterable
from itertools import product

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt
from PySide6.QtGui import QGuiApplication, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.typed_grid import MAX_COLUMNS, MAX_ROWS, NAMES, Cell, TypedGrid
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.views.grid.entries import with_cells, write_cells
from entropy_gui._ui.views.grid.model import CellDelegate, GridModel
from entropy_gui._ui.widgets.cell_editor import CellEditor
from entropy_gui._ui.widgets.controls import ModelIndex
from entropy_gui._ui.widgets.guard import guarded

_ROW_HEIGHT = 24
_NARROWEST, _WIDEST = 92, 220
_Select = QItemSelectionModel.SelectionFlag


@guarded
class GridTable(QTableView):
    """Show the cells. The editor has the focus even between entries, so that an input method loses no first letter."""

    def __init__(self, session: Session, look: Look, make_editor: Callable[["GridTable", Look], CellEditor]) -> None:
        super().__init__()
        self.session, self._look = session, look
        self.cells = GridModel(self, session)
        self.editor = make_editor(self, look)
        self.moves_caret = False  # after F2, the left and right keys stay in the cell
        self.tab_origin: int | None = None  # the column where a run of Tabs began
        self._anchor = (0, 0)
        self._open_cell: tuple[int, int] | None = None
        self._shown, self._document = self.cells.grid, session.document
        self._redo: TypedGrid | None = None  # what Redo would bring
        self.setModel(self.cells)
        self.setItemDelegate(CellDelegate(self, self.cells, look))
        self.setObjectName("plain")
        self.setAccessibleName(_("Edit table"))
        self.setStyleSheet(
            f"QTableView {{ gridline-color: {look.code('rule')} }} QHeaderView::section {{ font-weight: 400 }}"
            f"QTableCornerButton::section {{ background: {look.code('card')}; border: none }}"
        )
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setCornerButtonEnabled(False)
        self.setFocusProxy(self.editor)
        self.viewport().setFocusProxy(self.editor)
        lines, columns = self.verticalHeader(), self.horizontalHeader()
        lines.setMinimumSectionSize(1)
        lines.setDefaultSectionSize(look.px(_ROW_HEIGHT))
        lines.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for header in (lines, columns):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setHighlightSections(False)
            header.sectionPressed.connect(lambda _section: self.setFocus())
        columns.sectionDoubleClicked.connect(self.rename)
        self.editor.complete = lambda start: self.cells.grid.completion(*self.place, start)
        self.editor.textEdited.connect(lambda: session.set_typing(self._with_entry if self.is_editing else None))
        self.editor.left.connect(self.commit)
        session.input_wanted.connect(self.commit)
        session.changed.connect(self._follow)
        self._start_over()

    @property
    def place(self) -> tuple[int, int]:
        """Return the line and column of the current cell."""
        return max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0)

    @property
    def block(self) -> tuple[range, range]:
        """Return the lines and columns that are selected."""
        spans = self.selectionModel().selection().toList()
        lines = [end for span in spans for end in (span.top(), span.bottom())] or [self.place[0]]
        columns = [end for span in spans for end in (span.left(), span.right())] or [self.place[1]]
        return range(min(lines), max(lines) + 1), range(min(columns), max(columns) + 1)

    @property
    def is_editing(self) -> bool:
        return self._open_cell is not None

    def go_to(self, line: int, column: int, extend: bool = False) -> None:
        self.commit()
        index = self.cells.index(min(max(line, 0), MAX_ROWS), min(max(column, 0), MAX_COLUMNS - 1))
        anchor = self._anchor if extend else (index.row(), index.column())
        self.selectionModel().setCurrentIndex(index, _Select.NoUpdate)
        self.selectionModel().select(QItemSelection(self.cells.index(*anchor), index), _Select.ClearAndSelect)
        self._anchor, self.tab_origin = anchor, None
        self.scrollTo(index)

    def open_cell(self, keep_text: bool) -> None:
        if not self.is_editing:
            self._open_cell = self.place
            self.editor.start_with(self.cells.grid.text(*self.place) if keep_text else "")
            self.scrollTo(self.currentIndex())
            self._place_editor()
        self.moves_caret = keep_text

    def rename(self, column: int) -> None:
        self.go_to(NAMES, column)
        self.setFocus()
        self.open_cell(keep_text=True)
        self.editor.selectAll()

    def close_cell(self) -> None:
        if self.is_editing:
            self.session.set_typing(None)
        self._open_cell = None
        self.editor.start_with("")
        self._place_editor()

    def _with_entry(self, sandbox: Sandbox) -> Sandbox:
        return with_cells(sandbox, [(*self._open_cell, self.editor.entry)]) if self._open_cell else sandbox

    def commit(self) -> None:
        if self._open_cell is not None:
            cell = (*self._open_cell, self.editor.entry)
            self.close_cell()
            self.write([cell])
        self.viewport().update()

    def write(self, cells: Iterable[Cell]) -> None:
        write_cells(self.session, list(cells))

    def _start_over(self) -> None:
        self._fit_columns()
        self.scrollToTop()
        self.go_to(len(self.cells.grid.lines), 0)

    def _follow(self) -> None:
        old, new = self._shown, self.cells.grid
        self._shown, was, self._document = new, self._document, self.session.document
        if was is not self._document:
            self.close_cell()
            self._start_over()
        elif old.lines != new.lines:
            self.close_cell()
            self._fit_columns()
            if self._document.history.future or new is self._redo:
                self._show_difference(old, new)
        self._redo = next((state.table.grid for state in reversed(self._document.history.future)), None)
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _show_difference(self, old: TypedGrid, new: TypedGrid) -> None:
        """Go to the cell that undo or redo has changed."""
        places = product(range(max(len(old.lines), len(new.lines))), range(max(old.width, new.width)))
        self.go_to(*next(place for place in places if old.text(*place) != new.text(*place)))

    def _fit_columns(self) -> None:
        grid, target = self.cells.grid, self.session.sandbox.target.column
        for column in range(MAX_COLUMNS):
            longest = sorted(grid.values(column), key=len)[-3:] if column < grid.width else []
            mark_room = 18 if column == target else 0
            cells = max(map(text_width, longest), default=0) + mark_room
            width = max(cells, text_width(grid.text(NAMES, column), 13, True)) + 18
            self.setColumnWidth(column, self._look.px(min(max(width, _NARROWEST), _WIDEST)))
        self._place_editor()

    def _place_editor(self) -> None:
        """Put the editor on the current cell.

        Between entries it has no width, but still guides an input method's popup.
        """
        cell = self.visualRect(self.cells.index(*self.place))
        cell.setWidth(max(cell.width(), self._look.px(_NARROWEST)) if self.is_editing else 0)
        self.editor.setGeometry(cell)

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        self._anchor, self.tab_origin = (current.row(), current.column()), None
        self.commit()
        self._place_editor()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.cells.names_in_sight = self.rowAt(0) <= NAMES
        self.horizontalHeader().viewport().update()
        self._place_editor()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.scrollToTop()
        self.scrollTo(self.currentIndex())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.editor.is_composing:  # the focus stays, so Qt does not finish the word
            QGuiApplication.inputMethod().commit()
        self.commit()
        self.setFocus()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.open_cell(keep_text=True)
