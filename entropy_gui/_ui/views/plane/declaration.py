"""What the plane offers the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.plane_features import has_plane, plane_features
from entropy_gui._sandbox.analysis.regions import top_path
from entropy_gui._ui.commands.actions import Actions
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.plane.canvas import PlaneZoom
from entropy_gui._ui.views.plane.commands import commands, fill_growth_menu, menus
from entropy_gui._ui.views.plane.gestures import PlaneView
from entropy_gui._ui.views.plane.picture import plane_picture
from entropy_gui._ui.views.registry import StageView
from entropy_gui._ui.views.tree.commands import toolbar
from entropy_gui._ui.views.tree.panel import TreePanel, headline
from entropy_gui._ui.widgets.controls import menu_button


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    grow = menu_button(_("Grow in this plane"), partial(fill_growth_menu, session), "quiet")
    fit = actions.button("fit", "quiet")
    fit.hide()
    session.part(PlaneZoom).changed.connect(fit.setVisible)
    return [fit, grow]


def _hint(session: Session) -> str:
    sandbox = session.sandbox
    pair = plane_features(sandbox, session.view.against)
    split = sandbox.root.at(top_path(sandbox, pair)).split if pair else None
    if pair and split and split.feature not in pair:
        return _("Click to see one branch of the tree, or grow a new tree in this plane")
    if split is None:
        return _("Double-click to split the plane · click an axis's name to change it · scroll to zoom")
    return _("Drag a border · click a region to enter it · double-click to split it · scroll to zoom")


VIEW = StageView(
    title=N_("Plane"),
    key="3",
    canvas=PlaneView,
    side_panel=TreePanel,
    picture=plane_picture,
    picture_name=N_("Picture of the plane"),
    commands=commands,
    menus=menus,
    toolbar=toolbar,
    controls=_controls,
    applies=lambda analysis: has_plane(analysis.data),
    hint=_hint,
    lecture_headline=headline,
    lecture_keys=lambda _session: [_("← → border"), _("E region"), _("D split")],
    tree_below=True,
)
