"""Sort an ordered feature once, so that the sums on either side of any cut come at once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from entropy_gui._scoring.arrays import (
    Floats,
    Indices,
    Mask,
    Sums,
    Values,
    ranges,
    run_starts,
    running_sums,
    take_sums,
)
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import Criterion
from entropy_gui._scoring.sorting import ROWS_IN_CACHE, sorted_together

_FEW_POSITIONS = 6
STRIDE = 128  # rows from one checkpoint to the next
_DECIMALS = Context(prec=40)


def midpoint(below: float, above: float) -> float:
    """Return the middle of two values as they are written, so 0.4 for 0.1 and 0.7, or the lower if none is between."""
    middle = float(_DECIMALS.divide(_DECIMALS.add(Decimal(str(below)), Decimal(str(above))), 2))
    return middle if below <= middle < above else below


def midpoints(below: Floats, above: Floats) -> Floats:
    return np.array(list(map(midpoint, below.tolist(), above.tolist())), dtype=np.float64)


@dataclass(frozen=True, eq=False)
class SortedFeature:
    """A *position* is a number of rows from the low end. A *gap* is a position between two different values."""

    criterion: Criterion
    values: Floats  # of the rows that have one, ascending
    outcomes: Values
    weights: Floats | None
    blank: Sums
    blank_rows: int = 0

    @classmethod
    def of(cls, criterion: Criterion, values: Floats, outcomes: Values, weights: Floats | None) -> "SortedFeature":
        others = [outcomes] if weights is None else [outcomes, weights]
        values, outcomes, *weighted = sorted_together(values, *others)
        known = int(values.searchsorted(np.nan))
        known_weights, blank_weights = np.split(weighted[0], [known]) if weighted else (None, None)
        blank = criterion.total(outcomes[known:], blank_weights)
        return cls(criterion, values[:known], outcomes[:known], known_weights, blank, len(values) - known)

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def span(self) -> tuple[float, float]:
        """Return the lowest and the highest value, or (inf, −inf) if there is none."""
        return (float(self.values[0]), float(self.values[-1])) if self.size else (np.inf, -np.inf)

    @property
    def separates(self) -> bool:
        return self.span[0] < self.span[1]

    @cached_property
    def distinct(self) -> Floats:
        return self.values[run_starts(self.values)]

    @cached_property
    def _checkpoints(self) -> Sums:
        """Return the sums before every STRIDE-th row."""
        stretches, sums = np.arange(min(self.size, ROWS_IN_CACHE)) // STRIDE, [np.zeros((1, self.criterion.width))]
        for start in range(0, self.size, ROWS_IN_CACHE):
            part = slice(start, start + ROWS_IN_CACHE)
            outcomes, weights = self.outcomes[part], None if self.weights is None else self.weights[part]
            sums.append(
                self.criterion.sums(outcomes, weights, stretches[: len(outcomes)], math.ceil(len(outcomes) / STRIDE))
            )
        return np.asfortranarray(np.concatenate(sums)).cumsum(axis=0)

    def sums_before(self, positions: Indices) -> Sums:
        """Return the sums of the rows before each position.

        They are the last checkpoint's sums and those of the few rows since, so the time does not grow with the table.
        """
        if 0 < len(positions) <= _FEW_POSITIONS:  # as in a drag
            return np.array([self._sums_before(position) for position in positions.tolist()])
        wanted, back = np.unique(positions, return_inverse=True)
        stretches = wanted // STRIDE
        starts = np.maximum(stretches * STRIDE, np.append(0, wanted[:-1]))
        rows, pieces = ranges(starts, wanted - starts), np.arange(len(wanted)).repeat(wanted - starts)
        weights = None if self.weights is None else self.weights.take(rows)
        since = running_sums(self.criterion.sums(self.outcomes.take(rows), weights, pieces, len(wanted)), stretches)
        return take_sums(take_sums(self._checkpoints, stretches) + since, back)

    def _sums_before(self, position: int) -> Sums:
        stretch, extra = divmod(position, STRIDE)
        sums: Sums = self._checkpoints[stretch]
        rows = slice(position - extra, position)
        weights = None if self.weights is None else self.weights[rows]
        return sums + self.criterion.total(self.outcomes[rows], weights) if extra else sums

    def positions(self, cuts: ArrayLike) -> Indices:
        """Return how many rows have x ≤ cut."""
        return self.values.searchsorted(np.asarray(cuts, dtype=np.float64), "right")

    def edges(self, cuts: Sequence[float]) -> Indices:
        """Return the position at which each block starts, and then the end."""
        return self.positions([-np.inf, *sorted(cuts), np.inf])

    def sums_between(self, positions: Indices) -> Sums:
        before = self.sums_before(positions)
        return self.criterion.difference(before[1:], before[:-1])

    def blocks(self, cuts: Sequence[float]) -> Sums:
        return self.sums_between(self.edges(cuts))

    def between(self, low: float, high: float) -> "SortedFeature":
        """Return the rows with low < x ≤ high."""
        part = slice(*self.positions([low, high]))
        weights = None if self.weights is None else self.weights[part]
        return SortedFeature(self.criterion, self.values[part], self.outcomes[part], weights, np.zeros_like(self.blank))

    def neighbours(self, cut: float) -> tuple[float, float]:
        """Return the values on either side of a cut, which are infinite where there is none."""
        position = int(self.values.searchsorted(cut, "right"))
        below = self.values.item(position - 1) if position else -np.inf
        return below, self.values.item(position) if position < self.size else np.inf

    def values_between(self, low: float, high: float, most: int) -> Floats | None:
        """Return the distinct values in (low, high], or None if there are more than `most`."""
        part = self.between(low, high).values
        if run_starts(part[:: len(part) // (2 * most + 2) + 1]).sum() > most:  # a thin sample settles most cases
            return None
        values = self.distinct[slice(*self.distinct.searchsorted([low, high], "right"))]
        return values if len(values) <= most else None

    def gaps_above(self, values: Floats) -> Indices:
        """Return the gap that follows each of these values. The highest value has none."""
        return self.positions(values[values < self.span[1]])

    def cuts_in(self, gaps: Indices) -> Floats:
        return midpoints(self.values[gaps - 1], self.values[gaps])

    @cached_property
    def _outcome_changes(self) -> NDArray[np.int32]:
        return np.flatnonzero(np.append(run_starts(self.outcomes), True)).astype(np.int32)

    def is_boundary(self, gaps: Indices) -> Mask:
        """Tell which gaps are boundaries. A gap is one unless all rows with the values beside it have one outcome."""
        first, end = self.values.searchsorted(self.values[gaps - 1]), self.positions(self.values[gaps])
        return self._outcome_changes[self._outcome_changes.searchsorted(first.astype(np.int32), "right")] < end

    def gaps(self, boundaries_only: bool = False) -> Indices:
        gaps = np.flatnonzero(run_starts(self.values))[1:]
        return gaps[self.is_boundary(gaps)] if boundaries_only else gaps

    def next_gap(self, cut: float, direction: int, boundaries_only: bool) -> float | None:
        """Return the middle of the nearest other gap to the right (+1) or left (−1) of the gap that holds the cut."""
        here = int(self.distinct.searchsorted(cut, "right")) - 1
        onward = self.distinct[here + 1 :] if direction > 0 else self.distinct[: max(here, 0)][::-1]
        start, batch = 0, 64
        while start < len(onward):
            gaps = self.gaps_above(onward[start : start + batch])
            if len(gaps := gaps[self.is_boundary(gaps)] if boundaries_only else gaps):
                return float(self.cuts_in(gaps[:1])[0])
            start, batch = start + batch, batch * 4
        return None
