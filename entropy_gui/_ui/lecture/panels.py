"""Show the working and the ranking, in a lecture's large type."""

from itertools import accumulate

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.lab.working import lab_working
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.revealing import revealed_count
from entropy_gui._sandbox.text.working import working
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.ranking.figure import feature_rect, paint_feature, row_height
from entropy_gui._ui.views.ranking.rows import Row, figure_heading, listed_rows
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, column, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import Painted, StepList, scrolling


class Beside(QFrame):
    """A panel beside a lecture's stage is told to follow the session only while it is shown."""

    wanted_width: int

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.session, self.look = session, look
        self.setObjectName("card")

    def follow(self) -> None:
        raise NotImplementedError


class WorkingBeside(Beside):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self.wanted_width = look.px(290)
        self.steps = StepList(look)
        self._area = scrolling(column(self.steps, STRETCH))
        self._revealed = 0
        self.setLayout(column(self._area, margins=(2, look.px(4), 2, 4)))
        self.steps.pointed_at.connect(session.highlighted_block.set)
        session.highlighted_block.changed.connect(self._follow_highlight)
        self._area.verticalScrollBar().rangeChanged.connect(self._scroll_to_revealed)

    def follow(self) -> None:
        sandbox, in_lab = self.session.sandbox, self.session.view.stage is Stage.LAB
        steps = lab_working(self.session.analysis) if in_lab else working(self.session.analysis)
        revealed = 0 if in_lab else revealed_count(self.session.analysis, steps)
        self.steps.show_steps(steps, sandbox.hidden, revealed)
        if revealed != self._revealed:
            self._revealed = revealed
            self._scroll_to_revealed()

    def _scroll_to_revealed(self) -> None:
        """Scroll to the step that was revealed last, since a clicker cannot scroll."""
        bottom = self.steps.rect_of(self._revealed - 1).bottom() if self._revealed else 0
        self._area.verticalScrollBar().setValue(self.look.px(bottom) - self._area.viewport().height())

    def _follow_highlight(self) -> None:
        self.steps.highlight(self.session.highlighted_block.value)


@guarded
class FeatureBars(Painted):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.laid: list[tuple[Row, int]] = []  # each with its top
        self.setAccessibleName(_("Features"))

    def show_rows(self, rows: list[Row]) -> None:
        *tops, bottom = accumulate(map(row_height, rows), initial=0)
        self.laid = list(zip(rows, tops, strict=True))
        self.setFixedHeight(self.look.px(bottom))
        self.update()

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        for shown, top in self.laid:
            rect = QRectF(3, top, self.width() / self.look.scale - 6, row_height(shown))
            if self.look.px(rect.bottom()) >= exposed.top() and self.look.px(top) <= exposed.bottom():
                if is_current := shown.feature == self._session.sandbox.feature:
                    painter.box(feature_rect(rect, shown), "wash", 6)
                paint_feature(painter, rect, shown, bold=is_current)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if above := [shown for shown, top in self.laid if self.look.px(top) <= event.position().y()]:
            self._session.navigate(show_feature, above[-1].feature)


class RankingBeside(Beside):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self.wanted_width = look.px(190)
        self.bars, self._title = FeatureBars(session, look), LineLabel("title")
        self._area = scrolling(column(self.bars, STRETCH))
        self._feature: int | None = None
        heading = row(self._title, margins=(look.px(12), look.px(6), 4, 0))
        self.setLayout(column(heading, self._area, margins=(2, 2, 2, 4)))

    def follow(self) -> None:
        session = self.session
        features = session.listed_features()
        self._title.say(figure_heading(session))
        self.bars.show_rows(listed_rows(session))
        if self._feature != session.sandbox.feature:
            self._feature = session.sandbox.feature
            top = self.bars.laid[features.index(self._feature)][1]
            self._area.ensureVisible(0, self.look.px(top + 20), 0, self.look.px(40))
