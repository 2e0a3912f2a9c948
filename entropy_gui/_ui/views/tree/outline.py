"""The tree as an outline: a line for each node, indented under its parent."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from entropy_gui._scoring.arrays import Mask
from entropy_gui._ui.theme.painter import Painter, text_width
from entropy_gui._ui.views.tree.figure import Highlights, paint_handle
from entropy_gui._ui.views.tree.lines import MARGIN, Lines
from entropy_gui._ui.views.tree.rates import Rates

INDENT = 18
_INDENTED_SHARE = 0.45  # of the room for labels; deeper levels are set closer


class Outline(Lines):
    layout = "outline"

    def __init__(self, rates: Rates, unfolded: Mask, width: float, line_height: float) -> None:
        super().__init__(rates, unfolded, rates.entries.shown(unfolded), width, line_height)
        self._last_child = np.zeros(len(self.entries), dtype=np.intp)  # its line
        np.maximum.at(self._last_child, self.entries.parents[self.shown], np.arange(len(self.shown)))
        self._indents = (0, float(INDENT))  # the depth at the left edge and a level's step, as last painted

    def _x(self, depth: int) -> float:
        """Of the handles and the upright lines at that depth."""
        first, step = self._indents
        return MARGIN + 6 + (depth - first) * step

    def handle_at(self, point: QPointF) -> int | None:
        entry = self.entry_at(point)
        if not entry or not self.entries.branches[entry]:
            return None
        return entry if abs(point.x() - self._x(self.entries.depths[entry])) <= 9 else None

    def context(self, line: int) -> list[str]:
        return [self.entries.condition(entry) for entry in self.entries.way(int(self.shown[line]))[:-1]]

    def paint_guides(self, painter: Painter, lines: range, highlights: Highlights) -> None:
        entries, shown = self.entries, self.shown[lines.start : lines.stop]
        low, high = int(entries.depths[shown].min()), int(entries.depths[shown].max())
        room = self.label_right * _INDENTED_SHARE
        first = 0 if high * INDENT <= room else max(low - 1, 0)
        self._indents = first, min(INDENT, room / max(high - first, 1))
        top, bottom = lines.start * self.line_height, lines.stop * self.line_height
        for parent in {0, *entries.way(int(shown[0])), *shown.tolist()}:
            if self._last_child[parent] >= max(lines.start, 1) and entries.depths[parent] >= first:
                x, start = self._x(entries.depths[parent]), max(self.middle(self.line_of[parent]), top)
                painter.line(x, start, x, min(self.middle(self._last_child[parent]), bottom), "faint")
        for entry in shown[shown > 0].tolist():
            x, y, parent = self._x(entries.depths[entry] - 1), self.middle(self.line_of[entry]), entries.parents[entry]
            on_way = entry in highlights.way
            if on_way:
                painter.line(x, max(self.middle(self.line_of[parent]), top), x, y + 1, "accent", 2.5)
            painter.line(
                x, y, self._x(entries.depths[entry]) + 3, y, "accent" if on_way else "faint", 2.5 if on_way else 1
            )

    def paint_label(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None:
        entries, y = self.entries, rect.center().y()
        x, folded, inner = self._x(entries.depths[entry]), self.is_folded(entry), bool(entries.branches[entry])
        if not entry:
            painter.dot(x, y, 3, "faint", None)
        elif folded or (inner and highlights.handles):
            paint_handle(painter, x, y, folded)
        note = self.folded_text(entry) if folded else ""
        colour = "accent" if entry in highlights.way else "ink" if entries.weights[entry] else "soft"
        most = rect.right() - x - 10 - (text_width(note, 12) + 8 if note else 0)
        width = painter.text(x + 10, y, entries.condition(entry), 13, colour, bold=inner and not folded, most=most)
        painter.text(x + 18 + width, y, note, 12, "soft")
