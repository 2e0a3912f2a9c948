"""Write a file so that it is either whole or untouched, and never over the user's data."""

import errno
import os
import re
import shutil
import stat
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._scoring.progress import Progress, unwatched

_DRAFT = re.compile(r"\.(?P<program>entropy-gui-)?[0-9a-f]{32}\.part")
_UNLOCKED_SECONDS = 2  # covers the moments before a draft is locked and after it is closed
_UNNAMED_SECONDS = 60  # version 0.1 neither named nor locked its drafts
# Set by a thread whose writing can be cancelled. It is asked last of all, whatever the writer has reported before.
writing_progress: ContextVar[Progress] = ContextVar("writing_progress", default=unwatched)


def refuse_source(path: Path, table: Table, opened_from: Path | None = None) -> None:
    """Refuse to write over the file that the data came from.

    A saved sandbox keeps its source's name but not its folder, so there the name alone is protected.
    """
    sources = [opened_from] if opened_from else []
    if table.source and table.source.path:
        sources.append(Path(table.source.path))
    elif not table.built_in:
        sources.append(path.parent / table.name)
    for source in sources:
        with suppress(OSError):  # one of the two does not exist, so they are not the same
            if path.samefile(source):
                raise UserError(
                    _("“{name}” is the file that the data came from, and is never overwritten.", name=path.name),
                    _("Choose another name."),
                )


class FileInUse(UserError):
    """Another program holds the file open, so the same write may succeed in a moment."""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a new file beside the path, which takes the path's place only once it is complete."""
    final = Path(os.path.realpath(path))
    draft = final.parent / f".entropy-gui-{uuid.uuid4().hex}.part"
    clear_stale_drafts(final.parent)
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # a file system without locks, where no draft is ever taken to be stale
                _lock(file)
            if final.exists():
                with _unless_in_use(final):
                    final.open("ab").close()  # a rename would replace even a read-only file
                shutil.copymode(final, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        writing_progress.get()(1)
        with _unless_in_use(final):
            draft.replace(final)
    except OSError as error:
        raise UserError(
            _("“{path}” cannot be written: {reason}.", path=str(path), reason=error.strerror or str(error)),
            _("Choose another folder or make room. An earlier file of that name is unchanged."),
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def _unless_in_use(path: Path) -> Iterator[None]:
    """Raise FileInUse where Windows denies access to a writable file, as it does while the file is open elsewhere."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EBUSY) and path.is_file() and os.access(path, os.W_OK):
            raise FileInUse(
                _("“{name}” cannot be replaced while another program has it open.", name=path.name),
                _("Close it there, then try again."),
            ) from error
        raise


def _lock(file: BinaryIO) -> None:
    """Lock the file until it is closed or its process dies. Windows needs no lock, since it deletes no open file."""
    if sys.platform != "win32":
        import fcntl  # Windows has no such module

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def clear_stale_drafts(folder: Path, own_folder: bool = False) -> None:
    """Delete what a crash left half written. Drafts without the program's name go only from its own folders."""
    with suppress(OSError):
        for draft in folder.glob(".*.part"):
            match = _DRAFT.fullmatch(draft.name)
            if match and (match["program"] or own_folder):
                with suppress(OSError):  # it is being written, or is another user's
                    _delete_if_stale(draft, _UNLOCKED_SECONDS if match["program"] else _UNNAMED_SECONDS)


def _delete_if_stale(draft: Path, seconds: float) -> None:
    status = draft.lstat()
    if stat.S_ISREG(status.st_mode) and time.time() - status.st_mtime > seconds:
        with draft.open("r+b") as file:
            _lock(file)
        draft.unlink()
