"""Count the values of a categorical feature, and find the best way to group them."""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, Values
from entropy_gui._scoring.measures.criterion import Criterion
from entropy_gui._scoring.measures.cut_scorer import CutScorer, blanks_are_best_apart
from entropy_gui._scoring.measures.scorer import Scorer

Grouping = tuple[tuple[int, ...], ...]  # the codes in each block
_SUMS_AT_ONCE = 2**18


class CategoryCounts(Frozen, eq=False):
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
        """Return the sums of each group. None stands for a block per value."""
        if groups is None:
            return self.sums
        return np.array([self.sums[self.codes.searchsorted(group)].sum(axis=0) for group in groups])


class TwoGroups(Frozen):
    groups: Grouping
    exact: bool


def best_divisions(sums: Sums, blank: Sums, scorer: Scorer) -> tuple[Floats, Mask]:
    """Divide the values of several features in two. Return each best score, and which values go with the first.

    `sums` is features × values × sums, and `blank` is features × sums. A score is −∞ if no division is allowed.
    """
    values = sums.shape[1]
    search = _try_every_division if values <= scorer.exact_values else _try_cuts_in_order
    divisions = 2 ** (values - 1) if values <= scorer.exact_values else values
    batch = max(_SUMS_AT_ONCE // (divisions * scorer.criterion.width), 1)
    scores, is_first = np.empty(len(sums)), np.empty(sums.shape[:2], dtype=bool)
    for start in range(0, len(sums), batch):
        part = slice(start, start + batch)
        known, blanks = sums[part].sum(axis=1, keepdims=True), blank[part, None]
        cutting, ties = CutScorer.of(scorer, known, blanks), scorer.criterion.tie(known + blanks)
        scores[part], is_first[part] = search(sums[part], cutting, ties)
    return scores, is_first == is_first[:, :1]


def _try_every_division(sums: Sums, cutting: CutScorer, ties: Floats) -> tuple[Floats, Mask]:
    """Count in binary through the divisions: digit i says whether value i is on the left."""
    values = sums.shape[1]
    members = (np.arange(1, 2 ** (values - 1))[:, None] >> np.arange(values)) & 1
    left = (sums.transpose(2, 0, 1) @ members.T.astype(np.float64)).transpose(1, 2, 0)
    scores = cutting.allowed_scores(left)
    best = scores.max(axis=1, keepdims=True)
    return best[:, 0], members[(scores >= best - ties).argmax(axis=1)] == 1


def _try_cuts_in_order(sums: Sums, cutting: CutScorer, ties: Floats) -> tuple[Floats, Mask]:
    """Sort the values by their mean, or their share of a class, and try each cut in that order.

    For a measured target or two classes, the best division is such a cut (Breiman and others, 1984). With more classes
    the order of each class is tried in turn, which may miss the best.
    """
    keys, (features, values) = cutting.scorer.criterion.prediction(sums), sums.shape[:2]
    best, is_left = np.full(features, -np.inf), np.zeros((features, values), dtype=bool)
    for key in range(1 if keys.shape[2] == 2 else keys.shape[2]):
        order = keys[..., key].argsort(axis=1, kind="stable")
        left = np.take_along_axis(sums, order[..., None], axis=1).cumsum(axis=1)[:, :-1]
        scores = cutting.allowed_scores(left)
        top = scores.max(axis=1, keepdims=True)
        last_on_left = (scores >= top - ties).argmax(axis=1, keepdims=True)
        is_better = top[:, 0] > best + ties[:, 0]
        best[is_better], is_left[is_better] = top[is_better, 0], (order.argsort(axis=1) <= last_on_left)[is_better]
    return best, is_left


def best_two_groups(counts: CategoryCounts, scorer: Scorer) -> TwoGroups | None:
    """Return the best division of one feature's values in two, or None if none is allowed."""
    if not counts.separates:
        return None
    (score,), (is_first,) = best_divisions(counts.sums[None], counts.blank[None], scorer)
    if score < 0:
        return None
    groups = tuple(counts.codes[is_first].tolist()), tuple(counts.codes[~is_first].tolist())
    has_one_order = np.count_nonzero(scorer.criterion.prediction(counts.sums).any(axis=0)) <= 2
    exact = len(counts.codes) <= scorer.exact_values or (has_one_order and not scorer.minimum_size)
    return TwoGroups(groups, bool(exact))


def chosen_groups(counts: CategoryCounts, scorer: Scorer) -> Grouping | None:
    """Return the blocks that a search would make of the values, or None for a block per value."""
    if not counts.separates:
        return None
    one_group = (tuple(counts.codes.tolist()),)
    if scorer.two_way:
        found = best_two_groups(counts, scorer)
        groups: Grouping | None = found.groups if found else one_group
    else:
        groups = _with_small_values_pooled(counts, scorer)
    return one_group if blanks_are_best_apart(scorer, counts.blocks(groups), counts.blank) else groups


def _with_small_values_pooled(counts: CategoryCounts, scorer: Scorer) -> Grouping | None:
    """Pool the values below the minimum size. If the pool is still too small, the smallest other value joins it."""
    weights = scorer.criterion.weight(counts.sums)
    pooled = ~scorer.is_large_enough(weights)
    if not pooled.any():
        return None
    if not scorer.is_large_enough(weights[pooled].sum()):
        pooled[np.where(pooled, np.inf, weights).argmin()] = True
    return (*((code,) for code in counts.codes[~pooled].tolist()), tuple(counts.codes[pooled].tolist()))
