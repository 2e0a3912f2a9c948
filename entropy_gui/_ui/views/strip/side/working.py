"""Show the Working tab, with the score, the gain drawn as an area, and the arithmetic."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure, fraction_text
from entropy_gui._sandbox.edits.cut_edits import keeps_monotone
from entropy_gui._sandbox.edits.reveal_edits import is_divided
from entropy_gui._sandbox.state import Revealed
from entropy_gui._sandbox.text.phrases import explained_text
from entropy_gui._sandbox.text.revealing import last_step_text, revealed_count
from entropy_gui._sandbox.text.working import rounding_remark, working
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.strip.axis import short_number
from entropy_gui._ui.views.strip.side.best_k import found_cuts
from entropy_gui._ui.widgets.controls import STRETCH, column, label, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Painted, Said, StepList, scrolling

_MAX_BARS = 200
_CAPTION = 38
_DECIMALS = 4  # of a figure in the working


class AreaFigure:
    def __init__(self, analysis: Analysis, rect: QRectF) -> None:
        self.scored, self._score = scored, score = analysis.scored, analysis.score
        self._before = short_number(float(f"{scored.before:.3g}")) if score.measured else figure(scored.before, 2)
        self.plot = rect.adjusted(max(text_width(self._before, 11) + 8, 32), 6, -1, -20)
        self._known = float(scored.sizes.sum())
        self._edges = self.plot.left() + np.append(0, scored.sizes.cumsum()) / (self._known or 1) * self.plot.width()
        self._top = max(scored.before, scored.impurities.max(initial=0), score.usual_top) or 1

    def _y(self, impurity: float) -> float:
        return self.plot.bottom() - impurity / self._top * self.plot.height()

    def block_at(self, x: float) -> int | None:
        return int(self._edges[1:-1].searchsorted(x)) if self._known and self.plot.left() <= x else None

    def _bars(self) -> list[tuple[int | None, QRectF]]:
        """Return the bars. Very many blocks are merged with their neighbours, keeping the total area."""
        scored, count = self.scored, len(self.scored.parts)
        starts = np.arange((most := min(count, _MAX_BARS)) + 1) * count // max(most, 1)
        areas = np.diff(np.append(0, (np.diff(self._edges) * scored.impurities).cumsum())[starts])
        bars: list[tuple[int | None, QRectF]] = []
        for start, left, width, area in zip(
            starts, self._edges[starts], np.diff(self._edges[starts]), areas, strict=False
        ):
            if width > 0:
                y = self._y(area / width)
                bars.append(
                    (int(start) if count <= _MAX_BARS else None, QRectF(left, y, width, self.plot.bottom() - y))
                )
        return bars

    def paint(self, painter: Painter, highlighted: int | None) -> None:
        plot, line = self.plot, self._y(self.scored.before)
        free = mix(painter.colour("card"), painter.colour("accent"), 0.22)
        painter.box(QRectF(plot.left(), line, plot.width(), plot.bottom() - line), free)
        bars = self._bars()
        for block, bar in bars:
            painter.box(bar, "faint")
            if bar.top() < line:
                painter.box(QRectF(bar.left(), bar.top(), bar.width(), line - bar.top()), "soft")
            if bar.width() > 4 and bar.left() > plot.left():
                painter.line(bar.left(), plot.top(), bar.left(), plot.bottom(), "card")
            if block is not None:
                share = fraction_text(self.scored.sizes[block], self._known)
                if text_width(share, 11) <= bar.width() - 2:
                    painter.text(bar.center().x(), plot.bottom() + 11, share, 11, "soft", align=CENTRE)
                if block == highlighted:
                    painter.box(QRectF(bar.left(), plot.top(), bar.width(), plot.height()), None, 0, "accent", 2)
        painter.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), "faint")
        painter.line(plot.left(), line, plot.right(), line, "accent", 1.5)
        painter.text(plot.left() - 5, line, self._before, 11, "accent", align=RIGHT)
        if plot.bottom() - line > 14:
            painter.text(plot.left() - 5, plot.bottom(), "0", 11, "soft", align=RIGHT)
        filled = [bar.adjusted(0, max(line - bar.top(), 0), 0, 0) for _block, bar in bars]
        gaps = [QRectF(bar.left(), line, bar.width(), bar.top() - line) for _block, bar in bars]
        self._label(painter, filled, _(self._score.area_words.left), "ink")
        self._label(painter, gaps, _(self._score.area_words.removed), "accent")

    @staticmethod
    def _label(painter: Painter, rects: list[QRectF], text: str, colour: str) -> None:
        bold = colour == "accent"
        fitting = [rect for rect in rects if rect.height() >= 15 and rect.width() >= text_width(text, 12, bold) + 4]
        if fitting:
            middle = max(fitting, key=lambda rect: rect.width() * rect.height()).center()
            painter.text(middle.x(), middle.y(), text, 12, colour, bold=bold, align=CENTRE)


@guarded
class AreaPicture(Painted):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.setMinimumHeight(150)
        self.setMaximumHeight(260)
        self.setAccessibleName(_("Gain as an area"))

    @property
    def _figure(self) -> AreaFigure:
        return AreaFigure(self._session.analysis, QRectF(self.rect()).adjusted(PAD - 4, 0, -PAD, -_CAPTION))

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        scored = self._session.analysis.scored
        self._figure.paint(painter, self._session.highlighted_block.value)
        caption = _(self._session.analysis.score.area_words.caption)
        if not self._session.sandbox.hidden and (scored.impurities > scored.before * (1 + 1e-9)).any():
            caption += " " + _("What rises above the line counts against.")
        for i, line in enumerate(wrap_prose(caption, self.width() - 2 * PAD, 12)[:2]):
            painter.text(PAD, self.height() - _CAPTION + 8 + 15 * i, line, 12, "soft")
        painter.line(PAD, self.height() - 1, self.width() - PAD, self.height() - 1, "rule")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._session.highlighted_block.set(self._figure.block_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._session.highlighted_block.set(None)


def _impurity_name(analysis: Analysis) -> str:
    name = _(analysis.score.impurity)
    return name[0].upper() + name[1:]


def _impurity_headline(analysis: Analysis) -> Said:
    """Give the impurity of the rows, since without a cut there is no gain to speak of."""
    title, unit = _impurity_name(analysis), _("bits") if analysis.score.ratio else _(analysis.score.unit)
    if analysis.sandbox.hidden:
        return Said(title, "?", unit, _("Page Down reveals the next step."), "soft")
    can_cut = analysis.line is not None and analysis.best is not None
    line = _("Add a cut to see how far it falls.") if can_cut else analysis.standing()
    return Said(title, analysis.data.figure(analysis.scored.before), unit, line, "soft")


def headline(session: Session) -> Said:
    analysis, found = session.analysis, found_cuts(session)
    if not is_divided(analysis):
        return _impurity_headline(analysis)
    if session.sandbox.hidden:
        number = analysis.data.figure(analysis.scored.value) if session.sandbox.shows(Revealed.SCORE) else "?"
        return Said(
            _(analysis.score.name), number, _(analysis.score.unit), _("Page Down reveals the next step."), "soft"
        )
    standing = "" if session.view.untried or not session.view.curve else analysis.standing()
    # The best place for one cut ignores the trend, so falling short of it is not a fault of these cuts.
    if found and keeps_monotone(analysis) and tuple(sorted(analysis.cuts)) in found.cuts and len(analysis.cuts) > 1:
        standing = _("These cuts keep the trend rising or falling.")
    return Said(
        _(analysis.score.name),
        analysis.data.figure(analysis.scored.value),
        explained_text(analysis) or _(analysis.score.unit),
        standing,
        "best" if analysis.best else "soft",
    )


def lecture_headline(session: Session) -> Said:
    """Return a lecture's headline, with the step that was just revealed. Categories end with the best feature."""
    title, number, unit, line, colour = headline(session)
    data, ranking = session.analysis.data, session.ranking.value
    if not is_divided(session.analysis):
        return Said(title, number, unit, line, colour)
    if session.sandbox.hidden:
        line, colour = last_step_text(session.analysis), "ink"
    elif not line and session.view.curve and ranking and len(ranking) > 1 and ranking[0].value > 0:
        best = ranking[0]
        line = _(
            "First in the ranking: {name}, with {value}.",
            name=data.name_of(best.feature),
            value=data.figure(best.value),
        )
        colour = "best"
    return Said(title, number, unit, line, colour)


def _seems_not_to_add_up(analysis: Analysis) -> bool:
    """Tell whether someone who calculates with the rounded figures of the working would get another last digit."""
    scored, show = analysis.scored, analysis.data.figure
    if analysis.data.measure or not scored.sizes.sum():
        return bool(analysis.data.measure)
    after = float(np.average(scored.impurities.round(_DECIMALS), weights=scored.sizes))
    fall = round(scored.before, _DECIMALS) - round(scored.after, _DECIMALS)
    is_off = show(after) != show(scored.after) or show(fall) != show(scored.before - scored.after)
    if analysis.score.ratio and (divisor := round(scored.split_information, _DECIMALS)):
        return is_off or show(round(scored.decrease, _DECIMALS) / divisor) != show(scored.value)
    return is_off


class WorkingPanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.headline, self.steps, self._area = Headline(look), StepList(look), AreaPicture(session, look)
        self._rounding = label(rounding_remark(), "soft", wrap=True)
        footnote = row(self._rounding, margins=(PAD, 4, PAD, 6))
        body = column(self._area, self.steps, footnote, STRETCH, spacing=2)
        body.setStretchFactor(self._area, 1)
        self.setLayout(column(self.headline, scrolling(body), spacing=0))
        self.steps.pointed_at.connect(session.highlighted_block.set)
        session.highlighted_block.changed.connect(self._follow_highlight)

    def follow(self) -> None:
        session = self._session
        self.headline.say(*headline(session), hidden=not session.sandbox.shows(Revealed.BLOCKS))
        steps = working(session.analysis)
        revealed = revealed_count(session.analysis, steps)
        if not (divided := is_divided(session.analysis)):
            steps = [replace(steps[0], caption=_impurity_name(session.analysis), final=True)]
        lines = session.part(Introduced).working_lines
        self.steps.show_steps(steps[:lines], session.sandbox.hidden, revealed)
        shows_gain = divided and lines is None
        self._area.setVisible(shows_gain and session.sandbox.shows(Revealed.WEIGHTED_SUM))
        self._rounding.setVisible(not session.sandbox.hidden and shows_gain and _seems_not_to_add_up(session.analysis))
        self._follow_highlight()

    def _follow_highlight(self) -> None:
        self.steps.highlight(self._session.highlighted_block.value)
        self._area.update()
