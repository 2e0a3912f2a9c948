"""Show the entropy lab, with bars to drag, numbers to type, and the chart of the current page."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.lab import bags
from entropy_gui._sandbox.lab.bags import Bag
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.parts.drag import EditDrag
from entropy_gui._ui.parts.to_lab import edit_lab
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.lab.bars import BagBar, BagBars
from entropy_gui._ui.views.lab.commands import step_bar
from entropy_gui._ui.views.lab.drawing_run import show_lab
from entropy_gui._ui.views.lab.field_editor import FieldEditor
from entropy_gui._ui.views.lab.figure import LabFigure
from entropy_gui._ui.views.lab.page_bar import PageBar
from entropy_gui._ui.views.lab.pages.bag import with_line_at
from entropy_gui._ui.views.lab.picture import figure_of
from entropy_gui._ui.widgets.cell_editor import ENTER_KEYS
from entropy_gui._ui.widgets.guard import guarded

_FULLEST = 0.99  # the largest share that a drag gives one count while the bag holds others


class _BarDrag(EditDrag):
    """Set an outcome's count or probability. The bars keep their scale meanwhile."""

    def __init__(self, session: Session, bars: BagBars, bar: BagBar) -> None:
        super().__init__(session)
        self.bars, self._bar = bars, bar

    def begin(self, point: QPointF) -> None:
        super().begin(point)
        self.move(point)

    def edit(self, point: QPointF) -> None:
        lab, bag, outcome = self.bars.lab, self._bar.bag, self._bar.outcome
        height, weights = self.bars.height_at(point.y()), bags.content(lab, bag)
        if not bags.is_counted(lab, bag):
            edit_lab(self.session, bags.set_share(lab, bag, outcome, round(height, 2)))
            return
        others, share = sum(weights) - weights[outcome], min(height, _FULLEST)
        count = height * self.bars.capacity if self.bars.shows_counts else others * share / (1 - share)
        edit_lab(self.session, bags.set_count(lab, bag, outcome, round(count) if others else max(round(count), 1)))


@guarded
class LabView(Canvas):
    zoomable = False

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Entropy lab"))
        self._hot: BagBar | None = None
        self.page_bar = PageBar(self, session)
        self.chart_view = ChartView(session, look, _("The lab's chart"))
        self.chart_view.setParent(self.viewport())
        self.chart_view.chosen.connect(lambda stop: edit_lab(session, with_line_at(session.sandbox.lab, stop)))
        self.editor = FieldEditor(self, lambda: self.figure.fields())
        session.changed.connect(self._follow)

    @property
    def figure(self) -> LabFigure:
        held = self.dragger.held
        capacity = held.bars.capacity if isinstance(held, _BarDrag) else None
        figure = figure_of(self.session.analysis, self.logical, capacity)
        figure.tree_is_given = self.session.stack.lesson is not None
        return figure

    def _follow(self) -> None:
        if self.session.view.stage is Stage.LAB:
            self._place_page_bar()
            figure = self.figure
            chart = figure.chart()
            self.chart_view.setVisible(chart is not None)
            self.chart_view.setGeometry(self.scaled(figure.chart_box).toRect())
            self.chart_view.show_chart(chart)
            self.repaint_soon()

    @property
    def _is_a_slide(self) -> bool:
        """Tell whether a class is watching a scene. The clicker then draws and asks, so no controls are shown."""
        return self.session.stack.in_class and self.session.stack.current_scene is not None

    def _place_page_bar(self) -> None:
        height = 0 if self._is_a_slide else self.page_bar.fit_to(self.width())
        self.page_bar.setVisible(height > 0)
        self.page_bar.setGeometry(0, 0, self.width(), height)
        if self.viewportMargins().top() != height:
            self.setViewportMargins(0, height, 0, 0)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_page_bar()
        self.chart_view.setGeometry(self.scaled(self.figure.chart_box).toRect())

    def step_sideways(self, direction: int, far: bool) -> None:
        lab = self.session.sandbox.lab
        show_lab(self.session, replace(lab, label=(lab.label + direction) % len(lab.counts)))

    def step_upright(self, direction: int) -> None:
        if self.figure.bags:
            step_bar(self.session, direction, Bag.P)

    def paint_figure(self, painter: Painter) -> None:
        figure = self.figure
        figure.shows_hints = not self._is_a_slide
        figure.paint(painter, self._hot)

    def _field_at(self, point: QPointF) -> int | None:
        return next((i for i, field in enumerate(self.figure.fields()) if field.box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.editor.finish()
        figure, point = self.figure, self.point(event)
        if (index := self._field_at(point)) is not None:
            self.editor.open(index)
        elif clicked := figure.after_click(point):
            show_lab(self.session, clicked)
        elif figure.bags and (outcome := figure.bags.name_at(point)) is not None:
            show_lab(self.session, replace(figure.lab, label=outcome))
        elif figure.bags and (bar := figure.bags.bar_at(point)):
            show_lab(self.session, replace(figure.lab, label=bar.outcome))
            self._hot = bar
            self.dragger.start(_BarDrag(self.session, self.figure.bags or figure.bags, bar), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        figure, point = self.figure, self.point(event)
        self._hot = figure.bags.bar_at(point) if figure.bags else None
        if self._hot:
            self.show_cursor(Qt.CursorShape.SizeVerCursor)
        elif self._field_at(point) is not None:
            self.show_cursor(Qt.CursorShape.IBeamCursor)
        elif figure.after_click(point) or (figure.bags and figure.bags.name_at(point) is not None):
            self.show_cursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.show_cursor(Qt.CursorShape.ArrowCursor)
        self.repaint_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif bars := self.figure.bags:
            lab = bars.lab
            self.editor.open(lab.label if bags.is_counted(lab, Bag.P) else len(bars.bars) + lab.label)
        else:
            self.editor.open(0)

    def leaveEvent(self, event: QEvent) -> None:
        if self.dragger.held is None:
            self._hot = None
            self.repaint_soon()
