"""Read a grid from delimited text."""

import csv
import io
import re

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.cells.lookalikes import kind_by_name
from entropy_gui._files.reading.grid import Grid, Record
from entropy_gui._files.reading.layout.column_names import chosen_kinds
from entropy_gui._files.reading.layout.table_start import HEAD_ROWS, Layout, find_layout
from entropy_gui._files.reading.text.csv_parser import BlockParser
from entropy_gui._files.reading.text.dialect import SPACES, Dialect, Utf8, line_end
from entropy_gui._files.reading.text.printed import printed_as_tabbed
from entropy_gui._files.reading.text.sniffing import guess_dialect
from entropy_gui._files.reading.text.strict_csv import Body
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind, ReadOptions, TextLayout
from entropy_gui._scoring.progress import Progress, part_of

_BOM = "\ufeff".encode()
_SEPARATOR_LINE = re.compile(rb'"?sep=([\t -~])"?[,;\t ]*\n', re.IGNORECASE)
_EMPTY_LINE = re.compile(rb"\n\r?\n")
_HEAD_BYTES = 2**20
_MIN_HEAD_ROWS = 30
_LONGEST_LINE = 2**24


def read_delimited(text: Utf8, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    start, line, separator = len(_BOM) if text.startswith(_BOM) else 0, 1, options.separator
    if declared := _SEPARATOR_LINE.match(text, start):
        start, line, separator = declared.end(), 2, separator or declared[1].decode()
    if line_end(text, start) > _LONGEST_LINE:
        raise UserError(
            _("The first line is too long to be a row of a table."), _("Check that this is the right file.")
        )
    tabbed = printed_as_tabbed(text) if separator in (None, SPACES) else None
    text, dialect = (tabbed, Dialect("\t")) if tabbed else (text, guess_dialect(text, start, separator))
    separator = SPACES if tabbed or dialect.spaced else dialect.separator
    starts, head = _head(text, dialect, start, line, options.header_row or 0, progress)
    layout = find_layout(head, options)
    if row_limit is None and len(text) > limits.MAX_ROWS * len(layout.names):
        _refuse_early(text, dialect)

    width, first = len(layout.names), layout.body[0].line
    body = Body(text, dialect, width, used=max(row.extent for row in [Record(0, layout.names), *layout.body]))
    # A column that is named like codes or versions keeps its text, so that 3.10 can be told from 3.1.
    codes = [position for position, name in enumerate(layout.names, 1) if kind_by_name(name) is Kind.CATEGORICAL]
    kinds = dict.fromkeys(codes, Kind.CATEGORICAL) | layout.declared.kinds | chosen_kinds(layout.names, options)
    parser = BlockParser(layout.body, width, body.separator, options.decimal, kinds)
    if options.as_text:
        parser.keep_text()
    blocks = list(body.blocks(starts[first], first, row_limit, part_of(progress, 0, 0.3)))
    columns = parser.columns(blocks, part_of(progress, 0.3, 1))
    return Grid(
        layout.names,
        columns,
        np.concatenate([np.empty(0, np.int32), *(block.lines for block in blocks)]),
        replace(options, separator=separator, header_row=layout.header_row, sheet=None),
        layout.notes + body.notes(),
        layout.declared,
        short_lines=tuple(body.short_lines),
        plain_decimal=parser.proven_mark,
        layout=None if separator == SPACES else _text_layout(text, dialect, starts, layout, options),
        whole=body.whole,
    )


def _text_layout(
    text: Utf8, dialect: Dialect, starts: dict[int, int], layout: Layout, options: ReadOptions
) -> TextLayout | None:
    """Describe the file as an ordinary CSV parser sees it, or return None if such a parser cannot read it."""

    def cells_at(line: int) -> tuple[str, ...]:
        record = text[starts[line] : dialect.cut(text, starts[line]).end].decode()
        return tuple(next(csv.reader(io.StringIO(record), delimiter=dialect.separator), ()))

    def records_before(line: int) -> int:
        earlier = io.StringIO(text[: starts.get(line, 0)].decode().removeprefix("\ufeff"))
        return sum(1 for _record in csv.reader(earlier, delimiter=dialect.separator))

    if options.encoding is None or dialect.quote != '"':  # pasted text has no encoding, and no file to load
        return None
    first = layout.body[0].line
    try:
        header, width = cells_at(layout.header_row) if layout.header_row in starts else (), len(cells_at(first))
        before = records_before(layout.header_row), records_before(first)
    except csv.Error:
        return None
    has_empty_lines = bool(_EMPTY_LINE.search(text, max(starts[first], len(text) - _HEAD_BYTES)))
    return TextLayout(
        options.encoding, dialect.separator, header, layout.header_row, first, width, *before, has_empty_lines
    )


def _head(
    text: Utf8, dialect: Dialect, start: int, line: int, header_row: int, progress: Progress
) -> tuple[dict[int, int], list[Record]]:
    """Return where each line's record starts, and the first records.

    Comments do not count: there may be pages of them.
    """
    starts: dict[int, int] = {}
    head: list[Record] = []
    rows = 0
    for offset, record in dialect.records(text, start, line):
        progress(0)
        if record.line < header_row:
            continue
        starts[record.line] = offset
        head.append(record)
        if not record.cells[0].startswith(("#", "%")):
            rows += 1
        if rows >= HEAD_ROWS or (len(head) >= _MIN_HEAD_ROWS and offset - starts[head[0].line] > _HEAD_BYTES):
            break
    return starts, head


def _refuse_early(text: Utf8, dialect: Dialect) -> None:
    """Refuse a table of too many rows by counting its lines, unless some are empty or lie inside a cell."""
    lines = text.count(b"\n")
    if lines > limits.MAX_ROWS + HEAD_ROWS and b"\n\n" not in text:
        first = text[:_HEAD_BYTES].split(b"\n")[:-1]
        if not any(each.count(dialect.quote.encode()) % 2 for each in first):  # no cell spans lines
            limits.check_rows(lines)
