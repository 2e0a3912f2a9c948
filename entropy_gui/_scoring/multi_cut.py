"""The best k cuts together, by dynamic programming over the boundaries."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums
from entropy_gui._scoring.curve import best_cut
from entropy_gui._scoring.monotone import RisingBlocks
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.scorer import Scorer
from entropy_gui._scoring.sorted_feature import SortedFeature

EXACT_BOUNDARIES = 4_000
EXACT_MONOTONE_GAPS = 800  # that search keeps a cost for each pair of gaps and each number of cuts
MOST_CUTS = 100
MOST_MONOTONE_CUTS = 20
_POLISHING_ROUNDS = 2


@dataclass(frozen=True)
class BestCutsByK:
    """cuts[k − 1] is the best choice of at most k cuts, and values[k − 1] its score."""

    cuts: tuple[tuple[float, ...], ...]
    values: tuple[float, ...]
    exact: bool


def best_cuts(feature: SortedFeature, most: int, scorer: Scorer, progress: Progress = unwatched) -> BestCutsByK:
    """Not for a ratio, which is no sum over blocks, and whose best cuts need not lie on boundaries."""
    gaps = feature.gaps(boundaries_only=not scorer.least)
    exact = len(gaps) <= EXACT_BOUNDARIES
    search = _Search(feature, scorer, gaps if exact else _thinned(feature, scorer, gaps, EXACT_BOUNDARIES // 2))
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
    """The share of this class only rises or only falls from block to block. Of a measured outcome, 0 is the mean."""
    gaps = feature.gaps()
    exact = len(gaps) <= EXACT_MONOTONE_GAPS
    search = _Search(feature, scorer, gaps if exact else _thinned(feature, scorer, gaps, EXACT_MONOTONE_GAPS))

    def one_way(sign: int, progress: Progress) -> list[tuple[float, list[int]]]:
        def rate(blocks: Sums) -> Floats:
            return sign * scorer.criterion.prediction(blocks)[:, of_class]

        found = RisingBlocks(search.edges, most, partial(_costs, scorer=scorer), rate, progress)
        return [(found.costs[k], found.cuts(k, search.slack)) for k in range(1, most + 1)]

    rising, falling = one_way(1, part_of(progress, 0, 0.5)), one_way(-1, part_of(progress, 0.5, 1))
    better = (up if up[0] <= down[0] + search.slack else down for up, down in zip(rising, falling, strict=True))
    return search.result([search.cuts_at(edges) for _cost, edges in better], exact)


class _Search:
    """The gaps among which cuts are chosen. Edge i is gaps[i − 1]; the first and the last are the ends."""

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
        """More cuts are taken only if they score higher."""
        kept: list[tuple[float, ...]] = []
        values: list[float] = []
        for cuts in choices:
            value = self._scorer.score(self._feature.blocks(cuts), self._feature.blank).value
            is_better = not values or value > values[-1] + self._tie
            kept.append(cuts if is_better else kept[-1])
            values.append(value if is_better else values[-1])
        return BestCutsByK(tuple(kept), tuple(values), exact)


def _thinned(feature: SortedFeature, scorer: Scorer, gaps: Indices, count: int) -> Indices:
    """So many of the gaps, evenly spread, and that of the best single cut."""
    gaps, single = gaps[np.linspace(0, len(gaps) - 1, count).astype(np.intp)], best_cut(feature, scorer)
    return np.union1d(gaps, feature.positions([single.cut])) if single else gaps


def _costs(blocks: Sums, scorer: Scorer) -> Floats:
    """Infinite for a block below the least size."""
    return np.where(scorer.is_large_enough(scorer.criterion.weight(blocks)), scorer.criterion.cost(blocks), np.inf)


def _lowest_costs(edges: Sums, most: int, scorer: Scorer, progress: Progress) -> Floats:
    """lowest[k, i]: the least cost of the rows from edge i on, with at most k cuts among them."""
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
    """The fewest, then the lowest, edges that reach the least cost."""
    needed = int(np.argmax(lowest[:, 0] <= lowest[most, 0] + slack))
    chosen, i = [], 0
    for k in range(needed, 0, -1):
        totals = _costs(edges[i + 1 : -1] - edges[i], scorer) + lowest[k - 1, i + 1 : -1]
        i += 1 + int(np.argmax(totals <= totals.min() + slack))
        chosen.append(i)
    return chosen


def polished(feature: SortedFeature, cuts: tuple[float, ...], scorer: Scorer) -> tuple[float, ...]:
    """Each cut moved to its exact best place between its neighbours."""
    placed = [-np.inf, *cuts, np.inf]
    for _round in range(_POLISHING_ROUNDS):
        for i in range(1, len(placed) - 1):
            if best := best_cut(feature.between(placed[i - 1], placed[i + 1]), scorer):
                placed[i] = best.cut
    return tuple(placed[1:-1])
