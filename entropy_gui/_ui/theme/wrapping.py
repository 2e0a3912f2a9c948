"""Breaking text into lines, by Qt's rules, for the painter to draw one by one."""

import re
from functools import lru_cache

from PySide6.QtGui import QTextLayout

from entropy_gui._ui.theme.look import font
from entropy_gui._ui.theme.painter import text_width

_NO_BREAK = "\N{NO-BREAK SPACE}"
_LONGEST_PROSE = 400


@lru_cache(maxsize=512)
def _lines(text: str, width: float, size: int, glued: str = "") -> tuple[str, ...]:
    """No line ends at a space that the pattern `glued` matches."""
    if text_width(text, size) <= width:
        return (text.strip(),)
    layout = QTextLayout(re.sub(glued, _NO_BREAK, text) if glued else text, font(size))
    units, lines = text.encode("utf-16-le"), []  # Qt counts in UTF-16
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le").strip())
    layout.endLayout()
    return tuple(lines)


def wrap_prose(text: str, width: float, size: int) -> list[str]:
    """A list whose items are parted by · breaks between them, if each fits on a line."""
    text = text[:_LONGEST_PROSE]
    listed = all(text_width(item, size) <= width for item in re.split("(?<= · )", text))
    return list(_lines(text, width, size, "(?<! ·) " if listed else ""))


def wrap_formula(formula: str, width: float, size: int) -> list[str]:
    """Breaks before a plus or a minus."""
    return list(_lines(formula, width, size, " (?![−+] )"))
