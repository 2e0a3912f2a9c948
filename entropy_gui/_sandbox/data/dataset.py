"""The table as it is scored: edits applied, classes assigned, some rows held out."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import numpy as np

from entropy_gui._i18n import _, language
from entropy_gui._sandbox.analysis.routing import ByClass, Rows
from entropy_gui._sandbox.cache import Recent
from entropy_gui._sandbox.data.classes import classes_of
from entropy_gui._sandbox.data.formatting import short_cut, value_text
from entropy_gui._sandbox.data.roles import names_rows
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Table
from entropy_gui._sandbox.state import Cuts, Edits, Holdout, Sandbox, Split, Target

_NAMED_VALUES = 6


class Dataset:
    def __init__(self, table: Table, edits: Edits, target: Target, holdout: Holdout) -> None:
        self.table, self.edits, self.target, self._holdout = table, edits, target, holdout
        self.name = _(table.name) if table.built_in else table.name
        self._columns: dict[int, Column] = {}
        self._cut_texts: dict[tuple[int, float], str] = {}
        self.classes = classes_of(table.columns[target.column], self.column(target.column), target)
        self.features = [i for i, column in enumerate(table.columns) if i != target.column and not column.ignored]

    def column(self, index: int) -> Column:
        """The column with its edits, in the interface language."""
        if index not in self._columns:
            column = self.table.columns[index]
            cells = [(row, value) for i, row, value in self.edits.cells if i == index]
            if cells or self.edits.added:
                blanks = np.full(self.edits.added, np.nan if column.ordered else BLANK_CODE, column.values.dtype)
                column = replace(column, values=np.concatenate([column.values, blanks]))
                for row, value in cells:
                    column.values[row] = value
            if self.table.built_in:
                column = replace(column, name=_(column.name), labels=tuple(map(_, column.labels)))
            self._columns[index] = column
        return self._columns[index]

    def name_of(self, index: int) -> str:
        name = self.table.columns[index].name
        return _(name) if self.table.built_in else name

    def is_identifier(self, feature: int) -> bool:
        return len(self.features) > 1 and names_rows(self.table.columns[feature])

    @cached_property
    def blank_class_rows(self) -> int:
        return int(np.count_nonzero(self.classes.of_row == BLANK_CODE))

    @cached_property
    def _parts(self) -> tuple[ByClass, ByClass]:
        training = self.classes.of_row.copy()
        held: Rows = np.empty(0, dtype=np.intp)
        if self._holdout.share:
            # RandomState's stream is frozen, so a saved seed holds out the same rows with every NumPy.
            shuffled = np.random.RandomState(self._holdout.seed).permutation(self.table.row_count)
            shuffled = shuffled[training[shuffled] != BLANK_CODE]
            held = np.sort(shuffled[: min(round(self._holdout.share * len(shuffled)), len(shuffled) - 1)])
        training[list(self.edits.removed)] = BLANK_CODE
        held_classes = training[held]
        training[held] = BLANK_CODE
        every = range(len(self.classes.names))
        return tuple(np.flatnonzero(training == k) for k in every), tuple(held[held_classes == k] for k in every)

    @property
    def training(self) -> ByClass:
        return self._parts[0]

    @property
    def held_out(self) -> ByClass:
        return self._parts[1]

    def cut_text(self, feature: int, cut: float) -> str:
        if (feature, cut) not in self._cut_texts:
            if len(self._cut_texts) > 10_000:
                self._cut_texts = {}
            column = self.column(feature)
            self._cut_texts[feature, cut] = value_text(column, short_cut(column, cut))
        return self._cut_texts[feature, cut]

    def group_text(self, feature: int, codes: tuple[int, ...], whole: bool = False) -> str:
        labels = self.column(feature).labels
        shown = codes if whole else codes[:_NAMED_VALUES]
        return ", ".join(labels[code] for code in shown) + (f" +{len(codes) - len(shown)}" if shown != codes else "")

    def branch_text(self, split: Split, branch: int, named: bool = False, whole: bool = False) -> str:
        """The rule of one block: "≤ 3.5" or "Sunny"; if named, "x ≤ 3.5" or "Outlook = Sunny"."""
        name = self.name_of(split.feature) if named else ""
        if not isinstance(split, Cuts):
            values = self.group_text(split.feature, split.groups[branch], whole)
            if not named:
                return values
            return f"{name} = {values}" if len(split.groups[branch]) == 1 else f"{name} ∈ {{{values}}}"
        cuts = sorted(split.cuts)
        if not cuts:
            return _("All rows")
        low, high = (self.cut_text(split.feature, cuts[i]) if 0 <= i < len(cuts) else "" for i in (branch - 1, branch))
        if low and high:
            return f"{low} < {name} ≤ {high}" if named else f"{low} – {high}"
        return f"{name} > {low}".strip() if low else f"{name} ≤ {high}".strip()

    def rules_text(self, rules: Iterable[tuple[Split, int]]) -> str:
        """The way to a node, from the split and the branch taken at each level."""
        texts = (self.branch_text(split, branch, named=True, whole=True) for split, branch in rules)
        return _(" and ").join(texts) or _("All rows")


_datasets: Recent[Dataset] = Recent(3)


def dataset_of(sandbox: Sandbox) -> Dataset:
    table, choices = sandbox.table, (sandbox.edits, sandbox.target, sandbox.holdout)
    return _datasets.get(table, (*choices, language() if table.built_in else ""), lambda: Dataset(table, *choices))
