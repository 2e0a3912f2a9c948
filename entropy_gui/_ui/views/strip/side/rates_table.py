"""The table of rates, set in two tiers to fit the side panel, with a bar under each block."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.rates import BlockRate, Rates, has_trend, trend_of
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.text.rates import interval_text, lift_text, rates_lines, size_heading, value_text, woe_text
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.widgets.controls import tooltip
from entropy_gui._ui.widgets.count_row import CountRow
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Painted

LINE_HEIGHT, HEADING_HEIGHT = 46, 38
MOST_LINES = 1_000
_UPPER, _LOWER, _BAR = 11, 27, 39  # heights within a line
_LAST_COLUMN = 50  # lift, and WoE under it
_GAP = 7


@guarded
class RatesTable(Painted):
    pointed_at = Signal(object)  # a block, or None
    columns_changed = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.rates: Rates | None = None
        self.blocks: list[int] = []  # that are listed
        self._evidence = self._hidden = False
        self._highlighted: int | None = None
        self._span = (0.0, 1.0)  # of the bars
        self._count_widths: list[float] = []
        self._layout: object = None
        self.setAccessibleName(_("Rates"))

    def show_rates(self, rates: Rates, evidence: bool) -> None:
        self.rates, self._evidence, self._hidden = rates, evidence, rates.analysis.sandbox.hidden
        count = rates.analysis.block_count
        self.blocks = [*range(min(count, MOST_LINES)), *[count] * rates.has_blanks]
        if rates.total.weight and has_trend(rates.analysis):
            values = trend_of(rates.analysis, rates.sums[rates.weights > 0])
            low, high = float(values.min()), float(values.max())
            if rates.data.measure:
                spread = float(np.sqrt(rates.analysis.scorer.criterion.impurity(rates.analysis.node_data.sums))) or 1
                self._span = low - spread / 2, high + spread / 2
            else:
                self._span = 0.0, min(high * 1.3, 1) or 1
        analysis, fractional = rates.analysis, bool((rates.weights % 1).any())
        if self._layout != (layout := (analysis.node_data, analysis.feature, evidence, fractional)):
            self._layout, self._count_widths = layout, self._widths_of_counts(rates, fractional)
            self.columns_changed.emit()
        if self.minimumHeight() != (height := len(self.blocks) * LINE_HEIGHT):
            self.setFixedHeight(height)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.columns_changed.emit()  # a scroll bar may have come or gone

    def highlight(self, block: int | None) -> None:
        self._highlighted = block
        self.update()

    def rect_of(self, block: int) -> QRectF:
        return QRectF(4, self.blocks.index(block) * LINE_HEIGHT, self.width() - 8, LINE_HEIGHT)

    def _texts(self, rates: Rates, line: BlockRate | None) -> list[str]:
        """Block, value, lift; size, share, events, interval, WoE. With no line, their headings."""
        data, has_event = rates.data, rates.event is not None
        if line is None:
            value = _("Mean") if data.measure else _("Rate")
            texts = [rates.analysis.column.name, value, _("Lift"), size_heading(data), _("Share"), _("Events")]
            texts += [_("95% interval"), _("WoE")]
        else:
            value = value_text(data, line.mean if data.measure else line.rate)
            texts = [line.label, value, lift_text(line), weight_text(line.weight), percent(line.share)]
            texts += [weight_text(line.events or 0), interval_text(data, line).replace("% – ", "–"), woe_text(line, 3)]
            texts = ["?" if self._hidden and i in (1, 2, 6, 7) else text for i, text in enumerate(texts)]
        has_value = has_event or data.measure is not None
        applies = (True, has_value, has_event, True, True, has_event, has_value, has_event and self._evidence)
        return [text if shown else "" for text, shown in zip(texts, applies, strict=True)]

    def _paint_texts(self, painter: Painter, rates: Rates, line: BlockRate | None, top: float) -> float:
        """Returns where the columns of counts end."""
        block, value, lift, *counts, interval, woe = self._texts(rates, line)
        right, upper, lower = self.width() - PAD, top + _UPPER, top + _LOWER
        middle = right - _LAST_COLUMN * (rates.event is not None)
        size, colour = (13, "ink") if line else (12, "soft")
        painter.text(right, upper, lift, size, colour, align=RIGHT)
        taken = painter.text(middle, upper, value, size + bool(line), colour, bold=True, align=RIGHT)
        painter.text(PAD, upper, block, size, colour, bold=True, most=middle - taken - PAD - _GAP)
        painter.text(right, lower, woe, 12, "accent", bold=line is not None, align=RIGHT)
        # Large counts leave room for no more than the first columns; the tooltip has the rest.
        x, end = PAD - _GAP + 0.0, middle - text_width("00.0–00.0%", 12) - _GAP
        widths = self._count_widths
        spare = min(max(end - x - sum(widths), 0) / 3, _GAP)
        for text, width, gap in zip(counts, widths, (0, spare, spare), strict=True):
            if width and x + width <= end:
                x += width + gap
                painter.text(x, lower, text, 12, "soft", align=RIGHT)
            elif width:
                break
        painter.text(middle, lower, interval, 12, "soft", align=RIGHT, most=middle - x - 3)
        return x

    def _widths_of_counts(self, rates: Rates, fractional: bool) -> list[float]:
        """From the totals, so that no column moves during a drag."""
        size, events = (f"{count or 0:,.0f}" + ".0" * fractional for count in (rates.total.weight, rates.total.events))
        pairs = zip(self._texts(rates, None)[3:6], (size, "00.0%", events), strict=True)
        return [max(text_width(name, 12), text_width(widest, 12)) + _GAP if name else 0 for name, widest in pairs]

    def paint_heading(self, painter: Painter) -> None:
        if rates := self.rates:
            x = self._paint_texts(painter, rates, None, 0)
            if not has_trend(rates.analysis):
                right = self.width() - PAD
                painter.text(right, _LOWER, _("Classes"), 12, "soft", align=RIGHT, most=right - x - _GAP)
            painter.line(PAD, HEADING_HEIGHT - 1, self.width() - PAD, HEADING_HEIGHT - 1, "rule")

    def _x(self, value: float) -> float:
        low, high = self._span
        return PAD + min(max((value - low) / (high - low), 0), 1) * (self.width() - 2 * PAD)

    def _paint_interval(self, painter: Painter, rates: Rates, line: BlockRate, y: float) -> None:
        """A dot within its interval, and a tick for all rows to compare it with."""
        value, overall = (each.mean if rates.data.measure else each.rate for each in (line, rates.total))
        painter.line(PAD, y, self.width() - PAD, y, "rule")
        if value is None or overall is None or self._hidden:
            return
        colour = self.look.mark_colour(rates.data.classes.marks[rates.event or 0])
        if line.interval:
            low, high = map(self._x, line.interval)
            painter.box(QRectF(low, y - 2.5, high - low, 5), mix(painter.colour("card"), colour, 0.4), 2)
        painter.line(self._x(overall), y - 4, self._x(overall), y + 4, "soft", 1.5)
        painter.dot(self._x(value), y, 3.5, colour, None)

    def _paint_shares(self, painter: Painter, rates: Rates, line: BlockRate, top: float, left: float) -> None:
        classes, right, x = rates.data.classes, self.width() - PAD, float(PAD)
        rows = (CountRow.of_shares(np.array(line.class_shares), classes, 12, most) for most in (6, 5, 4, 3, 2))
        if shares := next((row for row in rows if row.width <= right - left - _GAP), None):
            shares.paint(painter, right, top + _LOWER, RIGHT)
        for k in classes.order:
            width = line.class_shares[k] * (right - PAD)
            painter.box(QRectF(x, top + _BAR - 2, width, 4), self.look.mark_colour(classes.marks[k]))
            x += width

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        if (rates := self.rates) is None:
            return
        first, last = int(exposed.top() // LINE_HEIGHT), int(exposed.bottom() // LINE_HEIGHT)
        for place, block in enumerate(self.blocks[first : last + 1], first):
            line, top = rates.line(block), place * LINE_HEIGHT
            if block == self._highlighted:
                painter.box(self.rect_of(block), "wash", 6)
            counts_end = self._paint_texts(painter, rates, line, top)
            if has_trend(rates.analysis):
                self._paint_interval(painter, rates, line, top + _BAR)
            elif line.weight:
                self._paint_shares(painter, rates, line, top, counts_end)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = int(event.position().y() // LINE_HEIGHT)
        if self.rates and 0 <= place < len(self.blocks):
            self.pointed_at.emit(self.blocks[place])
            lines = [] if self._hidden else rates_lines(self.rates, self.rates.line(self.blocks[place]), self._evidence)
            self.setToolTip(tooltip("\n".join(lines)))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed_at.emit(None)


class RatesHeading(Painted):
    """Apart from the table, so that it stays while that scrolls."""

    def __init__(self, table: RatesTable) -> None:
        super().__init__(table.look)
        self._table = table
        self.setFixedHeight(HEADING_HEIGHT)
        table.columns_changed.connect(self.update)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        self._table.paint_heading(painter)
