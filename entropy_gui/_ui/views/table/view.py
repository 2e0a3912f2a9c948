"""Show the table, and answer the mouse and the keys in it."""

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from entropy_gui._i18n import _
from entropy_gui._ui.parts.column_menus import fill_column_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter, text_width
from entropy_gui._ui.views.table.cells import ROW_HEIGHT, CellPainter, Page
from entropy_gui._ui.views.table.editing import CellEditing
from entropy_gui._ui.views.table.model import BLOCK, LEADING, ROW, RowModel
from entropy_gui._ui.widgets.controls import ModelIndex, OwnKeys, popup
from entropy_gui._ui.widgets.guard import guarded

_WIDEST_CELLS = 230  # A heading may make its column wider, so that names are whole.
_FITTED_COLUMNS = 60
_TARGET_SECTION = 2  # after the row's number and the feature
_Modifier = Qt.KeyboardModifier


@guarded
class RowTable(QTableView):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session, self._look = session, look
        self._anchor = 0
        self._selecting = False
        self._widths: dict[tuple[str, bool], int] = {}
        self.rows = RowModel(self, session)
        self._cells = CellPainter(self.rows)
        self.setModel(self.rows)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)  # or every panel behind it is painted too
        self.setObjectName("plain")
        self.setAccessibleName(_("Table"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.sectionClicked.connect(self._sort)
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._show_menu)
        self.rows.headerDataChanged.connect(self._repaint_all)
        self.rows.modelReset.connect(self._fit_columns)
        OwnKeys(self)
        self.editing = CellEditing(self, self.rows, session, look)
        session.changed.connect(self._follow)
        session.selection.changed.connect(self._follow_selection)
        session.opened.connect(self._start_over)
        self._follow()

    @property
    def _tinted_width(self) -> int:
        return self.columnViewportPosition(LEADING) if len(self.rows.columns) > LEADING else self.width()

    def _follow(self) -> None:
        if self.rows.follow():
            self._repaint_all()
        else:
            self.viewport().update(QRect(0, 0, self._tinted_width, self.height()))

    def _repaint_all(self) -> None:
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _start_over(self) -> None:
        self._widths.clear()
        self._fit_columns()
        self.scrollToTop()
        self.horizontalScrollBar().setValue(0)

    def _fit_columns(self) -> None:
        model = self.rows
        sample = model.rows[:: len(model.rows) // 8 + 1].tolist()
        for section, column in enumerate(model.columns[:_FITTED_COLUMNS]):
            heading, has_marks = model.heading(section), section == _TARGET_SECTION
            key = (heading, has_marks)
            if key not in self._widths or column < 0:
                padding = 42 if has_marks else 24
                cells = max((text_width(model.text(row, column)) for row in sample), default=0) + padding
                minimum = 130 if column == BLOCK else 64
                self._widths[key] = int(max(min(cells, _WIDEST_CELLS), text_width(heading, 13, True) + 34, minimum))
            self.setColumnWidth(section, self._widths[key])

    def _follow_selection(self) -> None:
        selection = self._session.selection.rows
        if len(selection) and not self._selecting:
            self._anchor = int(np.isin(self.rows.rows, selection, kind="table").argmax())
            self._selecting = True
            self.setCurrentIndex(self.rows.index(self._anchor, max(self.columnAt(8), 0)))
            self._selecting = False
        self.viewport().update()

    def _sort(self, section: int) -> None:
        column, view = self.rows.columns[section], self._session.view
        by = None if column == ROW else self._session.analysis.feature if column == BLOCK else column
        self._session.set_view(sort_column=by, descending=by == view.sort_column and not view.descending)

    def _show_menu(self, position: QPoint) -> None:
        section = self.horizontalHeader().logicalIndexAt(position)
        if section >= 0 and self.rows.columns[section] >= 0:
            menu = popup(self)
            fill_column_menu(menu, self._session, self.rows.columns[section])
            menu.popup(self.horizontalHeader().mapToGlobal(position))

    def _select(self, place: int, modifiers: _Modifier) -> None:
        if place < 0:
            return
        if not modifiers & _Modifier.ShiftModifier:
            self._anchor = place
        rows = self.rows.rows[min(self._anchor, place) : max(self._anchor, place) + 1]
        self._selecting = True
        self._session.selection.select(
            np.setxor1d(self._session.selection.rows, rows) if modifiers & _Modifier.ControlModifier else rows
        )
        self._selecting = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._select(self.rowAt(int(event.position().y())), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and not event.modifiers() & _Modifier.ControlModifier:
            self._select(self.rowAt(int(event.position().y())), _Modifier.ShiftModifier)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            index = self.indexAt(event.position().toPoint())
            self.editing.open(index.row(), index.column())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.indexAt(event.pos())).isValid():
            self.editing.fill_menu(menu := popup(self), index.row(), index.column())
            menu.popup(event.globalPos())

    def _opens_cell(self, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_F2 and self.currentIndex().isValid()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._opens_cell(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        if self._opens_cell(event):
            self.editing.open(before, self.currentIndex().column())
            return
        if event.text():  # Qt would search every row for the letter
            event.ignore()
            return
        super().keyPressEvent(event)
        if self.currentIndex().row() != before:
            self._select(self.currentIndex().row(), event.modifiers() & _Modifier.ShiftModifier)

    def currentChanged(self, current: ModelIndex, previous: ModelIndex) -> None:
        if current.isValid():
            self.scrollTo(current)

    def paintEvent(self, event: QPaintEvent) -> None:
        model, area = self.rows, event.rect()
        top, first = self.rowAt(area.top()), self.columnAt(area.left())
        with QPainter(self.viewport()) as qt:
            qt.fillRect(area, self._look.colour("card"))
            if top < 0 or first < 0:
                return
            sections = range(first, self.columnAt(area.right()) % len(model.columns) + 1)
            page = Page(
                tuple(model.rows[top : top + area.height() // ROW_HEIGHT + 2].tolist()),
                tuple((model.columns[s], self.columnViewportPosition(s), self.columnWidth(s)) for s in sections),
                self.rowViewportPosition(top),
            )
            widths = self._tinted_width, self.viewport().width()
            self._cells.paint(Painter(qt, self._look), page, self._session.selection.rows, *widths)
