"""The entropy lab on screen, with bars to drag."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.lab import set_count, set_predicted
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.drag import EditDrag
from entropy_gui._ui.parts.to_lab import edit_lab
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.lab import mutual_information
from entropy_gui._ui.views.lab.commands import step_bar
from entropy_gui._ui.views.lab.count_editor import CountEditor
from entropy_gui._ui.views.lab.figure import LabFigure
from entropy_gui._ui.widgets.cell_editor import ENTER_KEYS
from entropy_gui._ui.widgets.guard import guarded

_FULLEST = 0.99  # the largest share that a drag gives one outcome while the bag holds others
_ROOM_FOR_INFORMATION = 380


class _BarDrag(EditDrag):
    """Sets an outcome's count, or its predicted share. The figure keeps its layout and scale meanwhile."""

    def __init__(self, session: Session, figure: LabFigure, bar: tuple[int, bool], information_height: int) -> None:
        super().__init__(session)
        self._figure, (self._outcome, self._is_prediction) = figure, bar
        self.capacity, self.information_height = figure.capacity, information_height

    def begin(self, point: QPointF) -> None:
        super().begin(point)
        self.move(point)

    def edit(self, point: QPointF) -> None:
        lab, share = self.session.sandbox.lab, self._figure.share_at(point.y())
        if self._is_prediction:
            edit_lab(self.session, set_predicted(lab, self._outcome, round(share, 2)))
            return
        others, share = sum(lab.counts) - lab.counts[self._outcome], min(share, _FULLEST)
        count = others * share / (1 - share) if lab.prediction else share * self.capacity
        edit_lab(self.session, set_count(lab, self._outcome, round(count)))


@guarded
class LabView(Canvas):
    zoomable = False

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look, _("Entropy lab"))
        self._hot: tuple[int, bool] | None = None
        self.count_editor = CountEditor(self)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._hot and self._hot[0] >= len(self.session.sandbox.lab.counts):
            self._hot = None
        self.repaint_soon()

    @property
    def _information_height(self) -> int:
        if isinstance(held := self.dragger.held, _BarDrag):
            return held.information_height
        shown = self.logical.height() >= _ROOM_FOR_INFORMATION and mutual_information.applies(self.session.analysis)
        return mutual_information.HEIGHT if shown else 0

    @property
    def figure(self) -> LabFigure:
        sandbox, held = self.session.sandbox, self.dragger.held
        capacity = held.capacity if isinstance(held, _BarDrag) else None
        return LabFigure(
            sandbox.lab, self.logical.adjusted(0, 0, 0, -self._information_height), sandbox.hidden, capacity
        )

    def step_sideways(self, direction: int, far: bool) -> None:
        bag = self.session.sandbox.lab
        self.session.navigate(replace, lab=replace(bag, label=(bag.label + direction) % len(bag.counts)))

    def step_upright(self, direction: int) -> None:
        step_bar(self.session, direction)

    def paint_figure(self, painter: Painter) -> None:
        self.figure.paint(painter, self._hot)
        if height := self._information_height:
            size = self.logical
            mutual_information.paint_bar(
                painter, QRectF(0, size.bottom() - height, size.width(), height), self.session.analysis
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.count_editor.finish()
        figure, point = self.figure, self.point(event)
        if (counted := figure.count_at(point.x(), point.y())) is not None:
            self.count_editor.open(counted)
            return
        self._hot = figure.bar_at(point.x(), point.y())
        named = figure.bar_at(point.x(), figure.bars.bottom()) if point.y() < figure.bars.bottom() + 110 else None
        if named:
            self.session.navigate(lambda sandbox: replace(sandbox, lab=replace(sandbox.lab, label=named[0])))
        if self._hot:
            self.dragger.start(_BarDrag(self.session, figure, self._hot, self._information_height), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        figure, point = self.figure, self.point(event)
        self._hot = figure.bar_at(point.x(), point.y())
        typable = figure.count_at(point.x(), point.y()) is not None
        resting = Qt.CursorShape.IBeamCursor if typable else Qt.CursorShape.ArrowCursor
        self.show_cursor(Qt.CursorShape.SizeVerCursor if self._hot else resting)
        self.repaint_soon()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.count_editor.open(self.session.sandbox.lab.label)
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self.dragger.held is None:
            self._hot = None
            self.repaint_soon()
