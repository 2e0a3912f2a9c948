"""Turn a feature, or a tree, into a chart of rates or means."""

from collections.abc import Mapping

import numpy as np

from entropy_gui._files.export.findings.page import FEW_ROWS, Bar, BarChart
from entropy_gui._frozen import replace
from entropy_gui._i18n import ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.decision_list import Condition, Ending, decision_list
from entropy_gui._sandbox.analysis.rates import BlockRate, rates_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, value_text, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.rates import size_heading, subject_text
from entropy_gui._sandbox.text.rules import condition_text
from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node, NodePath

_MAX_VALUES = 7  # of a number, that each get a bar
_LARGEST_KEPT, _STRIKING_KEPT = 8, 3  # of many categories: the largest, and those that differ most surely from the rest
_QUARTILES = (0.25, 0.5, 0.75)
_MIN_GAP = 0.1  # between a quartile and the best cut, as a share of the rows


def _with_blocks(analysis: Analysis, draft: Cuts | Groups) -> Analysis:
    return Analysis(replace(analysis.sandbox, root=Node(drafts=(draft,))))


def has_a_bar_for_each_value(analysis: Analysis) -> bool:
    return analysis.line is None or len(analysis.line.distinct) <= _MAX_VALUES


def _ordered_lines(analysis: Analysis) -> list[BlockRate]:
    """Give each of a few values a line. Otherwise use quarters of the rows, with the best cut among their borders."""
    line, column = analysis.line, analysis.column
    assert line
    if has_a_bar_for_each_value(analysis):
        rates = rates_of(_with_blocks(analysis, Cuts(analysis.feature, tuple(line.distinct[:-1].tolist()))))
        labels = (value_text(column, value) for value in line.distinct)
        lines = zip(rates.blocks, labels, strict=False)  # with no value at all there is still a block
        named = [replace(each, label=label, condition=f"{column.name} = {label}") for each, label in lines]
        return named + ([rates.blanks] if rates.blanks else [])
    sample = analysis.node_data.sample
    values = sample.values(column.values)
    values, weights = values[~np.isnan(values)], sample.each_weight[~np.isnan(values)]
    cuts = list(analysis.cuts)

    def share_up_to(cut: float) -> float:
        return float(weights[values <= cut].sum() / weights.sum())

    for cut in np.quantile(values, _QUARTILES, weights=weights, method="inverted_cdf").tolist():
        if all(abs(share_up_to(cut) - share) >= _MIN_GAP for share in (1, *map(share_up_to, cuts))):
            cuts.append(cut)
    return rates_of(_with_blocks(analysis, Cuts(analysis.feature, tuple(sorted(cuts))))).lines


def _category_lines(analysis: Analysis) -> list[BlockRate]:
    """Give each value a line, with the highest rate first. Of many values, the small and ordinary ones share a line."""
    criterion, blocks, arrangement = analysis.scorer.criterion, analysis.scored.blocks, analysis.arrangement
    assert arrangement
    if not analysis.block_count:
        return rates_of(analysis).lines
    predictions, weights = criterion.prediction(blocks), criterion.weight(blocks)
    kept = by_size = (-weights).argsort(kind="stable").tolist()
    if len(by_size) > _LARGEST_KEPT + _STRIKING_KEPT + 1:
        sureness = ((predictions - criterion.prediction(blocks.sum(axis=0))) ** 2).sum(axis=1) * weights
        striking = sorted(by_size[_LARGEST_KEPT:], key=lambda block: -sureness[block])[:_STRIKING_KEPT]
        kept = by_size[:_LARGEST_KEPT] + striking
    if not analysis.data.sorts_by_rate(analysis.feature):
        kept = sorted(kept, key=arrangement.group)
    else:
        kept = sorted(kept, key=lambda block: -predictions[block, analysis.data.event or 0])
    groups = [arrangement.group(block) for block in kept]
    others = tuple(code for block in sorted(set(by_size) - set(kept)) for code in arrangement.group(block))
    lines = rates_of(
        _with_blocks(analysis, Groups(analysis.feature, (*groups, others) if others else (*groups,)))
    ).lines
    if others:
        label = ngettext("{n} other value", "{n} other values", len(others))
        lines[len(kept)] = replace(lines[len(kept)], label=label, condition=f"{analysis.column.name} ∈ {{{label}}}")
    return lines


def lines_of(sandbox: Sandbox, feature: int) -> list[BlockRate]:
    """Divide a feature's rows into a handful of blocks, with the blanks last."""
    analysis = Analysis(replace(sandbox, feature=feature))
    return [line for line in (_ordered_lines if analysis.line else _category_lines)(analysis) if line.weight]


def _bar(whole: TreeStats, label: str, weight: float, prediction: Floats) -> Bar:
    """Make the bar of some rows. `prediction` has their classes' shares, or their mean."""
    data, training = whole.data, whole.data.training
    rows = weight if data.counted else weight * len(training) / training.weight
    bar = Bar(label, weight_text(weight), "", is_rough=rows < FEW_ROWS)
    if data.measure:
        return replace(
            bar, figure=data.measure.text(prediction[0]), value=prediction[0] - whole.fitted.predictions[0, 0]
        )
    if data.event is not None:
        return replace(bar, figure=percent(prediction[data.event]), value=prediction[data.event])
    leading = f"{data.classes.names[prediction.argmax()]} {percent(prediction.max(), 0)}"
    return replace(bar, figure=leading, shares=tuple(prediction[data.classes.order].tolist()))


def _chart(whole: TreeStats, bars: list[Bar]) -> BarChart:
    data = whole.data
    legend = () if data.measure or data.event is not None else (data.classes.names[k] for k in data.classes.order)
    reference = _bar(whole, "", 1, whole.fitted.predictions[0]).value
    return BarChart(tuple(bars), size_heading(data), subject_text(data), tuple(legend), reference)


def feature_chart(whole: TreeStats, lines: list[BlockRate]) -> BarChart:
    """Chart a feature's blocks. `whole` is any tree of the same rows."""
    return _chart(
        whole, [_bar(whole, line.label, line.weight, np.array(line.class_shares or [line.mean])) for line in lines]
    )


def tree_chart(tree: TreeStats, asides: Mapping[NodePath, str] | None = None) -> BarChart:
    """Chart a tree as an outline, in which the rows that stay at a node follow its branches.

    `asides` has a remark on the splits of some nodes, which stands beside their first branch.
    """
    data, flat = tree.data, tree.flat
    staying = {rule.node: rule for rule in decision_list(tree) if rule.ending is Ending.STAYS}

    def bar(feature: int, condition: Condition, sums: Sums, depth: int, is_divided: bool = False) -> list[Bar]:
        if not (weight := float(tree.criterion.weight(sums))):
            return []
        own = _bar(tree, _label(data, feature, condition), weight, tree.criterion.prediction(sums))
        return [replace(own, depth=depth, is_divided=is_divided)]

    def below(node: int, depth: int) -> list[Bar]:
        if not (split := flat.nodes[node].split):
            return []
        bars = []
        for branch, child in enumerate(flat.children(node)):
            bars += bar(split.feature, Condition.of(split, branch), tree.sums[child], depth, bool(flat.branches[child]))
            bars += below(child, depth + 1)
        if bars and asides:
            bars[0] = replace(bars[0], aside=asides.get(flat.path(node), ""))
        if node in staying:
            bars += bar(split.feature, Condition(codes=frozenset(), blank=True), tree.fitted.resting[node], depth)
        return bars

    root = replace(_bar(tree, tree.data.all_rows_name, tree.weights[0], tree.fitted.predictions[0]), is_divided=True)
    return _chart(tree, [root, *below(0, 1)])


def _label(data: Dataset, feature: int, condition: Condition) -> str:
    if condition.codes:  # a long group is cut short
        return data.branch_text(Groups(feature, (tuple(sorted(condition.codes)),)), 0, named=True)
    return condition_text(data, feature, condition)
