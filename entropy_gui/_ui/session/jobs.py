"""Run work off the interface thread. A result that is no longer wanted is never delivered."""

import threading
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal

from entropy_gui._files.atomic import writing_progress
from entropy_gui._scoring.progress import Cancelled, Progress
from entropy_gui._tuning import (
    collect_all_garbage,
    collect_young_garbage,
    collector_paused,
    lower_thread_priority,
    return_freed_memory,
)
from entropy_gui._ui.widgets.guard import guarded

T = TypeVar("T")
_LONGEST_PAINT = 0.25  # seconds
_AFTER_PAINTING = Qt.EventPriority.LowEventPriority.value - 1  # Qt posts its requests to paint at low priority
_COLLECTION_INTERVAL = 500  # milliseconds


@dataclass(eq=False)
class Job:
    name: str
    label: str
    done: Callable[[Any], object] | None
    failed: Callable[[Exception], object]
    writes: Path | None = None
    began: float = field(default_factory=time.monotonic)
    share: float = 0.0
    cancelled: bool = False
    result: object = None
    error: Exception | None = None
    may_begin: threading.Event = field(default_factory=threading.Event)

    def report(self, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.share = share


def _join(threads: list[threading.Thread]) -> None:
    for thread in threads:
        thread.join()


@guarded
class Jobs(QObject):
    """Each name has one job at most: starting another cancels the first. Only the user cancels a `write`."""

    changed = Signal()
    _ended = Signal(object)

    def __init__(self, parent: QObject, failed: Callable[[Exception], object]) -> None:
        super().__init__(parent)
        self.running: dict[str, Job] = {}
        self.after_writes: Callable[[], object] | None = None  # called once none is left, unless one fails
        self._threads: dict[Job, threading.Thread] = {}
        self._failed = failed
        self._while_busy = ExitStack()
        self._collector = QTimer(self, interval=_COLLECTION_INTERVAL)
        self._collector.timeout.connect(collect_young_garbage)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._threads

    @property
    def writes(self) -> list[Job]:
        return [job for job in self.running.values() if job.writes]

    def start(
        self,
        name: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        label: str = "",
        failed: Callable[[Exception], object] | None = None,
    ) -> None:
        """Run `work` on a thread and hand its result to `done`. With a label, the user sees it and can cancel it."""
        self.cancel(name)
        self._begin(Job(name, label, done, failed or self._failed), work)

    def write(
        self,
        path: Path,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        label: str,
        failed: Callable[[Exception], object],
    ) -> None:
        """Write a file on a thread. Writes to one file take turns, so that the last one asked for stays."""
        earlier = [thread for job, thread in self._threads.items() if job.writes == path]

        def in_turn(progress: Progress) -> T:
            _join(earlier)
            progress(0)
            writing_progress.set(progress)
            return work(progress)

        self._begin(Job(uuid.uuid4().hex, label, done, failed, path), in_turn)

    def give_back_memory(self) -> None:
        """Free what is no longer used, once the jobs that may still hold it have ended."""
        earlier = list(self._threads.values())

        def collect(_nothing: object) -> None:
            collect_all_garbage()
            self.start("tidying", lambda _progress: return_freed_memory())

        self.start("tidying", lambda _progress: _join(earlier), collect)

    def _begin(self, job: Job, work: Callable[[Progress], object]) -> None:
        self.running[job.name] = job
        if self.idle:
            self._while_busy.enter_context(collector_paused())
            self._while_busy.callback(self._collector.stop)
            self._collector.start()
        self._threads[job] = threading.Thread(target=self._run, args=(job, work), name=f"job-{job.name}")
        self._threads[job].start()
        QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), _AFTER_PAINTING)
        self.changed.emit()

    def customEvent(self, event: QEvent) -> None:
        """Let the waiting jobs begin, now that the window has painted. They would have slowed that down."""
        for job in self._threads:
            job.may_begin.set()

    def _run(self, job: Job, work: Callable[[Progress], object]) -> None:
        lower_thread_priority()
        job.may_begin.wait(_LONGEST_PAINT)
        try:
            job.result = work(job.report)
        except Exception as error:
            job.error = error
        self._ended.emit(job)

    def finish(self, name: str) -> None:
        """Wait for the job of this name, if there is one, and deliver its result now."""
        if job := self.running.get(name):
            job.may_begin.set()
            self._deliver(job)

    def _deliver(self, job: Job) -> None:
        if job not in self._threads:  # `finish` or `stop` came first
            return
        self._threads.pop(job).join()
        if self.idle:
            self._while_busy.close()
        if job.cancelled:
            return
        del self.running[job.name]
        if job.error is not None and job.writes:
            self.after_writes = None
        self.changed.emit()
        if job.error is not None:
            job.failed(job.error)
        elif job.done:
            job.done(job.result)
        self._go_on_if_written()

    def _go_on_if_written(self) -> None:
        if self.after_writes and not self.writes:
            then, self.after_writes = self.after_writes, None
            then()

    def cancel(self, name: str) -> None:
        if job := self.running.pop(name, None):
            job.cancelled = True
            job.may_begin.set()
            self.changed.emit()
            self._go_on_if_written()

    def stop(self) -> None:
        """Cancel every job and wait for its thread. Nothing is delivered afterwards."""
        self.after_writes = None
        for name in list(self.running):
            self.cancel(name)
        while self._threads:
            self._threads.popitem()[1].join()
        self._while_busy.close()
