"""The body of a delimited text as blocks of strict CSV.

polars is fast but promises nothing about malformed CSV, so it is given only rows that are known to be regular.
Any other line is cut by the forgiving parser and written again.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.faults import Faults
from entropy_gui._files.reading.layout import is_comment
from entropy_gui._files.reading.number_forms import number_form
from entropy_gui._files.reading.records import SPACES, Cut, Dialect, Utf8, line_end
from entropy_gui._files.reading.scanning import count_regular_rows, line_starts
from entropy_gui._scoring.progress import Progress

BLOCK_BYTES = 2**22
BYTES_PER_COLUMN = 2**14  # a wide table needs larger blocks, or the work per column and block takes over
_MANY_LINES = 5
_UNIT_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class Block:
    csv: memoryview
    lines: NDArray[np.int32]  # of each row


class Body:
    def __init__(self, text: Utf8, dialect: Dialect, width: int) -> None:
        self._text, self._dialect, self._width = text, dialect, width
        self._native = dialect.separator.isascii() and not dialect.spaced
        self.separator = dialect.separator if self._native else _UNIT_SEPARATOR
        self.faults = Faults()
        self.whole = True

    def blocks(self, start: int, line: int, row_limit: int | None, progress: Progress) -> Iterator[Block]:
        text, rows = self._text, 0
        size = max(BLOCK_BYTES, self._width * BYTES_PER_COLUMN)
        while start < len(text):
            progress(start / len(text))
            if row_limit is None:
                end = line_end(text, start + size)
            elif rows < row_limit:
                end = start - 1
                for _row in range(row_limit - rows):
                    end = line_end(text, end + 1)
            else:
                self.whole = False
                return
            end = min(end, len(text) - text.endswith(b"\n"))
            block = self._as_it_is(start, end, line)
            if block is None:
                block, start, line = self._rewritten(start, end, line, partial(progress, start / len(text)))
            else:
                start, line = end + 1, line + len(block.lines)
            rows += len(block.lines)
            if len(block.lines):
                yield block

    def _as_it_is(self, start: int, end: int, line: int) -> Block | None:
        """The lines unchanged, if every one is a regular row."""
        text, view, quote = self._text, memoryview(self._text)[start:end], self._dialect.quote
        quoted = text.find(quote.encode(), start, end) >= 0 or text.find(b'"', start, end) >= 0
        if not self._native or (quoted and quote != '"'):
            return None
        rows = count_regular_rows(view, ord(self.separator), self._width, quoted)
        return None if rows is None else Block(view, np.arange(line, line + rows, dtype=np.int32))

    def _rewritten(self, start: int, end: int, line: int, tick: Callable[[], None]) -> tuple[Block, int, int]:
        """The block, and the offset and line that follow it: a quoted cell may reach past `end`."""
        view = memoryview(self._text)[start:end]
        offsets = start + line_starts(view)
        rows, regular = self._regular_rows(pl.Series([str(view, "utf-8")]).str.split("\n").explode())
        keep = regular.copy()
        mended: dict[int, str] = {}
        next_start, next_index = end + 1, 0
        for count, index in enumerate(np.flatnonzero(~regular).tolist()):
            if count % 1000 == 0:
                tick()
            if index < next_index:
                continue
            cut = self._cut(int(offsets[index]))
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
        """The lines with `self.separator` between their cells, and which of them are then strict CSV."""
        quoted = r'"(?:[^"]|"")*"'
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
        regular &= lines.str.contains(rf"^{cell}(?:{separator}{cell})*$") & (lines != "")
        counts = lines.str.replace_all(r'"[^"]*"', "").str.count_matches(self.separator, literal=True)
        return lines, (regular & (counts == self._width - 1)).to_numpy()

    def _cut(self, start: int) -> Cut:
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
        """The record's cells, one for each column; None if it is no row."""
        cells, width = cut.cells, self._width
        if not any(cells):
            return None
        if is_comment(cells, width) or len(cells) == 1 < width:
            self.faults.remarks.append(line)
            return None
        if cut.unclosed:
            self.faults.unclosed.append(line)
        if any(cells[width:]):
            self.faults.long.append(line)
            return None
        if len(cells) < width:
            self.faults.short.append(line)
        return cells[:width] + [""] * (width - len(cells))

    def _strict(self, cells: list[str]) -> str:
        return self.separator.join('"' + cell.replace('"', '""') + '"' if cell else "" for cell in cells)


def _are_rows(lines: list[list[str]]) -> bool:
    """A stray quote can be "closed" by an inch mark further down, swallowing rows that look just like its own."""
    patterns = {tuple(number_form(cell) is not None for cell in cells) for cells in lines}
    if len(set(map(len, lines))) > 1:
        return False
    return len(lines) > _MANY_LINES or (len(patterns) == 1 and any(patterns.pop()))
