"""Show, as a lesson's large number, the one that the step asks about and not the one that the view would choose."""

from PySide6.QtWidgets import QFrame, QStackedWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.arithmetic import Unit
from entropy_gui._lessons.quantities import StepScene
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.controls import STRETCH, column, frame, label
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Said


def step_headline(session: Session) -> Said | None:
    """Return the step's number as it is in the present state, or None to leave the headline to the view."""
    introduced = session.part(Introduced)
    step = introduced.step
    if step is None or not (formula := step.headline_is or step.answer):
        return None
    if session.view.stage not in (step.scene.view.stage, step.solved.view.stage):
        return None
    number = "?"
    if not introduced.is_unanswered:
        try:
            number = step.quantities(StepScene(session.sandbox, session.view)).text(formula)
        except ValueError:  # the formula asks about something that has been taken away
            return None
    unit = step.unit_of(formula)
    unit_name = "" if unit is None else _("nats") if unit is Unit.NATS else _("bits")
    return Said(step.words(step.headline) or _("The answer"), number, unit_name, "")


class SideCard(QFrame):
    """The card beside the stage holds each view's side panel, under the headline of a lesson's step."""

    def __init__(self, session: Session, look: Look, panels: QStackedWidget) -> None:
        super().__init__()
        self._session, self._panels = session, panels
        self.headline = Headline(look, brief=True)
        self._promise = label(_("The working appears here once you have answered."), "soft", wrap=True)
        self._waiting = frame(column(self._promise, STRETCH, margins=(PAD, 8, PAD, 0)), "plain")
        self.setObjectName("card")
        self.setLayout(column(self.headline, panels, self._waiting, spacing=0, margins=(2, 3, 2, 4)))

    def follow(self) -> None:
        said, introduced = step_headline(self._session), self._session.part(Introduced)
        has_working = introduced.working_lines != 0
        if said:
            self.headline.say(*said, hidden=False)
        self.headline.setVisible(said is not None)
        for own in self._panels.findChildren(Headline):
            own.setHidden(said is not None)
        self._panels.setVisible(has_working and not introduced.is_unanswered)
        self._waiting.setVisible(self._panels.isHidden())
        self._promise.setVisible(has_working)
