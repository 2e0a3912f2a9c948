"""Paint what Shake adds to the strip: how often each mark was drawn, where the best cuts fell, and their band."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor

from entropy_gui._i18n import _
from entropy_gui._sandbox.shaking.cuts import FEW, ShakenCuts
from entropy_gui._scoring.arrays import Indices
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.axis import Axis
from entropy_gui._ui.views.strip.rows.marks import Marks

_LEFT_OUT_OPACITY = 0.2
_SMALLEST_LABELLED = 21  # the pitch of marks that have room for "×2"; smaller ones get a ring
_TALLEST_PILE = 26


def times_drawn(shaken: ShakenCuts, marks: Marks) -> Indices:
    """Return how often the latest shake drew each mark."""
    resample = shaken.latest
    places = resample.rows.searchsorted(marks.rows).clip(max=len(resample.rows) - 1)
    return np.where(resample.rows[places] == marks.rows, resample.times[places], 0)


def paint_drawn_marks(painter: Painter, shaken: ShakenCuts, marks: Marks) -> None:
    """Paint the marks of the latest shake. Those left out are pale, and those drawn again say how often."""
    if not len(marks.rows):
        return
    times = times_drawn(shaken, marks)
    painter.qt.setOpacity(_LEFT_OUT_OPACITY)
    marks.where(times == 0).paint(painter)
    painter.qt.setOpacity(1)
    marks.where(times > 0).paint(painter)
    again = marks.where(times > 1)
    for x, y, count in zip(again.xs.tolist(), again.ys.tolist(), times[times > 1].tolist(), strict=True):
        if marks.pitch < _SMALLEST_LABELLED:
            painter.dot(x, y, marks.pitch * 0.56, None, "soft")
            continue
        size, text = (14 if marks.pitch > 40 else 11), f"×{count}"
        width, right, top = text_width(text, size, True) + 6, x + marks.pitch * 0.3, y - marks.pitch * 0.36
        painter.box(QRectF(right - width / 2, top - size * 0.6, width, size * 1.2), "ink", size * 0.6)
        painter.text(right, top, text, size, "card", bold=True, align=CENTRE)


def _see_through(painter: Painter, name: str, opacity: float) -> QColor:
    colour = painter.colour(name)
    colour.setAlphaF(opacity)
    return colour


def paint_best_cuts(painter: Painter, shaken: ShakenCuts, feature: int, axis: Axis, plot: QRectF) -> None:
    """Paint where the best cut went: a line for each of a few shakes, or a band and piles for many."""
    xs = axis.xs(shaken.stability.cuts(feature))
    xs = xs[(plot.left() <= xs) & (xs <= plot.right())]
    if shaken.count <= FEW:
        for x in xs.tolist():
            painter.line(x, plot.top(), x, plot.bottom(), _see_through(painter, "accent", 0.3), 1.5, dashed=True)
    elif band := shaken.band(feature):
        left, right = axis.clamped(axis.x(band.low) - 3), axis.clamped(axis.x(band.high) + 3)
        painter.box(QRectF(left, plot.top(), right - left, plot.height()), _see_through(painter, "accent", 0.13))
        places, counts = np.unique((xs / 4).round() * 4, return_counts=True)
        tops = plot.bottom() - 2 - _TALLEST_PILE * counts / counts.max(initial=1)
        piles = [QLineF(x, plot.bottom(), x, top) for x, top in zip(places.tolist(), tops.tolist(), strict=True)]
        painter.lines(piles, "accent", 3.5)


def paint_latest_cut(painter: Painter, shaken: ShakenCuts, feature: int, axis: Axis, plot: QRectF) -> None:
    """Paint the best cut of the latest of a few shakes, with its name, over the real cut."""
    cut = shaken.stability.shakes[-1].cuts.get(feature)
    if shaken.count > FEW or cut is None or (x := axis.x(cut)) != axis.clamped(x):
        return
    painter.line(x, plot.top(), x, plot.bottom(), "accent", 2.5, dashed=True)
    text = _("shake {n}: ≤ {cut}", n=shaken.count, cut=shaken.node.data.cut_text(feature, cut))
    half = text_width(text, 12, True) / 2 + 8
    middle = min(max(x, plot.left() + half), plot.right() - half)
    painter.box(QRectF(middle - half, plot.bottom() - 20, 2 * half, 19), "accent", 9)
    painter.text(middle, plot.bottom() - 10.5, text, 12, "card", bold=True, align=CENTRE)
