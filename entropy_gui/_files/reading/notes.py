"""Wording one-line notes, with their lists kept short."""

from collections.abc import Collection, Iterable
from itertools import islice

from entropy_gui._files.reading.cells.distinct import without_controls
from entropy_gui._i18n import nlater
from entropy_gui._sandbox.data.table import Note

_SHOWN = 5
_LONGEST = 30


def quoted(texts: Iterable[str]) -> str:
    return listed(f"“{_shortened(text)}”" for text in texts)


def listed(items: Iterable[object]) -> str:
    first = [str(item) for item in islice(items, _SHOWN + 1)]
    return ", ".join(first[:_SHOWN] + ["…"] * (len(first) > _SHOWN))


def on_lines(singular: str, plural: str, lines: Collection[object], setting: str = "") -> list[Note]:
    """A note that names these lines of the file as {lines} and counts them as {n}; none if there are none."""
    return [Note(nlater(singular, plural, len(lines), lines=listed(lines)), setting)] if len(lines) else []


def _shortened(text: str) -> str:
    line = " ".join(without_controls(text).split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
