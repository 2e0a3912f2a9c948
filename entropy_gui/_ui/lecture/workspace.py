"""Arrange the panels for a lecture."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits.reveal_edits import is_divided
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.state import Revealed, Stage
from entropy_gui._ui.commands.lecture_menu import panel_beside
from entropy_gui._ui.lecture.blank_screen import BlankScreen
from entropy_gui._ui.lecture.footer import LectureFooter
from entropy_gui._ui.lecture.gain import GainArea, WeightedSum
from entropy_gui._ui.lecture.panels import Beside, RankingBeside, WorkingBeside
from entropy_gui._ui.lecture.table import TableBeside
from entropy_gui._ui.panels.lesson import LessonPanel
from entropy_gui._ui.panels.scene_text import SceneHeading, TextSlide
from entropy_gui._ui.panels.stage import StagePanel
from entropy_gui._ui.parts.step_headline import step_headline
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.views.registry import view_on_stage
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import column, frame, label, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import Headline, Said
from entropy_gui._ui.workspace import Workspace

_MAKERS: dict[str, type[Beside]] = {"working": WorkingBeside, "ranking": RankingBeside, "table": TableBeside}
_MAX_SHARE = 0.52  # of the width, for a panel


@guarded
class Lecture(Workspace):
    """Shows, from the top: what the scene says, the large number, the stage with a panel beside it, and the footer."""

    def arrange(self, actions: Actions, menus: Mapping[str, Filler], scenes: ScenePlayer) -> None:
        session, look = self.session, self.look
        self._scenes = scenes
        self.heading, self.slide = SceneHeading(scenes, look, in_class=True), TextSlide(scenes, look, in_class=True)
        self.headline, self.sum = Headline(look, band=True), WeightedSum(session, look)
        self.area = GainArea(session, look)
        self.stage = StagePanel(session, look, actions, lecture=True)
        self.panels: dict[str, Beside] = {}  # each made on first use
        self._caption = label("", "prose", wrap=True)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.footer = LectureFooter(session, scenes, actions)
        self._across = row(self.stage)
        self._across.setStretchFactor(self.stage, 1)
        figures = row(column(self.headline, self.sum, spacing=0), self.area, spacing=0)
        self._body = column(figures, self._across, self._caption, spacing=2)
        self._body.setStretchFactor(self._across, 1)
        self._picture = frame(self._body, "plain")
        page = column(
            self.notices, self.heading, self._picture, self.slide, self.footer, spacing=2, margins=(6, 2, 6, 2)
        )
        page.setStretchFactor(self._picture, 1)
        page.setStretchFactor(self.slide, 1)
        self.setLayout(column(frame(page, "plain")))
        self.blank_screen = BlankScreen(self)
        self._opened_on = (session.document, session.sandbox)
        for signal in (
            session.changed,
            session.derived,
            session.selection.changed,
            self._player.changed,
            scenes.changed,
        ):
            signal.connect(self._follow)
        self._follow()
        self._follow_lesson()

    def place_lesson(self, panel: LessonPanel) -> None:
        self._body.addWidget(panel)

    def _follow(self) -> None:
        self._begin_at_first_edit()
        self._picture.setHidden(self.slide.is_wanted)
        for part in (self.heading, self.slide, self.footer):
            part.follow()
        self._follow_figures()
        self._follow_panel()

    def _begin_at_first_edit(self) -> None:
        """Let a lecture without a clicker begin too, with the first cut that is moved."""
        if self.session.document is not self._opened_on[0]:
            self._opened_on = (self.session.document, self.session.sandbox)
        elif self.session.sandbox.root != self._opened_on[1].root and not self.session.document.history.in_gesture:
            self._scenes.begin()

    @property
    def _shows_strip(self) -> bool:
        return self.session.view.stage is Stage.STRIP and not is_shaken(self.session.sandbox, self.session.view)

    def _said(self) -> Said:
        """Return the headline. A line that only tells the lecturer what to press goes once the lecture has begun."""
        session = self.session
        on_strip = self._shows_strip
        said = step_headline(session) or view_on_stage(session.sandbox, session.view).lecture_headline(session)
        if session.sandbox.hidden and not (on_strip and session.sandbox.shows(Revealed.SCORE)):
            return said._replace(
                number="?", line="" if self._scenes.has_begun else _("Page Down reveals the next step."), colour="soft"
            )
        if on_strip and not is_divided(session.analysis) and self._scenes.has_begun:
            return said._replace(line="")
        return said

    def _follow_figures(self) -> None:
        session = self.session
        self.headline.say(*self._said(), hidden=False)
        # A lesson needs the room for its question, and chooses its own figure.
        shows_gain = self._shows_strip and is_divided(session.analysis) and not self._player.step
        for part in (self.sum, self.area):
            part.setVisible(shows_gain)
            part.update()
        self._caption.setText(view_on_stage(session.sandbox, session.view).lecture_caption(session))
        self._caption.setVisible(bool(self._caption.text()))

    def _follow_panel(self) -> None:
        wanted = panel_beside(self.session, self._player)
        for name in self.panels.keys() - {wanted}:
            self.panels[name].hide()  # first, or two panels would widen the window beyond the screen
        if wanted in _MAKERS:
            if wanted not in self.panels:
                self.panels[wanted] = _MAKERS[wanted](self.session, self.look)
                self._across.addWidget(self.panels[wanted])
            panel = self.panels[wanted]
            panel.follow()
            panel.setFixedWidth(min(panel.wanted_width, int(self.width() * _MAX_SHARE)))
            panel.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.blank_screen.setGeometry(self.rect())
        self._follow()
