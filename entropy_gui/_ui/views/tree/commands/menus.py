"""Declare the tree's commands, which split, grow, prune, and move between nodes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.analysis.tree_size import is_pruned
from entropy_gui._sandbox.edits import pruning_edits, tree_edits
from entropy_gui._sandbox.edits.pruning_edits import resize
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._sandbox.text.pruning import prune_text, pruned_text
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.held_back import HeldBack
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.growing import (
    GrowingSteps,
    fill_depth_menu,
    fill_growing_rules,
    grow_whole_tree,
    reshape,
    right_size,
)
from entropy_gui._ui.views.tree.commands.holdout_menu import fill_holdout_menu
from entropy_gui._ui.views.tree.commands.layout import layout_commands
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps
from entropy_gui._ui.widgets.actions import Actions, Command, InMode, MenuItems, Submenu, Topics
from entropy_gui._ui.widgets.controls import filled_on_show, menu_button

_BY_HELD_OUT = "pre_prune pre_prune_steps post_prune post_prune_steps"


def split_here(session: Session) -> None:
    session.edit(tree_edits.split_here)
    if session.analysis.is_branching:
        session.set_view(tree_below=True)


def prune(session: Session, path: NodePath) -> None:
    """Prune the branch and say what went, since a key gives no chance to read the menu's entry first."""
    remark = pruned_text(session.sandbox, path)
    session.edit_with_remark(lambda sandbox: (tree_edits.prune(sandbox, path), remark))


def enter_next_node(session: Session) -> None:
    paths = [path for path, _node in session.sandbox.root.walk()]
    session.enter_node(paths[(paths.index(session.sandbox.path) + 1) % len(paths)])


def _fill_grow_menu(session: Session, actions: Actions, menu: QMenu) -> None:
    actions.add_to(menu, "grow grow_whole")
    filled_on_show(menu.addMenu(_("Grow to depth")), partial(fill_depth_menu, session))
    actions.add_to(menu, "regrow |")
    fill_growing_rules(session, menu)


def menus(session: Session) -> dict[str, MenuItems]:
    by_held_out = Submenu(_("Prune by held-out rows"), [_BY_HELD_OUT])
    return {
        _("Tree"): [
            "split",
            InMode(Mode.STUDY, ["grow_whole"]),
            Submenu(_("Grow to depth"), partial(fill_depth_menu, session)),
            Submenu(_("Rules for growing"), partial(fill_growing_rules, session)),
            "| right_size",
            Submenu(_("Hold out"), partial(fill_holdout_menu, session)),
            InMode(Mode.STUDY, [by_held_out, "|"]),
            InMode(Mode.EXPLORE, ["| apply"]),
        ]
    }


def tools(session: Session, actions: Actions) -> list[QWidget]:
    """Make the buttons above the tree. Right size is among them in a lesson, which may ask for it by name."""

    def fill_prune_menu(menu: QMenu) -> None:
        for_study = InMode(Mode.STUDY, [f"right_size | {_BY_HELD_OUT} next_decision | prune_by_bounds"])
        actions.fill(["prune | fewer_leaves more_leaves", for_study], session.mode, menu)

    buttons = [
        menu_button(_("Grow"), partial(_fill_grow_menu, session, actions), "quiet"),
        menu_button(_("Prune"), fill_prune_menu, "quiet"),
        actions.button("right_size", "quiet", shown=lambda: session.stack.lesson and session.mode is Mode.STUDY),
    ]
    return [HeldBack(session, Control.TREE, *buttons, spacing=2)]


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    steps = session.part(PruningSteps)

    def has_keys() -> bool:
        """Tell whether [ and ] resize the tree. In the lab they change the number of classes."""
        return session.view.stage is not Stage.LAB

    def what_goes() -> str:
        """Say what pruning would remove. The leaves are not counted during a drag, when no menu can open."""
        return _("Prune") if session.document.history.in_gesture else prune_text(session.sandbox, session.sandbox.path)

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
            session.part(GrowingSteps).request,
            ("G",),
            tip=_("Split every mixed leaf on its best feature"),
        ),
        "grow_whole": Command(
            _("Grow the whole tree"),
            partial(grow_whole_tree, session),
            tip=_("Split every mixed leaf on its best feature until none is left, as a textbook does"),
        ),
        "regrow": Command(
            _("Grow it afresh"),
            partial(reshape, session, pruning_edits.grow_afresh),
            enabled=lambda: session.sandbox.whole_tree.split,
        ),
        "right_size": Command(
            _("Right size"),
            partial(right_size, session),
            ("Z",),
            tip=_("Make a small tree that does well on new rows. Your own splits are kept"),
        ),
        "prune_by_bounds": Command(
            _("Prune as C4.5 does (pessimistic)"),
            partial(reshape, session, pruning_edits.prune_pessimistically),
            enabled=lambda: session.sandbox.whole_tree.split and not session.analysis.data.measure,
            tip=_("Prune by upper bounds on the error rates. Work the whole tree shows each bound"),
        ),
        "fewer_leaves": Command(
            _("Fewer leaves"),
            partial(session.edit, resize, -1),
            ("[",),
            lambda: has_keys() and session.sandbox.root.split,
        ),
        "more_leaves": Command(
            _("More leaves"),
            partial(session.edit, resize, 1),
            ("]",),
            lambda: has_keys() and is_pruned(session.sandbox),
        ),
        "pre_prune": Command(_("Pre-prune (before growing)"), partial(steps.start, True, True)),
        "pre_prune_steps": Command(
            _("Pre-prune, a node at a time"), partial(steps.start, True, False), ("Ctrl+Shift+G",)
        ),
        "post_prune": Command(_("Post-prune (after growing)"), partial(steps.start, False, True)),
        "post_prune_steps": Command(
            _("Post-prune, a node at a time"), partial(steps.start, False, False), ("Ctrl+Shift+P",)
        ),
        "next_decision": Command(
            _("Prune the next node by held-out rows"), partial(steps.step, 1), ("Shift+P",), lambda: steps.has_next
        ),
        "prune": Command(
            _("Prune"),
            lambda: prune(session, session.sandbox.path),
            ("P",),
            lambda: session.sandbox.node.split,
            tip=_("Remove the branches below the current node"),
            live_text=what_goes,
        ),
        "parent": Command(
            _("Go up"),
            lambda: session.enter_node(session.sandbox.path[:-1]),
            ("Backspace",),
            lambda: session.sandbox.path,
        ),
        "next_node": Command(
            _("Enter the next node"), partial(enter_next_node, session), ("E",), lambda: session.sandbox.root.split
        ),
    }
    return {_("Tree"): own | layout_commands(session, canvas)}
