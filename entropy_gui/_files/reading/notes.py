"""Write notes that name lines of a file."""

from collections.abc import Collection

from entropy_gui._i18n import nlater
from entropy_gui._sandbox.data.table import Note
from entropy_gui._sandbox.text.lists import listed


def on_lines(singular: str, plural: str, lines: Collection[object], setting: str = "") -> list[Note]:
    """Return a note that names these lines as {lines} and counts them as {n}, or no note if there are no lines."""
    return [Note(nlater(singular, plural, len(lines), lines=listed(lines)), setting)] if len(lines) else []
