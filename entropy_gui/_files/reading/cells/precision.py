"""Keep numbers apart that float64 alone would merge."""

from decimal import Decimal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from entropy_gui._sandbox.data.formatting import WIDE

_EXACT_INTEGERS = 2.0**53
_SAFE_LENGTH = 15  # float64 tells apart any two numbers with this many digits
_NARROW = 1e-6


def may_have_lost_digits(lowest: float, highest: float) -> bool:
    """Tell whether numbers with this range are huge, or differ only in their last digits."""
    size = max(abs(lowest), abs(highest))
    return size >= _EXACT_INTEGERS or highest - lowest < size * _NARROW


def exact_values(texts: pl.Series) -> tuple[NDArray[np.float64], Decimal, bool]:
    """Return plain numbers as values, the origin that they count from, and whether different ones became equal."""
    floats = texts.cast(pl.Float64)
    values = floats.to_numpy() + 0.0
    if not (texts.str.len_bytes() > _SAFE_LENGTH).any():
        return values, Decimal(0), False
    merged = _merged(texts, floats)
    huge_integers = texts.filter((floats.abs() >= _EXACT_INTEGERS) & texts.str.contains(r"^-?[0-9]+$"))
    at_risk = merged if len(merged) else huge_integers
    if not len(at_risk):
        return values, Decimal(0), False
    origin = Decimal(at_risk[0])
    offsets = offsets_from(origin, texts)
    closer_to_origin = np.nanmax(np.abs(offsets)) <= _EXACT_INTEGERS
    if (
        (len(merged) or closer_to_origin)
        and not np.isinf(offsets).any()
        and not len(_merged(texts, pl.Series(offsets)))
    ):
        return offsets, origin, False
    return values, Decimal(0), len(merged) > 0


def offsets_from(origin: Decimal, texts: pl.Series) -> NDArray[np.float64]:
    """Return how far each plain number lies from the origin, with no digit lost before the subtraction."""
    if not origin:
        return np.asarray(texts.cast(pl.Float64).to_numpy() + 0.0)
    return np.array([np.nan if text is None else float(WIDE.subtract(Decimal(text), origin)) for text in texts])


def _merged(texts: pl.Series, floats: pl.Series) -> pl.Series:
    """Return one text for each float that stands for more than one number."""
    pairs = pl.DataFrame({"text": texts, "float": floats}).drop_nulls().filter(pl.col("float").is_duplicated())
    groups = pairs.group_by("float", maintain_order=True).agg("text")["text"]
    return pl.Series([group[0] for group in groups.to_list() if len(set(map(Decimal, group))) > 1], dtype=pl.String)
