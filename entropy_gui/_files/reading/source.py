"""A source's bytes and read options, or the reason why they cannot be used."""

import stat
from dataclasses import replace
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._files.reading import limits
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import ReadOptions

_SEPARATOR_NAMES = {"\\t": "\t", "tab": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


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


def checked(options: ReadOptions) -> ReadOptions:
    """The same options, with a separator that was given by name spelled out."""
    if options.encoding is not None:
        try:
            "x".encode(options.encoding)
        except (LookupError, ValueError) as error:
            raise UserError(
                _("There is no encoding called “{name}”.", name=options.encoding),
                _("Try utf-8, utf-16, gb18030 or cp1252."),
            ) from error
    separator = options.separator
    if separator is not None:
        separator = _SEPARATOR_NAMES.get(separator.lower(), separator)
        if len(separator) != 1 or separator == '"' or not (separator.isprintable() or separator in "\t\x01\x1f"):
            raise UserError(
                _("“{text}” cannot be a separator.", text=separator),
                _("Give one character, such as a comma, a semicolon or a tab."),
            )
    if options.decimal not in (None, ".", ","):
        raise UserError(_("“{text}” cannot be a decimal mark.", text=options.decimal), _("Give a point or a comma."))
    if options.header_row is not None and options.header_row < 0:
        raise UserError(_("The header row cannot be negative."), _("Give its line number, or 0 for no header."))
    return replace(options, separator=separator)
