"""Offer the ways to hold rows out: a random share, a column's value, the latest rows, or the selected ones."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from entropy_gui._files.settings.menu_entries import Place
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.roles import value_count
from entropy_gui._sandbox.edits.setting_edits import hold_out, hold_out_rows, hold_out_value
from entropy_gui._sandbox.state import Holdout
from entropy_gui._ui.parts.setting_menus import add_settings
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.design_menu import add_design_entries, ask_for_start
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import MAX_ENTRIES, entry, filled_on_show, list_in_menu, literal

_SHARES = (0.1, 0.2, 0.3, 0.5)


def _fill_values(session: Session, index: int, menu: QMenu) -> None:
    column, holdout = session.analysis.data.column(index), session.sandbox.holdout

    def ask() -> None:
        if text := dialogs.ask_text(menu.parentWidget() or menu, column.name, _("Hold out the rows with this value:")):
            session.edit_setting(hold_out_value, index, text)

    if value_count(column, MAX_ENTRIES) > MAX_ENTRIES:
        entry(menu, _("Type a value…"), ask)
        return
    for value in np.unique(column.values[column.known()]).tolist():
        own = Holdout(seed=holdout.seed, column=index, value=float(value))
        entry(menu, value_text(column, value), partial(session.edit_setting, hold_out, own), own == holdout)


def _fill_columns(session: Session, menu: QMenu) -> None:
    sandbox, data = session.sandbox, session.analysis.data
    taken = (sandbox.target.column, sandbox.weight and sandbox.weight.column)
    columns = [index for index in range(len(sandbox.table.columns)) if index not in taken]
    names = [data.name_of(index) for index in columns]

    def add(own: QMenu, place: int) -> None:
        filled_on_show(own.addMenu(literal(names[place])), partial(_fill_values, session, columns[place]))

    list_in_menu(menu, names, add)


def fill_holdout_menu(session: Session, menu: QMenu) -> None:
    holdout, selected = session.sandbox.holdout, session.selection.rows.tolist()
    entry(
        menu,
        _("None: cross-validate"),
        partial(session.edit_setting, hold_out, Holdout(seed=holdout.seed)),
        not holdout.is_on,
    )
    for share in sorted({*_SHARES, holdout.share} - {0}):
        change = partial(session.edit_setting, hold_out, Holdout(share, holdout.seed))
        entry(menu, _("{share} at random", share=f"{share:.0%}"), change, share == holdout.share)
    if len(session.analysis.data.features) > 1 or holdout.column is not None:
        filled_on_show(menu.addMenu(_("Rows with a value in")), partial(_fill_columns, session))
    if (time := session.analysis.data.structure.time if holdout.since is None else holdout.since) is not None:
        entry(menu, _("Rows from a date on…"), partial(ask_for_start, session, menu, time), holdout.since is not None)
    text = ngettext("The selected row", "The {n} selected rows", len(selected))
    entry(
        menu,
        text if selected else _("Rows selected in the table"),
        partial(session.edit_setting, hold_out_rows, selected),
    ).setEnabled(bool(selected))
    menu.addSeparator()
    add_design_entries(session, menu)
    menu.addSeparator()
    add_settings(session, menu, Place.HOLDOUT)
