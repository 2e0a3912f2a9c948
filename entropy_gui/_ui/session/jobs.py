"""Work off the interface thread. A result that is no longer wanted is never delivered."""

import gc
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from entropy_gui._scoring.progress import Cancelled, Progress

T = TypeVar("T")


@dataclass(eq=False)
class Job:
    name: str
    label: str
    done: Callable[[Any], object]
    failed: Callable[[Exception], object]
    share: float = 0.0
    cancelled: bool = False

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


class Jobs(QObject):
    """Each name has one job at most: starting another cancels the first."""

    changed = Signal()
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject, failed: Callable[[Exception], object]) -> None:
        super().__init__(parent)
        self.running: dict[str, Job] = {}
        self._threads: dict[Job, threading.Thread] = {}
        self._failed = failed
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._threads

    def start(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        label: str = "",
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """A job with a label shows its progress and can be cancelled by the user."""
        self.cancel(name)
        job = self.running[name] = Job(name, label, done, failed or self._failed)
        gc.disable()  # a collection that a worker set off would destroy Qt objects on the wrong thread
        self._threads[job] = threading.Thread(target=self._run, args=(job, work), name=f"job-{name}")
        self._threads[job].start()
        self.changed.emit()

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        try:
            self._ended.emit(job, work(job.report), None)
        except Exception as error:
            self._ended.emit(job, None, error)

    def _deliver(self, job: Job, result: object, error: Exception | None) -> None:
        if thread := self._threads.pop(job, None):
            thread.join()
        if self.idle:
            gc.enable()
        if job.cancelled:
            return
        del self.running[job.name]
        self.changed.emit()
        if error is None:
            job.done(result)
        else:
            job.failed(error)

    def cancel(self, name: str) -> None:
        if job := self.running.pop(name, None):
            job.cancelled = True
            self.changed.emit()

    def stop(self, finishing: tuple[str, ...] = ()) -> None:
        """Wait for the jobs that are to finish, and cancel the others. Nothing is delivered afterwards."""
        for name in sorted(self.running, key=finishing.__contains__):
            if name in finishing:
                self._threads[self.running[name]].join()
            self.cancel(name)
        while self._threads:
            self._threads.popitem()[1].join()
        gc.enable()
