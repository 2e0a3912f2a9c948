"""Writing a file so that it is either whole or untouched, and never over the user's data."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Table


def refuse_source(path: Path, table: Table, opened_from: Path | None = None) -> None:
    """A saved sandbox keeps its source's name but not its folder, so there the name alone is protected."""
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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written goes to a new file beside the path, which takes its place only when complete."""
    final = Path(os.path.realpath(path))
    draft = final.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as file:
            if final.exists():
                final.open("ab").close()  # a rename would replace even a read-only file
                shutil.copymode(final, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        raise UserError(
            _("“{path}” cannot be written: {reason}.", path=str(path), reason=error.strerror or str(error)),
            _("Choose another folder or make room. An earlier file of that name is unchanged."),
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
