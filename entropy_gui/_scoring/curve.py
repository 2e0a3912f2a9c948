"""The score of one more cut wherever it stands, and the best boundary for it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entropy_gui._scoring.impurity import Counts, Floats, entropy_terms, surprise
from entropy_gui._scoring.scores import TIE, Score, cost, ratio, score_split
from entropy_gui._scoring.sorted_feature import Gaps, SortedFeature, merged

STRIDES = (384, 24)  # rows of one class between two probes, in each round
_LEAST_PROBES = 100  # a round with fewer rules out too little to pay
FEW_ROWS = 2_000  # below this, trying every boundary is quicker than ruling stretches out
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Best:
    value: float
    ties: Floats  # every boundary cut that reaches the value, lowest first

    @property
    def cut(self) -> float:
        return float(self.ties[0])


class Curve:
    """Scores one cut that is added to the fixed ones. It divides one block; the others keep their cost."""

    def __init__(self, line: SortedFeature, score: Score, fixed: Sequence[float] = ()) -> None:
        self.line, self.score = line, score
        self._fixed = np.sort(np.array(fixed, dtype=np.float64))
        self._edges = line.edges(fixed)
        blocks = np.diff(self._edges, axis=0)
        self._rows = max(line.size + line.blanks, 1)
        self._base = score_split(blocks, score, line.blanks)
        self._costs = cost(blocks, score)

    def at(self, cuts: Floats) -> Floats:
        return self._values(cuts, self.line.up_to(cuts))

    def best(self) -> Best | None:
        """The best boundary that no fixed cut holds, or None if there is no such boundary."""
        values = self.line.distinct if self.line.size <= FEW_ROWS else self._contenders()
        return self._best_above(values)

    def _sides(self, cuts: Floats, up_to: Counts) -> tuple[NDArray[np.intp], Counts, Counts]:
        """The block that each cut divides, and its two parts."""
        if not len(self._fixed):
            return np.zeros(1, dtype=np.intp), up_to, self.line.totals - up_to
        block = self._fixed.searchsorted(cuts, "right")
        return block, up_to - self._edges[block], self._edges[block + 1] - up_to

    def _decrease(self, block: NDArray[np.intp], new_cost: Floats) -> Floats:
        return np.maximum(0.0, self._base.decrease + (self._costs[block] - new_cost) / self._rows)

    def _split_information(self, left: Counts, right: Counts) -> Floats:
        a, b = left.sum(axis=-1) / self._rows, right.sum(axis=-1) / self._rows
        return np.asarray(self._base.split_information - entropy_terms(a + b) + entropy_terms(a) + entropy_terms(b))

    def _values(self, cuts: Floats, up_to: Counts) -> Floats:
        block, left, right = self._sides(cuts, up_to)
        decrease = self._decrease(block, cost(left, self.score) + cost(right, self.score))
        return ratio(decrease, self._split_information(left, right)) if self.score is Score.RATIO else decrease

    def _free_boundaries(self, values: Floats) -> Gaps:
        gaps = self.line.gaps_above(values)
        return gaps.where(
            gaps.boundary & (self._fixed.searchsorted(gaps.below) == self._fixed.searchsorted(gaps.above))
        )

    def _best_above(self, values: Floats) -> Best | None:
        batch = _CELLS_AT_ONCE // len(self.line.by_class)
        cuts, scores = np.empty(0), np.empty(0)
        for start in range(0, len(values), batch):
            gaps = self._free_boundaries(values[start : start + batch])
            cuts, scores = np.append(cuts, gaps.cuts), np.append(scores, self._values(gaps.below, gaps.left))
        if not len(cuts):
            return None
        return Best(float(scores.max()), cuts[scores >= scores.max() - TIE])

    # What follows only saves time: it rules out stretches of the line in which no cut can win.

    def _contenders(self) -> Floats:
        """The values whose gap may hold the best boundary. Stretches that may hold it are probed ever more finely."""
        line = self.line
        at_fixed = [np.array([below]) for below, _ in map(line.neighbours, self._fixed) if np.isfinite(below)]
        strides = [stride for stride in STRIDES if stride * _LEAST_PROBES <= line.size] or [STRIDES[-1]]
        probes = merged([run[:: strides[0]] for run in line.by_class] + at_fixed)
        ends = np.append(probes[1:], np.inf)  # a stretch runs from its probe to just short of its end
        to_beat = -np.inf
        for finer in (*strides[1:], 1):
            start, stop = line.up_to(probes), line.under(ends)
            ceilings = self._ceilings(probes, start, stop)
            # A cut in a stretch that follows a fixed cut lies in the next block, so that stretch is always tried.
            ceilings[np.isin(probes, at_fixed)] = np.inf
            if to_beat == -np.inf or finer == 1:
                leader = int(self._values(probes, start).argmax())
                near = slice(max(leader - 1, 0), leader + 1)
                if rival := self._best_above(self._inside(probes[near], start[near], stop[near], 1)):
                    to_beat = max(to_beat, rival.value - 2 * TIE)
            kept = ceilings >= to_beat
            parents, probes = probes[kept], self._inside(probes[kept], start[kept], stop[kept], finer)
            ends = np.minimum(np.append(probes[1:], np.inf), ends[kept][parents.searchsorted(probes, "right") - 1])
        return probes

    def _inside(self, probes: Floats, start: Counts, stop: Counts, stride: int) -> Floats:
        """The probes of some stretches, with each class's values in them at that stride."""
        runs = [run[_ranges(start[:, k], stop[:, k], stride)] for k, run in enumerate(self.line.by_class)]
        return merged([probes, *runs])

    def _ceilings(self, probes: Floats, start: Counts, stop: Counts) -> Floats:
        """A score that no cut exceeds between one probe and the next.

        Rows outside the stretch stay on their side. Each row inside joins one side, and adds to the cost at least
        what it would add to the side that suits it better.
        """
        block, left, right = self._sides(probes, start)
        inside = stop - start
        right = np.maximum(right - inside, 0)
        cheapest = np.minimum(self._least_added_cost(left, inside), self._least_added_cost(right, inside))
        floor = cost(left, self.score) + cost(right, self.score) + (inside * cheapest).sum(axis=-1)
        decrease = self._decrease(block, floor)
        if self.score is not Score.RATIO:
            return decrease
        # Split information is concave along the stretch, so it is lowest at an end.
        least = np.minimum(self._split_information(left + inside, right), self._split_information(left, right + inside))
        return np.where(least > TIE, ratio(decrease, least), np.inf)

    def _least_added_cost(self, side: Counts, inside: Counts) -> Floats:
        """Per class, the least that one row costs on this side, whichever rows of the stretch join it."""
        size = side.sum(axis=-1, keepdims=True)
        highest_share = np.maximum(side + inside, 1) / np.maximum(size + inside, 1)
        if self.score is not Score.GINI:
            return surprise(highest_share)
        lowest_squares = (side / np.maximum(size + inside.sum(axis=-1, keepdims=True), 1)) ** 2
        return np.asarray((1 - highest_share) ** 2 + lowest_squares.sum(axis=-1, keepdims=True) - lowest_squares)


def _ranges(starts: Counts, stops: Counts, step: int) -> Counts:
    """All of range(start + step − 1, stop, step), for each pair in turn."""
    lengths = (stops - starts) // step
    before = lengths.cumsum() - lengths
    return np.asarray(np.arange(lengths.sum()) * step + np.repeat(starts + step - 1 - before * step, lengths))


def best_cut(line: SortedFeature, score: Score = Score.GAIN) -> Best | None:
    return Curve(line, score).best()
