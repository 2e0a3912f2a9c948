"""Read a source's bytes, or say why they cannot be read."""

import gzip
import io
import stat
import sys
import zlib
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.signatures import GZIP
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import STANDARD_INPUT


def read_bytes(name: str, at_most: int = -1) -> bytes:
    """Return the content of a file or of standard input, unpacked if it is gzipped."""
    if name == STANDARD_INPUT:
        data = _standard_input()
    elif (data := _file_bytes(Path(name), at_most)).startswith(GZIP) and at_most >= 0:
        data = _file_bytes(Path(name), -1)
    if not data.startswith(GZIP):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            if at_most >= 0:
                return file.read(at_most)
            # Measured first, so that a file past the limit never fills the memory.
            limits.check_unpacked_size(file.seek(limits.MAX_BYTES + 1))
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise UserError(_("The compressed file is damaged or cut short."), _("Get a new copy of it.")) from error


def _standard_input() -> bytes:
    if sys.stdin is None or sys.stdin.isatty():
        raise UserError(_("Nothing is piped to standard input."), _("Name a file, or pipe a table in."))
    data = io.BytesIO()
    while piece := sys.stdin.buffer.read(2**24):
        data.write(piece)
        limits.check_size(data.tell())
    return data.getvalue()


def _file_bytes(path: Path, at_most: int) -> bytes:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise UserError(_("“{name}” is a folder.", name=str(path)), _("Choose a file inside it."))
        if not stat.S_ISREG(status.st_mode):
            raise UserError(
                _("“{name}” is not an ordinary file.", name=str(path)), _("Save the table to a file and open that.")
            )
        limits.check_size(status.st_size)
        with path.open("rb") as file:
            return file.read(at_most)
    except (FileNotFoundError, NotADirectoryError, ValueError) as error:
        raise UserError(_("There is no file “{name}”.", name=str(path)), _("Check its name and folder.")) from error
    except PermissionError as error:
        raise UserError(
            _("There is no permission to read “{name}”.", name=str(path)),
            _("Close it in other programs, or open a copy of it."),
        ) from error
    except OSError as error:
        raise UserError(
            _("“{name}” could not be read: {reason}.", name=str(path), reason=error.strerror or error),
            _("Check that its drive is connected, or open a copy of it."),
        ) from error
