"""What a student sees: the number that is asked about, the book's tree, and the book's notation."""

import re

import pytest

import entropy_gui
from entropy_gui._files.request import Request, set_up
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.edits.strips import opening_strip, typed_strip
from entropy_gui._ui.widgets.dialogs import Answer
from tests.ui.test_modes import HOMEWORK, paste
from tests.ui.test_scenes import example

NUMBERED = "level,y\n" + "1,a\n2,b\n3,a\n" * 3


def headline(ui):
    return ui.desk.sides["strip"].headline.number


def test_the_opening_screen_invites_a_drag_and_keeps_the_best_cut_until_then(ui):
    opening, plot = " ".join(ui.texts()), ui.stage.figure.frame.plot
    assert opening.count("Drag") == 1
    assert not re.search(r"0\.3958|short of|Features|Rates|rounded", opening)
    ui.drag(ui.stage, ui.at(8.5, low=True), ui.at(6.5, low=True))
    assert ui.shows("best: 0.3958 at A")
    assert ui.stage.figure.frame.plot.getRect() == pytest.approx(plot.getRect(), abs=1)


def test_the_note_on_rounding_appears_only_where_a_last_digit_differs(ui):
    assert (ui.shows("1.0000 − 0.7635"), ui.shows("shown rounded")) == (True, False)
    example(ui, "tennis")
    assert (ui.shows("0.9403 − 0.6935"), ui.shows("0.2467"), ui.shows("shown rounded")) == (True, True, True)


def test_without_a_cut_the_headline_is_the_entropy_and_one_press_reveals_it(ui):
    ui.window.documents.open_strip("XOOOO")
    ui.keys("Del")
    assert (headline(ui), ui.shows("Entropy"), ui.shows("Weighted by size")) == ("0.7219", True, False)
    ui.keys("F5", "H")
    assert ui.desk.headline.number == "?"
    ui.keys("PgDown")
    assert (ui.desk.headline.number, ui.session.sandbox.hidden) == ("0.7219", False)
    ui.keys("PgUp")
    assert ui.desk.headline.number == "?"


def test_the_main_button_grows_the_five_leaves_of_playtennis(ui):
    example(ui, "tennis")
    ui.keys("2")
    ui.press("Grow the whole tree")
    assert len(ui.session.tree.value.leaves) == 5
    assert not ui.shows("(0%)")


@pytest.mark.parametrize(("answer", "branches"), [(Answer.Yes, 3), (Answer.No, 2), (Answer.Cancel, 0)])
@pytest.mark.parametrize("command", ["Grow the whole tree", "ID3: information gain"])
def test_id3_offers_to_take_1_2_and_3_as_categories(ui, dialog, command, answer, branches):
    paste(ui, NUMBERED)
    dialog.answer = answer
    ui.command(command)
    ui.window.player.leave()
    assert (len(dialog.asked), len(ui.session.sandbox.root.children)) == (1, branches)


def test_a_feature_of_0_and_1_reads_as_equal_to_them(tmp_path, capsys):
    sandbox = set_up(Request(Source(pasted=HOMEWORK), feature="smoker")).sandbox
    analysis = Analysis(sandbox)
    assert [analysis.block_text(block) for block in (0, 1)] == ["= 0", "= 1"]
    assert [analysis.block_text(block, named=True) for block in (0, 1)] == ["smoker = 0", "smoker = 1"]
    (path := tmp_path / "t.csv").write_text("smoker,y\n0,a\n0,a\n1,b\n1,b\n", encoding="utf-8")
    assert entropy_gui.main([str(path), "--grow", "1", "--report", "text", "--content", "rules"]) == 0
    assert "If smoker = 1, then y = b" in capsys.readouterr().out


def test_no_boundary_is_lettered_h():
    analysis = Analysis(typed_strip("XO" * 6))
    assert "".join(map(analysis.letter, analysis.lettered)) == "ABCDEFGIJKL"


def test_a_worked_solution_lists_no_rule_that_can_never_fire(ui, dialog, tmp_path):
    left = tree_edits.enter(tree_edits.split_here(opening_strip()), (0,))
    contradictory = tree_edits.split_here(cut_edits.set_cuts(left, [3.5, 9.5]))
    assert len(contradictory.node.children) == 3
    ui.session.edit(lambda _sandbox: contradictory)
    dialog.path = tmp_path / "solution.html"
    ui.menu("File", "Export", "Worked solution")
    page = dialog.path.read_text(encoding="utf-8")
    assert (page.count("If "), "Otherwise" in page) == (3, False)


def test_weight_of_evidence_is_reached_by_name(ui, tmp_path):
    ui.open(tmp_path / "woe.csv", "group,bad,good\nlow,2,12\nhigh,6,6\n,2,2\n")
    ui.command("Weight of evidence")
    assert ui.shows("0.7167")
