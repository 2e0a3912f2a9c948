"""Where a table starts among the first rows of a file, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

from entropy_gui._errors import UserError
from entropy_gui._files.reading import limits
from entropy_gui._files.reading.cells.distinct import BLANKS
from entropy_gui._files.reading.cells.number_syntax import labels_a_unit
from entropy_gui._files.reading.grid import Record
from entropy_gui._files.reading.layout.header_votes import Judge, is_ordered
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note, ReadOptions

HEAD_ROWS = 400
_REMARK = re.compile(r"#(?!N/A)|//|%(?: |$)|@(?i:relation |attribute |data$)")
_ARFF_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|(\S+))""", re.IGNORECASE)
RULED_LINE = re.compile(r"[-=:+| ]*(?:---|===)[-=:+| ]*")
_HEADER_SEARCH = 12


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; empty where there is none
    header_row: int  # 0 for none
    body: list[Record]  # the first rows of data
    notes: list[Note]


def is_comment(cells: list[str], width: int) -> bool:
    """A row that fits the table may well start with #1 or #FF0000."""
    sparse = len(cells) != width or not any(cells[1:])
    return _REMARK.match(cells[0]) is not None and (sparse or cells[0].startswith(("# ", "% ", "@")))


def find_layout(head: list[Record], options: ReadOptions) -> Layout:
    """`head` is the first records that are not empty."""
    head = [record for record in head if not RULED_LINE.fullmatch("".join(record.cells))]
    if not head:
        raise _no_header(options.header_row) if options.header_row else no_content()
    below = [record for record in head if record.line > (options.header_row or 0)]
    width = _usual_width(below or head)
    limits.check_columns(min(width, max(record.extent for record in head)))
    rows = [record for record in below if not is_comment(record.cells, width)] or below
    judge = Judge(rows, width)
    notes: list[Note] = []
    header: Record | None = None
    if options.header_row:
        header = _chosen_header(head, options.header_row)
    elif (
        options.header_row is None
        and len(declared := _arff_names(head)) == width
        and not is_comment(rows[0].cells, width)
    ):
        return Layout(declared, 0, rows, [])
    elif options.header_row is None:
        header, rows, notes = _guess_header(head, rows, width, judge)
    else:
        rows = _without_titles(rows, width, judge)
    if not rows:
        raise no_rows()

    notes[:0] = on_lines(
        "Line {lines} is above the table and was left out.",
        "{n} lines above the table were left out: {lines}.",
        [each.line for each in head if each.line < (header or rows[0]).line and not options.header_row],
        "header_row",
    )
    if header is None:
        return Layout([""] * width, 0, rows, notes)
    if not options.keep_summary_rows and len(rows) > 2 and _is_second_header(rows[0], header, rows[1:], judge):
        text = later("Line {line} looks like units or a second header and was left out.", line=str(rows[0].line))
        notes.append(Note(text, "keep_summary_rows"))
        rows = rows[1:]
    names, name_notes = _aligned_names(header, rows, width)
    limits.check_columns(Record(0, names).extent)
    return Layout(names, header.line, rows, notes + name_notes)


def no_content() -> UserError:
    return UserError(
        _("There is nothing to read: the table is empty."), _("Choose a table with a row for each example.")
    )


def no_rows() -> UserError:
    return UserError(
        _("The table has a header but no rows."),
        _("Add rows below it, or set the header row to 0 if it has no header."),
    )


def _usual_width(records: list[Record]) -> int:
    """The later rows decide, since a long preamble may outnumber the rows of a short table."""
    records = [record for record in records if not _REMARK.match(record.cells[0])] or records
    widths: Counter[int] = Counter()
    for record in records:
        if len(record.cells) > 1:
            widths[len(record.cells)] += record.filled
    return widths.most_common(1)[0][0] if widths else 1


def _arff_names(head: list[Record]) -> list[str]:
    """Weka's files, which courses hand out, declare their columns above plain CSV."""
    matches = (_ARFF_ATTRIBUTE.match(" ".join(record.cells)) for record in head)
    return [match[1] or match[2] or match[3] or "" for match in matches if match]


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
    """From the first row that is full enough for a header, or that reads as data."""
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


def _guess_header(
    head: list[Record], rows: list[Record], width: int, judge: Judge
) -> tuple[Record | None, list[Record], list[Note]]:
    rows = _without_titles(rows, width, judge)
    start = _best_start(rows, width, judge)
    first = rows[start]
    verdict = judge.verdict(first, _shift(first, rows[start + 1 :], width))
    if verdict.is_header:
        unsure = Note(later("Line {line} was taken as the header.", line=str(first.line)), "header_row")
        return first, rows[start + 1 :], [] if verdict.sure else [unsure]
    above = [record for record in head if record.line < first.line]
    if above and above[-1].cells[0].startswith(("#", "%")):
        # NumPy writes its header as a comment, and "# of rooms" or "% sugar" looks like one.
        cells = [re.sub("^#++ *+(?!of )", "", above[-1].cells[0]), *above[-1].cells[1:]]
        commented = Record(above[-1].line, cells[1:] if len(cells) > width and not cells[0] else cells)
        if commented.filled == width and judge.verdict(commented).is_header:
            unsure = Note(later("Line {line} was taken as the header.", line=str(commented.line)), "header_row")
            return commented, rows[start:], [unsure]
    text = later("No header was found, so line {line} is the first row of data.", line=str(first.line))
    return None, rows[start:], [Note(text, "header_row")]


def _best_start(rows: list[Record], width: int, judge: Judge) -> int:
    """Of the rows above the data, the one that names the most columns; else the first row of data."""
    best = 0
    for index, row in enumerate(rows[1 : min(_HEADER_SEARCH, len(rows) - 1)], 1):
        current, verdict = rows[best], judge.verdict(row, _shift(row, rows[index + 1 :], width))
        stands_apart = row.line > rows[index - 1].line + 1 and rows[index + 1].line == row.line + 1
        is_title = _is_setting(current) or _name_count(current, width) < _name_count(row, width) - (
            not current.cells[0]
        )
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
    """As in "Exported: 2024-01-05" or "Author:, Ada"."""
    return row.filled <= 2 and re.search(r"[:：](?: |$)|：", row.cells[0]) is not None


def _is_prose(row: Record) -> bool:
    """A title with a comma in it is as wide as a table of two columns."""
    return row.filled == 2 and " " in row.cells[0]


def _is_units(row: Record) -> bool:
    units = sum(labels_a_unit(cell) for cell in row.cells if cell)
    return units > 0 and 2 * units > row.filled - row.cells.count("-")


def _is_second_header(row: Record, header: Record, rows: list[Record], judge: Judge) -> bool:
    if row.cells == header.cells or any(map(is_ordered, row.cells)):
        return False
    verdict = judge.verdict(row)
    if verdict.data or not verdict.is_header or not judge.verdict(rows[0]).data:
        return False
    over_numbers = [cell for cell, under in zip(row.cells, rows[0].cells, strict=False) if is_ordered(under)]
    words = set(over_numbers) - BLANKS
    return any(map(labels_a_unit, words)) or (
        verdict.names > 2 and verdict.sure and 0 < len(words) == len(over_numbers)
    )


def _shift(header: Record, rows: list[Record], width: int) -> int:
    """1 if the header is one field short because the first column holds row names, as R writes it."""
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
