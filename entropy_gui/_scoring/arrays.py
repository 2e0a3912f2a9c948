"""The array types of scoring, and the few ways of handling them that NumPy has no word for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Values = NDArray[Any]  # a column: floats with NaN for a blank, or category codes with BLANK_CODE
Sums = Floats  # … × a criterion's sums

BLANK_CODE = -1
_RADIX_SORTED = 5_000
_DIGIT = 12  # bits


def is_blank(values: Values) -> Mask:
    blank: Mask = np.isnan(values) if values.dtype.kind == "f" else values == BLANK_CODE
    return blank


def take_sums(sums: Sums, indices: Indices) -> Sums:
    """sums[indices], with each kind of sum kept together in memory, which makes all that follows quicker."""
    return sums.T.take(indices, axis=1).T


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """All of range(start, start + length), for each pair in turn."""
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths))


def run_starts(labels: Values) -> Mask:
    """True where a run of equal labels begins."""
    starts = np.ones(len(labels), dtype=bool)
    np.not_equal(labels[1:], labels[:-1], out=starts[1:])
    return starts


def running_sums(sums: Sums, labels: Indices) -> Sums:
    """Cumulative sums that begin afresh with each run of equal labels."""
    starts, across = np.flatnonzero(run_starts(labels)), sums.T
    # Taking each run's total away again keeps its rounding out of the runs that follow.
    running = across.copy()
    running[:, starts[1:]] -= np.add.reduceat(across, starts, axis=1)[:, :-1]
    running.cumsum(axis=1, out=running)
    running -= (running[:, starts] - across[:, starts]).repeat(np.diff(starts, append=len(labels)), axis=1)
    return running.T


def grid_places(values: Floats, places: int, tail: float) -> Indices:
    """Each value's place on an even grid over all but the tails of the values. A blank gets `places`, one past it."""
    glance = np.sort(values[:: len(values) // 256 + 1])
    sample = glance[: glance.searchsorted(np.nan)].tolist() or [0.0]
    skipped = int(len(sample) * tail)
    low, high = sample[skipped], sample[-1 - skipped]
    scale = min(places / (high - low or sample[-1] - sample[0] or abs(low) or 1.0), 1e290)
    with np.errstate(over="ignore"):
        scaled = values * scale
    scaled -= low * scale - 1
    return np.fmin(scaled.clip(0, places - 1, out=scaled), places, out=scaled).astype(np.intp)


def sort_order(values: Floats) -> Indices:
    """A stable argsort, blanks last.

    Two radix passes leave a merge sort next to nothing to do. NumPy's own sort is three times slower on AMD's Zen 4.
    """
    if len(values) < _RADIX_SORTED:
        return values.argsort(kind="stable")
    places = grid_places(values, 2 ** (2 * _DIGIT), 0)
    order: Indices = (places & (2**_DIGIT - 1)).astype(np.uint16).argsort(kind="stable")
    order = order.take((places >> _DIGIT).astype(np.uint16).take(order).argsort(kind="stable"))
    return order.take(values.take(order).argsort(kind="stable"))
