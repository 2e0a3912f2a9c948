"""How the panels are arranged in a lecture."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent

from entropy_gui._i18n import _
from entropy_gui._ui.commands.lecture_menu import PANELS, panel_beside
from entropy_gui._ui.lecture.panels import Beside, RankingBeside, WorkingBeside
from entropy_gui._ui.lecture.table import TableBeside
from entropy_gui._ui.panels.lesson import LessonPanel
from entropy_gui._ui.panels.stage import StagePanel
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import LineLabel, column, frame, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.workspace import Workspace

_MAKERS: dict[str, type[Beside]] = {"working": WorkingBeside, "ranking": RankingBeside, "table": TableBeside}
_MOST_SHARE = 0.52  # of the width, for a panel


@guarded
class Lecture(Workspace):
    def arrange(self, actions: Actions, menus: Mapping[str, Filler], scenes: ScenePlayer) -> None:
        self._scenes = scenes
        self.stage = StagePanel(self.session, self.look, actions, lecture=True)
        self.panels: dict[str, Beside] = {}  # each made on first use
        self.scene_name = LineLabel("title")
        buttons = [
            actions.button(f"beside_{panel}", "quiet", f"{key} {_(name)}")
            for panel, (key, name, _text) in PANELS.items()
        ]
        onward = actions.button("page_down", "quiet", "Page Down ›", self._has_pages)
        self._across = row(self.stage)
        self._across.setStretchFactor(self.stage, 1)
        top = row(self.scene_name, onward, *buttons, spacing=0, margins=(self.look.px(14), 0, 0, 0))
        self._column = column(self.notices, top, self._across, spacing=2, margins=(6, 0, 6, 4))
        self._column.setStretchFactor(self._across, 1)
        self.setLayout(column(frame(self._column, "plain")))
        for signal in (self.session.changed, self.session.derived, self._player.changed, scenes.changed):
            signal.connect(self._follow)
        self._follow()
        self._follow_lesson()

    def _has_pages(self) -> bool:
        pruning = self.session.view.decided is not None
        return not self._player.step and bool(self._scenes.scenes or self.session.sandbox.hidden or pruning)

    def place_lesson(self, panel: LessonPanel) -> None:
        self._column.addWidget(panel)

    def _follow(self) -> None:
        scenes, scene = self._scenes.scenes, self._scenes.current
        self.scene_name.say(f"{scenes.index(scene) + 1}/{len(scenes)}  {scene.name}" if scene else "")
        wanted = panel_beside(self.session, self._player)
        for name in self.panels.keys() - {wanted}:
            self.panels[name].hide()  # first, or two panels would widen the window beyond the screen
        if wanted in _MAKERS:
            if wanted not in self.panels:
                self.panels[wanted] = _MAKERS[wanted](self.session, self.look)
                self._across.addWidget(self.panels[wanted])
            panel = self.panels[wanted]
            panel.follow()
            panel.setFixedWidth(min(panel.wanted_width, int(self.width() * _MOST_SHARE)))
            panel.show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow()
