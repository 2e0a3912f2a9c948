import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import entropy_gui
from entropy_gui._files import saved
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step
from entropy_gui._sandbox.edits.setting_edits import hold_out
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._sandbox.state import Holdout, Stage
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._ui.views.tree.drawing import picture
from entropy_gui._ui.views.tree.drawing.lines import LeafList, TreeOutline
from entropy_gui._ui.views.tree.drawing.top_down import TopDown

TENNIS, REGRESSION = ("Textbook", "PlayTennis with"), ("Textbook", "A regression tree")
PRUNING, BLANKS = ("Zhou's", "Watermelon 2.0, for pruning"), ("Zhou's", "Watermelon 2.0α")


def grown(ui, depth, **settings):
    ui.session.edit_with_remark(lambda sandbox: grow(replace(sandbox, **settings), depth))
    ui.session.set_view(stage=Stage.TREE)
    return ui.texts(ui.stage)


def example(ui, title, depth, **settings):
    ui.menu("File", "Examples", *title)
    return grown(ui, depth, **settings)


def noise(ui, tmp_path, rows=200, seed=0, **settings):
    """A large tree, with blanks and a category."""
    random = np.random.default_rng(seed)
    lines = [
        f"{a:.3f},{'' if gap < 0.1 else round(b, 3)},{'pqrs'[int(c * 4)]},{'yes' if y < a else 'no'}"
        for a, b, c, gap, y in random.random((rows, 5)).tolist()
    ]
    ui.open(tmp_path / "noise.csv", "\n".join(["a,b,c,y", *lines]))
    return grown(ui, 30, **settings)


def ends(figure):
    return [entry for entry in figure.shown if not figure.entries.branches[entry] or figure.is_folded(entry)]


def test_the_tennis_tree_is_built_by_mouse_and_day_ten_traced(ui):
    ui.menu("File", "Examples", *TENNIS)
    ui.press("Split here")
    ui.click(ui.stage, ui.at(2, low=True))
    assert (ui.analysis.node_data.size, ui.analysis.column.name, ui.shows("Outlook = Sunny")) == (5, "Humidity", True)
    ui.press("Split here")
    small_tree = ui.desk.below.tree_view
    ui.click(small_tree, small_tree.place_of((1,)))
    ui.press("Split here")
    assert (type(small_tree.figure), ui.texts().count("Tree")) == (TopDown, 1)
    ui.press("All rows ›")
    ui.press("Enlarge")
    assert {"PlayTennis is Yes for 64.3% of 14 rows", "3 (60%)", "H = 0.9403"} <= set(ui.texts())
    assert not ui.desk.table.isVisible()
    ui.press("Table")
    ui.click_row(9)
    assert [ui.stage.figure.entries.path(end) for end in ui.stage.row.ends] == [(1, 1)]
    ui.choose(ui.right_click(ui.stage, ui.stage.place_of((2,))), "Prune the 2 leaves under “Outlook = Sunny”")
    assert "Humidity?" not in ui.texts(ui.stage)
    ui.stage.setFocus()
    ui.keys("Ctrl+Z")
    assert "Humidity?" in ui.texts(ui.stage)
    ui.choose(ui.right_click(ui.stage, ui.stage.place_of(())), "Prune the whole tree away (5 leaves)")
    assert ui.session.sandbox.root.split is None


def test_an_edit_leaves_no_stale_number_in_the_tree(ui):
    ui.keys("G", "G", "G")
    assert ui.shows("accuracy 100.0%")
    ui.double_click(ui.stage, ui.mark(0))
    assert ui.shows("accuracy 90.0%")


def test_growing_is_dropped_when_the_user_edits_meanwhile(ui):
    ui.window.commands["grow"].trigger()
    ui.window.commands["add_cut"].trigger()
    ui.settle()
    assert (ui.session.sandbox.root.split, len(ui.analysis.cuts)) == (None, 2)


@pytest.mark.parametrize("keys", [(), ("Ctrl+L",), ("F5",)])
def test_zhous_eleven_leaves_are_top_down_at_reading_size_and_apart(ui, keys):
    example(ui, PRUNING, 8)
    ui.keys(*keys)
    figure = ui.stage.figure
    rects = [figure.rect(entry) for entry in figure.shown]
    assert (type(figure), len(ends(figure)), ui.stage.pixel >= 1) == (TopDown, 11, True)
    assert all(ui.stage.in_sight.contains(rect) for rect in rects)
    assert not any(one.intersects(other) for i, one in enumerate(rects) for other in rects[:i])
    empty = [entry for entry in ends(figure) if not figure.entries.weights[entry]]
    assert [figure.rates.verdicts[entry] for entry in empty] == [ui.analysis.data.event] * 3


def test_a_click_enters_a_node_and_the_strip_is_a_click_or_a_double_click_away(ui):
    example(ui, TENNIS, 1)
    place = ui.stage.place_of((1,))
    ui.click(ui.stage, place)
    assert (ui.session.sandbox.path, ui.stage.place_of((1,))) == ((1,), place)
    ui.press("Open this node on the strip ›")
    assert (ui.session.view.stage, ui.analysis.node_data.size) == (Stage.STRIP, 5)
    ui.keys("2")
    ui.double_click(ui.stage, ui.stage.place_of((0,)))
    assert (ui.session.view.stage, ui.session.sandbox.path) == (Stage.STRIP, (0,))


def test_the_outline_sets_each_rate_against_the_whole_and_sorts_by_its_titles(ui):
    example(ui, TENNIS, 1)
    ui.press("Outline")
    texts = " | ".join(ui.texts(ui.stage))
    assert "Outlook = Overcast | Yes | 4 | 100.0% | " in texts
    assert ("Outlook = Sunny | No | 5 | 40.0%" in texts, "1.6×" in texts) == (True, False)
    ui.explore()
    assert {"1.6×", "0.6×"} <= set(ui.texts(ui.stage))
    ui.press("Study")
    ui.keys("Down", "Down")
    assert ui.session.sandbox.path == (1,)
    ui.press("Top down")
    assert (type(ui.stage.figure), ui.session.view.outline) == (TopDown, None)
    grown(ui, 2)
    ui.press("Outline")
    ui.click(ui.stage, ui.stage.to_view(QPointF(ui.stage.width() - 60, -8)))
    figure = ui.stage.figure
    assert (type(figure), figure.rates.values[figure.shown].tolist()) == (LeafList, [1, 1, 1, 0, 0])
    assert figure.entries.weights[figure.shown].tolist() == [4, 3, 2, 3, 2]
    assert ui.shows("Outlook = Rainy · Wind = Weak")


def test_rows_that_stay_are_a_leaf_with_the_nodes_verdict(ui):
    example(ui, BLANKS, 1, blanks=Blanks.STAY)
    ui.press("Outline")
    assert "Texture is blank | No | 2 | 50.0%" in " | ".join(ui.texts(ui.stage))
    ui.session.selection.select([7])
    entries = ui.stage.figure.entries
    assert [entries.condition(end) for end in ui.stage.row.ends] == ["Texture is blank"]


def test_a_shared_row_goes_down_every_branch_with_its_part(ui):
    example(ui, BLANKS, 1, blanks=Blanks.SHARE)
    ui.session.selection.select([7])
    assert {"7/15", "5/15", "3/15"} <= set(ui.texts(ui.stage))
    ui.press("Outline")
    assert {"7/15", "5/15", "3/15", "7.933"} <= set(ui.texts(ui.stage))


def test_a_measured_target_has_means(ui):
    assert {"y averages 6.618 over 10 rows", "5.06", "8.176"} <= set(example(ui, REGRESSION, 1))
    ui.press("Outline")
    assert {"−1.558", "+1.558"} <= set(ui.texts(ui.stage))


@pytest.mark.parametrize("blanks", Blanks)
def test_a_large_tree_folds_to_fit_and_every_row_is_on_screen(ui, tmp_path, blanks):
    noise(ui, tmp_path, blanks=blanks)
    for kind, key in ((TreeOutline, "Shift+T"), (TopDown, "Shift+O")):
        figure = ui.stage.figure
        assert (type(figure), ui.stage.down.maximum(), ui.stage.across.maximum()) == (kind, 0, 0)
        assert figure.entries.weights[ends(figure)].sum() == pytest.approx(200)
        ui.keys(key)
    ui.press("Unfold all")
    entries = ui.stage.figure.entries

    def walk(entry):
        children = sorted(np.flatnonzero(entries.parents[1:] == entry) + 1, key=shown.index)  # in order of rate
        return [entry, *(each for child in children for each in walk(child))]

    shown = ui.stage.figure.shown.tolist()
    assert shown == walk(0)


def test_the_outline_unfolds_scrolls_and_paints_only_what_is_in_sight(ui, tmp_path):
    noise(ui, tmp_path)
    view, figure = ui.stage, ui.stage.figure
    folded = next(entry for entry in figure.shown.tolist() if figure.is_folded(entry))
    y = figure.rect(folded).center().y()
    handle = next(view.to_view(QPointF(x + 5, y)) for x in range(300) if figure.handle_at(QPointF(x, y)))
    ui.click(view, handle)
    assert (view.figure.is_folded(folded), ui.session.sandbox.path) == (False, ())
    ui.press("Unfold all")
    ui.scroll(view, handle, -10)
    texts = ui.texts(view)
    assert ("All rows" in texts, sum("%" in text for text in texts) < 30 < len(view.figure.shown)) == (False, True)
    ui.press("Fold to fit")
    assert view.figure.shown.tolist() == figure.shown.tolist()
    deepest = figure.entries.tree.flat.path(len(figure.entries.tree.flat) - 1)
    ui.session.enter_node(deepest)
    assert view.viewport().rect().contains(view.place_of(deepest).toPoint())


def test_the_layout_holds_while_the_size_is_dragged(ui, tmp_path):
    noise(ui, tmp_path)
    ui.session.begin_gesture()
    ui.session.edit(prune_to_step, len(pruning_path(ui.session.sandbox).alphas) - 2)
    figure = ui.stage.figure
    assert (type(figure), figure.entries.tree) == (TreeOutline, ui.session.tree.value)
    ui.session.end_gesture()
    assert type(ui.stage.figure) is TopDown


def test_a_large_export_is_tall_or_on_pages_and_says_when_it_is_abridged(ui, tmp_path, monkeypatch):
    noise(ui, tmp_path)
    entries = ui.stage.figure.entries
    whole = picture.tree_picture(ui.analysis, ui.session.view, False)
    assert (whole.width <= 1100 < whole.height, whole.image().width() >= whole.width) == (True, True)
    svg = whole.encoded(".svg").decode()
    assert ("Abridged" in svg, svg.count("%</text>")) == (False, len(entries))
    assert len(re.findall(rb"/Type /Page\b", whole.encoded(".pdf"))) == len(list(whole.pages())) > 1
    monkeypatch.setattr(picture, "_IMAGE_LINES", 30)
    for order in ("", "size"):
        short = picture.tree_picture(ui.analysis, replace(ui.session.view, leaf_order=order), False)
        assert (short.height < 900, b"Abridged" in short.encoded(".svg")) == (True, True)


def test_a_tree_that_has_seen_the_held_out_rows_is_exported_with_a_warning(ui, tmp_path, capsys):
    noise(ui, tmp_path)
    ui.session.edit(hold_out, Holdout(0.3))
    path, page = tmp_path / "late.entropy", tmp_path / "late.html"
    saved.save(path, ui.session.sandbox, ui.session.view)
    assert entropy_gui.main([str(path), "--export", str(page)]) == 0
    for text in (capsys.readouterr().err, page.read_text(encoding="utf-8")):
        assert ("60 held out" in text, "may be too high" in text) == (True, True)


def test_the_table_unfolds_for_a_lesson_that_asks_for_a_row(ui):
    ui.lessons("6.")
    while "selected_row" not in ui.window.player.step.goal:
        ui.keys("PgDown")
    assert (ui.session.view.stage, ui.desk.table.isVisible()) == (Stage.TREE, True)
    ui.click_row(9)
    assert ui.shows("Rainy, then Weak")
