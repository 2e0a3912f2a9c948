"""Declare the commands and menus for preparing scenes and giving a lecture."""

from functools import partial
from typing import NamedTuple, Protocol, cast

from PySide6.QtWidgets import QMenu, QWidget

from entropy_gui._frozen import replace
from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.scene import Scene, SceneWords
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.commands.clicker import Clicker
from entropy_gui._ui.commands.scene_dialog import SceneDialog
from entropy_gui._ui.export.menus import Exporter
from entropy_gui._ui.session.documents import Documents
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.session.scene_player import ScenePlayer
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.actions import Command, InMode, MenuItems, Submenu, Topics
from entropy_gui._ui.widgets.controls import entry, list_choices


class PanelChoice(NamedTuple):
    """Describes a panel that a lecture can have beside the stage."""

    key: str
    name: str
    command_text: str


PANELS = {
    "working": PanelChoice("7", N_("Working"), N_("Bring in the working")),
    "ranking": PanelChoice("8", N_("Ranking"), N_("Bring in the ranking")),
    "table": PanelChoice("9", N_("Table"), N_("Bring in the table")),
}
# A clicker's third button sends one of these keys. In a lecture, the commands that have them take Shift as well.
_BLANKING_KEYS = {"B": "Shift+B", ".": ">"}


class Lecturer(Protocol):
    """List what these commands need of the window."""

    session: Session
    documents: Documents
    player: LessonPlayer
    scenes: ScenePlayer
    clicker: Clicker
    exporter: Exporter
    lecture: bool

    def blank_screen(self) -> None: ...


def panel_beside(session: Session, lessons: LessonPlayer) -> str:
    """Name the panel beside the stage: the user's choice, or else the one that a lesson's step needs."""
    step = lessons.step
    if session.view.beside is not None or step is None:
        return session.view.beside or ""
    if "selected_row" in step.goal:
        return "table"
    compares_features = "feature_" in " ".join([step.answer, step.goal, *(each.right_if for each in step.choices)])
    return "ranking" if compares_features or step.solved.sandbox.feature != step.scene.sandbox.feature else ""


def with_keys_for_blanking(topics: Topics) -> Topics:
    """Return the commands with the keys that they have in a lecture."""

    def rekeyed(command: Command) -> Command:
        return replace(command, keys=tuple(_BLANKING_KEYS.get(key, key) for key in command.keys))

    return {
        topic: {name: command if name == "blank" else rekeyed(command) for name, command in own.items()}
        for topic, own in topics.items()
    }


def lecture_commands(window: Lecturer) -> dict[str, Command]:
    session, scenes, clicker = window.session, window.scenes, window.clicker

    def toggle(panel: str) -> None:
        session.set_view(beside="" if panel_beside(session, window.player) == panel else panel)

    def undo_text() -> str:
        undos = session.stack.scene_undos
        return undos[-1].menu_text if undos else _("Undo a change to the scenes")

    return {
        "page_down": Command(_("Next answer, step or scene"), partial(clicker.go, 1), ("PgDown",), clicker.can_go_on),
        "page_up": Command(
            _("Previous answer, step or scene"), partial(clicker.go, -1), ("PgUp",), clicker.can_go_back
        ),
        "blank": Command(
            _("Blank the screen"),
            window.blank_screen,
            tuple(_BLANKING_KEYS) if window.lecture else (),
            lambda: window.lecture,
        ),
        **{
            f"beside_{name}": Command(
                _(panel.command_text), partial(toggle, name), (panel.key,), lambda: window.lecture
            )
            for name, panel in PANELS.items()
        },
        "ready_made_lecture": Command(
            _("Ready-made lecture: from a bit to a tree"),
            window.documents.open_lecture,
            tip=_("What a bit is, entropy, the best cut and the tree, given with two keys"),
        ),
        "add_text_scene": Command(_("Add a scene of text…"), lambda: add_text_scene(cast(QWidget, window), scenes)),
        "scene_words": Command(
            _("Title and text…"),
            lambda: ask_words(cast(QWidget, window), scenes, scenes.current) if scenes.current else None,
            enabled=lambda: scenes.current,
            tip=_("Give the scene a title, a question and its answer"),
        ),
        "add_scene": Command(
            _("Add as a scene"),
            scenes.add,
            ("Ctrl+M",),
            tip=_("Keep what is on screen as a scene of a lecture"),
        ),
        "update_scene": Command(
            _("Update the scene"),
            lambda: scenes.update(scenes.current) if scenes.current else None,
            ("Ctrl+U",),
            lambda: scenes.differs,
            tip=_("A scene stays as it was prepared until you update it"),
        ),
        "undo_scenes": Command(
            undo_text(), window.documents.undo_scenes, (), lambda: session.stack.scene_undos, live_text=undo_text
        ),
        "close_scenes": Command(_("Close the scenes"), window.documents.close_scenes, (), lambda: scenes.scenes),
    }


def ask_words(parent: QWidget, scenes: ScenePlayer, scene: Scene) -> None:
    dialog = SceneDialog(parent, scene.title, scene.shown_words)
    dialog.accepted.connect(lambda: scenes.reword(scene, dialog.title, dialog.words))
    dialog.open()


def add_text_scene(parent: QWidget, scenes: ScenePlayer) -> None:
    dialog = SceneDialog(parent, "", SceneWords(alone=True))
    dialog.accepted.connect(lambda: scenes.add_with_words(dialog.title, dialog.words))
    dialog.open()


def fill_scene_menu(scenes: ScenePlayer, scene: Scene | None, menu: QMenu) -> None:
    if scene is None:
        menu.addAction(_("Click a scene first")).setEnabled(False)
        return
    place, owner = scenes.scenes.index(scene), menu.parentWidget() or menu
    entry(menu, _("Title and text…"), partial(ask_words, owner.window(), scenes, scene))
    entry(menu, _("Replace with what is on screen"), partial(scenes.update, scene))
    entry(menu, _("Take back my changes"), partial(scenes.revert, scene)).setEnabled(scene in scenes.not_updated)
    names = {"": _("Nothing")} | {name: _(panel.name) for name, panel in PANELS.items()}
    beside = menu.addMenu(_("In a lecture, also show"))
    list_choices(beside, names, partial(scenes.put_beside, scene), scene.view.beside or "")
    menu.addSeparator()
    entry(menu, _("Move earlier"), partial(scenes.move, scene, -1)).setEnabled(place > 0)
    entry(menu, _("Move later"), partial(scenes.move, scene, 1)).setEnabled(place + 1 < len(scenes.scenes))
    menu.addSeparator()
    entry(menu, _("Remove the scene"), partial(scenes.remove, scene))


def fill_scene_list(scenes: ScenePlayer, menu: QMenu) -> None:
    names = {scene: f"{number}. {scene.title}" for number, scene in enumerate(scenes.scenes, 1)}
    entry(menu, _("My work"), partial(scenes.show, None), scenes.current is None)
    list_choices(menu, names, scenes.show, scenes.current)


def lecture_menu(window: Lecturer) -> MenuItems:
    """Return the Lecture menu, which is in sight in Explore too once there are scenes."""
    scenes = window.scenes
    adding: MenuItems = ["ready_made_lecture | add_scene add_text_scene"]
    if not (scenes.scenes or window.session.stack.scene_undos):
        return [InMode(Mode.STUDY, ["present hide", Submenu(_("Scenes"), adding)])]
    arranging: MenuItems = [
        "update_scene",
        Submenu(_("This scene"), lambda menu: fill_scene_menu(scenes, scenes.current, menu)),
        "undo_scenes |",
        Submenu(_("Handout"), window.exporter.fill_handout_menu),
        "close_scenes",
    ]
    return ["present hide", Submenu(_("Scenes"), [*adding, *arranging])]
