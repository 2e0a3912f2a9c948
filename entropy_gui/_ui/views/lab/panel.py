"""Beside the lab: the bag's entropy, and the arithmetic of its relatives."""

from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.working import lab_working, rounding_remark
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.headlines import headline
from entropy_gui._ui.widgets.controls import STRETCH, column, label, row
from entropy_gui._ui.widgets.side_panel import PAD, Headline, StepList, scrolling


class LabPanel(QWidget):
    def __init__(self, controller: Controller, look: Look) -> None:
        super().__init__()
        self._controller = controller
        self.headline, self.steps = Headline(look), StepList(look)
        footnote = row(label(rounding_remark(), "soft", wrap=True), margins=(PAD, 4, PAD, 6))
        self.setLayout(column(self.headline, scrolling(column(self.steps, footnote, STRETCH)), spacing=0))
        controller.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        sandbox = self._controller.sandbox
        if self._controller.view.stage is Stage.LAB:
            self.headline.say(*headline(self._controller, Stage.LAB))
            self.steps.show_steps(lab_working(sandbox.lab), sandbox.hidden)
