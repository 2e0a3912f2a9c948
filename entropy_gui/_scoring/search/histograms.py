"""Count the rows of each node into bins along each feature, without sorting them.

Each value is first replaced by a coarse rank, once for the whole table. Dropping the rank's last binary digits then
gives its bin, so a large node can have many bins and a small one few.

A *segment* is one feature at one node. Segments are numbered feature by feature.
"""

from typing import Self

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import EvenGrid, Floats, Indices, Sums, Values, cached_parts, running_sums, take_sums
from entropy_gui._scoring.search.level import Level

_RANK_DIGITS = 15
RANKS = 2**_RANK_DIGITS  # a value's rank is below this number, and a blank's is this number
_SAMPLED_ROWS = 2**16  # they only decide how even the ranks are, which costs time and never the answer
_FULLEST_BIN = 160  # rows


def coarse_ranks(values: Floats) -> Values:
    """Return ranks that never fall as the value rises, and are spread about evenly, whatever the distribution."""
    # Without a margin each tail would be one full bin, and the search would nearly always have to sort it.
    grid = EvenGrid(values, min(4 * len(values), 2 * RANKS), tail=0.01, margin=0.5)
    places = grid.places(values[:: len(values) // _SAMPLED_ROWS + 1])
    rank_at = grid.quantiles(places, RANKS).astype(np.uint16)
    if len(places) == len(values):
        return rank_at.take(places)
    ranks = np.empty(len(values), dtype=np.uint16)
    for part in cached_parts(len(values)):
        ranks[part] = rank_at.take(grid.places(values[part]))
    return ranks


class Binning(Frozen, eq=False):
    """Lay out the bins of one feature in a line: those of each node in turn, with one more for its blanks."""

    widths: Indices  # how many bins each node has
    first_bins: Indices  # for each row, where its node's bins begin
    dropped_digits: Values  # for each row, how many binary digits its rank loses

    @classmethod
    def of(cls, level: Level) -> Self:
        """Give a node of n rows about √n / 3.5 rows to a bin. More bins rule out more cuts, but take time to score."""
        rows = level.row_counts
        emptiest_bin = 1.25 * level.scorer.criterion.width  # each sum of a bin costs about as much as a row
        rows_per_bin = np.maximum(np.minimum(np.sqrt(rows) / 3.5, _FULLEST_BIN), emptiest_bin)
        digits = np.log2(rows / rows_per_bin).round().clip(0, _RANK_DIGITS).astype(np.intp)
        widths = 2**digits + 1
        nodes = level.nodes if level.count > 1 else level.nodes[:1]
        first_bins, dropped_digits = widths.cumsum() - widths, (_RANK_DIGITS - digits).astype(np.uint16)
        return cls(widths, first_bins.take(nodes), dropped_digits.take(nodes))


class Histograms(Frozen, eq=False):
    """Hold the bins of all segments in one line. Only bins that a cut could lie in or beside are listed."""

    places: Indices  # features × rows: where each cell fell in the line of all bins, listed or not
    size: int  # of that line
    known: Sums  # of each segment's rows that have a value
    blank: Sums  # of each segment's other rows
    bins: Indices  # the place of each listed bin
    segments: Indices  # the segment of each listed bin
    inside: Sums  # of its rows
    left: Sums  # of the rows in its segment's earlier bins

    @classmethod
    def of(cls, level: Level, binning: Binning, ranks: Values) -> Self:
        """Count the level's rows. `ranks` is features × rows."""
        criterion, widths = level.scorer.criterion, np.tile(binning.widths, len(ranks))
        ends = widths.cumsum()
        size, blank_bins = int(ends[-1]), ends - 1
        narrowest = np.min_scalar_type(-size)  # these passes are bound by the speed of memory
        places = np.add(ranks >> binning.dropped_digits, binning.first_bins, dtype=narrowest, casting="unsafe")
        if len(ranks) > 1:
            places += np.arange(0, size, size // len(ranks), dtype=narrowest)[:, None]
        sums = criterion.sums(level.outcomes, level.sample.weights, places, size)
        blank = take_sums(sums, blank_bins)
        sums[blank_bins] = 0
        known = np.add.reduceat(sums.T, ends - widths, axis=1).T
        bins = np.flatnonzero((criterion.weight(sums) > 0) & criterion.is_mixed(known).repeat(widths))
        segments, inside = np.arange(len(widths)).repeat(widths).take(bins), take_sums(sums, bins)
        return cls(places, size, known, blank, bins, segments, inside, running_sums(inside, segments) - inside)
