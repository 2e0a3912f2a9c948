"""Rewrite the body of a delimited text as blocks of strict CSV.

polars is fast but promises nothing about malformed CSV, so it is given only rows that are known to be regular.
Any other line is cut by the forgiving parser and written again.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.number_syntax import number_form
from entropy_gui._files.reading.layout.table_start import is_comment
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._files.reading.text.dialect import SPACES, Cut, Dialect, Utf8, line_end
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.table import Note
from entropy_gui._scoring.progress import Progress, map_in_threads

BLOCK_BYTES = 2**22
BYTES_PER_COLUMN = 2**14  # a wide table needs larger blocks, or the work per column and block takes over
_MANY_LINES = 5
_UNIT_SEPARATOR = "\x1f"
_STARTS_COMMENT = np.array([byte in b"#%/" for byte in range(256)])
_WIDEST_PATTERN = 1000  # cells that one regular expression can count


class Block(Frozen):
    csv: memoryview
    lines: NDArray[np.int32]  # of each row
    may_have_quotes: bool = True


class Body:
    def __init__(self, text: Utf8, dialect: Dialect, width: int, used: int) -> None:
        """Prepare to read rows of `width` cells, of which those after the first `used` are empty in the first rows."""
        self._used = min(used, width)
        self._text, self._dialect, self._width = text, dialect, width
        self._end = len(text) - 1 if text.endswith(b"\n") else len(text)
        self._native = dialect.separator.isascii() and not dialect.spaced
        self.separator = dialect.separator if self._native else _UNIT_SEPARATOR
        self.short_lines: list[int] = []
        self._long_lines: list[int] = []
        self._remark_lines: list[int] = []
        self._unclosed_lines: list[int] = []
        self.whole = True

    def notes(self) -> list[Note]:
        unclosed = on_lines(
            "Line {lines} has a quotation mark that is not closed; it was read as part of the cell.",
            "{n} lines have a quotation mark that is not closed; it was read as part of the cell: {lines}.",
            self._unclosed_lines,
        )
        long = on_lines(
            "Line {lines} has too many cells and was left out.",
            "{n} lines have too many cells and were left out: {lines}.",
            self._long_lines,
            "separator",
        )
        remarks = on_lines(
            "Line {lines} is a comment or a lone cell and was left out.",
            "{n} lines are comments or lone cells and were left out: {lines}.",
            self._remark_lines,
            "separator",
        )
        return unclosed + long + remarks

    def blocks(self, start: int, line: int, row_limit: int | None, progress: Progress) -> Iterator[Block]:
        text, rows = self._text, 0
        even = self._even_stretches(start, progress) if row_limit is None and self._native else {}
        while start < len(text):
            progress(start / len(text))
            if row_limit is None:
                end = self._stretch_end(start)
            elif rows < row_limit:
                end = start - 1
                for _row in range(row_limit - rows):
                    end = min(line_end(text, end + 1), self._end)
            else:
                self.whole = False
                return
            if count := even.get(start):
                block, start, line = self._unchanged(start, end, line, count, may_have_quotes=False)
            else:
                block, start, line = self._block(start, end, line, partial(progress, start / len(text)))
            rows += len(block.lines)
            if len(block.lines):
                yield block

    def _stretch_end(self, start: int) -> int:
        """Return where a stretch of text ends.

        The places are fixed, so that the stretches can be looked at in any order.
        """
        size = max(BLOCK_BYTES, self._width * BYTES_PER_COLUMN)
        return min(line_end(self._text, (start // size + 1) * size), self._end)

    def _even_stretches(self, start: int, progress: Progress) -> dict[int, int]:
        """Count the lines of each stretch, by its start. The count is 0 unless they have no quotes and are all rows."""
        starts = [start]
        while (start := self._stretch_end(start) + 1) < len(self._text):
            starts.append(start)

        def count(index: int) -> int:
            progress(0)
            return self._even_lines(starts[index], self._stretch_end(starts[index]))

        return dict(zip(starts, map_in_threads(count, range(len(starts))), strict=True))

    def _even_lines(self, start: int, end: int) -> int:
        """Count a stretch's lines if all are plain rows, or return 0.

        NumPy counts separators quicker than a pattern.
        """
        if any(self._text.find(quote.encode(), start, end) >= 0 for quote in {self._dialect.quote, '"'}):
            return 0
        text = np.frombuffer(memoryview(self._text)[start:end], np.uint8)
        starts = _line_starts(text)
        if starts[-1] >= len(text) or _STARTS_COMMENT[text[starts]].any():
            return 0
        counter = np.min_scalar_type(np.diff(starts, append=len(text)).max())  # the narrowest is the quickest
        counts = np.add.reduceat((text == ord(self.separator)).view(np.uint8), starts, dtype=counter)
        return len(starts) if np.all(counts == self._width - 1) else 0

    def _unchanged(self, start: int, end: int, line: int, count: int, may_have_quotes: bool) -> tuple[Block, int, int]:
        lines = np.arange(line, line + count, dtype=np.int32)
        return Block(memoryview(self._text)[start:end], lines, may_have_quotes), end + 1, line + count

    def _block(self, start: int, end: int, line: int, tick: Callable[[], None]) -> tuple[Block, int, int]:
        """Return the block, and the offset and line that follow it: a quoted cell may reach past `end`."""
        view = memoryview(self._text)[start:end]
        rows, regular = self._regular_rows(pl.Series([str(view, "utf-8")]).str.split("\n").explode())
        if self._native and regular.all():
            return self._unchanged(start, end, line, len(rows), may_have_quotes=True)
        offsets = _line_starts(np.frombuffer(view, np.uint8))
        keep = regular.copy()
        mended: dict[int, str] = {}
        next_start, next_index = end + 1, 0
        for count, index in enumerate(np.flatnonzero(~regular).tolist()):
            if count % 1000 == 0:
                tick()
            if index < next_index:
                continue
            cut = self._cut(start + int(offsets[index]))
            next_start, next_index = max(next_start, cut.end), index + cut.lines
            keep[index:next_index] = False
            if cells := self._fitted(cut, line + index):
                keep[index], mended[index] = True, self._strict(cells)
        if mended:
            rows = rows.scatter(list(mended), list(mended.values()))
        csv = rows.filter(keep).str.join("\n").cast(pl.Binary)[0]
        block = Block(memoryview(csv), (line + np.flatnonzero(keep)).astype(np.int32))
        return block, next_start, line + max(len(offsets), next_index)

    def _regular_rows(self, lines: pl.Series) -> tuple[pl.Series, NDArray[np.bool_]]:
        """Return the lines with `self.separator` between their cells, and which of them are then strict CSV."""
        quoted = f'"{Dialect(self.separator).in_quotes}"'
        regular = ~lines.str.contains(r"^\s*(?:#|//|%)|\x1f" if not self._native else r"^\s*(?:#|//|%)")
        if self._dialect.quote != '"':
            regular &= ~lines.str.contains_any([self._dialect.quote, '"'])
        if self._dialect.separator == SPACES and not lines.str.contains('["\t　]|  ').any():
            lines = lines.str.strip_chars(" ").str.replace_all(" ", self.separator, literal=True)
        elif self._dialect.separator == SPACES:
            regular &= lines.str.contains(rf'^[ \t]*(?:(?:{quoted}|[^" \t　]+)(?:[ \t　]+|$))*$')
            lines = lines.str.extract_all(rf'{quoted}|[^" \t　]+').list.join(self.separator)
        elif not self._native:
            regular &= ~lines.str.contains('"', literal=True)
            lines = lines.str.strip_chars(" \t").str.replace_all(self._dialect.gap, self.separator)
        separator = f"\\x{ord(self.separator):02x}"
        cell = rf'(?:{quoted}|[^"{separator}]*)'
        if self._width <= _WIDEST_PATTERN:
            regular &= lines.str.contains(rf"^{cell}(?:{separator}{cell}){{{self._width - 1}}}$")
        else:
            regular &= lines.str.contains(rf"^{cell}(?:{separator}{cell})*$")
            regular &= (
                lines.str.replace_all(quoted, "").str.count_matches(self.separator, literal=True) == self._width - 1
            )
        return lines, (regular & (lines != "")).to_numpy()

    def _cut(self, start: int) -> Cut:
        """Cut an irregular line, mending the usual slips with quotes and commas."""
        cut = self._dialect.cut(self._text, start)
        if cut.lines == 1 and len(cut.cells) == self._width:
            return cut
        end = line_end(self._text, start)
        line = self._text[start:end].decode()
        plain = self._dialect.split_line(line)
        if cut.lines > 1:
            spanned = [
                self._dialect.split_line(each) for each in self._text[start : cut.end - 1].decode().split("\n") if each
            ]
            if len(plain) == self._width and (len(cut.cells) != self._width or _are_rows(spanned)):
                return Cut(plain, end + 1, unclosed=True)
        elif len(cut.cells) == 1 and cut.cells[0] != line.strip():
            # A spreadsheet that took a whole row for one cell saves it in quotes.
            inner = self._dialect.cut(cut.cells[0].encode(), 0)
            if len(inner.cells) == self._width:
                return Cut(inner.cells, cut.end)
        elif len(cut.cells) < self._width and self._dialect.separator in (",", "，"):
            either_comma = re.split("[,，]", line)  # typed with a Chinese keyboard
            if len(either_comma) == self._width and '"' not in line:
                return Cut(either_comma, end + 1)
        return cut

    def _fitted(self, cut: Cut, line: int) -> list[str] | None:
        """Return the record's cells, one for each column, or None if it is not a row."""
        cells, width = cut.cells, self._width
        if not any(cells):
            return None
        if is_comment(cells, width) or len(cells) == 1 < width:
            self._remark_lines.append(line)
            return None
        if cut.unclosed:
            self._unclosed_lines.append(line)
        if any(cells[width:]):
            self._long_lines.append(line)
            return None
        if len(cells) < self._used:
            self.short_lines.append(line)
        return cells[:width] + [""] * (width - len(cells))

    def _strict(self, cells: list[str]) -> str:
        return self.separator.join('"' + cell.replace('"', '""') + '"' if cell else "" for cell in cells)


def _line_starts(text: NDArray[np.uint8]) -> NDArray[np.intp]:
    return np.append(0, np.flatnonzero(text == ord("\n")) + 1)


def _are_rows(lines: list[list[str]]) -> bool:
    """Tell whether the lines inside a pair of quotes are rows, swallowed by a stray quote and an inch mark below it."""
    patterns = {tuple(number_form(cell) is not None for cell in cells) for cells in lines}
    if len(set(map(len, lines))) > 1:
        return False
    return len(lines) > _MANY_LINES or (len(patterns) == 1 and any(patterns.pop()))
