"""Hold the result of reading a column's distinct texts as numbers or as dates."""

from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.table import Notation


@dataclass(frozen=True)
class Reading:
    values: NDArray[np.float64]  # per distinct text; NaN where it cannot be read this way
    marked: NDArray[np.bool_] | None = None  # per distinct text: it is a number with a mark, as <0.5 and 4.7 p are
    unit: str = ""
    origin: Decimal = Decimal(0)
    clock: bool = False
    notation: Notation = field(default_factory=Notation)
    decisions: frozenset[ReadingDecision] = frozenset()
