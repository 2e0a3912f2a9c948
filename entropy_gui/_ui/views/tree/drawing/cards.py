"""A node of the top-down tree as a card: its question or verdict, its counts, and its impurity."""

from enum import Enum

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainterPath

from entropy_gui._i18n import _
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, Painter, elided, text_width
from entropy_gui._ui.views.tree.drawing.rates import NodeRates, weight_as_rows
from entropy_gui._ui.widgets.count_row import CountRow

NARROWEST = 56
_WIDEST_TEXT = 170
_COUNTED_CLASSES = 4


class Detail(Enum):
    """How much a card says: its height, and the gap between levels."""

    FULL = (66, 38)  # with the impurity
    BRIEF = (44, 30)
    NARROW = (58, 30)  # the rate has a line of its own
    LINE = (26, 24)  # for a low view

    def __init__(self, height: int, gap: int) -> None:
        self.height, self.gap = height, gap


class NodeCard:
    def __init__(self, rates: NodeRates, entry: int, detail: Detail, symbol: str, hidden: bool) -> None:
        """`symbol` is that of the impurity."""
        entries, data = rates.entries, rates.entries.data
        self._rates, self._entry, self._detail = rates, entry, detail
        split = entries.tree.flat.nodes[entry].split if entries.is_node(entry) else None
        self._asks, self._is_empty = split is not None, not entries.weights[entry]
        self._mark = data.classes.marks[rates.verdicts[entry]]
        self._mark_width = 0 if split or data.measure else 16
        title = f"{data.name_of(split.feature)}?" if split else entries.tree.verdict(int(entries.nodes[entry]))
        if not data.measure and title.isdecimal():  # alone beside its mark, it would be read as a count
            title = f"{elided(rates.target, 100, 13, True)} = {title}"
        label = entries.condition(entry, named=False) if entry else ""
        self._title, self.label = elided(title, _WIDEST_TEXT, 13, True), elided(label, _WIDEST_TEXT, 12)
        self.is_cut_short = (self._title, self.label) != (title, label)
        self._counts = self._count_row()
        self._last_line = CountRow(() if self._is_empty else self._last_items(symbol, hidden), 12)
        self._title_width = text_width(self._title, 13, True) + self._mark_width
        widths = [self._title_width, self._counts.width, self._last_line.width, NARROWEST - 16]
        self.width = (self._title_width + 10 + self._counts.width if detail is Detail.LINE else max(widths)) + 16
        self.room = max(self.width, text_width(self.label, 12) + 4)  # with the label above it

    def _last_items(self, symbol: str, hidden: bool) -> tuple[tuple[int | None, str], ...]:
        """The impurity, or on a narrow card the rate."""
        rates, entries = self._rates, self._rates.entries
        if self._detail is Detail.FULL:
            return ((None, f"{symbol} = {'?' if hidden else entries.data.figure(entries.impurities[self._entry])}"),)
        if self._detail is not Detail.NARROW or not rates.compares:
            return ()
        if rates.event is None:
            return ((None, _("mean {mean}", mean=rates.text(self._entry))),)
        return ((entries.data.classes.marks[rates.event], rates.text(self._entry)),)

    def _count_row(self) -> CountRow:
        rates, entry, entries = self._rates, self._entry, self._rates.entries
        if self._is_empty:
            return CountRow(((None, _("no rows")),), 12)
        if rates.measure:
            rows = weight_as_rows(entries.weights[entry])
            says_mean = self._detail is Detail.NARROW or (not self._asks and entries.is_node(entry))
            return CountRow(((None, rows if says_mean else rates.rows_and_mean(entry)),), 12)
        counts = CountRow.of(entries.sums[entry], entries.data.classes, 12, _COUNTED_CLASSES)
        if rates.event is None or self._detail in (Detail.LINE, Detail.NARROW):
            return counts
        return counts.with_share(entries.data.classes.marks[rates.event], rates.values[entry])

    def paint(self, painter: Painter, rect: QRectF, current: bool, highlighted: bool) -> None:
        colour, middle = painter.look.mark_colour(self._mark), rect.center().x()
        outline = "accent" if current or highlighted else "faint" if self._asks or self._is_empty else colour
        width = 3 if current else 1.8 if highlighted else 1.2
        if self._asks:
            painter.box(rect, "card", 7, outline, width)
        else:
            painter.path(
                _basket(rect), outline, width, mix(painter.colour("card"), colour, 0 if self._is_empty else 0.1)
            )
        one_line, y = self._detail is Detail.LINE, rect.top() + (13 if self._detail is Detail.FULL else 11)
        left = rect.left() + 8 if one_line else middle - self._title_width / 2
        if self._mark_width:
            painter.mark(self._mark, left + 6, y, 11)
        painter.text(left + self._mark_width, y, self._title, 13, bold=True)
        bar = QRectF(rect.left() + 9, y + 9, rect.width() - 18, 5 if self._detail is Detail.FULL else 3)
        if not self._is_empty:
            if self._rates.event == self._rates.entries.data.classes.order[-1]:  # it fills from its count's side
                bar = QRectF(bar.topRight(), bar.bottomLeft())
            self._rates.paint_bar(painter, self._entry, bar)
            if self._rates.compares and not one_line:
                whole = self._rates.place(0, bar)
                painter.line(whole, bar.top() - 2, whole, bar.bottom() + 2, "ink", 1.2)
        if one_line:
            self._counts.paint(painter, left + self._title_width + 10, y)
        else:
            self._counts.paint(painter, middle, bar.bottom() + 11, CENTRE)
            self._last_line.paint(painter, middle, bar.bottom() + 27, CENTRE)


def _basket(rect: QRectF) -> QPainterPath:
    left, right, bottom, bend = rect.left(), rect.right(), rect.bottom(), rect.height() / 5
    shape = QPainterPath(rect.topLeft())
    shape.lineTo(rect.topRight())
    shape.lineTo(right - 3, bottom - bend)
    shape.quadTo(right - 4, bottom, right - 4 - bend, bottom)
    shape.lineTo(left + 4 + bend, bottom)
    shape.quadTo(left + 4, bottom, left + 3, bottom - bend)
    shape.closeSubpath()
    return shape
