"""Break text into lines, by Qt's rules, for the painter to draw one by one."""

import re
from functools import lru_cache

from PySide6.QtGui import QTextLayout

from entropy_gui._ui.theme.look import font
from entropy_gui._ui.theme.painter import text_width

_JOINER, _NO_BREAK = "\N{WORD JOINER}", "\N{NO-BREAK SPACE}"
_LONGEST_PROSE = 400


@lru_cache(maxsize=512)
def _lines(text: str, width: float, size: int) -> tuple[str, ...]:
    layout = QTextLayout(text, font(size))
    units, lines = text.encode("utf-16-le"), []  # Qt counts in UTF-16
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le"))
    layout.endLayout()
    return tuple(line.replace(_JOINER, "").replace(_NO_BREAK, " ").strip() for line in lines)


def _unbreakable(pieces: list[str]) -> str:
    return " ".join(_JOINER.join(piece.replace(" ", _NO_BREAK)) for piece in pieces)


def wrap_prose(text: str, width: float, size: int) -> list[str]:
    """Break text into lines. A list separated by · breaks only between its items, if each fits on a line."""
    text = text[:_LONGEST_PROSE]
    if text_width(text, size) <= width:
        return [text]
    items = re.split("(?<= ·) ", text)
    listed = all(text_width(item, size) <= width for item in items)
    return list(_lines(_unbreakable(items) if listed else text, width, size))


def wrap_formula(formula: str, width: float, size: int) -> list[str]:
    """Break a formula into lines, before a plus or a minus."""
    if text_width(formula, size) <= width:
        return [formula]
    return list(_lines(_unbreakable(re.split(" (?=[−+] )", formula)), width, size))
