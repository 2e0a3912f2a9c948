"""Menus that give a column its role and its type."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.classes import has_many_values
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._ui.commands import operations
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.widgets.controls import entry


def kind_name(kind: Kind | None) -> str:
    return {Kind.NUMERIC: _("Numeric"), Kind.CATEGORICAL: _("Categorical"), Kind.DATE: _("Date"), None: _("Ignored")}[
        kind
    ]


def add_kinds(menu: QMenu, column: Column, choose: Callable[[Kind | None], object]) -> None:
    current = None if column.ignored else column.kind
    for kind in (Kind.NUMERIC, Kind.CATEGORICAL, Kind.DATE, None):
        entry(menu, kind_name(kind), partial(choose, kind) if kind is not current else lambda: None, kind is current)


def fill_column_menu(menu: QMenu, controller: Controller, index: int) -> None:
    column, is_feature = controller.sandbox.table.columns[index], index in controller.analysis.data.features
    controller.opened.connect(menu.close)
    entry(menu, _("Show on the strip"), lambda: controller.go(show_feature, index)).setEnabled(is_feature)
    entry(menu, _("Use as the class"), lambda: operations.set_target(controller, index)).setEnabled(is_feature)
    entry(menu, _("Send its values to the lab"), lambda: operations.send_column(controller, index)).setEnabled(
        not column.ordered
    )
    menu.addSeparator()
    add_kinds(menu, column, partial(operations.set_kind, controller, index))


def fill_class_menu(controller: Controller, menu: QMenu) -> None:
    sandbox, target = controller.sandbox, controller.sandbox.target
    if target.quantiles or has_many_values(sandbox.table.columns[target.column]):
        ways = {0: _("Each value is a class"), 2: _("Cut at the median")} | {
            n: _("Cut into {n} quantiles", n=n) for n in (3, 4, 5, 10)
        }
        for parts, text in ways.items():
            entry(
                menu, text, partial(operations.set_target, controller, target.column, parts), parts == target.quantiles
            )
    entry(
        menu,
        _("Swap cross and circle"),
        lambda: controller.edit(replace, target=replace(target, swapped=not target.swapped)),
    )
    menu.addSeparator()
    for index, column in enumerate(sandbox.table.columns):
        if not column.ignored:
            chosen = partial(operations.set_target, controller, index) if index != target.column else lambda: None
            entry(menu, controller.analysis.data.name_of(index), chosen, index == target.column)
