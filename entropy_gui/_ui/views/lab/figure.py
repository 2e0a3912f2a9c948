"""The entropy lab: the bag as bars, entropy as a mean of surprises, and the H(p) curve."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import lab_figures, outcome_names, unit_per_bit
from entropy_gui._sandbox.state import Lab
from entropy_gui._scoring.measures.impurity import entropy, shares
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width

_GUTTER = 66
_ROW = 19


def _grip(painter: Painter, bar: QRectF, hot: bool) -> None:
    half = min(16, bar.width() / 2)
    painter.box(QRectF(bar.center().x() - half, bar.top() - 5, 2 * half, 10), "accent" if hot else "ink", 5)
    painter.line(bar.center().x() - half / 2, bar.top(), bar.center().x() + half / 2, bar.top(), "card", 1.3)


class LabFigure:
    """A bar is named by its outcome and by whether it is the prediction's."""

    def __init__(self, lab: Lab, rect: QRectF, hidden: bool, capacity: int | None = None) -> None:
        self.lab, self._hidden, self._figures = lab, hidden, lab_figures(lab)
        # With a prediction beside it, the bag is drawn as shares, so that the two can be compared.
        self.capacity = capacity or (sum(lab.counts) if lab.prediction else max(10, math.ceil(max(lab.counts) * 1.3)))
        split = rect.width() * (0.56 if len(lab.counts) <= 4 else 0.66)
        below = _ROW * (5 if lab.prediction else 4) + 6
        self.bars = QRectF(
            rect.left() + _GUTTER, rect.top() + 38, split - _GUTTER - 8, max(rect.height() - 38 - below, 20)
        )
        side = QRectF(rect.left() + split + 34, rect.top(), rect.width() - split - 48, rect.height() / 2)
        self._mean = side.adjusted(0, 32, 0, -22)
        self._curve = self._mean.translated(0, side.height())
        self._cell = self.bars.width() / len(lab.counts)

    def _middle(self, outcome: int) -> float:
        return self.bars.left() + (outcome + 0.5) * self._cell

    def bar(self, outcome: int, predicted: bool = False) -> QRectF:
        lab, width = self.lab, min(self._cell * (0.4 if self.lab.prediction else 0.72), 110)
        if predicted:
            offset, share = 2.0, lab.prediction[outcome]
        elif lab.prediction:
            offset, share = -width - 2, lab.counts[outcome] / sum(lab.counts)
        else:
            offset, share = -width / 2, lab.counts[outcome] / self.capacity
        height = min(share, 1) * self.bars.height()
        return QRectF(self._middle(outcome) + offset, self.bars.bottom() - height, width, height)

    def bar_at(self, x: float, y: float) -> tuple[int, bool] | None:
        if not self.bars.adjusted(0, -12, 0, 12).contains(x, y):
            return None
        outcome = min(int((x - self.bars.left()) / self.bars.width() * len(self.lab.counts)), len(self.lab.counts) - 1)
        return outcome, bool(self.lab.prediction) and x > self.bar(outcome).right() + 2

    def count_box(self, outcome: int) -> QRectF:
        width = min(max(text_width(f"{max(self.lab.counts):,}") + 16, 52), self._cell - 4)
        return QRectF(self._middle(outcome) - width / 2, self.bars.bottom() + 16 + _ROW / 2 + 1, width, _ROW - 2)

    def count_at(self, x: float, y: float) -> int | None:
        return next((i for i in range(len(self.lab.counts)) if self.count_box(i).contains(x, y)), None)

    def share_at(self, y: float) -> float:
        return min(max((self.bars.bottom() - y) / self.bars.height(), 0.0), 1.0)

    def paint(self, painter: Painter, hot: tuple[int, bool] | None = None, handles: bool = True) -> None:
        title = _("The bag P, and the prediction Q") if self.lab.prediction else _("The bag")
        whole = self.bars.adjusted(-_GUTTER, 0, 0, 0)
        painter.text(whole.left() + 14, whole.top() - 25, title, 15, bold=True, most=whole.width())
        for outcome in range(len(self.lab.counts)):
            self._paint_bar(painter, outcome)
            for predicted in (False, True)[: 1 + bool(self.lab.prediction)] if handles else ():
                _grip(painter, self.bar(outcome, predicted), hot == (outcome, predicted))
        painter.line(self.bars.left(), self.bars.bottom(), self.bars.right(), self.bars.bottom(), "faint", 1.5)
        self._paint_numbers(painter, handles)
        if self._hidden:
            middle = self._mean.united(self._curve).center()
            painter.text(middle.x(), middle.y(), "H = ?", 28, "faint", bold=True, align=CENTRE)
        else:
            self._paint_mean(painter)
            self._paint_curve(painter)

    def _paint_bar(self, painter: Painter, outcome: int) -> None:
        bar, count, colour = self.bar(outcome), self.lab.counts[outcome], painter.look.mark_colour(outcome)
        inside = bar.adjusted(2, 7, -2, -2)
        pitch = next(
            (p for p in range(44, 8, -1) if (inside.width() // p) * (max(inside.height(), 0) // p) >= count), 0
        )
        painter.box(bar, mix(painter.colour("card"), colour, 0.13 if pitch else 0.7))
        if pitch and count:
            abreast = -(-count // int(inside.height() // pitch))
            places = [((i % abreast - (abreast - 1) / 2) * pitch, (i // abreast + 0.5) * pitch) for i in range(count)]
            painter.marks(outcome, [(bar.center().x() + x, inside.bottom() - y) for x, y in places], pitch * 0.72)
        if self.lab.prediction:
            painter.box(self.bar(outcome, True), None, 0, colour, 2)

    def _paint_numbers(self, painter: Painter, handles: bool) -> None:
        lab, figures, cell = self.lab, self._figures, self._cell
        size, digits = (13, 4) if cell > 60 else (11, 2)
        rows = [
            (_("count"), [f"{n:,}" for n in lab.counts]),
            ("p", [figure(p, min(digits, 3)) for p in figures.shares]),
        ]
        if lab.prediction:
            rows.append(("q", [figure(q, min(digits, 3)) for q in lab.prediction]))
        surprises = ["?" if self._hidden else figure(h, digits) for h in figures.surprises]
        rows.append(("−ln p" if lab.nats else "−log₂ p", surprises))
        top = self.bars.bottom() + 16
        for line, (name, _texts) in enumerate(rows, 1):
            painter.text(self.bars.left() - 4, top + line * _ROW, name, 12, "soft", align=RIGHT)
        for outcome, name in enumerate(outcome_names(lab)):
            x = self._middle(outcome)
            chosen = outcome == lab.label and (handles or bool(lab.prediction))
            colour, is_named = "accent" if chosen else "ink", cell > 60 or lab.names
            width = (
                painter.text(x + 8, top, name, size, colour, bold=True, align=CENTRE, most=cell - 22)
                if is_named
                else -8
            )
            painter.mark(outcome, x - width / 2 - 2, top, 11)
            if chosen:
                painter.line(x - min(cell, 60) / 2 + 4, top + 8, x + min(cell, 60) / 2 - 4, top + 8, "accent", 1.5)
            if handles:  # it looks like the field that it becomes
                painter.box(self.count_box(outcome), None, 4, "faint")
            for line, (_name, texts) in enumerate(rows, 1):
                painter.text(x, top + line * _ROW, texts[outcome], size, align=CENTRE, most=cell)

    @staticmethod
    def _paint_axes(painter: Painter, plot: QRectF, title: str, top: float, across: str) -> None:
        painter.text(plot.left() - 26, plot.top() - 19, title, 13, bold=True, most=plot.width() + 38)
        painter.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), "faint")
        painter.text(plot.left() - 5, plot.top(), figure(top, 2), 11, "soft", align=RIGHT)
        painter.text(plot.left(), plot.bottom() + 11, "0", 11, "soft")
        painter.text(plot.right(), plot.bottom() + 11, "1", 11, "soft", align=RIGHT)
        painter.text(plot.center().x(), plot.bottom() + 11, across, 11, "soft", align=CENTRE, most=plot.width() - 24)

    def _paint_mean(self, painter: Painter) -> None:
        plot, figures = self._mean, self._figures
        top = max(figures.ceiling, figures.surprises[figures.shares > 0].max())
        self._paint_axes(painter, plot, _("Entropy is the mean surprise"), top, _("width p, height surprise"))
        x = plot.left()
        for outcome in np.flatnonzero(figures.shares).tolist():
            width, height = figures.shares[outcome] * plot.width(), figures.surprises[outcome] / top * plot.height()
            bar = QRectF(x, plot.bottom() - height, width, height)
            painter.box(bar, mix(painter.colour("card"), painter.look.mark_colour(outcome), 0.25), 0, "card")
            if min(width, height) > 16:
                painter.mark(outcome, bar.center().x(), plot.bottom() - 9, 10)
            x += width
        y = plot.bottom() - figures.entropy / top * plot.height()
        painter.line(plot.left(), y, plot.right(), y, "accent", 2)
        beside = y + (10 if y < plot.top() + 12 else -10)
        painter.text(plot.right() - 3, beside, f"H = {figure(figures.entropy)}", 12, "accent", bold=True, align=RIGHT)

    def _paint_curve(self, painter: Painter) -> None:
        """Entropy as the chosen outcome's share runs from 0 to 1, the others keeping their proportions."""
        plot, lab, figures = self._curve, self.lab, self._figures
        self._paint_axes(
            painter, plot, "H(p)", figures.ceiling, _("p of {outcome}", outcome=outcome_names(lab)[lab.label])
        )
        others = np.delete(lab.counts, lab.label)
        p = (1 - np.cos(np.linspace(0, np.pi, 80))) / 2
        heights = entropy(np.column_stack([p, np.outer(1 - p, shares(others if others.any() else others + 1))]))
        ys = plot.bottom() - heights * unit_per_bit(lab) / figures.ceiling * plot.height()
        painter.curve((plot.left() + p * plot.width()).tolist(), ys.tolist(), "accent", plot.bottom())
        painter.line(plot.left(), plot.top(), plot.right(), plot.top(), "best", 1.5, dashed=True)
        ceiling = _("ceiling {formula}", formula=f"{'ln' if lab.nats else 'log₂'} {len(lab.counts)}")
        painter.text(
            plot.right(), plot.top() - 12, ceiling, 12, "best", align=RIGHT, most=plot.width() - text_width("H(p)")
        )
        y = plot.bottom() - figures.entropy / figures.ceiling * plot.height()
        painter.dot(plot.left() + figures.shares[lab.label] * plot.width(), y, 6, "accent")
