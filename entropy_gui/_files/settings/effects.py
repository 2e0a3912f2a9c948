"""The effects of the settings that name a column. Each finds its column, and then makes an ordinary edit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from entropy_gui._errors import UserError
from entropy_gui._files.settings.values import share_of
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits import design_edits, setting_edits, table_edits
from entropy_gui._sandbox.edits.table_edits import find_column
from entropy_gui._sandbox.state import Holdout, Sandbox, Stage, View, Weight


@dataclass(frozen=True)
class ColumnValue:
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


def show_against(sandbox: Sandbox, view: View, name: str) -> View:
    return replace(view, stage=Stage.PLANE, against=find_feature(sandbox, name))
