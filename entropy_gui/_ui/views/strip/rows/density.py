"""Draw bars of each class along the strip, where the marks are too many to draw."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.axis import Axis, short_number

_BIN_WIDTH, _WIDEST_BIN = 6, 16
_THINNEST_BAR = 4
_MAX_LANES, _LOWEST_LANE = 5, 16
_RARE = 0.15  # beside the tallest bar, a class whose bars are all below this share could not be read


def _lanes_fit(classes: int, room: QRectF) -> bool:
    return classes <= 2 or (classes <= _MAX_LANES and room.height() / classes >= _LOWEST_LANE)


def _counts_between(analysis: Analysis, edges: Floats) -> Sums:
    if analysis.line is not None:
        return analysis.line.sums_between(analysis.line.positions(edges))
    assert analysis.arrangement is not None
    counts = analysis.arrangement.sums
    running = np.vstack([np.zeros(counts.shape[1]), counts.cumsum(axis=0)])
    between: Sums = np.diff(running[np.clip(np.floor(edges) + 1, 0, len(counts)).astype(np.intp)], axis=0)
    return between


class ClassDensity(Frozen, eq=False):
    lefts: Floats
    width: float
    counts: Sums  # bars × classes, in the order that classes are shown
    marks: list[int]
    room: QRectF
    side_by_side: bool

    @classmethod
    def of(cls, analysis: Analysis, axis: Axis, room: QRectF, shown: Floats | None) -> "ClassDensity":
        """Return the density along the axis. If the values in `shown` are few, each gets a bar of its own."""
        order, categorical = analysis.data.classes.order, analysis.arrangement is not None
        centres = axis.xs(shown) if shown is not None else np.empty(0)
        gap = float(np.diff(centres).min(initial=room.width() / 2))
        if shown is not None and len(shown) and gap >= (2 if categorical else _THINNEST_BAR):
            width = min(gap * 0.8, 90.0 * len(order) if categorical else 48.0)
            lefts, edges = centres - width / 2, np.append(axis.span[0], shown)
        else:
            sparse = min(
                room.width() / math.sqrt(4 * max(analysis.node_data.size, 1)), _WIDEST_BIN
            )  # few rows need wide bins
            xs = np.linspace(room.left(), room.right(), int(room.width() // max(_BIN_WIDTH, sparse)) + 1)
            lefts, width, edges = xs[:-1], xs[1] - xs[0] - 1, axis.values(xs)
        counts = _counts_between(analysis, edges)[:, order]
        tallest = counts.max(axis=0, initial=0)
        has_rare_class = ((tallest > 0) & (tallest < _RARE * tallest.max())).any()
        side_by_side = (
            categorical and width >= 16 * len(order) and not (has_rare_class and _lanes_fit(len(order), room))
        )
        return cls(
            lefts,
            width,
            counts,
            [analysis.data.classes.marks[k] for k in order],
            room,
            side_by_side,
        )

    @classmethod
    def of_one(cls, analysis: Analysis, counts: Sums, room: QRectF) -> "ClassDensity":
        """Return bars for one block's classes, side by side."""
        classes = analysis.data.classes
        marks, side_by_side = [classes.marks[k] for k in classes.order], len(classes.order) <= _MAX_LANES
        return cls(np.array([room.left()]), room.width(), counts[None, classes.order], marks, room, side_by_side)

    @property
    def in_lanes(self) -> bool:
        """Tell whether each class has a lane and a scale of its own, so that a rare one shows its shape too."""
        return not self.side_by_side and _lanes_fit(len(self.marks), self.room)

    def _paint_bars(
        self, painter: Painter, k: int, lefts: Floats, width: float, floors: Floats, heights: Floats
    ) -> list[QRectF]:
        plot, sizes = (
            self.room.adjusted(0, -8, 0, 8),
            zip(lefts.tolist(), floors.tolist(), heights.tolist(), strict=True),
        )
        bars = [QRectF(x, y - height, width, height).intersected(plot) for x, y, height in sizes if height]
        painter.boxes(bars, mix(painter.colour("card"), painter.look.mark_colour(self.marks[k]), 0.8))
        return bars

    def _heights(self, k: int, tallest: float, reach: float) -> Floats:
        """Return the heights of a class's bars. Even a single row gets a visible bar."""
        return np.where(self.counts[:, k] > 0, np.maximum(self.counts[:, k] / (tallest or 1) * reach, 1.5), 0)

    def _paint_lanes(self, painter: Painter) -> None:
        room, height = self.room, self.room.height() / len(self.marks)
        for k, tallest in enumerate(self.counts.max(axis=0, initial=0).tolist()):
            floor, reach = room.top() + (k + 1) * height, height - 4
            painter.line(room.left(), floor, room.right(), floor, "rule")
            painter.mark(self.marks[k], 11, floor - reach / 2, min(11, max(reach, 6)))
            peak = short_number(float(f"{tallest:.2g}") if tallest % 1 or tallest >= 1e4 else tallest)
            painter.text(room.left() - 4, floor - reach + 4, peak, 11, "soft", align=RIGHT)
            floors = np.full(len(self.lefts), floor)
            self._paint_bars(painter, k, self.lefts, self.width, floors, self._heights(k, tallest, reach))

    def paint(self, painter: Painter) -> None:
        if self.in_lanes:
            self._paint_lanes(painter)
            return
        floors, each, reach = (
            np.full(len(self.lefts), self.room.bottom()),
            self.width / len(self.marks),
            self.room.height(),
        )
        for k, mark in enumerate(self.marks):
            if self.side_by_side:
                heights = self._heights(k, self.counts.max(initial=0), reach - 20)
                bars = self._paint_bars(painter, k, self.lefts + k * each + 2, each - 4, floors, heights)
                painter.marks(mark, [(bar.center().x(), bar.top() - 11) for bar in bars if bar.width() > 8], 12)
            else:
                heights = self.counts[:, k] / (self.counts.sum(axis=1).max(initial=0) or 1) * reach
                self._paint_bars(painter, k, self.lefts, self.width, floors, heights)
                floors = floors - heights
