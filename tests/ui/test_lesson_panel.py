from PySide6.QtWidgets import QInputDialog

from entropy_gui._sandbox.edits.practice_table import practice_table


def controls(ui):
    named = {"Features", "Table", "Tree", "Best cut", "Split here"} & set(ui.texts())
    named |= {"Working"} if ui.desk.sides[ui.session.view.stage].isVisible() else set()
    return named | ({"Score"} if ui.desk.toolbar.score_button.isVisible() else set())


def test_controls_come_as_they_are_introduced_and_all_return_afterwards(ui):
    everything = controls(ui)
    ui.lessons("1.")
    assert (len(everything), controls(ui)) == (6, set())
    ui.keys("Ctrl+L", "Ctrl+L")
    assert controls(ui) == set()
    ui.keys("2")
    assert "Tree" in controls(ui)
    ui.lessons("5.")
    assert controls(ui) == {"Features", "Table"}  # the working waits for the answer
    ui.keys("PgDown")
    assert controls(ui) == {"Features", "Working", "Table"}
    ui.keys("Ctrl+W")
    assert (controls(ui), ui.shows("Next")) == (everything, False)


def test_only_an_answer_of_ones_own_earns_a_tick(ui):
    ui.lessons("2.")
    ui.keys("H")
    ui.type("0.72")
    ui.keys("PgDown", "PgDown")
    assert ui.desk.lesson.steering.outcomes.text().split() == ["○", "○", "·"]
    ui.keys("PgUp")
    ui.type("-4/5*log2(4/5) - 1/5*log2(1/5)")
    assert ui.desk.lesson.steering.outcomes.text().split() == ["✓", "○", "·"]


def test_practice_scores_the_first_try_and_brings_back_a_miss(ui):
    ui.lessons("Practice", "Gini and CART")
    table, right = ui.session.sandbox.table.columns[1].values.tolist(), f"{ui.analysis.scored.after:.2f}"
    for typed, scored in (("9**9**9", False), ("7", True), (right, True)):
        ui.desk.lesson.answer.clear()
        ui.type(typed)
        assert ui.shows("0 of 1 right at the first try · 1 to try again") == scored
    ui.lessons("Practice", "What I missed  (1)")
    assert ui.session.sandbox.table.columns[1].values.tolist() == table
    ui.type(right)
    assert (ui.shows("1 of 2 right"), ui.shows("to try again")) == (True, False)
    ui.press("Finish")
    ui.lessons("Practice", "Clear the score")
    assert (ui.window.player.step, ui.window.preferences.practice_tried) == (None, {})


def test_a_number_opens_its_practice_table_with_the_tree_grown(ui, monkeypatch):
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_arguments: (2024, True))
    ui.lessons("Practice", "Practice table by number")
    opened, dealt = ([c.values.tolist() for c in s.table.columns] for s in (ui.session.sandbox, practice_table(2024)))
    assert (opened, ui.window.windowTitle()) == (dealt, "Practice table 2024 – entropy-gui")
    assert ui.session.sandbox.root.split is not None


def test_the_rates_tab_stays_out_of_a_lesson_until_it_is_asked_for(ui):
    ui.lessons("3.")
    ui.keys("PgDown")
    assert {"Working", "Rates"} & set(ui.texts()) == set()
    ui.command("Rates instead")
    assert "Rates" in ui.texts()
    ui.keys("Ctrl+W")
    assert "Rates" not in ui.texts()


def test_no_best_cut_is_shown_before_a_cut_has_a_score(ui):
    ui.lessons("2.")
    ui.type("0.72")
    assert (ui.shows("0.7219"), ui.shows("best"), ui.shows("gain")) == (True, False, False)


def test_an_entropy_is_not_captioned_with_the_accuracy(ui):
    ui.lessons("6.")
    ui.keys("PgDown", "PgDown")
    assert (ui.shows("Entropy before the sieve"), ui.shows("Always saying")) == (True, False)


def test_a_lesson_that_was_left_does_not_return_with_the_list_of_features(ui):
    ui.lessons("3.")
    ui.keys("Ctrl+W")
    ui.command("PlayTennis")
    assert (ui.shows("Features"), ui.shows("One score for a cut")) == (True, False)
