"""What comes of reading a column's distinct texts as numbers or as dates."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray


class Doubt(Enum):
    """Something about a column that the user should be told."""

    DECIMAL_POINT = auto()
    DECIMAL_COMMA = auto()
    MIXED_DECIMALS = auto()
    UNIT_ASSUMED = auto()
    MIXED_UNITS = auto()
    ROUNDED = auto()
    CODES = auto()
    TOO_MANY_WORDS = auto()
    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    SHORT_YEARS = auto()
    TIME_ZONES = auto()
    DURATIONS = auto()


@dataclass(frozen=True)
class Reading:
    values: NDArray[np.float64]  # per distinct text; NaN where it cannot be read this way
    unit: str = ""
    origin: Decimal = Decimal(0)
    clock: bool = False
    day_first: bool | None = None
    doubts: frozenset[Doubt] = frozenset()
