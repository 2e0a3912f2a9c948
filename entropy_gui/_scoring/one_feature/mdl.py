"""Cut a feature for as long as it pays, by the minimum description length rule of Fayyad and Irani (1993)."""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature.curve import best_cut
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, unwatched


class Trial(Frozen):
    """A trial sets the best cut of one block beside the gain that it needs to pay for itself."""

    cut: float
    gain: float
    price: float

    @property
    def pays(self) -> bool:
        return self.gain > self.price


def try_cut(blocks: Sums, cut: float) -> Trial:
    """Work out the gain of a cut and its price.

        price = (log₂(N − 1) + log₂(3^k − 2) − k·H + k₁·H₁ + k₂·H₂) / N

    N rows with entropy H and k classes present are cut into blocks with entropies H₁, H₂ and k₁, k₂ classes.
    """
    scored = Scorer(Entropy(blocks.shape[1])).score(blocks)
    size, k = float(blocks.sum()), int(np.count_nonzero(blocks.sum(axis=0)))
    in_blocks = float(np.count_nonzero(blocks, axis=1) @ scored.impurities)
    price = (math.log2(max(size - 1, 1)) + math.log2(3**k - 2) - k * scored.before + in_blocks) / size
    return Trial(cut, scored.value, price)


def mdl_trials(feature: SortedFeature, progress: Progress = unwatched) -> list[Trial]:
    """Return every cut that was tried, in order of position. A block is cut again until its best cut does not pay."""
    trials, blocks, settled = [], [feature], 0
    while blocks:
        progress(settled / max(feature.size, 1))
        block = blocks.pop()
        if best := best_cut(block, Scorer(Entropy(feature.criterion.width))):
            trials.append(try_cut(block.blocks([best.cut]), best.cut))
            if trials[-1].pays:
                blocks += [block.between(-np.inf, best.cut), block.between(best.cut, np.inf)]
                continue
        settled += block.size
    return sorted(trials, key=lambda trial: trial.cut)
