"""The best cut of many ordered features at many nodes at once. It is exact, and sorts next to nothing.

1. Count each node's rows into a histogram along each feature. A cut between two bins gives a score to beat.
2. Give each bin a ceiling that no cut in it or at its edges can pass, and drop the bins that cannot win.
3. Sort the rows of the few bins that are left, and score every gap between them.

A *segment* is one feature at one node.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import (
    EvenGrid,
    Floats,
    Indices,
    Sums,
    Values,
    run_starts,
    running_sums,
    take_sums,
    tiled,
    where_true,
)
from entropy_gui._scoring.measures.scorer import CutScorer
from entropy_gui._scoring.search.level import RANKS, Level
from entropy_gui._scoring.sorting import ROWS_IN_CACHE

_CELLS_AT_ONCE = 2**21
_SAMPLED_ROWS = 2**17  # they only decide how even the ranks are, which costs time and never the answer


def coarse_ranks(values: Floats) -> Values:
    """Ranks that never fall as the value rises, and are spread about evenly, whatever the values' distribution."""
    grid = EvenGrid(values, min(4 * len(values), 2 * RANKS), tail=0.01)
    places = grid.places(values[:: len(values) // _SAMPLED_ROWS + 1])
    rank_at = grid.quantiles(places, RANKS).astype(np.uint16)
    if len(places) == len(values):
        return rank_at.take(places)
    parts = np.array_split(values, len(values) // ROWS_IN_CACHE)
    return np.concatenate([rank_at.take(grid.places(part)) for part in parts])


@dataclass(frozen=True, eq=False)
class BestCuts:
    """An entry for each segment, feature by feature."""

    scores: Floats  # −∞ where there is no cut, or none that could win
    below: Floats  # the values on either side of the cut
    above: Floats
    left: Sums
    known: Sums
    blank: Sums


class _Histograms:
    """All segments' bins in one line. Only those that hold rows with a value are kept."""

    def __init__(self, level: Level, ranks: Values) -> None:
        criterion, (bins, firsts) = level.scorer.criterion, level.binning
        widths = tiled(level.bins + 1, len(ranks))
        ends = widths.cumsum()
        self.size = int(ends[-1])
        self.of_cell = ranks.astype(np.intp)
        self.of_cell *= bins
        self.of_cell >>= RANKS.bit_length() - 1
        self.of_cell += firsts
        if len(ranks) > 1:
            self.of_cell += np.arange(0, self.size, self.size // len(ranks))[:, None]
        sums = criterion.sums(level.outcomes, level.weights, self.of_cell, self.size)
        self.blank = take_sums(sums, ends - 1)
        sums[ends - 1] = 0
        self.known = np.add.reduceat(sums.T, ends - widths, axis=1).T
        filled = (criterion.weight(sums) > 0) & criterion.is_mixed(self.known).repeat(widths)
        self.bins = where_true(filled)
        self.segments = np.arange(len(widths)).repeat(widths).take(self.bins)
        self.inside = take_sums(sums, self.bins)
        self.left = running_sums(self.inside, self.segments) - self.inside


def best_cuts(
    level: Level, ranks: Values, columns: Sequence[Floats], rows: Indices | None, to_beat: Floats | None
) -> BestCuts:
    """`ranks` has a line for each of the columns, and `rows` says where the level's rows are in those.

    With `to_beat`, a score for each node, only cuts that could win their node are found, and it is raised as they are.
    """
    histograms, count = _Histograms(level, ranks), len(ranks) * level.count
    cutting = level.scorer.dividing(histograms.known, histograms.blank)
    ties = tiled(level.ties, len(ranks))
    contenders = _contenders(histograms, cutting, ties, to_beat)

    scores, below, above = np.full(count, -np.inf), np.zeros(count), np.zeros(count)
    best = BestCuts(scores, below, above, np.zeros_like(histograms.known), histograms.known, histograms.blank)
    found = []
    for gap_segments, lows, highs, left in _gaps(level, histograms, contenders, columns, rows):
        gap_scores = cutting.take(gap_segments).allowed_scores(left)
        np.maximum.at(scores, gap_segments, gap_scores)
        near = where_true(gap_scores >= (scores - ties).take(gap_segments))
        found.append((gap_segments[near], gap_scores[near], lows[near], highs[near], left[near]))
    if found:
        gap_segments, gap_scores, lows, highs, left = map(np.concatenate, zip(*found, strict=True))
        tied = where_true(gap_scores >= (scores - ties).take(gap_segments))
        lowest = tied[run_starts(gap_segments[tied])]
        won = gap_segments[lowest]
        below[won], above[won], best.left[won] = lows[lowest], highs[lowest], left[lowest]
    return best


def _contenders(histograms: _Histograms, cutting: CutScorer, ties: Floats, to_beat: Floats | None) -> Indices:
    """The bins that could hold a winning cut. `cutting` and `ties` have an entry for each segment."""
    segments, left, inside = histograms.segments, histograms.left, histograms.inside
    in_bins, cost = cutting.take(segments), cutting.scorer.criterion.cost
    left_costs, right_costs, reached = cost(left), cost(in_bins.block - left - inside), np.zeros(len(ties))
    before_bins = in_bins.allowed_scores(left, left_costs + np.concatenate([right_costs[-1:], right_costs[:-1]]))
    before_bins[starts := where_true(run_starts(segments))] = 0
    reached[segments[starts]] = np.maximum.reduceat(before_bins, starts)
    if to_beat is not None:
        by_node = reached.reshape(-1, len(to_beat))
        by_node[:] = np.maximum(to_beat, by_node.max(axis=0), out=to_beat)
    needed = (reached - 4 * ties).take(segments)
    roughly = in_bins.ceilings(left, inside, left_costs + right_costs)  # as if a bin's own rows cost nothing
    likely = where_true(roughly >= needed)
    ceilings = in_bins.take(likely).ceilings(take_sums(left, likely), take_sums(inside, likely))
    return likely[ceilings >= needed[likely]]


def _gaps(
    level: Level, histograms: _Histograms, contenders: Indices, columns: Sequence[Floats], rows: Indices | None
) -> Iterator[tuple[Indices, Floats, Floats, Sums]]:
    """The gaps in and between these bins, in batches: each one's segment, its two values, and the sums on its left."""
    if not len(contenders):
        return
    chosen = np.zeros(histograms.size, dtype=bool)
    chosen[histograms.bins[contenders]] = True
    cells = where_true(chosen.take(histograms.of_cell))
    features, places = np.divmod(cells, len(level.nodes))
    starts = features.searchsorted(np.arange(len(columns) + 1)).tolist()
    in_columns = places if rows is None else rows.take(places)
    values = np.concatenate([column.take(in_columns[starts[i] : starts[i + 1]]) for i, column in enumerate(columns)])
    bins = (chosen.cumsum() - 1).take(histograms.of_cell.take(cells))

    # An item is a value in a bin. Rows equal to their bin's last are one item, so a common value is never sorted.
    common = np.empty(len(contenders))
    common[bins] = values
    others = where_true(values != common.take(bins))
    item_values = np.concatenate([common, values[others]])
    item_bins = np.concatenate([np.arange(len(common)), bins[others]])
    order = item_values.argsort()
    order = order[item_bins.astype(np.min_scalar_type(len(common)))[order].argsort(kind="stable")]
    item_values, item_bins, item_places = item_values[order], item_bins[order], np.empty_like(order)
    item_places[order] = np.arange(len(order))
    bins[others] = np.arange(len(common), len(order))
    items = item_places.take(bins)

    filled = contenders.take(item_bins)
    segments = histograms.segments.take(filled)
    is_gap = (filled[1:] - filled[:-1] <= 1) & (segments[:-1] == segments[1:]) & (item_values[:-1] < item_values[1:])
    outcomes, weights = level.outcomes.take(places), None if level.weights is None else level.weights.take(places)
    criterion, before = level.scorer.criterion, take_sums(histograms.left, contenders)
    batch = _CELLS_AT_ONCE // criterion.width
    for start in range(0, len(order), batch):
        part = item_bins[start : start + batch]
        # Rows of other batches go to a spare group at either end.
        groups = np.minimum(np.maximum(items - (start - 1), 0), len(part) + 1)
        sums = criterion.sums(outcomes, weights, groups, len(part) + 2)[1:-1]
        left = take_sums(before, part) + running_sums(sums, part)
        before[part[-1]] = left[-1]  # the next batch may begin inside this bin
        gaps = where_true(is_gap[start : start + batch])
        yield segments[start + gaps], item_values[start + gaps], item_values[start + gaps + 1], take_sums(left, gaps)
