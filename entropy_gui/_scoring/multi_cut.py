"""The best k cuts together, by dynamic programming over the boundaries."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.curve import Curve, best_cut
from entropy_gui._scoring.impurity import Counts, Floats
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.scores import TIE, Score, cost, score_split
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


def best_cuts(line: SortedFeature, most: int, score: Score, progress: Progress = unwatched) -> BestCutsByK:
    """For gain and Gini only: a ratio is no sum over blocks, and its best cuts need not lie on boundaries."""
    if score is Score.RATIO:
        raise ValueError("the best k cuts are not defined for gain ratio")
    candidates = line.boundaries().cuts
    exact = len(candidates) <= EXACT_BOUNDARIES
    if not exact:
        candidates = candidates[np.linspace(0, len(candidates) - 1, EXACT_BOUNDARIES // 2).astype(np.intp)]
        if single := best_cut(line, score):
            candidates = np.union1d(candidates, [single.cut])
    edges = line.up_to([-np.inf, *candidates, np.inf])
    slack = TIE * (line.size + line.blanks)
    lowest = _lowest_costs(edges, most, score, part_of(progress, 0, 1 if exact else 0.3))
    choices: list[tuple[float, ...]] = []
    values: list[float] = []
    for k in range(1, most + 1):
        cuts = tuple(float(candidates[edge - 1]) for edge in _trace(edges, lowest, k, score, slack))
        if not exact:
            progress(0.3 + 0.7 * k / most)
            cuts = _polished(line, cuts, score)
        value = score_split(line.blocks(cuts), score, line.blanks).value
        if values and value <= values[-1] + TIE:
            cuts, value = choices[-1], values[-1]
        choices.append(cuts)
        values.append(value)
    return BestCutsByK(tuple(choices), tuple(values), exact)


def _lowest_costs(edges: Counts, most: int, score: Score, progress: Progress) -> Floats:
    """lowest[k, i]: the least cost of the rows from edge i on, with at most k cuts among them."""
    last = len(edges) - 1
    lowest = np.zeros((most + 1, last + 1))
    for i in range(last - 1, -1, -1):
        if i % 128 == 0:
            progress((1 - i / last) ** 2)
        first_block = cost(edges[i + 1 :] - edges[i], score)
        lowest[0, i] = first_block[-1]
        lowest[1:, i] = (first_block + lowest[:-1, i + 1 :]).min(axis=1)
    return lowest


def _trace(edges: Counts, lowest: Floats, most: int, score: Score, slack: float) -> list[int]:
    """The fewest, then the lowest, edges that reach the least cost."""
    needed = int(np.argmax(lowest[:, 0] <= lowest[most, 0] + slack))
    chosen, i = [], 0
    for k in range(needed, 0, -1):
        totals = cost(edges[i + 1 : -1] - edges[i], score) + lowest[k - 1, i + 1 : -1]
        i += 1 + int(np.argmax(totals <= totals.min() + slack))
        chosen.append(i)
    return chosen


def _polished(line: SortedFeature, cuts: tuple[float, ...], score: Score) -> tuple[float, ...]:
    """Move each cut to its exact best place between its neighbours."""
    placed = [-np.inf, *cuts, np.inf]
    for _round in range(_POLISHING_ROUNDS):
        for i in range(1, len(placed) - 1):
            between = line.halves(placed[i - 1])[1].halves(placed[i + 1])[0]
            if best := Curve(between, score).best():
                placed[i] = best.cut
    return tuple(placed[1:-1])
