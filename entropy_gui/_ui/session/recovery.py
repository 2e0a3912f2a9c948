"""A copy of unsaved work, kept while the program runs. One that outlives its lock is left from a crash."""

import logging
import uuid
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from entropy_gui._files import saved
from entropy_gui._files.preferences import home
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session

_PAUSE = 1_500  # milliseconds from a change to its copy
_CELLS_PER_MILLISECOND = 500  # a large table is copied less often
_log = logging.getLogger(__name__)


def _lock(path: Path) -> QLockFile | None:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, session: Session, unsaved: Callable[[], Document | None]) -> None:
        super().__init__(session)
        self._session, self._unsaved = session, unsaved
        self.path = home() / "recovery" / f"{uuid.uuid4().hex}{saved.SUFFIX}"
        self._lock: QLockFile | None = None
        self._copied: Sandbox | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.copy_now)
        session.changed.connect(self._schedule)

    def left_behind(self) -> Path | None:
        """The newest copy that no running program owns."""
        copies = sorted(self.path.parent.glob(f"*{saved.SUFFIX}"), key=lambda path: -path.stat().st_mtime)
        return next((path for path in copies if path != self.path and _lock(path)), None)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            table = self._session.sandbox.table
            self._timer.start(_PAUSE + table.row_count * len(table.columns) // _CELLS_PER_MILLISECOND)

    def copy_now(self) -> None:
        document = self._unsaved()
        if document is None:
            self.drop()
        elif document.history.in_gesture:
            self._schedule()
        elif document.sandbox is not self._copied:
            sandbox, view = document.sandbox, document.view
            self._copied = sandbox
            self._session.jobs.start(
                "recovery", lambda progress: self._write(sandbox, view, progress), bool, failed=_log.warning
            )

    def _write(self, sandbox: Sandbox, view: View, progress: Progress) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or _lock(self.path)
        saved.save(self.path, sandbox, view, progress)

    def adopt(self, copy: Path) -> None:
        """Take over a restored copy, so that the work is never without one."""
        self._lock = self._lock or _lock(self.path)
        copy.replace(self.path)

    def drop(self) -> None:
        self._timer.stop()
        self._session.jobs.cancel("recovery")
        self._copied = None
        if self._lock:
            self.path.unlink(missing_ok=True)
            self._lock.unlock()
            self._lock = None
