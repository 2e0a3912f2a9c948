"""Where the marks go so that none hides another, or their density where they do not fit."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.routing import Rows
from entropy_gui._scoring.impurity import Counts, Floats
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.strip.axis import Axis

MOST_MARKS = 2_000
_PITCHES = (64, 56, 48, 42, 36, 30, 25, 21, 18, 15, 13, 11, 9, 8, 7, 6)  # the room that one mark takes
_BIN_WIDTH, _WIDEST_BIN = 6, 16
_THINNEST_BAR = 4
_MOST_LANES, _LOWEST_LANE = 5, 20


@dataclass(frozen=True, eq=False)
class Marks:
    rows: Rows
    marks: NDArray[np.intp]
    xs: Floats
    ys: Floats
    pitch: float
    piled: bool  # equal values stand several abreast

    def at(self, x: float, y: float) -> int | None:
        distances = np.maximum(abs(self.xs - x), abs(self.ys - y))
        return int(distances.argmin()) if len(distances) and distances.min() <= max(self.pitch * 0.45, 4) else None

    def paint(self, painter: Painter) -> None:
        for mark in np.unique(self.marks).tolist():
            own = self.marks == mark
            painter.marks(
                mark,
                zip(self.xs[own].tolist(), self.ys[own].tolist(), strict=True),
                self.pitch * (0.62 if self.pitch > 40 else 0.72),
            )


def _lanes(xs: Floats, pitch: float) -> Rows:
    """The first lane that is free at each place. This needs no more lanes than marks overlap."""
    ends: list[float] = []
    lanes = []
    for x in xs.tolist():
        lane = next((i for i, end in enumerate(ends) if end <= x), len(ends))
        ends[lane : lane + 1] = [x + pitch]
        lanes.append(lane)
    return np.array(lanes, dtype=np.intp)


def _place(xs: Floats, room: QRectF, categorical: bool, cell: float) -> tuple[Floats, Floats, float, bool] | None:
    """The largest marks that fit: in lanes at their true places, or as one pile for each value."""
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


def positions(analysis: Analysis, rows: Rows) -> Floats:
    """Where rows stand on the scale; NaN for a blank."""
    values = analysis.column.values[rows]
    if analysis.arrangement is None:
        return values
    places = analysis.arrangement.place_of[values]
    return np.where(places < 0, np.nan, places)


def _counts_between(analysis: Analysis, edges: Floats) -> Counts:
    if analysis.line is not None:
        return np.diff(analysis.line.up_to(edges), axis=0)
    assert analysis.arrangement is not None
    counts = analysis.arrangement.counts
    running = np.vstack([np.zeros(counts.shape[1], dtype=np.int64), counts.cumsum(axis=0)])
    between: Counts = np.diff(running[np.clip(np.floor(edges) + 1, 0, len(counts)).astype(np.intp)], axis=0)
    return between


def lay_marks(analysis: Analysis, axis: Axis, room: QRectF) -> Marks | None:
    low, high = axis.span
    if _counts_between(analysis, np.array([low, high])).sum() > MOST_MARKS:
        return None
    rows = np.concatenate(analysis.node_data.by_class)
    places = positions(analysis, rows)
    visible = (places > low) & (places <= high)
    rows, xs = rows[visible], axis.xs(places[visible])
    marks = np.array(analysis.data.classes.marks)[analysis.data.classes.of_row[rows]]
    if not len(rows):
        return Marks(rows, marks, xs, xs, _PITCHES[2], False)
    order = np.lexsort((rows, marks, xs))
    categorical = analysis.arrangement is not None
    edge = 2 * min(xs.min() - room.left(), room.right() - xs.max()) + 24
    placed = _place(xs[order], room, categorical, min(edge, axis.width / (high - low) if categorical else room.width()))
    return Marks(rows[order], marks[order], *placed) if placed else None


@dataclass(frozen=True, eq=False)
class Density:
    lefts: Floats
    width: float
    counts: Counts  # bars × classes, in the order that classes are shown
    marks: list[int]
    room: QRectF
    side_by_side: bool

    @classmethod
    def of(cls, analysis: Analysis, axis: Axis, room: QRectF, shown: Floats | None) -> "Density":
        """`shown` holds the visible values if they are few; each then gets a bar of its own."""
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
        return cls(
            lefts,
            width,
            counts,
            [analysis.data.classes.marks[k] for k in order],
            room,
            categorical and width >= 16 * len(order),
        )

    def paint(self, painter: Painter) -> None:
        room, classes = self.room, len(self.marks)
        crowded = classes > _MOST_LANES or (classes > 2 and room.height() / classes < _LOWEST_LANE)
        stacked = crowded and not self.side_by_side
        tallest = max(int((self.counts.sum(axis=1) if stacked else self.counts).max(initial=0)), 1)
        floors = np.full(len(self.lefts), room.bottom())
        for k, mark in enumerate(self.marks):
            lefts, width, reach = self.lefts, self.width, room.height()
            if self.side_by_side:
                lefts, width, reach = lefts + k * width / classes + 2, width / classes - 4, reach - 20
            elif not stacked:
                floors = np.full(len(lefts), room.top() + (k + 1) * reach / classes)
                reach = reach / classes - 4
                painter.line(room.left(), floors[0], room.right(), floors[0], "rule")
                painter.mark(mark, room.left() - 16, floors[0] - reach / 2, min(14, max(reach, 6)))
            heights = self.counts[:, k] / tallest * reach
            heights = (
                heights if stacked else np.where(self.counts[:, k] > 0, np.maximum(heights, 1.5), 0)
            )  # one row still shows
            bars = [
                QRectF(x, y - h, width, h)
                for x, y, h in zip(lefts.tolist(), floors.tolist(), heights.tolist(), strict=True)
                if h
            ]
            plot = room.adjusted(0, -8, 0, 8)
            bars = [bar.intersected(plot) for bar in bars]
            painter.boxes(bars, mix(painter.colour("card"), painter.look.mark_colour(mark), 0.8))
            if self.side_by_side:
                painter.marks(mark, [(bar.center().x(), bar.top() - 11) for bar in bars if bar.width() > 8], 12)
            floors = floors - heights if stacked else floors
