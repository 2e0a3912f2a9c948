import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

import entropy_gui
from entropy_gui._files import saved


def test_the_tennis_tree_is_built_by_mouse_and_day_ten_traced(ui):
    ui.menu("File", "Examples", "PlayTennis with")
    ui.press("Split here")
    ui.click(ui.stage, ui.at(2, low=True))
    assert (ui.analysis.node_data.size, ui.analysis.column.name, ui.shows("Outlook = Sunny")) == (5, "Humidity", True)
    ui.press("Split here")
    small_tree = ui.desk.below.tree_view
    ui.click(small_tree, small_tree.place_of((1,)))
    ui.press("Split here")
    ui.press("All rows ›")
    ui.press("Enlarge")
    assert ui.shows("5 leaves · entropy left 0.0000")
    ui.click_row(9)
    facts = ui.desk.sides["tree"]
    assert (ui.stage.trail, facts.confusion.counts.tolist()) == ((1, 1), [[5, 0], [0, 9]])
    assert facts.trace.text().splitlines()[1:] == [
        "2. Wind is Weak: take the branch “Weak”.",
        "3. Its basket says Yes.",
    ]
    ui.press("Type a new row")
    QTest.keyClicks(facts.fields[4], "S")
    assert facts.trace.text().endswith("says No.")
    ui.choose(ui.right_click(ui.stage, ui.stage.place_of((2,))), "Prune")
    assert ui.shows("4 leaves")
    ui.stage.setFocus()
    ui.keys("Ctrl+Z")
    assert ui.shows("5 leaves")


def test_an_edit_leaves_no_stale_number_in_the_tree(ui):
    ui.keys("G", "G", "G")
    assert ui.shows("accuracy 100.0%")
    ui.double_click(ui.stage, ui.mark(0))
    assert ui.shows("accuracy 90.0%")


def test_the_hold_out_shows_overfitting(ui):
    ui.menu("File", "Examples", "Customer churn")
    ui.keys("2")
    QTest.keyClicks(ui.desk.sides["tree"].share, "3")
    ui.menu("Tree", "Grow to depth", "8")
    tree = ui.session.tree.value
    assert (tree.test.confusion.sum(), tree.depth, ui.shows("Test accuracy")) == (600, 8, True)
    assert np.trace(tree.confusion) / 1400 > np.trace(tree.test.confusion) / 600
    before = ui.stage.box.viewRect().width()
    ui.scroll(ui.stage, ui.stage.place_of(()), 3)
    assert ui.stage.box.viewRect().width() < before


def test_growing_is_dropped_when_the_user_edits_meanwhile(ui):
    ui.window.commands["grow"].trigger()
    ui.window.commands["add_cut"].trigger()
    ui.settle()
    assert (ui.session.sandbox.root.split, len(ui.analysis.cuts)) == (None, 2)


def test_the_confusion_table_has_room_for_its_headings(ui):
    ui.menu("File", "Examples", "Iris")
    for keys in (("2", "G"), ("Ctrl+L",)):
        ui.keys(*keys)
        header = ui.desk.sides["tree"].findChild(QTableView).horizontalHeader()
        assert [header.sectionSize(i) >= header.sectionSizeHint(i) for i in range(header.count())] == [True] * 3


def test_a_tree_that_has_seen_the_held_out_rows_is_flagged_until_it_is_grown_afresh(ui, tmp_path, capsys):
    ui.menu("File", "Examples", "Customer churn")
    ui.menu("Tree", "Grow to depth", "6")
    QTest.keyClicks(ui.desk.sides["tree"].share, "3")
    assert ui.shows("may be too high")
    path, page = tmp_path / "late.entropy", tmp_path / "late.html"
    saved.save(path, ui.session.sandbox, ui.session.view)
    assert entropy_gui.main([str(path), "--export", str(page)]) == 0
    for text in (capsys.readouterr().err, page.read_text(encoding="utf-8")):
        assert ("600 held out" in text, "may be too high" in text) == (True, True)
    flattering = np.trace(ui.session.tree.value.test.confusion)
    ui.press("Grow it afresh")
    assert (ui.shows("may be too high"), ui.session.tree.value.depth) == (False, 6)
    assert np.trace(ui.session.tree.value.test.confusion) < flattering
    ui.stage.setFocus()
    ui.keys("Ctrl+Z")
    assert ui.shows("may be too high")
