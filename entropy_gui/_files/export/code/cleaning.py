"""What exported code must do to a column's cells to get the values that the tree was grown on.

Each recipe is a simple step that SQL and pandas can both take, tried here on every spelling in the file. The spellings
that it gets wrong are listed one by one.
"""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from entropy_gui._errors import UserError
from entropy_gui._files.export.code.as_written import Written
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import EPOCH, exact_number, moment, parse_value
from entropy_gui._sandbox.data.table import Column, Kind

Value = str | float  # a label, a number, or a date as YYYY-MM-DD HH:MM:SS
Replacements = tuple[tuple[str, str], ...]

MOST_LISTED = 5_000
PLAIN_NUMBER = re.compile(r" *[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)? *")
CLOCK_DAY = "1970-01-01 "
_TIME = r"\d\d:\d\d(?::\d\d(?:\.\d+)?)?"
_ISO_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d(?:[ T]{_TIME}(?:Z|[-+]\d\d:\d\d)?)?", re.ASCII)
_DAY_FORMATS = [mark.join(f"%{part}" for part in order) for order in ("dmY", "mdY", "Ymd") for mark in "/.-"]
_USUAL_BLANKS = ("", "NA", "N/A", "?")
_TRIED = 200  # spellings, to choose a recipe by


@dataclass(frozen=True)
class Cleaning:
    column: Column
    header: str | None  # as in the file; None where only its position tells it apart
    listed: dict[str, Value | None]  # the spellings that the recipe would get wrong; None for a blank
    replacements: Replacements = ()  # made in a number before it is read
    day_format: str = ""  # for strptime; empty for ISO 8601
    spellings: tuple[str, ...] = ()  # all that are known


def code_value(column: Column, value: float) -> Value:
    """A value or a cut as the exported code holds it."""
    if column.kind is Kind.CATEGORICAL:
        return column.labels[int(value)]
    if column.kind is Kind.DATE:
        return moment(math.floor(value)).isoformat(" ")
    return float(exact_number(column, value)) if column.origin else value


def plain_number(text: str, replacements: Replacements = ()) -> float | None:
    for old, new in replacements:
        text = text.replace(old, new)
    return float(text) if PLAIN_NUMBER.fullmatch(text) else None


def _date(column: Column, day_format: str, text: str) -> Value | None:
    """Empty where SQL and pandas may differ."""
    text = text.strip(" ")
    if not text:
        return None
    if day_format:
        try:
            return code_value(column, (datetime.strptime(text, day_format) - EPOCH).total_seconds())
        except ValueError:
            return ""
    text = CLOCK_DAY * column.clock + text
    seconds = parse_value(replace(column, clock=False), text) if _ISO_DATE.fullmatch(text) else None
    return "" if seconds is None else code_value(column, seconds)


def _recipes(plain: Cleaning) -> list[tuple[Cleaning, Callable[[str], Value | None]]]:
    """The simplest first, each with what it makes of a cell."""
    column = plain.column
    if column.kind is Kind.CATEGORICAL:
        return [(plain, lambda text: text.strip(" "))]
    if column.kind is Kind.DATE:
        return [(replace(plain, day_format=each), partial(_date, column, each)) for each in ("", *_DAY_FORMATS)]
    units: list[Replacements] = [(), ((column.unit, ""),)] if column.unit else [()]
    spaces: list[Replacements] = [(), *(((mark, ""),) for mark in " '\u00a0\u202f")]
    marks: list[Replacements] = [(), ((",", ""),), ((",", "."),), ((".", ""), (",", "."))]
    steps = (unit + space + mark for space in spaces for unit in units for mark in marks)
    return [(replace(plain, replacements=each), partial(plain_number, replacements=each)) for each in steps]


def cleaning_of(column: Column, written: Written) -> Cleaning:
    wanted = {text: None if value is None else code_value(column, value) for text, value in written.spellings.items()}
    recipes = _recipes(Cleaning(column, written.header, {}, spellings=tuple(wanted)))
    tried = list(wanted)[:: len(wanted) // _TRIED + 1]
    recipe, read = min(recipes, key=lambda each: sum(each[1](text) != wanted[text] for text in tried))
    listed = {text: value for text, value in wanted.items() if read(text) != value}
    if len(listed) > MOST_LISTED:
        raise UserError(
            _(
                "The code could not read “{name}” as the file writes it, such as “{cell}”.",
                name=column.name,
                cell=next(iter(listed)),
            ),
            _("Export the table as CSV, which writes it plainly, and grow the tree on that file."),
        )
    return replace(recipe, listed=listed if column.ordered else {"": None} | listed)


def assumed_cleaning(column: Column) -> Cleaning:
    """For cells that are written as the window shows them."""
    blanks = [] if column.ordered else [text for text in _USUAL_BLANKS if text not in column.labels]
    replacements = ((column.unit, ""),) if column.unit else ()
    spellings = () if column.ordered else column.labels
    return Cleaning(column, column.name, dict.fromkeys(blanks), replacements, spellings=spellings)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", unicodedata.normalize("NFKC", text).casefold())


def is_as_read(column: Column, written: Written) -> bool:
    """Whether the cells resemble their values, as they would not if the file had changed since it was opened."""
    for text, value in written.spellings.items():
        if value is None:
            continue
        own, number = code_value(column, value), plain_number(text)
        if column.kind is Kind.CATEGORICAL:
            if _letters(text) != _letters(str(own)) and (number is None or number != plain_number(str(own))):
                return False
        elif column.kind is Kind.DATE:
            if _ISO_DATE.fullmatch(text) and text[:10] != str(own)[:10] and len(text) == 10:
                return False
        elif number is not None and not any(
            math.isclose(each or 0, float(own)) for each in (number, plain_number(text, ((".", ""),)))
        ):
            return False
    return True
