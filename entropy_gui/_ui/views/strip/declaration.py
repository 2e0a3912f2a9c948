"""Declare what the strip offers the window."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.parts.held_back import HeldBack, is_introduced
from entropy_gui._ui.parts.score_menu import fill_score_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.strip.commands import commands
from entropy_gui._ui.views.strip.drawing.figure import strip_picture
from entropy_gui._ui.views.strip.interaction.gestures import StripView, flips_on_double_click
from entropy_gui._ui.views.strip.mark_commands import fill_marks_menu
from entropy_gui._ui.views.strip.rows.marks import MAX_MARKS
from entropy_gui._ui.views.strip.side.panel import SidePanel
from entropy_gui._ui.views.strip.side.working import lecture_headline
from entropy_gui._ui.widgets.actions import Actions, MenuItems, Submenu
from entropy_gui._ui.widgets.controls import menu_button


def _several_cuts(session: Session) -> str:
    return "best_k" if session.analysis.data.measure else "best_k mdl"


def _menus(session: Session) -> dict[str, MenuItems]:
    def for_this_feature() -> str:
        if session.analysis.line is None:
            return "best_groups ungroup order"
        return f"add_cut best_cut {_several_cuts(session)}"

    return {_("Cuts"): [for_this_feature, "|", Submenu(_("Score"), partial(fill_score_menu, session))]}


def _main_command(session: Session) -> str:
    """Offer the best cut until it is found, and then to split there. A hidden best cut is not given away."""
    analysis = session.analysis
    if analysis.line is None:
        return "split"
    is_found = not (session.sandbox.hidden or session.view.untried) and analysis.at_best
    return "split" if is_found and is_introduced(session, Control.SPLIT) else "best_cut"


def _tools(session: Session, actions: Actions) -> list[QWidget]:
    def is_ordered() -> bool:
        return session.analysis.line is not None

    def can_be_grouped() -> bool:
        return session.analysis.arrangement is not None and len(session.analysis.arrangement.codes) > 2

    def is_exploring() -> bool:
        """Tell whether the toolbar's main button is Right size, so that the strip's own belongs here."""
        return session.mode is Mode.EXPLORE

    def is_main(name: str) -> bool:
        return not is_exploring() and _main_command(session) == name

    def fill_more(menu: QMenu) -> None:
        if is_ordered():
            actions.add_to(menu, f"{_several_cuts(session)} | type_cut remove_cut | even")
        else:
            actions.add_to(menu, "join ungroup order")
        if not (session.analysis.data.measure or is_exploring()):
            actions.add_to(menu, "| to_lab")

    cutting = [
        actions.button("add_cut", "quiet", shown=is_ordered),
        actions.button("best_cut", "quiet", shown=lambda: is_ordered() and not is_main("best_cut")),
        actions.button("best_groups", "quiet", shown=can_be_grouped),
    ]
    split = actions.button("split", "quiet", shown=lambda: not is_main("split"))
    return [
        HeldBack(session, Control.CUTS, *cutting, spacing=2),
        HeldBack(session, Control.SPLIT, split),
        HeldBack(session, Control.CUTS, menu_button(_("More"), fill_more, "quiet")),
    ]


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    marks = menu_button(_("Marks"), partial(fill_marks_menu, session, look, actions), "quiet")
    actions.show_only_while(marks, lambda: session.mode is Mode.STUDY)
    return [actions.button("fit", "quiet", shown=lambda: session.view.zoom != (0, 1)), marks]


def _hint(session: Session) -> str:
    analysis = session.analysis
    if (placing := session.placing_class.value) is not None:
        return _("Click the strip to add “{name}” · Esc when done", name=analysis.data.classes.names[placing])
    if session.view.untried:
        return ""  # the strip itself invites the first move
    if analysis.is_branching:
        return _("These blocks are branches now: click one to enter it")
    if analysis.arrangement:
        return _("Drag a value's label to reorder it, or onto another to group them · scroll to zoom")
    if not analysis.cuts:
        return _("Double-click to add a cut · scroll to zoom")
    if analysis.data.measure and analysis.node_data.size <= MAX_MARKS:
        return _("Drag the line or a dot · double-click to add a cut · scroll to zoom")
    if not flips_on_double_click(analysis):
        return _("Drag the line · double-click to add a cut · scroll to zoom")
    return _("Drag the line · double-click to add a cut or flip a mark · scroll to zoom")


def _lecture_keys(session: Session) -> list[str]:
    analysis = session.analysis
    keys = []
    if analysis.line:
        keys.append(_("← → cut"))
    if len(analysis.data.features) > 1:
        keys.append(_("↑ ↓ feature"))
    if session.view.tree_below:
        keys += [_("S split"), _("E next node")]
    return keys


VIEW = StageView(
    title=N_("Strip"),
    key="1",
    canvas=StripView,
    side_panel=SidePanel,
    picture=strip_picture,
    picture_name=N_("Picture of the strip"),
    commands=commands,
    menus=_menus,
    tools=_tools,
    main_command=_main_command,
    borrowed_keys="next_score split grow parent next_node to_lab",
    controls=_controls,
    hint=_hint,
    lecture_headline=lecture_headline,
    lecture_keys=_lecture_keys,
    tree_below=True,
)
