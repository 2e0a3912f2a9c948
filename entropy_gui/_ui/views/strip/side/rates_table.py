"""Paint the table of rates, with one line to a block.

A narrow panel leaves out columns, which the tooltip still has.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.rates import BlockRate, Rates, has_trend
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.text.rates import (
    NO_VALUE,
    interval_text,
    lift_text,
    rates_lines,
    size_heading,
    value_text,
    woe_text,
)
from entropy_gui._ui.parts.tints import block_tint, is_rough
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import RIGHT, Painter, elided, text_width
from entropy_gui._ui.widgets.controls import tooltip
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Painted

LINE_HEIGHT = 24
MAX_LINES = 1_000
_GAP = 9
_ROOM_FOR_RANGES, _MAX_ROOM_FOR_NAMES = 72, 175
_MEASURED_NAMES = 60
_CLASS_NAME_WIDTH = 56


class RatesColumn(Frozen):
    heading: str
    text: Callable[[BlockRate], str]
    widest: str  # Columns are sized by the totals, so that none moves during a drag.
    rank: int  # Where room is short, columns of a higher rank give way. Those of rank 0 never do.
    is_answer: bool = True  # It is hidden with the answers.
    is_main: bool = False

    @property
    def width(self) -> float:
        return (
            max(text_width(self.heading, 12), text_width(self.widest, 13 if self.is_main else 12, self.is_main)) + _GAP
        )


def _columns_of(rates: Rates, evidence: bool) -> list[RatesColumn]:
    """Return all the columns that apply to the target, from left to right."""
    data, total = rates.data, rates.total
    size = f"{total.weight:,.1f}" if (rates.weights % 1).any() else f"{total.weight:,.0f}"
    columns = [
        RatesColumn(size_heading(data), lambda line: weight_text(line.weight), size, 0, is_answer=False),
        RatesColumn(_("Share"), lambda line: percent(line.share, 0), "100%", 3, is_answer=False),
    ]
    if data.measure:
        widest = data.measure.text((total.mean or 0) + 3 * data.measure.spread)
        return [
            *columns,
            RatesColumn(_("Mean"), lambda line: value_text(data, line.mean), widest, 0, is_main=True),
            RatesColumn(_("95% interval"), partial(_margin_text, rates), f"± {widest}", 1),
        ]
    if rates.event is None:
        names = data.classes.names
        for place, own in enumerate(data.classes.order):
            heading = elided(names[own], _CLASS_NAME_WIDTH, 12, among=names)
            columns.append(RatesColumn(heading, partial(_class_share_text, own), "100%", 1 + place // 2))
        return columns
    columns += [
        RatesColumn(_("Events"), lambda line: weight_text(line.events or 0), size, 4, is_answer=False),
        RatesColumn(_("Rate"), lambda line: value_text(data, line.rate), "100.0%", 0, is_main=True),
        RatesColumn(_("95% interval"), lambda line: interval_text(data, line).replace("% – ", "–"), "00.0–100.0%", 1),
        RatesColumn(_("Lift"), lift_text, "0.00×", 2),
    ]
    if evidence:
        columns.append(RatesColumn(_("WoE"), partial(woe_text, digits=3), "−0.000*", 0))
    return columns


def _margin_text(rates: Rates, line: BlockRate) -> str:
    if line.interval is None or rates.data.measure is None:
        return NO_VALUE
    return f"± {rates.data.measure.distance_text((line.interval[1] - line.interval[0]) / 2)}"


def _class_share_text(of_class: int, line: BlockRate) -> str:
    return percent(line.class_shares[of_class], 0) if line.weight else NO_VALUE


def _fitting(columns: list[RatesColumn], room: float) -> list[RatesColumn]:
    """Return the columns that there is room for, which is given out by rank."""
    kept = []
    for column in sorted(columns, key=attrgetter("rank")):
        if not column.rank or column.width <= room:
            kept.append(column)
            room -= column.width
    return [column for column in columns if column in kept]


@guarded
class RatesTable(Painted):
    pointed_at = Signal(object)  # a block, or None
    columns_changed = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.rates: Rates | None = None
        self.blocks: list[int] = []  # those that are listed
        self._evidence = False
        self._highlighted: int | None = None
        self._columns: list[RatesColumn] = []
        self.setAccessibleName(_("Rates"))

    def show_rates(self, rates: Rates, evidence: bool) -> None:
        self.rates, self._evidence = rates, evidence
        self.blocks = list(range(min(rates.analysis.block_count, MAX_LINES)))
        if rates.has_blanks:
            self.blocks.append(rates.analysis.block_count)
        if self.minimumHeight() != (height := len(self.blocks) * LINE_HEIGHT):
            self.setFixedHeight(height)
        self._lay_out()

    def _lay_out(self) -> None:
        if (rates := self.rates) is None:
            return
        labels: float = _ROOM_FOR_RANGES
        if rates.analysis.arrangement:
            widths = (text_width(rates.line(block).label) for block in self.blocks[:_MEASURED_NAMES])
            labels = min(max(widths, default=0), _MAX_ROOM_FOR_NAMES)
        self._columns = _fitting(_columns_of(rates, self._evidence), self.width() - 2 * PAD - labels)
        self.columns_changed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()  # A scroll bar may have come or gone.

    def highlight(self, block: int | None) -> None:
        self._highlighted = block
        self.update()

    def rect_of(self, block: int) -> QRectF:
        return QRectF(4, self.blocks.index(block) * LINE_HEIGHT, self.width() - 8, LINE_HEIGHT)

    def _cells(self, top: float) -> list[tuple[RatesColumn, QRectF]]:
        cells, right = [], float(self.width() - PAD)
        for column in reversed(self._columns):
            cells.append((column, QRectF(right - column.width, top, column.width, LINE_HEIGHT)))
            right -= column.width
        return cells

    @property
    def _label_room(self) -> float:
        return self.width() - 2 * PAD - sum(column.width for column in self._columns)

    def paint_heading(self, painter: Painter) -> None:
        if self.rates:
            y, name = LINE_HEIGHT / 2, self.rates.analysis.column.name
            others = map(self.rates.data.name_of, self.rates.data.features)
            painter.text(PAD, y, name, 12, "soft", most=self._label_room, among=others)
            for column, cell in self._cells(0):
                painter.text(cell.right(), y, column.heading, 12, "soft", align=RIGHT)
            painter.line(PAD, LINE_HEIGHT - 1, self.width() - PAD, LINE_HEIGHT - 1, "rule")

    def _paint_line(self, painter: Painter, rates: Rates, block: int, top: float) -> None:
        line, y, hidden = rates.line(block), top + LINE_HEIGHT / 2, rates.analysis.sandbox.hidden
        if block == self._highlighted:
            painter.box(self.rect_of(block), "wash", 6)
        others = (rates.line(other).label for other in self.blocks)
        painter.text(PAD, y, line.label, most=self._label_room, among=others)
        for column, cell in self._cells(top):
            text = "?" if hidden and column.is_answer else column.text(line)
            if column.is_main:
                painter.box(cell.adjusted(5, 2, 4, -2), block_tint(self.look, rates.analysis, block, by_rate=True), 4)
                rough = bool(is_rough(rates.data, line.weight))
                painter.text(cell.right(), y, text, 13, "soft" if rough else "ink", bold=not rough, align=RIGHT)
            else:
                painter.text(cell.right(), y, text, 12, "soft" if has_trend(rates.analysis) else "ink", align=RIGHT)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        if self.rates:
            first, last = int(exposed.top() // LINE_HEIGHT), int(exposed.bottom() // LINE_HEIGHT)
            for place, block in enumerate(self.blocks[first : last + 1], first):
                self._paint_line(painter, self.rates, block, place * LINE_HEIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = int(event.position().y() // LINE_HEIGHT)
        if (rates := self.rates) and 0 <= place < len(self.blocks):
            self.pointed_at.emit(self.blocks[place])
            lines = rates_lines(rates, rates.line(self.blocks[place]), self._evidence)
            self.setToolTip("" if rates.analysis.sandbox.hidden else tooltip("\n".join(lines)))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(None)


class RatesHeading(Painted):
    """The headings stand apart from the table, so that they stay in sight while it scrolls."""

    def __init__(self, table: RatesTable) -> None:
        super().__init__(table.look)
        self._table = table
        self.setFixedHeight(LINE_HEIGHT)
        table.columns_changed.connect(self.update)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        self._table.paint_heading(painter)
