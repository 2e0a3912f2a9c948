"""Find where a table starts among the first rows of a file, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from statistics import median

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.cells.number_syntax import labels_a_unit
from entropy_gui._files.reading.grid import Declared, Record
from entropy_gui._files.reading.layout.header_rows import count_extra_rows, whole_header, with_index_names
from entropy_gui._files.reading.layout.header_votes import Judge, is_ordered
from entropy_gui._files.reading.layout.orange import three_line_header, without_prefixes
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note, ReadOptions

HEAD_ROWS = 400
_REMARK = re.compile(r"#(?!N/A)|//|%(?: |$)")
RULED_LINE = re.compile(r"(?=.*(?:---|===))[-=:+| ]*+")
_HEADER_SEARCH = 12


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; empty where there is none
    header_row: int  # 0 for none
    body: list[Record]  # the first rows of data
    notes: list[Note]
    declared: Declared = field(default_factory=Declared)


def is_comment(cells: list[str], width: int) -> bool:
    """Tell whether a record is a comment. A row that fits the table may well start with #1 or #FF0000."""
    sparse = len(cells) != width or not any(cells[1:])
    return _REMARK.match(cells[0]) is not None and (sparse or cells[0].startswith(("# ", "% ")))


def find_layout(head: list[Record], options: ReadOptions) -> Layout:
    """Find the header and the first rows of data in `head`, which holds the first records that are not empty."""
    head = with_index_names([record for record in head if not RULED_LINE.fullmatch("".join(record.cells))])
    if not head:
        raise _no_header(options.header_row) if options.header_row else no_content()
    if options.header_row in (None, head[0].line) and (declared := three_line_header(head)):
        return Layout(head[0].cells, head[0].line, [row for row in head if row.line > head[0].line + 2], [], declared)
    header = _commented_header(head) if options.header_row is None else None
    below = [record for record in head if record.line > (header.line if header else options.header_row or 0)]
    width = _usual_width(below or head)
    limits.check_columns(min(width, max(record.extent for record in head)))
    rows = [record for record in below if not is_comment(record.cells, width)] or below
    judge = Judge(rows, width)
    notes: list[Note] = []
    if header:
        notes = [_taken_as_header(header)]
    elif options.header_row:
        header = _chosen_header(head, options.header_row)
    elif options.header_row is None:
        header, rows, notes = _guess_header(rows, width, judge)
    else:
        rows = _without_titles(rows, width, judge)
    if not rows:
        raise no_rows()

    top = (header or rows[0]).line
    if header is not None:
        titles = (each for each in head if not _is_setting(each) and not is_comment(each.cells, width))
        above = next((each for each in titles if each.line == top - 1 and len(each.cells) == len(header.cells)), None)
        count = 0 if options.keep_summary_rows else count_extra_rows(header, rows, judge)
        names, top, header_notes = whole_header(above, header, rows[:count], rows[count:], judge)
        header, rows, notes = Record(header.line, names), rows[count:], notes + header_notes
    notes[:0] = on_lines(
        "Line {lines} is above the table and was left out.",
        "{n} lines above the table were left out: {lines}.",
        [each.line for each in head if each.line < top and not options.header_row],
        "header_row",
    )
    if header is None:
        return Layout([""] * width, 0, rows, notes)
    names, name_notes = _aligned_names(header, rows, width)
    limits.check_columns(Record(0, names).extent)
    names[-1:] = [name.rstrip(",; ") or name for name in names[-1:]]  # a spreadsheet may have padded every row
    names, declared = without_prefixes(names)
    return Layout(names, header.line, rows, notes + name_notes, declared)


def no_content() -> UserError:
    return UserError(
        _("There is nothing to read: the table is empty."), _("Choose a table with a row for each example.")
    )


def no_rows() -> UserError:
    return UserError(
        _("The table has a header but no rows, or only rows that are all blank."),
        _("Add rows below it, or set the header row to 0 if it has no header."),
    )


def _usual_width(records: list[Record]) -> int:
    """Return the number of columns. Full rows count for more, since a long preamble may outnumber a short table."""
    records = [record for record in records if not _REMARK.match(record.cells[0])] or records
    widths: Counter[int] = Counter()
    for record in records:
        if len(record.cells) > 1:
            widths[len(record.cells)] += record.filled
    return widths.most_common(1)[0][0] if widths else 1


def _chosen_header(head: list[Record], line: int) -> Record:
    header = next((record for record in head if record.line == line), None)
    if header is None:
        raise _no_header(line)
    return header


def _no_header(line: int) -> UserError:
    return UserError(
        _("There is no header on line {line}.", line=str(line)),
        _("Give the number of the line that names the columns, or 0 for no header."),
    )


def _without_titles(rows: list[Record], width: int, judge: Judge) -> list[Record]:
    """Return the rows from the first one that is full enough for a header, or that reads as data."""
    usual = median(row.filled for row in rows[len(rows) // 2 :])
    for index, row in enumerate(rows):
        if row.filled == 1 and row.cells[0] and usual > 1 and (len(row.cells) < width or not is_ordered(row.cells[0])):
            r_header = width == 2 and len(row.cells) == 1 and " " not in row.cells[0] and index + 1 < len(rows)
            if len(row.cells) == width and index < _HEADER_SEARCH and not judge.verdict(row).is_header:
                return rows[index:]
            if r_header and rows[index + 1].cells[0] == "1" and rows[index + 1].line == row.line + 1:
                return rows[index:]
        elif 2 * row.filled >= usual or (len(row.cells) == width and not judge.verdict(row).is_header):
            return rows[index:]
        elif len(row.cells) == width and index + 1 < len(rows) and not judge.verdict(rows[index + 1]).is_header:
            return rows[index:]  # a header with many names missing
    return rows


def _guess_header(rows: list[Record], width: int, judge: Judge) -> tuple[Record | None, list[Record], list[Note]]:
    rows = _without_titles(rows, width, judge)
    start = _best_start(rows, width, judge)
    first = rows[start]
    verdict = judge.verdict(first, _shift(first, rows[start + 1 :], width))
    if verdict.is_header:
        return first, rows[start + 1 :], [] if verdict.sure else [_taken_as_header(first)]
    text = later("No header was found, so line {line} is the first row of data.", line=str(first.line))
    return None, rows[start:], [Note(text, "header_row")]


def _taken_as_header(header: Record) -> Note:
    return Note(later("Line {line} was taken as the header.", line=str(header.line)), "header_row")


def _commented_header(head: list[Record]) -> Record | None:
    """Find a comment that names the columns of the rows after it, as NumPy writes its header."""
    worded = [record for record in head if re.search(r"[^\W_]", "".join(record.cells))]
    marked = [record.cells[0].startswith(("#", "%")) for record in worded]
    for index in islice(
        (index for index in range(len(worded) - 1) if marked[index] and not marked[index + 1]), _HEADER_SEARCH
    ):
        comment, below = worded[index], worded[index + 1 :]
        width = _usual_width(below)
        cells = [re.sub("^#++ *+(?!of )", "", comment.cells[0]), *comment.cells[1:]]
        header = Record(comment.line, cells[1:] if len(cells) > width and cells[0] in ("", "%") else cells)
        judge = Judge(below, width)
        above = [
            record
            for record, mark in zip(worded[:index], marked, strict=False)
            if not mark and len(record.cells) == width
        ]
        if any(not judge.verdict(record).is_header for record in above[-_HEADER_SEARCH:]):
            return None
        if above and above[-1].line + 1 == comment.line and above[-1].filled == width and len(above) == 1:
            return None  # a remark on the header right above it, such as its units
        if header.filled == width and judge.verdict(header).is_header and not judge.verdict(below[0]).is_header:
            return header
    return None


def _best_start(rows: list[Record], width: int, judge: Judge) -> int:
    """Return the index of the row above the data that names the most columns, or else of the first row of data."""
    best = 0
    for index, row in enumerate(rows[1 : min(_HEADER_SEARCH, len(rows) - 1)], 1):
        current, verdict = rows[best], judge.verdict(row, _shift(row, rows[index + 1 :], width))
        above = rows[index - 1]
        line_breaks = sum(cell.count("\n") for cell in above.cells)  # they leave a gap that is not an empty line
        stands_apart = row.line > above.line + line_breaks + 1 and rows[index + 1].line == row.line + 1
        corner = 0 if current.cells[0] else 1  # a header may leave the name above its row names empty
        is_title = _is_setting(current) or _name_count(current, width) + corner < _name_count(row, width)
        if verdict.is_header and verdict.sure and not verdict.data and not _is_units(row):
            if is_title or stands_apart or (verdict.names > 2 and _is_prose(current) and not _is_prose(row)):
                best = index
        elif row.filled > 1 and not _is_setting(row):
            misfit = len(current.cells) != width and (stands_apart or _is_setting(current))
            return index if misfit and _name_count(current, width) < width - 1 else best
    return best


def _name_count(row: Record, width: int) -> int:
    return len(set(row.cells) - {""}) if row.extent <= width else 0


def _is_setting(row: Record) -> bool:
    """Tell whether a row reads like “Exported: 2024-01-05” or “Author:, Ada”."""
    return row.filled <= 2 and re.search(r"[:：](?: |$)|：", row.cells[0]) is not None


def _is_prose(row: Record) -> bool:
    """Tell whether a row may be a title with a comma in it, which is as wide as a table of two columns."""
    return row.filled == 2 and " " in row.cells[0]


def _is_units(row: Record) -> bool:
    units = sum(labels_a_unit(cell) for cell in row.cells if cell)
    return units > 0 and 2 * units > row.filled - row.cells.count("-")


def _shift(header: Record, rows: list[Record], width: int) -> int:
    """Return 1 if the header is one name short because the first column holds row names, as R writes it, or else 0."""
    full = [row for row in rows if len(row.cells) == width]
    if len(header.cells) != width - 1 or not header.cells[0] or len(full) < 0.9 * len(rows):
        return 0
    return int(any(row.cells[-1] for row in full) and len({row.cells[0] for row in full}) == len(full))


def _aligned_names(header: Record, rows: list[Record], width: int) -> tuple[list[str], list[Note]]:
    line = str(header.line)
    if _shift(header, rows, width):
        text = later("The header on line {line} is one name short, so the first column holds row names.", line=line)
        return ["", *header.cells], [Note(text, "header_row")]
    count = len(header.cells)
    if count >= width:
        return header.cells[: max(width, header.extent)], []
    overlong = sum(row.extent > count for row in rows)
    if overlong and 2 * overlong <= len(rows):
        return header.cells, []
    text = later("The header on line {line} has fewer names than the rows have cells.", line=line)
    return header.cells + [""] * (width - count), [Note(text, "separator")] if overlong else []
