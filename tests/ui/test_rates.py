import csv
import io
import random
from itertools import pairwise

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox

from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.edits.cut_edits import set_cuts

BLANKS = "kind,bad\n" + "".join(
    f"{x},yes\n" * yes + f"{x},no\n" * no for x, yes, no in (("a", 2, 12), ("b", 6, 6), ("", 2, 2))
)


def loans(rows=400, risk=1.0):
    pick = random.Random(4)
    debts = [pick.randrange(300) for _ in range(rows)]
    return "debt,bad\n" + "".join(f"{x},{'yes' if pick.random() < risk * (0.1 + x / 600) else 'no'}\n" for x in debts)


def side(ui):
    return ui.desk.sides["strip"]


def tick(ui, text):
    (box,) = [box for box in side(ui).findChildren(QCheckBox) if box.text() == text and box.isVisible()]
    ui.click(box, QPointF(8, box.height() / 2))


def click_bins(ui, count):
    plot = side(ui).best_k.plot
    ui.click(plot, plot.point_at(count - 1))


def pasted(ui):
    ui.press("Copy")
    return list(csv.reader(io.StringIO(QApplication.clipboard().text()), "excel-tab"))


def test_study_opens_on_the_working_and_explore_on_the_rates(ui, tmp_path):
    assert (ui.shows("Before the split"), ui.shows("95% interval")) == (True, False)
    ui.open(tmp_path / "t.csv", BLANKS)
    ui.press("Explore")
    assert {"Rate of bad = yes", "33.3%", "14.3%", "4.0–39.9%", "0.43×", "blank"} <= set(ui.texts(side(ui)))
    tick(ui, "Weight of evidence")
    assert {"1.099", "−0.693", "Information value 0.7167"} <= set(ui.texts(side(ui)))
    ui.keys("W")
    assert (ui.shows("Before the split"), ui.shows("95% interval")) == (True, False)


def test_hidden_answers_hide_the_rates(ui, tmp_path):
    ui.open(tmp_path / "t.csv", BLANKS)
    ui.press("Explore")
    tick(ui, "Weight of evidence")
    ui.keys("H")
    assert not any(ui.shows(answer) for answer in ("14.3%", "33.3%", "1.099", "0.7167"))


def test_the_table_follows_a_drag_and_shares_the_highlight(ui, tmp_path):
    ui.open(tmp_path / "t.csv", loans())
    ui.hold(ui.stage, ui.at(ui.analysis.cuts[0], low=True))
    ui.hover(ui.stage, ui.at(50, low=True))
    (cut,) = ui.analysis.cuts
    below = [line.endswith("yes") for line in loans().split()[1:] if int(line.split(",")[0]) <= cut]
    assert (abs(cut - 50) < 2, f"{sum(below) / len(below):.1%}" in ui.texts(side(ui))) == (True, True)
    ui.release(ui.stage, ui.at(50, low=True))
    table = side(ui).rates.table
    ui.hover(table, table.rect_of(1).center())
    assert ui.stage.figure.highlighted == 1


def test_five_bins_of_a_least_size_go_into_a_spreadsheet(ui, tmp_path, dialog):
    ui.open(tmp_path / "t.csv", loans())
    ui.press("Best bins…")
    field = side(ui).best_k.least
    ui.click(field, field.rect().center())
    QTest.keyClicks(field, "10%")  # and no Enter
    click_bins(ui, 5)
    tick(ui, "Weight of evidence")
    heading, *bins, total = rows = pasted(ui)
    assert (len(bins), heading[8][:3], total[:2]) == (5, "WoE", ["All rows", "400"])
    assert min(float(row[2]) for row in bins) >= 0.1
    dialog.path = tmp_path / "bins.csv"
    ui.press("Save CSV…")
    assert list(csv.reader(dialog.path.read_text("utf-8-sig").splitlines())) == rows


def test_a_steady_trend_is_one_step_of_undo(ui, tmp_path):
    def rises():
        return all(float(a[4]) < float(b[4]) for a, b in pairwise(pasted(ui)[1:-1]))

    ui.open(tmp_path / "t.csv", loans())
    ui.keys("K")
    click_bins(ui, 6)
    assert not rises()
    tick(ui, "Keep the rate rising or falling")
    assert (rises(), ui.analysis.block_count) == (True, 6)
    assert not ui.shows("short of the best")
    ui.keys("Ctrl+Z")
    box = side(ui).best_k
    assert (rises(), ui.analysis.block_count, box.isVisible(), box.monotone.isChecked()) == (False, 6, True, False)


@pytest.mark.parametrize(("typed", "cause"), [("lots", "not a valid minimum leaf size"), ("70%", "leave no split")])
def test_an_unusable_least_size_is_refused(ui, tmp_path, typed, cause):
    ui.open(tmp_path / "t.csv", loans())
    ui.keys("K")
    before, field = ui.session.sandbox, side(ui).best_k.least
    ui.click(field, field.rect().center())
    ui.type(typed)
    assert (cause in ui.errors[0], ui.session.sandbox) == (True, before)


def test_rates_are_never_saved_over_the_table(ui, tmp_path, dialog):
    dialog.path = tmp_path / "t.csv"
    ui.open(dialog.path, BLANKS)
    ui.press("Explore")
    ui.press("Save CSV…")
    assert (len(ui.errors), dialog.path.read_text()) == (1, BLANKS)


def test_a_double_click_on_a_mark_of_a_file_adds_a_cut_and_flips_nothing(ui, tmp_path):
    ui.open(tmp_path / "t.csv", loans(rows=12))
    sums, cuts = ui.analysis.node_data.sums.tolist(), len(ui.analysis.cuts)
    ui.double_click(ui.stage, ui.mark(int(ui.analysis.column.values.argmax())))
    assert (ui.analysis.node_data.sums.tolist(), len(ui.analysis.cuts)) == (sums, cuts + 1)


def test_the_table_shows_a_number_without_its_rounding_noise(ui, tmp_path):
    ui.open(tmp_path / "t.csv", "x,bad\n17.299999999999997,yes\n2.9000000000000004,no\n0.1234567890123456,no\n")
    model = ui.desk.table.model()
    assert [model.index(row, 1).data() for row in range(3)] == ["17.3", "2.9", "0.1234567890123456"]


@pytest.mark.parametrize("count", [3, 12, 30])
def test_every_block_shows_its_rate_however_narrow(ui, tmp_path, count):
    ui.open(tmp_path / "t.csv", loans())
    ui.session.edit(set_cuts, [2.5 + 3 * i for i in range(count)])
    texts, cards = ui.texts(ui.desk.stage), ui.stage.figure.cards
    for (card, _rect), (others, events) in zip(cards, ui.analysis.scored.blocks, strict=True):
        assert card.heading in texts
        if events + others:
            assert float(card.heading.rstrip("%")) == pytest.approx(100 * events / (events + others), abs=0.5)
    assert not any(a.intersects(b) for (_, a), (_, b) in pairwise(cards))
    assert "bad" in texts


def test_the_rate_of_a_rare_class_is_drawn_where_it_gathers(ui, tmp_path):
    ui.open(tmp_path / "t.csv", "x,bad\n" + "".join(f"{x / 7},{int(x >= 3600 and x % 10 == 0)}\n" for x in range(4000)))
    assert ui.shows("each class to its own scale")
    lane = ui.stage.figure.frame.rate_lane
    assert (lane.rates[0], lane.rates[-1], lane.top) == (0, pytest.approx(0.1, abs=0.02), 0.2)


def test_the_rate_jumps_where_a_run_of_one_kind_ends(ui, tmp_path):
    ui.open(tmp_path / "t.csv", "refund,bad\n" + "0,no\n" * 960 + "".join(f"{5 + 10 * x},yes\n" for x in range(40)))
    frame = ui.stage.figure.frame
    lane = frame.rate_lane
    assert lane.xs[lane.rates == 1][[0, -1]] == pytest.approx(frame.axis.xs(np.array([5.0, 395.0])))


@pytest.mark.parametrize(("risk", "warned"), [(lambda x: 0.4, True), (lambda x: x / 400, False)])
def test_the_rates_of_noise_come_with_a_warning(ui, tmp_path, risk, warned):
    pick = random.Random(1)
    ui.open(tmp_path / "t.csv", "x,bad\n" + "".join(f"{x / 7},{int(pick.random() < risk(x))}\n" for x in range(400)))
    ui.texts()  # painting asks for it
    assert ui.shows("These differences could be chance") == warned


def test_the_level_of_chance_is_drawn_for_one_cut_only(ui, tmp_path):
    assert not ui.shows("chance reaches")
    ui.open(tmp_path / "t.csv", loans())
    ui.texts()  # painting asks for it
    assert ui.shows(f"chance reaches {chance_of(ui.session.sandbox)[0].level:.4f}")
    ui.keys("N")
    assert not ui.shows("chance reaches")
