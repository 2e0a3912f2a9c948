"""Open, reload and save documents. What is open stays as it is until its replacement is ready."""

import random
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from entropy_gui._errors import UserError
from entropy_gui._files import recovery_copy, saved
from entropy_gui._files.preferences import Preferences
from entropy_gui._files.read_process import read_in_process
from entropy_gui._files.request import Opened, set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._lessons.examples import Example
from entropy_gui._lessons.lecture import ready_made_lecture
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.readiness import make_ready
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.document_stack import UnsavedWork
from entropy_gui._sandbox.edits.reload_edits import carry_over
from entropy_gui._sandbox.edits.strips import random_marks, typed_strip
from entropy_gui._sandbox.scene import Scene, Scenes
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.recovery import Recovery
from entropy_gui._ui.session.saver import Saver
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.dialogs import Answer

_LARGE_CELLS = 400_000  # the memory of a smaller table is not worth a pause
_TABLE_SUFFIX = re.compile(rf"(?i)(?<=.)({'|'.join(map(re.escape, dialogs.TABLE_SUFFIXES))})+$")
_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|]')  # on one system or another


def _quoted_names(scenes: Iterable[Scene]) -> str:
    return _(", ").join(_("“{name}”", name=scene.title) for scene in scenes)


class Documents(QObject):
    unreadable = Signal(object, object)  # the error and the source, whose import settings may help
    saved = Signal()
    closed_large = Signal()
    opened_scenes = Signal()
    reloaded_with_losses = Signal(str)

    def __init__(self, window: QWidget, session: Session, player: LessonPlayer, preferences: Preferences) -> None:
        super().__init__(session)
        self._window, self._session, self._player, self._preferences = window, session, player, preferences
        self._stack = session.stack
        self.scenes = ScenePlayer(session, player)
        self.recovery = Recovery(session)
        self.scenes.changed.connect(self.recovery.schedule)
        self._saver = Saver(window, session, lambda: self.suggested(saved.SUFFIX), self._follow_save)

    def after_asking(self, then: Callable[[], object]) -> None:
        """Do something that would lose unsaved work, once the user has saved it or let it go."""
        self._session.finish_input()
        unsaved = self._stack.unsaved()
        answer = self._ask_to_save(unsaved) if unsaved else Answer.Discard
        if answer == Answer.Save:
            self._save_everything(lambda: self.after_asking(then))  # work may go on during a slow save
        elif answer == Answer.Discard:
            then()

    def _ask_to_save(self, unsaved: UnsavedWork) -> Answer:
        words = {}
        if unsaved.changed_scenes:
            names = _quoted_names(unsaved.changed_scenes)
            if unsaved.own_work or unsaved.scene_list:
                question = _(
                    "You changed {scenes} without updating, and other work is unsaved. Keep it all?", scenes=names
                )
            else:
                question = _("You changed {scenes} without updating. Keep the changes?", scenes=names)
            words = {Answer.Save: _("Update and save"), Answer.Discard: _("Discard")}
        elif self._stack.scenes:
            question = _("Save the scenes and your work?")
        else:
            self.scenes.show(None)  # so that the user sees what the question is about
            question = _("Save your work on “{name}”?", name=self._session.analysis.data.name)
        return dialogs.tell(self._window, question, Answer.Save | Answer.Discard | Answer.Cancel, words)

    def _save_everything(self, then: Callable[[], object]) -> None:
        self._player.leave()
        self.scenes.update_all()
        self.save(then=then)

    def _may_replace_own_work(self) -> bool:
        """Offer to keep the user's own work as a scene, since a file holds only one sandbox beside its scenes."""
        if not self._stack.has_work_beside_scenes():
            return True
        self.scenes.show(None)
        question = _("Your work on “{name}” is in no scene. Keep it as one?", name=self._session.analysis.data.name)
        words = {Answer.Yes: _("Add as a scene"), Answer.Discard: _("Discard")}
        answer = dialogs.tell(self._window, question, Answer.Yes | Answer.Discard | Answer.Cancel, words)
        if answer == Answer.Yes:
            self.scenes.add()
        return answer in (Answer.Yes, Answer.Discard)

    def show(
        self, document: Document, remark: str = "", then: Callable[[], object] | None = None, scenes: Scenes = ()
    ) -> None:
        """Make a document the user's own work. The scenes that are open stay, unless it brings `scenes` of its own."""
        joins_scenes = bool(self._stack.scenes) and not scenes

        def replace_current() -> None:
            self._session.jobs.cancel("load")
            self._player.leave()
            was_large = any(table.row_count * len(table.columns) > _LARGE_CELLS for table in self._stack.tables())
            if joins_scenes:
                self._stack.open_beside_scenes(document)
            else:
                self._stack.open(document, scenes)
                self.recovery.drop()
            self._session.show_top(remark)
            if was_large:
                self.closed_large.emit()
            if then:
                then()
            if scenes:
                self.opened_scenes.emit()

        self._session.finish_input()
        if not joins_scenes:
            self.after_asking(replace_current)
        elif self._may_replace_own_work():
            replace_current()

    def close_scenes(self) -> None:
        """Put the lecture away. The user's own work stays open, so only the scenes are asked about."""
        self._session.finish_input()
        unsaved = replace(self._stack.unsaved(), own_work=False)
        answer = self._ask_to_save(unsaved) if unsaved else Answer.Discard
        if answer == Answer.Save:
            self._save_everything(self.close_scenes)
        elif answer == Answer.Discard:
            self._player.leave()
            self._stack.close_scenes()
            self._session.show_top()

    def undo_scenes(self) -> None:
        """Take back the last change to the scenes. There is no redo for that, so ask before it loses work."""
        self._session.finish_input()
        if lost := self._stack.scenes_lost_by_undo():
            question = _("This removes {scenes}, whose work is kept nowhere else.", scenes=_quoted_names(lost))
            words = {Answer.Discard: _("Discard")}
            if dialogs.tell(self._window, question, Answer.Discard | Answer.Cancel, words) != Answer.Discard:
                return
        self.scenes.undo()

    def open_example(self, example: Example) -> None:
        self.show(Document(example.open(), caption=lambda: example.caption))

    def open_lecture(self) -> None:
        """Open the ready-made lecture at its first scene."""

        def take(scenes: Scenes) -> None:
            self.show(Document(scenes[0].sandbox), then=lambda: show_first(scenes[0]), scenes=scenes)

        def show_first(scene: Scene) -> None:
            self.scenes.show(scene)
            if not self._stack.in_class:
                self._session.publish(_("Press F5 to give this lecture. Page Down and Page Up are all that it needs."))

        self._session.jobs.start("load", lambda _progress: ready_made_lecture(), take, _("Reading…"))

    def open_strip(self, marks: str | None) -> None:
        """Open a strip of these marks, or for None a random one. A blank strip is ready for marks to be added."""
        source = random.Random()
        sandbox = typed_strip(random_marks(source, source.randint(9, 14)) if marks is None else marks)
        first = Analysis(sandbox).data.classes.order[0]
        self.show(
            Document(sandbox), then=lambda: self._session.placing_class.set(None if sandbox.table.row_count else first)
        )

    def new_table(self) -> None:
        from entropy_gui._files.typed_table import new_table  # brings in polars

        self.show(Document(new_table(), View(stage=Stage.GRID)))

    def type_strip(self) -> None:
        if (
            marks := dialogs.ask_text(self._window, _("Typed strip"), _("X is a cross and O a circle:"), "XXOXO")
        ) is not None:
            self.open_strip(marks)

    def open_request(self, request: Request, then: Callable[[], object] | None = None) -> None:
        def take(result: tuple[Opened, object]) -> None:
            opened, fingerprint = result
            if request.source and request.source.path:
                self._preferences.remember_file(Path(request.source.path))
            document = Document(opened.sandbox, opened.view, request.saved_path)
            if document.path:
                document.fingerprints[document.path] = fingerprint
            self.show(document, " ".join(opened.remarks), then, opened.scenes)

        def read(progress: Progress) -> tuple[Opened, object]:
            fingerprint = request.saved_path and saved.fingerprint(request.saved_path)
            opened = set_up(request, progress, read_in_process, for_window=True)
            make_ready(opened.sandbox)
            return opened, fingerprint

        def fail(error: Exception) -> None:
            source = request.source
            if (
                isinstance(error, UserError)
                and source
                and not request.saved_path
                and (source.pasted or Path(source.path).is_file())
            ):
                self.unreadable.emit(error, source)
            else:
                self._session.errors.report(error)

        self._session.jobs.start("load", read, take, _("Reading…"), fail)

    def open_path(self, path: Path) -> None:
        self.open_request(Request(Source(str(path.absolute()))))

    @property
    def folder(self) -> Path:
        return Path(self._preferences.recent[0]).parent if self._preferences.recent else Path()

    def choose_file(self) -> None:
        if path := dialogs.ask_path_to_open(self._window, str(self.folder)):
            self.open_path(path)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if files := [url.toLocalFile() for url in (data.urls() if data else []) if url.isLocalFile()]:
            self.open_path(Path(files[0]))
        elif data and data.text().strip():
            self.open_request(Request(Source(pasted=data.text())))
        else:
            raise UserError(_("The clipboard holds no table."), _("Copy some cells in a spreadsheet first."))

    def reread(self, source: Source) -> None:
        """Reload, or apply import settings. On the open file the work carries over, and it is one step of undo."""
        session, current = self._session, self._session.sandbox.table.source
        if current is None or (current.path, current.pasted) != (source.path, source.pasted):
            self.open_request(Request(source))
            return
        document, before = session.document, session.sandbox

        def carried(table: Table) -> tuple[Sandbox, list[str]]:
            return carry_over(document.sandbox, table)

        def read(progress: Progress) -> tuple[Table, tuple[Sandbox, list[str]]]:
            table = read_in_process(source, progress)
            sandbox, losses = carried(table)
            make_ready(sandbox)
            return table, (sandbox, losses)

        def take(result: tuple[Table, tuple[Sandbox, list[str]]]) -> None:
            if session.document is not document:
                return
            table, prepared = result
            untouched = not document.work_unsaved
            sandbox, losses = prepared if document.sandbox is before else carried(table)  # work may have gone on
            session.edit(lambda _old: sandbox)
            if session.sandbox is sandbox:
                if untouched and not document.in_file:
                    document.kept = sandbox
                    session.unsaved_changed.emit()
                session.show_best_feature()
                self.reloaded_with_losses.emit(sentences(losses))

        session.jobs.start("load", read, take, _("Reading…"))

    def restore(self, copy: Path) -> None:
        def keep() -> None:
            self._stack.own.kept = None
            self._session.unsaved_changed.emit()
            self.recovery.adopt(copy)

        def take(opened: saved.Contents) -> None:
            self.show(Document(opened.sandbox, opened.view), sentences(opened.repairs), then=keep, scenes=opened.scenes)

        self._session.jobs.start("load", lambda progress: recovery_copy.load(copy, progress), take, _("Reading…"))

    @property
    def filed(self) -> Document:
        """Return the document that Save writes."""
        return self._stack.own if self._stack.scenes else self._stack.top

    def suggested(self, ending: str) -> Path:
        document = self.filed
        name = document.path.stem if document.path else _TABLE_SUFFIX.sub("", self._session.analysis.data.name)
        return (document.path.parent if document.path else self.folder) / (_NOT_IN_NAMES.sub(" ", name) + ending)

    def save(self, ask: bool = False, then: Callable[[], object] | None = None) -> None:
        self._session.finish_input()
        document = self.filed
        if document.path and not ask:
            self._saver.write(document, document.path, then, replace_any=False)
        else:
            self._saver.ask_where(document, then)

    def _follow_save(self, path: Path) -> None:
        self._preferences.remember_file(path)
        self.recovery.copy_now()
        self.saved.emit()
        if self.scenes.differs:
            self._session.publish(_("The scene was saved as it was prepared. Update it to keep what is on screen."))
        elif changed := self.scenes.not_updated:
            names = _quoted_names(changed)
            self._session.publish(
                _("Your changes to {scenes} were not saved. Show each scene and update it to keep them.", scenes=names)
            )
