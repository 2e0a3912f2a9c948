"""Bring the document of an older file up to the present version."""

from typing import Any

from entropy_gui._sandbox.data.classes import plain_order
from entropy_gui._sandbox.data.unwelcome import unwelcome_class

Json = dict[str, Any]


def _from_1(document: Json) -> Json:
    """Upgrade version 1. It has no weights, blank branches or limits, which is what the absence of their keys means."""
    return document | {"held_out_late": document["holdout"].get("late", False), "root": document["tree"]}


def _from_2(document: Json) -> Json:
    """Upgrade version 2, which took every row as a case of its own.

    Groups would change a tree's figures or the held-out rows.
    """
    scenes = [_with_separate_rows(scene) for scene in document.get("scenes", [])]
    table, *tables = map(_with_stray_texts, [document["table"], *document.get("tables", [])])
    scenes = [_as_it_looked(scene, [table, *tables][scene["table"]]) for scene in scenes]
    scenes = [_with_same_cross(scene, [table, *tables][scene["table"]]) for scene in scenes]
    document = _with_same_cross(document, table)
    return _as_it_looked(_with_separate_rows(document), table) | {"scenes": scenes, "table": table, "tables": tables}


def _as_it_looked(sandbox: Json, table: Json) -> Json:
    """Keep the rates and the line of chance, which version 2 showed for any table of the user's, however short."""
    view = sandbox.get("view")
    if table.get("built_in") or not isinstance(view, dict):
        return sandbox
    if view.get("rates") is not False:
        return sandbox | {"view": view | {"mode": "explore"}}
    return sandbox | {"view": view | {"chance": view.get("chance") is not False}}


def _with_same_cross(sandbox: Json, table: Json) -> Json:
    """Drop a swap that made an unwelcome class the cross. It now is the cross anyway, and a swap would undo that."""
    target = sandbox.get("target", {})
    if not target.get("swapped"):
        return sandbox
    column = table["columns"][target["column"]]
    labels = column["labels"] or ["0", "1"]
    was_circle = len(labels) == 2 and unwelcome_class(column["name"], labels) == plain_order(labels)[1]
    return sandbox | {"target": target | {"swapped": not was_circle}}


def _with_stray_texts(table: Json) -> Json:
    """Move the words among a column's numbers out of its labels, where version 2 kept them."""
    columns = [
        column | {"labels": [], "stray_texts": column["labels"]} if column["strays"] else column
        for column in table["columns"]
    ]
    return table | {"columns": columns if table.get("built_in") else list(map(_with_unknown_notation, columns))}


def _with_unknown_notation(column: Json) -> Json:
    """Mark a column's notation as unknown.

    Version 2 did not keep how cells were written. Labels that differ only in letter case show that none merged.
    """
    labels = column.get("labels", [])
    merges = len({label.lower() for label in labels}) == len(labels)
    return column | {"notation": {"is_known": False, "merges_spellings": merges}}


def _with_separate_rows(sandbox: Json) -> Json:
    has_tree = (sandbox.get("unpruned") or sandbox.get("root") or {}).get("split")
    if has_tree or sandbox.get("holdout", {}).get("share"):
        return sandbox | {"design": {"guess_group": False, "guess_time": False}}
    return sandbox


_STEPS = {1: _from_1, 2: _from_2}
VERSION = max(_STEPS) + 1


def migrated(document: Json) -> Json:
    for version in range(document["version"], VERSION):
        document = _STEPS[version](document)
    return document
