"""Describe the findings' tree, and say how it does on rows that it has not seen."""

import numpy as np

from entropy_gui._files.export.findings.charts import tree_chart
from entropy_gui._files.export.findings.page import Card, Section
from entropy_gui._files.export.findings.survey import Survey, names_text
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.targeting import targeting_of
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.analysis.trust import Assessment
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.text.targeting import ranking_facts, ranking_sentence
from entropy_gui._sandbox.text.trust import baseline_text, figure_text, interval_text, method_text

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
    if targeting := targeting_of(tree, survey.unseen):
        return [ranking_sentence(data, targeting)]
    words = {"n": _groups(tree), "figure": figure_text(data, survey.unseen.figures.value)}
    if data.measure:
        verdict = _("A decision tree of {n} groups has an RMSE of {figure} on rows that it has not seen.", **words)
    else:
        verdict = _("A decision tree of {n} groups is right for {figure} of rows that it has not seen.", **words)
    return [verdict, baseline_text(tree, survey.unseen)]


def _how_sure(survey: Survey, unseen: Assessment) -> str:
    """Give the interval of the tree's figure, and say how it was measured."""
    data, targeting = survey.tree.data, targeting_of(survey.tree, unseen)
    facts = ranking_facts(targeting) if targeting else interval_text(data, unseen.figures)
    return _("{method} ({facts})", method=method_text(survey.sized, data, unseen), facts=facts)


def tree_section(survey: Survey) -> Section | None:
    if survey.unseen is None:
        return None
    shown = tree = survey.tree
    data = tree.data
    how = [_("The tree divides the rows by one question after another, and keeps those that help on new rows.")]
    if survey.leaks:
        how.append(_("It does not use {names}.", names=names_text(data, survey.leaks)))
    sentences = [*tree_verdict(survey), _how_sure(survey, survey.unseen)]
    if len(tree.leaves) > _MOST_LEAVES:
        path = pruning_path(survey.sized)
        step = min(path.step_for_leaves(_MOST_LEAVES), len(path.sizes) - 2)
        shown = tree_stats_of(prune_to_step(survey.sized, step))
    is_abridged = len(shown.leaves) < len(tree.leaves)
    items = [_("Only its {n} main groups are drawn.", n=_groups(shown))] if is_abridged else []
    card = Card("", tuple(filter(None, sentences)), tree_chart(shown))
    return Section(_("The columns together"), tuple(how), (card,), tuple(items))
