"""Show the plane. The rows are kept in a pixmap, and the tree is painted at every step of a drag."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPixmap

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import Pair, plane_features
from entropy_gui._sandbox.analysis.regions import Border, rows_at, top_path
from entropy_gui._sandbox.edits.region_edits import step_border
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.tree_in_sight import TreeInSight
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.plane.commands import PlaneZoom, edit_in_plane
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.views.plane.frame import WHOLE, PlaneFrame, Zoom
from entropy_gui._ui.widgets.span import panned, zoomed

_DEEPEST_ZOOM = 1e-9
_MAX_SELECTED = 2_000  # places that are ringed


class PlaneCanvas(Canvas):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Plane"))
        self.hot: tuple[NodePath, int] | None = None  # the border under the pointer: its node, and which cut
        self.chosen: tuple[NodePath, int] | None = None  # the one that was last pressed
        self.ahead: Sandbox | None = None  # where a drag has got to, while the session still counts an earlier step
        self._zoom: Zoom = WHOLE
        self._pair: Pair | None = None
        self._key: Hashable = None
        self._figure: PlaneFigure | None = None
        self._still: QPixmap | None = None
        self._path = session.sandbox.path
        session.changed.connect(self._follow)
        session.derived.connect(self.repaint_soon)
        session.opened.connect(self.fit)
        session.selection.changed.connect(self._follow_selection)
        self.fit()

    def _follow(self) -> None:
        self.ahead = None
        if self._path != self.session.sandbox.path:
            self._path, self.chosen = self.session.sandbox.path, None
        if self.session.view.stage is Stage.PLANE:
            self.repaint_soon()

    def _follow_selection(self) -> None:
        self._still = None
        self.repaint_soon()

    def fit(self) -> None:
        self._set_zoom(WHOLE)

    def _set_zoom(self, zoom: Zoom) -> None:
        self._zoom = zoom
        self.session.part(PlaneZoom).changed.emit(zoom != WHOLE)
        self.repaint_soon()

    def _shares(self, distance: QPointF) -> tuple[float, float]:
        """Return a distance as shares of the plot's width and, counted upward, of its height."""
        if (figure := self.figure) is None:
            return 0, 0
        across, upward = figure.frame.axes
        return distance.x() / (across.high - across.low), -distance.y() / (upward.high - upward.low)

    def zoom_at(self, factor: float, point: QPointF) -> None:
        if figure := self.figure:
            x, y = self._shares(point - QPointF(figure.frame.axes[0].low, figure.frame.axes[1].high))
            across, upward = self._zoom
            self._set_zoom((zoomed(across, factor, x, _DEEPEST_ZOOM), zoomed(upward, factor, y, _DEEPEST_ZOOM)))

    def pan_by(self, distance: QPointF) -> None:
        x, y = self._shares(distance)
        self._zoom = panned(self._zoom[0], -x), panned(self._zoom[1], -y)
        self.repaint_soon()

    def bookmark(self) -> Callable[[], None]:
        return partial(self._set_zoom, self._zoom)

    def zoom_by(self, factor: float) -> None:
        """Zoom toward the current region."""
        figure = self.figure
        rects = figure.rects_of(figure.partition.flat.number(figure.sandbox.path)) if figure else []
        self.zoom_at(factor, (rects[0] if rects else self.logical).center())

    def border(self, place: tuple[NodePath, int] | None) -> Border | None:
        figure = self.figure
        if figure is None or place is None or figure.sandbox.root.nearest(place[0]) != place[0]:
            return None
        wanted = figure.partition.flat.number(place[0]), place[1]
        return next((border for border in figure.partition.borders if (border.node, border.cut) == wanted), None)

    @property
    def selected(self) -> tuple[NodePath, int] | None:
        """Return the border that the keys move: the one last pressed, the current node's, or the one that made this
        leaf.
        """
        sandbox = self.session.sandbox
        above = [(sandbox.path[:-1], cut) for branch in sandbox.path[-1:] for cut in (branch, branch - 1)]
        places = (self.chosen, (sandbox.path, sandbox.selected), (sandbox.path, 0), *above)
        return next((place for place in places if self.border(place)), None)

    def step_sideways(self, direction: int, far: bool) -> None:
        if (place := self.selected) is not None:
            edit_in_plane(self.session, lambda sandbox: step_border(sandbox, *place, direction))

    def step_upright(self, direction: int) -> None:
        border = self.border(self.selected)
        if border and border.axis:
            self.step_sideways(direction, False)
        else:
            super().step_upright(direction)

    @property
    def figure(self) -> PlaneFigure | None:
        """Return the figure, or None if the table no longer has two features to show."""
        session, size, old = self.session, self.logical, self._figure
        in_sight = session.part(TreeInSight)
        sandbox, tree = (self.ahead, None) if self.ahead else (in_sight.sandbox, in_sight.tree)
        pair, fitted = plane_features(sandbox, session.view.against), tree.fitted if tree else None
        if pair is None:
            return None
        if pair != self._pair:
            self._pair = pair
            self.fit()
        rows, by_rate = rows_at(sandbox, top_path(sandbox, pair)), tints_by_rate(sandbox, session.view)
        key = (rows, pair, self._zoom, size.width(), size.height(), self.devicePixelRatioF())
        if old is None or key != self._key:
            frame = PlaneFrame(sandbox, pair, self._zoom, size.width(), size.height(), handles=True)
            self._key, self._still = key, None
        elif old.sandbox is sandbox and old.fitted is fitted and old.by_rate == by_rate:
            return old
        else:
            frame = old.frame
        self._figure = PlaneFigure(frame, sandbox, fitted, by_rate)
        return self._figure

    def paint_figure(self, painter: Painter) -> None:
        figure = self.figure
        if figure is None:
            return
        if self._still is None:
            self._still = self.layer(figure.frame.paint, partial(self._paint_selection, figure.frame))
        figure.paint_regions(painter)
        with painter.moved(0, 0, 1 / self.look.scale):
            painter.qt.drawPixmap(0, 0, self._still)
        figure.paint_borders(painter, self.border(self.selected), self.border(self.hot))

    def _paint_selection(self, frame: PlaneFrame, painter: Painter) -> None:
        if not len(self.session.selection.rows):
            return
        points, glow = frame.points, mix(painter.colour("card"), painter.colour("accent"), 0.6)
        glow.setAlphaF(0.3)
        chosen = np.flatnonzero(np.isin(points.rows, self.session.selection.rows))
        for i in chosen[:: len(chosen) // _MAX_SELECTED + 1]:
            painter.dot(points.xs[i], points.ys[i], 11 if len(chosen) < 50 else 5, glow, "accent")
