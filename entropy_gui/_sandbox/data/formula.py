"""Define the few formulas by which a column can be added to a table, and their arithmetic."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import N_
from entropy_gui._scoring.arrays import Floats

HOUR, DAY = 3_600, 86_400  # in seconds
FIRST_WEEKDAY = 3  # dates count from 1970-01-01, which was a Thursday; Monday is 0
MONTHS = (
    N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun"),
    N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec"),
)  # fmt: skip
WEEKDAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))


class Operation(StrEnum):
    """An operation is what a formula does. The value is how the user writes it."""

    RATIO = "/"
    DIFFERENCE = "-"
    LOG = "log"
    YEAR = "year"
    MONTH = "month"
    WEEKDAY = "weekday"
    HOUR = "hour"

    @property
    def takes_two(self) -> bool:
        return self in (Operation.RATIO, Operation.DIFFERENCE)

    @property
    def labels(self) -> tuple[str, ...]:
        """Return the categories that it gives, in calendar order, or none if it gives numbers."""
        return {Operation.MONTH: MONTHS, Operation.WEEKDAY: WEEKDAYS}.get(self, ())

    def written(self, names: Sequence[str]) -> str:
        """Write the operation on these columns, as in "a / b" or "month(day)"."""
        return f"{names[0]} {self} {names[1]}" if self.takes_two else f"{self}({names[0]})"


class NewColumn(Frozen):
    """Describe a column that could be added, by an operation and the indices of the columns that it takes."""

    operation: Operation
    inputs: tuple[int, ...]


@dataclass(frozen=True)
class Formula:
    """A formula says how an added column follows from columns before it."""

    operation: Operation
    inputs: tuple[str, ...]  # by name, so that they are found again after a reload
    in_days: bool = False  # a difference of two dates, which are held in seconds
    # Results are rounded, or else 0.3 − 0.1 and 0.4 − 0.2 would be two values with a cut between them.
    decimals: int | None = None

    def evaluate(self, *inputs: Floats) -> Floats:
        """Return the result for each row: a number, or the code of a month or weekday.

        It is NaN where an input is blank, and where there is no result, as for a division by 0 or the logarithm of 0.
        """
        with np.errstate(all="ignore"):
            values = self._unrounded(*inputs)
            if self.decimals is not None:
                scale = float(10**self.decimals)
                values = np.rint(values * scale) / scale
        return np.where(np.isfinite(values), values + 0.0, np.nan)  # adding 0 turns −0.0 into 0.0

    def _unrounded(self, first: Floats, second: Floats | float = np.nan) -> Floats:
        match self.operation:
            case Operation.RATIO:
                return first / second
            case Operation.DIFFERENCE:
                return (first - second) / DAY if self.in_days else first - second
            case Operation.LOG:
                return np.log(first)
            case Operation.YEAR:
                return 1970 + _months_since_1970(first) // 12
            case Operation.MONTH:
                return _months_since_1970(first) % 12
            case Operation.WEEKDAY:
                return (first // DAY + FIRST_WEEKDAY) % 7
            case Operation.HOUR:
                return first // HOUR % 24


def _months_since_1970(seconds: Floats) -> Floats:
    days = np.nan_to_num(seconds // DAY).astype(np.int64).astype("datetime64[D]")
    return np.where(np.isnan(seconds), np.nan, days.astype("datetime64[M]").astype(np.int64))
