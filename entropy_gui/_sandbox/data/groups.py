"""Settle which rows belong together, such as one customer's months, and which column holds the time.

A tree that has seen a customer's January recognises February by the age and the income, and so looks far better than
it will on new customers. Rows that belong together therefore stay in one fold, and count as one case. They are those
that share a value of a group column, or else those that are copies of each other.
"""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._sandbox.cache import Cache
from entropy_gui._sandbox.data.group_guess import GroupKey, guess_groups, guess_time
from entropy_gui._sandbox.data.roles import names_rows
from entropy_gui._sandbox.data.table import Column, Table
from entropy_gui._sandbox.state import Design
from entropy_gui._scoring.arrays import Indices, is_blank
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.unseen.copies import group_copies, row_hashes

_FEWEST_ROWS = 31  # nothing is guessed about a smaller table
_found: WeakKeyDictionary[Table, Cache] = WeakKeyDictionary()  # a what-if edit keeps the table, and so its structure


@dataclass(frozen=True, eq=False)
class Structure:
    """Hold the groups and the time of a table, as the user named them or as they were guessed."""

    key: GroupKey | None = None
    time: int | None = None
    guessed_key: GroupKey | None = None  # even if the user has chosen otherwise
    columns: tuple[Column, ...] = field(default=(), repr=False)
    seeks_copies: bool = False

    @classmethod
    def of(cls, table: Table, design: Design, target: int, taken: frozenset[int], counted: bool) -> "Structure":
        """Settle the structure. `taken` are the columns that have a role, and so are not guessed to have another."""

        def settle() -> "Structure":
            columns = dict(enumerate(table.columns))
            # An added column is constant wherever its inputs are, which says nothing about groups.
            columns = {index: column for index, column in columns.items() if index == target or not column.formula}
            free = {index: column for index, column in columns.items() if index not in taken}
            guesses = table.row_count >= _FEWEST_ROWS and not (table.built_in or table.scratch or counted)
            guessed = guess_groups(columns, list(free), target) if guesses else None
            if guessed and all(free[index].ignored or index in guessed.columns for index in free):
                guessed = None  # it is the only feature
            key, time = guessed if design.guess_group else None, design.time
            if design.group is not None:
                key = GroupKey((design.group,), is_label=True)
            if time is None and design.guess_time and guesses:
                time = guess_time(free)
            return cls(key, time, guessed, table.columns, guesses and design.guess_group)

        return _found.setdefault(table, Cache()).get("structure", 2, (design, target, taken, counted), settle)

    @property
    def labels(self) -> frozenset[int]:
        """Return the column that only names the groups, if there is one. It is not a feature."""
        return frozenset(self.key.columns if self.key and self.key.is_label else ())

    @cached_property
    def groups(self) -> Indices | None:
        """Return the number of each row's group, or None if every row is a case of its own."""
        if self.key:
            return _group_numbers([self.columns[index] for index in self.key.columns])
        if not self.seeks_copies:
            return None
        contents = [column.values for column in self.columns if not (_is_serial(column) or column.formula)]
        return group_copies(contents) if contents else None


def _is_serial(column: Column) -> bool:
    """Tell whether a column gives every row a name or a number of its own, which would hide that rows are copies."""
    return names_rows(column) and (column.ordered or len(column.labels) == len(column.values))


def _group_numbers(columns: list[Column]) -> Indices:
    """Number the groups of rows that agree in these columns. A row that is blank in all is a group by itself."""
    _keys, first, groups = np.unique(row_hashes([column.values for column in columns]), True, True)
    alone = np.logical_and.reduce([is_blank(column.values) for column in columns])
    first_row = np.where(alone, np.arange(len(groups)), first[groups])
    return np.unique(first_row, return_inverse=True)[1]
