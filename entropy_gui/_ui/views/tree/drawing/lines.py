"""Draw the tree with one entry to a line, either as an outline or as a sorted list of leaves."""

import math
from abc import abstractmethod
from functools import cached_property
from itertools import chain

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._scoring.arrays import Indices, Mask
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.tree.drawing.figure import Figure, Highlights, paint_handle, paint_row, row_width
from entropy_gui._ui.views.tree.drawing.rates import NodeRates

MARGIN, TITLES_HEIGHT = 10, 20
_GAP = 12
_ROOMY = 560  # a narrower figure has no column that compares with the whole
INDENT = 18
_INDENTED_SHARE = 0.45  # of the room for labels; deeper levels are set closer
_TEXT_HEIGHT = 16
_MEASURED = 30  # the first leaves, and the deepest, decide how many lines of text each has
_MAX_LINES = 4
_COMPARED = 60  # A shortened label stays distinct from this many lines, and from its siblings.


class Lines(Figure):
    titles_height = TITLES_HEIGHT

    def __init__(self, rates: NodeRates, unfolded: Mask, shown: Indices, width: float, line_height: float) -> None:
        super().__init__(rates, unfolded, shown)
        self.line_height, self.size = line_height, QSizeF(width, len(shown) * line_height)
        self.line_of: Indices = np.full(len(self.entries), -1)
        self.line_of[shown] = np.arange(len(shown))
        # Columns are sized from the right, by their widest texts.
        weights, extremes = self.entries.weights, (int(rates.values.argmin()), int(rates.values.argmax()))
        self._comparison = (
            ""
            if not (rates.by_rate or rates.measure) or width < (_ROOMY + 200 if rates.shows_held_out else _ROOMY)
            else _("± overall")
            if rates.measure
            else _("× overall")
        )
        self._right = width - MARGIN - 4
        comparisons = [self._comparison, *map(rates.against_whole, extremes)]
        self._held_out_right = self._right - (_widest(comparisons, 12) + _GAP if self._comparison else 0)
        self._rate_right = self._held_out_right - self._held_out_width()
        rate_width = _widest([*map(rates.text, extremes), "100.0%"], 13) + (14 if rates.measure else 0)
        bar_width = min(max(width * 0.17, 50), 200)
        self._bar = QRectF(self._rate_right - rate_width - 6 - bar_width, 0, bar_width, 11)
        self._rows_right = self._bar.left() - _GAP
        fraction = ".888" if (weights % 1).any() else ""
        rows_width = _widest([_("rows"), weight_text(weights[0]), "88" + fraction], 13)
        names = self.entries.data.classes.names
        self._verdict_width = (
            0 if rates.measure else max(min(_widest(list(names), 13), width / 7) + 16, _widest([_("predicts")], 12))
        )
        self.label_right = self._rows_right - rows_width - _GAP - self._verdict_width - 6

    def _held_out_width(self) -> float:
        rates = self.rates
        if not rates.shows_held_out:
            return 0
        values = [rates.held_out_text(int(rates.held_out_values.argmax())), "100.0%"]
        return max(_widest(values, 13) + self._held_out_count_width, text_width(_("held out"), 12)) + _GAP

    @cached_property
    def _held_out_count_width(self) -> float:
        return text_width(self._held_out_count(0), 11) + 4

    def _held_out_count(self, entry: int) -> str:
        return f"n={self.rates.held_out_weights[entry]:,.0f}"

    def middle(self, line: int) -> float:
        return (line + 0.5) * self.line_height

    def rect(self, entry: int) -> QRectF | None:
        line = self.line_of[entry]
        return None if line < 0 else QRectF(0, line * self.line_height, self.size.width(), self.line_height)

    def entry_at(self, point: QPointF) -> int | None:
        line = math.floor(point.y() / self.line_height)
        return int(self.shown[line]) if 0 <= line < len(self.shown) else None

    def order_at(self, x: float) -> str | None:
        """Return the order of leaves that a click on the titles there asks for."""
        if x > self._bar.left():
            return "rate"
        return "size" if x > self.label_right + self._verdict_width + 6 else None

    def context(self, line: int) -> list[str]:
        """Return the conditions that lead to this line, the nearest last."""
        return []

    def paint_titles(self, painter: Painter, top: float, order: str) -> None:
        """Paint the columns' titles. `top` is how far the lines are scrolled."""
        y, first = TITLES_HEIGHT / 2, min(round(top / self.line_height), len(self.shown) - 1)
        context, most = self.context(first), self.label_right - MARGIN
        while len(context) > 2 and text_width(" › ".join(context), 12) > most:
            context = ["…", *context[2:]]
        painter.text(MARGIN, y, " › ".join(context), 12, "soft", most=most)
        if self._verdict_width:
            painter.text(self.label_right + 6, y, _("predicts"), 12, "soft")
        painter.text(self._rows_right, y, _("rows"), 12, "accent" if order == "size" else "soft", align=RIGHT)
        most = min(self._rate_right + _GAP / 2, self._right) - self._bar.left()
        titles = self.rates.titles
        title = next((title for title in titles if text_width(title, 12) <= most), titles[-1])
        painter.text(self._bar.left(), y, title, 12, "accent" if order == "rate" else "soft", most=most)
        if self.rates.shows_held_out:
            painter.text(self._rate_right + _GAP, y, _("held out"), 12, "soft")
        painter.text(self._right, y, self._comparison, 12, "soft", align=RIGHT)
        painter.line(MARGIN, TITLES_HEIGHT - 0.5, self._right, TITLES_HEIGHT - 0.5, "rule")

    def paint(self, painter: Painter, area: QRectF, highlights: Highlights) -> None:
        first = max(math.floor(area.top() / self.line_height + 1e-6), 0)
        lines = range(first, min(math.ceil(area.bottom() / self.line_height - 1e-6), len(self.shown)))
        if not lines:
            return
        for lit, colour in ((highlights.hovered, painter.look.neutral), (highlights.current, painter.colour("wash"))):
            if lit is not None and (rect := self.rect(lit)):
                painter.box(rect.adjusted(4, 0, -MARGIN, 0), colour, 5)
        self.paint_guides(painter, lines, highlights)
        for line in lines:
            entry, y = int(self.shown[line]), self.middle(line)
            label = QRectF(MARGIN, line * self.line_height, self.label_right - MARGIN, self.line_height)
            if self.entries.branches[entry]:  # it has no verdict
                label.adjust(0, 0, self._verdict_width, 0)
            if (row := highlights.row) and entry in row.ends:
                label.adjust(0, 0, -row_width(row.ends[entry]) - 4, 0)
                paint_row(painter, label.right() + 14, y, row, row.ends[entry])
            self.paint_label(painter, entry, label, highlights)
            self._paint_columns(painter, entry, y)
        if self.rates.compares:
            x = self.rates.place(0, self._bar)
            painter.line(
                x, lines.start * self.line_height + 2, x, lines.stop * self.line_height - 2, "soft", dashed=True
            )

    def _paint_columns(self, painter: Painter, entry: int, y: float) -> None:
        """Paint an entry's figures. Lines with nothing under them stand out, unless they have very few rows."""
        rates, entries = self.rates, self.entries
        is_end = not entries.branches[entry] or self.is_folded(entry)
        stands_out = is_end and not rates.is_rough(entry)
        colour = "ink" if stands_out and entries.weights[entry] else "soft"
        if self._verdict_width and not entries.branches[entry]:
            classes, verdict = entries.data.classes, rates.verdicts[entry]
            painter.mark(classes.marks[verdict], self.label_right + 11, y, 10)
            painter.text(
                self.label_right + 22,
                y,
                classes.names[verdict],
                13,
                colour,
                most=self._verdict_width - 15,
                among=classes.names,
            )
        painter.text(self._rows_right, y, weight_text(entries.weights[entry]), 13, colour, align=RIGHT)
        bar = self._bar.translated(0, y - self._bar.height() / 2)
        rates.paint_bar(painter, entry, bar, pale=not stands_out, event_only=True)
        if stands_out and rates.by_rate:
            cell = QRectF(bar.right() + 4, y - 9, self._rate_right - bar.right(), 18)
            painter.box(cell, rates.tint(painter.look, entry), 4)
        painter.text(self._rate_right, y, rates.text(entry), 13, colour, bold=stands_out, align=RIGHT)
        if rates.shows_held_out:
            x = self._held_out_right - self._held_out_count_width
            painter.text(x, y, rates.held_out_text(entry), 13, colour, align=RIGHT)
            painter.text(x + 4, y, self._held_out_count(entry), 11, "soft")
        if self._comparison:
            painter.text(self._right, y, rates.against_whole(entry), 12, "soft", align=RIGHT)

    def paint_guides(self, painter: Painter, lines: range, highlights: Highlights) -> None:
        """Paint the guides that join the lines."""

    @abstractmethod
    def paint_label(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None: ...


def _widest(texts: list[str], size: int) -> float:
    return max(text_width(text, size, True) for text in texts)


class TreeOutline(Lines):
    layout = "outline"

    def __init__(self, rates: NodeRates, unfolded: Mask, width: float, line_height: float) -> None:
        super().__init__(rates, unfolded, rates.entries.shown(unfolded), width, line_height)
        self._last_child = np.zeros(len(self.entries), dtype=np.intp)  # its line
        np.maximum.at(self._last_child, self.entries.parents[self.shown], np.arange(len(self.shown)))
        self._indents = (0, float(INDENT))  # the depth at the left edge and a level's step, as last painted

    def _x(self, depth: int) -> float:
        """Return the x of the handles and the upright lines at this depth."""
        first, step = self._indents
        return MARGIN + 6 + (depth - first) * step

    def handle_at(self, point: QPointF) -> int | None:
        entry = self.entry_at(point)
        if not entry or not self.entries.branches[entry]:
            return None
        return entry if abs(point.x() - self._x(self.entries.depths[entry])) <= 9 else None

    def context(self, line: int) -> list[str]:
        return [self.entries.condition(entry) for entry in self.entries.way(int(self.shown[line]))[:-1]]

    def paint_guides(self, painter: Painter, lines: range, highlights: Highlights) -> None:
        entries, shown = self.entries, self.shown[lines.start : lines.stop]
        low, high = int(entries.depths[shown].min()), int(entries.depths[shown].max())
        room = self.label_right * _INDENTED_SHARE
        first = 0 if high * INDENT <= room else max(low - 1, 0)
        self._indents = first, min(INDENT, room / max(high - first, 1))
        top, bottom = lines.start * self.line_height, lines.stop * self.line_height
        for parent in {0, *entries.way(int(shown[0])), *shown.tolist()}:
            if self._last_child[parent] >= max(lines.start, 1) and entries.depths[parent] >= first:
                x, start = self._x(entries.depths[parent]), max(self.middle(self.line_of[parent]), top)
                painter.line(x, start, x, min(self.middle(self._last_child[parent]), bottom), "faint")
        for entry in shown[shown > 0].tolist():
            x, y, parent = self._x(entries.depths[entry] - 1), self.middle(self.line_of[entry]), entries.parents[entry]
            on_way = entry in highlights.way
            if on_way:
                painter.line(x, max(self.middle(self.line_of[parent]), top), x, y + 1, "accent", 2.5)
            painter.line(
                x, y, self._x(entries.depths[entry]) + 3, y, "accent" if on_way else "faint", 2.5 if on_way else 1
            )

    def paint_label(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None:
        entries, y = self.entries, rect.center().y()
        x, folded, inner = self._x(entries.depths[entry]), self.is_folded(entry), bool(entries.branches[entry])
        if not entry:
            painter.dot(x, y, 3, "faint", None)
        elif folded or (inner and highlights.handles):
            paint_handle(painter, x, y, folded)
        note = self.folded_text(entry) if folded else ""
        colour = "accent" if entry in highlights.way else "ink" if entries.weights[entry] else "soft"
        most = rect.right() - x - 10 - (text_width(note, 12) + 8 if note else 0)
        others = chain(entries.sibling_conditions(entry), map(entries.condition, self.shown[:_COMPARED].tolist()))
        bold = inner and not folded
        width = painter.text(x + 10, y, entries.condition(entry), 13, colour, bold=bold, most=most, among=others)
        painter.text(x + 18 + width, y, note, 12, "soft")


class LeafList(Lines):
    def __init__(self, rates: NodeRates, order: str, width: float, most_leaves: int | None = None) -> None:
        entries = rates.entries
        leaves = entries.depth_first[(entries.branches == 0)[entries.depth_first]]
        leaves = leaves[entries.weights[leaves] > 0] if len(leaves) > 1 else leaves
        keys = [-entries.weights[leaves], *([-rates.values[leaves]] if order == "rate" else [])]
        self.leaf_count = len(leaves)
        shown = leaves[np.lexsort(keys)][:most_leaves]
        super().__init__(rates, np.ones(len(entries), dtype=bool), shown, width, 1)
        measured = [*shown[:_MEASURED].tolist(), int(shown[entries.depths[shown].argmax()])]
        needed = max(len(self._wrapped(entry, self.label_right - MARGIN)) for entry in measured)
        self._text_lines = min(needed, _MAX_LINES)
        self.line_height = self._text_lines * _TEXT_HEIGHT + 7
        self.size.setHeight(len(shown) * self.line_height)

    def _wrapped(self, entry: int, width: float) -> list[str]:
        return wrap_prose(" · ".join(self.entries.conditions(entry)), width, 13)

    def handle_at(self, point: QPointF) -> None:
        return None

    def paint_label(self, painter: Painter, entry: int, rect: QRectF, highlights: Highlights) -> None:
        lines, most = self._wrapped(entry, rect.width()), self._text_lines
        lines = lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]
        for i, line in enumerate(lines):
            y = rect.center().y() + (i - (len(lines) - 1) / 2) * _TEXT_HEIGHT
            painter.text(rect.left(), y, line, 13, "accent" if entry in highlights.way else "ink", most=rect.width())
        painter.line(rect.left(), rect.bottom(), self.size.width() - 14, rect.bottom(), "rule")
