"""Which columns only name rows, and which one is probably the class."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import Column, Kind, Table

_ID_NAMES = {"index", "idx", "row", "rowid", "key", "serial", "#", "№", "unnamed 0"}
_ID_ENDINGS = {"id", "no", "nr", "num", "number", "uid", "uuid"}
_ID_CHINESE = ("编号", "序号", "学号", "工号", "单号", "账号", "卡号", "证号", "号码", "編號", "序號")
_CLASS_NAMES = {"class", "target", "label", "类别", "分类", "标签", "类标", "类", "目标"}
_CLASS_HINTS = {
    *("y", "outcome", "result", "survived", "churn", "churned", "species", "diagnosis", "decision", "play", "default"),
    *("attrition", "exited", "fraud", "spam", "variety", "结果", "好瓜", "违约", "流失"),
}
YES = {
    "yes", "y", "true", "t", "1", "是", "有", "好", "好瓜", "o", "circle", "positive", "pos", "+", "oui", "ja", "pass",
}  # fmt: skip
NO = {
    "no", "n", "false", "f", "0", "-1", "否", "无", "坏", "坏瓜", "x", "cross", "negative", "neg", "-", "non", "fail",
}  # fmt: skip
_FEW_CLASSES = 20
_GLANCE = 1_000  # most questions about a column are settled by its first rows
_identifiers: WeakKeyDictionary[Column, bool] = WeakKeyDictionary()


def _words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|[#№]", spaced.lower()) or [""]


def _named_like_an_id(column: Column) -> bool:
    words = _words(column.name)
    return (
        column.row_names
        or " ".join(words) in _ID_NAMES
        or words[-1] in _ID_ENDINGS
        or words[0] == "id"
        or re.fullmatch(r"(user|customer|client|passenger|patient|student|order|item|record|[pcs])id", words[-1])
        is not None
        or column.name.endswith(_ID_CHINESE)
    )


def distinct_whole_numbers(values: np.ndarray) -> bool:
    if not (values == np.floor(values)).all():
        return False
    ordered = np.sort(values)
    return bool((ordered[1:] != ordered[:-1]).all())


def _names_rows(column: Column) -> bool:
    if column.kind is Kind.CATEGORICAL:
        known = column.values[column.known()]
        values = int(np.count_nonzero(np.bincount(known)))
        return values > 1 and (values == len(known) or (values > 20 and len(known) < 5 * values))
    start = column.values[:_GLANCE]
    if column.kind is Kind.DATE or not distinct_whole_numbers(start[~np.isnan(start)]):
        return False
    known = column.values[column.known()]
    if len(known) < 2 or not distinct_whole_numbers(known):
        return False
    if _named_like_an_id(column):
        return True
    low, high = float(known.min()), float(known.max())
    consecutive = high - low + 1 == len(known) and not column.unit
    years = low >= 1800 and high <= 2200
    return consecutive and (low in (0, 1) or (not years and bool((np.diff(known) == 1).all())))


def names_rows(column: Column) -> bool:
    """Whether the column is an identifier, provided that it is not the table's only feature."""
    if column not in _identifiers:
        _identifiers[column] = _names_rows(column)
    return _identifiers[column]


def value_count(column: Column, most: int) -> int:
    """How many distinct values the column has; past `most`, only some number above that."""
    if not column.ordered:
        return len(column.labels)
    count = 0
    for values in (column.values[:_GLANCE], column.values):
        count = len(np.unique(values[~np.isnan(values)]))
        if count > most:
            break
    return count


def only_value(column: Column) -> str:
    """The value of a constant column; empty for any other."""
    return value_text(column, column.values[column.known().argmax()]) if value_count(column, 1) == 1 else ""


def guess_class_column(table: Table) -> int:
    """A column named like a class; else the last, unless only another has a few repeated values."""
    usable = [i for i, column in enumerate(table.columns) if not column.ignored][::-1]
    columns = table.columns

    def class_like(i: int) -> bool:
        count = value_count(columns[i], _FEW_CLASSES)
        repeats = count < table.row_count or not columns[i].ordered
        return 2 <= count <= _FEW_CLASSES and repeats and columns[i].kind is not Kind.DATE

    for i in usable:
        if " ".join(_words(columns[i].name)) in _CLASS_NAMES:
            return i
    for i in usable:
        words = _words(columns[i].name)
        hinted = words[-1] in _CLASS_HINTS if words[-1] != "y" else words == ["y"]
        # A hint on an earlier column does not outweigh a last column that is a plain yes or no.
        last_is_binary = not columns[usable[0]].ordered and len(columns[usable[0]].labels) == 2
        weak = words[-1] in ("y", "default", "result") and last_is_binary
        if (hinted or columns[i].name.startswith("是否")) and class_like(i) and (i == usable[0] or not weak):
            return usable[0] if last_is_binary and not hinted else i
    last = usable[0]
    if class_like(last) and columns[last].name.lower() != "year":
        return last
    if only := only_value(columns[last]):
        looks_like_a_class = only.casefold() in YES | NO or _words(columns[last].name)[-1] in _CLASS_HINTS
        if looks_like_a_class or len(usable) == 2:
            return last  # a single class: better to say so than to score another column unasked
    others = [i for i in usable if class_like(i) and not names_rows(columns[i])]
    return min(others, key=lambda i: (columns[i].ordered, value_count(columns[i], _FEW_CLASSES) > 2), default=last)
