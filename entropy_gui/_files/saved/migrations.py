"""Bring the document of an older file up to the present version."""

from typing import Any

from entropy_gui._i18n import N_
from entropy_gui._sandbox.data.classes import plain_order
from entropy_gui._sandbox.data.unwelcome import unwelcome_class

Json = dict[str, Any]

_REWORDED_NOTES = {
    "The file declares {columns} to be no feature.": N_("The file declares that {columns} is not a feature."),
    "The letters after the numbers in {columns} are no unit, so the cells are categories.": N_(
        "The letters beside the numbers in {columns} are not a unit, so the cells are categories."
    ),
    "“NA” in {columns} counts as blank. If it is a code, choose Categorical in the import settings.": N_(
        "“NA” in {columns} counts as blank."
    ),
}


def _from_1(document: Json) -> Json:
    """Upgrade version 1. It has no weights, blank branches or limits, which is what the absence of their keys means."""
    return document | {"held_out_late": document["holdout"].get("late", False), "root": document["tree"]}


def _from_2(document: Json) -> Json:
    """Upgrade version 2: its tables, its own sandbox, and that of each scene."""
    tables = [_with_new_notes(_with_stray_texts(each)) for each in (document["table"], *document.get("tables", []))]
    scenes = [_sandbox_from_2(scene, tables[scene["table"]]) for scene in document.get("scenes", [])]
    return _sandbox_from_2(document, tables[0]) | {"scenes": scenes, "table": tables[0], "tables": tables[1:]}


def _sandbox_from_2(sandbox: Json, table: Json) -> Json:
    return _with_separate_rows(_with_same_cross(_as_it_looked(sandbox, table), table))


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


def _with_new_notes(table: Json) -> Json:
    """Reword the notes that were stored in words for which the catalog no longer has a translation."""
    notes = [note | {"message": _REWORDED_NOTES.get(note["message"], note["message"])} for note in table["notes"]]
    return table | {"notes": notes}


def _with_separate_rows(sandbox: Json) -> Json:
    """Take every row as a case of its own, as version 2 did.

    Groups would change the p-values, the folds and the held-out rows, and their column would no longer be a feature.
    """
    return sandbox | {"design": {"guess_group": False, "guess_time": False}}


_STEPS = {1: _from_1, 2: _from_2}
VERSION = max(_STEPS) + 1


def migrated(document: Json) -> Json:
    for version in range(document["version"], VERSION):
        document = _STEPS[version](document)
    return document
