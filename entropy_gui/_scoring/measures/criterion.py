"""A criterion is all that the searches and the grower need to know of a measure of impurity.

It turns rows into *sums*, and sums into a *cost*, which is weight × impurity. For 9 circles and 5 crosses the sums are
[9, 5], the entropy is 0.940, and the cost is 14 × 0.940 = 13.16 bits. The best split is the one whose blocks cost least
together. Sums lie on the last axis of an array, so one call serves many blocks.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values, add_up
from entropy_gui._scoring.measures.impurity import TINY, entropy, error_rate, gini, n_log_n, shares

TIE = 1e-12  # scores this close are equal
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Criterion(ABC):
    width: int  # how many sums there are

    @abstractmethod
    def sums(self, outcomes: Values, weights: Floats | None, groups: Indices, count: int) -> Sums:
        """Add up the rows of each of `count` groups, and return groups × sums.

        `outcomes` and `weights` have an entry for each row, and no weights means that every row counts once. `groups`
        has each row's group, or several such lines if the rows are grouped in several ways at once.
        """

    @abstractmethod
    def weight(self, sums: Sums) -> Floats:
        """Return the total weight of the rows."""

    @abstractmethod
    def impurity(self, sums: Sums) -> Floats:
        """Return how mixed the rows are, which is 0 if they all have one outcome."""

    @abstractmethod
    def is_mixed(self, sums: Sums) -> Mask:
        """Tell whether the rows have different outcomes."""

    @abstractmethod
    def prediction(self, sums: Sums) -> Floats:
        """Return what a leaf of these rows predicts, on the last axis: the class shares, or the mean."""

    @abstractmethod
    def loss(self, predictions: Floats, outcomes: Values) -> Floats:
        """Return the squared error of each row's prediction. For classes this is the Brier score."""

    def cost(self, sums: Sums) -> Floats:
        """Return weight × impurity. Unlike impurities, the costs of blocks can simply be added."""
        return self.weight(sums) * self.impurity(sums)

    def tie(self, sums: Sums) -> Floats:
        """Return how close two scores of these rows must be to count as equal."""
        return np.full(sums.shape[:-1], TIE)

    def centred(self, outcomes: Values, weights: Floats | None, nodes: Indices, count: int) -> Values:
        """Return outcomes that give each node the same splits with less rounding. A single node keeps its costs too."""
        return outcomes

    def minimum_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """Return the least that the rows `inside` add to the cost of two blocks, however they are divided between them.

        This only saves time, by ruling cuts out. 0 is always true, because adding rows never lowers a cost.
        """
        return np.zeros(left.shape[:-1])

    def total(self, outcomes: Values, weights: Floats | None) -> Sums:
        """Return the sums of all the rows together."""
        total: Sums = self.sums(outcomes, weights, np.zeros(len(outcomes), dtype=np.intp), 1)[0]
        return total

    @staticmethod
    def difference(whole: Sums, part: Sums) -> Sums:
        """Return whole − part, with 0 where only rounding is left."""
        rest = whole - part
        return np.where(abs(rest) > _ROUNDING * abs(whole), rest, 0.0)


class ClassCriterion(Criterion):
    """An outcome is a class, and the sums are the weight of each class."""

    def sums(self, outcomes: Values, weights: Floats | None, groups: Indices, count: int) -> Sums:
        if count == 1 and groups.ndim == 1:  # all rows are in group 0
            return add_up(outcomes, weights, self.width)[None]
        stride = np.min_scalar_type(-self.width * count).type(count)  # the narrowest type that the product fits
        cells = groups + outcomes * stride
        return add_up(cells, weights, self.width * count).reshape(self.width, count).T

    def weight(self, sums: Sums) -> Floats:
        return np.asarray(np.add.reduce(sums, -1))

    def is_mixed(self, sums: Sums) -> Mask:
        return np.asarray((sums > 0).sum(axis=-1) > 1)

    def prediction(self, sums: Sums) -> Floats:
        return shares(sums)

    def loss(self, predictions: Floats, outcomes: Values) -> Floats:
        return np.asarray((predictions**2).sum(axis=-1) - 2 * predictions[np.arange(len(outcomes)), outcomes] + 1)

    def highest_shares(self, side: Sums, inside: Sums) -> Floats:
        """Return the share that each class reaches if its rows inside, and no others, join this side."""
        return np.asarray(np.maximum(side + inside, TINY) / np.maximum(self.weight(side)[..., None] + inside, TINY))


class Entropy(ClassCriterion):
    """The impurity is the entropy, so the score is the information gain."""

    def impurity(self, sums: Sums) -> Floats:
        return entropy(sums)

    def cost(self, sums: Sums) -> Floats:
        return np.asarray(n_log_n(self.weight(sums)) - np.add.reduce(n_log_n(sums), -1))

    def minimum_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """Charge each row its surprise at its class's highest share, which is the least that it can cost."""
        highest = np.maximum(self.highest_shares(left, inside), self.highest_shares(right, inside))
        return np.asarray(-(inside * np.log2(highest, out=highest)).sum(axis=-1))


class Gini(ClassCriterion):
    """The impurity is the chance that two rows drawn at random differ in class."""

    def impurity(self, sums: Sums) -> Floats:
        return gini(sums)

    def minimum_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """Charge a row of class k the least that (1 − p_k)² + Σ p_j², over the other classes j, can be."""

        def lowest_costs(side: Sums) -> Floats:
            lowest = (side / np.maximum(self.weight(side + inside), TINY)[..., None]) ** 2
            highest = self.highest_shares(side, inside).clip(0, 1)
            return np.asarray((1 - highest) ** 2 + lowest.sum(axis=-1, keepdims=True) - lowest)

        return np.asarray((inside * np.minimum(lowest_costs(left), lowest_costs(right))).sum(axis=-1))


class Misclassification(ClassCriterion):
    """The cost is the weight of the rows that are not of their block's most common class."""

    def impurity(self, sums: Sums) -> Floats:
        return error_rate(sums)

    def cost(self, sums: Sums) -> Floats:
        return np.asarray(self.weight(sums) - sums.max(axis=-1, initial=0))

    def minimum_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """Bound the errors by letting each side take all the rows inside that are of the class that it predicts."""
        most_correct = (left + inside).max(axis=-1) + (right + inside).max(axis=-1)
        added_correct = most_correct - left.max(axis=-1) - right.max(axis=-1)
        return np.asarray(np.maximum(self.weight(inside) - added_correct, 0))


@dataclass(frozen=True)
class Variance(Criterion):
    """The sums are Σw, Σwy and Σwy², and the cost is the squared error Σw(y − ȳ)² = Σwy² − ȳ · Σwy."""

    width: int = 3

    def sums(self, outcomes: Values, weights: Floats | None, groups: Indices, count: int) -> Sums:
        weighted = outcomes if weights is None else weights * outcomes
        return np.array([add_up(groups, amounts, count) for amounts in (weights, weighted, weighted * outcomes)]).T

    def weight(self, sums: Sums) -> Floats:
        return sums[..., 0]

    def mean(self, sums: Sums) -> Floats:
        return np.asarray(sums[..., 1] / np.where(sums[..., 0] > 0, sums[..., 0], np.inf))

    def cost(self, sums: Sums) -> Floats:
        return np.asarray(np.maximum(sums[..., 2] - self.mean(sums) * sums[..., 1], 0))

    def impurity(self, sums: Sums) -> Floats:
        return np.asarray(self.cost(sums) / np.where(self.is_mixed(sums), sums[..., 0], np.inf))

    def is_mixed(self, sums: Sums) -> Mask:
        return np.asarray((self.cost(sums) > TIE * sums[..., 2]) & (sums[..., 0] > 0))

    def prediction(self, sums: Sums) -> Floats:
        return self.mean(sums)[..., None]

    def loss(self, predictions: Floats, outcomes: Values) -> Floats:
        return np.asarray((predictions[:, 0] - outcomes) ** 2)

    def tie(self, sums: Sums) -> Floats:
        """Make the margin a share of the variance, so that the outcome's unit changes no cut."""
        return TIE * self.impurity(sums)

    def centred(self, outcomes: Values, weights: Floats | None, nodes: Indices, count: int) -> Values:
        centred = outcomes - self.mean(self.sums(outcomes, weights, nodes, count)).take(nodes)
        if count > 1:  # a node of huge spread would drown the others' digits; a power of two loses none
            squares = add_up(nodes, centred**2, count)
            centred = np.ldexp(centred, -(np.frexp(squares)[1] // 2).take(nodes))
        return np.asarray(centred)

    def minimum_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """Bound the cost through the most that a cut can lower it.

        A cut lowers the cost by D² · W / (W_left · W_right), where W is a weight and D = Σw(y − ȳ) over its left side.
        The rows inside add to D at most their excess over ȳ, which Cauchy and Schwarz's inequality bounds.
        """
        whole = left + inside + right
        mean, (weight, first, second) = self.mean(whole), inside.T
        spread = np.sqrt(np.maximum(weight * (second - mean * (2 * first - mean * weight)), 0))
        most = abs(left[:, 1] - mean * left[:, 0] + (first - mean * weight) / 2) + spread / 2
        sides = np.minimum(left[:, 0] * (right[:, 0] + weight), (left[:, 0] + weight) * right[:, 0])
        with np.errstate(over="ignore"):
            fall = np.where(sides > 0, most**2 * whole[:, 0] / np.maximum(sides, TINY), np.inf)
        return np.asarray(np.maximum(self.cost(whole) - fall - self.cost(left) - self.cost(right), 0))
