"""Draw the tree as a sieve. The table's marks wait above it, and fall down its branches into a row of baskets."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.pouring import marks_to_pour
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._sandbox.text.trace import values_of
from entropy_gui._scoring.arrays import Mask
from entropy_gui._ui.theme.painter import CENTRE, Painter, elided, text_width
from entropy_gui._ui.views.tree.drawing.cards import basket_shape
from entropy_gui._ui.views.tree.drawing.figure import Figure, Highlights
from entropy_gui._ui.views.tree.drawing.rates import NodeRates

_NARROWEST_SLOT, _WIDEST_SLOT = 78, 170  # for each basket
_LOWEST_LEVEL, _HIGHEST_LEVEL = 52, 104
_QUESTION, _LOWEST_BASKET, _CAPTIONS, _NOTE = 24, 48, 42, 20
_FALL = 0.3  # the share of the whole pouring for which one mark is on its way


class _FallingMark(Frozen, eq=False):
    shape: int
    basket: int  # an entry
    route: QPainterPath  # from its place above the tree to its place in the basket
    start: float  # when it sets off, as a share of the whole pouring
    sizes: tuple[float, float]  # at the two ends of its route


def _grid(count: int, box: QRectF, largest: float) -> tuple[list[QPointF], float]:
    """Return places that fill a box from the bottom up, as far apart as they can be, and their distance."""
    pitch = largest
    while pitch > 2 and (box.width() // pitch) * (box.height() // pitch) < count:
        pitch -= 1
    abreast = max(min(int(box.width() // pitch), count), 1)
    offsets = [QPointF(i % abreast - (abreast - 1) / 2, -(i // abreast + 0.5)) for i in range(count)]
    return [QPointF(box.center().x(), box.bottom()) + offset * pitch for offset in offsets], pitch


def _unfolded_to_fit(rates: NodeRates, room: QSizeF) -> Mask:
    """Unfold the splits that tell most, while the baskets fit. A folded branch has one basket for all its rows."""
    entries, most_baskets = rates.entries, int(room.width() // _NARROWEST_SLOT)
    most_levels = (room.height() - _LOWEST_BASKET - _CAPTIONS - 2 * _NOTE) // _LOWEST_LEVEL
    for most in range(2 * most_baskets, 0, -1):
        shown = entries.shown(unfolded := entries.unfolded_within(most))
        baskets = np.count_nonzero(~unfolded[shown] | (entries.branches[shown] == 0))
        if baskets <= most_baskets and entries.depths[shown].max() <= most_levels:
            return unfolded
    return entries.unfolded_within(0)


class Sieve(Figure):
    def __init__(self, rates: NodeRates, room: QSizeF, symbol: str, hidden: bool) -> None:
        """Lay the sieve out. `symbol` stands for the impurity, such as H."""
        unfolded = _unfolded_to_fit(rates, room)
        super().__init__(rates, unfolded, rates.entries.shown(unfolded))
        self._symbol, self._hidden, self._poured = symbol, hidden, marks_to_pour(rates.entries.tree)
        self._baskets = [e for e in self.shown.tolist() if self.is_folded(e) or not self.entries.branches[e]]
        self._slot = min(max((room.width() - 8) / len(self._baskets), _NARROWEST_SLOT), _WIDEST_SLOT)
        self._rects: dict[int, QRectF] = {}
        self._spans: dict[int, float] = {}  # the width of the baskets under each entry
        self._lay_out(room)
        self._marks = self._falling_marks()

    def _lay_out(self, room: QSizeF) -> None:
        entries, depth = self.entries, max(int(self.entries.depths[self.shown].max()), 1)
        width = max(self._slot * len(self._baskets), room.width() - 2)
        free = room.height() - _NOTE - _CAPTIONS - 4
        waiting = min(max(free * 0.14, 20), 64)
        level = min(max((free - waiting) * 0.68 / depth, _LOWEST_LEVEL), _HIGHEST_LEVEL)
        basket = min(max(free - waiting - depth * level, _LOWEST_BASKET), 130)
        self._hopper = QRectF(12, _NOTE, width - 24, waiting - 6)
        top, left = _NOTE + waiting, (width - self._slot * len(self._baskets)) / 2
        for place, entry in enumerate(self._baskets):
            self._rects[entry] = QRectF(left + place * self._slot + 5, top + depth * level, self._slot - 10, basket)
            self._spans[entry] = self._slot
        for entry in reversed([each for each in self.shown.tolist() if each not in self._rects]):
            children = [child for child in self._rects if child and entries.parents[child] == entry]
            xs = [self._rects[child].center().x() for child in children]
            self._spans[entry] = sum(self._spans[child] for child in children)
            half = min(text_width(self._question(entry), 13, True) + 20, self._spans[entry] - 14) / 2
            y = top + entries.depths[entry] * level
            self._rects[entry] = QRectF((min(xs) + max(xs)) / 2 - half, y, 2 * half, _QUESTION)
        self._level, self.size = level, QSizeF(width, top + depth * level + basket + _CAPTIONS)

    def _question(self, entry: int) -> str:
        split = self.entries.tree.flat.nodes[entry].split
        return f"{self.entries.data.name_of(split.feature)}?" if split else ""

    def _corners(self, entry: int) -> list[QPointF]:
        """Return the corners of the chute that slopes from the parent to this entry."""
        above, below = self._rects[self.entries.parents[entry]], self._rects[entry]
        bend = above.bottom() + (self._level - _QUESTION) * 0.42
        x = below.center().x()
        return [QPointF(above.center().x(), above.bottom()), QPointF(x, bend), QPointF(x, below.top())]

    def _basket_of(self, row: int, node: int) -> int:
        entries = self.entries
        end = entries.end_of(entries.tree.flat.path(node), values_of(entries.tree, row))
        return next((entry for entry in [0, *entries.way(end)] if entry in self._baskets), end)

    def _falling_marks(self) -> list[_FallingMark]:
        poured, classes = self._poured, self.entries.data.classes
        baskets = [self._basket_of(*end) for end in zip(poured.rows.tolist(), poured.nodes.tolist(), strict=True)]
        waiting, waiting_pitch = _grid(len(baskets), self._hopper, 30)
        insides = {entry: self._rects[entry].adjusted(6, 2, -6, -5) for entry in set(baskets)}
        # One size for all baskets lets their heaps be compared.
        pitch = min((_grid(baskets.count(entry), box, 28)[1] for entry, box in insides.items()), default=28)
        places = {entry: iter(_grid(baskets.count(entry), box, pitch)[0]) for entry, box in insides.items()}
        marks = []
        for i, basket in enumerate(baskets):
            route = QPainterPath(waiting[i])
            route.lineTo(self._rects[0].center().x(), self._rects[0].top())
            for corner in (corner for entry in self.entries.way(basket) for corner in self._corners(entry)):
                route.lineTo(corner)
            route.lineTo(next(places[basket]))
            scale = 0.72 * max(math.sqrt(poured.weights[i] / poured.weights.max()), 0.4)
            shape, start = classes.marks[classes.of_row[poured.rows[i]]], (1 - _FALL) * i / len(baskets)
            marks.append(_FallingMark(shape, basket, route, start, (waiting_pitch * scale, pitch * scale)))
        return marks

    def rect(self, entry: int) -> QRectF | None:
        return self._rects.get(entry)

    def entry_at(self, point: QPointF) -> int | None:
        return next((entry for entry, rect in self._rects.items() if rect.contains(point)), None)

    def handle_at(self, point: QPointF) -> None:
        return None

    def paint(self, painter: Painter, area: QRectF, highlights: Highlights) -> None:
        if self._poured.is_sample:
            rows, count = weight_text(self.entries.weights[0]), len(self._marks)
            note = _(
                "A random {n} of the {rows} rows are poured. The figures are those of all rows.", n=count, rows=rows
            )
            painter.text(self.size.width() / 2, _NOTE / 2 - 2, note, 12, "soft", align=CENTRE, most=self.size.width())
        for entry in sorted(self._rects.keys() - {0}, key=highlights.way.__contains__):
            first, *others = self._corners(entry)
            chute = QPainterPath(first)
            for corner in others:
                chute.lineTo(corner)
            painter.path(chute, *(("accent", 3.5) if entry in highlights.way else ("faint", 1.5)))
        progress = np.array([min(max((highlights.poured - mark.start) / _FALL, 0), 1) for mark in self._marks])
        for entry, rect in self._rects.items():
            self._paint_entry(painter, entry, rect, entry in (highlights.hovered, highlights.current or None))
            if entry in self._baskets:
                self._paint_captions(painter, entry, rect, progress >= 1)
        for mark, gone in zip(self._marks, progress.tolist(), strict=True):
            at = mark.route.pointAtPercent(gone)
            painter.marks(mark.shape, [(at.x(), at.y())], mark.sizes[0] + (mark.sizes[1] - mark.sizes[0]) * gone)

    def _paint_entry(self, painter: Painter, entry: int, rect: QRectF, highlighted: bool) -> None:
        entries, middle, outline = self.entries, rect.center().x(), "accent" if highlighted else "soft"
        if entry:
            siblings = entries.sibling_conditions(entry, named=False)
            label = elided(entries.condition(entry, named=False), self._spans[entry] - 6, 12, among=siblings)
            half, y = text_width(label, 12) / 2 + 2, self._corners(entry)[1].y() + (self._level - _QUESTION) * 0.27
            painter.box(QRectF(middle - half, y - 7.5, 2 * half, 15), "card")
            painter.text(middle, y, label, 12, align=CENTRE)
        if entry in self._baskets:
            painter.path(basket_shape(rect), outline, 1.5, painter.look.neutral)
        else:
            painter.box(rect, "card", 7, outline, 1.5)
            painter.text(
                middle, rect.center().y(), self._question(entry), 13, bold=True, align=CENTRE, most=rect.width() - 8
            )

    def _impurity(self, entry: int, landed: Mask) -> float | None:
        """Return the impurity of the marks in a basket so far. For a sample, wait and give that of all its rows."""
        entries, poured = self.entries, self._poured
        own = np.array([mark.basket == entry for mark in self._marks], dtype=bool)
        if entries.weights[entry] and landed[own if own.any() else slice(None)].all():
            return float(entries.impurities[entry])
        if poured.is_sample or not (inside := own & landed).any():
            return None
        sums = entries.tree.criterion.total(entries.data.outcomes[poured.rows[inside]], poured.weights[inside])
        return float(entries.tree.criterion.impurity(sums))

    def _paint_captions(self, painter: Painter, entry: int, rect: QRectF, landed: Mask) -> None:
        entries, middle, most = self.entries, rect.center().x(), self._slot - 2
        name = self.folded_text(entry) if self.is_folded(entry) else entries.tree.verdict(int(entries.nodes[entry]))
        if name.isdecimal() and not entries.data.measure:  # alone under a basket, it would be read as a count
            name = _("class {name}", name=name)
        colour = "soft" if self.is_folded(entry) else "ink"
        painter.text(
            middle, rect.bottom() + 12, name, 13, colour, align=CENTRE, most=most, among=entries.data.classes.names
        )
        if not entries.weights[entry]:
            painter.text(middle, rect.bottom() + 31, _("no rows"), 12, "soft", align=CENTRE, most=most)
        elif (impurity := self._impurity(entry, landed)) is not None:
            value = "?" if self._hidden else brief_figure(impurity, entries.data.figure(impurity))
            text = f"{self._symbol} = {value}"
            size = 15 if text_width(text, 15, True) <= most - 6 else 12
            painter.text(middle, rect.bottom() + 31, text, size, "accent", bold=True, align=CENTRE, most=most)
