import sqlite3

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QTableView

from entropy_gui._ui.widgets import dialogs

STEP = "x,kind,y\n" + "".join(
    f"{i},{'abc'[i % 3]},{'yes' if (i >= 100) != (i * 37 % 11 == 0) else 'no'}\n"
    for i in np.random.default_rng(0).permutation(200)
).replace(",a,", ".5,a,")


@pytest.fixture
def step(ui, tmp_path):
    """A table with one true cut, and a few rows on the wrong side of it."""
    ui.open(tmp_path / "step.csv", STEP)
    return ui


def panel(ui):
    return ui.desk.sides[ui.session.view.stage]


def buttons(ui):
    return [each.text() for each in ui.desk.findChildren(QPushButton) if each.isVisible()]


def tool_menu(ui, title):
    return next(b.menu() for b in ui.desk.findChildren(QPushButton) if b.isVisible() and b.text() == title)


def leaves(ui):
    return len(ui.session.tree.value.leaves)


def splits(ui):
    return [
        ui.analysis.data.name_of(node.split.feature) for _path, node in ui.session.sandbox.root.walk() if node.split
    ]


def test_the_toolbar_fits_the_view_and_right_size_is_one_click_from_a_table(ui, tmp_path):
    assert ("Best cut" in buttons(ui), "Right size" in buttons(ui)) == (True, False)
    ui.open(tmp_path / "step.csv", STEP)
    ui.press("Right size")
    assert (ui.session.view.stage, splits(ui), "Grow" in buttons(ui)) == ("tree", ["x"], True)
    assert not {"Add cut", "Best cut", "Split here"} & set(buttons(ui))
    assert ui.shows("On rows it has not seen")
    ui.press("Errors")
    assert ui.shows("Always saying yes is right for 50.5%.")
    assert ui.shows("of the 101 rows with y = yes, and raises")
    ui.keys("Ctrl+Z")
    assert ui.session.sandbox.whole_tree.split is None


def test_the_size_line_prunes_under_the_hand_as_one_step_of_undo(step):
    step.keys("Z")
    step.press("Size")
    curve, steps = panel(step).size_box.curve, len(step.session.document.history.past)
    sizes = curve.chart.stops
    places = [curve.point_at(size) for size in sizes]
    step.hold(curve, places[-2])
    for place, size in list(zip(places, sizes, strict=True))[::-1]:
        step.hover(curve, place)
        assert leaves(step) == size
    step.release(curve, places[0])
    assert (len(step.session.document.history.past), "α = 0" in curve.toolTip()) == (steps + 1, True)
    step.keys("[", "[", "]")
    assert leaves(step) == sizes[1]
    curve.setFocus()
    step.keys("Left")
    assert leaves(step) == sizes[2]
    step.keys("4", "]", "2")
    assert (leaves(step), len(step.session.sandbox.lab.counts)) == (sizes[2], 3)
    step.keys(*["Ctrl+Z"] * 6)
    assert leaves(step) == 2


def test_a_tree_made_by_hand_is_not_given_the_figure_of_the_folds(step):
    step.keys("Right", "Right", "S", "2")
    assert (step.shows("On its training rows"), step.shows("Flattering")) == (True, True)
    assert (step.shows("not seen"), step.shows("unseen rows"), step.shows("Training accuracy")) == (False,) * 3


def test_hidden_answers_hide_every_figure(step):
    step.keys("Z", "H")
    assert [text for text in step.texts(panel(step)) if "%" in text or "α" in text] == []


def follow(ui, count):
    """The place, the figures and the number of the current node at each step."""
    seen = []
    for _step in range(count):
        ui.press("Next node ›")
        texts = ui.texts(panel(ui))
        place = next(text for text in texts if ", under " in text or ", at the root" in text)
        where = ui.session.sandbox.conditions[-1:]
        assert place.endswith(ui.analysis.data.conditions_text(where) if where else "root")
        seen.append((place, next(text for text in texts if text.startswith("as a leaf"))))
    assert not ui.window.commands["next_decision"].isEnabled()
    return seen


def test_zhous_pre_pruning_a_node_at_a_time(ui):
    ui.menu("File", "Examples", "Zhou's", "Watermelon 2.0, for pruning")
    ui.menu("Tree", "Prune by held-out rows", "Pre-prune, a node")
    assert splits(ui) == []
    places, figures = zip(*follow(ui, 3), strict=True)
    assert [place.split(",")[0] for place in places] == ["Navel", "Colour", "Stem"]
    assert figures == (
        "as a leaf 3 of 7 (42.9%), split 5 of 7 (71.4%)",
        "as a leaf 5 of 7 (71.4%), split 4 of 7 (57.1%)",
        "as a leaf 5 of 7 (71.4%), split 5 of 7 (71.4%)",
    )
    assert (splits(ui), panel(ui).headline.number, ui.shows("Flattering")) == (["Navel"], "71.4%", True)
    ui.keys("Ctrl+Z")
    assert ui.shows(figures[1])
    ui.keys("Ctrl+L", "Ctrl+L", "F5")
    assert ui.shows("split 4 of 7")
    ui.keys("Shift+P")
    assert ui.shows("Stem, under")


def test_zhous_post_pruning_a_node_at_a_time_and_at_once(ui):
    ui.menu("File", "Examples", "Zhou's", "Watermelon 2.0, for pruning")
    ui.menu("Tree", "Prune by held-out rows", "Post-prune, a node")
    assert (leaves(ui), ui.session.tree.value.empty_leaves, panel(ui).headline.number) == (8, 3, "42.9%")
    places, figures = zip(*follow(ui, 5), strict=True)
    assert [place.split(",")[0] for place in places] == ["Texture", "Colour", "Colour", "Stem", "Navel"]
    assert [(text[10], text.split("split ")[1][0]) for text in figures] == list(zip("44553", "34455", strict=True))
    assert (splits(ui), panel(ui).headline.number) == (["Navel", "Stem", "Colour"], "71.4%")
    ui.choose(tool_menu(ui, "Prune"), "Pre-prune (")
    assert splits(ui) == ["Navel"]
    ui.choose(tool_menu(ui, "Prune"), "Post-prune (")
    assert splits(ui) == ["Navel", "Stem", "Colour"]
    chart = panel(ui).size_box.curve.chart
    training, held_out = chart.series
    assert (max(training.ys), max(held_out.ys)) == pytest.approx((5 / 10, 4 / 7))
    assert [(ring.x, ring.y) for ring in chart.rings] == [(5, pytest.approx(2 / 7))]  # off the weakest-link path
    ui.keys("]")
    assert ui.shows("This tree gets 0/10 training rows and 4/7 held-out rows wrong.")
    assert not panel(ui).size_box.curve.chart.rings


def test_pruning_by_held_out_rows_says_what_it_lacks(step):
    step.command("Post-prune (after")
    assert ("Hold some rows out first" in step.errors[0], splits(step)) == (True, [])


def test_rows_are_held_out_by_share_by_value_or_by_selection(step, monkeypatch):
    step.keys("2")
    menu = panel(step).holdout.menu()
    step.choose(menu, "30%")
    first = step.analysis.data.held_out.rows.tolist()
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "7")
    step.choose(menu, "Seed")
    assert (len(first), step.shows("60 held-out rows"), step.analysis.data.held_out.rows.tolist() == first) == (
        60,
        True,
        False,
    )
    step.choose(menu, "Rows with a value in", "kind", "c")
    assert (len(step.analysis.data.held_out), step.analysis.data.features) == (66, [0])
    step.choose(menu, "None")
    step.keys("R")
    step.choose(menu, "The selected row")
    step.keys("R", "R")
    step.choose(menu, "The selected row")
    assert step.analysis.data.held_out.rows.tolist() == [0, 2]


def test_a_tree_that_has_seen_the_held_out_rows_is_flagged_until_it_is_grown_afresh(step):
    step.menu("Tree", "Grow to depth", "8")
    step.menu("Tree", "Hold out", "30%")
    flattering = step.session.tree.value.test.accuracy
    assert (step.shows("may be too high"), step.shows("not seen")) == (True, False)
    step.press("Grow it afresh")
    assert (step.shows("may be too high"), step.shows("not seen")) == (False, True)
    assert step.session.tree.value.test.accuracy < flattering


def test_the_rules_for_growing_take_effect_at_once(ui):
    ui.menu("File", "Examples", "Zhou's", "Watermelon 2.0")
    ui.menu("Tree", "Grow to depth", "8")
    ui.choose(tool_menu(ui, "Grow"), "Two-way")
    assert ui.session.tree.value.flat.branches.max() == 2
    ui.choose(tool_menu(ui, "Grow"), "Minimum leaf size", "5 rows")
    assert (ui.session.tree.value.weights.min() >= 5, leaves(ui) > 1) == (True, True)


def test_the_class_that_wins_a_tie_is_chosen_and_prune_names_what_goes(ui):
    ui.keys("2")
    assert ui.shows("It says circle for every row.")
    ui.choose(tool_menu(ui, "Grow"), "A tied leaf says", "cross")
    assert ui.shows("It says cross for every row.")
    ui.keys("G", "G")
    assert ui.window.commands["prune"].text() == "Prune the whole tree away (3 leaves)"
    ui.session.enter_node((1,))
    assert ui.window.commands["prune"].text() == "Prune the 2 leaves under “x > 3.5”"
    ui.keys("P")
    assert (leaves(ui), ui.shows("The 2 leaves under “x > 3.5” are now one.")) == (2, True)


def test_a_leaf_is_described_and_copied(step):
    step.keys("Z", "E", "E")
    step.press("words")
    assert QApplication.clipboard().text().startswith("If x > ")
    step.press("SQL")
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data (x REAL, kind, y)")
    database.executemany("INSERT INTO data VALUES (?, ?, ?)", [line.split(",") for line in STEP.split()[1:]])
    found = [row[2] for row in database.execute(QApplication.clipboard().text())]
    database.close()
    assert step.shows(f"yes in {found.count('yes')} of {len(found)} rows")


def test_a_row_is_followed_once_it_is_selected_or_typed(step):
    step.keys("Z", "R")
    follower = panel(step).follower
    assert (follower.isVisible(), follower.trace.text().startswith("1. x is ")) == (True, True)
    step.press("Type a new row")
    for value, verdict in (("150", "says yes."), ("3", "says no.")):
        follower.fields[0].clear()
        QTest.keyClicks(follower.fields[0], value)
        assert follower.trace.text().endswith(verdict)


@pytest.mark.parametrize("name", ["a", "a rather long name "])
def test_the_confusion_table_clips_no_label_and_agrees_with_the_headline(ui, tmp_path, name):
    ui.open(tmp_path / "t.csv", "x,y\n" + "".join(f"{i * 7 % 60 / 2},{name}{i * 7 % 60 // 20}\n" for i in range(60)))
    ui.keys("Z")
    ui.press("Errors")
    grid = panel(ui).findChild(QTableView)
    header, counts = grid.horizontalHeader(), grid.model().counts
    assert [header.sectionSize(i) >= header.sectionSizeHint(i) for i in range(3)] == [True] * 3
    assert header.length() <= grid.viewport().width()
    assert grid.model().headerData(2, Qt.Orientation.Vertical).endswith(f"{name}2")
    assert panel(ui).headline.number == f"{np.trace(counts) / 60:.1%}"


def test_no_menu_of_the_tree_passes_twelve_entries(ui, tmp_path):
    rows = [[f"c{i}" for i in range(170)], *([f"v{(i + row) % 14}" for i in range(170)] for row in range(42))]
    ui.open(tmp_path / "wide.csv", "\n".join(map(",".join, rows)))
    ui.keys("2")

    def sizes(menu: QMenu):
        menu.aboutToShow.emit()
        entries = [action for action in menu.actions() if not action.isSeparator()]
        return [len(entries), *(size for action in entries if action.menu() for size in sizes(action.menu()))]

    tree_menu = next(action.menu() for action in ui.window.menuBar().actions() if action.text() == "Tree")
    assert (
        max(size for menu in (tree_menu, tool_menu(ui, "Grow"), tool_menu(ui, "Prune")) for size in sizes(menu)) <= 12
    )


def test_quick_presses_of_g_each_grow_a_level(ui):
    ui.menu("File", "Examples", "Iris")
    for _ in range(3):
        ui.window.commands["grow"].trigger()  # a key would let the last level arrive first
    ui.settle()
    assert max(len(path) for path, _node in ui.session.sandbox.root.walk()) == 3
    ui.keys("Ctrl+Z")
    assert max(len(path) for path, _node in ui.session.sandbox.root.walk()) == 2
