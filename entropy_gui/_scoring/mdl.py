"""Cutting while it pays: the minimum description length rule of Fayyad and Irani (1993)."""

import math
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.curve import best_cut
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.scores import score_split
from entropy_gui._scoring.sorted_feature import SortedFeature


@dataclass(frozen=True)
class Trial:
    """The best cut of one block, beside the gain that it needs to pay for itself."""

    cut: float
    gain: float
    price: float

    @property
    def pays(self) -> bool:
        return self.gain > self.price


def try_cut(line: SortedFeature, cut: float) -> Trial:
    """price = (log₂(N − 1) + log₂(3^k − 2) − k·H + k₁·H₁ + k₂·H₂) / N.

    N rows with entropy H and k classes present are cut into blocks with entropies H₁, H₂ and k₁, k₂ classes.
    """
    scored = score_split(line.blocks([cut]))
    k = int(np.count_nonzero(line.totals))
    in_blocks = float(np.count_nonzero(scored.blocks, axis=1) @ scored.impurities)
    price = (math.log2(line.size - 1) + math.log2(3**k - 2) - k * scored.before + in_blocks) / line.size
    return Trial(cut, scored.value, price)


def mdl_trials(line: SortedFeature, progress: Progress = unwatched) -> list[Trial]:
    """Every cut that was tried, in order of position. A block is cut again until its best cut no longer pays."""
    trials, blocks, settled = [], [line], 0
    while blocks:
        progress(settled / max(line.size, 1))
        block = blocks.pop()
        if best := best_cut(block):
            trials.append(try_cut(block, best.cut))
            if trials[-1].pays:
                blocks.extend(block.halves(best.cut))
                continue
        settled += block.size
    return sorted(trials, key=lambda trial: trial.cut)
