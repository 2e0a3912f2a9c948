import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt

from tests.samples import MARKUP, MIXED


def test_everything_follows_during_a_drag_and_one_drag_is_one_step(ui):
    assert {"0.2365", "A", "B", "C"} <= set(ui.texts())
    ui.hold(ui.stage, ui.at(8.5))
    ui.hover(ui.stage, ui.at(6.5))
    assert ui.desk.sides["strip"].headline.number == "0.0000"
    ui.hover(ui.stage, ui.at(3.5))
    assert {"0.3958", "H = 0.8631", "3/10 × 0 + 7/10 × 0.8631", "This is the best cut."} <= set(ui.texts())
    assert {"≤ 3.5", "> 3.5"} <= set(ui.texts(ui.desk.table))
    ui.release(ui.stage, ui.at(3.5))
    ui.keys("Ctrl+Z")
    assert (ui.analysis.cuts, ui.session.document.history.past) == ((8.5,), [])
    ui.keys("Ctrl+Y")
    assert ui.analysis.cuts == (3.5,)


def test_escape_takes_a_drag_back(ui):
    ui.hold(ui.stage, ui.at(8.5))
    ui.hover(ui.stage, ui.at(2.5))
    ui.keys("Esc")
    ui.release(ui.stage, ui.at(2.5))
    assert (ui.analysis.cuts, ui.session.document.history.past) == ((8.5,), [])


def test_cuts_are_added_typed_stepped_and_removed(ui):
    ui.double_click(ui.stage, ui.at(2.5, low=True))
    assert (ui.analysis.cuts, ui.shows("if the selected cut moves")) == ((8.5, 2.5), True)
    ui.keys("V")
    ui.type("4.123456")
    assert ui.shows("≤ 4.123456")
    for key, cut in (("Right", 5.5), ("Shift+Right", 6.5), ("Shift+Left", 3.5), ("Left", 2.5), ("B", 3.5)):
        ui.keys(key)
        assert ui.analysis.cuts == (8.5, cut)
    ui.keys("C", "Del")
    assert ui.analysis.cuts == (3.5,)
    ui.click(ui.stage, ui.stage.figure.close_rect(0).center())
    assert ui.analysis.cuts == ()
    ui.press("Best cut")
    ui.keys("V")
    ui.type("soon")
    assert (ui.analysis.cuts, "“soon” is not a valid value" in ui.errors[0]) == ((3.5,), True)


def test_the_cards_of_narrow_blocks_do_not_overlap(ui):
    for value in (4.3, 4.5, 4.7, 1.5):
        ui.keys("N", "V")
        ui.type(str(value))
    figure = ui.stage.figure
    for rects in ([rect for _card, rect in figure.cards], list(figure.pills.values())):
        assert len(rects) >= 5
        assert not any(a.intersects(b) for i, a in enumerate(rects) for b in rects[:i])


def test_marks_are_dragged_flipped_added_and_deleted(ui):
    ui.drag(ui.stage, ui.mark(6), ui.at(2))
    assert ui.analysis.column.values[6] == 2
    assert (ui.mark(6).x(), ui.mark(6).y() != ui.mark(1).y()) == (ui.mark(1).x(), True)
    ui.double_click(ui.stage, ui.mark(0))
    assert list(ui.analysis.node_data.sums) == [6, 4]
    ui.keys("Del", "A")
    ui.click(ui.stage, ui.at(7))
    assert (list(ui.analysis.node_data.sums), ui.analysis.column.values[10]) == ([5, 5], 7)
    ui.keys("Esc", *["Ctrl+Z"] * 4)
    assert ui.session.sandbox == ui.session.document.kept


def test_new_strips(ui):
    ui.keys("Ctrl+T")
    assert ui.analysis.node_data.size == 5
    ui.keys("Ctrl+N")
    assert ui.analysis.node_data.size >= 9
    ui.menu("File", "Examples", "Blank strip")
    assert ui.shows("No marks yet")
    ui.click(ui.stage, ui.at(2))
    ui.keys("A")
    ui.click(ui.stage, ui.at(8))
    assert ui.desk.sides["strip"].headline.number == "1.0000"


def test_edits_to_a_table_are_flagged_what_ifs(ui, tmp_path):
    ui.open(tmp_path / "t.csv", MIXED)
    ui.double_click(ui.stage, ui.mark(0))
    assert not ui.session.sandbox.edits.cells
    ui.click(ui.stage, ui.mark(1))
    ui.keys("F")
    assert ui.shows("What-if: 1 row edited")
    ui.press("Revert")
    assert (ui.shows("What-if"), ui.session.sandbox.edits.cells, (tmp_path / "t.csv").read_text()) == (
        False,
        (),
        MIXED,
    )


def test_density_gives_way_to_marks_on_zooming_in(ui, tmp_path):
    values = np.random.default_rng(0).lognormal(size=5000)
    ui.open(tmp_path / "t.csv", "x,c\n" + "".join(f"{x},{'ab'[int(x * 3) % 2]}\n" for x in values))
    score = ui.analysis.scored.value
    assert ui.stage.figure.frame.marks is None
    ui.command("Even spacing")
    assert ui.at(np.median(values)).x() == pytest.approx(ui.stage.figure.frame.plot.center().x(), abs=1)
    ui.scroll(ui.stage, ui.at(2), 14)
    marks, zoom = ui.stage.figure.frame.marks, ui.session.view.zoom
    apart = np.maximum(abs(marks.xs[:, None] - marks.xs), abs(marks.ys[:, None] - marks.ys)) >= marks.pitch - 1e-6
    assert (len(marks.rows) > 10, (~apart).sum(), ui.analysis.scored.value) == (True, len(marks.rows), score)
    ui.drag(ui.stage, ui.at(2, low=True), ui.at(2, low=True) + QPointF(-80, 0))
    assert ui.session.view.zoom[0] > zoom[0]
    ui.press("Fit")
    assert ui.session.view.zoom == (0, 1)


def test_values_are_dragged_into_order_and_into_groups(ui):
    def blocks():
        return [ui.analysis.block_text(block) for block in range(ui.analysis.block_count)]

    def chip(place):
        return ui.stage.figure.frame.chips[place].rect.center()

    ui.menu("File", "Examples", "Zhou", "Watermelon 3.0")
    assert blocks() == ["blurry", "clear", "slightly blurry"]
    ui.drag(ui.stage, chip(1), ui.at(-0.48))
    assert blocks() == ["clear", "blurry", "slightly blurry"]
    ui.drag(ui.stage, chip(2), chip(0))
    assert blocks() == ["clear, slightly blurry", "blurry"]
    ui.press("Best two groups")
    assert (blocks(), ui.shows("was exact")) == (["blurry, slightly blurry", "clear"], True)
    ui.keys("U", "Right", "Shift+Right", "J")
    assert blocks() == ["clear", "blurry, slightly blurry"]


def test_hovering_a_line_of_the_working_lights_its_block(ui):
    steps = ui.desk.sides["strip"].working.steps
    ui.hover(steps, steps.rect_of(2).center())
    assert ui.stage.figure.highlighted == 1


def test_each_feature_remembers_its_cuts(ui, tmp_path):
    ui.open(tmp_path / "t.csv", MIXED)
    ui.keys("V")
    ui.type("2.2")
    ui.click_feature("same")
    assert ui.shows("Every row has the same value")
    ui.click_feature("when")
    ui.keys("V")
    ui.type("2024-03-09")
    assert ui.shows("≤ 2024-03-09")
    ui.click_feature("size")
    assert (ui.analysis.cuts, ui.shows("blank: stays"), ui.shows("identifier")) == ((2.2,), True, True)


def test_the_table_sorts_and_shares_its_selection(ui):
    header = ui.desk.table.horizontalHeader()
    for _click in range(2):
        ui.click(header, QPointF(header.sectionViewportPosition(1) + 20, 10))
    ui.click_row(0)
    ui.click_row(2, Qt.KeyboardModifier.ShiftModifier)
    assert list(ui.session.selection.rows) == [7, 8, 9]
    ui.click(ui.stage, ui.mark(0))
    assert (list(ui.session.selection.rows), ui.desk.table.currentIndex().row()) == ([0], 9)
    ui.drag(ui.stage, ui.at(3.6, low=True), ui.at(6.4, low=True), Qt.KeyboardModifier.ShiftModifier)
    assert ui.shows("3 selected")


def test_the_users_text_is_shown_as_written(ui, tmp_path):
    ui.open(tmp_path / "t.csv", MARKUP)
    ui.click_feature("<u>Q&A</u>")
    assert {"<u>Q&A</u>", "<s>x</s>", "<=9K: 3", "{n}_% $"} <= set(ui.texts())
    ui.choose(ui.desk.toolbar.target_button.menu(), "<u>Q&&A</u>")
    assert ui.analysis.data.classes.names == ("<s>x</s>", "y & z", "西瓜")


def test_several_cuts_and_other_scores(ui):
    ui.menu("File", "Examples", "Strips", "Greedy")
    ui.keys("K")
    assert (ui.analysis.cuts, ui.shows("0.3060"), ui.shows("was exact")) == ((2.5, 4.5), True, True)
    plot = ui.desk.sides["strip"].best_k.plot
    ui.click(plot, plot.point_at(5))
    assert len(ui.analysis.cuts) == 5
    ui.keys("M")
    assert (ui.analysis.cuts, ui.shows("MDL accepts no cut")) == ((), True)
    ui.menu("Cuts", "Score", "Gain ratio")
    ui.keys("B", "K")
    assert (ui.shows("Split information"), "gain ratio" in ui.errors[0]) == (True, True)
    ui.menu("Cuts", "Score", "Gini")
    assert ui.shows("1 − (4/7)² − (3/7)²")


def test_the_blanks_keep_their_card_when_the_only_cut_goes(ui, tmp_path):
    ui.open(tmp_path / "t.csv", MIXED)
    ui.texts()
    ui.keys("Del")
    assert ui.shows("blank: stays")
    assert [card.block for card, _rect in ui.stage.figure.cards] == [0, 1]
