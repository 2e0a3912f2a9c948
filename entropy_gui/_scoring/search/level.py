"""A level is the rows at some nodes, prepared so that all those nodes are searched together.

NumPy is quick on long arrays and slow on many short ones. So a search never loops over nodes: each row carries the
number of its node, and one call counts or scores for all of them. The nodes may even belong to different trees.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values, ranges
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
    trees: Indices  # which tree each node belongs to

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

    @cached_property
    def _by_node(self) -> "Level":
        """Return the same level with its rows in the order of their nodes."""
        order = self.nodes.astype(np.min_scalar_type(self.count)).argsort(kind="stable")  # small types sort quickest
        nodes = np.arange(self.count).repeat(self.row_counts)
        return replace(self, sample=self.sample.take(order), outcomes=self.outcomes.take(order), nodes=nodes)

    def at_nodes(self, nodes: Indices) -> "Level":
        """Return the level of these nodes, numbered afresh. A node may be named several times."""
        counts, ordered = self.row_counts.take(nodes), self._by_node
        places = ranges((self.row_counts.cumsum() - self.row_counts).take(nodes), counts)
        sample, outcomes = ordered.sample.take(places), ordered.outcomes.take(places)
        numbers = np.arange(len(nodes)).repeat(counts)
        return Level(self.scorer, sample, outcomes, numbers, self.sums[nodes], self.depth, self.trees[nodes])
