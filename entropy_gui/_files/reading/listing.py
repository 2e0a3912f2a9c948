"""Lists short enough for a one-line note."""

from collections.abc import Collection, Iterable
from itertools import islice

from entropy_gui._i18n import Text, nlater

_SHOWN = 5
_LONGEST = 30


def quoted(texts: Iterable[str]) -> str:
    return listed(f"“{_shortened(text)}”" for text in texts)


def listed(items: Iterable[object]) -> str:
    first = [str(item) for item in islice(items, _SHOWN + 1)]
    return ", ".join(first[:_SHOWN] + ["…"] * (len(first) > _SHOWN))


def on_lines(singular: str, plural: str, lines: Collection[object]) -> Text:
    """A message about some lines of the file, which it names as {lines} and counts as {n}."""
    return nlater(singular, plural, len(lines), lines=listed(lines))


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
