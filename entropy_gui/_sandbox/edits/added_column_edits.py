"""Add a column that is calculated from others, and remove it again."""

import re
from collections.abc import Sequence

from entropy_gui._errors import UsageError, UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.added_columns import calculated, can_add_columns, made_from
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formula import NewColumn, Operation
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits.renumbering import Renumbering
from entropy_gui._sandbox.edits.table_edits import checked, find_column
from entropy_gui._sandbox.state import Sandbox

_PLAIN_SIGNS = str.maketrans("（）／－−÷", "()/--/")
_FUNCTIONS = {operation.value: operation for operation in Operation if not operation.takes_two}


def name_for(sandbox: Sandbox, new_column: NewColumn) -> str:
    """Return the name of a column that is to be added. A ratio within a ratio stands in brackets."""
    names = []
    for index in new_column.inputs:
        name, formula = dataset_of(sandbox).name_of(index), sandbox.table.columns[index].formula
        is_nested = formula and formula.operation.takes_two and new_column.operation.takes_two
        names.append(f"({name})" if is_nested else name)
    return new_column.operation.written(names)


def _column_named(table: Table, name: str) -> int | None:
    """Find a column by its name, with or without brackets. A number is not a position here: "a / 2" is a mistake."""
    name = name.strip()
    for spelling in (name, name.removeprefix("(").removesuffix(")")):
        try:
            index = find_column(table, spelling)
        except UserError:
            continue
        if not spelling.isdecimal() or table.columns[index].name == spelling:
            return index
    return None


def parse_formula(table: Table, text: str) -> NewColumn:
    """Read "A / B", "A - B" or a function of one column, such as "month(day)". Names may have any signs in them."""
    plain = text.translate(_PLAIN_SIGNS)
    readings: list[tuple[Operation, tuple[str, ...]]] = []
    function = plain.partition("(")[0]
    if function.strip().lower() in _FUNCTIONS and plain.endswith(")"):
        readings.append((_FUNCTIONS[function.strip().lower()], (text[len(function) + 1 : -1],)))
    longest = max(len(column.name) for column in table.columns)
    signs = list(re.finditer("[-/]", plain))[: longest + 1]
    spaced = [sign for sign in signs if plain[sign.start() - 1 : sign.end() + 1] == f" {sign[0]} "]
    readings += [(Operation(sign[0]), (text[: sign.start()], text[sign.end() :])) for sign in (*spaced, *signs)]
    for operation, names in readings:
        found = [index for name in names if (index := _column_named(table, name)) is not None]
        if len(found) == len(names):
            return NewColumn(operation, tuple(found))
    advice = _("Write A / B or A - B for two columns, or log, year, month, weekday or hour of one, as in month(day).")
    if not readings:
        raise UsageError(_("“{text}” is not a column that can be added.", text=text), advice)
    unknown = next(name.strip() for name in readings[0][1] if _column_named(table, name) is None)
    raise UsageError(_("There is no column “{name}”.", name=unknown), advice)


def _with_column_added(table: Table, new_column: NewColumn, name: str) -> Table:
    if not can_add_columns(table):
        raise UserError(_("Columns cannot be calculated in a typed table or a strip."), _("Type the column in."))
    if any(column.name == name for column in table.columns):
        raise UserError(_("The table already has a column “{name}”.", name=name))
    inputs = [table.columns[index] for index in new_column.inputs]
    column = calculated(new_column.operation, inputs, name, table.columns[-1].position + 1)
    if not column.known().any():
        raise UserError(_("“{name}” would be blank in every row.", name=name), _("Choose another column."))
    return replace(table, columns=(*table.columns, column))


def derive(table: Table, texts: Sequence[str]) -> Table:
    """Add a column for each typed formula, with that text as its name, unless it has been added already."""
    for name in (" ".join(text.split()) for text in texts):
        if not any(column.name == name and column.formula for column in table.columns):
            table = _with_column_added(table, parse_formula(table, name), name)
    return table


def derive_in(sandbox: Sandbox, texts: Sequence[str]) -> Sandbox:
    return checked(replace(sandbox, table=derive(sandbox.table, texts)))


def add_column(sandbox: Sandbox, new_column: NewColumn) -> Sandbox:
    """Add a column, and put it on the strip if it is a feature."""
    table = _with_column_added(sandbox.table, new_column, name_for(sandbox, new_column))
    added = replace(sandbox, table=table)
    if (index := len(table.columns) - 1) in dataset_of(added).features:
        added = replace(added, feature=index, selected=0)
    return checked(added)


def remove_column(sandbox: Sandbox, index: int) -> Sandbox:
    """Remove an added column, with the splits, filters and roles that use it."""
    table = sandbox.table
    name = table.columns[index].name
    if index == sandbox.target.column:
        raise UserError(_("“{name}” is the target, so it cannot be removed.", name=name), _("Choose another target."))
    if later := made_from(table, index):
        raise UserError(
            _("“{other}” is calculated from “{name}”.", other=table.columns[min(later)].name, name=name),
            _("Remove that column first."),
        )
    kept = [i for i in range(len(table.columns)) if i != index]
    smaller = replace(table, columns=tuple(table.columns[i] for i in kept))
    return checked(Renumbering(sandbox, smaller, {was: now for now, was in enumerate(kept)}).sandbox())
