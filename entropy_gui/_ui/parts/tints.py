"""Colour a block, a leaf or a region in one hue, which is deeper the higher its rate or mean.

A tint by the majority's colour suits the study of impurity, but it hides a finding: where 5% churn overall, a block
with 25% and a block with 1% both have the same majority, and the safer one is the purer.
"""

import numpy as np
from PySide6.QtGui import QColor

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import has_trend, shows_rates, trend_of
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, Sandbox, View
from entropy_gui._scoring.arrays import Floats, Mask
from entropy_gui._ui.theme.look import Look, mix

_FEW_ROWS, _SHORT_TABLE = 10, 100
_DEEPEST = 0.48  # This share of the hue leaves text and marks legible.
_PALE_ODDS = 2  # The overall rate gets a third of the full depth, which leaves most of the scale for higher ones.
_STEPS_PER_DEVIATION = 1.7  # With this slope the logistic curve is close to the normal distribution's.


def tints_by_rate(sandbox: Sandbox, view: View) -> bool:
    """Return whether classes are tinted by the event's rate rather than by their majority."""
    return mode_of(sandbox, view) is Mode.EXPLORE or shows_rates(sandbox, view)


def is_rough(data: Dataset, weights: Floats | float) -> Mask:
    """Return whether each group has too few rows for its rate to be a finding. Such a group is grey.

    Otherwise a single row with the event would outshine the group that matters. A short table is exempt, since all
    its groups are small.
    """
    training = data.training
    all_rows = training.weight if data.counted else len(training)
    least = _FEW_ROWS * training.weight / all_rows if all_rows >= _SHORT_TABLE else 0
    return np.asarray(np.less(weights, least))


def depths(data: Dataset, values: Floats, overall: float) -> Floats:
    """Return how deep the tint of each rate or mean is, from 0 to 1.

    The scale depends on the overall value alone. So it holds still during a drag, and suits a rare event as well as
    a common one.
    """
    if data.measure:
        deviations = np.clip((values - overall) / data.measure.spread, -10, 10)
        odds = np.exp(_STEPS_PER_DEVIATION * deviations)
        return np.asarray(odds / (odds + _PALE_ODDS))
    above, below = values * (1 - overall), (1 - values) * overall  # Their ratio is the odds ratio.
    total = above + _PALE_ODDS * below
    return np.asarray(np.divide(above, total, out=np.array(values, dtype=float), where=total > 0))


def rate_hue(look: Look, data: Dataset) -> QColor:
    """Return the colour of the event's mark, or the colour of a high mean."""
    if data.measure or data.event is None:
        return look.colour("high")
    return look.mark_colour(data.classes.marks[data.event])


def rate_tint(look: Look, data: Dataset, depth: float) -> QColor:
    return mix(look.colour("card"), rate_hue(look, data), _DEEPEST * depth)


def block_tint(look: Look, analysis: Analysis, block: int, by_rate: bool) -> QColor:
    """Return the ground of one of the strip's blocks."""
    data, node, sums = analysis.data, analysis.node_data, analysis.sums_of(block)
    if not data.measure and not (by_rate and has_trend(analysis)):
        return look.tint(sums, data.classes.marks)
    weight = float(node.criterion.weight(sums))
    if analysis.sandbox.hidden or not weight or is_rough(data, weight):
        return look.neutral
    value, overall = trend_of(analysis, np.stack([sums, node.sums]))
    return rate_tint(look, data, float(depths(data, np.asarray(value), overall)))
