"""Convert a table to plain JSON values and arrays, and back. The keys are the fields of `Table` and `Column`.

Reading trusts nothing: msgspec checks the types, and this module the rest. Damage raises ValueError.
"""

import math
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from entropy_gui._files.saved.migrations import Json
from entropy_gui._files.saved.validity import require, within
from entropy_gui._i18n import Text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, Table
from entropy_gui._sandbox.data.typed_grid import MAX_COLUMNS, MAX_ROWS

ArrayReader = Callable[[str, str], NDArray[Any]]
_NUMBERS, _CODES = "<f8", "<i4"
# The fields that are saved in a way of their own, or not at all.
_APART: dict[type, set[str]] = {
    Column: {"values", "strays"},
    Table: {"columns", "notes", "source", "read_with", "sheets", "lines"},
}


def _plain(record: Any) -> Json:
    apart = _APART[type(record)]
    plain: Json = msgspec.to_builtins({f.name: getattr(record, f.name) for f in fields(record) if f.name not in apart})
    return plain


def _typed(kind: type, saved: Json) -> Json:
    wanted = (f for f in fields(kind) if f.name not in _APART[kind] and (f.name in saved or f.default is MISSING))
    return {f.name: msgspec.convert(saved[f.name], f.type) for f in wanted}


def table_json(table: Table) -> tuple[Json, dict[str, NDArray[Any]]]:
    arrays = {}
    for i, column in enumerate(table.columns):
        arrays[f"values/{i}"] = np.ascontiguousarray(column.values, _NUMBERS if column.ordered else _CODES)
        if column.strays is not None:
            arrays[f"strays/{i}"] = np.ascontiguousarray(column.strays, _CODES)
    if table.lines is not None:
        arrays["lines"] = np.ascontiguousarray(table.lines, _CODES)
    columns = [_plain(column) | {"strays": column.strays is not None} for column in table.columns]
    about = {"columns": columns, "notes": [note.text for note in table.notes], "lines": table.lines is not None}
    return msgspec.to_builtins(_plain(table) | about), arrays


def _column(i: int, saved: Json, array: ArrayReader) -> Column:
    values = array(f"values/{i}", _CODES if saved["kind"] == Kind.CATEGORICAL else _NUMBERS)
    strays = array(f"strays/{i}", _CODES) if saved["strays"] else None
    column = Column(values=values, strays=strays, **_typed(Column, saved))
    require(column.ordered or ((values >= BLANK_CODE) & (values < len(column.labels))).all())
    require(strays is None or ((strays >= BLANK_CODE) & (strays < len(column.stray_texts))).all())
    require(column.notation.units)
    require(not np.isinf(values).any(), math.isfinite(column.origin), abs(column.origin.adjusted()) < 400)
    require(within(len(column.labels) + 1, column.added_labels))
    return column


def table_from(saved: Json, array: ArrayReader) -> Table:
    columns = tuple(_column(i, column, array) for i, column in enumerate(saved["columns"]))
    texts, lines = msgspec.convert(saved["notes"], list[Text]), array("lines", _CODES) if saved.get("lines") else None
    require(len({len(column.values) for column in columns}) == 1, *map(str, texts))
    require(lines is None or len(lines) == len(columns[0].values))
    table = Table(columns=columns, notes=tuple(map(Note, texts)), lines=lines, **_typed(Table, saved))
    for i, column in enumerate(columns):
        require(not column.formula or set(column.formula.inputs) <= {earlier.name for earlier in columns[:i]})
    if grid := table.grid:
        require(grid.row_count == table.row_count <= MAX_ROWS, grid.width <= min(len(columns), MAX_COLUMNS))
        require(all(len(line) == grid.width for line in grid.lines))
    return table
