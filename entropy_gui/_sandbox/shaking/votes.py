"""Shake the plane: let a forest on its two features vote at every point of a grid."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.analysis.shakes import forest_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES, instalments
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Indices, Mask
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.members import Member
from entropy_gui._scoring.progress import Progress, part_of, unwatched

STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 125, 150, MAX_SHAKES)  # numbers of trees
_KEPT_ERRORS = 16  # every instalment, for both methods


class Vote(Frozen, eq=False):
    """A vote has a row for each value of the vertical feature, and a column for each of the horizontal one."""

    winners: NDArray[np.int16]  # the class with most votes; all 0 for a measured target
    amounts: NDArray[np.float32]  # the winner's lead over the next class, as a share; or the mean prediction


class OutOfBagErrors(Frozen, eq=False):
    """An error is the share of rows that are wrong or, for a measured target, the RMSE."""

    together: Mapping[int, float]  # of so many trees, on average, for each stop; NaN while no row has been left out
    baseline: float  # of a tree with no split

    @property
    def alone(self) -> float:
        return self.together[1]


def stop_for(trees: int) -> int:
    """Return the largest stop that so many trees reach."""
    return max(stop for stop in STOPS if stop <= max(trees, 1))


def out_of_bag_errors(
    sandbox: Sandbox, pair: Pair, bagging: bool, count: int, progress: Progress = unwatched
) -> OutOfBagErrors:
    """Return the errors that the first trees of the forest on two features show."""
    data, forest = dataset_of(sandbox), forest_of(sandbox, pair, draws_features=not bagging)

    def measure() -> OutOfBagErrors:
        losses = forest.losses_by_size(count, [stop for stop in STOPS if stop <= count], progress)
        cases = forest.bootstrap.cases
        without_split = data.examiner.losses(forest.baseline[np.newaxis], data.outcomes.take(cases.rows))
        baseline, power = float(np.average(without_split, weights=cases.weights)), 0.5 if data.measure else 1
        return OutOfBagErrors({stop: loss**power for stop, loss in losses.items()}, baseline**power)

    return sandbox.cache.get("out-of-bag errors", _KEPT_ERRORS, (data, pair, bagging, count), measure)


class ShakenPlane(Frozen, eq=False):
    """Hold what the first trees of a forest show in the plane."""

    votes: Mapping[int, Vote]  # by the number of trees, for each stop that has been reached
    errors: OutOfBagErrors
    bootstrap: Bootstrap
    is_complete: bool

    def stop_for(self, trees: int) -> int:
        """Return the largest number of trees, up to this one, whose vote is known."""
        return min(stop_for(trees), max(self.votes))


def _regions(tree: Member, pair: Pair, across: Floats, upward: Floats) -> tuple[Indices, Mask, Mask]:
    """Return the nodes in which the points of a grid end, and the columns and the rows of the grid that each covers.

    A node's region is some of the grid's columns by some of its rows. So the two axes go down the tree, not the points.
    """
    grove, values = tree.grove, np.append(across, upward)
    feature_of_value = np.repeat(pair, [len(across), len(upward)])
    nodes, inside = np.array([tree.place]), np.ones((1, len(values)), dtype=bool)  # inside: node by value
    ends, regions = [], []
    while len(nodes):
        is_asked = grove.questions.features.take(nodes)[:, None] == feature_of_value
        is_leaf = ~is_asked.any(axis=1)
        ends.append(nodes[is_leaf])
        regions.append(inside[is_leaf])
        parents, places = np.nonzero(inside & is_asked)
        reached = grove.step(nodes[parents], values[places])
        below, first, child_of_value = np.unique(reached, return_index=True, return_inverse=True)
        inside = (inside & ~is_asked)[parents[first]]
        inside[child_of_value, places] = True
        stays = below == nodes[parents[first]]  # these values have no branch, and get the node's own prediction
        ends.append(below[stays])
        regions.append(inside[stays])
        nodes, inside = below[~stays], inside[~stays]
    columns, rows = np.split(np.concatenate(regions), [len(across)], axis=1)
    return np.concatenate(ends), columns, rows


def _edges(inside: Mask) -> NDArray[np.int8]:
    """Return 1 where a stretch of cells begins, −1 just after its end, and 0 elsewhere."""
    return np.asarray(np.diff(inside.astype(np.int8), prepend=np.int8(0)), dtype=np.int8)


class GridTally:
    """Add up the predictions of trees at every point of a grid.

    A region is entered only at its corners, with alternating signs. Running sums along both axes then fill it in, so
    a tree costs as much as its leaves and not as much as the grid.
    """

    def __init__(self, pair: Pair, across: Floats, upward: Floats, outputs: int) -> None:
        self._pair, self._across, self._upward = pair, across, upward
        self._corners = np.zeros((outputs, len(upward), len(across)))
        self.trees = 0

    def add(self, tree: Member) -> None:
        ends, columns, rows = _regions(tree, self._pair, self._across, self._upward)
        sideways, upright = _edges(columns), _edges(rows)
        regions, xs = np.nonzero(sideways)
        edges, ys = np.nonzero(upright[regions])  # each upright edge of a region meets each of its level ones
        regions, xs = regions[edges], xs[edges]
        signs = sideways[regions, xs] * upright[regions, ys]
        for corners, predictions in zip(self._corners, tree.grove.predictions[ends[regions]].T, strict=True):
            np.add.at(corners, (ys, xs), signs * predictions)
        self.trees += 1

    @property
    def mean(self) -> Floats:
        """Return the mean prediction, indexed by the class, the vertical value and the horizontal value."""
        mean = self._corners / self.trees
        for axis in (1, 2):
            mean.cumsum(axis, out=mean)
        return mean


def _vote(mean: Floats) -> Vote:
    first, second, winners = mean[0], np.zeros_like(mean[0]), np.zeros(mean[0].shape, dtype=np.int16)
    for number, shares in enumerate(mean[1:], 1):
        winners[shares > first] = number
        first, second = np.maximum(first, shares), np.maximum(second, np.minimum(first, shares))
    return Vote(winners, (first - second).astype(np.float32))


def shaken_plane(
    sandbox: Sandbox, pair: Pair, bagging: bool, across: Floats, upward: Floats, progress: Progress = unwatched
) -> Iterator[ShakenPlane]:
    """Yield the votes of a growing forest on a grid of these values, in which NaN is a blank."""
    forest = forest_of(sandbox, pair, draws_features=not bagging)
    tally = GridTally(pair, across, upward, len(forest.baseline))
    votes: dict[int, Vote] = {}
    for count in instalments(1, MAX_SHAKES):
        for tree in forest.first(count, part_of(progress, 0, count / MAX_SHAKES))[tally.trees :]:
            progress(count / MAX_SHAKES)
            tally.add(tree)
            if tally.trees in STOPS:
                votes[tally.trees] = _vote(tally.mean)
        errors = out_of_bag_errors(
            sandbox, pair, bagging, count, part_of(progress, count / MAX_SHAKES, count / MAX_SHAKES)
        )
        yield ShakenPlane(dict(votes), errors, forest.bootstrap, count == MAX_SHAKES)
