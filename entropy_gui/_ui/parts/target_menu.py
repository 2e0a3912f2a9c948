"""The Target menu: which column is explained and how, the event, and the weight of the rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._errors import UserError
from entropy_gui._files.settings.menu_entries import Place
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.classes import MOST_CLASSES
from entropy_gui._sandbox.data.formatting import parse_value
from entropy_gui._sandbox.data.roles import value_count
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.data.weights import holds_counts, is_named_like_a_count
from entropy_gui._sandbox.edits import setting_edits, table_edits
from entropy_gui._sandbox.state import Target, Weight
from entropy_gui._ui.parts.setting_menus import add_settings
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, list_choices

_LISTED_COLUMNS = 7  # more go into a menu of their own


def choose_target(session: Session, index: int) -> None:
    session.edit_setting(table_edits.choose_target, index, then=session.show_best_feature)


def set_target(session: Session, target: Target, measured: bool = False) -> None:
    session.edit_setting(table_edits.set_target, target, measured, then=session.show_best_feature)


def weigh_by(session: Session, index: int | None) -> None:
    """A column of whole numbers that is named like a count is taken as one."""
    weight = None
    if index is not None:
        column = session.sandbox.table.columns[index]
        weight = Weight(index, column.ordered and is_named_like_a_count(column) and holds_counts(column.values))
    session.edit_setting(setting_edits.set_weight, weight, then=session.show_best_feature)


def _ask_threshold(session: Session, menu: QMenu) -> None:
    index = session.sandbox.target.column
    column = session.analysis.data.column(index)
    question = _("Rows up to this value are one class, and the rest the other:")
    if text := dialogs.ask_text(menu.parentWidget() or menu, column.name, question):
        if (value := parse_value(column, text)) is None:
            session.errors.report(
                UserError(_("“{text}” is not a valid value of “{name}”.", text=text, name=column.name))
            )
        else:
            set_target(session, Target(index, threshold=value))


def _add_kinds_of_target(session: Session, menu: QMenu) -> None:
    target, measured = session.sandbox.target, session.analysis.score.measured
    column, plain = session.sandbox.table.columns[target.column], Target(target.column)
    if not (measured or target.is_cut or (column.ordered and value_count(column, 2) > 2)):
        return
    if column.kind is Kind.NUMERIC:
        entry(menu, _("As a number"), partial(set_target, session, plain, True), measured)
    entry(
        menu, _("Cut at the median"), partial(set_target, session, replace(plain, quantiles=2)), target.quantiles == 2
    )
    quantiles = menu.addMenu(_("Cut into quantiles"))
    for n in (3, 4, 5, 10):
        entry(quantiles, str(n), partial(set_target, session, replace(plain, quantiles=n)), target.quantiles == n)
    entry(menu, _("Cut at a value…"), partial(_ask_threshold, session, menu), target.threshold is not None)
    if value_count(column, MOST_CLASSES) <= MOST_CLASSES:
        entry(menu, _("Each value is a class"), partial(set_target, session, plain), not (measured or target.is_cut))
    menu.addSeparator()


def _list_columns(
    session: Session, menu: QMenu, columns: list[int], current: int | None, choose: Callable[[int], None]
) -> None:
    names = {index: session.analysis.data.name_of(index) for index in columns}
    list_choices(menu, names, lambda index: None if index == current else choose(index), current)


def _fill_weights(session: Session, menu: QMenu, numeric: list[int]) -> None:
    weight = session.sandbox.weight
    entry(menu, _("Each row counts once"), partial(weigh_by, session, None), weight is None)
    columns = menu if len(numeric) <= _LISTED_COLUMNS else menu.addMenu(_("A column"))
    _list_columns(session, columns, numeric, weight.column if weight else None, partial(weigh_by, session))
    if weight and holds_counts(session.analysis.data.values(weight.column)):
        menu.addSeparator()
        other = replace(weight, counts=not weight.counts)
        entry(
            menu,
            _("It counts separate cases"),
            partial(session.edit_setting, setting_edits.set_weight, other),
            weight.counts,
        )


def fill_target_menu(session: Session, menu: QMenu) -> None:
    sandbox, data, target = session.sandbox, session.analysis.data, session.sandbox.target
    usable = [index for index, column in enumerate(sandbox.table.columns) if not column.ignored]
    _add_kinds_of_target(session, menu)
    columns = menu if len(usable) + len(menu.actions()) <= _LISTED_COLUMNS + 2 else menu.addMenu(_("Another column"))
    _list_columns(session, columns, usable, target.column, partial(choose_target, session))
    menu.addSeparator()
    add_settings(session, menu, Place.CLASSES)
    if not data.measure:
        swapped = replace(target, swapped=not target.swapped)
        entry(menu, _("Swap cross and circle"), lambda: session.edit_setting(partial(replace, target=swapped)))
    numeric = [i for i in usable if i != target.column and sandbox.table.columns[i].kind is Kind.NUMERIC]
    if numeric and len(usable) > 2:
        _fill_weights(session, menu.addMenu(_("Weigh rows by")), numeric)
