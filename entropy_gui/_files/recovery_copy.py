"""Keep a copy of a sandbox in a folder. Each column is written once, so a change costs little on any table."""

import hashlib
import shutil
import threading
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.atomic import replacing
from entropy_gui._files.saved.archive import DAMAGE, FORMAT, decoded
from entropy_gui._files.saved.contents import Contents, contents_from, document_of
from entropy_gui._files.saved.migrations import VERSION, migrated
from entropy_gui._i18n import _
from entropy_gui._scoring.progress import Progress, unwatched

SUFFIX = ".copy"
_STATE = "state.json"  # names the other files, and is replaced last, so the folder is whole at every moment
_SOON_DELETED_BYTES = 2**26


class RecoveryCopy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        # File names by the array's place in memory. The array is held, so that no other can take that place.
        self._written: dict[tuple[int, int], tuple[str, NDArray[Any]]] = {}
        self._writing = threading.Lock()
        self._deleted = False

    def write(self, contents: Contents, progress: Progress = unwatched) -> None:
        try:
            with self._writing:
                self._write(contents, progress)
        finally:
            if self._deleted:
                self.delete()

    def _write(self, contents: Contents, progress: Progress) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        document, arrays = document_of(contents)
        files: dict[str, str] = {}
        for member, array in arrays.items():
            progress(len(files) / len(arrays))
            name, _held = self._written.setdefault((array.ctypes.data, array.nbytes), (uuid.uuid4().hex, array))
            files[member] = self._write_once(name, array.view(np.uint8).data)
        tables = map(msgspec.json.encode, (document["table"], *document["tables"]))  # labels can be as long as a column
        document["table"], *document["tables"] = (
            self._write_once(hashlib.sha256(table).hexdigest(), table) for table in tables
        )
        with replacing(self.folder / _STATE) as file:
            file.write(msgspec.json.encode({"format": FORMAT, "version": VERSION, **document, "files": files}))
        needed = {_STATE, document["table"], *document["tables"], *files.values()}
        self._written = {place: entry for place, entry in self._written.items() if entry[0] in needed}
        for path in self.folder.iterdir():
            if path.name not in needed:
                with suppress(OSError):  # it goes next time
                    path.unlink()

    def _write_once(self, name: str, data: bytes | memoryview) -> str:
        if not (self.folder / name).exists():
            with replacing(self.folder / name) as file:
                file.write(data)
        return name

    def delete(self) -> None:
        """Delete the copy without waiting. A write that is under way deletes the folder as it ends."""
        self._deleted = True
        if self._writing.locked():
            return
        if sum(size for _place, size in self._written) < _SOON_DELETED_BYTES:
            delete(self.folder)
            return
        with suppress(OSError):
            (self.folder / _STATE).unlink()  # what is left is no longer a copy
        threading.Thread(target=delete, args=(self.folder,)).start()


def written_at(copy: Path) -> float | None:
    """Return when a copy was written, or None if it is incomplete. Version 0.1 left a saved sandbox, not a folder."""
    with suppress(FileNotFoundError):
        return (copy if saved.is_saved(copy) else copy / _STATE).stat().st_mtime
    return None


def delete(copy: Path) -> None:
    with suppress(OSError):
        (copy if saved.is_saved(copy) else copy / _STATE).unlink()
    shutil.rmtree(copy, ignore_errors=True)


def load(copy: Path, progress: Progress = unwatched) -> Contents:
    if saved.is_saved(copy):
        return saved.load_contents(copy, progress)
    try:
        document = decoded((copy / _STATE).read_bytes(), copy.name)
        names = (document["table"], *document.get("tables", ()))
        document["table"], *document["tables"] = (msgspec.json.decode((copy / name).read_bytes()) for name in names)
        place = {member: i for i, member in enumerate(document["files"])}

        def array(member: str, dtype: str) -> NDArray[Any]:
            progress(place[member] / len(place))
            return np.frombuffer((copy / document["files"][member]).read_bytes(), dtype)

        return contents_from(migrated(document), array)
    except DAMAGE as error:
        raise UserError(_("The recovery copy is damaged, or another window has taken it.")) from error
