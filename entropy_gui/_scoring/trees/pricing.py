"""Weigh a split's evidence against the price of the search that found it.

The best of many splits gains something by luck alone, and the more were tried, the more it gains. So a postcode beats
a real yes-or-no feature on plain information gain. Here each feature pays for its search, and competes with the rest:

    evidence = cases × information gain × ln 2      for classes
    evidence = cases × fall in variance / (2 × the node's variance)      for a measured target

    price = ln(cuts to choose from, counting 30 at most)      for a number
    price = 0.7 × (values − 2)      for categories

The evidence is the gain in log-likelihood, in nats. The price is the logarithm of the number of splits that were tried:
k values can be divided in about 2^(k − 1) ways, and ln 2 is 0.7. Neighbouring cuts are so alike that more than 30 add
next to nothing to the luck.
"""

import math
from collections.abc import Sequence

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums
from entropy_gui._scoring.measures.criterion import TIE, Criterion, Entropy, Misclassification, Variance
from entropy_gui._scoring.measures.impurity import TINY
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.pruning import WeakestLinkPath, per_root_weight, saved_by_splits
from entropy_gui._scoring.trees.routing import Columns
from entropy_gui._scoring.trees.tree import Cuts, Groups, Origin

MAX_CUTS = 30
PRICE_PER_VALUE = 0.7
_NATS_PER_MISTAKE = 4
_WORTH_BY_HAND = 100.0  # for each case, which is far more than any split can show
_GLANCE = 1_000  # rows, which for most numbers already show more values than the price counts


class Pricing:
    def __init__(self, criterion: Criterion, columns: Columns, sample: Sample, counted: bool) -> None:
        """Prepare to price splits of the sample, or of any part of it. `counted` says that its weights are counts."""
        self.criterion = criterion if isinstance(criterion, Variance) else Entropy(criterion.width)
        self._columns, self._sample = columns, sample
        self._distinct: dict[int, int] = {}
        # Uneven weights tell as much as (Σw)² / Σw² equal cases would (Kish, 1965).
        weights = sample.weights
        self.case_weight = 1.0 if weights is None or counted else float(weights @ weights) / (sample.weight or 1)

    def nats_per_cost(self, sums: Sums) -> Floats:
        """Return the evidence that one unit of saved cost is worth, at nodes with these sums."""
        if isinstance(self.criterion, Variance):
            return np.asarray(1 / np.maximum(2 * self.criterion.impurity(sums) * self.case_weight, TINY**0.5))
        return np.full(sums.shape[:-1], math.log(2) / self.case_weight)

    def of_cuts(self, features: Sequence[int], weights: Floats) -> Floats:
        """Return the price of a cut at nodes of these weights, as features × nodes.

        There is one cut fewer than the feature has values in the whole sample, or than the node has cases.
        """
        distinct = np.array([self._distinct_values(feature) for feature in features])
        return self._of_values(np.minimum(distinct[:, None], weights / self.case_weight))

    @staticmethod
    def _of_values(values: Floats) -> Floats:
        return np.asarray(np.log((values - 1).clip(1, MAX_CUTS)))

    @staticmethod
    def of_groups(values: Indices) -> Floats:
        """Return the price of dividing so many categories in two."""
        return np.asarray(PRICE_PER_VALUE * np.maximum(values - 2.0, 0))

    def _distinct_values(self, feature: int) -> int:
        """Count a feature's values, or enough of them to reach the highest price."""
        if feature not in self._distinct:
            for rows in (self._sample.rows[:: len(self._sample) // _GLANCE + 1], self._sample.rows):
                self._distinct[feature] = int(np.isfinite(np.unique(self._columns(feature).take(rows))).sum())
                if self._distinct[feature] > MAX_CUTS:
                    break
        return self._distinct[feature]

    def of_splits(self, tree: FittedTree) -> tuple[Floats, Floats]:
        """Return the evidence and the price of each node's split. Both are 0 for a leaf."""
        values, distinct = np.zeros(len(tree.flat), dtype=np.intp), np.zeros(len(tree.flat))
        for number, node in enumerate(tree.flat.nodes):
            if isinstance(node.split, Cuts):
                distinct[number] = self._distinct_values(node.split.feature)
            elif isinstance(node.split, Groups):
                values[number] = sum(map(len, node.split.groups))
        cases = self.criterion.weight(tree.sums) / self.case_weight
        prices = self._of_values(np.minimum(distinct, cases)) + self.of_groups(values)
        return saved_by_splits(tree, self.criterion) * self.nats_per_cost(tree.sums), prices

    def savings(self, tree: FittedTree) -> Floats:
        """Return what each split is worth when the tree is pruned, for each case that its tree was grown on.

            net = evidence − price
            worth = net      for a measured target
            worth = (net + min(4 × mistakes removed, evidence + max(net, 0))) / 2.5      for classes

        So a split that changes what is predicted counts about three times as much as one that only sharpens a rate, and
        a strong risk in a rare class is still kept. Mistakes that were removed by luck, without evidence, count little.
        The constants were chosen by trial on 70 public tables.

        Splits that were made by hand, and those above them, are worth so much that they are the last to go.
        """
        evidence, prices = self.of_splits(tree)
        worth = evidence - prices
        if isinstance(self.criterion, Entropy):
            mistakes = saved_by_splits(tree, Misclassification(self.criterion.width)) / self.case_weight
            worth = (worth + np.minimum(_NATS_PER_MISTAKE * mistakes, evidence + worth.clip(0))) / 2.5
        savings = per_root_weight(tree, worth * self.case_weight)
        by_hand = [node.split is not None and node.split.origin is Origin.HAND for node in tree.flat.nodes]
        is_kept = tree.with_all_below(np.array(by_hand, dtype=np.float64)) > 0
        return np.where(is_kept, savings + _WORTH_BY_HAND * (tree.flat.branches - 1), savings)

    def path(self, tree: FittedTree) -> WeakestLinkPath:
        """Return the order in which the splits are pruned. Its α is a worth for each case."""
        return WeakestLinkPath.of_savings(tree.flat, self.savings(tree), TIE)
