"""Declare what the plane offers the window."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.plane_features import has_plane
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.plane.commands import PlaneZoom, commands, fill_growth_menu
from entropy_gui._ui.views.plane.figure import plane_picture
from entropy_gui._ui.views.plane.gestures import PlaneView
from entropy_gui._ui.views.plane.tooltips import hint
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.tree.declaration import VIEW as TREE
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import menu_button


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    grow = menu_button(_("Grow in this plane"), partial(fill_growth_menu, session), "quiet")
    fit = actions.button("fit", "quiet")
    fit.hide()
    session.part(PlaneZoom).changed.connect(fit.setVisible)
    return [fit, grow]


VIEW = StageView(
    title=N_("Plane"),
    key="3",
    canvas=PlaneView,
    side_panel=TREE.side_panel,
    picture=plane_picture,
    picture_name=N_("Picture of the plane"),
    commands=commands,
    tools=TREE.tools,
    main_command=TREE.main_command,
    borrowed_keys="left right up down grow prune right_size parent next_node next_score",
    controls=_controls,
    applies=lambda analysis: has_plane(analysis.data),
    hint=hint,
    lecture_headline=TREE.lecture_headline,
    lecture_keys=lambda _session: [_("← → border"), _("E region"), _("D split")],
    tree_below=True,
)
