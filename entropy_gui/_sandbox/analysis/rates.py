"""The current feature's blocks as an analyst reads them: rates, lift and weight of evidence, or means."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import Profile
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._scoring.criterion import Entropy, add_up
from entropy_gui._scoring.evidence import evidence_of, mean_interval, wilson_interval
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.sorted_feature import SortedFeature


@dataclass(frozen=True)
class BlockRate:
    """One line of the table. What does not apply to the target, or to a block without rows, is None or empty."""

    block: int | None  # its number in the Analysis, where the blanks follow the last block; None for all rows
    condition: str  # "age ≤ 30"
    label: str  # "≤ 30"
    weight: float
    share: float  # of the node's weight
    class_shares: tuple[float, ...] = ()  # by class number
    events: float | None = None
    rate: float | None = None
    lift: float | None = None  # the rate over that of all rows
    woe: float | None = None
    adjusted: bool = False  # the WoE adds 0.5 to both counts
    information: float | None = None  # its part of the information value
    mean: float | None = None  # on the scale of `data.outcomes`: add `data.measure.centre`, or use `data.measure.text`
    interval: tuple[float, float] | None = None  # 95%: Wilson's of the rate, or Student's of the mean


class Rates:
    """Lines are made when asked for, since a feature may have a million values."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.data = analysis, analysis.data
        self.event = None if self.data.measure else self.data.event
        scored, self._criterion = analysis.scored, analysis.scorer.criterion
        self.has_blanks = scored.blank_weight > 0
        self.count = analysis.block_count + self.has_blanks
        self.sums: Sums = np.vstack([scored.blocks, scored.blank])[: self.count]
        self.weights: Floats = self._criterion.weight(self.sums)
        self._whole: Sums = self.sums.sum(axis=0)
        self._evidence = None
        if self.event is not None:
            self._evidence = evidence_of(self.sums[:, self.event], np.delete(self.sums, self.event, 1).sum(axis=1))
        self.information_value = float(self._evidence.information.sum()) if self._evidence else None

    def line(self, block: int) -> BlockRate:
        text = self.analysis.block_text
        line = self._line(block, text(block, named=True), text(block), self.sums[block], self._squares[block])
        if self._evidence is None or not line.weight:
            return line
        woe, adjusted, information = self._evidence.woe, self._evidence.adjusted, self._evidence.information
        return replace(
            line, woe=float(woe[block]), adjusted=bool(adjusted[block]), information=float(information[block])
        )

    @cached_property
    def lines(self) -> list[BlockRate]:
        """The blocks, and then the blanks if there are any."""
        return [self.line(block) for block in range(self.count)]

    @property
    def blocks(self) -> list[BlockRate]:
        return self.lines[: self.analysis.block_count]

    @property
    def blanks(self) -> BlockRate | None:
        return self.line(self.count - 1) if self.has_blanks else None

    @cached_property
    def total(self) -> BlockRate:
        line = self._line(None, _("All rows"), _("All rows"), self._whole, self._squares.sum())
        return replace(line, information=self.information_value)

    @property
    def any_adjusted(self) -> bool:
        return self._evidence is not None and bool((self._evidence.adjusted & (self.weights > 0)).any())

    @property
    def uses_effective_size(self) -> bool:
        """Whether intervals rest on (Σw)² / Σw² cases, because the weights are no numbers of cases."""
        return _squared_weights(self.analysis) is not None

    @cached_property
    def _squares(self) -> Floats:
        """Σw² over each block's cases, which is its weight where every case weighs 1."""
        analysis, profile = self.analysis, _squared_weights(self.analysis)
        if profile is None:
            return self.weights
        if isinstance(profile, SortedFeature):
            blocks = profile.blocks(analysis.cuts)[:, 0]
        else:
            assert analysis.arrangement
            places = analysis.arrangement.place_of[profile.codes]
            blocks = add_up(analysis.arrangement.block_at(places), profile.sums[:, 0], analysis.block_count)
        return np.append(blocks, profile.blank)[: self.count]

    def _line(self, block: int | None, condition: str, label: str, sums: Sums, squares: float) -> BlockRate:
        weight, all_weight = float(self._criterion.weight(sums)), float(self._criterion.weight(self._whole))
        events = None if self.event is None else float(sums[self.event])
        line = BlockRate(block, condition, label, weight, weight / (all_weight or 1), events=events)
        if not weight:
            return line
        size = weight * (weight / float(squares)) if squares > 0 else 1.0  # rounding can swallow a very light block
        if self.data.measure:
            mean, variance = float(self.analysis.node_data.means(sums)), float(self._criterion.impurity(sums))
            return replace(line, mean=mean, interval=mean_interval(mean, variance, size))
        line = replace(line, class_shares=tuple((sums / weight).tolist()))
        if self.event is None:
            return line
        rate, overall = line.class_shares[self.event], float(self._whole[self.event]) / all_weight
        return replace(line, rate=rate, lift=rate / overall if overall else None, interval=wilson_interval(rate, size))


def rates_of(analysis: Analysis) -> Rates:
    return Rates(analysis)


def shows_rates(sandbox: Sandbox, view: View) -> bool:
    """Unless the user has chosen, an example is shown with its working and their own table with its rates."""
    return not sandbox.table.built_in if view.rates is None else view.rates


def has_trend(analysis: Analysis) -> bool:
    """Whether each block has one number that could rise or fall: the rate of the event, or the mean."""
    return analysis.data.measure is not None or analysis.data.event is not None


def trend_of(analysis: Analysis, sums: Sums) -> Floats:
    """The rate of the event in each of these blocks, or the mean. There must be one of the two."""
    if analysis.data.measure:
        return analysis.node_data.means(sums)
    return analysis.scorer.criterion.prediction(sums)[..., analysis.data.event]


def _squared_weights(analysis: Analysis) -> Profile | None:
    """The feature's profile with Σw² as its one sum, kept so that a drag only looks it up. None if it is Σw."""
    node, data = analysis.node_data, analysis.data
    if (weights := node.sample.weights) is None:
        return None

    def profile() -> tuple[Profile | None]:
        # Each of a count's copies is a case, and has its share of what reaches the node.
        each = weights / data.training.weights_of(node.rows) if data.counted else weights
        if (each == 1).all():
            return (None,)
        profile_of = SortedFeature.of if analysis.line else CategoryCounts.of
        values, one_class = node.sample.values(analysis.column.values), np.zeros(node.size, dtype=np.int8)
        return (profile_of(Entropy(1), values, one_class, weights * each),)

    return analysis.sandbox.cache.get("squared weights", 1, (node, analysis.feature), profile)[0]
