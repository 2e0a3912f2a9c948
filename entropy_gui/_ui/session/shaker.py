"""Run the work of Shake in the background, and hand each instalment to the views as it comes."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar, cast

from PySide6.QtCore import QObject, Qt, Signal

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.shakes import shakes_of
from entropy_gui._sandbox.shaking.cuts import ShakenCuts, shaken_cuts
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.state import Stage
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.session.session import Session

_JOB = "shake"
_INSTANT_CELLS = 20_000  # on a smaller table, the first instalment is worked out on the spot
_BRIEF_CELLS = 2_500  # on a smaller table, the work is so brief that a line of progress would only jolt the view
_KEPT_RUNS = 3  # so that the switch between bagging and a random forest finds the other one


class Instalment(Protocol):
    @property
    def is_complete(self) -> bool: ...


T = TypeVar("T", bound=Instalment)


@dataclass(eq=False)
class _Run:
    key: object  # all that the work depends on
    latest: Any = None

    @property
    def is_complete(self) -> bool:
        return self.latest is not None and self.latest.is_complete


class Shaker(QObject):
    """One run is under way at a time. If the user cancels it, what it has shown stays, until `resume`."""

    _arrived = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._runs: deque[_Run] = deque(maxlen=_KEPT_RUNS)
        self._current: _Run | None = None
        self._arrived.connect(self._take, Qt.ConnectionType.QueuedConnection)
        session.changed.connect(self._forget_if_put_away)

    def latest(self, key: object, work: Callable[[Progress], Iterator[T]]) -> T | None:
        """Return the latest instalment of some work, and start that if it is new. `derived` tells of the next."""
        if self._current is None or self._current.key != key:
            self._start(key, work)
        assert self._current is not None
        return cast(T | None, self._current.latest)

    def finished(self, key: object) -> Any:
        """Return the last instalment of recent work that ran to its end, or else None."""
        return next((run.latest for run in self._runs if run.is_complete and run.key == key), None)

    @property
    def was_cancelled(self) -> bool:
        return self._current is not None and not self._current.is_complete and _JOB not in self._session.jobs.running

    def resume(self) -> None:
        """Let the next view that asks start the work again. The resamples that are done are not drawn twice."""
        self._current = None
        self._session.derived.emit()

    def _start(self, key: object, work: Callable[[Progress], Iterator[Instalment]]) -> None:
        session = self._session
        self._current = run = _Run(key, self.finished(key))
        session.jobs.cancel(_JOB)
        if run.is_complete:
            return
        self._runs.append(run)
        cells = session.sandbox.table.row_count * len(session.analysis.data.features)
        if cells <= _INSTANT_CELLS:
            run.latest = next(work(unwatched))

        def deliver(progress: Progress) -> None:
            for instalment in work(progress):
                self._arrived.emit(run, instalment)

        if not run.is_complete:
            session.jobs.start(_JOB, deliver, label=_("Shaking…") if cells > _BRIEF_CELLS else "")

    def _take(self, run: _Run, instalment: Instalment) -> None:
        run.latest = instalment
        if run is self._current:
            self._session.derived.emit()

    def _forget_if_put_away(self) -> None:
        if self._current is not None and not is_shaken(self._session.sandbox, self._session.view):
            self._current = None
            self._runs.clear()
            self._session.jobs.cancel(_JOB)


def is_shaken_on(session: Session, stage: Stage) -> bool:
    """Tell whether this view is on the stage and shaken."""
    return session.view.stage is stage and is_shaken(session.sandbox, session.view)


def strip_shakes(session: Session) -> ShakenCuts | None:
    """Return the shakes of the strip so far, or None if it is not shaken or none is ready."""
    if not is_shaken_on(session, Stage.STRIP):
        return None
    sandbox, wanted = session.sandbox, session.view.shakes
    key = (Stage.STRIP, shakes_of.key(sandbox), sandbox.feature, wanted)
    return session.part(Shaker).latest(key, partial(shaken_cuts, sandbox, wanted))
