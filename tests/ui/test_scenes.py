"""Preparing a lecture's scenes, and giving it with Page Down and Page Up."""

import re
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import entropy_gui
from entropy_gui._files import recovery_copy, saved
from entropy_gui._home import home
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._sandbox.scene import SceneWords
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.commands.scene_dialog import SceneDialog
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.widgets.dialogs import Answer
from tests.files.test_saved import rewritten

NAMES = ["PlayTennis · Outlook", "PlayTennis · Tree", "Iris"]


def example(ui, key):
    ui.window.documents.open_example(EXAMPLES[key])
    ui.settle()


def names(ui):
    return [scene.name for scene in ui.window.scenes.scenes]


def place(ui):
    return ui.window.scenes.scenes.index(ui.window.scenes.current)


def tab(ui, index):
    return ui.desk.scene_bar.tabs, QPointF(ui.desk.scene_bar.tabs.tabRect(index).center())


@pytest.fixture
def prepared(ui, dialog):
    """Outlook with its answers hidden, the tennis tree, and iris."""
    assert not ui.desk.scene_bar.isVisible()
    example(ui, "tennis")
    ui.keys("H", "Ctrl+M")
    example(ui, "tennis")
    ui.keys("S", "2", "Ctrl+M")
    example(ui, "iris")
    ui.press("+ Add as a scene")
    for scene, name in zip(ui.window.scenes.scenes, NAMES, strict=True):
        ui.window.scenes.reword(scene, name, SceneWords())
    assert dialog.asked == []
    return ui


def save(ui, dialog, folder):
    dialog.path = folder / "lecture.entropy"
    ui.keys("Ctrl+S")
    return dialog.path


def test_two_keys_reveal_step_by_step_and_walk_both_ways(prepared):
    ui = prepared

    def answers():
        texts = " ".join(ui.texts())
        return [part in texts for part in ("0.9710", "0.6935", "0.2467")] + [not ui.session.sandbox.hidden]

    ui.keys("F5", "7")
    assert (ui.shows("1/3"), ui.desk.heading.accessibleName()) == (True, NAMES[0])
    for shown in range(5):
        assert answers() == [True] * shown + [False] * (4 - shown)
        ui.keys("PgDown")
    assert (place(ui), ui.session.view.stage) == (1, Stage.TREE)
    ui.keys("PgDown", "PgDown", "PgUp", "PgUp")
    assert (place(ui), ui.session.sandbox.hidden) == (0, False)
    ui.keys("PgUp", "PgUp")
    assert answers() == [True, True, False, False]
    ui.keys("H", "H")
    assert not any(answers())


def test_what_is_done_in_class_spoils_nothing_and_asks_nothing(prepared, dialog, tmp_path):
    ui = prepared
    save(ui, dialog, tmp_path)
    ui.keys("F5", "H", "PgDown", "PgDown")
    cuts = ui.analysis.cuts
    ui.keys("Right", "S", "PgUp", "PgDown")
    assert (ui.analysis.cuts, ui.session.sandbox.root.split) == (cuts, None)
    ui.keys("Ctrl+Z")
    assert ui.session.sandbox.root.split is not None
    ui.window.close()
    assert (dialog.asked, ui.window.isHidden()) == ([], True)


def test_own_work_waits_and_is_offered_a_scene_before_it_goes(prepared, dialog):
    ui = prepared
    ui.keys("S")
    tree = ui.session.sandbox.root
    ui.keys("PgDown")
    ui.click(*tab(ui, 0))
    assert ui.session.sandbox.root == tree
    ui.keys("PgUp")
    dialog.answer = Answer.Yes
    example(ui, "xor")
    assert (len(dialog.asked), names(ui)[:3], ui.window.scenes.scenes[3].sandbox.root) == (1, NAMES, tree)


def test_scenes_are_updated_renamed_dragged_removed_and_brought_back(prepared):
    ui = prepared
    ui.keys("PgDown", "PgDown")
    assert (ui.shows("0.9710"), ui.shows("Update the scene")) == (True, False)
    ui.click(*tab(ui, 3))
    assert not ui.shows("Update the scene")
    ui.keys("Right")
    ui.press("Update the scene")
    assert ui.window.scenes.scenes[2].sandbox is ui.session.sandbox
    ui.double_click(*tab(ui, 3))
    title = ui.window.findChild(SceneDialog).title_field
    QTest.keyClicks(title, "XXOXO")
    QTest.keyClick(title, Qt.Key.Key_Return)
    ui.drag(*tab(ui, 3), tab(ui, 1)[1] - QPointF(60, 0))
    assert (names(ui), place(ui)) == (["XXOXO", *NAMES[:2]], 0)
    ui.menu("Lecture", "Scenes", "This scene", "Move later")
    ui.menu("Lecture", "Scenes", "This scene", "Remove")
    assert (names(ui), place(ui)) == (NAMES[:2], 1)
    ui.menu("Lecture", "Scenes", "Undo removing")
    assert names(ui) == [NAMES[0], "XXOXO", NAMES[1]]


def test_one_file_holds_the_scenes_and_each_table_once(prepared, dialog, tmp_path):
    ui = prepared
    assert "•" in ui.window.windowTitle()
    ui.keys("PgDown")
    path = save(ui, dialog, tmp_path)
    assert ui.window.windowTitle() == "lecture.entropy – entropy-gui"
    with zipfile.ZipFile(path) as archive:
        assert [name for name in archive.namelist() if name.endswith("values/0")] == ["values/0", "tables/1/values/0"]
    ui.menu("Lecture", "Scenes", "Close the scenes")
    assert (names(ui), ui.desk.scene_bar.isVisible()) == ([], False)
    ui.keys("F5")
    ui.open(path)
    assert (names(ui), place(ui), ui.session.sandbox.hidden, dialog.asked) == (NAMES, 0, True, [])
    assert [scene.name for scene in saved.load_contents(rewritten(path, tables=[])).scenes] == ["Iris"]


def test_a_lecture_of_version_2_opens_whole():
    sandbox, _view, scenes, _ = saved.load_contents(Path(__file__).parents[1] / "files" / "saved" / "version-2.entropy")
    assert [scene.sandbox.table.row_count for scene in scenes] == [10, 17, 17, 150, 150]
    assert [scene.view.stage for scene in scenes] == ["strip", "strip", "tree", "strip", "lab"]
    assert (scenes[1].sandbox.hidden, scenes[4].sandbox.table) == (True, sandbox.table)


def test_scenes_are_in_the_recovery_copy_and_are_asked_about(prepared, dialog):
    ui = prepared
    ui.window.documents.recovery.copy_now()
    ui.settle()
    (copy,) = (home() / "recovery").glob("*.copy")
    assert [scene.name for scene in recovery_copy.load(copy).scenes] == NAMES
    dialog.answer = Answer.Cancel
    ui.window.close()
    assert (dialog.asked, ui.window.isVisible()) == (["Save the scenes and your work?"], True)


@pytest.mark.parametrize("content", ["handout", "handout-answers"])
def test_the_handout_packs_its_pages_and_has_answers_only_if_asked(prepared, dialog, tmp_path, monkeypatch, content):
    ui, printed, paint = prepared, [], Painter.text
    path = save(ui, dialog, tmp_path)
    dialog.path = tmp_path / "window.pdf"
    ui.menu("Lecture", "Scenes", "Handout", "Handout without" if content == "handout" else "Handout with answers")
    monkeypatch.setattr(Painter, "text", lambda *given, **more: printed.append(given[3]) or paint(*given, **more))
    assert entropy_gui.main([str(path), "--export", str(tmp_path / "command.pdf"), "--content", content]) == 0
    assert [pdf.read_bytes().count(b"/Type /Page\n") for pdf in tmp_path.glob("*.pdf")] == [2, 2]
    figures = re.findall(r"0\.\d{4}", " ".join(printed))
    assert ("Outlook?" in printed) == (content == "handout-answers")
    assert figures == [] if content == "handout" else "0.2467" in figures
    assert entropy_gui.main(["--export", str(tmp_path / "none.pdf"), "--content", content]) == 2


def test_one_key_each_brings_in_a_panel(ui):
    example(ui, "tennis")
    ui.keys("F5", "7")
    width = ui.window.width()
    ui.keys("9", "7", "8")
    assert ui.window.width() == width
    assert ui.shows("0.1518")
    bars = ui.desk.panels["ranking"].bars
    ui.click(bars, QPointF(30, bars.look.px(bars.laid[1][1] + 10)))
    assert ui.analysis.column.name == "Humidity"
    ui.press("9 Table")
    assert (ui.desk.panels["table"].rows.rowCount(), bars.isVisible()) == (14, False)
    ui.keys("9")
    assert not any(panel.isVisible() for panel in ui.desk.panels.values())


def test_a_lesson_that_compares_features_brings_in_the_ranking(ui):
    ui.keys("F5")
    ui.window.player.start(next(path for path in lesson_paths() if "which-feature" in path.name))
    assert not ui.shows("0.1518")
    ui.keys("PgDown")
    assert "0.1518" in ui.texts(ui.desk.panels["ranking"])
    ui.keys("PgDown")
    assert not ui.desk.panels["ranking"].isVisible()
    while not ui.window.player.step.goal:
        ui.keys("PgDown")
    ui.keys("S", "E", "S", "E", "E", "E", "S")
    assert ui.window.player.solved


@pytest.mark.parametrize("key", ["regression", "watermelon-blanks", "iris"])
def test_no_step_of_revealing_shows_the_score_early(ui, key):
    example(ui, key)
    ui.keys("1", "F5", "7", "H", "PgDown", "PgDown")
    working = ui.desk.panels["working"].steps
    assert working.steps
    assert (ui.desk.headline.number, any(step.final for step in working.steps)) == ("?", False)
    ui.keys("PgDown")
    assert working.steps[-1].final
    assert ui.desk.headline.number == ui.analysis.data.figure(ui.analysis.scored.value)


@pytest.mark.parametrize(("start", "decisions"), [("Ctrl+Shift+G", 3), ("Ctrl+Shift+P", 5)])
def test_two_keys_prune_a_saved_scene_a_node_at_a_time(ui, dialog, tmp_path, start, decisions):
    example(ui, "watermelon-pruning")
    ui.keys(start, "Ctrl+M")
    example(ui, "iris")
    ui.keys("Ctrl+M")
    ui.open(save(ui, dialog, tmp_path))
    ui.keys("F5")
    assert ui.shows("42.9%")
    ui.keys(*["PgDown"] * decisions)
    assert place(ui) == 0
    assert ui.shows("71.4%")
    ui.keys("PgDown")
    assert place(ui) == 1
    ui.keys("PgUp")
    assert place(ui) == 0
    assert ui.shows("71.4%")
    ui.keys(*["PgUp"] * decisions)
    assert ui.shows("42.9%")
    ui.keys("Esc", "PgDown", "PgDown")
    assert ui.window.scenes.not_updated == []


@pytest.mark.parametrize("moves_on", [(), ("PgUp",), ("F5", "PgUp", "Esc")])
@pytest.mark.parametrize("answer", [Answer.Save, Answer.Discard, Answer.Cancel])
def test_a_scene_changed_at_the_desk_is_asked_about(prepared, dialog, tmp_path, moves_on, answer):
    ui = prepared
    path = save(ui, dialog, tmp_path)
    ui.click(*tab(ui, 3))
    ui.keys("G", *moves_on)
    dialog.answer = answer
    ui.menu("Lecture", "Scenes", "Close the scenes")
    assert len(dialog.asked) == 1
    assert "“Iris”" in dialog.asked[0]
    assert bool(names(ui)) == (answer == Answer.Cancel)
    dialog.answer = Answer.Discard
    ui.open(path)
    assert (ui.window.scenes.scenes[2].sandbox.root.split is not None) == (answer == Answer.Save)
