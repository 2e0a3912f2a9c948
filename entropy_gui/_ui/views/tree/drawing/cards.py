"""Paint a node of the top-down tree as a card: its question or verdict, its counts, and its impurity."""

from enum import Enum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.shortening import brief_figure
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, Colour, Painter, elided, text_width
from entropy_gui._ui.views.tree.drawing.rates import NodeRates, weight_as_rows
from entropy_gui._ui.widgets.count_row import CountRow

NARROWEST = 56
_WIDEST_TEXT = 170
_COUNTED_CLASSES = 4
_LINE = 16


class Detail(Enum):
    """A level of detail decides how much a card says, how tall it is, and the gap between the tree's levels."""

    FULL = (66, 38)  # with the impurity
    BRIEF = (44, 30)
    NARROW = (58, 30)  # the rate has a line of its own
    LINE = (26, 24)  # for a low view

    def __init__(self, height: int, gap: int) -> None:
        self.height, self.gap = height, gap


def card_height(rates: NodeRates, detail: Detail) -> int:
    """Return the height of every card. Held-out rows take one more line, where cards have several."""
    return detail.height + _LINE if rates.cards_show_held_out and detail is not Detail.LINE else detail.height


def _plain(text: str) -> CountRow:
    return CountRow(((None, text),), 12)


class NodeCard:
    """A card has a title over a bar and some lines. The title is a node's question, or a leaf's verdict or rate."""

    def __init__(self, rates: NodeRates, entry: int, detail: Detail, symbol: str, hidden: bool) -> None:
        """Lay out the card. `symbol` stands for the impurity, such as H."""
        entries, data = rates.entries, rates.entries.data
        self._rates, self._entry, self._detail = rates, entry, detail
        split = entries.tree.flat.nodes[entry].split if entries.is_node(entry) else None
        self._asks, self._is_empty = split is not None, not entries.weights[entry]
        self._event = rates.event if rates.by_rate and not self._is_empty else None
        self._mark = data.classes.marks[rates.verdicts[entry] if self._event is None else self._event]
        self._mark_width = 0 if split or data.measure else 16
        if split:
            title, others = f"{data.name_of(split.feature)}?", (f"{data.name_of(each)}?" for each in data.features)
            self._title = elided(title, _WIDEST_TEXT, 13, True, others)
        else:
            title = self._leaf_title()
            self._title = elided(title, _WIDEST_TEXT, 13, True, data.classes.names)
        label = entries.condition(entry, named=False) if entry else ""
        self.label = elided(label, _WIDEST_TEXT, 12, among=entries.sibling_conditions(entry, named=False))
        self.is_cut_short = (self._title, self.label) != (title, label)
        self._lines = self._rate_lines() if self._event is not None else self._count_lines(symbol, hidden)
        if rates.cards_show_held_out and not self._asks and detail is not Detail.LINE:
            self._lines.append(_plain(rates.held_out_line(entry)))
        self._title_width = text_width(self._title, 13, True) + self._mark_width
        if detail is Detail.LINE:
            self.width = self._title_width + 10 + self._lines[0].width + 16
        else:
            self.width = max(self._title_width, *(line.width for line in self._lines), NARROWEST - 16) + 16
            self.width += 6 if rates.cards_show_held_out and not self._asks else 0  # A basket narrows at its foot.
        self.room = max(self.width, text_width(self.label, 12) + 4)  # with the label above it

    def _leaf_title(self) -> str:
        rates, entries = self._rates, self._rates.entries
        if self._event is not None:
            return rates.text(self._entry)
        verdict = entries.tree.verdict(int(entries.nodes[self._entry]))
        if not rates.measure and verdict.isdecimal():  # Alone beside its mark, it would be read as a count.
            return f"{elided(rates.target, 100, 13, True)} = {verdict}"
        return verdict

    def _rate_lines(self) -> list[CountRow]:
        """Return the lines of a card that is about the event's rate, which a leaf already has as its title."""
        rates, entry, entries = self._rates, self._entry, self._rates.entries
        rows = weight_as_rows(entries.weights[entry])
        if self._asks:
            rate = CountRow(((self._mark, rates.text(entry)),), 12)
            in_two_lines = self._detail in (Detail.FULL, Detail.NARROW)
            return [rate, _plain(rows)] if in_two_lines else [CountRow((*rate.items, (None, rows)), 12)]
        if self._detail is not Detail.FULL:
            return [_plain(rows)]
        verdict = elided(entries.tree.verdict(int(entries.nodes[entry])), 100, 12, among=entries.data.classes.names)
        return [_plain(rows), _plain(_("predicts {verdict}", verdict=verdict))]

    def _count_lines(self, symbol: str, hidden: bool) -> list[CountRow]:
        """Return the counts and then, where there is room, the impurity or the rate."""
        rates, entry, entries = self._rates, self._entry, self._rates.entries
        if self._is_empty:
            return [_plain(_("no rows"))]
        lines = [self._counts()]
        if self._detail is Detail.FULL and not rates.by_rate:
            impurity = brief_figure(entries.impurities[entry], entries.data.figure(entries.impurities[entry]))
            lines.append(_plain(f"{symbol} = {'?' if hidden else impurity}"))
        elif self._detail is Detail.NARROW and rates.event is not None:
            lines.append(CountRow(((entries.data.classes.marks[rates.event], rates.text(entry)),), 12))
        elif self._detail is Detail.NARROW and rates.measure and not self._title_is_mean:
            lines.append(_plain(_("mean {mean}", mean=rates.text(entry))))
        return lines

    @property
    def _title_is_mean(self) -> bool:
        return not self._asks and self._rates.entries.is_node(self._entry)

    def _counts(self) -> CountRow:
        rates, entry, entries = self._rates, self._entry, self._rates.entries
        if rates.measure:
            mean_is_elsewhere = self._detail is Detail.NARROW or self._title_is_mean
            return _plain(weight_as_rows(entries.weights[entry]) if mean_is_elsewhere else rates.rows_and_mean(entry))
        counts = CountRow.of(entries.sums[entry], entries.data.classes, 12, _COUNTED_CLASSES)
        is_pure = rates.values[entry] in (0, 1)
        if rates.event is None or is_pure or self._detail in (Detail.LINE, Detail.NARROW):
            return counts
        return counts.with_share(entries.data.classes.marks[rates.event], rates.values[entry])

    def _paint_outline(self, painter: Painter, rect: QRectF, current: bool, highlighted: bool, folded: bool) -> None:
        rates = self._rates
        outline: Colour = "faint"
        ground = painter.colour("card")
        if self._asks and folded and rates.by_rate:  # It stands for its leaves, which may be the riskiest.
            ground = rates.tint(painter.look, self._entry)
        elif not (self._asks or self._is_empty):
            if rates.by_rate or rates.measure:
                ground = rates.tint(painter.look, self._entry)
            else:
                outline = painter.look.mark_colour(self._mark)
                ground = mix(ground, outline, 0.1)
        outline = "accent" if current or highlighted else outline
        width = 3 if current else 1.8 if highlighted else 1.2
        if self._asks:
            painter.box(rect, ground, 7, outline, width)
        else:
            painter.path(basket_shape(rect), outline, width, ground)

    def _paint_bar(self, painter: Painter, bar: QRectF) -> None:
        rates = self._rates
        if not rates.by_rate and rates.event == rates.entries.data.classes.order[-1]:
            bar = QRectF(bar.topRight(), bar.bottomLeft())  # It fills from the side of the event's count.
        rates.paint_bar(painter, self._entry, bar, pale=rates.is_rough(self._entry))
        if rates.compares and self._detail is not Detail.LINE:
            whole = rates.place(0, bar)
            painter.line(whole, bar.top() - 2, whole, bar.bottom() + 2, "ink", 1.2)

    def paint(self, painter: Painter, rect: QRectF, current: bool, highlighted: bool, folded: bool) -> None:
        self._paint_outline(painter, rect, current, highlighted, folded)
        one_line, middle = self._detail is Detail.LINE, rect.center().x()
        y = rect.top() + (13 if self._detail is Detail.FULL else 11)
        left = rect.left() + 8 if one_line else middle - self._title_width / 2
        if self._mark_width:
            painter.mark(self._mark, left + 6, y, 11)
        is_rough = not self._asks and self._rates.is_rough(self._entry)
        painter.text(left + self._mark_width, y, self._title, 13, bold=not is_rough)
        bar = QRectF(rect.left() + 9, y + 9, rect.width() - 18, 5 if self._detail is Detail.FULL else 3)
        if not self._is_empty:
            self._paint_bar(painter, bar)
        if one_line:
            self._lines[0].paint(painter, left + self._title_width + 10, y)
            return
        plain = (
            "ink" if self._rates.by_rate and (folded or not self._asks) else "soft"
        )  # Grey is hard to read on a deep tint.
        for i, line in enumerate(self._lines):
            line.paint(painter, middle, bar.bottom() + 11 + i * _LINE, CENTRE, plain)


def basket_shape(rect: QRectF) -> QPainterPath:
    left, right, bottom, bend = rect.left(), rect.right(), rect.bottom(), rect.height() / 5
    shape = QPainterPath(rect.topLeft())
    shape.lineTo(rect.topRight())
    shape.lineTo(right - 3, bottom - bend)
    shape.quadTo(right - 4, bottom, right - 4 - bend, bottom)
    shape.lineTo(left + 4 + bend, bottom)
    shape.quadTo(left + 4, bottom, left + 3, bottom - bend)
    shape.closeSubpath()
    return shape
