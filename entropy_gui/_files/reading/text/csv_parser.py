"""Parse blocks of strict CSV into columns. Plain numbers are parsed on the way, and the rest is left as text."""

import math
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from entropy_gui._files.reading.cells.distinct import BLANKS, PADDING, SKIPPED
from entropy_gui._files.reading.cells.lookalikes import are_letter_pairs, may_be_lists, may_be_versions
from entropy_gui._files.reading.cells.number_syntax import number_form
from entropy_gui._files.reading.cells.precision import may_have_lost_digits
from entropy_gui._files.reading.grid import Record
from entropy_gui._files.reading.text.strict_csv import Block
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.progress import Progress

_SAMPLE_ROWS = 30
_BLOCKS_AT_ONCE = 3  # polars spreads a block over the cores, but not what comes before and after
# No leading zeros, and no more digits than a float64 is ever printed with.
_PLAIN = r"[-+]?(?:0|[1-9][0-9]{0,14})(?:MARK(?:0{0,4}[0-9]{1,17}|[0-9]{18}(?=[eE])))?(?:[eE][-+]?[0-9]+)?"


class BlockParser:
    """Parse blocks of strict CSV.

    The first rows suggest which columns hold plain numbers. A column that turns out not to is read again as text.
    """

    def __init__(
        self, first_rows: list[Record], width: int, separator: str, decimal: str | None, kinds: dict[int, Kind]
    ) -> None:
        self._separator = separator
        self._names = [str(index) for index in range(width)]
        rows = [row.cells for row in first_rows[:_SAMPLE_ROWS] if len(row.cells) >= width]
        samples = [[row[index] for row in rows if row[index] not in BLANKS] for index in range(width)]
        lists = {index for index, sample in enumerate(samples) if may_be_lists(sample)}
        self.proven_mark = _proven_mark([sample for index, sample in enumerate(samples) if index not in lists])
        only_points = separator == "," and not any("," in cell for sample in samples for cell in sample)
        self._mark = decimal or self.proven_mark or ("." if only_points else None)
        plain = re.compile(_PLAIN.replace("MARK", re.escape(self._mark or "\n")))
        versions = {index for index in range(width) if may_be_versions(_values_at(first_rows, index))}
        other_kinds = lists | versions | {position - 1 for position, kind in kinds.items() if kind is not Kind.NUMERIC}
        self._numeric = {
            str(index)
            for index, sample in enumerate(samples)
            if sample and index not in other_kinds and all(map(plain.fullmatch, sample))
        }
        self._floors = {str(index): _floor(sample) for index, sample in enumerate(samples)}
        # Text columns lose nothing by it, since these are blank there too. Those that get a note are left to them.
        blanks = {cell for row in first_rows for cell in BLANKS.intersection(row.cells)} - {"", *SKIPPED}
        self._blanks = sorted(blanks - {"NA"} if any(map(are_letter_pairs, samples)) else blanks)
        self._direct = True

    def keep_text(self) -> None:
        """Leave every cell as it is written, numbers and words for a blank too."""
        self._numeric, self._blanks = set(), []

    def columns(self, blocks: list[Block], progress: Progress) -> list[pl.Series]:
        if not blocks:
            return [pl.Series(dtype=pl.String) for _name in self._names]
        ends = np.cumsum([len(block.lines) for block in blocks]).tolist()
        # Each block's numbers go straight to their place, so that a large table is never in memory twice.
        numbers = {name: np.empty(ends[-1]) for name in self._numeric}

        def parse(block: Block, end: int) -> pl.DataFrame:
            frame = self._frame(block)
            for name, values in numbers.items():
                if (cells := frame[name]).dtype == pl.Float64:
                    np.add(cells.to_numpy(), 0.0, out=values[end - len(block.lines) : end])  # turns −0 into 0
            return frame.drop(numbers)

        texts = []
        with ThreadPoolExecutor(_BLOCKS_AT_ONCE) as pool:
            for end, rest in zip(ends, pool.map(parse, blocks, ends), strict=True):
                texts.append(rest)
                progress(0.8 * end / ends[-1])
            checked = pool.map(lambda name: self._if_safe(name, numbers[name]), self._numeric)
            plain = {column.name: column for column in checked if column is not None}
        columns = pl.concat(texts).to_dict() | plain
        if broken := numbers.keys() - plain.keys():
            texts = []
            for end, block in zip(ends, blocks, strict=True):
                progress(0.8 + 0.2 * end / ends[-1])
                texts.append(self._read(block, set(), broken))
            columns |= pl.concat(texts).to_dict()
        return [columns[name] for name in self._names]

    def _if_safe(self, name: str, values: Floats) -> pl.Series | None:
        """Return the numbers as a column, or None if they hold infinities or may have lost digits."""
        has_blanks = math.isnan(lowest := values.min())
        if has_blanks:
            lowest = np.fmin.reduce(values)
        is_unsafe = lowest < self._floors[name] or may_have_lost_digits(lowest, np.fmax.reduce(values))
        return None if is_unsafe else pl.Series(name, values, nan_to_null=has_blanks)

    def _frame(self, block: Block) -> pl.DataFrame:
        numeric = self._numeric.copy()  # another block may take from it meanwhile
        # polars takes a point for a decimal mark even when told to expect commas.
        if self._direct and (self._mark == "." or b"." not in bytes(block.csv)):
            try:
                return self._read(block, numeric)
            except pl.exceptions.ComputeError:
                self._direct = False
        texts = self._read(block, set())
        if not numeric:
            return texts
        trimmed = texts.select(pl.col(numeric).str.strip_chars(PADDING))
        cells = pl.all()
        if self._mark != ".":
            cells = cells.str.replace(".", "?", literal=True)
        if self._mark == ",":
            cells = cells.str.replace(",", ".", literal=True)
        numbers = trimmed.select(cells.cast(pl.Float64, strict=False))
        for column, written in zip(numbers, trimmed, strict=True):
            unread = written.filter(column.is_null()) if column.null_count() > written.null_count() else None
            if unread is not None and not (BLANKS - SKIPPED).issuperset(unread.drop_nulls().unique()):
                self._numeric.discard(column.name)
        return texts.with_columns(numbers)

    def _read(self, block: Block, numeric: set[str], only: set[str] | None = None) -> pl.DataFrame:
        # A header keeps polars from taking the first cell for a byte-order mark or the sign of a compressed file.
        quote = '"' if block.may_have_quotes else ""  # looking out for quotes costs polars a tenth of its time
        header = (self._separator.join(f"{quote}{name}{quote}" for name in self._names) + "\n").encode()
        return pl.read_csv(
            b"".join((header, block.csv, b"\n")),
            quote_char=quote or None,
            separator=self._separator,
            schema={name: pl.Float64 if name in numeric else pl.String for name in self._names},
            columns=sorted(map(int, only)) if only else None,
            null_values=self._blanks or None,
            decimal_comma=self._mark == ",",
        )


def _values_at(rows: list[Record], index: int) -> set[str]:
    return {row.cells[index] for row in rows if index < len(row.cells)} - BLANKS


def _proven_mark(samples: list[list[str]]) -> str | None:
    cells = (cell for sample in samples[:100] for cell in sample if "." in cell or "," in cell)
    marks = {form.decimal for cell in cells if (form := number_form(cell))} - {None}
    return marks.pop() if len(marks) == 1 else None


def _floor(sample: list[str]) -> float:
    """Return the smallest plain number. Where whole numbers all have one length, a smaller one has leading zeros."""
    one_length = sample and all(cell.isdigit() and 2 < len(cell) == len(sample[0]) < 20 for cell in sample)
    return 10.0 ** (len(sample[0]) - 1) if one_length else -math.inf
