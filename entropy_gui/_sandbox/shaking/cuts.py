"""Shake the strip: find the best feature and its best cut on each resample, and judge how firm they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of, ranking_of
from entropy_gui._sandbox.analysis.shakes import shakes_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.shaking.gesture import instalments
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.forest.bootstrap import Bootstrap, Resample
from entropy_gui._scoring.forest.stability import Stability
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.one_feature.curve import Curve
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, part_of, unwatched

ENOUGH_TO_JUDGE = 50  # shakes
FEW = 3  # up to this many shakes, the strip shows the rows of the latest
_MAX_CURVES = 20
_FIRM_WINS, _FAIR_WINS = 0.85, 0.65  # shares of the shakes
_FIRM_BAND, _FAIR_BAND = 0.1, 0.25  # shares of the rows


class Firmness(IntEnum):
    TOSS_UP = 0
    FAIR = 1
    FIRM = 2

    @classmethod
    def of_wins(cls, share: float) -> "Firmness":
        """Judge a choice by the share of the shakes that repeat it."""
        return cls.FIRM if share >= _FIRM_WINS else cls.FAIR if share >= _FAIR_WINS else cls.TOSS_UP


class Band(Frozen):
    """A band holds the middle 90% of a feature's best cuts."""

    low: float
    high: float
    share: float  # of the rows that lie in it, and so change sides from one shake to another

    @property
    def firmness(self) -> Firmness:
        if self.share <= _FIRM_BAND:
            return Firmness.FIRM
        return Firmness.FAIR if self.share <= _FAIR_BAND else Firmness.TOSS_UP


@dataclass(frozen=True, eq=False)
class ShakenCuts:
    """Hold what some shakes of one node show."""

    node: NodeData
    bootstrap: Bootstrap
    stability: Stability
    best: int | None  # the best feature on the real rows; None if none gains anything
    curves: Sequence[Curve]  # of the feature on the strip, in the first shakes
    is_complete: bool

    @property
    def count(self) -> int:
        return len(self.stability.shakes)

    @cached_property
    def wins(self) -> dict[int, float]:
        return self.stability.wins

    @cached_property
    def latest(self) -> Resample:
        return self.bootstrap.resample(self.count - 1)

    @property
    def left_out_share(self) -> float:
        """Return the share of the cases that the latest shake did not draw."""
        return len(self.latest.out_of_bag) / max(len(self.bootstrap.cases), 1)

    def band(self, feature: int) -> Band | None:
        """Return a feature's band, or None if no shake has a cut on it."""
        ends = self.stability.cut_range(feature)
        if ends is None:
            return None
        cases = self.bootstrap.cases
        values, weights = self.node.data.values(feature).take(cases.rows), cases.each_weight
        inside = (ends[0] < values) & (values <= ends[1])
        return Band(*ends, float(weights[inside].sum() / weights.sum()))

    def share_at_top(self, *features: int) -> float:
        """Return the share of the shakes in which no feature beats any of these, though others may tie with them."""
        return sum(set(features) <= set(shake.winners) for shake in self.stability.shakes) / self.count

    @property
    def firmness(self) -> Firmness | None:
        """Judge the best split by the less firm of its feature and its cut. Return None if it is too early to tell.

        A tie does not count against a feature: one that ties with it shake after shake divides the rows alike.
        """
        if self.best is None or self.count < ENOUGH_TO_JUDGE:
            return None
        band = self.band(self.best)
        return min(Firmness.of_wins(self.share_at_top(self.best)), band.firmness if band else Firmness.FIRM)


def _curve(sandbox: Sandbox, resample: Resample) -> Curve:
    """Return the score of one cut on the strip's feature, at every place, for one resample."""
    node, sample = node_data_of(sandbox), resample.sample
    values, outcomes = sample.values(node.data.values(sandbox.feature)), sample.values(node.data.outcomes)
    line = SortedFeature.of(node.criterion, values, outcomes, sample.weights)
    return Curve(line, replace(scorer_of(sandbox), two_way=False))


def shaken_cuts(sandbox: Sandbox, wanted: int, progress: Progress = unwatched) -> Iterator[ShakenCuts]:
    """Yield the shakes of the current node, more of them each time, until there are as many as wanted."""
    node, shakes = node_data_of(sandbox), shakes_of(sandbox)
    gaining = (each for each in ranking_of(sandbox) if not each.identifier and each.value > each.scored.tie)
    best = next((score.feature for score in gaining), None)
    has_curves = node.size > 0 and node.data.column(sandbox.feature).ordered
    curves: list[Curve] = []
    for count in instalments(len(shakes), wanted):
        stability = Stability(shakes.first(count, part_of(progress, 0, count / wanted)))
        if has_curves:
            numbers = range(len(curves), min(count, _MAX_CURVES))
            curves += [_curve(sandbox, shakes.bootstrap.resample(number)) for number in numbers]
        yield ShakenCuts(node, shakes.bootstrap, stability, best, tuple(curves), count == wanted)
