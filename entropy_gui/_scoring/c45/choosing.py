"""Choose a node's split as C4.5 does. It is gain ratio with four safeguards:

1. At least two branches must hold the minimum number of rows, which is 2.
2. Each side of a cut must hold a tenth of the known rows per class, but no less than the minimum and no more than 25.
3. A number's cut is chosen by gain, which then pays log₂(cuts allowed) ÷ rows for the search, and must stay above 0.
4. The best ratio wins only among the features of at least average gain, since a tiny block makes any ratio large.

Rules 2 and 3 need every cut of every node, so this searches one node at a time, and skips nothing.
"""

import math
from collections.abc import Mapping
from enum import Enum, auto

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Values
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.measures.scorer import Scored, Scorer
from entropy_gui._scoring.one_feature.groups import CategoryCounts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature, midpoint
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.choice import FeatureChoice
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.tree import Cuts, Groups, Origin, Split

MINIMUM_ROWS = 2
_LARGEST_MINIMUM = 25
_BELOW_AVERAGE = 1e-3  # a gain may fall this far short of the average
_SMALL = 1e-6  # J48 takes numbers that differ by less as equal
_MANY_VALUES = 0.3  # of the training rows


class Refusal(Enum):
    """A refusal says why a feature offers no split."""

    ONE_VALUE = auto()
    SMALL_BRANCHES = auto()  # rule 1
    SMALL_SIDES = auto()  # rule 2
    CANNOT_PAY = auto()  # rule 3


class Offer(Frozen):
    """An offer is the split that one feature would make at a node."""

    feature: int
    refusal: Refusal | None = None
    split: Split | None = None
    scored: Scored | None = None
    minimum: float = 0.0  # the rows that each side of a cut must hold
    cuts_allowed: int = 0
    price: float = 0.0  # of the search for a cut, in bits per row
    barred_cut: float | None = None  # it gains more, but breaks rule 2
    has_many_values: bool = False  # its gain is too inflated to count toward the average

    @property
    def gain(self) -> float:
        return self.scored.decrease - self.price if self.scored else 0.0

    @property
    def ratio(self) -> float:
        return self.gain / self.scored.split_information if self.scored and self.scored.split_information else 0.0


class C45Choice(Frozen):
    offers: tuple[Offer, ...]  # in the order of the columns
    average_gain: float
    winner: Offer | None

    def is_below_average(self, offer: Offer) -> bool:
        return offer.gain < self.average_gain - _BELOW_AVERAGE


class C45Splitter(Splitter):
    """Take the place of the usual search in a `Grower`, whose scorer is entropy with the minimum size."""

    def __init__(self, columns: Mapping[int, Values], training_weight: float) -> None:
        self.columns, self.features = columns, sorted(columns)
        self._categories = {feature for feature, values in columns.items() if values.dtype.kind != "f"}
        value_counts = {
            feature: np.count_nonzero(np.bincount(columns[feature] + 1)[1:]) for feature in self._categories
        }
        many = {feature for feature, count in value_counts.items() if count >= _MANY_VALUES * training_weight}
        self._many_valued = many if len(many) < len(columns) else set()

    def best_splits(self, level: Level, choice: FeatureChoice, progress: Progress = unwatched) -> list[Split | None]:
        order = level.nodes.argsort(kind="stable")
        splits = []
        for node, places in enumerate(np.split(order, level.row_counts.cumsum()[:-1])):
            progress(node / level.count)
            winner = self.select(level.sample.take(places), level.outcomes.take(places), level.scorer).winner
            splits.append(winner.split if winner else None)
        return splits

    def select(self, sample: Sample, outcomes: Values, scorer: Scorer) -> C45Choice:
        """Collect every feature's offer at one node, and pick among them. `outcomes` are those of the sample."""
        by_gain = replace(scorer, ratio=False)
        offers = tuple(
            (self._by_values if feature in self._categories else self._by_cut)(feature, sample, outcomes, by_gain)
            for feature in self.features
        )
        valid = [offer for offer in offers if offer.refusal is None]
        gains = [offer.gain for offer in valid if not offer.has_many_values]
        if not gains:
            return C45Choice(offers, 0.0, None)
        selection, best_ratio = C45Choice(offers, sum(gains) / len(gains), None), 0.0
        for offer in valid:
            if not selection.is_below_average(offer) and offer.ratio > best_ratio + _SMALL:
                selection, best_ratio = replace(selection, winner=offer), offer.ratio
        return selection

    def _by_values(self, feature: int, sample: Sample, outcomes: Values, scorer: Scorer) -> Offer:
        counts = CategoryCounts.of(scorer.criterion, self.columns[feature].take(sample.rows), outcomes, sample.weights)
        if not counts.separates:
            return Offer(feature, Refusal.ONE_VALUE)
        if np.count_nonzero(scorer.criterion.weight(counts.sums) >= scorer.minimum_size - _SMALL) < 2:
            return Offer(feature, Refusal.SMALL_BRANCHES, minimum=scorer.minimum_size)
        split = Groups(feature, tuple((code,) for code in counts.codes.tolist()), origin=Origin.C45)
        scored = scorer.score(counts.sums, counts.blank)
        return Offer(feature, None, split, scored, has_many_values=feature in self._many_valued)

    def _by_cut(self, feature: int, sample: Sample, outcomes: Values, scorer: Scorer) -> Offer:
        criterion = scorer.criterion
        line = SortedFeature.of(criterion, self.columns[feature].take(sample.rows), outcomes, sample.weights)
        if not line.separates:
            return Offer(feature, Refusal.ONE_VALUE)
        gaps = line.gaps()
        sums = criterion.sums(
            line.outcomes, line.weights, gaps.searchsorted(np.arange(line.size), "right"), len(gaps) + 1
        )
        left, known = sums.cumsum(axis=0)[:-1], sums.sum(axis=0)
        weight, on_left = float(criterion.weight(known)), criterion.weight(left)
        minimum = max(min(0.1 * weight / criterion.width, _LARGEST_MINIMUM), scorer.minimum_size)
        is_allowed = np.minimum(on_left, weight - on_left) >= minimum - _SMALL
        if not is_allowed.any() or line.size < 2 * minimum - _SMALL:
            return Offer(feature, Refusal.SMALL_SIDES, minimum=minimum)

        def cut_at(place: int) -> float:
            return midpoint(line.values.item(gaps[place] - 1), line.values.item(gaps[place]))

        gains = CutScorer.of(scorer, known, line.blank).scores(left)
        best = int((is_allowed & (gains >= gains[is_allowed].max() - _SMALL)).argmax())
        scored = scorer.score(np.array([left[best], criterion.difference(known, left[best])]), line.blank)
        allowed = int(is_allowed.sum())
        price = math.log2(allowed) / sample.weight
        return Offer(
            feature,
            Refusal.CANNOT_PAY if scored.decrease - price <= _SMALL else None,
            Cuts(feature, (cut_at(best),), origin=Origin.C45),
            scored,
            minimum,
            allowed,
            price,
            barred_cut=cut_at(int(gains.argmax())) if gains.max() > gains[best] + _SMALL else None,
        )
