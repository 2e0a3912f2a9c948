"""Choose the bins into which a number is put, so that it can be compared fairly with a category.

Bins of equal size alone would blur a sharp threshold, and would hide a tail in which the target soars. So the cuts
that clearly matter are found first, and bins of about equal size fill the stretches between them.
"""

import math
from bisect import bisect
from decimal import ROUND_CEILING, Context, Decimal
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values, run_starts
from entropy_gui._scoring.measures.criterion import Criterion, Variance

_EQUAL_BINS = 8
_ROWS_PER_BIN = 20  # a short table gets fewer bins
_NARROWEST = 0.45  # of an equal bin's size; a narrower bin is left only where the search found it
_MAX_SEARCHED = 15
_MAX_GAPS = 1_000  # of more, an evenly spaced choice is tried
_MINIMUM_ROWS = 5  # on each side of a searched cut
_MINIMUM_SHARE = 0.01  # the same for a numeric target, where a few outliers would otherwise get a bin
_WORTH_A_BIN = 0.001  # of the impurity; in a long table, far less would beat chance
_ROUNDINGS = [Context(digits, ROUND_CEILING) for digits in range(1, 17)]


class ChosenBins(Frozen):
    cuts: tuple[float, ...]  # ascending; a value that equals a cut is in the bin below it
    searched: int = 0  # how many of them were chosen by looking at the target
    values: tuple[float, ...] = ()  # the one value in each bin, if every value has its own


class _Candidate(NamedTuple):
    fall: float  # in cost
    gap: int


def choose_bins(
    criterion: Criterion, values: Floats, outcomes: Values, weights: Floats | None, cases: float
) -> ChosenBins:
    """Choose the cuts of a number. The rows are worth `cases` separate cases, which differs if they are weighted."""
    order = values.argsort()[: np.count_nonzero(~np.isnan(values))]  # blanks sort last
    ordered = values[order]
    gaps = np.flatnonzero(run_starts(ordered))[1:]  # the number of rows below each place where a cut could stand
    bin_count = min(max(int(cases * len(order) / max(len(values), 1)) // _ROWS_PER_BIN, 2), _EQUAL_BINS)
    if len(gaps) < 1.5 * bin_count:  # so few values each get a bin
        return ChosenBins(tuple(ordered[gaps - 1].tolist()), values=tuple(ordered[run_starts(ordered)].tolist()))
    if len(gaps) > _MAX_GAPS:
        nearest = gaps.searchsorted(np.linspace(gaps[0], gaps[-1], _MAX_GAPS))
        gaps = gaps[nearest[run_starts(nearest)]]

    stretch_of_row = np.arange(len(gaps) + 1).repeat(np.diff(gaps, prepend=0, append=len(order)))
    sums = criterion.sums(outcomes[order], None if weights is None else weights[order], stretch_of_row, len(gaps) + 1)
    below = np.insert(sums.T.cumsum(axis=1), 0, 0, axis=1).T  # at the start, at each gap, and at the end
    cases_per_weight = cases / (len(values) if weights is None else weights.sum())
    searched = _searched_gaps(criterion, below, cases_per_weight)
    chosen = _with_equal_bins(searched, criterion.weight(below) / criterion.weight(below[-1]), bin_count)
    rows_below: Indices = gaps[np.array(chosen) - 1]
    cuts = map(_roundest, ordered[rows_below - 1].tolist(), ordered[rows_below].tolist())
    return ChosenBins(tuple(cuts), len(searched))


def _searched_gaps(criterion: Criterion, below: Sums, cases_per_weight: float) -> list[int]:
    """Split the range again and again where that gains most, for as long as the gain is far beyond chance."""
    whole, is_numeric = below[-1], isinstance(criterion, Variance)
    minimum = max(_MINIMUM_ROWS / cases_per_weight, _MINIMUM_SHARE * criterion.weight(whole) if is_numeric else 0)
    freedom = 1 if is_numeric else int(np.count_nonzero(whole)) - 1
    worthwhile = _WORTH_A_BIN * float(criterion.cost(whole))

    def best_between(start: int, end: int) -> _Candidate | None:
        total, left = below[end] - below[start], below[start + 1 : end] - below[start]
        right = criterion.difference(total, left)
        allowed = np.flatnonzero(np.minimum(criterion.weight(left), criterion.weight(right)) >= minimum)
        if not len(allowed) or not criterion.is_mixed(total):
            return None
        falls = criterion.cost(total) - criterion.cost(left[allowed]) - criterion.cost(right[allowed])
        fall = float(falls.max())
        # The gain in log-likelihood must pay for the search and for the new bin, with a wide margin.
        nats = fall / (2 * float(criterion.impurity(total))) if is_numeric else fall * math.log(2)
        if fall < worthwhile or nats * cases_per_weight < math.log(len(allowed)) + freedom + 2:
            return None
        return _Candidate(fall, start + 1 + int(allowed[falls.argmax()]))

    edges = [0, len(below) - 1]
    candidates: dict[tuple[int, int], _Candidate | None] = {}
    while len(edges) - 2 < _MAX_SEARCHED:
        candidates = {span: candidates[span] if span in candidates else best_between(*span) for span in pairwise(edges)}
        if not any(candidates.values()):
            break
        edges = sorted([*edges, max(filter(None, candidates.values())).gap])
    return edges[1:-1]


def _with_equal_bins(chosen: list[int], shares_below: Floats, bin_count: int) -> list[int]:
    """Add the gap nearest to each quantile, unless it would leave a sliver beside a cut or at an end."""
    quantiles = np.arange(1, bin_count) / bin_count
    nearest: list[int] = (abs(shares_below[1:-1, None] - quantiles).argmin(axis=0) + 1).tolist()
    edges, shares = [0, *chosen, len(shares_below) - 1], shares_below.tolist()
    for gap in nearest:
        place = bisect(edges, gap)
        if min(shares[gap] - shares[edges[place - 1]], shares[edges[place]] - shares[gap]) >= _NARROWEST / bin_count:
            edges.insert(place, gap)
    return edges[1:-1] or [nearest[len(nearest) // 2]]


def _roundest(below: float, above: float) -> float:
    """Return the number with the fewest digits that is at least `below` and less than `above`."""
    if below <= 0 < above:
        return 0.0
    written = Decimal(repr(below))
    for rounding in _ROUNDINGS:
        if (rounded := float(rounding.plus(written))) < above:
            return rounded
    return below
