"""The best k cuts together, by dynamic programming over the boundaries."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._scoring.curve import best_cut
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.scorer import Scorer
from entropy_gui._scoring.sorted_feature import SortedFeature

EXACT_BOUNDARIES = 4_000
MOST_CUTS = 100
_POLISHING_ROUNDS = 2


@dataclass(frozen=True)
class BestCutsByK:
    """cuts[k − 1] is the best choice of at most k cuts, and values[k − 1] its score."""

    cuts: tuple[tuple[float, ...], ...]
    values: tuple[float, ...]
    exact: bool


def best_cuts(feature: SortedFeature, most: int, scorer: Scorer, progress: Progress = unwatched) -> BestCutsByK:
    """Not for a ratio, which is no sum over blocks, and whose best cuts need not lie on boundaries."""
    if scorer.ratio:
        raise ValueError("the best k cuts are not defined for gain ratio")
    gaps = feature.gaps(boundaries_only=not scorer.least)
    exact = len(gaps) <= EXACT_BOUNDARIES
    if not exact:
        gaps = gaps[np.linspace(0, len(gaps) - 1, EXACT_BOUNDARIES // 2).astype(np.intp)]
        if single := best_cut(feature, scorer):
            gaps = np.union1d(gaps, feature.positions([single.cut]))
    edges = feature.sums_before(np.concatenate([[0], gaps, [feature.size]]))
    whole = edges[-1] + feature.blank
    tie = float(scorer.criterion.tie(whole))
    slack = tie * float(scorer.criterion.weight(whole))
    lowest = _lowest_costs(edges, most, scorer, part_of(progress, 0, 1 if exact else 0.3))
    choices: list[tuple[float, ...]] = []
    values: list[float] = []
    for k in range(1, most + 1):
        cuts = tuple(feature.cuts_in(gaps[[edge - 1 for edge in _trace(edges, lowest, k, scorer, slack)]]).tolist())
        if not exact:
            progress(0.3 + 0.7 * k / most)
            cuts = polished(feature, cuts, scorer)
        value = scorer.score(feature.blocks(cuts), feature.blank).value
        if values and value <= values[-1] + tie:
            cuts, value = choices[-1], values[-1]
        choices.append(cuts)
        values.append(value)
    return BestCutsByK(tuple(choices), tuple(values), exact)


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
