"""Give each feature a p-value and a verdict, and warn of possible leaks and of informative blanks."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Values, is_blank
from entropy_gui._scoring.chance.bins import Bins, SearchKind, bins_of, blank_bins
from entropy_gui._scoring.chance.cases import Cases
from entropy_gui._scoring.chance.chi_square import G_PER_BIT, ChiSquare, williams_factor
from entropy_gui._scoring.chance.p_values import Null, holm_threshold, p_values_of
from entropy_gui._scoring.chance.shuffled_scores import ShuffledScores
from entropy_gui._scoring.chance.shuffling import Pool
from entropy_gui._scoring.measures.criterion import ClassCriterion, Entropy
from entropy_gui._scoring.measures.scorer import Blanks, Scored, Scorer
from entropy_gui._scoring.progress import Progress, map_chunks, part_of, unwatched
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._scoring.unseen.design_effect import Likeness, blocks_at

ALPHA = 0.05
SIDE_ALPHA = 0.01  # for blanks and for pairs, so that they add little to the tables of noise that show a finding
LEAK_SHARE, LEAK_AGREEMENT, LEAK_ROWS = 0.95, 0.98, 100
# One cut removes only about two thirds of the variance even of a copy of the target, so numbers are also tried in bins.
_WORTH_BINNING, _LEAK_SHARE_IN_BINS = 0.25, 0.98
_INFORMATIVE_SHARE = 0.01  # of the impurity; in a large table, far less would beat chance

_MIN_EXPECTED = 10  # rows of a class in a block, for the formula
_MIN_IN_CLASS = 100  # the same for a best cut, in the whole class


class Chance(Frozen):
    p_value: float  # before correction
    beats_chance: bool
    level: float  # a score above this beats chance; infinite if none could
    needed: float  # the p-value that does, after Holm's correction
    leak: bool = False
    telling_blanks: bool = False  # and they are not a block of their own
    tested: bool = True  # if not, the p-value of 1 is only a stand-in


def judge(
    ranking: Sequence[FeatureScore],
    values: Callable[[int], Values],
    cases: Cases,
    progress: Progress = unwatched,
    likeness: Likeness | None = None,
    explains: Callable[[int], float] | None = None,
) -> dict[int, Chance]:
    """Return the verdict on each feature.

    `values` gives a feature's values for the rows of `cases`, which are those that were ranked. Shuffling takes every
    row as a case of its own, so with groups (`likeness`) each score is first divided by its design effect. `explains`
    gives the share of the target that a feature explains in bins.
    """
    nulls, testable = _Nulls(cases, values), list(filter(_can_be_tested, ranking))

    def bin_rows(chunk: slice) -> list[Bins]:
        return [bins_of(score, values(score.feature), cases, score.scored.scorer) for score in testable[chunk]]

    tests, effects = {}, {}
    bins = chain.from_iterable(map_chunks(bin_rows, testable, len(cases.outcomes), part_of(progress, 0, 0.2)))
    for done, (score, its_bins) in enumerate(zip(testable, bins, strict=True)):
        progress(0.2 + 0.1 * done / len(testable))
        effect = effects[score.feature] = (
            likeness.effect_on_split(blocks_at(values(score.feature), score.cut)) if likeness else 1.0
        )
        tests[score.feature] = nulls.of_feature(score, its_bins), score.value / effect - score.scored.tie
    rivals = [score.feature for score in ranking if score.feature in tests and not score.identifier]
    p_values = p_values_of(tests, ALPHA, part_of(progress, 0.3, 0.9))
    needed = holm_threshold([p_values[feature] for feature in rivals], ALPHA)
    informative = _telling_blanks(ranking, values, nulls, likeness, part_of(progress, 0.9, 1))
    level = cache(lambda null: null.level(needed))
    chances = {}
    for score in ranking:
        p_value = p_values.get(score.feature, 1.0)
        beats = p_value <= needed and not score.identifier
        leak = cases.count >= LEAK_ROWS and (
            (beats and (_gives_target_away(score.scored) or _restates(score, explains)))
            or (score.feature in informative and _gives_target_away(_blank_or_not(score)))
        )
        reached = score.value
        if score.feature in tests:
            reached = (level(tests[score.feature][0]) + score.scored.tie) * effects[score.feature]
        tested = not _names_rows(score)
        chances[score.feature] = Chance(p_value, beats, reached, needed, leak, score.feature in informative, tested)
    return chances


def _names_rows(score: FeatureScore) -> bool:
    return score.identifier and score.cut is None


def _can_be_tested(score: FeatureScore) -> bool:
    """Tell whether shuffles can differ. They cannot with one block, one outcome, or a block for each row."""
    scored = score.scored
    return (
        not _names_rows(score)
        and int((scored.sizes > 0).sum()) > 1
        and bool(scored.scorer.criterion.is_mixed(scored.parts.sum(axis=0)))
    )


def _gives_target_away(scored: Scored) -> bool:
    """Tell whether a split removes nearly all impurity, or gives the class of nearly every row.

    Being right in 99% of the rows removes only 92% of a bit, so the second test is needed too. Where one class is
    rare that is easy, so the split must also put right most of the rows that the majority gets wrong.
    """
    if _share_removed(scored) >= LEAK_SHARE:
        return True
    if not isinstance(scored.scorer.criterion, ClassCriterion):
        return False
    parts = np.vstack([scored.blocks, scored.blank])
    weight = parts.sum()
    wrong, wrong_before = weight - parts.max(axis=1).sum(), weight - parts.sum(axis=0).max()
    return bool(wrong <= (1 - LEAK_AGREEMENT) * weight and wrong <= wrong_before / 5)


def _restates(score: FeatureScore, explains: Callable[[int], float] | None) -> bool:
    """Tell whether a number is the target in another form, such as its logarithm or the code of its class."""
    if explains is None or score.cut is None or _share_removed(score.scored) < _WORTH_BINNING:
        return False
    return explains(score.feature) >= _LEAK_SHARE_IN_BINS


def _share_removed(scored: Scored) -> float:
    impurity = float(scored.scorer.criterion.impurity(scored.blocks.sum(axis=0) + scored.blank))
    return scored.decrease / impurity if impurity else 0.0


class _Nulls:
    """Make the null distribution of each test, once for all tests that have the same."""

    def __init__(self, cases: Cases, values: Callable[[int], Values]) -> None:
        self._cases, self._values = cases, values
        self._made: dict[tuple[object, ...], Null] = {}
        self._all_rows = cache(lambda criterion: Pool(criterion, cases))

    def of_feature(self, score: FeatureScore, bins: Bins) -> Null:
        """Return a feature's null distribution.

        Blanks that are not scored are not shuffled: their outcomes may differ.
        """
        scored = score.scored
        if not score.blank_rows or bins.has_blank_bin:
            return self._of_all_rows(bins, scored)
        if formula := self._formula(bins, scored):
            return formula
        pool = Pool(scored.scorer.criterion, self._cases.take(np.flatnonzero(~is_blank(self._values(score.feature)))))
        return ShuffledScores(pool, bins, scored.scorer, scored.blank_weight, seed=score.feature)

    def of_blanks(self, scored: Scored, values: Values) -> Null:
        return self._of_all_rows(blank_bins(values, self._cases), scored)

    def _of_all_rows(self, bins: Bins, scored: Scored) -> Null:
        if (key := (bins.key, scored.scorer)) not in self._made:
            pool = self._all_rows(scored.scorer.criterion)
            self._made[key] = self._formula(bins, scored) or ShuffledScores(pool, bins, scored.scorer, 0, seed=1)
        return self._made[key]

    def _formula(self, bins: Bins, scored: Scored) -> ChiSquare | None:
        """Return the χ² approximation where it holds: for information gain, with no weights and nothing rare."""
        if not isinstance(scored.scorer.criterion, Entropy) or self._cases.own is not None:
            return None
        if scored.scorer.blanks is Blanks.JOIN and bins.has_blank_bin:
            return None
        classes = scored.parts.sum(axis=0)
        classes, rows = classes[classes > 0], bins.cases.sum()
        g_per_score = G_PER_BIT * (rows + (0 if bins.has_blank_bin else scored.blank_weight))
        if bins.search is SearchKind.NONE and bins.cases.min() * classes.min() / rows >= _MIN_EXPECTED:
            g_per_score *= scored.split_information if scored.scorer.ratio else 1
            degrees = (len(bins.cases) - 1) * (len(classes) - 1)
            return ChiSquare(g_per_score / williams_factor(bins.cases, classes), degrees)
        if bins.cuts is None or scored.scorer.ratio or bins.has_blank_bin or classes.min() < _MIN_IN_CLASS:
            return None
        left = bins.cases.cumsum()[:-1]
        if np.minimum(left, rows - left).max() * classes.min() / rows < _MIN_EXPECTED:
            return None
        return ChiSquare(
            g_per_score, len(classes) - 1, np.diff(np.log(left / (rows - left))) / bins.cuts[1:], bins.cuts[1:]
        )


def _blank_or_not(score: FeatureScore) -> Scored:
    """Score the split between the rows that have a value of this feature and those that have none."""
    scorer = Scorer(score.scored.scorer.criterion, blanks=Blanks.OWN)
    return scorer.score(score.scored.blocks.sum(axis=0, keepdims=True), score.scored.blank)


def _telling_blanks(
    ranking: Sequence[FeatureScore],
    values: Callable[[int], Values],
    nulls: _Nulls,
    likeness: Likeness | None,
    progress: Progress,
) -> set[int]:
    """Return the features where merely having a value or not is a split that beats chance."""
    with_blanks = [each for each in ranking if each.blank_rows and not each.scored.scorer.blanks.are_scored]
    tests = {}
    for score in with_blanks:
        scored = _blank_or_not(score)
        if not score.identifier and _share_removed(scored) >= _INFORMATIVE_SHARE:
            cells = values(score.feature)
            effect = likeness.effect_on_split(is_blank(cells).astype(np.intp)) if likeness else 1.0
            tests[score.feature] = nulls.of_blanks(scored, cells), scored.value / effect - scored.tie
    needed = SIDE_ALPHA / max(len(with_blanks), 1)
    p_values = p_values_of(tests, needed * len(tests), progress)
    return {feature for feature, p_value in p_values.items() if p_value <= needed}
