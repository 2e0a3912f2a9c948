"""The sums of a categorical feature's values, and the ways of grouping them."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values
from entropy_gui._scoring.measures.criterion import Criterion
from entropy_gui._scoring.measures.scorer import Scorer

EXACT_VALUES = 14  # every division in two is tried up to this many values
Grouping = tuple[tuple[int, ...], ...]


@dataclass(frozen=True, eq=False)
class CategoryCounts:
    codes: Indices  # the values that occur, ascending
    sums: Sums  # of each
    blank: Sums
    blank_rows: int = 0

    @classmethod
    def of(cls, criterion: Criterion, codes: Values, outcomes: Values, weights: Floats | None) -> "CategoryCounts":
        groups = np.add(codes, 1, dtype=np.intp)  # blanks come first
        sums = criterion.sums(outcomes, weights, groups, int(groups.max(initial=0)) + 1)
        present = np.flatnonzero(criterion.weight(sums[1:]))
        return cls(present, sums[present + 1], sums[0], len(groups) - int(np.count_nonzero(groups)))

    @property
    def separates(self) -> bool:
        return len(self.codes) > 1

    def blocks(self, groups: Grouping | None) -> Sums:
        """None stands for a block per value."""
        if groups is None:
            return self.sums
        return np.array([self.sums[self.codes.searchsorted(group)].sum(axis=0) for group in groups])


@dataclass(frozen=True)
class TwoGroups:
    groups: Grouping
    exact: bool


def best_two_groups(counts: CategoryCounts, scorer: Scorer) -> TwoGroups | None:
    """The best division is a cut in the values' order of mean, or of class share (Breiman and others, 1984).

    With more than two classes and many values, that cut is tried for each class in turn, which may miss the best.
    """
    values, known = len(counts.codes), counts.sums.sum(axis=0)
    if values < 2:
        return None
    cutting, tie = scorer.dividing(known, counts.blank), scorer.criterion.tie(known + counts.blank)
    keys = scorer.criterion.prediction(counts.sums)
    keys = keys[:, keys.any(axis=0) | (keys.shape[1] == 1)]
    if values <= EXACT_VALUES:
        members = (np.arange(1, 2 ** (values - 1))[:, None] >> np.arange(values)) & 1
        scores = cutting.allowed_scores(members @ counts.sums)
        first = members[np.argmax(scores >= scores.max() - tie)].astype(bool)
    else:
        orders = np.argsort(keys, axis=0, kind="stable").T
        scores = np.concatenate([cutting.allowed_scores(counts.sums[order].cumsum(axis=0)[:-1]) for order in orders])
        key, last = divmod(int(np.argmax(scores >= scores.max() - tie)), values - 1)
        first = np.isin(np.arange(values), orders[key][: last + 1])
    if scores.max() < 0:
        return None
    first = first if first[0] else ~first
    groups = tuple(counts.codes[first].tolist()), tuple(counts.codes[~first].tolist())
    return TwoGroups(groups, exact=values <= EXACT_VALUES or (keys.shape[1] <= 2 and not scorer.least))


def chosen_groups(counts: CategoryCounts, scorer: Scorer) -> Grouping | None:
    """How a search would split the values; None for a block per value.

    Values below the least size are pooled. If the pool is still too small, the smallest other value joins it.
    """
    if not counts.separates:
        return None
    if scorer.two_way:
        found = best_two_groups(counts, scorer)
        return found.groups if found else (tuple(counts.codes.tolist()),)
    weights = scorer.criterion.weight(counts.sums)
    pooled = ~scorer.is_large_enough(weights)
    if not pooled.any():
        return None
    if not scorer.is_large_enough(weights[pooled].sum()):
        pooled[np.where(pooled, np.inf, weights).argmin()] = True
    return (*((code,) for code in counts.codes[~pooled].tolist()), tuple(counts.codes[pooled].tolist()))
