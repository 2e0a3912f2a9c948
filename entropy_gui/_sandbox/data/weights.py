"""Read the weights of rows, and recognise a column of counts."""

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.roles import names_rows, value_count
from entropy_gui._sandbox.data.table import Column, Kind, Role, Table
from entropy_gui._scoring.arrays import Floats

_COUNT_NAMES = {"freq", "frequency", "count", "counts", "计数", "频数", "人数", "次数", "頻數", "人數"}
_WEIGHT_NAMES = {"weight", "weights", "wt", "wgt"}
_SAMPLING_WEIGHT_NAMES = {"pweight", "pw", "sampwt", "perwt", "hhwt", "sample_weight", "survey_weight", "权重", "权数"}
_FEW_LEVELS = 10
_WEIGHT_RANGE = (1e-50, 1e50)
MAX_COUNTED = 1e15  # float64 adds whole numbers exactly up to about here


def is_named_like_a_count(column: Column) -> bool:
    return column.name.casefold() in _COUNT_NAMES


def may_be_sampling_weights(column: Column) -> bool:
    """Tell whether a column is named like a survey's weight. A plain "weight" must vary far more than bodies do."""
    name = column.name.casefold()
    if column.kind is not Kind.NUMERIC or column.unit or name not in _WEIGHT_NAMES | _SAMPLING_WEIGHT_NAMES:
        return False
    known = column.values[column.known()]
    if not len(known) or known.min() < 0 or known.min() == known.max():
        return False
    return name in _SAMPLING_WEIGHT_NAMES or bool(known.max() / 20 > np.quantile(known, 0.5, method="lower"))


def holds_counts(values: Floats) -> bool:
    known = values[values > 0]
    return bool((known == known.round()).all() and known.sum() <= MAX_COUNTED)


def weights_of(column: Column, counts: bool, added_rows: int) -> Floats:
    """Return the weight of each row, or NaN where it is blank, negative or a word. An added mark weighs 1."""
    if column.kind is not Kind.NUMERIC or column.origin:
        raise UserError(
            _("“{name}” does not hold plain numbers, so it cannot weigh the rows.", name=column.name),
            _("Choose a numeric column."),
        )
    weights = np.where(column.values >= 0, column.values, np.nan)
    weights[len(weights) - added_rows :] = 1
    if not (weights > 0).any():
        raise UserError(
            _("No weight in “{name}” is above 0, so no row would be left.", name=column.name),
            _("Choose another column, or no weight."),
        )
    if not _WEIGHT_RANGE[0] < np.nanmax(weights) < _WEIGHT_RANGE[1]:
        raise UserError(
            _("The numbers in “{name}” are too large or too small to be squared.", name=column.name),
            _("Give them in another unit."),
        )
    if counts and not holds_counts(weights):
        raise UserError(
            _("“{name}” cannot be a count: it must hold whole numbers, up to 10¹⁵ in all.", name=column.name),
            _("Use it as a weight instead."),
        )
    return weights


def count_column(table: Table) -> int | None:
    """Find a column of whole numbers that is named like a count, beside categories that are never alike twice.

    Numbers with a few values, such as 0 and 1, count as categories.
    """
    used = {i: column for i, column in enumerate(table.columns) if not column.ignored}
    for index, column in used.items():
        if column.role is Role.COUNT:
            return index
        if not is_named_like_a_count(column) or column.kind is not Kind.NUMERIC or column.origin:
            continue
        others = [other for other in used.values() if other is not column and not _numbers_the_rows(other)]
        counts = column.values[column.known()]
        if len(others) < 2 or not all(map(_is_like_categories, others)) or (counts < 0).any() or not counts.any():
            continue
        combinations = np.array([np.nan_to_num(other.values, nan=np.inf) for other in others])
        if holds_counts(counts) and np.unique(combinations, axis=1).shape[1] == table.row_count:
            return index
    return None


def _numbers_the_rows(column: Column) -> bool:
    return column.row_names or (column.ordered and names_rows(column))


def _is_like_categories(column: Column) -> bool:
    few = min(_FEW_LEVELS, len(column.values) // 2)
    return not column.ordered or (column.kind is Kind.NUMERIC and value_count(column, few) <= few)
