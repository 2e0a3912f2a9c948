"""Write short lists of names or cells, for use within a sentence."""

from collections.abc import Iterable
from itertools import islice

_SHOWN = 5
_LONGEST = 30


def quoted(texts: Iterable[str]) -> str:
    """List the first few texts in quotation marks, each shortened to part of a line."""
    return listed(f"“{_shortened(text)}”" for text in texts)


def listed(items: Iterable[object], shown: int = _SHOWN, separator: str = ", ") -> str:
    """List the first few items, with an ellipsis if there are more."""
    first = [str(item) for item in islice(items, shown + 1)]
    return separator.join([*first[:shown], "…"] if len(first) > shown else first)


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())[: 4 * _LONGEST]))
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
