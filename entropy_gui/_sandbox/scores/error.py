"""Describe the decrease in the misclassification rate."""

from entropy_gui._i18n import N_
from entropy_gui._sandbox.data.formatting import fraction_text
from entropy_gui._sandbox.scores.record import AreaWords, Score
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.criterion import Misclassification


def _formula(counts: Sums) -> str:
    """Write out the misclassification rate of these class counts, as in "1 − 3/4"."""
    return f"1 − {fraction_text(float(counts.max()), counts.sum())}" if counts.any() else "0"


DECREASE = Score(
    name=N_("Error rate decrease"),
    term=N_("error rate decrease"),
    best=N_("best decrease"),
    criterion=Misclassification,
    impurity=N_("misclassification rate"),
    symbol="E",
    weighted=N_("Weighted by size (misclassification rate after the split)"),
    decrease=N_("Error rate decrease"),
    area_words=AreaWords(N_("Width is a block's share, height its error rate."), N_("errors left"), N_("decrease")),
    formula=_formula,
    python="def impurity(block):\n    return 1 - max(block) / sum(block) if sum(block) else 0",
    usual_top=0.5,
)
