"""A fitted tree knows the sums of its training rows at each node, and so what each node predicts."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Floats, Indices, Sums, Values, add_up
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import TIE
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.routing import Columns, Visits, route
from entropy_gui._scoring.trees.tree import FlatTree


def majority(shares: Floats, tie_winner: int | None) -> Indices:
    """Return the class with the largest share. A tie goes to `tie_winner` if it is in it, and else to the first."""
    leading = shares >= shares.max(axis=-1, keepdims=True) - TIE
    first: Indices = leading.argmax(axis=-1)
    return first if tie_winner is None else np.where(leading[..., tie_winner], tie_winner, first)


@dataclass(frozen=True, eq=False)
class FittedTree:
    flat: FlatTree
    columns: Columns
    outcomes: Values  # of every row of the table
    scorer: Scorer
    sums: Sums  # of each node
    resting: Sums  # of the rows that end at each node: all of a leaf's, and elsewhere those that take no branch
    fractions: Floats  # of a shared blank, that each node gets from its parent
    ends: Visits  # where the training rows end

    @classmethod
    def of(
        cls,
        flat: FlatTree,
        columns: Columns,
        outcomes: Values,
        sample: Sample | Visits,
        scorer: Scorer,
        progress: Progress = unwatched,
    ) -> "FittedTree":
        """Run the training rows through the tree. For several trees, give them as visits at the roots."""
        ends: list[Visits] = []
        fractions = [np.ones(flat.levels[0].stop)]
        for level, visits, descent in route(flat, columns, _at_roots(sample), scorer.blanks):
            progress(len(ends) / len(flat.levels))
            ends.append(_in_tree(level, visits.where(descent.rests)))
            fractions.append(descent.fractions)
        empty = np.empty(0)
        return cls(
            flat, columns, outcomes, scorer, empty, empty, np.concatenate(fractions), Visits.joined(ends)
        )._summed()

    def _summed(self) -> "FittedTree":
        resting = self.resting_sums(self.ends)
        return replace(self, resting=resting, sums=self.with_all_below(resting))

    def resting_sums(self, ends: Visits) -> Sums:
        outcomes = self.outcomes.take(ends.sample.rows)
        return self.scorer.criterion.sums(outcomes, ends.sample.weights, ends.nodes, len(self.flat))

    def with_all_below(self, amounts: Floats) -> Floats:
        """Return each node's amount, plus those of all nodes under it."""
        totals = amounts.copy()
        for level in reversed(self.flat.levels[1:]):
            np.add.at(totals, self.flat.parents[level], totals[level])
        return totals

    def pruned(self, flat: FlatTree) -> tuple["FittedTree", Indices]:
        """Fit a tree that was pruned from this one without routing a row, and return where each node went."""
        own, moved = np.zeros(len(flat), dtype=np.intp), np.full(len(self.flat), -1)
        for level in flat.levels[1:]:
            parents = flat.parents[level]
            own[level] = (
                self.flat.first_child[own[parents]] + np.arange(level.start, level.stop) - flat.first_child[parents]
            )
        moved[own] = np.arange(len(flat))
        for level in self.flat.levels[1:]:
            moved[level] = np.where(moved[level] < 0, moved[self.flat.parents[level]], moved[level])
        sums = self.sums[own]
        resting = np.where((flat.branches == 0)[:, None], sums, self.resting[own])
        ends = Visits(self.ends.sample, moved.take(self.ends.nodes))
        return replace(self, flat=flat, sums=sums, resting=resting, fractions=self.fractions[own], ends=ends), moved

    @cached_property
    def predictions(self) -> Floats:
        """Return what each node predicts. A node without rows predicts what its parent does."""
        predictions = np.ascontiguousarray(self.scorer.criterion.prediction(self.sums))
        for node in np.flatnonzero(self.scorer.criterion.weight(self.sums) == 0).tolist():
            predictions[node] = predictions[self.flat.parents[node]]
        return predictions

    def ends_of(self, sample: Sample | Visits) -> Visits:
        """Return where other rows end."""
        steps = route(self.flat, self.columns, _at_roots(sample), self.scorer.blanks, self.fractions)
        return Visits.joined([_in_tree(level, visits.where(descent.rests)) for level, visits, descent in steps])

    def visits(self, sample: Sample) -> tuple[Visits, Visits]:
        """Return where other rows pass on to a branch, and where they end."""
        passes, ends = [], []
        steps = route(self.flat, self.columns, Visits.at_root(sample), self.scorer.blanks, self.fractions)
        for level, visits, descent in steps:
            passes.append(_in_tree(level, visits.where(~descent.rests)))
            ends.append(_in_tree(level, visits.where(descent.rests)))
        return Visits.joined(passes), Visits.joined(ends)

    @property
    def shares_rows(self) -> bool:
        return self.scorer.blanks is Blanks.SHARE

    def predict(self, ends: Visits) -> tuple[Sample, Floats]:
        """Return each row once, with its prediction. The leaves of a shared row vote with their parts of it."""
        predictions = self.predictions.take(ends.nodes, axis=0)
        if not self.shares_rows or ends.sample.weights is None:
            return ends.sample, predictions
        rows, parts = ends.sample.rows, ends.sample.weights
        weights = add_up(rows, parts, len(self.outcomes))
        present = np.flatnonzero(weights)
        votes = np.array([add_up(rows, parts * each, len(weights))[present] for each in predictions.T]).T
        return Sample(present, weights[present]), votes / weights[present, None]


def _at_roots(rows: Sample | Visits) -> Visits:
    return Visits.at_root(rows) if isinstance(rows, Sample) else rows


def _in_tree(level: slice, visits: Visits) -> Visits:
    """Renumber the visits of a level for the whole tree."""
    return Visits(visits.sample, visits.nodes + level.start)
