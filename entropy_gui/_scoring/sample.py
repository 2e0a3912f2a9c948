"""A sample is some of a table's rows, each with a weight."""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values


class Sample(Frozen, eq=False):
    rows: Indices
    weights: Floats | None = None  # None if every row counts once

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def each_weight(self) -> Floats:
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def weight(self) -> float:
        return float(len(self) if self.weights is None else self.weights.sum())

    def weights_of(self, rows: Indices) -> Floats:
        """Return the weights of some of its rows. The sample's rows must be in ascending order."""
        return np.ones(len(rows)) if self.weights is None else self.weights[self.rows.searchsorted(rows)]

    def weight_of(self, row: int) -> float:
        return float(self.weights_of(np.array([row]))[0])

    def take(self, places: Indices) -> "Sample":
        return Sample(self.rows.take(places), None if self.weights is None else self.weights.take(places))

    def where(self, keep: Mask) -> "Sample":
        return self.take(np.flatnonzero(keep))

    def with_weights(self, weights: Floats) -> "Sample":
        """Return the same rows with these weights, leaving out those of weight 0."""
        return Sample(self.rows, weights).where(weights > 0)

    def values(self, column: Values) -> Values:
        """Return the column's cells in the sample's rows, which must be distinct and ascending."""
        return column if len(self) == len(column) else column.take(self.rows)

    def divided(self, taken: Floats) -> tuple["Sample", "Sample"]:
        """Take so much of each row's weight away. Return what is left, and what is taken."""
        if self.weights is None:
            return self.where(taken == 0), self.where(taken > 0)
        return self.with_weights(self.weights - taken), self.with_weights(taken)
