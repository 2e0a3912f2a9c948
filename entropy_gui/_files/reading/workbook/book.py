"""Open a workbook, and choose the sheet that holds its table."""

import io
import re
from contextlib import suppress
from datetime import time, timedelta
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.workbook.outline import OdsOutlines, Outline, xls_outlines, xlsx_negatives, xlsx_outline
from entropy_gui._files.signatures import ZIP
from entropy_gui._files.zipped import open_archive
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note
from entropy_gui._sandbox.text.lists import quoted

_TABLE_ROWS = 3  # a sheet with fewer is taken for a cover or a note, if another has more
_FEW_ROWS, _MAX_FRONT_ROWS = 10, 300
_MUCH_LARGER, _FAR_LARGER = 3, 20  # times as many cells
_FRONT_MATTER = re.compile(
    r"(?i)content|read ?me|about|notes?\b|cover|summary|overview|\bindex|\binfo\b|codebook|dictionar|descri"
    r"|metadata|legend|variables|instruct|目录|说明|封面|汇总|摘要|字典"
)


class Sheet(Frozen):
    name: str
    rows: dict[int, list[Any]]  # those in use, counted from 0; an empty cell is ""
    left: int  # the column in which each of them starts
    outline: Outline

    @property
    def full_rows(self) -> int:
        return sum(len(row) - row.count("") > 1 for row in self.rows.values())

    @property
    def cell_count(self) -> int:
        return sum(len(row) - row.count("") for row in self.rows.values())


def find_sheet(names: tuple[str, ...], wanted: str) -> str:
    """Find a sheet by name, then by name in any case, then by 1-based position."""
    found = [name for name in names if name == wanted]
    found += [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    found += [name for position, name in enumerate(names, 1) if str(position) == wanted]
    if not found:
        raise UserError(
            _("The workbook has no sheet “{name}”.", name=wanted), _("Choose one of {sheets}.", sheets=quoted(names))
        )
    return found[0]


class Book:
    def __init__(self, data: bytes) -> None:
        self._xlsx: ZipFile | None = None
        self._outlines: dict[str, Outline] = {}
        if data.startswith(ZIP):
            archive = open_archive(io.BytesIO(data))
            limits.check_unpacked_size(sum(member.file_size for member in archive.infolist()))
            if "content.xml" in archive.namelist():
                self._outlines = OdsOutlines(archive).sheets
            elif "xl/workbook.bin" not in archive.namelist():
                self._xlsx = archive
        else:
            with suppress(Exception):  # xlrd is stricter than calamine, which has the last word on damage
                self._outlines = xls_outlines(data)
        for name in self._outlines:  # these formats are loaded whole
            self._check_span(name)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.names = tuple(self._book.sheet_names)

    def chosen_sheet(self, wanted: str | None) -> tuple[Sheet, list[Note]]:
        """Return the sheet that was asked for, or else the one that holds the data, with notes on the others."""
        if wanted is not None:
            return self._load(find_sheet(self.names, wanted)), []
        best, damaged = self._data_sheet()
        notes = [
            Note(later("The sheet {sheet} is damaged and was skipped.", sheet=quoted([name])), "sheet")
            for name in damaged
        ]
        if others := [name for name in self.names if name not in (best.name, *damaged) and not self._is_empty(name)]:
            text = later(
                "The sheet {sheet} was read, and not {others}.", sheet=quoted([best.name]), others=quoted(others)
            )
            notes.append(Note(text, "sheet"))
        return best, notes

    def _data_sheet(self) -> tuple[Sheet, list[str]]:
        """Return the first visible sheet with a table that is not front matter, and the names of damaged sheets."""
        worksheets = [each for each in self._book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        visible = [each.name for each in worksheets if each.visible == SheetVisibleEnum.Visible]
        best: Sheet | None = None
        damaged = []
        for name in (each.name for each in worksheets):
            try:
                sheet = self._load(name)
            except (CalamineError, OverflowError):
                damaged.append(name)
                continue
            is_table = name in visible and sheet.full_rows >= _TABLE_ROWS
            if is_table and not self._is_front_matter(sheet, visible[visible.index(name) + 1 :]):
                return sheet, damaged
            if best is None or sheet.full_rows > best.full_rows:
                best = sheet
        if best is None or (damaged and not best.rows):
            raise CalamineError
        return best, damaged

    def _is_front_matter(self, sheet: Sheet, later_sheets: list[str]) -> bool:
        """Tell whether a sheet is contents, a codebook or a summary, put in front of a sheet with more cells."""
        sizes = []
        for name in later_sheets:
            with suppress(KeyError, ValueError):  # a damaged sheet is reported when its turn comes
                sizes.append(self._outline(name).cells)
        times_larger = max(sizes, default=0) / sheet.cell_count
        if times_larger <= 1 or sheet.full_rows > _MAX_FRONT_ROWS:
            return False
        lists_sheets = any(cell in later_sheets for row in sheet.rows.values() for cell in row)
        if lists_sheets or _FRONT_MATTER.search(sheet.name):
            return True
        return times_larger >= (_MUCH_LARGER if sheet.full_rows <= _FEW_ROWS else _FAR_LARGER)

    def _outline(self, name: str) -> Outline:
        if self._xlsx and name not in self._outlines:
            self._outlines[name] = xlsx_outline(self._xlsx, name)
        return self._outlines.get(name, Outline())

    def _check_span(self, name: str) -> None:
        if (outline := self._outline(name)).cells:
            limits.check_sheet_span(outline.span, outline.cells, quoted([name]), outline.farthest_cell)

    def _is_empty(self, name: str) -> bool:
        if self._book.sheets_metadata[self.names.index(name)].typ != SheetTypeEnum.WorkSheet:
            return False
        try:
            return not self._outline(name).cells and not self._book.get_sheet_by_name(name).height
        except (CalamineError, KeyError):
            return False

    def _load(self, name: str) -> Sheet:
        self._check_span(name)
        sheet, outline = self._book.get_sheet_by_name(name), self._outline(name)
        if sheet.start is None:
            return Sheet(name, {}, 0, outline)
        outline.merged += sheet.merged_cell_ranges or []
        # Rows come from the top of the sheet, and cells from the first column in use.
        rows: dict[int, list[Any]] = {
            index: row for index, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)
        }
        left = sheet.start[1]
        clocks = [
            left + index for index, cells in enumerate(zip(*rows.values(), strict=True)) if time in map(type, cells)
        ]
        negatives = xlsx_negatives(self._xlsx, name, clocks) if self._xlsx and clocks else outline.negative_times
        for row, column, days in negatives:
            if isinstance(rows[row][column - left], time):
                rows[row][column - left] = timedelta(seconds=round(days * 86_400, 3))
        return Sheet(name, rows, left, outline)
