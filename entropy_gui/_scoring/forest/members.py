"""Keep the trees of a forest in the form that predicts quickest, since each is asked about many rows, many times."""

from collections.abc import Callable, Iterable
from typing import Self

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, is_blank
from entropy_gui._scoring.trees.questions import Questions
from entropy_gui._scoring.trees.routing import Columns
from entropy_gui._scoring.trees.tree import Node

_TRIPS_PER_BATCH = 2**16
Answers = Callable[[Indices, Indices], Floats]  # given some rows and the feature that each is asked about, their values


class Cells:
    """Hold the features of some rows in one array of floats. Rows are numbered by their place in it."""

    def __init__(self, features: Iterable[int], columns: Columns, rows: Indices) -> None:
        self.features = sorted(features)
        self._starts = np.full(max(self.features, default=0) + 2, len(self.features) * len(rows))
        self._starts[self.features] = np.arange(len(self.features)) * len(rows)
        cells = [columns(feature).take(rows) for feature in self.features]
        # The blanks at the end are the answers at a leaf, whose feature is −1.
        self._cells = np.concatenate([*(np.where(is_blank(c), np.nan, c) for c in cells), np.full(len(rows), np.nan)])

    def values(self, rows: Indices, features: Indices) -> Floats:
        """Return one feature's value for each row, with NaN for a blank."""
        return np.asarray(self._cells.take(self._starts.take(features) + rows))


class Grove(Frozen, eq=False):
    """A grove is the trees that were grown together. Their nodes are numbered as in a `FlatTree`, roots first."""

    questions: Questions
    first_child: Indices
    predictions: Floats  # of each node

    def step(self, nodes: Indices, values: Floats) -> Indices:
        """Return the child that each value leads to, or the node itself if it takes no branch there."""
        taken = self.questions.branches(nodes, values)
        return np.where(taken < 0, nodes, self.first_child.take(nodes) + taken)

    def ends(self, nodes: Indices, answers: Answers) -> Indices:
        """Return where rows end that start at these nodes. `answers` knows each row by its place in `nodes`."""
        ends, moving = nodes.copy(), np.arange(len(nodes))
        while len(moving):
            below = self.step(nodes, answers(moving, self.questions.features.take(nodes)))
            ends[moving] = below
            going_on = np.flatnonzero(below != nodes)
            moving, nodes = moving.take(going_on), below.take(going_on)
        return ends


class Member(Frozen, eq=False):
    """A member is one tree of a forest."""

    root: Node
    grove: Grove
    place: int  # of its root in the grove


class Trips(Frozen, eq=False):
    """A trip is one row on its way down one tree. These are the trips in some trees of a grove, tree by tree."""

    grove: Grove
    roots: Indices
    rows: Indices  # as places in some `Cells`

    @classmethod
    def of(cls, members: list[Member], rows_of_each: list[Indices]) -> Self:
        roots = np.repeat([member.place for member in members], [len(rows) for rows in rows_of_each])
        return cls(members[0].grove, roots, np.concatenate(rows_of_each))

    def predictions(self, cells: Cells) -> Floats:
        """Return the prediction at the end of each trip."""
        ends = self.grove.ends(self.roots, lambda trips, features: cells.values(self.rows.take(trips), features))
        return self.grove.predictions.take(ends, axis=0)


def in_batches(members: Iterable[Member], rows: int) -> list[list[Member]]:
    """Divide the members into batches of one grove, each small enough to send so many rows down all its trees."""
    batches: list[list[Member]] = []
    for member in members:
        if not batches or batches[-1][0].grove is not member.grove or len(batches[-1]) * rows >= _TRIPS_PER_BATCH:
            batches.append([])
        batches[-1].append(member)
    return batches
