"""Read a column of written dates or times as seconds since 1970."""

import re
from collections import Counter
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.date_syntax import (
    BARE_HOUR,
    COMPACT_DAY,
    COMPACT_MOMENT,
    SERIAL_DAY,
    TIME,
    ZONE_HOURS,
    DayForm,
    day_form,
)
from entropy_gui._files.reading.cells.distinct import DistinctCells, all_in_ascii, factorize, spread
from entropy_gui._files.reading.cells.readings import Reading
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.formatting import DAY
from entropy_gui._sandbox.data.table import Notation

_HOUR = 3600
_SERIAL_OF_1970 = 25569
_NO_FORM = DayForm(None, None)


class WrittenDates:
    """Take the cells of a column apart as dates and times.

    However many moments there are, they fall on few days. Python parses the days, and polars the times.
    """

    def __init__(self, cells: DistinctCells, guessing: bool = True) -> None:
        """Take the cells apart. Without `guessing`, they are known to be meant as dates."""
        self._cells = cells
        texts = all_in_ascii(cells.texts).str.to_lowercase().str.replace(BARE_HOUR, "${1}${2}:00${3}")
        if texts.str.contains("^[0-9]{8}").any():
            texts = texts.str.replace(COMPACT_MOMENT, "${1} ${2}:${3}:${4}").str.replace(r":(z|[-+]|$)", "${1}")
            texts = texts.str.replace(COMPACT_DAY, "${1}-${2}-${3}")
        self._serials = texts.str.extract(SERIAL_DAY, 0).cast(pl.Float64).to_numpy()
        self._times = texts.str.extract_groups(TIME).struct.unnest()
        days, self._day_codes = factorize(texts.str.replace(TIME, " ").str.strip_chars())
        are_seasons = guessing and _are_seasons(days)
        self._forms = [_NO_FORM if are_seasons else day_form(day) or _NO_FORM for day in days]
        self._dayless = (days == "").to_numpy()[self._day_codes]

    @cached_property
    def order_votes(self) -> Counter[bool]:
        """Count the days that prove that the day comes first (True), or that the month does (False)."""
        return Counter(
            form.if_month_first is None
            for form in self._forms
            if (form.if_day_first is None) != (form.if_month_first is None)
        )

    def read(self, chosen_order: bool | None, order_elsewhere: bool | None) -> Reading:
        """Read the cells as days or, if most of them name no day, as times."""
        if 2 * self._cells.counts[self._dayless].sum() <= self._cells.counts[~self._cells.placeholders].sum():
            return self.read_days(chosen_order, order_elsewhere)
        passes_midnight = np.any(self._seconds()[self._dayless] >= DAY)  # 36:30 is on no clock
        return self.read_durations() if passes_midnight else self.read_clock()

    def read_days(self, day_first: bool | None, order_elsewhere: bool | None = None) -> Reading:
        """Read the cells as days, each with or without a time."""
        seconds = self._seconds()
        day_first, decisions = self._order(day_first, order_elsewhere)
        days = np.array([form.if_day_first if day_first else form.if_month_first for form in self._forms], dtype=float)
        offsets, zone_decisions = self._zone_offsets()
        values = days[self._day_codes] * DAY + np.where(seconds > DAY, np.nan, np.nan_to_num(seconds)) - offsets
        if not np.isnan(self._serials).all():
            values = np.where(np.isnan(self._serials), values, np.round((self._serials - _SERIAL_OF_1970) * DAY))
            decisions.add(ReadingDecision.SERIAL_DAYS)
        if any(form.short_year for form in self._forms):
            decisions.add(ReadingDecision.SHORT_YEARS)
        return Reading(values, notation=Notation(day_first=day_first), decisions=frozenset(decisions | zone_decisions))

    def read_durations(self) -> Reading:
        """Read the cells as numbers of hours: 36:30 is 36.5."""
        hours = np.where(self._dayless, self._seconds(), np.nan) / _HOUR
        return Reading(hours, notation=Notation(durations=True), decisions=frozenset({ReadingDecision.DURATIONS}))

    def read_clock(self) -> Reading:
        """Read the cells as times of day."""
        seconds = self._seconds()
        seconds = np.where(self._dayless & (seconds < DAY), seconds, np.nan)
        offsets, decisions = self._zone_offsets()
        return Reading((seconds - offsets) % DAY, clock=True, decisions=frozenset(decisions))

    def _order(self, chosen: bool | None, elsewhere: bool | None) -> tuple[bool | None, set[ReadingDecision]]:
        """Decide whether the day comes first, and say so where the column does not prove it."""
        if not any(form.order_matters for form in self._forms):
            return None, set()
        if chosen is not None:
            return chosen, set()
        if len(self.order_votes) == 1:
            return next(iter(self.order_votes)), set()
        if self.order_votes:
            day_first = self.order_votes[True] >= self.order_votes[False]
        elif elsewhere is not None:
            day_first = elsewhere
        else:
            day_first = not (any(form.american for form in self._forms) or self._times["half"].count())
        return day_first, {ReadingDecision.DAY_FIRST if day_first else ReadingDecision.MONTH_FIRST}

    def _seconds(self) -> NDArray[np.float64]:
        """Return each text's seconds since midnight, or NaN where it gives no time."""
        hour, half = pl.col("hour").cast(pl.Float64), pl.coalesce("half", "period")
        on_the_dial = (
            pl.when(half.str.contains("^p|下午|晚上") & (hour < 12))
            .then(hour + 12)
            .when(half.str.contains("^a|上午|凌晨") & (hour == 12))
            .then(0)
            .otherwise(hour)
        )
        second = pl.col("second").str.replace(",", ".", literal=True).cast(pl.Float64).fill_null(0)
        total = on_the_dial * _HOUR + pl.col("minute").cast(pl.Float64) * 60 + second
        return self._times.select(total).to_series().to_numpy()

    def _zone_offsets(self) -> tuple[NDArray[np.float64] | float, set[ReadingDecision]]:
        zones, codes = factorize(self._times["zone"])
        offsets = np.array([_offset(zone) for zone in zones], dtype=float)
        if not offsets.any() or (len(zones) == 1 and zones[0] in ZONE_HOURS):
            return 0.0, set()  # a name alone is too unsure to convert by: CST is in Chicago and in China
        return spread(offsets, codes, 0), {ReadingDecision.TIME_ZONES}


def _offset(zone: str) -> float:
    match = re.search(r"([-+])(\d\d??):?(\d\d)?(?!\d)", zone)
    if match is None:
        return ZONE_HOURS[zone] * _HOUR
    return int(match[1] + "1") * (int(match[2]) * _HOUR + int(match[3] or 0) * 60)


def _are_seasons(days: pl.Series) -> bool:
    """Tell whether the texts are seasons. 2010-11 is a month, but not beside 2011-12 and nothing else."""
    matches = (re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", day) for day in days)
    return len(days) > 1 and all(match and (int(match[1]) + 1) % 100 == int(match[2]) for match in matches)
