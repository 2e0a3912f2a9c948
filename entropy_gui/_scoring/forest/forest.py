"""Grow a deep tree on each resample, and let the trees vote.

That alone is *bagging* (Breiman, 1996). A *random forest* (Breiman, 2001) also lets each node choose among only a few
features, drawn at random. Its trees then differ more, so more of their errors cancel in the vote.

A tree has not seen the cases that its resample left out. The vote of those trees alone, for each case, gives the
*out-of-bag* error, which needs no rows to be held out.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values, is_blank
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.members import Cells, Grove, Member, Trips, in_batches
from entropy_gui._scoring.forest.series import Series
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import Criterion, Variance
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.progress import Progress, map_in_threads, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.choice import FeatureChoice
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.growing import DEEPEST, Grower
from entropy_gui._scoring.trees.pricing import Pricing
from entropy_gui._scoring.trees.questions import Questions
from entropy_gui._scoring.trees.routing import Columns, Visits
from entropy_gui._scoring.trees.tree import FlatTree, Node
from entropy_gui._scoring.unseen.figures import Examiner, Figures

_DRAWING_FEATURES = 1  # which of a resample's random streams is used
_ROWS_PER_BATCH, _TREES_PER_BATCH = 750_000, 100
_WORTH_THREADS = 100_000  # rows of all trees together
_FULLY_GROWN = 500  # cases; the trees of a table no longer than this grow until their leaves are pure
_SMALL_SHARE, _SMALL_AT_MOST = 0.02, 200


class RandomChoice(FeatureChoice):
    """Let each node try only some of the features. Every tree draws them from a random stream of its own.

    The best grouping of many categories gains much by luck, so it pays the price that Right size charges for that.
    The price only decides between features: a node is split even if no feature can pay it.
    """

    def __init__(self, count: int, streams: Sequence[np.random.RandomState], pricing: Pricing, smallest: float) -> None:
        """Let each node try `count` features, unless its weight is below `smallest`."""
        self._count, self._streams, self._pricing, self._smallest = count, streams, pricing, smallest

    def second_choice(self, level: Level, features: Sequence[int]) -> tuple[Mask, FeatureChoice] | None:
        """Let a node try all features if those that it drew cannot split it, or it would stop far too soon."""
        if self._count >= len(features):
            return None
        every_feature = RandomChoice(len(features), self._streams, self._pricing, self._smallest)
        return level.node_weights >= self._smallest, every_feature

    def features_to_try(self, level: Level, features: Sequence[int]) -> Mask | None:
        is_large = level.node_weights >= self._smallest
        if self._count >= len(features):
            return None if is_large.all() else np.tile(is_large, (len(features), 1))
        nodes_of_trees = np.bincount(level.trees, minlength=len(self._streams)).tolist()
        lots = [stream.rand(nodes, len(features)) for stream, nodes in zip(self._streams, nodes_of_trees, strict=True)]
        every_lot = np.concatenate(lots)
        return np.asarray((every_lot < np.partition(every_lot, self._count)[:, [self._count]]).T & is_large)

    def prices_of_groups(self, level: Level, features: Sequence[int], value_counts: Indices) -> Floats:
        return self._pricing.of_groups(value_counts) / (self._pricing.nats_per_cost(level.sums) * level.node_weights)

    def minimum_scores(self, level: Level) -> Floats:
        return np.full(level.count, np.finfo(float).min)


def _smallest_to_split(cases: Sample, criterion: Criterion) -> float:
    """Return the weight that a node needs to be split.

    On a long table, the last splits are most of the work, and mostly fit noise. So with two classes a node needs 2%
    of the cases beyond the first 500, but at most 200. More classes, or a measured target, need finer leaves.
    """
    needed = min(max(len(cases) - _FULLY_GROWN, 0) * _SMALL_SHARE, _SMALL_AT_MOST) / max(criterion.width - 1, 1)
    return needed * cases.weight / max(len(cases), 1)


class Forest(Series[Member]):
    """A forest grows as far as it is asked to. Its first trees are the same whatever their number."""

    def __init__(
        self,
        bootstrap: Bootstrap,
        columns: Mapping[int, Values],
        criterion: Criterion,
        examiner: Examiner,
        draws_features: bool = True,
    ) -> None:
        """Prepare a random forest on these columns, or plain bagging if it does not draw features."""
        super().__init__(bootstrap, min(_ROWS_PER_BATCH // max(len(bootstrap.rows), 1), _TREES_PER_BATCH))
        self.columns, self.criterion, self.examiner = columns, criterion, examiner
        usual = len(columns) // 3 if isinstance(criterion, Variance) else math.isqrt(len(columns))
        self.features_per_node = max(usual, 1) if draws_features else len(columns)
        blanks = Blanks.JOIN if any(is_blank(column).any() for column in columns.values()) else Blanks.STAY
        scorer = Scorer(criterion, blanks=blanks, two_way=True, exact_values=7)
        self._pricing = Pricing(criterion, columns.__getitem__, bootstrap.cases, counted=False)
        self._smallest = _smallest_to_split(bootstrap.cases, criterion)
        self._grower = Grower(Splitter(columns), columns.__getitem__, examiner.outcomes, scorer)

    def _work_out(self, numbers: range, progress: Progress) -> list[Member]:
        """Grow these trees. A large batch is halved, so that two cores have work."""
        if len(numbers) < 2 or len(numbers) * len(self.bootstrap.rows) < _WORTH_THREADS:
            return self._grow(numbers, progress)
        halves = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
        first, second = map_in_threads(lambda half: self._grow(halves[half], progress), range(2))
        return first + second

    def _grow(self, numbers: range, progress: Progress) -> list[Member]:
        samples = [self.bootstrap.resample(number).sample for number in numbers]
        streams = [self.bootstrap.random(number, _DRAWING_FEATURES) for number in numbers]
        choice = RandomChoice(self.features_per_node, streams, self._pricing, self._smallest)
        grower, sums = replace(self._grower, choice=choice), []

        def add_up_level(visits: Visits, count: int) -> None:
            outcomes = grower.outcomes.take(visits.sample.rows)
            sums.append(self.criterion.sums(outcomes, visits.sample.weights, visits.nodes, count))

        # No tree passes the deepest level, so with this limit every level is seen, even the leaves of the last.
        grown = grower.grow_together([Node()] * len(samples), samples, DEEPEST + 1, progress, add_up_level)
        flat = FlatTree(*(tree.root for tree in grown))
        predictions = np.ascontiguousarray(self.criterion.prediction(np.concatenate(sums)))
        grove = Grove(Questions([node.split for node in flat.nodes]), flat.first_child, predictions)
        return [Member(tree.root, grove, place) for place, tree in enumerate(grown)]

    @cached_property
    def cells(self) -> Cells:
        """Return the features of the bootstrap's cases."""
        return Cells(self.columns, self.columns.__getitem__, self.bootstrap.cases.rows)

    def predictions(self, count: int, columns: Columns, rows: Indices) -> Iterator[Floats]:
        """Yield what each of the first trees predicts for some rows: the share of each class, or the mean."""
        cells = Cells(self.columns, columns, rows)
        for members in in_batches(self.first(count), len(rows)):
            trips = Trips.of(members, [np.arange(len(rows))] * len(members))
            yield from np.split(trips.predictions(cells), len(members))

    def _unseen_predictions(self, count: int) -> Iterator[tuple[Indices, Floats]]:
        """Yield the out-of-bag cases of each of the first trees, with its predictions for them."""
        numbers = iter(range(count))
        for members in in_batches(self.first(count), len(self.bootstrap.cases) // 3):
            unseen = [self.bootstrap.resample(next(numbers)).out_of_bag for _member in members]
            stops = np.cumsum([len(each) for each in unseen])
            yield from zip(unseen, np.split(Trips.of(members, unseen).predictions(self.cells), stops[:-1]), strict=True)

    def vote(self, count: int, columns: Columns, rows: Indices, progress: Progress = unwatched) -> Floats:
        """Return the mean prediction of the first trees for some rows."""
        self.first(count, part_of(progress, 0, 0.9))
        votes = np.zeros((len(rows), len(self.baseline)))
        for number, predictions in enumerate(self.predictions(count, columns, rows)):
            progress(0.9 + 0.1 * number / count)
            votes += predictions
        return votes / count

    @cached_property
    def baseline(self) -> Floats:
        """Return what a tree with no split predicts."""
        cases = self.bootstrap.cases
        return self.criterion.prediction(self.criterion.total(self.examiner.outcomes.take(cases.rows), cases.weights))

    def out_of_bag(self, count: int, progress: Progress = unwatched) -> "OutOfBag":
        """Try each case on those of the first trees that have not seen it."""
        self.first(count, part_of(progress, 0, 0.9))
        ballot = self._ballot()
        for number, (unseen, predictions) in enumerate(self._unseen_predictions(count)):
            progress(0.9 + 0.1 * number / count)
            ballot.add(unseen, predictions)
        cases, predictions = ballot.result(self.bootstrap.cases)
        figures = self.examiner.figures(cases, predictions, self.baseline) if len(cases) else None
        return OutOfBag(cases, predictions, figures)

    def losses_by_size(self, count: int, sizes: Sequence[int], progress: Progress = unwatched) -> dict[int, float]:
        """Return the out-of-bag loss of a forest of each size, or NaN if no case has been left out.

        A loss is the error rate, or the mean squared error. A few trees test only some of the cases, so their loss is
        mostly luck. The first `count` trees are therefore divided into as many forests of each size as they make, and
        the losses of those are pooled.
        """
        ballots = {size: self._ballot() for size in sizes}
        losses, weights = dict.fromkeys(sizes, 0.0), dict.fromkeys(sizes, 0.0)
        for number, (unseen, predictions) in enumerate(self._unseen_predictions(count), 1):
            progress(number / count)
            for size in sizes:
                ballots[size].add(unseen, predictions)
                if number % size == 0:
                    cases, votes = ballots[size].result(self.bootstrap.cases)
                    of_cases = self.examiner.losses(votes, self.examiner.outcomes.take(cases.rows))
                    losses[size] += float(of_cases @ cases.each_weight)
                    weights[size] += cases.weight
                    ballots[size] = self._ballot()
        return {size: losses[size] / weights[size] if weights[size] else math.nan for size in sizes}

    def _ballot(self) -> "_Ballot":
        return _Ballot(len(self.bootstrap.cases), len(self.baseline))


class _Ballot:
    """Collect the predictions of some trees for the cases that each has not seen."""

    def __init__(self, cases: int, outputs: int) -> None:
        self._votes, self._voters = np.zeros((cases, outputs)), np.zeros(cases)

    def add(self, unseen: Indices, predictions: Floats) -> None:
        self._votes[unseen] += predictions
        self._voters[unseen] += 1

    def result(self, cases: Sample) -> tuple[Sample, Floats]:
        """Return the cases that have any votes, and the mean prediction for each."""
        tried = np.flatnonzero(self._voters)
        return cases.take(tried), self._votes[tried] / self._voters[tried, None]


class OutOfBag(Frozen, eq=False):
    """Say how a forest does on unseen cases."""

    cases: Sample  # those that some tree left out
    predictions: Floats  # for each of them
    figures: Figures | None  # of all the trees' vote; None if no case was left out
