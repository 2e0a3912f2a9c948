"""Fill the plane's menus for the thing under the pointer."""

from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMenu

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.regions import Border, Region, RegionKind
from entropy_gui._sandbox.edits import region_edits, tree_edits
from entropy_gui._scoring.trees.tree import NodePath, branch_count
from entropy_gui._ui.parts.filter_menu import only_rows
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.plane.commands import edit_in_plane, split_region
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.widgets.controls import entry

_LISTED_BRANCHES = 10


def fill_branch_menu(session: Session, path: NodePath, menu: QMenu) -> None:
    """List the branches of a split on a third feature, so that the plane can show the rows of one of them."""
    split = session.sandbox.root.at(path).split
    assert split is not None
    menu.addAction(_("Show only the rows with")).setEnabled(False)
    for branch in range(branch_count(split)):
        if branch and branch % _LISTED_BRANCHES == 0:
            menu = menu.addMenu(_("More"))
        text = session.analysis.data.branch_text(split, branch, named=True)
        entry(menu, text, partial(session.enter_node, (*path, branch)))


def _add_pruning(session: Session, path: NodePath, menu: QMenu) -> None:
    text = _("Remove this split and all below it")
    entry(menu, text, lambda: edit_in_plane(session, lambda sandbox: tree_edits.prune(sandbox, path)))


def fill_border_menu(session: Session, figure: PlaneFigure, border: Border, menu: QMenu) -> None:
    path = figure.partition.flat.path(border.node)
    entry(menu, _("Enter the region that it divides"), partial(session.enter_node, path))
    _add_pruning(session, path, menu)


def fill_region_menu(session: Session, figure: PlaneFigure, region: Region, point: QPointF, menu: QMenu) -> None:
    path, frame = figure.partition.flat.path(region.node), figure.frame

    def split_at(feature: int, at: float | None) -> None:
        edit_in_plane(session, lambda sandbox: region_edits.split_by_hand(sandbox, path, feature, at))

    def split_best() -> None:
        session.enter_node(path)
        split_region(session)

    if region.kind is RegionKind.ELSEWHERE:
        fill_branch_menu(session, path, menu)
        menu.addSeparator()
    if region.kind is not RegionKind.LEAF:
        _add_pruning(session, path, menu)
        return
    if path:
        entry(menu, _("Only these rows"), partial(only_rows, session, session.sandbox.root.conditions(path)))
    entry(menu, _("Split the region"), split_best)
    for feature, axis, pixel in zip(frame.pair, frame.axes, (point.x(), point.y()), strict=True):
        name, at = axis.column.name, axis.cut_at(pixel)
        if not axis.column.ordered:
            entry(menu, _("Split by {feature}", feature=name), partial(split_at, feature, None))
        elif axis.low <= pixel <= axis.high:
            text = _("Split at {feature} ≤ {value}", feature=name, value=frame.data.cut_text(feature, at))
            entry(menu, text, partial(split_at, feature, at))
