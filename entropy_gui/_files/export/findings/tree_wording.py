"""Describe the findings' tree, and say how it does on rows that it has not seen."""

import numpy as np

from entropy_gui._files.export.findings.charts import tree_chart
from entropy_gui._files.export.findings.page import Card, Section
from entropy_gui._files.export.findings.survey import Survey, names_text
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats, tree_stats_of
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._sandbox.text.trust import baseline_text, figure_text

_MOST_LEAVES = 24


def _groups(tree: TreeStats) -> int:
    """Count the tree's groups as the chart does: the rows that stay at a node are a group too."""
    return int(np.count_nonzero(tree.criterion.weight(tree.fitted.resting)))


def tree_verdict(survey: Survey) -> list[str]:
    tree, data = survey.tree, survey.tree.data
    if survey.unseen is None and not (survey.beating or survey.not_beating):
        return [_("No column is left to build a decision tree from.")]
    if survey.unseen is None and survey.pairs.found:
        return [_("A decision tree that is grown one column at a time finds nothing here, but a pair's own tree does.")]
    if survey.unseen is None:
        return [
            _(
                "No decision tree does clearly better on new rows than saying {answer} for every row.",
                answer=tree.verdict(0),
            )
        ]
    words = {"n": _groups(tree), "figure": figure_text(data, survey.unseen)}
    if data.measure:
        verdict = _("A decision tree of {n} groups has an RMSE of {figure} on rows that it has not seen.", **words)
    else:
        verdict = _("A decision tree of {n} groups is right for {figure} of rows that it has not seen.", **words)
    lines = [verdict, baseline_text(tree, Assessment(Basis.HELD_OUT if tree.test else Basis.FOLDS, survey.unseen))]
    if not data.measure and (tree.verdicts[tree.leaves] == tree.verdicts[0]).all():
        lines.append(_("That is the likeliest answer in every group, so the tree's use lies in the groups' rates."))
    return lines


def _events(data: Dataset, unseen: Performance) -> str:
    if data.event is None or data.measure:
        return ""
    confusion, event = unseen.confusion, data.event
    return _(
        "Of the {events} rows with {event} it finds {found}; false alarms: {alarms}.",
        events=weight_text(confusion[event].sum()),
        event=class_text(data, event),
        found=weight_text(confusion[event, event]),
        alarms=weight_text(np.delete(confusion[:, event], event).sum()),
    )


def tree_section(survey: Survey) -> Section | None:
    if survey.unseen is None:
        return None
    shown = tree = survey.tree
    data = tree.data
    how = [_("The tree divides the rows by one question after another, and keeps those that help on new rows.")]
    if survey.leaks:
        how.append(_("It does not use {names}.", names=names_text(data, survey.leaks)))
    sentences = [*tree_verdict(survey), _events(data, survey.unseen)]
    if len(tree.leaves) > _MOST_LEAVES:
        path = pruning_path(survey.sized)
        step = min(path.step_for_leaves(_MOST_LEAVES), len(path.sizes) - 2)
        shown = tree_stats_of(prune_to_step(survey.sized, step))
    is_abridged = len(shown.leaves) < len(tree.leaves)
    items = [_("Only its {n} main groups are drawn.", n=_groups(shown))] if is_abridged else []
    card = Card("", tuple(filter(None, sentences)), tree_chart(shown))
    return Section(_("The columns together"), tuple(how), (card,), tuple(items))
