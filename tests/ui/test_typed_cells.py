"""Typing in the cells of an opened table."""

from entropy_gui._sandbox.state import Edits

TABLE = """size,colour,when,w,y
1,red,2024-01-01,1,no
2,red,2024-01-02,2,no
3,blue,2024-01-03,1,yes
4,blue,2024-01-04,1,yes
"""


def middle(ui, row, name):
    table = ui.desk.table
    section = [table.rows.heading(i) for i in range(len(table.rows.columns))].index(name)
    table.scrollTo(index := table.rows.index(table.rows.rows.tolist().index(row), section))
    return table.visualRect(index).center()


def retype(ui, row, name, text):
    ui.double_click(ui.desk.table, middle(ui, row, name))
    ui.type(text) if text else ui.keys("Delete", "Return")


def texts(ui, row):
    return [ui.desk.table.rows.text(row, column) for column in range(5)]


def test_what_ifs_of_every_kind_are_flagged_saved_and_reverted(ui, dialog, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    ui.column_menu("w", "Use as the weight")
    for name, text in {"size": "", "colour": "green", "when": "2025/02/03", "w": "5", "y": "maybe"}.items():
        retype(ui, 0, name, text)
    retype(ui, 1, "colour", "B")
    expected = [["", "green", "2025-02-03", "5", "maybe"], ["2", "blue", "2024-01-02", "2", "no"]]
    assert ([texts(ui, 0), texts(ui, 1)], ui.errors) == (expected, [])
    assert ui.shows("What-if: 2 rows edited")
    assert ui.analysis.node_data.sums.tolist() == [2, 2, 5]
    dialog.path = tmp_path / "t.entropy"
    ui.keys("Ctrl+S", "Ctrl+N")
    ui.open(dialog.path)
    assert [texts(ui, 0), texts(ui, 1)] == expected
    ui.choose(ui.right_click(ui.desk.table, middle(ui, 0, "y")), "Revert this cell")
    assert ui.analysis.data.classes.names == ("no", "yes")
    ui.press("Revert")
    assert (ui.session.sandbox.edits, ui.analysis.data.column(1).labels) == (Edits(), ("blue", "red"))
    assert (tmp_path / "t.csv").read_text() == TABLE


def test_the_table_paints_an_edited_cell_and_its_undoing(ui, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    retype(ui, 0, "colour", "green")
    assert "green" in ui.texts(ui.desk.table)
    ui.keys("Ctrl+Z")
    assert "green" not in ui.texts(ui.desk.table)


def test_a_word_for_a_number_is_refused_and_stays_to_be_corrected(ui, tmp_path):
    ui.open(tmp_path / "t.csv", TABLE)
    ui.click(ui.desk.table, middle(ui, 1, "size"))
    ui.keys("F2", "H", "Return")
    assert "is not a valid value of “size”" in ui.errors[0]
    assert not ui.session.sandbox.hidden
    ui.keys("Backspace", "7", "Tab", "Esc")
    assert texts(ui, 1)[0] == "7"
    ui.keys("Ctrl+Z")
    assert ui.session.sandbox.edits == Edits()
