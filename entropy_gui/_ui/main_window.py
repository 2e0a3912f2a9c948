"""Show the main window, which owns the session and the workspace and carries out what needs both."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import QByteArray, QLibraryInfo, QSize, Qt, QTimer, QTranslator, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

from entropy_gui._errors import UserError
from entropy_gui._files.preferences import Preferences
from entropy_gui._i18n import _, language, set_language
from entropy_gui._sandbox.data.table import Note, Source, Table
from entropy_gui._sandbox.document import Document
from entropy_gui._sandbox.edits.design_edits import set_group
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.state import Stage, Target, View
from entropy_gui._ui.application import icon
from entropy_gui._ui.applying.window import apply_in_window
from entropy_gui._ui.commands import menus
from entropy_gui._ui.commands.clicker import Clicker
from entropy_gui._ui.commands.declarations import commands
from entropy_gui._ui.commands.lecture_menu import fill_scene_list, with_keys_for_blanking
from entropy_gui._ui.export.menus import Exporter
from entropy_gui._ui.lecture.workspace import Lecture
from entropy_gui._ui.panels.command_list import CommandList
from entropy_gui._ui.panels.import_settings import ImportPanel
from entropy_gui._ui.panels.shortcuts import ShortcutSheet
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.target_menu import TargetQuestion, set_target, weigh_by
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.errors import MessageButton
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look, font
from entropy_gui._ui.theme.style_sheet import guest_style_sheet, palette, style_sheet
from entropy_gui._ui.views.columns.canvas import ColumnSearch
from entropy_gui._ui.views.registry import stage_view
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import filled_on_show, popup
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.workspace import Desk
from entropy_gui._version import __version__

_FIRST_SIZE = QSize(1440, 900)  # a smaller screen is filled
_LECTURE_SCREEN = (680, 510)  # a lecture fills the screen as if it had this many pixels
_LECTURE_SIZES = (0.6, 1.3)


@guarded
class Window(QMainWindow):
    closed = Signal()

    def __init__(self, preferences: Preferences, is_guest: bool = False) -> None:
        """Make the window. A guest runs inside another Qt program, and leaves that program's look alone."""
        super().__init__()
        self._is_guest = is_guest
        self.setWindowIcon(icon())
        self.preferences = preferences
        self.session = Session(Document(opening_strip(), View(untried=True)))
        self.session.setParent(self)
        self.player = LessonPlayer(self.session, preferences)
        self.documents = Documents(self, self.session, self.player, preferences)
        self.scenes = self.documents.scenes
        self.clicker = Clicker(self.session, self.player, self.scenes)
        self.session.import_settings_asked.connect(lambda setting: self.show_import(focus=setting))
        self.exporter = Exporter(self, self.session, self.documents, preferences)
        self.session.apply_asked.connect(self.apply_to_table)
        self.lecture = False
        self._may_close = False
        self._qt_words = QTranslator(self)
        self.setAcceptDrops(True)
        room = self.screen().availableSize()
        self.resize(_FIRST_SIZE.boundedTo(room * 0.95))
        if not self.restoreGeometry(QByteArray.fromHex(preferences.geometry.encode())) and self.size() != _FIRST_SIZE:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.session.changed.connect(self._leave_inapplicable_stage)  # before any panel hears of the change
        self._build()
        for signal in (self.session.changed, self.session.selection.changed, self.player.changed, self.documents.saved):
            signal.connect(self._follow)
        self.scenes.changed.connect(self._follow)
        self.session.unsaved_changed.connect(self._follow)
        self.documents.opened_scenes.connect(self.begin_scenes)
        self.documents.unreadable.connect(self._offer_import)
        self.documents.reloaded_with_losses.connect(self._warn_of_losses)
        self.documents.closed_large.connect(self._give_back_memory)
        QApplication.styleHints().colorSchemeChanged.connect(self.rebuild)

    def _look(self) -> Look:
        liked, screen = self.preferences, self.screen().size()
        dark = liked.theme == "dark" or (
            not liked.theme and QApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        )
        fitting = min(screen.width() / _LECTURE_SCREEN[0], screen.height() / _LECTURE_SCREEN[1])
        size = min(max(liked.lecture_size, _LECTURE_SIZES[0]), _LECTURE_SIZES[1])
        return Look(dark, liked.safe_colours, fitting * size if self.lecture else 1.0)

    def _dress_application(self, look: Look) -> None:
        """Give Qt's own dialogs, menus and tooltips the window's language, font and colours."""
        QApplication.removeTranslator(self._qt_words)
        if language() == "zh" and self._qt_words.load(
            "qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        ):
            QApplication.installTranslator(self._qt_words)
        QApplication.setFont(font(13))
        QApplication.setPalette(palette(look))

    def _build(self) -> None:
        look = self._look()
        sheet = style_sheet(Look(look.dark, look.safe))
        if self._is_guest:
            sheet = guest_style_sheet(look) + sheet
            self.setPalette(palette(look))
        else:
            self._dress_application(look)
        self.setStyleSheet(sheet)
        self.workspace: Lecture | Desk = (Lecture if self.lecture else Desk)(
            self.session, self.player, look, self._change_guess, self.lecture
        )
        if self.lecture:
            self.workspace.setStyleSheet(style_sheet(look))
        topics = with_keys_for_blanking(commands(self)) if self.lecture else commands(self)
        self.commands = Actions(self.workspace, topics, self.session.errors.report)
        self._menus = menus.fillers(self, self.commands)
        self.workspace.arrange(self.commands, self._menus, self.scenes)
        self.workspace.restore_layout(self.preferences.splitters)
        self.menuBar().setCornerWidget(None)  # type: ignore[arg-type]  # or Qt would move it to the new bar
        self.setMenuBar(menus.MenuBar(self, self.commands, self._menus))
        self.menuBar().setHidden(self.lecture)
        self.setCentralWidget(self.workspace)
        self.canvas().setFocus()
        self._follow()

    def rebuild(self) -> None:
        self.preferences.splitters |= self.workspace.layout_state()
        for dialog in self.findChildren(QDialog):
            dialog.close()
        self.session.input_wanted.emit()
        self.session.jobs.cancel("sort")  # its result is for the table that goes
        self.workspace.retire()
        self.session.end_gesture()
        self._build()

    def _give_back_memory(self) -> None:
        self.rebuild()  # a view that is out of sight keeps what it last drew, and with it the table
        self.session.jobs.give_back_memory()

    def _leave_inapplicable_stage(self) -> None:
        if not stage_view(self.session.view.stage).applies(self.session.analysis):
            self.session.set_view(stage=View().stage)

    def _follow(self) -> None:
        document = self.documents.filed
        name = document.path.name if document.path else self.session.analysis.data.name
        if not self.session.document.history.in_gesture:
            self.commands.refresh()
            mark = " •" if self.session.stack.unsaved() else ""
            self.setWindowTitle(f"{name}{mark} – entropy-gui")

    def prefer(self, **changes: Any) -> None:
        for name, value in changes.items():
            setattr(self.preferences, name, value)
        set_language(changes.get("language", language()))
        self.preferences.store()
        self.rebuild()

    def present(self, on: bool) -> None:
        if on:
            self.preferences.geometry = self._geometry()
        self.lecture = on
        self.scenes.set_in_class(on)
        self.begin_scenes()
        self.rebuild()
        self.setWindowState(
            self.windowState() | Qt.WindowState.WindowFullScreen
            if on
            else self.windowState() & ~Qt.WindowState.WindowFullScreen
        )

    def begin_scenes(self) -> None:
        """Start a lecture at its first scene, unless another scene or a lesson is on screen."""
        if self.lecture and self.scenes.scenes and not (self.scenes.current or self.player.step):
            self.scenes.show(self.scenes.scenes[0])

    def blank_screen(self) -> None:
        if isinstance(self.workspace, Lecture):
            self.workspace.blank_screen.cover()

    def resize_lecture(self, by: float) -> None:
        self.prefer(
            lecture_size=round(min(max(self.preferences.lecture_size + by, _LECTURE_SIZES[0]), _LECTURE_SIZES[1]), 1)
        )

    def escape(self) -> None:
        if not self.workspace.notices.error.isHidden():
            self.workspace.notices.error.dismiss()
        elif self.session.placing_class.value is not None:
            self.session.placing_class.set(None)
        elif is_shaken(self.session.sandbox, self.session.view):
            self.session.set_view(shakes=0)
        elif self.lecture:
            self.present(False)
        else:
            self.session.selection.select([])

    def canvas(self) -> Canvas:
        return self.workspace.stage.canvas

    def show_about(self) -> None:
        dialogs.tell(self, _("entropy-gui {version}, under the MIT licence. It uses no network.", version=__version__))

    def show_import(self, source: Source | None = None, focus: str = "") -> None:
        for other in self.findChildren(ImportPanel):
            other.close()
        if source := source or self.session.sandbox.table.source:
            ImportPanel(self, self.session, source, self.documents.reread, focus).show()

    def apply_to_table(self, given: Path | Table | None = None) -> None:
        """Apply the tree to another table, asking for its file unless it is given."""
        if given := given or dialogs.ask_path_to_open(self, str(self.documents.folder), _("Apply the tree to")):
            apply_in_window(self, self.session, self.workspace.look, given)

    def show_shortcuts(self) -> None:
        for other in self.findChildren(ShortcutSheet):
            other.close()
        topics = stage_view(self.session.view.stage).commands(self.session, self.canvas)
        names = [name for own in topics.values() for name in own]
        ShortcutSheet(self, self.session, self.commands, names, self.lecture).show()

    def show_command_list(self) -> None:
        self.session.finish_input()
        self.commands.refresh()
        fillers = menus.every_menu(self, self.commands, self._menus)
        CommandList(self, self.workspace.look, self.commands, fillers, self.workspace.stage.menus()).show()

    def show_lesson_menu(self) -> None:
        """Offer the lessons and examples in a lecture, which has no toolbar."""
        menu = popup(self.workspace)  # in its size of type
        self._menus["lessons"](menu)
        self.commands.add_to(menu, "ready_made_lecture")
        if self.scenes.scenes:
            fill_scene_list(self.scenes, menu.addMenu(_("Scenes")))
        filled_on_show(menu.addMenu(_("Examples")), self._menus["examples"])
        filled_on_show(menu.addMenu(_("Open recent")), self._menus["recent"])
        menu.popup(self.mapToGlobal(self.rect().center() / 2))

    def _change_guess(self, note: Note) -> None:
        if note.setting == "weight":
            weigh_by(self.session, None)
        elif note.setting == "measured":
            set_target(self.session, Target(self.session.sandbox.target.column), measured=True)
        elif note.setting == "group":
            self.session.edit_setting(set_group, None)
        elif note.setting == "target":
            self.session.part(TargetQuestion).ask()
        elif note.setting in ("columns", "kinds"):
            self.session.set_view(stage=Stage.COLUMNS)
            self.session.part(ColumnSearch).list_only_remarked(True)
        else:
            self.show_import(focus=note.setting)

    def _offer_import(self, error: UserError, source: Source) -> None:
        self.workspace.notices.show_error(
            error, [MessageButton(_("Import settings…"), lambda: self.show_import(source))]
        )

    def _warn_of_losses(self, text: str) -> None:
        self.workspace.notices.warn_of_losses(text)

    def offer_recovery(self) -> None:
        def discard(copy: Path) -> None:
            self.documents.recovery.discard(copy)
            if not copy.exists():
                self.offer_recovery()

        if copy := self.documents.recovery.left_behind():
            offers = [
                MessageButton(_("Restore"), lambda: self.documents.restore(copy)),
                MessageButton(_("Discard"), lambda: discard(copy)),
            ]
            self.workspace.notices.offer.say(_("entropy-gui ended last time with work that was not saved."), offers)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]:
            self.documents.open_path(Path(paths[0]))
        else:  # the program that it came from has ended meanwhile
            self.session.errors.report(
                UserError(_("The dropped file did not arrive."), _("Drop it again, or use Open."))
            )

    def _geometry(self) -> str:
        return bytes(self.saveGeometry().toHex().data()).decode()

    def _close_soon(self) -> None:
        QTimer.singleShot(0, self, self.close)

    def _allow_closing(self) -> None:
        self._may_close = True
        self._close_soon()

    def closeEvent(self, event: QCloseEvent) -> None:
        jobs = self.session.jobs
        if jobs.writes:
            event.ignore()
            jobs.after_writes = self._close_soon
            return
        self.session.finish_input()
        if not self._may_close and self.session.stack.unsaved():
            event.ignore()
            self.documents.after_asking(self._allow_closing)
            return
        self.preferences.splitters |= self.workspace.layout_state()
        if not self.lecture:
            self.preferences.geometry = self._geometry()
        self.preferences.store()
        self.hide()  # cancelled work may take a moment to stop
        jobs.stop()
        self.documents.recovery.drop()
        self.closed.emit()
