"""Work out the figures of the lab's one or two bags, and edit what they hold."""

import math
from collections.abc import Iterable, Sequence
from enum import IntEnum
from fractions import Fraction

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.classes import MARK_NAMES
from entropy_gui._sandbox.state import Game, Lab
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import cross_entropy, divergence, entropy, shares, surprise

MAX_OUTCOMES = len(MARK_NAMES)
MAX_MARKS = 10**12  # of one outcome
_ROUNDING = 0.02  # three shares of 0.33 count as adding up to 1
_EXACT = 1e-12


class Bag(IntEnum):
    P = 0
    Q = 1


def bags_in(lab: Lab) -> list[Bag]:
    return [Bag.P, Bag.Q] if lab.prediction else [Bag.P]


def content(lab: Lab, bag: Bag) -> tuple[float, ...]:
    return lab.counts if bag is Bag.P else lab.prediction


def are_counts(weights: Iterable[float]) -> bool:
    return all(float(weight).is_integer() for weight in weights)


def is_counted(lab: Lab, bag: Bag) -> bool:
    """Return whether a bag holds counts. A second bag of (1, 0) is a sure prediction, and not a single mark."""
    weights = content(lab, bag)
    return are_counts(weights) and (bag is Bag.P or sum(weights) > 1)


def is_split(lab: Lab) -> bool:
    """Return whether there are two bags of counts, which can be taken as the two blocks of a split."""
    return is_counted(lab, Bag.P) and is_counted(lab, Bag.Q)


def add_up_to_one(probabilities: Sequence[float]) -> bool:
    return min(probabilities) >= 0 and abs(sum(probabilities) - 1) <= _ROUNDING


def outcome_names(lab: Lab) -> tuple[str, ...]:
    if lab.names and not lab.built_in:
        return lab.names
    return tuple(_(name) for name in lab.names or MARK_NAMES[: len(lab.counts)])


def share_texts(numbers: Iterable[float]) -> list[str]:
    """Write probabilities as a book would: as 0.8 and 0.2, or else all as fractions, or else to four digits."""
    values = [float(number) for number in numbers]
    fractions = [Fraction(value).limit_denominator(64) for value in values]
    are_short = all(abs(round(value, 2) - value) <= _EXACT for value in values)
    if not are_short and all(
        abs(fraction - value) <= _EXACT for fraction, value in zip(fractions, values, strict=True)
    ):
        return [str(fraction) for fraction in fractions]
    return [f"{value:.4g}" for value in values]


class LabFigures(Frozen, eq=False):
    """These figures are in the lab's unit. Without a second bag, the first stands in for it."""

    shares: Floats
    surprises: Floats
    entropy: float
    ceiling: float
    cross_entropy: float
    divergence: float
    reverse_divergence: float
    log_loss: float
    prediction_entropy: float


def unit_per_bit(lab: Lab) -> float:
    return math.log(2) if lab.nats else 1.0


def lab_figures(lab: Lab) -> LabFigures:
    unit, p, q = unit_per_bit(lab), shares(lab.counts), shares(lab.prediction or lab.counts)
    return LabFigures(
        shares=p,
        surprises=surprise(p) * unit,
        entropy=float(entropy(p)) * unit,
        ceiling=math.log2(len(p)) * unit,
        cross_entropy=cross_entropy(p, q) * unit,
        divergence=divergence(p, q) * unit,
        reverse_divergence=divergence(q, p) * unit,
        log_loss=float(surprise(q[lab.label])) * unit,
        prediction_entropy=float(entropy(q)) * unit,
    )


def with_content(lab: Lab, bag: Bag, weights: Iterable[float]) -> Lab:
    """Refill a bag. The draws and the game were about the old one, so they start again."""
    filled = tuple(float(weight) for weight in weights)
    if filled == content(lab, bag):
        return lab
    changed = replace(lab, counts=filled) if bag is Bag.P else replace(lab, prediction=filled)
    return replace(changed, draws=0, game=Game())


def _as_counts(weights: Sequence[float]) -> list[float]:
    """Return the smallest counts that have these shares or, if they would be large, counts of about 100 in all."""
    if are_counts(weights):
        return list(weights)
    total = next((n for n in range(1, 101) if all(abs(n * w - round(n * w)) < 1e-9 for w in weights)), 100)
    return [round(total * weight) for weight in weights]


def set_count(lab: Lab, bag: Bag, outcome: int, count: float) -> Lab:
    """Set one count. The bag always keeps a mark."""
    counts = _as_counts(content(lab, bag))
    counts[outcome] = min(max(count, 0), MAX_MARKS)
    return with_content(lab, bag, counts) if any(counts) else lab


def set_share(lab: Lab, bag: Bag, outcome: int, share: float, keep_earlier: bool = False) -> Lab:
    """Set one probability, and let the other outcomes share the rest in the proportions that they had.

    With `keep_earlier`, only the later outcomes give way if they can, so that a list can be typed from left to right.
    """
    old, share = shares(content(lab, bag)), min(max(share, 0.0), 1.0)
    if abs(old[outcome] - share) <= _EXACT:
        return lab
    can_keep = keep_earlier and outcome < len(old) - 1 and old[:outcome].sum() + share <= 1 + _EXACT
    yielding = [i for i in range(len(old)) if i > outcome or (i < outcome and not can_keep)]
    new = old.copy()
    new[outcome], new[yielding] = share, 0
    rest = 1 - new.sum()
    if rest > _EXACT:
        new[yielding] = rest * shares(old[yielding] if old[yielding].any() else np.ones(len(yielding)))
    return with_content(lab, bag, new)


def set_second_bag(lab: Lab, is_on: bool) -> Lab:
    """Add a second bag of equal shares, or take it away."""
    count = len(lab.counts)
    return with_content(lab, Bag.Q, (1 / count,) * count if is_on else ())


def _resized(weights: Sequence[float], count: int) -> Sequence[float]:
    if not (any(weights[:count]) and are_counts(weights)):
        return (1 / count,) * count
    return (*weights, *(1,) * count)[:count]


def set_outcomes(lab: Lab, count: int) -> Lab:
    """Change the number of outcomes. A new one gets one mark, and probabilities start again from equal shares."""
    count = min(max(count, 2), MAX_OUTCOMES)
    if count == len(lab.counts):
        return lab
    resized = replace(lab, names=(), built_in=False, label=min(lab.label, count - 1))
    resized = with_content(resized, Bag.P, _resized(lab.counts, count))
    if is_counted(lab, Bag.Q):
        return with_content(resized, Bag.Q, _resized(lab.prediction, count))
    return set_second_bag(resized, bool(lab.prediction))
