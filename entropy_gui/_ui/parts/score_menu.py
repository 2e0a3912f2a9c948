"""The choice of score, and of what becomes of blanks."""

from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.setting_edits import set_blanks, set_score
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.text.phrases import blanks_name
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import entry


def next_score(session: Session) -> None:
    """Among those for this kind of target."""
    keys = [key for key, score in SCORES.items() if score.measured == session.analysis.score.measured]
    session.edit_setting(set_score, keys[(keys.index(session.sandbox.score) + 1) % len(keys)])


def fill_blanks_menu(session: Session, menu: QMenu) -> None:
    for blanks in Blanks:
        entry(
            menu,
            blanks_name(blanks),
            partial(session.edit_setting, set_blanks, blanks),
            blanks is session.sandbox.blanks,
        )


def fill_score_menu(session: Session, menu: QMenu) -> None:
    sandbox = session.sandbox
    for key, score in SCORES.items():
        if not score.measured or sandbox.table.columns[sandbox.target.column].kind is Kind.NUMERIC:
            entry(menu, _(score.name), partial(session.edit_setting, set_score, key), key == sandbox.score)
    if session.analysis.data.has_blanks:
        menu.addSeparator()
        fill_blanks_menu(session, menu)
