"""Gain as an area: each block is as wide as its share and as tall as its entropy."""

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure, fraction_text
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.strip.axis import short_number

_MOST_BARS = 200


class AreaFigure:
    def __init__(self, analysis: Analysis, rect: QRectF) -> None:
        self.scored, self._score = scored, score = analysis.scored, analysis.score
        self._before = short_number(float(f"{scored.before:.3g}")) if score.measured else figure(scored.before, 2)
        self.plot = rect.adjusted(max(text_width(self._before, 11) + 8, 32), 6, -1, -20)
        self._known = float(scored.sizes.sum())
        self._edges = self.plot.left() + np.append(0, scored.sizes.cumsum()) / (self._known or 1) * self.plot.width()
        self._top = max(scored.before, scored.impurities.max(initial=0), score.usual_top) or 1

    def _y(self, impurity: float) -> float:
        return self.plot.bottom() - impurity / self._top * self.plot.height()

    def block_at(self, x: float) -> int | None:
        return int(self._edges[1:-1].searchsorted(x)) if self._known and self.plot.left() <= x else None

    def _bars(self) -> list[tuple[int | None, QRectF]]:
        """Very many blocks are merged with their neighbours, area for area."""
        scored, count = self.scored, len(self.scored.parts)
        starts = np.arange((most := min(count, _MOST_BARS)) + 1) * count // max(most, 1)
        areas = np.diff(np.append(0, (np.diff(self._edges) * scored.impurities).cumsum())[starts])
        bars: list[tuple[int | None, QRectF]] = []
        for start, left, width, area in zip(
            starts, self._edges[starts], np.diff(self._edges[starts]), areas, strict=False
        ):
            if width > 0:
                y = self._y(area / width)
                bars.append(
                    (int(start) if count <= _MOST_BARS else None, QRectF(left, y, width, self.plot.bottom() - y))
                )
        return bars

    def paint(self, painter: Painter, highlighted: int | None) -> None:
        plot, line = self.plot, self._y(self.scored.before)
        free = mix(painter.colour("card"), painter.colour("accent"), 0.22)
        painter.box(QRectF(plot.left(), line, plot.width(), plot.bottom() - line), free)
        bars = self._bars()
        for block, bar in bars:
            painter.box(bar, "faint")
            if bar.top() < line:
                painter.box(QRectF(bar.left(), bar.top(), bar.width(), line - bar.top()), "soft")
            if bar.width() > 4 and bar.left() > plot.left():
                painter.line(bar.left(), plot.top(), bar.left(), plot.bottom(), "card")
            if block is not None:
                share = fraction_text(self.scored.sizes[block], self._known)
                if text_width(share, 11) <= bar.width() - 2:
                    painter.text(bar.center().x(), plot.bottom() + 11, share, 11, "soft", align=CENTRE)
                if block == highlighted:
                    painter.box(QRectF(bar.left(), plot.top(), bar.width(), plot.height()), None, 0, "accent", 2)
        painter.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), "faint")
        painter.line(plot.left(), line, plot.right(), line, "accent", 1.5)
        painter.text(plot.left() - 5, line, self._before, 11, "accent", align=RIGHT)
        if plot.bottom() - line > 14:
            painter.text(plot.left() - 5, plot.bottom(), "0", 11, "soft", align=RIGHT)
        filled = [bar.adjusted(0, max(line - bar.top(), 0), 0, 0) for _block, bar in bars]
        gaps = [QRectF(bar.left(), line, bar.width(), bar.top() - line) for _block, bar in bars]
        self._label(painter, filled, _(self._score.area_words[1]), "ink")
        self._label(painter, gaps, _(self._score.area_words[2]), "accent")

    @staticmethod
    def _label(painter: Painter, rects: list[QRectF], text: str, colour: str) -> None:
        bold = colour == "accent"
        fitting = [rect for rect in rects if rect.height() >= 15 and rect.width() >= text_width(text, 12, bold) + 4]
        if fitting:
            middle = max(fitting, key=lambda rect: rect.width() * rect.height()).center()
            painter.text(middle.x(), middle.y(), text, 12, colour, bold=bold, align=CENTRE)
