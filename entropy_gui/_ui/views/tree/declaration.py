"""What the tree offers the window."""

from entropy_gui._i18n import N_, _
from entropy_gui._ui.deferred import deferred
from entropy_gui._ui.views.registry import StageView
from entropy_gui._ui.views.tree.commands import commands, menus, toolbar
from entropy_gui._ui.views.tree.layout_commands import LayoutControls

VIEW = StageView(
    title=N_("Tree"),
    key="2",
    canvas=deferred("views.tree.gestures", "TreeView"),
    side_panel=deferred("views.tree.panel", "TreePanel"),
    picture=deferred("views.tree.picture", "tree_picture"),
    picture_name=N_("Picture of the tree"),
    commands=commands,
    menus=menus,
    toolbar=toolbar,
    controls=lambda session, _look, actions: [LayoutControls(session, actions)],
    hint=lambda _session: _("Click a node to enter it · double-click to open it on the strip · right-click to prune"),
    lecture_headline=deferred("views.tree.panel", "headline"),
    lecture_keys=lambda _session: [_("← → node"), _("R next row")],
    lecture_caption=deferred("views.tree.tracing", "lecture_trace"),
)
