"""What the lab offers the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.edits.lab import is_from_strip
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.lab.commands import commands
from entropy_gui._ui.views.lab.gestures import LabView
from entropy_gui._ui.views.lab.panel import LabPanel, headline
from entropy_gui._ui.views.lab.picture import lab_picture
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.widgets.actions import Actions


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    texts = {"more_outcomes": _("+ Class"), "fewer_outcomes": _("− Class"), "predict": "", "nats": ""}
    return [actions.button(name, "quiet", text) for name, text in texts.items()]


VIEW = StageView(
    title=N_("Entropy lab"),
    key="4",
    canvas=LabView,
    side_panel=LabPanel,
    picture=lab_picture,
    picture_name=N_("Picture of the lab"),
    commands=commands,
    borrowed_keys="left right up down",
    mode=Mode.STUDY,
    controls=_controls,
    hint=lambda _session: _(
        "Drag a bar or type its count · click a name to choose the curve's class and the true label"
    ),
    lecture_headline=partial(headline, alone=True),
    lecture_keys=lambda _session: [_("← → bar"), _("↑ ↓ height"), _("Enter count")],
    of_table=False,
    stands_apart=lambda analysis: not is_from_strip(analysis),
)
