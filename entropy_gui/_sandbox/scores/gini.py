"""Describe the decrease in Gini impurity."""

from entropy_gui._i18n import N_
from entropy_gui._sandbox.data.formatting import fraction_text
from entropy_gui._sandbox.scores.record import MAX_TERMS, AreaWords, Score, terms
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.criterion import Gini


def _formula(counts: Sums) -> str:
    """Write out the Gini impurity of these class counts, as in "1 − (1/4)² − (3/4)²"."""
    present = counts[counts > 0]
    parts = [f"({fraction_text(n, present.sum())})²" for n in present[:MAX_TERMS].tolist()]
    return "1 − " + terms(parts, "−", len(present)) if parts else "0"


DECREASE = Score(
    name=N_("Gini decrease"),
    term=N_("Gini decrease"),
    best=N_("best decrease"),
    criterion=Gini,
    impurity=N_("Gini impurity"),
    symbol="G",
    weighted=N_("Weighted by size (Gini index, lower is better)"),
    decrease=N_("Gini decrease"),
    area_words=AreaWords(N_("Width is a block's share, height its Gini."), N_("Gini left"), N_("decrease")),
    formula=_formula,
    python="def impurity(block):\n    return sum(n / sum(block) * (1 - n / sum(block)) for n in block if n)",
    usual_top=0.5,
    index=N_("Gini index"),
)
