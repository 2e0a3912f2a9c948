"""A sandbox as plain JSON values and arrays, and back. The keys are the fields of the state's own records.

Reading trusts nothing: msgspec checks the types, and this module the rest. Damage raises ValueError.
"""

import math
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from entropy_gui._errors import UserError
from entropy_gui._files.saved.migrations import Json
from entropy_gui._i18n import Text
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, Table
from entropy_gui._sandbox.data.typed_grid import MOST_COLUMNS, MOST_ROWS
from entropy_gui._sandbox.edits.lab import MOST_OUTCOMES
from entropy_gui._sandbox.edits.table_edits import checked
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node, Split, branch_count

ArrayReader = Callable[[str, str], NDArray[Any]]
_NUMBERS, _CODES = "<f8", "<i4"
# The fields that are saved in a way of their own, or not at all.
_APART: dict[type, set[str]] = {
    Column: {"values", "strays"},
    Table: {"columns", "notes", "source", "read_with", "sheets", "lines"},
    Sandbox: {"table", "root", "unpruned", "cache"},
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


def sandbox_json(sandbox: Sandbox, view: View) -> Json:
    """Without its table."""
    own: Json = msgspec.to_builtins({"root": sandbox.root, "unpruned": sandbox.unpruned, "view": view})
    return _plain(sandbox) | own


def _require(*conditions: object) -> None:
    if not all(conditions):
        raise ValueError("inconsistent sandbox")


def _within(stop: float, *numbers: float | None) -> bool:
    return all(number is None or 0 <= number < stop for number in numbers)


def _column(i: int, saved: Json, array: ArrayReader) -> Column:
    values = array(f"values/{i}", _CODES if saved["kind"] == Kind.CATEGORICAL else _NUMBERS)
    strays = array(f"strays/{i}", _CODES) if saved["strays"] else None
    column = Column(values=values, strays=strays, **_typed(Column, saved))
    codes = strays if column.ordered else values
    _require(codes is None or ((codes >= BLANK_CODE) & (codes < len(column.labels))).all())
    _require(not np.isinf(values).any(), math.isfinite(column.origin), abs(column.origin.adjusted()) < 400)
    _require(_within(len(column.labels) + 1, column.added_labels))
    return column


def table_from(saved: Json, array: ArrayReader) -> Table:
    columns = tuple(_column(i, column, array) for i, column in enumerate(saved["columns"]))
    texts, lines = msgspec.convert(saved["notes"], list[Text]), array("lines", _CODES) if saved.get("lines") else None
    _require(len({len(column.values) for column in columns}) == 1, *map(str, texts))
    _require(lines is None or len(lines) == len(columns[0].values))
    table = Table(columns=columns, notes=tuple(map(Note, texts)), lines=lines, **_typed(Table, saved))
    if grid := table.grid:
        _require(grid.row_count == table.row_count <= MOST_ROWS, grid.width <= min(len(columns), MOST_COLUMNS))
        _require(all(len(line) == grid.width for line in grid.lines))
    return table


def _split(saved: Json, table: Table) -> Split:
    _require(saved["feature"] >= 0)
    column = table.columns[saved["feature"]]
    if column.ordered:
        return msgspec.convert(saved, Cuts)
    split = msgspec.convert(saved, Groups)
    codes = [code for group in split.groups for code in group]
    _require(*split.groups, _within(len(column.labels), *codes), len(codes) == len(set(codes)))
    return split


def _node(saved: Json, table: Table) -> Node:
    split = _split(saved["split"], table) if saved["split"] else None
    _require(len(saved["children"]) == branch_count(split) != 1, split is None or saved["children"])
    children = tuple(_node(child, table) for child in saved["children"])
    return Node(split, children, tuple(_split(draft, table) for draft in saved["drafts"]))


def _check(sandbox: Sandbox, view: View) -> None:
    columns, edits, target, lab = sandbox.table.columns, sandbox.edits, sandbox.target, sandbox.lab
    holdout, rows, outcomes = sandbox.holdout, sandbox.table.row_count + edits.added, len(lab.counts)
    weight = sandbox.weight.column if sandbox.weight else None
    _require(
        _within(len(columns), target.column, sandbox.feature, weight, holdout.column, view.sort_column, view.against)
    )
    _require(_within(len(edits.cells) + 1, edits.added), _within(rows, *edits.removed, *holdout.rows))
    for i, row, value in edits.cells:
        _require(i >= 0, _within(rows, row), columns[i].ordered or BLANK_CODE <= value < len(columns[i].labels))
    _require(_within(101, target.quantiles), columns[target.column].ordered or not target.is_cut)
    _require(0 <= holdout.share <= 1, _within(2**32, holdout.seed, sandbox.selected, view.selected_row, *sandbox.path))
    _require(sandbox.root.nearest(sandbox.path) == sandbox.path, sandbox.root.is_pruned_from(sandbox.whole_tree))
    _require(2 <= outcomes <= MOST_OUTCOMES, any(lab.counts), _within(2**50, *lab.counts), _within(outcomes, lab.label))
    _require({len(lab.names), len(lab.prediction)} <= {0, outcomes}, all(0 <= share <= 1 for share in lab.prediction))
    _require(0 <= view.zoom[0] < view.zoom[1] <= 1, sandbox.limits.least >= 0)
    try:
        _require(checked(sandbox).feature == Analysis(sandbox).feature)
    except UserError as error:
        raise ValueError("a sandbox that cannot be scored") from error


def _with_blank_cells(saved: Json) -> Json:
    """JSON has no NaN, so a number that a what-if has blanked is written as null."""
    edits = saved.get("edits", {})
    cells = [[math.nan if part is None else part for part in cell] for cell in edits.get("cells", ())]
    return saved | {"edits": edits | {"cells": cells}}


def sandbox_from(saved: Json, table: Table) -> tuple[Sandbox, View]:
    unpruned = _node(saved["unpruned"], table) if saved.get("unpruned") else None
    saved = _with_blank_cells(saved)
    sandbox = Sandbox(table=table, root=_node(saved["root"], table), unpruned=unpruned, **_typed(Sandbox, saved))
    view = msgspec.convert(saved["view"], View)
    _check(sandbox, view)
    return sandbox, view
