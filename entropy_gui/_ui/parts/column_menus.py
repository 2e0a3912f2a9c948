"""Fill a column's menu: its role, its kind, and the values in it that count as blank."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from entropy_gui._errors import UserError
from entropy_gui._files.column_edits import change_column
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.missing_codes import has_value, likely_codes
from entropy_gui._sandbox.data.table import Column, ColumnChange, Kind
from entropy_gui._sandbox.data.weights import holds_counts
from entropy_gui._sandbox.edits import table_edits
from entropy_gui._sandbox.edits.added_column_edits import remove_column
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.edits.design_edits import set_group, set_time
from entropy_gui._sandbox.edits.setting_edits import set_weight
from entropy_gui._sandbox.state import Mode, Sandbox
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.add_column_menu import add_formulas_of
from entropy_gui._ui.parts.filter_menu import fill_categories_menu
from entropy_gui._ui.parts.target_menu import choose_target, keep_target, weigh_by
from entropy_gui._ui.parts.to_lab import send_column
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show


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
    if session.mode is Mode.STUDY:
        entry(menu, _("Send its values to the lab"), lambda: send_column(session, index)).setEnabled(not column.ordered)
    else:
        if not column.ordered:
            filled_on_show(menu.addMenu(_("Only rows with")), partial(fill_categories_menu, session, index))
        add_formulas_of(session, index, menu)
    menu.addSeparator()
    _add_roles(menu, session, index)
    menu.addSeparator()
    if column.formula:  # it is not read from the file, so it has no kind or blanks to choose
        entry(
            menu,
            kind_name(None),
            partial(set_kind, session, index, column.kind if column.ignored else None),
            column.ignored,
        )
        entry(menu, _("Remove “{name}”", name=column.name), partial(session.edit_setting, remove_column, index))
        return
    add_kinds(menu, column, partial(set_kind, session, index))
    if not (column.ignored or session.sandbox.table.scratch or session.sandbox.table.built_in):
        filled_on_show(menu.addMenu(_("Treat a value as blank")), partial(_fill_blanks, session, index))


def _add_roles(menu: QMenu, session: Session, index: int) -> None:
    """Add the roles that suit the column. Choosing the one that it has makes it a plain feature again."""
    sandbox, data = session.sandbox, session.analysis.data
    column, is_feature, weight = sandbox.table.columns[index], index in data.features, sandbox.weight

    def add_role(text: str, has_it: bool, give: Callable[[int | None], object]) -> None:
        if is_feature or has_it:
            entry(menu, text, partial(give, None if has_it else index), has_it)

    is_target = index == sandbox.target.column
    choose = partial(keep_target, session) if is_target else partial(choose_target, session, index)
    entry(menu, _("Use as the target"), choose, is_target).setEnabled(not column.ignored)
    weighs = weight is not None and weight.column == index
    if column.kind is Kind.NUMERIC:
        add_role(_("Use as the weight"), weighs, partial(weigh_by, session))
    if weight and weighs and holds_counts(data.values(index)):
        toggle = partial(session.edit_setting, set_weight, replace(weight, counts=not weight.counts))
        entry(menu, _("It counts separate cases"), toggle, weight.counts)
    if session.mode is Mode.EXPLORE:
        groups = data.structure.key is not None and index in data.structure.key.columns
        add_role(_("Use as the group"), groups, lambda chosen: session.edit_setting(set_group, chosen))
        if column.ordered:
            add_role(
                _("Use as the time"),
                index == data.structure.time,
                lambda chosen: session.edit_setting(set_time, chosen),
            )


def _fill_blanks(session: Session, index: int, menu: QMenu) -> None:
    """List the values that count as blank, with a tick, and then those that are likeliest to be a code."""
    column = session.sandbox.table.columns[index]
    for text in column.missing:
        others = tuple(each for each in column.missing if each != text)
        entry(menu, text, partial(change_reading, session, index, ColumnChange(missing=others)), True)
    for text in likely_codes(column):
        entry(menu, text, partial(_treat_as_blank, session, index, text), False)
    entry(menu, _("Another value…"), partial(_ask_for_blank, session, index, menu))


def _ask_for_blank(session: Session, index: int, menu: QMenu) -> None:
    column = session.sandbox.table.columns[index]
    window = QApplication.activeWindow() or menu
    if text := (dialogs.ask_text(window, column.name, _("Treat this value as blank:")) or "").strip():
        if has_value(column, text):
            _treat_as_blank(session, index, text)
        else:
            session.errors.report(UserError(_("No cell of “{name}” holds “{text}”.", name=column.name, text=text)))


def _treat_as_blank(session: Session, index: int, text: str) -> None:
    change_reading(session, index, ColumnChange(missing=(*session.sandbox.table.columns[index].missing, text)))


def change_reading(session: Session, index: int, change: ColumnChange) -> None:
    """Read a column again, in the background."""

    def changed(sandbox: Sandbox, _progress: Progress) -> Sandbox:
        return Analysis(change_column(sandbox, index, change)).sandbox

    session.prepare_setting(_("Converting…"), changed)


def _converted(index: int, kind: Kind | None, sandbox: Sandbox, progress: Progress) -> Sandbox:
    column, ignored = sandbox.table.columns[index], kind is None
    if column.ignored != ignored:
        sandbox = table_edits.replace_column(sandbox, index, replace(column, ignored=ignored))
    return Analysis(change_column(sandbox, index, ColumnChange(kind))).sandbox


def set_kind(session: Session, index: int, kind: Kind | None) -> None:
    """Read a column as another kind, or ignore it if `kind` is None."""
    session.prepare_setting(_("Converting…"), partial(_converted, index, kind))
