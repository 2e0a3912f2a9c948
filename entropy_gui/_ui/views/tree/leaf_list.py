"""The leaves alone, sorted by rate or size, each with all its conditions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.tree.figure import Highlights
from entropy_gui._ui.views.tree.lines import MARGIN, Lines
from entropy_gui._ui.views.tree.rates import Rates

_TEXT_HEIGHT = 16
_MEASURED = 30  # the first leaves, and the deepest, decide how many lines of text each has
_MOST_LINES = 4


class LeafList(Lines):
    def __init__(self, rates: Rates, order: str, width: float, most_leaves: int | None = None) -> None:
        entries = rates.entries
        leaves = entries.depth_first[(entries.branches == 0)[entries.depth_first]]
        leaves = leaves[entries.weights[leaves] > 0] if len(leaves) > 1 else leaves
        keys = [-entries.weights[leaves], *([-rates.values[leaves]] if order == "rate" else [])]
        self.leaf_count = len(leaves)
        shown = leaves[np.lexsort(keys)][:most_leaves]
        super().__init__(rates, np.ones(len(entries), dtype=bool), shown, width, 1)
        measured = [*shown[:_MEASURED].tolist(), int(shown[entries.depths[shown].argmax()])]
        needed = max(len(self._wrapped(entry, self.label_right - MARGIN)) for entry in measured)
        self._text_lines = min(needed, _MOST_LINES)
        self.line_height = self._text_lines * _TEXT_HEIGHT + 7
        self.size.setHeight(len(shown) * self.line_height)

    def _wrapped(self, entry: int, width: float) -> list[str]:
        return wrap_prose(" · ".join(self.entries.conditions(entry)), width, 13)

    def handle_at(self, point: QPointF) -> None:
        return None

    def paint_label(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None:
        lines, most = self._wrapped(entry, rect.width()), self._text_lines
        lines = lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]
        for i, line in enumerate(lines):
            y = rect.center().y() + (i - (len(lines) - 1) / 2) * _TEXT_HEIGHT
            painter.text(rect.left(), y, line, 13, "accent" if entry in highlights.way else "ink", most=rect.width())
        painter.line(rect.left(), rect.bottom(), self.size.width() - 14, rect.bottom(), "rule")
