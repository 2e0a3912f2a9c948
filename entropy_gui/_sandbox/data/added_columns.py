"""Calculate the columns that the user adds by a formula. They stand after the table's own, each after its inputs."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formula import DAY, Formula, Operation
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Table
from entropy_gui._scoring.arrays import Values

_DIGITS = 9  # significant digits of a typical ratio or logarithm
_DIFFERENCE_DIGITS = 14  # of the larger number; subtracting leaves noise in the digits after these
_DAY_DECIMALS = 9
_MAX_DECIMALS = 22  # higher powers of ten are not exact in binary
_GLANCE = 1_000  # rows that tell whether dates have a time of day


def can_add_columns(table: Table) -> bool:
    """Return whether columns can be added by formula. In a typed table or a strip, every cell is the user's own."""
    return not (table.grid or table.scratch)


def suits(operation: Operation, column: Column) -> bool:
    """Return whether a column can be an input of an operation."""
    is_number = column.kind is Kind.NUMERIC and not column.origin
    is_day = column.kind is Kind.DATE and not column.clock
    if operation in (Operation.RATIO, Operation.LOG):
        return is_number
    if operation is Operation.DIFFERENCE:
        return is_number or is_day
    return column.kind is Kind.DATE if operation is Operation.HOUR else is_day


def has_time_of_day(column: Column) -> bool:
    return column.kind is Kind.DATE and bool((column.values[:: len(column.values) // _GLANCE + 1] % DAY > 0).any())


def _refuse_unsuitable(operation: Operation, inputs: Sequence[Column], name: str) -> None:
    for column in inputs:
        if suits(operation, column):
            continue
        if column.origin:
            why = _("The numbers in “{name}” have too many digits to calculate with.", name=column.name)
        elif operation.takes_two or operation is Operation.LOG:
            why = _("“{name}” does not hold numbers.", name=column.name)
        else:
            why = _("“{name}” does not hold dates.", name=column.name)
        raise UserError(_("The column “{name}” cannot be calculated.", name=name), why)
    if inputs[0].kind is not inputs[-1].kind:
        raise UserError(
            _("The column “{name}” cannot be calculated.", name=name), _("Subtract two numbers, or two dates.")
        )


def _decimals(formula: Formula, inputs: Sequence[Column]) -> int | None:
    """Return to how many decimals the results are rounded, or None if they need no rounding."""
    if formula.in_days:
        return _DAY_DECIMALS
    if formula.operation is Operation.DIFFERENCE:
        digits, size = _DIFFERENCE_DIGITS, max(np.fmax.reduce(abs(each.values), initial=0) for each in inputs)
    elif formula.operation in (Operation.RATIO, Operation.LOG):
        sizes = abs(formula.evaluate(*(each.values for each in inputs)))
        sizes = sizes[sizes > 0]
        digits, size = _DIGITS, np.quantile(sizes[:: len(sizes) // _GLANCE + 1], 0.1) if len(sizes) else 0
    else:
        return None
    decimals = digits - math.ceil(math.log10(size or 1))
    return max(decimals, 0) if decimals <= _MAX_DECIMALS else None


def cells_of(formula: Formula, inputs: Sequence[Values]) -> Values:
    """Return the cells of an added column, given those of its inputs."""
    results = formula.evaluate(*inputs)
    return np.nan_to_num(results, nan=BLANK_CODE).astype(np.int32) if formula.operation.labels else results


def calculated(operation: Operation, inputs: Sequence[Column], name: str, position: int) -> Column:
    """Return the column that an operation makes of others. Raise UserError if they are not of its kind."""
    _refuse_unsuitable(operation, inputs, name)
    in_days = operation is Operation.DIFFERENCE and inputs[0].kind is Kind.DATE
    formula = Formula(operation, tuple(column.name for column in inputs), in_days)
    formula = replace(formula, decimals=_decimals(formula, inputs))
    values = cells_of(formula, [column.values for column in inputs])
    kind = Kind.CATEGORICAL if operation.labels else Kind.NUMERIC
    return Column(name, position, kind, values, operation.labels, formula=formula)


def inputs_of(table: Table, index: int) -> list[int]:
    """Return the columns that a column is calculated from, which for one of the table's own are none."""
    if (formula := table.columns[index].formula) is None:
        return []
    names = [column.name for column in table.columns]
    return [names.index(name) for name in formula.inputs]


def added_columns(table: Table) -> list[int]:
    return [index for index, column in enumerate(table.columns) if column.formula]


def made_from(table: Table, index: int) -> set[int]:
    """Return the added columns that depend on a column, directly or through others."""
    found = {index}
    for added in added_columns(table):
        if found.intersection(inputs_of(table, added)):
            found.add(added)
    return found - {index}


def with_their_inputs(table: Table, columns: Iterable[int]) -> list[int]:
    """Return these columns and all that they are calculated from, each after its inputs."""
    needed = set(columns)
    for added in reversed(added_columns(table)):
        if added in needed:
            needed.update(inputs_of(table, added))
    return sorted(needed)


def tied_to_target(table: Table, target: int) -> frozenset[int]:
    """Return the columns that would give the target away by arithmetic alone, and so are not features.

    These are the columns made from it. If the target is itself added, they include its first input and what is made
    from that: "price" gives away "price / area", whereas "area" is a fair feature.
    """
    source = target
    while inputs := inputs_of(table, source):
        source = inputs[0]
    return frozenset({source, *made_from(table, source)} - {target})


def with_columns_added(table: Table, like: Table) -> tuple[Table, list[UserError]]:
    """Return the table's own columns, followed by the added ones of `like`, calculated afresh.

    One that cannot be calculated any more is left out, and the reason is returned beside the table.
    """
    columns = {column.name: column for column in table.own_columns}
    position = max(column.position for column in columns.values())
    failures = []
    for old in like.columns:
        if old.formula is None or old.name in columns:  # the file itself may have gained a column of that name
            continue
        try:
            if gone := [name for name in old.formula.inputs if name not in columns]:
                raise UserError(
                    _("The column “{name}” cannot be calculated.", name=old.name),
                    _("There is no column “{name}”.", name=gone[0]),
                )
            position += 1
            new = calculated(old.formula.operation, [columns[name] for name in old.formula.inputs], old.name, position)
            columns[old.name] = replace(new, ignored=old.ignored)
        except UserError as error:
            failures.append(error)
    return replace(table, columns=tuple(columns.values())), failures
