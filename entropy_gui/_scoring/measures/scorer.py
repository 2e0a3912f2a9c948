"""The score of a split, from the sums of its blocks."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums, take_sums
from entropy_gui._scoring.measures.criterion import TIE, Criterion, Entropy
from entropy_gui._scoring.measures.impurity import entropy, n_log_n


class Blanks(StrEnum):
    """What becomes of a row that has no value for a split's feature."""

    STAY = "stay"  # at the node
    SHARE = "share"  # down every branch, in proportion to the rows with a value
    OWN = "own"  # down a branch of its own


def ratio(gain: ArrayLike, split_information: ArrayLike) -> Floats:
    """gain / split information, and 0 where that is 0."""
    divisor = np.asarray(split_information, dtype=np.float64)
    return np.asarray(np.asarray(gain, dtype=np.float64) / np.where(divisor > 0, divisor, np.inf))


@dataclass(frozen=True)
class Scorer:
    """All that decides what a split scores, and which splits a search may choose."""

    criterion: Criterion
    ratio: bool = False  # the decrease is divided by the split information
    blanks: Blanks = Blanks.STAY
    least: float = 0.0  # the least weight of a block
    two_way: bool = False  # categories are split into two groups

    def score(self, blocks: Sums, blank: Sums | None = None) -> "Scored":
        """decrease = ρ · (I(rows) − Σ n_b/n · I(block b)), where I is the impurity.

        n_b is the weight of block b, n their sum, and ρ = n / (n + blanks). As a block of their own, blanks make ρ 1.
        Split information is the entropy of the blocks' weights, the blanks being one more.
        """
        criterion = self.criterion
        blank = np.zeros(criterion.width) if blank is None else blank
        blank_weight = float(criterion.weight(blank))
        parts = np.vstack([blocks, blank]) if self.blanks is Blanks.OWN and blank_weight else blocks
        sizes, impurities = criterion.weight(parts), criterion.impurity(parts)
        every_size = np.append(criterion.weight(blocks), blank_weight)
        before = float(criterion.impurity(parts.sum(axis=0)))
        after = float((sizes * impurities).sum() / (sizes.sum() or 1))
        decrease = max(0.0, before - after) * float(sizes.sum() / (every_size.sum() or 1))
        return Scored(
            self, blocks, blank, parts, sizes, before, impurities, after, decrease, float(entropy(every_size))
        )

    def cost_before(self, known: Sums, blank: Sums) -> Floats:
        """The cost that the blocks of the known rows are set against."""
        cost = self.criterion.cost
        return cost(known + blank) - cost(blank) if self.blanks is Blanks.OWN else cost(known)

    def value(self, saved: Floats, total: Floats, sizes: Floats | None) -> Floats:
        """The score from the cost that is saved. For a ratio, `sizes` is Σ n log₂ n over the blocks and the blanks."""
        decrease = np.maximum(saved, 0) / total
        return ratio(decrease, (n_log_n(total) - sizes) / total) if self.ratio and sizes is not None else decrease

    def is_large_enough(self, weight: Floats) -> Mask:
        return weight >= self.least * (1 - TIE)

    def dividing(self, known: Sums, blank: Sums) -> "CutScorer":
        """For the first cut of each of these sets of rows."""
        blank_weight = self.criterion.weight(blank)
        total = self.criterion.weight(known) + blank_weight
        return CutScorer(self, known, self.cost_before(known, blank), total, n_log_n(blank_weight))


@dataclass(frozen=True, eq=False)
class Scored:
    """A split's score with every step toward it."""

    scorer: Scorer
    blocks: Sums  # of the rows that have a value
    blank: Sums
    parts: Sums  # what is scored: the blocks, and then the blanks if they are a block of their own
    sizes: Floats  # of the parts
    before: float  # the impurity of the parts together
    impurities: Floats  # of each part
    after: float  # their mean, weighted by size
    decrease: float  # (before − after) × the share of the weight that is scored
    split_information: float

    @property
    def blank_weight(self) -> float:
        return float(self.scorer.criterion.weight(self.blank))

    @property
    def blanks_are_a_part(self) -> bool:
        return len(self.parts) > len(self.blocks)

    @property
    def value(self) -> float:
        return float(ratio(self.decrease, self.split_information)) if self.scorer.ratio else self.decrease

    @property
    def tie(self) -> float:
        return float(self.scorer.criterion.tie(self.blocks.sum(axis=0) + self.blank))

    @property
    def gain(self) -> float:
        """The information gain of the same split, whichever score of classes is selected."""
        by_entropy = replace(self.scorer, criterion=Entropy(self.scorer.criterion.width))
        return self.decrease if by_entropy == self.scorer else by_entropy.score(self.blocks, self.blank).decrease

    @property
    def plain_mean(self) -> float:
        """The impurities averaged without weights: the mistake that lessons look out for."""
        return float(self.impurities.mean())


@dataclass(frozen=True, eq=False)
class CutScorer:
    """Scores many cuts at once, each from the sums on its left. Every field has an entry for each cut."""

    scorer: Scorer
    block: Sums  # which the cut divides
    budget: Floats  # the cost that would be saved if its two parts cost nothing
    total: Floats  # the weight of all rows
    other_sizes: Floats  # Σ n log₂ n over the other blocks and the blanks

    def take(self, cuts: Indices) -> "CutScorer":
        picked = (each.take(cuts) for each in (self.budget, self.total, self.other_sizes))
        return CutScorer(self.scorer, take_sums(self.block, cuts), *picked)

    def _sizes(self, left: Sums) -> Floats | None:
        if not self.scorer.ratio:
            return None
        weight = self.scorer.criterion.weight
        return self.other_sizes + n_log_n(weight(left)) + n_log_n(weight(self.block - left))

    def scores(self, left: Sums, costs: Floats | None = None) -> Floats:
        """`costs` are those of both parts together, if they are known already."""
        cost = self.scorer.criterion.cost
        costs = cost(left) + cost(self.block - left) if costs is None else costs
        return self.scorer.value(self.budget - costs, self.total, self._sizes(left))

    def allowed_scores(self, left: Sums, costs: Floats | None = None) -> Floats:
        """−∞ for a cut that leaves a part below the least size."""
        scores, weight = self.scores(left, costs), self.scorer.criterion.weight
        if self.scorer.least:
            scores[~self.scorer.is_large_enough(np.minimum(weight(left), weight(self.block - left)))] = -np.inf
        return scores

    def ceilings(self, left: Sums, inside: Sums, floor: Floats | None = None) -> Floats:
        """A score that no cut exceeds which has `left` on its left, and any part of `inside`.

        A `floor` under the cost of both parts spares working out a closer one.
        """
        criterion, right = self.scorer.criterion, self.block - left - inside
        if floor is None:
            floor = criterion.cost(left) + criterion.cost(right) + criterion.least_added_cost(left, inside, right)
        ceilings = self.scorer.value(self.budget - floor, self.total, None)
        if (first := self._sizes(left)) is not None and (last := self._sizes(left + inside)) is not None:
            least = (n_log_n(self.total) - np.maximum(first, last)) / self.total  # concave, so lowest at an end
            ceilings = np.where(least > 1e-9, ratio(ceilings, least), np.inf)
        if self.scorer.least:
            most = np.minimum(criterion.weight(left + inside), criterion.weight(right + inside))
            ceilings[~self.scorer.is_large_enough(most)] = -np.inf
        return ceilings
