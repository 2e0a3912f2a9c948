"""Growing the tree from the window, and the menus of its depth and its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from entropy_gui._errors import UserError
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.readiness import is_long, make_ready
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.edits import pruning_edits, setting_edits, tree_edits
from entropy_gui._sandbox.state import Limits, Sandbox, Stage
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.growing import DEEPEST
from entropy_gui._ui.session.jobs import Job
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.controls import entry, filled_on_show, list_choices

Reshaping = Callable[[Sandbox, Progress], tuple[Sandbox, str]]  # it gives a remark too
_LEAST_SIZES = ((0, False), (2, False), (5, False), (20, False), (100, False), (1, True), (5, True), (10, True))


def show_tree(session: Session) -> None:
    """A stage that shows the tree already stays."""
    if session.view.stage in (Stage.STRIP, Stage.LAB, Stage.GRID):
        session.set_view(stage=Stage.TREE)


def _made_ready(work: Reshaping) -> Reshaping:
    """Another tree may put another feature on the strip, which is then sorted in the background too."""

    def with_sorting(sandbox: Sandbox, progress: Progress) -> tuple[Sandbox, str]:
        reshaped, remark = work(sandbox, progress)
        if is_long(reshaped):
            make_ready(reshaped)
        return reshaped, remark

    return with_sorting


def grow(session: Session, depth: int | None, then: Callable[[], object] = bool) -> None:
    def take(result: tuple[Sandbox, str]) -> None:
        grown, remark = result
        if not remark and grown.root.splits_like(session.sandbox.root):
            remark = _("Nothing to grow: every leaf is pure, deep enough, or cannot be separated.")
        session.edit_with_remark(lambda _sandbox: (grown, remark))
        if depth or session.view.stage is not Stage.STRIP:
            show_tree(session)
        else:
            session.set_view(tree_below=True)
        if not remark:
            then()

    work = _made_ready(lambda sandbox, progress: tree_edits.grow(sandbox, depth, progress))
    session.edit_slowly(_("Growing the tree…"), work, take)


class GrowingSteps:
    """Grows one level for each request. Those that come while a level is growing wait their turn."""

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


def reshape(session: Session, work: Reshaping, then: Callable[[], object] = bool, doing: str = "") -> None:
    """Work out another tree in the background, and take it as one step of undo."""

    def take(result: tuple[Sandbox, str]) -> None:
        session.edit_with_remark(lambda _sandbox: result)
        then()

    session.edit_slowly(doing or _("Growing the tree…"), _made_ready(work), take)


def right_size(session: Session) -> None:
    reshape(session, pruning_edits.right_size, partial(show_tree, session), _("Finding the right size…"))


def set_limits(session: Session, limits: Limits) -> None:
    reshape(session, lambda sandbox, progress: pruning_edits.regrow_within(sandbox, limits, progress))


def fill_depth_menu(session: Session, menu: QMenu) -> None:
    def ask() -> None:
        if depth := dialogs.ask_depth(menu.parentWidget() or menu, DEEPEST):
            grow(session, depth)

    for depth in range(1, 9):
        entry(menu, str(depth), partial(grow, session, depth))
    entry(menu, _("Deeper…"), ask)


def _least_text(least: float, is_percent: bool) -> str:
    if is_percent:
        return _("{share}% of the rows", share=weight_text(least))
    if least != int(least):
        return weight_text(least)
    return ngettext("{n} row", "{n} rows", int(least)) if least else _("Any size")


def _fill_least_sizes(session: Session, menu: QMenu) -> None:
    limits, total = session.sandbox.limits, session.analysis.data.training.weight
    chosen = (limits.least, limits.percent and bool(limits.least))

    def ask() -> None:
        question = _("Give a number of rows such as 20, or a share such as 5%.")
        if text := dialogs.ask_text(menu.parentWidget() or menu, _("Least leaf size"), question):
            try:
                set_limits(session, setting_edits.parse_least(text, limits))
            except UserError as error:
                session.errors.report(error)

    for least, is_percent in sorted({*_LEAST_SIZES, chosen}, key=lambda size: size[::-1]):
        if is_percent or 2 * least <= total or least == limits.least:
            change = partial(set_limits, session, replace(limits, least=float(least), percent=is_percent))
            entry(menu, _least_text(least, is_percent), change, (least, is_percent) == chosen)
    entry(menu, _("Another size…"), ask)


def _fill_tie_winners(session: Session, menu: QMenu) -> None:
    data = session.analysis.data
    names = {k: data.classes.names[k] for k in data.classes.order}
    list_choices(menu, names, lambda k: session.edit_setting(setting_edits.set_tie_winner, k), data.tie_winner or 0)


def fill_growing_rules(session: Session, menu: QMenu) -> None:
    data, limits = session.analysis.data, session.sandbox.limits
    filled_on_show(menu.addMenu(_("Least leaf size")), partial(_fill_least_sizes, session))
    if limits.two_way or not all(data.table.columns[feature].ordered for feature in data.features):
        toggled = replace(limits, two_way=not limits.two_way)
        entry(menu, _("Two-way splits only (CART)"), partial(set_limits, session, toggled), limits.two_way)
    if not data.measure:
        filled_on_show(menu.addMenu(_("A tied leaf says")), partial(_fill_tie_winners, session))
