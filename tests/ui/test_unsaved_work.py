"""The title, quitting, closing and the recovery copy agree on whether work is unsaved, and none of it is lost."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import entropy_gui
from entropy_gui._files import recovery_copy, saved
from entropy_gui._home import home
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._sandbox.analysis import readiness
from entropy_gui._ui.commands.scene_dialog import SceneDialog
from entropy_gui._ui.widgets.dialogs import Answer
from tests.ui.test_scenes import example, names, save, tab
from tests.ui.test_typed_cells import middle

TABLE = "x,z,y\n" + "".join(f"{i},{i * 7 % 11},{'ab'[i > 24]}\n" for i in range(60))


def recovered(ui):
    ui.window.documents.recovery.copy_now()
    ui.settle()
    return [recovery_copy.load(copy) for copy in (home() / "recovery").glob("*.copy")]


def assert_unsaved(ui, dialog):
    assert "•" in ui.window.windowTitle()
    assert len(recovered(ui)) == 1
    dialog.answer, dialog.asked = Answer.Cancel, []
    ui.window.close()
    assert (len(dialog.asked), ui.window.isVisible()) == (1, True)


def quit_saving(ui, dialog):
    dialog.answer = Answer.Save
    ui.window.close()
    ui.qtbot.waitUntil(ui.window.isHidden)
    return saved.load_contents(dialog.path)


@pytest.fixture
def on_scene(ui, dialog, tmp_path):
    """A saved lecture of one scene, which is on screen."""
    example(ui, "iris")
    ui.keys("Ctrl+M")
    save(ui, dialog, tmp_path)
    ui.click(*tab(ui, 1))
    assert ("•" in ui.window.windowTitle(), recovered(ui)) == (False, [])
    return ui


@pytest.mark.parametrize("covered_by", ["nothing", "own work", "lesson"])
def test_a_tree_grown_on_a_saved_scene(on_scene, dialog, covered_by):
    ui = on_scene
    ui.keys("G")
    tree = ui.session.sandbox.root
    if covered_by == "own work":
        ui.click(*tab(ui, 0))
    elif covered_by == "lesson":
        ui.window.player.start(lesson_paths()[0])
    assert_unsaved(ui, dialog)
    assert ui.desk.scene_bar.tabs.tabText(1).endswith("•")
    assert [scene.sandbox.root == tree for scene in recovered(ui)[0].scenes] == [False, True]
    assert quit_saving(ui, dialog).scenes[0].sandbox.root == tree


def test_changes_to_a_scene_outlive_the_undoing_of_its_new_name(on_scene, dialog):
    ui = on_scene
    ui.keys("G")
    tree = ui.session.sandbox.root
    ui.double_click(*tab(ui, 1))
    title = ui.window.findChild(SceneDialog).title_field
    QTest.keyClicks(title, "XXOXO")
    QTest.keyClick(title, Qt.Key.Key_Return)
    assert names(ui) == ["XXOXO"]
    ui.window.commands["undo_scenes"].trigger()
    assert ("XXOXO" in names(ui), ui.session.sandbox.root) == (False, tree)
    assert_unsaved(ui, dialog)


def test_a_scene_that_is_changed_on_two_visits_keeps_both_changes(on_scene, dialog):
    ui = on_scene
    ui.keys("G")
    tree = ui.session.sandbox.root
    ui.click(*tab(ui, 0))
    ui.click(*tab(ui, 1))
    ui.keys("Shift+S")
    ui.click(*tab(ui, 0))
    scene = quit_saving(ui, dialog).scenes[0]
    assert (scene.sandbox.root.splits_like(tree), scene.sandbox.score) == (True, "ratio")


def test_changes_to_a_scene_can_be_taken_back_and_that_undone(on_scene):
    ui = on_scene
    ui.keys("G")
    tree = ui.session.sandbox.root
    ui.menu("Lecture", "Scenes", "This scene", "Take back my changes")
    assert (ui.session.sandbox.root.split, "•" in ui.window.windowTitle()) == (None, False)
    ui.keys("Ctrl+Z")
    assert ui.session.sandbox.root == tree


def test_undoing_the_scene_that_holds_the_only_copy_of_a_tree_asks_first(ui, dialog):
    example(ui, "iris")
    ui.keys("G", "Ctrl+M")
    example(ui, "tennis")
    dialog.answer = Answer.Cancel
    ui.window.commands["undo_scenes"].trigger()
    assert (len(dialog.asked), len(names(ui))) == (1, 1)


def test_a_typed_table_stays_unsaved_when_the_scenes_are_discarded(ui, dialog):
    ui.keys("Ctrl+Shift+N")
    ui.type("Outlook")
    ui.keys("Ctrl+M")
    ui.window.commands["close_scenes"].trigger()
    assert names(ui) == []
    assert_unsaved(ui, dialog)


def test_a_cell_that_is_being_typed_is_saved_on_closing(ui, dialog, tmp_path):
    ui.keys("Ctrl+Shift+N")
    save(ui, dialog, tmp_path)
    QTest.keyClicks(QApplication.focusWidget(), "Outlook")
    assert quit_saving(ui, dialog).sandbox.table.grid.lines[0][0] == "Outlook"


@pytest.mark.parametrize(("key", "score"), [("Right", "ratio"), ("G", "ratio"), ("H", "ratio"), ("Shift+S", "gini")])
def test_the_next_key_builds_on_a_setting_that_is_being_prepared(ui, tmp_path, monkeypatch, key, score):
    monkeypatch.setattr(readiness, "QUICK_ROWS", 10)
    ui.open(tmp_path / "long.csv", TABLE)
    ui.window.commands["next_score"].trigger()
    assert ui.session.sandbox.score == "gain"
    next(action for action in ui.desk.actions() if action.shortcut().toString() == key).trigger()
    ui.settle()
    assert ui.session.sandbox.score == score


def test_no_export_replaces_the_source_of_a_scene_that_is_out_of_sight(ui, dialog, tmp_path):
    dialog.path = tmp_path / "source.csv"
    ui.open(dialog.path, TABLE)
    ui.keys("Ctrl+M")
    example(ui, "iris")
    ui.menu("File", "Export", "Table")
    assert dialog.path.read_text(encoding="utf-8") == TABLE
    assert "never overwritten" in ui.errors[0]
    source, lecture = dialog.path, save(ui, dialog, tmp_path)
    assert entropy_gui.main([str(lecture), "--export", str(source)]) == 1
    assert source.read_text(encoding="utf-8") == TABLE


def test_a_half_typed_cell_is_unsaved_until_it_is_taken_back(ui):
    ui.keys("Ctrl+Shift+N")
    QTest.keyClicks(QApplication.focusWidget(), "Outl")
    assert "•" in ui.window.windowTitle()
    assert [copy.sandbox.table.grid.lines[0][0] for copy in recovered(ui)] == ["Outl"]
    QTest.keyClicks(QApplication.focusWidget(), "ook")
    assert [copy.sandbox.table.grid.lines[0][0] for copy in recovered(ui)] == ["Outlook"]
    ui.keys("Esc")
    assert ("•" in ui.window.windowTitle(), recovered(ui)) == (False, [])


def test_a_half_typed_what_if_in_a_scene_is_in_the_recovery_copy(ui, dialog, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    ui.keys("Ctrl+M")
    save(ui, dialog, tmp_path)
    ui.click(*tab(ui, 1))
    ui.double_click(ui.desk.table, middle(ui, 0, "x"))
    QTest.keyClicks(QApplication.focusWidget(), "77")
    [copy] = recovered(ui)
    assert [scene.sandbox.edits.cells for scene in copy.scenes] == [(), ((0, 0, 77),)]
    QTest.keyClicks(QApplication.focusWidget(), "?")
    assert (len(recovered(ui)), ui.errors) == (1, [])


def test_reloading_an_untouched_table_leaves_no_dot_in_the_title(ui, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    ui.keys("Right")
    (tmp_path / "t.csv").write_text(TABLE + "60,1,b\n")
    ui.keys("Ctrl+R")
    assert (ui.session.sandbox.table.row_count, "•" in ui.window.windowTitle()) == (61, False)


def test_restored_work_has_a_dot_in_the_title(ui, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    ui.keys("Right")
    recovery_copy.RecoveryCopy(copy := tmp_path / "left.copy").write(
        saved.Contents(ui.session.sandbox, ui.session.view)
    )
    ui.keys("Ctrl+N")
    ui.window.documents.restore(copy)
    ui.settle()
    assert ui.window.windowTitle().startswith("t.csv •")
