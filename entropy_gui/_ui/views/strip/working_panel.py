"""The Working tab: the score, its picture, and its arithmetic."""

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.cut_edits import keeps_monotone
from entropy_gui._sandbox.state import Revealed
from entropy_gui._sandbox.text.phrases import explained_text
from entropy_gui._sandbox.text.revealing import last_revealed, revealed_count
from entropy_gui._sandbox.text.working import rounding_remark, working
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.strip.area_figure import AreaFigure
from entropy_gui._ui.views.strip.best_k import found_cuts
from entropy_gui._ui.widgets.controls import STRETCH, column, label, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Painted, Said, StepList, scrolling

_CAPTION = 38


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
        if not self._session.sandbox.shows(Revealed.WEIGHTED_SUM):
            painter.box(self._figure.plot, "page", 6)
            middle = self._figure.plot.center()
            painter.text(middle.x(), middle.y(), "?", 28, "faint", bold=True, align=CENTRE)
        else:
            self._figure.paint(painter, self._session.highlighted_block.value)
        caption = _(self._session.analysis.score.area_words[0])
        if not self._session.sandbox.hidden and (scored.impurities > scored.before * (1 + 1e-9)).any():
            caption += " " + _("What rises above the line counts against.")
        for i, line in enumerate(wrap_prose(caption, self.width() - 2 * PAD, 12)[:2]):
            painter.text(PAD, self.height() - _CAPTION + 8 + 15 * i, line, 12, "soft")
        painter.line(PAD, self.height() - 1, self.width() - PAD, self.height() - 1, "rule")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._session.highlighted_block.set(self._figure.block_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self._session.highlighted_block.set(None)


def headline(session: Session) -> Said:
    analysis, found = session.analysis, found_cuts(session)
    if session.sandbox.hidden:
        number = analysis.data.figure(analysis.scored.value) if session.sandbox.shows(Revealed.SCORE) else "?"
        return _(analysis.score.name), number, _(analysis.score.unit), _("Page Down reveals the next step."), "soft"
    standing = analysis.standing()
    # The best place for one cut ignores the trend, so falling short of it is no fault of these.
    if found and keeps_monotone(analysis) and tuple(sorted(analysis.cuts)) in found.cuts and len(analysis.cuts) > 1:
        standing = _("These cuts keep the trend rising or falling.")
    return (
        _(analysis.score.name),
        analysis.data.figure(analysis.scored.value),
        explained_text(analysis) or _(analysis.score.unit),
        standing,
        "best" if analysis.best else "soft",
    )


def lecture_headline(session: Session) -> Said:
    """Its line has the step that was just revealed. Categories end with the best feature, having no best cut."""
    title, number, unit, line, colour = headline(session)
    data, ranking = session.analysis.data, session.ranking.value
    if session.sandbox.hidden:
        line, colour = last_revealed(session.analysis), "ink"
    elif not line and ranking and len(ranking) > 1 and ranking[0].value > 0:
        best = ranking[0]
        line = _(
            "First in the ranking: {name}, with {value}.",
            name=data.name_of(best.feature),
            value=data.figure(best.value),
        )
        colour = "best"
    return title, number, unit, line, colour


class WorkingPanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.headline, self.steps, self._area = Headline(look), StepList(look), AreaPicture(session, look)
        footnote = row(label(rounding_remark(), "soft", wrap=True), margins=(PAD, 4, PAD, 6))
        body = column(self._area, self.steps, footnote, STRETCH, spacing=2)
        body.setStretchFactor(self._area, 1)
        self.setLayout(column(self.headline, scrolling(body), spacing=0))
        self.steps.pointed_at.connect(session.highlighted_block.set)
        session.highlighted_block.changed.connect(self._follow_highlight)

    def follow(self) -> None:
        session = self._session
        self.headline.say(*headline(session), hidden=not session.sandbox.shows(Revealed.BLOCKS))
        steps = working(session.analysis)
        self.steps.show_steps(steps, session.sandbox.hidden, revealed_count(session.analysis, steps))
        self._follow_highlight()

    def _follow_highlight(self) -> None:
        self.steps.highlight(self._session.highlighted_block.value)
        self._area.update()
