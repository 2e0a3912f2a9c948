"""Work out how much less some rows tell than as many separate cases would, when they come in groups.

Four copies of each row make every test statistic four times as large, and tell nothing new. That factor is the *design
effect* (Kish, 1965). Dividing a statistic by it, or a number of rows, gives what separate cases would give (Rao and
Scott, 1981). It is 1 where the rows of a group are no more alike than any others.
"""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Values


class Likeness(Frozen, eq=False):
    """Record how alike the outcomes of some rows are within their groups."""

    groups: Indices  # of each row, numbered from 0
    correlation: float  # between two outcomes of one group, from 0 to 1
    mates: float  # the other rows in a row's group, on average

    @classmethod
    def of(cls, groups: Indices, outcomes: Values) -> "Likeness":
        """Measure the intraclass correlation. Whole-number outcomes are classes, and floats are measurements."""
        groups = np.unique(groups, return_inverse=True)[1]
        sizes = np.bincount(groups)
        if outcomes.dtype.kind == "f":
            centred = outcomes - outcomes.mean() if len(outcomes) else outcomes
            ratio = _ratio(float((np.bincount(groups, centred) ** 2).sum()), float(centred @ centred))
        else:
            ratio = _spread_of_labels(groups, outcomes.astype(np.intp))
        mates = float(sizes @ (sizes - 1.0)) / max(len(groups), 1)
        return cls(groups, min(max((ratio - 1) / mates, 0.0), 1.0) if mates else 0.0, mates)

    def effect_on_mean(self, mates_present: float = 1.0) -> float:
        """Return the design effect on a rate or a mean, over rows that come with this share of their groups."""
        return 1 + self.correlation * self.mates * mates_present

    def effect_on_split(self, blocks: Indices) -> float:
        """Return the design effect on the score of a split, given each row's block (Moulton, 1986).

        It is large where whole groups fall on one side, and 1 for a feature that varies freely within each group.
        """
        return max(1 + self.correlation * (_spread_of_labels(self.groups, blocks) - 1), 1.0)


def blocks_at(values: Values, cut: float | None) -> Indices:
    """Return each cell's block: its category, or its side of the cut. Blanks are block 0."""
    if values.dtype.kind != "f":
        return values.astype(np.intp) + 1
    return np.where(np.isnan(values), 0, np.where(values > (np.inf if cut is None else cut), 2, 1))


def coarse_bins(values: Values) -> Indices:
    """Return labels for a feature's cells: its categories, or the two sides of its median."""
    known = values[~np.isnan(values)]
    return blocks_at(values, float(np.median(known)) if len(known) else None)


def _ratio(above: float, below: float) -> float:
    return above / below if below else 1.0


def _spread_of_labels(groups: Indices, labels: Indices) -> float:
    """Compare how far the groups' counts of each label stray from the expected with how far separate rows' would.

    The result is Σ over groups and labels of (count − expected count)², divided by the same sum over single rows.
    """
    if not len(labels):
        return 1.0
    shares, sizes = np.bincount(labels) / len(labels), np.bincount(groups).astype(np.float64)
    counts: Floats = np.unique(groups * len(shares) + labels, return_counts=True)[1].astype(np.float64)
    purity = float(shares @ shares)
    of_groups = counts @ counts - 2 * sizes[groups] @ shares[labels] + purity * (sizes @ sizes)
    return _ratio(float(of_groups), len(labels) * (1 - purity))
