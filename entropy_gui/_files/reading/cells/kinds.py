"""Decide whether a column of text holds numbers, dates or categories."""

import numpy as np
from numpy.typing import NDArray

from entropy_gui._files.reading.cells.categories import categories, in_declared_order, sorted_categories
from entropy_gui._files.reading.cells.date_column import WrittenDates
from entropy_gui._files.reading.cells.date_syntax import looks_like_date
from entropy_gui._files.reading.cells.distinct import SKIPPED, DistinctCells, spread
from entropy_gui._files.reading.cells.lookalikes import (
    are_days_in_digits,
    kind_by_name,
    why_not_numbers,
)
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._files.reading.cells.number_syntax import is_known_unit, marked_form
from entropy_gui._files.reading.cells.readings import Reading
from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.scales import counting_order
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind, Notation, ReadOptions

_WORTH_PARSING = 0.3  # of a sample
_FEW_STRAYS = 0.2  # of the cells that are not blank
_FEW_WORDS = 3
_FEW_LEVELS = 10  # so few numbers may be a scale
_FEW_LABELS = 30  # so few numbers may be names, as those of lifeboats or wards are
_NO_VALUE = (
    r"(?i)^(?:unk(?:nown)?|missing|none|nil|n\.?d\.?|error|refused|blank|not .*|no .*|未知|无|缺失|不详|暂无.*)$"
)


class ColumnSurvey(Frozen):
    """Parse a column's cells as far as is possible without the evidence of other columns."""

    cells: DistinctCells
    wanted: Kind | None
    written: WrittenNumbers | WrittenDates | None
    decisions: frozenset[ReadingDecision] = frozenset()


def survey(
    name: str, cells: DistinctCells, wanted: Kind | None, commas_are_likely_decimal: bool = False
) -> ColumnSurvey:
    """Parse the cells as numbers or as dates, if a sample of them says that it is worth it."""
    facts = {
        ReadingDecision.CONTROLS: cells.had_controls,
        ReadingDecision.STRAY_SEPARATORS: cells.had_separators,
        ReadingDecision.SKIPPED: bool(cells.blanked & SKIPPED),
    }
    found = ColumnSurvey(cells, wanted, None, frozenset(decision for decision, holds in facts.items() if holds))
    if wanted is Kind.CATEGORICAL or not cells.texts.str.contains(r"[\d-]").any():
        return found
    if wanted is Kind.DATE or (wanted is None and kind_by_name(name) is Kind.DATE and are_days_in_digits(cells)):
        return replace(found, written=WrittenDates(cells))
    if wanted is Kind.NUMERIC:
        return replace(found, written=WrittenNumbers(cells))
    sample = cells.sample()
    enough = max(_WORTH_PARSING * len(sample), 1)
    numbers, dates = sum(marked_form(text) is not None for text in sample), 0
    if numbers < len(sample) or any(text[-1] in "mM" for text in sample):  # 5pm is not five picometres
        dates = sum(map(looks_like_date, sample))
    if dates >= max(numbers, enough):
        return replace(found, written=WrittenDates(cells))
    if numbers < enough:
        return found
    if reason := why_not_numbers(name, cells, commas_are_likely_decimal):
        return replace(found, decisions=found.decisions | {reason})
    return replace(found, written=WrittenNumbers(cells))


def decide(
    empty: Column, found: ColumnSurvey, options: ReadOptions, rule: DecimalRule, day_first: bool | None
) -> Column:
    """Fill in a column that has only its name and place. `day_first` is what other columns prove."""
    decisions = set(found.decisions)
    if found.written is not None:
        if isinstance(found.written, WrittenNumbers):
            kind, reading = Kind.NUMERIC, found.written.read(rule)
        else:
            reading = found.written.read(options.day_first, day_first)
            kind = Kind.NUMERIC if reading.notation.durations else Kind.DATE
        are_labels = kind is Kind.NUMERIC and _are_labels(found.cells, reading)
        fits = found.wanted or (not are_labels and _has_few_strays(found.cells, reading))
        if fits and not np.isnan(reading.values).all():
            column = _ordered(empty, kind, found.cells, reading)
            return replace(column, decisions=_in_order(decisions | reading.decisions))
        decisions |= _why_not_ordered(found, reading, are_labels)
    result = categories(found.cells, options.merge_spellings)
    if result.case_kept:
        decisions.add(ReadingDecision.CASE_KEPT)
    column = replace(
        empty,
        kind=Kind.CATEGORICAL,
        values=result.codes,
        labels=result.labels,
        notation=Notation(merges_spellings=options.merge_spellings and not result.case_kept, merged=result.merged),
        decisions=_in_order(decisions),
    )
    if ReadingDecision.VERSIONS in decisions:
        return in_declared_order(column, [column.labels[code] for code in counting_order(list(column.labels))])
    return column


def _in_order(decisions: set[ReadingDecision]) -> tuple[ReadingDecision, ...]:
    return tuple(decision for decision in ReadingDecision if decision in decisions)


def _ordered(empty: Column, kind: Kind, cells: DistinctCells, reading: Reading) -> Column:
    """Make a column of numbers or dates. Cells that hold more than their value are kept as strays."""
    column = replace(
        empty,
        kind=kind,
        values=spread(reading.values, cells.codes, np.nan),
        unit=reading.unit,
        origin=reading.origin,
        clock=reading.clock,
        notation=reading.notation,
    )
    unusual = ~_plain(reading)
    if not unusual.any():
        return column
    stray_codes = np.where(unusual, np.cumsum(unusual) - 1, BLANK_CODE).astype(np.int32)
    strays = sorted_categories(cells.texts.filter(unusual), spread(stray_codes, cells.codes, BLANK_CODE))
    return replace(column, stray_texts=strays.labels, strays=strays.codes)


def _plain(reading: Reading) -> NDArray[np.bool_]:
    """Return which texts are a number or a date and nothing more."""
    read = ~np.isnan(reading.values)
    return read if reading.marked is None else read & ~reading.marked


def _are_labels(cells: DistinctCells, reading: Reading) -> bool:
    """Tell whether the numbers are a few names or levels among others: 1 to 16 and A to D, or 0, 1, 2 and 3+."""
    plain = _plain(reading)
    others = ~plain & ~cells.placeholders
    has_word_for_unit = reading.unit and not is_known_unit(reading.unit) and plain.sum() <= _FEW_LABELS
    if not others.any():
        return bool(has_word_for_unit and plain.sum() == 1)  # "2. Middle Atlantic" in every row
    words = others & np.isnan(reading.values)
    if has_word_for_unit and cells.texts.filter(words).str.contains("^[0-9]").any():  # 1.5Fin beside 1Story and 2Story
        return True
    if plain.sum() <= (others & ~words).sum() and plain.sum() <= _FEW_LEVELS:  # <=50K and >50K
        return True
    recurring = others & (cells.counts > 1)
    numbers_recur = cells.counts[plain].sum() >= 2 * plain.sum()
    if plain.sum() > _FEW_LABELS or not numbers_recur or not recurring.any():
        return False
    are_whole = bool((reading.values[plain] % 1 == 0).all())
    if plain.sum() <= _FEW_LEVELS:
        return are_whole or bool((recurring & words).any())
    # Among more numbers, a word that only says "no value" loses nothing by being blank.
    return are_whole and not cells.texts.filter(recurring & words).str.contains(_NO_VALUE).all()


def _has_few_strays(cells: DistinctCells, reading: Reading) -> bool:
    read = ~np.isnan(reading.values)
    words = ~read & ~cells.placeholders
    read_count, word_count = int(cells.counts[read].sum()), int(cells.counts[words].sum())
    if word_count <= _FEW_STRAYS * (read_count + word_count) or (word_count == 1 and read.sum() >= 3):
        return True
    few_words = words.sum() <= _FEW_WORDS and read.sum() > _FEW_LEVELS
    return bool(few_words and word_count <= read_count)


def _why_not_ordered(found: ColumnSurvey, reading: Reading, are_labels: bool) -> set[ReadingDecision]:
    """Return the reason for categories, but only where the user may well expect numbers or dates."""
    cells, read = found.cells, _plain(reading)
    if isinstance(found.written, WrittenNumbers):
        units = found.written.units
        measured = any(is_known_unit(unit) or unit in ("k", "K", "万") for unit in units if unit)
        other_units = set(units) - set(reading.notation.units)
        if other_units and measured and units.total() >= (1 - _FEW_STRAYS) * cells.counts.sum():
            return {ReadingDecision.MIXED_UNITS}
        if 2 * cells.texts.filter(~read).str.contains("[0-9]").sum() > (~read).sum():
            return set()  # bands, or codes of which some happen to have no letters
    if 2 * cells.counts[read].sum() < cells.counts.sum() or read.sum() <= _FEW_WORDS:
        return set()
    return {ReadingDecision.LABELS if are_labels else ReadingDecision.TOO_MANY_WORDS}
