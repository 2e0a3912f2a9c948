"""Open the ZIP archive of a workbook or a saved sandbox."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile


def open_archive(file: IO[bytes]) -> ZipFile:
    """Open an archive that is stored or deflated.

    Neither workbooks nor saved sandboxes use another compression, so one means damage, and its library would raise
    errors of its own.
    """
    archive = ZipFile(file)
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        archive.close()
        raise BadZipFile("unexpected compression")
    return archive
