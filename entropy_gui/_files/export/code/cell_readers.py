"""Read one cell. These functions are copied, as they stand here, into exported pandas code.

The export also runs them to check a recipe, and sql_cells.py takes the same steps in SQL. Each raises ValueError for a
cell that it cannot read with certainty. They may use only each other and the imports below.
"""

import math
import re
import unicodedata
from datetime import datetime
from typing import Any


def shape_of(text: str) -> str:
    """Return the text with every digit written as 9."""
    return re.sub("[0-9]", "9", text)


def read_number(text: str, recipe: dict[str, Any]) -> float:
    """Return the number in a text, without its unit and its thousands separators."""
    digits = None
    for prefix, suffix, sign in recipe.get("forms", [("", "", "")]):
        if text.startswith(prefix) and text.endswith(suffix):
            digits = sign + text.removeprefix(prefix).removesuffix(suffix)
            break
    if digits is None or shape_of(digits).removeprefix("-") in recipe.get("ambiguous", ()):
        raise ValueError(text)
    decimal = recipe.get("decimal", ".")
    whole, mark, fraction = digits.partition(decimal)
    if shape_of(whole).removeprefix("-") in recipe.get("groupings", ()) and not whole.lstrip("-").startswith("0"):
        if not re.fullmatch("[0-9]*", fraction):
            raise ValueError(text)
        whole = re.sub("[^-0-9]", "", whole)
    if not re.fullmatch("[-+]?[0-9]*([eE][-+]?[0-9]+)?", whole) or not re.fullmatch("[-+0-9eE]*", fraction):
        raise ValueError(text)
    number = float(whole + "." + fraction if mark else whole)
    if not math.isfinite(number):
        raise ValueError(text)
    return number


def in_iso_form(text: str, layout: dict[str, Any]) -> str:
    """Rewrite a date as YYYY-MM-DD HH:MM:SS. The layout gives each part, or where it starts and stops in the text."""
    parts = {"year": "1970", "month": "01", "day": "01", "hour": "00", "minute": "00", "second": "00", "zone": ""}
    for name, place in layout.items():
        parts[name] = place if isinstance(place, str) else text[place[0] : place[1]].zfill(2)
    if len(parts["year"]) == 2:
        parts["year"] = ("20" if parts["year"] < "69" else "19") + parts["year"]
    if parts.get("half") == "pm" and parts["hour"] < "12":
        parts["hour"] = str(int(parts["hour"]) + 12)
    elif parts.get("half") == "am" and parts["hour"] == "12":
        parts["hour"] = "00"
    return "{year}-{month}-{day} {hour}:{minute}:{second}{zone}".format(**parts)


def read_date(text: str, recipe: dict[str, Any]) -> float:
    """Return a date as seconds since 1970 in UTC, or a time of day as seconds since midnight."""
    if layout := recipe.get("layouts", {}).get(shape_of(text)):
        iso = in_iso_form(text, layout)
    else:
        iso = "1970-01-01 " + text if recipe.get("clock") else text
    zone_pattern = "" if recipe.get("clock") else r"Z|[-+]\d\d(?::\d\d)?"
    found = re.fullmatch(rf"(\d{{4}}-\d\d-\d\d)[ T]([0-2]\d:\d\d:\d\d)(\.\d+)?({zone_pattern})?", iso, re.ASCII)
    if found is None:
        raise ValueError(text)
    day, time, fraction, zone = found.groups("")
    return datetime.fromisoformat(f"{day}T{time}{zone.strip('Z') or '+00:00'}").timestamp() + float(fraction or 0)


def folded(text: str) -> str:
    """Return what is left of a category without its letter case, spacing, invisible marks and final full stop."""
    text = re.sub("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\ufeff]", "", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    return re.sub(r"(\w)[.\u3002]$", r"\1", text)


def read_category(text: str, recipe: dict[str, Any]) -> str | None:
    """Return the category that a text spells, None for a blank, or the text itself if it is surely new."""
    if text in recipe["labels"]:
        return text
    by_folded: dict[str, str | None] = recipe.get("by_folded", {})
    if folded(text) in by_folded:
        return by_folded[folded(text)]
    may_be_new = {"any": True, "digits": text.isascii() and text.isdigit(), "none": False}
    is_garbled = "\ufffd" in text or text.startswith('="') or not text.isprintable()
    if is_garbled or not may_be_new[recipe.get("new_values", "any")]:
        raise ValueError(text)
    return text
