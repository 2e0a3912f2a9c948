"""Hold everything that is open in one window, and decide whether there is unsaved work.

Up to three documents lie on each other, and the top one is on screen:

    a step of a lesson       never unsaved, since it can be played again
    the copy of a scene      unsaved if it was changed at the desk and the scene was not updated
    the user's own work      unsaved by the rule in `worth_keeping`

The window's title, quitting, closing and the recovery copy all ask `DocumentStack.unsaved`.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.scene import Scene, Scenes, SceneWords
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.unsaved import worth_keeping


class UnsavedWork(Frozen):
    """Say what closing the window would lose. It is false if that is nothing."""

    own_work: bool
    scene_list: bool  # scenes were added, updated, renamed, moved or removed
    changed_scenes: dict[Scene, Document]  # scenes that were not updated, each with the copy that holds the changes

    def __bool__(self) -> bool:
        return self.own_work or self.scene_list or bool(self.changed_scenes)


class SceneUndo(Frozen):
    """Take back one change to the list of scenes."""

    scenes: Scenes  # as they were before the change
    menu_text: str


class DocumentStack:
    """Keep the user's own work, the scenes of a lecture, and whatever is shown in front of them."""

    def __init__(self, own: Document) -> None:
        self.in_class = False  # what is done to a scene in lecture mode is a demonstration, not work
        self.typing: Callable[[Sandbox], Sandbox] | None = None  # enters the cell that is being typed on screen
        self.open(own)

    def open(self, own: Document, scenes: Scenes = ()) -> None:
        """Replace all that is open."""
        self.own = own
        self.lesson: Document | None = None
        self.scenes = self.saved_scenes = scenes
        self.scene_undos: list[SceneUndo] = []
        self._scene_copy: Document | None = None
        self._last_key: object = None  # of the scene that is shown, or was shown last
        # These go by a scene's key, and outlive the scene, since Undo may bring it back.
        self._desk_copies: dict[object, Document] = {}
        self._made_in_class: dict[object, Sandbox] = {}

    def open_beside_scenes(self, own: Document) -> None:
        """Replace only the user's own work. The scenes stay, and so does their file."""
        self.show_scene(None)
        own.path, own.fingerprints, own.in_file = self.own.path, self.own.fingerprints, False
        self.own = own

    def close_scenes(self) -> None:
        """Put the lecture away with its file. The user's own work stays open, as saved or unsaved as it was."""
        if self.saved_scenes or not self.own.in_file:
            self.own.path, self.own.in_file = None, False
        self.open(self.own)

    def note_saved(self, document: Document, path: Path, sandbox: Sandbox, scenes: Scenes) -> None:
        """Record what a save has written. Work may have gone on meanwhile, so it need not be the present state."""
        document.path, document.kept, document.in_file = path, sandbox, True
        if document is self.own:
            self.saved_scenes = scenes

    # What is on screen

    @property
    def top(self) -> Document:
        return self.lesson or self.below_lesson

    @property
    def below_lesson(self) -> Document:
        return self._scene_copy or self.own

    @property
    def last_scene(self) -> Scene | None:
        """Return the scene that is shown or was shown last, if it is still one of the scenes."""
        return next((scene for scene in self.scenes if scene.key is self._last_key), None)

    @property
    def current_scene(self) -> Scene | None:
        return self.last_scene if self.top is self._scene_copy else None

    def show_scene(self, scene: Scene | None) -> None:
        """Put a copy of the scene over the user's own work or, for None, take the copy away.

        At the desk a changed scene comes back with its changes. In class it starts as it was prepared.
        """
        self._remember_class_work()
        self._scene_copy = None
        if scene is None:
            return
        self._last_key = scene.key
        if not self.in_class and self._is_changed(scene):
            self._scene_copy = self._desk_copies[scene.key]
            return
        start = scene.at_its_start() if self.in_class else scene
        self._scene_copy = Document(start.sandbox, start.view)
        if scene.key in self._made_in_class:  # so that Undo brings back what was built in class
            self._scene_copy.history.past.append(self._made_in_class[scene.key])
        if not self.in_class:
            self._desk_copies[scene.key] = self._scene_copy

    def set_in_class(self, in_class: bool) -> None:
        """Begin or end lecture mode. Changes made at the desk are set aside while it lasts."""
        if in_class == self.in_class:
            return
        self._remember_class_work()
        self.in_class = in_class
        scene, copy = self.last_scene, self._scene_copy
        if scene is None or copy is None:
            return
        if self._is_changed(scene):
            self._scene_copy = Document(copy.sandbox, copy.view) if in_class else self._desk_copies[scene.key]
        elif in_class:
            self._desk_copies.pop(scene.key, None)
            if copy.sandbox is scene.sandbox and copy.view == scene.view:
                self.show_scene(scene)  # from its start
        else:
            copy.view = replace(copy.view, waits_to_pour=False)
            self._desk_copies[scene.key] = copy
            copy.kept = copy.sandbox  # only what is done from here on is work

    def _remember_class_work(self) -> None:
        scene, copy = self.last_scene, self._scene_copy
        if self.in_class and scene and copy and worth_keeping(copy.sandbox, scene.sandbox, in_file=False):
            self._made_in_class[scene.key] = copy.sandbox

    # Changing the scenes

    def change_scenes(self, scenes: Scenes, undo_text: str) -> None:
        if scenes != self.scenes:
            self.scene_undos.append(SceneUndo(self.scenes, undo_text))
            self._set_scenes(scenes)

    def undo_scenes(self) -> None:
        self._set_scenes(self.scene_undos.pop().scenes)

    def _set_scenes(self, scenes: Scenes) -> None:
        """Take a new list of scenes. If the one that is shown has gone, show the one in its place."""
        before, shown = self.scenes, self.last_scene
        self.scenes = scenes
        if self._scene_copy and shown and self.last_scene is None:
            self.show_scene(scenes[min(before.index(shown), len(scenes) - 1)] if scenes else None)

    def add_scene(self, name: str, words: SceneWords, undo_text: str) -> None:
        """Make a scene of what is on screen, and put it after the one that is shown, or last."""
        scene, current = Scene(name, self.top.sandbox, self.top.view, words), self.current_scene
        place = self.scenes.index(current) + 1 if current else len(self.scenes)
        if current:  # the copy on screen now belongs to the new scene, and the old one stays as it was prepared
            self._last_key = scene.key
            if not self.in_class:
                self._desk_copies[scene.key] = self._desk_copies.pop(current.key)
        self.change_scenes((*self.scenes[:place], scene, *self.scenes[place:]), undo_text)

    def replace_scene(self, old: Scene, new: Scene, undo_text: str) -> None:
        self.change_scenes(tuple(new if scene is old else scene for scene in self.scenes), undo_text)

    def update_scene(self, scene: Scene, source: Document, undo_text: str) -> None:
        """Give a scene the content of a document, which is usually its own copy."""
        if source is self._desk_copies.get(scene.key):
            source.kept = None  # so that undoing the update leaves a change
        elif scene is not self.current_scene:  # other content makes it another scene, without this one's changes
            self.replace_scene(scene, replace(scene, sandbox=source.sandbox, view=source.view, key=object()), undo_text)
            return
        elif not self._is_changed(scene):  # in class; a copy from before the update would look like a change
            self._desk_copies.pop(scene.key, None)
        self.replace_scene(scene, replace(scene, sandbox=source.sandbox, view=source.view), undo_text)

    # What could be lost

    def unsaved(self) -> UnsavedWork:
        changed = {scene: self._desk_copies[scene.key] for scene in self.scenes if self._is_changed(scene)}
        own_work = self.own.work_unsaved or self._is_typed_in(self.own)
        return UnsavedWork(own_work, self.scenes != self.saved_scenes, changed)

    def _is_typed_in(self, document: Document) -> bool:
        return self.typing is not None and document is self.top

    def with_typing(self, document: Document) -> Sandbox:
        """Return a document's state with the cell that is being typed in it, if that text is valid so far."""
        if self.typing and document is self.top:
            with suppress(UserError):
                return self.typing(document.sandbox)
        return document.sandbox

    def scenes_with_changes(self) -> Scenes:
        """List the scenes, each followed by its changes as a scene of their own, so that a recovery copy has both."""
        scenes = []
        for scene in self.scenes:
            scenes.append(scene)
            if self._is_changed(scene):
                copy = self._desk_copies[scene.key]
                name = _("{name} (changed)", name=scene.title)
                scenes.append(Scene(name, self.with_typing(copy), copy.view, scene.shown_words))
        return tuple(scenes)

    def _is_changed(self, scene: Scene) -> bool:
        copy = self._desk_copies.get(scene.key)
        if copy is None:
            return False
        if self._is_typed_in(copy):
            return True
        return scene.is_changed_in(copy.sandbox) and worth_keeping(copy.sandbox, copy.kept, in_file=True)

    def has_work_beside_scenes(self) -> bool:
        """Tell whether anything would be lost if another table took the place of the user's own work."""
        in_a_scene = _is_among(self.own.sandbox, [scene.sandbox for scene in self.scenes])
        return (self.own.work_unsaved or self.own.in_file) and not in_a_scene

    def scenes_lost_by_undo(self) -> list[Scene]:
        """List the scenes that `undo_scenes` would take away, and whose content is open nowhere else."""
        staying = self.scene_undos[-1].scenes
        keys = {scene.key for scene in staying}
        elsewhere = [self.own.sandbox, *map(self._latest_state, staying)]
        going = [scene for scene in self.scenes if scene.key not in keys]
        return [scene for scene in going if not _is_among(self._latest_state(scene), elsewhere)]

    def _latest_state(self, scene: Scene) -> Sandbox:
        return self._desk_copies[scene.key].sandbox if self._is_changed(scene) else scene.sandbox

    def tables(self) -> set[Table]:
        """Collect every table that is on screen, set aside, in a scene, or within reach of Undo."""
        states = list(self._made_in_class.values())
        for document in (self.own, self.below_lesson, self.top, *self._desk_copies.values()):
            states += [*document.history.past, document.sandbox, *document.history.future]
        for scenes in (self.scenes, *(undo.scenes for undo in self.scene_undos)):
            states += [scene.sandbox for scene in scenes]
        return {state.table for state in states}


def _is_among(sandbox: Sandbox, others: list[Sandbox]) -> bool:
    return any(not worth_keeping(sandbox, other, in_file=False) for other in others)
