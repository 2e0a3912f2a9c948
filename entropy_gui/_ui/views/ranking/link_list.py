"""Provide a list whose rows are painted by their owner, and may hold links."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListView, QMenu

from entropy_gui._frozen import Frozen
from entropy_gui._ui.widgets.controls import OwnKeys, popup
from entropy_gui._ui.widgets.guard import guarded


class Link(Frozen):
    text: str
    entry: str  # the same in a menu
    rect: QRectF
    follow: Callable[[], object]


def row_rect(item: QRectF) -> QRectF:
    return item.adjusted(4, 0, -4, -1)


@guarded
class LinkList(QListView):
    def __init__(
        self, name: str, links: Callable[[int, QRectF], list[Link]], fill_menu: Callable[[QMenu, int], None]
    ) -> None:
        """Make the list. `links` and `fill_menu` are both given the number of a row."""
        super().__init__()
        self._links, self._fill_menu = links, fill_menu
        self.setObjectName("plain")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        OwnKeys(self)

    def links(self, row: int) -> list[Link]:
        return self._links(row, row_rect(QRectF(self.visualRect(self.model().index(row, 0)))))

    def _link_at(self, point: QPointF) -> Link | None:
        index = self.indexAt(point.toPoint())
        links = self.links(index.row()) if index.isValid() else []
        return next((link for link in links if link.rect.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape.PointingHandCursor if self._link_at(event.position()) else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (link := self._link_at(event.position())):
            link.follow()
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignore it, since the first click has done the work and another row's link may lie under the second."""

    def keyboardSearch(self, search: str) -> None:
        """Ignore it, since letters are commands. One that does not apply just now must not jump to a row."""

    def _show_menu(self, position: QPoint) -> None:
        if (index := self.indexAt(position)).isValid():
            self._fill_menu(menu := popup(self), index.row())
            menu.popup(self.viewport().mapToGlobal(position))
