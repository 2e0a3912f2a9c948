"""Recognise the ways in which one number is written."""

import re
from functools import lru_cache
from typing import NamedTuple

from entropy_gui._files.reading.cells.distinct import in_ascii

_CURRENCY = (
    r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪₫฿₱₦₴]|"
    r"USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|INR|HKD|SEK|NOK|DKK|Rs\.(?= )|Rs|kr\.(?= )|kr|zł)"
)
_UNIT = r"(?:[%‰°℃℉′″\"']|[^\W\d_])(?:[%°/·²³^]|[^\W\d_]| (?=[^\W\d_])){0,15}(?:\.|(?<=m)[23])?"
_NUMBER = re.compile(
    rf"""(?P<open>\()?\ *+(?P<sign>[-+])?\ *+(?P<currency>(?-x:{_CURRENCY}))?\ *+(?P<inner>[-+(])?\ *
    (?P<digits>[.,]?[0-9](?:[0-9.,'\ ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]+)?
    \ *+(?P<early_close>\))?\ *+(?P<unit>(?-x:{_CURRENCY}|{_UNIT}))?\ *+(?P<close>[-)])?""",
    re.VERBOSE,
)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) *-|- *({_CURRENCY})")
_COMMON_UNITS = frozenset(
    re.findall(
        r"\S+",
        """% ‰ ° °c °f ℃ ℉ deg degc degf degrees rad mm cm dm m km µm μm um nm in inch inches ft feet mi miles yd
        mg g kg t µg μg ug lb lbs oz gram grams ml cl dl l cc gal ms s sec secs seconds min mins minutes h hr hrs hours
        d day days week weeks month months y yr yrs year years pa hpa kpa mpa bar mbar psi mmhg j kj cal kcal w kw mw
        wh kwh v mv kv ma hz khz mhz ghz db mph kph kmh rpm bpm ppm ppb mol mmol kb mb gb tb px pcs pct percent count
        ha sqft 米 厘米 毫米 公里 千米 克 千克 公斤 斤 吨
        升 毫升 秒 分钟 小时 天 年 岁 个 次 人 件 度 万元 亿元 平方米""",
    )
)
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_BOUND = re.compile(r"(?P<bound>[<>]=?|[≤≥⩽⩾≦≧≈~]) ?(?P<number>.+)")
_FLAGGED = re.compile(r"(?P<number>.*[0-9%]) ?(?:\+|[*†‡#]{1,3}|[(\[][A-Za-z]{1,3}[)\]])")
_SCALES = ("k", "m", "mn", "mio", "mln", "bn", "mrd", "tn", "x")
_LONGEST = 400  # the largest float64, written out in full, has 309 digits


def _digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{thousands}' ])(?:\d{{3}}\1)*\d{{3}}"
    lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d)+,\d{{3}}" if thousands == "," else grouped.replace(r"\1", r"\2")
    return re.compile(rf"(?:\d+|{grouped}|{lakhs})?(?:[{decimal}]\d*)?")


_WITH_POINT, _WITH_COMMA = _digits_pattern(".", ","), _digits_pattern(",", ".")


class NumberForm(NamedTuple):
    """A form is everything about a written number except its digits."""

    fits_point: bool  # it can be read with a decimal point
    fits_comma: bool
    has_point: bool = False
    has_comma: bool = False
    negative: bool = False
    unit: str = ""
    dash: bool = False  # accounting's "$-"
    marked: bool = False  # it has a bound or a flag: <0.5, 90+, 4.7*
    side: int = 0  # −1 for "less than", +1 for "more than"

    @property
    def decimal(self) -> str | None:
        """Return the decimal mark that this form proves, if it proves one."""
        return None if self.fits_point == self.fits_comma else "." if self.fits_point else ","


def is_currency(unit: str) -> bool:
    return re.fullmatch(_CURRENCY, unit) is not None or unit == "元"


def is_known_unit(text: str) -> bool:
    if re.fullmatch("[A-Z]", text):  # t is a tonne, but T is the letter of a code
        return text in "KLVW"
    parts = re.split(r"[/·]", text.lower())
    return is_currency(text) or all(re.sub(r"\^?[23²³]$|\.$", "", part) in _COMMON_UNITS for part in parts)


def labels_a_unit(text: str) -> bool:
    """Tell whether a cell under a header reads like “kg” or “[any unit]”."""
    return is_known_unit(text) or re.fullmatch(r"[(\[（].*[)\]）]", text) is not None


@lru_cache(maxsize=4096)
def number_form(text: str) -> NumberForm | None:
    """Return how a number is written, or None if the text is not a number."""
    text = in_ascii(text)
    if len(text) > _LONGEST:
        return None
    if zero := _ACCOUNTING_ZERO.fullmatch(text):
        return NumberForm(True, True, unit=zero[1] or zero[2], dash=True)
    match = _NUMBER.fullmatch(text)
    if match is None:
        return None
    signs = "".join(match[part] or "" for part in ("open", "sign", "inner", "early_close", "close"))
    if signs not in ("", "+", "-", "()") or match["unit"] in _ORDINAL_ENDINGS:
        return None
    digits = match["digits"]
    fits_point, fits_comma = bool(_WITH_POINT.fullmatch(digits)), bool(_WITH_COMMA.fullmatch(digits))
    if match["exponent"] and fits_point and fits_comma:  # a mantissa has no thousands
        fits_point, fits_comma = "," not in digits, "." not in digits
    if not (fits_point or fits_comma):
        return None
    unit = (match["currency"] or "") + (match["unit"] or "")
    return NumberForm(fits_point, fits_comma, "." in digits, "," in digits, signs in ("-", "()"), unit)


def marked_form(text: str) -> NumberForm | None:
    """Return how a number is written, allowing for a bound before it (<0.5) or a sign after it (90+, 4.7*)."""
    if (form := number_form(text)) or len(text) > _LONGEST:
        return form
    text = in_ascii(text)
    match = _BOUND.fullmatch(text) or _FLAGGED.fullmatch(text)
    if match is None or (form := number_form(match["number"])) is None:
        return None
    side = {"<": -1, ">": 1}.get(match.groupdict().get("bound", ""), 0)
    return form._replace(marked=True, side=side)


def may_be_flag(letters: str) -> bool:
    """Tell whether letters after a number can be a remark on it, as the p of "4.7 p" (provisional) is.

    They cannot if they might change its size, as a unit does, or the k of 5k and the B of 2B.
    """
    is_short = re.fullmatch("[A-Za-z]{1,3}", letters) is not None
    return is_short and not is_known_unit(letters) and letters.lower() not in _SCALES and letters not in ("B", "G", "T")
