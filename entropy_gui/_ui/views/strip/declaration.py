"""What the strip offers the window."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._ui.parts.score_menu import fill_score_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.strip.commands import commands
from entropy_gui._ui.views.strip.drawing.picture import strip_picture
from entropy_gui._ui.views.strip.interaction.gestures import StripView, flips_on_double_click
from entropy_gui._ui.views.strip.mark_commands import fill_marks_menu
from entropy_gui._ui.views.strip.rows.marks import MOST_MARKS
from entropy_gui._ui.views.strip.side.panel import SidePanel
from entropy_gui._ui.views.strip.side.working import lecture_headline
from entropy_gui._ui.widgets.actions import Actions, MenuItems
from entropy_gui._ui.widgets.controls import menu_button


def _several_cuts(session: Session) -> str:
    return "best_k" if session.analysis.data.measure else "best_k mdl"


def _menus(session: Session) -> dict[str, MenuItems]:
    def for_this_feature() -> str:
        if session.analysis.line is None:
            return "best_groups join ungroup order"
        return f"add_cut remove_cut type_cut | best_cut {_several_cuts(session)}"

    return {
        _("Cuts"): [for_this_feature, "| rates", (_("Score"), partial(fill_score_menu, session))],
        _("Edit"): ["|", (_("Marks"), "place flip nudge_left nudge_right delete")],
        _("View"): ["even"],
    }


def _toolbar(session: Session, actions: Actions) -> list[QWidget]:
    def more(menu: QMenu) -> None:
        actions.add_to(menu, f"{_several_cuts(session)} | type_cut remove_cut" if ordered() else "ungroup order")
        if not session.analysis.data.measure:
            actions.add_to(menu, "| to_lab")

    def ordered() -> bool:
        return session.analysis.line is not None

    def can_be_grouped() -> bool:
        return session.analysis.arrangement is not None and len(session.analysis.arrangement.codes) > 2

    return [
        actions.button("add_cut", shown=ordered),
        actions.button("best_cut", shown=ordered),
        actions.button("best_groups", shown=can_be_grouped),
        menu_button(_("More"), more),
    ]


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    marks = menu_button(_("Marks"), partial(fill_marks_menu, session, look, actions), "quiet")
    fit = actions.button("fit", "quiet", shown=lambda: session.view.zoom != (0, 1))
    return [fit, marks, actions.button("even", "quiet", shown=lambda: session.analysis.line)]


def _hint(session: Session) -> str:
    analysis = session.analysis
    if (placing := session.placing_class.value) is not None:
        return _("Click the strip to add “{name}” · Esc when done", name=analysis.data.classes.names[placing])
    if analysis.is_branching:
        return _("These blocks are branches now: click one to enter it")
    if analysis.arrangement:
        return _("Drag a value's label to reorder it, or onto another to group them · scroll to zoom")
    if analysis.data.measure and analysis.node_data.size <= MOST_MARKS:
        return _("Drag the line or a dot · double-click to add a cut · scroll to zoom")
    if not flips_on_double_click(analysis):
        return _("Drag the line · double-click to add a cut · scroll to zoom")
    return _("Drag the line · double-click to add a cut or flip a mark · scroll to zoom")


def _lecture_keys(session: Session) -> list[str]:
    analysis = session.analysis
    keys = [_("← → cut")] * bool(analysis.line) + [_("↑ ↓ feature")] * (len(analysis.data.features) > 1)
    return keys + [_("S split"), _("E next node")] * session.view.tree_below


VIEW = StageView(
    title=N_("Strip"),
    key="1",
    canvas=StripView,
    side_panel=SidePanel,
    picture=strip_picture,
    picture_name=N_("Picture of the strip"),
    commands=commands,
    menus=_menus,
    toolbar=_toolbar,
    controls=_controls,
    hint=_hint,
    lecture_headline=lecture_headline,
    lecture_keys=_lecture_keys,
    tree_below=True,
)
