"""Describe the findings' tree, and say how it does on rows that it has not seen."""

import numpy as np

from entropy_gui._files.export.findings.charts import tree_chart
from entropy_gui._files.export.findings.page import Card, Section
from entropy_gui._files.export.findings.survey import Survey, names_text
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.cut_ranges import ranges_in_tree
from entropy_gui._sandbox.analysis.targeting import targeting_of
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.analysis.trust import Assessment
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.forest import range_text, yardstick_meaning, yardstick_text
from entropy_gui._sandbox.text.targeting import ranking_facts, ranking_sentence
from entropy_gui._sandbox.text.trust import baseline_text, figure_text, interval_text, method_text
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.tree import NodePath

_MAX_LEAVES = 24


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


def _beside_a_forest(survey: Survey, unseen: Assessment) -> str:
    if survey.yardstick is None:
        return ""
    comparison = yardstick_text(survey.tree.data, survey.yardstick, unseen.figures, targeting_of(survey.tree, unseen))
    return sentences([comparison, yardstick_meaning()])


def _cut_ranges(sandbox: Sandbox, progress: Progress) -> dict[NodePath, str]:
    """Write the range of each cut in the tree. A cut that never moves, such as that of a 0 or 1, needs none."""
    data, texts = dataset_of(sandbox), {}
    for path, (low, high) in ranges_in_tree(sandbox, progress).items():
        if low < high and (split := sandbox.root.at(path).split):
            texts[path] = _("(cut: {range})", range=range_text(data, split.feature, (low, high)))
    return texts


def tree_section(survey: Survey, progress: Progress) -> Section | None:
    if survey.unseen is None:
        return None
    drawn, tree, data = survey.sized, survey.tree, survey.tree.data
    how = [_("The tree divides the rows by one question after another, and keeps those that help on new rows.")]
    if survey.leaks:
        how.append(_("It does not use {names}.", names=names_text(data, survey.leaks)))
    verdict = [*tree_verdict(survey), _how_sure(survey, survey.unseen)]
    if len(tree.leaves) > _MAX_LEAVES:
        path = pruning_path(survey.sized)
        drawn = prune_to_step(survey.sized, min(path.step_for_leaves(_MAX_LEAVES), len(path.sizes) - 2))
    shown, ranges = tree_stats_of(drawn), _cut_ranges(drawn, progress)
    is_abridged = len(shown.leaves) < len(tree.leaves)
    items = [
        _("Only its {n} main groups are drawn.", n=_groups(shown)) if is_abridged else "",
        _beside_a_forest(survey, survey.unseen),
        _("A cut's range is where it falls in 90% of resamples of its rows.") if ranges else "",
    ]
    card = Card("", tuple(filter(None, verdict)), tree_chart(shown, ranges))
    return Section(_("The columns together"), tuple(how), (card,), tuple(filter(None, items)))
