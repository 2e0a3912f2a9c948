"""Declare what the tree offers the window."""

import math

from entropy_gui._i18n import N_, _
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.tree.commands.layout import LayoutControls
from entropy_gui._ui.views.tree.commands.menus import commands, menus, tools
from entropy_gui._ui.views.tree.drawing.picture import tree_picture
from entropy_gui._ui.views.tree.interaction.gestures import TreeView
from entropy_gui._ui.views.tree.side.headline import lecture_headline
from entropy_gui._ui.views.tree.side.panel import TreePanel
from entropy_gui._ui.views.tree.tracing import lecture_trace


def _main_command(session: Session) -> str:
    """Offer to grow the tree for as long as any leaf is mixed. Whether one is, is among the hidden answers."""
    tree = session.tree.value
    is_finished = tree is not None and math.isclose(tree.impurity_left, 0, abs_tol=1e-12)
    return "" if is_finished and not session.sandbox.hidden else "grow_whole"


VIEW = StageView(
    title=N_("Tree"),
    key="2",
    canvas=TreeView,
    side_panel=TreePanel,
    picture=tree_picture,
    picture_name=N_("Picture of the tree"),
    commands=commands,
    menus=menus,
    tools=tools,
    main_command=_main_command,
    borrowed_keys="left right up down next_score",
    controls=lambda session, _look, actions: [LayoutControls(session, actions)],
    hint=lambda _session: _("Click a node to enter it · double-click to open it on the strip · right-click to prune"),
    lecture_headline=lecture_headline,
    lecture_keys=lambda _session: [_("← → node"), _("R next row"), _("D pour")],
    lecture_caption=lecture_trace,
)
