"""The values of an ordered feature, sorted once per class, so that any count is a binary search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from entropy_gui._scoring.impurity import Counts, Floats


def midpoint(below: ArrayLike, above: ArrayLike) -> Floats:
    """Half-way between two values; the lower one where rounding would give the upper."""
    low, high = np.asarray(below, dtype=np.float64), np.asarray(above, dtype=np.float64)
    middle = low / 2 + high / 2  # halved first, since the sum can overflow
    return np.where((low <= middle) & (middle < high), middle, low)


def merged(runs: Sequence[Floats]) -> Floats:
    """The distinct values of sorted runs, in order."""
    values = np.concatenate(runs)
    values.sort(kind="stable")  # this sort merges runs instead of starting afresh
    return values[np.append(values[:-1] != values[1:], True)] if len(values) else values


@dataclass(frozen=True, eq=False)
class Gaps:
    """Gaps between neighbouring distinct values."""

    below: Floats
    above: Floats
    left: Counts  # gaps × classes: the rows at or below each gap
    boundary: NDArray[np.bool_]

    @property
    def cuts(self) -> Floats:
        return midpoint(self.below, self.above)

    def where(self, keep: NDArray[np.bool_]) -> "Gaps":
        return Gaps(self.below[keep], self.above[keep], self.left[keep], self.boundary[keep])


@dataclass(frozen=True, eq=False)
class SortedFeature:
    by_class: tuple[Floats, ...]
    blanks: int = 0

    @classmethod
    def of(cls, values: Floats, rows_by_class: Sequence[NDArray[np.intp]]) -> "SortedFeature":
        runs = []
        for rows in rows_by_class:
            run = values.take(rows)
            run.sort()
            runs.append(run[: run.searchsorted(np.nan)])  # NaN sorts last
        return cls(tuple(runs), sum(map(len, rows_by_class)) - sum(map(len, runs)))

    @cached_property
    def totals(self) -> Counts:
        return np.array([len(run) for run in self.by_class], dtype=np.int64)

    @cached_property
    def size(self) -> int:
        return int(self.totals.sum())

    @cached_property
    def distinct(self) -> Floats:
        return merged(self.by_class)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest value; (inf, −inf) if there is none."""
        ends = [float(end) for run in self.by_class if len(run) for end in (run[0], run[-1])]
        return min(ends, default=np.inf), max(ends, default=-np.inf)

    @property
    def separates(self) -> bool:
        return self.span[0] < self.span[1]

    def up_to(self, cuts: ArrayLike) -> Counts:
        """cuts × classes: how many rows have x ≤ cut."""
        return np.array([run.searchsorted(np.asarray(cuts), "right") for run in self.by_class], dtype=np.int64).T

    def under(self, cuts: ArrayLike) -> Counts:
        """cuts × classes: how many rows have x < cut."""
        return np.array([run.searchsorted(np.asarray(cuts), "left") for run in self.by_class], dtype=np.int64).T

    def edges(self, cuts: Sequence[float]) -> Counts:
        """The rows to the left of each block's start, and then all rows."""
        return self.up_to([-np.inf, *sorted(cuts), np.inf])

    def blocks(self, cuts: Sequence[float]) -> Counts:
        return np.diff(self.edges(cuts), axis=0)

    def halves(self, cut: float) -> tuple["SortedFeature", "SortedFeature"]:
        parts = list(zip(self.by_class, self.up_to(cut), strict=True))
        return SortedFeature(tuple(run[:n] for run, n in parts)), SortedFeature(tuple(run[n:] for run, n in parts))

    def neighbours(self, cut: float) -> tuple[float, float]:
        """The values on either side of a cut; infinite where there is none."""
        left, right = self.halves(cut)
        return left.span[1], right.span[0]

    def values_between(self, low: float, high: float, most: int) -> Floats | None:
        """The distinct values in (low, high], or None if there are more than `most`."""
        part = self.halves(low)[1].halves(high)[0]
        # A thin sample settles the usual large case without merging every row.
        if len(merged([run[:: len(run) // (2 * most + 2) + 1] for run in part.by_class])) > most:
            return None
        values = self.distinct[slice(*self.distinct.searchsorted([low, high], "right"))]
        return values if len(values) <= most else None

    def gaps_above(self, values: Floats) -> Gaps:
        """The gap above each of these values of the line. It is a boundary unless one class holds both sides."""
        below = values[values < self.span[1]]
        left = self.up_to(below)
        padded = [(run, left[:, k]) for k, run in enumerate(self.by_class) if len(run)]
        nexts = [np.where(n < len(run), run.take(n, mode="clip"), np.inf) for run, n in padded]
        above = np.min(nexts, axis=0) if nexts else below
        classes_at_gap = np.zeros(len(below), dtype=np.int32)
        for (run, n), following in zip(padded, nexts, strict=True):
            classes_at_gap += (run.take(n - 1, mode="clip") == below) | (following == above)
        return Gaps(below, above, left, classes_at_gap > 1)

    def boundaries(self) -> Gaps:
        gaps = self.gaps_above(self.distinct)
        return gaps.where(gaps.boundary)

    def next_gap(self, cut: float, direction: int, boundaries_only: bool) -> float | None:
        """The middle of the nearest other gap to the right (+1) or left (−1) of the gap that holds the cut."""
        here = int(self.distinct.searchsorted(cut, "right")) - 1
        onward = self.distinct[here + 1 :] if direction > 0 else self.distinct[: max(here, 0)][::-1]
        start, batch = 0, 64
        while start < len(onward):
            gaps = self.gaps_above(onward[start : start + batch])
            cuts = gaps.cuts[gaps.boundary] if boundaries_only else gaps.cuts
            if len(cuts):
                return float(cuts[0])
            start, batch = start + batch, batch * 4
        return None
