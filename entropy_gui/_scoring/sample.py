"""Some of a table's rows, each with a weight, and dealing them out at random."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values

_MOST_COPIES = 20_000_000  # more are not listed one by one; the counts are drawn instead
_TRIAL = 1_000


@dataclass(frozen=True, eq=False)
class Sample:
    rows: Indices
    weights: Floats | None = None  # None if every row counts once

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def each_weight(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def weight(self) -> float:
        return float(len(self) if self.weights is None else self.weights.sum())

    def weights_of(self, rows: Indices) -> Floats:
        """Of some of its rows, which it must hold in ascending order."""
        return np.ones(len(rows)) if self.weights is None else self.weights[self.rows.searchsorted(rows)]

    def weight_of(self, row: int) -> float:
        return float(self.weights_of(np.array([row]))[0])

    def take(self, places: Indices) -> "Sample":
        return Sample(self.rows.take(places), None if self.weights is None else self.weights.take(places))

    def where(self, keep: Mask) -> "Sample":
        return self.take(np.flatnonzero(keep))

    def with_weights(self, weights: Floats) -> "Sample":
        """Weight 0 is no row."""
        return Sample(self.rows, weights).where(weights > 0)

    def values(self, column: Values) -> Values:
        """The column's cells in these rows, which must be distinct and ascending."""
        return column if len(self) == len(column) else column.take(self.rows)

    def divided(self, taken: Floats) -> tuple["Sample", "Sample"]:
        """What is left when so much of each row's weight is taken, and what is taken."""
        if self.weights is None:
            return self.where(taken == 0), self.where(taken > 0)
        return self.with_weights(self.weights - taken), self.with_weights(taken)


def _shuffled(items: Indices, seed: int) -> Indices:
    """As RandomState shuffles. Its stream is frozen, so a saved seed means the same with every NumPy.

    It holds Python's lock, though, and would stall the window. A Generator on the same bits does not, but NumPy is free
    to change how that shuffles, so it is tried first.
    """
    frozen = np.random.RandomState
    alike = np.array_equal(frozen(0).permutation(_TRIAL), np.random.default_rng(frozen(0)).permutation(_TRIAL))
    return (np.random.default_rng(frozen(seed)) if alike else frozen(seed)).permutation(items)


def _cases(sample: Sample, counted: bool) -> Indices:
    """The place in the sample of each thing that is dealt: a row, or one of a count's copies."""
    places = np.arange(len(sample))
    return places.repeat(sample.each_weight.astype(np.intp)) if counted else places


def _weights_of(sample: Sample, cases: Indices, counted: bool) -> Floats:
    return np.asarray(np.bincount(cases, minlength=len(sample)) * (1.0 if counted else sample.each_weight))


def random_share(sample: Sample, table_rows: int, share: float, seed: int, counted: bool) -> Floats:
    """How much of each row's weight is held out. With one seed, a smaller share is part of a larger one."""
    random = np.random.RandomState(seed)
    if not counted:
        place = np.full(table_rows, -1)
        place[sample.rows] = np.arange(len(sample))
        cases = place[_shuffled(np.arange(table_rows), seed)]
        cases = cases[cases >= 0]
    elif sample.weight <= _MOST_COPIES:
        cases = _shuffled(_cases(sample, counted), seed)
    else:
        return np.asarray(random.binomial(sample.each_weight.astype(np.int64), share), dtype=np.float64)
    return _weights_of(sample, cases[: min(round(share * len(cases)), len(cases) - 1)], counted)


def folds(sample: Sample, outcomes: Values, count: int, seed: int, counted: bool) -> list[Floats]:
    """How much of each row's weight is in each fold. Every fold gets its share of each outcome."""
    random = np.random.RandomState(seed)
    if counted and sample.weight > _MOST_COPIES:
        left, dealt = sample.each_weight, []
        for fold in range(count):
            dealt.append(np.asarray(random.binomial(left.astype(np.int64), 1 / (count - fold)), dtype=np.float64))
            left = left - dealt[-1]
        return dealt
    cases = _shuffled(_cases(sample, counted), seed)
    cases = cases[outcomes[sample.rows[cases]].argsort(kind="stable")]
    return [_weights_of(sample, cases[fold::count], counted) for fold in range(count)]
