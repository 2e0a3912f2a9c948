"""Declare the commands and controls for reading the tree: its layout, the order of its leaves, and folding."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.folding import Folds, StageLayout
from entropy_gui._ui.views.tree.interaction.gestures import TreeView
from entropy_gui._ui.widgets.actions import Actions, Command
from entropy_gui._ui.widgets.controls import list_choices, menu_button, row


def _fill_sort_menu(session: Session, menu: QMenu) -> None:
    data = session.analysis.data
    by_rate = (
        _("Leaves by mean") if data.measure else _("Leaves by purity") if data.event is None else _("Leaves by rate")
    )
    names = {"rate": by_rate, "size": _("Leaves by size"), "": _("As a tree")}
    list_choices(menu, names, lambda order: session.set_view(leaf_order=order, poured=False), session.view.leaf_order)


class LayoutControls(QWidget):
    """These controls show the layout that is on the stage, which the size of the tree or window may have decided."""

    def __init__(self, session: Session, actions: Actions) -> None:
        super().__init__()
        self._actions, shown = actions, session.part(StageLayout)
        self.setLayout(
            row(
                actions.button("fit", "quiet", _("Fold to fit"), lambda: shown.overflows),
                actions.button("unfold_all", "quiet", shown=lambda: shown.has_folds),
                actions.button("pour", "quiet", _("Pour"), lambda: session.mode is Mode.STUDY),
                actions.button("top_down", "quiet"),
                actions.button("outline", "quiet"),
                menu_button(_("Sort"), partial(_fill_sort_menu, session), "quiet"),
                spacing=2,
            )
        )
        shown.changed.connect(self._follow)

    def _follow(self) -> None:
        self._actions.refresh()


def layout_commands(session: Session, canvas: Callable[[], Canvas]) -> dict[str, Command]:
    shown = session.part(StageLayout)

    def tree_view() -> TreeView:
        view = canvas()
        assert isinstance(view, TreeView)
        return view

    def on_stage() -> bool:
        """Tell whether the tree is on the stage. Shake's trees have no layout to choose."""
        return session.view.stage is Stage.TREE and not is_shaken(session.sandbox, session.view)

    def show(outline: bool) -> None:
        """Show a layout. Going back to the layout that suits the tree leaves the choice to its size again."""
        suits = tree_view().fits_top_down() != outline
        session.set_view(outline=None if suits else outline, leaf_order="", poured=False)

    def fold() -> None:
        if (view := tree_view()).figure:
            view.toggle_fold(view.current)

    def pour() -> None:
        """Pour the table or, if it lies in the baskets already, go back to the usual picture."""
        is_in_baskets = on_stage() and session.view.poured and not session.view.waits_to_pour
        session.set_view(stage=Stage.TREE, poured=not is_in_baskets, waits_to_pour=False)

    return {
        "pour": Command(
            _("Pour the table through the tree"),
            pour,
            ("D",),
            lambda: (
                session.view.stage in (Stage.TREE, Stage.STRIP) and (session.sandbox.root.split or session.view.poured)
            ),
            lambda: on_stage() and session.view.poured,
        ),
        "top_down": Command(
            _("Top down"),
            partial(show, False),
            ("Shift+T",),
            on_stage,
            lambda: shown.layout == "top_down",
            _("Draw the tree as a textbook does"),
        ),
        "outline": Command(
            _("Outline"),
            partial(show, True),
            ("Shift+O",),
            on_stage,
            lambda: shown.layout == "outline",
            _("Give each node a line, with its rows and its rate"),
        ),
        "fold": Command(_("Fold or unfold the branch"), fold, ("Shift+F",), on_stage),
        "unfold_all": Command(_("Unfold all"), lambda: session.part(Folds).reset(to_fit=False), ("*",), on_stage),
    }
