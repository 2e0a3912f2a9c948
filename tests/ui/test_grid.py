"""Typing a table, with real keys."""

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from entropy_gui._sandbox.state import Stage

TENNIS = (
    "Outlook Temperature Humidity Wind Play|Sunny Hot High Weak No|s h h Strong n|Overcast h h w Yes|Rain Mild h w y|"
    "r Cool Normal w y|r c n s n|o c n s y|s m h w n|s c n w y|r m n w y|s m n s y|o m h s y|o h n w y|r m h s n|"
)
SMALL = "a\tb\ty\n1\tred\tno\n2\tred\tno\n3\tblue\tyes\n"


def write(ui, text):
    """A space is Tab, and a bar Enter."""
    for letter in text:
        if letter in " |":
            ui.keys("Tab" if letter == " " else "Return")
        else:
            QTest.keyClick(ui.window.windowHandle(), letter)


def lines(ui):
    return [" ".join(line) for line in ui.session.sandbox.table.grid.lines]


def cell(ui, line, column):
    table = ui.stage.table
    return table, table.visualRect(table.cells.index(line, column)).center()


@pytest.fixture
def empty(ui):
    ui.menu("File", "New table")
    yield ui
    assert ui.errors == []


@pytest.fixture
def small(empty):
    QApplication.clipboard().setText(SMALL)
    empty.keys("Ctrl+V")
    return empty


def test_play_tennis_gives_the_books_gains(empty):
    write(empty, TENNIS)
    ranking = [
        (empty.analysis.data.name_of(each.feature), round(each.value, 3)) for each in empty.session.ranking.value
    ]
    assert ranking == [("Outlook", 0.247), ("Humidity", 0.152), ("Wind", 0.048), ("Temperature", 0.029)]
    assert (lines(empty)[-1], empty.session.sandbox.hidden) == ("Rain Mild High Strong No", False)


def test_a_half_typed_table_has_a_hint_and_every_view(empty):
    steps = {"": "names in the first line", "x ": "Add another column", "y|": "Now type the rows"}
    steps |= {"1 ": "A row counts once", "no|": "One class so far"}
    for text, hint in steps.items():
        write(empty, text)
        assert empty.shows(hint)
        place = empty.stage.table.place
        for title in ("Strip", "Tree", "Entropy lab", "Edit table"):
            empty.press(title)
            assert empty.texts()
        assert empty.stage.table.place == place
    write(empty, "2 yes|3 ")
    assert empty.shows("The last row counts once it has a value for “y”")
    assert empty.session.ranking.value[0].value == 1


def test_replacing_editing_clearing_and_undo(small):
    small.keys("Down", "Right")
    write(small, "pink")
    small.keys("Down", "F2", "Left", "E", "Return", "Delete", "Q", "Esc")
    assert lines(small)[1:] == ["1 pink no", "2 reed no", "3  yes"]
    small.keys("Ctrl+Z", "Ctrl+Z")
    assert (lines(small)[2:], small.stage.table.place) == (["2 red no", "3 blue yes"], (2, 1))
    small.double_click(*cell(small, 3, 1))
    small.keys("S")
    small.click(*cell(small, 1, 0))
    assert lines(small)[3] == "3 blues yes"


def test_a_completion_can_be_declined(small):
    small.click(*cell(small, 4, 1))
    small.keys("B", "Delete", "Return", "R", "O", "Return")
    assert lines(small)[4:] == [" b ", " ro "]


def test_copy_paste_and_fill(small):
    small.keys("Down", "Shift+Right", "Shift+Right", "Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "1\tred\tno\n2\tred\tno\n"
    small.click(*cell(small, 4, 0))
    small.keys("Ctrl+V", "Ctrl+Down", "Down", "Ctrl+D")
    assert lines(small)[4:] == ["1 red no", "2 red no", "2  "]
    write(small, "=a|")
    small.keys("Up", "Ctrl+X", "Right", "Ctrl+V")
    assert (QApplication.clipboard().text(), lines(small)[-1]) == ("'=a\n", " =a ")
    small.keys("Ctrl+A", "Delete")
    assert lines(small) == []


def test_rows_and_columns_are_added_renamed_and_removed(small):
    small.choose(small.right_click(*cell(small, 2, 1)), "Insert column")
    write(small, "new|")
    small.keys("Ctrl+Return", "Down", "Down", "Ctrl+Del")
    small.choose(small.right_click(*cell(small, 1, 0)), "Remove column")
    small.choose(small.right_click(*cell(small, 1, 1)), "Rename column")
    write(small, "colour|")
    assert lines(small) == ["new colour y", "  ", " red no", " blue yes"]
    small.keys(*["Ctrl+Z"] * 6)
    assert lines(small) == SMALL.replace("\t", " ").splitlines()


def test_an_input_method_starts_an_entry_and_is_completed(small):
    def compose(letters, word):
        field = QApplication.focusWidget()
        QApplication.sendEvent(field, QInputMethodEvent(letters, []))
        done = QInputMethodEvent()
        done.setCommitString(word)
        assert QApplication.focusWidget() is field
        QApplication.sendEvent(field, done)

    small.click(*cell(small, 1, 1))
    compose("qinglv", "青绿")
    small.keys("Return")
    compose("qing", "青")
    small.keys("Return")
    compose("x", "")
    small.keys("Return")
    assert lines(small)[1:] == ["1 青绿 no", "2 青绿 no", "3 blue yes"]


def test_it_is_unsaved_work_and_stays_editable_when_reopened(small, dialog, tmp_path):
    assert "•" in small.window.windowTitle()
    dialog.path = tmp_path / "homework.entropy"
    small.keys("Down", "9", "Ctrl+S", "Ctrl+N")
    assert dialog.asked == []
    small.open(dialog.path)
    write(small, "4 b y|")
    assert (small.session.view.stage, lines(small)[1::3]) == (Stage.GRID, ["9 red no", "4 blue yes"])
    small.keys("Ctrl+N")
    assert "Save your work" in dialog.asked[0]


def test_a_cell_changed_under_the_strip_is_no_what_if(small):
    small.press("Strip")
    table = small.desk.table
    small.double_click(table, table.visualRect(table.rows.index(0, 2)).center())
    small.type("y")
    assert (lines(small)[1], small.shows("What-if")) == ("1 red yes", False)
