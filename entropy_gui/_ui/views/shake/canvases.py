"""Show the shaken tree and the shaken plane on screen. Neither edits anything."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtGui import QPixmap, QResizeEvent

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.shaking.votes import STOPS
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import is_shaken_on
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.views.plane.frame import PlaneFrame
from entropy_gui._ui.views.shake.results import other_plane_shakes, plane_shakes, shake_words, tree_shakes
from entropy_gui._ui.views.shake.tree_figure import paint_trees
from entropy_gui._ui.views.shake.vote_figure import error_chart, method_name, paint_vote, whole_frame
from entropy_gui._ui.widgets.controls import STRETCH, column, frame, row, tab
from entropy_gui._ui.widgets.guard import guarded

_WIDE = 1.5  # a stage that is so much wider than high has the chart beside the plane, not under it
_CHART_SHARE = 0.4


class ShakenTreeView(Canvas):
    zoomable = False
    shows_path = True
    fills_stage = True

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Resampled trees"))
        session.changed.connect(self.repaint_soon)
        session.derived.connect(self.repaint_soon)

    def paint_figure(self, painter: Painter) -> None:
        session, area = self.session, self.logical
        if shaken := tree_shakes(session):
            paint_trees(painter, area, session.analysis.data, shaken, session.view.shakes)
        else:
            for text in shake_words(session).findings[:1]:
                painter.text(area.center().x(), area.center().y(), text, 14, "soft", align=CENTRE, most=area.width())


@guarded
class ShakenPlaneView(Canvas):
    """Show the vote, with the switch and the chart in its margin, so that a lecture has them too."""

    zoomable = False
    shows_path = True
    fills_stage = True

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("The trees' vote"))
        self.chart = ChartView(session, look, _("Out-of-bag error"))
        self.chart.chosen.connect(lambda stop: session.set_view(shakes=STOPS[stop]))
        self.switch = {each: tab(method_name(each), partial(session.set_view, bagging=each)) for each in (True, False)}
        layout = column(row(STRETCH, *self.switch.values(), STRETCH, spacing=2), self.chart, margins=(8, 0, 8, 0))
        layout.setStretchFactor(self.chart, 1)
        self._margin = frame(layout, "plain")
        self._margin.setParent(self)
        self._key: Hashable = None
        self._laid_out: tuple[PlaneFrame, QPixmap] | None = None
        session.changed.connect(self._follow)
        session.derived.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, view = self.session, self.session.view
        if not is_shaken_on(session, Stage.PLANE):
            return
        for bagging, button in self.switch.items():
            button.setChecked(bagging == view.bagging)
        shaken, other = plane_shakes(session), other_plane_shakes(session)
        # One tree makes no curve, and its regions should not wait for the chart, which is slow to load.
        if shaken and (other or len(shaken.votes) > 1):
            self.chart.show_chart(error_chart(session.analysis.data, shaken, other, view.shakes, view.bagging))
        else:
            self.chart.show_chart(None)
        self.repaint_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, height = self.width(), self.height()
        if width > _WIDE * height:
            taken = round(width * _CHART_SHARE)
            self.setViewportMargins(0, 0, taken, 0)
            self._margin.setGeometry(QRect(width - taken, 0, taken, height))
        else:
            taken = min(round(height * _CHART_SHARE), self.look.px(260))
            self.setViewportMargins(0, 0, 0, taken)
            self._margin.setGeometry(QRect(0, height - taken, width, taken))

    def step_sideways(self, direction: int, far: bool) -> None:
        shakes = self.session.view.shakes
        beyond = [stop for stop in STOPS[::direction] if (stop - shakes) * direction > 0]
        if beyond:
            self.session.set_view(shakes=beyond[-1 if far else 0])

    def paint_figure(self, painter: Painter) -> None:
        session, size = self.session, self.logical
        pair = plane_features(session.sandbox, session.view.against)
        if pair is None:
            return
        key = (session.analysis.data, pair, size.width(), size.height(), self.devicePixelRatioF())
        if self._laid_out is None or key != self._key:
            laid = whole_frame(session.sandbox, pair, size.width(), size.height())
            self._key, self._laid_out = key, (laid, self.layer(laid.paint))
        laid, rows = self._laid_out
        if shaken := plane_shakes(session):
            paint_vote(painter, laid, shaken.votes[shaken.stop_for(session.view.shakes)])
        with painter.moved(0, 0, 1 / self.look.scale):
            painter.qt.drawPixmap(0, 0, rows)
