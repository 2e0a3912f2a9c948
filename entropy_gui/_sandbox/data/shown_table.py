"""Show a table as the user sees it: with its what-ifs, in the interface language, and with its splits in words."""

import math
from collections.abc import Iterable

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.added_columns import cells_of, inputs_of
from entropy_gui._sandbox.data.formatting import short_cut, value_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Table
from entropy_gui._sandbox.state import Edits, RowFilter, Weight
from entropy_gui._scoring.arrays import Values, is_blank
from entropy_gui._scoring.trees.tree import Cuts, Split

_NAMED_VALUES = 6
_CUTS_BEFORE_SORTING = 500  # so many are written only for a large tree, which repays the sort


class ShownTable:
    """A `Dataset` builds on this. Nothing here depends on the target or on which rows are held out."""

    def __init__(self, table: Table, edits: Edits, weight: Weight | None, filters: tuple[RowFilter, ...]) -> None:
        self.table, self.edits, self.weight = table, edits, weight
        self.name = _(table.name) if table.built_in else table.name
        self.filters = filters
        self._columns: dict[int, Column] = {}
        self._cut_texts: dict[tuple[int, float], str] = {}
        self._ascending: dict[int, Values] = {}
        self._whole_ranges: dict[int, tuple[float, float] | None] = {}
        self._with_blanks: dict[int, bool] = {}

    def column(self, index: int) -> Column:
        """Return a column with its edits, in the interface language."""
        if index not in self._columns:
            column = self.table.columns[index]
            cells = [(row, value) for i, row, value in self.edits.cells if i == index]
            if cells or self.edits.added:
                weighs = self.weight is not None and self.weight.column == index
                unset = BLANK_CODE if not column.ordered else 1 if weighs else np.nan
                added = np.full(self.edits.added, unset, column.values.dtype)
                column = replace(column, values=np.concatenate([column.values, added]))
                for row, value in cells:
                    column.values[row] = value
                if column.strays is not None:  # an edited cell is no longer what the file wrote
                    edited = np.isin(np.arange(len(column.strays)), [row for row, _value in cells])
                    column = replace(column, strays=np.where(edited, BLANK_CODE, column.strays))
            if column.formula and self.edits.cells:  # a what-if in an input carries through, unless it is overruled
                column = replace(
                    column, values=cells_of(column.formula, [*map(self.values, inputs_of(self.table, index))])
                )
                for row, value in cells:
                    column.values[row] = value
            if self.table.built_in or column.formula:
                column = replace(column, name=self.name_of(index), labels=tuple(map(_, column.labels)))
            self._columns[index] = column
        return self._columns[index]

    def name_of(self, index: int) -> str:
        name = self.table.columns[index].name
        return _(name) if self.table.built_in else name

    def values(self, index: int) -> Values:
        return self.column(index).values

    def has_blanks_in(self, feature: int) -> bool:
        if feature not in self._with_blanks:
            self._with_blanks[feature] = bool(is_blank(self.values(feature)).any())
        return self._with_blanks[feature]

    @property
    def all_rows_name(self) -> str:
        """Return what to call the rows at the root, which under a filter are not all of the table's."""
        return _("Filtered rows") if self.filters else _("All rows")

    def cut_text(self, feature: int, cut: float) -> str:
        if (feature, cut) not in self._cut_texts:
            if len(self._cut_texts) > 10_000:
                self._cut_texts = {}
            column = self.column(feature)
            if len(self._cut_texts) > _CUTS_BEFORE_SORTING and feature not in self._ascending:
                self._ascending[feature] = np.sort(column.values)
            if (values := self._ascending.get(feature)) is not None:  # only the cut's neighbours limit its rounding
                above = int(values.searchsorted(cut, "right"))
                column = replace(column, values=values[max(above - 1, 0) : above + 1])
            self._cut_texts[feature, cut] = value_text(column, short_cut(column, cut))
        return self._cut_texts[feature, cut]

    def cut_name(self, feature: int, cut: float) -> str:
        """Name a cut as a rival of others: "x ≤ 3.5", or just "x" if it holds only 0 and 1 and so has one cut."""
        name = self.name_of(feature)
        return name if self.flag_text(feature, -np.inf, cut) else f"{name} ≤ {self.cut_text(feature, cut)}"

    def flag_text(self, feature: int, low: float, high: float) -> str:
        """Return the one value above `low` and up to `high` if a feature holds only 0 and 1, and otherwise nothing."""
        if self._whole_range(feature) != (0, 1):
            return ""
        inside = [value for value in (0.0, 1.0) if low < value <= high]
        return value_text(self.column(feature), inside[0]) if len(inside) == 1 else ""

    def _whole_range(self, feature: int) -> tuple[float, float] | None:
        """Return a feature's lowest and highest value if all its values are whole numbers, and otherwise None."""
        if feature not in self._whole_ranges:
            column = self.column(feature)
            known = column.values[column.known()]
            is_whole = column.kind is Kind.NUMERIC and len(known) and (known == np.floor(known)).all()
            self._whole_ranges[feature] = (known.min(), known.max()) if is_whole and abs(known).max() < 2**52 else None
        return self._whole_ranges[feature]

    def bin_text(self, split: Cuts, branch: int) -> str:
        """Name a block by the values in it. Whole numbers read "4–5", where the rule of the block is "3 – 5.5"."""
        ends, column = self._whole_range(split.feature), self.column(split.feature)
        if ends is None or not split.cuts or branch == split.block_count:
            return self.branch_text(split, branch)
        cuts = sorted(split.cuts)
        low = math.floor(cuts[branch - 1]) + 1 if branch else ends[0]
        high = math.floor(cuts[branch]) if branch < len(cuts) else ends[1]
        is_round = all(cut and cut % 1000 == 0 for cut in cuts)  # "> 150000" is easier to read than "≥ 150001"
        if low > high or is_round:
            return self.branch_text(split, branch)
        first, last = (value_text(column, end).replace("-", "−") for end in (low, high))
        if low == high:
            text = first
        elif branch in (0, len(cuts)):
            text = f"≥ {first}" if branch else f"≤ {last}"
        else:
            text = _("{low} to {high}", low=first, high=last) if first.startswith("−") else f"{first}–{last}"
        takes_blanks = branch == split.blanks_join and self.has_blanks_in(split.feature)
        return _("{rule} or blank", rule=text) if takes_blanks else text

    def group_text(self, feature: int, codes: tuple[int, ...], whole: bool = False) -> str:
        labels = self.column(feature).labels
        shown = codes if whole else codes[:_NAMED_VALUES]
        return ", ".join(labels[code] for code in shown) + (f" +{len(codes) - len(shown)}" if shown != codes else "")

    def branch_text(self, split: Split, branch: int, named: bool = False, whole: bool = False) -> str:
        """Write the rule of one block: "≤ 3.5" or "Sunny", or if it is named, "x ≤ 3.5" or "Outlook = Sunny"."""
        rule = self._rule_of_values(split, branch, named, whole)
        if branch == split.blanks_join and self.has_blanks_in(split.feature):
            return _("{rule} or blank", rule=rule)
        return rule

    def _rule_of_values(self, split: Split, branch: int, named: bool, whole: bool) -> str:
        name = self.name_of(split.feature) if named else ""
        if branch == split.block_count:
            return _("{name} is blank", name=name) if named else _("blank")
        if not isinstance(split, Cuts):
            values = self.group_text(split.feature, split.groups[branch], whole)
            if not named:
                return values
            return f"{name} = {values}" if len(split.groups[branch]) == 1 else f"{name} ∈ {{{values}}}"
        cuts = sorted(split.cuts)
        if not cuts and split.blanks:
            return _("{name} has a value", name=name) if named else _("any value")
        if not cuts:
            return self.all_rows_name
        edges = [-np.inf, *cuts, np.inf]
        if flag := self.flag_text(split.feature, edges[branch], edges[branch + 1]):
            return f"{name} = {flag}".strip()
        low, high = (self.cut_text(split.feature, cuts[i]) if 0 <= i < len(cuts) else "" for i in (branch - 1, branch))
        if low and high:
            return f"{low} < {name} ≤ {high}" if named else f"{low} – {high}"
        return f"{name} > {low}".strip() if low else f"{name} ≤ {high}".strip()

    def conditions_text(self, conditions: Iterable[tuple[Split, int]]) -> str:
        """Write the way to a node, given the split and the branch taken at each level."""
        steps, texts = list(conditions), []
        for split, branch in steps:
            text = self.branch_text(split, branch, named=True, whole=True)
            is_either = branch == split.blanks_join and self.has_blanks_in(split.feature)
            texts.append(f"({text})" if is_either and len(steps) > 1 else text)
        return _(" and ").join(texts) or self.all_rows_name
