"""Whether a column of text holds numbers, dates or categories."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from entropy_gui._files.reading.cells.categories import categories, sorted_categories
from entropy_gui._files.reading.cells.date_column import WrittenDates
from entropy_gui._files.reading.cells.date_syntax import looks_like_date
from entropy_gui._files.reading.cells.distinct import SKIPPED, Cells, spread
from entropy_gui._files.reading.cells.doubts import Doubt, Reading
from entropy_gui._files.reading.cells.lookalikes import are_letter_pairs, why_not_numbers
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._files.reading.cells.number_syntax import is_known_unit, number_form
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, ReadOptions

_WORTH_PARSING = 0.3  # of a sample
_FEW_STRAYS = 0.2  # of the cells that are not blank
_FEW_WORDS = 3
_FEW_LEVELS = 10


@dataclass(frozen=True)
class Survey:
    """A column's cells, parsed as far as they can be without the evidence of other columns."""

    cells: Cells
    wanted: Kind | None
    written: WrittenNumbers | WrittenDates | None
    doubts: frozenset[Doubt] = frozenset()


@dataclass(frozen=True)
class Typed:
    column: Column
    doubts: frozenset[Doubt] = frozenset()
    day_first: bool | None = None
    merged: tuple[str, str] | None = None


def survey(cells: Cells, wanted: Kind | None, commas_are_likely_decimal: bool = False) -> Survey:
    facts = {
        Doubt.CONTROLS: cells.had_controls,
        Doubt.SKIPPED: bool(cells.blanked & SKIPPED),
        Doubt.NA_AMONG_CODES: "NA" in cells.blanked and are_letter_pairs(cells.sample()),
    }
    found = Survey(cells, wanted, None, frozenset(doubt for doubt, holds in facts.items() if holds))
    if wanted is Kind.CATEGORICAL or not cells.texts.str.contains(r"[\d-]").any():
        return found
    sample = cells.sample()
    numbers, dates = sum(number_form(text) is not None for text in sample), 0
    if numbers < len(sample) or any(text[-1] in "mM" for text in sample):  # 5pm is not five picometres
        dates = sum(map(looks_like_date, sample))
    if wanted is Kind.DATE or (wanted is None and dates >= max(numbers, _WORTH_PARSING * len(sample), 1)):
        return replace(found, written=WrittenDates(cells))
    if wanted is None and numbers < max(_WORTH_PARSING * len(sample), 1):
        return found
    if wanted is None and (doubt := why_not_numbers(cells, commas_are_likely_decimal)):
        return replace(found, doubts=found.doubts | {doubt})
    return replace(found, written=WrittenNumbers(cells))


def decide(blank: Column, found: Survey, options: ReadOptions, rule: DecimalRule, day_first: bool | None) -> Typed:
    """Fill in `blank`, a column that has only its name and place. `day_first` is what other columns prove."""
    doubts = found.doubts
    if found.written is not None:
        if isinstance(found.written, WrittenNumbers):
            kind, reading = Kind.NUMERIC, found.written.read(rule)
        else:
            reading = found.written.read(options.day_first, day_first)
            kind = Kind.NUMERIC if Doubt.DURATIONS in reading.doubts else Kind.DATE
        if not np.isnan(reading.values).all() and (found.wanted or _has_few_strays(found.cells, reading)):
            return Typed(_ordered(blank, kind, found.cells, reading), doubts | reading.doubts, reading.day_first)
        doubts |= _why_not_ordered(found, reading)
    labels, codes, merged, case_kept = categories(found.cells, options.merge_spellings)
    doubts |= {Doubt.CASE_KEPT} if case_kept else set()
    return Typed(replace(blank, kind=Kind.CATEGORICAL, values=codes, labels=labels), doubts, merged=merged)


def _ordered(blank: Column, kind: Kind, cells: Cells, reading: Reading) -> Column:
    values = spread(reading.values, cells.codes, np.nan)
    column = replace(blank, kind=kind, values=values, unit=reading.unit, origin=reading.origin, clock=reading.clock)
    unread = np.isnan(reading.values)
    if not unread.any():
        return column
    stray_codes = np.where(unread, np.cumsum(unread) - 1, BLANK_CODE).astype(np.int32)
    strays = sorted_categories(cells.texts.filter(unread), spread(stray_codes, cells.codes, BLANK_CODE))
    return replace(column, labels=strays.labels, strays=strays.codes)


def _has_few_strays(cells: Cells, reading: Reading) -> bool:
    read = ~np.isnan(reading.values)
    words = ~read & ~cells.placeholders
    read_count, word_count = int(cells.counts[read].sum()), int(cells.counts[words].sum())
    if not word_count:
        return True
    if read.sum() <= _FEW_LEVELS and _has_open_level(cells.texts.filter(words & (cells.counts > 1))):
        return False
    if word_count <= _FEW_STRAYS * (read_count + word_count) or (word_count == 1 and read.sum() >= 3):
        return True
    few_words = words.sum() <= _FEW_WORDS and read.sum() > _FEW_LEVELS
    return bool(few_words and word_count <= read_count)


def _has_open_level(words: pl.Series) -> bool:
    """As in 0, 1, 2, 3+: a level of a short scale, which is no stray."""
    return bool(words.str.contains(r"^[<>≤≥]=? ?[0-9]|[0-9] ?(?:\+|-[0-9]+|more|or more|plus|以上|以下)$|^more$").any())


def _why_not_ordered(found: Survey, reading: Reading) -> frozenset[Doubt]:
    """Said only of a column that the user may well expect to be ordered."""
    cells, read = found.cells, ~np.isnan(reading.values)
    if isinstance(found.written, WrittenNumbers):
        units = found.written.units
        measured = any(is_known_unit(unit) or unit in ("k", "K", "万") for unit in units if unit)
        if len(units) > 1 and measured and units.total() >= (1 - _FEW_STRAYS) * cells.counts.sum():
            return frozenset({Doubt.MIXED_UNITS})
        if 2 * cells.texts.filter(~read).str.contains("[0-9]").sum() > (~read).sum():
            return frozenset()  # codes, of which some happen to have no letters
    if 2 * cells.counts[read].sum() >= cells.counts.sum() and read.sum() > _FEW_WORDS:
        return frozenset({Doubt.TOO_MANY_WORDS})
    return frozenset()
