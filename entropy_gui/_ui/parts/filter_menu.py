"""Fill the menus of "Only these rows", and keep a filter in sight on a button of the toolbar."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu, QPushButton

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.readiness import make_ready
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import value_text, weight_text
from entropy_gui._sandbox.data.row_filter import Clause, clauses_of
from entropy_gui._sandbox.edits import filter_edits
from entropy_gui._sandbox.edits.filter_edits import Filters
from entropy_gui._sandbox.state import Comparison, RowFilter, Sandbox
from entropy_gui._scoring.arrays import is_blank
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.tree import Split, branch_count
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show, list_in_menu, literal, restyle, tooltip

_CONDITION_WIDTH = 260  # on the button


def set_filters(session: Session, filters: Filters) -> None:
    """Change the filters in the background, since the tree may have to be grown again."""
    remarks = []

    def work(sandbox: Sandbox, progress: Progress) -> Sandbox:
        changed, remark = filter_edits.refilter(sandbox, filters, progress)
        remarks.append(remark)
        make_ready(changed)
        return changed

    session.prepare_setting(_("Choosing the rows…"), work, lambda: session.publish(remarks[0]))


def narrow(session: Session, more: Sequence[RowFilter]) -> None:
    session.finish_setting()
    try:
        set_filters(session, filter_edits.narrowed(session.sandbox, more))
    except UserError as error:
        session.errors.report(error)


def only_rows(session: Session, conditions: Sequence[tuple[Split, int]]) -> None:
    """Keep only the rows that take these branches."""
    narrow(session, filter_edits.filters_on_the_way(session.sandbox, conditions))


def only_block(session: Session, block: int) -> None:
    """Keep only the rows of one block on the strip, which lies within the current node."""
    only_rows(session, [*session.sandbox.conditions, (session.analysis.split, block)])


def add_value_entries(session: Session, menu: QMenu, index: int, row: int) -> None:
    """Offer the rows that are like or unlike one cell: in its category, or on either side of its number."""
    column, own = session.analysis.data.column(index), session.sandbox.table.columns[index].values
    if row >= len(own):  # a row that was added as a what-if
        return
    value = None if is_blank(own[row : row + 1])[0] else float(own[row])
    comparisons = [Comparison.IS, Comparison.IS_NOT]
    if column.ordered and value is not None:
        comparisons += [Comparison.AT_MOST, Comparison.AT_LEAST]
    choices = menu.addMenu(_("Only rows with"))
    for each in (RowFilter(index, comparison, value) for comparison in comparisons):
        entry(choices, Clause((each,)).text(column), partial(narrow, session, [each]))


def fill_categories_menu(session: Session, index: int, menu: QMenu) -> None:
    """List the categories that the rows in sight have in a column. Each keeps only its own rows."""
    data = session.analysis.data
    codes = np.flatnonzero(np.bincount(data.training.values(data.values(index)) + 1)[1:]).tolist()
    names = [value_text(data.column(index), code) for code in codes]

    def add(own: QMenu, place: int) -> None:
        entry(own, names[place], partial(narrow, session, [RowFilter(index, Comparison.IS, float(codes[place]))]))

    list_in_menu(menu, names, add)


def _ask_condition(session: Session, menu: QMenu) -> None:
    question = _("Type a condition, such as price <= 2000 and region != west:")
    start = session.analysis.column.name
    if text := (dialogs.ask_text(menu.parentWidget() or menu, _("Only these rows"), question, start) or "").strip():
        try:
            narrow(session, filter_edits.parse_filters(session.sandbox, text))
        except UserError as error:
            session.errors.report(error)


def _fill_blocks(session: Session, menu: QMenu) -> None:
    analysis = session.analysis
    blocks = range(branch_count(analysis.split))
    names = [analysis.data.branch_text(analysis.split, block) for block in blocks]
    list_in_menu(menu, names, lambda own, block: entry(own, names[block], partial(only_block, session, block)))


def _all_rows_text(data: Dataset) -> str:
    return _("All {n} rows", n=weight_text(data.size_before_filters))


def fill_rows_menu(session: Session, menu: QMenu) -> None:
    """List the filters, each to be removed, and then the ways to add one."""
    sandbox, analysis, data = session.sandbox, session.analysis, session.analysis.data
    entry(
        menu,
        _all_rows_text(data),
        partial(set_filters, session, ()) if sandbox.filters else menu.close,
        not sandbox.filters,
    )
    for clause in clauses_of(sandbox.filters):
        others = filter_edits.without(sandbox.filters, clause)
        text = _("Remove {condition}", condition=clause.text(data.column(clause.column)))
        entry(menu, text, partial(set_filters, session, others))
    menu.addSeparator()
    if sandbox.path:
        text = _("Only this node: {condition}", condition=data.conditions_text(sandbox.conditions))
        entry(menu, text, partial(only_rows, session, sandbox.conditions))
    if branch_count(analysis.split) > 1:
        title = literal(_("Only one block of {name}", name=analysis.column.name))
        filled_on_show(menu.addMenu(title), partial(_fill_blocks, session))
    entry(menu, _("Only rows where…"), partial(_ask_condition, session, menu))


def rows_text(data: Dataset) -> str:
    """Say how many rows are in use and, if some are left out, by what condition."""
    if not data.filters:
        return _all_rows_text(data)
    condition = elided(data.filters_text, _CONDITION_WIDTH)
    sizes = {"n": weight_text(data.size), "all": weight_text(data.size_before_filters)}
    return _("{n} of {all} rows: {condition}", condition=condition, **sizes)


def describe_rows(session: Session, button: QPushButton) -> None:
    """Write on a button which rows are in use. It stands out while some are left out."""
    data = session.analysis.data
    button.setText(literal(rows_text(data)))
    button.setToolTip(tooltip(data.filters_text))
    restyle(button, "filtered" if data.filters else "")
