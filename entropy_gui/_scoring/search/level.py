"""A level is the rows at some nodes, prepared so that all those nodes are searched together.

NumPy is quick on long arrays and slow on many short ones. So a search never loops over nodes: each row carries the
number of its node, and one call counts or scores for all of them. The nodes may even belong to different trees.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.sample import Sample


@dataclass(frozen=True, eq=False)
class Level:
    scorer: Scorer
    sample: Sample
    outcomes: Values  # of each row of the sample; a measured outcome is centred within its node
    nodes: Indices  # of each row, numbered from 0
    sums: Sums  # of each node
    depth: int
    trees: Indices  # which tree each node belongs to, ascending

    @classmethod
    def of(cls, scorer: Scorer, sample: Sample, outcomes: Values, nodes: Indices, count: int, depth: int = 0) -> Self:
        """Prepare `count` nodes, none of them empty. `outcomes` and `nodes` have an entry for each row."""
        outcomes = scorer.criterion.centred(outcomes, sample.weights, nodes, count)
        sums = scorer.criterion.sums(outcomes, sample.weights, nodes, count)
        return cls(scorer, sample, outcomes, nodes, sums, depth, np.zeros(count, dtype=np.intp))

    @property
    def count(self) -> int:
        return len(self.sums)

    @cached_property
    def ties(self) -> Floats:
        """Return how close two scores at each node must be to count as equal."""
        return self.scorer.criterion.tie(self.sums)

    @cached_property
    def node_weights(self) -> Floats:
        return self.scorer.criterion.weight(self.sums)

    @cached_property
    def row_counts(self) -> Indices:
        """Return the number of rows at each node, whatever their weights."""
        if self.sample.weights is None:
            return self.node_weights.astype(np.intp)
        return np.bincount(self.nodes, minlength=self.count)

    def only(self, keep: Mask) -> "Level":
        """Return the level of the nodes that are kept, numbered afresh."""
        places = np.flatnonzero(keep.take(self.nodes))
        nodes = (keep.cumsum() - 1).take(self.nodes.take(places))
        sample, outcomes = self.sample.take(places), self.outcomes.take(places)
        return Level(self.scorer, sample, outcomes, nodes, self.sums[keep], self.depth, self.trees[keep])
