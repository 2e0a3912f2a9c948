"""Beside the lab: the bag's entropy, and the arithmetic of cross-entropy, divergence and log loss."""

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.working import lab_working, rounding_remark
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.controls import STRETCH, column, label, row
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Said, StepList, scrolling


def headline(session: Session, alone: bool = False) -> Said:
    """With a prediction, the number that a drag of it changes is the large one. `alone` is with no working."""
    lab = session.sandbox.lab
    figures = lab_figures(lab)
    unit = _("nats") if lab.nats else _("bits")
    if not lab.prediction:
        line = _("Between 0 for a pure bag and {ceiling} for equal shares.", ceiling=figure(figures.ceiling))
        return _("Entropy of the bag"), figure(figures.entropy), unit, line, "soft"
    named = {"H(P)": figures.entropy, "H(Q)": figures.prediction_entropy}
    if alone:
        named |= {"KL(P‖Q)": figures.divergence, "KL(Q‖P)": figures.reverse_divergence, _("log loss"): figures.log_loss}
    line = " · ".join(f"{name} {figure(value)}" for name, value in named.items())
    return _("Cross-entropy H(P, Q)"), figure(figures.cross_entropy), unit, line, "soft"


class LabPanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.headline, self.steps = Headline(look), StepList(look)
        footnote = row(label(rounding_remark(), "soft", wrap=True), margins=(PAD, 4, PAD, 6))
        self.setLayout(column(self.headline, scrolling(column(self.steps, footnote, STRETCH)), spacing=0))
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        sandbox = self._session.sandbox
        if self._session.view.stage is Stage.LAB:
            self.headline.say(*headline(self._session), hidden=self._session.sandbox.hidden)
            self.steps.show_steps(lab_working(sandbox.lab), sandbox.hidden)
