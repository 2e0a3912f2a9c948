"""Name what the reader decided about a column where its cells left room for doubt.

`text/column_remarks.py` words them.
"""

from enum import StrEnum, auto


class ReadingDecision(StrEnum):
    # Numbers
    DECIMAL_POINT = auto()  # 1,234 is a thousand
    DECIMAL_COMMA = auto()  # 1.234 is a thousand
    MIXED_DECIMALS = auto()
    UNIT_ASSUMED = auto()  # the 3 in 1 kg, 2 kg, 3
    ROUNDED = auto()
    DURATIONS = auto()  # 36:30 is 36.5

    # Categories that could pass for numbers
    MIXED_UNITS = auto()
    CODES = auto()  # 007
    NAMED_CODES = auto()  # whole numbers under a name such as zip_code
    VERSIONS = auto()  # 3.1 and 3.10
    LETTER_CODES = auto()  # 12B
    LISTS = auto()  # 1,3
    LABELS = auto()  # 1, 2, 3, A, B
    TOO_MANY_WORDS = auto()

    # Blanks and spellings
    SKIPPED = auto()
    CASE_KEPT = auto()
    CONTROLS = auto()
    STRAY_SEPARATORS = auto()  # yes,,, at the end of a row

    # Dates
    DAY_FIRST = auto()
    MONTH_FIRST = auto()
    SERIAL_DAYS = auto()  # 45292 is 1 January 2024
    SHORT_YEARS = auto()
    TIME_ZONES = auto()
