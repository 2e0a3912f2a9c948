"""The criterion for an outcome that is a number."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values
from entropy_gui._scoring.criterion import TIE, Criterion, add_up
from entropy_gui._scoring.impurity import TINY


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
        """Relative, so that the outcome's unit changes no cut."""
        return TIE * self.impurity(sums)

    def centred(self, outcomes: Values, weights: Floats | None, nodes: Indices, count: int) -> Values:
        centred = outcomes - self.mean(self.sums(outcomes, weights, nodes, count)).take(nodes)
        if count > 1:  # a node of huge spread would drown the others' digits; a power of two loses none
            squares = add_up(nodes, centred**2, count)
            centred = np.ldexp(centred, -(np.frexp(squares)[1] // 2).take(nodes))
        return np.asarray(centred)

    def least_added_cost(self, left: Sums, inside: Sums, right: Sums) -> Floats:
        """A cut lowers the cost by D² · W / (W_left · W_right), where D = Σw(y − ȳ) over its left side.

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
