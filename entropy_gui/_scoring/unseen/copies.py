"""Find the rows that are copies of each other, as after oversampling or a careless join.

Equal rows need not be copies: a table of a few categories is full of people who are simply alike. A repeated row
counts as copied only if it would hardly recur by chance.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from entropy_gui._scoring.arrays import Floats, Indices, Values, run_starts

FEWEST_REPEATS = 0.01  # of the rows; fewer repeats than this move no figure
_RARE = 0.05  # the expected number of other rows like it, below which a row would hardly recur
_NEIGHBOURS = 5
_SCREENED_COLUMNS = 64  # rows that differ in these differ, so a wide table is usually settled by them

Hashes = NDArray[np.uint64]


def probe_rows(row_count: int) -> Indices:
    """Return a seeded sample of the rows. 30 √n of them hold about 450 pairs if every row has one partner."""
    size = max(4_000, int(30 * math.sqrt(row_count)))
    if size >= row_count:
        return np.arange(row_count)
    drawn = np.sort(np.random.RandomState(0).randint(row_count, size=size))
    return drawn[run_starts(drawn)]


def comparable(values: Values) -> Floats:
    """Return the cells as numbers that are equal where the cells are. NaN would not even equal itself."""
    return np.where(np.isnan(values), np.inf, values + 0.0)


def _cell_hashes(values: Values, column: int) -> Hashes:
    """Scramble each cell's bits, differently in each column, so that sums over a row tell rows apart."""
    bits = comparable(values).view(np.uint64) + np.uint64(column + 1)
    for _round in range(2):
        bits = (bits ^ (bits >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
    return bits


def row_hashes(columns: Sequence[Values]) -> Hashes:
    """Return a number for each row that equal rows share."""
    hashes = np.zeros(len(columns[0]), dtype=np.uint64)
    for number, values in enumerate(columns):
        hashes += _cell_hashes(values, number)
    return hashes


def group_copies(columns: Sequence[Values]) -> Indices | None:
    """Return a group number for each row, which only its copies share, or None if the table has next to no copies."""
    probe = probe_rows(len(columns[0]))
    if run_starts(np.sort(row_hashes([values[probe] for values in columns[:_SCREENED_COLUMNS]]))).all():
        return None
    probed = [values[probe] for values in columns]
    _hashes, first, counts = np.unique(row_hashes(probed), return_index=True, return_counts=True)
    distinct = [values[first] for values in probed]
    rivals = len(first) * len(columns[0]) / len(probe)  # about as many distinct rows as the table has, or more
    chances = _chances(distinct, distinct)
    is_rare = rivals * chances < _RARE
    is_copied = is_rare & (counts > 1)
    by_luck = len(first) * chances[is_rare].sum() / 2  # among many rare rows, a few do recur
    if is_copied.sum() < 4 * by_luck + 4 or _has_near_twin(distinct, rivals)[is_copied].mean() > 0.25:
        return None

    _hashes, first, groups, counts = np.unique(row_hashes(columns), True, True, True)
    repeated = np.flatnonzero(counts > 1)
    chances = _chances([values[first[repeated]] for values in columns], distinct)
    is_alike_by_nature = np.isin(groups, repeated[len(first) * chances >= _RARE])
    groups[is_alike_by_nature] = len(first) + np.arange(is_alike_by_nature.sum())
    groups = np.unique(groups, return_inverse=True)[1]
    return groups if len(groups) - groups.max() - 1 >= FEWEST_REPEATS * len(groups) else None


def _chances(rows: Sequence[Values], distinct: Sequence[Values]) -> Floats:
    """Return the probability of each row if its cells were drawn independently from the table's distinct rows."""
    chances = np.ones(len(rows[0]))
    for cells, column in zip(rows, distinct, strict=True):
        chances *= _cell_chances(cells, column)
    return chances


def _cell_chances(cells: Values, column: Values) -> Floats:
    """Return the share of the other rows that have each cell's value, but at least what the values nearby imply."""
    ordered, wanted = np.sort(comparable(column)), comparable(cells)
    others = ordered.searchsorted(wanted, "right") - ordered.searchsorted(wanted) - 1
    levels = np.unique(ordered[np.isfinite(ordered)])
    if len(levels) > 1:
        # Few rows have exactly 12.34, so spread the rows around it evenly over the values that could be written there.
        place = levels.searchsorted(wanted)
        low, high = (levels[(place + step).clip(0, len(levels) - 1)] for step in (-_NEIGHBOURS, _NEIGHBOURS))
        nearby = ordered.searchsorted(high, "right") - ordered.searchsorted(low)
        others = np.maximum(others, nearby / ((high - low) / np.diff(levels).min() + 1))
    return np.asarray(others.clip(min=1e-3) / max(len(ordered) - 1, 1))


def _has_near_twin(distinct: Sequence[Values], rivals: float) -> NDArray[np.bool_]:
    """Tell which rows differ from another in one cell only: by the smallest step, or where the other cells are rare.

    Where columns go together, as a party's votes do, rows recur far more often than independent cells would. Near
    twins give that away: nature makes them as readily as exact ones, and copying does not.
    """
    hashes, chances = row_hashes(distinct), _chances(distinct, distinct)
    has_twin = np.zeros(len(hashes), dtype=bool)
    for number, values in enumerate(distinct):
        _rest, same, counts = np.unique(hashes - _cell_hashes(values, number), return_inverse=True, return_counts=True)
        has_twin |= (counts[same] > 1) & (rivals * chances / _cell_chances(values, values) < 10 * _RARE)
        levels = np.unique(values[~np.isnan(values)])
        if len(levels) > 2 * _NEIGHBOURS:
            order = np.lexsort([values, same])
            is_next = (np.diff(same[order]) == 0) & (np.diff(values[order]) < 1.5 * np.diff(levels).min())
            has_twin[order[:-1][is_next]] = has_twin[order[1:][is_next]] = True
    return has_twin
