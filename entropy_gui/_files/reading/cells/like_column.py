"""Read further cells exactly as a column's own were read, as another table's cells must be before a tree sees them.

Nothing is guessed here. The decimal mark, the order of day and month, the unit and the missing codes are the column's.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.categories import spelling_keys
from entropy_gui._files.reading.cells.date_column import WrittenDates
from entropy_gui._files.reading.cells.distinct import BLANKS, DistinctCells, as_tuple, spread
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.formatting import parse_value, value_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind


def read_like(column: Column, texts: Sequence[str | None] | pl.Series) -> Column:
    """Return a column like this one, with these cells in place of its own.

    Its labels are the column's, followed by any new ones. Among numbers or dates, a cell that cannot be read is blank,
    and is kept as a stray.
    """
    cells = DistinctCells.of(pl.Series(texts, dtype=pl.String), BLANKS.difference(column.labels))
    if ReadingDecision.STRAY_SEPARATORS in column.decisions:
        cells = cells.without_stray_separators(BLANKS.difference(column.labels))
    if not column.ordered:
        labels, codes = _labels(column, cells)
        return replace(
            column, values=spread(codes, cells.codes, BLANK_CODE), labels=labels, strays=None, stray_texts=()
        )
    values = _values(column, cells)
    unread = np.isnan(values) & ~cells.placeholders & ~cells.texts.is_in(list(column.missing)).to_numpy()
    codes_for_blank = [code for text in column.missing if (code := parse_value(column, text)) is not None]
    values[np.isin(values, codes_for_blank)] = np.nan
    stray_codes = np.where(unread, np.cumsum(unread) - 1, BLANK_CODE).astype(np.int32)
    return replace(
        column,
        values=spread(values, cells.codes, np.nan),
        strays=spread(stray_codes, cells.codes, BLANK_CODE) if unread.any() else None,
        stray_texts=as_tuple(cells.texts.filter(unread)),
    )


def _values(column: Column, cells: DistinctCells) -> NDArray[np.float64]:
    """Return the value of each distinct text on the column's scale, or NaN."""
    notation = column.notation
    if not len(cells.texts):
        return np.empty(0)
    if notation.durations:
        return WrittenDates(cells, guessing=False).read_durations().values
    if column.kind is Kind.DATE:
        dates = WrittenDates(cells, guessing=False)
        return (dates.read_clock() if column.clock else dates.read_days(notation.day_first)).values
    like = notation if column.unit in notation.units else replace(notation, units=(column.unit, ""))
    rule = DecimalRule(notation.decimal, chosen=notation.only_that_decimal, stored_numbers=notation.stored_numbers)
    return WrittenNumbers(cells, column.unit).read(rule, like, column.origin).values


def _labels(column: Column, cells: DistinctCells) -> tuple[tuple[str, ...], NDArray[np.int32]]:
    """Return the column's labels followed by the new ones, and the code of each distinct text."""
    texts = list(as_tuple(cells.texts))
    if column.notation.labels_from:
        as_read = replace(column, kind=column.notation.labels_from, unit=column.notation.units[0])
        own, values = {*column.labels, *column.missing}, _values(as_read, cells).tolist()
        shown = [value_text(as_read, value) for value in values]
        texts = [
            value if value in own else text if text in own else value or text
            for text, value in zip(texts, shown, strict=True)
        ]
    known = {label: code for code, label in enumerate(column.labels)} | dict.fromkeys(column.missing, BLANK_CODE)
    keys, by_key = texts, {}
    if column.notation.merges_spellings:
        keys = spelling_keys(pl.Series(texts, dtype=pl.String)).to_list()
        by_key = dict(zip(spelling_keys(pl.Series(list(known), dtype=pl.String)), known.values(), strict=True))
    labels, codes = list(column.labels), []
    for text, key in zip(texts, keys, strict=True):
        if text not in known and key not in by_key:
            by_key[key] = len(labels)
            labels.append(text)
        codes.append(known[text] if text in known else by_key[key])
    return tuple(labels), np.array(codes, dtype=np.int32)
