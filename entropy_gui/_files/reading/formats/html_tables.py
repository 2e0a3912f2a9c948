"""Read a grid from a table in a web page, which is what many systems save under the name .xls."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.formats.refusals import EXPORT, refusal
from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._files.reading.workbook.book import Sheet, find_sheet
from entropy_gui._files.reading.workbook.outline import Corners, Outline
from entropy_gui._files.reading.workbook.sheets import grid_of_sheet
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note, ReadOptions
from entropy_gui._scoring.progress import Progress, part_of

_STEP = 2**18  # characters that are parsed between two reports of progress
_LONGEST_SPAN = {"colspan": 1000, "rowspan": 65534}  # as the HTML standard has them


@dataclass
class _HtmlTable:
    """Hold one table, as far as it has been parsed."""

    rows: list[dict[int, list[str]]] = field(default_factory=list)  # the pieces of each cell's text, by its column
    merged: list[Corners] = field(default_factory=list)
    covered_until: dict[int, int] = field(default_factory=dict)  # by column, the last row of a cell from above
    next_column: int = 0
    cell: list[str] | None = None  # the one that is open

    def start_row(self) -> None:
        self.rows.append({})
        self.next_column, self.cell = 0, None

    def start_cell(self, across: int, down: int) -> None:
        if not self.rows:
            self.start_row()
        row, column = len(self.rows) - 1, self.next_column
        while self.covered_until.get(column, -1) >= row:
            column += 1
        limits.check_columns(column + 1)
        self.cell = self.rows[row][column] = []
        self.next_column = column + across
        if across > 1 or down > 1:
            self.merged.append(((row, column), (row + down - 1, column + across - 1)))
            self.covered_until |= dict.fromkeys(range(column, column + across), row + down - 1)

    def as_sheet(self, name: str) -> Sheet:
        width = max((max(row) + 1 for row in self.rows if row), default=0)
        rows = {
            index: [" ".join("".join(row.get(column, ())).split()) for column in range(width)]
            for index, row in enumerate(self.rows)
        }
        return Sheet(name, {index: row for index, row in rows.items() if any(row)}, 0, Outline(merged=self.merged))


class _TableParser(HTMLParser):
    """Collect every table of a page. End tags may be left out, so a cell also ends where the next one starts."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_HtmlTable] = []
        self._open: list[_HtmlTable] = []  # a page's layout may put one table inside another
        self._in_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_code = tag in ("script", "style")
        if tag == "table":
            self.tables.append(_HtmlTable())
            self._open.append(self.tables[-1])
        elif self._open and tag == "tr":
            self._open[-1].start_row()
        elif self._open and tag in ("td", "th"):
            self._open[-1].start_cell(_span(attrs, "colspan"), _span(attrs, "rowspan"))
        elif tag in ("br", "p", "div", "li"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        if self._open and tag == "table":
            self._open.pop()
        elif self._open and tag in ("td", "th", "tr"):
            self._open[-1].cell = None

    def handle_data(self, data: str) -> None:
        if self._open and not self._in_code and (cell := self._open[-1].cell) is not None:
            cell.append(data)


def _span(attributes: list[tuple[str, str | None]], name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", dict(attributes).get(name) or "")
    return min(max(int(digits[1]), 1), _LONGEST_SPAN[name]) if digits else 1


def read_html(text: Utf8, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    """Read the page's largest table. Its tables count as sheets, named 1, 2 and so on."""
    page, parser = text.decode(), _TableParser()
    for start in range(0, len(page), _STEP):
        progress(0.7 * start / len(page))
        parser.feed(page[start : start + _STEP])
    parser.close()
    tables = [table for table in parser.tables if any(table.rows)]
    if not tables and page.lstrip("\ufeff \t\n").startswith("<?xml") and "<html" not in page:
        raise refusal("XML", EXPORT)
    if not tables:
        raise UserError(_("This is a web page without a table in it."), _(EXPORT))
    sheets = {str(number): table.as_sheet(str(number)) for number, table in enumerate(tables, 1)}
    if options.sheet is not None:
        sheet, notes = sheets[find_sheet(tuple(sheets), options.sheet)], []
    else:
        sheet = max(sheets.values(), key=lambda each: each.cell_count)
        said = later("The page has {n} tables. The largest, number {sheet}, was read.", n=len(sheets), sheet=sheet.name)
        notes = [Note(said, "sheet")] if len(sheets) > 1 else []
    return grid_of_sheet(sheet, tuple(sheets), options, row_limit, part_of(progress, 0.7, 1)).noting(notes)
