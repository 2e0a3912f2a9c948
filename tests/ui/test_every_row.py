"""Weights, blanks and measured targets, worked with the mouse."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from entropy_gui._sandbox.edits.setting_edits import set_weight
from entropy_gui._sandbox.edits.table_edits import choose_target
from entropy_gui._sandbox.edits.tree_edits import split_here
from entropy_gui._sandbox.state import Weight
from entropy_gui._ui.widgets import dialogs

COUNTED = "sex,age,saved,Freq\nf,old,yes,30\nf,old,no,10\nm,old,yes,10\nm,old,no,30\nm,young,yes,20\n"
WEIGHED = "x,mass,y\n1,1,no\n2,4,no\n3,0.5,yes\n4,2,yes\n"
PRICES = "x,price\n" + "".join(f"{x},{x * 1.5 + 0.25}\n" for x in range(12))
BLANKS = ("File", "Examples", "Zhou's watermelons", "Watermelon 2.0α")
REGRESSION = ("File", "Examples", "Textbook tables", "A regression tree")


def target_menu(ui):
    return ui.desk.toolbar.target_button.menu()


def total(ui):
    return ui.analysis.data.training.weight


def treat_blanks(ui, treatment):
    ui.click(ui.stage, ui.stage.figure.frame.blanks.chip.center())
    ui.choose(QApplication.activePopupWidget(), treatment)


def test_a_count_is_recognised_and_its_note_takes_it_back(ui, tmp_path):
    ui.open(tmp_path / "counted.csv", COUNTED)
    assert total(ui) == 100
    assert ui.shows("5 rows, weighing 100")
    ui.press("Count each row once")
    assert total(ui) == 5
    ui.keys("Ctrl+Z")
    assert total(ui) == 100


def test_a_columns_menu_sets_a_weight_that_sizes_the_marks(ui, tmp_path):
    ui.open(tmp_path / "weighed.csv", WEIGHED)
    ui.column_menu("mass", "Use as the weight")
    assert ui.shows("−5/7.5 log₂ 5/7.5")
    assert [ui.analysis.data.name_of(feature) for feature in ui.analysis.data.features] == ["x"]
    marks = ui.stage.figure.frame.marks
    assert marks.rows[marks.scales.argsort()].tolist() == [2, 0, 3, 1]
    ui.column_menu("mass", "Use as the weight")
    assert total(ui) == 4


def test_the_blanks_example_shares_them_out_as_the_book_does(ui):
    ui.menu(*BLANKS)
    assert ui.shows("blank: shared")
    assert ui.shows("0.4236")
    ui.keys("S", "2")
    ui.session.selection.select([7])
    assert all(map(ui.shows, ["7/15", "5/15", "3/15"]))


@pytest.mark.parametrize(
    ("treatment", "chip", "branches"),
    [("Blanks stay", "blank: stays", 3), ("Blanks are a block", "blank: a block", 4)],
)
def test_the_chip_under_the_blanks_chooses_their_treatment(ui, treatment, chip, branches):
    ui.menu(*BLANKS)
    treat_blanks(ui, treatment)
    assert ui.shows(chip)
    ui.keys("S")
    assert len(ui.session.sandbox.root.children) == branches


def test_a_value_that_arrives_after_the_split_does_not_pass_for_a_branch(ui):
    ui.menu(*BLANKS)
    treat_blanks(ui, "Blanks stay")
    ui.keys("G", "G")
    treat_blanks(ui, "Blanks are shared")
    ui.keys("2")
    assert ui.shows("straight (no branch)")


def test_a_dot_is_dragged_and_its_blocks_mean_follows(ui):
    ui.menu(*REGRESSION)
    assert all(map(ui.shows, ["mean 5.06", "mean 8.176", "3.3587", "or a dot"]))
    assert ui.shows("87.8% of the variance")
    start = ui.mark(0)
    ui.drag(ui.stage, start, QPointF(start.x(), ui.mark(9).y()))
    raised = ui.analysis.data.column(1).values[0]
    assert raised == pytest.approx(9, abs=0.1)
    assert ui.shows(f"mean {5.06 + (raised - 4.5) / 5:g}")
    ui.keys("Ctrl+Z")
    assert ui.shows("mean 5.06")
    ui.keys("H")
    assert not ui.shows("of the variance")


def test_no_dot_is_offered_where_there_is_a_density(ui, tmp_path):
    ui.open(
        tmp_path / "many.csv", "x,y,kind\n" + "".join(f"{i / 2},{i * 37 % 1009},{'ab'[i % 2]}\n" for i in range(2500))
    )
    ui.choose(target_menu(ui), "y")
    ui.click_feature("x")
    assert ui.analysis.data.measure
    assert ui.stage.figure.frame.marks is None
    assert ui.shows("Drag the line · ")


def test_many_numbers_open_as_a_number_and_a_note_undoes_a_cut(ui, tmp_path, monkeypatch):
    ui.open(tmp_path / "prices.csv", PRICES)
    assert ui.shows("Variance reduction")
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "4")
    ui.choose(target_menu(ui), "Cut at a value")
    assert ui.analysis.scored.blocks.sum(axis=0).tolist() == [3, 9]
    ui.press("Treat it as a number")
    assert ui.shows("Variance reduction")


@pytest.mark.parametrize("outlier", [None, 900.5, -900.5])
def test_outliers_off_the_scale_are_pointed_to_and_not_piled_at_its_edge(ui, tmp_path, outlier):
    prices = [f"{x},{outlier if outlier and x == 77 else x % 100 + 0.5}" for x in range(5000)]
    ui.open(tmp_path / "prices.csv", "\n".join(["x,price", *prices]))
    assert ui.shows("arrows point to rows off the scale") == bool(outlier)
    density = ui.window.canvas().figure.frame._density
    assert density.weights.sum() == 5000 - bool(outlier)
    assert density.off_scale.sum(axis=0).tolist() == [outlier == 900.5, outlier == -900.5]


@pytest.mark.parametrize("feature", ["many", "few", "kind"])
def test_a_nodes_density_has_the_weight_of_each_row_that_has_a_value_at_its_height(ui, tmp_path, feature):
    rows = [
        (x // 3000, x / 7, x % 3, "abc"[x % 3], x % 3 + 1, (x % 1009) ** 1.1 + x // 3000 * 5000) for x in range(6000)
    ]
    lines = ["side,many,few,kind,count,price", *(",".join(map(str, row)) for row in rows), "1,,,,9,5500.5"]
    ui.open(tmp_path / "prices.csv", "\n".join(lines))
    ui.session.edit(choose_target, 5)
    ui.session.edit(set_weight, Weight(4, counts=True))
    ui.click_feature("side")
    ui.session.edit(split_here)
    ui.session.enter_node((1,))
    ui.settle()
    ui.click_feature(feature)
    frame = ui.stage.figure.frame
    weights, (*_features, counts, prices) = frame._density.weights, zip(*rows[3000:], strict=True)
    span = np.add(frame.outcomes.span, ui.analysis.data.measure.centre)
    expected, _edges = np.histogram(prices, weights.shape[1], span, weights=counts)
    assert weights.sum(axis=0)[::-1].tolist() == expected.tolist()
    assert len(weights) > 100 if feature == "many" else sorted(weights.sum(axis=1)) == [1000, 2000, 3000]


def test_a_regression_tree_that_has_seen_the_held_out_rows_is_said_to_err_too_little(ui, tmp_path):
    ui.open(tmp_path / "prices.csv", PRICES)
    ui.menu("Tree", "Grow to depth", "2")
    ui.menu("Tree", "Hold out", "30%")
    assert ui.shows("The test error may be too low")
