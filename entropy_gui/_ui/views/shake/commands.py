"""Declare the commands of Shake, and its buttons above a view."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES, after_press, can_shake, is_shaken
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._ui.parts.held_back import HeldBack
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.shaker import Shaker, is_shaken_on
from entropy_gui._ui.widgets.actions import Actions, Command, Topics


def _shake(session: Session) -> None:
    """Shake on. Explore starts with all the shakes, since its user is after the verdict. A tree always has all."""
    shaker, shakes = session.part(Shaker), session.view.shakes
    if shaker.was_cancelled:
        shaker.resume()
    elif is_shaken_on(session, Stage.COLUMNS):  # it has nothing more to show, so the key is a switch
        session.set_view(shakes=0)
    elif not shakes and session.mode is Mode.EXPLORE and session.view.stage is not Stage.TREE:
        session.set_view(shakes=MAX_SHAKES)
    else:
        session.set_view(shakes=after_press(shakes))


def _switch(session: Session) -> None:
    session.set_view(bagging=not session.view.bagging)


def shake_commands(session: Session) -> Topics:
    def applies() -> bool:
        return can_shake(session.sandbox, session.view)

    own = {
        "shake": Command(
            _("Shake"),
            partial(_shake, session),
            ("T",),
            applies,
            tip=_("Resample the rows, to see whether other rows would give the same. It changes nothing"),
        ),
        "shake_many": Command(_("Shake 200 times"), partial(session.set_view, shakes=MAX_SHAKES), enabled=applies),
        "stop_shaking": Command(
            _("Put Shake away"),
            partial(session.set_view, shakes=0),
            enabled=lambda: is_shaken(session.sandbox, session.view),
            tip=_("Put Shake away (Esc)"),
        ),
        "bagging": Command(
            _("Switch between bagging and a random forest"),
            partial(_switch, session),
            ("Ctrl+B",),
            partial(is_shaken_on, session, Stage.PLANE),
        ),
    }
    return {_("View"): own}


def shake_button(session: Session, actions: Actions) -> QWidget:
    """Make the quiet button above a view that is not shaken."""
    return HeldBack(session, Control.SHAKE, actions.button("shake", "quiet"))


def shaken_tools(session: Session, actions: Actions) -> list[QWidget]:
    """Make the buttons that take the place of a view's own while it is shaken."""

    def has_more() -> bool:
        return session.view.stage not in (Stage.TREE, Stage.COLUMNS) and session.view.shakes < MAX_SHAKES

    def repeats() -> bool:
        return session.view.stage is not Stage.COLUMNS

    def starts_over() -> bool:
        return session.view.stage is not Stage.TREE and session.view.shakes >= MAX_SHAKES

    # "Shake again" and "Done" keep their places, so that the pointer can stay where it is.
    return [
        actions.button("shake_many", "quiet", shown=has_more),
        actions.button("stop_shaking", "quiet", _("Done")),
        actions.button("shake", "quiet", _("Shake again"), shown=lambda: repeats() and not starts_over()),
        actions.button("shake", "quiet", _("Back to one"), shown=lambda: repeats() and starts_over()),
    ]
