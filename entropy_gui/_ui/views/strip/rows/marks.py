"""Place the marks so that none hides another."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._scoring.arrays import Floats, Indices, Mask
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.strip.axis import Axis

MAX_MARKS = 2_000
_PITCHES = (64, 56, 48, 42, 36, 30, 25, 21, 18, 15, 13, 11, 9, 8, 7, 6)  # the room that one mark takes
_SMALLEST_SCALE = 0.25


class Marks(Frozen, eq=False):
    rows: Indices
    marks: NDArray[np.intp]
    xs: Floats
    ys: Floats
    pitch: float
    piled: bool  # equal values stand several abreast
    scales: Floats  # of each mark's size, by its weight

    def joined(self, other: "Marks") -> "Marks":
        """Return both sets of marks as one, for finding and highlighting them."""
        rows, marks, xs, ys, scales = (
            np.append(getattr(self, name), getattr(other, name)) for name in ("rows", "marks", "xs", "ys", "scales")
        )
        return Marks(rows, marks, xs, ys, min(self.pitch, other.pitch), self.piled, scales)

    def where(self, chosen: Mask) -> "Marks":
        """Return some of the marks, in their places."""
        xs, ys = self.xs[chosen], self.ys[chosen]
        return Marks(self.rows[chosen], self.marks[chosen], xs, ys, self.pitch, self.piled, self.scales[chosen])

    def at(self, x: float, y: float) -> int | None:
        distances = np.maximum(abs(self.xs - x), abs(self.ys - y))
        return int(distances.argmin()) if len(distances) and distances.min() <= max(self.pitch * 0.45, 4) else None

    def paint(self, painter: Painter) -> None:
        size = self.pitch * (0.62 if self.pitch > 40 else 0.72)
        for mark, scale in sorted(set(zip(self.marks.tolist(), self.scales.tolist(), strict=True))):
            own = (self.marks == mark) & (self.scales == scale)
            painter.marks(mark, zip(self.xs[own].tolist(), self.ys[own].tolist(), strict=True), size * scale)


def weight_scales(analysis: Analysis, rows: Indices) -> Floats:
    """Return each mark's scale. Its area is in proportion to its weight, down to a size that can still be seen."""
    node = analysis.node_data
    if node.sample.weights is None or not len(rows):
        return np.ones(len(rows))
    return np.asarray(
        np.maximum(np.sqrt(node.sample.weights_of(rows) / node.sample.weights.max()), _SMALLEST_SCALE).round(2)
    )


def _lanes(xs: Floats, pitch: float) -> Indices:
    """Return the first lane that is free at each place. This needs no more lanes than marks overlap."""
    ends: list[float] = []
    lanes = []
    for x in xs.tolist():
        lane = next((i for i, end in enumerate(ends) if end <= x), len(ends))
        ends[lane : lane + 1] = [x + pitch]
        lanes.append(lane)
    return np.array(lanes, dtype=np.intp)


def _place(xs: Floats, room: QRectF, categorical: bool, cell: float) -> tuple[Floats, Floats, float, bool] | None:
    """Return the largest marks that fit: in lanes at their true places, or as one pile for each value."""
    centres, firsts, counts = np.unique(xs, return_index=True, return_counts=True)
    pile = np.repeat(np.arange(len(centres)), counts)
    rank = np.arange(len(xs)) - firsts[pile]
    spare = min(cell, np.diff(centres).min(initial=np.inf)) * (0.9 if categorical else 0.72)
    for pitch in _PITCHES:
        high, wide = int(room.height() // pitch), int(spare // pitch)
        if high < 1 or (categorical and pitch > 48):
            continue
        overlap = (xs.searchsorted(xs + pitch) - np.arange(len(xs))).max()
        # Different values share one lane while that keeps their marks large, so that their order reads at a glance.
        if not categorical and overlap <= (high if pitch <= 21 else min(high, counts.max())):
            lanes = _lanes(xs, pitch)
            from_middle = (lanes + 1) // 2 * np.where(lanes % 2, -1, 1) + (0 if overlap % 2 else 0.5)
            return xs, room.center().y() + from_middle * pitch, pitch, False
        if counts.max() <= high * wide and (categorical or counts.max() > high):
            abreast = -(-counts // high)
            abreast = (
                np.maximum(abreast, np.minimum(wide, np.ceil(np.sqrt(counts)))).astype(np.intp)
                if categorical
                else abreast
            )
            levels = -(-counts // abreast)
            across, up = rank % abreast[pile] - (abreast[pile] - 1) / 2, rank // abreast[pile] - (levels[pile] - 1) / 2
            return xs + across * pitch, room.center().y() + up * pitch, pitch, True
    return None


def positions(analysis: Analysis, rows: Indices) -> Floats:
    """Return where the rows stand on the scale, with NaN for a blank."""
    values = analysis.column.values[rows]
    if analysis.arrangement is None:
        return values
    places = analysis.arrangement.place_of[values]
    return np.where(places < 0, np.nan, places)


def visible_rows(analysis: Analysis, axis: Axis) -> Indices | None:
    """Return the rows that are in view, or None if they are too many to draw one by one."""
    (low, high), rows = axis.span, analysis.node_data.rows
    if analysis.line and np.diff(analysis.line.positions([low, high]))[0] > MAX_MARKS:
        return None
    if analysis.arrangement and axis.zoom == (0, 1) and len(rows) - analysis.profile.blank_rows > MAX_MARKS:
        return None
    places = positions(analysis, rows)
    rows = rows[(places > low) & (places <= high)]
    return rows if len(rows) <= MAX_MARKS else None


def _marks_of(analysis: Analysis, rows: Indices) -> NDArray[np.intp]:
    marks: NDArray[np.intp] = np.array(analysis.data.classes.marks)[analysis.data.classes.of_row[rows]]
    return marks


def lay_pile(analysis: Analysis, rows: Indices, room: QRectF) -> Marks | None:
    rows = rows[_marks_of(analysis, rows).argsort(kind="stable")]
    placed = _place(np.full(len(rows), room.center().x()), room, True, room.width())
    return Marks(rows, _marks_of(analysis, rows), *placed, weight_scales(analysis, rows)) if placed else None


def lay_marks(analysis: Analysis, axis: Axis, room: QRectF, rows: Indices) -> Marks | None:
    (low, high), xs, marks = axis.span, axis.xs(positions(analysis, rows)), _marks_of(analysis, rows)
    if not len(rows):
        return Marks(rows, marks, xs, xs, _PITCHES[2], False, xs)
    order = np.lexsort((rows, marks, xs))
    categorical = analysis.arrangement is not None
    edge = 2 * min(xs.min() - room.left(), room.right() - xs.max()) + 24
    placed = _place(xs[order], room, categorical, min(edge, axis.width / (high - low) if categorical else room.width()))
    return Marks(rows[order], marks[order], *placed, weight_scales(analysis, rows[order])) if placed else None
