"""Keep a copy of unsaved work while the program runs. A copy that outlives its lock is left from a crash."""

import logging
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from entropy_gui._errors import UserError
from entropy_gui._files import recovery_copy, saved
from entropy_gui._files.atomic import clear_stale_drafts
from entropy_gui._files.recovery_copy import RecoveryCopy
from entropy_gui._home import home
from entropy_gui._i18n import _
from entropy_gui._ui.session.session import Session

_PAUSE = 500  # milliseconds from a change to its copy
_JOB = "recovery"
_log = logging.getLogger(__name__)


def _lock(copy: Path) -> QLockFile | None:
    """Lock a copy, or return None if another window owns it. The lock is released with its last reference."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._folder = home() / "recovery"
        self._copy: RecoveryCopy | None = None
        self._lock: QLockFile | None = None
        self._copied: list[object] | None = None  # the scenes and states that the copy holds
        self._restored: tuple[Path, QLockFile | None] | None = None
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self.copy_now)
        session.changed.connect(self.schedule)
        session.unsaved_changed.connect(self.schedule)

    def left_behind(self) -> Path | None:
        """Return the newest copy that no running program owns, and delete what a crash left half written."""
        for folder in (home(), self._folder):
            clear_stale_drafts(folder, own_folder=True)
        times = {}
        with suppress(OSError):  # the first write says what is wrong with the folder
            for copy in list(self._folder.iterdir()):
                if copy.suffix in (saved.SUFFIX, recovery_copy.SUFFIX) and _lock(copy):
                    if (time := recovery_copy.written_at(copy)) is None:
                        recovery_copy.delete(copy)
                    else:
                        times[copy] = time
        return max(times, key=times.__getitem__, default=None)

    def discard(self, copy: Path) -> None:
        """Delete a copy, unless another window has restored it meanwhile."""
        if _lock(copy):
            recovery_copy.delete(copy)

    def adopt(self, copy: Path) -> None:
        """Keep a restored copy until this window has written its own, so that the work is never without one."""
        self._restored = copy, _lock(copy)
        self.copy_now()

    def schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def copy_now(self) -> None:
        """Bring the copy up to date, or delete it if no work is unsaved."""
        stack = self._session.stack
        if not stack.unsaved():
            self.drop()
        elif stack.top.history.in_gesture or _JOB in self._session.jobs.running:
            self.schedule()  # a write is never interrupted, or steady work would never be copied
        else:
            own, scenes = stack.with_typing(stack.own), stack.scenes_with_changes()
            held = [own, stack.scenes, *(scene.sandbox for scene in scenes)]
            if held != self._copied:
                self._copied = held
                self._write(saved.Contents(own, stack.own.view, scenes))

    def _write(self, contents: saved.Contents) -> None:
        copy = self._copy = self._copy or RecoveryCopy(self._folder / f"{uuid.uuid4().hex}{recovery_copy.SUFFIX}")
        with suppress(OSError):  # the write fails too, and says why
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock = self._lock or _lock(copy.folder)
        self._session.jobs.start(
            _JOB,
            lambda progress: copy.write(contents, progress),
            lambda _nothing: self._drop_restored(),
            failed=self._warn,
        )

    def _warn(self, error: Exception) -> None:
        self._copied = None
        if not self._warned:
            self._warned, cause = True, error.__cause__ or error
            _log.warning("No recovery copy", exc_info=error)
            reason = cause.strerror if isinstance(cause, OSError) and cause.strerror else repr(cause)
            headline = _("No recovery copy can be kept in “{path}”: {reason}.", path=str(self._folder), reason=reason)
            self._session.errors.report(UserError(headline, _("Save often: a crash would lose what is not saved.")))

    def _drop_restored(self) -> None:
        if self._restored:
            recovery_copy.delete(self._restored[0])
            self._restored = None

    def drop(self) -> None:
        self._timer.stop()
        self._session.jobs.cancel(_JOB)
        self._drop_restored()
        if self._copy:
            self._copy.delete()
        self._copy = self._copied = self._lock = None
