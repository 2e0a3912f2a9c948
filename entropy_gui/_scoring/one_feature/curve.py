"""The score of one more cut on a feature, wherever it stands, and the best place for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums, ranges, run_starts, take_sums
from entropy_gui._scoring.measures.impurity import TINY, n_log_n
from entropy_gui._scoring.measures.scorer import CutScorer, Scorer
from entropy_gui._scoring.one_feature.sorted_feature import STRIDE, SortedFeature

_STRETCHES_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class Best:
    value: float
    ties: Floats  # every cut that reaches the value, lowest first

    @property
    def cut(self) -> float:
        return float(self.ties[0])


class Curve:
    """Scores one cut that is added to the fixed ones. It divides one block; the others keep their cost."""

    def __init__(self, feature: SortedFeature, scorer: Scorer, fixed: Sequence[float] = ()) -> None:
        self._feature, self._scorer = feature, scorer
        self._edges = feature.edges(fixed)
        self._starts = feature.sums_before(self._edges)
        criterion, blocks = scorer.criterion, feature.sums_between(self._edges)
        costs, sizes = criterion.cost(blocks), n_log_n(criterion.weight(blocks))
        uncut = scorer.dividing(self._starts[-1], feature.blank)
        self._tie = float(criterion.tie(self._starts[-1] + feature.blank))
        self._blocks = CutScorer(
            scorer,
            blocks,
            uncut.budget - costs.sum() + costs,
            np.full(len(blocks), max(float(uncut.total), TINY)),
            uncut.other_sizes + sizes.sum() - sizes,
        )

    def _cutting(self, positions: Indices) -> tuple[CutScorer, Sums]:
        """The scorer of the block that each position lies in, and that block's sums up to the position."""
        block = self._edges[1:-1].searchsorted(positions, "right")
        return self._blocks.take(block), self._feature.sums_before(positions) - take_sums(self._starts, block)

    def at(self, cuts: Floats) -> Floats:
        cutting, left = self._cutting(self._feature.positions(cuts))
        return cutting.scores(left)

    def best(self) -> Best | None:
        """The best boundary that no fixed cut holds. Under a least size, the best gap that is allowed.

        Stretches of rows are tried from the most promising on, until no other can hold a better cut.
        """
        feature = self._feature
        edges = np.sort(np.append(self._edges, np.arange(0, feature.size, STRIDE)), kind="stable")
        edges = edges[run_starts(edges)]
        cutting, left = self._cutting(edges[:-1])
        ceilings = cutting.ceilings(left, feature.sums_between(edges))
        values = feature.values
        pending = np.flatnonzero(values[np.maximum(edges[:-1] - 1, 0)] < values[edges[1:] - 1])  # those with a gap
        pending = pending[np.argsort(-ceilings[pending], kind="stable")]
        gaps, scores, top = np.empty(0, dtype=np.intp), np.empty(0), 0.0
        while len(pending) and ceilings[pending[0]] >= top - 2 * self._tie:
            tried, pending = np.split(pending, [_STRETCHES_AT_ONCE])
            new = self._candidates(ranges(edges[tried], edges[tried + 1] - edges[tried]))
            cutting, left = self._cutting(new)
            gaps, scores = np.append(gaps, new), np.append(scores, cutting.allowed_scores(left))
            top = float(scores.max(initial=0))
            gaps, scores = gaps[scores >= top - self._tie], scores[scores >= top - self._tie]
        return Best(top, feature.cuts_in(np.sort(gaps))) if len(gaps) else None

    def _candidates(self, positions: Indices) -> Indices:
        feature = self._feature
        free: Indices = positions[self._edges[self._edges.searchsorted(positions)] != positions]
        gaps: Indices = free[feature.values[free - 1] < feature.values[free]]
        anywhere = self._scorer.least and feature.criterion.is_mixed(self._starts[-1])
        return gaps if anywhere else gaps[feature.is_boundary(gaps)]


_found: WeakKeyDictionary[SortedFeature, dict[Scorer, Best | None]] = WeakKeyDictionary()


def best_cut(feature: SortedFeature, scorer: Scorer) -> Best | None:
    """Kept as long as the feature is."""
    if scorer not in (found := _found.setdefault(feature, {})):
        found[scorer] = Curve(feature, scorer).best()
    return found[scorer]
