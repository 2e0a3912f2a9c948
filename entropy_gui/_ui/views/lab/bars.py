"""Draw the lab's one or two bags as bars, with the numbers of each outcome under its bar."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.lab.bags import Bag, bags_in, content, is_counted, outcome_names, share_texts
from entropy_gui._sandbox.lab.impurities import impurity_of
from entropy_gui._sandbox.lab.typed_numbers import type_in_bag
from entropy_gui._sandbox.state import Lab, Sandbox
from entropy_gui._scoring.measures.impurity import shares
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width

_GUTTER, _BETWEEN_BAGS, _TITLE, _ROW = 62, 22, 40, 21
_NAMES, _COUNTS, _SHARES, _COSTS = range(4)  # the rows under the bars
_ROOMY = 60  # a column this wide has room for a name and four decimals


class BagBar(Frozen):
    bag: Bag
    outcome: int


class NumberField(Frozen, eq=False):
    """A field is a number in a figure that can be typed over."""

    box: QRectF
    text: str
    apply: Callable[[str], Lab]  # returns the lab with the typed text in it, or raises UserError


class BagBars:
    """Bags of counts share one scale of counts. As soon as one bag holds probabilities, both are drawn as shares."""

    def __init__(self, sandbox: Sandbox, rect: QRectF, capacity: float | None = None) -> None:
        self.lab = lab = sandbox.lab
        self._hidden, self._impurity, self._bags = sandbox.hidden, impurity_of(sandbox), bags_in(lab)
        self.shows_counts = all(is_counted(lab, bag) for bag in self._bags)
        self.capacity = capacity or max(10, math.ceil(max(*lab.counts, *lab.prediction) * 1.3))
        self.area = rect.adjusted(_GUTTER, _TITLE, -8, -4 * _ROW - 10)
        self.area.setHeight(max(self.area.height(), 20))
        self._bag_width = (self.area.width() + _BETWEEN_BAGS) / len(self._bags) - _BETWEEN_BAGS
        self._cell = self._bag_width / len(lab.counts)
        self.bars = [BagBar(bag, outcome) for bag in self._bags for outcome in range(len(lab.counts))]

    def _left(self, bag: Bag) -> float:
        return self.area.left() + bag * (self._bag_width + _BETWEEN_BAGS)

    def _middle(self, bar: BagBar) -> float:
        return self._left(bar.bag) + (bar.outcome + 0.5) * self._cell

    def _y(self, row: int) -> float:
        return self.area.bottom() + 17 + row * _ROW

    def box(self, bar: BagBar) -> QRectF:
        weights, width = content(self.lab, bar.bag), min(self._cell * 0.72, 110)
        height = min(weights[bar.outcome] / (self.capacity if self.shows_counts else sum(weights)), 1)
        height *= self.area.height()
        return QRectF(self._middle(bar) - width / 2, self.area.bottom() - height, width, height)

    def _nearest(self, x: float) -> BagBar:
        return min(self.bars, key=lambda bar: abs(self._middle(bar) - x))

    def bar_at(self, point: QPointF) -> BagBar | None:
        return self._nearest(point.x()) if self.area.adjusted(0, -12, 0, 8).contains(point) else None

    def name_at(self, point: QPointF) -> int | None:
        names = QRectF(self.area.left(), self._y(_NAMES) - _ROW / 2, self.area.width(), _ROW)
        return self._nearest(point.x()).outcome if names.contains(point) else None

    def height_at(self, y: float) -> float:
        """Return how far up the bars' area a point is, from 0 to 1."""
        return min(max((self.area.bottom() - y) / self.area.height(), 0.0), 1.0)

    def field(self, bar: BagBar, as_share: bool) -> NumberField:
        weights = content(self.lab, bar.bag)
        text = f"{weights[bar.outcome]:,.0f}" if is_counted(self.lab, bar.bag) else ""
        if as_share:
            text = share_texts(shares(weights))[bar.outcome]
        width = min(max(text_width(f"{max(weights):,.0f}") + 16, 62), self._cell - 3)
        top = self._y(_SHARES if as_share else _COUNTS) - _ROW / 2 + 1.5
        box = QRectF(self._middle(bar) - width / 2, top, width, _ROW - 3)
        return NumberField(box, text, partial(type_in_bag, self.lab, bar.bag, bar.outcome, as_share))

    def fields(self) -> list[NumberField]:
        """Return the counts and then the shares, which is the order that Tab follows."""
        return [self.field(bar, as_share) for as_share in (False, True) for bar in self.bars]

    def paint(self, painter: Painter, hot: BagBar | None, live: bool) -> None:
        """Paint the bags. What can be dragged or typed looks so only if the figure is `live`."""
        for bag in self._bags:
            self._paint_title(painter, bag)
        for row, name in ((_COUNTS, _("count")), (_SHARES, "p"), (_COSTS, self._impurity.cost_name)):
            painter.text(self.area.left() - 4, self._y(row), name, 12, "soft", align=RIGHT, most=_GUTTER - 6)
        for bar in self.bars:
            self._paint_bar(painter, bar)
            self._paint_name(painter, bar, live)
            self._paint_numbers(painter, bar, live)
            if live:
                self._paint_grip(painter, self.box(bar), bar == hot)

    def _paint_title(self, painter: Painter, bag: Bag) -> None:
        left, y, floor = self._left(bag), self.area.top() - _TITLE + 15, self.area.bottom()
        painter.line(left, floor, left + self._bag_width, floor, "faint", 1.5)
        if len(self._bags) == 1:
            painter.text(left - _GUTTER + 14, y, _("The bag"), 15, bold=True)
            return
        title = _("Bag P") if bag is Bag.P else _("Bag Q")
        width = painter.text(left, y, title, 15, bold=True, most=self._bag_width) + 10
        value = f"{self._impurity.score.symbol} = {figure(float(self._impurity.of(content(self.lab, bag))))}"
        if not self._hidden and width + text_width(value) <= self._bag_width:
            painter.text(left + width, y, value, 13, "soft")

    def _paint_bar(self, painter: Painter, bar: BagBar) -> None:
        """Fill a bar with its marks if they fit. A prediction is only an outline."""
        box, colour = self.box(bar), painter.look.mark_colour(bar.outcome)
        if bar.bag is Bag.Q and not is_counted(self.lab, Bag.Q):
            painter.box(box, None, 0, colour, 2)
            return
        count = int(content(self.lab, bar.bag)[bar.outcome]) if is_counted(self.lab, bar.bag) else 0
        inside = box.adjusted(2, 7, -2, -2)
        fitting = (p for p in range(44, 8, -1) if (inside.width() // p) * (max(inside.height(), 0) // p) >= count)
        pitch = next(fitting, 0) if count else 0
        painter.box(box, mix(painter.colour("card"), colour, 0.13 if pitch else 0.35))
        if pitch:
            abreast = math.ceil(count / (inside.height() // pitch))
            places = [((i % abreast - (abreast - 1) / 2) * pitch, (i // abreast + 0.5) * pitch) for i in range(count)]
            painter.marks(bar.outcome, [(box.center().x() + x, inside.bottom() - y) for x, y in places], pitch * 0.72)

    @staticmethod
    def _paint_grip(painter: Painter, box: QRectF, is_hot: bool) -> None:
        half, x, y = min(16, box.width() / 2), box.center().x(), box.top()
        painter.box(QRectF(x - half, y - 5, 2 * half, 10), "accent" if is_hot else "ink", 5)
        painter.line(x - half / 2, y, x + half / 2, y, "card", 1.3)

    def _paint_name(self, painter: Painter, bar: BagBar, live: bool) -> None:
        lab, x, y, cell = self.lab, self._middle(bar), self._y(_NAMES), self._cell
        is_chosen = bar.outcome == lab.label and (live or bool(lab.prediction))
        names, mark_x = outcome_names(lab), x
        if cell > _ROOMY + 14 or lab.names:
            size, colour = 13 if cell > _ROOMY else 11, "accent" if is_chosen else "ink"
            name = names[bar.outcome]
            width = painter.text(x + 8, y, name, size, colour, bold=True, align=CENTRE, most=cell - 22, among=names)
            mark_x = x - width / 2 - 2
        painter.mark(bar.outcome, mark_x, y, 11)
        if is_chosen:
            half = min(cell, _ROOMY) / 2 - 4
            painter.line(x - half, y + 8.5, x + half, y + 8.5, "accent", 1.5)

    def _paint_numbers(self, painter: Painter, bar: BagBar, live: bool) -> None:
        x, cell, weights = self._middle(bar), self._cell, content(self.lab, bar.bag)
        size, digits = (13, 4) if cell > _ROOMY else (11, 2)
        for as_share in (False, True):
            field = self.field(bar, as_share)
            text = field.text
            if (
                as_share
                and max(text_width(each, size) for each in share_texts(shares(weights))) > field.box.width() - 4
            ):
                text = figure(float(shares(weights)[bar.outcome]), digits)
            if live:
                painter.box(field.box, None, 4, "faint" if text else "rule")
            painter.text(x, field.box.center().y(), text, size, align=CENTRE, most=cell)
        cost = float(self._impurity.costs(weights)[bar.outcome])
        text = figure(cost, 0 if self._impurity.key == "error" else digits)
        painter.text(x, self._y(_COSTS), "?" if self._hidden else text, size, align=CENTRE, most=cell)
