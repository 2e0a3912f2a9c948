"""Answer a clicker's Page Down and Page Up, which step through a lesson, hidden answers, pruning and scenes."""

from collections.abc import Callable
from functools import partial
from weakref import WeakSet

from entropy_gui._frozen import replace
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.edits.reveal_edits import is_partly_revealed, reveal_less, reveal_more
from entropy_gui._sandbox.lab import replay
from entropy_gui._sandbox.scene import Scene
from entropy_gui._sandbox.state import Lab, Stage
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.tree_in_sight import TreeInSight
from entropy_gui._ui.views.lab.drawing_run import DrawingRun, show_lab
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps

Press = Callable[[], object]  # what a key would do


class Clicker:
    """Goes through a scene in this order: the lab's moves, hidden answers, pruning, pouring, and the scene's answer.

    Each kind of step has a method that returns what a press in a direction would do, or None if it has no step left.
    """

    def __init__(self, session: Session, lessons: LessonPlayer, scenes: ScenePlayer) -> None:
        self._session, self._lessons, self._scenes = session, lessons, scenes
        self._revealed: WeakSet[Document] = WeakSet()  # by Page Down, which Page Up can then take back

    def can_go_on(self) -> bool:
        return self._press(1) is not None

    def can_go_back(self) -> bool:
        return self._press(-1) is not None

    def go(self, direction: int) -> None:
        self._session.part(DrawingRun).finish()
        self._scenes.begin()
        if press := self._press(direction):
            press()

    def _press(self, direction: int) -> Press | None:
        scene = self._scenes.current
        if self._lessons.step:
            kinds = [self._pruning, self._lesson]
        elif scene and scene.words.alone:
            kinds = [self._answer, self._next_scene]
        else:
            steps = [self._lab_move, self._revealing, self._pruning, self._pouring, self._answer]
            kinds = [*steps[::direction], self._next_scene]
        return next((press for kind in kinds if (press := kind(direction))), None)

    def _lesson(self, direction: int) -> Press:
        if direction < 0:
            return self._lessons.back
        return self._lessons.page_down

    @property
    def _scene_in_class(self) -> Scene | None:
        """Return the scene that a class is watching. At the desk a scene is shown as prepared, and is not replayed."""
        return self._scenes.current if self._session.stack.in_class else None

    def _lab_move(self, direction: int) -> Press | None:
        scene, lab = self._scene_in_class, self._session.sandbox.lab
        if scene is None or not (scene.replays_lab and self._session.view.stage is Stage.LAB):
            return None
        move = (replay.next_move if direction > 0 else replay.previous_move)(lab, scene.sandbox.lab)
        return partial(self._play, move) if move else None

    def _play(self, move: Lab) -> None:
        if (more_draws := move.draws - self._session.sandbox.lab.draws) > 0:
            self._session.part(DrawingRun).start(more_draws)
        else:
            show_lab(self._session, move)

    @property
    def _just_added(self) -> bool:
        """Tell whether the work on screen has just been added as a scene, where it will be gone through in turn."""
        sandbox = self._session.sandbox
        return not self._scenes.current and any(scene.sandbox is sandbox for scene in self._scenes.scenes)

    def _revealing(self, direction: int) -> Press | None:
        session, scene = self._session, self._scenes.current
        if direction > 0:
            return self._reveal_more if session.sandbox.hidden and not self._just_added else None
        if session.sandbox.hidden:
            can_hide = is_partly_revealed(session.sandbox, session.view.stage)
        else:
            can_hide = session.document in self._revealed or (scene is not None and scene.sandbox.hidden)
        by_levels = session.part(TreeInSight).is_an_answer
        return partial(session.navigate, reveal_less, session.view.stage, by_levels) if can_hide else None

    def _reveal_more(self) -> None:
        session = self._session
        self._revealed.add(session.document)
        session.navigate(reveal_more, session.view.stage, session.part(TreeInSight).is_an_answer)

    def _pruning(self, direction: int) -> Press | None:
        session, scene = self._session, self._scenes.current
        if session.view.stage is not Stage.TREE or session.view.decided is None or self._just_added:
            return None
        steps, first = session.part(PruningSteps), (scene and scene.view.decided) or 0
        if steps.position and first <= steps.position.done + direction <= len(steps.position.decisions):
            return partial(steps.go_to, steps.position.done + direction)
        return None

    def _pouring(self, direction: int) -> Press | None:
        view, goes_back = self._session.view, direction < 0
        if self._scene_in_class and view.stage is Stage.TREE and view.poured and view.waits_to_pour != goes_back:
            return partial(self._session.set_view, waits_to_pour=goes_back)
        return None

    def _answer(self, direction: int) -> Press | None:
        scene, goes_on = self._scene_in_class, direction > 0
        if scene and scene.words.answer and self._scenes.shows_answer != goes_on:
            return partial(self._scenes.show_answer, goes_on)
        return None

    def _next_scene(self, direction: int) -> Press | None:
        """Go to the next or previous scene. From the user's own work, the walk goes on where it was left."""
        scenes, current, last = self._scenes.scenes, self._scenes.current, self._session.stack.last_scene
        if current:
            place = scenes.index(current) + direction
        elif last:
            place = (scenes.index(last) + max(direction, 0)) % len(scenes)
        else:
            place = 0 if direction > 0 else len(scenes) - 1
        if not 0 <= place < len(scenes):
            return None
        returns_in_class = direction < 0 and self._session.stack.in_class
        return partial(self._show_as_it_ended if returns_in_class else self._scenes.show, scenes[place])

    def _show_as_it_ended(self, scene: Scene) -> None:
        session = self._session
        self._scenes.show(scene)
        if scene.replays_lab:
            session.navigate(replace, lab=replay.last_move(session.sandbox.lab, scene.sandbox.lab))
        if scene.sandbox.hidden:
            session.navigate(reveal)
        steps = session.part(PruningSteps)
        if self._pruning(1) and steps.position:
            steps.go_to(len(steps.position.decisions))
        session.set_view(waits_to_pour=False)
        self._scenes.show_answer(True)
