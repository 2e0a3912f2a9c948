"""Shake the plane: let a forest on its two features vote at every point of a grid."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.analysis.shakes import forest_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.shaking.gesture import MOST_SHAKES, instalments
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.forest import Forest
from entropy_gui._scoring.forest.members import Member
from entropy_gui._scoring.progress import Progress, part_of, unwatched

STOPS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100, 125, 150, MOST_SHAKES)  # numbers of trees


@dataclass(frozen=True, eq=False)
class Vote:
    """A vote has a row for each value of the vertical feature, and a column for each of the horizontal one."""

    winners: NDArray[np.int16]  # the class with most votes; all 0 for a measured target
    amounts: NDArray[np.float32]  # the winner's lead over the next class, as a share; or the mean prediction


@dataclass(frozen=True, eq=False)
class OutOfBagErrors:
    """An error is the share of rows that are wrong or, for a measured target, the RMSE."""

    together: Floats  # of the vote of the first 1, 2, … trees; NaN while no row has been left out
    alone: float  # of a single tree, on average

    @classmethod
    def of(cls, data: Dataset, forest: Forest, count: int) -> "OutOfBagErrors":
        tried = forest.out_of_bag(count)
        known = tried.losses_alone[~np.isnan(tried.losses_alone)]
        alone = float(known.mean()) if len(known) else np.nan
        return cls(np.sqrt(tried.losses), alone**0.5) if data.measure else cls(tried.losses, alone)


@dataclass(frozen=True, eq=False)
class ShakenPlane:
    """Hold what the first trees of a forest show in the plane."""

    votes: Mapping[int, Vote]  # by the number of trees, for each stop that has been reached
    errors: OutOfBagErrors
    bootstrap: Bootstrap
    is_complete: bool

    def stop_for(self, trees: int) -> int:
        """Return the largest number of trees, up to this one, whose vote is known."""
        return max(stop for stop in self.votes if stop <= trees)


def predictions_on_grid(tree: Member, pair: Pair, across: Floats, upward: Floats) -> NDArray[np.float32]:
    """Return a tree's predictions at every point of a grid, indexed by class, vertical value and horizontal value.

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
    columns, rows = np.split(np.concatenate(regions).astype(np.float32), [len(across)], axis=1)
    predictions = grove.predictions[np.concatenate(ends)].astype(np.float32)
    return np.stack([(rows[each != 0].T * each[each != 0]) @ columns[each != 0] for each in predictions.T])


def _vote(mean: NDArray[np.float32]) -> Vote:
    winners = mean.argmax(axis=0).astype(np.int16)
    if len(mean) == 1:
        return Vote(winners, mean[0])
    second, first = np.sort(mean, axis=0)[-2:]
    return Vote(winners, first - second)


def shaken_plane(
    sandbox: Sandbox, pair: Pair, bagging: bool, across: Floats, upward: Floats, progress: Progress = unwatched
) -> Iterator[ShakenPlane]:
    """Yield the votes of a growing forest on a grid of these values, in which NaN is a blank."""
    forest = forest_of(sandbox, pair, draws_features=not bagging)
    total, counted = np.zeros((len(forest.baseline), len(upward), len(across)), dtype=np.float32), 0
    votes: dict[int, Vote] = {}
    for count in instalments(1, MOST_SHAKES):
        for tree in forest.first(count, part_of(progress, 0, count / MOST_SHAKES))[counted:]:
            progress(count / MOST_SHAKES)
            total += predictions_on_grid(tree, pair, across, upward)
            counted += 1
            if counted in STOPS:
                votes[counted] = _vote(total / counted)
        errors = OutOfBagErrors.of(dataset_of(sandbox), forest, count)
        yield ShakenPlane(dict(votes), errors, forest.bootstrap, count == MOST_SHAKES)
