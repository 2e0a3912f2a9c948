"""Fill the menus that say which rows belong together and which column holds the time."""

from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.later_rows import start_of_last_fifth
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.edits import design_edits
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show, list_choices


def add_design_entries(session: Session, menu: QMenu) -> None:
    """Add a tick for each guess, which one click takes away, and submenus that name another column."""
    sandbox, data = session.sandbox, session.analysis.data
    structure, edit = data.structure, session.edit_setting
    if key := structure.key or structure.guessed_key:
        names = _(" and ").join(map(data.name_of, key.columns))
        change = (
            partial(edit, design_edits.set_group, None)
            if structure.key
            else partial(edit, design_edits.guess_group_again)
        )
        entry(menu, _("Keep rows with the same {names} together", names=names), change, structure.key is not None)
    elif data.groups is not None:
        entry(menu, _("Keep copies of a row together"), partial(edit, design_edits.set_group, None), True)
    elif not sandbox.design.guess_group:
        entry(menu, _("Keep copies of a row together"), partial(edit, design_edits.guess_group_again), False)
    if structure.time is not None:
        text = _("Also try it on the latest rows by {name}", name=data.name_of(structure.time))
        entry(menu, text, partial(edit, design_edits.set_time, None), True)

    taken = sandbox.columns_with_roles - {sandbox.design.group}
    names_by_column = {i: data.name_of(i) for i in range(len(data.table.columns)) if i not in taken}
    ordered = {i: name for i, name in names_by_column.items() if data.table.columns[i].ordered}

    def fill_groups(submenu: QMenu) -> None:
        list_choices(submenu, names_by_column, lambda i: edit(design_edits.set_group, i), sandbox.design.group)

    def fill_times(submenu: QMenu) -> None:
        list_choices(submenu, ordered, lambda i: edit(design_edits.set_time, i), structure.time)

    if len(names_by_column) > 1:
        filled_on_show(menu.addMenu(_("Group the rows by")), fill_groups)
    if ordered:
        filled_on_show(menu.addMenu(_("Take the time from")), fill_times)


def ask_for_start(session: Session, menu: QMenu, column: int) -> None:
    """Ask from which date on rows are held out, and suggest the one that leaves the last fifth."""
    data, holdout = session.analysis.data, session.sandbox.holdout
    start = holdout.start if holdout.since == column else start_of_last_fifth(data.values(column))
    suggested = "" if start is None else value_text(data.column(column), start)
    question = _("Hold out the rows from this value on:")
    if text := dialogs.ask_text(menu.parentWidget() or menu, data.name_of(column), question, suggested):
        session.edit_setting(design_edits.hold_out_since, column, text)
