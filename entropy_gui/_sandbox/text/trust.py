"""Say how well a tree does, in plain words."""

from typing import NamedTuple

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, value_text, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.phrases import seen_rows_warning
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._scoring.unseen.figures import Figures


class NodeSummary(NamedTuple):
    """Describe one node in two sentences."""

    own: str  # what its rows are like
    of_all: str  # how much of the whole they are; empty at the root


def figure_text(data: Dataset, value: float) -> str:
    """Write an accuracy, or the RMSE of a measured target."""
    return data.measure.distance_text(value) if data.measure else percent(value)


def title_text(data: Dataset, basis: Basis) -> str:
    """Return the title above an accuracy or an RMSE."""
    if basis is Basis.NO_TREE:
        return _("RMSE with no split") if data.measure else _("Right with no split")
    if basis.is_training:
        return _("RMSE on its training rows") if data.measure else _("Right on its training rows")
    if basis is Basis.LATER:
        return _("RMSE on later rows") if data.measure else _("Right on later rows")
    if basis.is_unseen:
        return _("RMSE on rows it has not seen") if data.measure else _("Right on rows it has not seen")
    return _("RMSE on held-out rows") if data.measure else _("Right on held-out rows")


def rows_title(basis: Basis) -> str:
    """Return the title above the share of the events that the tree ranks first."""
    if basis.is_training:
        return _("On its training rows")
    if basis is Basis.LATER:
        return _("On later rows")
    return _("On rows it has not seen") if basis.is_unseen else _("On held-out rows")


def no_split_text(sandbox: Sandbox) -> str:
    """Say why a tree has one leaf."""
    if sandbox.unpruned is not None:
        return _("This tree has no split, so it finds no group where the rate is higher.")
    return _("Click Right size to find the groups where it is higher.")


def _answer_text(tree: TreeStats, node: int) -> str:
    """Name a node's prediction. A class without a letter gets the target's name, or it would read as a figure."""
    verdict = tree.verdict(node)
    is_clear = tree.data.measure or any(map(str.isalpha, verdict))
    return verdict if is_clear else class_text(tree.data, int(tree.verdicts[node]))


def baseline_text(tree: TreeStats, assessment: Assessment) -> str:
    """Compare the tree's figure with giving every row the same answer."""
    data, figures = tree.data, assessment.figures
    if len(tree.flat) == 1:
        return _("It says {answer} for every row.", answer=_answer_text(tree, 0))
    words = {"answer": _answer_text(tree, 0), "figure": figure_text(data, figures.baseline)}
    if assessment.basis is Basis.LATER:  # the answer to compare with is that of the earlier rows
        if data.measure:
            return _("Always saying the earlier rows' mean has an RMSE of {figure}.", **words)
        return _("Always saying the earlier rows' most common class is right for {figure}.", **words)
    if data.measure:
        if figures.beats_baseline:
            return _("Always saying the mean, {answer}, has an RMSE of {figure}.", **words)
        return _("No better than always saying the mean, {answer}, which has an RMSE of {figure}.", **words)
    if figures.beats_baseline:
        return _("Always saying {answer} is right for {figure}.", **words)
    return _("No better than always saying {answer}, which is right for {figure}.", **words)


def interval_text(data: Dataset, figures: Figures) -> str:
    low, high = figures.interval
    return _("95% interval {low} to {high}", low=figure_text(data, low), high=figure_text(data, high))


def method_text(sandbox: Sandbox, data: Dataset, assessment: Assessment) -> str:
    """Say which rows the figure was measured on, and which rows were kept together for it."""
    holdout, count = sandbox.holdout, weight_text(data.held_out.weight if data.counted else len(data.held_out))
    if assessment.basis is Basis.LATER:
        return _later_text(data, assessment)
    if assessment.basis is Basis.FOLDS:
        sentences = [_("Tested by cross-validation."), together_text(data)]
        if (tried := assessment.figures.weight) < 0.99 * data.training.weight:  # a long table needs only some folds
            sentences[0] = _("Tested by cross-validation, on {n} of the rows.", n=weight_text(round(tried)))
    elif holdout.since is not None:
        name, start = data.name_of(holdout.since), value_text(data.column(holdout.since), holdout.start)
        sentences = [_("Tested on the {n} rows with {name} from {start} on.", n=count, name=name, start=start)]
    elif len(data.held_out):
        sentences = [_("Tested on {n} held-out rows.", n=count), together_text(data) if holdout.share else ""]
    else:
        sentences = [_("No rows are held out.")]
    if assessment.later_start is not None and data.structure.time is not None:
        sentences.append(
            _("It is not clearly worse on the latest rows by {name}.", name=data.name_of(data.structure.time))
        )
    return " ".join(filter(None, sentences))


def together_text(data: Dataset) -> str:
    """Say which rows count as one case, if any do."""
    if key := data.structure.key:
        names = _(" and ").join(map(data.name_of, key.columns))
        return _("Rows with the same {names} stay together.", names=names)
    return "" if data.groups is None else _("Copies of a row stay together.")


def _later_text(data: Dataset, assessment: Assessment) -> str:
    time, start, at_random = data.structure.time, assessment.later_start, assessment.at_random
    assert time is not None
    assert start is not None
    assert at_random is not None
    figure = figure_text(data, at_random.value)
    if at_random.gains:
        figure = f"AUC {at_random.gains.auc:.2f}"
    return _(
        "Grown on earlier rows, and tested on those with {name} from {start} on. Things change with time: "
        "rows picked at random would promise {figure}.",
        name=data.name_of(time),
        start=value_text(data.column(time), start),
        figure=figure,
    )


def events_text(data: Dataset, figures: Figures) -> str:
    """Say how many of the events the tree finds, if there are any."""
    if (event := data.event) is None or data.measure or not (events := figures.confusion[event].sum()):
        return ""
    found = figures.confusion[event, event]
    alarms = figures.confusion[:, event].sum() - found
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


def caveat_text(sandbox: Sandbox, data: Dataset, basis: Basis) -> str:
    """Say why the figure is too good, if it is."""
    if warning := seen_rows_warning(sandbox):
        return warning
    overlooked = data.structure.guessed_key if data.structure.key is None else None
    if overlooked and (basis is Basis.FOLDS or (basis.is_held_out and sandbox.holdout.share)):
        names = _(" and ").join(map(data.name_of, overlooked.columns))
        return _("Flattering, if rows with the same {names} belong together.", names=names)
    return {
        Basis.PRUNED_BY: _("Flattering, if these rows guided the pruning."),
        Basis.FEW_ROWS: _("It learnt from these rows: expect worse on new ones."),
        Basis.AS_IN_BOOKS: _("It learnt from these rows: expect worse on new ones."),
        Basis.BY_HAND: _("Flattering: cross-validation cannot repeat your own splits. Hold rows out to test them."),
    }.get(basis, "")


def training_text(tree: TreeStats) -> str:
    performance = tree.training
    if tree.data.measure:
        rmse = (max(performance.squared_error or 0, 0) / (performance.weight or 1)) ** 0.5
        return _("Training RMSE {figure}", figure=figure_text(tree.data, rmse))
    return _("Training accuracy {figure}", figure=figure_text(tree.data, performance.accuracy or 0))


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
