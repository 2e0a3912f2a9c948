"""Recognise the ways in which one day, and one time of day, is written."""

import re
from datetime import date
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from entropy_gui._files.reading.cells.distinct import in_ascii

ZONE_HOURS = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9, "ist": 5.5}
ZONE_HOURS |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

# For lower-case text, in the syntax that Python and polars share.
TIME = (
    r"(?P<period>上午|下午|凌晨|早上|中午|晚上)? ?(?P<hour>[0-9]{1,4})[:时点](?P<minute>[0-5][0-9])分?"
    r"(?::?(?P<second>[0-5][0-9](?:[.,][0-9]+)?)秒?)? ?(?P<half>[ap]\.?m\.?)?"
    rf" ?(?P<zone>(?:utc|gmt)? ?[-+][0-9]{{1,2}}(?::?[0-9]{{2}})?(?: utc)?$|(?:{'|'.join(ZONE_HOURS)})\b)?"
)
BARE_HOUR = r"(^|[ ,])([0-9]{1,2}) ?([ap]\.?m\.?)$"
# ISO 8601 without its separators: 20141013T143000, and 20141013.
COMPACT_MOMENT = r"^([0-9]{8})[t ]?([0-9]{2})([0-9]{2})([0-9]{2})?"
COMPACT_DAY = r"^([12][0-9]{3})([01][0-9])([0-3][0-9])\b"
# A date that has lost its format in a spreadsheet is its number of days since 30 December 1899. These are 1954 to 2064.
SERIAL_DAY = r"^[2-5][0-9]{4}(?:\.[0-9]+)?$"

_COMPACT = re.compile(r"[12][0-9]{3}[01][0-9][0-3][0-9]T[0-9]{4}(?:[0-9]{2}(?:\.[0-9]+)?)?(?:Z|[-+][0-9:]{2,5})?")
_MONTH_LANGUAGES = ("en", "de", "fr", "es", "it", "pt")
_WEEKDAY = re.compile(
    r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|(?:星期|周)[一二三四五六日天]"
)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er|t$)|\b(?:of|de|at)\b|\(\)")
_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?) ?[日号일]?| ?月)?", re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)", re.ASCII)
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/]((?:19|20)\d\d)", re.ASCII)
_CENTURY_PIVOT = 69  # as POSIX has it
_EPOCH = date(1970, 1, 1).toordinal()
_LONGEST = 60


class DayForm(NamedTuple):
    """Hold a day under either order of day and month, as days since 1970. None means that there is no such day."""

    if_day_first: int | None
    if_month_first: int | None
    order_matters: bool = False
    short_year: bool = False
    american: bool = False  # written 1/2/2024, as spreadsheets in the United States do


def looks_like_date(text: str) -> bool:
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return False
    if _COMPACT.fullmatch(text):  # without its T it may as well be a number
        return True
    day, times = re.subn(TIME, " ", re.sub(BARE_HOUR, r"\1\2:00\3", in_ascii(text).lower()), count=1)
    return day_form(day) is not None if day.strip() else times > 0


@lru_cache(maxsize=4096)
def day_form(text: str) -> DayForm | None:
    """Return the day that a text names, or None. The text is in lower case, with any time of day taken out."""
    text = _FILLER.sub(" ", _WEEKDAY.sub(" ", text.strip())).strip(" ,._")
    if match := _YEAR_FIRST.fullmatch(text):
        if not match[3] and ("." in text or (len(match[2]) == 1 and "月" not in text)):
            return None  # 2024.5 is a number, and 2024-5 a code
        return _certain(match[1], int(match[2]), int(match[3] or 1))
    if match := _YEAR_LAST.fullmatch(text):
        return _either_order(*match.groups())
    if match := _MONTH_AND_YEAR.fullmatch(text):
        return _certain(match[2], int(match[1]), 1)
    return _with_month_name(text)


def _either_order(first: str, mark: str, second: str, year: str) -> DayForm | None:
    short_year, padded = len(year) == 2, len(first) == len(second) == 2
    if short_year and mark == "." and not padded:
        return None  # 1.2.10 is a version
    day_first, month_first = _day(year, int(second), int(first)), _day(year, int(first), int(second))
    if day_first is None and month_first is None:
        return _certain(first, int(second), int(year)) if short_year and padded else None
    return DayForm(day_first, month_first, True, short_year, american=mark == "/" and not padded)


def _with_month_name(text: str) -> DayForm | None:
    if not re.fullmatch(r"[\w ,./'-]+", text):
        return None
    words, numbers = re.findall(r"[^\W\d]+", text), re.findall(r"[0-9]+", text)
    if len(words) != 1 or len(words[0]) < 3 or len("".join(numbers)) < 2 or not (month := _months().get(words[0])):
        return None
    match numbers:
        case [year] if len(year) == 4 or (len(year) == 2 and text.endswith(("-" + year, "'" + year))):
            return _certain(year, month, 1)
        case [year, day] if len(year) == 4 and len(day) <= 2:
            return _certain(year, month, int(day))
        case [day, year] if len(year) in (2, 4) and len(day) <= 2:
            return _certain(year, month, int(day))
    return None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # slow to load, and most tables name no month

    months = {"mrz": 3, "mei": 5}  # as German and Dutch Excel write them
    for locale, width in product(_MONTH_LANGUAGES, ("wide", "abbreviated")):
        for number, name in get_month_names(width, "stand-alone", locale).items():  # type: ignore[arg-type]
            months[name.lower().rstrip(".")] = number
    return months


def _certain(year: str, month: int, day: int) -> DayForm | None:
    days = _day(year, month, day)
    return None if days is None else DayForm(days, days, short_year=len(year) == 2)


def _day(year: str, month: int, day: int) -> int | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < _CENTURY_PIVOT else 1900
    try:
        return date(century + int(year), month, day).toordinal() - _EPOCH
    except ValueError:
        return None
