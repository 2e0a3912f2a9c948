"""Paint the card at the top of each block: its impurity, rate or mean, and its counts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import has_trend, trend_of
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.state import Revealed
from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.parts.tints import is_rough
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.widgets.count_row import CountRow

CARDS_HEIGHT = 58
_TURNED_WIDTH = 12
_SHARED_ROWS = 100  # from this many rows on, a percentage says more than the counts


class CardStyle(NamedTuple):
    size: int  # of the heading's type
    count_size: int
    lines: int  # of counts, of which there may be none
    symbol: bool = True  # "H =" before the entropy, or the event's mark before the rate
    shares: bool = False
    digits: int = 4
    turned: bool = False  # the heading runs upward


_ROOMY_STYLES = (CardStyle(21, 14, 1, shares=True), CardStyle(18, 13, 1, shares=True), CardStyle(21, 14, 1))
_TIGHT_STYLES = (
    CardStyle(16, 13, 1),
    CardStyle(14, 12, 2),
    CardStyle(12, 11, 2, False),
    CardStyle(11, 11, 2, False, digits=2),
)
_BARE_STYLES = (  # for a rate or a mean alone
    CardStyle(12, 11, 0, False),
    CardStyle(11, 11, 0, False, digits=2),
    CardStyle(11, 11, 0, False, turned=True),
)


def spread(centres: Sequence[float], widths: Sequence[float], left: float, right: float) -> list[float]:
    """Return left edges that are in order and do not overlap, each as near its centre as the others allow."""
    lefts: list[float] = []
    for centre, width in zip(centres, widths, strict=True):
        lefts.append(max(centre - width / 2, left))
        left = lefts[-1] + width
    for i in reversed(range(len(lefts))):
        right = lefts[i] = min(lefts[i], right - widths[i])
    return lefts


class BlockCard(Frozen):
    block: int
    heading: str
    size: int
    counts: list[CountRow]
    mark: int | None = None  # before the heading
    turned: bool = False
    is_rough: bool = False  # Its rate rests on very few rows.

    @classmethod
    def of(cls, analysis: Analysis, block: int, style: CardStyle, rates: bool) -> "BlockCard":
        data, node, sums = analysis.data, analysis.node_data, analysis.sums_of(block)
        hidden = not analysis.sandbox.shows(Revealed.BLOCKS)
        is_scored, mark = block < len(analysis.scored.parts), None
        value = data.figure(analysis.scored.impurities.item(block), style.digits) if is_scored and not hidden else "?"
        impurity = f"{analysis.score.symbol} = {value}" if style.symbol else value
        if data.measure:
            mean = "?" if hidden else data.measure.text(float(node.means(sums))) if sums[0] else "–"
            facts = [f"n = {weight_text(sums[0])}"]
            if is_scored and style.symbol and not rates:
                facts.append(impurity)
            counts = CountRow(tuple((None, fact) for fact in facts), style.count_size)
            heading = _("mean {mean}", mean=mean) if style.symbol else mean
        else:
            counts = CountRow.of(sums, data.classes, style.count_size, 8 if style.symbol else 4)
            of_blanks = _("not scored") if analysis.scored.joined is None else _("joined")
            heading = impurity if is_scored else of_blanks
            if data.event is not None:
                event, rate = data.classes.marks[data.event], float(trend_of(analysis, sums))
                if rates:
                    is_brief = not style.lines and style.digits < 4 and rate >= 0.1
                    heading = percent(rate, 0 if is_brief else 1) if sums.any() else "–"
                    mark = event if style.symbol else None
                elif style.shares and node.weight >= _SHARED_ROWS and sums.any() and not hidden:
                    counts = counts.with_share(event, rate)
        rough = rates and has_trend(analysis) and bool(is_rough(data, node.criterion.weight(sums)))
        lines = counts.lines(style.lines) if style.lines else []
        return cls(block, heading, style.size, lines, mark, style.turned, rough)

    @classmethod
    def of_blanks(cls, analysis: Analysis, width: float, rates: bool) -> "BlockCard":
        cards = [cls.of(analysis, analysis.block_count, style, rates) for style in _TIGHT_STYLES[1:]]
        return next((card for card in cards if card.width <= width), cards[-1])

    @property
    def _heading_width(self) -> float:
        return text_width(self.heading, self.size, True) + (0 if self.mark is None else self.size)

    @property
    def width(self) -> float:
        if self.turned:
            return _TURNED_WIDTH
        return max([self._heading_width, *(row.width for row in self.counts)]) + self.size * 0.7

    def paint(self, painter: Painter, rect: QRectF) -> None:
        x, two = rect.center().x(), len(self.counts) > 1
        colour = "soft" if self.is_rough else "ink"
        if self.turned:
            with painter.moved(x, rect.top() + 2, turn=-90):
                painter.text(0, 0, self.heading, self.size, colour, align=RIGHT, most=rect.height() - 2)
            return
        y, half = rect.top() + (15 if len(self.counts) == 1 else 10), self._heading_width / 2
        painter.text(x + half, y, self.heading, self.size, colour, bold=not self.is_rough, align=RIGHT)
        if self.mark is not None:
            painter.mark(self.mark, x - half + self.size * 0.36, y, self.size * 0.7)
        for line, row in enumerate(self.counts):
            row.paint(painter, x, rect.top() + (26 + 15 * line if two else 38), CENTRE)


def lay_cards(
    analysis: Analysis, plot: QRectF, edges: Floats, visible: list[int], highlighted: int | None, rates: bool
) -> list[tuple[BlockCard, QRectF]]:
    """Place the cards. One that is wider than its block moves aside. If not all fit, only wide blocks keep theirs."""
    widths = np.diff(edges)
    narrow = (*_TIGHT_STYLES[2:], *_BARE_STYLES) if rates and has_trend(analysis) else _TIGHT_STYLES
    for style in (*_ROOMY_STYLES, *narrow):
        if len(visible) * _TURNED_WIDTH * (1 if style.turned else 2) > plot.width():
            continue
        cards = [BlockCard.of(analysis, block, style, rates) for block in visible]
        cramped = style in _ROOMY_STYLES and any(card.width > widths[card.block] for card in cards)
        if not cramped and sum(card.width for card in cards) <= plot.width():
            break
    else:
        wanted = np.flatnonzero((widths >= 30) | (np.arange(len(widths)) == highlighted))[: analysis.block_count]
        cards = [BlockCard.of(analysis, block, _TIGHT_STYLES[-1], rates) for block in wanted.tolist()]
        cards = [card for card in cards if card.block == highlighted or card.width <= widths[card.block]]
    centres = [(edges[card.block] + edges[card.block + 1]) / 2 for card in cards]
    lefts = spread(centres, [card.width for card in cards], plot.left(), plot.right())
    return [
        (card, QRectF(x + 1, plot.top() + 3, card.width - 2, CARDS_HEIGHT - 8 if card.counts or card.turned else 20))
        for card, x in zip(cards, lefts, strict=True)
    ]
