"""How each tree on the weakest-link path does on rows that it has not seen, and the right size among them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, running_sums
from entropy_gui._scoring.criterion import ClassCriterion, add_up
from entropy_gui._scoring.fitted_tree import FittedTree, majority
from entropy_gui._scoring.growing import Grower
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.pruning import WeakestLinkPath, node_alphas
from entropy_gui._scoring.routing import Visits
from entropy_gui._scoring.sample import Sample, folds
from entropy_gui._scoring.tree import FlatTree, Node

FOLDS = 5


@dataclass(frozen=True, eq=False)
class _Spans:
    """Runs of steps over which a row's prediction stays the same."""

    cases: Indices  # the row's place in its sample
    starts: Indices
    stops: Indices
    losses: Floats
    cells: Indices  # of the confusion table; 0 for a measured outcome


class PathErrors:
    """The error of every step of a path, from trees that each predict some rows."""

    def __init__(
        self, tests: Sequence[tuple[FittedTree, Indices, Sample]], steps: int, tie_winner: int | None, counted: bool
    ) -> None:
        """A test is a tree, the step from which each of its nodes is a leaf, and the rows to try it on."""
        self._steps, self._counted = steps, counted
        criterion = tests[0][0].scorer.criterion
        self._classes = criterion.width if isinstance(criterion, ClassCriterion) else 1
        self._tests = [(_spans(*test, steps, tie_winner), test[2].each_weight) for test in tests]
        self.weight = sum(float(weights.sum()) for _spans, weights in self._tests)
        losses = [self._per_step(spans, weights[spans.cases] * spans.losses) for spans, weights in self._tests]
        self.errors: Floats = np.sum(losses, axis=0) / (self.weight or 1)
        cells = self._classes**2
        keys = [ends * cells + s.cells for s, _weights in self._tests for ends in (s.starts, s.stops)]
        amounts = [sign * weights[s.cases] for s, weights in self._tests for sign in (1, -1)]
        self._changes, places = np.unique(np.concatenate(keys), return_inverse=True)
        self._amounts = add_up(places, np.concatenate(amounts), len(self._changes))

    def _per_step(self, spans: _Spans, amounts: Floats) -> Floats:
        changes = add_up(spans.starts, amounts, self._steps + 1) - add_up(spans.stops, amounts, self._steps + 1)
        return changes.cumsum()[:-1]

    def confusion(self, step: int) -> Floats:
        """True class by predicted class."""
        cells = self._classes**2
        until = self._changes.searchsorted((step + 1) * cells)
        table = add_up(self._changes[:until] % cells, self._amounts[:until], cells).reshape(self._classes, -1)
        return np.where(table > 1e-9 * self.weight, table, 0.0)

    def right_size(self) -> int:
        """The smallest tree within one standard error of the best, that being that of their row-by-row difference."""
        best = int(self.errors.argmin())
        mean, squares, cross, norm = self.errors - self.errors[best], np.zeros(self._steps), np.zeros(self._steps), 0.0
        for spans, weights in self._tests:
            at_best = (spans.starts <= best) & (best < spans.stops)
            differences = spans.losses - add_up(spans.cases[at_best], spans.losses[at_best], len(weights))[spans.cases]
            squared_weights = weights if self._counted else weights**2  # a count's copies are separate cases
            squares += self._per_step(spans, squared_weights[spans.cases] * differences**2)
            cross += self._per_step(spans, squared_weights[spans.cases] * differences)
            norm += float(squared_weights.sum())
        standard_errors = np.sqrt(np.maximum(squares - 2 * mean * cross + mean**2 * norm, 0)) / (self.weight or 1)
        return int(np.flatnonzero(mean <= standard_errors + 1e-12 * abs(self.errors[-1]))[-1])


def _spans(tree: FittedTree, leaf_from: Indices, sample: Sample, steps: int, tie_winner: int | None) -> _Spans:
    """A node predicts a row from the step in which it becomes a leaf until the step in which its parent does."""
    passes, ends = tree.visits(sample)
    gone_from = np.append(steps, leaf_from[tree.flat.parents[1:]])
    passes = passes.where((leaf_from < gone_from).take(passes.nodes))
    visits = Visits.joined([passes, ends])
    place = np.zeros(len(tree.outcomes), dtype=np.intp)
    place[sample.rows] = np.arange(len(sample))
    cases, predictions = place[visits.sample.rows], tree.predictions[visits.nodes]
    starts = np.append(leaf_from[passes.nodes], np.zeros(len(ends.nodes), dtype=np.intp))
    stops = gone_from[visits.nodes]
    if tree.shares_rows:  # a row's prediction changes whenever that of a part of it does
        votes = predictions * (visits.sample.each_weight / sample.each_weight[cases])[:, None]
        keys, events = np.unique(np.tile(cases, 2) * (steps + 1) + np.append(starts, stops), return_inverse=True)
        changes = np.array([add_up(events, np.append(each, -each), len(keys)) for each in votes.T]).T
        cases, moments = np.divmod(keys, steps + 1)
        live = np.flatnonzero(moments < steps)
        predictions, starts, stops = running_sums(changes, cases)[live], moments[live], moments[live + 1]
        cases = cases[live]
    outcomes, criterion = tree.outcomes[sample.rows[cases]], tree.scorer.criterion
    cells = np.zeros(len(cases), dtype=np.intp)
    if isinstance(criterion, ClassCriterion):
        cells = outcomes.astype(np.intp) * criterion.width + majority(predictions, tie_winner)
    return _Spans(cases, starts, stops, criterion.loss(predictions, outcomes), cells)


def cross_validate(
    grower: Grower,
    sample: Sample,
    path: WeakestLinkPath,
    depth: int,
    seed: int,
    tie_winner: int | None,
    counted: bool,
    progress: Progress = unwatched,
) -> PathErrors:
    """Each fold grows its own tree, and prunes it at the geometric means of neighbouring α's, or ∞ for one leaf."""
    thresholds = np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)
    tests = []
    for fold, taken in enumerate(folds(sample, grower.outcomes, FOLDS, seed, counted)):
        training, test = sample.divided(taken)
        root = grower.grow(Node(), training, depth, part_of(progress, fold / FOLDS, (fold + 1) / FOLDS)).root
        tree = FittedTree.of(FlatTree(root), grower.columns, grower.outcomes, training, grower.scorer)
        tests.append((tree, thresholds.searchsorted(node_alphas(tree), "right"), test))
    return PathErrors(tests, len(thresholds), tie_winner, counted)
