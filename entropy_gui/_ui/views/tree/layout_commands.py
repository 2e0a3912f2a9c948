"""The commands and controls for reading the tree: its layout, the order of its leaves, and folding."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.commands.actions import Command
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.canvas import StageLayout
from entropy_gui._ui.views.tree.folding import Folds
from entropy_gui._ui.views.tree.gestures import TreeView
from entropy_gui._ui.views.tree.leaf_list import LeafList
from entropy_gui._ui.views.tree.top_down import TopDown
from entropy_gui._ui.widgets.canvas import Canvas
from entropy_gui._ui.widgets.controls import entry, menu_button, row


def _rate_order_name(session: Session) -> str:
    data = session.analysis.data
    if data.measure:
        return _("Leaves by mean")
    return _("Leaves by purity") if data.event is None else _("Leaves by rate")


def fill_layout_menu(session: Session, menu: QMenu) -> None:
    view, folds = session.view, session.part(Folds)
    show = partial(session.set_view, stage=Stage.TREE)
    for text, outline in ((_("Top down while it fits"), None), (_("Top down"), False), (_("Outline"), True)):
        entry(
            menu, text, partial(show, outline=outline, leaf_order=""), view.outline is outline and not view.leaf_order
        )
    for text, order in ((_rate_order_name(session), "rate"), (_("Leaves by size"), "size")):
        entry(menu, text, partial(show, leaf_order=order), view.leaf_order == order)
    menu.addSeparator()
    for text, to_fit in ((_("Unfold all"), False), (_("Fold to fit"), True)):
        entry(menu, text, partial(folds.reset, to_fit)).setEnabled(not view.leaf_order)


class LayoutButton(QWidget):
    """Named for the layout that is on the stage, which the tree's size may have decided."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._button = menu_button(_("Layout"), partial(fill_layout_menu, session), "quiet")
        self.setLayout(row(self._button))
        for signal in (session.part(StageLayout).changed, session.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        kind = self._session.part(StageLayout).kind
        name = _("Sorted") if kind is LeafList else _("Top down") if kind is TopDown else _("Outline")
        self._button.setText(f"{name} ▾")


def layout_commands(session: Session, canvas: Callable[[], Canvas]) -> dict[str, Command]:
    def on_stage() -> bool:
        return session.view.stage is Stage.TREE

    def switch() -> None:
        session.set_view(outline=session.part(StageLayout).kind is TopDown, leaf_order="")

    def fold() -> None:
        if isinstance(view := canvas(), TreeView) and view.figure:
            view.toggle_fold(view.current)

    return {
        "switch_layout": Command(_("Top down or outline"), switch, ("Shift+O",), on_stage),
        "fold": Command(_("Fold or unfold the branch"), fold, ("Shift+F",), on_stage),
    }
