"""Categories that could pass for numbers or blanks: codes and tick-all answers."""

import re
from collections import Counter

from entropy_gui._files.reading.cells.distinct import Cells
from entropy_gui._files.reading.cells.doubts import Doubt
from entropy_gui._files.reading.cells.number_syntax import is_known_unit

_OPTION = "[1-9][0-9]?"
_LIST = rf"{_OPTION}(?: ?[,，;|] ?{_OPTION})*"
_SCALES = ("k", "x", "mn", "bn", "st", "nd", "rd", "th")
_ENOUGH_LISTS = 10


def why_not_numbers(cells: Cells, commas_are_likely_decimal: bool) -> Doubt | None:
    # Two digits, as in 01 to 12, are more often months or hours than postcodes.
    if cells.texts.str.contains(r"^0[0-9]{2,}$").any() and not cells.texts.str.contains(r"^-[0-9]|[0-9][.,]").any():
        return Doubt.CODES
    if _have_letter_suffixes(cells):
        return Doubt.LETTER_CODES
    return Doubt.LISTS if _are_lists(cells, commas_are_likely_decimal) else None


def _have_letter_suffixes(cells: Cells) -> bool:
    """As in 12B and 7T: whole numbers with letters joined on that are no unit."""
    matches = (re.fullmatch(r"[0-9]+([A-Za-z]{1,3})", cell) for cell in cells.sample())
    suffixes = Counter(match[1] if match else "" for match in matches)
    if 2 * suffixes.pop("", 0) >= suffixes.total() or cells.texts.str.contains("[0-9][.,][0-9]").any():
        return False
    telling = {suffixes.most_common(1)[0][0]} | {suffix for suffix in suffixes if len(suffix) == 1}
    return not all(is_known_unit(suffix) or suffix in _SCALES for suffix in telling)


def may_be_lists(texts: list[str]) -> bool:
    """Whether the cells read like ticked options. Pairs such as 1,3 must rise, to options that others start with."""
    if not all(re.fullmatch(_LIST, text) for text in texts):
        return False
    lists = [[int(option) for option in re.findall("[0-9]+", text)] for text in texts]
    later = {option for options in lists for option in options[1:]}
    if not all(re.fullmatch("[0-9]+(,[0-9]+)?", text) for text in texts):
        return all(len(set(options)) == len(options) for options in lists)
    rising = all(options == sorted(set(options)) for options in lists)
    return rising and bool(later - {5}) and 2 * len(later & {options[0] for options in lists}) >= len(later)


def _are_lists(cells: Cells, commas_are_likely_decimal: bool) -> bool:
    texts = cells.texts.filter(~cells.placeholders)
    if not texts.str.contains(f"^{_LIST}$").all() or not may_be_lists(texts.to_list()):
        return False
    if cells.counts.sum() >= _ENOUGH_LISTS or texts.str.contains("[，;| ]|,.*,").any():
        return True
    return not commas_are_likely_decimal and texts.str.contains("^[0-9]+$").any()


def are_letter_pairs(texts: list[str]) -> bool:
    """As the codes of countries and continents are, among which NA may be one."""
    return 2 * sum(re.fullmatch("[A-Z]{2}", text) is not None for text in texts) > len(texts)
