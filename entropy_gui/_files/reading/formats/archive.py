"""Take the one table out of a ZIP archive."""

import io
import re
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.formats.refusals import COPY_TABLE, EXPORT, refusal, refusing_damaged
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note
from entropy_gui._sandbox.text.lists import quoted

_DOCUMENTS = {"word/document.xml": "Word", "ppt/presentation.xml": "PowerPoint"}
# What comes with a table to describe it.
_PAPERWORK = re.compile(
    r"(?i)^(?:read_?me|licen[cs]e|index$|codebook|说明)|\.(?:names|info|md|pdf|docx?|rtf|png|jpe?g|py|r|do|ipynb)$"
)


class Unpacked(Frozen):
    data: bytes
    notes: list[Note]


def only_table(data: bytes) -> Unpacked | None:
    """Return the file inside an archive that holds its table, or None if the archive is itself a workbook."""
    with refusing_damaged("ZIP"), ZipFile(io.BytesIO(data)) as archive:
        names = set(archive.namelist())
        for member_name, program in _DOCUMENTS.items():
            if member_name in names:
                raise refusal(program, COPY_TABLE)
        if "Index/Document.iwa" in names:
            raise refusal("Apple Numbers", EXPORT)
        if names & {"[Content_Types].xml", "content.xml", "xl/workbook.xml"}:
            return None
        files = [member for member in archive.infolist() if not _is_clutter(member)]
        tables = [member for member in files if not _PAPERWORK.search(PurePosixPath(member.filename).name)]
        if not tables:
            raise UserError(_("The archive holds no table."), _("Check that this is the right file."))
        if len(tables) > 1:
            raise UserError(
                _("The archive holds several files: {names}.", names=quoted(each.filename for each in tables)),
                _("Unpack it, and open one of them."),
            )
        limits.check_unpacked_size(tables[0].file_size)
        note = Note(later("{name} was read from the archive.", name=quoted([tables[0].filename])))
        return Unpacked(archive.read(tables[0]), [note] if len(files) > 1 else [])


def _is_clutter(member: ZipInfo) -> bool:
    """Tell whether a member is a folder, or one of the hidden files that macOS and Windows add."""
    path = PurePosixPath(member.filename)
    return member.is_dir() or "__MACOSX" in path.parts or path.name.startswith(".") or path.name == "Thumbs.db"
