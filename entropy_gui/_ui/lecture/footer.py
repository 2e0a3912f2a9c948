"""Show the foot of a lecture: the scene's number and, until the lecture has begun, the hints for the lecturer."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._ui.commands.lecture_menu import PANELS
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import view_on_stage
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, column, frame, label, row
from entropy_gui._ui.widgets.guard import guarded


@guarded
class LectureFooter(QWidget):
    """Once the lecture has begun, the hints come back only while the pointer is moved onto the footer."""

    def __init__(self, session: Session, scenes: ScenePlayer, actions: Actions) -> None:
        super().__init__()
        self._session, self._scenes = session, scenes
        self._is_pointed_at = False
        self._keys, self._number = LineLabel("soft"), label("", "soft")
        self._keys.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._number.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        buttons = [
            actions.button("page_down", "quiet", "Page Down ›", actions.commands["page_down"].enabled),
            actions.button("blank", "quiet", f"B {_('Blank the screen')}"),
            *(actions.button(f"beside_{name}", "quiet", f"{each.key} {_(each.name)}") for name, each in PANELS.items()),
        ]
        buttons[0].pressed.connect(self._keep_hints)
        self._hints = frame(column(row(STRETCH, *buttons, STRETCH, spacing=0), self._keys, spacing=0), "plain")
        layout = row(self._hints, self._number, margins=(0, 0, 10, 0))
        layout.setStretchFactor(self._hints, 1)
        self.setLayout(layout)

    def follow(self) -> None:
        scenes, scene = self._scenes.scenes, self._scenes.current
        self._number.setText(f"{scenes.index(scene) + 1}/{len(scenes)}" if scene else "")
        sandbox, view = self._session.sandbox, self._session.view
        own = [] if scene and scene.words.alone else view_on_stage(sandbox, view).lecture_keys(self._session)
        escape = _("Esc puts Shake away") if is_shaken(sandbox, view) else _("Esc leaves")
        self._keys.say(" · ".join([*own, _("H answers"), _("F2 lessons"), _("F1 keys"), escape]))
        self._hints.setVisible(self._is_pointed_at or not self._scenes.has_begun)

    def _keep_hints(self) -> None:
        """Keep the buttons under the pointer of a lecturer who turns the pages with the mouse."""
        self._is_pointed_at = True

    def enterEvent(self, event: QEnterEvent) -> None:
        self._is_pointed_at = self._scenes.has_begun
        self.follow()

    def leaveEvent(self, event: QEvent) -> None:
        self._is_pointed_at = False
        self.follow()
