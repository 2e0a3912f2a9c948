"""Assign rows at random to a hold-out set or to the folds of cross-validation.

What is assigned is a *case*. That is usually a row, but each copy of a counted row is a case of its own, and the rows
of a group are one case together. `groups` gives the number of each table row's group, or is None without groups.
"""

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Values
from entropy_gui._scoring.sample import Sample

_MAX_COPIES = 20_000_000  # more are not listed one by one; the counts are drawn instead
_TRIAL = 1_000


def _shuffled(items: Indices, seed: int) -> Indices:
    """Shuffle as RandomState does. Its stream is frozen, so a saved seed means the same with every NumPy.

    It holds Python's lock, though, and would stall the window. A Generator on the same bits does not, but NumPy is free
    to change how that shuffles, so it is tried first.
    """
    frozen = np.random.RandomState
    alike = np.array_equal(frozen(0).permutation(_TRIAL), np.random.default_rng(frozen(0)).permutation(_TRIAL))
    return (np.random.default_rng(frozen(seed)) if alike else frozen(seed)).permutation(items)


def _cases(sample: Sample, counted: bool) -> Indices:
    """Return the place in the sample of each case: a row, or one of a count's copies."""
    places = np.arange(len(sample))
    return places.repeat(sample.each_weight.astype(np.intp)) if counted else places


def _weights_of(sample: Sample, cases: Indices, counted: bool) -> Floats:
    """Return how much of each row's weight these cases make up."""
    return np.asarray(np.bincount(cases, minlength=len(sample)) * (1.0 if counted else sample.each_weight))


def random_share(
    sample: Sample, table_rows: int, share: float, seed: int, counted: bool, groups: Indices | None = None
) -> Floats:
    """Return how much of each row's weight is held out. With one seed, a smaller share is part of a larger one."""
    if groups is not None:
        return _share_of_groups(sample, groups, share, seed)
    if not counted:
        place = np.full(table_rows, -1)
        place[sample.rows] = np.arange(len(sample))
        cases = place[_shuffled(np.arange(table_rows), seed)]
        cases = cases[cases >= 0]
    elif sample.weight <= _MAX_COPIES:
        cases = _shuffled(_cases(sample, counted), seed)
    else:
        drawn = np.random.RandomState(seed).binomial(sample.each_weight.astype(np.int64), share)
        return np.asarray(drawn, dtype=np.float64)
    return _weights_of(sample, cases[: min(round(share * len(cases)), len(cases) - 1)], counted)


def _share_of_groups(sample: Sample, groups: Indices, share: float, seed: int) -> Floats:
    """Hold out whole groups, as near to the share of rows as they come, and leave at least one."""
    group_of_row = groups[sample.rows]
    sizes = np.bincount(group_of_row)
    order = _shuffled(np.arange(len(sizes)), seed)
    order = order[sizes[order] > 0]
    count = int(np.abs(sizes[order].cumsum() - share * len(sample)).argmin()) + 1
    return np.where(np.isin(group_of_row, order[: min(count, len(order) - 1)]), sample.each_weight, 0.0)


def folds(
    sample: Sample, outcomes: Values, count: int, seed: int, counted: bool, groups: Indices | None = None
) -> list[Floats]:
    """Return how much of each row's weight is in each fold. Every fold gets its share of each outcome.

    With fewer groups than `count` there are fewer folds. A single group cannot be divided, so its rows are.
    """
    if groups is not None and np.ptp(groups[sample.rows]) > 0:
        return _folds_of_groups(sample, outcomes, count, seed, groups)
    if counted and sample.weight > _MAX_COPIES:
        random, left, taken = np.random.RandomState(seed), sample.each_weight, []
        for fold in range(count):
            taken.append(np.asarray(random.binomial(left.astype(np.int64), 1 / (count - fold)), dtype=np.float64))
            left = left - taken[-1]
        return taken
    cases = _shuffled(_cases(sample, counted), seed)
    cases = cases[outcomes[sample.rows[cases]].argsort(kind="stable")]
    return [_weights_of(sample, cases[fold::count], counted) for fold in range(count)]


def _folds_of_groups(sample: Sample, outcomes: Values, count: int, seed: int, groups: Indices) -> list[Floats]:
    """Line the groups up by their mean outcome, and hand them to the folds in turn."""
    group_of_row = np.unique(groups[sample.rows], return_inverse=True)[1]
    means = np.bincount(group_of_row, outcomes[sample.rows]) / np.bincount(group_of_row)
    order = _shuffled(np.arange(len(means)), seed)
    order = order[means[order].argsort(kind="stable")]
    fold_of_group = np.empty_like(order)
    fold_of_group[order] = np.arange(len(order)) % count
    fold_of_row = fold_of_group[group_of_row]
    return [np.where(fold_of_row == fold, sample.each_weight, 0.0) for fold in range(min(count, len(order)))]
