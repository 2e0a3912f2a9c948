"""The Columns view, worked with the mouse and the keys."""

import csv
import math

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from entropy_gui import main
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.edits.reveal_edits import toggle_hiding
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.target_menu import TargetQuestion
from entropy_gui._ui.views.columns.lines import Cell
from entropy_gui._ui.widgets import dialogs

ROWS = 400


def text_of(**columns):
    return "".join(",".join(map(str, line)) + "\n" for line in [columns, *zip(*columns.values(), strict=True)])


def customers(**more):
    """Of the monthly customers 60% leave, and of the yearly ones 10%. A tenth of the ages are written as -999."""
    random, row = np.random.default_rng(0), np.arange(ROWS)
    leaves = row // 2 % 10 < np.where(row % 2, 6, 1)
    return text_of(
        customer_id=[f"C{i}" for i in row],
        noise=random.random(ROWS).round(3),
        age=np.where(random.permutation(row) < 40, -999, random.integers(18, 80, ROWS)),
        plan=np.where(row % 2, "monthly", "yearly"),
        **{name: make(leaves) for name, make in more.items()},
        churn=np.where(leaves, "yes", "no"),
    )


@pytest.fixture
def view(ui, tmp_path):
    ui.open(tmp_path / "customers.csv", customers())
    ui.press("Columns")
    return ui.stage


def names(view):
    return [view.list.line(place).name for place in range(len(view.list.order))]


def line(view, name):
    return view.list.line(names(view).index(name))


def cell(view, name, which):
    return view.list.layout_of(names(view).index(name)).cell(which).center()


def follow(ui, name, text):
    (link,) = [link for link in ui.stage.list.links(names(ui.stage).index(name)) if link.text == text]
    ui.click(ui.stage.list, link.rect.center())


def from_menu(ui, name, *texts):
    ui.click(ui.stage.list, cell(ui.stage, name, Cell.READING))
    ui.choose(QApplication.activePopupWidget(), *texts)


def test_each_column_has_its_reading_its_highest_block_and_what_it_explains(ui, view):
    def entropy(p):
        return -p * math.log2(p) - (1 - p) * math.log2(1 - p)

    assert (names(view)[:2], names(view)[-1]) == (["churn", "plan"], "customer_id")
    removed = 1 - (entropy(0.6) + entropy(0.1)) / 2 / entropy(0.35)
    assert removed - 0.003 < float(line(view, "plan").explains[:-1]) / 100 < removed
    expected = {"churn = yes in 35.0% of 400 rows.", "monthly:", "60%", "2 categories", "number · 18 to 79", "10%"}
    assert expected | {"the target (a guess)", "identifier", "could be chance"} <= set(ui.texts())
    assert not ui.desk.features.isVisible()
    plot = view.list.layout_of(1).plot
    assert view.list.tip_at(QPointF(plot.right() - 5, plot.center().y())) == "yearly: 10%, in 200 rows (50.0% of all)"


def test_a_click_or_enter_puts_a_column_on_the_strip(ui, view):
    ui.click(view.list, cell(view, "noise", Cell.SKYLINE))
    assert (ui.session.view.stage, ui.analysis.column.name) == (Stage.STRIP, "noise")
    ui.keys("6", "Home", "Down", "Return")
    assert (ui.session.view.stage, ui.analysis.column.name) == (Stage.STRIP, "plan")


def test_a_note_leads_to_the_doubt_and_one_click_mends_it(ui, tmp_path):
    ui.open(tmp_path / "customers.csv", customers())
    assert ui.shows("Check how 1 column was read: “age”.")
    assert not ui.shows("-999")
    ui.press("Show")
    assert (names(ui.stage), ui.shows("-999")) == (["age", "customer_id"], True)
    follow(ui, "age", "Keep as a value")
    assert (line(ui.stage, "age").blank, line(ui.stage, "age").reading) == ("", "number · −999 to 79")
    ui.keys("Ctrl+Z")
    ui.press("Show all columns")
    assert (line(ui.stage, "age").blank, len(names(ui.stage))) == ("10%", 5)


def test_a_leak_is_flagged_on_its_row(ui, tmp_path):
    ui.open(tmp_path / "customers.csv", customers(refund=lambda leaves: leaves * 5))
    ui.keys("6")
    follow(ui, "refund", "Ignore it")
    assert (names(ui.stage)[-1], line(ui.stage, "refund").role) == ("refund", "ignored")


def test_a_column_that_only_one_class_has_is_a_leak(ui, tmp_path):
    ui.open(
        tmp_path / "customers.csv",
        customers(exit_fee=lambda leaves: np.where(leaves, (np.arange(ROWS) * 1.5).astype(str), "")),
    )
    ui.keys("6")
    fee = line(ui.stage, "exit_fee")
    assert (fee.highest_label, fee.highest_figure) == ("not blank", "100%")
    assert str(fee.remarks[0].text).startswith("Possible leak")


def test_a_surveys_weight_is_offered_as_one_and_a_bodys_is_not(ui, tmp_path):
    ui.open(tmp_path / "bodies.csv", customers(weight=lambda leaves: 60 + np.arange(ROWS) % 40))
    ui.keys("6")
    assert line(ui.stage, "weight").remarks == ()
    ui.open(tmp_path / "survey.csv", customers(weight=lambda leaves: 1.5 ** (np.arange(ROWS) % 20)))
    ui.keys("6")
    follow(ui, "weight", "Use as the weight")
    assert ui.shows("of the weight of 400 rows.")
    assert line(ui.stage, "weight").remarks == ()


def test_a_constant_is_not_said_to_be_chance(ui, tmp_path):
    ui.open(tmp_path / "customers.csv", customers(country=lambda leaves: ["CH"] * ROWS))
    ui.keys("6")
    assert [line(ui.stage, name).could_be_chance for name in ("country", "noise")] == [False, True]
    assert [line(ui.stage, name).is_dull for name in ("country", "noise", "plan")] == [True, True, False]


def test_the_columns_are_searched_and_sorted(ui, view):
    def sort(by):
        ui.click(view.headings, view.headings.line_layout.cell(by).center())
        return names(view)

    assert sort(Cell.NAME) == ["age", "churn", "customer_id", "noise", "plan"] == sort(Cell.NAME)[::-1]
    assert (sort(Cell.BLANK)[0], sort(Cell.HIGHEST)[0]) == ("age", "plan")
    assert sort(Cell.SKYLINE) == ["customer_id", "noise", "age", "plan", "churn"]
    ui.keys("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "N")
    assert names(view) == ["noise", "plan", "churn"]
    QTest.keyClicks(QApplication.focusWidget(), "h")
    assert (ui.shows("No column has such a name."), ui.session.sandbox.hidden) == (True, False)


@pytest.mark.parametrize(
    ("entry", "role"),
    [
        ("Use as the weight", "weighs the rows"),
        ("Use as the group", "groups the rows"),
        ("Use as the time", "time column"),
    ],
)
def test_a_role_is_given_and_taken_away_on_the_row(ui, view, entry, role):
    from_menu(ui, "noise", entry)
    assert line(view, "noise").role == role
    from_menu(ui, "noise", entry)
    assert (line(view, "noise").role, line(view, "noise").is_feature, ui.errors) == ("", True, [])


def test_a_kind_and_a_blank_value_are_set_on_the_row(ui, view, monkeypatch):
    from_menu(ui, "plan", "Treat a value as blank", "yearly")
    assert line(view, "plan").blank == "50%"
    from_menu(ui, "plan", "Treat a value as blank", "yearly")
    assert line(view, "plan").blank == ""
    for typed in ("18.0", "7"):
        monkeypatch.setattr(dialogs, "ask_text", lambda *_arguments, typed=typed: typed)
        from_menu(ui, "age", "Treat a value as blank", "Another value")
    assert (line(view, "age").reading, ui.errors) == ("number · 19 to 79", ["No cell of “age” holds “7”."])
    from_menu(ui, "age", "Categorical")
    assert ui.session.sandbox.table.columns[2].kind is Kind.CATEGORICAL


def unnamed(count):
    random = np.random.default_rng(1)
    return text_of(**{f"fruit{i}": random.choice(list("abc"), 120) for i in range(count)})


def test_a_doubtful_target_is_asked_about_until_it_is_answered(ui, tmp_path):
    ui.open(tmp_path / "survey.csv", unnamed(4), to_strip=False)
    assert (ui.session.view.stage, ui.shows("“fruit3” is only a guess.")) == (Stage.COLUMNS, True)
    ui.press("fruit0")
    assert (names(ui.stage)[0], ui.stage.question.isVisible()) == ("fruit0", False)
    ui.keys("Ctrl+Z")
    ui.press("Keep fruit3")
    assert (names(ui.stage)[0], ui.stage.question.isVisible()) == ("fruit3", False)


def test_another_target_is_chosen_in_the_view_and_the_window_goes_back(ui, tmp_path):
    ui.open(tmp_path / "survey.csv", unnamed(30))
    ui.keys("2")
    ui.choose(ui.desk.toolbar.target_button.menu(), "Another column")
    ui.stage.search.find("fruit17")
    follow(ui, "fruit17", "Use as the target")
    assert (ui.session.view.stage, ui.session.sandbox.target.column) == (Stage.TREE, 17)


def test_hidden_answers_stay_hidden(ui, view):
    figure = line(view, "plan").explains
    ui.session.edit(toggle_hiding)
    assert not {figure, "monthly:"} & set(ui.texts())
    assert names(view)[1:] == ["customer_id", "noise", "age", "plan"]


def test_one_export_has_every_columns_bins_and_weight_of_evidence(tmp_path, qapp, capsys):
    (source := tmp_path / "customers.csv").write_text(customers())
    for name in ("bins.csv", "bins.svg"):
        assert main([str(source), "--content", "columns", "--export", str(tmp_path / name)]) == 0
    rows = list(csv.DictReader((tmp_path / "bins.csv").read_text(encoding="utf-8-sig").splitlines()))
    monthly = next(row for row in rows if row["Block"] == "plan = monthly")
    woe, other_woe = math.log(80 / 260 / (120 / 140)), math.log(180 / 260 / (20 / 140))
    assert float(monthly["WoE: ln(non-event share / event share)"]) == pytest.approx(woe)
    assert float(monthly["Information value of the column"]) == pytest.approx(
        (80 / 260 - 120 / 140) * (woe - other_woe)
    )
    for name in ("plan", "age", "noise", "customer_id"):
        assert sum(float(row["Rows"]) for row in rows if row["Column"] == name) == ROWS
    assert (rows[0]["Column"], "age is blank" in [row["Block"] for row in rows]) == ("plan", True)
    assert "monthly:" in (tmp_path / "bins.svg").read_text(encoding="utf-8")
    assert main([str(source), "--content", "columns", "--report", "text"]) == 0
    assert capsys.readouterr().out.startswith("plan explains 2")


def test_a_search_for_the_target_ends_when_it_is_chosen(ui, view):
    assert line(view, "churn").role == "the target (a guess)"
    view.search.find("pla")
    from_menu(ui, "plan", "Use as the target")
    assert (len(names(ui.stage)), line(ui.stage, "plan").role) == (5, "the target")


def test_the_readings_follow_the_filter(ui, view, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "age >= 60 and plan = monthly")
    ui.choose(ui.desk.toolbar.rows_button.menu(), "Only rows where")
    assert [line(view, name).reading for name in ("age", "plan")] == ["number · 60 to 79", "1 category"]


def test_many_small_categories_of_a_short_table_keep_their_bars(ui, tmp_path):
    state = np.arange(30).repeat(7)
    ui.open(tmp_path / "states.csv", text_of(crop=[f"c{i}" for i in state], price=state * 10 + np.arange(210) % 7))
    ui.keys("6")
    assert len(line(ui.stage, "crop").skyline.bars) == 30


def test_shake_brings_the_importances_in_and_esc_takes_them_away(ui, view):
    assert not ui.shows("Importance")
    ui.press("Shake")
    assert (line(view, "noise").importance, line(view, "customer_id").importance) == ("–", "")
    assert float(line(view, "plan").importance.rstrip("%")) > 80
    assert line(view, "plan").importance in ui.texts()
    ui.click(view.headings, view.headings.line_layout.cell(Cell.IMPORTANCE).center())
    assert names(view)[0] == "plan"
    ui.keys("Escape")
    assert (ui.shows("Importance"), names(view)[0]) == (False, "churn")


def test_a_target_that_is_kept_is_no_longer_called_a_guess(ui, view):
    ui.session.part(TargetQuestion).ask()
    ui.settle()
    ui.click(view.question.keep, view.question.keep.rect().center())
    assert line(ui.stage, "churn").role == "the target"
