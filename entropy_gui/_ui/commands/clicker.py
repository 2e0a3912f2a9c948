"""Page Down and Page Up, the two keys of a clicker: through a lesson, hidden answers, pruning and scenes."""

from weakref import WeakSet

from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.edits.reveal_edits import is_partly_revealed, reveal_less, reveal_more
from entropy_gui._sandbox.scene import Scene
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps


class Clicker:
    def __init__(self, session: Session, lessons: LessonPlayer, scenes: ScenePlayer) -> None:
        self._session, self._lessons, self._scenes = session, lessons, scenes
        self._revealed: WeakSet[Document] = WeakSet()  # by Page Down, which Page Up can then take back

    def _neighbour(self, direction: int) -> Scene | None:
        """Return the next or previous scene. From the user's own work, the walk goes on where it was left."""
        scenes, current, last = self._scenes.scenes, self._scenes.current, self._session.stack.last_scene
        if current:
            place = scenes.index(current) + direction
        elif last:
            place = (scenes.index(last) + max(direction, 0)) % len(scenes)
        else:
            place = 0 if direction > 0 else len(scenes) - 1
        return scenes[place] if 0 <= place < len(scenes) else None

    @property
    def _just_added(self) -> bool:
        """Tell whether the work on screen has just been added as a scene, where it will be gone through in turn."""
        sandbox = self._session.sandbox
        return not self._scenes.current and any(scene.sandbox is sandbox for scene in self._scenes.scenes)

    @property
    def _can_reveal(self) -> bool:
        return self._session.sandbox.hidden and not self._just_added

    @property
    def _can_hide(self) -> bool:
        session, scene = self._session, self._scenes.current
        if session.sandbox.hidden:
            return is_partly_revealed(session.sandbox, session.view.stage)
        return session.document in self._revealed or (scene is not None and scene.sandbox.hidden)

    def _decided_after(self, direction: int) -> int | None:
        """Return how many nodes a press leaves judged, or None if the press is no step of pruning."""
        session, scene = self._session, self._scenes.current
        if session.view.stage is not Stage.TREE or session.view.decided is None or self._just_added:
            return None
        position, first = session.part(PruningSteps).position, (scene and scene.view.decided) or 0
        if position and first <= position.done + direction <= len(position.decisions):
            return position.done + direction
        return None

    def can_go_on(self) -> bool:
        return bool(self._lessons.step or self._can_reveal or self._neighbour(1)) or self._decided_after(1) is not None

    def can_go_back(self) -> bool:
        return bool(self._lessons.step or self._can_hide or self._neighbour(-1)) or self._decided_after(-1) is not None

    def go_on(self) -> None:
        decided = self._decided_after(1)
        if self._lessons.step and decided is None:
            self._lessons.page_down()
        elif self._can_reveal:
            self._revealed.add(self._session.document)
            self._session.navigate(reveal_more, self._session.view.stage)
        elif decided is not None:
            self._session.part(PruningSteps).go_to(decided)
        elif scene := self._neighbour(1):
            self._scenes.show(scene)

    def go_back(self, in_lecture: bool) -> None:
        """Go one step back. A class returns to a scene as it ended, with its answers; the desk, as it was prepared."""
        if (decided := self._decided_after(-1)) is not None:
            self._session.part(PruningSteps).go_to(decided)
        elif self._lessons.step:
            self._lessons.back()
        elif self._can_hide:
            self._session.navigate(reveal_less, self._session.view.stage)
        elif scene := self._neighbour(-1):
            self._scenes.show(scene)
            if in_lecture and scene.sandbox.hidden:
                self._session.navigate(reveal)
            steps = self._session.part(PruningSteps)
            if in_lecture and self._decided_after(1) is not None and steps.position:
                steps.go_to(len(steps.position.decisions))
