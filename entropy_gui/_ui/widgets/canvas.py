"""A view that paints a figure itself and leaves zooming and panning to a pyqtgraph ViewBox."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsView

from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.guard import guarded

pg.setConfigOptions(mouseRateLimit=0, antialias=True)  # a rate limit would drop the last step of a pan


@guarded
class Canvas(pg.GraphicsView):  # type: ignore[misc]
    """Figures are laid out in logical pixels, which lecture mode makes larger."""

    zoomable = True
    shows_path = False  # the way to the current node is in the figure, and needs no breadcrumb
    fills_stage = False  # the table under it is folded away until it is asked for

    def __init__(self, session: Session, look: Look, name: str) -> None:
        super().__init__(background=look.colour("card"))
        self.session, self.look = session, look
        self.box = pg.ViewBox(enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.addItem(self.box)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # files dropped here are for the window
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setMinimumSize(320, 150)

    @property
    def logical(self) -> QRectF:
        return QRectF(0, 0, self.viewport().width() / self.look.scale, self.viewport().height() / self.look.scale)

    def point(self, event: QMouseEvent) -> QPointF:
        return event.position() / self.look.scale

    def scaled(self, rect: QRectF) -> QRectF:
        return QRectF(rect.topLeft() * self.look.scale, rect.size() * self.look.scale)

    def repaint_soon(self) -> None:
        self.viewport().update()

    def paint_figure(self, painter: Painter) -> None:
        raise NotImplementedError

    def drawForeground(self, qt: QPainter, rect: QRectF | QRect) -> None:
        qt.save()
        try:
            qt.scale(self.look.scale, self.look.scale)
            self.paint_figure(Painter(qt, self.look))
        finally:
            qt.restore()

    def fit(self) -> None:
        """Zoom out to show everything."""

    def zoom_by(self, factor: float) -> None:
        """Show `factor` times as much."""

    def step_sideways(self, direction: int, far: bool) -> None:
        """The left (-1) and right keys. `far` is with Shift."""

    def step_upright(self, direction: int) -> None:
        """The up (+1) and down keys."""
        order = self.session.listed_features()
        self.session.navigate(show_feature, order[(order.index(self.session.sandbox.feature) - direction) % len(order)])

    def show_cursor(self, shape: Qt.CursorShape) -> None:
        if self.viewport().cursor().shape() != shape:
            self.viewport().setCursor(shape)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()
