"""Write the answers of a worked solution, as parts of a page."""

from entropy_gui._files.export.worked.parts import (
    Arithmetic,
    Fold,
    Heading,
    Illustration,
    Paragraph,
    Part,
    PrintedTable,
)
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.decision_list import Ending, Rule, decision_list
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.feature_working import FeatureWorking, WorkedContest
from entropy_gui._sandbox.text.phrases import seen_rows_warning, tree_summary
from entropy_gui._sandbox.text.pruning_working import PruningWorking
from entropy_gui._sandbox.text.rules import rule_text
from entropy_gui._sandbox.text.tree_working import abridged_text, tree_working
from entropy_gui._sandbox.text.working import MAX_WRITTEN_BLOCKS, working
from entropy_gui._scoring.arrays import Sums
from entropy_gui._scoring.progress import Progress

_MAX_UNFOLDED_SPLITS = 8
_MAX_RULES = 200


def _counts(analysis: Analysis) -> PrintedTable:
    data, node, scored = analysis.data, analysis.node_data, analysis.scored
    blocks = list(enumerate(scored.parts[:MAX_WRITTEN_BLOCKS]))
    if scored.left_out_weight:
        blocks.append((analysis.block_count, scored.blank))

    def cells(sums: Sums) -> list[str]:
        if data.measure:
            return [data.measure.text(float(node.means(sums))) if sums[0] else "–"]
        return [weight_text(sums[k]) for k in data.classes.order]

    names = [_("Mean")] if data.measure else [data.classes.names[k] for k in data.classes.order]
    rows = [
        [analysis.block_text(i, named=True), *cells(sums), weight_text(float(node.criterion.weight(sums)))]
        for i, sums in blocks
    ]
    return PrintedTable([_("Block"), *names, _("Rows")], rows)


def shown_split(analysis: Analysis) -> list[Part]:
    standing = analysis.standing() if len(analysis.cuts) < 2 else ""  # with more, it is about the selected cut
    steps = working(analysis, MAX_WRITTEN_BLOCKS)
    return [Illustration("strip", _("Strip")), _counts(analysis), Arithmetic(steps), Paragraph(standing, "soft")]


def _feature(feature: FeatureWorking, folded: bool) -> list[Part]:
    body: list[Part] = [Paragraph(feature.candidates, "soft"), Arithmetic(feature.steps)]
    return [Fold(feature.heading, body)] if folded else [Heading(feature.heading, 4), *body]


def best_split(sandbox: Sandbox) -> list[Part]:
    contest = WorkedContest(sandbox)
    if not contest.rivals:
        return [Paragraph(_("No feature tells these rows apart."), "verdict")]
    return [
        *(part for score in contest.written for part in _feature(contest.working(score), False)),
        Paragraph(sentences([contest.left_out(), contest.choice()]), "verdict"),
    ]


def whole_tree(sandbox: Sandbox, progress: Progress) -> list[Part]:
    nodes = tree_working(sandbox, progress)
    folded = sum(bool(node.features) for node in nodes) > _MAX_UNFOLDED_SPLITS
    advice = _("The arithmetic is folded: click a feature to see it.") if folded else ""
    parts: list[Part] = [Paragraph(sentences([abridged_text(sandbox), advice]), "soft")]
    for node in nodes:
        parts += [Heading(node.title, 3), Paragraph(node.rows)]
        parts += [Arithmetic([node.impurity])] if node.impurity else []
        parts += [part for feature in node.features for part in _feature(feature, folded)]
        parts.append(Paragraph(node.conclusion_text, "verdict"))
    return parts


def pruning(way: PruningWorking) -> list[Part]:
    parts: list[Part] = [Paragraph(sentences([way.rule, way.abridged]), "soft")]
    if not way.is_detailed:
        rows = [[step.place, step.figures, step.outcome] for step in way.steps]
        return [*parts, PrintedTable([_("Node"), _("Judged by"), _("Decision")], rows)]
    for step in way.steps:
        parts += [Heading(step.place, 3), Paragraph(step.figures), Paragraph(step.outcome, "verdict")]
    return parts


def _can_fire(tree: TreeStats, rule: Rule) -> bool:
    """Tell whether a row with the table's kinds of value could meet a rule.

    The fallbacks are for blanks and new values, and cuts that were placed by hand may contradict each other.
    """
    if rule.ending is Ending.OTHERWISE:
        return False
    return all(each.blank or (each.low < each.high and each.codes != frozenset()) for each in rule.conditions.values())


def result(sandbox: Sandbox) -> list[Part]:
    tree = tree_stats_of(sandbox)
    every = [rule_text(tree, rule) for rule in decision_list(tree) if _can_fire(tree, rule)]
    more = _("… and {n} more", n=len(every) - _MAX_RULES) if len(every) > _MAX_RULES else ""
    return [
        Illustration("tree", _("Tree")),
        *(Paragraph(rule) for rule in every[:_MAX_RULES]),
        Paragraph(more, "soft"),
        Paragraph(tree_summary(sandbox, tree), "verdict"),
        Paragraph(seen_rows_warning(sandbox), "soft"),
    ]
