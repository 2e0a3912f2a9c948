"""Offer the choice of score, and of what becomes of blanks."""

from PySide6.QtWidgets import QMenu

from entropy_gui._files.settings.menu_entries import Place
from entropy_gui._sandbox.edits.setting_edits import set_score
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._ui.parts.setting_menus import add_settings
from entropy_gui._ui.session.session import Session


def next_score(session: Session) -> None:
    """Switch to the next of the scores for this kind of target."""
    session.finish_setting()
    keys = [key for key, score in SCORES.items() if score.measured == session.analysis.score.measured]
    session.edit_setting(set_score, keys[(keys.index(session.sandbox.score) + 1) % len(keys)])


def fill_blanks_menu(session: Session, menu: QMenu) -> None:
    add_settings(session, menu, Place.BLANKS)


def fill_score_menu(session: Session, menu: QMenu) -> None:
    add_settings(session, menu, Place.SCORE)
    if session.analysis.data.has_blanks:
        menu.addSeparator()
        fill_blanks_menu(session, menu)
