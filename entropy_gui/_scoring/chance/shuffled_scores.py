"""Score a feature in shuffle after shuffle, repeating the search for its best split each time."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._scoring.chance.bins import Bins, SearchKind
from entropy_gui._scoring.chance.shuffling import Pool
from entropy_gui._scoring.measures.cut_scorer import CutScorer, scores_of_blanks_apart
from entropy_gui._scoring.measures.impurity import n_log_n
from entropy_gui._scoring.measures.scorer import EXACT_VALUES, Blanks, Scorer
from entropy_gui._scoring.progress import Progress

_WORK_AT_ONCE = 2**17
_ROUNDING = 1e-7  # scores that differ by less than this share are a tie
_OVERSHOOT = 0.73  # Siegmund's 0.583 standard deviations of a step, in mean absolute steps


class ShuffledScores:
    def __init__(self, pool: Pool, bins: Bins, scorer: Scorer, left_out: float, seed: int) -> None:
        """Prepare to shuffle. `left_out` is the weight of the blanks that are in no bin."""
        self._bins, self._scorer, self._left_out = bins, scorer, left_out
        self._random = np.random.default_rng(seed)
        self._draw, self.work = pool.sampler(bins)  # of one shuffle
        values = len(bins.cases) - 1 if bins.has_blank_bin else len(bins.cases)
        width = scorer.criterion.width
        one_order = width == 2 or pool.measured
        self._every_division = values <= EXACT_VALUES and (bool(scorer.minimum_size) or not one_order)
        self._orders = 1 if one_order else width
        if bins.search is SearchKind.TWO_GROUPS:
            self.work += width * (2 ** (values - 1) if self._every_division else values * self._orders)
        self.scores: Floats = np.empty(0)  # ascending

    def shuffle(self, times: int, progress: Progress) -> None:
        batch, found = max(1, _WORK_AT_ONCE // self.work), [self.scores]
        for done in range(0, times, batch):
            progress(done / times)
            found.append(self._best(self._draw(self._random, min(batch, times - done))))
        self.scores = np.sort(np.concatenate(found))

    def as_high(self, score: float) -> int:
        """Count the shuffles that reach the score."""
        return len(self.scores) - int(self.scores.searchsorted(score * (1 - _ROUNDING) - 1e-300))

    def p_value(self, score: float) -> float:
        """Return the share of shuffles that reach the score. The table itself counts as one of them.

        Past the highest shuffle, the tail is taken to fall as a power.
        """
        as_high, highest = self.as_high(score), self.scores.item(-1)
        counted = (as_high + 1) / (len(self.scores) + 1)
        return counted if as_high or highest <= 0 else counted * float((highest / score) ** self._tail_power())

    def level(self, p_value: float) -> float:
        """Return the score above which the p-value is this or less."""
        share = p_value * (len(self.scores) + 1)
        if share >= 1:
            return self.scores.item(-int(share))
        power = self._tail_power()
        return self.scores.item(-1) * float(np.exp(min(-np.log(share) / power, 50))) if power else np.inf

    def _tail_power(self) -> float:
        """Return Hill's estimate from the highest twentieth. Real tails fall faster, so this errs toward caution."""
        top = self.scores[-max(10, len(self.scores) // 20) :]
        below = len(self.scores) - self.as_high(top.item(0)) - 1
        if below < 0 or self.scores[below] <= 0:
            return 0.0
        return float(1 / np.log(self.scores[below + 1 :] / self.scores[below]).mean())

    def _best(self, sums: Sums) -> Floats:
        """Return the best score of each shuffle. `sums` is shuffles × bins × sums."""
        scorer, criterion, bins = self._scorer, self._scorer.criterion, self._bins
        blank = sums[:, -1:] if bins.has_blank_bin else np.zeros_like(sums[:, :1])
        sums = sums[:, :-1] if bins.has_blank_bin else sums
        if scorer.blanks is Blanks.JOIN and bins.has_blank_bin:
            return self._best_with_joining_blanks(sums, blank)
        cutting = CutScorer.of(scorer, sums.sum(axis=1, keepdims=True), blank)
        if self._left_out:
            cutting = replace(
                cutting, total=cutting.total + self._left_out, other_sizes=n_log_n(np.array(self._left_out))
            )
        if bins.cuts is not None:
            return _highest_peak(cutting.scores(sums[:, :-1].cumsum(axis=1)), bins.cuts)
        if bins.search is SearchKind.TWO_GROUPS:
            return self._best_two_groups(cutting, sums)
        saved = cutting.budget - criterion.cost(sums).sum(axis=1, keepdims=True)
        sizes = cutting.other_sizes + n_log_n(criterion.weight(sums)).sum(axis=1, keepdims=True)
        return scorer.value(saved, cutting.total, sizes)[:, 0]

    def _best_with_joining_blanks(self, sums: Sums, blank: Sums) -> Floats:
        """Return each shuffle's best score, with the blanks where they fit best or against all the other rows."""
        scorer, known = self._scorer, sums.sum(axis=1, keepdims=True)
        apart, cutting = scores_of_blanks_apart(scorer, known, blank)[:, 0], CutScorer.of(scorer, known, blank)
        if self._bins.cuts is not None:
            return np.maximum(apart, _highest_peak(cutting.scores(sums[:, :-1].cumsum(axis=1)), self._bins.cuts))
        if self._bins.search is SearchKind.TWO_GROUPS:
            return np.maximum(apart, self._best_two_groups(cutting, sums))
        joined: Floats = scorer.scores_if_joined(sums, blank[:, 0]).max(axis=1)
        return np.maximum(apart, joined)

    def _best_two_groups(self, cutting: CutScorer, sums: Sums) -> Floats:
        """Search each shuffle as `best_two_groups` does."""
        if self._every_division:
            members = (np.arange(1, 2 ** (sums.shape[1] - 1))[:, None] >> np.arange(sums.shape[1])) & 1
            return np.asarray(cutting.allowed_scores(members.astype(np.float64) @ sums).max(axis=1, initial=0))
        keys, best = self._scorer.criterion.prediction(sums), np.zeros(len(sums))
        for key in range(self._orders):
            ordered = np.take_along_axis(sums, keys[..., key].argsort(axis=1)[..., None], axis=1)
            best = np.maximum(best, cutting.allowed_scores(ordered[:, :-1].cumsum(axis=1)).max(axis=1))
        return best


def _highest_peak(scores: Floats, cuts: Floats) -> Floats:
    """Return the best score of each line. Where cuts were skipped, √score gains a random walk's peak between them."""
    if scores.shape[1] < 2 or cuts.max() <= 1:
        return np.asarray(scores.max(axis=1))
    roots = np.sqrt(scores)
    steps = np.append(0, abs(np.diff(roots, axis=1)).mean(axis=0))
    return np.asarray((roots + _OVERSHOOT * steps * (1 - cuts**-0.5)).max(axis=1) ** 2)
