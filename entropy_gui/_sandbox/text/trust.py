"""Say how well a tree does, in plain words."""

import math
from typing import NamedTuple

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.text.phrases import result_text
from entropy_gui._sandbox.text.rates import class_text


def _rmse(performance: Performance) -> float:
    """Return the root of the mean squared error, which is in the target's own unit."""
    return math.sqrt(max(performance.squared_error or 0, 0) / (performance.weight or 1))


def figure_text(data: Dataset, performance: Performance) -> str:
    return data.measure.distance_text(_rmse(performance)) if data.measure else result_text(performance)


def title_text(data: Dataset, basis: Basis) -> str:
    if basis is Basis.NO_TREE:
        return _("RMSE with no split") if data.measure else _("Right with no split")
    if basis.is_training:
        return _("RMSE on its training rows") if data.measure else _("Right on its training rows")
    if basis is Basis.HELD_OUT or basis is Basis.FOLDS:
        return _("RMSE on rows it has not seen") if data.measure else _("Right on rows it has not seen")
    return _("RMSE on held-out rows") if data.measure else _("Right on held-out rows")


def _answer_text(tree: TreeStats, node: int) -> str:
    """Name a node's prediction. A class without a letter gets the target's name, or it would read as a figure."""
    verdict = tree.verdict(node)
    is_clear = tree.data.measure or any(map(str.isalpha, verdict))
    return verdict if is_clear else class_text(tree.data, int(tree.verdicts[node]))


def baseline_text(tree: TreeStats, assessment: Assessment) -> str:
    """Compare the tree's figure with giving every row the same answer."""
    data, own = tree.data, assessment.performance
    if len(tree.flat) == 1:
        return _("It says {answer} for every row.", answer=_answer_text(tree, 0))
    baseline = tree.baseline(data.held_out if assessment.basis.is_held_out else data.training)
    words = {"answer": _answer_text(tree, 0), "figure": figure_text(data, baseline)}
    if data.measure:
        if _rmse(own) < _rmse(baseline):
            return _("Always saying the mean, {answer}, has an RMSE of {figure}.", **words)
        return _("No better than always saying the mean, {answer}, which has an RMSE of {figure}.", **words)
    if (own.accuracy or 0) > (baseline.accuracy or 0) + 1e-12:
        return _("Always saying {answer} is right for {figure}.", **words)
    return _("No better than always saying {answer}, which is right for {figure}.", **words)


def events_text(data: Dataset, performance: Performance) -> str:
    """Say how many of the events the tree finds, if there are any."""
    if (event := data.event) is None or data.measure or not (events := performance.confusion[event].sum()):
        return ""
    found = performance.confusion[event, event]
    alarms = performance.confusion[:, event].sum() - found
    words = {"found": weight_text(found), "events": weight_text(events), "name": class_text(data, event)}
    if not found and not alarms:
        return _("It finds none of the {events} rows with {name}. The leaves' rates say more.", **words)
    if not alarms:
        return _("It finds {found} of the {events} rows with {name}, with no false alarm.", **words)
    if alarms == 1:
        return _("It finds {found} of the {events} rows with {name}, and raises 1 false alarm.", **words)
    return _(
        "It finds {found} of the {events} rows with {name}, and raises {n} false alarms.",
        n=weight_text(alarms),
        **words,
    )


def caveat_text(basis: Basis) -> str:
    """Say why the figure is too good, if it is."""
    return {
        Basis.PRUNED_BY: _("Flattering, if these rows guided the pruning."),
        Basis.FEW_ROWS: _("It learnt from these rows: expect worse on new ones."),
        Basis.BY_HAND: _("Flattering. Cross-validation tests only a tree that Grow would make: hold rows out first."),
    }.get(basis, "")


def training_text(tree: TreeStats) -> str:
    figure = figure_text(tree.data, tree.training)
    if tree.data.measure:
        return _("Training RMSE {figure}", figure=figure)
    return _("Training accuracy {figure}", figure=figure)


class NodeSummary(NamedTuple):
    own: str  # what the node's rows are like
    of_all: str  # how much of the whole they are; empty at the root


def node_summary(tree: TreeStats, node: int) -> NodeSummary:
    """Describe a node's training rows, and say how much of the whole they are."""
    data, weight = tree.data, float(tree.weights[node])
    if not weight:
        return NodeSummary(_("No row gets here. It says {answer}.", answer=_answer_text(tree, node)), "")
    rows, share = weight_text(weight), percent(weight / tree.weights[0])
    if data.measure:
        whole = _("{share} of the rows; the mean of all is {mean}", share=share, mean=tree.verdict(0))
        own = _("Mean of {rows} rows: {mean}", rows=rows, mean=tree.verdict(node))
        return NodeSummary(own, whole if node else "")
    shown = int(tree.verdicts[node]) if data.event is None else data.event
    part, total, name = float(tree.sums[node, shown]), float(tree.sums[0, shown]), class_text(data, shown)
    own = _(
        "{name} in {part} of {rows} rows: {rate}",
        name=name,
        part=weight_text(part),
        rows=rows,
        rate=percent(part / weight),
    )
    if not (node and total):
        return NodeSummary(own, "")
    whole = _(
        "These are {share} of the rows, and {caught} of those with {name}.",
        share=share,
        caught=percent(part / total),
        name=name,
    )
    return NodeSummary(own, whole)
