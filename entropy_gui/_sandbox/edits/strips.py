"""Make strips of marks to play with: typed, random or blank."""

import random
import re

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.classes import MARK_NAMES
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.edits.cut_edits import set_cuts
from entropy_gui._sandbox.state import Sandbox, Target

OPENING = "XXXOOOXXOO"
LONGEST = 10_000
_LOOKALIKES = str.maketrans("×✕✗❌Ｘ叉红紅○◯〇⭕Ｏ0圈绿綠", "XXXXXXXXOOOOOOOOO", " ,，、;；\t\n")
_SPELLED_OUT = re.compile("(?<=[红紅])色?叉?|(?<=[绿綠])色?圈?")  # 红色 and 红叉 are one mark each


def typed_strip(text: str) -> Sandbox:
    """Return a strip with marks at 1, 2, 3, … X or 红 is a cross, O or 绿 a circle, and any other letter a class."""
    letters = _SPELLED_OUT.sub("", text).upper().translate(_LOOKALIKES)
    kinds = list(dict.fromkeys("XO" + letters))
    if not all(letter.isalpha() for letter in kinds) or len(kinds) > len(MARK_NAMES) or len(letters) > LONGEST:
        raise UserError(
            _("That is not a strip."),
            _("Type up to {most} letters such as XXOXO. Up to six other letters make more classes.", most=LONGEST),
        )
    labels = tuple(sorted(MARK_NAMES[: len(kinds)]))
    codes = np.array([labels.index(MARK_NAMES[kinds.index(letter)]) for letter in letters], dtype=np.int32)
    columns = (
        Column(N_("x"), 1, Kind.NUMERIC, np.arange(1.0, len(letters) + 1)),
        Column(N_("mark"), 2, Kind.CATEGORICAL, codes, labels),
    )
    sandbox = Sandbox(Table(N_("Strip"), columns, built_in=True, scratch=True), Target(1), feature=0)
    return set_cuts(sandbox, [(len(letters) // 2 if letters else 5) + 0.5])


def opening_strip() -> Sandbox:
    return set_cuts(typed_strip(OPENING), [8.5])


def random_marks(source: random.Random, length: int) -> str:
    """Return marks of both classes, in runs more often than chance would give, so that a cut is worth finding."""
    while True:
        marks = source.choice("XO")
        while len(marks) < length:
            marks += marks[-1] if source.random() < 0.3 else source.choice("XO")
        if min(marks.count("X"), marks.count("O")) >= 2:
            return marks
