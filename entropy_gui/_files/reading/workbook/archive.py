"""Measuring a zipped workbook before it is loaded: running out of memory there would end the whole program."""

import re
from typing import IO
from zipfile import ZipFile

from entropy_gui._files.reading import limits
from entropy_gui._scoring.progress import Progress

_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_DIMENSION = re.compile(rb'dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]{1,9})"')
_CELL_IN_USE = re.compile(rb'[<:]c r="([A-Z]{1,3})([0-9]{1,9})"[^>]*(?<!/)>')
_OPENING = 2**12
_STEP = 2**19


def check_archive(archive: ZipFile, progress: Progress) -> None:
    limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    for name in filter(_SHEET.fullmatch, archive.namelist()):
        with archive.open(name) as sheet:
            declared = _DIMENSION.search(sheet.read(_OPENING))
            # Formatting alone can stretch the declared range, so a large one is checked against the cells.
            if declared and _column_number(declared[1]) * int(declared[2]) > limits.MAX_SHEET_CELLS:
                sheet.seek(0)
                _check_cells(sheet, progress)


def _check_cells(sheet: IO[bytes], progress: Progress) -> None:
    """fastexcel makes room for the whole rectangle around the cells in use."""
    last_column, last_row, piece = b"A", 1, b""
    while more := sheet.read(_STEP):
        progress(0)
        piece = piece[-_OPENING:] + more
        for column, row in _CELL_IN_USE.findall(piece):
            last_column, last_row = max(last_column, column, key=_column_number), max(last_row, int(row))
        limits.check_sheet_span(_column_number(last_column) * last_row, f"{last_column.decode()}{last_row}")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
