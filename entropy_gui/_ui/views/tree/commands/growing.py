"""Grow the tree from the window, and fill the menus of its depth and its rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._files.settings.menu_entries import Place
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.readiness import is_long, make_ready
from entropy_gui._sandbox.edits import pruning_edits, tree_edits
from entropy_gui._sandbox.scores import FOR_CLASSES
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.growing import DEEPEST
from entropy_gui._ui.parts.numbered_categories import CategoryOffer
from entropy_gui._ui.parts.setting_menus import Edit, add_settings
from entropy_gui._ui.session.jobs import Job
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry

Reshaping = Callable[[Sandbox, Progress], tuple[Sandbox, str]]  # it gives a remark too


def show_tree(session: Session) -> None:
    """Bring the tree onto the stage, unless it is in sight already."""
    if session.view.stage in (Stage.STRIP, Stage.LAB, Stage.GRID, Stage.COLUMNS):
        session.set_view(stage=Stage.TREE)


def _made_ready(work: Reshaping) -> Reshaping:
    """Extend the work so that it also sorts the feature that the new tree puts on the strip."""

    def with_sorting(sandbox: Sandbox, progress: Progress) -> tuple[Sandbox, str]:
        reshaped, remark = work(sandbox, progress)
        if is_long(reshaped):
            make_ready(reshaped)
        return reshaped, remark

    return with_sorting


def grow(session: Session, depth: int | None, then: Callable[[], object] | None = None) -> None:
    def take(result: tuple[Sandbox, str]) -> None:
        grown, remark = result
        if not remark and grown.root.splits_like(session.sandbox.root):
            remark = _("Nothing to grow: every leaf is pure, deep enough, or cannot be separated.")
        session.edit_with_remark(lambda _sandbox: (grown, remark))
        if depth or session.view.stage is not Stage.STRIP:
            show_tree(session)
        else:
            session.set_view(tree_below=True)
        if then and not remark:
            then()

    work = _made_ready(lambda sandbox, progress: tree_edits.grow(sandbox, depth, progress))
    session.edit_slowly(_("Growing the tree…"), work, take)


def grow_whole_tree(session: Session) -> None:
    """Grow until no leaf can be split. By information gain with a branch for each value, that is ID3."""
    session.finish_setting()
    if session.sandbox.score == FOR_CLASSES and not session.sandbox.limits.two_way:
        session.part(CategoryOffer).before(partial(grow, session, DEEPEST))
    else:
        grow(session, DEEPEST)


class GrowingSteps:
    """Grow one level for each request. Those that come while a level is growing wait their turn."""

    def __init__(self, session: Session) -> None:
        self._session, self._waiting = session, 0
        self._job: Job | None = None

    def request(self) -> None:
        if self._job and self._job is self._session.jobs.running.get("edit"):
            self._waiting += 1
        else:
            self._start(1)

    def _start(self, steps: int) -> None:
        if steps:
            self._waiting = steps - 1
            grow(self._session, None, lambda: self._start(self._waiting))
            self._job = self._session.jobs.running["edit"]


def reshape(session: Session, work: Reshaping, then: Callable[[], object] | None = None, doing: str = "") -> None:
    """Work out another tree in the background, and take it as one step of undo."""

    def take(result: tuple[Sandbox, str]) -> None:
        session.edit_with_remark(lambda _sandbox: result)
        if then:
            then()

    session.edit_slowly(doing or _("Growing the tree…"), _made_ready(work), take)


def right_size(session: Session) -> None:
    reshape(session, pruning_edits.right_size, partial(show_tree, session), _("Finding the right size…"))


def _change_limits(session: Session, edit: Edit) -> None:
    """Change the rules for growing, and grow an automatic tree again under them."""
    reshape(session, lambda sandbox, progress: pruning_edits.regrow_within(sandbox, edit(sandbox).limits, progress))


def fill_depth_menu(session: Session, menu: QMenu) -> None:
    def ask() -> None:
        if depth := dialogs.ask_depth(menu.parentWidget() or menu, DEEPEST):
            grow(session, depth)

    for depth in range(1, 9):
        entry(menu, str(depth), partial(grow, session, depth))
    entry(menu, _("Deeper…"), ask)


def fill_growing_rules(session: Session, menu: QMenu) -> None:
    add_settings(session, menu, Place.GROWING, make=partial(_change_limits, session))
    add_settings(session, menu, Place.LEAVES)
