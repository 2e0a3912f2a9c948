"""Turn the keys of a lesson's step into the state of the lab."""

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._files.settings import values
from entropy_gui._i18n import _
from entropy_gui._lessons.keys import Toml, flag_of, reading_key
from entropy_gui._sandbox.lab.bags import MAX_MARKS, add_up_to_one
from entropy_gui._sandbox.lab.draws import MAX_DRAWS
from entropy_gui._sandbox.lab.joint import with_cells
from entropy_gui._sandbox.lab.questions import ask, is_found, most_at_once
from entropy_gui._sandbox.lab.typed_numbers import checked_bag
from entropy_gui._sandbox.state import Lab, LabPage

OPENING_THE_LAB = {"bag", "joint", "page"}
LAB_KEYS = {*OPENING_THE_LAB, "prediction", "second_bag", "nats", "draws", "games", "at_once", "entropy"}
_MAX_GAMES = 100


def _bag(given: Toml, key: str, outcomes: int | None = None) -> tuple[float, ...]:
    """Read counts or probabilities. A second bag must have as many `outcomes` as the first."""
    with reading_key(key):
        weights = [float(weight) for weight in given[key]]
        if key == "prediction" and not (len(weights) == outcomes and add_up_to_one(weights)):
            raise UserError(_("Give one share for each count of the bag. They must add up to 1, as in [0.7, 0.3]."))
        if outcomes not in (None, len(weights)):
            raise UserError(_("Both bags need the same number of classes."))
        return tuple(checked_bag(weights))


def _count(given: Toml, key: str, least: int, most: int) -> int:
    with reading_key(key):
        count = values.whole_number(values.as_text(given.get(key, least)))
        if not least <= count <= most:
            raise UserError(_("Give a number from {least} to {most}.", least=least, most=most))
    return count


def _with_joint_table(given: Toml, lab: Lab) -> Lab:
    with reading_key("joint"):
        cells = np.array(given["joint"], dtype=np.float64)
        if cells.ndim != 2 or not ((cells >= 0) & (cells <= MAX_MARKS)).all():
            raise ValueError("joint")
        return with_cells(lab, cells)


def lab_of(given: Toml) -> Lab:
    """Return the lab that the keys describe. With a second bag, the most common class is the true label."""
    counts = _bag(given, "bag") if "bag" in given else Lab().counts
    second_key = next((key for key in ("prediction", "second_bag") if given.get(key)), None)
    with reading_key("page"):
        page = values.one_of(LabPage)(str(given.get("page", LabPage.JOINT if "joint" in given else LabPage.BAG)))
    lab = Lab(
        counts,
        prediction=_bag(given, second_key, len(counts)) if second_key else (),
        label=counts.index(max(counts)) if second_key else 0,
        nats=flag_of(given, "nats"),
        page=page,
        draws=_count(given, "draws", 0, MAX_DRAWS),
        shows_entropy=flag_of(given, "entropy", default=True),
        at_once=_count(given, "at_once", 1, most_at_once(Lab(counts))),
    )
    games = _count(given, "games", 0, _MAX_GAMES)
    while lab.game.rounds < games and not (is_found(lab) and not lab.game.asked):  # a pure bag has no game
        lab = ask(lab)
    return _with_joint_table(given, lab) if "joint" in given else lab
