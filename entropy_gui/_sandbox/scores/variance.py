"""Describe the fall in variance, for a target that is a number."""

from entropy_gui._i18n import N_
from entropy_gui._sandbox.data.formatting import measure_text, weight_text
from entropy_gui._sandbox.scores.record import AreaWords, Score
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.measures.criterion import Variance


def _formula(sums: Sums) -> str:
    """Write out a block's variance as its squared error divided by its weight."""
    squared_error = float(Variance().impurity(sums) * sums[0])
    return f"{measure_text(squared_error)} ÷ {weight_text(sums[0])}" if sums[0] else "0"


REDUCTION = Score(
    name=N_("Variance reduction"),
    term=N_("variance reduction"),
    best=N_("best reduction"),
    criterion=lambda _classes: Variance(),
    impurity=N_("variance"),
    symbol="Var",
    weighted=N_("Weighted by size (mean squared error)"),
    decrease=N_("Variance reduction"),
    area_words=AreaWords(N_("Width is a block's share, height its variance."), N_("variance left"), N_("reduction")),
    formula=_formula,
    python="def impurity(block):\n    n, total, squares = block\n    return squares / n - (total / n) ** 2 if n else 0",
    index=N_("squared error"),
    measured=True,
)
