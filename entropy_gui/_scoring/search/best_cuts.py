"""Find the best cut of ordered features. The answer is exact, although few rows are ever sorted.

The plain way is to sort the rows, score every gap between two values, and keep the best. `Rules.splits` in
`tests/naive_tree.py` does that, and the tests hold this search to its answers. This search takes three steps instead:

1. Count the rows into bins, and score the cuts between bins. The best of these is a score to beat.
2. Give each bin a *ceiling*, which no cut in it or at its edges can pass. Drop the bins whose ceiling is too low.
3. Sort the rows of the few bins that are left, and score every gap in and between them.

Take twelve rows, with the values 1 to 12, in four bins:

    values     1 2 3 | 4 5 6 | 7 8 9 | 10 11 12
    classes    o o o | o o o | o x x |  x  x  x

Their cost, rows × entropy, is 11.76 bits. The cuts between bins save 2.84, 7.86 and 4.88 of them, so 7.86 is the score
to beat. Wherever a cut falls in the first bin, the nine rows to the right of that bin stay together, and they alone
cost 8.92. So such a cut saves 11.76 − 8.92 = 2.84 at most: that is the bin's ceiling. The four ceilings are 2.84, 7.86,
11.76 and 4.88. Only the middle two bins are sorted, and the cut at 7.5 wins by saving all 11.76.

The code does this for many features at many nodes at once. A *segment* is one feature at one node.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, run_starts, running_sums, take_sums
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.search.choice import Contest
from entropy_gui._scoring.search.histograms import Histograms
from entropy_gui._scoring.search.level import Level

_SUMS_AT_ONCE = 2**21  # this bounds the memory that a target with many classes takes


class Gaps(Frozen, eq=False):
    """Gaps are places where a cut could stand. Every array has an entry for each of them."""

    segments: Indices
    below: Floats  # the values on either side
    above: Floats
    left: Sums  # of the rows up to the gap

    def take(self, places: Indices) -> "Gaps":
        return Gaps(self.segments[places], self.below[places], self.above[places], self.left[places])

    @staticmethod
    def joined(parts: Sequence["Gaps"]) -> "Gaps":
        return Gaps(
            np.concatenate([part.segments for part in parts]),
            np.concatenate([part.below for part in parts]),
            np.concatenate([part.above for part in parts]),
            np.concatenate([part.left for part in parts]),
        )


def best_cuts(
    level: Level, histograms: Histograms, columns: Sequence[Floats], contest: Contest | None = None
) -> tuple[Floats, Gaps]:
    """Return each segment's best score, or −∞ if it has no cut, and its best gap. In a tie that is the lowest gap.

    `columns` are the features of the histograms, with every row of the table. In a `contest` between features, a
    segment's result is only sure to be its best if it could win its node, which saves most of the work.
    """
    cutting = CutScorer.of(level.scorer, histograms.known, histograms.blank)
    ties = np.tile(level.ties, len(columns))
    promising = _promising_bins(histograms, cutting, ties, contest)

    count = len(ties)
    best_scores = np.full(count, -np.inf)
    best = Gaps(np.arange(count), np.zeros(count), np.zeros(count), np.zeros_like(histograms.known))
    if not len(promising):
        return best_scores, best
    leaders, leading_scores = [], []
    for gaps in _gaps_of(level, histograms, promising, _sorted_rows(level, histograms, promising, columns)):
        scores = cutting.take(gaps.segments).allowed_scores(gaps.left)
        np.maximum.at(best_scores, gaps.segments, scores)
        leading = np.flatnonzero(scores >= (best_scores - ties).take(gaps.segments))
        leaders.append(gaps.take(leading))
        leading_scores.append(scores[leading])
    gaps = Gaps.joined(leaders)
    tied = np.flatnonzero(np.concatenate(leading_scores) >= (best_scores - ties).take(gaps.segments))
    lowest = gaps.take(tied[run_starts(gaps.segments[tied])])
    best.below[lowest.segments], best.above[lowest.segments] = lowest.below, lowest.above
    best.left[lowest.segments] = lowest.left
    return best_scores, best


def _promising_bins(histograms: Histograms, cutting: CutScorer, ties: Floats, contest: Contest | None) -> Indices:
    """Return the bins that could hold the best cut. These are steps 1 and 2.

    A rough ceiling is quick and drops most bins. A closer one is then worked out for the rest.
    """
    segments, left, inside = histograms.segments, histograms.left, histograms.inside
    scores_before_bins, rough_ceilings = cutting.take(segments).along_bins(left, inside)
    first_bins = np.flatnonzero(run_starts(segments))
    scores_before_bins[first_bins] = -np.inf  # nothing is on the left, so this is not a cut
    to_beat = np.full(len(ties), -np.inf)
    to_beat[segments[first_bins]] = np.maximum.reduceat(scores_before_bins, first_bins)
    if contest:
        to_beat = contest.enter(to_beat)
    needed = (np.maximum(to_beat, 0) - 4 * ties).take(segments)  # the margin keeps ties, whatever their rounding
    likely = np.flatnonzero(rough_ceilings >= needed)
    ceilings = cutting.take(segments[likely]).ceilings(take_sums(left, likely), take_sums(inside, likely))
    return likely.compress(ceilings >= needed[likely])


class _SortedRows(Frozen, eq=False):
    """Hold the rows of the promising bins, as *items* in order of bin and value. An item is one row or several."""

    values: Floats  # of each item
    bins: Indices  # of each item, numbered among the promising bins
    rows: Indices  # the places in the level of the rows that make up the items
    items: Indices  # the item of each of these rows


def _sorted_rows(level: Level, histograms: Histograms, promising: Indices, columns: Sequence[Floats]) -> _SortedRows:
    """Fetch the values in the promising bins and sort them.

    Half a column may be one value, such as 0, and it would be a waste to sort those rows. So one value of each bin is
    picked, which is likely to be the common one, and all rows that have it are a single item.
    """
    is_promising = np.zeros(histograms.size, dtype=bool)
    is_promising[histograms.bins[promising]] = True
    cells = np.flatnonzero(is_promising.take(histograms.places))
    bins = (is_promising.cumsum() - 1).take(histograms.places.take(cells))
    features, rows = np.divmod(cells, len(level.nodes))
    table_rows, starts = level.sample.rows.take(rows), features.searchsorted(np.arange(len(columns) + 1)).tolist()
    values = np.concatenate([column.take(table_rows[starts[i] : starts[i + 1]]) for i, column in enumerate(columns)])

    picked = np.empty(len(promising))
    picked[bins] = values
    others = np.flatnonzero(values != picked.take(bins))
    item_values = np.concatenate([picked, values[others]])
    item_bins = np.concatenate([np.arange(len(picked)), bins[others]])
    items = bins.copy()
    items[others] = np.arange(len(picked), len(item_values))

    by_value = item_values.argsort()
    small_bins = item_bins.astype(np.min_scalar_type(len(picked)))  # NumPy sorts small integers by counting
    order = by_value[small_bins[by_value].argsort(kind="stable")]
    sorted_places = np.empty_like(order)
    sorted_places[order] = np.arange(len(order))
    return _SortedRows(item_values[order], item_bins[order], rows, sorted_places.take(items))


def _gaps_of(level: Level, histograms: Histograms, promising: Indices, rows: _SortedRows) -> Iterator[Gaps]:
    """Yield the gaps in and between the promising bins, in order and in batches."""
    criterion, weights = level.scorer.criterion, level.sample.weights
    outcomes, weights = level.outcomes.take(rows.rows), None if weights is None else weights.take(rows.rows)
    bins = promising.take(rows.bins)
    segments = histograms.segments.take(bins)
    are_neighbours: Mask = (bins[1:] - bins[:-1] <= 1) & (segments[:-1] == segments[1:])
    has_gap_above = are_neighbours & (rows.values[:-1] < rows.values[1:])

    before = take_sums(histograms.left, promising)
    batch = _SUMS_AT_ONCE // criterion.width
    for start in range(0, len(bins), batch):
        batch_bins = rows.bins[start : start + batch]
        groups = (rows.items - start + 1).clip(0, len(batch_bins) + 1)  # other batches' rows go to the two ends
        item_sums = criterion.sums(outcomes, weights, groups, len(batch_bins) + 2)[1:-1]
        left = take_sums(before, batch_bins) + running_sums(item_sums, batch_bins)
        before[batch_bins[-1]] = left[-1]  # the next batch may begin inside this bin
        in_batch = np.flatnonzero(has_gap_above[start : start + batch])
        items = start + in_batch
        yield Gaps(segments[items], rows.values[items], rows.values[items + 1], take_sums(left, in_batch))
