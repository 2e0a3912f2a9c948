"""Paint the step curve under the strip: the score of the selected cut in every gap."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._scoring.arrays import Floats, run_starts
from entropy_gui._scoring.one_feature.curve import Curve
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.strip.axis import Axis, round_step, short_number

_MAX_DOTS = 30


class CurveFigure:
    def __init__(
        self, analysis: Analysis, axis: Axis, area: QRectF, chance: float | None, shaken: Sequence[Curve] = ()
    ) -> None:
        """`shaken` has the curves of some resamples, which are for a single cut."""
        assert analysis.line is not None
        assert analysis.curve is not None
        self.analysis, self.axis, self.area = analysis, axis, area
        self._edges = self._step_edges()
        self._scores = analysis.curve.at(self._edges[:-1])
        highest = max(self._scores.max(initial=0), analysis.best.value if analysis.best else 0, analysis.scored.value)
        # Several cuts reach more by chance, and the level of one would flatter them.
        self.chance = chance if chance is not None and 0 < chance < np.inf and len(analysis.cuts) <= 1 else None
        self._shaken = [curve.at(self._edges[:-1]) for curve in shaken] if len(analysis.cuts) <= 1 else []
        highest = max(highest, self.chance or 0, *(scores.max(initial=0) for scores in self._shaken))
        self._step = round_step(highest / 3) if highest > 1e3 * analysis.scored.tie else 0.5
        self.top = max(highest * 1.04, self._step)
        self._best_x = axis.x(analysis.best.cut) if analysis.best else -np.inf

    def _step_edges(self) -> Floats:
        """Return the values at which the curve changes.

        If they outnumber the pixels, keep one a pixel, and the best.
        """
        line, best = self.analysis.line, self.analysis.best
        assert line is not None
        low, high = max(self.axis.span[0], line.span[0]), min(self.axis.span[1], line.span[1])
        if not low < high:
            return np.empty(0)
        inner = line.values_between(low, high, int(self.area.width()))
        if inner is None:
            inner = self.axis.values(np.arange(self.area.left(), self.area.right()))
            inner = np.append(inner, best.ties[:_MAX_DOTS]) if best else inner
        edges = np.sort(np.clip(np.append(inner, [low, high]), low, high))
        return edges[run_starts(edges)]  # np.unique would import numpy.ma, and delay the launch

    def y(self, score: float) -> float:
        return self.area.bottom() - min(score / self.top, 1.0) * self.area.height()

    def paint(self, painter: Painter) -> None:
        area, analysis = self.area, self.analysis
        digits = max(1, -int(np.floor(np.log10(self._step))))
        for i in range(int(self.top / self._step + 1e-9) + 1):
            painter.line(area.left(), self.y(i * self._step), area.right(), self.y(i * self._step), "rule")
            text = f"{i * self._step:.{digits}f}" if digits <= 5 and self._step < 1 else short_number(i * self._step)
            painter.text(area.left() - 7, self.y(i * self._step), text, 11, "soft", align=RIGHT)
        if len(self._edges):
            self._paint_shaken(painter)
            painter.curve(*self._corners(self._scores), "accent", None if self._shaken else area.bottom())
        if self.chance is not None:
            self._paint_chance(painter, self.chance)
        assert analysis.curve is not None
        dots = [(analysis.lettered, "accent", 4)] + (
            [(analysis.best.ties[:_MAX_DOTS], "best", 6)] if analysis.best else []
        )
        for cuts, colour, radius in dots:
            for x, score in zip(self.axis.xs(cuts).tolist(), analysis.curve.at(cuts).tolist(), strict=True):
                if x == self.axis.clamped(x):
                    painter.dot(x, self.y(score), radius, colour)

    def _corners(self, scores: Floats) -> tuple[list[float], list[float]]:
        """Return the x and the y of each corner of a step curve."""
        xs = np.repeat(self.axis.xs(self._edges), 2)[1:-1]
        ys = np.repeat(self.area.bottom() - scores / self.top * self.area.height(), 2)
        shown = np.ones(len(xs), dtype=bool)
        shown[1:-1:2] = np.diff(xs)[:-1:2] > 1.01  # a step of one pixel needs one corner
        return xs[shown].tolist(), ys[shown].tolist()

    def _paint_shaken(self, painter: Painter) -> None:
        """Paint the resamples' curves, the fainter the more there are."""
        faint = mix(painter.colour("card"), painter.colour("accent"), 0.35 if len(self._shaken) <= 3 else 0.17)
        for scores in self._shaken:
            painter.curve(*self._corners(scores), faint)

    def _paint_chance(self, painter: Painter, level: float) -> None:
        area, y = self.area, self.y(level)
        painter.line(area.left(), y, area.right(), y, "ink", 1, dashed=True)
        data = self.analysis.data
        rounds_to_nothing = level > 0 and data.figure(level) == data.figure(0)
        figure = f"< {data.figure(1e-4)}" if rounds_to_nothing else brief_figure(level, data.figure(level))
        text = _("chance reaches {level}", level=figure)
        half, above = text_width(text, 11) / 2 + 3, y - area.top() > 14
        # At the end that is away from the best cut, where the curve is low.
        x = area.left() + half if self._best_x > area.center().x() else area.right() - half
        y += -8 if above else 9
        painter.box(QRectF(x - half, y - 7, 2 * half, 14), "card", 3)
        painter.text(x, y, text, 11, align=CENTRE)

    def paint_caption(self, painter: Painter, moving: str = "") -> None:
        """Paint the caption. It comes last, on a background of its own, since cuts cross this line.

        `moving` names the cut that the curve is for, in a picture that shows no selection.
        """
        analysis, area = self.analysis, self.area
        name, y = _(analysis.score.name), area.top() - 16
        title = _("{score} of one cut", score=name)
        if moving:
            title = _("{score} if the cut at {where} moves", score=name, where=moving)
        elif len(analysis.cuts) > 1:
            title = _("{score} if the selected cut moves", score=name)
        label, left, right = "", area.right(), area.right()
        if analysis.best:
            where, letter = analysis.cut_text(analysis.best.cut), analysis.letter(analysis.best.cut)
            label = _(
                "best: {score} at {where}",
                score=brief_figure(analysis.best.value, analysis.data.figure(analysis.best.value)),
                where=f"{letter} ({where})" if letter else where,
            )
            if analysis.best.tie_count > 1:
                label += " · " + _("{n} tie", n=analysis.best.tie_count)
            half = text_width(label, 13, True) / 2
            middle = min(max(self._best_x, 14 + text_width(title, 12) + 16 + half), area.right() - half)
            left, right = middle - half, middle + half
            painter.box(QRectF(left - 4, y - 9, right - left + 8, 18), "card")
            painter.text(middle, y, label, 13, "best", bold=True, align=CENTRE)
        painter.box(QRectF(12, y - 9, min(text_width(title, 12) + 6, left - 20), 18), "card")
        painter.text(14, y, title, 12, "soft", most=left - 26)
