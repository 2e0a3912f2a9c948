"""Declare which fields of the state refer to a column, and make them follow that column to another table.

The state refers to a column by its index, which changes when a file is reloaded or a typed table is rearranged. Every
field that holds such an index says so in its type:

    column: Annotated[int | None, ColumnReference(lost=N_("Rows are no longer grouped: {cause}."))] = None

The field may stand in `Sandbox` or `View`, or in a record (or a tuple of records) that one of them holds. Reloading,
undo, opening, saving and the rules for roles all find it from there.
"""

from collections.abc import Callable, Iterator
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar

from entropy_gui._frozen import Frozen, replace

T = TypeVar("T")


class ColumnReference(Frozen):
    """Mark a field that holds the index of a column."""

    lost: str = ""  # tells the user that a reload has lost the column; it may mention the {cause}
    role: bool = False  # the column is set aside for this job, so it is not a feature and has no other role
    values: tuple[str, ...] = ()  # the other fields of the record that hold a value of this column
    any_kind: bool = False  # the reference survives if the column is read as another kind


class Reference(NamedTuple):
    """A reference in a state has a declaration, a column, and the values of that column that stand beside it."""

    declared: ColumnReference
    column: int
    values: tuple[Any, ...]


Move = Callable[[Reference], Reference | None]  # None if the reference is lost


@cache
def _declared_in(kind: type) -> list[tuple[Field[Any], ColumnReference]]:
    every = fields(kind) if is_dataclass(kind) else ()
    marks = [(field, mark) for field in every for mark in getattr(field.type, "__metadata__", ())]
    return [(field, mark) for field, mark in marks if isinstance(mark, ColumnReference)]


def _own_references(record: Any) -> Iterator[tuple[Field[Any], Reference]]:
    kind: type = type(record)
    for field, declared in _declared_in(kind):
        if (column := getattr(record, field.name)) is not None:
            yield field, Reference(declared, column, tuple(getattr(record, name) for name in declared.values))


def _records_in(value: object) -> tuple[Any, ...]:
    """Return the records in a field's value that can refer to columns."""
    items = value if isinstance(value, tuple) else (value,)
    kind: type = type(items[0] if items else None)
    return items if _declared_in(kind) else ()


def references_in(state: Any) -> Iterator[Reference]:
    """Yield every reference to a column in a sandbox or a view, apart from those of the tree and the what-ifs."""
    for _field, reference in _own_references(state):
        yield reference
    for field in fields(state):
        for record in _records_in(getattr(state, field.name)):
            yield from references_in(record)


def _moved_record(record: Any, move: Move) -> Any:
    """Return the record with its own references moved, or None if it has lost a column that it cannot do without."""
    changes: dict[str, Any] = {}
    for field, old in _own_references(record):
        names = (field.name, *old.declared.values)
        if new := move(old):
            changes |= zip(names, (new.column, *new.values), strict=True)
        elif field.default is MISSING:
            return None
        else:
            changes |= {other.name: other.default for other in fields(record) if other.name in names}
    return replace(record, **changes) if changes else record


def moved(state: T, move: Move) -> T:
    """Return a sandbox or a view with each reference replaced by `move(reference)`.

    A lost reference goes back to its default. If it has none, the record that holds it is dropped. The target and
    the feature cannot be dropped, so `move` must find a column for them.
    """
    changed = _moved_record(state, move)
    assert changed is not None
    changes: dict[str, Any] = {}
    for field in fields(changed):
        value = getattr(changed, field.name)
        if records := _records_in(value):
            kept = tuple(new for record in records if (new := _moved_record(record, move)))
            changes[field.name] = kept if isinstance(value, tuple) else next(iter(kept), field.default)
    result: T = replace(changed, **changes)
    return result


def without_role(state: T, column: int, but: ColumnReference | None = None) -> T:
    """Return the sandbox with a column released from every role that it has, apart from the role `but`."""

    def move(reference: Reference) -> Reference | None:
        released = reference.column == column and reference.declared.role and reference.declared is not but
        return None if released else reference

    return moved(state, move)
