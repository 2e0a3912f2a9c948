"""Describe how a setting appears in menus. These records need no Qt: `_ui/parts/setting_menus.py` draws them."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Generic, TypeVar

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.state import Sandbox, View

T = TypeVar("T")


class Place(Enum):
    """A place is the part of a menu in which an entry stands. Its entries are in the order of their declaration."""

    SCORE = auto()
    BLANKS = auto()  # below the scores, and on the strip's block of blanks
    CLASSES = auto()  # in the Target menu
    GROWING = auto()  # in Rules for growing. These change `Limits`, and an automatic tree is grown again under them
    LEAVES = auto()  # below those
    HOLDOUT = auto()


def _always(_sandbox: Sandbox) -> bool:
    return True


class MenuEntry(Frozen, Generic[T]):
    """Describe a setting's entry in a menu.

    A flag gets a tick. Any other setting offers its `choices`, asks its `question`, or does both.
    """

    place: Place
    title: str  # may show the current value as {value}; without a title, the choices stand in the menu itself
    current: Callable[[Sandbox, View], T]
    choices: Callable[[Sandbox], Mapping[T, str]] | None = None  # the values on offer, each with its label
    question: str = ""  # asks for a value to be typed
    applies: Callable[[Sandbox], bool] = _always  # the entry is left out where this is false
