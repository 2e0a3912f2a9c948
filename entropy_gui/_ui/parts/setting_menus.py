"""Draw the menu entries that the settings declare, and apply what the user picks there."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from entropy_gui._errors import UserError
from entropy_gui._files.settings.declared import SETTINGS
from entropy_gui._files.settings.menu_entries import MenuEntry, Place
from entropy_gui._files.settings.setting import Form, Setting
from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, list_choices

Edit = Callable[[Sandbox], Sandbox]


def add_settings(session: Session, menu: QMenu, place: Place, make: Callable[[Edit], None] | None = None) -> None:
    """Add the entries that are declared for this place. `make` carries out an edit in some way other than the usual."""
    for setting in SETTINGS.values():
        declared = setting.menu
        if declared and declared.place is place and declared.applies(session.sandbox):
            choose = partial(_apply, session, setting, make or session.edit_setting)
            _add_entry(session, menu, setting, declared, choose)


def _apply(session: Session, setting: Setting, make: Callable[[Edit], None], value: object) -> None:
    on_sandbox, on_view = setting.effect.on_sandbox, setting.effect.on_view
    if on_sandbox:
        make(lambda sandbox: on_sandbox(sandbox, value))
    if on_view:
        session.set_view(**vars(on_view(session.sandbox, session.view, value)))


def _add_entry(
    session: Session, menu: QMenu, setting: Setting, declared: MenuEntry[Any], choose: Callable[[Any], None]
) -> None:
    current = declared.current(session.sandbox, session.view)
    title = _(declared.title, value=str(current))

    def ask(start: str) -> None:
        typed = dialogs.ask_text(menu.parentWidget() or menu, title, _(declared.question), start) or ""
        if typed.strip():
            try:
                choose(setting.read(typed.strip()))
            except UserError as error:
                session.errors.report(error)

    if setting.form is Form.FLAG:
        entry(menu, title, partial(choose, not current), checked=current)
    elif declared.choices is None:
        entry(menu, f"{title}…", partial(ask, "" if current is None else str(current)))
    else:
        own_menu = menu.addMenu(title) if title else menu
        list_choices(own_menu, declared.choices(session.sandbox), choose, current)
        if declared.question:
            entry(own_menu, _("Another value…"), partial(ask, ""))
