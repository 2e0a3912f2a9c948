"""Work out the error of every tree on a pruning path, without running the rows through each of them.

A row is sent down the whole tree once. As pruning goes on, it is predicted by the node where it ended, then by that
node's parent, and so on up to the root. So each row has a few *spans* of steps, with one prediction for each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values, add_up, running_sums
from entropy_gui._scoring.lazy import cached_property
from entropy_gui._scoring.measures.criterion import ClassCriterion
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.unseen.design_effect import Likeness

_CASES_AT_ONCE = 2**16


class Judging(Frozen):
    """Hold what is needed, besides the outcomes, to judge predictions and to say how sure the verdict is."""

    tie_winner: int | None = None  # the class that wins a tied majority
    counted: bool = False  # a weight is a number of separate cases
    groups: Indices | None = None  # the group of each row of the table, if rows come in groups


class _TestCases(Frozen, eq=False):
    """Hold the rows to predict. A case ends at one node, or at several if it has a blank that is shared."""

    outcomes: Values
    weights: Floats
    squared_weights: Floats  # for the standard error
    owners: Indices  # for each end, its case, ascending
    nodes: Indices  # for each end, its node
    parts: Floats | None  # for each end, its share of the case; None if no case is divided

    def batches(self) -> Iterator["_TestCases"]:
        for start in range(0, len(self.outcomes), _CASES_AT_ONCE):
            cases = slice(start, start + _CASES_AT_ONCE)
            ends = slice(*self.owners.searchsorted([cases.start, cases.stop]))
            parts = None if self.parts is None else self.parts[ends]
            own = self.outcomes[cases], self.weights[cases], self.squared_weights[cases]
            yield _TestCases(*own, self.owners[ends] - start, self.nodes[ends], parts)


class _Spans(Frozen, eq=False):
    """Spans are the runs of steps over which a case's prediction stays the same."""

    owners: Indices  # the case of each span
    starts: Indices
    stops: Indices
    losses: Floats
    is_wrong: Mask  # never for a measured outcome


@dataclass(frozen=True, eq=False)
class PathTest:
    """A test is a tree, or several side by side, with the rows that it is tried on."""

    tree: FittedTree
    leaf_from: Indices  # for each node, the first step in which it has no branches
    ends: Visits  # where the rows end in the whole tree

    @cached_property
    def _whole_rows(self) -> tuple[Sample, Indices]:
        """Put the parts of shared rows together again. Return the rows, and each end's place among them."""
        if not self.tree.shares_rows:
            return self.ends.sample, np.arange(len(self.ends.nodes))
        roots, table_rows = self.tree.flat.roots, len(self.tree.outcomes)
        keys, owners = np.unique(roots[self.ends.nodes] * table_rows + self.ends.sample.rows, return_inverse=True)
        return Sample(keys % table_rows, add_up(owners, self.ends.sample.weights, len(keys))), owners

    def cases(self, counted: bool) -> _TestCases:
        (sample, owners), criterion = self._whole_rows, self.tree.scorer.criterion
        outcomes, weights, nodes = self.tree.outcomes.take(sample.rows), sample.each_weight, self.ends.nodes
        squares = weights if counted else weights**2
        if self.tree.shares_rows:
            order, parts = owners.argsort(kind="stable"), self.ends.sample.each_weight / weights[owners]
            return _TestCases(outcomes, weights, squares, owners[order], nodes[order], parts[order])
        if isinstance(criterion, ClassCriterion):  # the rows of one class that end at one node fare alike
            cells = nodes * criterion.width + outcomes
            weights, squares = add_up(cells, weights, 0), add_up(cells, squares, 0)
            filled = np.flatnonzero(weights)
            nodes, outcomes = np.divmod(filled, criterion.width)
            weights, squares = weights[filled], squares[filled]
        return _TestCases(outcomes, weights, squares, np.arange(len(nodes)), nodes, None)

    def predictions(self, step: int) -> tuple[Sample, Floats]:
        """Return the rows, and what the tree predicts for each when it is pruned to this step."""
        flat, (sample, owners) = self.tree.flat, self._whole_rows
        deciders = np.arange(len(flat))
        for level in flat.levels[1:]:
            parents = flat.parents[level]
            deciders[level] = np.where(self.leaf_from[parents] <= step, deciders[parents], deciders[level])
        predictions = self.tree.predictions[deciders.take(self.ends.nodes)]
        if not self.tree.shares_rows:
            return sample, predictions
        parts = self.ends.sample.each_weight / sample.each_weight[owners]
        return sample, np.array([add_up(owners, parts * votes, len(sample)) for votes in predictions.T]).T

    def spans(self, cases: _TestCases, steps: int, tie_winner: int | None) -> _Spans:
        """Climb from each end to the root. A node predicts until the step in which its parent becomes a leaf."""
        flat, criterion = self.tree.flat, self.tree.scorer.criterion
        gone_from = self.leaf_from[flat.parents]
        gone_from[flat.levels[0]] = steps
        ends, nodes, starts = np.arange(len(cases.nodes)), cases.nodes, np.zeros(len(cases.nodes), dtype=np.intp)
        found = []
        while len(ends):
            stops = gone_from.take(nodes)
            found.append(np.stack([ends, nodes, starts, stops]).compress(starts < stops, axis=1))
            goes_on = np.flatnonzero(stops < steps)
            ends, nodes, starts = ends.take(goes_on), flat.parents.take(nodes.take(goes_on)), stops.take(goes_on)
        spans = np.concatenate(found, axis=1)
        ends, nodes, starts, stops = spans[0], spans[1], spans[2], spans[3]
        owners, predictions = cases.owners[ends], self.tree.predictions[nodes]
        if cases.parts is not None:
            votes = predictions * cases.parts[ends, None]
            owners, starts, stops, predictions = _added_votes(owners, starts, stops, votes, steps)
        outcomes = cases.outcomes.take(owners)
        is_wrong = np.zeros(len(owners), dtype=bool)
        if isinstance(criterion, ClassCriterion):
            is_wrong = majority(predictions, tie_winner) != outcomes
        return _Spans(owners, starts, stops, criterion.loss(predictions, outcomes), is_wrong)


def _added_votes(
    owners: Indices, starts: Indices, stops: Indices, votes: Floats, steps: int
) -> tuple[Indices, Indices, Indices, Floats]:
    """Merge the spans of each case's parts. The case's prediction changes whenever the vote of a part does."""
    keys, events = np.unique(np.tile(owners, 2) * (steps + 1) + np.append(starts, stops), return_inverse=True)
    changes = np.array([add_up(events, np.append(each, -each), len(keys)) for each in votes.T]).T
    owners, moments = np.divmod(keys, steps + 1)
    live = np.flatnonzero(moments < steps)
    return owners[live], moments[live], moments[live + 1], running_sums(changes, owners)[live]


class PathErrors:
    """Hold the error of every step of a path, over the rows of some tests."""

    def __init__(self, tests: Sequence[PathTest], steps: int, judging: Judging, progress: Progress = unwatched) -> None:
        self._tests, self._steps, self._judging = tests, steps, judging
        self.weight = sum(test.ends.sample.weight for test in tests)
        losses, mistakes = np.zeros(steps), np.zeros(steps)
        for cases, spans in self._batches(progress):
            weights = cases.weights.take(spans.owners)
            losses += self._per_step(spans, weights * spans.losses)
            mistakes += self._per_step(spans, np.where(spans.is_wrong, weights, 0.0))
        self.errors: Floats = losses / (self.weight or 1)  # the Brier score or the mean squared error of each step
        self.mistakes: Floats = mistakes.round(9)  # the weight of the rows that each step puts in a wrong class

    @classmethod
    def of_tree(
        cls,
        tree: FittedTree,
        path: WeakestLinkPath,
        rows: Sample | Visits,
        judging: Judging,
        progress: Progress = unwatched,
    ) -> Self:
        """Try one tree's own path on some rows. Visits are taken to be where those rows end in it."""
        ends = rows if isinstance(rows, Visits) else tree.ends_of(rows)
        return cls([PathTest(tree, path.leaf_from, ends)], len(path.alphas), judging, progress)

    def _batches(self, progress: Progress) -> Iterator[tuple[_TestCases, _Spans]]:
        """Yield the spans of a few cases at a time. All of them together could fill the memory."""
        for done, test in enumerate(self._tests):
            for cases in test.cases(self._judging.counted).batches():
                progress(done / len(self._tests))
                yield cases, test.spans(cases, self._steps, self._judging.tie_winner)

    def _per_step(self, spans: _Spans, amounts: Floats) -> Floats:
        """Add up, for each step, the amounts of the spans that cover it."""
        changes = add_up(spans.starts, amounts, self._steps + 1) - add_up(spans.stops, amounts, self._steps + 1)
        return changes.cumsum()[:-1]

    def predictions(self, step: int) -> tuple[Sample, Floats]:
        """Return the rows that were tried, and the class shares or the mean that each is given at one step."""
        samples, predictions = zip(*(test.predictions(step) for test in self._tests), strict=True)
        rows = np.concatenate([sample.rows for sample in samples])
        return Sample(rows, np.concatenate([sample.each_weight for sample in samples])), np.concatenate(predictions)

    def losses(self, per_mistake: float) -> Floats:
        """Return each step's error, with so much added for every row that is put in a wrong class."""
        return self.errors + per_mistake * self.mistakes / (self.weight or 1)

    def standard_errors(self, step: int, per_mistake: float, progress: Progress = unwatched) -> Floats:
        """Return the standard error of the difference in `losses` between each step and this one.

        Both trees are tried on the same rows, so the difference is taken row by row, which is far more precise.
        """
        sums, squares, total = np.zeros(self._steps), np.zeros(self._steps), 0.0
        for cases, spans in self._batches(progress):
            losses = np.where(spans.is_wrong, spans.losses + per_mistake, spans.losses)
            covers = (spans.starts <= step) & (step < spans.stops)
            at_step = add_up(spans.owners[covers], losses[covers], len(cases.weights))
            differences, weights = losses - at_step.take(spans.owners), cases.squared_weights.take(spans.owners)
            sums += self._per_step(spans, weights * differences)
            squares += self._per_step(spans, weights * differences**2)
            total += float(cases.squared_weights.sum())
        means = self.losses(per_mistake) - self.losses(per_mistake)[step]
        variances = np.maximum(squares - 2 * means * sums + means**2 * total, 0) * self._design_effect
        return np.asarray(np.sqrt(variances) / (self.weight or 1))

    @cached_property
    def _design_effect(self) -> float:
        """Return how many rows are worth one case, given that the rows of a group err together."""
        if self._judging.groups is None:
            return 1.0
        rows = np.unique(np.concatenate([test.ends.sample.rows for test in self._tests]))
        return Likeness.of(self._judging.groups[rows], self._tests[0].tree.outcomes[rows]).effect_on_mean()
