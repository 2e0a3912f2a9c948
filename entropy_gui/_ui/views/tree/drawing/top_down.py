"""Draw the tree as a textbook does, with each parent over its children and branches as close as they can be."""

from collections.abc import Callable
from itertools import zip_longest

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from entropy_gui._scoring.arrays import Mask
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.tree.drawing.cards import Detail, NodeCard, card_height
from entropy_gui._ui.views.tree.drawing.figure import Figure, Highlights, TracedRow, paint_handle, paint_row, row_width
from entropy_gui._ui.views.tree.drawing.rates import NodeRates

_GAP, _MARGIN, _FOLD_NOTE = 8, 4, 20
_UNDER_LEAF = 15  # kept free for a traced row, except in a low view

_Contour = list[tuple[float, float]]  # a branch's left and right edge at each of its levels


def _side_by_side(contours: list[_Contour]) -> tuple[list[float], _Contour]:
    """Return each branch's offset from the middle between the first and the last, and their joint contour."""
    offsets: list[float] = []
    joint: _Contour = []
    for contour in contours:
        offset = max((taken[1] + _GAP - own[0] for taken, own in zip(joint, contour, strict=False)), default=0.0)
        moved = [(left + offset, right + offset) for left, right in contour]
        joint = [((taken or own)[0], (own or taken)[1]) for taken, own in zip_longest(joint, moved)]
        offsets.append(offset)
    middle = offsets[-1] / 2
    return [offset - middle for offset in offsets], [(left - middle, right - middle) for left, right in joint]


class TopDown(Figure):
    layout = "top_down"

    def __init__(
        self, rates: NodeRates, unfolded: Mask, detail: Detail, card_of: Callable[[int, Detail], NodeCard]
    ) -> None:
        super().__init__(rates, unfolded, rates.entries.shown(unfolded))
        self.detail, shown = detail, self.shown.tolist()
        self.cards = {entry: card_of(entry, detail) for entry in shown}
        self._children: dict[int, list[int]] = {entry: [] for entry in shown}
        for entry in shown[1:]:
            self._children[self.entries.parents[entry]].append(entry)
        contours: dict[int, _Contour] = {}
        offsets: dict[int, float] = {}
        for entry in reversed(shown):
            half, note = self.cards[entry].room / 2, self._note_width(entry) / 2
            contours[entry] = [(-max(half, note), max(half, note))]
            if self.is_folded(entry):
                contours[entry].append((-note, note))
            if children := self._children[entry]:
                own, below = _side_by_side([contours.pop(child) for child in children])
                offsets.update(zip(children, own, strict=True))
                contours[entry] += below
        left, right = min(edges[0] for edges in contours[0]), max(edges[1] for edges in contours[0])
        self._rects: dict[int, QRectF] = {}
        height = card_height(rates, detail)
        for entry in shown:
            x = self._rects[self.entries.parents[entry]].center().x() + offsets[entry] if entry else _MARGIN - left
            width, top = self.cards[entry].width, _MARGIN + self.entries.depths[entry] * (height + detail.gap)
            self._rects[entry] = QRectF(
                x - width / 2, top, width, detail.height if self.entries.branches[entry] else height
            )
        spare = 0 if detail is Detail.LINE else _UNDER_LEAF
        bottom = max(
            rect.bottom() + (_FOLD_NOTE if self.is_folded(entry) else spare) for entry, rect in self._rects.items()
        )
        self.size = QSizeF(right - left + 2 * _MARGIN, bottom + _MARGIN)

    def _note_width(self, entry: int) -> float:
        return text_width(self.folded_text(entry), 12) + 16 if self.is_folded(entry) else 0

    def rect(self, entry: int) -> QRectF | None:
        return self._rects.get(entry)

    def entry_at(self, point: QPointF) -> int | None:
        return next((entry for entry, rect in self._rects.items() if rect.contains(point)), None)

    def handle_at(self, point: QPointF) -> int | None:
        for entry, rect in self._rects.items():
            if self.is_folded(entry) and QRectF(rect.left(), rect.bottom(), rect.width(), _FOLD_NOTE).contains(point):
                return entry
        return None

    def _corners(self, entry: int) -> list[QPointF]:
        """Return the corners of the line from the parent down to this entry."""
        above, below = self._rects[self.entries.parents[entry]], self._rects[entry]
        start, end, fork = above.center().x(), below.center().x(), above.bottom() + (self.detail.gap - 14) * 0.45
        return [QPointF(start, above.bottom()), QPointF(start, fork), QPointF(end, fork), QPointF(end, below.top())]

    def _line(self, way: list[int]) -> QPainterPath:
        first, *others = (corner for entry in way for corner in self._corners(entry))
        line = QPainterPath(first)
        for corner in others:
            line.lineTo(corner)
        return line

    def paint(self, painter: Painter, area: QRectF, highlights: Highlights) -> None:
        for entry in sorted(self._rects.keys() - {0}, key=highlights.way.__contains__):
            if self._rects[entry].united(self._rects[self.entries.parents[entry]]).intersects(area):
                painter.path(self._line([entry]), *(("accent", 3.5) if entry in highlights.way else ("faint", 1.5)))
        near = area.adjusted(-90, -_FOLD_NOTE, 90, self.detail.gap)
        for entry, rect in self._rects.items():
            if rect.intersects(near):
                self._paint_entry(painter, entry, rect, highlights)
        if highlights.row:
            self._paint_falling(painter, highlights.row, highlights.fallen)

    def _paint_entry(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None:
        card, middle = self.cards[entry], rect.center().x()
        highlighted = entry == highlights.hovered or entry in highlights.way
        if entry:
            half, y = text_width(card.label, 12) / 2 + 2, rect.top() - 3 - self.detail.gap * 0.3
            painter.box(QRectF(middle - half, y - 7.5, 2 * half, 15), "card")
            painter.text(middle, y, card.label, 12, "accent" if highlighted else "ink", align=CENTRE)
        card.paint(painter, rect, entry == highlights.current, highlighted, self.is_folded(entry))
        if self.is_folded(entry):
            left, y = middle - self._note_width(entry) / 2, rect.bottom() + 12
            paint_handle(painter, left + 6, y, True)
            painter.text(left + 16, y, self.folded_text(entry), 12, "accent")

    def _paint_falling(self, painter: Painter, row: TracedRow, fallen: float) -> None:
        """Paint the traced row on its way. It comes to rest outside its leaf, so that it hides no word."""
        for end, part in row.ends.items():
            if end and (rect := self.rect(end)):
                line = self._line(self.entries.way(end))
                if self.detail is Detail.LINE:
                    line.lineTo(rect.left() + 2, rect.top() - 6)
                else:
                    line.lineTo(rect.center().x() - row_width(part) / 2 + 10, rect.bottom() + 8)
                at = line.pointAtPercent(fallen)
                paint_row(painter, at.x(), at.y(), row, part)
