"""The class counts of a categorical feature's values, and their best division into two groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entropy_gui._scoring.impurity import Counts, Floats, entropy, shares
from entropy_gui._scoring.scores import TIE, Score, cost, ratio

EXACT_VALUES = 14  # with more than two classes, every division is tried up to this many values


@dataclass(frozen=True, eq=False)
class CategoryCounts:
    codes: NDArray[np.intp]  # the values that occur, ascending
    counts: Counts  # codes × classes
    blanks: int

    @property
    def separates(self) -> bool:
        return len(self.codes) > 1

    @classmethod
    def of(cls, codes: NDArray[Any], rows_by_class: Sequence[NDArray[np.intp]], code_count: int) -> "CategoryCounts":
        """Code −1 is blank."""
        counts = np.array([np.bincount(codes.take(rows) + 1, minlength=code_count + 1) for rows in rows_by_class])
        present = np.flatnonzero(counts[:, 1:].any(axis=0))
        return cls(present, counts.take(present + 1, axis=1).T, int(counts[:, 0].sum()))


@dataclass(frozen=True)
class TwoGroups:
    groups: tuple[tuple[int, ...], tuple[int, ...]]
    exact: bool


def best_two_groups(tally: CategoryCounts, score: Score) -> TwoGroups | None:
    """With two classes the best division is a cut in the values' order of class share (Breiman and others, 1984).

    With more classes and many values, the same cut is tried for each class in turn, which may miss the best.
    """
    values = len(tally.codes)
    if values < 2:
        return None
    present = np.flatnonzero(tally.counts.any(axis=0))
    if values <= EXACT_VALUES:
        members = (np.arange(1, 2 ** (values - 1))[:, None] >> np.arange(values)) & 1
        first = members[_first_best(_values(tally, members @ tally.counts, score))].astype(bool)
    else:
        orders = np.argsort(shares(tally.counts)[:, present], axis=0, kind="stable").T
        scores = np.array([_values(tally, tally.counts[order].cumsum(axis=0)[:-1], score) for order in orders])
        by_class, last = divmod(_first_best(scores.ravel()), values - 1)
        first = np.isin(np.arange(values), orders[by_class][: last + 1])
    first = first if first[0] else ~first
    groups = tuple(tally.codes[first].tolist()), tuple(tally.codes[~first].tolist())
    return TwoGroups(groups, exact=values <= EXACT_VALUES or len(present) <= 2)


def _first_best(values: Floats) -> int:
    return int(np.argmax(values >= values.max() - TIE))


def _values(tally: CategoryCounts, first: Counts, score: Score) -> Floats:
    totals = tally.counts.sum(axis=0)
    second = totals - first
    decrease = (cost(totals, score) - cost(first, score) - cost(second, score)) / (totals.sum() + tally.blanks)
    if score is not Score.RATIO:
        return np.asarray(decrease)
    sizes = np.column_stack([first.sum(axis=1), second.sum(axis=1), np.full(len(first), tally.blanks)])
    return ratio(decrease, entropy(sizes))
