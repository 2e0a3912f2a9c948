"""What comes of reading a column's distinct texts as numbers or as dates."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum

import numpy as np
from numpy.typing import NDArray

from entropy_gui._i18n import N_


class Doubt(Enum):
    """A guess about some columns: the note on it, and the setting that changes it."""

    DECIMAL_POINT = N_("In {columns}, a point was read as the decimal mark and a comma as thousands."), "decimal"
    DECIMAL_COMMA = N_("In {columns}, a comma was read as the decimal mark and a point as thousands."), "decimal"
    MIXED_DECIMALS = N_("In {columns}, both points and commas were read as decimal marks."), "decimal"
    UNIT_ASSUMED = N_("In {columns}, numbers without a unit were taken to share that of the others."), "kinds"
    MIXED_UNITS = N_("The numbers in {columns} have different units, so they are categories."), "kinds"
    ROUNDED = N_("Some numbers in {columns} differ only after 15 digits and count as equal."), "kinds"
    CODES = N_("The numbers in {columns} have leading zeros, so they are categories."), "kinds"
    LETTER_CODES = N_("The letters after the numbers in {columns} are no unit, so the cells are categories."), "kinds"
    LISTS = N_("Cells such as 1,3 in {columns} were read as lists of choices, so they are categories."), "kinds"
    SKIPPED = N_("In {columns}, (空) and (跳过) mark questions with no answer and count as blank."), ""
    NA_AMONG_CODES = (
        N_("“NA” in {columns} counts as blank. If it is a code, choose Categorical in the import settings."),
        "kinds",
    )
    CASE_KEPT = N_("In {columns}, letter case seems to carry meaning, so values that differ in it stay apart."), ""
    CONTROLS = N_("Invisible control characters were removed from cells in {columns}."), ""
    TOO_MANY_WORDS = N_("Too many cells in {columns} are neither numbers nor dates, so all are categories."), "kinds"
    DAY_FIRST = N_("Dates in {columns} were read day first: 01/02 is 1 February."), "day_first"
    MONTH_FIRST = N_("Dates in {columns} were read month first: 01/02 is 2 January."), "day_first"
    SHORT_YEARS = N_("Two-digit years in {columns} were read as 1969 to 2068."), "kinds"
    TIME_ZONES = N_("Times in {columns} were converted from their time zones to UTC."), ""
    DURATIONS = N_("Times in {columns} pass 24:00 and were read as numbers: 36:30 is 36.5."), "kinds"


@dataclass(frozen=True)
class Reading:
    values: NDArray[np.float64]  # per distinct text; NaN where it cannot be read this way
    unit: str = ""
    origin: Decimal = Decimal(0)
    clock: bool = False
    day_first: bool | None = None
    doubts: frozenset[Doubt] = frozenset()
