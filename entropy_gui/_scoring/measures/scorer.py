"""Score a split from the sums of its blocks. The window, the lessons, the searches and the exports all use this."""

from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Sums
from entropy_gui._scoring.measures.criterion import TIE, Criterion, Entropy
from entropy_gui._scoring.measures.impurity import TINY, entropy, n_log_n

EXACT_VALUES = 14  # every division of categories in two is tried up to this many values


class Blanks(StrEnum):
    """Say what becomes of a row that has no value for a split's feature."""

    STAY = "stay"  # at the node
    SHARE = "share"  # down every branch, in proportion to the rows with a value
    OWN = "own"  # down a branch of its own
    JOIN = "join"  # down the branch where the blanks fit best

    @property
    def are_scored(self) -> bool:
        """Tell whether the blank rows' outcomes count in the score of a split."""
        return self in (Blanks.OWN, Blanks.JOIN)


def ratio(gain: ArrayLike, split_information: ArrayLike) -> Floats:
    """Return gain / split information, and 0 where the split information is 0."""
    divisor = np.asarray(split_information, dtype=np.float64)
    return np.asarray(np.asarray(gain, dtype=np.float64) / np.where(divisor > 0, divisor, np.inf))


class Scorer(Frozen):
    """A scorer holds all that decides what a split scores, and which splits a search may choose."""

    criterion: Criterion
    ratio: bool = False  # the decrease is divided by the split information
    blanks: Blanks = Blanks.STAY
    minimum_size: float = 0.0  # the weight that each block needs, in rows that have a value
    two_way: bool = False  # categories are split into two groups
    exact_values: int = EXACT_VALUES

    def score(self, blocks: Sums, blank: Sums | None = None, joined: int | None = None) -> "Scored":
        """Score one split, given the sums of each block and of the blanks.

            decrease = ρ · (I(rows) − Σ n_b/n · I(block b))

        I is the impurity, n_b the weight of block b, and n their sum. ρ = n / (n + blanks) scales the score down to the
        rows that the feature can sort. Blanks that are a block of their own, or join one, are scored, and make ρ 1.
        They join the block where they score highest, unless `joined` names one. With a single block there is nothing to
        choose between, so they are a block of their own.

        The split information is the entropy of the blocks' weights. Blanks that join no block are one more.
        """
        criterion = self.criterion
        blank = np.zeros(criterion.width) if blank is None else blank
        parts, left_out = blocks, float(criterion.weight(blank))
        if self.blanks is Blanks.JOIN and len(blocks) > 1:
            joined = int(self.block_to_join(blocks, blank)) if joined is None else joined
            parts, left_out = blocks.copy(), 0.0
            parts[joined] += blank
        elif self.blanks.are_scored and left_out:
            parts, left_out = np.vstack([blocks, blank]), 0.0
        sizes, impurities = criterion.weight(parts), criterion.impurity(parts)
        before = float(criterion.impurity(parts.sum(axis=0)))
        after = float((sizes * impurities).sum() / (sizes.sum() or 1))
        decrease = max(0.0, before - after) * float(sizes.sum() / (sizes.sum() + left_out or 1))
        split_information = float(entropy(np.append(sizes, left_out)))
        return Scored(self, blocks, blank, parts, sizes, before, impurities, after, decrease, split_information, joined)

    def scores_if_joined(self, blocks: Sums, blank: Sums) -> Floats:
        """Return the score that a split would have if the blanks joined each of its blocks in turn.

        `blocks` is … × blocks × sums and `blank` is … × sums, so one call serves many splits.
        """
        cost, weight = self.criterion.cost, self.criterion.weight
        joined = blocks + blank[..., None, :]
        whole = (blocks.sum(axis=-2) + blank)[..., None, :]
        costs, sizes = cost(blocks), n_log_n(weight(blocks))
        cost_after = costs.sum(axis=-1, keepdims=True) - costs + cost(joined)
        size_terms = sizes.sum(axis=-1, keepdims=True) - sizes + n_log_n(weight(joined))
        return self.value(cost(whole) - cost_after, np.maximum(weight(whole), TINY), size_terms)

    def block_to_join(self, blocks: Sums, blank: Sums) -> Indices:
        """Return the block where the blanks give the highest score. In a tie, or with no blanks, it is the largest."""
        scores = self.scores_if_joined(blocks, blank)
        needed = scores.max(axis=-1) - self.criterion.tie(blocks.sum(axis=-2) + blank)
        return np.asarray(np.where(scores >= needed[..., None], self.criterion.weight(blocks), -1).argmax(axis=-1))

    def value(self, saved: Floats, total: Floats, size_terms: Floats | None) -> Floats:
        """Return the score of a split that saves this much cost among rows of this total weight.

        This is the formula of `score`, multiplied out for the searches: decrease = saved / total. A ratio also needs
        `size_terms`, Σ n log₂ n over the blocks and the blanks, which gives the split information.
        """
        decrease = np.maximum(saved, 0) / total
        if self.ratio and size_terms is not None:
            return ratio(decrease, (n_log_n(total) - size_terms) / total)
        return decrease

    def is_large_enough(self, weight: Floats) -> Mask:
        return weight >= self.minimum_size * (1 - TIE)

    def can_set_blanks_apart(self, known: Sums, blank: Sums) -> Mask:
        """Tell whether the blanks may have a branch to themselves. That needs enough rows with and without a value."""
        smaller = np.minimum(self.criterion.weight(known), self.criterion.weight(blank))
        return (smaller > 0) & self.is_large_enough(smaller) & self.blanks.are_scored


class Scored(Frozen, eq=False):
    """Hold a split's score with every step toward it, as the working shows them."""

    scorer: Scorer
    blocks: Sums  # of the rows that have a value
    blank: Sums
    parts: Sums  # what is scored: the blocks, with the blanks if they join one or are a block of their own
    sizes: Floats  # of the parts
    before: float  # the impurity of the parts together
    impurities: Floats  # of each part
    after: float  # their mean, weighted by size
    decrease: float  # (before − after) × the share of the weight that is scored
    split_information: float
    joined: int | None  # the block that blanks join, if that is their treatment

    @property
    def blank_weight(self) -> float:
        return float(self.scorer.criterion.weight(self.blank))

    @property
    def left_out_weight(self) -> float:
        """Return the weight of the blanks that are in no part."""
        return 0.0 if self.scorer.blanks.are_scored else self.blank_weight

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
        """Return the information gain of the same split, whichever score of classes is selected."""
        by_entropy = replace(self.scorer, criterion=Entropy(self.scorer.criterion.width))
        if by_entropy == self.scorer:
            return self.decrease
        if self.joined is not None:
            return by_entropy.score(self.parts).decrease
        return by_entropy.score(self.blocks, self.blank).decrease

    @property
    def plain_mean(self) -> float:
        """Return the impurities averaged without weights, which is the mistake that lessons look out for."""
        return float(self.impurities.mean())
