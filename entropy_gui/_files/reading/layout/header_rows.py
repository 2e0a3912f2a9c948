"""Read headers of several rows: groups above the names, and options, questions or units below them."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from entropy_gui._files.reading.cells.distinct import BLANKS
from entropy_gui._files.reading.cells.number_syntax import labels_a_unit
from entropy_gui._files.reading.grid import Record
from entropy_gui._files.reading.layout.header_votes import Judge, is_ordered
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._i18n import later
from entropy_gui._sandbox.data.table import Note

_MAX_EXTRA_ROWS = 3
_NO_NAMES = ("", "Response", "Open-Ended Response")  # SurveyMonkey's, under a question with one answer
_IMPORT_ID = re.compile(r"""\{["']ImportId["']""")  # Qualtrics's last header row
_QUESTION = re.compile(r"[?？]$|\S \S+ \S|^Response$")
_PLACEHOLDER = re.compile(r"(?i)(?:[xvf]|var|col|column|field|attr|attribute|feature|unnamed:|列)[ _.]?[0-9]+")
_UNLIKELY = 0.05


def with_index_names(head: list[Record]) -> list[Record]:
    """Join a row that only names the index to the row above. pandas writes one under a header of two rows."""
    for index, (upper, row) in enumerate(pairwise(head[:3])):
        count = row.extent
        fills_the_gap = row.filled == count and upper.filled == len(row.cells) - count and not any(upper.cells[:count])
        is_third = upper.line > 1 and row.line == upper.line + 1 and not head[0].cells[0]
        if fills_the_gap and is_third and not any(map(is_ordered, row.cells)):
            return [*head[:index], Record(upper.line, row.cells[:count] + upper.cells[count:]), *head[index + 2 :]]
    return head


def count_extra_rows(header: Record, rows: list[Record], judge: Judge) -> int:
    """Count the rows under the header that still belong to it."""
    for count in range(min(_MAX_EXTRA_ROWS, len(rows) - 1), 0, -1):
        if any(map(_IMPORT_ID.match, rows[count - 1].cells)):
            return count
    if len(rows) > 2 and _continues(header, rows[0], rows[1:], judge):
        return 1
    if len(rows) > 2 and _are_placeholders(header) and _gives_real_names(rows[0], judge):
        return 1
    for count in range(1, min(_MAX_EXTRA_ROWS, len(rows) - 2) + 1):
        if judge.verdict(rows[count]).data:
            extra = all(
                _describes_columns(row, header, rows[count], judge.below(rows[count - 1])) for row in rows[:count]
            )
            return count if extra else 0
    return 0


def whole_header(
    above: Record | None, header: Record, extra: list[Record], rows: list[Record], judge: Judge
) -> tuple[list[str], int, list[Note]]:
    """Return the names, the line on which they start, and notes. The row above or below may add to the names."""
    names = header.cells[: header.extent]
    named = [name for name in names if name]
    repeats = len(set(named)) < len(named)
    pair = None
    renames = bool(extra) and _are_placeholders(header) and _gives_real_names(extra[0], judge)
    if extra and (repeats or renames or _continues(header, extra[0], rows, judge)):
        pair, extra, setting = (header, extra[0]), extra[1:], "keep_summary_rows"
    elif above and above.extent > 1 and (repeats or named != names or above.extent > len(names)):
        pair, setting = (above, header), "header_row"
    notes = on_lines(
        "Line {lines} looks like units or a second header and was left out.",
        "{n} lines look like units or more of the header and were left out: {lines}.",
        [row.line for row in extra],
        "keep_summary_rows",
    )
    if pair is None:
        return header.cells, header.line, notes
    upper, lower = pair
    text = later("Lines {first} and {second} name the columns together.", first=str(upper.line), second=str(lower.line))
    return _joined_names(upper.cells, lower.cells), upper.line, [Note(text, setting), *notes]


def _are_placeholders(header: Record) -> bool:
    """Tell whether most names only number the columns, as X1, X2 … and Column1, Column2 … do."""
    numbered = [cell for cell in header.cells if _PLACEHOLDER.fullmatch(cell)]
    return len(numbered) > 1 and 3 * len(numbered) >= 2 * header.filled


def _gives_real_names(row: Record, judge: Judge) -> bool:
    """Tell whether a row holds a short name for nearly every column, and not data, units or questions."""
    votes, cells = judge.verdict(row), [cell for cell in row.cells if cell]
    if not (votes.is_header and votes.sure) or len(set(cells)) < max(row.extent - 1, 2):
        return False
    return 2 * sum(labels_a_unit(cell) or cell.endswith(("?", "？")) for cell in cells) < len(cells)


def _continues(header: Record, row: Record, rows: list[Record], judge: Judge) -> bool:
    """Tell whether the row names columns that the header leaves to it, as under a merged cell."""
    if {*_NO_NAMES[1:]} & {*row.cells} and not row.cells[0] and all(each.cells[0] for each in rows):
        return True
    if judge.verdict(row).data:
        return False
    columns = list(
        zip(header.cells, row.cells, *(each.cells for each in rows if len(each.cells) >= len(row.cells)), strict=False)
    )
    first = next(index for index, name in enumerate(header.cells) if name)
    if not any(lower and not upper for upper, lower, *_cells in columns[first:]):
        return False
    return any(
        all(cells)
        and (lower in ("", upper) or all(map(is_ordered, cells)))
        and lower not in (BLANKS - {""}) | set(cells)
        for upper, lower, *cells in columns
    )


def _describes_columns(row: Record, header: Record, data: Record, judge: Judge) -> bool:
    """Tell whether a row under the header holds units, questions or more names, and not data."""
    if row.cells == header.cells or any(map(is_ordered, row.cells)):
        return False
    if {"", "-", "–", "—"}.issuperset(row.cells):  # a dash is the unit of a plain number
        return True
    verdict = judge.verdict(row)
    if verdict.data or not verdict.is_header:
        return False
    over_numbers = [cell for cell, under in zip(row.cells, data.cells, strict=False) if is_ordered(under)]
    words = set(over_numbers) - BLANKS
    if any(map(labels_a_unit, words)):
        return True
    if over_numbers:
        return verdict.names > 2 and verdict.sure and len(words) > 0 and not BLANKS.intersection(over_numbers)
    questions = 2 * sum(_QUESTION.search(cell) is not None for cell in row.cells) >= row.filled
    return verdict.chance < (_UNLIKELY if questions else _UNLIKELY**4)


def _joined_names(upper: list[str], lower: list[str]) -> list[str]:
    """Return the lower row's names. Those that are repeated, or mere units or numbers, follow their group's name."""
    names, group = [], ""
    counts = Counter(lower)
    for above, name in zip_longest(upper, lower, fillvalue=""):
        group = above or group
        if name in _NO_NAMES:
            names.append(above)
        elif name == group or (counts[name] == 1 and not labels_a_unit(name) and not name.isdigit()):
            names.append(name)
        else:
            names.append(f"{group} {name}".strip())
    return names
