"""Turning the keys of a lesson's step into the state of the lab."""

from entropy_gui._errors import UserError
from entropy_gui._files.settings import values
from entropy_gui._i18n import _
from entropy_gui._lessons.keys import Toml, flag_of, reading_key
from entropy_gui._sandbox.edits.lab import MOST_OUTCOMES
from entropy_gui._sandbox.state import Lab

LAB_KEYS = {"bag", "prediction", "nats"}
_ROUNDING = 0.02  # three shares of 0.33 count as adding up to 1


def _counts(given: Toml) -> tuple[int, ...]:
    with reading_key("bag"):
        counts = tuple(values.whole_number(values.as_text(count)) for count in given["bag"])
        if not 2 <= len(counts) <= MOST_OUTCOMES or not any(counts):
            raise UserError(_("Give two to eight counts, of which one at least is above 0."))
    return counts


def _prediction(given: Toml, outcomes: int) -> tuple[float, ...]:
    with reading_key("prediction"):
        shares = [float(share) for share in given.get("prediction", ())]
        if shares and not (len(shares) == outcomes and min(shares) >= 0 and abs(sum(shares) - 1) <= _ROUNDING):
            raise UserError(_("Give one share for each count of the bag. They must add up to 1, as in [0.7, 0.3]."))
    return tuple(share / sum(shares) for share in shares)


def lab_of(given: Toml) -> Lab:
    """Return the lab that the keys describe. With a prediction, the commonest class is the true label."""
    counts = _counts(given)
    prediction = _prediction(given, len(counts))
    true_label = counts.index(max(counts)) if prediction else 0
    return Lab(counts, prediction=prediction, label=true_label, nats=flag_of(given, "nats"))
