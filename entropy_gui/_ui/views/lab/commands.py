"""The lab's commands: filling the bag, resizing it, and the prediction."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits import lab
from entropy_gui._sandbox.state import Lab, Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.to_lab import can_send, edit_lab, send_block
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.actions import Command, Topics


def step_bar(session: Session, direction: int, predicted: bool = False) -> None:
    """Raise or lower the chosen outcome's bar: the prediction's, if that is asked for and there is one."""
    bag = session.sandbox.lab
    if predicted and bag.prediction:
        edit_lab(session, lab.set_predicted(bag, bag.label, round(bag.prediction[bag.label] + direction * 0.05, 2)))
    else:
        step = direction * max(1, sum(bag.counts) // 100)
        edit_lab(session, lab.set_count(bag, bag.label, bag.counts[bag.label] + step))


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    def bag() -> Lab:
        return session.sandbox.lab

    def in_lab() -> bool:
        return session.view.stage is Stage.LAB

    def resize(by: int) -> None:
        edit_lab(session, lab.set_outcomes(bag(), len(bag().counts) + by))

    own = {
        "to_lab": Command(
            _("Send the block to the lab"),
            lambda: send_block(session, None if in_lab() else session.highlighted_block.value),
            ("L",),
            partial(can_send, session),
        ),
        "more_outcomes": Command(
            _("One more class in the bag"),
            partial(resize, 1),
            ("]",),
            lambda: in_lab() and len(bag().counts) < lab.MOST_OUTCOMES,
        ),
        "fewer_outcomes": Command(
            _("One class fewer"), partial(resize, -1), ("[",), lambda: in_lab() and len(bag().counts) > 2
        ),
        "predict": Command(
            _("Prediction"),
            lambda: edit_lab(session, lab.set_predicting(bag(), not bag().prediction)),
            ("Q",),
            in_lab,
            lambda: bag().prediction,
        ),
        "predict_more": Command(_("Prediction up"), partial(step_bar, session, 1, True), ("Shift+Up",), in_lab),
        "predict_less": Command(_("Prediction down"), partial(step_bar, session, -1, True), ("Shift+Down",), in_lab),
        "nats": Command(
            _("Nats"),
            lambda: edit_lab(session, replace(bag(), nats=not bag().nats)),
            ("Shift+N",),
            in_lab,
            lambda: bag().nats,
            _("Natural logarithms instead of bits"),
        ),
    }
    return {_("Entropy lab"): own}
