"""Define the array types of scoring, and the few operations on them that NumPy has no word for."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Values = NDArray[Any]  # a column: floats with NaN for a blank, or category codes with BLANK_CODE
Sums = Floats  # … × a criterion's sums

BLANK_CODE = -1
_CACHED_VALUES = 2**17


def is_blank(values: Values) -> Mask:
    """Tell which cells are blank: NaN among numbers, and BLANK_CODE among categories."""
    blank: Mask = np.isnan(values) if values.dtype.kind == "f" else values == BLANK_CODE
    return blank


def cached_parts(length: int) -> list[slice]:
    """Divide a long array into parts that stay in the processor's cache during several passes over them."""
    return [slice(start, start + _CACHED_VALUES) for start in range(0, length, _CACHED_VALUES)]


def take_sums(sums: Sums, indices: Indices) -> Sums:
    """Return sums[indices], with each kind of sum kept together in memory, which makes all that follows quicker."""
    return sums.T.take(indices, axis=1).T


def add_up(groups: Indices, amounts: Floats | None, count: int) -> Floats:
    """Return the total amount in each of `count` groups. With no amounts, count the members.

    `groups` has a group for each amount, or several such lines, and then each amount is added once for every line.
    """
    if amounts is None and groups.size > _CACHED_VALUES > 4 * count:  # bincount makes several passes, and a copy
        members = groups.ravel()
        return np.asarray(sum(add_up(members[part], None, count) for part in cached_parts(groups.size)))
    repeated = None if amounts is None else np.broadcast_to(amounts, groups.shape).ravel()
    return np.bincount(groups.ravel(), repeated, count).astype(np.float64, copy=False)


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """Return range(start, start + length) for each pair, joined: starts 5, 20 and lengths 2, 3 give 5 6 20 21 22."""
    return np.asarray(np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths))


def run_starts(labels: Values) -> Mask:
    """Mark the first of each run of equal labels."""
    starts = np.empty(len(labels), dtype=bool)
    starts[:1] = True
    np.not_equal(labels[1:], labels[:-1], out=starts[1:])
    return starts


def running_sums(sums: Sums, labels: Indices) -> Sums:
    """Return cumulative sums that begin afresh with each run of equal labels."""
    starts, across = np.flatnonzero(run_starts(labels)), sums.T
    # Taking each run's total away again keeps its rounding out of the runs that follow.
    running = across.copy()
    running[:, starts[1:]] -= np.add.reduceat(across, starts, axis=1)[:, :-1]
    running.cumsum(axis=1, out=running)
    lengths = np.concatenate([starts[1:], [len(labels)]]) - starts
    running -= (running.take(starts, axis=1) - across.take(starts, axis=1)).repeat(lengths, axis=1)
    return running.T


class EvenGrid:
    """Space `count` places evenly over some values, leaving out a share `tail` of them at either end.

    The ends are judged from a few hundred values, and then moved outward by `margin` times their distance. Values
    beyond them get the first or the last place.
    """

    def __init__(self, values: Floats, count: int, tail: float, margin: float = 0) -> None:
        glance = np.sort(values[:: len(values) // 256 + 1])
        sample = glance[: glance.searchsorted(np.nan)].tolist() or [0.0]
        skipped = int(len(sample) * tail)
        low, high = sample[skipped], sample[-1 - skipped]
        within = count / (1 + 2 * margin)  # places between the two ends
        self._scale = min(within / (high - low or sample[-1] - sample[0] or abs(low) or 1.0), 1e290)
        self._count, self._start = count, low * self._scale - margin * within - 1

    def places(self, values: Floats) -> Indices:
        """Return each value's place, from 0 to count − 1. A blank's place is `count`."""
        places = np.empty(len(values), dtype=np.intp)
        for part in cached_parts(len(values)):
            with np.errstate(over="ignore"):
                scaled = values[part] * self._scale
            scaled -= self._start
            scaled.clip(0, self._count - 1, out=scaled)
            np.fmin(scaled, self._count, out=places[part], casting="unsafe")
        return places

    def quantiles(self, places: Indices, parts: int) -> Floats:
        """Return how far through the given places each place of the grid lies, on a scale from 0 to under `parts`.

        A blank's place gets `parts` itself.
        """
        counts = np.bincount(places, minlength=self._count + 1)[:-1]
        return np.append((counts.cumsum() - counts / 2) * ((parts - 1) / max(counts.sum(), 1)), parts)
