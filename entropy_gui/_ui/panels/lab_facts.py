"""Beside the lab: the bag's entropy, and the arithmetic of its relatives."""

from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.working import lab_working, rounding_remark
from entropy_gui._ui.controller import Controller
from entropy_gui._ui.headlines import headline
from entropy_gui._ui.look import Look
from entropy_gui._ui.sheet import PAD, Headline, StepList, scrolling
from entropy_gui._ui.widgets import STRETCH, column, label, row


class LabFacts(QWidget):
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
