"""Menus that give a column its role and its type."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._files.column_edits import change_column
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import Column, ColumnChange, Kind
from entropy_gui._sandbox.edits import table_edits
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.target_menu import choose_target, weigh_by
from entropy_gui._ui.parts.to_lab import send_column
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import entry


def kind_name(kind: Kind | None) -> str:
    names = {Kind.NUMERIC: _("Numeric"), Kind.CATEGORICAL: _("Categorical"), Kind.DATE: _("Date"), None: _("Ignored")}
    return names[kind]


def add_kinds(menu: QMenu, column: Column, choose: Callable[[Kind | None], object]) -> None:
    current = None if column.ignored else column.kind
    for kind in (Kind.NUMERIC, Kind.CATEGORICAL, Kind.DATE, None):
        entry(menu, kind_name(kind), partial(choose, kind) if kind is not current else lambda: None, kind is current)


def fill_column_menu(menu: QMenu, session: Session, index: int) -> None:
    column, is_feature = session.sandbox.table.columns[index], index in session.analysis.data.features
    session.opened.connect(menu.close)
    entry(menu, _("Show on the strip"), lambda: session.navigate(show_feature, index)).setEnabled(is_feature)
    entry(menu, _("Use as the target"), lambda: choose_target(session, index)).setEnabled(is_feature)
    if column.kind is Kind.NUMERIC:
        weighs = session.sandbox.weight is not None and session.sandbox.weight.column == index
        entry(menu, _("Use as the weight"), lambda: weigh_by(session, None if weighs else index), weighs).setEnabled(
            is_feature or weighs
        )
    entry(menu, _("Send its values to the lab"), lambda: send_column(session, index)).setEnabled(not column.ordered)
    menu.addSeparator()
    add_kinds(menu, column, partial(set_kind, session, index))


def _converted(index: int, kind: Kind | None, sandbox: Sandbox, progress: Progress) -> Sandbox:
    column, ignored = sandbox.table.columns[index], kind is None
    if column.ignored != ignored:
        sandbox = table_edits.replace_column(sandbox, index, replace(column, ignored=ignored))
    return Analysis(change_column(sandbox, index, ColumnChange(kind))).sandbox


def set_kind(session: Session, index: int, kind: Kind | None) -> None:
    """None ignores the column."""
    session.prepare_setting(_("Converting…"), partial(_converted, index, kind))
