"""Which columns only name rows, and which one is probably the class."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.table import Column, Kind, Role, Table

_ID_NAMES = {"index", "idx", "row", "rowid", "key", "serial", "#", "№", "unnamed 0"}
_ID_ENDINGS = {"id", "no", "nr", "num", "number", "uid", "uuid"}
_ID_CHINESE = ("编号", "序号", "学号", "工号", "单号", "账号", "卡号", "证号", "号码", "編號", "序號")
_TARGET_NAMES = {"target", "label", "标签", "类标", "目标"}
_CLASS_NAMES = {"class", "类别", "分类", "类"}  # these name features too: a ticket's class, a pupil's
_OUTCOMES = {
    *("outcome", "survived", "survival", "died", "churn", "churned", "attrition", "exited", "fraud", "passed"),
    *("好瓜", "违约", "流失"),
}
_CLASS_HINTS = _OUTCOMES | {
    "y",
    "result",
    "species",
    "diagnosis",
    "decision",
    "play",
    "default",
    "spam",
    "variety",
    "结果",
}
_MEASURED_OUTCOMES = {
    "price",
    "salary",
    "sales",
    "revenue",
    "profit",
    "charges",
    "score",
    "quality",
    "yield",
    "价格",
    "成绩",
}
_COMMENTS = re.compile(r"\b(?:comments?|remarks?|notes|suggestions?|specify)\b|备注|留言")
_OPEN_QUESTION = re.compile(r"\b(?:feedback|else|other|why|explain|describe)\b|意见|建议|其他|说明")
_PHRASE = re.compile(r"\S \S+ \S|[\u4e00-\u9fff]{6}")
YES = {
    "yes", "y", "true", "t", "1", "是", "有", "好", "好瓜", "o", "circle", "positive", "pos", "+", "oui", "ja", "pass",
}  # fmt: skip
NO = {
    "no", "n", "false", "f", "0", "-1", "否", "无", "坏", "坏瓜", "x", "cross", "negative", "neg", "-", "non", "fail",
}  # fmt: skip
_FEW_CLASSES = 20
_MOST_CLASSES = 100
_FEW_NUMBERS = 10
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


def _is_free_text(column: Column) -> bool:
    """Named like comments, or largely phrases that only one row has."""
    if column.ordered or len(column.labels) <= 2:
        return False
    name = " ".join(_words(column.name))
    if _COMMENTS.search(name):
        return True
    once = np.flatnonzero(np.bincount(column.values[column.known()]) == 1)
    phrases = sum(_PHRASE.search(column.labels[code]) is not None for code in once[:_GLANCE])
    if _OPEN_QUESTION.search(name) and len(column.labels) > 3:
        return any(map(_PHRASE.search, column.labels[:_GLANCE]))
    return phrases >= 2 and 2 * len(once) > len(column.labels) > 4


def _is_class_like(column: Column, most: int = _FEW_CLASSES) -> bool:
    count = value_count(column, most)
    return 2 <= count <= most and (count < len(column.values) or not column.ordered) and column.kind is not Kind.DATE


def _named_class(columns: list[Column]) -> Column | None:
    """The column whose name says most plainly that it is the class; of equals, the last."""
    last = columns[-1]
    names = {column: " ".join(_words(column.name)) for column in reversed(columns)}
    endings = {column: name.rpartition(" ")[2] for column, name in names.items()}
    hinted = [
        column
        for column, ending in endings.items()
        if ending in _CLASS_HINTS and (ending != "y" or names[column] == "y") and _is_class_like(column)
    ]
    questions = [column for column in names if column.name.startswith("是否") and _is_class_like(column)]
    if not last.ordered and len(last.labels) == 2:  # a plain yes or no at the end outweighs a weak hint before it
        hinted = [column for column in hinted if column is last or endings[column] not in ("y", "default", "result")]
        questions = [last] if questions else []
    candidates = [
        *(column for column, name in names.items() if name in _TARGET_NAMES),
        *(column for column in hinted if column is last),
        *(column for column in hinted if names[column] in _OUTCOMES),
        *(column for column, name in names.items() if name in _CLASS_NAMES),
        *hinted,
        *questions,
    ]
    return next(iter(candidates), None)


def _placed_class(columns: list[Column]) -> Column:
    """The last column, unless only another has a few repeated values, or labels come first and then only numbers."""
    last = columns[-1]
    first = next((column for column in columns if not names_rows(column) or _is_letters(column)), last)
    numbers = columns[columns.index(first) + 1 :]
    if (
        numbers
        and not first.ordered
        and _is_class_like(first, _MOST_CLASSES)
        and all(each.kind is Kind.NUMERIC for each in numbers)
    ):
        if _words(last.name)[-1] in _CLASS_HINTS | _MEASURED_OUTCOMES:
            return last
        if value_count(last, _FEW_NUMBERS) > _FEW_NUMBERS:
            return first
    if _is_class_like(last) and last.name.lower() != "year":
        return last
    others = [column for column in reversed(columns) if _is_class_like(column) and not names_rows(column)]
    return min(others, key=lambda column: (column.ordered, value_count(column, _FEW_CLASSES) > 2), default=last)


def _is_letters(column: Column) -> bool:
    """An alphabet has so many classes that in a short table it passes for an identifier."""
    return 0 < len(column.labels) < len(column.values) and all(len(label) == 1 for label in column.labels)


def guess_class_column(table: Table) -> int:
    """The column that the file declares, or else one whose name or place suggests it; no constant and no comments."""
    usable = [column for column in table.columns if not column.ignored]
    declared = next((column for column in usable if column.role is Role.CLASS), None)
    fit = [column for column in usable if value_count(column, 1) > 1 and not _is_free_text(column)]
    if len(fit) < 2 and value_count(usable[-1], 1) < 2 and len(usable) == 2:
        return table.columns.index(declared or usable[-1])  # the other would be split by nothing: say what is wrong
    fit = fit or usable
    return table.columns.index(declared or _named_class(fit) or _placed_class(fit))
