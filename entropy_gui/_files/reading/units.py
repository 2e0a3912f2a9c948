"""Telling a unit of measurement from any other word."""

import re

from entropy_gui._files.reading.number_forms import is_currency

_COMMON = frozenset(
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


def is_known_unit(text: str) -> bool:
    parts = re.split(r"[/·]", text.lower())
    return is_currency(text) or all(re.sub(r"\^?[23²³]$|\.$", "", part) in _COMMON for part in parts)


def labels_a_unit(text: str) -> bool:
    """Whether a cell under a header reads like "kg" or "[any unit]"."""
    return is_known_unit(text) or re.fullmatch(r"[(\[（].*[)\]）]", text) is not None
