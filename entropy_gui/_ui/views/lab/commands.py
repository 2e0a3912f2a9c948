"""Declare the lab's commands, which fill and resize the bags, turn the pages, draw and ask."""

from collections.abc import Callable
from functools import partial

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.lab import bags, questions
from entropy_gui._sandbox.lab.bags import Bag
from entropy_gui._sandbox.lab.impurities import impurity_of
from entropy_gui._sandbox.state import Lab, LabPage, Stage
from entropy_gui._scoring.measures.impurity import shares
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.to_lab import can_send, edit_lab, send_block
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.lab.drawing_run import DrawingRun, show_lab
from entropy_gui._ui.views.lab.page_bar import MANY_DRAWS, turn_to
from entropy_gui._ui.widgets.actions import Command, Topics

_SHARE_STEP = 0.05


def step_bar(session: Session, direction: int, bag: Bag) -> None:
    """Raise or lower the chosen outcome's bar in one of the bags."""
    lab = session.sandbox.lab
    weights = bags.content(lab, bag)
    if bags.is_counted(lab, bag):
        count = weights[lab.label] + direction * max(1, sum(weights) // 100)
        edit_lab(session, bags.set_count(lab, bag, lab.label, count))
    else:
        share = round(float(shares(weights)[lab.label]) + direction * _SHARE_STEP, 2)
        edit_lab(session, bags.set_share(lab, bag, lab.label, share))


def _open_page(session: Session, page: LabPage) -> None:
    turn_to(session, page)
    session.set_view(stage=Stage.LAB)


def _draw(session: Session, count: int) -> None:
    turn_to(session, LabPage.DRAW)
    session.part(DrawingRun).start(count)


def _draw_or_ask(session: Session) -> None:
    lab = session.sandbox.lab
    if lab.page is LabPage.QUESTIONS:
        show_lab(session, questions.ask(replace(lab, at_once=1)))
    else:
        _draw(session, 1)


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    def lab() -> Lab:
        return session.sandbox.lab

    def in_lab() -> bool:
        return session.view.stage is Stage.LAB

    def shows_bags() -> bool:
        return in_lab() and lab().page is not LabPage.JOINT

    def shows_second_bag() -> bool:
        return shows_bags() and bool(lab().prediction)

    def resize(by: int) -> None:
        edit_lab(session, bags.set_outcomes(lab(), len(lab().counts) + by))

    def next_page() -> None:
        pages = list(LabPage)
        turn_to(session, pages[(pages.index(lab().page) + 1) % len(pages)])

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
            lambda: shows_bags() and len(lab().counts) < bags.MAX_OUTCOMES,
        ),
        "fewer_outcomes": Command(
            _("One class fewer"), partial(resize, -1), ("[",), lambda: shows_bags() and len(lab().counts) > 2
        ),
        "predict": Command(
            _("Second bag"),
            lambda: edit_lab(session, bags.set_second_bag(lab(), not lab().prediction)),
            ("Q",),
            shows_bags,
            lambda: lab().prediction,
            _("A bag to compare with, or a prediction of the first"),
        ),
        "predict_more": Command(
            _("Second bag's bar up"), partial(step_bar, session, 1, Bag.Q), ("Shift+Up",), shows_second_bag
        ),
        "predict_less": Command(
            _("Second bag's bar down"), partial(step_bar, session, -1, Bag.Q), ("Shift+Down",), shows_second_bag
        ),
        "nats": Command(
            _("Nats"),
            lambda: edit_lab(session, replace(lab(), nats=not lab().nats)),
            ("Shift+N",),
            lambda: in_lab() and impurity_of(session.sandbox).is_entropy and lab().page is not LabPage.QUESTIONS,
            lambda: lab().nats,
            _("Natural logarithms instead of bits"),
        ),
        "draw_one": Command(
            _("Draw a mark, or ask the next question"), partial(_draw_or_ask, session), ("D",), shows_bags
        ),
        "draw_many": Command(_("Draw a thousand marks"), partial(_draw, session, MANY_DRAWS), ("Shift+D",), shows_bags),
        "next_lab_page": Command(_("Next page of the lab"), next_page, ("Shift+L",), in_lab),
        "questions": Command(_("Twenty questions"), partial(_open_page, session, LabPage.QUESTIONS)),
        "joint_table": Command(_("Joint table"), partial(_open_page, session, LabPage.JOINT)),
    }
    return {_("Entropy lab"): own}
