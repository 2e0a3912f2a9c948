"""Apply the effects of the settings that name a column. Each finds its column, and then makes an ordinary edit."""

from collections.abc import Callable, Sequence

from entropy_gui._errors import UserError
from entropy_gui._files.column_edits import change_column, change_table
from entropy_gui._files.settings.setting import Effect
from entropy_gui._files.settings.values import named_kind, share_of
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import ColumnChange, Table
from entropy_gui._sandbox.edits import design_edits, setting_edits, table_edits
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.mode import in_mode
from entropy_gui._sandbox.state import Holdout, Mode, Sandbox, Stage, View, Weight


class ColumnValue(Frozen):
    column: int
    value: str


def column_value(table: Table, text: str) -> ColumnValue | None:
    """Take COLUMN=VALUE apart, where either side may hold an = of its own. Text without any = gives None."""
    places = [place for place, letter in enumerate(text) if letter in "=＝"]
    if not places:
        return None
    names = {column.name for column in table.columns}
    longest = max(len(name) for name in names)
    place = next((place for place in places if place <= longest and text[:place] in names), places[0])
    return ColumnValue(find_column(table, text[:place]), text[place + 1 :])


def find_feature(sandbox: Sandbox, name: str) -> int:
    """Find a column by name or position, and refuse it unless it is a feature."""
    column = find_column(sandbox.table, name)
    if column not in dataset_of(sandbox).features:
        raise UserError(
            _(
                "“{name}” is not a feature: it is the target, is ignored or has another role.",
                name=sandbox.table.columns[column].name,
            ),
            _("Name another feature, or choose the target with --target."),
        )
    return column


def mark_ignored(table: Table, names: Sequence[str]) -> Table:
    """Keep these columns out of the guess at the target."""
    for name in names:
        index = find_column(table, name)
        table = table_edits.with_column(table, index, replace(table.columns[index], ignored=True))
    return table


def ignore(sandbox: Sandbox, names: Sequence[str]) -> Sandbox:
    for name in names:
        index = find_column(sandbox.table, name)
        column = sandbox.table.columns[index]
        if not column.ignored:
            sandbox = table_edits.replace_column(sandbox, index, replace(column, ignored=True))
    return sandbox


def _kind_changes(table: Table, texts: Sequence[str]) -> dict[int, ColumnChange]:
    changes = {}
    for text in texts:
        name, kind = named_kind(text)
        changes[find_column(table, name)] = ColumnChange(kind)
    return changes


def _missing_changes(table: Table, texts: Sequence[str]) -> dict[int, ColumnChange]:
    """Add each COLUMN=VALUE to the column's missing codes. COLUMN= drops the codes that were recognised."""
    given: dict[int, list[str]] = {}
    for text in texts:
        if named := column_value(table, text):
            given.setdefault(named.column, []).append(named.value.strip())
    return {
        index: ColumnChange(missing=tuple(filter(None, own if "" in own else [*table.columns[index].missing, *own])))
        for index, own in given.items()
    }


def _changing_columns(changes_of: Callable[[Table, Sequence[str]], dict[int, ColumnChange]]) -> Effect[Sequence[str]]:
    """Make the effect of a setting that changes how columns are read. Made twice, a change does nothing more."""

    def on_table(table: Table, texts: Sequence[str]) -> Table:
        for index, change in changes_of(table, texts).items():
            table = change_table(table, index, change)
        return table

    def on_sandbox(sandbox: Sandbox, texts: Sequence[str]) -> Sandbox:
        for index, change in changes_of(sandbox.table, texts).items():
            sandbox = change_column(sandbox, index, change)
        return sandbox

    return Effect(on_table, on_sandbox)


SET_KINDS = _changing_columns(_kind_changes)
SET_MISSING = _changing_columns(_missing_changes)


def weight_named(table: Table, name: str) -> Weight | None:
    return None if name == "none" else Weight(find_column(table, name))


def weigh_by(sandbox: Sandbox, name: str) -> Sandbox:
    return setting_edits.set_weight(sandbox, weight_named(sandbox.table, name))


def count_by(sandbox: Sandbox, name: str) -> Sandbox:
    return setting_edits.set_weight(sandbox, Weight(find_column(sandbox.table, name), counts=True))


def group_by(sandbox: Sandbox, name: str) -> Sandbox:
    return design_edits.set_group(sandbox, None if name == "none" else find_column(sandbox.table, name))


def order_by(sandbox: Sandbox, name: str) -> Sandbox:
    return design_edits.set_time(sandbox, None if name == "none" else find_column(sandbox.table, name))


def hold_out(sandbox: Sandbox, text: str) -> Sandbox:
    """Hold out the rows that COLUMN=VALUE or COLUMN>=VALUE names, or else a random share."""
    name, sign, start = text.replace("≥", ">=").rpartition(">=")
    if sign and not any(text.startswith(f"{column.name}=") for column in sandbox.table.columns):
        return design_edits.hold_out_since(sandbox, find_column(sandbox.table, name), start)
    if named := column_value(sandbox.table, text):
        return setting_edits.hold_out_value(sandbox, named.column, named.value)
    return setting_edits.hold_out(sandbox, Holdout(share_of(text), sandbox.holdout.seed))


def switch_mode(_sandbox: Sandbox, view: View, mode: Mode) -> View:
    return in_mode(view, mode)


def show_against(sandbox: Sandbox, view: View, name: str) -> View:
    return replace(view, stage=Stage.PLANE, against=find_feature(sandbox, name))
