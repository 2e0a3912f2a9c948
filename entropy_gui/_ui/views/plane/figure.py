"""Paint the part of the plane that follows the tree: tinted regions, their borders, and the values of the cuts."""

from collections.abc import Iterable
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.analysis.regions import Border, Box, Partition, Region, RegionKind, top_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._sandbox.text.lists import listed
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.plane.colours import tints
from entropy_gui._ui.views.plane.frame import WHOLE, PlaneFrame
from entropy_gui._ui.views.plane.labels import lay_labels
from entropy_gui._ui.views.strip.drawing.cards import spread

_FEW_BORDERS = 8  # up to this many, each has a grip and its value
_PILL = 18  # its height
_REACH = 5  # of the pointer, to a border
_WIDTH, _HEIGHT = 820, 600


def _rect(corners: Iterable[float]) -> QRectF:
    left, right, top, bottom = corners
    return QRectF(left, top, right - left, bottom - top)


class PlaneFigure:
    def __init__(self, frame: PlaneFrame, sandbox: Sandbox, fitted: FittedTree | None, by_rate: bool = False) -> None:
        """Lay out the regions. While `fitted` is still None, tints are estimated and no number is shown."""
        self.frame, self.sandbox, self.fitted, self.by_rate = frame, sandbox, fitted, by_rate
        self.partition = partition = Partition.of(sandbox, frame.pair)
        self._corners, self._region_of = self._corners_of([region.box for region in partition.regions])
        self._ends, self._border_of = self._lay_borders()
        self._tinted_by = fitted or self._estimate()
        shown = ((partition.regions[i], _rect(each)) for i, each in self._large_parts())
        self.labels = lay_labels(frame, sandbox, partition, fitted, shown, by_rate)

    def _estimate(self) -> FittedTree:
        data, some = self.frame.data, self.frame.glance
        return FittedTree.of(self.partition.flat, data.values, data.outcomes, some, scorer_of(self.sandbox))

    def _corners_of(self, boxes: list[Box]) -> tuple[Floats, Indices]:
        """Return the left, right, top and bottom of each rectangle in view, and the box that it belongs to."""
        parts = [(*x, *y, i) for i, box in enumerate(boxes) for x, y in product(box[0].parts, box[1].parts)]
        spans, (across, upward) = np.array(parts).reshape(-1, 5), self.frame.axes
        corners = np.hstack([across.edges(spans[:, :2]), upward.edges(spans[:, 2:4])])
        seen = (corners[:, 0] < corners[:, 1]) & (corners[:, 2] < corners[:, 3])
        return corners[seen], spans[seen, 4].astype(np.intp)

    def _large_parts(self) -> list[tuple[int, list[float]]]:
        """Return the largest rectangle of each region, if it could hold a label."""
        widths, heights = np.diff(self._corners)[:, ::2].T
        large = np.flatnonzero((widths > 44) & (heights > 22))
        by_size = large[(widths * heights)[large].argsort()]
        return list({int(self._region_of[i]): self._corners[i].tolist() for i in by_size}.items())[::-1]

    def _lay_borders(self) -> tuple[Floats, Indices]:
        """Return the borders as rectangles without width or height, and the border that each belongs to."""
        ends, owners = [], []
        for axis in (0, 1):
            own, other = self.frame.axes[axis], self.frame.axes[1 - axis]
            borders = ((i, border) for i, border in enumerate(self.partition.borders) if border.axis == axis)
            parts = np.array([(b.value, b.value, *span, i) for i, b in borders for span in b.along.parts])
            parts = parts.reshape(-1, 5)
            at, along = own.edges(parts[:, :2]), other.edges(parts[:, 2:4])
            seen = (along[:, 0] < along[:, 1]) & (own.whole | ((own.low < at[:, 0]) & (at[:, 0] < own.high)))
            ends.append(np.hstack([along, at] if axis else [at, along])[seen])
            owners.append(parts[seen, 4].astype(np.intp))
        return np.vstack(ends), np.concatenate(owners)

    def rects_of(self, node: int) -> list[QRectF]:
        boxes = [self.partition.boxes[node]] if node in self.partition.boxes else []
        return [_rect(each) for each in self._corners_of(boxes)[0].tolist()]

    def line_of(self, border: Border) -> QLineF | None:
        """Return the longest piece of a border, if any is in view."""
        pieces = self._ends[self._border_of == self.partition.borders.index(border)].tolist()
        lines = [QLineF(left, top, right, bottom) for left, right, top, bottom in pieces]
        return max(lines, key=QLineF.length, default=None)

    def region_at(self, point: QPointF) -> Region | None:
        found = np.flatnonzero(self._distances(self._corners, point) == 0)
        return self.partition.regions[self._region_of[found[0]]] if len(found) else None

    def border_at(self, point: QPointF, selected: Border | None) -> Border | None:
        """Return the nearest border that can be dragged from this point, by its line, its grip or its value."""
        for border, _line, pill in self.pills([selected]):
            if pill.contains(point):
                return border
        distances = self._distances(self._ends, point)
        near = np.flatnonzero(distances <= _REACH)
        borders = (self.partition.borders[i] for i in self._border_of[near[distances[near].argsort()]])
        return next((border for border in borders if border.cut is not None), None)

    @staticmethod
    def _distances(corners: Floats, point: QPointF) -> Floats:
        (left, right, top, bottom), x, y = corners.T, point.x(), point.y()
        return np.asarray(np.hypot(np.clip(x, left, right) - x, np.clip(y, top, bottom) - y))

    def _pill_text(self, border: Border) -> str:
        return f"≤ {self.frame.data.cut_text(self.frame.pair[border.axis], border.value)}"

    def _with_handles(self, first: list[Border | None]) -> list[tuple[Border, QLineF]]:
        few = self.partition.borders if len(self.partition.borders) <= _FEW_BORDERS else []
        borders = dict.fromkeys(border for border in (*first, *few) if border and border.cut is not None)
        return [(border, line) for border in borders if (line := self.line_of(border)) is not None]

    def pills(self, first: list[Border | None]) -> list[tuple[Border, QLineF, QRectF]]:
        """Return the values of cuts, above the plane and to its right, as far as they have room."""
        plot, laid = self.frame.plot, list[tuple[Border, QLineF, QRectF]]()
        for axis, (start, end) in enumerate([(2, self.frame.width - 2), (plot.top() - 4, plot.bottom() + 9)]):
            own = [(border, line) for border, line in self._with_handles(first) if border.axis == axis]
            widths = {border: text_width(self._pill_text(border), 12, True) + 14 for border, _line in own}
            sizes = {border: (_PILL if axis else width) + 2 for border, width in widths.items()}
            while sum(sizes[border] for border, _line in own) > end - start:
                own.pop()
            own.sort(key=lambda each: each[1].y1() if each[0].axis else each[1].x1())
            centres = [line.y1() if axis else line.x1() for _border, line in own]
            places = spread(centres, [sizes[border] for border, _line in own], start, end)
            for (border, line), at in zip(own, places, strict=True):
                beside = min(plot.right() + 7, self.frame.width - widths[border] - 2)
                left, top = (beside, at + 1) if axis else (at + 1, plot.top() - _PILL - 6)
                laid.append((border, line, QRectF(left, top, widths[border], _PILL)))
        return laid

    def paint_regions(self, painter: Painter) -> None:
        regions, neutral = self.partition.regions, painter.look.neutral
        nodes = np.array([region.node for region in regions], dtype=np.intp)
        colours, places = tints(painter.look, self.frame.data, self._tinted_by, nodes, self.by_rate)
        undecided = self.sandbox.hidden or self.sandbox.root.split is None
        has_rates = self.frame.data.measure or (self.by_rate and self.frame.data.event is not None)
        grounds: dict[int, list[QRectF]] = {}
        hatched = []
        for i, corners in zip(self._region_of.tolist(), self._corners.tolist(), strict=True):
            kind = regions[i].kind
            # A region that is split elsewhere has no one verdict, but it has a rate. Left pale, it would look safe.
            plain = undecided or kind is RegionKind.SHARED or (kind is RegionKind.ELSEWHERE and not has_rates)
            grounds.setdefault(-1 if plain else places[i], []).append(_rect(corners))
            if kind is RegionKind.ELSEWHERE:
                hatched.append(_rect(corners))
        for place, rects in grounds.items():
            painter.boxes(rects, neutral if place < 0 else colours[place], sharp=True)
        for rect in hatched:
            painter.hatch(rect, "rule")
        across, upward = self.frame.axes
        painter.box(_rect((across.low, across.high, upward.low, upward.high)), None, 0, "rule")

    def paint_borders(self, painter: Painter, selected: Border | None = None, hot: Border | None = None) -> None:
        frame, count = self.frame, len(self.partition.borders)
        lines = [QLineF(left, top, right, bottom) for left, right, top, bottom in self._ends.tolist()]
        painter.lines(lines, "ink" if count <= 30 else "soft", 1.6 if count <= 30 else 1)
        if frame.handles and self.sandbox.path:
            for rect in self.rects_of(self.partition.flat.number(self.sandbox.path)):
                painter.box(rect, None, 0, "accent", 2.5)
        lit = {selected: "ink", hot: "accent"}
        for border, line, pill in self.pills([selected, hot]):
            colour = lit.get(border, "soft" if frame.handles else "ink")
            self._paint_leader(painter, border, line, pill, colour)
            painter.box(pill, colour, 9)
            painter.text(*pill.center().toTuple(), self._pill_text(border), 12, "card", bold=True, align=CENTRE)
        for border, line in self._with_handles([selected, hot]) if frame.handles else ():
            self._paint_grip(painter, border, line, lit.get(border, "soft"))
        for label in self.labels:
            label.paint(painter)
        self._paint_notes(painter)

    def _paint_leader(self, painter: Painter, border: Border, line: QLineF, pill: QRectF, colour: str) -> None:
        """Draw a line from a border to the edge of the plane, and on to its value."""
        plot = self.frame.plot
        if border.axis:
            painter.line(line.x2(), line.y2(), plot.right(), line.y2(), "faint", dashed=True)
            painter.line(plot.right(), line.y2(), pill.left() + 2, pill.center().y(), colour, 1.5)
        else:
            painter.line(line.x1(), line.y1(), line.x1(), plot.top(), "faint", dashed=True)
            x = min(max(line.x1(), pill.left() + 9), pill.right() - 9)
            painter.line(line.x1(), plot.top(), x, pill.bottom() - 1, colour, 1.5)

    @staticmethod
    def _paint_grip(painter: Painter, border: Border, line: QLineF, colour: str) -> None:
        if colour != "soft":
            painter.lines([line], colour, 2.5)
        if line.length() > 30:
            with painter.moved(line.center().x(), line.center().y(), turn=90 * border.axis):
                painter.box(QRectF(-4.5, -10, 9, 20), colour, 4)
                for offset in (-1.3, 1.3):
                    painter.line(offset, -4.5, offset, 4.5, "card", 1)

    def _paint_notes(self, painter: Painter) -> None:
        frame, others, x = self.frame, self.partition.other_features, 14.0
        title = frame.title_rects[0]
        y, end = title.center().y(), title.left() - 10
        if others:
            names = listed(map(frame.data.name_of, others), 3, _(", "))
            text = _("Hatched: the tree goes on by {features}", features=names)
            x += painter.text(x, y, text, 12, "best", most=end - x) + 12
        notes = list(frame.notes)
        while notes and text_width(" · ".join(notes), 12) > end - x:
            notes.pop()
        painter.text(x, y, " · ".join(notes), 12, "soft")

    def paint(self, painter: Painter) -> None:
        self.paint_regions(painter)
        self.frame.paint(painter)
        self.paint_borders(painter)


def plane_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox = analysis.sandbox
    pair = plane_features(sandbox, view.against)
    if pair is None:
        raise UserError(
            _("The plane needs two features that are numbers, dates or a few categories."),
            _("Export the strip or the tree instead."),
        )
    frame = PlaneFrame(sandbox, pair, WHOLE, _WIDTH, _HEIGHT, handles=False)
    figure = PlaneFigure(frame, sandbox, tree_stats_of(sandbox).fitted, tints_by_rate(sandbox, view))
    about = footer(analysis, of_node=False)
    if top := top_path(sandbox, pair):
        about += " · " + analysis.data.conditions_text(sandbox.root.conditions(top))

    def paint(painter: Painter) -> None:
        with painter.moved(0, 8):
            figure.paint(painter)
        painter.text(14, _HEIGHT + 22, about, 13, "soft", most=_WIDTH - 28)

    return Picture(_WIDTH, _HEIGHT + 42, paint, safe)
