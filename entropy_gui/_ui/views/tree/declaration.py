"""What the tree offers the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._ui.commands.actions import Actions, MenuItems
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.registry import StageView
from entropy_gui._ui.views.tree.commands import commands, fill_depth_menu
from entropy_gui._ui.views.tree.gestures import TreeView
from entropy_gui._ui.views.tree.panel import TreePanel, headline
from entropy_gui._ui.views.tree.picture import tree_picture
from entropy_gui._ui.views.tree.tracing import lecture_trace
from entropy_gui._ui.widgets.controls import menu_button


def _menus(session: Session) -> dict[str, MenuItems]:
    depths = (_("Grow to depth"), partial(fill_depth_menu, session))
    return {_("Tree"): ["split prune | grow", depths, "| parent next_node"]}


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    grow, prune, fit = (actions.button(name, "quiet") for name in ("grow", "prune", "fit"))
    return [grow, menu_button(_("Grow to depth"), partial(fill_depth_menu, session), "quiet"), prune, fit]


VIEW = StageView(
    title=N_("Tree"),
    key="2",
    canvas=TreeView,
    side_panel=TreePanel,
    picture=tree_picture,
    picture_name=N_("Picture of the tree"),
    commands=commands,
    menus=_menus,
    toolbar=lambda _session, actions: [actions.button("split")],
    controls=_controls,
    hint=lambda _session: _("Click a node to enter it · right-click to prune · scroll to zoom"),
    lecture_headline=headline,
    lecture_keys=lambda _session: [_("← → node"), _("R next row")],
    lecture_caption=lecture_trace,
    text_export="rules",
)
