"""Write numbers, dates and cuts as text, and read them back."""

import math
import re
from datetime import datetime, time, timedelta
from decimal import Context, Decimal, InvalidOperation

from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Kind

DAY = 86_400
EPOCH = datetime(1970, 1, 1)
EARLIEST, LATEST = (datetime.min - EPOCH).total_seconds(), (datetime(9999, 12, 31) - EPOCH).total_seconds() + DAY - 1
WIDE = Context(prec=80)


def percent(share: float, digits: int = 1) -> str:
    """Write a share as a percentage. It reads 0% or 100% only if it is exactly that."""
    least = 10.0 ** -(digits + 2)
    if 0 < share < least:
        return f"<{least:.{digits}%}"
    return f">{1 - least:.{digits}%}" if 1 - least < share < 1 else f"{share:.{digits}%}"


def figure(score: float, digits: int = 4) -> str:
    """Write a score, rounded for display. It never reads −0.0000."""
    if math.isinf(score):
        return "∞"
    return f"{round(score, digits) + 0.0:.{digits}f}".replace("-", "−")


def measure_text(value: float) -> str:
    """Write a quantity in the user's own unit, such as a variance, which may be of any size."""
    size = abs(value)
    if size and not 1e-3 <= size < 1e12:
        return f"{value:.4g}".replace("-", "−")
    decimals = 4 if size < 100 else 2 if size < 10_000 else 0
    if 0 < size < 0.1:
        decimals += 1
    return f"{value + 0.0:,.{decimals}f}".replace("-", "−")


def weight_text(weight: float, grouped: bool = True) -> str:
    """Write a count, which is fractional where rows are weighted or shared."""
    if 0 < weight < 0.1 or weight >= 1e15:
        return f"{weight:.3g}"
    separator, decimals = "," if grouped else "", 3 if weight < 100 else 1
    text = f"{weight:{separator}.{decimals}f}"
    return text.rstrip("0").rstrip(".")


def fraction_text(part: float, whole: float) -> str:
    return f"{weight_text(part, False)}/{weight_text(whole, False)}"


def number_text(value: float) -> str:
    """Return the shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0")


def exact_number(column: Column, value: float) -> Decimal:
    return WIDE.add(column.origin, Decimal(number_text(value)))


def moment(seconds: float) -> datetime:
    return EPOCH + timedelta(seconds=min(max(seconds, EARLIEST), LATEST))


def value_text(column: Column, value: float) -> str:
    """Write a cell's value. A blank is written as the empty text."""
    if column.kind is Kind.CATEGORICAL:
        return "" if value == BLANK_CODE else column.labels[int(value)]
    if math.isnan(value):
        return ""
    if column.kind is Kind.NUMERIC:
        return f"{exact_number(column, value):f}" if column.origin else number_text(value)
    # The fraction of a second is written from the number itself, since a datetime stops at microseconds.
    seconds = math.floor(value)
    when, fraction = moment(seconds), f"{WIDE.subtract(Decimal(number_text(value)), seconds):f}".lstrip("0")
    precision = "seconds" if fraction or when.second else "minutes"
    if column.clock:
        return when.time().isoformat(precision) + fraction
    return when.isoformat(" ", precision) + fraction if value % DAY else when.date().isoformat()


def cell_text(column: Column, row: int) -> str:
    """Return a cell as value_text does, except that a stray shows as it was written."""
    if column.strays is not None and row < len(column.strays) and column.strays[row] != BLANK_CODE:
        return column.stray_texts[int(column.strays[row])]
    return value_text(column, column.values[row])


def short_cut(column: Column, cut: float) -> float:
    """Round a cut to as few digits as keep every row of the column on its side."""
    if column.kind is Kind.DATE:
        candidates = [float(math.floor(cut / step) * step) for step in (DAY, 60, 1)] + [round(cut, 3)]
    else:
        # A midpoint of short numbers is short itself but for rounding noise, and is then shown whole.
        first = 9 if float(f"{cut:.9g}") == float(f"{cut:.14g}") else max(6, len(f"{abs(cut):.0f}") + 1)
        candidates = [float(f"{cut:.{digits}g}") for digits in range(first, 17)]
    for short in candidates:
        low, high = sorted((short, cut))
        if short == cut or not ((column.values > low) & (column.values <= high)).any():
            return short
    return cut


def parse_value(column: Column, text: str) -> float | None:
    """Return a typed number or ISO date on this column's scale, or None if the text is neither."""
    text = text.strip().replace("−", "-")
    try:
        if column.kind is Kind.NUMERIC:
            value = float(WIDE.subtract(Decimal(text.removesuffix(column.unit).strip()), column.origin))
            return value if math.isfinite(value) else None
        fraction = re.search(r"(?<=:\d\d)[.]\d+", text)
        text = text.replace(fraction[0], "") if fraction else text
        if column.clock:
            when = datetime.combine(EPOCH, time.fromisoformat(text.zfill(5)))
        else:
            when = datetime.fromisoformat(text.replace("/", "-"))
        seconds = (when.replace(tzinfo=None) - (when.utcoffset() or timedelta()) - EPOCH).total_seconds()
        return float(WIDE.add(Decimal(seconds), Decimal(fraction[0] if fraction else 0)))
    except (ValueError, InvalidOperation, ArithmeticError):
        return None
