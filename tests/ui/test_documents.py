import logging
import shutil
import threading

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from entropy_gui._files import saved
from entropy_gui._home import home
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._ui.panels.import_settings import ImportPanel
from entropy_gui._ui.session import documents
from entropy_gui._ui.widgets.dialogs import Answer
from tests.samples import MIXED


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")  # Qt 6.11 takes only a QPoint
def test_a_drop_whose_file_has_gone_says_so(ui, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "a.csv")])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(ui.window.windowHandle(), QDragEnterEvent(QPoint(600, 300), *how))
    data.clear()
    QApplication.sendEvent(ui.window.windowHandle(), QDropEvent(QPointF(600, 300), *how))
    assert ["did not arrive" in error for error in ui.errors] == [True]


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")  # Qt 6.11 takes only a QPoint
def test_a_table_opens_by_dialog_drop_paste_and_from_the_recent_list(ui, dialog, tmp_path):
    dialog.path = tmp_path / "a.csv"
    dialog.path.write_text(MIXED)
    ui.press("Open…")
    assert ui.analysis.node_data.size == 40
    (dropped := tmp_path / "b.csv").write_text("x,c\n1,a\n2,b\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(dropped)])
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPoint(600, 300), *how), QDropEvent(QPointF(600, 300), *how)):
        QApplication.sendEvent(ui.window.windowHandle(), event)
    ui.settle()
    assert ui.analysis.node_data.size == 2
    QApplication.clipboard().setText("x\tc\n1\ta\n2\tb\n3\tb\n")
    ui.keys("Ctrl+V")
    assert ui.analysis.node_data.size == 3
    ui.menu("File", "Open recent", "a.csv")
    assert ui.analysis.node_data.size == 40


@pytest.mark.parametrize("text", [None, "", "a,b\n", "a,b\n1,x\n2,x\n", "just some words\n"])
def test_a_failed_load_leaves_the_sandbox_as_it_was(ui, tmp_path, text):
    ui.keys("Left")
    before = ui.session.sandbox
    ui.open(tmp_path / "bad.csv", text)
    assert (ui.session.sandbox is before, ui.desk.notices.error.isVisible()) == (True, True)


def test_a_slow_load_shows_progress_and_can_be_cancelled(ui, tmp_path, monkeypatch, qtbot):
    go_on, real = threading.Event(), documents.set_up
    monkeypatch.setattr(documents, "set_up", lambda *given, **more: go_on.wait() and real(*given, **more))
    (tmp_path / "a.csv").write_text(MIXED)
    ui.window.documents.open_path(tmp_path / "a.csv")
    qtbot.waitUntil(ui.desk.notices.busy.isVisible)
    QTest.mouseClick(ui.desk.notices.busy.lines[0].cancel, Qt.MouseButton.LeftButton)
    go_on.set()
    ui.settle()
    assert (ui.analysis.node_data.size, ui.desk.notices.busy.isVisible(), ui.errors) == (10, False, [])


def test_an_unexpected_error_is_shown_and_logged(ui, monkeypatch, caplog):
    monkeypatch.setattr("entropy_gui._sandbox.edits.cut_edits.add_cut", lambda _sandbox: 1 / 0)
    ui.keys("N")
    assert (ui.shows("ZeroDivisionError"), ui.window.isVisible()) == (True, True)
    assert caplog.records.pop().levelno == logging.ERROR


def test_a_guess_is_changed_from_its_note_in_the_import_panel(ui, tmp_path):
    ui.open(tmp_path / "d.csv", "when,n,c\n01/02/2024,1,a\n03/01/2024,1,b\n04/01/2024,2,b\n")
    ui.press("Show")
    ui.click(ui.stage.list, ui.stage.list.links(0)[-1].rect.center())
    panel = ui.window.findChild(ImportPanel)
    first = panel.preview.item(0, 0).text()
    QTest.keyClicks(panel.boxes["day_first"], "M" if first == "2024-02-01" else "D")
    ui.settle()
    assert {first, panel.preview.item(0, 0).text()} == {"2024-02-01", "2024-01-02"}
    second = panel.preview.item(0, 0).text()
    QTest.mouseClick(panel.open_button, Qt.MouseButton.LeftButton)
    ui.keys("1")
    assert second in ui.texts()


def test_reload_keeps_the_cuts_and_the_column_settings(ui, tmp_path):
    ui.open(path := tmp_path / "a.csv", MIXED)
    ui.keys("N")
    cuts, header = ui.analysis.cuts, ui.desk.table.horizontalHeader()
    ui.choose(ui.right_click(header, QPoint(header.sectionViewportPosition(4) + 9, 9)), "Ignored")
    path.write_text(MIXED + "41,1,red,2024-01-01,1,no\n")
    ui.keys("Ctrl+R")
    assert (ui.analysis.node_data.size, ui.analysis.cuts, 0 in ui.analysis.data.features) == (41, cuts, False)


BEFORE = "age,plan,refund,churn\n" + "".join(
    f"{20 + i % 7},{'ab'[i % 2]},{i % 3},{'ny'[i % 3 == 0]}\n" for i in range(20)
)
WIDER = "".join(f"{'region' if i == 0 else 'NS'[i % 2]},{line}\n" for i, line in enumerate(BEFORE.splitlines()))


def test_a_columns_type_and_being_ignored_follow_it_when_the_file_gains_a_column(ui, tmp_path):
    ui.open(path := tmp_path / "a.csv", BEFORE)
    ui.column_menu("refund", "Ignored")
    ui.column_menu("age", "Categorical")
    path.write_text(WIDER)
    ui.keys("Ctrl+R")
    columns = {column.name: column for column in ui.session.sandbox.table.columns}
    assert [name for name, column in columns.items() if column.ignored] == ["refund"]
    assert (next(iter(columns)), columns["age"].kind) == ("region", Kind.CATEGORICAL)


@pytest.mark.parametrize(("sorted_by", "after_undo"), [(4, 3), (0, None)])
def test_the_view_follows_its_column_when_a_reload_is_undone(ui, dialog, tmp_path, sorted_by, after_undo):
    ui.open(path := tmp_path / "a.csv", BEFORE)
    path.write_text(WIDER)
    ui.keys("Ctrl+R")
    ui.session.set_view(sort_column=sorted_by)
    dialog.path = tmp_path / "a.entropy"
    ui.keys("Ctrl+Z", "Ctrl+S")
    assert (ui.session.view.sort_column, saved.load(dialog.path)[1].sort_column) == (after_undo, after_undo)


def test_only_real_work_is_asked_about(ui, dialog, tmp_path):
    ui.keys("Left", "Ctrl+T", "S")
    assert dialog.asked == []
    dialog.answer = Answer.Cancel
    ui.keys("Ctrl+N", "Ctrl+Q")
    assert (len(dialog.asked), ui.analysis.is_branching, ui.window.isVisible()) == (2, True, True)
    dialog.answer, dialog.path = Answer.Save, tmp_path / "nowhere" / "work.entropy"
    ui.keys("Ctrl+N")
    assert (ui.analysis.is_branching, "cannot be written" in ui.errors[0]) == (True, True)
    dialog.path = tmp_path / "work.entropy"
    ui.keys("Ctrl+N")
    assert not ui.analysis.is_branching
    ui.open(dialog.path)
    assert (ui.analysis.is_branching, ui.session.view.tree_below) == (True, True)


def test_work_is_offered_back_after_a_crash_but_not_while_its_owner_runs(launch, qtbot):
    first = launch()
    first.keys("S")
    qtbot.waitUntil(lambda: any(home().glob("recovery/*/state.json")), timeout=20_000)
    first.settle()
    (copy,) = home().glob("recovery/*.copy")
    second = launch()
    second.window.offer_recovery()
    assert not second.shows("not saved")
    shutil.copytree(copy, copy.with_stem("crashed"))
    second.window.offer_recovery()
    second.press("Restore")
    assert (second.analysis.is_branching, bool(second.session.stack.unsaved())) == (True, True)


def test_layout_and_preferences_persist(launch):
    first = launch()
    first.menu("View", "Appearance", "Dark theme")
    first.desk.splitters["middle"].setSizes([300, 300])
    sizes = first.desk.splitters["middle"].sizes()
    first.window.close()
    second = launch()
    assert (second.desk.look.dark, second.desk.splitters["middle"].sizes()) == (True, sizes)


def test_copying_and_exporting_from_the_menus(ui, dialog, tmp_path):
    ui.keys("Ctrl+C")
    assert QApplication.clipboard().image().width() > 2000
    ui.menu("Edit", "Copy", "Working as text")
    assert "Information gain: 1.0000 − 0.7635 = 0.2365" in QApplication.clipboard().text()
    for name, entry in (("a.csv", "Export/Ranking"), ("a.html", "Export/Worked"), ("a.svg", "Picture/Save")):
        dialog.path = tmp_path / name
        ui.menu("File", *entry.split("/"))
        assert "0.3958" in dialog.path.read_text(encoding="utf-8")
