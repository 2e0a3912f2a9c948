"""Draw the bag's impurity as an area, and the curve along which one share moves it."""

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.lab import bags
from entropy_gui._sandbox.lab.bags import Bag
from entropy_gui._sandbox.lab.impurities import LabImpurity
from entropy_gui._sandbox.state import Lab
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.measures.impurity import shares
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, Ring
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter
from entropy_gui._ui.views.lab.figure import BesideBags, paint_heading

_CURVES = {"gain": N_("entropy"), "gini": N_("Gini"), "error": N_("error rate")}
_CURVE_COLOURS = {"gain": "accent", "gini": "high", "error": "ink"}
_STEPS = 100  # of the share, as the line is dragged


def _marks_to_move(lab: Lab) -> int:
    """Return the size of a small bag of two classes, in which the line moves marks from one to the other, or else 0."""
    total = sum(lab.counts)
    return int(total) if len(lab.counts) == 2 and bags.is_counted(lab, Bag.P) and 2 <= total <= _STEPS else 0


def with_line_at(lab: Lab, stop: int) -> Lab:
    """Return the lab in which the chosen outcome has the share of this stop of the chart."""
    if total := _marks_to_move(lab):
        return bags.with_content(lab, Bag.P, (stop, total - stop) if lab.label == 0 else (total - stop, stop))
    return bags.set_share(lab, Bag.P, lab.label, stop / _STEPS)


class BagFigure(BesideBags):
    @property
    def chart_box(self) -> QRectF:
        return self.halves(0.46)[1].adjusted(0, 8, 0, 0)

    def _bags_along(self, chosen_shares: Floats) -> Floats:
        """Return the bag for each share of the chosen outcome, with the others in the proportions that they have."""
        others = np.delete(self.lab.counts, self.lab.label)
        rest = np.outer(1 - chosen_shares, shares(others if others.any() else np.ones(len(others))))
        return np.column_stack([chosen_shares, rest])

    def chart(self) -> Chart | None:
        """Chart entropy with its ceiling or, under either of the other two impurities, all three."""
        if self.hidden:
            return None
        lab, impurity, p = self.lab, self.impurity, (1 - np.cos(np.linspace(0, np.pi, 161))) / 2
        along, ceiling = self._bags_along(p), float(impurity.of(np.ones(len(lab.counts))))
        if impurity.is_entropy:
            name = _("ceiling {formula}", formula=f"{impurity.log} {len(lab.counts)}")
            series = [
                ChartSeries(p, impurity.of(along), "H(p)"),
                ChartSeries([0, 1], [ceiling] * 2, name, "best", dashed=True),
            ]
        else:
            series = [
                ChartSeries(p, LabImpurity(k).of(along), _(name), _CURVE_COLOURS[k]) for k, name in _CURVES.items()
            ]
        rings = []
        if len(lab.prediction) == 2:
            rings.append(Ring(float(shares(lab.prediction)[lab.label]), float(impurity.of(lab.prediction))))
        across = ChartAxis(_("p of {outcome}", outcome=bags.outcome_names(lab)[lab.label]), 0, 1)
        line = ChartLine(float(shares(lab.counts)[lab.label]))
        stops = np.linspace(0, 1, (_marks_to_move(lab) or _STEPS) + 1)
        return Chart(across, ChartAxis(low=0), series, rings=rings, line=line, stops=stops)

    def paint_rest(self, painter: Painter, live: bool) -> None:
        if self.hidden:
            middle, symbol = self.rest.center(), self.impurity.score.symbol
            painter.text(middle.x(), middle.y(), f"{symbol} = ?", 28, "faint", bold=True, align=CENTRE)
        else:
            self._paint_mean(painter, self.halves(0.46)[0])

    def _paint_mean(self, painter: Painter, box: QRectF) -> None:
        """Give each outcome a box as wide as its share and as high as its cost, so that their area is the mean."""
        lab, impurity, p = self.lab, self.impurity, shares(self.lab.counts)
        believes_q = impurity.is_entropy and bool(lab.prediction) and not bags.is_split(lab)
        costs = impurity.costs(lab.prediction if believes_q else lab.counts)
        own, mean = float(impurity.of(lab.counts)), float(p[p > 0] @ costs[p > 0])
        top = max(costs[(p > 0) & np.isfinite(costs)].max(initial=0), float(impurity.of(np.ones(len(p)))))
        paint_heading(painter, box, _("Cross-entropy is Q's mean surprise") if believes_q else impurity.meaning)
        plot = box.adjusted(30, 34, -4, -22)
        across = _("width p, height {cost}", cost=f"−{impurity.log} q" if believes_q else impurity.cost_name)
        painter.text(plot.center().x(), plot.bottom() + 12, across, 12, "soft", align=CENTRE, most=plot.width())
        for value, y in ((top, plot.top()), (0, plot.bottom())):
            painter.text(plot.left() - 5, y, f"{value:.3g}", 12, "soft", align=RIGHT)
        x = plot.left()
        for outcome in np.flatnonzero(p).tolist():
            width, height = p[outcome] * plot.width(), min(costs[outcome] / top, 1) * plot.height()
            colour = mix(painter.colour("card"), painter.look.mark_colour(outcome), 0.25)
            painter.box(QRectF(x, plot.bottom() - height, width, height), colour, 0, "card")
            if width > 16:
                painter.mark(outcome, x + width / 2, plot.bottom() - 9, 10)
            x += width
        painter.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), "faint")
        y = plot.bottom() - min(mean / top, 1) * plot.height()
        if believes_q:
            floor = plot.bottom() - own / top * plot.height()
            painter.line(plot.left(), floor, plot.right(), floor, "best", 1.5, dashed=True)
            painter.text(plot.left() + 3, floor + (10 if own > top / 8 else -10), "H(P)", 12, "best")
        painter.line(plot.left(), y, plot.right(), y, "accent", 2)
        name = "H(P, Q)" if believes_q else impurity.score.symbol + ("(P)" if lab.prediction else "")
        beside = y + (10 if y < plot.top() + 12 else -10)
        painter.text(plot.right() - 3, beside, f"{name} = {figure(mean)}", 12, "accent", bold=True, align=RIGHT)
