"""Declare what the ranking offers the window. It stands beside the stage, so it has no tab."""

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.chance import shows_chance
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.ranking.picture import ranking_picture
from entropy_gui._ui.views.records import ViewRecord
from entropy_gui._ui.widgets.actions import Command, InMode, Topics


def _commands(session: Session) -> Topics:
    def is_shown() -> bool:
        return shows_chance(session.sandbox, session.view)

    toggle = Command(
        _("Show where chance ends"),
        lambda: session.set_view(chance=not is_shown()),
        enabled=lambda: not session.sandbox.hidden,
        checked=is_shown,
    )
    return {_("View"): {"chance": toggle}}


VIEW = ViewRecord(
    picture=ranking_picture,
    picture_name=N_("Picture of the ranking"),
    commands=lambda session, _canvas: _commands(session),
    menus=lambda _session: {_("View"): [InMode(Mode.EXPLORE, ["chance"])]},
)
