"""The rows at some nodes of a tree, prepared to be searched together."""

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Values
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.scorer import Scorer

RANKS = 2**15  # a value's rank is one of this many, and a blank's is this number
_FULLEST_BIN = 80  # rows


class Level:
    """`outcomes`, `weights` and `nodes` have an entry for each row. Nodes are numbered from 0, and none is empty."""

    def __init__(self, scorer: Scorer, outcomes: Values, weights: Floats | None, nodes: Indices, count: int) -> None:
        self.scorer, self.weights, self.nodes, self.count = scorer, weights, nodes, count
        self.outcomes = scorer.criterion.centred(outcomes, weights, nodes, count)
        self.sums = scorer.criterion.sums(self.outcomes, weights, nodes, count)
        self.ties = scorer.criterion.tie(self.sums)

    @cached_property
    def bins(self) -> Indices:
        """How many bins each node's histogram has. More rule out more cuts, but each costs as much as many rows."""
        rows = np.bincount(self.nodes, minlength=self.count)
        rows_per_bin = np.maximum(np.minimum(np.sqrt(rows) / 4, _FULLEST_BIN), 1.5 * self.scorer.criterion.width)
        return np.asarray(np.minimum(np.maximum(rows / rows_per_bin, 1), RANKS), dtype=np.intp)

    @cached_property
    def binning(self) -> tuple[Indices, Indices]:
        """For each row, its node's number of bins and the place of the first. Each node has one more, for blanks."""
        firsts = (self.bins + 1).cumsum() - self.bins - 1
        nodes = self.nodes if self.count > 1 else self.nodes[:1]
        return self.bins.take(nodes), firsts.take(nodes)
