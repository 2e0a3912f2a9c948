"""Apply to another table, in the window."""

import csv

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.table import Source
from entropy_gui._ui.applying.window import AppliedWindow

FIRST = "c,x,y\n" + "p,1,no\np,2,no\np,9,no\np,8,no\nq,1,yes\nq,2,yes\nq,9,no\n"


@pytest.fixture
def apply(ui, dialog, tmp_path):
    (tmp_path / "first.csv").write_text(FIRST, encoding="utf-8")
    ui.window.documents.open_request(Request(Source(str(tmp_path / "first.csv")), target="y", grow=2))
    ui.settle()

    def applied(text):
        dialog.path = tmp_path / "next month.csv"
        dialog.path.write_text(text, encoding="utf-8")
        ui.command("Apply to another")
        ui.settle()
        return ui.window.findChild(AppliedWindow)

    return applied


def shown(window, section):
    return [window.rows.index(place, section).data() for place in range(window.rows.rowCount())]


def sort_by(ui, window, section):
    header = window.table.horizontalHeader()
    QTest.mouseClick(
        header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(header.sectionViewportPosition(section) + 20, 8)
    )
    ui.settle()


def test_the_rows_are_shown_sorted_and_saved(ui, apply, dialog, tmp_path):
    window = apply("name,x,c\n<b>a</b>,10,q\nb,9,new\nc,,q\nd,1,q\n")
    assert window.headline.text() == "Predicted: no 2 (50%), yes 2 (50%)"
    assert "1 row has a new value" in window.notes.text()
    assert window.status.text().startswith("Leaf 3: If c = q and x > 5.5")

    sort_by(ui, window, 5)
    assert shown(window, 5) == ["1", "9", "10", ""]
    sort_by(ui, window, 3)
    assert shown(window, 3) == ["100.0%", "66.7%", "28.6%", "0.0%"]
    assert window.status.text().startswith("Leaf 2:")

    dialog.path = tmp_path / "scored.csv"
    QTest.mouseClick(window.save_button, Qt.MouseButton.LeftButton)
    ui.settle()
    rows = list(csv.reader(dialog.path.read_text(encoding="utf-8-sig").splitlines()))
    assert [row[0] for row in rows] == ["name", "d", "c", "b", "<b>a</b>"]
    assert window.status.text() == f"Written to {dialog.path}"


def test_the_tree_is_scored_and_the_other_file_is_not_overwritten(ui, apply, dialog):
    text = "c,x,y\nq,1,yes\np,1,yes\np,1,no\nq,9,no\n"
    window = apply(text)
    assert window.headline.text() == "Right for 75.0% of 4 rows"
    assert "Always saying y = no is right for 50.0%" in window.detail.text()
    QTest.mouseClick(window.save_button, Qt.MouseButton.LeftButton)
    ui.settle()
    assert dialog.path.read_text(encoding="utf-8") == text
    assert "never overwritten" in dialog.asked[-1]


def test_a_missing_column_is_named(ui, apply):
    assert apply("c,z\np,1\nq,2\n") is None
    assert ui.shows("“next month.csv” has no column “x”")
