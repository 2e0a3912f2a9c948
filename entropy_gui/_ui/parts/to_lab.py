"""Send a block or a column to the entropy lab. Any view may offer this."""

from collections.abc import Callable

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._sandbox.edits import lab
from entropy_gui._sandbox.state import Lab, Sandbox, Stage
from entropy_gui._ui.session.session import Session


def edit_lab(session: Session, changed: Lab) -> None:
    session.edit(replace, lab=changed)


def _show_lab(session: Session, fill: Callable[[Sandbox], Sandbox]) -> None:
    try:
        edit_lab(session, fill(session.sandbox).lab)
    except UserError as error:
        session.errors.report(error)
    else:
        session.set_view(stage=Stage.LAB)


def can_send(session: Session) -> bool:
    return bool(session.analysis.node_data.size) and not session.analysis.data.measure


def send_block(session: Session, block: int | None) -> None:
    _show_lab(session, lambda sandbox: lab.send_block(sandbox, block))


def send_column(session: Session, index: int) -> None:
    _show_lab(session, lambda sandbox: lab.send_column(sandbox, index))
