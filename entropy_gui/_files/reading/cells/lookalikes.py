"""Recognise categories that could pass for numbers or blanks: codes and tick-all answers."""

import re
from collections import Counter
from collections.abc import Collection

import polars as pl

from entropy_gui._files.reading.cells.date_syntax import SERIAL_DAY
from entropy_gui._files.reading.cells.distinct import DistinctCells
from entropy_gui._files.reading.cells.number_syntax import is_known_unit, may_be_flag, number_form
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.roles import name_words
from entropy_gui._sandbox.data.table import Kind

_OPTION = "[1-9][0-9]?"
_LIST = rf"{_OPTION}(?: ?[,，;|] ?{_OPTION})*"
_SCALES = ("k", "x", "mn", "bn", "st", "nd", "rd", "th")
_ENOUGH_LISTS = 10
_MAX_VERSIONS = 60
_SAMPLE = 60
# These are matched against the words of a name, in lower case. "Lines of code" is a count.
_CODE_NAME = re.compile(
    r"(?<!of )\b(?:zip|post|postal|pin|area|bar)?code$|\b(?:zip5?|plz|fips|naics|isco)$|^(?:tele)?phone$"
    r"|邮编|邮政编码|郵遞區號|代码$|编码$|区号$"
)
_VERSION_NAME = re.compile(r"\b(?:version|ver|firmware)$|版本号?$")
_DATE_NAME = re.compile(r"(?<!to )\b(?:date|dt|dob|birthday|yyyymmdd)$|^date\b|^day$|(?:日期|生日)$")


def kind_by_name(name: str) -> Kind | None:
    """Return the kind that a column's name suggests for digits that would otherwise be a number."""
    words = " ".join(name_words(name))
    if _CODE_NAME.search(words) or _VERSION_NAME.search(words):
        return Kind.CATEGORICAL
    return Kind.DATE if _DATE_NAME.search(words) else None


def are_days_in_digits(cells: DistinctCells) -> bool:
    """Tell whether every cell is a day written as 20240105, or every cell is a spreadsheet's number for a day."""
    texts = cells.texts.filter(~cells.placeholders)
    if texts.str.contains("^(?:19|20)[0-9]{6}$").all():
        return not texts.str.to_date("%Y%m%d", strict=False).has_nulls()
    return texts.str.contains(SERIAL_DAY).all()


def may_be_versions(texts: Collection[str]) -> bool:
    """Tell whether the texts count on past 9 behind their point, as 3.1, 3.9 and 3.10 do, and 3.05 does not."""
    if not all(re.fullmatch(r"[0-9]{1,4}\.(?:[0-9]|[1-3][0-9])", text) for text in texts):
        return False
    return any(text + "0" in texts for text in texts) and len(set(texts)) <= _MAX_VERSIONS


def why_not_numbers(name: str, cells: DistinctCells, commas_are_likely_decimal: bool) -> ReadingDecision | None:
    """Return the reason why cells that can be read as numbers are categories, or None if they are numbers."""
    words, texts = " ".join(name_words(name)), cells.texts.filter(~cells.placeholders)
    if _VERSION_NAME.search(words) and texts.str.contains(r"^[0-9]+\.[0-9]").any():
        return ReadingDecision.VERSIONS
    if len(texts) <= _MAX_VERSIONS and may_be_versions(texts.to_list()):
        return ReadingDecision.VERSIONS
    # Two digits, as in 01 to 12, are more often months or hours than postcodes.
    if cells.texts.str.contains(r"^0[0-9]{2,}$").any() and not cells.texts.str.contains(r"^-[0-9]|[0-9][.,]").any():
        return ReadingDecision.CODES
    if _CODE_NAME.search(words) and len(texts) > 2 and not texts.str.contains(r"[.,][0-9]*[1-9]").any():
        return ReadingDecision.NAMED_CODES
    if _have_letter_suffixes(cells) or _mix_with_codes(texts):
        return ReadingDecision.LETTER_CODES
    return ReadingDecision.LISTS if _are_lists(cells, commas_are_likely_decimal) else None


def _have_letter_suffixes(cells: DistinctCells) -> bool:
    """Tell whether the cells are whole numbers joined to letters that are not a unit, as 12B and 7T are."""
    matches = (re.fullmatch(r"[0-9]+([A-Za-z]{1,3})", cell) for cell in cells.sample())
    suffixes = Counter(match[1] if match else "" for match in matches)
    if 2 * suffixes.pop("", 0) >= suffixes.total() or cells.texts.str.contains("[0-9][.,][0-9]").any():
        return False
    informative = {suffixes.most_common(1)[0][0]} | {suffix for suffix in suffixes if len(suffix) == 1}
    return not all(is_known_unit(suffix) or suffix in _SCALES for suffix in informative)


def _mix_with_codes(texts: pl.Series) -> bool:
    """Tell whether whole numbers stand beside several codes such as 207a or c118, and so are codes themselves."""
    codes = texts.filter(texts.str.contains("^(?:[A-Za-z]{1,3}[0-9]+[A-Za-z]{0,3}|[0-9]+[A-Za-z]{1,3})$"))
    if len(codes) < 2 or texts.str.contains("[0-9][.,][0-9]").any():
        return False
    forms = [number_form(code) for code in codes.head(_SAMPLE)]
    return sum(form is None or may_be_flag(form.unit) for form in forms) > max(len(forms) / 2, 1)


def may_be_lists(texts: list[str]) -> bool:
    """Tell whether the cells read like ticked options.

    Pairs such as 1,3 must rise, to options that others start with.
    """
    if not all(re.fullmatch(_LIST, text) for text in texts):
        return False
    lists = [[int(option) for option in re.findall("[0-9]+", text)] for text in texts]
    later = {option for options in lists for option in options[1:]}
    if not all(re.fullmatch("[0-9]+(,[0-9]+)?", text) for text in texts):
        return all(len(set(options)) == len(options) for options in lists)
    rising = all(options == sorted(set(options)) for options in lists)
    return rising and bool(later - {5}) and 2 * len(later & {options[0] for options in lists}) >= len(later)


def _are_lists(cells: DistinctCells, commas_are_likely_decimal: bool) -> bool:
    texts = cells.texts.filter(~cells.placeholders)
    if not texts.str.contains(f"^{_LIST}$").all() or not may_be_lists(texts.to_list()):
        return False
    if cells.counts.sum() >= _ENOUGH_LISTS or texts.str.contains("[，;| ]|,.*,").any():
        return True
    return not commas_are_likely_decimal and texts.str.contains("^[0-9]+$").any()


def end_in_stray_separators(cells: DistinctCells) -> bool:
    """Tell whether commas or semicolons at the ends of cells are padding, and not the punctuation of prose."""
    padded = cells.texts.filter(cells.texts.str.contains("[^,; ][,; ]*[,;]$"))
    if not len(padded):
        return False
    trimmed = padded.str.strip_chars_end(",; ")
    is_known = trimmed.is_in(cells.texts.implode()) | trimmed.is_duplicated() | trimmed.str.contains(r"^[-0-9.,]+$")
    return 2 * int(is_known.sum()) > len(padded) or bool(padded.str.contains("[,;]{2}$").all())


def are_letter_pairs(texts: list[str]) -> bool:
    """Tell whether most texts are two capitals, like the codes of countries and continents, of which NA may be one."""
    return 2 * sum(re.fullmatch("[A-Z]{2}", text) is not None for text in texts) > len(texts)
