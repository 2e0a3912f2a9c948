"""Beside the strip: the score, its picture, and its arithmetic."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.working import rounding_remark, working
from entropy_gui._scoring.scores import Score
from entropy_gui._ui.commands import operations
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.views.headlines import headline
from entropy_gui._ui.views.strip.area_figure import AreaFigure
from entropy_gui._ui.views.strip.best_k_plot import BestKPlot
from entropy_gui._ui.widgets.controls import STRETCH, button, column, frame, label, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Painted, StepList, prose_lines, scrolling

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
        return AreaFigure(self._controller.analysis.scored, QRectF(self.rect()).adjusted(PAD - 4, 0, -PAD, -_CAPTION))

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        scored = self._controller.analysis.scored
        if self._controller.sandbox.hidden:
            painter.box(self._figure.plot, "page", 6)
            painter.text(
                self._figure.plot.center().x(),
                self._figure.plot.center().y(),
                "?",
                28,
                "faint",
                bold=True,
                align=CENTRE,
            )
        else:
            self._figure.paint(painter, self._controller.lit)
        caption = (
            _("Width is a block's share, height its Gini.")
            if scored.score is Score.GINI
            else _("Width is a block's share, height its entropy.")
        )
        if not self._controller.sandbox.hidden and (scored.impurities > scored.before + 1e-9).any():
            caption += " " + _("What rises above the line counts against.")
        for i, line in enumerate(prose_lines(caption, self.width() - 2 * PAD, 12)[:2]):
            painter.text(PAD, self.height() - _CAPTION + 8 + 15 * i, line, 12, "soft")
        painter.line(PAD, self.height() - 1, self.width() - PAD, self.height() - 1, "rule")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._controller.light(self._figure.block_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._controller.light(None)


class WorkingPanel(QWidget):
    def __init__(self, controller: Controller, look: Look) -> None:
        super().__init__()
        self._controller, self._look = controller, look
        self.headline, self.steps, self._area = Headline(look), StepList(look), AreaPicture(controller, look)
        self.best_by_k: BestKPlot | None = None  # made on first use, since a plot is slow to build
        close = button("×", lambda: controller.set_best_by_k(None), "quiet", _("Close"))
        heading = row(label(_("Best score with k cuts. Click a bar."), "soft"), STRETCH, close)
        self._best_k_layout = column(heading, spacing=0, margins=(PAD, 0, 8, 6))
        self._best_k_box = frame(self._best_k_layout, "plain")
        footnote = row(label(rounding_remark(), "soft", wrap=True), margins=(PAD, 4, PAD, 6))
        body = column(self._best_k_box, self._area, self.steps, footnote, STRETCH, spacing=2)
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
        self.steps.show_steps(working(controller.analysis), controller.sandbox.hidden)
        self._light()
        if controller.best_by_k:
            if self.best_by_k is None:
                self.best_by_k = BestKPlot(self._look)
                self.best_by_k.chosen.connect(lambda k: operations.take_cuts(controller, k))
                self._best_k_layout.addWidget(self.best_by_k)
            cuts = tuple(sorted(controller.analysis.cuts))
            self.best_by_k.show_scores(controller.best_by_k, len(cuts) if cuts in controller.best_by_k.cuts else 0)
        self._best_k_box.setVisible(controller.best_by_k is not None)

    def _light(self) -> None:
        self.steps.light(self._controller.lit)
        self._area.update()
