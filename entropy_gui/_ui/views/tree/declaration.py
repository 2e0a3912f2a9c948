"""Declare what the tree offers the window."""

from entropy_gui._i18n import N_, _
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.tree.commands.layout import LayoutControls
from entropy_gui._ui.views.tree.commands.menus import commands, menus, tools
from entropy_gui._ui.views.tree.drawing.picture import tree_picture
from entropy_gui._ui.views.tree.interaction.gestures import TreeView
from entropy_gui._ui.views.tree.side.headline import lecture_headline
from entropy_gui._ui.views.tree.side.panel import TreePanel
from entropy_gui._ui.views.tree.tracing import lecture_trace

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
    main_command=lambda _session: "grow_whole",
    borrowed_keys="left right up down next_score",
    controls=lambda session, _look, actions: [LayoutControls(session, actions)],
    hint=lambda _session: _("Click a node to enter it · double-click to open it on the strip · right-click to prune"),
    lecture_headline=lecture_headline,
    lecture_keys=lambda _session: [_("← → node"), _("R next row"), _("D pour")],
    lecture_caption=lecture_trace,
)
