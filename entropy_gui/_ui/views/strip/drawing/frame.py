"""Paint the part of the strip that holds still while a cut is dragged: marks, boundaries, ticks and the curve."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.shaking.cuts import FEW, ShakenCuts
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.shortening import word_starts
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, elided, text_width
from entropy_gui._ui.views.strip.axis import Axis, Scale, round_values, rounded, tick_text
from entropy_gui._ui.views.strip.drawing import blank_block
from entropy_gui._ui.views.strip.drawing.cards import CARDS_HEIGHT
from entropy_gui._ui.views.strip.drawing.curve import CurveFigure
from entropy_gui._ui.views.strip.drawing.rate_lane import RateLane, has_rate_lane
from entropy_gui._ui.views.strip.drawing.shaken import paint_best_cuts, paint_drawn_marks
from entropy_gui._ui.views.strip.drawing.title import StripTitle
from entropy_gui._ui.views.strip.rows.density import ClassDensity
from entropy_gui._ui.views.strip.rows.marks import Marks, lay_marks, visible_rows
from entropy_gui._ui.views.strip.rows.outcomes import OutcomeAxis, OutcomeDensity, lay_dots, outcome_range

_LEFT, _RIGHT, _PILLS = 52, 18, 28
_MAX_DASHES, _MAX_DASHES_ON_BARS = 30, 12
_MAX_LISTED_VALUES = 1_500
_LONGEST_LABEL = 60
_TURNED_LABELS, _CHIP_LINE = 90, 15
_MIN_ROOM_FOR_RATES = 64


class Chip(Frozen):
    """A chip is the label of one category, by which it is dragged."""

    code: int
    rect: QRectF


def _chip_lines(labels: list[str], room: float) -> list[list[str]]:
    """Return each label on one line or two, as whole as the room allows and distinct from the others."""
    broken = [_broken(label, room) for label in labels]
    return [
        lines if broken.count(lines) == 1 else [elided(label, room, 12, among=labels)]
        for label, lines in zip(labels, broken, strict=True)
    ]


def _broken(label: str, room: float) -> list[str]:
    """Break a label that is too wide between two words, as evenly as can be."""
    if text_width(label, 12) <= room:
        return [label]
    starts = word_starts(label[:_LONGEST_LABEL]) or ([] if label.isascii() else [len(label) // 2])
    breaks = [[label[:start].rstrip(" _"), label[start:]] for start in starts]
    lines = min(breaks, key=lambda pair: max(map(text_width, pair)), default=[label])
    return [elided(line, room, 11 if breaks else 12) for line in lines]


class StripFrame:
    def __init__(
        self,
        analysis: Analysis,
        view: View,
        width: float,
        height: float,
        scale: Scale | None = None,
        chance: float | None = None,
        shaken: ShakenCuts | None = None,
    ) -> None:
        """Lay out the strip. `chance` is the score that one cut must pass to beat chance, if that is to be drawn."""
        self.analysis, self.width, self.shaken = analysis, width, shaken
        self.shows_rates = shows_rates(analysis.sandbox, view) and not analysis.sandbox.hidden
        self.tints_by_rate = tints_by_rate(analysis.sandbox, view)
        with_lane = self.shows_rates and has_rate_lane(analysis)
        scale = scale or Scale.of(analysis, view.even)
        if analysis.data.measure and scale.outcomes is None:
            scale = replace(scale, outcomes=outcome_range(analysis))
        beside = blank_block.WIDTH + blank_block.GAP if analysis.profile.blank_rows else 0
        self.axis = Axis(scale, view.zoom, _LEFT, max(width - _LEFT - _RIGHT - beside, 60))
        self.shown = self._visible_values()
        self.chips: list[Chip] = []
        self._cell = self.axis.width / max(self.axis.span[1] - self.axis.span[0], 1e-300)
        self._turned, labels = self._room_for_labels()
        self._title = StripTitle(analysis, width, height > 260, self.shows_rates)
        top = self._title.height + (_PILLS if analysis.line else 4)
        curve_share = 0.3 if analysis.data.measure or with_lane else 0.36  # dots and rates need the height more
        curve_height = (
            min((height - top) * curve_share, 300)
            if analysis.line and view.curve and not analysis.sandbox.hidden and height > 250
            else 0
        )
        self.plot = QRectF(_LEFT, top, self.axis.width, max(height - top - labels - curve_height, CARDS_HEIGHT + 30))
        self.room = self.plot.adjusted(0, CARDS_HEIGHT + 4, 0, -20 if len(analysis.lettered) else -8)
        self.rate_lane: RateLane | None = None
        if with_lane and self.room.height() >= _MIN_ROOM_FOR_RATES:
            lane = QRectF(_LEFT, self.room.top() - 6, self.room.width(), self.room.height() * 0.46)
            self.rate_lane = RateLane(analysis, self.axis, lane)
            self.room.setTop(lane.bottom() + 6)
        self.outcomes = (
            OutcomeAxis(analysis, scale.outcomes, self.room.adjusted(0, -8, 0, 6)) if scale.outcomes else None
        )
        self._marks, self._density = self._lay_rows()
        self.marks, self.blanks = self._marks, None
        if beside:
            rect = QRectF(self.plot.right() + blank_block.GAP, top, blank_block.WIDTH, self.plot.height())
            self.blanks = blank_block.BlankBlock(analysis, rect, self.room, self.outcomes, self.shows_rates)
            if self.marks and self.blanks.marks:
                self.marks = self.marks.joined(self.blanks.marks)
        self.curve = None
        self._marks_best = view.curve and not (view.untried or analysis.sandbox.hidden)
        self._invitation: QPointF | None = None
        if curve_height:
            area = QRectF(_LEFT, self.plot.bottom() + labels + 26, self.axis.width, curve_height - 34)
            if view.untried:  # the curve would give the best cut away; its room is kept, so that the strip holds still
                self._invitation = area.center() - QPointF(0, 12)
            else:
                self.curve = CurveFigure(analysis, self.axis, area, chance, shaken.curves if shaken else ())
        if analysis.arrangement is not None and self.shown is not None and self._cell >= 3:
            wide = self._cell - 2 if self._turned else self._chip_width()
            for place, x in zip(self.shown.astype(int).tolist(), self.axis.xs(self.shown).tolist(), strict=True):
                rect = QRectF(x - wide / 2, self.plot.bottom() + 5, wide, labels - 10)
                self.chips.append(Chip(int(analysis.arrangement.codes[place]), rect))

    def _lay_rows(self) -> tuple[Marks | None, ClassDensity | OutcomeDensity | None]:
        rows = visible_rows(self.analysis, self.axis)
        if self.outcomes and rows is None:
            return None, OutcomeDensity.along(self.axis, self.outcomes, self.shown)
        if self.outcomes and rows is not None:
            return lay_dots(self.axis, self.outcomes, rows), None
        marks = None if rows is None else lay_marks(self.analysis, self.axis, self.room, rows)
        return marks, None if marks else ClassDensity.of(self.analysis, self.axis, self.room, self.shown)

    def target_at(self, y: float, of_class: int) -> float:
        """Return the target of a mark that is added at this height."""
        return self.outcomes.cell_at(y) if self.outcomes else self.analysis.data.classes.cell_values[of_class]

    def _visible_values(self) -> Floats | None:
        """Return the values that are in view, or None if they are too many to list."""
        low, high = self.axis.span
        if self.analysis.arrangement is not None:
            first, last = max(math.ceil(low), 0), min(math.floor(high), len(self.analysis.arrangement.codes) - 1)
            return np.arange(first, last + 1.0) if last - first < _MAX_LISTED_VALUES else None
        assert self.analysis.line is not None
        return self.analysis.line.values_between(low, high, _MAX_LISTED_VALUES)

    def _room_for_labels(self) -> tuple[bool, float]:
        """Return whether the labels under the strip are turned upright, and the height that they need."""
        arrangement = self.analysis.arrangement
        if arrangement is None:
            return False, 22
        places = [] if self.shown is None or self._cell < 12 else self.shown.astype(int).tolist()
        labels = [self.analysis.column.labels[arrangement.codes[place]] for place in places]
        widest = max((text_width(label, 12) for label in labels), default=0)
        if self._cell < 60 and widest > self._cell - 14:
            return True, min(max(widest + 4, 36), _TURNED_LABELS)
        has_two_lines = any(len(_broken(label, self._chip_width() - 4)) > 1 for label in labels)
        return False, 46 if has_two_lines else 36

    def _chip_width(self) -> float:
        return self._cell - 2 if self._cell < 30 else min(self._cell - 4, 220)

    def has_value_at(self, x: float) -> bool:
        """Return whether `x` lies along the axis, and not over the blanks."""
        return self.blanks is None or x < self.blanks.rect.left()

    def snapped_cut(self, x: float) -> float:
        """Return the middle of a gap if the pointer is near it, and otherwise a number with few digits."""
        axis, line = self.axis, self.analysis.line
        assert line is not None
        x = axis.clamped(x)
        before, value, after = axis.values([x - 1, x, x + 1]).tolist()
        below, above = line.neighbours(value)
        if math.isfinite(below) and math.isfinite(above):
            middle = midpoint(below, above)
            left, centre, right = axis.xs([below, middle, above]).tolist()
            whole_gap = (self.marks and self.marks.piled) or self.analysis.column.kind == "date"
            if right - left >= 1 and (abs(centre - x) <= 8 or whole_gap):
                return middle
        return rounded(self.analysis.column, value, after - before)

    def snapped_mark(self, x: float) -> float:
        """Return a value that others have when the pointer is near one, so that marks can be stacked."""
        axis, analysis = self.axis, self.analysis
        x = axis.clamped(x)
        if analysis.arrangement is not None:
            return float(
                analysis.arrangement.codes[min(max(round(axis.value(x)), 0), len(analysis.arrangement.codes) - 1)]
            )
        assert analysis.line is not None
        value = axis.value(x)
        whole = [float(round(value))] if analysis.data.table.scratch else []
        near = [v for v in (*analysis.line.neighbours(value), *whole) if math.isfinite(v) and abs(axis.x(v) - x) <= 10]
        return min(
            near,
            key=lambda v: abs(v - value),
            default=rounded(analysis.column, value, axis.value(x + 4) - axis.value(x - 4)),
        )

    @property
    def scale_note(self) -> str:
        """Return a note on what the heights alone would not tell."""
        if isinstance(self._density, OutcomeDensity):
            return _("arrows point to rows off the scale") if self._density.off_scale.any() else ""
        if self.outcomes and self._marks and self.outcomes.leaves_out(self._marks.rows):
            return _("rows off the scale are drawn at its edge")
        return _("each class to its own scale") if self._density and self._density.in_lanes else ""

    def paint(self, painter: Painter) -> None:
        self._title.paint(painter, self.scale_note)
        painter.line(self.plot.left(), self.plot.bottom(), self.plot.right(), self.plot.bottom(), "faint", 1.5)
        if self.analysis.line is not None:
            self._paint_ticks(painter)
            self._paint_boundaries(painter)
        else:
            self._paint_chips(painter)
        if self.outcomes:
            self.outcomes.paint(painter, self.plot.left(), (self.blanks.rect if self.blanks else self.plot).right())
        if self.shaken and self.analysis.line:
            paint_best_cuts(painter, self.shaken, self.analysis.feature, self.axis, self.plot)
        self._paint_rows(painter)
        if self.curve:
            self.curve.paint(painter)
        if self._invitation:
            text = _("Drag the line. Where does it sort the marks best?")
            painter.text(self._invitation.x(), self._invitation.y(), text, 17, "accent", bold=True, align=CENTRE)
        if self.analysis.profile.blank_rows == self.analysis.node_data.size:
            text = (
                _("Every value is blank.")
                if self.analysis.node_data.size
                else _("No marks yet. Add some to the strip.")
            )
            painter.text(
                self.room.center().x(), self.room.center().y(), text, 14, "soft", align=CENTRE, most=self.room.width()
            )

    def _paint_rows(self, painter: Painter) -> None:
        for drawn in filter(None, (self._density, self.blanks, self.rate_lane)):
            drawn.paint(painter)
        for marks in filter(None, (self._marks, self.blanks.marks if self.blanks else None)):
            if self.shaken and self.shaken.count <= FEW:
                paint_drawn_marks(painter, self.shaken, marks)
            else:
                marks.paint(painter)

    def _paint_ticks(self, painter: Painter) -> None:
        axis, column, shown = self.axis, self.analysis.column, self.shown
        even = len(axis.scale.knots) > 2
        values = round_values(column, *axis.span, axis.width / (100 if column.kind == "date" else 64))
        if shown is not None and 0 < len(shown) <= axis.width / 26:
            widest = max(text_width(tick_text(column, value), 12) for value in shown.tolist())
            apart = np.diff(axis.xs(shown)).min(initial=np.inf) >= widest + 8
            values = shown.tolist() if even or (apart and not self.analysis.data.edits.added) else values
        elif even:
            xs = np.linspace(axis.left + 20, axis.left + axis.width - 20, max(int(axis.width / 80), 2))
            knots = axis.scale.knots
            values = knots[np.minimum(knots.searchsorted(axis.values(xs)), len(knots) - 1)].tolist()
            if shown is None:
                values = [
                    rounded(column, value, axis.value(x + 1) - axis.value(x))
                    for value, x in zip(values, xs, strict=True)
                ]
        taken, y = 0.0, self.plot.bottom()
        for value, x in zip(values, axis.xs(values).tolist(), strict=True):
            text = tick_text(column, value)
            half = text_width(text, 12) / 2
            if x - half >= taken and x + half <= self.width and x == axis.clamped(x):
                painter.line(x, y, x, y + 4, "faint")
                painter.text(x, y + 13, text, 12, "soft", align=CENTRE)
                taken = x + half + 8

    def _paint_boundaries(self, painter: Painter) -> None:
        analysis, plot = self.analysis, self.plot
        assert analysis.line is not None
        ties = analysis.best.ties if analysis.best and self._marks_best else np.empty(0)
        cuts = ties[:_MAX_DASHES]
        if self.shown is not None and not self.outcomes:  # every gap of a measured target is a candidate
            before = analysis.line.neighbours(self.axis.span[0])[0]
            gaps = analysis.line.gaps_above(np.append(before, self.shown) if math.isfinite(before) else self.shown)
            cuts = analysis.line.cuts_in(gaps[analysis.line.is_boundary(gaps)])
        taken, xs = 0.0, self.axis.xs(cuts)
        gaps_after = np.diff(xs, append=np.inf).tolist()
        for cut, x, gap, best in zip(cuts.tolist(), xs.tolist(), gaps_after, np.isin(cuts, ties).tolist(), strict=True):
            if x != self.axis.clamped(x):
                continue
            if len(cuts) <= (_MAX_DASHES if self.marks else _MAX_DASHES_ON_BARS) or (best and len(ties) <= _MAX_DASHES):
                painter.line(x, self.room.top(), x, self.room.bottom(), "best" if best else "faint", 1.5, dashed=True)
            else:
                painter.line(x, plot.bottom() - 5, x, plot.bottom(), "best" if best else "faint")
            if (letter := analysis.letter(cut)) and x >= taken:
                # Beside its boundary, so that a cut that stands there does not strike it out.
                offset, size = (5, 14) if gap > 19 else (2, 11)
                painter.text(x + offset, plot.bottom() - 11, letter, size, "best" if best else "soft", bold=True)
                painter.line(x, self.room.bottom(), x, plot.bottom(), "best" if best else "faint", 1.5)
                taken = x + 12

    def _paint_chips(self, painter: Painter) -> None:
        labels = [self.analysis.column.labels[chip.code] for chip in self.chips]
        is_crowded = (
            self._cell < 30 and not self._turned and any(text_width(label, 12) > self._cell for label in labels)
        )
        if not labels or is_crowded:
            count = len(self.analysis.arrangement.codes) if self.analysis.arrangement else 0
            text = _("{n} values. Zoom in to read them.", n=count) if count else ""
            painter.text(self.plot.center().x(), self.plot.bottom() + 18, text, 12, "soft", align=CENTRE)
            return
        is_roomy = all(text_width(label, 13, True) <= self.chips[0].rect.width() - 10 for label in labels)
        in_lines = [[label] for label in labels] if self._turned else _chip_lines(labels, self._chip_width() - 4)
        for chip, label, lines in zip(self.chips, labels, in_lines, strict=True):
            rect, size = chip.rect, 13 if is_roomy else 12 if len(lines) == 1 else 11
            if self._turned:
                with painter.moved(rect.center().x(), rect.top(), turn=-90):
                    painter.text(0, 0, label, 11, align=RIGHT, most=rect.height() + 4, among=labels)
            elif self._cell < 44:
                painter.text(rect.center().x(), rect.center().y(), label, 12, align=CENTRE)
            else:
                half = min(max(text_width(line, size, is_roomy) for line in lines) + 24, rect.width()) / 2
                middle = min(max(rect.center().x(), half), self.width - half)
                radius = 13 if rect.height() < 30 else 8
                painter.box(QRectF(middle - half, rect.top(), 2 * half, rect.height()), "card", radius, "faint")
                for i, line in enumerate(lines):
                    y = rect.center().y() + (i - (len(lines) - 1) / 2) * _CHIP_LINE
                    painter.text(middle, y, line, size, bold=is_roomy, align=CENTRE)
