"""The entropy lab in the window: the books' exercises as they are printed, and the experiments."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication, QMenu

from entropy_gui._sandbox.lab.bags import Bag
from entropy_gui._sandbox.state import LabPage
from entropy_gui._ui.parts.score_menu import fill_score_menu
from entropy_gui._ui.views.lab.bars import BagBar
from entropy_gui._ui.views.lab.page_bar import turn_to


@pytest.fixture
def lab(ui):
    ui.keys("4")
    return ui


def state(ui):
    return ui.session.sandbox.lab


def number(ui):
    return ui.desk.sides["lab"].headline.number


def type_in(ui, field, text):
    ui.click(ui.stage, ui.stage.figure.fields()[field].box.center())
    ui.type(text)


def test_the_lab_is_dragged_and_takes_blocks_and_columns(ui):
    ui.choose(ui.right_click(ui.stage, ui.at(2.5, low=True)), "Send this block")
    assert state(ui).counts == (5, 3)
    first, second = (ui.stage.figure.bags.box(BagBar(Bag.P, outcome)) for outcome in (0, 1))
    ui.drag(ui.stage, QPointF(second.center().x(), second.top()), QPointF(second.center().x(), first.top()))
    ui.press("Nats")
    assert (state(ui).counts, number(ui)) == ((5, 5), "0.6931")
    ui.press("Second bag")
    bar, area = ui.stage.figure.bags.box(BagBar(Bag.Q, 0)), ui.stage.figure.bags.area
    ui.drag(ui.stage, bar.center(), QPointF(bar.center().x(), area.top() + area.height() / 10))
    assert "= 0.1054" in ui.texts()
    ui.keys(*["]"] * 9)
    assert len(state(ui).prediction) == 8
    ui.menu("File", "Examples", "Textbook tables", "Loans")
    features = ui.desk.features.list
    ui.choose(ui.right_click(features, features.visualRect(features.currentIndex()).center()), "Send its values")
    assert state(ui).counts == (9, 6)


@pytest.mark.parametrize(
    ("typed", "entropy"),
    [("0.8", "0.7219"), ("2/3", "0.9183"), ("10%", "0.4690"), ("9", "0.9403"), ("5:15:80", "0.8842")],
)
def test_a_bag_takes_counts_probabilities_and_fractions(lab, typed, entropy):
    type_in(lab, 0, typed)
    assert number(lab) == entropy


def test_probabilities_are_typed_from_left_to_right(lab):
    lab.keys("]")
    lab.click(lab.stage, lab.stage.figure.fields()[3].box.center())
    lab.keys(*".05", "Tab", *".15", "Tab", *".8", "Return")
    assert state(lab).counts == pytest.approx((0.05, 0.15, 0.8))


def test_a_refusal_is_explained_in_place_and_moves_nothing(lab):
    before = lab.desk.stage.geometry(), lab.stage.mapToGlobal(QPointF())
    type_in(lab, 0, "2.5")
    assert lab.shows("a probability is at most 1")
    assert (lab.desk.stage.geometry(), lab.stage.mapToGlobal(QPointF())) == before
    lab.keys("Esc")
    assert (state(lab).counts, lab.errors, lab.shows("at most 1")) == ((5, 5), [], False)


@pytest.mark.parametrize(
    ("score", "decrease"), [("Information gain", "0.2813"), ("Gini", "0.1371"), ("Error", "0.1000")]
)
def test_two_bags_of_counts_are_a_split_under_the_chosen_score(lab, score, decrease):
    lab.keys("Q")
    type_in(lab, 0, "4:3")
    type_in(lab, 2, "0:3")
    menu = QMenu()
    fill_score_menu(lab.session, menu)
    lab.choose(menu, score)
    assert number(lab) == decrease
    assert len(lab.stage.chart_view.chart.series) == (2 if score == "Information gain" else 3)


def test_the_charts_line_moves_marks_between_the_classes(lab):
    chart = lab.stage.chart_view
    lab.drag(chart, chart.point_at(0.5), chart.point_at(0.8))
    assert state(lab).counts == (8, 2)


def test_the_mean_surprise_of_a_thousand_draws_settles_on_the_entropy(lab):
    type_in(lab, 0, "1:7")
    lab.press("Draws")
    lab.press("Draw one")
    assert number(lab) in ("3.0000", "0.1926")
    lab.press("Draw 1,000")
    lab.qtbot.waitUntil(lambda: state(lab).draws == 1001, timeout=20_000)
    assert float(number(lab)) == pytest.approx(0.5436, abs=0.09)  # three standard errors
    lab.keys("Up")
    assert state(lab).draws == 0


def test_questions_that_suit_another_bag_cost_the_cross_entropy(lab):
    type_in(lab, 0, "1/2, 1/4, 1/8, 1/8")
    lab.press("Questions")
    assert (number(lab), lab.shows("Every share is a power of ½")) == ("1.7500", True)
    lab.press("Second bag")
    assert (number(lab), lab.texts().count("= 0.2500")) == ("2.0000", 2)


def test_the_player_chooses_a_question(lab):
    type_in(lab, 0, "1:1:1:1")
    lab.press("Questions")
    chips = lab.stage.figure.chips()
    lab.click(lab.stage, chips[2].center())
    lab.press("Ask")
    assert sorted(lab.stage.figure.chips()) in ([0, 1, 2], [3])
    while not state(lab).game.rounds:
        lab.keys("D")
    assert lab.shows("1 game")


def test_a_joint_table_is_typed_as_it_is_printed(lab):
    lab.press("Joint table")
    assert (number(lab), lab.shows("From the strip")) == ("0.2365", True)
    type_in(lab, 0, "4 2 1 1; 2 4 1 1; 2 2 2 2; 8 0 0 0")
    figures = {"H(X)": 1.75, "H(Y)": 2, "H(X, Y)": 3.375, "H(X|Y)": 1.375, "H(Y|X)": 1.625, "I": 0.375}
    assert {f"{name} = {value:.4f}" for name, value in figures.items()} <= set(lab.texts())
    lab.press("From the strip")
    assert number(lab) == "0.2365"


@pytest.mark.parametrize("page", LabPage)
def test_each_page_is_copied_as_a_picture(lab, page):
    turn_to(lab.session, page)
    QApplication.clipboard().clear()
    lab.window.exporter.copy("lab")
    lab.settle()
    assert (QApplication.clipboard().image().isNull(), lab.errors) == (False, [])


def test_a_bag_of_its_own_leaves_the_stage_where_it_is_and_can_be_refilled(lab):
    before = lab.desk.stage.geometry()
    lab.keys("Up")
    assert lab.desk.stage.geometry() == before
    lab.press("Fill from the strip")
    assert (state(lab).counts, lab.shows("Fill from the strip")) == ((5, 5), False)
