"""Divide each row's weight into a part that stays in place in a shuffle, and a part that goes with its outcome."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Indices, Values, add_up
from entropy_gui._scoring.lazy import cached_property

_CLEARLY = 6  # times what luck gives, for weights to differ between outcomes
_DRAWN, _HEAVIEST, _END_SHARE = 16_384, 2_048, 0.005  # the strata of a sample


@dataclass(frozen=True, eq=False)
class Cases:
    """Hold a node's rows as separate cases. Each copy of a count is one."""

    outcomes: Values
    weights: Floats | None  # of the rows, as they are scored
    copies: Floats | None  # of each row; None for one
    own: Floats | None  # the part of a case's weight that stays in place in a shuffle; None for 1
    carried: Floats | None  # the part that goes with its outcome

    @classmethod
    def of(cls, outcomes: Values, weights: Floats | None, copies: Floats | None) -> "Cases":
        """Divide the weights. A weight may go with the outcome, as when a rare class is weighted up."""
        if weights is None or (copies is not None and np.array_equal(weights, copies)):
            return cls(outcomes, weights, copies, None, None)
        kinds = outcomes.astype(np.intp) if outcomes.dtype.kind != "f" else _quantile_groups(outcomes)
        count = int(kinds.max(initial=0)) + 1
        carried = add_up(kinds, weights, count).take(kinds) / add_up(kinds, copies, count).take(kinds)
        each, total = weights if copies is None else weights / copies, len(weights) if copies is None else copies.sum()
        mean = weights.sum() / total
        between, within = (np.average(spread**2, weights=copies) for spread in (carried - mean, each - carried))
        if between * total <= within * _CLEARLY * count:  # a link that is only luck would take luck out of the shuffles
            carried = np.full(len(weights), mean)
        return cls(outcomes, weights, copies, each / carried, carried)

    @property
    def count(self) -> float:
        return float(len(self.outcomes) if self.copies is None else self.copies.sum())

    def take(self, places: Indices) -> "Cases":
        parts = self.weights, self.copies, self.own, self.carried
        return Cases(self.outcomes.take(places), *(None if each is None else each.take(places) for each in parts))

    def stratified_sample(self, values: Floats) -> tuple[Floats, "Cases"]:
        """Pick a few rows whose copies stand for all. The cases must be weighted and have no copies yet.

        Blanks are all kept, as are the rows that a best cut depends on: the heaviest, and both ends of the feature.
        """
        drawn, heaviest = self._drawn_and_heaviest
        glance = np.sort(values.take(drawn))
        known = len(glance) - int(np.isnan(glance).sum())
        end = int(known * _END_SHARE)
        in_middle = (values >= glance[end]) & (values <= glance[known - 1 - end])
        in_middle[heaviest] = False
        kept, drawn = np.flatnonzero(~in_middle), drawn[in_middle[drawn]]
        stand_for = np.diff(np.linspace(0, len(values) - len(kept), len(drawn) + 1).round())
        rows, copies = np.concatenate([kept, drawn]), np.concatenate([np.ones(len(kept)), stand_for])
        sample = self.take(rows)
        assert sample.weights is not None
        return values.take(rows), replace(sample, weights=sample.weights * copies, copies=copies)

    @cached_property
    def _drawn_and_heaviest(self) -> tuple[Indices, Indices]:
        assert self.own is not None
        drawn = np.sort(np.random.default_rng(0).choice(len(self.own), _DRAWN, replace=False))
        return drawn, self.own.argpartition(-_HEAVIEST)[-_HEAVIEST:]


def _quantile_groups(outcomes: Floats) -> Indices:
    count = min(len(outcomes) // 50, 32)
    return np.sort(outcomes)[np.arange(1, count) * len(outcomes) // max(count, 1)].searchsorted(outcomes)
