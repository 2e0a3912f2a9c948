"""The gains curve shows how well predicted probabilities rank the rows.

Line the rows up from the most to the least likely to have the event, and act on the first so many. The curve gives the
share of all events that are among them. Luck follows the diagonal: a fifth of the rows hold a fifth of the events.
"""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Mask
from entropy_gui._scoring.measures.evidence import wilson_interval


class Gains(Frozen, eq=False):
    """The curve has a corner after each run of rows with equal probabilities, and is straight in between."""

    rows: Floats  # the weight of the rows up to each corner, starting at 0
    events: Floats  # the weight of the events among them
    cases_per_weight: float  # how many separate cases one unit of weight is worth

    @classmethod
    def of(cls, probabilities: Floats, is_event: Mask, weights: Floats, cases: float) -> "Gains | None":
        """Return the curve, or None unless some rows have the event and some do not."""
        if is_event.all() or not is_event.any():
            return None
        rank = np.unique(-probabilities.round(12), return_inverse=True)[1]
        event_weights = np.where(is_event, weights, 0)
        rows, events = (np.append(0, np.bincount(rank, each).cumsum()) for each in (weights, event_weights))
        return cls(rows, events, cases / rows[-1])

    @property
    def row_shares(self) -> Floats:
        return np.asarray(self.rows / self.rows[-1])

    @property
    def event_shares(self) -> Floats:
        return np.asarray(self.events / self.events[-1])

    @property
    def overall_rate(self) -> float:
        return float(self.events[-1] / self.rows[-1])

    def caught(self, share: float) -> float:
        """Return the share of all events that are among this share of the rows."""
        return float(np.interp(share, self.row_shares, self.event_shares))

    def caught_interval(self, share: float) -> tuple[float, float]:
        """Return the 95% interval of `caught`."""
        return wilson_interval(self.caught(share), float(self.events[-1]) * self.cases_per_weight)

    def lift(self, share: float) -> float:
        """Return how many times the overall rate the rate among this share of the rows is."""
        return self.caught(share) / share if share else 0.0

    @property
    def auc(self) -> float:
        """Return the chance that a row with the event is ranked above one without. A tie counts half."""
        others = self.rows - self.events
        return float(np.trapezoid(self.event_shares, others / others[-1]))

    @property
    def auc_error(self) -> float:
        """Return the standard error of the AUC, by Hanley and McNeil's formula (1982)."""
        auc = self.auc
        events = max(float(self.events[-1]) * self.cases_per_weight, 1.0)
        others = max(float(self.rows[-1] - self.events[-1]) * self.cases_per_weight, 1.0)
        two_events, two_others = auc / (2 - auc) - auc**2, 2 * auc**2 / (1 + auc) - auc**2
        spread = auc * (1 - auc) + (events - 1) * two_events + (others - 1) * two_others
        return math.sqrt(max(spread, 0.0) / (events * others))
