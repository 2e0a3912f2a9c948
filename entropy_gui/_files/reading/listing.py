"""Lists short enough for a one-line note."""

from collections.abc import Iterable
from itertools import islice

_SHOWN = 5
_LONGEST = 30


def quoted(texts: Iterable[str]) -> str:
    return listed(f"“{_shortened(text)}”" for text in texts)


def listed(items: Iterable[object]) -> str:
    first = [str(item) for item in islice(items, _SHOWN + 1)]
    return ", ".join(first[:_SHOWN] + ["…"] * (len(first) > _SHOWN))


def _shortened(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
