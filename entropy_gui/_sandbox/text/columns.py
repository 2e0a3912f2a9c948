"""Set plain text in columns, for a terminal."""

import unicodedata


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def aligned(rows: list[list[str]]) -> list[str]:
    """Pad the cells so that the columns line up. A Chinese character takes two places."""
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    return ["  ".join(c + " " * (w - _width(c)) for c, w in zip(row, widths, strict=True)).rstrip() for row in rows]
