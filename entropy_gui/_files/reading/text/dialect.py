"""Cut delimited text into records, forgiving what people and programs get wrong about quotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from entropy_gui._files.reading.cells.distinct import PADDING
from entropy_gui._files.reading.grid import Record

Utf8 = bytes | bytearray
SPACES = " "
WIDE_GAPS = "  "  # aligned columns, whose cells may hold single spaces
_LONGEST_QUOTED = 2**20


class Cut(NamedTuple):
    cells: list[str]
    end: int  # where the next record starts
    lines: int = 1
    unclosed: bool = False  # it has a quote that nothing closes, which was read as text


@dataclass(frozen=True)
class Dialect:
    separator: str
    quote: str = '"'

    @property
    def spaced(self) -> bool:
        return self.separator in (SPACES, WIDE_GAPS)

    @cached_property
    def gap(self) -> str:
        """Return a pattern for what stands between two cells."""
        patterns = {SPACES: r"(?:[ \t]|　)+", WIDE_GAPS: r"(?:[ \t]{2,}|\t)"}
        return patterns.get(self.separator) or re.escape(self.separator)

    @property
    def in_quotes(self) -> str:
        """Return a pattern, for Python and polars alike, for what stands between a cell's quotes (RFC 4180)."""
        return rf"(?:[^{self.quote}]+|{self.quote * 2})*"

    @cached_property
    def _field(self) -> re.Pattern[bytes]:
        quote, end = self.quote, rf"(?={self.gap}|\n|\Z)"
        pad = "" if self.spaced else " *+" if self.separator == "\t" else r"[ \t]*+"
        trail = " ??" if self.spaced else pad
        return re.compile(
            (
                rf"(?:{pad}{quote}(?:(?P<doubled>{self.in_quotes}+)"
                rf"|(?P<escaped>(?:[^{quote}\\\n]++|\\.)*+)"
                rf"|(?P<nested>[^{quote}\n]*+(?:{quote}(?!{self.gap})[^{quote}\n]*+{quote}[^{quote}\n]*+){{1,99}}?))"
                rf"{quote}{trail}{end}|(?P<bare>[^\n]*?){end})(?P<more>{self.gap})?"
            ).encode()
        )

    def split_line(self, line: str) -> list[str]:
        """Split a line at every separator, with no regard for quotes."""
        cells = re.split(self.gap, line.strip(PADDING)) if self.spaced else line.split(self.separator)
        return [cell.strip(PADDING) for cell in cells]

    def cut(self, text: Utf8, start: int) -> Cut:
        """Cut the record that starts here into cells. A quoted cell may run on over several lines."""
        end = line_end(text, start)
        line = text[start:end].decode()
        if self.quote not in line or (line.startswith("#") and line.count(self.quote) % 2):
            return Cut(self.split_line(line), end + 1)
        position = end - len(text[start:end].lstrip(b" \t")) if self.spaced else start
        cells, unclosed = [], False
        while True:
            # The window keeps a quote that is never closed from being followed through the whole file.
            match = self._field.match(text, position, line_end(text, max(end, position + _LONGEST_QUOTED)))
            assert match is not None  # a bare field may be empty
            if match["bare"] is not None:
                cell = match["bare"].decode().strip(PADDING)
                unclosed |= cell.startswith('"') and cell.count('"') == 1
            elif match["escaped"] is not None:
                cell = match["escaped"].decode().replace("\\" + self.quote, self.quote)
            else:
                cell = (match["doubled"] or match["nested"] or b"").decode().replace(self.quote * 2, self.quote)
            cells.append(cell.strip(PADDING))
            position = match.end()
            if match["more"] is None or (self.spaced and text[position : position + 1] in (b"\n", b"")):
                return Cut(cells, position + 1, text.count(b"\n", start, position) + 1, unclosed)

    def records(self, text: Utf8, start: int, line: int) -> Iterator[tuple[int, Record]]:
        """Yield each record that is not empty, with where it starts."""
        while start < len(text):
            cut = self.cut(text, start)
            if any(cut.cells):
                yield start, Record(line, cut.cells)
            start, line = cut.end, line + cut.lines


def line_end(text: Utf8, start: int) -> int:
    end = text.find(b"\n", start)
    return len(text) if end < 0 else end
