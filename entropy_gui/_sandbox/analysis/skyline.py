"""Show how the target runs along a binned feature: a row of bars, and the block that stands out most."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.data.table import Column
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.chance.explained import BinnedFeature
from entropy_gui._scoring.measures.evidence import Z
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split

_MOST_BARS = 40
_SLIVER = 0.02  # of the rows; a smaller block is named as the highest only if it surely is
_FEW_VALUES, _FEW_CASES = 12, 10  # among more values than this, those with fewer cases share a bar


@dataclass(frozen=True)
class SkylineBar:
    block: int  # of the skyline's split; the blanks follow the last
    weight: float
    share: float  # of the node's weight
    prediction: tuple[float, ...]  # the share of each class, or the mean on the scale of `data.outcomes`
    is_blank: bool
    is_pooled: bool  # it holds the values that are too rare for a bar of their own


@dataclass(frozen=True)
class Skyline:
    split: Split
    values: tuple[float, ...]  # the one value in each block of a number, if every value has its own
    bars: tuple[SkylineBar, ...]  # from left to right, with the blanks last
    overall: tuple[float, ...]  # the prediction for all of the node's rows
    highest: SkylineBar | None  # None if no bar is above the rest
    shown: int  # the part of a prediction in which it is highest: a class, or 0 for the mean


def skyline_of(node: NodeData, feature: int, binned: BinnedFeature) -> Skyline:
    data, criterion = node.data, node.criterion
    split: Split
    if binned.cuts is None:
        groups, pooled = _category_groups(node, feature, binned)
        split = Groups(feature, tuple(tuple(group.tolist()) for group in groups))
    else:
        groups, pooled = [np.array([block]) for block in range(len(binned.cuts) + 1)], False
        split = Cuts(feature, binned.cuts)
    blanks = len(groups)
    groups.append(np.array([len(binned.sums) - 1]))
    sums = np.array([binned.sums[group].sum(axis=0) for group in groups])
    cases = np.array([binned.cases[group].sum() for group in groups])

    weights = criterion.weight(sums)
    predictions, overall = criterion.prediction(sums), criterion.prediction(node.sums)
    if data.measure:
        predictions, overall = predictions + node.shift, overall + node.shift
    present = np.flatnonzero(weights > 0)
    bars = tuple(
        SkylineBar(
            block,
            weights.item(block),
            weights.item(block) / node.weight,
            tuple(predictions[block].tolist()),
            is_blank=block == blanks,
            is_pooled=pooled and block == blanks - 1,
        )
        for block in present.tolist()
    )
    shown = 0 if data.measure or data.event is None else data.event
    if len(bars) < 2 or not node.is_mixed:
        return Skyline(split, binned.values, bars, tuple(overall.tolist()), None, shown)
    sureness = _sure_excess(node, predictions[present] - overall, cases[present])
    if not data.measure and data.event is None:
        shown = int(sureness.max(axis=0).argmax())
    large = (bar for bar in bars if bar.share >= _SLIVER and cases[bar.block] >= _FEW_CASES and not bar.is_pooled)
    highest = max([bars[int(sureness[:, shown].argmax())], *large], key=lambda bar: bar.prediction[shown])
    is_above = highest.prediction[shown] > overall[shown]
    return Skyline(split, binned.values, bars, tuple(overall.tolist()), highest if is_above else None, shown)


def _sure_excess(node: NodeData, excess: Floats, cases: Floats) -> Floats:
    """Return how far above all rows each block surely is: the low end of its 95% interval.

    So a large block at 60% is named before one of three rows at 100%. A block that is below all rows never is.
    """
    shares = node.criterion.prediction(node.sums)
    variance = node.criterion.impurity(node.sums) if node.data.measure else shares * (1 - shares)
    # Adding Z² cases that are like all rows draws a small block back, as Wilson's interval does.
    sizes = cases[:, None] + Z**2
    return np.where(excess > 0, excess * cases[:, None] / sizes - Z * np.sqrt(variance / sizes), -np.inf)


def _category_groups(node: NodeData, feature: int, binned: BinnedFeature) -> tuple[list[Indices], bool]:
    """Return the codes in each bar, and whether the last bar pools rare values.

    Values with no order of their own are sorted by their rate or mean, with the highest first.
    """
    data, cases = node.data, binned.cases[:-1]
    present = np.flatnonzero(cases > 0)
    own = present
    if len(present) > _FEW_VALUES:
        largest = present[np.argsort(-cases[present], kind="stable")[:_MOST_BARS]]
        own = np.sort(largest[cases[largest] >= _FEW_CASES])
    rare = np.setdiff1d(present, own, assume_unique=True)
    if len(rare) == 1:
        own, rare = present, rare[:0]
    if not has_own_order(data.table.columns[feature]):
        by = 0 if data.measure else data.classes.order[0] if data.event is None else data.event
        own = own[np.argsort(-node.criterion.prediction(binned.sums[own])[:, by], kind="stable")]
    groups = list(own[:, None])
    return ([*groups, rare], True) if len(rare) else (groups, False)


def has_own_order(column: Column) -> bool:
    return list(column.labels) != sorted(column.labels)
