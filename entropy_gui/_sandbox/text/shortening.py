"""Shorten names and figures to fit, in such a way that two different names never look the same."""

import re
from collections.abc import Callable, Iterable, Iterator

from entropy_gui._i18n import language

ELLIPSIS = "…"
_WORD_START = re.compile(r"(?<=[\W_])(?=[^\s_])|(?<=[a-z])(?=[A-Z])|(?<=[^\d.,])(?=\d)")
_LARGE_UNITS = {"en": {"T": 1e12, "B": 1e9, "M": 1e6}, "zh": {"万亿": 1e12, "亿": 1e8, "万": 1e4}}
_LARGE = 1e6
_LONGEST_HEAD = 3  # These letters are kept before a word that is itself cut short.


def shortened(name: str, cut: Callable[[str], str], among: Iterable[str] = ()) -> str:
    """Return the name, shortened if need be so that it cannot be taken for any other name `among` these.

    `cut` returns a text as it is if it fits, and otherwise its beginning with an ellipsis. That serves for most names.
    Where it would hide what sets the name apart, the shared part goes instead: "Res…Director" and "Res…Scientist".
    If even that fails, the name is numbered.
    """
    plain = cut(name)
    if plain == name:
        return name
    others = [other for other in dict.fromkeys(among) if other != name]
    rivals = [other for other in others if _could_stand_for(plain, other)]
    if not rivals:
        return plain
    for text in _without_shared_parts(name, rivals, cut):
        if _could_stand_for(text, name) and not any(_could_stand_for(text, other) for other in others):
            return text
    return cut(f"#{sum(other < name for other in others) + 1} {name}")


def _without_shared_parts(name: str, rivals: list[str], cut: Callable[[str], str]) -> Iterator[str]:
    """Yield ways to fit the name that skip to where it differs from a rival. Whole words are tried first."""
    forks = sorted({_first_difference(name, rival) for rival in rivals})
    first, last = forks[0], forks[-1]
    words = [start for start in reversed(word_starts(name)) if start <= last]
    for start in dict.fromkeys([*words, first, last]):
        with_beginning = (name[:head].rstrip() + ELLIPSIS + name[start:] for head in reversed(range(1, start)))
        yield from (text for text in with_beginning if cut(text) == text)
        yield from (cut(name[:head] + ELLIPSIS + name[start:]) for head in range(min(start, _LONGEST_HEAD + 1)))
    # The name may differ from one rival early on, and from another only near its end.
    for end in reversed(range(first + 1, last)):
        yield cut(ELLIPSIS + name[first:end] + ELLIPSIS + name[last:])


def _first_difference(name: str, other: str) -> int:
    """Return the index of the first letter of the name that the other does not share, or else of its last letter."""
    return next((i for i, letter in enumerate(name) if other[i : i + 1] != letter), len(name) - 1)


def word_starts(name: str) -> list[int]:
    """Return where each word but the first begins, in names such as "sale price", "sale_price" and "SalePrice"."""
    return [match.start() for match in _WORD_START.finditer(name)]


def _could_stand_for(short: str, name: str) -> bool:
    """Return whether the name has the pieces of `short` in order, with anything in place of each ellipsis."""
    if ELLIPSIS not in short:
        return short in ("", name)
    first, *middle, last = short.split(ELLIPSIS)
    if not (name.startswith(first) and name[len(first) :].endswith(last)):
        return False
    rest = name[len(first) : len(name) - len(last)]
    for piece in filter(None, middle):
        _before, found, rest = rest.partition(piece)
        if not found:
            return False
    return True


def brief_figure(value: float, whole_text: str) -> str:
    """Return a figure of a million or more in three digits, such as 3.66B or 36.6亿, and any other as `whole_text`."""
    rounded = float(f"{abs(value):.3g}")
    if abs(value) < _LARGE or rounded >= 1e15:
        return whole_text
    unit, size = next((unit, size) for unit, size in _LARGE_UNITS[language()].items() if rounded >= size)
    return f"{'−' if value < 0 else ''}{rounded / size:g}{unit}"
