from PySide6.QtWidgets import QScrollArea

from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._ui.parts.step_headline import step_headline
from tests.sandbox.test_c45 import HEALTH_PLAN, WEATHER


def leaves(ui):
    return len(tree_stats_of(ui.session.sandbox).leaves)


def test_id3_is_stepped_through_forward_and_back_and_its_tree_stays(ui):
    ui.window.documents.open_example(EXAMPLES["tennis"])
    ui.settle()
    ui.menu("Tree", "Work the whole tree", "ID3: information gain, a branch per value")
    assert ui.shows("The largest wins, and that is Outlook")
    sizes = [leaves(ui)]
    for _step in range(8):
        ui.keys("PgDown")
        sizes.append(leaves(ui))
    assert (sizes[0], sizes[-1], sizes == sorted(sizes), ui.shows("The finished tree")) == (3, 5, True, True)
    ui.keys("PgUp")
    assert ui.shows("Node 8:")
    ui.keys("PgDown", "PgDown")
    assert (ui.window.player.step, leaves(ui), ui.window.preferences.lesson_outcomes) == (None, 5, {})
    ui.keys("Ctrl+Z")
    assert leaves(ui) == 1


def test_a_name_that_looks_like_a_formula_stays_text(ui, tmp_path):
    ui.open(tmp_path / "odd.csv", "{= 1/0},y\na,yes\nb,no\na,yes\n")
    ui.menu("Tree", "Work the whole tree", "CART: Gini or squared error, two branches")
    assert (ui.shows("{= 1/0} is the only feature"), ui.errors) == (True, [])


def test_the_list_says_why_c45_passes_over_the_highest_ratio(ui, tmp_path):
    ui.open(tmp_path / "weather.csv", WEATHER)
    ui.menu("Tree", "Work the whole tree", "C4.5")
    first, second, *_others = ui.desk.features.model.rows
    assert (first.name, first.remarks, first.greyed) == ("temperature", ("C4.5 rules it out",), True)
    assert (second.name, second.remarks, second.greyed) == ("outlook", (), False)


def test_a_short_list_of_features_leaves_a_step_the_room_for_its_text(ui, tmp_path):
    ui.window.resize(1280, 700)
    ui.open(tmp_path / "plan.csv", HEALTH_PLAN)
    ui.menu("Tree", "Work the whole tree", "C4.5")
    assert ui.desk.lesson.height() >= ui.desk.lesson.sizeHint().height()


def test_a_long_step_opens_at_its_top_with_its_decision(ui, tmp_path):
    ui.window.resize(1280, 560)
    ui.open(tmp_path / "weather.csv", WEATHER)
    ui.menu("Tree", "Work the whole tree", "C4.5")
    ui.keys("PgDown", "PgDown")
    bar = ui.desk.lesson.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(bar.maximum())
    assert bar.value() > 0
    ui.window.player.back()
    ui.window.player.back()
    ui.settle()
    assert (bar.value(), bar.maximum() > 0) == (0, True)
    assert "outlook has the best ratio" in ui.desk.lesson.say.text().split("\n\n")[2].splitlines()[0]


def test_carts_large_number_is_the_one_that_its_step_compares(ui, tmp_path):
    ui.window.documents.open_example(EXAMPLES["loans"])
    ui.settle()
    ui.menu("Tree", "Work the whole tree", "CART")
    assert step_headline(ui.session)[:2] == ("Gini index", "0.2667")
    ui.keys("Ctrl+W", "Ctrl+Z")
    ui.open(tmp_path / "steps.csv", "x,y\n1,1.5\n2,2.5\n3,10.5\n4,13.5\n")
    ui.menu("Tree", "Work the whole tree", "CART")
    title, number, *_others = step_headline(ui.session)
    assert (title, float(number)) == ("Squared error", 0.5 + 4.5)
