"""Bringing the document of an older file up to the present version."""

from typing import Any

Json = dict[str, Any]


def _from_1(document: Json) -> Json:
    """Version 1 has no weights, blank branches or limits, which is what the absence of their keys means."""
    return document | {"held_out_late": document["holdout"].get("late", False), "root": document["tree"]}


def _from_2(document: Json) -> Json:
    """Version 2 took every row as a case of its own. Groups would change a tree's figures or the held-out rows."""
    scenes = [_with_separate_rows(scene) for scene in document.get("scenes", [])]
    table, *tables = map(_with_stray_texts, [document["table"], *document.get("tables", [])])
    return _with_separate_rows(document) | {"scenes": scenes, "table": table, "tables": tables}


def _with_stray_texts(table: Json) -> Json:
    """Move the words among a column's numbers out of its labels, where version 2 kept them."""
    columns = [
        column | {"labels": [], "stray_texts": column["labels"]} if column["strays"] else column
        for column in table["columns"]
    ]
    return table | {"columns": columns}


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
