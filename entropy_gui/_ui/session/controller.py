"""Applies edits to the open document and publishes the result. Panels redraw from what it publishes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

from PySide6.QtCore import QObject, Signal

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.readiness import is_long, is_ready, make_ready
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, Sandbox, View
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.errors import Errors
from entropy_gui._ui.session.jobs import Jobs

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Controller(QObject):
    changed = Signal()  # the sandbox or the view
    derived = Signal()  # a result has come in from the background
    opened = Signal()  # another document

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.errors = Errors(self)
        self.jobs = Jobs(self, self.errors.report)
        self.document = document
        self.analysis = Analysis(document.sandbox)
        self.remark = ""  # about the last edit

    @property
    def sandbox(self) -> Sandbox:
        return self.document.sandbox

    @property
    def view(self) -> View:
        return self.document.view

    @property
    def mode(self) -> Mode:
        return mode_of(self.sandbox, self.view)

    def open(self, document: Document, remark: str = "") -> None:
        self.jobs.cancel("edit")
        self.document = document
        self.publish(remark, keep_zoom=True)
        self.opened.emit()

    def edit(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """One step of undo, or part of the gesture that is under way."""
        self.edit_with_remark(lambda sandbox: (change(sandbox, *args, **kwargs), ""))

    def edit_with_remark(self, change: Callable[[Sandbox], tuple[Sandbox, str]]) -> None:
        try:
            state, remark = change(self.sandbox)
            analysis = Analysis(state)  # before it is recorded: a state that cannot be scored is never entered
        except UserError as error:
            self.errors.report(error)
            return
        self.jobs.cancel("edit")
        self.document.history.record(state)
        self.publish(remark, analysis=analysis)

    def edit_slowly(self, label: str, work: Callable[[Sandbox, Progress], T], done: Callable[[T], object]) -> None:
        """Any edit in the meantime cancels the work, since it began from an older state."""
        sandbox = self.sandbox
        self.jobs.start("edit", lambda progress: work(sandbox, progress), done, label)

    def edit_setting(
        self, change: Callable[[Sandbox, *Ts], Sandbox], *args: *Ts, then: Callable[[], object] = bool
    ) -> None:
        """An edit after which the rows must be sorted afresh. If they are many, that is done in the background."""

        def prepare(sandbox: Sandbox, _progress: Progress) -> Sandbox:
            make_ready(changed := change(sandbox, *args))
            return changed

        def take(changed: Sandbox) -> None:
            self.edit(lambda _old: changed)
            then()

        if is_long(self.sandbox):
            self.edit_slowly(_("Sorting…"), prepare, take)
        else:
            self.edit(change, *args)
            then()

    def navigate(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """Look at something else, which is no step of undo."""
        state = change(self.sandbox, *args, **kwargs)
        self.once_ready(state, lambda: self._go_to(state))

    def once_ready(self, state: Sandbox, then: Callable[[], object]) -> None:
        """At once, unless many rows have to be sorted first. Any other change in the meantime calls it off."""
        self.jobs.cancel("navigation")
        if is_ready(state):
            then()
        else:
            self.jobs.start("navigation", lambda _progress: make_ready(state), lambda _nothing: then(), _("Sorting…"))

    def _go_to(self, state: Sandbox, remark: str = "") -> None:
        if (state.hidden, state.path) != (self.sandbox.hidden, self.sandbox.path):
            self.jobs.cancel("edit")
        self.document.history.present = state
        self.publish(remark)

    def undo(self) -> None:
        self._move_in_history(History.undo)

    def redo(self) -> None:
        self._move_in_history(History.redo)

    def begin_gesture(self) -> None:
        """Until it ends, all edits are one step of undo."""
        self.document.history.begin()

    def end_gesture(self, keep: bool = True) -> None:
        self._move_in_history(lambda history: history.end(keep))

    def _move_in_history(self, move: Callable[[History], None]) -> None:
        before = self.sandbox
        move(self.document.history)
        if self.sandbox is not before:
            self.jobs.cancel("edit")
        self.publish()

    def set_view(self, **changes: Any) -> None:
        self.document.view = replace(self.view, **changes)
        self.changed.emit()

    def publish(self, remark: str = "", analysis: Analysis | None = None, keep_zoom: bool = False) -> None:
        old, new = self.analysis.sandbox, self.sandbox
        if old is not new:
            self.jobs.cancel("navigation")
        self.analysis, self.remark = analysis or Analysis(new), remark
        if not keep_zoom and (old.feature, old.path, old.table) != (new.feature, new.path, new.table):
            self.document.view = replace(self.view, zoom=(0.0, 1.0))
        self.changed.emit()
