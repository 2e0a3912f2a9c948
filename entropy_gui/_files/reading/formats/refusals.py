"""Refuse a file that cannot be read, naming its format and what to do about it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from entropy_gui._errors import UserError
from entropy_gui._i18n import N_, _
from entropy_gui._scoring.progress import Cancelled

UNPACK = N_("Unpack it, and open the table inside.")
COPY_TABLE = N_("Copy the table out of it and paste it here, or save the table as CSV.")
EXPORT = N_("Export the table as CSV from the program that made it, and open that.")
_TYPE_IN = N_("A picture of a table cannot be read. Type the table in, or open the file that it came from.")

# For each piece of advice, the formats that it is for, with their first bytes.
_SIGNATURES = {
    UNPACK: {
        "7-Zip": rb"7z\xbc\xaf",
        "RAR": rb"Rar!\x1a",
        "bzip2": rb"BZh[1-9]1AY&SY",
        "XZ": rb"\xfd7zXZ",
        "Zstandard": rb"\x28\xb5\x2f\xfd",
        "tar": rb".{257}ustar[\0 ].?\0",
    },
    COPY_TABLE: {"PDF": rb"%PDF-\d", "RTF": rb"\{\\rtf", "MHTML": rb"MIME-Version: ?1"},
    EXPORT: {
        "SQLite": rb"SQLite format 3\0",
        "DuckDB": rb".{8}DUCK.\0",
        "Access": rb"\0\x01\0\0Standard ",
        "R": rb"RD[ABX][23]\n|[BX]\n\0\0\0[\x02\x03]",
        "MATLAB": rb"MATLAB \d\.\d MAT-file",
        "HDF5": rb"\x89HDF",
        "NumPy": rb"\x93NUMPY",
        "Python pickle": rb"\x80[\x02-\x05][\x95c}\](]",
        "Avro": rb"Obj\x01",
    },
    _TYPE_IN: {"PNG": rb"\x89PNG", "JPEG": rb"\xff\xd8\xff", "GIF": rb"GIF8[79]a", "WebP": rb"RIFF.{4}WEBP"},
}


def refusal(format_name: str, advice: str) -> UserError:
    return UserError(_("This is a file in {format} format, which cannot be opened.", format=format_name), _(advice))


def refuse_other_formats(data: bytes) -> None:
    """Raise UserError if the bytes begin like a format that is known and cannot be read."""
    for advice, signatures in _SIGNATURES.items():
        for format_name, signature in signatures.items():
            if re.match(signature, data, re.DOTALL):
                raise refusal(format_name, advice)


@contextmanager
def refusing_damaged(format_name: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into a UserError."""
    try:
        yield
    except (UserError, Cancelled, MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # each library has errors of its own, and a panic in Rust is not an Exception
        raise UserError(
            _("The {format} file is damaged, cut short or protected by a password.", format=format_name),
            _("Get a new copy of it, or save the table as CSV."),
        ) from error
