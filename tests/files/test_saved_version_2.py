"""A file that was saved in version 2 of the format keeps its settings and its numbers."""

from pathlib import Path

import pytest

import entropy_gui
from entropy_gui._files import saved
from entropy_gui._i18n import set_language
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import shows_chance
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.mode import MAX_STUDY_ROWS
from entropy_gui._sandbox.state import Limits, Mode, Stage, View, Weight

PATH = Path(__file__).parent / "saved" / "version-2-settings.entropy"


def numbers(sandbox):
    tree = tree_stats_of(sandbox)
    return Analysis(sandbox).scored.value, len(tree.leaves), tree.training.weight, tree.training.result


def test_a_pruned_regression_tree_with_weights_and_shared_blanks():
    sandbox, view = saved.load(PATH)
    assert view == View(Stage.PLANE, against=1, outline=True, rates=True, mode=Mode.EXPLORE)
    assert (sandbox.score, sandbox.blanks, sandbox.weight) == ("variance", "share", Weight(2))
    assert (sandbox.limits, sandbox.whole_tree != sandbox.root) == (Limits(2, two_way=True), True)
    assert Analysis(sandbox).data.held_out.rows.tolist() == [14, 17, 19, 21, 26]
    assert numbers(sandbox) == pytest.approx((247.940972, 6, 24, 1865.548829))


def test_scenes_of_counts_and_of_a_typed_table():
    counted, typed = saved.load_contents(PATH).scenes
    assert [(each.name, each.view.stage) for each in (counted, typed)] == [("Counts 计数", "tree"), ("Typed", "grid")]
    assert (counted.sandbox.weight, Analysis(counted.sandbox).data.event) == (Weight(3, counts=True), 0)
    assert numbers(counted.sandbox) == pytest.approx((0.02688358, 6, 182, 133 / 182))
    assert [" ".join(line) for line in typed.sandbox.table.grid.lines] == ["x y", "1 no", "2 no", "3 yes"]
    assert numbers(typed.sandbox) == pytest.approx((0.9182958, 1, 3, 2 / 3))


def test_short_tables_keep_the_rates_and_the_line_of_chance_that_they_were_saved_with():
    scenes = saved.load_contents(PATH).scenes
    shown = [(shows_rates(each.sandbox, each.view), shows_chance(each.sandbox, each.view)) for each in scenes]
    assert max(each.sandbox.table.row_count for each in scenes) <= MAX_STUDY_ROWS
    assert shown == [(True, True), (True, True)]  # both were saved with neither chosen


def test_a_repeating_id_stays_a_feature_with_its_p_value():
    contents = saved.load_contents(PATH.with_name("version-2-notes.entropy"))
    assert (list(contents.repairs), contents.sandbox.feature) == ([], 0)
    features = entropy_gui.report(PATH.with_name("version-2-notes.entropy"))["features"]
    p_values = {each["name"]: each["p_value"] for each in features}
    assert "customer_id" in p_values
    assert (p_values["country"], p_values["x"]) == (pytest.approx(0.925321), pytest.approx(1.4e-5, rel=0.2))  # shuffled


def test_stored_notes_are_still_translated():
    notes = saved.load(PATH.with_name("version-2-notes.entropy"))[0].table.notes
    set_language("zh")
    assert len(notes) == 3
    assert [str(note.text) for note in notes if str(note.text).endswith(".")] == []
