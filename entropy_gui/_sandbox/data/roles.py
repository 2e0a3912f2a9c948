"""Tell from a column's name and values whether it only names rows, is constant, or is free text."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._scoring.arrays import Floats

YES = {
    "yes", "y", "true", "t", "1", "是", "有", "好", "好瓜", "o", "circle", "positive", "pos", "+", "oui", "ja", "pass",
}  # fmt: skip
NO = {
    "no", "n", "false", "f", "0", "-1", "否", "无", "坏", "坏瓜", "x", "cross", "negative", "neg", "-", "non", "fail",
}  # fmt: skip

# These patterns are matched against the words of a name, in lower case and with single spaces between them.
_ID_NAME = re.compile(
    r"^(?:index|idx|row|rowid|rownames?|row names|key|serial|obs|#|№|unnamed 0)$|^id\b"
    r"|\b(?:id|no|nr|num|number|uid|uuid|(?:user|customer|client|passenger|patient|student|order|item|record|[pcs])id)$"
    r"|(?:编号|序号|学号|工号|单号|账号|卡号|证号|号码|編號|序號)$"
)
_NUMBERING = re.compile(r"(?:\bno|\bnr|num|number)$|号$")  # a repeated "id" makes groups instead
_PROPER_NAME = re.compile(r"\b(?:(?:sur|first|last|full|nick|user)?names?|title|e?mail|url)$|(?:姓名|名字|名称)$")
_QUANTITY = re.compile(
    r"\b(?:age|years|months|weeks|days|hours|minutes|dose|temp|temperature|height|weight|size|price|score|experience)\b"
    r"|年龄|工龄|温度|身高|体重|时长|分数"
)
_COMMENTS = re.compile(r"\b(?:comments?|remarks?|notes|suggestions?|specify)\b|备注|留言")
_OPEN_QUESTION = re.compile(r"\b(?:feedback|else|other|why|explain|describe)\b|意见|建议|其他|说明")

_PHRASE = re.compile(r"\S \S+ \S|[\u4e00-\u9fff]{6}")
_MANY_LABELS = 20
_LAST_YEAR = 2200
_GLANCE = 1_000  # most questions about a column are settled by its first rows
_identifiers: WeakKeyDictionary[Column, bool] = WeakKeyDictionary()


def name_words(name: str) -> list[str]:
    """Return the words of a name in lower case: SalePrice and sale_price both give sale and price."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|[#№]", spaced.lower()) or [""]


def is_named(column: Column, pattern: re.Pattern[str]) -> bool:
    """Tell whether the pattern is found in the words of the column's name."""
    return pattern.search(" ".join(name_words(column.name))) is not None


def is_named_like_an_identifier(column: Column) -> bool:
    return column.row_names or is_named(column, _ID_NAME) or (not column.ordered and is_named(column, _PROPER_NAME))


def may_be_codes(column: Column) -> bool:
    """Tell whether numbers may only name things, as a hospital's "provnum" does: whole, long, and all of one length."""
    if column.kind is not Kind.NUMERIC or column.unit or column.origin or not is_named(column, _NUMBERING):
        return False
    known = column.values[column.known()]
    if not len(known) or known.min() < 100 or (known % 1).any():
        return False
    return len(f"{known.min():.0f}") == len(f"{known.max():.0f}") and len(np.unique(known)) <= len(known) / 2


def distinct_whole_numbers(values: Floats) -> bool:
    if not (values == np.floor(values)).all():
        return False
    ordered = np.sort(values)
    return bool((ordered[1:] != ordered[:-1]).all())


def _labels_name_rows(column: Column) -> bool:
    """Tell whether new rows would often bring labels that no row has had. Thirty cities of four rows each would not."""
    counts = np.bincount(column.values[column.known()])
    rows, labels = int(counts.sum()), int(np.count_nonzero(counts))
    if labels == rows:
        return labels > 1
    if labels <= _MANY_LABELS or rows >= 5 * labels:
        return False
    # The share of rows that are alone with their label is the chance that the next row has a new one (Good–Turing).
    often_new = 3 * np.count_nonzero(counts == 1) >= rows
    return bool(often_new or rows <= 2 * labels or is_named_like_an_identifier(column))


def _numbers_name_rows(column: Column) -> bool:
    """Tell whether the numbers count the rows. Ages from 18 to 60, once each, do not: no count starts at 18."""
    start = column.values[:_GLANCE]
    if not distinct_whole_numbers(start[~np.isnan(start)]):
        return False
    known = column.values[column.known()]
    if len(known) < 2 or not distinct_whole_numbers(known):
        return False
    if is_named_like_an_identifier(column):
        return True
    low, high = float(known.min()), float(known.max())
    if high - low + 1 != len(known) or column.unit or is_named(column, _QUANTITY):
        return False
    are_years = low >= 1800 and high <= _LAST_YEAR
    starts_a_count = low > _LAST_YEAR or (low > 0 and low % 100 in (0, 1) and not are_years)
    return low in (0, 1) or (starts_a_count and bool((np.diff(known) == 1).all()))


def names_rows(column: Column) -> bool:
    """Tell whether the column is an identifier, provided that it is not the table's only feature."""
    if column.kind is Kind.DATE or column.never_identifier:
        return False
    if column not in _identifiers:
        _identifiers[column] = _numbers_name_rows(column) if column.ordered else _labels_name_rows(column)
    return _identifiers[column]


def value_count(column: Column, most: int) -> int:
    """Count the column's distinct values. Past `most`, the result is only some number above that."""
    if not column.ordered:
        return len(column.labels)
    count = 0
    for values in (column.values[:_GLANCE], column.values):
        count = len(np.unique(values[~np.isnan(values)]))
        if count > most:
            break
    return count


def only_value(column: Column) -> str:
    """Return the value of a constant column, and an empty text for any other."""
    return value_text(column, column.values[column.known().argmax()]) if value_count(column, 1) == 1 else ""


def is_free_text(column: Column) -> bool:
    """Tell whether the column is named like comments, or largely holds phrases that only one row has."""
    if column.ordered or len(column.labels) <= 2:
        return False
    if is_named(column, _COMMENTS):
        return True
    once = np.flatnonzero(np.bincount(column.values[column.known()]) == 1)
    phrases = sum(_PHRASE.search(column.labels[code]) is not None for code in once[:_GLANCE])
    if is_named(column, _OPEN_QUESTION) and len(column.labels) > 3:
        return any(map(_PHRASE.search, column.labels[:_GLANCE]))
    return phrases >= 2 and 2 * len(once) > len(column.labels) > 4
