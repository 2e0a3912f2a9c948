"""Guess which columns make groups of rows, and which one holds the time.

A column makes groups if it is named like an id and repeats, or if other columns stay constant within its many values.
The second sign needs care, since a band is also constant within an age, and a region within a postcode. It counts
where the constant columns would let a tree recognise the groups, or where each group has one row for each occasion.
"""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.roles import name_words
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._scoring.arrays import Indices, is_blank
from entropy_gui._scoring.unseen.copies import FEWEST_REPEATS, comparable, probe_rows, row_hashes

_FEWEST_NAMED, _FEWEST_UNNAMED = 10, 20  # groups, with and without a name that says so
_FEWEST_PAIRS = 20  # of rows that share a value, to tell that another column stays constant
_MAX_CANDIDATES, _MAX_COMPARED = 12, 100  # columns; a wide table is not searched whole
_FEWEST_DATES = 5

_WHO = (
    "account|acct|animal|borrower|client|cust|customer|device|driver|employee|household|individual|member|participant"
    "|patient|person|player|respondent|session|student|subj|subject|user"
)
_WHAT = "case|child|fam|family|firm|hh|order|p|school|shop|store"  # these are often features, unless "id" follows
_ID_NAME = re.compile(
    rf"(.* )?u?u?id|id .*|nr|({_WHAT})id|({_WHO})( ?(id|no|nr|num|number|code|key|name))?"
    r"|.*(编号|編號|学号|工号|账号|卡号|证号|会员号|客户号|病历号|住院号|订单号|姓名)|客户|用户|患者|受试者"
)
_CALENDAR = re.compile(r"\b(age|date|day|hour|month|time|week|year)s?\b|年|月|日|时间")  # much follows from these
_BIRTH = re.compile(r"\b(birth\w*|born|dob)\b|出生|生日")


class GroupKey(Frozen):
    """Rows that agree in these columns belong together."""

    columns: tuple[int, ...]
    is_label: bool  # it only names the groups, and so is not a feature; an age and an income stay features


def _name(column: Column) -> str:
    return " ".join(name_words(column.name))


def guess_time(columns: dict[int, Column]) -> int | None:
    """Return the fullest column of dates, other than dates of birth, which do not say when a row came about."""
    dates = [
        index
        for index, column in columns.items()
        if column.kind is Kind.DATE and not column.clock and not _BIRTH.search(_name(column))
    ]
    probed = {index: columns[index].values[probe_rows(len(columns[index].values))] for index in dates}
    known = {index: values[~np.isnan(values)] for index, values in probed.items()}
    fit = [i for i in dates if len(known[i]) >= 0.8 * len(probed[i]) and len(np.unique(known[i])) >= _FEWEST_DATES]
    return max(fit, key=lambda index: len(known[index]), default=None)


def guess_groups(columns: dict[int, Column], candidates: list[int], target: int) -> GroupKey | None:
    """Return the key among the candidates that most plainly makes groups, judging by all the columns."""
    probe = _Probe(columns, candidates, target)
    found = [(evidence, key) for key in probe.likely_keys() if (evidence := probe.evidence_for(key))]
    return max(found, key=lambda each: (each[1].is_label, each[0]))[1] if found else None


class _Probe:
    """A probe is a sample of the rows, in which pairs that share a key's value are compared in the other columns."""

    def __init__(self, columns: dict[int, Column], candidates: list[int], target: int) -> None:
        row_count = len(next(iter(columns.values())).values)
        rows = probe_rows(row_count)
        self._columns, self._target = columns, target
        self._named = [index for index in candidates if _ID_NAME.fullmatch(_name(columns[index]))][:_MAX_CANDIDATES]
        indices = [*self._named, *list(columns)[:_MAX_COMPARED], target]
        probed = {index: columns[index].values.take(rows) for index in indices}
        self._cells = {index: comparable(values) for index, values in probed.items()}
        self._known = {index: ~is_blank(values) for index, values in probed.items()}
        counts = {index: np.unique(cells, return_counts=True)[1] for index, cells in self._cells.items()}
        self._value_count = {index: len(each) for index, each in counts.items()}
        self._pair_count = len(rows) * (len(rows) - 1.0)
        # This is how often two rows taken at random agree in each column.
        self._agreement = {index: float(each @ (each - 1.0)) / self._pair_count for index, each in counts.items()}
        self._pairs_per_share = len(rows) ** 2 / row_count  # pairs in the probe, per share of the rows that repeat
        repeating = [
            index
            for index in candidates
            if _FEWEST_UNNAMED <= self._value_count.get(index, 0) <= len(rows) - _FEWEST_PAIRS
            and columns[index].kind is not Kind.DATE
        ]
        self._unnamed = sorted(repeating, key=self._agreement.__getitem__)[:_MAX_CANDIDATES]

    def likely_keys(self) -> Iterator[GroupKey]:
        """List the keys that are worth trying. Where the id has been dropped, two columns together may stand in."""
        for index in dict.fromkeys([*self._named, *self._unnamed]):
            yield GroupKey((index,), index in self._named or self._holds_codes(index))
        for pair in combinations(sorted(self._unnamed[:4]), 2):
            yield GroupKey(pair, is_label=False)

    def _holds_codes(self, index: int) -> bool:
        """Tell whether the column is text, or numbers that only count 1, 2, 3 and so on."""
        column = self._columns[index]
        if _CALENDAR.search(_name(column)):
            return False
        if not column.ordered:
            return True
        values = self._cells[index][self._known[index]]
        return values.min() in (0, 1) and bool((np.diff(np.unique(values)) == 1).all())

    def _pairs(self, key: GroupKey) -> tuple[Indices, Indices]:
        """Return pairs of rows that share the key's value, in the order of those values if it is one column."""
        rows = np.flatnonzero(np.logical_and.reduce([self._known[index] for index in key.columns]))
        cells = [self._cells[index][rows] for index in key.columns]
        rows = rows[(cells[0] if len(cells) == 1 else row_hashes(cells)).argsort()]
        same = np.logical_and.reduce([np.diff(self._cells[index][rows]) == 0 for index in key.columns])
        return rows[:-1][same], rows[1:][same]

    def evidence_for(self, key: GroupKey) -> int:
        """Return 0 if the key makes no groups, and otherwise more, the more columns stay constant within them."""
        first, second = self._pairs(key)
        is_named = key.columns[0] in self._named and len(key.columns) == 1
        if not is_named and len(first) < (0.1 if key.is_label else 0.4) * self._pairs_per_share:
            return 0
        constant = [
            index
            for index, cells in self._cells.items()
            if index not in key.columns
            and len(first) >= _FEWEST_PAIRS
            and self._agreement[index] <= 0.9
            and (cells[first] == cells[second]).mean() >= 1 - (1 - self._agreement[index]) / 20
        ]
        if is_named:
            repeats = len(first) >= max(FEWEST_REPEATS * self._pairs_per_share, 2)
            return 2 + len(constant) if repeats and self._value_count[key.columns[0]] >= _FEWEST_NAMED else 0
        if not constant:
            return 0
        own = [index for index in constant if not self._follows_from(key.columns[0], index, first)]
        if key.is_label:
            makes_groups = self._tell_groups_apart(key, own) or self._has_occasions(key, constant)
        elif len(key.columns) > 1:
            makes_groups = self._target in own and self._recur_together(key) and self._stand_apart(key, first, second)
        elif _CALENDAR.search(_name(self._columns[key.columns[0]])):
            makes_groups = False
        else:
            makes_groups = len(own) >= 2 and self._stand_apart(key, first, second)
        return len(constant) if makes_groups else 0

    def _follows_from(self, key: int, other: int, rows: Indices) -> bool:
        """Tell whether a column only restates the key, as a band or a year of birth does an age."""
        if not self._columns[key].ordered:
            return self._value_count[other] == self._value_count[key] and not self._columns[other].ordered
        steps = np.diff(np.unique(self._cells[other][rows], return_inverse=True)[1])
        steps = steps[steps != 0]
        if not self._columns[other].ordered or self._value_count[other] <= 3:
            return len(steps) <= self._value_count[other]
        return bool(np.count_nonzero(np.diff(np.sign(steps))) <= 0.1 * len(steps))

    def _tell_groups_apart(self, key: GroupKey, constant: list[int]) -> bool:
        """Tell whether the constant columns are enough for a tree to recognise most groups by."""
        if len(constant) < 2:
            return False
        combinations_seen = len(np.unique(row_hashes([self._cells[index] for index in constant])))
        return 2 * combinations_seen >= self._value_count[key.columns[0]]

    def _has_occasions(self, key: GroupKey, constant: list[int]) -> bool:
        """Tell whether some column, such as the month, never repeats in a group although it would by chance."""
        (label,) = key.columns
        for index, cells in self._cells.items():
            expected = self._pair_count / 2 * self._agreement[label] * self._agreement[index]
            if index != label and index not in constant and expected >= _FEWEST_PAIRS:
                repeats = len(cells) - len(np.unique(row_hashes([self._cells[label], cells])))
                if repeats <= 0.02 * min(expected, len(cells)):
                    return True
        return False

    def _recur_together(self, key: GroupKey) -> bool:
        """Tell whether two columns' values recur as a pair far more often than they would if they were unrelated."""
        counts = np.unique(row_hashes([self._cells[i] for i in key.columns]), return_counts=True)[1]
        one, other = (self._agreement[index] for index in key.columns)
        together = float(counts @ (counts - 1)) / self._pair_count
        is_one_enough = together > 0.9 * min(one, other)
        return together >= 5 * one * other and not is_one_enough

    def _stand_apart(self, key: GroupKey, first: Indices, second: Indices) -> bool:
        """Tell whether the groups are small and more than mere copies, as those of measurements must be."""
        repeating = [cells for index, cells in self._cells.items() if self._agreement[index] > 0]  # so no row number
        differ = np.logical_or.reduce([cells[first] != cells[second] for cells in repeating])
        counts = np.unique(row_hashes([self._cells[index] for index in key.columns]), return_counts=True)[1]
        return bool(differ.mean() > 0.5 and counts.max() <= 0.05 * counts.sum())
