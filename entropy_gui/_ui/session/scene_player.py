"""Prepare the scenes of a lecture and show them. `DocumentStack` keeps them, and this tells the window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.scene import Scene, Scenes, SceneWords
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.session import Session


class ScenePlayer(QObject):
    changed = Signal()

    def __init__(self, session: Session, lessons: LessonPlayer) -> None:
        super().__init__(session)
        self._session = session
        self._lessons = lessons
        self._stack = session.stack
        self.has_begun = False  # the lecture is under way, so the hints for the lecturer are off the screen
        self._answered: Document | None = None  # the copy of the scene whose answer is shown

    @property
    def scenes(self) -> Scenes:
        return self._stack.scenes

    @property
    def current(self) -> Scene | None:
        return self._stack.current_scene

    @property
    def differs(self) -> bool:
        """Tell whether an update would change the scene on screen, if only in how it is looked at."""
        scene, session = self.current, self._session
        if scene is None or scene.words.alone:
            return False
        revealed_alike = replace(session.sandbox.revealed_like(scene.sandbox), hidden=session.sandbox.hidden)
        return scene.view != session.view or scene.sandbox != revealed_alike

    @property
    def shows_answer(self) -> bool:
        """Tell whether the class sees the scene's answer. Hiding the other answers hides it too."""
        scene = self.current
        if scene is None or not (scene.words.answer and self._stack.in_class):
            return False
        return self._answered is self._session.document and (scene.words.alone or not self._session.sandbox.hidden)

    def show_answer(self, shown: bool) -> None:
        self._answered = self._session.document if shown else None
        self.changed.emit()

    def begin(self) -> None:
        if self._stack.in_class and not self.has_begun:
            self.has_begun = True
            self.changed.emit()

    @property
    def not_updated(self) -> list[Scene]:
        """List the scenes that were changed at the desk and have not been updated."""
        return list(self._stack.unsaved().changed_scenes)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wrap a change to the stack, after which another document may be on top."""
        self._session.finish_input()
        before = self._session.document
        yield
        if self._session.document is not before:
            self._session.show_top()
        self.changed.emit()

    def show(self, scene: Scene | None) -> None:
        """Show a scene or, for None, the user's own work."""
        self._lessons.leave()
        with self._changing():
            self._stack.show_scene(scene)

    def set_in_class(self, in_class: bool) -> None:
        self.has_begun = False
        with self._changing():
            self._stack.set_in_class(in_class)

    def _suggested_name(self) -> str:
        data, stage = self._session.analysis.data, self._session.view.stage
        subject = {
            Stage.STRIP: f"{data.name_of(self._session.sandbox.feature)} · {data.name}",
            Stage.TREE: f"{_('Tree')} · {data.name}",
            Stage.LAB: _("Entropy lab"),
        }.get(stage, data.name)
        taken = {scene.title for scene in self.scenes}
        name, number = subject, 1
        while name in taken:
            number += 1
            name = f"{subject} ({number})"
        return name

    def add(self) -> None:
        with self._changing():
            self._stack.add_scene(self._suggested_name(), SceneWords(), _("Undo adding a scene"))

    def add_with_words(self, title: str, words: SceneWords) -> None:
        """Add a scene that says something, and show it, since its words are not in the work on screen."""
        keys = {scene.key for scene in self.scenes}
        with self._changing():
            self._stack.add_scene(title, words, _("Undo adding a scene"))
        self.show(next(scene for scene in self.scenes if scene.key not in keys))

    def update(self, scene: Scene) -> None:
        """Give a scene what is on screen."""
        with self._changing():
            self._stack.update_scene(scene, self._session.document, _("Undo updating a scene"))

    def update_all(self) -> None:
        """Give each scene the changes that were made to it at the desk."""
        with self._changing():
            for scene, copy in self._stack.unsaved().changed_scenes.items():
                self._stack.update_scene(scene, copy, _("Undo updating a scene"))

    def revert(self, scene: Scene) -> None:
        """Show a scene as it was prepared. This is an edit of its copy, so Undo brings the changes back."""
        self.show(scene)
        self._session.edit(lambda _changed: scene.sandbox)
        self._session.document.view = scene.view
        self._session.show_top()

    def reword(self, scene: Scene, title: str, words: SceneWords) -> None:
        """Give a scene another title and text. A ready-made scene then no longer follows the language."""
        if (title, words) != (scene.title, scene.shown_words):
            with self._changing():
                reworded = replace(scene, name=title, words=words, built_in=False)
                self._stack.replace_scene(scene, reworded, _("Undo changing a scene's text"))

    def put_beside(self, scene: Scene, panel: str) -> None:
        """Choose the panel that a scene comes with in a lecture."""
        if scene is self.current:
            self._session.set_view(beside=panel)
        with self._changing():
            with_panel = replace(scene, view=replace(scene.view, beside=panel))
            self._stack.replace_scene(scene, with_panel, _("Undo updating a scene"))

    def move(self, scene: Scene, by: int) -> None:
        others = [each for each in self.scenes if each is not scene]
        others.insert(max(self.scenes.index(scene) + by, 0), scene)
        self.reorder(others)

    def reorder(self, scenes: Sequence[Scene]) -> None:
        with self._changing():
            self._stack.change_scenes(tuple(scenes), _("Undo moving a scene"))

    def remove(self, scene: Scene) -> None:
        others = tuple(each for each in self.scenes if each is not scene)
        with self._changing():
            self._stack.change_scenes(others, _("Undo removing a scene"))

    def undo(self) -> None:
        with self._changing():
            self._stack.undo_scenes()
