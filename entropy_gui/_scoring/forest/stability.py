"""Rank the features again on each resample of a node, to see how firm the best feature and its best cut are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Values
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.series import Series
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.search.ranking import rank_features

_MIDDLE = 0.9  # the share of the best cuts that a cut's range holds


class Shake(Frozen, eq=False):
    """A shake is what the search finds on one resample."""

    scores: Mapping[int, float]  # of each feature's best split
    cuts: Mapping[int, float]  # the best cut of each feature that has one that gains anything
    winners: tuple[int, ...]  # the best feature, or those that tie for it; none if nothing gains


class Shakes(Series[Shake]):
    """Hold the shakes of one node. They are scored just as the list of features is."""

    def __init__(self, bootstrap: Bootstrap, columns: Mapping[int, Values], outcomes: Values, scorer: Scorer) -> None:
        """`columns` and `outcomes` have every row of the table."""
        super().__init__(bootstrap, batch_size=1)
        self._columns, self._outcomes, self._scorer = columns, outcomes, scorer

    def _work_out(self, numbers: range, progress: Progress) -> list[Shake]:
        return [self._shake(number, progress) for number in numbers]

    def _shake(self, number: int, progress: Progress) -> Shake:
        sample = self.bootstrap.resample(number).sample
        if not len(sample):
            return Shake(dict.fromkeys(self._columns, 0.0), {}, ())
        ranking = rank_features(self._columns, (), sample, sample.values(self._outcomes), self._scorer, progress)
        gaining = [score for score in ranking if score.value > score.scored.tie]
        return Shake(
            {score.feature: score.value for score in ranking},
            {score.feature: score.cut for score in gaining if score.cut is not None},
            tuple(score.feature for score in gaining if score.value >= gaining[0].value - score.scored.tie),
        )


@dataclass(frozen=True, eq=False)
class Stability:
    """Sum up some shakes."""

    shakes: Sequence[Shake]

    @cached_property
    def wins(self) -> dict[int, float]:
        """Return the share of the shakes that each feature wins. Features that tie share the win."""
        wins = dict.fromkeys(self.shakes[0].scores if self.shakes else (), 0.0)
        for shake in self.shakes:
            for feature in shake.winners:
                wins[feature] += 1 / len(shake.winners)
        return {feature: count / len(self.shakes) for feature, count in wins.items()}

    def cuts(self, feature: int) -> Floats:
        """Return a feature's best cut in each shake where it has one."""
        return np.array([shake.cuts[feature] for shake in self.shakes if feature in shake.cuts])

    def cut_range(self, feature: int) -> tuple[float, float] | None:
        """Return the two cuts between which the middle 90% of a feature's best cuts lie, or None if it has none."""
        cuts = np.sort(self.cuts(feature))
        if not len(cuts):
            return None
        outside = int(round(len(cuts) * (1 - _MIDDLE) / 2, 9))
        return float(cuts[outside]), float(cuts[-1 - outside])
