"""Paint the rows in the plane: a mark each or, where they are many, their density."""

import math

import numpy as np
from msgspec.structs import astuple
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._scoring.arrays import Floats, Indices, Mask, add_up, is_blank, run_starts
from entropy_gui._scoring.sample import Sample
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.plane.axis import PlaneAxis
from entropy_gui._ui.views.plane.colours import kind_colours, outcome_range, shades

MAX_MARKS = 2_000
_MAX_MERGED = 30_000  # more rows are not searched for those that coincide
_STRIDES = (0.7548776662466927, 0.5698402909980532)  # multiples of these fill a square evenly (Roberts's R₂)


class Points(Frozen, eq=False):
    """Points are the rows that are in view, or the marks that they make."""

    rows: Indices
    xs: Floats
    ys: Floats
    kinds: Indices  # the class, or the shade of a measured target
    held_out: Mask
    weights: Floats

    @classmethod
    def of(cls, data: Dataset, training: Sample, held_out: Sample, axes: tuple[PlaneAxis, PlaneAxis]) -> "Points":
        rows = np.append(training.rows, held_out.rows)
        values = [axis.column.values.take(rows) for axis in axes]
        # Rows in slots along both axes fill their cell from its middle. Others may be neighbours without being equal.
        in_cells = len(rows) <= MAX_MARKS and all(axis.levels is not None for axis in axes)
        turns = _turns(values) if in_cells else np.arange(len(rows))
        xs, ys = (
            axis.places(cells, np.modf(turns * stride + 0.5)[0] - 0.5 if axis.scatters else np.empty(0))
            for axis, cells, stride in zip(axes, values, _STRIDES, strict=True)
        )
        outcomes = data.outcomes.take(rows)
        kinds = shades(outcomes, outcome_range(data)) if data.measure else outcomes.astype(np.intp)
        weights = np.append(training.each_weight, held_out.each_weight)
        points = cls(rows, xs, ys, kinds, np.arange(len(rows)) >= len(training), weights)
        unseen = np.isnan(xs + ys)
        return points.take(np.flatnonzero(~unseen)) if unseen.any() else points

    def take(self, places: Indices) -> "Points":
        return Points(*(each.take(places) for each in astuple(self)))

    def merged(self) -> tuple["Points", Indices]:
        """Merge equal rows into one mark, so that they do not hide each other.

        Return the marks and their row counts.
        """
        keys = (self.xs, self.ys, self.kinds, self.held_out)
        order = np.lexsort(keys)
        starts = np.logical_or.reduce([run_starts(key.take(order)) for key in keys])
        groups, first = starts.cumsum() - 1, self.take(order[starts])
        weights = add_up(groups, self.weights.take(order), len(first.rows))
        return Points(first.rows, first.xs, first.ys, first.kinds, first.held_out, weights), np.bincount(groups)


def _turns(values: list[Floats]) -> Indices:
    """Return how many rows with the same two values come before each."""
    keys = [np.where(is_blank(cells), np.inf, cells) for cells in values]
    order, places = np.lexsort(keys), np.arange(len(keys[0]))
    starts = np.logical_or.reduce([run_starts(key.take(order)) for key in keys])
    turns = np.empty_like(places)
    turns[order] = places - np.maximum.accumulate(places * starts)
    return turns


def paint_mark(painter: Painter, mark: int | QColor, x: float, y: float, size: float, held_out: bool) -> None:
    """Paint a class's mark, or a dot of a colour. A held-out row's mark is small, and sits in a box."""
    if held_out:
        half = size * 0.62 + 0.5
        painter.box(QRectF(x - half, y - half, 2 * half, 2 * half), "card", half * 0.35, "soft", 0.9)
        size *= 0.74
    if isinstance(mark, QColor):
        painter.dot(x, y, size * 0.46, mark, None)
    else:
        painter.mark(mark, x, y, size)


class PlaneMarks:
    def __init__(self, data: Dataset, points: Points, counts: Indices, area: QRectF) -> None:
        self._data, self.points, self.counts = data, points, counts
        weights = points.weights
        usual = min(max(0.26 * math.sqrt(area.width() * area.height() / max(len(weights), 1)), 6), 16)
        self.vary = bool(len(weights)) and bool(weights.min() < weights.max())
        ratios = np.sqrt(weights / np.median(weights)) if self.vary else np.ones(len(weights))
        self.sizes: Floats = np.maximum(
            ratios * min(usual, (34 if data.weight else 2 * usual) / ratios.max(initial=1)), 4.5
        )

    def at(self, point: QPointF) -> int | None:
        distances = np.hypot(self.points.xs - point.x(), self.points.ys - point.y())
        near = np.flatnonzero(distances <= self.sizes / 2 + 2)
        return int(near[distances[near].argmin()]) if len(near) else None

    def count_under(self, rect: QRectF) -> int:
        across = abs(self.points.xs - rect.center().x()) < (rect.width() + self.sizes) / 2
        return int((across & (abs(self.points.ys - rect.center().y()) < (rect.height() + self.sizes) / 2)).sum())

    def paint(self, painter: Painter) -> None:
        points, data = self.points, self._data
        kinds = kind_colours(painter.look, data) if data.measure else data.classes.marks
        # Small marks lie on large ones, and no class lies on top of the others.
        for i in np.lexsort((points.rows * _STRIDES[0] % 1, -self.sizes, ~points.held_out)).tolist():
            paint_mark(painter, kinds[points.kinds[i]], points.xs[i], points.ys[i], self.sizes[i], points.held_out[i])


class PlaneDensity:
    """Many rows are shown as a grid of dots. A dot is deeper the more rows it holds, and has a random one's colour."""

    def __init__(self, data: Dataset, points: Points, area: QRectF) -> None:
        self._data, self._cell = data, min(max(round(math.sqrt(area.width() * area.height()) / 130), 4), 7)
        self._shape = height, width = int(area.height() / self._cell) + 1, int(area.width() / self._cell) + 1
        self._rect = QRectF(area.left(), area.top(), width * self._cell, height * self._cell)
        cells = ((points.ys - area.top()) / self._cell).astype(np.intp) * width
        cells += ((points.xs - area.left()) / self._cell).astype(np.intp)
        lots = 2 * (int(points.kinds.max()) + 1)
        weights = add_up(cells * lots + points.kinds * 2 + points.held_out, points.weights, height * width * lots)
        running = weights.reshape(-1, lots).cumsum(axis=1)
        totals = running[:, -1]
        drawn = (running > (totals * np.random.default_rng(0).random(len(totals)))[:, None]).argmax(axis=1)
        self._kinds, self._held_out = np.divmod(drawn, 2)
        least, most = np.quantile(totals[totals > 0], [0.05, 0.99])
        depths = np.log(totals.clip(least, most) / least) / math.log(max(most / least, 4))
        faintest = 0.6 if most < 20 * least else 0.3
        self._depths = np.where(totals > 0, faintest + (1 - faintest) * depths, 0)

    def count_under(self, rect: QRectF) -> int:
        """Return how many dots lie under the rectangle."""
        within = rect.translated(-self._rect.topLeft())
        left, top, right, bottom = (
            int(at / self._cell) for at in (within.left(), within.top(), within.right(), within.bottom())
        )
        return int(np.count_nonzero(self._depths.reshape(self._shape)[top : bottom + 1, left : right + 1]))

    def paint(self, painter: Painter) -> None:
        side = self._cell * min(math.ceil(painter.qt.deviceTransform().m11()), 3)
        steps = (np.arange(side) + 0.5) / side - 0.5
        radii = np.hypot(steps, steps[:, None])
        disc = ((0.52 - radii) * side + 0.5).clip(0, 1)
        stamps = np.array([disc, disc * ((radii - 0.3) * side + 0.5).clip(0, 1)], dtype=np.float32)
        alphas = (stamps[self._held_out] * (255 * self._depths).astype(np.float32)[:, None, None]).astype(np.uint32)
        colours = np.array([each.rgb() & 0xFFFFFF for each in kind_colours(painter.look, self._data)], dtype=np.uint32)
        dots = (alphas << 24 | colours[self._kinds][:, None, None]).astype(np.uint32)
        height, width = self._shape
        pixels = dots.reshape(height, width, side, side).swapaxes(1, 2).tobytes()
        painter.image(self._rect, QImage(pixels, width * side, height * side, QImage.Format.Format_ARGB32).copy())


def marks_or_density(data: Dataset, points: Points, area: QRectF) -> PlaneMarks | PlaneDensity:
    if len(points.rows) <= _MAX_MERGED:
        merged, counts = points.merged()
        if len(counts) <= MAX_MARKS:
            return PlaneMarks(data, merged, counts, area)
    return PlaneDensity(data, points, area)
