"""The best cuts among those whose blocks' rates only rise, or only fall, as a scorecard needs."""

from collections.abc import Callable

import numpy as np

from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._scoring.progress import Progress

PerBlock = Callable[[Sums], Floats]


class RisingBlocks:
    """Dynamic programming over pairs of edges, since what may follow a block depends on where it starts and ends.

    `edges` holds the sums before each place where a block may start or end. For falling rates, negate `rate`.
    """

    def __init__(self, edges: Sums, most: int, cost: PerBlock, rate: PerBlock, progress: Progress) -> None:
        self._last = last = len(edges) - 1
        self._rates = np.zeros((last + 1, last + 1))
        # lowest[i, j, k]: the least cost from edge i on, if the first block ends at j and there are at most k cuts.
        self._lowest = lowest = np.full((last + 1, last + 1, most + 1), np.inf)
        for j in range(last, 0, -1):
            if j % 64 == 0:
                progress(1 - j / last)
            ending = edges[j] - edges[:j]
            self._rates[:j, j] = rates = rate(ending)
            if j == last:
                lowest[:j, j] = cost(ending)[:, None]
                continue
            steepest_first = j + 1 + np.argsort(-self._rates[j, j + 1 :])
            onward = np.minimum.accumulate(np.vstack([np.full(most, np.inf), lowest[j, steepest_first, :-1]]))
            higher = (-self._rates[j, steepest_first]).searchsorted(-rates)  # how many next blocks would be a rise
            lowest[:j, j, 1:] = cost(ending)[:, None] + onward[higher]
        self.costs: Floats = lowest[0].min(axis=0)  # with at most 0, 1, 2, … cuts

    def cuts(self, most: int, slack: float) -> list[int]:
        """The fewest, then the lowest, edges that reach the least cost."""
        chosen, i, rate = [], 0, -np.inf
        for k in range(int(np.argmax(self.costs <= self.costs[most] + slack)), 0, -1):
            totals = np.where(self._rates[i] > rate, self._lowest[i, :, k], np.inf)
            j = int(np.argmax(totals <= totals.min() + slack))
            if j == self._last:
                break
            i, rate = j, self._rates[i, j]
            chosen.append(j)
        return chosen
