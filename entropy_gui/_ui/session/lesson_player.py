"""Play lessons and practice in the live sandbox, while the user's own work waits untouched."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from entropy_gui._files.preferences import Preferences
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._lessons.library import Lesson, lesson_paths
from entropy_gui._lessons.practice import TOPICS, Practice, clear_score
from entropy_gui._lessons.progress import LessonProgress, Outcome
from entropy_gui._lessons.quantities import StepScene
from entropy_gui._lessons.steps import LessonStep, Marking, no_words
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session


class LessonPlayer(QObject):
    changed = Signal()

    def __init__(self, session: Session, preferences: Preferences) -> None:
        super().__init__(session)
        self._session, self._preferences = session, preferences
        self.lesson: Lesson | None = None  # None during practice
        self.practice: Practice | None = None
        self.step: LessonStep | None = None
        self.number = 0
        self.solved = False
        self.reply: Callable[[], str] = no_words  # worded when shown, so that it follows the language
        self._path: Path | None = None
        self._watching = False
        self._peeked = False  # the hidden answers were revealed before the step was solved
        self._refused: object = None  # the attempt that the reply is about
        session.changed.connect(self._watch)
        session.selection.changed.connect(self._watch)

    @property
    def title(self) -> str:
        if self.practice:
            return _("Practice: {topic}", topic=_(TOPICS[self.practice.topic].title))
        return self.lesson.title() if self.lesson else ""

    @property
    def place(self) -> str:
        return f"{self.number + 1}/{len(self.lesson.steps)}" if self.lesson else _("No. {n}", n=self.number + 1)

    @property
    def progress(self) -> LessonProgress | None:
        """Return the learner's record of this lesson. Practice and walkthroughs have none."""
        if self.lesson is None or self._path is None:
            return None
        return LessonProgress(self._preferences, self.lesson.key, [step.added for step in self.lesson.steps])

    @property
    def _following_lesson(self) -> Path | None:
        paths = lesson_paths()
        return next(iter(paths[paths.index(self._path) + 1 :]), None) if self._path in paths and self._path else None

    @property
    def _has_next_step(self) -> bool:
        if self.practice:
            return self.practice.has(self.number + 1)
        return self.lesson is not None and self.number + 1 < len(self.lesson.steps)

    @property
    def onward(self) -> str:
        return _("Next") if self._has_next_step else _("Next lesson") if self._following_lesson else _("Finish")

    def start(self, path: Path) -> None:
        self._begin(Lesson.read(path), path, None)

    def play(self, walkthrough: Lesson) -> None:
        self._begin(walkthrough, None, None)

    def practise(self, topic: str) -> None:
        self._begin(None, None, Practice(self._preferences, topic))

    def clear_score(self) -> None:
        clear_score(self._preferences)
        self.changed.emit()

    def _begin(self, lesson: Lesson | None, path: Path | None, practice: Practice | None) -> None:
        self._session.finish_input()
        self.lesson, self._path, self.practice = lesson, path, practice
        self._show(self.progress.resume_at if self.progress else 0)

    @property
    def is_walkthrough(self) -> bool:
        return self.step is not None and not self.step.asks

    def leave(self) -> None:
        if self._session.stack.lesson:
            self._session.stack.lesson = None
            self.step = self.lesson = self.practice = self._session.part(Introduced).step = None
            self._session.show_top()
            self.changed.emit()

    def _show(self, number: int) -> None:
        if self.practice:
            self.step = self.practice.step(number)
        elif self.lesson:
            self.step = self.lesson.steps[number]
        assert self.step is not None
        self.number, self.solved, self.reply, self._peeked = number, not self.step.asks, no_words, False
        introduced = self._session.part(Introduced)
        introduced.step, introduced.solved = self.step, self.solved
        self._stage(self.step.scene)

    def _stage(self, scene: StepScene) -> None:
        self._watching = False
        self._session.stack.lesson = Document(scene.sandbox, replace(scene.view, mode=scene.view.mode or Mode.STUDY))
        self._session.show_top()
        self._session.selection.select([scene.selected_row - 1] if scene.selected_row else [])
        self._watching = True
        self.changed.emit()

    def restart(self) -> None:
        self._show(self.number)

    def back(self) -> None:
        self._show(max(self.number - 1, 0))

    def advance(self) -> None:
        if self._has_next_step:
            self._show(self.number + 1)
        elif following := self._following_lesson:
            self.start(following)
        else:
            self.leave()

    def page_down(self) -> None:
        """Show the answer or, once it is shown, go to the next step, so that a clicker needs one button."""
        if self.solved:
            self.advance()
        else:
            self.solve()

    def hint(self) -> None:
        if step := self.step:
            self._refused, self.reply = None, lambda: step.words(step.hint)
            self.changed.emit()

    def _scene(self) -> StepScene:
        selection = self._session.selection.rows
        return StepScene(self._session.sandbox, self._session.view, int(selection[0]) + 1 if len(selection) == 1 else 0)

    def _watch(self) -> None:
        """Accept a goal in plain view the moment it is reached. A hidden one has to be checked."""
        step, session = self.step, self._session
        watching = self._watching and not self.solved and not session.document.history.in_gesture
        if watching and step and step.scene.sandbox.hidden and not session.sandbox.hidden:
            self._peeked = True
        if not (watching and step and step.goal):
            return
        if not step.scene.sandbox.hidden and step.mark_scene(self._scene()).right:
            self.check("")
        elif self._refused not in (None, self._attempt()):  # the reply was about a state that is gone
            self._refused, self.reply = None, no_words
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

    def _take(self, mark: Callable[[], Marking]) -> None:
        assert self.step is not None
        verdict = mark()
        right, peeked = verdict.right, self._peeked
        self._refused = None if right else self._attempt()

        def reply() -> str:
            opening = _("Right, with the answers in view.") if peeked else _("Right.")
            return sentences([opening if right else "", mark().reply])

        self.reply = reply
        if self.practice and verdict.is_try and not right:
            self.practice.record(self.number, False)
        if right:
            self._finish_step(by_learner=not peeked)
            if self.step.goal:
                self._session.navigate(reveal)
            else:
                self._stage(self.step.solved)
        self.changed.emit()

    def solve(self) -> None:
        if step := self.step:
            self.reply = lambda: step.words(step.praise)
            self._finish_step(by_learner=False)
            self._stage(step.solved)

    def _finish_step(self, by_learner: bool) -> None:
        self.solved = self._session.part(Introduced).solved = True
        if self.practice:
            self.practice.record(self.number, by_learner)
        elif self.progress:
            self.progress.record(self.number, Outcome.SOLVED if by_learner else Outcome.SHOWN)
