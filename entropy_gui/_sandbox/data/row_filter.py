"""Decide which rows pass the filters of "Only these rows", and put those filters into words."""

import operator
from collections.abc import Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import short_cut, value_text
from entropy_gui._sandbox.data.table import Column, Table
from entropy_gui._sandbox.state import Comparison, RowFilter
from entropy_gui._scoring.arrays import Mask, Values, is_blank

_BOUNDS = {
    Comparison.BELOW: operator.lt,
    Comparison.AT_MOST: operator.le,
    Comparison.ABOVE: operator.gt,
    Comparison.AT_LEAST: operator.ge,
}
_SIGNS = {Comparison.AT_MOST: "≤", Comparison.AT_LEAST: "≥", Comparison.IS_NOT: "≠"}
_NAMED_VALUES = 6


class Clause(Frozen):
    """A clause is tested, shown and removed as one. It is a bound, or all of a column's = or != together."""

    filters: tuple[RowFilter, ...]

    @property
    def column(self) -> int:
        return self.filters[0].column

    @property
    def comparison(self) -> Comparison:
        return self.filters[0].comparison

    @property
    def is_bound(self) -> bool:
        return self.comparison in _BOUNDS

    @property
    def values(self) -> list[float]:
        return [each.value for each in self.filters if each.value is not None]

    @property
    def keeps_blanks(self) -> bool:
        names_blank = len(self.values) < len(self.filters)
        if self.is_bound:
            return self.filters[0].or_blank
        return names_blank if self.comparison is Comparison.IS else not names_blank

    def holds(self, cells: Values) -> Mask:
        """Return which of a column's cells pass."""
        if self.is_bound:
            passes = _BOUNDS[self.comparison](cells, self.values[0])
        else:
            passes = np.isin(cells, self.values, invert=self.comparison is Comparison.IS_NOT)
        return np.where(is_blank(cells), self.keeps_blanks, passes)

    def text(self, column: Column, whole: bool = False) -> str:
        """Write the clause, as in "price ≤ 2000" or "region ∈ {east, north}". Only a `whole` one names every value."""
        name, values, is_not = column.name, self.values, self.comparison is Comparison.IS_NOT
        if not values:
            return _("{name} has a value", name=name) if is_not else _("{name} is blank", name=name)
        if self.comparison in (Comparison.AT_MOST, Comparison.ABOVE):
            values = [short_cut(column, values[0])]
        texts = [value_text(column, value) for value in (values if whole else values[:_NAMED_VALUES])]
        if len(values) == 1:
            text = f"{name} {_SIGNS.get(self.comparison, self.comparison)} {texts[0]}"
        else:
            more = f" +{len(values) - len(texts)}" if len(texts) < len(values) else ""
            text = f"{name} {'∉' if is_not else '∈'} {{{', '.join(texts)}{more}}}"
        if self.keeps_blanks == is_not:
            return text
        return _("{condition} and not blank", condition=text) if is_not else _("({condition} or blank)", condition=text)


def clauses_of(filters: Sequence[RowFilter]) -> list[Clause]:
    """Return the clauses that a row must all pass, in the order in which they were first given."""
    together: dict[object, list[RowFilter]] = {}
    for each in filters:
        key = each if each.comparison in _BOUNDS else (each.column, each.comparison)
        together.setdefault(key, []).append(each)
    return [Clause(tuple(group)) for group in together.values()]


def passing(table: Table, filters: Sequence[RowFilter]) -> Mask:
    """Return which of the table's rows pass. What-ifs do not count, so a mark cannot be dragged out of sight."""
    passes = np.ones(table.row_count, dtype=bool)
    for clause in clauses_of(filters):
        passes &= clause.holds(table.columns[clause.column].values)
    return passes
