"""Prepare the table for scoring: apply the edits, assign outcomes and weights, and hold some rows out."""

import math

import numpy as np

from entropy_gui._i18n import _, language
from entropy_gui._sandbox.data.added_columns import tied_to_target
from entropy_gui._sandbox.data.classes import Classes, classes_of, default_event
from entropy_gui._sandbox.data.formatting import figure, measure_text
from entropy_gui._sandbox.data.groups import Structure
from entropy_gui._sandbox.data.roles import YES, names_rows
from entropy_gui._sandbox.data.row_filter import Clause, clauses_of, passing
from entropy_gui._sandbox.data.scales import has_own_order
from entropy_gui._sandbox.data.shown_table import ShownTable
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Table
from entropy_gui._sandbox.data.target import Measure
from entropy_gui._sandbox.data.target_guess import TargetGuess, guess_target
from entropy_gui._sandbox.data.weights import holds_counts, weights_of
from entropy_gui._sandbox.mode import is_for_study
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Design, Edits, Holdout, RowFilter, Sandbox, Target, Weight
from entropy_gui._scoring.arrays import Indices, Values
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.unseen.figures import Examiner
from entropy_gui._scoring.unseen.folds import random_share

_ROWS_TO_TELL_NAMES = 6  # the first few categories that are typed often all differ


def _with_classes_to_come(classes: Classes, column: Column) -> Classes:
    """Add the classes that a half-typed table still lacks, as “…” with no rows, so that it can be scored."""
    if (missing := 2 - len(classes.names)) <= 0:
        return classes
    blank = math.nan if column.ordered else float(BLANK_CODE)
    marks = (1, 0) if classes.names and classes.names[0].casefold() in YES else (0, 1)
    return Classes(classes.names + ("…",) * missing, classes.cell_values + (blank,) * missing, classes.of_row, marks)


class Dataset(ShownTable):
    """A dataset adds what scoring needs: the features, the outcomes, and the training and held-out rows."""

    def __init__(
        self,
        table: Table,
        edits: Edits,
        target: Target,
        measured: bool,
        weight: Weight | None,
        holdout: Holdout,
        design: Design,
        taken: frozenset[int],
        filters: tuple[RowFilter, ...],
    ) -> None:
        super().__init__(table, edits, weight, filters)
        self.target, self._holdout = target, holdout
        self._categories: dict[int, frozenset[int]] = {}
        self._sorted_by_rate: dict[int, bool] = {}
        original, shown = table.columns[target.column], self.column(target.column)
        self.measure = Measure.of(original, shown) if measured else None
        self.classes = self.measure.as_one_class(shown.name) if self.measure else classes_of(original, shown, target)
        if table.grid and not self.measure:
            self.classes = _with_classes_to_come(self.classes, shown)
        self.outcomes: Values = self.measure.outcomes if self.measure else self.classes.of_row
        self.counted = weight is not None and weight.counts
        self.weights = weights_of(self.column(weight.column), weight.counts, 0) if weight else None
        self.structure = Structure.of(table, design, target.column, taken, self.counted)
        self.tied_to_target = tied_to_target(table, target.column)
        taken |= self.structure.labels | self.tied_to_target
        self.features = [i for i, column in enumerate(table.columns) if i not in taken and not column.ignored]
        self.tie_winner = self._class_of(target.tie_winner)

    def _class_of(self, value: float | None) -> int | None:
        return self.classes.cell_values.index(value) if value in self.classes.cell_values else None

    @cached_property
    def event(self) -> int | None:
        """Return the class whose rate is shown."""
        if (chosen := self._class_of(self.target.event)) is not None:
            return chosen
        rows = self._scored_rows
        counts = np.bincount(self.classes.of_row[rows.rows], rows.weights, 2).astype(np.float64)
        return default_event(self.classes, self.class_labels, counts)

    @property
    def class_labels(self) -> tuple[str, ...]:
        """Return the names of the classes. Those of an example are not translated."""
        column = self.table.columns[self.target.column]
        return column.labels if self.table.built_in and not column.ordered else self.classes.names

    def figure(self, value: float, digits: int = 4) -> str:
        """Write a score or an impurity. A variance is in the target's unit, squared, so it may be of any size."""
        return measure_text(value) if self.measure else figure(value, digits)

    def categories_in_use(self, feature: int) -> frozenset[int]:
        if feature not in self._categories:
            codes = self.values(feature)[np.append(self.training.rows, self.held_out.rows)]
            self._categories[feature] = frozenset(np.flatnonzero(np.bincount(codes + 1)[1:]).tolist())
        return self._categories[feature]

    @cached_property
    def has_blanks(self) -> bool:
        return any(map(self.has_blanks_in, self.features))

    def sorts_by_rate(self, feature: int) -> bool:
        """Return whether a feature's categories are shown by their rate or mean, from the highest.

        They are if they have no order of their own. A table for study keeps the order in which a book lists them.
        """
        if feature not in self._sorted_by_rate:
            column = self.table.columns[feature]
            labels = column.labels[: len(column.labels) - column.added_labels]
            has_trend = self.measure is not None or self.event is not None
            self._sorted_by_rate[feature] = has_trend and not is_for_study(self.table) and not has_own_order(labels)
        return self._sorted_by_rate[feature]

    def is_identifier(self, feature: int) -> bool:
        column = self.table.columns[feature]
        too_early = self.table.grid and not column.ordered and column.known().sum() < _ROWS_TO_TELL_NAMES
        return len(self.features) > 1 and not too_early and names_rows(column)

    @cached_property
    def blank_target_rows(self) -> int:
        """Count the rows with a blank target. Those at the end of a typed table are only unfinished."""
        blank = self.classes.of_row == BLANK_CODE
        return int(np.count_nonzero(np.trim_zeros(~blank, "b") == 0 if self.table.grid else blank))

    @cached_property
    def _scored_rows(self) -> Sample:
        """Return the rows that have a target and a weight, including those that a what-if has deleted."""
        rows = Sample(np.flatnonzero(self.classes.of_row != BLANK_CODE))
        return rows if self.weights is None else rows.with_weights(self.weights[rows.rows])

    @cached_property
    def groups(self) -> Indices | None:
        """Return the number of each row's group, or None if every row is a case of its own."""
        groups = self.structure.groups
        return None if groups is None else np.append(groups, groups.max() + 1 + np.arange(self.edits.added))

    @cached_property
    def examiner(self) -> Examiner:
        """Return what marks predictions for this table's rows."""
        return Examiner(self.outcomes, self.event, self.tie_winner, self.counted, self.groups)

    @cached_property
    def _unfiltered_parts(self) -> tuple[Sample, Sample]:
        rows, holdout = self._scored_rows, self._holdout
        if holdout.rows:
            wanted = np.zeros(len(self.outcomes))
            wanted[list(holdout.rows)] = holdout.copies if holdout.copies and self.counted else np.inf
            parts = rows.divided(np.minimum(rows.each_weight, wanted[rows.rows]))
        elif holdout.share:  # drawn from the table's own rows, so that no edit changes which they are
            own = rows.where(rows.rows < self.table.row_count)
            held = random_share(own, self.table.row_count, holdout.share, holdout.seed, self.counted, self.groups)
            parts = rows.divided(np.append(held, np.zeros(len(rows) - len(own))))
        elif holdout.column is not None:
            has_value = rows.values(self.values(holdout.column)) == holdout.value
            parts = rows.divided(np.where(has_value, rows.each_weight, 0.0))
        elif holdout.since is not None:
            is_late = rows.values(self.values(holdout.since)) >= holdout.start
            parts = rows.divided(np.where(is_late, rows.each_weight, 0.0))
        else:
            parts = rows, rows.take(np.empty(0, dtype=np.intp))
        removed = self.edits.removed
        training, held_out = (part.where(~np.isin(part.rows, removed)) if removed else part for part in parts)
        return training, held_out

    @cached_property
    def _parts(self) -> tuple[Sample, Sample]:
        """Apply the filters last, so that no filter changes which rows are held out."""
        if not self.filters:
            return self._unfiltered_parts
        passes = np.append(passing(self.table, self.filters), np.ones(self.edits.added, dtype=bool))
        training, held_out = (part.where(passes[part.rows]) for part in self._unfiltered_parts)
        return training, held_out

    def _size_of(self, parts: tuple[Sample, Sample]) -> float:
        return sum(part.weight if self.counted else len(part) for part in parts)

    @cached_property
    def size(self) -> float:
        """Count the rows in use, held out or not. With a column of counts, count their cases."""
        return self._size_of(self._parts)

    @cached_property
    def size_before_filters(self) -> float:
        return self._size_of(self._unfiltered_parts)

    @property
    def clauses_for_new_rows(self) -> list[Clause]:
        """Return the part of the filter that can be tested on a row whose target is not known yet."""
        unknown = self.tied_to_target | {self.target.column}
        return [clause for clause in clauses_of(self.filters) if clause.column not in unknown]

    @cached_property
    def filters_text(self) -> str:
        """Write the filters as one condition, which is empty if there are none."""
        return _(" and ").join(clause.text(self.column(clause.column)) for clause in clauses_of(self.filters))

    @property
    def training(self) -> Sample:
        return self._parts[0]

    @property
    def held_out(self) -> Sample:
        return self._parts[1]


def dataset_of(sandbox: Sandbox) -> Dataset:
    """Return the table of a sandbox as it is scored."""
    table, measured, taken = sandbox.table, SCORES[sandbox.score].measured, sandbox.columns_with_roles
    choices = (table, sandbox.edits, sandbox.target, measured, sandbox.weight, sandbox.holdout, sandbox.design, taken)
    is_translated = table.built_in or table.columns[-1].formula is not None  # as the names of months are
    key = (choices, sandbox.filters, language() if is_translated else None)
    return sandbox.cache.get("datasets", 3, key, lambda: Dataset(*choices, sandbox.filters))


def target_guess_of(sandbox: Sandbox) -> TargetGuess:
    """Return the likely targets among the columns that have no other role."""
    table, taken = sandbox.table, frozenset(sandbox.columns_with_roles) - {sandbox.target.column}
    return sandbox.cache.get("target guesses", 1, (table, taken), lambda: guess_target(table, taken))


def is_target_in_doubt(sandbox: Sandbox) -> bool:
    """Tell whether the target is a doubtful guess that the user has not confirmed."""
    return sandbox.target_guessed and target_guess_of(sandbox).doubtful


def scorer_of(sandbox: Sandbox) -> Scorer:
    """Return the scorer that applies the sandbox's score, its rule for blanks and its minimum leaf size."""
    data, score, limits = dataset_of(sandbox), SCORES[sandbox.score], sandbox.limits
    minimum = limits.least
    if limits.percent:
        minimum *= data.training.weight / 100
        # Weights that add up to 1, say, would be rounded out of all proportion.
        if data.training.weight >= 100 or data.weights is None or holds_counts(data.weights):
            minimum = math.ceil(round(minimum, 9))
    return Scorer(score.criterion(len(data.classes.names)), score.ratio, sandbox.blanks, minimum, limits.two_way)
