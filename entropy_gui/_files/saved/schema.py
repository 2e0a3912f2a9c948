"""A sandbox as plain JSON values and arrays, and back. Reading trusts nothing and raises ValueError on damage."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from entropy_gui._i18n import Text
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Note, Table
from entropy_gui._sandbox.edits.lab import MOST_OUTCOMES
from entropy_gui._sandbox.state import (
    Cuts,
    Edits,
    Groups,
    Holdout,
    Lab,
    Node,
    Sandbox,
    Split,
    Stage,
    Target,
    View,
    branch_count,
)
from entropy_gui._scoring.scores import Score

Json = dict[str, Any]
ArrayReader = Callable[[str, str], NDArray[Any]]
T = TypeVar("T")
_NUMBERS, _CODES = "<f8", "<i4"


def document_of(sandbox: Sandbox, view: View) -> tuple[Json, dict[str, NDArray[Any]]]:
    table, lab = sandbox.table, sandbox.lab
    arrays = {}
    for i, column in enumerate(table.columns):
        arrays[f"values/{i}"] = np.ascontiguousarray(column.values, _NUMBERS if column.ordered else _CODES)
        if column.strays is not None:
            arrays[f"strays/{i}"] = np.ascontiguousarray(column.strays, _CODES)
    document = {
        "table": {
            "name": table.name,
            "built_in": table.built_in,
            "scratch": table.scratch,
            "columns": [
                {
                    "name": c.name,
                    "position": c.position,
                    "kind": c.kind,
                    "labels": c.labels,
                    "strays": c.strays is not None,
                    "origin": str(c.origin),
                    "unit": c.unit,
                    "clock": c.clock,
                    "row_names": c.row_names,
                    "ignored": c.ignored,
                }
                for c in table.columns
            ],
            "notes": [
                {"message": n.text.message, "plural": n.text.plural, "values": dict(n.text.values)} for n in table.notes
            ],
        },
        "edits": {"cells": sandbox.edits.cells, "added": sandbox.edits.added, "removed": sandbox.edits.removed},
        "target": {
            "column": sandbox.target.column,
            "quantiles": sandbox.target.quantiles,
            "swapped": sandbox.target.swapped,
        },
        "feature": sandbox.feature,
        "score": sandbox.score,
        "holdout": {"share": sandbox.holdout.share, "seed": sandbox.holdout.seed, "late": sandbox.held_out_late},
        "tree": _node_json(sandbox.root),
        "path": sandbox.path,
        "selected": sandbox.selected,
        "hidden": sandbox.hidden,
        "lab": {
            "counts": lab.counts,
            "names": lab.names,
            "prediction": lab.prediction,
            "label": lab.label,
            "nats": lab.nats,
            "built_in": lab.built_in,
        },
        "view": {
            "stage": view.stage,
            "tree_below": view.tree_below,
            "even": view.even,
            "zoom": view.zoom,
            "sort_column": view.sort_column,
            "descending": view.descending,
            "selected_row": view.selected_row,
        },
    }
    return document, arrays


def _split_json(split: Split) -> Json:
    return {"feature": split.feature, **({"cuts": split.cuts} if isinstance(split, Cuts) else {"groups": split.groups})}


def _node_json(node: Node) -> Json:
    return {
        "split": _split_json(node.split) if node.split else None,
        "children": [_node_json(child) for child in node.children],
        "drafts": [_split_json(draft) for draft in node.drafts],
    }


def _require(holds: object) -> None:
    if not holds:
        raise ValueError("inconsistent sandbox")


def _typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"expected {kind.__name__}")
    return value


def _index(value: object, stop: int) -> int:
    whole = _typed(value, int)
    _require(0 <= whole < stop)
    return whole


def _number(value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    _require(math.isfinite(value) and low <= value <= high)
    return float(value)


def _texts(values: Any) -> tuple[str, ...]:
    return tuple(_typed(value, str) for value in values)


def _column(i: int, saved: Json, array: ArrayReader) -> Column:
    kind, labels, origin = Kind(saved["kind"]), _texts(saved["labels"]), Decimal(saved["origin"])
    values = array(f"values/{i}", _CODES if kind is Kind.CATEGORICAL else _NUMBERS)
    strays = array(f"strays/{i}", _CODES) if saved["strays"] else None
    codes = values if kind is Kind.CATEGORICAL else strays
    _require(codes is None or ((codes >= BLANK_CODE) & (codes < len(labels))).all())
    _require(not np.isinf(values).any() and math.isfinite(origin) and abs(origin.adjusted()) < 400)
    return Column(
        _typed(saved["name"], str),
        _typed(saved["position"], int),
        kind,
        values,
        labels,
        strays,
        origin,
        _typed(saved["unit"], str),
        bool(saved["clock"]),
        bool(saved["row_names"]),
        bool(saved["ignored"]),
    )


def _table(saved: Json, array: ArrayReader) -> Table:
    columns = tuple(_column(i, column, array) for i, column in enumerate(saved["columns"]))
    _require(len({len(column.values) for column in columns}) == 1)
    texts = [Text(_typed(n["message"], str), dict(n["values"]), _typed(n["plural"], str)) for n in saved["notes"]]
    _require(all(map(str, texts)))
    name = _typed(saved["name"], str)
    return Table(
        name, columns, tuple(map(Note, texts)), built_in=bool(saved["built_in"]), scratch=bool(saved["scratch"])
    )


def _edits(saved: Json, table: Table) -> Edits:
    added = _index(saved["added"], len(saved["cells"]) + 1)
    rows = table.row_count + added
    cells = tuple(
        (_index(i, len(table.columns)), _index(row, rows), _number(value)) for i, row, value in saved["cells"]
    )
    _require(all(table.columns[i].ordered or 0 <= value < len(table.columns[i].labels) for i, _row, value in cells))
    return Edits(cells, added, tuple(_index(row, rows) for row in saved["removed"]))


def _split(saved: Json, table: Table) -> Split:
    feature = _index(saved["feature"], len(table.columns))
    column = table.columns[feature]
    if column.ordered:
        return Cuts(feature, tuple(map(_number, saved["cuts"])))
    groups = tuple(tuple(_index(code, len(column.labels)) for code in group) for group in saved["groups"])
    _require(all(groups) and sum(map(len, groups)) == len(set().union(*groups)))
    return Groups(feature, groups)


def _node(saved: Json, table: Table) -> Node:
    split = _split(saved["split"], table) if saved["split"] else None
    _require(len(saved["children"]) == (branch_count(split) if split else 0))
    _require(split is None or branch_count(split) > 1)
    children = tuple(_node(child, table) for child in saved["children"])
    return Node(split, children, tuple(_split(draft, table) for draft in saved["drafts"]))


def _lab(saved: Json) -> Lab:
    counts = tuple(_index(count, 2**40) for count in saved["counts"])
    names, prediction = _texts(saved["names"]), tuple(_number(share, 0, 1) for share in saved["prediction"])
    _require(2 <= len(counts) <= MOST_OUTCOMES and any(counts) and {len(names), len(prediction)} <= {0, len(counts)})
    return Lab(
        counts, names, prediction, _index(saved["label"], len(counts)), bool(saved["nats"]), bool(saved.get("built_in"))
    )


def _view(saved: Json, columns: int) -> View:
    low, high = (_number(end, 0, 1) for end in saved["zoom"])
    _require(low < high)
    sort_column = None if saved["sort_column"] is None else _index(saved["sort_column"], columns)
    return View(
        Stage(saved["stage"]),
        bool(saved["tree_below"]),
        bool(saved["even"]),
        (low, high),
        sort_column,
        bool(saved["descending"]),
        None if saved.get("selected_row") is None else _index(saved["selected_row"], 2**31),
    )


def sandbox_from(saved: Json, array: ArrayReader) -> tuple[Sandbox, View]:
    table = _table(saved["table"], array)
    columns, target = len(table.columns), saved["target"]
    sandbox = Sandbox(
        table,
        Target(_index(target["column"], columns), _index(target["quantiles"], 101), bool(target["swapped"])),
        _index(saved["feature"], columns),
        _edits(saved["edits"], table),
        Score(saved["score"]),
        Holdout(_number(saved["holdout"]["share"], 0, 1), _index(saved["holdout"]["seed"], 2**32)),
        _node(saved["tree"], table),
        tuple(_index(branch, 2**31) for branch in saved["path"]),
        _index(saved["selected"], 2**31),
        _lab(saved["lab"]),
        bool(saved["hidden"]),
        bool(saved["holdout"].get("late")),
    )
    _require(sandbox.root.nearest(sandbox.path) == sandbox.path)
    _require(not sandbox.target.quantiles or table.columns[sandbox.target.column].ordered)
    data = Analysis(sandbox).data
    _require(sandbox.feature in data.features and len(data.classes.names) > 1)
    return sandbox, _view(saved["view"], columns)
