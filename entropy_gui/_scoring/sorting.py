"""Sort a feature's values stably, with blanks last. NumPy's own argsort is several times slower on AMD's Zen 4."""

import numpy as np

from entropy_gui._scoring.arrays import EvenGrid, Floats, Indices, Values, ranges
from entropy_gui._scoring.progress import map_in_threads

RADIX_SORTED = 5_000
ROWS_IN_CACHE = 2**16
_DIGIT = 12  # bits
_BUCKETS = 255  # and one for blanks
_PLACES = 2**16


def sort_order(values: Floats) -> Indices:
    """Return the order that sorts the values. Two radix passes leave the final merge sort next to nothing to do."""
    if len(values) < RADIX_SORTED:
        return values.argsort(kind="stable")
    places = EvenGrid(values, 2 ** (2 * _DIGIT), 0).places(values)
    order: Indices = (places & (2**_DIGIT - 1)).astype(np.uint16).argsort(kind="stable")
    order = order.take((places >> _DIGIT).astype(np.uint16).take(order).argsort(kind="stable"))
    return order.take(values.take(order).argsort(kind="stable"))


def sorted_together(values: Floats, *others: Values) -> list[Values]:
    """Return the values in order, and each other column in that same order.

    A long column is first divided into buckets by value, so that each bucket is sorted within the processor's cache.
    """
    columns = [values, *others]
    if len(values) <= 2 * ROWS_IN_CACHE:
        order = sort_order(values)
        return [column.take(order) for column in columns]

    grid, sample = EvenGrid(values, _PLACES, tail=0.01), values[:: len(values) // ROWS_IN_CACHE]
    count = min(2 * len(values) // ROWS_IN_CACHE, _BUCKETS)
    bucket_at = grid.quantiles(grid.places(sample), count).astype(np.uint8)
    bucketed, ordered = ([np.empty_like(column) for column in columns] for _copy in range(2))

    def fill_buckets(start: int) -> Indices:
        part = slice(start, start + ROWS_IN_CACHE)
        buckets = bucket_at.take(grid.places(values[part]))
        order = buckets.argsort(kind="stable")
        for source, target in zip(columns, bucketed, strict=True):
            target[part] = source[part].take(order)
        return np.bincount(buckets, minlength=count + 1)

    sizes = np.array(map_in_threads(fill_buckets, range(0, len(values), ROWS_IN_CACHE)))  # parts × buckets
    starts, ends = sizes.cumsum().reshape(sizes.shape) - sizes, sizes.sum(axis=0).cumsum()

    def sort(bucket: int) -> None:
        rows = ranges(starts[:, bucket], sizes[:, bucket])
        rows = rows.take(sort_order(bucketed[0].take(rows)))
        for source, target in zip(bucketed, ordered, strict=True):
            target[ends[bucket] - len(rows) : ends[bucket]] = source.take(rows)

    map_in_threads(sort, range(count + 1))
    return ordered
