"""Find values such as −999 that stand for "no value", make them blank, and bring them back.

A code is made blank only when nothing else is plausible. One that may well be a true value, such as 999 days or a
weight of 0, is only pointed out. Either way the cell is kept as it was written, so the decision can be undone.
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.formatting import number_text, parse_value, value_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind
from entropy_gui._scoring.arrays import Floats

_NINES = re.compile(r"-?9+(?:\.9+)?|-?9{2,}[678]")  # codes for other reasons count down from the nines: 999, 998
_STATA_BLANK = re.compile(r"\.[a-z_]?")  # SAS writes the same
_MAX_CODES = 4  # in one column
_HIGHEST_LOW_CODE = -7  # −1, −2 and −3 are too often true values
_ENOUGH_VALUES = 5  # different ones, to tell what a column's values are like
_MANY_VALUES = 20
_TOWERING = 100  # times the next value, beyond which the highest is suspect whatever its digits
_MAX_OFFERED = 9  # categories, in a menu
_GLANCE = 50_000  # rows, spread over the column


def _is_nines(value: float) -> bool:
    return _NINES.fullmatch(number_text(value)) is not None


def _is_round(value: float) -> bool:
    return value.is_integer() or _is_nines(value)


def _is_plain_number(column: Column) -> bool:
    return column.kind is Kind.NUMERIC and not column.origin and len(column.values) > 0


def _lowest(column: Column) -> float:
    return float(np.fmin.reduce(column.values))  # unlike min, fmin passes over blanks


def _highest(column: Column) -> float:
    return float(np.fmax.reduce(column.values))


def _glance(column: Column) -> Floats:
    return column.values[:: len(column.values) // _GLANCE + 1]


def _lies_far_below(code: float, rest: Floats) -> bool:
    """Tell whether a negative value is out of all reach of the other values, which are distinct and sorted."""
    gap, span = rest[0] - code, rest[-1] - rest[0]
    stands_alone = rest[0] >= 0 and code <= -99
    if _is_nines(code):
        return bool(stands_alone or (len(rest) > 1 and gap >= span))
    if len(rest) < _ENOUGH_VALUES or rest[-1] <= 0 or code == -100:  # −100% is a whole stake lost
        return False
    lower_quartile, upper_quartile = np.percentile(rest, [25, 75])
    is_apart = gap >= (upper_quartile - lower_quartile) / 4 and gap >= 5 * np.median(np.diff(rest))
    return bool(gap >= 2 * span or (stands_alone and is_apart))


def _low_codes(column: Column) -> list[float]:
    """Return the repeated negative values that lie far below all the rest."""
    lowest = _lowest(column)
    if not (lowest <= _HIGHEST_LOW_CODE and _is_round(lowest)):
        return []
    # Sorting is slow on a long column, and a glance rules out most: they have many values near their lowest.
    glance = _glance(column)
    if len(np.unique(glance[glance < lowest / 2])) > _MAX_CODES:
        return []
    values, counts = np.unique(column.values[column.known()], return_counts=True)
    for count in range(min(_MAX_CODES, len(values) - 1), 0, -1):
        codes, rest = values[:count].tolist(), values[count:]
        are_alike = all(code <= _HIGHEST_LOW_CODE and _is_round(code) for code in codes)
        recur = counts[:count].sum() > count and all(
            repeats > 1 or _is_nines(code) for code, repeats in zip(codes, counts, strict=False)
        )
        if are_alike and recur and _lies_far_below(codes[-1], rest):
            return list(codes)
    return []


def _high_codes(column: Column) -> list[float]:
    """Return the runs of nines that are a thousand times the next value."""
    highest = _highest(column)
    if not (highest >= 996 and _is_nines(highest)):
        return []
    glance = _glance(column)
    if ((glance > (highest + 1) / 1000) & (glance < highest - 3)).any():
        return []
    values = np.unique(column.values[column.known()])
    codes = [value for value in values[-_MAX_CODES:].tolist() if value >= highest - 3 and _is_nines(value)]
    rest = values[: -len(codes)]
    return codes if len(rest) > 1 and highest + 1 >= 1000 * np.abs(rest).max() else []


def _coded_labels(column: Column) -> list[str]:
    """Return Stata's blanks among a column's categories, unless those are endings of files or other signs."""
    codes = [label for label in column.labels[:100] if _STATA_BLANK.fullmatch(label)]
    if not codes:
        return []
    others = [label for label in column.labels if label not in codes]
    return codes if len(others) > 1 and all(label[0].isalnum() for label in others) else []


def with_codes_blank(columns: Sequence[Column]) -> list[Column]:
    """Make blank the codes that cannot be true values. A code that one column proves counts in the others too."""
    found = {each: _low_codes(each) + _high_codes(each) for each in columns if _is_plain_number(each)}
    proven = {code for codes in found.values() for code in codes if code < 0}
    result = []
    for column in columns:
        texts = _coded_labels(column)
        if column in found:
            texts = [number_text(code) for code in found[column] or _shared_codes(column, proven)]
        result.append(with_blanks(column, texts))
    return result


def _shared_codes(column: Column, proven: set[float]) -> list[float]:
    """Return the proven codes in this column, provided that none of its other values comes near them."""
    if not proven or _lowest(column) not in proven:
        return []
    negative = np.unique(column.values[column.values < 0]).tolist()
    codes = [value for value in negative if value in proven]
    return codes if all(value in proven or value > codes[-1] / 2 for value in negative) else []


def doubtful_codes(column: Column) -> list[str]:
    """Return the values at either end of a column that stand apart as a code would, but may be true."""
    if not _is_plain_number(column):
        return []
    lowest, highest = _lowest(column), _highest(column)
    low_is_suspect = lowest <= 0 and _is_round(lowest)
    high_is_suspect = highest >= 96 and _is_nines(highest)
    below = column.values.max(initial=0, where=column.values < highest)
    towers = 0 < below <= highest / _TOWERING
    if not (low_is_suspect or high_is_suspect or towers):
        return []
    values, counts = np.unique(column.values[column.known()], return_counts=True)
    if len(values) < 3:
        return []
    codes = []
    if low_is_suspect and _stands_apart_below(values, counts):
        codes.append(lowest)
    is_heaped = highest >= 996 and len(values) > _MANY_VALUES and counts[-1] >= 5 * counts[-6:-1].max()
    if towers or (high_is_suspect and (highest >= 1.4 * values[-2] or is_heaped)):
        codes.append(highest)
    return [number_text(code) for code in codes]


def _stands_apart_below(values: Floats, counts: np.ndarray) -> bool:
    lowest, rest = float(values[0]), values[1:]
    if lowest < 0:
        is_only_negative = rest[0] >= 0 and len(rest) >= _ENOUGH_VALUES
        is_heaped = counts[0] > 2 * counts[1] or (counts[0] > 1 and rest[0] - lowest > rest[1] - rest[0])
        return bool((is_only_negative and is_heaped) or (_is_nines(lowest) and _lies_far_below(lowest, rest)))
    if len(rest) < _MANY_VALUES or 2 * counts[0] >= counts.sum():  # where most rows are 0, it means "none"
        return False
    return bool(rest[0] >= np.median(rest) / 5 and rest[0] >= 5 * np.median(np.diff(rest[:10])))


def likely_codes(column: Column) -> list[str]:
    """Return a few values that a user may want to make blank: a number's two ends, and the most common values."""
    known = column.values[column.known()]
    if not len(known):
        return []
    values, counts = np.unique(known[:: len(known) // _GLANCE + 1], return_counts=True)
    most_common = values[np.argsort(-counts, kind="stable")[: 1 if column.ordered else _MAX_OFFERED]].tolist()
    offered = sorted({known.min().item(), *most_common, known.max().item()}) if column.ordered else sorted(most_common)
    return [value_text(column, value) for value in offered]


def has_value(column: Column, text: str) -> bool:
    """Tell whether any cell of the column holds what the text says."""
    value = _value_of(column, text)
    return text in column.stray_texts or (value is not None and bool((column.values == value).any()))


def with_blanks(column: Column, texts: Iterable[str]) -> Column:
    """Make these values blank as well. The cells that held them become strays, which keep their text."""
    for text in texts:
        value, shown = _value_of(column, text), shown_as(column, text)
        if shown in column.missing:
            continue
        column = replace(column, missing=(*column.missing, shown))
        if value is not None:
            column = _with_strays(column, value, shown)
    return column


def shown_as(column: Column, text: str) -> str:
    """Return a value as the column shows it, so that -999.0 and -999 are one code."""
    value = None if text in column.stray_texts else _value_of(column, text)
    return text if value is None else value_text(column, value)


def _value_of(column: Column, text: str) -> float | None:
    """Return the number or the code that a text stands for in this column, or None."""
    if text in column.stray_texts and column.strays is not None:  # perhaps a number with a mark, such as <0.5
        value = float(column.values[np.argmax(column.strays == column.stray_texts.index(text))])
        return value if column.ordered and not np.isnan(value) else None
    if column.ordered:
        return parse_value(column, text)
    return column.labels.index(text) if text in column.labels else None


def _with_strays(column: Column, value: float, text: str) -> Column:
    rows = column.values == value
    if not rows.any():
        return column
    strays = np.full(len(rows), BLANK_CODE, np.int32) if column.strays is None else column.strays.copy()
    unwritten = rows & (strays == BLANK_CODE)
    strays[unwritten] = len(column.stray_texts)
    if unwritten.any():
        column = replace(column, stray_texts=(*column.stray_texts, text))
    if column.ordered:
        return replace(column, values=np.where(rows, np.nan, column.values), strays=strays)
    # The label goes too, or it would be a class or a block without any rows.
    renumbered = np.where(column.values > value, column.values - 1, column.values)
    codes = np.where(rows, BLANK_CODE, renumbered).astype(np.int32)
    return replace(column, values=codes, labels=tuple(each for each in column.labels if each != text), strays=strays)
