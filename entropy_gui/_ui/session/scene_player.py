"""Prepares the scenes of a lecture and shows them. A scene is shown as a copy, while the user's own work waits."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from entropy_gui._i18n import _
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Sandbox, Stage
from entropy_gui._sandbox.unsaved import worth_keeping
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.session import Session


class ScenePlayer(QObject):
    changed = Signal()

    def __init__(self, session: Session, lessons: LessonPlayer) -> None:
        super().__init__(session)
        self._session, self._lessons = session, lessons
        self._left_at: WeakKeyDictionary[Scene, Sandbox] = WeakKeyDictionary()  # work done on a scene, for undo
        self._drafts: WeakKeyDictionary[Scene, Scene] = WeakKeyDictionary()  # as changed at the desk, with no update
        self._in_class = False
        self._let_go: Sandbox | None = None  # on screen, but no draft: it was made in class, or discarded

    @property
    def _shown(self) -> Document:
        """The document that is on screen, or that waits while a lesson is."""
        return self._lessons.waiting or self._session.document

    @property
    def own(self) -> Document:
        """The user's own document, which has the scenes and the file."""
        return self._shown.waiting or self._shown

    @property
    def scenes(self) -> Scenes:
        return self.own.scenes

    @property
    def current(self) -> Scene | None:
        scene = self._session.document.scene
        return scene if scene in self.scenes else None

    @property
    def differs(self) -> bool:
        """Whether what is on screen is no longer the scene as it was prepared."""
        scene, session = self.current, self._session
        if scene is None:
            return False
        return (scene.sandbox, scene.view) != (replace(session.sandbox, revealed=scene.sandbox.revealed), session.view)

    @property
    def _draft(self) -> Scene | None:
        """The scene on screen, if it has been changed at the desk."""
        shown, scene = self._shown, self._shown.scene
        if scene is None or scene not in self.scenes or self._in_class or shown.sandbox is self._let_go:
            return None
        return Scene(scene.name, shown.sandbox, shown.view) if scene.is_changed_in(shown.sandbox) else None

    @property
    def not_updated(self) -> dict[Scene, Scene]:
        """The scenes that were changed at the desk, each with what an update would make of it."""
        drafts = {scene: self._drafts[scene] for scene in self.scenes if scene in self._drafts}
        if draft := self._draft:
            drafts[self._shown.scene or draft] = draft
        return drafts

    def set_in_class(self, in_class: bool) -> None:
        if self._in_class:
            self._let_go = self._session.sandbox
        self._drafts.update(self.not_updated)
        self._in_class = in_class

    def update_all(self) -> None:
        for scene, draft in self.not_updated.items():
            self._replace(scene, replace(draft, name=scene.name), _("Undo updating a scene"))

    def discard_drafts(self) -> None:
        self._drafts.clear()
        self._let_go = self._shown.sandbox

    def show(self, scene: Scene | None) -> None:
        """None brings back the user's own work."""
        self._lessons.leave()
        session, own, left = self._session, self.own, self.current
        session.end_gesture()
        remark = ""
        if left and (draft := self._draft):
            self._drafts[left] = draft
            remark = _("“{name}” was not updated. To get your changes back, show it and undo.", name=left.name)
        if left and (remark or worth_keeping(session.sandbox, left.sandbox, in_file=False)):
            self._left_at[left] = session.sandbox
        document = own
        if scene:
            document = Document(scene.sandbox, scene.view)
            document.scene, document.waiting, own.last_scene = scene, own, scene
            document.history.past += [self._left_at[scene]] if scene in self._left_at else []
        if document is not session.document:
            session.open(document, remark)
        self.changed.emit()

    def _suggested_name(self) -> str:
        data, stage = self._session.analysis.data, self._session.view.stage
        name = {
            Stage.STRIP: f"{data.name_of(self._session.sandbox.feature)} · {data.name}",
            Stage.TREE: f"{_('Tree')} · {data.name}",
            Stage.LAB: _("Entropy lab"),
        }.get(stage, data.name)
        taken = {scene.name for scene in self.scenes}
        return next(each for n in count(1) if (each := name if n == 1 else f"{name} ({n})") not in taken)

    def add(self) -> None:
        """What is on screen becomes a scene, after the one that is shown, or last."""
        scene = Scene(self._suggested_name(), self._session.sandbox, self._session.view)
        place = self.scenes.index(self.current) + 1 if self.current else len(self.scenes)
        if self.current:
            self._drafts.pop(self.current, None)
            self._session.document.scene = scene
        self._change((*self.scenes[:place], scene, *self.scenes[place:]), _("Undo adding a scene"))

    def update(self, scene: Scene) -> None:
        new = Scene(scene.name, self._session.sandbox, self._session.view)
        self._drafts.pop(scene, None)
        self._replace(scene, new, _("Undo updating a scene"))

    def rename(self, scene: Scene, name: str) -> None:
        if name := " ".join(name.split()):
            self._replace(scene, replace(scene, name=name), _("Undo renaming a scene"))

    def put_beside(self, scene: Scene, panel: str) -> None:
        if scene is self.current:
            self._session.set_view(beside=panel)
        self._replace(scene, replace(scene, view=replace(scene.view, beside=panel)), _("Undo updating a scene"))

    def move(self, scene: Scene, by: int) -> None:
        others = [each for each in self.scenes if each is not scene]
        others.insert(max(self.scenes.index(scene) + by, 0), scene)
        self.reorder(others)

    def reorder(self, scenes: Sequence[Scene]) -> None:
        self._change(tuple(scenes), _("Undo moving a scene"))

    def remove(self, scene: Scene) -> None:
        self._change(tuple(each for each in self.scenes if each is not scene), _("Undo removing a scene"))

    def undo(self) -> None:
        self._set(self.own.earlier_scenes.pop()[0])

    def _replace(self, old: Scene, new: Scene, undo_text: str) -> None:
        if old is self.current:
            self._session.document.scene = new
        if new.sandbox is old.sandbox and old in self._drafts:
            self._drafts[new], self._left_at[new] = self._drafts[old], self._drafts[old].sandbox
        self._change(tuple(new if each is old else each for each in self.scenes), undo_text)

    def _change(self, scenes: Scenes, undo_text: str) -> None:
        if scenes != self.scenes:
            self.own.earlier_scenes.append((self.scenes, undo_text))
        self._set(scenes)

    def _set(self, scenes: Scenes) -> None:
        """If the scene that is shown goes, the one in its place is shown."""
        before, shown = self.scenes, self._shown.scene
        self.own.scenes = scenes
        if shown and shown not in scenes:
            self.show(scenes[min(before.index(shown), len(scenes) - 1)] if scenes else None)
        self.changed.emit()
