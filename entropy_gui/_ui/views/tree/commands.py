"""The tree's commands: splitting, growing, pruning, and moving between nodes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits import tree_edits
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._scoring.growing import DEEPEST
from entropy_gui._ui.commands.actions import Actions, Command, MenuItems, Topics
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.canvas import Canvas
from entropy_gui._ui.widgets.controls import entry, menu_button


def split_here(session: Session) -> None:
    session.edit(tree_edits.split_here)
    if session.analysis.is_branching:
        session.set_view(tree_below=True)


def grow(session: Session, depth: int | None) -> None:
    def take(result: tuple[Sandbox, str]) -> None:
        grown, limit = result
        stuck = grown.root.splits_like(session.sandbox.root)
        remark = (
            _("Nothing to grow: every leaf is pure, deep enough, or cannot be separated.")
            if stuck and not limit
            else limit
        )
        session.edit_with_remark(lambda _sandbox: (grown, remark))
        session.set_view(
            stage=Stage.TREE if depth or session.view.stage is Stage.LAB else session.view.stage, tree_below=True
        )

    session.edit_slowly(
        _("Growing the tree…"), lambda sandbox, progress: tree_edits.grow(sandbox, depth, progress), take
    )


def regrow(session: Session) -> None:
    session.edit_slowly(
        _("Growing the tree…"), tree_edits.regrow, lambda grown: session.edit_with_remark(lambda _old: grown)
    )


def step_node(session: Session, direction: int) -> None:
    paths = [path for path, _node in session.sandbox.root.walk()]
    session.enter_node(paths[(paths.index(session.sandbox.path) + direction) % len(paths)])


def fill_depth_menu(session: Session, menu: QMenu) -> None:
    def ask() -> None:
        if depth := dialogs.ask_depth(menu.parentWidget() or menu, DEEPEST):
            grow(session, depth)

    for depth in range(1, 9):
        entry(menu, str(depth), partial(grow, session, depth))
    entry(menu, _("Deeper…"), ask)


def menus(session: Session) -> dict[str, MenuItems]:
    depths = (_("Grow to depth"), partial(fill_depth_menu, session))
    return {_("Tree"): ["split prune | grow", depths, "| parent next_node"]}


def toolbar(session: Session, actions: Actions) -> list[QWidget]:
    return [actions.button("split")]


def controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    grow, prune, fit = (actions.button(name, "quiet") for name in ("grow", "prune", "fit"))
    return [grow, menu_button(_("Grow to depth"), partial(fill_depth_menu, session), "quiet"), prune, fit]


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    own = {
        "split": Command(
            _("Split here"),
            partial(split_here, session),
            ("S",),
            lambda: session.analysis.block_count > 1 and not session.analysis.is_branching,
            tip=_("Turn these blocks into branches of the tree"),
        ),
        "grow": Command(
            _("Grow one step"),
            partial(grow, session, None),
            ("G",),
            tip=_("Split every mixed leaf on its best feature"),
        ),
        "prune": Command(
            _("Prune"),
            lambda: session.edit(tree_edits.prune, session.sandbox.path),
            ("P",),
            lambda: session.sandbox.node.split,
            tip=_("Remove the branches below the current node"),
        ),
        "parent": Command(
            _("Go up"),
            lambda: session.enter_node(session.sandbox.path[:-1]),
            ("Backspace",),
            lambda: session.sandbox.path,
        ),
        "next_node": Command(
            _("Enter the next node"), partial(step_node, session, 1), ("E",), lambda: session.sandbox.root.split
        ),
    }
    return {_("Tree"): own}
