"""Rough days: work that overlaps, files that others hold or change, crashes, and quitting in a hurry."""

import errno
import gc
import gzip
import re
import shutil
import threading
import weakref
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from entropy_gui._files import saved
from entropy_gui._files.export import csv_export, formats
from entropy_gui._home import home
from entropy_gui._lessons.examples import GROUPS
from entropy_gui._sandbox.edits import tree_edits
from entropy_gui._sandbox.state import Stage, View
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.widgets import dialogs
from entropy_gui._ui.widgets.dialogs import Answer
from tests.samples import MIXED, sandbox_of


@pytest.fixture
def held(ui, monkeypatch):
    """Makes a function wait until the returned event is set. On the interface thread that would be a freeze."""
    go_on = threading.Event()

    def hold(owner, name):
        real = getattr(owner, name)

        def waiting(*arguments):
            assert threading.current_thread() is not threading.main_thread()
            assert go_on.wait(10)
            return real(*arguments)

        monkeypatch.setattr(owner, name, waiting)
        return go_on

    yield hold
    go_on.set()


def begin_export(ui, dialog, what, path):
    dialog.path = path
    ui.window.exporter.to_file(what)


def cancel(ui):
    def buttons():
        return [b for b in ui.window.findChildren(QPushButton) if b.isVisible() and b.text() == "Cancel"]

    ui.qtbot.waitUntil(lambda: bool(buttons()))
    QTest.mouseClick(buttons()[0], Qt.MouseButton.LeftButton)


def test_two_exports_both_finish(ui, dialog, held, tmp_path):
    go_on = held(csv_export, "write_table")
    for name in ("a.csv", "b.csv"):
        begin_export(ui, dialog, "table_csv", tmp_path / name)
    go_on.set()
    ui.settle()
    assert [len((tmp_path / name).read_bytes().splitlines()) for name in ("a.csv", "b.csv")] == [11, 11]


def test_of_two_exports_to_one_file_the_later_stays(ui, dialog, held, tmp_path):
    go_on = held(csv_export, "write_table")
    for what in ("table_csv", "ranking_csv"):
        begin_export(ui, dialog, what, tmp_path / "a.csv")
    go_on.set()
    ui.settle()
    assert len((tmp_path / "a.csv").read_bytes().splitlines()) == 2


def test_a_picture_shows_progress_and_once_cancelled_leaves_the_old_file(ui, dialog, held, tmp_path):
    go_on = held(Picture, "encoded")
    (path := tmp_path / "a.svg").write_text("old")
    begin_export(ui, dialog, "strip", path)
    cancel(ui)
    go_on.set()
    ui.settle()
    assert (path.read_text(), list(tmp_path.glob(".*")), ui.errors) == ("old", [], [])


def test_copying_shows_progress_and_can_be_cancelled(ui, held):
    go_on = held(Picture, "image")
    QApplication.clipboard().setText("mine")
    ui.keys("Ctrl+C", wait=False)
    cancel(ui)
    go_on.set()
    ui.settle()
    assert (QApplication.clipboard().text(), ui.errors) == ("mine", [])


@pytest.mark.parametrize("cancelled", [False, True])
def test_quitting_waits_for_an_export_without_freezing(ui, dialog, held, tmp_path, qtbot, cancelled):
    go_on = held(csv_export, "write_table")
    begin_export(ui, dialog, "table_csv", tmp_path / "a.csv")
    ui.keys("Ctrl+Q", "Left", wait=False)
    assert (ui.window.isVisible(), ui.analysis.cuts) == (True, (7.5,))
    qtbot.waitUntil(lambda: "The window closes" in ui.desk.notices.busy.lines[0].doing.text())
    if cancelled:
        cancel(ui)
    go_on.set()
    qtbot.waitUntil(ui.window.isHidden)
    assert (tmp_path / "a.csv").exists() is not cancelled


def test_an_export_that_fails_while_quitting_keeps_the_window_open(ui, dialog, held, tmp_path):
    go_on = held(csv_export, "write_table")
    begin_export(ui, dialog, "table_csv", tmp_path / "a.csv")
    ui.keys("Ctrl+Q", wait=False)
    (tmp_path / "a.csv").mkdir()
    go_on.set()
    assert (ui.shows("cannot be written"), ui.window.isVisible()) == (True, True)


def test_work_done_during_a_slow_save_is_asked_about_too(ui, dialog, held, tmp_path):
    go_on = held(saved, "save")
    dialog.answer, dialog.path = Answer.Save, tmp_path / "work.entropy"
    ui.keys("S")
    ui.keys("Ctrl+N", "N", wait=False)
    dialog.answer, mine = Answer.Cancel, ui.session.sandbox
    go_on.set()
    ui.settle()
    assert (len(dialog.asked), ui.session.sandbox is mine) == (2, True)


@pytest.mark.parametrize("answer", [Answer.Cancel, Answer.No, Answer.Yes])
def test_save_asks_before_it_replaces_another_windows_save(launch, dialog, tmp_path, answer):
    first, second = launch(), launch()
    dialog.path = path = tmp_path / "work.entropy"
    first.keys("Ctrl+S")
    second.open(path)
    second.keys("S", "Ctrl+S", "Ctrl+S")
    assert dialog.asked == []
    dialog.answer, dialog.path = answer, tmp_path / "other.entropy"
    first.keys("Left", "Ctrl+S")
    assert ["has changed “work.entropy”" in text for text in dialog.asked] == [True]
    assert (saved.load(path)[0].root.split is None, dialog.path.exists()) == (answer == Answer.Yes, answer == Answer.No)


def test_neither_a_touched_file_nor_two_quick_saves_are_a_conflict(ui, dialog, held, tmp_path):
    dialog.path = path = tmp_path / "work.entropy"
    ui.keys("Ctrl+S")
    path.write_bytes(path.read_bytes())
    go_on = held(saved, "save")
    ui.keys("Left", "Ctrl+S", "Left", "Ctrl+S", wait=False)
    go_on.set()
    ui.settle()
    assert (dialog.asked, saved.load(path)[0].root) == ([], ui.session.sandbox.root)


def deny(_draft, _final):
    raise PermissionError(errno.EACCES, "Access is denied")  # as Windows does


@pytest.mark.parametrize("name", ["a.csv", "a.entropy"])
def test_a_file_that_another_program_holds_is_named_and_can_be_tried_again(ui, dialog, tmp_path, monkeypatch, name):
    dialog.path = tmp_path / name
    dialog.path.write_text("old")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "replace", deny)
        ui.menu("File", *(["Export", "Ranking"] if name == "a.csv" else ["Save as"]))
    assert (ui.shows("another program has it open"), dialog.path.read_text()) == (True, "old")
    ui.press("Try again")
    assert (dialog.path.read_bytes() != b"old", ui.shows("another program")) == (True, False)


def test_an_export_that_fails_takes_away_the_word_of_an_earlier_success(ui, dialog, tmp_path, monkeypatch):
    dialog.path = tmp_path / "a.csv"
    ui.menu("File", "Export", "Ranking")
    assert ui.shows("Written to")
    with monkeypatch.context() as windows:
        windows.setattr(Path, "replace", deny)
        ui.menu("File", "Export", "Ranking")
    assert (ui.shows("another program has it open"), ui.shows("Written to")) == (True, False)
    ui.press("Try again")
    assert ui.shows("Written to")


def test_reload_says_why_the_tree_is_gone_and_offers_it_back(ui, tmp_path):
    ui.open(path := tmp_path / "a.csv", "age,noise,c\n9,1,a\n9,2,a\n30,1,b\n30,2,b\n")
    ui.keys("S")
    path.write_text("noise,years,c\n1,1,a\n2,2,a\n1,3,b\n2,4,b\n")
    ui.keys("Ctrl+R")
    ui.click_feature("noise")
    assert ui.shows("The tree is gone: the file no longer has a column “age”.")
    ui.click(undo := ui.desk.notices.warning.buttons[0], undo.rect().center())
    assert (ui.analysis.is_branching, ui.shows("The tree is gone")) == (True, False)


def test_a_sandbox_sorted_by_a_column_that_reload_took_away_can_still_be_saved_and_opened(ui, dialog, tmp_path):
    ui.open(path := tmp_path / "a.csv", "x,y,c\n1,1,a\n2,2,a\n3,1,b\n")
    ui.session.set_view(sort_column=2)
    path.write_text("x,c\n1,a\n2,a\n3,b\n")
    dialog.path = tmp_path / "work.entropy"
    ui.keys("Ctrl+R", "Ctrl+S")
    assert len(saved.load(dialog.path)[0].table.columns) == 2


def copied(ui):
    """The files of the recovery folder, each with what tells a rewritten file from the old one."""
    ui.window.documents.recovery.copy_now()
    ui.settle()
    files = (path for path in (home() / "recovery").rglob("*") if path.is_file())
    return {(path, path.stat().st_ino, path.stat().st_mtime_ns): path.stat().st_size for path in files}


def test_the_recovery_copy_rewrites_no_unchanged_column(ui, tmp_path):
    ui.open(tmp_path / "a.csv", "id,x,c\n" + "".join(f"row {i},{i**0.5},{'ab'[i % 7 > 2]}\n" for i in range(20_000)))
    ui.keys("S")
    before = copied(ui)
    ui.keys("N")
    assert 0 < sum(size for file, size in copied(ui).items() if file not in before) < 5_000


def test_a_whole_file_left_by_the_first_release_is_restored_and_then_replaced(ui):
    (folder := home() / "recovery").mkdir(parents=True)
    shutil.copy(
        Path(__file__).parents[1] / "files" / "saved" / "version-1.entropy", old := folder / f"{'a' * 32}.entropy"
    )
    expected = saved.load(old)[0].root
    ui.window.offer_recovery()
    ui.press("Restore")
    assert (ui.session.sandbox.root, old.exists(), len(list(folder.glob("*/state.json")))) == (expected, False, 1)


def test_each_copy_left_behind_is_offered_in_turn(ui):
    (folder := home() / "recovery").mkdir(parents=True)
    for name in "ab":
        saved.save(folder / f"{name}.entropy", sandbox_of(MIXED), View())
    ui.window.offer_recovery()
    ui.press("Discard")
    ui.press("Discard")
    assert (list(folder.iterdir()), ui.shows("not saved")) == ([], False)


def test_an_unwritable_recovery_folder_is_told_once_and_used_when_it_is_back(ui):
    home().mkdir(exist_ok=True)
    (home() / "recovery").write_text("a file in its place")
    ui.window.offer_recovery()
    for key in "SN":
        ui.keys(key)
        copied(ui)
    assert ["No recovery copy can be kept" in error for error in ui.errors] == [True]
    (home() / "recovery").unlink()
    assert copied(ui)


def test_cuts_on_an_example_are_not_asked_about(ui, dialog):
    ui.keys("N", "N", "Ctrl+N")
    assert dialog.asked == []


@pytest.mark.parametrize("tab", ["strip", "tree"])
def test_nothing_keeps_the_table_of_a_closed_document(ui, dialog, tmp_path, monkeypatch, tab):
    monkeypatch.setattr("entropy_gui._ui.session.documents._LARGE_CELLS", 100, raising=False)
    ui.open(tmp_path / "a.csv", MIXED)
    ui.session.edit(lambda sandbox: tree_edits.grow(sandbox, 3)[0])
    ui.keys("N", "R", "Ctrl+C")
    for stage in (*Stage, tab):
        ui.window.commands[stage].trigger()
        ui.texts()
    dialog.path = tmp_path / "out.csv"
    ui.menu("File", "Export", "Table")
    copied(ui)
    table = ui.session.sandbox.table
    parts = [weakref.ref(part) for part in (table, *(column.values for column in table.columns))]
    del table
    gc.collect()  # so that only the program's own collection can free what is now old
    ui.keys("Ctrl+N")
    ui.texts()
    assert [part() is None for part in parts] == [True] * len(parts)


def test_suggested_names_are_whole_and_in_the_windows_language(ui, monkeypatch, tmp_path):
    names = []
    monkeypatch.setattr(dialogs, "ask_path_to_write", lambda _parent, path, _formats: names.append(path.name))
    (path := tmp_path / "sales 1.5.csv.gz").write_bytes(gzip.compress(MIXED.encode()))
    ui.open(path)
    ui.keys("Ctrl+S", "Ctrl+L")
    example = next(each for group in GROUPS.values() for each in group.values() if "3.0α" in each.title)
    ui.window.documents.open_example(example)
    for what in ("ranking", "strip"):
        ui.window.exporter.to_file(what)
    assert names[0] == "sales 1.5.entropy"
    assert [re.findall(r"3\.0α|[a-z]+", name) for name in names[1:]] == [["3.0α", "png"]] * 2


def test_the_menus_follow_the_table_of_formats(ui, monkeypatch):
    own = formats.Format(suffixes=(".txt",), copy_title="New", text=lambda _subject: "made 19")
    monkeypatch.setitem(formats.FORMATS, "new", own)
    ui.menu("Edit", "Copy", "New")
    assert QApplication.clipboard().text() == "made 19"
