"""Show how the target runs along a binned feature: a row of bars, and the block that stands out most."""

from typing import NamedTuple

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.chance.explained import BinnedFeature
from entropy_gui._scoring.measures.evidence import Z
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split

_MAX_BARS = 40
_SLIVER = 0.02  # of the rows; a smaller block is named as the highest only if it surely is
_FEW_VALUES, _FEW_CASES = 12, 10  # among more values than this, those with fewer cases share a bar
_WIDE_ENOUGH = 0.015  # of the cases; such a value keeps its bar, or a table of 48 states by 7 years would look flat


class SkylineBar(Frozen):
    block: int  # of the skyline's split; the blanks follow the last
    weight: float
    share: float  # of the node's weight
    prediction: tuple[float, ...]  # the share of each class, or the mean on the scale of `data.outcomes`
    is_blank: bool
    is_pooled: bool  # it holds the values that are too rare for a bar of their own


class Skyline(Frozen):
    split: Split
    values: tuple[float, ...]  # the one value in each block of a number, if every value has its own
    bars: tuple[SkylineBar, ...]  # from left to right, with the blanks last
    overall: tuple[float, ...]  # the prediction for all of the node's rows
    highest: SkylineBar | None  # None if no bar is above the rest
    shown: int  # the part of a prediction in which it is highest: a class, or 0 for the mean


class Peak(NamedTuple):
    """A peak is the bin of a feature in which the rate or the mean is highest."""

    bin: int
    shown: int  # the part of a prediction in which it is highest: a class, or 0 for the mean
    value: float  # that class's share, or the mean on the scale of the node's sums


def peak_of(node: NodeData, binned: BinnedFeature) -> Peak | None:
    """Find the highest bin, if any is above the rest. A tiny bin counts only if it surely is the highest."""
    data, criterion = node.data, node.criterion
    present = np.flatnonzero(binned.cases)
    if len(present) < 2 or not node.is_mixed:
        return None
    sums, cases = binned.sums[present], binned.cases[present]
    predictions = criterion.prediction(sums)
    excess = predictions - criterion.prediction(node.sums)
    sureness = _sure_excess(node, excess, cases)
    if (is_enough := cases >= _FEW_CASES).any() and np.isfinite(sureness[is_enough]).any():
        sureness[~is_enough] = -np.inf
    shown = 0 if data.measure else int(sureness.max(axis=0).argmax()) if data.event is None else data.event
    counts = (criterion.weight(sums) >= _SLIVER * node.weight) & is_enough
    counts[sureness[:, shown].argmax()] = True
    highest = int(np.where(counts, excess[:, shown], -np.inf).argmax())
    return Peak(present.item(highest), shown, predictions.item(highest, shown)) if excess[highest, shown] > 0 else None


def skyline_of(node: NodeData, feature: int, binned: BinnedFeature) -> Skyline:
    """Turn a feature's bins into bars."""
    data, criterion, peak = node.data, node.criterion, peak_of(node, binned)
    split: Split
    if binned.cuts is None:
        groups, is_pooled = _category_groups(node, feature, binned, peak)
        split = Groups(feature, tuple(map(tuple, groups)))
    else:
        groups, is_pooled = _runs_of_bins(node, binned), False
        split = Cuts(feature, tuple(binned.cuts[group[-1]] for group in groups[:-1]))
    blanks = len(groups)
    groups.append([len(binned.sums) - 1])
    sums = np.array([binned.sums[group].sum(axis=0) for group in groups])

    weights = criterion.weight(sums)
    predictions, overall = criterion.prediction(sums), criterion.prediction(node.sums)
    if data.measure:
        predictions, overall = predictions + node.shift, overall + node.shift
    bars = tuple(
        SkylineBar(
            block,
            weights.item(block),
            weights.item(block) / node.weight,
            tuple(predictions[block].tolist()),
            is_blank=block == blanks,
            is_pooled=is_pooled and block == blanks - 1,
        )
        for block in np.flatnonzero(weights > 0).tolist()
    )
    highest = next((bar for bar in bars if peak and peak.bin in groups[bar.block]), None)
    values = binned.values if len(binned.values) == blanks else ()
    shown = peak.shown if peak else 0 if data.measure else data.event or 0
    return Skyline(split, values, bars, tuple(overall.tolist()), highest, shown)


def _sure_excess(node: NodeData, excess: Floats, cases: Floats) -> Floats:
    """Return how far above all rows each block surely is: the low end of its 95% interval.

    So a large block at 60% is named before one of three rows at 100%. A block that is below all rows never is.
    """
    shares = node.criterion.prediction(node.sums)
    variance = node.criterion.impurity(node.sums) if node.data.measure else shares * (1 - shares)
    # Adding Z² cases that are like all rows draws a small block back, as Wilson's interval does.
    sizes = cases[:, None] + Z**2
    return np.where(excess > 0, excess * cases[:, None] / sizes - Z * np.sqrt(variance / sizes), -np.inf)


def _runs_of_bins(node: NodeData, binned: BinnedFeature) -> list[list[int]]:
    """Return a number's bins in each bar. Neighbours in which all rows have the same outcome make one bar."""
    is_mixed = node.criterion.is_mixed(binned.sums[:-2] + binned.sums[1:-1])
    runs = [[0]]
    for block, starts_a_run in enumerate(is_mixed.tolist(), 1):
        if starts_a_run:
            runs.append([])
        runs[-1].append(block)
    return runs


def _category_groups(
    node: NodeData, feature: int, binned: BinnedFeature, peak: Peak | None
) -> tuple[list[list[int]], bool]:
    """Return the codes in each bar, and whether the last bar pools rare values.

    Values with no order of their own are sorted by their rate or mean, with the highest first.
    """
    data, cases = node.data, binned.cases[:-1]
    own = present = np.flatnonzero(cases)
    if len(present) > _FEW_VALUES:
        largest = present[np.argsort(-cases[present], kind="stable")[:_MAX_BARS]]
        enough = min(_FEW_CASES, max(_WIDE_ENOUGH * cases.sum(), 2))
        own = np.union1d(largest[cases[largest] >= enough], present[present == peak.bin] if peak else present[:0])
    if len(own) == len(present) - 1:
        own = present
    rare = np.setdiff1d(present, own, assume_unique=True)
    if data.sorts_by_rate(feature):
        trend = node.criterion.prediction(binned.sums[own])[:, 0 if data.measure else data.event]
        own = own[np.argsort(-trend, kind="stable")]
    groups = [[code] for code in own.tolist()]
    return ([*groups, rare.tolist()], True) if len(rare) else (groups, False)
