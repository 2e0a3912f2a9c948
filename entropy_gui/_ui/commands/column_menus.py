"""Menus that give a column its role and its type."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.classes import has_many_values
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.edits import table_edits
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.lab.commands import send_column
from entropy_gui._ui.widgets.controls import entry


def kind_name(kind: Kind | None) -> str:
    return {Kind.NUMERIC: _("Numeric"), Kind.CATEGORICAL: _("Categorical"), Kind.DATE: _("Date"), None: _("Ignored")}[
        kind
    ]


def add_kinds(menu: QMenu, column: Column, choose: Callable[[Kind | None], object]) -> None:
    current = None if column.ignored else column.kind
    for kind in (Kind.NUMERIC, Kind.CATEGORICAL, Kind.DATE, None):
        entry(menu, kind_name(kind), partial(choose, kind) if kind is not current else lambda: None, kind is current)


def fill_column_menu(menu: QMenu, session: Session, index: int) -> None:
    column, is_feature = session.sandbox.table.columns[index], index in session.analysis.data.features
    session.opened.connect(menu.close)
    entry(menu, _("Show on the strip"), lambda: session.navigate(show_feature, index)).setEnabled(is_feature)
    entry(menu, _("Use as the class"), lambda: set_target(session, index)).setEnabled(is_feature)
    entry(menu, _("Send its values to the lab"), lambda: send_column(session, index)).setEnabled(not column.ordered)
    menu.addSeparator()
    add_kinds(menu, column, partial(set_kind, session, index))


def fill_class_menu(session: Session, menu: QMenu) -> None:
    sandbox, target = session.sandbox, session.sandbox.target
    if target.quantiles or has_many_values(sandbox.table.columns[target.column]):
        ways = {0: _("Each value is a class"), 2: _("Cut at the median")} | {
            n: _("Cut into {n} quantiles", n=n) for n in (3, 4, 5, 10)
        }
        for parts, text in ways.items():
            entry(menu, text, partial(set_target, session, target.column, parts), parts == target.quantiles)
    entry(
        menu,
        _("Swap cross and circle"),
        lambda: session.edit(replace, target=replace(target, swapped=not target.swapped)),
    )
    menu.addSeparator()
    for index, column in enumerate(sandbox.table.columns):
        if not column.ignored:
            chosen = partial(set_target, session, index) if index != target.column else lambda: None
            entry(menu, session.analysis.data.name_of(index), chosen, index == target.column)


def _converted(index: int, kind: Kind | None, sandbox: Sandbox, progress: Progress) -> Sandbox:
    from entropy_gui._files.reading import convert_column  # brings in polars

    column = replace(sandbox.table.columns[index], ignored=kind is None)
    if kind is not None and kind is not column.kind:
        column = convert_column(column, kind, sandbox.table.read_with)
    return Analysis(table_edits.replace_column(sandbox, index, column)).sandbox


def set_kind(session: Session, index: int, kind: Kind | None) -> None:
    """None ignores the column."""
    session.edit_slowly(_("Converting…"), partial(_converted, index, kind), lambda new: session.edit(lambda _old: new))


def set_target(session: Session, index: int, quantiles: int | None = None) -> None:
    session.edit(table_edits.set_target, index, quantiles)
    session.show_best_feature()
