"""Judge from the rows below it whether a row names the columns or is data."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from math import prod

from entropy_gui._files.reading.cells.date_syntax import looks_like_date
from entropy_gui._files.reading.cells.distinct import BLANKS, PLACEHOLDERS
from entropy_gui._files.reading.cells.number_syntax import is_known_unit, number_form
from entropy_gui._files.reading.grid import Record
from entropy_gui._frozen import Frozen

_SAMPLE = 12
_TOO_UNLIKELY = 0.005
_JUDGED_COLUMNS = 60  # half from each end
_YEAR = re.compile(r"(?:1[89]|20)\d\d年?")
_USUAL_NAME = re.compile(
    r"(?:\w+_)?(?:id|name|class|label|target|category|type|text|date|sex|gender|status|outcome|result|value)|"
    r"编号|序号|姓名|名称|类别|标签|性别|结果",
    re.IGNORECASE,
)
_ABSENT = BLANKS | PLACEHOLDERS
_NEGATION = re.compile(r"(?:not?|non|un|without|[不非无未]|没有?)[ ._-]?")
# What may stand in for a number.
_STAND_IN = re.compile(r"(?s:\D*+\d.*)|unk(?:nown)?|missing|none|nil|n\.?d\.?|error|未知|无|缺失", re.IGNORECASE)


def is_ordered(cell: str) -> bool:
    """Tell whether a cell is a number or a date."""
    form = number_form(cell)
    return (form is not None and (not form.unit or is_known_unit(form.unit))) or looks_like_date(cell)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "9", cell)


class _Profile:
    """A profile says what one column is like."""

    def __init__(self, cells: list[str]) -> None:
        self.cells = [cell for cell in cells if cell not in _ABSENT]
        self._has_blanks = len(self.cells) < len(cells)
        self._sample = self.cells[:: max(1, len(self.cells) // _SAMPLE)]
        self.ordered = 3 * sum(map(is_ordered, self._sample)) >= 2 * len(self._sample) > 0

    @cached_property
    def values(self) -> Counter[str]:
        return Counter(map(str.lower, self.cells))

    @cached_property
    def novelty(self) -> float:
        """Return the chance that one more row brings a new value (Good and Turing's estimate)."""
        return sum(count == 1 for count in self.values.values()) / len(self.cells) if self.cells else 1

    @property
    def is_all_ordered(self) -> bool:
        return self.ordered and len(self.cells) >= _SAMPLE and all(map(is_ordered, self.cells))

    @property
    def has_usual_names(self) -> bool:
        return any(map(_USUAL_NAME.fullmatch, self.values))

    def is_named_by(self, cell: str) -> bool:
        """Tell whether the values affirm and deny the cell (milk, no milk), or tick it (milk, or a blank)."""
        value = cell.lower()
        if len(value) < 2 or value not in self.values:
            return False
        ticked = len(self.values) == 1 and self._has_blanks
        prefixes = (other.removesuffix(value) for other in self.values if other.endswith(value))
        return ticked or any(map(_NEGATION.fullmatch, prefixes))

    def shares_shape(self, cell: str) -> bool:
        """Tell whether the cell differs from most values only in its digits, as ID_001 does from ID_002."""
        return _shape(cell) != cell and 2 * [*map(_shape, self._sample)].count(_shape(cell)) > len(self._sample)

    def is_far_from(self, cell: str) -> bool:
        try:
            value, values = float(cell), [float(each) for each in self.cells]
        except ValueError:
            return False
        if len(values) < 5:
            return False
        span = max(values) - min(values)
        return not min(values) - 2 * span <= value <= max(values) + 2 * span


class HeaderVotes(Frozen):
    names: int  # votes for a header
    data: int  # votes for a row of data
    sure: bool
    chance: float = 1  # that a row of data has so many values that no other has

    @property
    def is_header(self) -> bool:
        return self.names >= self.data


class Judge:
    """Judge each of the first rows of a file by the rows below it."""

    def __init__(self, rows: list[Record], width: int) -> None:
        self._rows, self._width = rows, width
        half = _JUDGED_COLUMNS // 2
        self._indices = [index for index in range(width) if index < half or index >= width - half]

    def below(self, row: Record) -> "Judge":
        return Judge([other for other in self._rows if other.line > row.line], self._width)

    def verdict(self, row: Record, shift: int = 0) -> HeaderVotes:
        """Weigh the evidence that a row is a header against the evidence that it is data.

        `shift` is 1 for a row that lacks its first cell.
        """
        below = [other.cells for other in self._rows if other.line > row.line and other.cells != row.cells]
        cells = [""] * shift + row.cells
        pairs = [
            (cells[index], _Profile([other[index] for other in below if index < len(other)]))
            for index in self._indices
            if index < len(cells) and cells[index] not in _ABSENT
        ]
        numbers = [
            (cell, profile) for cell, profile in pairs if is_ordered(cell) and (profile.ordered or not profile.cells)
        ]
        if not below and not numbers:
            return HeaderVotes(1, 0, sure=True)

        # For a header: words above numbers, usual names such as "id", and new values where those are rare.
        texts = [(cell, profile) for cell, profile in pairs if not profile.ordered]
        words = sum(profile.ordered and not is_ordered(cell) for cell, profile in pairs)
        novelties = [profile.novelty for cell, profile in texts if cell.lower() not in profile.values]
        surprises = sum(novelty < 0.5 for novelty in novelties)
        familiar = _count_familiar(texts, other_signs=words > 0 or surprises > 0)
        usual = any(_USUAL_NAME.fullmatch(cell) and not profile.has_usual_names for cell, profile in texts)
        names = 2 * words + surprises
        if usual and familiar < 2 and not numbers:
            names += 4
        if numbers and _name_columns(numbers, cells, below):
            return HeaderVotes(names + 1, 2 * familiar, sure=words > 0)

        data = _votes_for_data(familiar, len(numbers), words)
        sure = names >= 2 * data and (words > 0 or usual or prod(novelties) < 0.3)
        chance = prod(min(1, novelty + 1 / (len(below) + 1)) for novelty in novelties)
        # Some names may recur as values, but no row of data has a word among pure numbers, or many unheard-of values.
        strays = (not _STAND_IN.fullmatch(cell) and profile.is_all_ordered for cell, profile in pairs)
        is_unheard_of = chance < _TOO_UNLIKELY and 2 * len(novelties) >= familiar
        if names < data and not numbers and (any(strays) or is_unheard_of):
            names = data
        return HeaderVotes(names, data, sure, chance)


def _count_familiar(texts: list[tuple[str, _Profile]], other_signs: bool) -> int:
    """Count the cells that are like the values below them. With other signs of a header, milk above milk is a name."""
    familiar = sum(cell.lower() in profile.values or profile.shares_shape(cell) for cell, profile in texts)
    named = sum(profile.is_named_by(cell) for cell, profile in texts)
    return familiar - named if named > 1 or other_signs else familiar


def _votes_for_data(familiar: int, numbers: int, words: int) -> int:
    """Count two votes for each familiar value and each number above numbers. `words` counts words above numbers."""
    if words and not familiar:  # a name above nothing but numbers outweighs the numbers beside it, unless they are many
        return 2 * min(numbers, words + 1 if numbers > 3 * words else words)
    votes = 2 * (familiar + numbers)
    return votes + 1 if familiar and not words else votes  # in a tie, losing a row is the worse mistake


def _name_columns(numbers: list[tuple[str, _Profile]], row: list[str], below: list[list[str]]) -> bool:
    """Tell whether these numbers are names: years, dates, wavelengths or a count of the columns."""
    cells = [cell for cell, _profile in numbers]
    if len(set(cells)) < len(cells):
        return False
    if all(_YEAR.fullmatch(cell) for cell in cells):
        unlike = not any(all(map(_YEAR.fullmatch, profile.cells[:_SAMPLE])) for _cell, profile in numbers)
        return unlike and (len(cells) > 1 or numbers[0][1].is_far_from(cells[0]))
    if all(map(looks_like_date, cells)):
        return not any(looks_like_date(cell) for _cell, profile in numbers for cell in profile.cells[:1])
    if len(cells) < 3:
        return False
    if _counts_up(row):
        return not any(_counts_up(other) for other in below[:_SAMPLE]) and not all(
            cell in profile.values for cell, profile in numbers
        )
    far = all(profile.is_far_from(cell) for cell, profile in numbers)
    return far and all(float(left) < float(right) for left, right in pairwise(cells))


def _counts_up(row: list[str]) -> bool:
    """Tell whether the row runs 0, 1, 2 … as pandas names columns, or 1, 2, 3 … after a name, as in a test."""
    numbers = [cell for cell in row if is_ordered(cell)]
    firsts = (0,) if row[0] in numbers else (0, 1)
    return any(numbers == [str(first + step) for step in range(len(numbers))] for first in firsts)
