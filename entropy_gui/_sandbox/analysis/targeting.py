"""Work out what comes of acting only on the leaves where the event is likeliest.

The leaves are lined up by their own rate. How many events the first so many hold is then read off the gains curve of
unseen rows, since the leaves' own counts would flatter them.
"""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.unseen.gains import Gains


class Targeting(Frozen, eq=False):
    """Describe one choice of leaves to act on, with the other choices that there are."""

    gains: Gains
    stops: Floats  # the shares of the rows that whole leaves make up, ascending
    share: float  # the one that is chosen
    nodes: Indices  # where the chosen rows end, the likeliest first
    weight: float  # of the whole table

    @property
    def rows(self) -> float:
        return self.share * self.weight

    @property
    def caught(self) -> float:
        """Return the share of all events that the chosen rows hold."""
        return self.gains.caught(self.share)

    @property
    def all_events(self) -> float:
        return self.gains.overall_rate * self.weight

    @property
    def lift(self) -> float:
        return self.gains.lift(self.share)

    @property
    def rate(self) -> float:
        return min(self.lift * self.gains.overall_rate, 1.0)


def targeting_of(tree: TreeStats, assessment: Assessment, wanted: float | None = None) -> Targeting | None:
    """Choose the leaves that come nearest to the wanted share of the rows, or else all those above the overall rate.

    Return None if there is no event, or if the tree gives every row the same probability.
    """
    data, gains = tree.data, assessment.figures.gains
    if gains is None or data.event is None:
        return None
    resting = tree.fitted.resting_sums(tree.test_ends) if assessment.basis.is_held_out else tree.fitted.resting
    weights = tree.criterion.weight(resting)
    ends = np.flatnonzero((weights > 0) | (tree.criterion.weight(tree.fitted.resting) > 0))
    rates = tree.fitted.predictions[:, data.event].round(12)
    ends = ends[(-rates[ends]).argsort(kind="stable")]
    shares = weights[ends].cumsum() / weights.sum()

    # Leaves with the same rate go together. Acting on none or on all is not a choice.
    counts = np.flatnonzero(np.diff(rates[ends]) < 0) + 1
    counts = counts[(shares[counts - 1] > 0) & (shares[counts - 1] < 1 - 1e-12)]
    counts = counts[np.unique(shares[counts - 1], return_index=True)[1]]
    if not len(counts):
        return None
    stops = shares[counts - 1]
    if wanted is None:
        wanted = float(weights[ends][rates[ends] > rates[0]].sum() / weights.sum())
    chosen = int(np.abs(stops - wanted).argmin())
    whole = data.training.weight + data.held_out.weight
    return Targeting(gains, stops, float(stops[chosen]), ends[: counts[chosen]], whole)
