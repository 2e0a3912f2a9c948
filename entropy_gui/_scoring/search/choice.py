"""Choose one feature at each node, once each feature has offered its best split.

The textbook's rule is that the highest score wins. A subclass of `FeatureChoice` changes the rule without touching the
searches or the grower. `PricedChoice` in `trees/right_size.py` is an example.
"""

from collections.abc import Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.tree import Origin

NO_FEATURE = -1


class Offers(Frozen, eq=False):
    """Hold the best split of each feature at each node. The arrays are features × nodes."""

    features: Sequence[int]  # ascending
    scores: Floats  # −∞ where the feature has no split or was not tried
    prices: Floats  # what is taken off each score before features are compared
    split_information: Floats  # filled in only for a choice that `needs_every_score`


class FeatureChoice:
    """Choose by the textbook's rule. Every feature is tried, nothing has a price, and any split will do."""

    origin = Origin.GROWN
    needs_every_score = False  # if not, the searches give up on a feature as soon as it cannot win

    def features_to_try(self, level: Level, features: Sequence[int]) -> Mask | None:
        """Return which features are tried at each node, as features × nodes, or None for all of them."""
        return None

    def second_choice(self, level: Level, features: Sequence[int]) -> "tuple[Mask, FeatureChoice] | None":
        """Return which nodes are searched again if they are left without a split, and by what choice, if any are."""
        return None

    def prices_of_cuts(self, level: Level, features: Sequence[int]) -> Floats:
        """Return what each of these ordered features pays at each node, as features × nodes."""
        return np.zeros((len(features), level.count))

    def prices_of_groups(self, level: Level, features: Sequence[int], value_counts: Indices) -> Floats:
        """Return what each of these categorical features pays at each node, where it has so many values."""
        return np.zeros(value_counts.shape)

    def minimum_scores(self, level: Level) -> Floats:
        """Return the score that a split of each node needs after its price. A gain of 0 is enough, as XOR requires."""
        return np.zeros(level.count)

    def choose(self, level: Level, offers: Offers) -> Indices:
        """Return each node's winner as a place in `offers.features`, or NO_FEATURE. A tie goes to the leftmost."""
        scores = offers.scores - offers.prices
        best = scores.max(axis=0)
        winners = (scores >= best - level.ties).argmax(axis=0)
        return np.where((best > -np.inf) & (best >= self.minimum_scores(level)), winners, NO_FEATURE)


class Contest(Frozen, eq=False):
    """Tell the search of some features what they must score to win, so that it can skip what cannot."""

    leading: Floats  # each node's best score so far, after its price; all searches of the level share this array
    prices: Floats  # features × nodes

    def enter(self, reached: Floats) -> Floats:
        """Record the scores that the segments are known to reach, and return those that they now need to win."""
        after_prices = reached.reshape(self.prices.shape) - self.prices
        np.maximum(self.leading, after_prices.max(axis=0), out=self.leading)
        return (self.leading + self.prices).ravel()
