"""Send another table's rows down the tree, and score the answers if that table has the target."""

from collections.abc import Mapping

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.leaf_numbers import leaf_numbers
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.classes import classes_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.table import Column
from entropy_gui._sandbox.data.weights import weights_of
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import majority
from entropy_gui._scoring.unseen.figures import Examiner, Figures

NO_LEAF = 0  # the leaf number of a row that is shared among several leaves, or that gets no answer


class Answers(Frozen, eq=False):
    """Hold the tree's answers for each row of another table."""

    tree: TreeStats
    answered: Mask  # the rows of the kind that the tree was grown on
    leaves: Indices  # each row's line in the tree's rules
    predictions: Floats  # a share for each class, or one mean; zeros for a row that gets no answer

    @property
    def verdicts(self) -> Indices:
        """Return the class that is predicted for each row."""
        return majority(self.predictions, self.tree.data.tie_winner)

    @property
    def probabilities(self) -> Floats | None:
        """Return the probability of the event in each row, or None if there is no event."""
        data = self.tree.data
        return None if data.measure or data.event is None else self.predictions[:, data.event]


def answers_for(tree: TreeStats, columns: Mapping[int, Column], answered: Mask) -> Answers:
    """Route rows whose cells are in `columns`, which holds each of the tree's features under its own index."""

    def values(feature: int) -> Values:
        return columns[feature].values

    # A fitted tree looks at the outcomes only to learn how many rows the table has.
    fitted = replace(tree.fitted, columns=values, outcomes=np.zeros(len(answered)))
    ends = fitted.visits(Sample(np.flatnonzero(answered)))[1]
    leaves = np.full(len(answered), NO_LEAF, dtype=np.intp)
    leaves[ends.sample.rows] = leaf_numbers(tree, values, ends)
    leaves[np.bincount(ends.sample.rows, minlength=len(answered)) > 1] = NO_LEAF
    sample, found = fitted.predict(ends)
    predictions = np.zeros((len(answered), tree.fitted.predictions.shape[1]))
    predictions[sample.rows] = found
    return Answers(tree, answered, leaves, predictions)


def figures_for(answers: Answers, columns: Mapping[int, Column], wanted: Mask) -> Figures | None:
    """Score the answers on the wanted rows that have a target, or return None if there are none."""
    data = answers.tree.data
    if (target := columns.get(data.target.column)) is None:
        return None
    sample = Sample(np.flatnonzero(wanted & answers.answered & target.known()))
    is_weighted = data.weight is not None and data.weight.column in columns
    if data.weight and is_weighted and len(sample):
        sample = sample.with_weights(weights_of(columns[data.weight.column], data.counted, 0)[sample.rows])
    if not len(sample):
        return None
    counted = data.counted and is_weighted
    if is_weighted and not counted:  # no figure changes with the scale, and the total weight is then the number of rows
        sample = Sample(sample.rows, sample.each_weight * (len(sample) / sample.weight))
    predictions, baseline = answers.predictions[sample.rows], answers.tree.fitted.predictions[0]
    if not data.measure:  # classes that the tree has never met share one more place, and are never predicted
        predictions, baseline = np.pad(predictions, ((0, 0), (0, 1))), np.append(baseline, 0)
    event = None if data.measure else data.event
    examiner = Examiner(outcomes_of(data, target), event, data.tie_winner, counted, _groups(data, columns))
    return examiner.figures(sample, predictions, baseline)


def outcomes_of(data: Dataset, target: Column) -> Values:
    """Return another table's target on the scale of the first. A new class gets the number after the last."""
    original = data.table.columns[data.target.column]
    if data.measure:
        return np.asarray(target.values + (float(original.origin) - data.measure.centre))
    if data.target.is_cut:
        return classes_of(original, target, data.target).of_row.astype(np.intp)
    outcomes = np.full(len(target.values), len(data.classes.names), dtype=np.intp)
    for number, value in enumerate(data.classes.cell_values):
        outcomes[target.values == value] = number
    return outcomes


def _groups(data: Dataset, columns: Mapping[int, Column]) -> Indices | None:
    """Return each row's group, if the first table has a group column and the other has it too."""
    key = data.structure.key
    if key is None or not all(index in columns for index in key.columns):
        return None
    cells = np.column_stack([np.where(columns[i].known(), columns[i].values, np.nan) for i in key.columns])
    return np.unique(cells, axis=0, return_inverse=True)[1].ravel()  # NaN equals nothing, so a blank is its own group
