"""Short phrases that the window and the reports share."""

from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, accuracy
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import figure, percent
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.impurity import Counts
from entropy_gui._scoring.ranking import FeatureScore


def rows_text(count: int) -> str:
    return ngettext("{n} row", "{n} rows", count)


def remark_on(worth: FeatureScore, rows: int, answers: bool = True) -> str:
    """Why a feature's score should not be taken at face value."""
    remarks = []
    if worth.identifier:
        remarks.append(_("identifier"))
    elif not worth.separates and worth.blanks < rows:
        remarks.append(_("only one value"))
    elif worth.noise and answers:
        remarks.append(_("noise? (MDL)"))
    if worth.blanks:
        remarks.append(ngettext("{n} blank", "{n} blanks", worth.blanks))
    return " · ".join(remarks)


def accuracy_text(confusion: Counts) -> str:
    share = accuracy(confusion)
    return "–" if share is None else percent(share)


def held_out_text(data: Dataset) -> str:
    """Empty unless rows are held out."""
    held = sum(map(len, data.held_out))
    return _("{n} held out", n=held) if held else ""


def seen_rows_warning(sandbox: Sandbox) -> str:
    warning = _("Test accuracy may be too high: the tree has seen the test rows.")
    return warning if sandbox.tree_saw_test_rows else ""


def tree_summary(tree: TreeStats) -> str:
    parts = [
        ngettext("{n} leaf", "{n} leaves", len(tree.leaves)),
        _("entropy left {entropy}", entropy=figure(tree.entropy_left)),
    ]
    if tree.test_confusion.any():
        parts.append(_("training accuracy {share}", share=accuracy_text(tree.confusion)))
        parts.append(_("test accuracy {share}", share=accuracy_text(tree.test_confusion)))
    else:
        parts.append(_("accuracy {share}", share=accuracy_text(tree.confusion)))
    return " · ".join(parts)


def caveats(sandbox: Sandbox, data: Dataset) -> list[str]:
    """How the rows that are scored differ from the table's, for whatever leaves the window."""
    return list(filter(None, [held_out_text(data), what_if_text(sandbox)]))


def what_if_text(sandbox: Sandbox) -> str:
    """Empty unless a real table has been edited."""
    edited = 0 if sandbox.table.scratch else len(sandbox.edits.rows)
    return ngettext("What-if: {n} row edited", "What-if: {n} rows edited", edited) if edited else ""
