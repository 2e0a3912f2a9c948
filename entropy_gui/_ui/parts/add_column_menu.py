"""Fill the menus of "Add a column" with the suggestions, each formula's possible inputs, and a formula to type."""

from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._errors import UserError
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.offers import ColumnOffer, offers_of
from entropy_gui._sandbox.data.added_columns import added_columns, can_add_columns, has_time_of_day, suits
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.data.formula import NewColumn, Operation
from entropy_gui._sandbox.edits.added_column_edits import add_column, name_for, parse_formula, remove_column
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show, list_in_menu, literal

_TITLES = {
    Operation.RATIO: N_("Ratio"),
    Operation.DIFFERENCE: N_("Difference"),
    Operation.LOG: N_("Logarithm"),
    Operation.YEAR: N_("Year"),
    Operation.MONTH: N_("Month"),
    Operation.WEEKDAY: N_("Weekday"),
    Operation.HOUR: N_("Hour"),
}


def add_new_column(session: Session, new_column: NewColumn) -> None:
    """Add a column and say so, since it may land anywhere in a sorted list."""
    name, count = name_for(session.sandbox, new_column), len(session.sandbox.table.columns)

    def tell() -> None:
        if len(session.sandbox.table.columns) > count:
            session.publish(_("The column “{name}” was added.", name=name))

    session.edit_setting(add_column, new_column, then=tell)


def _offer_text(session: Session, offer: ColumnOffer) -> str:
    name = name_for(session.sandbox, offer.new_column)
    return _("{name} explains {share}", name=name, share=percent(offer.explains))


def _inputs_for(session: Session, operation: Operation, first: int | None = None) -> list[int]:
    """Return the columns that an operation can take, or that can follow the `first` in it."""
    columns, data = session.sandbox.table.columns, session.analysis.data
    fitting = [i for i, column in enumerate(columns) if suits(operation, column)]
    if operation is Operation.HOUR:
        return [i for i in fitting if has_time_of_day(columns[i])]
    fitting = [i for i in fitting if not data.is_identifier(i)]
    return fitting if first is None else [i for i in fitting if i != first and columns[i].kind is columns[first].kind]


def _list_new_columns(session: Session, new_columns: list[NewColumn], menu: QMenu) -> None:
    names = [name_for(session.sandbox, new_column) for new_column in new_columns]
    list_in_menu(
        menu, names, lambda own, place: entry(own, names[place], partial(add_new_column, session, new_columns[place]))
    )


def _fill_second(session: Session, operation: Operation, first: int, menu: QMenu) -> None:
    _list_new_columns(session, [NewColumn(operation, (first, i)) for i in _inputs_for(session, operation, first)], menu)


def _second_menu(session: Session, operation: Operation, first: int, menu: QMenu) -> None:
    if _inputs_for(session, operation, first):
        title = literal(operation.written([session.analysis.data.name_of(first), "…"]))
        filled_on_show(menu.addMenu(title), partial(_fill_second, session, operation, first))


def _fill_first(session: Session, operation: Operation, menu: QMenu) -> None:
    inputs = _inputs_for(session, operation)
    if operation.takes_two:
        names = [session.analysis.data.name_of(index) for index in inputs]
        list_in_menu(menu, names, lambda own, place: _second_menu(session, operation, inputs[place], own))
    else:
        _list_new_columns(session, [NewColumn(operation, (index,)) for index in inputs], menu)


def _ask_formula(session: Session, menu: QMenu) -> None:
    question = _("Type A / B or A - B for two columns, or log, year, month, weekday or hour of one, as in month(day):")
    if text := (dialogs.ask_text(menu.parentWidget() or menu, _("Add a column"), question) or "").strip():
        try:
            add_new_column(session, parse_formula(session.sandbox.table, text))
        except UserError as error:
            session.errors.report(error)


def fill_add_column_menu(session: Session, menu: QMenu) -> None:
    """List the columns that are worth adding, then every formula that this table allows, then those to remove."""
    table = session.sandbox.table
    if not can_add_columns(table):
        menu.addAction(_("Only a table from a file can have calculated columns")).setEnabled(False)
        return
    for offer in session.result(offers_of) or ():
        entry(menu, _offer_text(session, offer), partial(add_new_column, session, offer.new_column))
    menu.addSeparator()
    for operation, title in _TITLES.items():
        inputs = _inputs_for(session, operation)
        if any(_inputs_for(session, operation, first) for first in inputs[:2]) if operation.takes_two else inputs:
            filled_on_show(menu.addMenu(_(title)), partial(_fill_first, session, operation))
    entry(menu, _("Type a formula…"), partial(_ask_formula, session, menu))
    menu.addSeparator()
    for index in added_columns(table):
        entry(
            menu,
            _("Remove “{name}”", name=table.columns[index].name),
            partial(session.edit_setting, remove_column, index),
        )


def add_formulas_of(session: Session, index: int, menu: QMenu) -> None:
    """Add to a column's own menu the columns that can be made from it."""
    table = session.sandbox.table
    operations = [each for each in Operation if can_add_columns(table) and index in _inputs_for(session, each)]
    formulas = menu.addMenu(_("Add a column")) if operations else menu
    for operation in operations:
        if operation.takes_two:
            _second_menu(session, operation, index, formulas)
        else:
            _list_new_columns(session, [NewColumn(operation, (index,))], formulas)
