"""The score of a split, from the class counts of its blocks."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._scoring.impurity import Counts, Floats, entropy, gini

TIE = 1e-12


class Score(StrEnum):
    GAIN = "gain"
    RATIO = "ratio"
    GINI = "gini"


def impurity(counts: ArrayLike, score: Score) -> Floats:
    return gini(counts) if score is Score.GINI else entropy(counts)


def cost(counts: Counts, score: Score) -> Floats:
    """Size × impurity. The costs of blocks add up, and the best split has the lowest sum."""
    return np.asarray(counts.sum(axis=-1) * impurity(counts, score))


def ratio(gain: ArrayLike, split_information: ArrayLike) -> Floats:
    """gain / split information, and 0 where that is 0."""
    divisor = np.asarray(split_information, dtype=np.float64)
    return np.asarray(np.asarray(gain, dtype=np.float64) / np.where(divisor > 0, divisor, np.inf))


@dataclass(frozen=True, eq=False)
class Scored:
    """A split's score with every step toward it."""

    score: Score
    blocks: Counts  # blocks × classes, of the rows whose value is known
    blanks: int
    before: float  # impurity of the known rows together
    impurities: Floats  # of each block
    after: float  # their mean, weighted by size
    decrease: float  # (before − after) × the share of rows that is known
    split_information: float

    @property
    def sizes(self) -> Counts:
        sizes: Counts = self.blocks.sum(axis=1)
        return sizes

    @property
    def value(self) -> float:
        return float(ratio(self.decrease, self.split_information)) if self.score is Score.RATIO else self.decrease

    @property
    def gain(self) -> float:
        """The information gain of the same split, whichever score is selected."""
        return score_split(self.blocks, Score.GAIN, self.blanks).value if self.score is Score.GINI else self.decrease


def score_split(blocks: Counts, score: Score = Score.GAIN, blanks: int = 0) -> Scored:
    """Gain = ρ · (H(rows) − Σ n_b/n · H(block b)).

    n_b is the size of block b, n their sum, and ρ = n / (n + blanks) the share of rows whose value is known.
    Gini decrease has G in place of H. Gain ratio divides by the entropy of the block sizes, blanks being one more.
    """
    sizes = blocks.sum(axis=1)
    known = int(sizes.sum())
    before = float(impurity(blocks.sum(axis=0), score))
    impurities = impurity(blocks, score)
    after = float((sizes * impurities).sum()) / max(known, 1)
    decrease = max(0.0, before - after) * (known / max(known + blanks, 1))
    split_information = float(entropy(np.append(sizes, blanks)))
    return Scored(score, blocks, blanks, before, impurities, after, decrease, split_information)


def plain_mean(scored: Scored) -> float:
    """The blocks' impurities averaged without weights: the mistake that lessons look out for."""
    return float(scored.impurities.mean())
