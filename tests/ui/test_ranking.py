"""Where chance ends, leaks, informative blanks and pairs, in the list of features."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

from entropy_gui._sandbox.edits.setting_edits import set_score
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._ui.views.ranking.picture import ranking_picture

ROWS = 400


@pytest.fixture
def random():
    return np.random.default_rng(3)


@pytest.fixture
def show(ui, tmp_path):
    def open_table(**columns):
        lines = [columns, *zip(*columns.values(), strict=True)]
        ui.open(tmp_path / "table.csv", "".join(",".join(map(str, line)) + "\n" for line in lines))
        return ui.desk.features

    return open_table


def words(yes):
    return np.where(yes, "yes", "no")


def follow(ui, listed, row, text):
    (link,) = [link for link in listed.links(row) if link.text == text]
    ui.click(listed, link.rect.center())


def hover_text(panel, row):
    return panel.model.index(row).data(Qt.ItemDataRole.ToolTipRole)


def picture_texts(ui):
    ui._painted = []
    ranking_picture(ui.analysis, ui.session.view, False).image()
    return ui._painted


def test_noise_with_many_values_comes_last_in_explore_and_is_greyed_in_study(ui, show, random):
    real = random.random(ROWS) < 0.5
    agent = [f"A{code}" for code in random.integers(60, size=ROWS)]
    bought = words(random.random(ROWS) < 0.36 + 0.28 * real)
    panel = show(noise=random.random(ROWS).round(3), agent=agent, member=words(real), bought=bought)
    first, *others = panel.model.rows
    assert (first.name, first.figure.endswith("%"), max(row.share for row in others) < 0.3) == ("member", True, True)
    assert {"explains", first.figure} <= {*ui.texts(panel), panel._measure.text()}
    assert first.figure in picture_texts(ui)

    ui.session.set_view(mode=Mode.STUDY, chance=True)
    assert [(row.name, row.greyed) for row in panel.model.rows] == [("agent", True), ("member", False), ("noise", True)]
    for texts in (ui.texts(panel), picture_texts(ui)):
        assert "60 values: could be chance" in texts
        assert "could be chance ↓" in texts
    assert [row.name for row in panel.model.rows if row.line_above] == ["noise"]
    assert "Could be chance" in hover_text(panel, 0)
    assert "p = 0." in hover_text(panel, 0)
    assert "Beats chance" in hover_text(panel, 1)

    ui.keys("H")
    assert not any("chance" in text for text in [*ui.texts(panel), *picture_texts(ui), hover_text(panel, 0)])
    ui.keys("H")
    ui.command("Show where chance ends")
    assert not any(row.greyed for row in panel.model.rows)


def test_a_strip_to_play_with_is_judged_only_on_request(ui):
    assert not ui.shows("No feature beats chance")
    ui.command("Show where chance ends")
    assert ui.shows("No feature beats chance")


def test_one_click_ignores_a_leak_and_moves_on_to_the_next_best(ui, show, random):
    amount = random.random(ROWS).round(3)
    fraud = random.random(ROWS) < amount
    panel = show(
        noise=random.random(ROWS).round(3), amount=amount, refund=fraud * amount.round(1) + fraud, fraud=words(fraud)
    )
    assert "Possible leak" in ui.texts(panel)
    assert "known before the outcome" in hover_text(panel, 0)
    follow(ui, panel.list, 0, "Ignore")
    assert [row.name for row in panel.model.rows] == ["amount", "noise"]
    assert ui.analysis.data.name_of(ui.analysis.feature) == "amount"
    assert ui.shows("“refund” is ignored now")
    ui.keys("Ctrl+Z")
    ui.choose(ui.right_click(panel.list, panel.list.visualRect(panel.model.index(0)).center()), "Ignore this possible")
    assert len(panel.model.rows) == 2


def test_one_click_gives_telling_blanks_a_block(ui, show, random):
    blank = random.random(ROWS) < 0.3
    income = np.where(blank, "", random.integers(100, size=ROWS).astype(str))
    panel = show(
        income=income, age=random.integers(20, 70, ROWS), default=words(random.random(ROWS) < 0.1 + 0.6 * blank)
    )
    assert "Only blanks beat chance" in ui.texts(panel)
    follow(ui, panel.list, panel.model.features.index(0), "Use them")
    assert ui.session.sandbox.blanks is Blanks.OWN
    assert (panel.model.rows[0].name, panel.model.rows[0].greyed) == ("income", False)
    assert "Blanks matter" not in ui.texts(panel)


def test_a_pair_opens_its_plane_and_grows_its_tree(ui, show, random):
    a, b, noise = random.random((3, ROWS)).round(2)
    panel = show(noise=noise, a=a, b=b, passed=words((a > 0.5) ^ (b > 0.5)))
    for texts in (ui.texts(panel), picture_texts(ui)):
        assert "Only pairs beat chance ↓" in texts
        assert {"a + b", "b + a"} & {*texts}
    follow(ui, panel.pairs.list, 0, "Plane")
    assert ui.session.view.stage is Stage.PLANE
    assert {ui.analysis.feature, ui.session.view.against} == {1, 2}
    ui.keys("1")
    follow(ui, panel.pairs.list, 0, "Grow tree")
    assert ui.session.view.stage is Stage.TREE
    assert (len(ui.session.tree.value.leaves), ui.session.tree.value.training.accuracy) == (4, 1)
    ui.keys("Ctrl+Z")
    assert ui.session.sandbox.root.split is None


def test_the_ranking_comes_first_and_no_shuffling_goes_on_during_a_drag(ui, show, random):
    x = random.random(ROWS).round(2)
    panel = show(x=x, noise=random.random(ROWS).round(2), y=words(random.random(ROWS) < x))
    ui.session.edit(set_score, "gini")
    ui.session.begin_gesture()
    ui.session.publish()
    ui.settle()
    assert [row.figure != "…" and row.chance is None for row in panel.model.rows] == [True, True]
    ui.session.end_gesture()
    ui.settle()
    assert [row.greyed for row in panel.model.rows] == [False, True]
