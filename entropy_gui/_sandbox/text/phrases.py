"""Write the short phrases that the window and the reports share."""

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import Performance, TreeStats
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.data.formatting import measure_text, percent, weight_text
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.ranking import FeatureScore

SMALL_TREE = 60  # nodes; a larger tree is drawn without its empty leaves


def rows_text(count: int) -> str:
    return ngettext("{n} row", "{n} rows", count)


def sample_text(sample: Sample) -> str:
    """Say how many rows there are, and what they weigh if that is another number."""
    rows = rows_text(len(sample))
    if sample.weights is None or (sample.weights == 1).all():
        return rows
    return _("{rows}, weighing {weight}", rows=rows, weight=weight_text(sample.weight))


def blanks_name(blanks: Blanks) -> str:
    return {
        Blanks.STAY: _("Blanks stay at the node"),
        Blanks.SHARE: _("Blanks are shared out (C4.5)"),
        Blanks.OWN: _("Blanks are a block of their own"),
        Blanks.JOIN: _("Blanks join the block where they fit best"),
    }[blanks]


def remark_on(score: FeatureScore, rows: int) -> str:
    """Say why a feature's score should not be taken at face value, if there is a reason."""
    remarks = []
    if score.identifier:
        remarks.append(_("identifier"))
    elif not score.separates and score.blank_rows < rows:
        remarks.append(_("only one value"))
    if score.blank_rows:
        remarks.append(ngettext("{n} blank", "{n} blanks", score.blank_rows))
    return " · ".join(remarks)


def explained_text(analysis: Analysis) -> str:
    """Say what share of a numeric target's variance the blocks remove, unless the answers are hidden."""
    if not analysis.data.measure or analysis.sandbox.hidden or not analysis.node_data.is_mixed:
        return ""
    scored = analysis.scored
    variance = float(analysis.scorer.criterion.impurity(scored.blocks.sum(axis=0) + scored.blank))
    return _("{share} of the variance", share=percent(scored.decrease / variance)) if variance else ""


def result_text(performance: Performance) -> str:
    """Format the accuracy, or the squared error for a numeric target."""
    if performance.squared_error is not None:
        return measure_text(performance.squared_error)
    return "–" if performance.accuracy is None else percent(performance.accuracy)


def held_out_text(data: Dataset) -> str:
    """Say how many rows are held out, if any."""
    held = data.held_out
    return _("{n} held out", n=weight_text(held.weight if data.counted else len(held))) if len(held) else ""


def seen_rows_warning(sandbox: Sandbox) -> str:
    if not sandbox.tree_saw_test_rows:
        return ""
    if dataset_of(sandbox).measure:
        return _("The test error may be too low: the tree has seen the test rows.")
    return _("Test accuracy may be too high: the tree has seen the test rows.")


def leaves_text(tree: TreeStats) -> str:
    """Count the leaves. Empty leaves and rows that stay are added, so that it agrees with a small tree's picture."""
    leaves = ngettext("{n} leaf", "{n} leaves", len(tree.leaves))
    empty, staying = (tree.empty_leaves, int(tree.has_staying_rows.sum())) if len(tree.flat) <= SMALL_TREE else (0, 0)
    if empty and staying:
        return _("{leaves} + {n} more", leaves=leaves, n=empty + staying)
    if staying:
        return _("{leaves} + {n} blank", leaves=leaves, n=staying)
    return _("{leaves} + {n} empty", leaves=leaves, n=empty) if empty else leaves


def tree_summary(sandbox: Sandbox, tree: TreeStats) -> str:
    left = f"{_(SCORES[sandbox.score].area_words.left)} {tree.data.figure(tree.impurity_left)}"
    parts = [ngettext("{n} leaf", "{n} leaves", len(tree.leaves)), left]
    if tree.data.measure:
        parts.append(_("training squared error {error}", error=result_text(tree.training)))
        parts += [_("test squared error {error}", error=result_text(tree.test))] if tree.test else []
    else:
        parts.append(_("training accuracy {share}", share=result_text(tree.training)))
        parts += [_("test accuracy {share}", share=result_text(tree.test))] if tree.test else []
    return " · ".join(parts)


def caveats(sandbox: Sandbox, data: Dataset) -> list[str]:
    """List the ways in which the scored rows differ from the table's. Every export carries these."""
    weighted = _("weighted by {name}", name=data.name_of(data.weight.column)) if data.weight else ""
    blanks = blanks_name(sandbox.blanks) if sandbox.blanks is not Blanks.STAY and data.has_blanks else ""
    return list(filter(None, [only_rows_text(data), weighted, blanks, held_out_text(data), what_if_text(sandbox)]))


def only_rows_text(data: Dataset) -> str:
    """Say which rows a filter keeps, and how many of the table's those are, if there is a filter."""
    if not data.filters:
        return ""
    sizes = {"n": weight_text(data.size), "all": weight_text(data.size_before_filters)}
    return _("Only the {n} of {all} rows with {condition}", condition=data.filters_text, **sizes)


def what_if_text(sandbox: Sandbox) -> str:
    """Say how many rows of a real table have been edited, if any."""
    edited = 0 if sandbox.table.scratch else len(sandbox.edits.rows)
    return ngettext("What-if: {n} row edited", "What-if: {n} rows edited", edited) if edited else ""
