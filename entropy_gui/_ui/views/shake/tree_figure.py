"""Draw the user's tree and a few resampled ones side by side, each small enough to take in at a glance."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.shaking.gesture import PRESSES
from entropy_gui._sandbox.shaking.trees import ShakenTrees, feature_of
from entropy_gui._sandbox.shaking.words import recurrence_line
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._scoring.trees.tree import Cuts, Split
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.plane.colours import outcome_range, shade_colour, shades

_LINE_HEIGHT, _GAP, _CAPTION = 20, 8, 40
_CELL_WIDTH, _CELL_HEIGHT = 225, 170  # at least
_NAMED_WIDTH, _NARROWEST = 46, 4  # the room that a node needs for its name, and for each of its branches
_NAMED_STEP, _PLAIN_STEP = 56, 16  # from a node down to its children


class _SmallTree:
    """A node has its name where there is room. Further down, only the shape of the tree is drawn."""

    def __init__(self, data: Dataset, tree: FittedTree, cell: QRectF, own_root: int | None, is_own: bool) -> None:
        self._is_own, self._ground = is_own, "wash" if is_own else "card"
        self._data, self._tree, self._flat, self._cell, self._own_root = data, tree, tree.flat, cell, own_root
        self._names = [data.name_of(feature) for feature in data.features]
        self._leaves = tree.with_all_below((tree.flat.branches == 0).astype(np.float64))
        self._outcomes = outcome_range(data) if data.measure else (0.0, 0.0)
        room = cell.height() - _CAPTION - 14
        self._named_levels = max(min(int(room // _NAMED_STEP), 3), 1)
        self._step = min(max(room / max(len(tree.flat.levels) - 1, 1), 44), _NAMED_STEP + 10)

    def paint(self, painter: Painter, caption: str) -> None:
        cell, is_own = self._cell, self._is_own
        painter.box(cell, "wash" if is_own else None, 8, None if is_own else "rule")
        painter.text(cell.left() + 9, cell.top() + 13, caption, 12, "ink" if is_own else "soft", bold=is_own)
        self._paint_node(painter, 0, cell.left() + 5, cell.width() - 10, cell.top() + _CAPTION, depth=0)

    def _paint_node(self, painter: Painter, node: int, left: float, width: float, y: float, depth: int) -> None:
        x, split, children = left + width / 2, self._flat.nodes[node].split, self._flat.children(node)
        if split is None:
            self._paint_leaf(painter, node, x, y, min(max(width * 0.7, 4), 12))
            return
        is_named = width >= _NAMED_WIDTH and depth < self._named_levels
        below = y + (self._step if is_named else _PLAIN_STEP)
        if below > self._cell.bottom() - 10 or width < _NARROWEST * len(children):
            painter.line(x, y, x, y + 9, "faint", 1.2, dashed=True)  # the tree goes on
        else:
            # A larger branch gets more room, but not so much that a small one loses its label.
            shares = self._leaves[list(children)] ** 0.4
            edges = (left + width * np.append(0, shares.cumsum()) / shares.sum()).tolist()
            for branch, child in enumerate(children):
                start, room = edges[branch], edges[branch + 1] - edges[branch]
                painter.line(x, y, start + room / 2, below - (9 if is_named else 0), "faint", 1.2)
                self._paint_node(painter, child, start, room, below, depth + 1)
                if is_named and room >= 30:
                    self._paint_branch(painter, split, branch, start + room / 2, below - 19, room)
        if is_named:
            self._paint_name(painter, split.feature, x, y, width, is_root=node == 0)

    def _paint_branch(self, painter: Painter, split: Split, branch: int, x: float, y: float, room: float) -> None:
        """Label a branch. A single cut is named once, and a number is left out rather than shortened."""
        text = self._data.branch_text(split, branch)
        if isinstance(split, Cuts) and (branch == len(split.cuts) == 1 or text_width(text, 11) > room + 12):
            return
        room += 14 if isinstance(split, Cuts) else 0
        half = min(text_width(text, 11), room - 2) / 2
        painter.box(QRectF(x - half, y - 6, 2 * half, 13), self._ground)
        painter.text(x, y, text, 11, "soft", align=CENTRE, most=room - 2)

    def _paint_name(self, painter: Painter, feature: int, x: float, y: float, room: float, is_root: bool) -> None:
        name, size = self._data.name_of(feature), 13 if is_root else 11
        is_other = is_root and feature != self._own_root
        half = min(text_width(name, size, is_root) + 10, room - 2) / 2
        box = QRectF(x - half, y - 10, 2 * half, 20)
        painter.box(box, "notice" if is_other else "card", 5, "best" if is_other else "faint")
        colour = "best" if is_other else "ink"
        painter.text(x, y, name, size, colour, bold=is_root, align=CENTRE, most=room - 6, among=self._names)

    def _paint_leaf(self, painter: Painter, node: int, x: float, y: float, size: float) -> None:
        prediction = self._tree.predictions[[node]]
        if self._data.measure:
            shade = int(shades(prediction[:, 0], self._outcomes)[0])
            painter.dot(x, y, size / 2, shade_colour(painter.look, shade), None)
        else:
            verdict = int(majority(prediction, self._data.tie_winner)[0])
            painter.marks(self._data.classes.marks[verdict], [(x, y)], size)


def _cells(area: QRectF) -> list[QRectF]:
    """Divide the area into cells for at most six trees, row by row."""
    across = min(max(int(area.width() // _CELL_WIDTH), 2), 3)
    down = min(max(int(area.height() // _CELL_HEIGHT), 1), 2)
    width, height = (area.width() - _GAP) / across, area.height() / down
    return [
        QRectF(area.left() + _GAP + i * width, area.top() + _GAP + j * height, width - _GAP, height - _GAP)
        for j in range(down)
        for i in range(across)
    ]


def paint_trees(painter: Painter, area: QRectF, data: Dataset, shaken: ShakenTrees, shakes: int) -> None:
    """Paint the line on what recurs, the user's tree, and the resampled trees that this press has brought."""
    first_line, *rest = wrap_prose(recurrence_line(data, shaken), area.width() - 24, 14)
    for line in filter(None, [first_line, " ".join(rest)]):
        painter.text(area.left() + 12, area.top() + 12, line, 14, most=area.width() - 24)
        area = area.adjusted(0, _LINE_HEIGHT, 0, 0)
    own_cell, *cells = _cells(area)
    own_root = feature_of(shaken.own.flat.nodes[0])
    _SmallTree(data, shaken.own, own_cell, own_root, is_own=True).paint(painter, _("Your tree"))
    pages = math.ceil(len(shaken.trees) / len(cells))
    first = sum(count < shakes for count in PRESSES) % pages * len(cells)
    for number, (tree, cell) in enumerate(zip(shaken.trees[first:], cells, strict=False), first + 1):
        _SmallTree(data, tree, cell, own_root, is_own=False).paint(painter, _("Shake {n}", n=number))
