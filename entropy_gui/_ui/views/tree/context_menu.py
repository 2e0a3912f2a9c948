"""What a right click on the tree offers, and what a node's tooltip says."""

from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.edits.tree_edits import prune
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.pruning import prune_text
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.figure import Figure
from entropy_gui._ui.views.tree.folding import Folds
from entropy_gui._ui.views.tree.leaf_list import LeafList
from entropy_gui._ui.views.tree.rates import Rates, weight_as_rows
from entropy_gui._ui.widgets.controls import entry

_LISTED_CLASSES = 12


def open_on_strip(session: Session, path: NodePath) -> None:
    if path != session.sandbox.path:
        session.enter_node(path)
    session.set_view(stage=Stage.STRIP)


def fill_node_menu(menu: QMenu, session: Session, folds: Folds, figure: Figure, pointed: int) -> None:
    entries = figure.entries
    path = entries.path(pointed)
    entry(menu, _("Open on the strip"), partial(open_on_strip, session, path))
    if not entries.branches[pointed] or isinstance(figure, LeafList):
        return
    if pointed:
        folded = figure.is_folded(pointed)
        entry(menu, _("Unfold") if folded else _("Fold"), partial(folds.choose, [path], folded))
    entry(menu, prune_text(session.sandbox, path), partial(session.edit, prune, path))


def describe(rates: Rates, pointed: int) -> str:
    entries, classes = rates.entries, rates.entries.data.classes
    lines, verdict = [_(" and ").join(entries.conditions(pointed))], entries.tree.verdict(int(entries.nodes[pointed]))
    rows = weight_as_rows(entries.weights[pointed])
    if not entries.weights[pointed]:
        lines.append(
            _("An empty leaf: no row comes here, so it says what the node above does, {verdict}.", verdict=verdict)
        )
    elif rates.measure:
        lines.append(rates.rows_and_mean(pointed))
    else:
        counts = [f"{classes.names[k]}: {weight_text(n)}" for k in classes.order if (n := entries.sums[pointed, k])]
        lines.append(" · ".join([rows, *counts[:_LISTED_CLASSES], *["…"] * (len(counts) > _LISTED_CLASSES)]))
    if entries.rows_stay(pointed):
        lines.append(
            _("These rows take no branch. They stay at the node above, which says {verdict}.", verdict=verdict)
        )
    return "\n".join(lines)
