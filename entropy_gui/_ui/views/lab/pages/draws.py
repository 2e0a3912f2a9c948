"""Show the latest draws, each with its surprise, and their running mean as it settles on H."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.lab.bags import Bag, lab_figures
from entropy_gui._sandbox.lab.draws import outcomes_drawn, running_mean
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartSeries, Ring
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.lab.figure import BesideBags, paint_heading

_DRAW_WIDTH = 33
_TAPE_SHARE = 0.38


class DrawFigure(BesideBags):
    @property
    def chart_box(self) -> QRectF:
        return self.halves(_TAPE_SHARE)[1].adjusted(0, 8, 0, 0)

    def chart(self) -> Chart | None:
        if self.hidden:
            return None
        lab, figures = self.lab, lab_figures(self.lab)
        counts, ends = np.arange(1, lab.draws + 1), [1, max(lab.draws, 10)]
        if not (lab.draws or lab.shows_entropy):
            return None
        series = [ChartSeries(counts, running_mean(lab), _("mean surprise so far"))]
        if lab.shows_entropy:
            name = f"H = {figure(figures.entropy)}"
            series.append(ChartSeries(ends, [figures.entropy] * 2, name, "accent", dashed=True))
        if lab.prediction and math.isfinite(figures.cross_entropy):
            name = f"H(P, Q) = {figure(figures.cross_entropy)}"
            series.append(ChartSeries(counts, running_mean(lab, Bag.Q), _("believing Q"), "high"))
            series.append(ChartSeries(ends, [figures.cross_entropy] * 2, name, "high", dashed=True))
        latest = [Ring(lab.draws, float(running_mean(lab)[-1]))] if lab.draws else []
        powers_of_ten = 10 ** np.arange(len(str(ends[1])))
        across = ChartAxis(_("draws"), 1, ends[1], logarithmic=True, ticks=powers_of_ten)
        return Chart(across, ChartAxis(low=0), series, rings=latest)

    def paint_rest(self, painter: Painter, live: bool) -> None:
        box, lab = self.halves(_TAPE_SHARE)[0], self.lab
        if not lab.draws:
            paint_heading(painter, box, _("Nothing drawn yet"))
            invitation = _("Draw a mark without looking, and put it back. The rarer it is, the greater the surprise.")
            for i, line in enumerate(wrap_prose(invitation, box.width(), 13)):
                painter.text(box.left(), box.top() + 42 + 19 * i, line, 13, "soft")
            return
        latest = outcomes_drawn(lab, lab.draws)[-max(int(box.width() // _DRAW_WIDTH), 1) :].tolist()
        title = _("Surprise of the last {n} draws", n=len(latest)) if len(latest) > 1 else _("Surprise of this draw")
        paint_heading(painter, box, title)
        surprises = lab_figures(lab).surprises
        tallest = float(surprises[np.isfinite(surprises)].max()) or 1.0
        floor, room = box.bottom() - 32, max(box.height() - 82, 4)
        for place, outcome in enumerate(latest):
            x, is_last = box.left() + (place + 0.5) * _DRAW_WIDTH, place == len(latest) - 1
            height = 0 if self.hidden else surprises[outcome] / tallest * room
            colour = mix(painter.colour("card"), painter.look.mark_colour(outcome), 0.6 if is_last else 0.25)
            painter.box(QRectF(x - 10, floor - height, 20, height), colour)
            text = "?" if self.hidden else figure(surprises[outcome], 2)
            painter.text(x, floor - height - 9, text, 12, "ink" if is_last else "soft", bold=is_last, align=CENTRE)
            painter.mark(outcome, x, floor + 15, 18 if is_last else 14)
        painter.line(box.left(), floor, box.right(), floor, "faint")
