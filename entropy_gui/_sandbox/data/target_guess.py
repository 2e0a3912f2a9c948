"""Guess which column a table is meant to explain.

Each column that could be a target collects points for its name, its place and its values. The one with the most is
the guess. The guess is doubtful unless something plainly singles that column out, and then the user is asked.
"""

import re
from collections.abc import Container
from pathlib import PurePath

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.data.roles import (
    NO,
    YES,
    is_free_text,
    is_named,
    is_named_like_an_identifier,
    name_words,
    names_rows,
    value_count,
)
from entropy_gui._sandbox.data.table import Column, Kind, Role, Table

MAX_CLASSES = 100
_FEW_CLASSES = 20
_FEW_NUMBERS = 10
_SMALL_TABLE = 50  # rows; a table that was made to teach with ends in its class
_MAX_LIKELY = 5
_CLEAR_LEAD = 2  # points
_NAMESAKE = 3  # points for a column that is named like its table
_GLANCE = 2_000  # rows, spread over the table

# These patterns are matched against the words of a name, in lower case and with single spaces between them.
_TARGET = re.compile(r"^(?:target|label|标签|类标|目标|因变量)(?: (?:class|variable|value))?$|^class label$")
_OUTCOME = re.compile(
    r"\b(?:outcome|survived?|survival|died|dead|death|churn(?:ed)?|attrition|exited|fraud(?:ulent)?|passed|defaulted"
    r"|bankrupt|approved|admit(?:ted)?|readmitted|purchased?|deny|denied|converted|subscribed|clicked|target)"
    r"(?: (?:flag|yn|ind))?$"
    r"|^(?:is )?bad(?: (?:flag|loan))?$|^good bad$|^(?:loan|credit) (?:status|risk)$|^default \w|^death event$"
    r"|(?:好瓜|违约|流失|逾期|欺诈|存活|幸存)$"
)
_CLASS = re.compile(r"^(?:class|classification|类别|分类|类)$")  # these name features too: a ticket's class, a pupil's
_HINT = re.compile(
    r"^(?:y|resp|status|event|left|low|type|risk)$|^play|^是否|结果$"
    r"|\b(?:result|response|species|variety|diagnosis|decision|default|spam|label|disease|success|win|won|bought"
    r"|buys?|choice|vote|satisfaction|relapse|recurrence|stroke|diabetes|chd|cancer|delinquent|cancell?ed)$"
)
_MEASURED_OUTCOME = re.compile(
    r"^(?:y|resp|response|outcome|result|medv|mpg)$|(?:价格|房价|总价|售价|成绩|销量|销售额|工资|产量)$"
    r"|\b(?:(?:sale)?price|salary|(?:l|ln|log)?wages?|earnings|sales|revenue|profit|charges|cost|score|rating|quality|yield|strength"
    r"|(?:house|home) value|target|visits|deaths|fatalities|consumption|demand|gain|growth|loss|output)$"
)
_ID = re.compile(r"\bid\b|编号|序号|学号")
_GENERIC_NAME = re.compile(r"^(?:[a-z]|(?:[a-z]|col|column|var|feature|attr|attribute|列) ?[0-9]+|第 [0-9]+ 列)$")
# What describes a case before anything happens to it, or says where and when it was observed.
_BACKGROUND = re.compile(
    r"\b(?:sex|gender|male|female|age|race|ethnicity|married|marital(?: status)?|education|year|yr|quarter|month|week"
    r"|weekday|day|season|region|state|country|city|district|site|block|batch|rep|treat|treatment|trt|group"
    r"|subject|fold|split|set|source|lat|latitude|lon|long|longitude)$|(?:性别|年龄|学历|年份|月份|地区|省份|城市)$"
)


class TargetGuess(Frozen):
    likely: tuple[int, ...]  # columns, the likeliest first
    doubtful: bool

    @property
    def column(self) -> int:
        return self.likely[0]


def guess_target(table: Table, taken: Container[int | None] = (), measured: bool = False) -> TargetGuess:
    """Guess the target among the columns that are not ignored or `taken`. With `measured`, it has to be a number."""
    table = replace(table, columns=table.own_columns)
    usable = {i: column for i, column in enumerate(table.columns) if not column.ignored and i not in taken}
    if not usable:  # only added columns are left, and the first follows the table's own
        return TargetGuess((len(table.columns),), doubtful=True)
    declared = [i for i, column in usable.items() if column.role is Role.CLASS]
    last = max(usable)
    if declared or (len(usable) == 2 and value_count(usable[last], 1) < 2):
        # A constant target is refused by name, which says more than a table that nothing can split.
        return TargetGuess(tuple(declared[:1] or [last]), doubtful=False)
    fit = {
        i: each for i, each in usable.items() if _can_be_target(each) and (each.kind is Kind.NUMERIC or not measured)
    }
    if not fit:
        varying = [i for i, column in usable.items() if value_count(column, 1) > 1]
        return TargetGuess((max(varying, default=last),), doubtful=True)

    places = _place_points(fit)
    namesakes = {i for i, column in fit.items() if _is_named_like_the_table(column, table)}
    points = {
        i: _name_points(column) + _value_points(column) + places.get(i, 0) + (_NAMESAKE if i in namesakes else 0)
        for i, column in fit.items()
    }
    for i, column in fit.items():
        # A "y" that follows an "x" and comes before the last column is a coordinate, whatever its name suggests.
        if 0 < i < max(fit) and (table.columns[i - 1].name.casefold(), column.name.casefold()) == ("x", "y"):
            points[i] -= _name_points(column)
    best, *others = sorted(fit, key=lambda i: (points[i], i), reverse=True)
    has_clear_lead = not others or points[best] - points[others[0]] >= _CLEAR_LEAD
    is_contested = bool(namesakes - {best}) and _name_points(fit[best]) < 5
    is_sure = has_clear_lead and not is_contested and _stands_out(best, fit, table)
    return TargetGuess((best, *others[: _MAX_LIKELY - 1]), doubtful=not is_sure)


def _can_be_target(column: Column) -> bool:
    """Rule out dates, constants, free text, and whatever names rows or people."""
    if column.kind is Kind.DATE or value_count(column, 1) < 2 or len(column.labels) > MAX_CLASSES:
        return False
    if is_named(column, _TARGET):
        return True
    # With a few values, "class name" and "num" may be classes, but a repeated id is still an id.
    if is_named_like_an_identifier(column) and (is_named(column, _ID) or not _has_few_values(column)):
        return False
    # An alphabet has so many classes that in a short table it passes for an identifier.
    is_alphabet = 0 < len(column.labels) < len(column.values) and all(len(label) == 1 for label in column.labels)
    return (is_alphabet or not names_rows(column)) and not is_free_text(column)


def _is_named_like_the_table(column: Column, table: Table) -> bool:
    """Tell whether the file is named after the column, as Affairs.csv is after "affairs" and wages.csv after "wage"."""
    name = " ".join(name_words(column.name)).removesuffix("s")
    stem = " ".join(name_words(PurePath(table.name).stem)).removesuffix("s")
    return len(name) > 2 and name == stem


def _has_few_values(column: Column) -> bool:
    """Tell whether the column's values are few enough, and recur often enough, to be classes."""
    most = _FEW_NUMBERS if column.ordered else _FEW_CLASSES
    count = value_count(column, most)
    return count <= most and (not column.ordered or count <= max(len(column.values) / 2, 2))


def is_named_like_classes(column: Column) -> bool:
    """Tell whether the name says that the values are classes, even if they are written as numbers."""
    return is_named(column, _CLASS) or column.name.casefold() in ("label", "标签", "类标")


def _name_points(column: Column) -> float:
    if is_named(column, _TARGET):
        return 12
    if _has_few_values(column) or not column.ordered:
        if is_named(column, _OUTCOME):
            return 9
        if is_named(column, _CLASS):
            return 5
        if is_named(column, _HINT):
            return 3.5
    elif is_named(column, _CLASS):
        return 5
    if column.kind is Kind.NUMERIC and is_named(column, _MEASURED_OUTCOME):
        return 3.5
    return -2.5 if is_named(column, _BACKGROUND) or is_named_like_an_identifier(column) else 0


def _value_points(column: Column) -> float:
    """Favour two classes, then a few. A column that is mostly blank is hardly what the table is about."""
    glance = column.values[:: len(column.values) // _GLANCE + 1]
    blank = np.isnan(glance) if column.ordered else glance < 0
    points = -3.0 if blank.mean() > 0.5 else 0.0
    if value_count(column, 2) == 2:
        return points + (2 if {label.casefold() for label in column.labels} & (YES | NO) else 1.5)
    if _has_few_values(column):
        return points + (0.5 if column.ordered else 1)
    return points


def _place_points(fit: dict[int, Column]) -> dict[int, float]:
    """Favour the last column, and less so the first. Labels before nothing but measurements are the class."""
    first, *others = fit
    if not others:
        return {}
    last = others[-1]
    leads_numbers = not fit[first].ordered and all(fit[i].ordered for i in others) and not _has_few_values(fit[last])
    return {first: 4 if leads_numbers else 1, last: 3.25 if _has_few_values(fit[last]) else 2.25}


def _stands_out(best: int, fit: dict[int, Column], table: Table) -> bool:
    """Tell whether anything but a lack of rivals speaks for the column."""
    column, is_last = fit[best], best == max(fit)
    name_points = _name_points(column)
    if name_points >= 5 or (name_points > 0 and is_last) or (name_points == 0 and len(fit) == 1):
        return True
    if name_points < 0 or not _has_few_values(column) or not is_last:
        return False
    others = [other for other in fit.values() if other is not column]
    is_categorical = not column.ordered or value_count(column, 2) == 2
    is_answer = {label.casefold() for label in column.labels} <= YES | NO
    if table.row_count <= _SMALL_TABLE and is_categorical and (is_answer or all(map(_has_few_values, others))):
        return True
    # Tables that were prepared for learning end in their class, and often only number their features.
    return all(is_named(other, _GENERIC_NAME) for other in others) or (len(others) == 1 and is_categorical)
