"""Find the best k cuts together, by dynamic programming over the boundaries.

The best k cuts are a first block, followed by the best k − 1 cuts of all that lies to its right. So the lowest cost
from each boundary on is tabulated, from the right end back. Blanks that join a block are placed once the cuts are
chosen.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Sums
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature.curve import best_cut
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, part_of, unwatched

EXACT_BOUNDARIES = 4_000
EXACT_MONOTONE_GAPS = 800  # that search keeps a cost for each pair of gaps and each number of cuts
MAX_CUTS = 100
MAX_MONOTONE_CUTS = 20
_POLISHING_ROUNDS = 2


class BestCutsByK(Frozen):
    """Here cuts[k − 1] is the best choice of at most k cuts, and values[k − 1] is its score."""

    cuts: tuple[tuple[float, ...], ...]
    values: tuple[float, ...]
    exact: bool


def best_cuts(feature: SortedFeature, most: int, scorer: Scorer, progress: Progress = unwatched) -> BestCutsByK:
    """Return the best 1, 2, … `most` cuts. A ratio is refused: it is not a sum over blocks."""
    gaps = feature.gaps(boundaries_only=not scorer.minimum_size)
    exact = len(gaps) <= EXACT_BOUNDARIES
    search = _Candidates(feature, scorer, gaps if exact else _thinned(feature, scorer, gaps, EXACT_BOUNDARIES // 2))
    lowest = _lowest_costs(search.edges, most, scorer, part_of(progress, 0, 1 if exact else 0.3))
    choices = []
    for k in range(1, most + 1):
        cuts = search.cuts_at(_trace(search.edges, lowest, k, scorer, search.slack))
        if not exact:
            progress(0.3 + 0.7 * k / most)
            cuts = polished(feature, cuts, scorer)
        choices.append(cuts)
    return search.result(choices, exact)


def best_monotone_cuts(
    feature: SortedFeature, most: int, scorer: Scorer, of_class: int, progress: Progress = unwatched
) -> BestCutsByK:
    """Return the best cuts under which a class's share only rises, or only falls, from block to block.

    For a measured outcome, `of_class` is 0 and stands for the mean.
    """
    gaps = feature.gaps()
    exact = len(gaps) <= EXACT_MONOTONE_GAPS
    search = _Candidates(feature, scorer, gaps if exact else _thinned(feature, scorer, gaps, EXACT_MONOTONE_GAPS))

    def one_way(sign: int, progress: Progress) -> list[tuple[float, list[int]]]:
        def rate(blocks: Sums) -> Floats:
            return sign * scorer.criterion.prediction(blocks)[:, of_class]

        found = RisingBlocks(search.edges, most, partial(_costs, scorer=scorer), rate, progress)
        return [(found.costs[k], found.cuts(k, search.slack)) for k in range(1, most + 1)]

    rising, falling = one_way(1, part_of(progress, 0, 0.5)), one_way(-1, part_of(progress, 0.5, 1))
    better = (up if up[0] <= down[0] + search.slack else down for up, down in zip(rising, falling, strict=True))
    return search.result([search.cuts_at(edges) for _cost, edges in better], exact)


class _Candidates:
    """Hold the gaps among which cuts are chosen. Edge i is gaps[i − 1]; the first and last are the ends."""

    def __init__(self, feature: SortedFeature, scorer: Scorer, gaps: Indices) -> None:
        if scorer.ratio:
            raise ValueError("the best k cuts are not defined for gain ratio")
        self._feature, self._scorer, self._gaps = feature, scorer, gaps
        self.edges = feature.sums_before(np.concatenate([[0], gaps, [feature.size]]))
        whole = self.edges[-1] + feature.blank
        self._tie = float(scorer.criterion.tie(whole))
        self.slack = self._tie * float(scorer.criterion.weight(whole))  # costs this close are equal

    def cuts_at(self, edges: list[int]) -> tuple[float, ...]:
        return tuple(self._feature.cuts_in(self._gaps[[edge - 1 for edge in edges]]).tolist())

    def result(self, choices: list[tuple[float, ...]], exact: bool) -> BestCutsByK:
        """Score the choices, and keep more cuts only where they score higher."""
        kept: list[tuple[float, ...]] = []
        values: list[float] = []
        for cuts in choices:
            value = self._scorer.score(self._feature.blocks(cuts), self._feature.blank).value
            is_better = not values or value > values[-1] + self._tie
            kept.append(cuts if is_better else kept[-1])
            values.append(value if is_better else values[-1])
        return BestCutsByK(tuple(kept), tuple(values), exact)


def _thinned(feature: SortedFeature, scorer: Scorer, gaps: Indices, count: int) -> Indices:
    """Keep `count` of the gaps, evenly spread, and that of the best single cut."""
    gaps, single = gaps[np.linspace(0, len(gaps) - 1, count).astype(np.intp)], best_cut(feature, scorer)
    return np.union1d(gaps, feature.positions([single.cut])) if single else gaps


def _costs(blocks: Sums, scorer: Scorer) -> Floats:
    """Return the cost of each block, which is infinite if it is below the minimum size."""
    return np.where(scorer.is_large_enough(scorer.criterion.weight(blocks)), scorer.criterion.cost(blocks), np.inf)


def _lowest_costs(edges: Sums, most: int, scorer: Scorer, progress: Progress) -> Floats:
    """Tabulate lowest[k, i], the lowest cost of the rows from edge i on, with at most k cuts among them."""
    last = len(edges) - 1
    lowest = np.zeros((most + 1, last + 1))
    for i in range(last - 1, -1, -1):
        if i % 128 == 0:
            progress((1 - i / last) ** 2)
        first_block = _costs(edges[i + 1 :] - edges[i], scorer)
        lowest[0, i] = first_block[-1]
        lowest[1:, i] = (first_block + lowest[:-1, i + 1 :]).min(axis=1)
    return lowest


def _trace(edges: Sums, lowest: Floats, most: int, scorer: Scorer, slack: float) -> list[int]:
    """Return the edges that reach the lowest cost. In a tie they are the fewest, and then the lowest."""
    needed = int(np.argmax(lowest[:, 0] <= lowest[most, 0] + slack))
    chosen, i = [], 0
    for k in range(needed, 0, -1):
        totals = _costs(edges[i + 1 : -1] - edges[i], scorer) + lowest[k - 1, i + 1 : -1]
        i += 1 + int(np.argmax(totals <= totals.min() + slack))
        chosen.append(i)
    return chosen


def polished(feature: SortedFeature, cuts: tuple[float, ...], scorer: Scorer) -> tuple[float, ...]:
    """Move each cut to its exact best place between its neighbours."""
    placed = [-np.inf, *cuts, np.inf]
    for _round in range(_POLISHING_ROUNDS):
        for i in range(1, len(placed) - 1):
            if best := best_cut(feature.between(placed[i - 1], placed[i + 1]), scorer):
                placed[i] = best.cut
    return tuple(placed[1:-1])


PerBlock = Callable[[Sums], Floats]


class RisingBlocks:
    """Search over pairs of edges, since what may follow a block depends on where it starts and ends.

    `edges` holds the sums before each place where a block may start or end. For falling rates, negate `rate`.
    """

    def __init__(self, edges: Sums, most: int, cost: PerBlock, rate: PerBlock, progress: Progress) -> None:
        self._last = last = len(edges) - 1
        self._rates = np.zeros((last + 1, last + 1))
        # lowest[i, j, k]: the least cost from edge i on, if the first block ends at j and there are at most k cuts.
        self._lowest = lowest = np.full((last + 1, last + 1, most + 1), np.inf)
        for j in range(last, 0, -1):
            if j % 64 == 0:
                progress(1 - j / last)
            ending = edges[j] - edges[:j]
            self._rates[:j, j] = rates = rate(ending)
            if j == last:
                lowest[:j, j] = cost(ending)[:, None]
                continue
            steepest_first = j + 1 + np.argsort(-self._rates[j, j + 1 :])
            onward = np.minimum.accumulate(np.vstack([np.full(most, np.inf), lowest[j, steepest_first, :-1]]))
            higher = (-self._rates[j, steepest_first]).searchsorted(-rates)  # how many next blocks would be a rise
            lowest[:j, j, 1:] = cost(ending)[:, None] + onward[higher]
        self.costs: Floats = lowest[0].min(axis=0)  # with at most 0, 1, 2, … cuts

    def cuts(self, most: int, slack: float) -> list[int]:
        """Return the edges that reach the lowest cost. In a tie they are the fewest, and then the lowest."""
        chosen, i, rate = [], 0, -np.inf
        for k in range(int(np.argmax(self.costs <= self.costs[most] + slack)), 0, -1):
            totals = np.where(self._rates[i] > rate, self._lowest[i, :, k], np.inf)
            j = int(np.argmax(totals <= totals.min() + slack))
            if j == self._last:
                break
            i, rate = j, self._rates[i, j]
            chosen.append(j)
        return chosen
