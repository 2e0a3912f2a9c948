"""Write and read the .entropy file, a ZIP archive of one JSON document and the raw columns. See docs/files.md."""

import zipfile
import zlib
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from entropy_gui._errors import UserError
from entropy_gui._files.atomic import refuse_source, replacing
from entropy_gui._files.saved.contents import Arrays, Contents, contents_from, document_of
from entropy_gui._files.saved.migrations import VERSION, Json, migrated
from entropy_gui._files.zipped import open_archive
from entropy_gui._i18n import _
from entropy_gui._sandbox.scene import Scenes
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.progress import Progress, unwatched

SUFFIX = ".entropy"
FORMAT = "entropy-gui"
_DOCUMENT = "sandbox.json"
_MAX_BYTES = 16 * 2**30  # unpacked: a 2 GB text table at eight bytes a cell, twice over
_MAX_DOCUMENT_BYTES = 2 * 2**30
_DEFLATED_ROWS = 100_000  # measurements barely shrink, so large tables are stored as they are, which is quick
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, ArithmeticError, RuntimeError)
DAMAGE = (*_DAMAGE, msgspec.MsgspecError, AttributeError, OSError)


def is_saved(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save(
    path: Path, sandbox: Sandbox, view: View, progress: Progress = unwatched, scenes: Scenes = ()
) -> tuple[str, ...]:
    """Write a file that is known to open, and return a sentence on each repair that this took."""
    tables = {sandbox.table, *(scene.sandbox.table for scene in scenes)}
    for table in tables:
        if table.source:
            refuse_source(path, table)
    text, arrays = _encoded(Contents(sandbox, view, scenes))
    reopened = _reopened(text, arrays, path.name)
    if reopened.repairs:
        text, arrays = _encoded(reopened)
    packing = zipfile.ZIP_DEFLATED if max(table.row_count for table in tables) <= _DEFLATED_ROWS else zipfile.ZIP_STORED
    with replacing(path) as file, zipfile.ZipFile(file, "w", packing) as archive:
        archive.writestr(_DOCUMENT, text)
        for done, (name, array) in enumerate(arrays.items()):
            progress(done / len(arrays))
            archive.writestr(name, array.view(np.uint8).data)
    return reopened.repairs


def _encoded(contents: Contents) -> tuple[bytes, Arrays]:
    document, arrays = document_of(contents)
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, **document}), arrays


def _reopened(text: bytes, arrays: Arrays, name: str) -> Contents:
    """Read what is about to be written, just as opening the file will."""
    _check_size(len(text), len(text) + sum(array.nbytes for array in arrays.values()), name)
    try:
        return contents_from(decoded(text, name), lambda member, _dtype: arrays[member])
    except DAMAGE as error:
        raise UserError(
            _("“{name}” was not saved, because its table could not have been opened again.", name=name),
            _("An earlier file of that name is unchanged. Export the table as CSV to keep its rows."),
        ) from error


def _check_size(document_bytes: int, all_bytes: int, name: str) -> None:
    if document_bytes > _MAX_DOCUMENT_BYTES or all_bytes > _MAX_BYTES:
        raise UserError(_("“{name}” unpacks to more than a saved sandbox can hold.", name=name))


def fingerprint(path: Path) -> tuple[int, ...] | None:
    """Return the checksums that tell one save from another, or None if there is no file. Syncing leaves them alone."""
    try:
        with zipfile.ZipFile(path) as archive:
            return tuple(member.CRC for member in archive.infolist())
    except FileNotFoundError:
        return None
    except DAMAGE:
        return ()


def load(path: Path, progress: Progress = unwatched) -> tuple[Sandbox, View]:
    return load_contents(path, progress)[:2]


def load_contents(path: Path, progress: Progress = unwatched) -> Contents:
    try:
        with path.open("rb") as file:
            try:
                return _unpack(open_archive(file), path.name, progress)
            except DAMAGE as error:
                raise UserError(
                    _("“{name}” is damaged, or is not a saved sandbox.", name=path.name),
                    _("Try another copy of it, or open the original table."),
                ) from error
    except OSError as error:
        raise UserError(
            _("“{path}” cannot be opened: {reason}.", path=str(path), reason=error.strerror or str(error))
        ) from error


def decoded(data: bytes, name: str) -> Json:
    """Return the JSON document, if it is one that this version can read."""
    document: Json = msgspec.json.decode(data)
    if document["format"] != FORMAT or document["version"] < 1:
        raise ValueError("another format")
    if document["version"] > VERSION:
        raise UserError(
            _("“{name}” was saved by a newer version of entropy-gui.", name=name), _("Update entropy-gui to open it.")
        )
    return document


def _unpack(archive: zipfile.ZipFile, name: str, progress: Progress) -> Contents:
    members = archive.infolist()
    _check_size(archive.getinfo(_DOCUMENT).file_size, sum(member.file_size for member in members), name)
    document = decoded(archive.read(_DOCUMENT), name)
    place = {member.filename: i for i, member in enumerate(members)}

    def array(member: str, dtype: str) -> NDArray[Any]:
        progress(place[member] / len(members))
        return np.frombuffer(archive.read(member), dtype)

    return contents_from(migrated(document), array)
