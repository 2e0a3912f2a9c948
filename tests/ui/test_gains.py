"""The gains curve beside the tree, and the choice of rows that its figures are measured on."""

from PySide6.QtWidgets import QApplication

from entropy_gui._ui.views.tree.lit_leaves import LitLeaves
from entropy_gui._ui.widgets import dialogs
from tests.grouped_tables import customers, rare_response, sales


def right_size(ui, folder, frame):
    ui.open(folder / "table.csv", frame.to_csv(index=False))
    ui.keys("Z")
    return ui.desk.sides["tree"]


def lit(ui):
    return ui.session.part(LitLeaves).among(ui.stage.figure.entries)


def test_the_best_tenth_of_a_rare_response_is_the_headline_and_is_copied(ui, tmp_path):
    panel = right_size(ui, tmp_path, rare_response())
    assert 50 <= int(panel.headline.number.rstrip("%")) <= 62
    assert ui.shows("among the 10% of rows") or ui.shows("among the 9.")
    assert (sum("AUC" in text for text in ui.texts()), ui.shows("No better than")) == (1, False)
    panel.gains.copy.click()
    assert QApplication.clipboard().text().startswith("visits > 0.9")


def test_the_line_lights_more_leaves_as_it_is_dragged_and_is_no_step_of_undo(ui, tmp_path):
    ui.open(tmp_path / "table.csv", rare_response().to_csv(index=False))
    ui.keys("G", "G", "G", "2")
    panel, steps = ui.desk.sides["tree"], len(ui.session.document.history.past)
    ui.press("Gains")
    curve = panel.gains.curve
    ui.drag(curve, curve.point_at(0.5), curve.point_at(0.0))
    few, caught = lit(ui), panel.headline.number
    ui.drag(curve, curve.point_at(0.5), curve.point_at(0.99))
    assert few < lit(ui)
    assert panel.headline.number != caught
    assert len(ui.session.document.history.past) == steps
    ui.press("Node")
    assert not lit(ui)


def test_with_no_split_the_headline_is_the_rate_and_not_an_accuracy(ui, tmp_path):
    ui.open(tmp_path / "table.csv", rare_response().to_csv(index=False))
    ui.keys("2")
    assert float(ui.desk.sides["tree"].headline.number.rstrip("%")) < 10


def test_groups_are_named_beside_the_figure_and_one_click_changes_them(ui, tmp_path):
    panel = right_size(ui, tmp_path, customers(effect=0.5))
    assert ui.shows("Rows with the same customer_id stay together.")
    ui.choose(panel.holdout.menu(), "Keep rows with the same customer_id")
    assert not ui.shows("stay together")
    ui.keys("Ctrl+Z")
    assert ui.shows("stay together")


def test_the_note_on_a_guessed_group_makes_it_a_feature_again(ui, tmp_path):
    ui.open(tmp_path / "table.csv", customers().to_csv(index=False))
    (group,) = ui.analysis.data.structure.labels
    ui.press("Use it as a feature")
    assert group in ui.analysis.data.features


def test_the_way_to_another_table_stays_in_sight_in_a_short_window(ui, tmp_path):
    panel = right_size(ui, tmp_path, rare_response())
    panel.window().resize(1280, 600)
    ui.settle()
    assert panel.apply.visibleRegion().boundingRect() == panel.apply.rect()


def test_later_rows_take_the_headline_and_can_be_held_out(ui, tmp_path, monkeypatch):
    panel = right_size(ui, tmp_path, sales(trend=0.2))
    assert (panel.headline.title, ui.shows("date from 2025-03-11 on")) == ("RMSE on later rows", True)
    monkeypatch.setattr(dialogs, "ask_text", lambda *arguments: arguments[-1])
    ui.choose(panel.holdout.menu(), "Rows from a date on")
    assert len(ui.analysis.data.held_out) == 200
    ui.press("Grow it afresh")
    assert ui.shows("Tested on the 200 rows with date from 2025-03-11 on.")


def test_a_folded_branch_is_lit_for_its_share_of_the_chosen_rows(ui, tmp_path):
    ui.open(tmp_path / "table.csv", rare_response().to_csv(index=False))
    ui.keys("G", "G", "G", "2")
    entries, lit_leaves = ui.stage.figure.entries, ui.session.part(LitLeaves)
    shares = lit_leaves.shares(entries)
    assert shares[0] == sum(entries.weights[entry] for entry in lit(ui)) / entries.weights[0]
    for branch in (1, 2):
        ui.stage.toggle_fold(branch)
    assert not any(map(ui.stage.figure.rect, lit(ui)))
    with_halo = ui.stage.grab().toImage()
    lit_leaves.light(None, frozenset())
    assert ui.stage.grab().toImage() != with_halo


def test_a_forest_stands_beside_the_headline_in_its_measure_and_follows_the_line(ui, tmp_path):
    ui.open(tmp_path / "table.csv", rare_response(rows=1500).to_csv(index=False))
    ui.keys("G", "G", "2")
    panel = ui.desk.sides["tree"]
    before = panel.yardstick.text()
    assert before.startswith("In as many rows, a forest of 3 trees finds")
    assert before.endswith(f"this tree finds {panel.headline.number}.")
    ui.press("Gains")
    ui.drag(panel.gains.curve, panel.gains.curve.point_at(0.5), panel.gains.curve.point_at(0.99))
    assert panel.yardstick.text().partition(";")[0] != before.partition(";")[0]
    ui.press("Study")
    assert not ui.shows("forest")
