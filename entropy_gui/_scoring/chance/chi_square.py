"""Give p-values for information gain by large-sample formulas.

With the target shuffled, G = 2 ln 2 × rows × gain follows χ² with (blocks − 1)(classes − 1) degrees of freedom.
"""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats

G_PER_BIT = 2 * math.log(2)
_PRECISION = 1e-7


def chi_square_tail(x: float, degrees: int) -> float:
    """Return P(χ² ≥ x), by the finite series for whole degrees (Abramowitz and Stegun, 26.4.4 and 26.4.5)."""
    if x <= 0:
        return 1.0
    half, odd = x / 2, degrees % 2 / 2
    powers = np.arange(degrees // 2) + odd
    log_factorials = math.lgamma(odd + 1) + np.log(np.maximum(powers, 1)).cumsum()
    series = float(np.exp(powers * math.log(half) - half - log_factorials).sum())
    return min(1.0, series + (math.erfc(math.sqrt(half)) if odd else 0.0))


def williams_factor(blocks: Floats, classes: Floats) -> float:
    """Return the factor by which G runs above χ² in a table with these margins (Williams, 1976)."""
    rows, degrees = blocks.sum(), (len(blocks) - 1) * (len(classes) - 1)
    return float(1 + ((rows / blocks).sum() - 1) * ((rows / classes).sum() - 1) / (6 * rows * degrees))


class ChiSquare(Frozen, eq=False):
    """Describe the scores of shuffled data, for fixed blocks or for the best of many cuts."""

    g_per_score: float
    degrees: int
    steps: Floats | None = None  # from each cut to the next, in ln(rows on the left / rows on the right)
    repeats: Floats | None = None  # how many cuts each step stands for

    def p_value(self, score: float) -> float:
        """Return the chance that shuffled data scores as high.

        Either the first cut reaches G, or a later one is the first to (Miller and Siegmund, 1982). Siegmund's ν allows
        for the peaks that fall between two cuts.
        """
        g = score * self.g_per_score
        first = chi_square_tail(g, self.degrees)
        if self.steps is None or self.repeats is None:
            return first
        g, half = max(g, self.degrees), self.degrees / 2
        y = np.sqrt(self.steps * g)
        nu = np.maximum(np.exp(-0.583 * y), 2 / (y**2 + 4))
        rate = math.exp(half * math.log(g / 2) - g / 2 - math.lgamma(half))
        crossings = rate * float((self.steps * nu * self.repeats).sum())
        return first - (1 - first) * math.expm1(-crossings)

    def level(self, p_value: float) -> float:
        """Find the score that has this p-value, by the secant method.

        In the tail, ln(p) falls almost in a straight line as the score rises, so a few steps are enough.
        """

        def excess(score: float) -> float:
            return math.log(self.p_value(score) / p_value)

        spread = math.sqrt(2 * self.degrees)
        previous, score = ((self.degrees + steps * spread + 10) / self.g_per_score for steps in (5, 4))
        previous_excess = excess(previous)
        while abs(current := excess(score)) > _PRECISION:
            step = current * (score - previous) / (previous_excess - current)
            previous, previous_excess, score = score, current, score + step
        return score
