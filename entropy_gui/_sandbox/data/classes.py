"""Find the classes of a target column, and the mark that each one gets."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from entropy_gui._errors import UserError
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.formatting import short_cut, value_text
from entropy_gui._sandbox.data.roles import NO, YES, value_count
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind
from entropy_gui._sandbox.data.target_guess import MAX_CLASSES as MAX_CLASSES
from entropy_gui._sandbox.data.target_guess import is_named_like_classes
from entropy_gui._sandbox.data.unwelcome import unwelcome_class
from entropy_gui._sandbox.state import Target
from entropy_gui._scoring.one_feature.sorted_feature import midpoints

MANY_VALUES = 10
MARK_NAMES = (
    N_("cross"), N_("circle"), N_("triangle"), N_("square"), N_("diamond"), N_("plus"), N_("star"), N_("hexagon"),
)  # fmt: skip


class Classes(Frozen, eq=False):
    """Classes are numbered in the order of their labels, and a tie for the majority goes to the first."""

    names: tuple[str, ...]
    cell_values: tuple[float, ...]  # what to write in the class column to give a row this class
    of_row: NDArray[np.int8]  # BLANK_CODE where the class is blank
    marks: tuple[int, ...]  # 0 is the cross, 1 the circle, and so on

    @property
    def order(self) -> list[int]:
        """Return the order in which classes are shown, crosses first."""
        return sorted(range(len(self.names)), key=self.marks.__getitem__)


def default_event(classes: Classes, untranslated: tuple[str, ...], counts: NDArray[np.float64]) -> int | None:
    """Return the yes-like one of two classes, or else the rarer. With more classes the user has to name it."""
    if len(classes.names) != 2:
        return None
    folded = [name.casefold() for name in untranslated]
    first, second = (1 if name in YES else -1 if name in NO else 0 for name in folded)
    if first != second:
        return 0 if first > second else 1
    return 0 if counts[0] < counts[1] else 1


def has_many_values(column: Column) -> bool:
    return column.ordered and value_count(column, MANY_VALUES) > MANY_VALUES


def is_measurement(column: Column) -> bool:
    """Return whether a column has more than ten different numbers, or more than half as many as rows."""
    few = min(MANY_VALUES, max(len(column.values) // 2, 3))
    if column.kind is not Kind.NUMERIC or value_count(column, few) <= few:
        return False
    return not (is_named_like_classes(column) and _can_be_classes(column))


def _can_be_classes(column: Column) -> bool:
    """Tell whether the values are whole numbers that recur, and few enough to be a class each."""
    known = column.values[column.known()]
    return bool((known % 1 == 0).all()) and value_count(column, MAX_CLASSES) <= min(MAX_CLASSES, len(known) // 3)


def default_quantiles(column: Column) -> int:
    """Return into how many classes a column is cut: two, at its median, unless its values can be classes themselves."""
    return 2 if (has_many_values(column) or is_measurement(column)) and not _can_be_classes(column) else 0


def classes_of(original: Column, shown: Column, target: Target) -> Classes:
    """Return the classes of a target. `shown` has the edits and translations; `original` fixes cuts and marks."""
    if target.is_cut and value_count(original, 1) > 1:
        names, values, codes = _cut_classes(original, shown, target)
    elif shown.ordered:
        both = np.unique(shown.values if shown is original else np.append(original.values, shown.values))
        values = both[~np.isnan(both)]
        _check_count(shown, len(values))
        names, codes = [value_text(shown, value) for value in values], values.searchsorted(shown.values)
    else:
        _check_count(shown, len(shown.labels))
        names, values, codes = list(shown.labels), np.arange(len(shown.labels)), shown.values
    of_row = np.where(shown.known(), codes, BLANK_CODE).astype(np.int8)
    marks = _marks(original.name, names if shown.ordered else list(original.labels), target.swapped)
    return Classes(tuple(names), tuple(map(float, values)), of_row, marks)


def _check_count(column: Column, count: int) -> None:
    if count > MAX_CLASSES:
        raise UserError(
            _(
                "“{name}” has {count} different values, and the limit is {most} classes.",
                name=column.name,
                count=count,
                most=MAX_CLASSES,
            ),
            _("Choose another target."),
        )


def _cut_classes(original: Column, shown: Column, target: Target) -> tuple[list[str], np.ndarray, np.ndarray]:
    known, parts = np.sort(original.values[original.known()]), target.quantiles
    if target.threshold is None:
        # No cut may lie on the highest value, or the last class would be empty.
        highest_cut = known[known.searchsorted(known[-1]) - 1]
        places = [max(0, -(-len(known) * i // parts) - 1) for i in range(1, parts)]
        lows = np.unique(np.minimum(known[places], highest_cut))
        cuts = midpoints(lows, known[known.searchsorted(lows, "right")])
    elif known[0] <= target.threshold < known[-1]:
        lows = cuts = np.array([target.threshold])
    else:
        low, high = value_text(original, known[0]), value_text(original, known[-1])
        raise UserError(
            _("That threshold leaves all rows on one side."),
            _("“{name}” runs from {low} to {high}.", name=original.name, low=low, high=high),
        )
    texts = [value_text(original, short_cut(original, float(cut))) for cut in cuts]
    names = [f"≤ {texts[0]}", *(f"{low} – {high}" for low, high in pairwise(texts)), f"> {texts[-1]}"]
    return names, np.append(lows, known[-1]), cuts.searchsorted(shown.values)


def plain_order(names: list[str]) -> list[int]:
    """Return the classes in the order of their marks, if none is unwelcome. A “no” is the cross."""
    folded = [name.casefold() for name in names]
    if len(names) == 2:
        reverse = folded[0] in YES or (folded[1] in NO and folded[0] not in NO)
        return [1, 0] if reverse and folded[1] not in YES else [0, 1]
    drawn = {name: place for place, name in enumerate(MARK_NAMES)}
    return sorted(range(len(names)), key=lambda i: drawn.get(folded[i], len(drawn)))


def _marks(column_name: str, names: list[str], swapped: bool) -> tuple[int, ...]:
    unwelcome = unwelcome_class(column_name, names)
    order = sorted(plain_order(names), key=lambda i: i != unwelcome)
    if swapped:
        order[:2] = order[:2][::-1]
    return tuple(order.index(i) for i in range(len(names)))
