"""Arrange the panels at the desk. A lecture shares part of this."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.analysis.chance import shows_chance
from entropy_gui._sandbox.data.table import Note
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.panels.lesson import LessonPanel
from entropy_gui._ui.panels.lower import LowerPanel, TableChoice
from entropy_gui._ui.panels.notices import Notices
from entropy_gui._ui.panels.scene_bar import SceneBar
from entropy_gui._ui.panels.scene_text import SceneHeading, TextSlide
from entropy_gui._ui.panels.stage import StagePanel
from entropy_gui._ui.panels.toolbar import Toolbar
from entropy_gui._ui.parts.held_back import is_introduced
from entropy_gui._ui.parts.step_headline import SideCard
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.lab.own_bag import own_bag_card
from entropy_gui._ui.views.ranking.panel import FeaturesPanel
from entropy_gui._ui.views.registry import stage_view, view_on_stage
from entropy_gui._ui.views.table.view import RowTable
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import column, frame, triangle_button
from entropy_gui._ui.widgets.triangles import DOWN, RIGHT

_FEATURES_WIDTH, _LESSON_WIDTH, _SIDE_WIDTH = 200, 290, 330


class Workspace(QWidget):
    """The workspace holds the panels.

    It has no state of its own, so it can be rebuilt for another language or theme.
    """

    def __init__(
        self,
        session: Session,
        player: LessonPlayer,
        look: Look,
        change: Callable[[Note], object],
        lecture: bool,
    ) -> None:
        super().__init__()
        self.session, self._player, self.look, self._lecture = session, player, look, lecture
        self.notices = Notices(session, change, lecture)
        self.lesson: LessonPanel | None = None
        self.splitters: dict[str, QSplitter] = {}
        self.stage: StagePanel
        player.changed.connect(self._follow_lesson)

    def place_lesson(self, panel: LessonPanel) -> None:
        raise NotImplementedError

    def _follow_lesson(self) -> None:
        if self._player.step and self.lesson is None:
            self.lesson = LessonPanel(self._player, self._lecture, lambda: self.stage.canvas.setFocus())
            self.place_lesson(self.lesson)
            self.lesson.hide()
        # `isVisible` would not do: it is also false while the column around the panel is hidden.
        if self.lesson and self.lesson.isHidden() != (self._player.step is None):
            self.lesson.setHidden(self._player.step is None)
            self.lesson.take_keys()

    def retire(self) -> None:
        """Give up the keys at once; Qt deletes the widgets only when control is back in its loop."""
        for action in self.actions():
            action.setShortcuts([])
        self.hide()

    def layout_state(self) -> dict[str, str]:
        return {name: bytes(splitter.saveState().toHex().data()).decode() for name, splitter in self.splitters.items()}

    def restore_layout(self, state: Mapping[str, str]) -> None:
        for name in self.splitters.keys() & state.keys():
            self.splitters[name].restoreState(QByteArray.fromHex(state[name].encode()))


class _Pane(NamedTuple):
    widget: QWidget
    first_size: int
    takes_spare_room: bool = False


def _splitter(orientation: Qt.Orientation, *panes: _Pane) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False, handleWidth=8)
    for index, pane in enumerate(panes):
        splitter.addWidget(pane.widget)
        splitter.setStretchFactor(index, 1 if pane.takes_spare_room else 0)
    splitter.setSizes([pane.first_size for pane in panes])
    return splitter


class Desk(Workspace):
    def arrange(self, actions: Actions, menus: Mapping[str, Filler], scenes: ScenePlayer) -> None:
        session, look = self.session, self.look
        self.toolbar = Toolbar(session, actions, menus)
        self.features = FeaturesPanel(session, look)
        self.stage = StagePanel(session, look, actions, lecture=False)
        self.table = RowTable(session, look)
        self.below = LowerPanel(session, look, actions, self.table)
        self._table_button = triangle_button(_("Table"), self._toggle_table, "quiet")
        self.stage.foot.addWidget(self._table_button)
        self._asked_for_row = False
        self.sides: dict[Stage, QWidget] = {}  # the panel that each view last had
        self._made_sides: dict[tuple[Stage, object], QWidget] = {}  # each made on first use
        self._side_stack = QStackedWidget()
        self._side = side = SideCard(session, look, self._side_stack)
        side.setMinimumWidth(280)
        self._own_bag = own_bag_card()
        self._left = column(self.features, self._own_bag, spacing=8)
        self._left_side = left = frame(self._left, "")
        self.features.setMinimumWidth(160)
        middle = _splitter(
            Qt.Orientation.Vertical,
            _Pane(self.stage, 420, takes_spare_room=True),
            _Pane(self.below, 200, takes_spare_room=True),
        )
        across = _splitter(
            Qt.Orientation.Horizontal,
            _Pane(left, _FEATURES_WIDTH),
            _Pane(middle, 700, takes_spare_room=True),
            _Pane(side, _SIDE_WIDTH),
        )
        self.splitters = {"middle": middle, "across": across}
        self.heading, self.slide = SceneHeading(scenes, look, in_class=False), TextSlide(scenes, look, in_class=False)
        body = column(self.heading, across, self.slide, margins=(8, 2, 8, 8))
        body.setStretchFactor(across, 1)
        body.setStretchFactor(self.slide, 1)
        layout = column(self.toolbar, self.notices, body, spacing=0)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)
        self.scene_bar = SceneBar(session, scenes, look, actions, menus["handout"])
        layout.addWidget(self.scene_bar)
        self.scene_bar.follow()
        for signal in (session.changed, self._player.changed):
            signal.connect(self._follow)
        for signal in (session.opened, scenes.changed):
            signal.connect(self._follow_scene)
        self._follow()
        self._follow_scene()
        self._follow_lesson()

    def place_lesson(self, panel: LessonPanel) -> None:
        panel.setMinimumWidth(_LESSON_WIDTH)
        self._left.insertWidget(0, panel)
        self._left.addWidget(panel.steering)
        self._left.setStretchFactor(self.features, 1)

    def _follow(self) -> None:
        stage = self.session.view.stage
        if side_panel := view_on_stage(self.session.sandbox, self.session.view).side_panel:
            if (stage, side_panel) not in self._made_sides:
                self._made_sides[stage, side_panel] = side_panel(self.session, self.look)
                self._side_stack.addWidget(self._made_sides[stage, side_panel])
            self.sides[stage] = self._made_sides[stage, side_panel]
            self._side_stack.setCurrentWidget(self.sides[stage])
        self._side.follow()
        self._follow_ranking()
        has_left_panel = side_panel is not None and not (self.features.isHidden() and self._own_bag.isHidden())
        self._left_side.setVisible(has_left_panel or self._player.step is not None)
        self._side.setVisible(side_panel is not None and is_introduced(self.session, Control.WORKING))
        self._follow_table()

    def _follow_scene(self) -> None:
        self.splitters["across"].setHidden(self.slide.is_wanted)
        self.heading.follow()
        self.slide.follow()

    def _follow_ranking(self) -> None:
        apart = stage_view(self.session.view.stage).stands_apart(self.session.analysis)
        # A single feature leaves nothing to choose, though the list may still have a verdict on chance to give.
        has_verdict = shows_chance(self.session.sandbox, self.session.view)
        is_alone = len(self.session.analysis.data.features) == 1 and not (has_verdict or self._player.step)
        self.features.setHidden(apart or is_alone or not is_introduced(self.session, Control.FEATURES))
        # The card only ever takes the list's place, so that the stage keeps its width as a bar is dragged.
        self._own_bag.setVisible(apart and not is_alone and self._player.step is None)

    def _toggle_table(self) -> None:
        self.session.part(TableChoice).unfolded ^= True
        self._follow_table()

    def _follow_table(self) -> None:
        """Show or fold the table. A step of a lesson that asks for a row unfolds it while the step lasts."""
        choice, step = self.session.part(TableChoice), self._player.step
        if self._asked_for_row != (asks := step is not None and "selected_row" in step.goal):
            self._asked_for_row = choice.unfolded = asks
        folds, of_table = self.stage.canvas.fills_stage, stage_view(self.session.view.stage).of_table
        of_table = of_table and (asks or is_introduced(self.session, Control.TABLE))
        self.below.setHidden(not of_table or (folds and not choice.unfolded))
        self._table_button.setVisible(folds and of_table)
        self._table_button.point(DOWN if choice.unfolded else RIGHT)
