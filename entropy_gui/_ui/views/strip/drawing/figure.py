"""Paint the part of the strip that follows the cuts (blocks, cards and cuts), and the whole strip as a picture."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.rates import rates_of
from entropy_gui._sandbox.shaking.cuts import ShakenCuts
from entropy_gui._sandbox.state import Revealed, View
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.parts.tints import block_tint
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.strip.drawing.cards import CARDS_HEIGHT, lay_cards, spread
from entropy_gui._ui.views.strip.drawing.frame import StripFrame
from entropy_gui._ui.views.strip.drawing.rate_lane import RateLane
from entropy_gui._ui.views.strip.drawing.shaken import paint_latest_cut
from entropy_gui._ui.views.strip.rows.outcomes import OutcomeAxis

_MAX_TINTS, _MAX_LEVELS, _MAX_PILLS = 400, 120, 40
_MAX_DISTANCES = 60  # up to this many dots, each is tied to its mean
_CLOSE = 20  # the width of a pill's ×


class StripFigure:
    def __init__(
        self, frame: StripFrame, analysis: Analysis, highlighted: int | None = None, handles: bool = True
    ) -> None:
        self.frame, self.analysis, self.highlighted, self._handles = frame, analysis, highlighted, handles
        plot = frame.plot
        xs = frame.axis.xs(analysis.arrangement.starts[1:-1] - 0.5 if analysis.arrangement else analysis.cuts)
        inside = np.minimum(np.maximum(xs, plot.left()), plot.right())
        self.edges = np.concatenate([[plot.left()], np.sort(inside), [plot.right()]])
        whole = frame.axis.zoom == (0, 1)  # then a cut beyond the values waits at the edge
        self.cut_xs = {i: inside.item(i) for i in range(len(analysis.cuts)) if whole or xs[i] == inside[i]}
        wide = np.flatnonzero(self.edges[1:] > self.edges[:-1])
        self._visible: list[int] = wide[: _MAX_TINTS + 1].tolist() if analysis.block_count else []
        self.cards = lay_cards(analysis, plot, self.edges, self._visible, highlighted, frame.shows_rates)
        if frame.blanks:  # the frame may be from before the first cut, when the blanks had another number
            self.cards.append((replace(frame.blanks.card, block=analysis.block_count), frame.blanks.card_rect))
        self.pills = self._lay_pills()

    def block_rect(self, block: int) -> QRectF:
        plot = self.frame.plot
        if block == self.analysis.block_count and self.frame.blanks:
            return self.frame.blanks.rect
        return QRectF(self.edges[block], plot.top(), self.edges[block + 1] - self.edges[block], plot.height())

    def block_at(self, x: float) -> int | None:
        return int(self.edges[1:-1].searchsorted(x)) if self.analysis.block_count else None

    def _lay_pills(self) -> dict[int, QRectF]:
        order = sorted(self.cut_xs, key=self.cut_xs.__getitem__)
        for shown in (order[:_MAX_PILLS], [i for i in order if i == self.analysis.selected]):
            widths = [self._pill_width(i) for i in shown]
            if sum(widths) <= self.frame.width - 8:
                break
        lefts = spread([self.cut_xs[i] for i in shown], widths, 4, self.frame.width - 4)
        return {
            i: QRectF(x + 1, self.frame.plot.top() - 26, w - 2, 22)
            for i, x, w in zip(shown, lefts, widths, strict=True)
        }

    def _pill_text(self, index: int) -> str:
        return f"≤ {self.analysis.cut_text(self.analysis.cuts[index])}"

    def _pill_width(self, index: int) -> float:
        return text_width(self._pill_text(index), 13, True) + 24 + (_CLOSE if self._closable(index) else 0)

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
        if not 0 < len(self._visible) <= _MAX_TINTS:
            painter.box(plot, painter.look.neutral)
        else:
            for block in self._visible:
                painter.box(self.block_rect(block), block_tint(painter.look, analysis, block, self.frame.tints_by_rate))
            if analysis.arrangement and len(self._visible) < plot.width() / 12:
                for block in self._visible[1:]:
                    painter.line(self.edges[block], plot.top(), self.edges[block], plot.bottom(), "card", 4)
        if self.frame.blanks:
            painter.box(
                self.frame.blanks.rect,
                block_tint(painter.look, analysis, analysis.block_count, self.frame.tints_by_rate),
            )
        if self.highlighted is not None:
            ground = None if self.frame.tints_by_rate else "wash"  # A rate's tint stays in sight.
            painter.box(self.block_rect(self.highlighted).adjusted(1, 1, -1, -1), ground, 0, "accent", 2)

    def _paint_means(self, painter: Painter, outcomes: OutcomeAxis) -> None:
        analysis, dots = self.analysis, self.frame.marks
        sums = np.vstack([analysis.scored.parts, analysis.scored.blank])
        ys = outcomes.ys(analysis.node_data.means(sums))
        if dots and analysis.node_data.size <= _MAX_DISTANCES:
            for x, y, level in zip(dots.xs, dots.ys, ys[analysis.blocks_of(dots.rows)], strict=True):
                if abs(y - level) > 5:
                    painter.line(x, y + math.copysign(5, level - y), x, level, "best", 1.2)
        for block in [*self._visible[:_MAX_TINTS], analysis.block_count]:
            if sums[block, 0]:
                rect = self.block_rect(block)
                painter.line(rect.left() + 1, ys[block], rect.right() - 1, ys[block], "best", 2.5)

    def _paint_rates(self, painter: Painter, lane: RateLane) -> None:
        rates = rates_of(self.analysis)
        blocks = self._visible if len(self._visible) <= _MAX_LEVELS else []
        for block in [*blocks, self.analysis.block_count] if rates.has_blanks else blocks:
            lane.paint_level(painter, self.block_rect(block), rates.line(block))

    def paint_cuts(self, painter: Painter, hot: int | None = None) -> None:
        frame, analysis = self.frame, self.analysis
        if frame.outcomes and not analysis.sandbox.hidden:
            self._paint_means(painter, frame.outcomes)
        if frame.rate_lane:
            self._paint_rates(painter, frame.rate_lane)
        if frame.blanks:
            frame.blanks.paint_label(painter, self._handles)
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
        if frame.shaken and analysis.line:
            paint_latest_cut(painter, frame.shaken, analysis.feature, frame.axis, frame.plot)
        if frame.curve:
            named = len(analysis.cuts) > 1 and not self._handles
            frame.curve.paint_caption(
                painter, analysis.cut_text(analysis.cuts[analysis.selected or 0]) if named else ""
            )
        self._paint_cards(painter)

    def _paint_cards(self, painter: Painter) -> None:
        branches = len(self.analysis.sandbox.node.children) if self._handles and self.analysis.is_branching else 0
        for card, rect in self.cards:
            entering = card.block < branches
            block = self.block_rect(card.block)
            displaced = rect.left() < block.left() or rect.right() > block.right()
            if displaced:
                y = max(rect.bottom() + 9, block.top() + CARDS_HEIGHT - 10)
                painter.line(rect.center().x(), rect.bottom(), block.center().x(), y, "soft", 1.2)
                painter.dot(block.center().x(), y, 2, "soft", None)
            if card.turned:
                painter.box(rect, "card" if displaced else None)
            elif displaced or entering:
                painter.box(rect, "card", 6, "accent" if entering or card.block == self.highlighted else "faint")
            card.paint(painter, rect)

    def paint(self, painter: Painter) -> None:
        self.paint_blocks(painter)
        self.frame.paint(painter)
        self.paint_cuts(painter)


def strip_picture(analysis: Analysis, view: View, safe: bool, shaken: ShakenCuts | None = None) -> Picture:
    width, height = 900, 460 if analysis.line and not analysis.sandbox.hidden else 320
    wanted = analysis.line and len(analysis.cuts) <= 1 and shows_chance(analysis.sandbox, view)
    chance = chance_of(analysis.sandbox)[analysis.feature].level if wanted else None
    view = replace(view, untried=False)  # a picture cannot be dragged
    strip = StripFigure(
        StripFrame(analysis, view, width, height, chance=chance, shaken=shaken), analysis, handles=False
    )

    def paint(painter: Painter) -> None:
        with painter.moved(0, 8):
            strip.paint(painter)
        value = analysis.data.figure(analysis.scored.value) if analysis.sandbox.shows(Revealed.SCORE) else "?"
        score = f"{_(analysis.score.name)} = {value}"
        taken = painter.text(width - 18, height + 22, score, 15, "accent", bold=True, align=RIGHT)
        painter.text(14, height + 22, footer(analysis, of_node=True), 13, "soft", most=width - taken - 50)

    return Picture(width, height + 42, paint, safe)
