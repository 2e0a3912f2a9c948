"""The tree, laid out so that no two nodes overlap and each parent stands over its children."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._scoring.tree import NodePath
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, Painter, elided, text_width
from entropy_gui._ui.widgets.count_row import CountRow

_FULL, _COMPACT = (66, 108), (40, 66)  # the height of a node, and of a level
_GAP, _MARGIN = 10, 7
_NARROWEST, _WIDEST = 104, 190
_READABLE = 0.3  # below this zoom, nodes are drawn as their class bars alone
_MOST_DRAWN = 3_000


def full_height(depth: int) -> float:
    return _FULL[0] + depth * _FULL[1]


class TreeFigure:
    def __init__(self, tree: TreeStats, hidden: bool, compact: bool = False) -> None:
        """Compact nodes, for a low view, have counts and entropy on one line."""
        self.tree, self.hidden, self.compact = tree, hidden, compact
        self._height, self._level = _COMPACT if compact else _FULL
        self._entropy_width = text_width("H 0.00", 12) + 14 if compact else 0
        self._paths = [tree.flat.path(node) for node in tree.flat.depth_first()]
        self._numbers = dict(zip(self._paths, tree.flat.depth_first(), strict=True))
        sample = self._paths[:200]
        needed = [
            max(
                text_width(self._title(p), 13, True) + 34,
                self._counts(self._numbers[p], 4).width + 20 + self._entropy_width,
            )
            for p in sample
        ]
        needed += [
            text_width(self.tree.data.branch_text(*self.tree.conditions(self._numbers[path])[-1]), 12) + 6
            for path in sample
            if path
        ]
        self._width = min(max(_NARROWEST, *needed), _WIDEST)
        self._xs = {
            path: (i + 0.5) * (self._width + _GAP)
            for i, path in enumerate(p for p in self._paths if not tree.flat.branches[self._numbers[p]])
        }
        for path in reversed(self._paths):
            if branches := int(self.tree.flat.branches[self._numbers[path]]):
                self._xs[path] = (self._xs[*path, 0] + self._xs[*path, branches - 1]) / 2
        self._centres = np.array([(self._xs[path], len(path) * self._level + self._height / 2) for path in self._paths])
        size = len(tree.leaves) * (self._width + _GAP), tree.depth * self._level + self._height
        self.bounds = QRectF(0, 0, *size).adjusted(-_MARGIN, -_MARGIN, _MARGIN, _MARGIN)

    def rect(self, path: NodePath) -> QRectF:
        return QRectF(self._xs[path] - self._width / 2, len(path) * self._level, self._width, self._height)

    def _within(self, area: QRectF) -> list[NodePath]:
        reach = ((area.width() + self._width) / 2, (area.height() + self._height) / 2)
        inside = (abs(self._centres - (area.center().x(), area.center().y())) <= reach).all(axis=1)
        return [self._paths[i] for i in np.flatnonzero(inside)]

    def node_at(self, point: QPointF) -> NodePath | None:
        return next(iter(self._within(QRectF(point, point))), None)

    def _title(self, path: NodePath) -> str:
        split = self.tree.flat.nodes[self._numbers[path]].split
        return f"{self.tree.data.name_of(split.feature)}?" if split else self.tree.verdict(self._numbers[path])

    def _counts(self, node: int, most: int) -> CountRow:
        return CountRow.of(self.tree.sums[node], self.tree.data.classes, 12, most)

    def branch(self, path: NodePath) -> QPainterPath:
        """From the parent down to this node."""
        above, below = self.rect(path[:-1]), self.rect(path)
        start, end, fork = above.center().x(), below.center().x(), above.bottom() + (5 if self.compact else 11)
        line = QPainterPath()
        line.addPolygon(
            QPolygonF(
                [QPointF(start, above.bottom()), QPointF(start, fork), QPointF(end, fork), QPointF(end, below.top())]
            )
        )
        return line

    def paint(
        self,
        painter: Painter,
        area: QRectF,
        zoom: float = 1,
        current: NodePath | None = None,
        hot: NodePath | None = None,
        trail: NodePath | None = None,
    ) -> None:
        """Only what lies in `area`. `trail` is the way that a row takes."""
        shown = self._within(area.adjusted(0, 0, 0, self._level))
        if len(shown) > _MOST_DRAWN and area != self.bounds:
            shown = sorted(shown, key=len)[:_MOST_DRAWN]
        linked = {path[:depth] for path in shown for depth in range(max(1, len(path) - 1), len(path) + 1)}
        for path in shown:  # a branch may cross the view on its way to a node outside it
            if branches := int(self.tree.flat.branches[self._numbers[path]]):
                linked |= {(*path, 0), (*path, branches - 1)}
        for path in linked - {()}:
            painter.path(self.branch(path), "faint", max(1.5, 1 / zoom))
        on_trail = [trail[:depth] for depth in range(len(trail) + 1)] if trail is not None else []
        for path in on_trail[1:]:
            painter.path(self.branch(path), "accent", max(3.5, 2 / zoom))
        for path in shown:
            if zoom < _READABLE:
                self._paint_bar(painter, self._numbers[path], self.rect(path))
            else:
                self._paint_node(painter, path, path == current, path == hot or path in on_trail)

    def _paint_bar(self, painter: Painter, node: int, rect: QRectF) -> None:
        classes, x, total = self.tree.data.classes, rect.left(), self.tree.weights[node] or 1
        painter.box(rect, "rule")
        for k in classes.order:
            if width := rect.width() * self.tree.sums[node][k] / total:
                painter.box(QRectF(x, rect.top(), width, rect.height()), painter.look.mark_colour(classes.marks[k]))
                x += width

    def _paint_node(self, painter: Painter, path: NodePath, current: bool, highlighted: bool) -> None:
        node, rect = self._numbers[path], self.rect(path)
        middle = rect.center().x()
        if path:
            rule = elided(
                self.tree.data.branch_text(*self.tree.conditions(self._numbers[path])[-1]), self._width + 4, 12
            )
            half = text_width(rule, 12) / 2 + 3
            y = rect.top() - (11 if self.compact else 16)
            painter.box(QRectF(middle - half, y - 8, 2 * half, 16), "card")
            painter.text(middle, y, rule, 12, "accent" if highlighted else "ink", align=CENTRE)
        mark = self.tree.data.classes.marks[self.tree.verdicts[node]]
        colour = painter.look.mark_colour(mark)
        outline, width = (
            ("accent", 3 if current else 1.8)
            if current or highlighted
            else ("faint" if self.tree.flat.nodes[node].split else colour, 1.2)
        )
        title_y = rect.top() + (10 if self.compact else 13)
        title = elided(self._title(path), self._width - 30, 13, True)
        if self.tree.flat.nodes[node].split:
            painter.box(rect, "card", 7, outline, width)
            painter.text(middle, title_y, title, 13, bold=True, align=CENTRE)
        else:
            painter.path(_basket_shape(rect), outline, width, mix(painter.colour("card"), colour, 0.1))
            painter.mark(mark, middle - text_width(title, 13, True) / 2 - 2, title_y, 11)
            painter.text(middle + 8, title_y, title, 13, bold=True, align=CENTRE)
        self._paint_bar(
            painter, node, QRectF(rect.left() + 10, title_y + 9, self._width - 20, 3 if self.compact else 5)
        )
        rows = [self._counts(node, most) for most in (6, 4, 3, 2)]
        counts = next((row for row in rows if row.width <= self._width - 14 - self._entropy_width), rows[-1])
        entropy = (
            "?"
            if self.hidden
            else figure(float(self.tree.criterion.impurity(self.tree.sums[node])), 2 if self.compact else 4)
        )
        if self.compact:
            left = middle - (counts.width + self._entropy_width - 8) / 2
            counts.paint(painter, left, rect.top() + 29)
            painter.text(left + counts.width + 6, rect.top() + 29, f"H {entropy}", 12, "soft")
        else:
            counts.paint(painter, middle, rect.top() + 39, CENTRE)
            painter.text(middle, rect.top() + 55, f"H = {entropy}", 12, "soft", align=CENTRE)


def _basket_shape(rect: QRectF) -> QPainterPath:
    left, right, bottom = rect.left(), rect.right(), rect.bottom()
    shape = QPainterPath(rect.topLeft())
    shape.lineTo(rect.topRight())
    shape.lineTo(right - 5, bottom - 14)
    shape.quadTo(right - 6, bottom, right - 20, bottom)
    shape.lineTo(left + 20, bottom)
    shape.quadTo(left + 6, bottom, left + 5, bottom - 14)
    shape.closeSubpath()
    return shape
