"""Find out what calamine does not tell of a sheet, or tells only after making room for every cell up to the last."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from posixpath import join, normpath
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

Corners = tuple[tuple[int, int], tuple[int, int]]  # the first and the last (row, column) of merged cells

_STEP = 2**20
_CELL_IN_USE = rb"""<(?:\w+:)?c [^>]*?\br=["'](%b)([0-9]+)["'][^>]*(?<!/)>(?!</)"""
_HIDDEN_ROW = re.compile(rb"""<(?:\w+:)?row (?=[^>]*\bhidden=["'](?:1|true))[^>]*?\br=["']([0-9]+)""")
_NEGATIVE_VALUE = rb"(?:<(?:\w+:)?f\b[^<]*(?:</(?:\w+:)?f>)?)?<(?:\w+:)?v>(-[0-9][-0-9.eE]*)"


@dataclass
class Outline:
    """An outline is what is known of a sheet before its cells are loaded. Rows and columns count from 0."""

    cells: int = 0  # in use
    last_rows: dict[int, int] = field(default_factory=dict)  # of each column in use
    hidden_rows: list[range] = field(default_factory=list)
    merged: list[Corners] = field(default_factory=list)
    duration_columns: set[int] = field(default_factory=set)
    negative_times: list[tuple[int, int, float]] = field(default_factory=list)  # of an .xls: row, column and days

    @property
    def span(self) -> int:
        """Count the cells between A1 and the last row and column in use."""
        return (max(self.last_rows, default=-1) + 1) * (max(self.last_rows.values(), default=-1) + 1)

    @property
    def farthest_cell(self) -> str:
        """Name the lowest cell if the sheet is stretched mostly by empty rows, or else the rightmost."""
        lowest, rightmost = max(self.last_rows, key=self.last_rows.__getitem__), max(self.last_rows)
        columns = len(self.last_rows)
        column = lowest if self.last_rows[lowest] * columns / self.cells > rightmost / columns else rightmost
        return f"{_letters(column)}{self.last_rows[column] + 1}"


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def xlsx_outline(archive: ZipFile, sheet: str) -> Outline:
    outline = Outline()
    for rows in _xlsx_rows(archive, sheet):
        cells = re.findall(_CELL_IN_USE % b"[A-Z]{1,3}", rows)
        outline.cells += len(cells)
        outline.last_rows |= {_column(letters): int(row) - 1 for letters, row in dict(cells).items()}
        if b"hidden" in rows:
            outline.hidden_rows += [range(int(row) - 1, int(row)) for row in _HIDDEN_ROW.findall(rows)]
    return outline


def xlsx_negatives(archive: ZipFile, sheet: str, columns: list[int]) -> Iterator[tuple[int, int, float]]:
    """Yield the row, column and stored value of each negative cell. calamine reads a time of −3:00 as 21:00."""
    pattern = _CELL_IN_USE % "|".join(map(_letters, columns)).encode() + _NEGATIVE_VALUE
    for rows in _xlsx_rows(archive, sheet):
        for letters, row, value in re.findall(pattern, rows):
            yield int(row) - 1, _column(letters), float(value)


def _xlsx_rows(archive: ZipFile, sheet: str) -> Iterator[bytes]:
    """Yield a sheet's XML, some whole rows at a time. Patterns get through it many times quicker than a parser."""
    names = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    book, links = (
        ElementTree.fromstring(archive.read(names[name])) for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    )
    entry = next(each for each in book.iterfind("{*}sheets/{*}sheet") if each.get("name") == sheet)
    link = next(value for key, value in entry.items() if key.endswith("}id"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link).lower()
    with archive.open(names.get(target) or names[normpath(join("/xl", target))[1:]]) as file:
        rest = b""
        while piece := file.read(_STEP):
            rows, end, rest = (rest + piece).rpartition(b"row>")
            yield rows + end


def xls_outlines(data: bytes) -> dict[str, Outline]:
    import xlrd  # slow to load, and needed only for .xls

    outlines = {}
    book = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        ragged_rows=True,
        on_demand=True,
        logfile=io.StringIO(),
        ignore_workbook_corruption=True,
    )
    for name in book.sheet_names():
        sheet, outline = book.sheet_by_name(name), Outline()
        for row in range(sheet.nrows):
            kinds = sheet.row_types(row)
            used = [column for column, kind in enumerate(kinds) if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK)]
            times = ((column, sheet.cell_value(row, column)) for column in used if kinds[column] == xlrd.XL_CELL_DATE)
            outline.negative_times += [(row, column, days) for column, days in times if days < 0]
            outline.cells += len(used)
            outline.last_rows |= dict.fromkeys(used, row)
        outline.hidden_rows = [range(row, row + 1) for row, info in sheet.rowinfo_map.items() if info.hidden]
        outlines[name] = outline
        book.unload_sheet(name)
    return outlines


class OdsOutlines:
    """Find the outline of every sheet of an .ods file, by name in `sheets`."""

    def __init__(self, archive: ZipFile) -> None:
        self.sheets: dict[str, Outline] = {}
        self._outline = Outline()
        self._rows, self._column = range(0), 0
        self._duration_styles: set[str] = set()
        self._column_styles: list[tuple[int, str]] = []  # with the column that each ends before
        for part in ("styles.xml", "content.xml"):
            if part in archive.namelist():
                parser = expat.ParserCreate()
                parser.StartElementHandler = self._start
                with archive.open(part) as file:
                    parser.ParseFile(file)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        get = attributes.get
        if tag in ("table:table-cell", "table:covered-table-cell"):
            first, self._column = self._column, self._column + int(get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes:
                self._cells(range(first, self._column), attributes)
        elif tag == "table:table-row":
            self._rows = range(self._rows.stop, self._rows.stop + int(get("table:number-rows-repeated", 1)))
            self._column = 0
            if get("table:visibility", "visible") != "visible":
                self._outline.hidden_rows.append(self._rows)
        elif tag == "table:table-column":
            self._column += int(get("table:number-columns-repeated", 1))
            self._column_styles.append((self._column, get("table:default-cell-style-name", "")))
        elif tag == "table:table":
            self._outline = self.sheets[get("table:name", "")] = Outline()
            self._rows, self._column, self._column_styles = range(0), 0, []
        elif get("number:truncate-on-overflow") == "false" or get("style:data-style-name") in self._duration_styles:
            self._duration_styles.add(get("style:name", ""))

    def _cells(self, columns: range, attributes: dict[str, str]) -> None:
        outline, rows, get = self._outline, self._rows, attributes.get
        outline.cells += len(rows) * len(columns)
        outline.last_rows[columns[0]] = outline.last_rows[columns[-1]] = rows[-1]
        down, across = int(get("table:number-rows-spanned", 1)), int(get("table:number-columns-spanned", 1))
        if down * across > 1:
            outline.merged.append(((rows[0], columns[0]), (rows[0] + down - 1, columns[0] + across - 1)))
        if get("office:value-type") == "time":
            default = next((style for end, style in self._column_styles if columns[0] < end), "")
            if get("table:style-name", default) in self._duration_styles:
                outline.duration_columns.update(columns)
