"""Describe information gain and gain ratio."""

import numpy as np
from numpy.typing import ArrayLike

from entropy_gui._frozen import replace
from entropy_gui._i18n import N_
from entropy_gui._sandbox.data.formatting import fraction_text
from entropy_gui._sandbox.scores.record import MAX_TERMS, AreaWords, Score, terms
from entropy_gui._scoring.measures.criterion import Entropy


def entropy_formula(counts: ArrayLike) -> str:
    """Write out the entropy of these class counts, as in "−1/4 log₂ 1/4 − 3/4 log₂ 3/4"."""
    present = np.asarray(counts)[np.asarray(counts) > 0]
    shares = [fraction_text(n, present.sum()) for n in present[:MAX_TERMS].tolist()]
    return "−" + terms([f"{p} log₂ {p}" for p in shares], "−", len(present)) if shares else "0"


GAIN = Score(
    name=N_("Information gain"),
    term=N_("information gain"),
    best=N_("best gain"),
    criterion=Entropy,
    impurity=N_("entropy"),
    symbol="H",
    weighted=N_("Weighted by size (conditional entropy)"),
    decrease=N_("Information gain"),
    area_words=AreaWords(N_("Width is a block's share, height its entropy."), N_("entropy left"), N_("gain")),
    formula=entropy_formula,
    python="def impurity(block):\n    return sum(n / sum(block) * log2(sum(block) / n) for n in block if n)",
    usual_top=1.0,
    unit=N_("bits"),
)
RATIO = replace(GAIN, name=N_("Gain ratio"), term=N_("gain ratio"), best=N_("best ratio"), unit="", ratio=True)
