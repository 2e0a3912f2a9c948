"""Turn predictions for some rows into figures: accuracy or RMSE with its interval, the baseline, and the gains curve.

The same figures serve folds, held-out rows, later rows, another table, and a forest's out-of-bag rows.
"""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Values, add_up
from entropy_gui._scoring.measures.evidence import student_t, wilson_interval
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import majority
from entropy_gui._scoring.unseen.design_effect import Likeness
from entropy_gui._scoring.unseen.gains import Gains

_CLEARLY = 2.0  # standard errors
_MUCH_LOSS, _MUCH_AUC = 1.2, 0.05  # in a large table, differences that do not matter would be clear too


class Figures(Frozen, eq=False):
    """These figures say how predictions did. A *loss* is the error rate, or the mean squared error of a number."""

    measured: bool  # the target is a number
    weight: float  # of the rows
    loss: float
    loss_error: float  # the standard error of `loss`
    baseline_loss: float  # of giving every row the training rows' majority, or their mean
    cases: float  # how many separate cases the rows are worth
    confusion: Floats  # true class by predicted class; for a measured target, just the weight
    gains: Gains | None  # None without an event

    def _as_value(self, loss: float) -> float:
        return math.sqrt(max(loss, 0.0)) if self.measured else 1 - loss

    @property
    def value(self) -> float:
        """Return the accuracy, or the RMSE of a measured target."""
        return self._as_value(self.loss)

    @property
    def baseline(self) -> float:
        """Return the accuracy or the RMSE of giving every row the same answer."""
        return self._as_value(self.baseline_loss)

    @property
    def beats_baseline(self) -> bool:
        return self.loss < self.baseline_loss * (1 - 1e-9)

    @property
    def interval(self) -> tuple[float, float]:
        """Return the 95% interval of `value`. That of an RMSE is worked out for its logarithm, so it stays above 0."""
        if not self.measured:
            return wilson_interval(self.value, self.cases)
        reach = student_t(max(round(self.cases) - 1, 1)) * self.loss_error / self.loss / 2 if self.loss else 0.0
        return self.value * math.exp(-reach), self.value * math.exp(reach)

    def is_clearly_worse_than(self, other: "Figures") -> bool:
        """Tell whether the loss is higher, or the AUC lower, by much and by more than luck would explain."""
        luck = _CLEARLY * math.hypot(self.loss_error, other.loss_error)
        if self.loss > max(other.loss + luck, other.loss * _MUCH_LOSS):
            return True
        if self.gains is None or other.gains is None:
            return False
        luck = _CLEARLY * math.hypot(self.gains.auc_error, other.gains.auc_error)
        return self.gains.auc < other.gains.auc - max(luck, _MUCH_AUC)


class Examiner(Frozen, eq=False):
    """An examiner knows the true outcome of every row of a table, and marks predictions against it."""

    outcomes: Values  # class numbers, or floats for a measured target
    event: int | None = None  # the class whose rows are to be ranked first
    tie_winner: int | None = None
    counted: bool = False  # a row's weight counts separate cases
    groups: Indices | None = None  # the rows of a group are one case

    @property
    def _is_measured(self) -> bool:
        return self.outcomes.dtype.kind == "f"

    def figures(self, sample: Sample, predictions: Floats, baseline: Floats) -> Figures:
        """Mark a prediction for each row of a sample, which is not empty.

        A prediction is a share for each class, or one mean. `baseline` is the prediction of a tree with no split.
        """
        outcomes, weights = self.outcomes.take(sample.rows), sample.each_weight
        losses = self.losses(predictions, outcomes)
        loss = float(np.average(losses, weights=weights))
        cases = self._cases(sample, losses)
        gains = None
        if self.event is not None and not self._is_measured:
            is_event = outcomes == self.event
            gains = Gains.of(predictions[:, self.event], is_event, weights, self._cases(sample, is_event.astype(float)))
        return Figures(
            measured=self._is_measured,
            weight=sample.weight,
            loss=loss,
            loss_error=math.sqrt(float(np.average((losses - loss) ** 2, weights=weights)) / cases),
            baseline_loss=float(np.average(self.losses(baseline[np.newaxis], outcomes), weights=weights)),
            cases=cases,
            confusion=self._confusion(sample, predictions, outcomes),
            gains=gains,
        )

    def losses(self, predictions: Floats, outcomes: Values) -> Floats:
        """Return the loss of each prediction: 1 for a wrong class and 0 for the right one, or the squared error."""
        if self._is_measured:
            return np.asarray((predictions[:, 0] - outcomes) ** 2)
        return np.where(majority(predictions, self.tie_winner) == outcomes, 0.0, 1.0)

    def _cases(self, sample: Sample, amounts: Floats) -> float:
        """Return how many separate, equal cases would give a mean of these amounts as precisely as the rows do."""
        weights = sample.each_weight
        cases = sample.weight if self.counted else sample.weight**2 / float(weights @ weights)  # Kish's (Σw)² / Σw²
        if self.groups is None:
            return cases
        groups = self.groups.take(sample.rows)
        if np.ptp(amounts) == 0:  # nothing shows how alike a group's rows are, so take them to be all alike
            return float(len(np.unique(groups)))
        return max(cases / Likeness.of(groups, amounts).effect_on_mean(), 1.0)

    def _confusion(self, sample: Sample, predictions: Floats, outcomes: Values) -> Floats:
        if self._is_measured:
            return np.array([[sample.weight]])
        classes = predictions.shape[1]
        cells = outcomes.astype(np.intp) * classes + majority(predictions, self.tie_winner)
        return add_up(cells, sample.weights, classes**2).reshape(classes, classes)
