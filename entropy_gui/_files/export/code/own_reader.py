"""Ask the program's own reader what it makes of a cell. Exported code must agree with it, or give no answer."""

import math
from collections.abc import Sequence

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.formatting import exact_number
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind

Value = str | float  # a label, a number, or a date as seconds since 1970


def code_value(column: Column, value: float) -> Value:
    """Return a cell's value, or a cut, as exported code holds it."""
    if column.kind is Kind.CATEGORICAL:
        return column.labels[int(value)]
    return float(exact_number(column, value)) if column.origin else value


def usual_blanks() -> tuple[str, ...]:
    """Return the words that count as blank in any column where they are not labels."""
    from entropy_gui._files.reading.cells.distinct import BLANKS  # brings in polars

    return tuple(sorted(BLANKS))


class OwnReader(Frozen):
    """Read further cells as those of one column were read."""

    column: Column

    def values(self, texts: Sequence[str]) -> list[Value | None]:
        """Return the value of each text, or None for a blank."""
        from entropy_gui._files.reading import read_like  # brings in polars

        read = read_like(self.column, texts)
        if read.ordered:
            return [None if math.isnan(value) else code_value(read, value) for value in read.values.tolist()]
        return [None if code == BLANK_CODE else read.labels[code] for code in read.values.tolist()]

    def numbers(self, texts: Sequence[str]) -> list[float | None]:
        """Return the value of each text in a column of numbers or dates, or None for a blank."""
        return [value if isinstance(value, float) else None for value in self.values(texts)]

    def blank_words(self) -> tuple[str, ...]:
        """Return the usual words for a blank, less those that are labels of this column."""
        return tuple(word for word in usual_blanks() if word not in self.column.labels)

    def known_cells(self) -> dict[str, Value | None]:
        """Return the spellings that the column has kept of its cells, each with its value."""
        column = self.column
        kept = (text.strip(" ") for text in (*column.spellings, *column.stray_texts, *column.missing))
        found = set(kept)
        if column.kind is Kind.NUMERIC and any("inf" in text.lower() for text in found):
            found |= {"inf", "-inf", "Inf", "-Inf", "Infinity", "-Infinity"}  # as the databases write a stored infinity
        texts = sorted(found - set(column.labels))
        return dict(zip(texts, self.values(texts), strict=True))
