"""Plays lessons and practice in the live sandbox. The user's own work waits, untouched, until they leave."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _
from entropy_gui._lessons.library import Lesson, lesson_paths
from entropy_gui._lessons.practice import problem
from entropy_gui._lessons.steps import Scene, Step, Verdict
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._ui.session.session import Session

PRACTICE = "practice"


class LessonPlayer(QObject):
    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._preferences = session, preferences
        self.waiting: Document | None = None  # the user's own work
        self.lesson: Lesson | None = None  # None during practice
        self.step: Step | None = None
        self.number = 0
        self.solved = False
        self.reply: Callable[[], str] = str  # worded when shown, so that it follows the language
        self._path: Path | None = None
        self._watching = False
        self._refused: object = None  # the attempt that the reply is about
        session.changed.connect(self._watch)
        session.selection.changed.connect(self._watch)

    @property
    def title(self) -> str:
        return self.lesson.title() if self.lesson else _("Practice")

    @property
    def place(self) -> str:
        return f"{self.number + 1}/{len(self.lesson.steps)}" if self.lesson else _("No. {n}", n=self.number + 1)

    @property
    def _following_lesson(self) -> Path | None:
        paths = lesson_paths()
        return next(iter(paths[paths.index(self._path) + 1 :]), None) if self._path in paths and self._path else None

    @property
    def onward(self) -> str:
        if self.lesson is None or self.number + 1 < len(self.lesson.steps):
            return _("Next")
        return _("Next lesson") if self._following_lesson else _("Finish")

    def start(self, path: Path | None) -> None:
        """With no path, practice."""
        lesson = Lesson.read(path) if path else None
        self.waiting = self.waiting or self._session.document
        self.lesson, self._path = lesson, path
        number = max(self._preferences.lesson_steps.get(lesson.key if lesson else PRACTICE, 0), 0)
        self._show(0 if lesson and number >= len(lesson.steps) else number)

    def play(self, walkthrough: Lesson) -> None:
        self.waiting = self.waiting or self._session.document
        self.lesson, self._path = walkthrough, None
        self._show(0)

    @property
    def is_walkthrough(self) -> bool:
        return self.step is not None and not self.step.asks

    def leave(self) -> None:
        if own := self.waiting:
            self.waiting = self.step = self.lesson = None
            self._session.open(own)
            self.changed.emit()

    def _show(self, number: int) -> None:
        self.step = self.lesson.steps[number] if self.lesson else problem(number)
        self.number, self.solved, self.reply = number, not self.step.asks, str
        self._stage(self.step.scene)

    def _stage(self, scene: Scene) -> None:
        self._watching = False
        self._session.open(Document(scene.sandbox, scene.view))
        self._session.selection.select([scene.selected_row - 1] if scene.selected_row else [])
        self._watching = True
        self.changed.emit()

    def restart(self) -> None:
        self._show(self.number)

    def back(self) -> None:
        self._show(max(self.number - 1, 0))

    def advance(self) -> None:
        if self.lesson is None or self.number + 1 < len(self.lesson.steps):
            self._show(self.number + 1)
        elif following := self._following_lesson:
            self.start(following)
        else:
            self.leave()

    def page_down(self) -> None:
        """One button for a clicker: first the answer, then the next step."""
        if self.step is None:
            self._session.navigate(reveal)
        elif self.solved:
            self.advance()
        else:
            self.solve()

    def hint(self) -> None:
        if step := self.step:
            self._refused, self.reply = None, lambda: step.words(step.hint)
            self.changed.emit()

    def _scene(self) -> Scene:
        selection = self._session.selection.rows
        return Scene(self._session.sandbox, self._session.view, int(selection[0]) + 1 if len(selection) == 1 else 0)

    def _watch(self) -> None:
        """A goal in plain view is met the moment it is reached; a hidden one has to be checked."""
        step, session = self.step, self._session
        watching = self._watching and not self.solved and not session.document.history.in_gesture
        if not (watching and step and step.goal):
            return
        if not step.scene.sandbox.hidden and step.mark_scene(self._scene()).right:
            self.check("")
        elif self._refused not in (None, self._attempt()):  # the reply was about a state that is gone
            self._refused, self.reply = None, str
            self.changed.emit()

    def _attempt(self) -> object:
        scene = self._scene()
        return scene.sandbox, scene.selected_row

    def check(self, typed: str) -> None:
        step, scene = self.step, self._scene()
        if step and not self.solved:
            self._take(lambda: step.mark_number(typed, scene) if step.answer else step.mark_scene(scene))

    def choose(self, index: int) -> None:
        step = self.step
        if step and not self.solved and index < len(step.choices):
            self._take(lambda: step.mark_choice(index))

    def _take(self, mark: Callable[[], Verdict]) -> None:
        assert self.step is not None
        right = mark().right
        self._refused = None if right else self._attempt()
        self.reply = lambda: f"{_('Right.')} {mark().reply}" if right else mark().reply
        if right:
            self._finish_step()
            if self.step.goal:
                self._session.navigate(reveal)
            else:
                self._stage(self.step.solved)
        self.changed.emit()

    def solve(self) -> None:
        if step := self.step:
            self.reply = lambda: step.words(step.praise)
            self._finish_step()
            self._stage(step.solved)

    def _finish_step(self) -> None:
        self.solved = True
        reached, key = self._preferences.lesson_steps, self.lesson.key if self.lesson else PRACTICE
        reached[key] = max(reached.get(key, 0), self.number + 1)
        self._preferences.store()
