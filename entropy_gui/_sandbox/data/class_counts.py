"""Read tables that end in a column of counts for each class, as textbooks print them.

    Outlook  Yes  No          Outlook  class  count
    Sunny      2   3    ->    Sunny    Yes        2
                              Sunny    No         3

Such a table is stacked into one row for each class, which is how the rest of the program takes counts.
"""

import re
import unicodedata

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Column, Kind, Note, Role, Table
from entropy_gui._sandbox.data.weights import holds_counts

_MAX_GUESSED_ROWS = 200  # a longer table is rarely a tally, so it is stacked only on request
_MAX_CLASSES = 8
_MAX_BRANCHES = 5
_OPPOSITES = [
    set(pair.split("/"))
    for pair in re.findall(
        r"\S+",
        """yes/no true/false +/- pos/neg positive/negative positives/negatives success/failure successes/failures
        good/bad pass/fail passed/failed survived/died alive/dead admitted/rejected accepted/rejected cases/controls
        events/others
        是/否 正/负 正例/反例 正例/负例 正类/负类 正样本/负样本 好/坏 好瓜/坏瓜 成功/失败 阳性/阴性 存活/死亡 红/绿""",
    )
]
_NEGATIONS = ("not ", "non-", "no ", "不", "未", "非", "无")
_WORDS_FOR_A_COUNT = re.compile(
    r"\b(?:no\. of|number of|count of|examples|instances|records|count)\b|#|(?:的?(?:样本|人|个))?数$"
)
_NAMES_A_CLASS = re.compile(r"class ?[=:]? ?(?:c?\d|[a-z+-])|类别? ?[=:]? ?(?:c?\d|[a-z+-])")
_TOTALS = {"total", "sum", "all", "n", "合计", "总计", "总", "共计", "小计"}


def _class_name(column: Column) -> str:
    """Return a column's name in a plain spelling, without any words for a count: "No. of Yes" is "yes"."""
    name = unicodedata.normalize("NFKC", column.name).casefold().replace("−", "-").replace("–", "-")
    return " ".join(_WORDS_FOR_A_COUNT.sub("", name.replace("_", " ")).split())


def _is_count(column: Column) -> bool:
    is_plain = column.kind is Kind.NUMERIC and not (column.ignored or column.origin or column.unit)
    return is_plain and bool((column.values >= 0).all()) and holds_counts(column.values)


def _are_opposites(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    return {first, second} in _OPPOSITES or any(longer == negation + shorter for negation in _NEGATIONS)


def _trailing_counts(table: Table) -> list[int]:
    """Return the run of count columns at the table's end. It leaves a feature, and takes no column of totals."""
    columns, found = table.columns, list[int]()
    for index in range(len(columns) - 1, 0, -1):
        if not _is_count(columns[index]):
            break
        found.insert(0, index)
    return found[:-1] if found and _class_name(columns[found[-1]]) in _TOTALS else found


def _named_like_classes(table: Table) -> list[int]:
    """Return the last count columns, if their names can only be those of classes."""
    counts = _trailing_counts(table)
    names = {index: _class_name(table.columns[index]) for index in counts}
    if len(counts) >= 2 and _are_opposites(names[counts[-2]], names[counts[-1]]):
        return counts[-2:]
    # Books call their classes C0 and C1. So does any table its columns, so nothing else may fit.
    is_one_split = counts == [1, 2] and not table.columns[0].ordered and table.row_count <= _MAX_BRANCHES
    if is_one_split and list(names.values()) in (["c0", "c1"], ["c1", "c2"]):
        return counts
    named = [index for index in counts if _NAMES_A_CLASS.fullmatch(names[index])]
    return named if 2 <= len(named) <= _MAX_CLASSES and named == counts[-len(named) :] else []


def guessed_class_counts(table: Table) -> list[int]:
    """Return the columns that plainly count classes: they are named so, and no two rows have the same features."""
    found = _named_like_classes(table) if 0 < table.row_count <= _MAX_GUESSED_ROWS else []
    if not found or not any(table.columns[index].values.any() for index in found):
        return []
    features = np.array([column.values for column in table.columns[: found[0]]])
    return found if np.unique(features, axis=1).shape[1] == table.row_count else []


def class_count_columns(table: Table) -> list[int]:
    """Return the columns to stack when the user has asked for it.

    Where the names do not tell, these are all the counts after a categorical feature, and otherwise the last two.
    """
    counts = _trailing_counts(table)
    if len(counts) < 2 or not any(table.columns[index].values.any() for index in counts):
        raise UserError(
            _("The table does not end in a column of counts for each class."),
            _("After the features, it needs two or more columns of whole numbers with no blank."),
        )
    return _named_like_classes(table) or (counts[-2:] if table.columns[counts[0] - 1].ordered else counts)


def _unused_name(name: str, table: Table, before: int) -> str:
    taken = {column.name for column in table.columns[:before]}
    return next(each for each in (name, *(f"{name} {n}" for n in range(2, before + 3))) if each not in taken)


def stacked(table: Table, indices: list[int]) -> Table:
    """Return the table with one row for each count above 0, ending in a column of classes and one of counts."""
    counted = [table.columns[index] for index in indices]
    counts = np.column_stack([column.values for column in counted])
    rows, classes = np.nonzero(counts)
    features = [
        replace(column, values=column.values[rows], strays=None if column.strays is None else column.strays[rows])
        for column in table.columns[: indices[0]]
    ]
    # The new names follow the table's language and not the window's, so that a reload finds them again.
    is_chinese = re.search("[\u4e00-\u9fff]", "".join(column.name for column in table.columns))
    class_name, count_name = (
        _unused_name(name, table, indices[0]) for name in (("类别", "计数") if is_chinese else ("class", "count"))
    )
    labels = tuple(sorted(column.name for column in counted))
    codes = np.array([labels.index(column.name) for column in counted], dtype=np.int32)[classes]
    target = Column(class_name, counted[0].position, Kind.CATEGORICAL, codes, labels, role=Role.CLASS)
    weight = Column(count_name, counted[1].position, Kind.NUMERIC, counts[rows, classes], role=Role.COUNT)
    listed = ", ".join(f"“{column.name}”" for column in counted)
    note = Note(later("The columns {names} are taken as the counts of each class.", names=listed), "class_counts")
    return replace(
        table,
        columns=(*features, target, weight),
        notes=(note, *table.notes),
        read_with=replace(table.read_with, class_counts=True),
        lines=None if table.lines is None else table.lines[rows],
    )


def with_class_counts_stacked(table: Table, wanted: bool | None) -> Table:
    """Stack the table if that is wanted or, with None, if it plainly has a column of counts for each class."""
    if wanted is False:
        return table
    indices = class_count_columns(table) if wanted else guessed_class_counts(table)
    return stacked(table, indices) if indices else table
