"""Declare what the lab offers the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.edits.lab import is_from_strip
from entropy_gui._sandbox.state import LabPage, Mode
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.lab.canvas import LabView
from entropy_gui._ui.views.lab.commands import commands
from entropy_gui._ui.views.lab.panel import LabPanel, headline
from entropy_gui._ui.views.lab.picture import lab_picture
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.widgets.actions import Actions


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    def has_bags() -> bool:
        return session.sandbox.lab.page is not LabPage.JOINT

    texts = {"more_outcomes": _("+ Class"), "fewer_outcomes": _("− Class"), "predict": ""}
    buttons: list[QWidget] = [actions.button(name, "quiet", text, has_bags) for name, text in texts.items()]
    return [*buttons, actions.button("nats", "quiet")]


def _hint(session: Session) -> str:
    if session.sandbox.lab.page is LabPage.JOINT:
        return _("Click a cell and type a count or a probability, or a whole table such as 3, 1; 1, 3")
    return _("Drag a bar, or type under it: 9, 0.8, 2/3, or a whole bag such as 8:1:1")


def _lecture_keys(session: Session) -> list[str]:
    return {
        LabPage.BAG: [_("← → bar"), _("↑ ↓ height"), _("Enter count")],
        LabPage.DRAW: [_("D draw one"), _("Shift+D a thousand")],
        LabPage.QUESTIONS: [_("D ask")],
        LabPage.JOINT: [_("Enter count")],
    }[session.sandbox.lab.page]


VIEW = StageView(
    title=N_("Entropy lab"),
    key="4",
    canvas=LabView,
    side_panel=LabPanel,
    picture=lab_picture,
    has_chart=True,
    picture_name=N_("Picture of the lab"),
    commands=commands,
    borrowed_keys="left right up down",
    mode=Mode.STUDY,
    controls=_controls,
    hint=_hint,
    lecture_headline=partial(headline, alone=True),
    lecture_keys=_lecture_keys,
    of_table=False,
    stands_apart=lambda analysis: not is_from_strip(analysis),
)
