"""Score one more cut on a feature wherever it stands, and find the best place for it."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Sums, ranges, run_starts, take_sums
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature.sorted_feature import STRIDE, SortedFeature

_STRETCHES_AT_ONCE = 64
_LISTED_TIES = 1_000


class Best(Frozen, eq=False):
    value: float
    ties: Floats  # the cuts that reach the value, lowest first; of very many, only the first are listed
    tie_count: int

    @property
    def cut(self) -> float:
        return float(self.ties[0])


class Curve:
    """A curve scores one cut that is added to the fixed ones. It divides one block, and the others keep their cost."""

    def __init__(self, feature: SortedFeature, scorer: Scorer, fixed: Sequence[float] = ()) -> None:
        self._feature, self._scorer = feature, scorer
        self._edges = feature.edges(fixed)
        self._starts = feature.sums_before(self._edges)
        self._tie = float(scorer.criterion.tie(self._starts[-1] + feature.blank))
        self._blocks = CutScorer.among(scorer, feature.sums_between(self._edges), feature.blank)

    def _cutting(self, positions: Indices) -> tuple[CutScorer, Sums]:
        """Return the scorer of the block that each position lies in, and that block's sums up to the position."""
        block = self._edges[1:-1].searchsorted(positions, "right")
        return self._blocks.take(block), self._feature.sums_before(positions) - take_sums(self._starts, block)

    def at(self, cuts: Floats) -> Floats:
        cutting, left = self._cutting(self._feature.positions(cuts))
        return cutting.scores(left)

    def best(self) -> Best | None:
        """Return the best allowed gap that no fixed cut holds, or None if the rows with a value have one outcome.

        Every gap counts and the lowest wins a tie, as in `search/best_cuts.py`, so the strip agrees with the ranking.
        Stretches of rows are tried from the most promising on, until no other can hold as good a cut.
        """
        feature = self._feature
        if not feature.criterion.is_mixed(self._starts[-1]):
            return None
        edges = np.sort(np.append(self._edges, np.arange(0, feature.size, STRIDE)), kind="stable")
        edges = edges[run_starts(edges)]
        cutting, left = self._cutting(edges[:-1])
        ceilings = cutting.ceilings(left, feature.sums_between(edges))
        has_gap = feature.values[np.maximum(edges[:-1] - 1, 0)] < feature.values[edges[1:] - 1]
        pending = np.flatnonzero(has_gap)
        pending = pending[np.argsort(-ceilings[pending], kind="stable")]
        gaps, scores, top = np.empty(0, dtype=np.intp), np.empty(0), 0.0
        while len(pending) and ceilings[pending[0]] >= top - 2 * self._tie:
            tried, pending = np.split(pending, [_STRETCHES_AT_ONCE + len(gaps) // STRIDE])
            new = self._free_gaps(ranges(edges[tried], edges[tried + 1] - edges[tried]))
            cutting, left = self._cutting(new)
            gaps, scores = np.append(gaps, new), np.append(scores, cutting.allowed_scores(left))
            top = float(scores.max(initial=0))
            is_tied = scores >= top - self._tie
            gaps, scores = gaps[is_tied], scores[is_tied]
        return Best(top, feature.cuts_in(np.sort(gaps)[:_LISTED_TIES]), len(gaps)) if len(gaps) else None

    def _free_gaps(self, positions: Indices) -> Indices:
        """Return those of the positions that lie between two different values, and hold no fixed cut."""
        free: Indices = positions[self._edges[self._edges.searchsorted(positions)] != positions]
        gaps: Indices = free[self._feature.values[free - 1] < self._feature.values[free]]
        return gaps


_found: WeakKeyDictionary[SortedFeature, dict[Scorer, Best | None]] = WeakKeyDictionary()


def best_cut(feature: SortedFeature, scorer: Scorer) -> Best | None:
    """Return the best single cut. The answer is kept for as long as the feature is."""
    if scorer not in (found := _found.setdefault(feature, {})):
        found[scorer] = Curve(feature, scorer).best()
    return found[scorer]
