"""Score thousands of cuts in one call, each from the sums on its left. The scores are those of `Scorer.score`."""

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats, Indices, Sums, take_sums
from entropy_gui._scoring.measures.impurity import TINY, n_log_n
from entropy_gui._scoring.measures.scorer import Blanks, Scorer, ratio


class CutScorer(Frozen, eq=False):
    """Score cuts that each divide a block in two. Every array has an entry for each cut."""

    scorer: Scorer
    block: Sums  # which the cut divides
    budget: Floats  # the cost that would be saved if its two sides cost nothing
    total: Floats  # the weight of all rows
    other_sizes: Floats  # Σ n log₂ n over the other blocks and the blanks

    @staticmethod
    def of(scorer: Scorer, known: Sums, blank: Sums) -> "CutScorer":
        """Make the scorer of a first cut, given the sums of the rows that have a value and of the blanks."""
        cost, weight = scorer.criterion.cost, scorer.criterion.weight
        blank_weight = weight(blank)
        total = weight(known) + blank_weight
        if scorer.blanks is Blanks.JOIN and blank_weight.any():
            whole = known + blank
            together = CutScorer(scorer, whole, cost(whole), total, np.zeros_like(total))
            return _JoiningCutScorer.of_ways(known, [(together, blank), (together, np.zeros_like(blank))])
        budget = cost(known + blank) - cost(blank) if scorer.blanks is Blanks.OWN else cost(known)
        return CutScorer(scorer, known, budget, total, n_log_n(blank_weight))

    @staticmethod
    def among(scorer: Scorer, blocks: Sums, blank: Sums) -> "CutScorer":
        """Make the scorer of one more cut, with an entry for each of the blocks that it may divide."""
        cost, weight = scorer.criterion.cost, scorer.criterion.weight
        if scorer.blanks is Blanks.JOIN and weight(blank) > 0:
            ways = []
            for block in range(len(blocks)):
                added = np.zeros_like(blocks)
                added[block] = blank
                joined = CutScorer.among(scorer, blocks + added, np.zeros_like(blank))
                ways += [(joined, added), (joined, np.zeros_like(blocks))]
            return _JoiningCutScorer.of_ways(blocks, ways)
        uncut = CutScorer.of(scorer, blocks.sum(axis=0), blank)
        costs, sizes = cost(blocks), n_log_n(weight(blocks))
        total = np.full(len(blocks), max(float(uncut.total), TINY))
        return CutScorer(
            scorer, blocks, uncut.budget - costs.sum() + costs, total, uncut.other_sizes + sizes.sum() - sizes
        )

    def take(self, entries: Indices) -> "CutScorer":
        """Return the scorer of these entries, which may repeat."""
        budget, total = self.budget.take(entries), self.total.take(entries)
        other_sizes = self.other_sizes.take(entries) if self.scorer.ratio else total  # only a ratio reads them
        return CutScorer(self.scorer, take_sums(self.block, entries), budget, total, other_sizes)

    def scores(self, left: Sums) -> Floats:
        """Return the score of each cut: the budget less the cost of its two sides, per row."""
        cost = self.scorer.criterion.cost
        return self.scorer.value(self.budget - cost(left) - cost(self.block - left), self.total, self._size_terms(left))

    def allowed_scores(self, left: Sums) -> Floats:
        """Return the scores, with −∞ for a cut that leaves a side below the minimum size."""
        return self._if_allowed(self.scores(left), left, left)

    def ceilings(self, left: Sums, inside: Sums) -> Floats:
        """Return a score that no allowed cut exceeds if it has `left` on its left, with any part of `inside`."""
        return self._if_allowed(self._close_ceilings(left, inside), left, left + inside)

    def along_bins(self, left: Sums, inside: Sums) -> tuple[Floats, Floats]:
        """Return the allowed score of the cut just before each bin, and a rough ceiling on the cuts inside it.

        The bins must be neighbours, in order. The score before a feature's first bin means nothing.
        """
        scores, ceilings = self._along_bins(left, inside)
        return self._if_allowed(scores, left, left), ceilings

    def _along_bins(self, left: Sums, inside: Sums) -> tuple[Floats, Floats]:
        """Work out both from the same costs. The rough ceiling pretends that the bin's own rows cost nothing."""
        cost = self.scorer.criterion.cost
        remaining, right_costs = self.budget - cost(left), cost(self.block - left - inside)
        scores = self.scorer.value(remaining - np.roll(right_costs, 1), self.total, self._size_terms(left))
        return scores, self._highest_scores(remaining - right_costs, left, inside)

    def _close_ceilings(self, left: Sums, inside: Sums) -> Floats:
        criterion, right = self.scorer.criterion, self.block - left - inside
        lowest_cost = criterion.cost(left) + criterion.cost(right) + criterion.minimum_added_cost(left, inside, right)
        return self._highest_scores(self.budget - lowest_cost, left, inside)

    def _highest_scores(self, most_saved: Floats, left: Sums, inside: Sums) -> Floats:
        """Turn a bound on the saved cost into a bound on the score."""
        decrease = self.scorer.value(most_saved, self.total, None)
        if not self.scorer.ratio:
            return decrease
        # The split information is concave in the place of the cut, so it is lowest at one end of the bin.
        size_terms = np.maximum(self._sizes(left), self._sizes(left + inside))
        split_information = (n_log_n(self.total) - size_terms) / self.total
        return np.where(split_information > 1e-9, ratio(decrease, split_information), np.inf)

    def _size_terms(self, left: Sums) -> Floats | None:
        return self._sizes(left) if self.scorer.ratio else None

    def _sizes(self, left: Sums) -> Floats:
        weight = self.scorer.criterion.weight
        return self.other_sizes + n_log_n(weight(left)) + n_log_n(weight(self.block - left))

    def _if_allowed(self, scores: Floats, smallest_left: Sums, largest_left: Sums) -> Floats:
        if not self.scorer.minimum_size:
            return scores
        weight = self.scorer.criterion.weight
        smaller_side = np.minimum(weight(largest_left), weight(self.block - smallest_left))
        return np.where(self.scorer.is_large_enough(smaller_side), scores, -np.inf)


class _JoiningCutScorer(CutScorer, eq=False):
    """Where blanks join a block, a cut is scored once for each place that they could go, and gets the highest score.

    A *way* is a plain scorer whose blocks include the blanks, with the sums that they add to the left of the cut.
    """

    ways: tuple[tuple[CutScorer, Sums], ...]

    @classmethod
    def of_ways(cls, known: Sums, ways: list[tuple[CutScorer, Sums]]) -> "_JoiningCutScorer":
        first = ways[0][0]
        return cls(first.scorer, known, first.budget, first.total, first.other_sizes, tuple(ways))

    def take(self, entries: Indices) -> CutScorer:
        ways = tuple((way.take(entries), take_sums(added, entries)) for way, added in self.ways)
        return replace(self, block=take_sums(self.block, entries), ways=ways)

    def scores(self, left: Sums) -> Floats:
        return np.asarray(np.max([way.scores(left + added) for way, added in self.ways], axis=0))

    def _close_ceilings(self, left: Sums, inside: Sums) -> Floats:
        return np.asarray(np.max([way._close_ceilings(left + added, inside) for way, added in self.ways], axis=0))

    def _along_bins(self, left: Sums, inside: Sums) -> tuple[Floats, Floats]:
        scores, ceilings = np.max([way._along_bins(left + added, inside) for way, added in self.ways], axis=0)
        return scores, ceilings


def scores_of_blanks_apart(scorer: Scorer, known: Sums, blank: Sums) -> Floats:
    """Return the score of the split that only asks whether a row has a value."""
    return CutScorer.of(replace(scorer, blanks=Blanks.OWN), known, blank).scores(known)


def blanks_are_best_apart(scorer: Scorer, blocks: Sums, blank: Sums) -> bool:
    """Tell whether blanks that would join one of these blocks score higher against all the other rows together."""
    known = blocks.sum(axis=0)
    if scorer.blanks is not Blanks.JOIN or not scorer.can_set_blanks_apart(known, blank):
        return False
    joined = scorer.score(blocks, blank)
    return bool(scores_of_blanks_apart(scorer, known, blank) > joined.value + joined.tie)
