"""Convert a sandbox and its view to plain JSON values, and back. The keys are the fields of the state's records.

A state is read whole if it is valid. If it is not, it is rebuilt one part at a time, and each part that cannot be used
keeps its default. A bad setting therefore never costs the table, the tree or another scene.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple, TypeVar

import msgspec

from entropy_gui._errors import UserError
from entropy_gui._files.saved.migrations import Json
from entropy_gui._files.saved.validity import check_sandbox, check_split, check_view, require
from entropy_gui._frozen import replace
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.edits.table_edits import checked, start
from entropy_gui._sandbox.state import NO_FEATURE, Sandbox, View
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node, Split, branch_count

T = TypeVar("T", Sandbox, View)

_INVALID = (msgspec.ValidationError, LookupError, ValueError, TypeError, AttributeError, ArithmeticError, UserError)
_FIELDS = {field.name: field.type for field in fields(Sandbox) if field.name not in ("table", "cache")}
_TREES = ("root", "unpruned")
# What to call a part that was repaired. Any other goes by its key.
_PART_NAMES = {
    "target": N_("the target"),
    "feature": N_("the feature on the strip"),
    "edits": N_("the what-if edits"),
    "score": N_("the score"),
    "holdout": N_("the held-out rows"),
    "filters": N_("the filter on the rows"),
    "weight": N_("the weight"),
    "root": N_("the tree or its cuts"),
    "unpruned": N_("the pruned branches"),
    "path": N_("the selected node"),
    "lab": N_("the lab"),
    "view": N_("the view"),
    "sort_column": N_("the order of the table"),
    "against": N_("the plane's second feature"),
}


class SavedState(NamedTuple):
    sandbox: Sandbox
    view: View
    repaired: tuple[str, ...]  # the names of the parts that could not be used as they were saved


def state_json(sandbox: Sandbox, view: View) -> Json:
    """Return a sandbox and its view as JSON values, without the table."""
    plain: Json = msgspec.to_builtins({name: getattr(sandbox, name) for name in _FIELDS} | {"view": view})
    return plain


def state_from(saved: Json, table: Table) -> SavedState:
    """Return the state that was saved for a table, repaired where it has to be."""
    reader = _StateReader(saved, table)
    sandbox = reader.sandbox()
    view = reader.view(sandbox)
    names = (_(_PART_NAMES[key]) if key in _PART_NAMES else _("“{name}”", name=key) for key in reader.repaired)
    return SavedState(sandbox, view, tuple(dict.fromkeys(names)))


class _StateReader:
    def __init__(self, saved: Json, table: Table) -> None:
        self._saved, self._table = dict(saved), table
        self.repaired: list[str] = []
        with suppress(*_INVALID):
            self._saved["edits"] = _with_blank_cells(saved["edits"])

    def sandbox(self) -> Sandbox:
        values = {}
        for name in (name for name in _FIELDS if name in self._saved):
            with suppress(*_INVALID):
                values[name] = self._value(name)
        if values.keys() == _FIELDS.keys() & self._saved.keys():
            with suppress(*_INVALID):
                return _with_its_feature(Sandbox(self._table, **values))
        return self._rebuilt(values)

    def _rebuilt(self, values: dict[str, Any]) -> Sandbox:
        """Start from the bare table, and take over each saved part that leaves the sandbox valid."""
        sandbox = self._bare(values)
        for name in _FIELDS:
            if name in self._saved and name not in ("target", "feature"):
                sandbox = self._with_part(sandbox, name, self._saved[name], check_sandbox)
        shown = checked(replace(sandbox, feature=values.get("feature", NO_FEATURE)))
        if shown.feature != values.get("feature"):
            self.repaired.append("feature")
        return shown

    def _bare(self, values: dict[str, Any]) -> Sandbox:
        """Return a sandbox with only a target. Some targets can be scored only with their own score or what-ifs."""
        for names in (("target", "score", "edits"), ("target", "score"), ("target",)):
            with suppress(*_INVALID):
                sandbox = Sandbox(self._table, feature=0, **{name: values[name] for name in names})
                check_sandbox(sandbox)
                return sandbox
        self.repaired.append("target")
        return start(self._table, weight=None)

    def view(self, sandbox: Sandbox) -> View:
        view, saved = View(), self._saved.get("view")
        if not isinstance(saved, dict):
            self.repaired.append("view")
            return view
        for name in (field.name for field in fields(View) if field.name in saved):
            view = self._with_part(view, name, saved[name], lambda changed: check_view(changed, sandbox))
        return view

    def _with_part(self, state: T, name: str, saved: Any, check: Callable[[T], None]) -> T:
        """Return the state with one more part. Of a record that is not valid as a whole, its valid fields are kept."""

        def tried(part: Any) -> T:
            check(changed := replace(state, **{name: part}))
            return changed

        kind = next(field.type for field in fields(state) if field.name == name)
        with suppress(*_INVALID):
            return tried(self._value(name) if isinstance(state, Sandbox) else msgspec.convert(saved, kind))
        self.repaired.append(name)
        if is_dataclass(getattr(state, name)) and isinstance(saved, dict) and name not in _TREES:
            for key in saved:
                with suppress(*_INVALID):
                    state = tried(msgspec.convert(msgspec.to_builtins(getattr(state, name)) | {key: saved[key]}, kind))
        return state

    def _value(self, name: str) -> Any:
        saved = self._saved[name]
        if name not in _TREES:
            return msgspec.convert(saved, _FIELDS[name])
        return None if name == "unpruned" and saved is None else self._node(saved, name)

    def _split(self, saved: Json, part: str) -> Split | None:
        try:
            ordered = self._table.columns[saved["feature"]].ordered
            split = msgspec.convert(saved, Cuts) if ordered else msgspec.convert(saved, Groups)
            check_split(split, self._table)
        except _INVALID:
            self.repaired.append(part)
            return None
        return split

    def _node(self, saved: Json, part: str) -> Node:
        """Return a subtree. A node whose split cannot be used becomes a leaf, and the rest of the tree stays."""
        drafts = tuple(split for draft in saved["drafts"] if (split := self._split(draft, part)))
        split = self._split(saved["split"], part) if saved["split"] else None
        if split and len(saved["children"]) == branch_count(split) > 1:
            return Node(split, tuple(self._node(child, part) for child in saved["children"]), drafts)
        if split or saved["children"]:
            self.repaired.append(part)
        return Node(drafts=drafts)


def _with_its_feature(sandbox: Sandbox) -> Sandbox:
    check_sandbox(sandbox)
    require(checked(sandbox).feature == sandbox.feature)
    return sandbox


def _with_blank_cells(edits: Json) -> Json:
    """Put back the NaN of each number that a what-if has blanked, which JSON writes as null."""
    return edits | {"cells": [[math.nan if part is None else part for part in cell] for cell in edits["cells"]]}
