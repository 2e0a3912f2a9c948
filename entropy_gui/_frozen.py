"""Provide the base class of values that never change, and the way to copy one with some fields changed."""

import dataclasses
from typing import TYPE_CHECKING, dataclass_transform

from msgspec import Struct, structs


@dataclass_transform(frozen_default=True)  # tells mypy to check subclasses as it does dataclasses
class Frozen(Struct, frozen=True):
    """A subclass is written and used like a frozen dataclass: its annotated names are its fields.

    Python compiles six methods for each dataclass at every start, which for all these classes would add a sixth to the
    launch. msgspec's `Struct` has them ready-made. With `eq=False` after the base class, values are compared by
    identity, as those that hold arrays must be.

    A class that is saved, or needs `field`, `cached_property` or `ABC`, is a dataclass instead.
    """


if TYPE_CHECKING:
    from dataclasses import replace as replace  # mypy then checks the names and types of the changes
else:

    def replace(value, /, **changes):
        """Return a copy of a `Frozen` or a dataclass, with these fields changed."""
        return (structs.replace if isinstance(value, Struct) else dataclasses.replace)(value, **changes)
