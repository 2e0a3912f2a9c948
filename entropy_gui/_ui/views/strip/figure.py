"""The part of the strip that follows the cuts: blocks, their cards, and the cuts themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.text.working import impurity_symbol
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.frame import CARDS_HEIGHT, StripFrame
from entropy_gui._ui.widgets.count_row import CountRow

_MOST_TINTS = 400
_MOST_CARDS = 40
_SHARED_ROWS = 100  # from this many rows on, a percentage says more than the counts
_CLOSE = 20  # the width of a pill's ×


class CardStyle(NamedTuple):
    size: int  # of the entropy's type
    count_size: int
    lines: int  # of counts
    symbol: bool = True  # "H =" before the entropy
    shares: bool = False
    digits: int = 4


_ROOMY_STYLES = (CardStyle(21, 14, 1, shares=True), CardStyle(18, 13, 1, shares=True), CardStyle(21, 14, 1))
_TIGHT_STYLES = (
    CardStyle(16, 13, 1),
    CardStyle(14, 12, 2),
    CardStyle(12, 11, 2, False),
    CardStyle(11, 11, 2, False, digits=2),
)


def spread(centres: Sequence[float], widths: Sequence[float], left: float, right: float) -> list[float]:
    """Left edges, in order and without overlap, each as near its centre as the others allow."""
    lefts: list[float] = []
    for centre, width in zip(centres, widths, strict=True):
        lefts.append(max(centre - width / 2, left))
        left = lefts[-1] + width
    for i in reversed(range(len(lefts))):
        right = lefts[i] = min(lefts[i], right - widths[i])
    return lefts


@dataclass(frozen=True)
class Card:
    block: int
    heading: str
    size: int
    counts: list[CountRow]

    @property
    def width(self) -> float:
        return max([text_width(self.heading, self.size, True), *(row.width for row in self.counts)]) + self.size * 0.7


class StripFigure:
    def __init__(
        self, frame: StripFrame, analysis: Analysis, highlighted: int | None = None, handles: bool = True
    ) -> None:
        self.frame, self.analysis, self.highlighted, self._handles = frame, analysis, highlighted, handles
        plot = frame.plot
        inner = analysis.arrangement.starts[1:-1] - 0.5 if analysis.arrangement else sorted(analysis.cuts)
        self.edges = np.concatenate(
            [[plot.left()], np.clip(frame.axis.xs(inner), plot.left(), plot.right()), [plot.right()]]
        )
        whole = frame.axis.zoom == (0, 1)  # then a cut beyond the values waits at the edge
        places = [(i, frame.axis.x(cut)) for i, cut in enumerate(analysis.cuts)]
        self.cut_xs = {i: frame.axis.clamped(x) for i, x in places if whole or x == frame.axis.clamped(x)}
        self._visible: list[int] = (
            np.flatnonzero(np.diff(self.edges) > 0)[: _MOST_TINTS + 1].tolist() if analysis.block_count else []
        )
        self.cards = self._lay_cards()
        self.pills = self._lay_pills()

    def block_rect(self, block: int) -> QRectF:
        plot = self.frame.plot
        return QRectF(self.edges[block], plot.top(), self.edges[block + 1] - self.edges[block], plot.height())

    def block_at(self, x: float) -> int | None:
        return int(self.edges[1:-1].searchsorted(x)) if self.analysis.block_count else None

    def _card(self, block: int, style: CardStyle) -> Card:
        analysis = self.analysis
        size, count_size, lines, symbol, shares, digits = style
        value = "?" if analysis.sandbox.hidden else figure(float(analysis.scored.impurities[block]), digits)
        heading = f"{impurity_symbol(analysis.sandbox.score)} = {value}" if symbol else value
        counts = CountRow.of(analysis.scored.blocks[block], analysis.data.classes, count_size, 8 if symbol else 4)
        if shares and analysis.node_data.size >= _SHARED_ROWS and len(analysis.data.classes.names) == 2:
            counts = counts.with_share_of_last(analysis.scored.blocks[block][analysis.data.classes.order])
        return Card(block, heading, size, counts.lines(lines))

    def _lay_cards(self) -> list[tuple[Card, QRectF]]:
        """A card wider than its block moves aside and points at it. If not all fit, wide blocks keep theirs."""
        plot, widths = self.frame.plot, np.diff(self.edges)
        cards: list[Card] | None = None
        for style in (*_ROOMY_STYLES, *_TIGHT_STYLES) if len(self._visible) <= _MOST_CARDS else ():
            cards = [self._card(block, style) for block in self._visible]
            cramped = style in _ROOMY_STYLES and any(card.width > widths[card.block] for card in cards)
            if not cramped and sum(card.width for card in cards) <= plot.width():
                break
            cards = None
        if cards is None:
            wanted = {
                *np.flatnonzero(widths >= 30).tolist(),
                *([self.highlighted] if self.highlighted is not None else []),
            }
            cards = [self._card(block, _TIGHT_STYLES[-1]) for block in sorted(wanted)]
            cards = [card for card in cards if card.block == self.highlighted or card.width <= widths[card.block]]
        centres = [(self.edges[card.block] + self.edges[card.block + 1]) / 2 for card in cards]
        lefts = spread(centres, [card.width for card in cards], plot.left(), plot.right())
        return [
            (card, QRectF(x + 1, plot.top() + 3, card.width - 2, CARDS_HEIGHT - 8))
            for card, x in zip(cards, lefts, strict=True)
        ]

    def _lay_pills(self) -> dict[int, QRectF]:
        order = sorted(self.cut_xs, key=self.cut_xs.__getitem__)
        for shown in (order[:_MOST_CARDS], [i for i in order if i == self.analysis.selected]):
            widths = [text_width(self._pill_text(i), 13, True) + 24 + _CLOSE * self._closable(i) for i in shown]
            if sum(widths) <= self.frame.width - 8:
                break
        lefts = spread([self.cut_xs[i] for i in shown], widths, 4, self.frame.width - 4)
        return {
            i: QRectF(x + 1, self.frame.plot.top() - 26, w - 2, 22)
            for i, x, w in zip(shown, lefts, widths, strict=True)
        }

    def _pill_text(self, index: int) -> str:
        return f"≤ {self.analysis.cut_text(self.analysis.cuts[index])}"

    def _closable(self, index: int) -> bool:
        return self._handles and index == self.analysis.selected

    def close_rect(self, index: int) -> QRectF:
        pill = self.pills[index]
        return (
            QRectF(pill.right() - _CLOSE - 2, pill.top(), _CLOSE + 2, pill.height())
            if self._closable(index)
            else QRectF()
        )

    def paint_blocks(self, painter: Painter) -> None:
        analysis, plot = self.analysis, self.frame.plot
        if not 0 < len(self._visible) <= _MOST_TINTS:
            painter.box(plot, painter.look.neutral)
        else:
            for block in self._visible:
                painter.box(
                    self.block_rect(block),
                    painter.look.tint(analysis.scored.blocks[block], analysis.data.classes.marks),
                )
            if analysis.arrangement and len(self._visible) < plot.width() / 12:
                for block in self._visible[1:]:
                    painter.line(self.edges[block], plot.top(), self.edges[block], plot.bottom(), "card", 4)
        if self.highlighted is not None:
            painter.box(self.block_rect(self.highlighted), "wash", 0, "accent", 1.5)

    def paint_cuts(self, painter: Painter, hot: int | None = None) -> None:
        frame, analysis = self.frame, self.analysis
        for i, x in self.cut_xs.items():
            chosen = i == analysis.selected or not self._handles
            colour = "accent" if i == hot else "ink" if chosen else "soft"
            painter.line(x, frame.plot.top(), x, frame.plot.bottom(), colour, 3 if i == hot else 2)
            if frame.curve:
                area = frame.curve.area
                painter.line(x, area.top() - 4, x, area.bottom(), colour if chosen else "faint", 2 if chosen else 1)
                if i == analysis.selected:
                    painter.dot(x, frame.curve.y(analysis.scored.value), 5.5, "best" if analysis.at_best else "accent")
            if self._handles:
                y, half = frame.room.center().y(), min(max(frame.room.height() / 5, 11), 18)
                painter.box(QRectF(x - 7, y - half, 14, 2 * half), colour, 5)
                for offset in (-2, 2):
                    painter.line(x + offset, y - half * 0.45, x + offset, y + half * 0.45, "card", 1.3)
            if pill := self.pills.get(i):
                painter.line(
                    min(max(x, pill.left() + 10), pill.right() - 10),
                    pill.bottom() - 1,
                    x,
                    frame.plot.top() + 0.5,
                    colour,
                    2,
                )
                painter.box(pill, colour, 11)
                painter.text(pill.left() + 11, pill.center().y(), self._pill_text(i), 13, "card", bold=True)
                if self._closable(i):
                    painter.text(pill.right() - 13, pill.center().y(), "×", 15, "card", align=CENTRE)
        if frame.curve:
            named = len(analysis.cuts) > 1 and not self._handles
            frame.curve.paint_caption(
                painter, analysis.cut_text(analysis.cuts[analysis.selected or 0]) if named else ""
            )
        self._paint_cards(painter)

    def _paint_cards(self, painter: Painter) -> None:
        entering = self._handles and self.analysis.is_branching
        for card, rect in self.cards:
            block = self.block_rect(card.block)
            displaced = rect.left() < block.left() or rect.right() > block.right()
            if displaced:
                painter.line(rect.center().x(), rect.bottom(), block.center().x(), rect.bottom() + 9, "soft", 1.2)
                painter.dot(block.center().x(), rect.bottom() + 9, 2, "soft", None)
            if displaced or entering:
                painter.box(rect, "card", 6, "accent" if entering or card.block == self.highlighted else "faint")
            x, two = rect.center().x(), len(card.counts) > 1
            painter.text(x, rect.top() + (10 if two else 15), card.heading, card.size, bold=True, align=CENTRE)
            for line, row in enumerate(card.counts):
                row.paint(painter, x, rect.top() + (26 + 15 * line if two else 38), CENTRE)

    def paint(self, painter: Painter) -> None:
        self.paint_blocks(painter)
        self.frame.paint(painter)
        self.paint_cuts(painter)
