"""Read a column of written numbers as float64."""

import math
from collections import Counter
from decimal import Decimal
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.distinct import DistinctCells, all_in_ascii, factorize
from entropy_gui._files.reading.cells.number_syntax import (
    NumberForm,
    is_currency,
    is_known_unit,
    marked_form,
    may_be_flag,
)
from entropy_gui._files.reading.cells.precision import exact_values, offsets_from
from entropy_gui._files.reading.cells.readings import Reading
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.table import Notation

_DIGITS = r"[.,]?[0-9](?:[0-9.,' ]*[0-9])?(?:\.?[eE][-+]?[0-9]+)?"
_NO_FORM = NumberForm(fits_point=False, fits_comma=False)


class DecimalRule(Frozen):
    """The rule says how to read a number such as 1,234 when its own column does not settle it."""

    mark: str
    chosen: bool = False  # by the user: numbers with the other mark are not numbers
    proven: bool = False  # by other columns
    points_are_decimal: bool = False  # beyond reasonable doubt, as in a workbook or between commas
    stored_numbers: bool = False  # a workbook's: they come with a point, whatever its text cells use


class WrittenNumbers:
    """Take the cells of a column apart as numbers.

    A million numbers come in a few shapes, such as $9,999.99. Python parses the shapes, and polars the digits.
    """

    def __init__(self, cells: DistinctCells, known_unit: str | None = None) -> None:
        """Take the cells apart. `known_unit` is that of a column which they continue."""
        self._cells = cells
        self._texts = all_in_ascii(cells.texts).str.replace(r"m2$", "m²").str.replace(r"m3$", "m³")
        shapes = self._texts.str.replace_many(dict.fromkeys("012345678", "9"))
        zero_led = self._texts.str.contains(r"^[^0-9]*0")  # 0,123 cannot be a thousand
        shapes, self._shape_codes = factorize(shapes.str.replace("9", "0", literal=True).zip_with(zero_led, shapes))
        self._forms = _with_flags([marked_form(shape) or _NO_FORM for shape in shapes], known_unit)
        self._counts = np.bincount(self._shape_codes, cells.counts, len(self._forms)).astype(int).tolist()

    @cached_property
    def decimal_votes(self) -> Counter[str]:
        """Count the cells that prove each decimal mark."""
        votes: Counter[str] = Counter()
        for form, count in zip(self._forms, self._counts, strict=True):
            if form.decimal:
                votes[form.decimal] += count
        return votes

    @property
    def has_commas(self) -> bool:
        return any(form.has_comma for form in self._forms)

    @cached_property
    def units(self) -> Counter[str]:
        units: Counter[str] = Counter()
        for form, count in zip(self._forms, self._counts, strict=True):
            if form is not _NO_FORM:
                units[form.unit] += count
        return units

    def read(self, rule: DecimalRule, like: Notation | None = None, origin: Decimal | None = None) -> Reading:
        """Read every text. For cells that continue a column, its notation and origin leave nothing to guess."""
        votes = self.decimal_votes
        mark = rule.mark if like or rule.chosen or not votes else votes.most_common(1)[0][0]
        marks = [_mark_for(form, mark, rule) for form in self._forms]
        unit, accepted = (like.units[0], set(like.units)) if like else self._shared_unit()
        signed = self._plain_texts(marks)
        numbers = signed.cast(pl.Float64, strict=False).to_numpy()
        fits = self._per_text([form.unit in accepted for form in self._forms])
        fits |= numbers == 0  # zero is zero in any unit
        signed = signed.set(pl.Series(~(fits & np.isfinite(numbers))), None)
        values, origin, rounded = (
            exact_values(signed) if origin is None else (offsets_from(origin, signed), origin, False)
        )
        sides = np.array([form.side for form in self._forms], dtype=np.int8)[self._shape_codes]
        step = like.bound_step if like else 0.0
        if sides.any():
            step = step or _bound_step(values)
            values[sides != 0] = np.round(values + sides * step, -round(math.log10(step)) + 6)[sides != 0]

        decisions = {ReadingDecision.ROUNDED} if rounded else set()
        if len(votes) > 1 and not rule.chosen:
            decisions.add(ReadingDecision.MIXED_DECIMALS)
        if unit and "" in accepted and not is_currency(unit) and np.any(numbers[self._has_unit("")] != 0):
            decisions.add(ReadingDecision.UNIT_ASSUMED)
        if not (votes or rule.chosen or rule.proven) and any(_in_doubt(form, rule) for form in self._forms):
            decisions.add(ReadingDecision.DECIMAL_POINT if mark == "." else ReadingDecision.DECIMAL_COMMA)
        marked = self._per_text([form.marked for form in self._forms]) & ~np.isnan(values)
        notation = Notation(mark, rule.chosen, rule.stored_numbers, (unit, *sorted(accepted - {unit})), step)
        return Reading(values, marked, unit, origin, notation=notation, decisions=frozenset(decisions))

    def _shared_unit(self) -> tuple[str, set[str]]:
        """Return the column's unit, and the ways in which a cell may give it."""
        named = [unit for unit, _count in self.units.most_common() if unit]
        if not named:
            return "", {""}
        unit = named[0]
        if len(named) == 1 and is_currency(unit):
            return unit, {unit, ""}
        if self.units[""] > self.units[unit]:
            return "", {""}
        spellings = {other for other in named if _singular(other) == _singular(unit) and len(unit) > 1} | {unit}
        # Not for one-letter units: "50%" beside "0.5", or "2m" beside "900", may be on different scales.
        if len(spellings) == len(named) and self.units[""] and len(unit) > 1 and is_known_unit(unit):
            spellings.add("")
        return unit, spellings

    def _plain_texts(self, marks: list[str | None]) -> pl.Series:
        """Return each text as a programming language writes the number, or null if it is not one."""
        digits = self._texts.str.extract(_DIGITS, 0)
        plain = digits.str.replace_many(dict.fromkeys(",' ", ""))
        if "," in marks:
            with_comma = digits.str.replace_many(dict.fromkeys(".' ", "") | {",": "."})
            plain = with_comma.zip_with(pl.Series(self._per_text([mark == "," for mark in marks])), plain)
        plain = ("-" + plain).zip_with(pl.Series(self._per_text([form.negative for form in self._forms])), plain)
        plain = plain.set(pl.Series(self._per_text([form.dash for form in self._forms])), "0")
        return plain.set(pl.Series(self._per_text([mark is None for mark in marks])), None)

    def _has_unit(self, unit: str) -> NDArray[np.bool_]:
        return self._per_text([form is not _NO_FORM and form.unit == unit for form in self._forms])

    def _per_text(self, per_shape: list[bool]) -> NDArray[np.bool_]:
        return np.array(per_shape, dtype=bool)[self._shape_codes]


def _singular(unit: str) -> str:
    """Return one spelling for Year, year and years, but not for m and ms."""
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()


def _with_flags(forms: list[NumberForm], known_unit: str | None) -> list[NumberForm]:
    """Take short letters after numbers for flags (4.7 p), in a column whose other numbers have nothing after them."""
    units = {form.unit for form in forms if form is not _NO_FORM}
    has_bare_numbers = "" in units if known_unit is None else known_unit == ""
    flags = set(filter(may_be_flag, units)) if has_bare_numbers else set()
    return [form._replace(unit="", marked=True) if form.unit in flags else form for form in forms]


def _bound_step(values: NDArray[np.float64]) -> float:
    """Return how far <0.5 lies below 0.5: a power of ten so small that no other value comes between."""
    gaps = np.diff(np.unique(np.append(values[~np.isnan(values)], 0)))
    smallest = max(float(gaps.min(initial=1)), 1e-12 * float(np.abs(np.nan_to_num(values)).max()), 1e-200)
    return float(10.0 ** (math.floor(math.log10(smallest) + 1e-6) - 1))


def _mark_for(form: NumberForm, mark: str, rule: DecimalRule) -> str | None:
    """Return the decimal mark to read this form with, or None if it cannot be read."""
    if rule.stored_numbers and form.fits_point and not form.has_comma and not form.unit:
        return "."
    if form.fits_point if mark == "." else form.fits_comma:
        return mark
    return None if rule.chosen else form.decimal


def _in_doubt(form: NumberForm, rule: DecimalRule) -> bool:
    point_is_sure = rule.stored_numbers or (rule.points_are_decimal and rule.mark == ".")
    return form.has_comma or (form.has_point and not point_is_sure)
