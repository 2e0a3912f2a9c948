"""How each tree on the weakest-link path does on rows that it has not seen, and the right size among them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, add_up, running_sums
from entropy_gui._scoring.measures.criterion import ClassCriterion
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._scoring.trees.growing import Grower
from entropy_gui._scoring.trees.pruning import WeakestLinkPath, node_alphas
from entropy_gui._scoring.trees.routing import Visits
from entropy_gui._scoring.trees.tree import FlatTree, Node
from entropy_gui._scoring.unseen.design_effect import Likeness
from entropy_gui._scoring.unseen.folds import folds

FOLDS = 5
_ROWS_AT_ONCE = 2**16


@dataclass(frozen=True, eq=False)
class _Spans:
    """Runs of steps over which a row's prediction stays the same."""

    rows: Indices
    weights: Floats  # of the rows
    cases: Indices  # the row's place among them
    starts: Indices
    stops: Indices
    predictions: Floats
    losses: Floats
    is_wrong: Mask  # never for a measured outcome


class PathErrors:
    """The error of every step of a path, from trees that each predict some rows."""

    def __init__(
        self,
        tests: Sequence[tuple[FittedTree, Indices, Sample]],
        steps: int,
        tie_winner: int | None,
        counted: bool,
        progress: Progress = unwatched,
        groups: Indices | None = None,
    ) -> None:
        """A test is a tree, the step from which each of its nodes is a leaf, and the rows to try it on."""
        self._tests, self._steps, self._tie_winner, self._counted = tests, steps, tie_winner, counted
        self._groups = groups
        self.weight = sum(sample.weight for _tree, _leaf_from, sample in tests)
        losses, mistakes = np.zeros(steps), np.zeros(steps)
        for spans in self._batches(progress):
            weights = spans.weights[spans.cases]
            losses += self._per_step(spans, weights * spans.losses)
            mistakes += self._per_step(spans, np.where(spans.is_wrong, weights, 0.0))
        self.errors: Floats = losses / (self.weight or 1)  # the Brier score or the mean squared error of each step
        self.mistakes: Floats = mistakes.round(9)  # the weight of the rows that each step puts in a wrong class

    def _batches(self, progress: Progress) -> Iterator[_Spans]:
        """Never kept, since a row has a span for every node on its way."""
        for done, (tree, leaf_from, sample) in enumerate(self._tests):
            for start in range(0, len(sample), _ROWS_AT_ONCE):
                progress((done + start / len(sample)) / len(self._tests))
                part = sample.take(np.arange(start, min(start + _ROWS_AT_ONCE, len(sample))))
                yield _spans(tree, leaf_from, part, self._steps, self._tie_winner)

    def _per_step(self, spans: _Spans, amounts: Floats) -> Floats:
        changes = add_up(spans.starts, amounts, self._steps + 1) - add_up(spans.stops, amounts, self._steps + 1)
        return changes.cumsum()[:-1]

    def predictions(self, step: int, progress: Progress = unwatched) -> tuple[Sample, Floats]:
        """Return the rows that were tried, and what the trees predict for each of them at one step."""
        rows, weights, predictions = [], [], []
        for spans in self._batches(progress):
            current = (spans.starts <= step) & (step < spans.stops)
            rows.append(spans.rows[spans.cases[current]])
            weights.append(spans.weights[spans.cases[current]])
            predictions.append(spans.predictions[current])
        return Sample(np.concatenate(rows), np.concatenate(weights)), np.concatenate(predictions)

    def right_size(self, progress: Progress = unwatched) -> int:
        """The smallest tree within one standard error of the best, that being that of their row-by-row difference."""
        best = int(self.errors.argmin())
        mean, squares, cross, norm = self.errors - self.errors[best], np.zeros(self._steps), np.zeros(self._steps), 0.0
        for spans in self._batches(progress):
            weights, at_best = spans.weights, (spans.starts <= best) & (best < spans.stops)
            differences = spans.losses - add_up(spans.cases[at_best], spans.losses[at_best], len(weights))[spans.cases]
            squared_weights = weights if self._counted else weights**2  # a count's copies are separate cases
            squares += self._per_step(spans, squared_weights[spans.cases] * differences**2)
            cross += self._per_step(spans, squared_weights[spans.cases] * differences)
            norm += float(squared_weights.sum())
        standard_errors = np.sqrt(np.maximum(squares - 2 * mean * cross + mean**2 * norm, 0)) / (self.weight or 1)
        if self._groups is not None:  # the rows of a group err together
            tried = np.concatenate([sample.rows for _tree, _leaf_from, sample in self._tests])
            likeness = Likeness.of(self._groups[tried], self._tests[0][0].outcomes[tried])
            standard_errors *= np.sqrt(likeness.effect_on_mean())
        return int(np.flatnonzero(mean <= standard_errors + 1e-12 * abs(self.errors[-1]))[-1])


def _spans(tree: FittedTree, leaf_from: Indices, sample: Sample, steps: int, tie_winner: int | None) -> _Spans:
    """A node predicts a row from the step in which it becomes a leaf until the step in which its parent does."""
    passes, ends = tree.visits(sample)
    gone_from = np.append(steps, leaf_from[tree.flat.parents[1:]])
    passes = passes.where((leaf_from < gone_from).take(passes.nodes))
    visits = Visits.joined([passes, ends])
    first = sample.rows.min()
    place = np.zeros(sample.rows.max() - first + 1, dtype=np.intp)
    place[sample.rows - first] = np.arange(len(sample))
    cases, predictions = place[visits.sample.rows - first], tree.predictions[visits.nodes]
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
    is_wrong = np.zeros(len(cases), dtype=bool)
    if isinstance(criterion, ClassCriterion):
        is_wrong = majority(predictions, tie_winner) != outcomes
    losses = criterion.loss(predictions, outcomes)
    return _Spans(sample.rows, sample.each_weight, cases, starts, stops, predictions, losses, is_wrong)


def cross_validate(
    grower: Grower,
    sample: Sample,
    path: WeakestLinkPath,
    depth: int,
    seed: int,
    tie_winner: int | None,
    counted: bool,
    progress: Progress = unwatched,
    groups: Indices | None = None,
) -> PathErrors:
    """Each fold grows its own tree, and prunes it at the geometric means of neighbouring α's, or ∞ for one leaf."""
    thresholds = np.append(np.sqrt(path.alphas[:-1]) * np.sqrt(path.alphas[1:]), np.inf)
    tests = []
    for fold, taken in enumerate(folds(sample, grower.outcomes, FOLDS, seed, counted, groups)):
        training, test = sample.divided(taken)
        root = grower.grow(Node(), training, depth, part_of(progress, fold / FOLDS, (fold + 1) / FOLDS)).root
        tree = FittedTree.of(FlatTree(root), grower.columns, grower.outcomes, training, grower.scorer)
        tree = replace(tree, ends=tree.ends.where(np.zeros(len(tree.ends.nodes), dtype=bool)))  # as long as the table
        tests.append((tree, thresholds.searchsorted(node_alphas(tree), "right"), test))
    return PathErrors(tests, len(thresholds), tie_winner, counted, part_of(progress, 1, 1), groups)
