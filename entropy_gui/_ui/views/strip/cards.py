"""The card at the top of each block: its impurity and its counts, or its mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.widgets.count_row import CountRow

CARDS_HEIGHT = 58
MOST_CARDS = 40
_SHARED_ROWS = 100  # from this many rows on, a percentage says more than the counts


class CardStyle(NamedTuple):
    size: int  # of the heading's type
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


def block_tint(look: Look, analysis: Analysis, block: int) -> QColor:
    """A block's ground. For a measured target, the higher its mean, the deeper."""
    node, sums = analysis.node_data, analysis.sums_of(block)
    if not analysis.data.measure:
        return look.tint(sums, analysis.data.classes.marks)
    if analysis.sandbox.hidden or not (sums[0] and node.is_mixed):
        return look.neutral
    deviations = float((node.means(sums) - node.means(node.sums)) / np.sqrt(node.criterion.impurity(node.sums)))
    return mix(look.neutral, look.colour("accent"), 0.035 + 0.035 * min(max(deviations, -1), 1))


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

    @classmethod
    def of(cls, analysis: Analysis, block: int, style: CardStyle) -> "Card":
        data, node, sums, hidden = analysis.data, analysis.node_data, analysis.sums_of(block), analysis.sandbox.hidden
        value = "?" if hidden else data.figure(float(node.criterion.impurity(sums)), style.digits)
        impurity = f"{analysis.score.symbol} = {value}" if style.symbol else value
        is_scored = block < len(analysis.scored.parts)
        if data.measure:
            mean = "?" if hidden else data.measure.text(float(node.means(sums))) if sums[0] else "–"
            facts = [f"n = {weight_text(sums[0])}", *[impurity] * (is_scored and style.symbol)]
            counts = CountRow(tuple((None, fact) for fact in facts), style.count_size)
            heading = _("mean {mean}", mean=mean) if style.symbol else mean
        else:
            counts = CountRow.of(sums, data.classes, style.count_size, 8 if style.symbol else 4)
            if style.shares and node.weight >= _SHARED_ROWS and len(data.classes.names) == 2:
                counts = counts.with_share_of_last(sums[data.classes.order])
            heading = impurity if is_scored else _("not scored")
        return cls(block, heading, style.size, counts.lines(style.lines))

    @classmethod
    def of_blanks(cls, analysis: Analysis, width: float) -> "Card":
        cards = [cls.of(analysis, analysis.block_count, style) for style in _TIGHT_STYLES[1:]]
        return next((card for card in cards if card.width <= width), cards[-1])

    @property
    def width(self) -> float:
        return max([text_width(self.heading, self.size, True), *(row.width for row in self.counts)]) + self.size * 0.7

    def paint(self, painter: Painter, rect: QRectF) -> None:
        x, two = rect.center().x(), len(self.counts) > 1
        painter.text(x, rect.top() + (10 if two else 15), self.heading, self.size, bold=True, align=CENTRE)
        for line, row in enumerate(self.counts):
            row.paint(painter, x, rect.top() + (26 + 15 * line if two else 38), CENTRE)


def lay_cards(
    analysis: Analysis, plot: QRectF, edges: Floats, visible: list[int], highlighted: int | None
) -> list[tuple[Card, QRectF]]:
    """A card wider than its block moves aside and points at it. If not all fit, wide blocks keep theirs."""
    widths = np.diff(edges)
    for style in (*_ROOMY_STYLES, *_TIGHT_STYLES) if len(visible) <= MOST_CARDS else ():
        cards = [Card.of(analysis, block, style) for block in visible]
        cramped = style in _ROOMY_STYLES and any(card.width > widths[card.block] for card in cards)
        if not cramped and sum(card.width for card in cards) <= plot.width():
            break
    else:
        wanted = np.flatnonzero((widths >= 30) | (np.arange(len(widths)) == highlighted))[: analysis.block_count]
        cards = [Card.of(analysis, block, _TIGHT_STYLES[-1]) for block in wanted.tolist()]
        cards = [card for card in cards if card.block == highlighted or card.width <= widths[card.block]]
    centres = [(edges[card.block] + edges[card.block + 1]) / 2 for card in cards]
    lefts = spread(centres, [card.width for card in cards], plot.left(), plot.right())
    return [
        (card, QRectF(x + 1, plot.top() + 3, card.width - 2, CARDS_HEIGHT - 8))
        for card, x in zip(cards, lefts, strict=True)
    ]
