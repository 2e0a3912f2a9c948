"""Say what a block's rate is worth, by its 95% interval and its weight of evidence."""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Mask

Z = 1.959963984540054  # 95% of a normal distribution lies within this many standard deviations of its mean
_SMALL_SAMPLE_T = (12.706205, 4.302653, 3.182446, 2.776445)  # Student's t for 1 to 4 degrees of freedom


def wilson_interval(rate: float, size: float, z: float = Z) -> tuple[float, float]:
    """Return the interval of a rate p among n cases (Wilson, 1927), by default at 95%.

    (p + z²/2n ± z √(p(1 − p)/n + z²/4n²)) / (1 + z²/n)
    """
    pull = z * z / size
    middle = (rate + pull / 2) / (1 + pull)
    reach = z * math.sqrt(rate * (1 - rate) / size + pull / (4 * size)) / (1 + pull)
    return (middle - reach if rate > 0 else 0.0), (middle + reach if rate < 1 else 1.0)


def student_t(freedom: int) -> float:
    """Return what stands for Z when the spread was estimated with so many degrees of freedom.

    Fisher's series is right to three decimals from 5 degrees on.
    """
    if freedom <= len(_SMALL_SAMPLE_T):
        return _SMALL_SAMPLE_T[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def mean_interval(mean: float, variance: float, size: float) -> tuple[float, float] | None:
    """Return mean ± t √(variance / (n − 1)), for a variance that was divided by n. One case has no interval."""
    if (freedom := int(size - 1 + 1e-9)) < 1:
        return None
    reach = student_t(freedom) * math.sqrt(variance / (size - 1))
    return mean - reach, mean + reach


class Evidence(Frozen, eq=False):
    """Each field has an entry for each block."""

    woe: Floats  # ln(the block's share of the non-events / its share of the events)
    adjusted: Mask  # it lacks one kind, so its WoE adds 0.5 to both of its counts
    information: Floats  # (the first share − the second) × WoE; these add up to the information value


def evidence_of(events: Floats, others: Floats) -> Evidence | None:
    """Return each block's weight of evidence, or None unless both events and other rows occur."""
    all_events, all_others = events.sum(), others.sum()
    if not all_events or not all_others:
        return None
    adjusted = (events == 0) | (others == 0)
    woe = np.log((others + adjusted / 2) / all_others) - np.log((events + adjusted / 2) / all_events)
    return Evidence(woe, adjusted, (others / all_others - events / all_events) * woe)
