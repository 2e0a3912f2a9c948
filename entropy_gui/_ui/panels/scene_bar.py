"""Show the scenes as tabs along the foot of the desk, while there are any."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QTabBar, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._ui.commands.lecture_menu import ask_words, fill_scene_menu
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import literal, menu_button, popup, row, tooltip
from entropy_gui._ui.widgets.guard import guarded

_NAME_WIDTH = 170


@guarded
class SceneTabs(QTabBar):
    """The first tab is the user's own work."""

    def __init__(self, scenes: ScenePlayer, look: Look) -> None:
        super().__init__(movable=True, expanding=False, drawBase=False, usesScrollButtons=True)
        self._scenes = scenes
        self._dragging = False
        self._listed: Scenes | None = None
        self._order: list[Scene | None] = []  # of the tabs, which a drag changes before it changes the scenes
        self.setAccessibleName(_("Scenes"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        card, rule, wash, accent = map(look.code, ("card", "rule", "wash", "accent"))
        self.setStyleSheet(f"""
            QTabBar::tab {{ background: {card}; border: 1px solid {rule}; border-radius: 6px;
                            padding: 4px 10px; margin-right: 4px }}
            QTabBar::tab:hover {{ background: {wash} }}
            QTabBar::tab:selected {{ background: {wash}; border-color: {accent}; color: {accent} }}""")
        self.currentChanged.connect(self._choose)
        self.tabMoved.connect(self._follow_drag)
        self.tabBarDoubleClicked.connect(self._rename)

    def follow(self) -> None:
        self.blockSignals(True)
        if self._listed != self._scenes.scenes:
            self._listed = self._scenes.scenes
            self._order = [None, *self._listed]
            while self.count() > len(self._order):
                self.removeTab(self.count() - 1)
            while self.count() < len(self._order):
                self.addTab("")
            self.setTabText(0, _("My work"))
            self.setTabToolTip(0, tooltip(_("What you were working on. It waits here while a scene is shown.")))
            how = _("Drag to reorder, double-click for its title and text, right-click for more.")
            for i, scene in enumerate(self._listed, 1):
                self.setTabToolTip(i, tooltip(f"{scene.title}\n{how}"))
        changed = self._scenes.not_updated
        for i, listed in enumerate(self._order):
            if listed:
                mark = " •" if listed in changed else ""
                self.setTabText(i, f"{i}. {literal(listed.title, _NAME_WIDTH)}{mark}")
        if self._scenes.current in self._order:
            self.setCurrentIndex(self._order.index(self._scenes.current))
        self.blockSignals(False)

    def _follow_drag(self, source: int, place: int) -> None:
        self._order.insert(place, self._order.pop(source))

    def _choose(self, index: int) -> None:
        if not self._dragging and self._order[index] is not self._scenes.current:
            self._scenes.show(self._order[index])

    def _rename(self, index: int) -> None:
        if index >= 0 and (scene := self._order[index]):
            ask_words(self.window(), self._scenes, scene)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragging = True  # a dragged tab changes its index, which does not choose another scene
        super().mouseMoveEvent(event)
        self._dragging = False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._listed = None
        self._scenes.reorder([scene for scene in self._order if scene])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (index := self.tabAt(event.pos())) > 0:
            menu = popup(self.window())
            fill_scene_menu(self._scenes, self._order[index], menu)
            menu.popup(self.mapToGlobal(self.tabRect(index).topLeft() - QPoint(0, menu.sizeHint().height())))


class SceneBar(QWidget):
    def __init__(self, session: Session, scenes: ScenePlayer, look: Look, actions: Actions, handouts: Filler) -> None:
        super().__init__()
        self._scenes = scenes
        self.tabs = SceneTabs(scenes, look)
        update = actions.button("update_scene", "primary", shown=lambda: scenes.differs)
        add = actions.button("add_scene", text="+ " + _("Add as a scene"))
        words = actions.button("scene_words", shown=lambda: scenes.current)
        layout = row(
            self.tabs, update, words, add, menu_button(_("Handout"), handouts), spacing=5, margins=(8, 0, 8, 6)
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        scenes.changed.connect(self.follow)
        session.changed.connect(self.follow)

    def follow(self) -> None:
        self.tabs.follow()
        self.setVisible(bool(self._scenes.scenes))
