"""Work out p-values, with a few shuffles for every test and then more and more for those that are still in doubt."""

import math
from collections.abc import Sequence

from entropy_gui._scoring.chance.chi_square import ChiSquare
from entropy_gui._scoring.chance.shuffled_scores import ShuffledScores
from entropy_gui._scoring.measures.impurity import TINY
from entropy_gui._scoring.progress import Progress, part_of

# Work is counted in sums of bins. A million take about a tenth of a second.
_FIRST_WORK, _FURTHER_WORK = 500_000, 8_000_000
_FEWEST_SHUFFLES, _MAX_FIRST_SHUFFLES = 50, 4_000

Null = ChiSquare | ShuffledScores  # what shuffled data scores


def holm_threshold(p_values: Sequence[float], alpha: float) -> float:
    """Return the p-value up to which m tests pass: the smallest must reach α / m, the next α / (m − 1), and so on."""
    for passed, p_value in enumerate(sorted(p_values)):
        if p_value > (threshold := alpha / (len(p_values) - passed)):
            return threshold
    return alpha


def p_values_of(tests: dict[int, tuple[Null, float]], alpha: float, progress: Progress) -> dict[int, float]:
    """Return the p-value of each test, which is a null distribution and a score.

    Shuffling stops early as in Besag and Clifford (1991).
    """
    shuffled = {key: (null, score) for key, (null, score) in tests.items() if isinstance(null, ShuffledScores)}
    nulls, spare = list(dict.fromkeys(null for null, _score in shuffled.values())), _FURTHER_WORK
    for done, null in enumerate(nulls):
        times = min(max(_FIRST_WORK // (len(nulls) * null.work), _FEWEST_SHUFFLES), _MAX_FIRST_SHUFFLES)
        null.shuffle(times, part_of(progress, done / len(nulls) / 2, (done + 1) / len(nulls) / 2))
    while True:
        p_values = {key: null.p_value(score) for key, (null, score) in tests.items()}
        needed, before = holm_threshold([*p_values.values()], alpha), spare
        in_doubt = [key for key in shuffled if _is_in_doubt(*shuffled[key], needed)]
        in_doubt.sort(key=lambda key: abs(math.log(p_values[key] / needed + TINY)))  # the closest calls first
        for null in dict.fromkeys(shuffled[key][0] for key in in_doubt):
            if (work := null.work * len(null.scores)) <= spare:
                spare -= work
                null.shuffle(len(null.scores), lambda _share: progress(0.5))
        if spare == before:
            return p_values


def _is_in_doubt(null: ShuffledScores, score: float, needed: float) -> bool:
    """Tell whether more shuffles could change the verdict.

    They could not once the count of shuffles as high is well below what passes, far above it, or large enough to trust.
    """
    as_high = null.as_high(score)
    share = (as_high + 1) / (len(null.scores) + 1)
    return share > needed / 2 and as_high < (5 if share > 10 * needed else 25)
