"""The bytes of a file, or the reason why there are none."""

import stat
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._files.reading import limits
from entropy_gui._i18n import _


def read_bytes(path: Path, at_most: int = -1) -> bytes:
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
