"""Beside the strip: the score, its picture, and its arithmetic."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.working import rounding_remark, working
from entropy_gui._scoring.scores import Score
from entropy_gui._ui import operations
from entropy_gui._ui.controller import Controller
from entropy_gui._ui.figures.area import AreaFigure
from entropy_gui._ui.figures.ink import CENTRE, Ink
from entropy_gui._ui.guard import guarded
from entropy_gui._ui.headlines import headline
from entropy_gui._ui.look import Look
from entropy_gui._ui.plots.ladder_plot import LadderPlot
from entropy_gui._ui.sheet import PAD, Headline, Painted, StepList, prose_lines, scrolling
from entropy_gui._ui.widgets import STRETCH, button, column, frame, label, row
from entropy_gui._words import _

_CAPTION = 38


@guarded
class AreaPicture(Painted):
    def __init__(self, controller: Controller, look: Look) -> None:
        super().__init__(look)
        self._controller = controller
        self.setMinimumHeight(150)
        self.setMaximumHeight(260)
        self.setAccessibleName(_("Gain as an area"))

    @property
    def _figure(self) -> AreaFigure:
        return AreaFigure(self._controller.now.scored, QRectF(self.rect()).adjusted(PAD - 4, 0, -PAD, -_CAPTION))

    def paint(self, ink: Ink, exposed: QRectF) -> None:
        scored = self._controller.now.scored
        if self._controller.sandbox.hidden:
            ink.box(self._figure.plot, "page", 6)
            ink.text(
                self._figure.plot.center().x(),
                self._figure.plot.center().y(),
                "?",
                28,
                "faint",
                bold=True,
                align=CENTRE,
            )
        else:
            self._figure.paint(ink, self._controller.lit)
        caption = (
            _("Width is a block's share, height its Gini.")
            if scored.score is Score.GINI
            else _("Width is a block's share, height its entropy.")
        )
        if not self._controller.sandbox.hidden and (scored.impurities > scored.before + 1e-9).any():
            caption += " " + _("What rises above the line counts against.")
        for i, line in enumerate(prose_lines(caption, self.width() - 2 * PAD, 12)[:2]):
            ink.text(PAD, self.height() - _CAPTION + 8 + 15 * i, line, 12, "soft")
        ink.line(PAD, self.height() - 1, self.width() - PAD, self.height() - 1, "rule")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._controller.light(self._figure.block_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._controller.light(None)


class WorkingPanel(QWidget):
    def __init__(self, controller: Controller, look: Look) -> None:
        super().__init__()
        self._controller, self._look = controller, look
        self.headline, self.steps, self._area = Headline(look), StepList(look), AreaPicture(controller, look)
        self.ladder: LadderPlot | None = None  # made on first use, since a plot is slow to build
        close = button("×", lambda: controller.set_ladder(None), "quiet", _("Close"))
        heading = row(label(_("Best score with k cuts. Click a bar."), "soft"), STRETCH, close)
        self._ladder_layout = column(heading, spacing=0, margins=(PAD, 0, 8, 6))
        self._ladder_box = frame(self._ladder_layout, "plain")
        footnote = row(label(rounding_remark(), "soft", wrap=True), margins=(PAD, 4, PAD, 6))
        body = column(self._ladder_box, self._area, self.steps, footnote, STRETCH, spacing=2)
        body.setStretchFactor(self._area, 1)
        self.setLayout(column(self.headline, scrolling(body), spacing=0))
        self.steps.pointed_at.connect(controller.light)
        controller.changed.connect(self._follow)
        controller.lit_changed.connect(self._light)
        self._follow()

    def _follow(self) -> None:
        controller = self._controller
        if controller.view.stage is not Stage.STRIP:
            return
        self.headline.say(*headline(controller, Stage.STRIP))
        self.steps.show_steps(working(controller.now), controller.sandbox.hidden)
        self._light()
        if controller.ladder:
            if self.ladder is None:
                self.ladder = LadderPlot(self._look)
                self.ladder.chosen.connect(lambda k: operations.take_cuts(controller, k))
                self._ladder_layout.addWidget(self.ladder)
            cuts = tuple(sorted(controller.now.cuts))
            self.ladder.show_ladder(controller.ladder, len(cuts) if cuts in controller.ladder.cuts else 0)
        self._ladder_box.setVisible(controller.ladder is not None)

    def _light(self) -> None:
        self.steps.light(self._controller.lit)
        self._area.update()
