"""Find the rows that sum up other rows."""

import math
import re
from enum import Enum, auto

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.distinct import PADDING, PLACEHOLDERS, DistinctCells, spread
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.layout.header_votes import is_ordered

_TOTAL = (
    r"(?:grand |sub-? ?)?totals?|totale|totaal|total général|gesamt|gesamtsumme|summe|итого|"
    r"[合总總小共] *[计計]|总和|汇总"
)
# These are everyday values too, as "average" is among ratings.
_STATISTIC = r"sum|all|overall|mean|average|avg|median|min|max|count|std|stdev|sd|mittelwert|moyenne|平均值?|均值"
_SURE_LABEL = rf"(?i)^\s*(?:{_TOTAL})\s*(?:[:：]\s*)?$"
_LABEL = re.compile(rf"(?i)(?:{_TOTAL}|{_STATISTIC})\s*(?:[:：]|\(.*\))?|(?:{_TOTAL}) .*|.* (?:total|汇总)")
_LAST_ROWS = 8
_MIN_TERMS = 4  # a sum of fewer, with no label, is too often chance
_LABEL_COLUMNS = 3
_CHECKED_COLUMNS = 4
_SUM_TOLERANCE = 0.0005  # the terms are often shown rounded


class _Total(Enum):
    NO = auto()
    PERHAPS = auto()
    YES = auto()


def row_texts(grid: Grid, row: int) -> list[str]:
    cells = (column[row] for column in grid.columns)
    return ["" if cell is None else str(cell).strip(PADDING) for cell in cells]


def find_totals(grid: Grid) -> tuple[list[int], list[int]]:
    """Return the rows that surely are totals, and those that may be."""
    end = len(grid.lines)
    if end < 3:
        return [], []
    certain: set[int] = set()
    possible: set[int] = set()
    sample_row = row_texts(grid, 1)
    while grid.whole and end > max(2, len(grid.lines) - _LAST_ROWS):
        verdict = _closes_table(grid, end - 1, sample_row)
        if verdict is _Total.PERHAPS:
            possible.add(end - 1)
        if verdict is not _Total.YES:
            break
        end -= 1
        certain.add(end)
    for index, column in enumerate(grid.columns[:_LABEL_COLUMNS]):
        if column.dtype == pl.String:
            labelled = column.head(end).str.contains(_SURE_LABEL).arg_true().to_list()
            # Where they are many, as with "Male, Female, Total", only the user knows whether they are examples.
            few = len(labelled) <= 1000
            for row in labelled:
                texts = row_texts(grid, row) if few else []
                sure = few and _lacks_text(texts, sample_row) and not _has_category(grid, row, texts, after=index)
                (certain if sure else possible).add(row)
    return sorted(certain), sorted(possible - certain)


def _closes_table(grid: Grid, row: int, sample_row: list[str]) -> _Total:
    """Tell whether a row at the end of the table sums up those above it."""
    texts = row_texts(grid, row)
    words = [index for index, text in enumerate(texts) if text and not is_ordered(text)]
    if words and _LABEL.fullmatch(texts[words[0]]):
        return _Total.YES if _is_labelled_total(grid, row, words, sample_row) else _Total.NO
    if not words and _lacks_text(texts, sample_row):
        return _Total.YES if row >= _MIN_TERMS and _sums_up(grid, row, texts, means=False) > 0 else _Total.NO
    return _Total.PERHAPS if row > _MIN_TERMS and _sums_up(grid, row, texts, means=False) > 1 else _Total.NO


def _is_labelled_total(grid: Grid, row: int, words: list[int], sample_row: list[str]) -> bool:
    """Tell whether a row that is labelled like a total is one. `words` are the places of its cells that are text."""
    texts = row_texts(grid, row)
    column, label = grid.columns[words[0]], texts[words[0]]
    if (column == column[row]).sum() > 1:
        return False
    if is_ordered(sample_row[words[0]]):
        return True
    if _has_category(grid, row, texts, after=words[0]):  # Total is a company too
        return _sums_up(grid, row, texts, means=False) > 0
    if _lacks_text(texts, sample_row) and (len(words) == 1 or re.match(_SURE_LABEL, label)):
        return True
    return _sums_up(grid, row, texts, means=True, most=not re.match(_SURE_LABEL, label)) > 0


def _has_category(grid: Grid, row: int, texts: list[str], after: int) -> bool:
    """Tell whether a later cell is a word that other rows have too, as an example's class is."""
    return any(
        text and not is_ordered(text) and text not in PLACEHOLDERS and (column == column[row]).sum() > 1
        for text, column in zip(texts[after + 1 :], grid.columns[after + 1 :], strict=True)
    )


def _lacks_text(texts: list[str], sample_row: list[str]) -> bool:
    """Tell whether the row is blank where other rows have a category."""
    return any(usual and not text and not is_ordered(usual) for text, usual in zip(texts, sample_row, strict=True))


def _sums_up(grid: Grid, row: int, texts: list[str], means: bool, most: bool = True) -> int:
    """Count the columns in which the row holds the sum, or with `means` the mean, of the rows above.

    With `most`, the count is 0 unless that is so in most of the columns.
    """
    indices = [index for index, text in enumerate(texts) if is_ordered(text)][:_CHECKED_COLUMNS]
    indices.sort(key=lambda index: grid.columns[index].dtype == pl.String)
    hits = misses = 0
    for index in indices:
        if most and 2 * misses >= len(indices):
            return 0
        column = grid.columns[index]
        is_worth_parsing = means or row <= 20 or _stands_out(column, row)
        if is_worth_parsing and _ends_in_summary(_numbers(column.head(row + 1)), means):
            hits += 1
        else:
            misses += 1
    return hits if hits > misses or not most else 0


def _ends_in_summary(values: NDArray[np.float64], means: bool) -> bool:
    above, last = values[:-1][~np.isnan(values[:-1])], float(values[-1])
    if np.count_nonzero(above) < 2:
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        total = float(above.sum())
    is_mean = any(round(total / len(above), digits) == last for digits in range(16))
    return math.isclose(last, total, rel_tol=_SUM_TOLERANCE) or (means and is_mean)


def _stands_out(column: pl.Series, row: int) -> bool:
    """Tell whether a number is larger than those just above it, as a sum is. This spares parsing a whole column."""
    sizes = np.abs(_numbers(column.slice(row - 10, 11)))
    return not np.any(sizes[:-1] >= sizes[-1]) and not np.isnan(sizes[-1])


def _numbers(column: pl.Series) -> NDArray[np.float64]:
    if column.dtype == pl.Float64:
        return column.to_numpy()
    cells = DistinctCells.of(column)
    if not len(cells.texts):
        return np.full(len(column), np.nan)
    return spread(WrittenNumbers(cells).read(DecimalRule(".")).values, cells.codes, np.nan)
