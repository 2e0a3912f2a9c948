"""Choose the plane's colours: a region's tint, and the scale of a measured target."""

import numpy as np
from PySide6.QtGui import QColor

from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._ui.parts.tints import depths, is_rough, rate_tint
from entropy_gui._ui.theme.look import Look, mix

SHADES = 9  # of a measured target, from low to high
_PURITIES, _DEPTHS = 8, 32


def outcome_range(data: Dataset) -> tuple[float, float]:
    """Return the outcomes that get the first and the last shade. A few far out do not use up the scale."""
    rows = data.training.rows
    glance = data.outcomes.take(rows[:: len(rows) // 2000 + 1])
    if not len(glance):
        return 0.0, 0.0
    low, high = np.quantile(glance, [0.02, 0.98], method="nearest").tolist()
    return (low, high) if low < high else (float(glance.min()), float(glance.max()))


def shades(outcomes: Floats, span: tuple[float, float]) -> Indices:
    along = (outcomes - span[0]) / ((span[1] - span[0]) or 1.0)
    return np.asarray((along.clip(0, 1) * (SHADES - 1)).round(), dtype=np.intp)


def shade_colour(look: Look, shade: int) -> QColor:
    """Return a colour from blue through grey to orange, which colour-blind readers can tell apart too."""
    along = 2 * shade / (SHADES - 1) - 1
    return mix(look.colour("faint"), look.colour("high" if along > 0 else "accent"), abs(along))


def kind_colours(look: Look, data: Dataset) -> list[QColor]:
    """Return the colour of each class, or of each shade of a numeric target."""
    if data.measure:
        return [shade_colour(look, shade) for shade in range(SHADES)]
    return [look.mark_colour(mark) for mark in data.classes.marks]


def tints(look: Look, data: Dataset, fitted: FittedTree, nodes: Indices, by_rate: bool) -> tuple[list[QColor], Indices]:
    """Return some colours, and the index of each node's.

    A node is tinted by its mean or its rate, or else in its verdict's colour, the deeper the purer it is.
    """
    predictions, colours, card = fitted.predictions[nodes], kind_colours(look, data), look.colour("card")
    if data.measure or (by_rate and data.event is not None):
        column = 0 if data.measure else data.event
        levels = np.round(depths(data, predictions[:, column], float(fitted.predictions[0, column])) * _DEPTHS)
        weights = fitted.scorer.criterion.weight(fitted.sums)  # During a drag these may be a sample's.
        levels[is_rough(data, weights[nodes] * data.training.weight / (weights[0] or 1))] = _DEPTHS + 1
        tinted = [rate_tint(look, data, level / _DEPTHS) for level in range(_DEPTHS + 1)]
        return [*tinted, look.neutral], levels.astype(np.intp)
    ranked = np.sort(predictions, axis=1)
    lead = np.where(fitted.scorer.criterion.weight(fitted.sums[nodes]) > 0, ranked[:, -1] - ranked[:, -2], 0)
    kinds = majority(predictions, data.tie_winner) * (_PURITIES + 1) + np.ceil(lead * _PURITIES - 1e-9).astype(np.intp)
    used, places = np.unique(kinds, return_inverse=True)
    steps = (divmod(kind, _PURITIES + 1) for kind in used.tolist())
    return [mix(card, colours[verdict], 0.04 + 0.16 * purity / _PURITIES) for verdict, purity in steps], places
