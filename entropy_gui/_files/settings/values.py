"""Read the value of a setting. Each reader takes text, and raises UsageError if the text is not valid.

Values from Python and from lessons are first written as text, so that all three routes get the same checks.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import numpy as np

from entropy_gui._errors import UsageError
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.setting_edits import LeafSize
from entropy_gui._scoring.one_feature.multi_cut import MAX_CUTS

Name = TypeVar("Name", bound=str)
_MAX_TREES = 2_000
_SEEDS = 2**32  # NumPy takes no larger seed
_QUOTED_LENGTH = 60


def shortened(text: str) -> str:
    """Cut a user's text short enough to be quoted in a message."""
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"


def items_of(given: object) -> list[object]:
    """Return the items of a list, an array, a Series and the like. Any other value is its own only item."""
    if isinstance(given, str | bytes | Mapping) or not isinstance(given, Iterable) or getattr(given, "ndim", 1) == 0:
        return [given]
    return list(given)


def as_text(given: object) -> str:
    """Write one value as it would be typed on the command line, where 3.0 is 3."""
    if isinstance(given, float | np.floating) and float(given).is_integer() and abs(float(given)) <= 2**53:
        return str(int(given))
    try:
        return str(given)
    except ValueError as error:  # Python refuses to write a whole number of thousands of digits
        raise UsageError(_("The number is too large.")) from error


def truth(given: object) -> bool:
    """Read a flag. Text is refused, since Python would take "no" and "false" to be true."""
    if isinstance(given, int | float | np.bool_ | np.number) and given in (0, 1):
        return bool(given)
    raise UsageError(_("“{text}” is neither true nor false.", text=shortened(as_text(given))))


def any_text(text: str) -> str:
    """Read text that can only be checked once the table is known."""
    return text


def column(text: str) -> str:
    """Read a column's name or position. With this reader, Python may also give the label that its frame uses."""
    return text


def one_of(names: Iterable[Name]) -> Callable[[str], Name]:
    """Make a reader for a fixed set of names, such as the members of a StrEnum."""

    def read(text: str) -> Name:
        for name in names:
            if name == text:
                return name
        raise UsageError(
            _("“{text}” is not a valid choice.", text=shortened(text)),
            _("The choices are: {names}", names=" ".join(names)),
        )

    return read


def number_or_nan(text: str) -> float:
    """Return NaN, which fails every comparison, for text that is not a finite number."""
    try:
        number = float(text)
    except ValueError:
        return math.nan
    return number if math.isfinite(number) else math.nan


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise UsageError(_("“{text}” is not a whole number from 0 to 999,999,999.", text=shortened(text)))
    return int(text)


def tree_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= _MAX_TREES:
        raise UsageError(
            _("“{text}” is not a number of trees from 1 to {most}.", text=shortened(text), most=_MAX_TREES)
        )
    return int(text)


def seed(text: str) -> int:
    if not re.fullmatch(r"\d{1,10}", text) or int(text) >= _SEEDS:
        raise UsageError(_("“{text}” is not a valid seed.", text=shortened(text)), _("Give a whole number such as 7."))
    return int(text)


def leaf_size(text: str) -> LeafSize:
    """Read a minimum leaf size that is written as 20 or 5%. An empty field means no minimum."""
    text = text.strip().replace("％", "%")
    amount = number_or_nan(text.removesuffix("%") or "0")
    if not amount >= 0:
        raise UsageError(
            _("“{text}” is not a valid minimum leaf size.", text=shortened(text)),
            _("Give a number of rows such as 20, or a share such as 5%."),
        )
    return LeafSize(amount, is_percent=text.endswith("%"))


def share_of(text: str) -> float:
    """Return the share that is written as 0.3 or 30%, or else NaN."""
    return number_or_nan(text[:-1]) / 100 if text.endswith("%") else number_or_nan(text)


def holdout(text: str) -> str:
    """Check a share. COLUMN=VALUE has to wait for the table."""
    if any(sign in text for sign in "=＝≥") or 0 <= share_of(text) < 1:
        return text
    raise UsageError(
        _("“{text}” is not a valid share to hold out.", text=shortened(text)),
        _("Give it as 0.3, 30% or COLUMN=VALUE."),
    )


def cuts(text: str) -> str:
    """Check best:K. Values have to wait for their feature, which may hold dates."""
    if text.startswith("best:") and not 1 <= whole_number(text.removeprefix("best:")) <= MAX_CUTS:
        raise UsageError(_("best:K takes a K from 1 to {most}.", most=MAX_CUTS))
    return text


def pruning(text: str) -> str:
    """Check a way to prune. A bare number is short for leaves:N."""
    if text in ("pre", "post", "pessimistic", "auto", "alpha:inf"):
        return text
    way, amount = text.split(":", 1) if ":" in text else ("leaves", text)
    number = number_or_nan(amount)
    if (way == "alpha" and number >= 0) or (way == "leaves" and number >= 1 and number.is_integer()):
        return f"{way}:{amount}"
    raise UsageError(
        _("“{text}” is not a valid way to prune.", text=shortened(text)),
        _("Give it as pre, post, pessimistic, alpha:0.01, leaves:8 or auto."),
    )


def column_and_value(text: str) -> str:
    """Accept COLUMN=VALUE. Which = parts the two is settled once the columns are known."""
    if "=" not in text.replace("＝", "="):
        raise UsageError(_("“{text}” lacks an =.", text=shortened(text)), _("Give it as COLUMN=VALUE."))
    return text


def named_kind(text: str) -> tuple[str, Kind]:
    """Take COLUMN=KIND apart."""
    name, _equals, kind = column_and_value(text).replace("＝", "=").rpartition("=")
    return text[: len(name)], one_of(Kind)(kind.strip().lower())


def column_kind(text: str) -> str:
    named_kind(text)
    return text
