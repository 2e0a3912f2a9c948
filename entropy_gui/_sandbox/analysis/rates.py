"""Describe the current feature's blocks as an analyst reads them: by rate, lift and weight of evidence, or by mean."""

from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import language
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import Profile
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, Sandbox, View
from entropy_gui._scoring.arrays import Floats, Sums, add_up
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.evidence import Evidence, evidence_of, mean_interval, wilson_interval
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.trees.tree import Cuts
from entropy_gui._scoring.unseen.design_effect import Likeness, coarse_bins


class BlockRate(Frozen):
    """Hold one line of the table. What does not apply to the target, or to an empty block, is None or empty."""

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
    """Hold the table of rates. Its lines are made when asked for, since a feature may have a million values."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.data = analysis, analysis.data
        self.event = None if self.data.measure else self.data.event
        scored, self._criterion = analysis.scored, analysis.scorer.criterion
        self.has_blanks = scored.blank_weight > 0 and scored.joined is None
        self.count = analysis.block_count + 1 if self.has_blanks else analysis.block_count
        self.sums: Sums = np.vstack([scored.parts, scored.blank])[: self.count]
        self.weights: Floats = self._criterion.weight(self.sums)
        self._whole: Sums = self.sums.sum(axis=0)
        self._weight = float(self._criterion.weight(self._whole))
        self._lines: dict[int, BlockRate] = {}

    @cached_property
    def _evidence(self) -> Evidence | None:
        if self.event is None:
            return None
        return evidence_of(self.sums[:, self.event], np.delete(self.sums, self.event, 1).sum(axis=1))

    @property
    def information_value(self) -> float | None:
        return float(self._evidence.information.sum()) if self._evidence else None

    def line(self, block: int) -> BlockRate:
        if block not in self._lines:
            analysis, evidence = self.analysis, self._evidence
            split = analysis.split if analysis.line else None
            label = self.data.bin_text(split, block) if isinstance(split, Cuts) else analysis.block_text(block)
            known: dict[str, Any] = {
                "block": block,
                "condition": analysis.block_text(block, named=True),
                "label": label,
            }
            if evidence and self.weights[block]:
                known["woe"], known["adjusted"] = evidence.woe.item(block), evidence.adjusted.item(block)
                known["information"] = evidence.information.item(block)
            self._lines[block] = self._line(self.sums[block], self._squares.item(block), **known)
        return self._lines[block]

    @cached_property
    def lines(self) -> list[BlockRate]:
        """Return a line for each block, and then one for the blanks if there are any."""
        return [self.line(block) for block in range(self.count)]

    @property
    def blocks(self) -> list[BlockRate]:
        return self.lines[: self.analysis.block_count]

    @property
    def blanks(self) -> BlockRate | None:
        return self.line(self.count - 1) if self.has_blanks else None

    @cached_property
    def total(self) -> BlockRate:
        known = {"block": None, "condition": self.data.all_rows_name, "label": self.data.all_rows_name}
        return self._line(self._whole, float(self._squares.sum()), **known, information=self.information_value)

    @property
    def any_adjusted(self) -> bool:
        return self._evidence is not None and bool((self._evidence.adjusted & (self.weights > 0)).any())

    @property
    def uses_effective_size(self) -> bool:
        """Tell whether intervals rest on (Σw)² / Σw² cases, because the weights do not count cases."""
        return _squared_weights(self.analysis) is not None

    @cached_property
    def _squares(self) -> Floats:
        """Return Σw² over each block's cases, which is its weight where every case weighs 1."""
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

    def _design_effect(self, share: float) -> float:
        """Return how many of a block's rows are worth one case, where rows come in groups.

        A feature that is constant within groups puts whole groups in the block. One that varies freely puts only the
        block's share of each group there.
        """
        node, feature = self.analysis.node_data, self.analysis.feature
        if (likeness := node.likeness) is None:
            return 1.0

        def constancy() -> float:
            return Likeness.of(
                likeness.groups, coarse_bins(node.sample.values(self.analysis.column.values))
            ).correlation

        together = self.analysis.sandbox.cache.get("constancy in groups", 1, (node, feature), constancy)
        return likeness.effect_on_mean(together + (1 - together) * share)

    def _line(self, sums: Sums, squares: float, **known: Any) -> BlockRate:
        """Make a line from a block's sums. `known` has the fields that do not follow from the sums."""
        weight, all_weight = float(self._criterion.weight(sums)), self._weight
        events = None if self.event is None else sums.item(self.event)
        line = partial(BlockRate, **known, weight=weight, share=weight / (all_weight or 1), events=events)
        if not weight:
            return line()
        size = weight * (weight / squares) if squares > 0 else 1.0  # rounding can swallow a very light block
        size = max(size / self._design_effect(weight / all_weight), min(size, 1.0))
        if self.data.measure:
            mean, variance = float(self.analysis.node_data.means(sums)), float(self._criterion.impurity(sums))
            return line(mean=mean, interval=mean_interval(mean, variance, size))
        shares = tuple((sums / weight).tolist())
        if self.event is None:
            return line(class_shares=shares)
        rate, overall = shares[self.event], self._whole.item(self.event) / all_weight
        lift = rate / overall if overall else None
        return line(class_shares=shares, rate=rate, lift=lift, interval=wilson_interval(rate, size))


_in_use: WeakValueDictionary[tuple[int, str], Rates] = WeakValueDictionary()


def rates_of(analysis: Analysis) -> Rates:
    """Return the rates of an analysis. They are shared, since several views ask at each step of a drag."""
    if (rates := _in_use.get(key := (id(analysis), language()))) is None:
        rates = _in_use[key] = Rates(analysis)
    return rates


def shows_rates(sandbox: Sandbox, view: View) -> bool:
    """Tell whether the side panel has the rates, as it does in Explore unless the user has chosen otherwise."""
    return mode_of(sandbox, view) is Mode.EXPLORE if view.rates is None else view.rates


def has_trend(analysis: Analysis) -> bool:
    """Tell whether each block has one number that could rise or fall: the rate of the event, or the mean."""
    return analysis.data.measure is not None or analysis.data.event is not None


def trend_of(analysis: Analysis, sums: Sums) -> Floats:
    """Return the rate of the event in each of these blocks, or the mean. There must be one of the two."""
    if analysis.data.measure:
        return analysis.node_data.means(sums)
    return analysis.scorer.criterion.prediction(sums)[..., analysis.data.event]


def _squared_weights(analysis: Analysis) -> Profile | None:
    """Return the feature's profile with Σw² as its one sum, or None if that equals Σw.

    It is cached, so that a drag only looks it up.
    """
    node, data = analysis.node_data, analysis.data
    if (weights := node.sample.weights) is None:
        return None

    def profile() -> Profile | None:
        # Each of a count's copies is a case, and has its share of what reaches the node.
        each = weights / data.training.weights_of(node.rows) if data.counted else weights
        if (each == 1).all():
            return None
        profile_of = SortedFeature.of if analysis.line else CategoryCounts.of
        values, one_class = node.sample.values(analysis.column.values), np.zeros(node.size, dtype=np.int8)
        return profile_of(Entropy(1), values, one_class, weights * each)

    return analysis.sandbox.cache.get("squared weights", 1, (node, analysis.feature), profile)
