"""List the columns in the window. Only the lines in sight are made and painted."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QCursor, QHelpEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QMenu, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.column_remarks import Remedy
from entropy_gui._sandbox.text.skyline import bar_text
from entropy_gui._ui.parts.add_column_menu import add_new_column
from entropy_gui._ui.parts.column_menus import change_reading, fill_column_menu, set_kind
from entropy_gui._ui.parts.target_menu import TargetQuestion, choose_target, weigh_by
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import is_shaken_on
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.columns.figure import LineLayout, line_height, paint_line
from entropy_gui._ui.views.columns.lines import IGNORE, WEIGH, Addition, Cell, ColumnLine, ColumnLines
from entropy_gui._ui.views.ranking.link_list import Link, LinkList
from entropy_gui._ui.widgets.controls import ModelIndex, OwnKeys, entry, popup, tooltip
from entropy_gui._ui.widgets.guard import guarded

_Key = Qt.Key
_ENTER = (_Key.Key_Return, _Key.Key_Enter)


def _spoken(line: ColumnLine) -> str:
    """Return a whole line as text, for a screen reader and for a tooltip."""
    parts = [line.name, line.role, line.reading, line.blank and _("{share} blank", share=line.blank)]
    if line.highest_label:
        parts.append(_("highest where {block}: {figure}", block=line.highest_label, figure=line.highest_figure))
    if line.skyline:
        parts.append(_("explains {share}", share=line.explains))
    if line.importance_length:
        parts.append(_("importance {share}", share=line.importance))
    return "\n".join([*filter(None, parts), *(str(remark.text) for remark in line.remarks)])


@guarded
class _LineModel(QAbstractListModel):
    def __init__(self, listing: "ColumnList") -> None:
        super().__init__(listing)
        self._listing = listing

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return len(self._listing.order)

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return _spoken(self._listing.line(index.row())) if role == Qt.ItemDataRole.DisplayRole else None


@guarded
class _LineDelegate(QStyledItemDelegate):
    def __init__(self, listing: "ColumnList", look: Look) -> None:
        super().__init__(listing)
        self._listing, self._look = listing, look

    def sizeHint(self, option: QStyleOptionViewItem, index: ModelIndex) -> QSize:
        remarks = self._listing.lines.remarks(self._listing.order[index.row()])
        return QSize(100, self._look.px(line_height(len(remarks))))

    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: ModelIndex) -> None:
        painter, listing = Painter(qt, self._look), self._listing
        layout = listing.layout_of(index.row())
        with painter.moved(0, 0, self._look.scale):
            if option.state & QStyle.StateFlag.State_Selected:
                painter.box(layout.rect.adjusted(4, 0, -4, -1), "wash", 6)
            elif option.state & QStyle.StateFlag.State_MouseOver:
                painter.box(layout.rect.adjusted(4, 0, -4, -1), "page", 6)
            paint_line(painter, layout, listing.lines.node, listing.line(index.row()), links=True)


@guarded
class ColumnList(LinkList):
    """The list shows `lines` in `order`. A click puts a column on the strip, and its links mend it."""

    def __init__(self, session: Session, look: Look, lines: ColumnLines) -> None:
        super().__init__(_("Columns"), self._links_of, self._fill_menu_of)
        self._session, self._look, self.lines = session, look, lines
        self.order: list[int] = []
        self._model = _LineModel(self)
        self.setModel(self._model)
        self.setItemDelegate(_LineDelegate(self, look))
        self.setLayoutMode(QListView.LayoutMode.SinglePass)
        self.clicked.connect(self._open)
        OwnKeys(self, (*_ENTER, _Key.Key_Up, _Key.Key_Down, _Key.Key_Home, _Key.Key_End))

    def show_lines(self, lines: ColumnLines, order: list[int]) -> None:
        """Show other lines, or the same in another order. The list stays where it was scrolled to."""
        selected = [self.order[index.row()] for index in self.selectedIndexes()]
        position = self.verticalScrollBar().value()
        self._model.beginResetModel()
        self.lines, self.order = lines, order
        self._model.endResetModel()
        if selected and selected[0] in order:
            self.setCurrentIndex(self._model.index(order.index(selected[0])))
        if position or selected:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)

    def line(self, place: int) -> ColumnLine:
        return self.lines[self.order[place]]

    def layout_of(self, place: int) -> LineLayout:
        """Return a line's layout in logical pixels, which lecture mode makes larger."""
        rect, scale = QRectF(self.visualRect(self._model.index(place))), self._look.scale
        return LineLayout(QRectF(rect.topLeft() / scale, rect.size() / scale), self.asks_for_target, self.is_shaken)

    @property
    def is_shaken(self) -> bool:
        return is_shaken_on(self._session, Stage.COLUMNS)

    @property
    def asks_for_target(self) -> bool:
        return self._session.part(TargetQuestion).is_open

    def _links_of(self, place: int, _rect: QRectF) -> list[Link]:
        line, layout, scale = self.line(place), self.layout_of(place), self._look.scale

        def link(text: str, in_menu: str, rect: QRectF, follow: Callable[[], object]) -> Link:
            return Link(text, in_menu, QRectF(rect.topLeft() * scale, rect.size() * scale), follow)

        links = [link(line.reading, "", layout.cell(Cell.READING), partial(self._show_column_menu, place))]
        if layout.asks_for_target and line.is_feature:
            choose = partial(choose_target, self._session, line.index)
            links.append(link(_("Use as the target"), "", layout.target_link, choose))
        for number, remark in enumerate(line.remarks):
            if remedy := remark.remedy:
                mend = partial(self._mend, line.index, remedy)
                links.append(link(str(remedy.label), str(remedy.label), layout.remedy(number, remark), mend))
        return links

    def _mend(self, index: int, remedy: Remedy) -> None:
        if remedy is IGNORE:
            set_kind(self._session, index, None)
        elif remedy is WEIGH:
            weigh_by(self._session, index)
        elif isinstance(remedy, Addition):
            add_new_column(self._session, remedy.new_column)
        elif remedy.change:
            change_reading(self._session, index, remedy.change)
        else:
            self._session.import_settings_asked.emit(remedy.setting)

    def _fill_menu_of(self, menu: QMenu, place: int) -> None:
        for link in self.links(place):
            if link.entry:
                entry(menu, link.entry, link.follow)
        menu.addSeparator()
        fill_column_menu(menu, self._session, self.order[place])

    def _show_column_menu(self, place: int) -> None:
        self._fill_menu_of(menu := popup(self), place)
        menu.popup(QCursor.pos())

    def _open(self, index: QModelIndex) -> None:
        """Put a feature on the strip. Any other column has nothing to cut, so its menu opens instead."""
        line = self.line(index.row())
        if not line.is_feature:
            self._show_column_menu(index.row())
            return
        self._session.navigate(show_feature, line.index)
        self._session.set_view(stage=Stage.STRIP)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def tip_at(self, point: QPointF) -> str:
        """Describe the bar under the pointer, or else the whole line."""
        if not (index := self.indexAt(point.toPoint())).isValid():
            return ""
        line, point = self.line(index.row()), point / self._look.scale
        for bar, slot in self.layout_of(index.row()).bars(line.skyline) if line.skyline else ():
            if line.skyline and slot.contains(point):
                return bar_text(self.lines.data, line.skyline, bar)
        return _spoken(line)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.tip_at(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)
