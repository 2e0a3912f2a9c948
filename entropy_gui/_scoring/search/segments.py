"""Lay out what one search covers. A *segment* is one feature at one node, and segments are numbered feature by feature.

A single tree searches every feature at every node. A random forest searches each feature at only a few nodes.
"""

from collections.abc import Sequence

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.choice import Contest, FeatureChoice
from entropy_gui._scoring.search.level import Level


class Segments:
    """List the segments of some features at every node of a level."""

    def __init__(self, level: Level, choice: FeatureChoice, leading: Floats, features: Sequence[int]) -> None:
        """`leading` has each node's best score so far."""
        self.level = level  # whose rows the search counts
        self.choice, self._leading, self._whole, self._features = choice, leading, level, features
        self.features: Indices = np.repeat(features, level.count)  # of each segment
        self.nodes: Indices = np.tile(np.arange(level.count), len(features))

    def columns(self, columns: Sequence[Values]) -> Sequence[Values]:
        """Return the columns to search, given one for each feature. The rows of `level` are rows of these."""
        return columns

    def prices_of_cuts(self) -> Floats:
        """Return the price of each segment, as searched columns × nodes of `level`."""
        return self.choice.prices_of_cuts(self._whole, self._features)

    def prices_of_groups(self, value_counts: Indices) -> Floats:
        """Return the price of each segment, which has so many values, as searched columns × nodes of `level`."""
        return self.choice.prices_of_groups(self._whole, self._features, value_counts.reshape(len(self._features), -1))

    def contest(self, prices: Floats) -> Contest | None:
        return None if self.choice.needs_every_score else Contest(self._leading, prices)


class TriedSegments(Segments):
    """List only the segments that are tried.

    Each becomes a node of a new level, with a copy of its node's rows, and their cells are joined into a single column.
    One search of that column then serves all the features, which saves many short NumPy calls.
    """

    def __init__(
        self, level: Level, choice: FeatureChoice, leading: Floats, features: Sequence[int], tried: Mask
    ) -> None:
        """`tried` is features × nodes."""
        super().__init__(level, choice, leading, features)
        self._tried = tried
        self.features, self.nodes = self.features[tried.ravel()], self.nodes[tried.ravel()]
        self._leading, copies = leading.take(self.nodes), level.at_nodes(self.nodes)
        self._rows_of_features = np.split(copies.sample.rows, (tried @ level.row_counts).cumsum()[:-1])
        self.level = replace(copies, sample=Sample(np.arange(len(copies.sample)), copies.sample.weights))

    def columns(self, columns: Sequence[Values]) -> Sequence[Values]:
        cells = [column.take(rows) for column, rows in zip(columns, self._rows_of_features, strict=True)]
        return [np.concatenate(cells)]

    def prices_of_cuts(self) -> Floats:
        return np.asarray(super().prices_of_cuts()[self._tried][np.newaxis])

    def prices_of_groups(self, value_counts: Indices) -> Floats:
        every_count = np.zeros(self._tried.shape, dtype=np.intp)
        every_count[self._tried] = value_counts
        return np.asarray(super().prices_of_groups(every_count)[self._tried][np.newaxis])
