"""Read the target column as the outcome of each row: a class, or a number."""

import math

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.classes import Classes
from entropy_gui._sandbox.data.formatting import measure_text
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind
from entropy_gui._scoring.arrays import Floats

DOT = -1  # the mark of a row that has no class
_SPREADS = (1e-100, 1e100)  # squares of anything further out would leave the range of floats


class Measure(Frozen, eq=False):
    """A measure is a numeric target, counted from a value in its middle so that squares lose no digits."""

    outcomes: Floats  # NaN where it is blank
    centre: float
    spread: float  # the standard deviation

    @classmethod
    def of(cls, original: Column, shown: Column) -> "Measure":
        if shown.kind is not Kind.NUMERIC:
            raise UserError(
                _("“{name}” does not hold numbers, so it has no variance.", name=shown.name),
                _("Choose a numeric target, or a score for classes."),
            )
        known = original.values[original.known()]
        if not len(known) or known.min() == known.max():
            raise UserError(
                _("“{name}” is the same in every row, so there is nothing to explain.", name=shown.name)
                if len(known)
                else _("The target, “{name}”, is blank in every row.", name=shown.name),
                _("Choose another target."),
            )
        if not _SPREADS[0] < known.max() / 2 - known.min() / 2 < _SPREADS[1]:
            raise UserError(
                _("The numbers in “{name}” are too large or too small to be squared.", name=shown.name),
                _("Give them in another unit."),
            )
        glance = np.sort(known[:: len(known) // 1000 + 1])
        centre = float(glance[len(glance) // 2])
        outcomes = shown.values - centre
        # Subtracting leaves the binary noise of short decimals, which would decide between cuts that tie.
        digits = 14 - math.floor(math.log10(float(abs(known).max())))
        if 0 < digits < 23 and (known.round(digits) == known).all():
            outcomes = outcomes.round(digits)
        return cls(outcomes, centre + float(original.origin), float((known - centre).std()))

    def text(self, outcome: float) -> str:
        """Write a mean, with enough digits to tell means apart."""
        return self._number_text(self.centre + outcome)

    def distance_text(self, distance: float) -> str:
        return self._number_text(abs(distance))

    def _number_text(self, value: float) -> str:
        decimals = 3 - math.floor(math.log10(self.spread))
        if decimals > 9 or abs(value) >= 1e15:
            return measure_text(value)
        text = f"{round(value, max(decimals, 0)) + 0.0:,.{max(decimals, 0)}f}".replace("-", "−")
        return text.rstrip("0").rstrip(".") if decimals > 0 else text

    def as_one_class(self, name: str) -> Classes:
        """Return the rows as a single class, for code that only counts or draws them."""
        return Classes((name,), (), np.where(np.isnan(self.outcomes), BLANK_CODE, 0).astype(np.int8), (DOT,))
