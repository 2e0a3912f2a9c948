"""Read a column of a sheet's typed values as numbers, or as the text that the rules for cells understand."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import polars as pl

_ISO_DURATION = re.compile(r"-?P(?:-?(\d{1,8})D)?T(?=.)(?:-?(\d{1,8})H)?(?:-?(\d{1,8})M)?(?:-?(\d{1,12}(?:\.\d+)?)S)?")
_DAY_ZERO = {1899: datetime(1899, 12, 30), 1900: datetime(1899, 12, 31), 1904: datetime(1904, 1, 1)}
_HOUR = timedelta(hours=1)


def _as_shown(number: float) -> float:
    """Round to the 15 digits that a spreadsheet shows, where 0.1 + 0.2 is 0.3. A whole number may be a long code."""
    return number if number.is_integer() else float(f"{number:.15g}")


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        return f"{value / _HOUR!r} h"
    return repr(_as_shown(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def as_series(values: Sequence[Any], as_text: bool) -> pl.Series:
    cells = [None if value == "" else value for value in values]
    if not as_text and {float, int, type(None)}.issuperset(map(type, cells)):
        numbers = pl.Series(
            [_as_shown(cell) + 0.0 if type(cell) is float else cell for cell in cells], dtype=pl.Float64
        )
        if numbers.is_finite().all():
            return numbers
    return pl.Series([None if cell is None else cell_text(cell) for cell in cells], dtype=pl.String)


def as_durations(values: Sequence[Any], declared: bool) -> list[Any] | None:
    """Return the column with its times as durations, or None if they are times of day or it has none."""
    types = set(map(type, values))
    clocks = time in types
    if not (
        declared or timedelta in types or (clocks and types & {date, datetime}) or _has_iso_duration(values, types)
    ):
        return None
    durations = [_duration(value, clocks) for value in values]
    passes_midnight = any(
        isinstance(new, timedelta) and not isinstance(old, time) for old, new in zip(values, durations, strict=True)
    )
    return durations if declared or passes_midnight else None


def _has_iso_duration(values: Sequence[Any], types: set[type]) -> bool:
    return str in types and any(isinstance(value, str) and _ISO_DURATION.fullmatch(value) for value in set(values))


def _duration(value: object, among_times: bool) -> object:
    if isinstance(value, time):
        return datetime.combine(date.min, value) - datetime.min
    if isinstance(value, str) and (parts := _ISO_DURATION.fullmatch(value)):  # as .ods holds a time beyond the clock
        days, hours, minutes, seconds = map(float, parts.groups("0"))
        return timedelta(days, seconds, minutes=minutes, hours=hours) * (-1 if "-" in value else 1)
    if among_times and isinstance(value, date) and value.year in _DAY_ZERO:  # 24:00 and on start the calendar
        return (value if isinstance(value, datetime) else datetime.combine(value, time())) - _DAY_ZERO[value.year]
    return value
