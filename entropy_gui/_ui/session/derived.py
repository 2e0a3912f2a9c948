"""A result that follows from the sandbox: derived in the background if it is slow, and dropped once it is stale."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.session.controller import Controller

T = TypeVar("T")
INSTANT_CELLS = 400_000  # less work than this is done on the spot, so that nothing flickers


class Derived(Generic[T]):
    """Work starts when `value` is first read. The controller's `derived` signal tells when a slow result is in."""

    def __init__(
        self,
        controller: Controller,
        job: str,
        work: Callable[[Analysis, Progress], T],
        holds: Callable[[Analysis, Analysis], bool],
        cells: Callable[[Analysis], int],
        after: "Derived[Any] | None" = None,
    ) -> None:
        """`holds(old, new)` says whether a result for the old state is true of the new; `cells` estimates the work.

        One that comes `after` another result is in no hurry. It waits for that, and for the end of any drag, and
        starts when it is next read.
        """
        self._after = after
        self._controller, self._job, self._work, self._holds, self._cells = controller, job, work, holds, cells
        self._analysis: Analysis | None = None  # the state that the value, or the running job, is true of
        self._value: T | None = None
        controller.changed.connect(self._drop_if_stale)

    @property
    def value(self) -> T | None:
        """None while it is being worked out."""
        self.start()
        return self._value

    def start(self) -> None:
        self._drop_if_stale()
        if self._analysis is None and (self._after is None or (self._after.value is not None and not self._dragging)):
            self._analysis = analysis = self._controller.analysis
            if self._cells(analysis) <= INSTANT_CELLS:
                self._value = self._work(analysis, unwatched)
            else:
                self._controller.jobs.start(self._job, partial(self._work, analysis), self._take)

    @property
    def _dragging(self) -> bool:
        return self._controller.document.history.in_gesture

    def _drop_if_stale(self) -> None:
        old, new = self._analysis, self._controller.analysis
        if old is None or old is new:
            return
        gives_way = self._after is not None and self._value is None and self._dragging
        if self._holds(old, new) and not gives_way:
            self._analysis = new
        else:
            self._analysis = self._value = None
            self._controller.jobs.cancel(self._job)

    def _take(self, value: T) -> None:
        self._value = value
        self._controller.derived.emit()
