"""Apply edits to the open document and publish the result. Panels redraw from what is published."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar, TypeVarTuple

from PySide6.QtCore import QObject, Signal

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.readiness import is_long, is_ready, make_ready
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.document_stack import DocumentStack
from entropy_gui._sandbox.history import History
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, Sandbox, View
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.errors import Errors
from entropy_gui._ui.session.jobs import Jobs

P = ParamSpec("P")
T = TypeVar("T")
Ts = TypeVarTuple("Ts")


_SETTING_JOB = "setting"


class Controller(QObject):
    changed = Signal()  # the sandbox or the view
    derived = Signal()  # a result has come in from the background
    opened = Signal()  # another document
    unsaved_changed = Signal()  # what is unsaved may have changed, although the sandbox has not
    input_wanted = Signal()  # asks an editor to enter the text that is being typed in it

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.errors = Errors(self)
        self.jobs = Jobs(self, self.errors.report)
        self.stack = DocumentStack(document)
        self.analysis = Analysis(document.sandbox)
        self.remark = ""  # about the last edit

    @property
    def document(self) -> Document:
        """Return the document that is on screen."""
        return self.stack.top

    @property
    def sandbox(self) -> Sandbox:
        return self.document.sandbox

    @property
    def view(self) -> View:
        return self.document.view

    @property
    def mode(self) -> Mode:
        return mode_of(self.sandbox, self.view)

    def show_top(self, remark: str = "") -> None:
        """Publish the document that a change to the stack has put on top."""
        self.jobs.cancel("edit")
        self.jobs.cancel(_SETTING_JOB)
        self.publish(remark, is_new_document=True)
        self.opened.emit()

    def finish_input(self) -> None:
        """Put all that the user has begun into the document, before it is saved, set aside or closed."""
        self.input_wanted.emit()
        self.finish_setting()
        if self.document.history.in_gesture:
            self.end_gesture()

    def set_typing(self, enter: Callable[[Sandbox], Sandbox] | None) -> None:
        """Count a half-typed cell as unsaved work, given the edit that would enter it. None ends that."""
        if enter or self.stack.typing:
            self.stack.typing = enter
            self.unsaved_changed.emit()

    def finish_setting(self) -> None:
        """Wait for a setting that is still being prepared, so that what the user does next builds on it."""
        self.jobs.finish(_SETTING_JOB)

    def edit(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply an edit, as one step of undo or as part of the gesture that is under way."""
        self.edit_with_remark(lambda sandbox: (change(sandbox, *args, **kwargs), ""))

    def edit_with_remark(self, change: Callable[[Sandbox], tuple[Sandbox, str]]) -> None:
        self.finish_setting()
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
        """Work out an edit in a job. Any other edit meanwhile cancels it, since it began from an older state."""
        self.finish_setting()
        sandbox = self.sandbox
        self.jobs.start("edit", lambda progress: work(sandbox, progress), done, label)

    def edit_setting(
        self, change: Callable[[Sandbox, *Ts], Sandbox], *args: *Ts, then: Callable[[], object] | None = None
    ) -> None:
        """Apply an edit after which the rows must be sorted afresh. If they are many, that is done in a job."""

        def prepare(sandbox: Sandbox, _progress: Progress) -> Sandbox:
            changed = change(sandbox, *args)
            make_ready(changed)
            return changed

        if is_long(self.sandbox):
            self.prepare_setting(_("Sorting…"), prepare, then)
        else:
            self.edit(change, *args)
            if then:
                then()

    def prepare_setting(
        self, label: str, work: Callable[[Sandbox, Progress], Sandbox], then: Callable[[], object] | None = None
    ) -> None:
        """Work out a setting in a job. Unlike `edit_slowly`, a later edit waits for it and does not cancel it."""

        def take(changed: Sandbox) -> None:
            self.edit(lambda _old: changed)
            if then:
                then()

        self.finish_setting()
        self.jobs.cancel("edit")
        sandbox = self.sandbox
        self.jobs.start(_SETTING_JOB, lambda progress: work(sandbox, progress), take, label)

    def navigate(self, change: Callable[Concatenate[Sandbox, P], Sandbox], *args: P.args, **kwargs: P.kwargs) -> None:
        """Look at something else, which is not a step of undo."""
        self.finish_setting()
        state = change(self.sandbox, *args, **kwargs)
        self.once_ready(state, lambda: self._go_to(state))

    def once_ready(self, state: Sandbox, then: Callable[[], object]) -> None:
        """Call `then` as soon as the rows of `state` are sorted. Any other change in the meantime calls it off."""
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
        self.finish_setting()
        self._move_in_history(History.undo)

    def redo(self) -> None:
        self.finish_setting()
        self._move_in_history(History.redo)

    def begin_gesture(self) -> None:
        """Make all edits until `end_gesture` one step of undo."""
        self.finish_setting()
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
        self.document.view = replace(replace(self.view, **changes), untried=False)
        self.changed.emit()

    def publish(self, remark: str = "", analysis: Analysis | None = None, is_new_document: bool = False) -> None:
        old, new = self.analysis.sandbox, self.sandbox
        if old is not new:
            self.jobs.cancel("navigation")
        self.analysis, self.remark = analysis or Analysis(new), remark
        if self.view.untried and not is_new_document and old != new:
            self.document.view = replace(self.view, untried=False)
        if not is_new_document and (old.feature, old.path, old.table) != (new.feature, new.path, new.table):
            self.document.view = replace(self.view, zoom=(0.0, 1.0))
        self.changed.emit()
