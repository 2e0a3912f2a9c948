"""Read what is typed in the lab: counts, probabilities, fractions and percentages, alone or as a list."""

import re
import unicodedata

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.lab import bags
from entropy_gui._sandbox.lab.bags import MAX_MARKS, MAX_OUTCOMES, Bag
from entropy_gui._sandbox.state import Lab

LONGEST = 1000  # characters
_DECIMAL = r"(?:[0-9]{1,13}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_NUMBER = re.compile(rf"(?P<top>{_DECIMAL})(?:/(?P<bottom>{_DECIMAL})|(?P<percent>%))?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3}){1,3}")
_SIGNS = str.maketrans("⁄÷。、", "//.,", "()[]{}")


def plain_text(typed: str) -> str:
    """Rewrite the signs of a Chinese input method and of print, such as ½, and drop any brackets."""
    return unicodedata.normalize("NFKC", typed[:LONGEST]).translate(_SIGNS).strip()


def _number(text: str) -> float:
    if found := _NUMBER.fullmatch(text):
        bottom = 100 if found["percent"] else float(found["bottom"] or 1)
        if bottom and float(found["top"]) / bottom <= MAX_MARKS:
            return float(found["top"]) / bottom
    raise UserError(_("“{text}” is not a count or a probability.", text=text[:30]), _("Type it as 9, 0.8, 2/3 or 25%."))


def numbers_in(typed: str) -> list[float]:
    """Read one number, or a list with spaces, commas or colons between its numbers."""
    text = plain_text(typed)
    if _THOUSANDS.fullmatch(text):
        text = text.replace(",", "")
    elif re.fullmatch(r"[0-9]+,[0-9]+", text):
        raise UserError(
            _("“{text}” could be one number or two.", text=text[:30]), _("Type a point as in 0.8, or a list as in 4:6.")
        )
    words = re.findall(r"[^\s,:;]+", " ".join(text.split()).replace(" /", "/").replace("/ ", "/").replace(" %", "%"))
    return [_number(word) for word in words or [text]]


def checked_bag(weights: list[float]) -> list[float]:
    """Return a whole bag as its counts, or as probabilities that add up to exactly 1."""
    if not 2 <= len(weights) <= MAX_OUTCOMES:
        raise UserError(_("A bag has from 2 to {most} classes.", most=MAX_OUTCOMES))
    if not any(weights):
        raise UserError(_("The bag cannot be empty."))
    if bags.are_counts(weights) and 0 <= min(weights) <= max(weights) <= MAX_MARKS:
        return weights
    if not bags.add_up_to_one(weights):
        raise UserError(_("Probabilities must add up to 1, but these add up to {total}.", total=f"{sum(weights):.4g}"))
    return [weight / sum(weights) for weight in weights]


def type_in_bag(lab: Lab, bag: Bag, outcome: int, as_share: bool, typed: str) -> Lab:
    """Put what was typed under one bar into the bag. A list fills the whole bag.

    The number itself says whether it is a count. Only 0 and 1 can be either, and `as_share` settles those.
    """
    numbers = numbers_in(typed)
    if len(numbers) > 1:
        weights = checked_bag(numbers)
        return bags.with_content(bags.set_outcomes(lab, len(weights)), bag, weights)
    (number,) = numbers
    if number <= 1 and (as_share or not number.is_integer()):
        return bags.set_share(lab, bag, outcome, number, keep_earlier=True)
    if not number.is_integer():
        raise UserError(_("A count is a whole number, and a probability is at most 1."))
    others = [weight for i, weight in enumerate(bags.content(lab, bag)) if i != outcome]
    if not (number or any(others)):
        raise UserError(_("The bag cannot be empty."), _("Give another class a count first."))
    return bags.set_count(lab, bag, outcome, number)
