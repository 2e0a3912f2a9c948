from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from entropy_gui._frozen import replace
from entropy_gui._lessons.examples import GROUPS, LARGER_TABLES
from entropy_gui._sandbox.analysis.regions import Partition, RegionKind, rows_at
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits import region_edits, tree_edits
from entropy_gui._sandbox.state import Holdout, Stage, View
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.tree import Cuts, Node
from entropy_gui._ui.session import derived
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.views.plane.frame import WHOLE, PlaneFrame
from entropy_gui._ui.views.plane.marks import PlaneDensity, PlaneMarks
from entropy_gui._ui.views.plane.tooltips import tip_at
from tests.samples import sandbox_of
from tests.ui.driver import export


def random_table(seed, rows=120, blanks=0.1):
    """Two measurements, a few whole numbers and a category, all with blanks."""
    random = np.random.default_rng(seed)
    a, b, c, d = *random.normal(size=(2, rows)).round(2), random.integers(4, size=rows), random.integers(4, size=rows)
    target = np.where(a + b * (d % 2) + c / 2 + random.normal(size=rows) > 0.7, "yes", "no")
    columns = [
        np.where(random.random(rows) < blanks, "", each.astype(str)) for each in (a, b, c, np.array(list("pqrs"))[d])
    ]
    return "\n".join(["a,b,c,d,class", *map(",".join, zip(*columns, target, strict=True))])


def figure_of(sandbox, pair):
    return PlaneFigure(PlaneFrame(sandbox, pair, WHOLE, 9000, 9000, True), sandbox, tree_stats_of(sandbox).fitted)


def at(ui, x, y):
    across, upward = ui.stage.figure.frame.axes
    return QPointF(across.pixel(x), upward.pixel(y))


def names(ui):
    return [axis.column.name for axis in ui.stage.figure.frame.axes]


def splits(ui):
    return [
        (ui.analysis.data.name_of(n.split.feature), *n.split.cuts) for _, n in ui.session.sandbox.root.walk() if n.split
    ]


def written(ui):
    return sorted(f"{label.verdict} {label.detail}".strip() for label in ui.stage.figure.labels)


def open_example(ui, title):
    ui.session.document.kept = ui.session.sandbox
    (example,) = [
        each for group in (*GROUPS.values(), LARGER_TABLES) for each in group.values() if each.title.startswith(title)
    ]
    ui.window.documents.open_example(example)
    ui.settle()
    ui.keys("3")


@pytest.fixture
def iris(ui):
    """Split at petal length 2.45, and its right side at petal width 1.75."""
    open_example(ui, "Iris")
    ui.double_click(ui.stage, at(ui, 2, 2))
    ui.double_click(ui.stage, at(ui, 3.5, 2.2))
    ui.click(ui.stage, QPointF(4, 100))
    assert (splits(ui), ui.session.sandbox.path) == ([("Petal length", 2.45), ("Petal width", 1.75)], ())
    return ui


@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("blanks", Blanks)
@pytest.mark.parametrize("pair", [(0, 1), (2, 0), (3, 1), (2, 3)])
def test_every_mark_lies_in_the_region_of_the_node_that_the_tree_sends_its_row_to(blanks, pair):
    for seed in range(3):
        sandbox = replace(sandbox_of(random_table(seed)), blanks=blanks, holdout=Holdout(0.2))
        sandbox = region_edits.grow_in_plane(sandbox, pair, 3)[0]
        sandbox = tree_edits.grow(sandbox, 5)[0]
        deepest = max((path for path, _node in sandbox.root.walk()), key=len)
        for path in ((), deepest):
            figure = figure_of(there := replace(sandbox, path=path), pair)
            points, flat = figure.frame.points, figure.partition.flat
            assert len(points.rows) == len(figure.frame.training) + len(figure.frame.held_out) > 0
            for row, x, y in zip(points.rows, points.xs, points.ys, strict=True):
                region = figure.region_at(QPointF(x, y))
                own = flat.path(region.node)
                assert any(row in part.rows for part in rows_at(there, own))
                branches = range(flat.branches[region.node]) if region.kind is RegionKind.STAYS else ()
                assert not any(row in part.rows for i in branches for part in rows_at(there, (*own, i)))


def test_a_border_stays_in_its_region_and_takes_no_subtree_away():
    inner = Node(Cuts(0, (1.0, 2.0)), (Node(), Node(Cuts(1, (0.0,)), (Node(), Node())), Node()))
    sandbox = sandbox_of(random_table(0)).with_root(Node(Cuts(0, (0.0,)), (Node(), inner)))
    assert [region_edits.border_range(sandbox, (1,), cut) for cut in (0, 1)] == [(0, 2), (1, np.inf)]
    assert region_edits.move_border(sandbox, (1,), 0, 2.5) is sandbox
    moved = region_edits.move_border(sandbox, (), 0, 1.5)
    assert moved.root.children == sandbox.root.children
    assert [border.value for border in Partition.of(moved, (0, 1)).borders] == [1.5, 2.0, 0.0]


def test_the_tab_is_there_only_for_a_table_that_has_a_plane(ui):
    ui.keys("3")
    assert (ui.session.view.stage, "Plane" in ui.texts()) == (Stage.STRIP, False)
    open_example(ui, "Iris")
    assert (ui.session.view.stage, names(ui)) == (Stage.PLANE, ["Petal length", "Petal width"])


def test_double_clicks_build_zhous_tree_of_density_and_sugar(ui):
    open_example(ui, "Watermelon 3.0α")
    for sugar, density in ((0.3, 0.5), (0.3, 0.5), (0.3, 0.5), (0.17, 0.5)):
        ui.double_click(ui.stage, at(ui, sugar, density))
    assert splits(ui) == [("Sugar", 0.126), ("Density", 0.3815), ("Sugar", 0.2045), ("Density", 0.56)]
    ui.double_click(ui.stage, at(ui, 0.3, 0.5))
    assert (len(splits(ui)), ui.shows("Nothing to split"), names(ui)) == (4, True, ["Sugar", "Density"])


def test_xor_is_four_pure_squares(ui):
    open_example(ui, "XOR")
    for x in (0, 0, 1):
        frame = ui.stage.figure.frame
        ui.double_click(
            ui.stage, QPointF(frame.plot.left() + 40 + x * frame.plot.width() / 2, frame.plot.bottom() - 30)
        )
    assert written(ui) == ["No · 1 of 1"] * 2 + ["Yes · 1 of 1"] * 2


def test_a_drag_moves_one_cut_in_one_step_of_undo(iris):
    ui = iris
    ui.drag(ui.stage, at(ui, 2.45, 2.2), at(ui, 3.4, 2.2))
    (first, second) = splits(ui)
    assert (first[1], second) == (pytest.approx(3.4, abs=0.02), ("Petal width", 1.75))
    assert any(text.startswith("setosa · 50 of 53") for text in written(ui))
    ui.keys("Ctrl+Z")
    assert splits(ui) == [("Petal length", 2.45), ("Petal width", 1.75)]


def test_escape_takes_a_drag_back(iris):
    ui, steps = iris, len(iris.session.document.history.past)
    ui.hold(ui.stage, at(ui, 3.2, 1.75))
    ui.hover(ui.stage, at(ui, 3.2, 1.25))
    assert splits(ui)[1] == ("Petal width", 1.25)
    ui.keys("Esc")
    ui.release(ui.stage, at(ui, 3.2, 1))
    assert (splits(ui)[1], len(ui.session.document.history.past)) == (("Petal width", 1.75), steps)


def test_keys_do_what_the_mouse_does(iris):
    ui = iris
    ui.click(ui.stage, at(ui, 3.2, 0.5))
    assert (ui.session.sandbox.path, ui.analysis.node_data.size) == ((1, 0), 54)
    ui.keys("Up", "Down", "Down")
    assert splits(ui)[1] == ("Petal width", 1.65)
    ui.keys("D")
    assert splits(ui)[2] == ("Petal length", 4.95)
    ui.keys("X")
    assert names(ui) == ["Petal width", "Petal length"]
    ui.keys("Y")
    assert names(ui)[1].startswith("Sepal")


def test_a_split_on_a_third_feature_is_hatched_until_a_branch_is_chosen(iris):
    ui = iris
    ui.click(ui.stage, ui.stage.figure.frame.title_rects[1].center())
    ui.choose(QApplication.activePopupWidget(), "Sepal width")
    assert ui.shows("Hatched: the tree goes on by Petal width")
    assert [region.kind for region in ui.stage.figure.partition.regions] == [RegionKind.LEAF, RegionKind.ELSEWHERE]
    ui.click(ui.stage, at(ui, 5, 4.2))
    ui.choose(QApplication.activePopupWidget(), "Petal width > 1.75")
    assert (len(ui.stage.figure.frame.points.rows), ui.shows("Hatched")) == (46, False)
    assert written(ui) == ["virginica · 45 of 46 (98%)"]


def test_the_right_click_menu_splits_at_the_pointer_and_removes_a_split(iris):
    ui = iris
    ui.choose(ui.right_click(ui.stage, at(ui, 1.7, 1.5)), "Split at Petal width")
    assert splits(ui)[1] == ("Petal width", pytest.approx(1.5, abs=0.02))
    ui.choose(ui.right_click(ui.stage, at(ui, 3.2, 1.75)), "Remove this split")
    assert len(splits(ui)) == 2


def test_hidden_answers_show_no_verdict(iris):
    assert len(written(iris)) == 3
    iris.keys("H")
    assert (written(iris), tip_at(iris.stage.figure, at(iris, 1.7, 1.5))) == ([], "Petal length ≤ 2.45")


def test_a_border_runs_ahead_of_a_slow_count_and_shows_no_number_meanwhile(iris, monkeypatch):
    ui = iris
    monkeypatch.setattr(derived, "INSTANT_CELLS", 0)
    begin, waiting = ui.session.jobs.start, []
    monkeypatch.setattr(ui.session.jobs, "start", lambda *job, **options: waiting.append((job, options)))
    ui.hold(ui.stage, at(ui, 2.45, 2.2))
    for x in (3.1, 3.4):
        ui.hover(ui.stage, at(ui, x, 2.2))
    assert (ui.stage.figure.partition.borders[0].value, written(ui)) == (pytest.approx(3.4, abs=0.02), [])
    assert [job[0] for job, _options in waiting].count(tree_stats_of.name) == 1
    monkeypatch.setattr(ui.session.jobs, "start", begin)
    for job, options in waiting:
        begin(*job, **options)
    ui.settle()
    assert any(text.startswith("setosa · 50 of 53") for text in written(ui))
    ui.release(ui.stage, at(ui, 3.4, 2.2))


def test_many_rows_are_a_density_until_zoomed_into_and_none_goes_unmentioned(ui, tmp_path):
    ui.open(tmp_path / "many.csv", random_table(1, rows=4000, blanks=0.02))
    ui.keys("3")
    frame = ui.stage.figure.frame
    blank = (~frame.axes[0].column.known() | ~frame.axes[1].column.known()).sum()
    assert (type(frame.rows), ui.shows(f"{blank} with a blank")) == (PlaneDensity, True)
    ui.keys(*"++++")
    frame = ui.stage.figure.frame
    assert (type(frame.rows), ui.shows(f"{4000 - len(frame.points.rows):,} out of view")) == (PlaneMarks, True)


@pytest.mark.usefixtures("qapp")
def test_a_marks_area_is_its_weight_and_held_out_rows_are_told_apart():
    text = "a,b,w,class\n1,1,1,x\n2,3,4,o\n3,2,1,x\n3,2,1,x\n4,4,1,o"
    sandbox = replace(sandbox_of(text, weight="w"), holdout=Holdout(rows=(4,)))
    figure = figure_of(sandbox, (0, 1))
    marks = figure.frame.rows
    order = marks.points.rows.argsort()
    assert (marks.sizes[order] / marks.sizes.min()) ** 2 == pytest.approx([1, 4, 2, 1])
    assert tip_at(figure, QPointF(marks.points.xs[order[3]], marks.points.ys[order[3]])).endswith("held out")


@pytest.mark.usefixtures("qapp")
def test_the_picture_of_a_measured_target_has_each_regions_mean(tmp_path):
    sandbox = sandbox_of("a,b,y\n1,1,10\n2,4,12\n8,2,30\n9,3,34", score="variance")
    sandbox = region_edits.split_region(sandbox, (0, 1))[0]
    assert dataset_of(sandbox).measure
    export("plane", path := tmp_path / "plane.svg", sandbox, View(against=1))
    texts = {element.text for element in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")}
    assert {"mean 11", "mean 32", "≤ 5", "a", "b"} <= texts


AWKWARD = {
    "constant": "a,b,class\n1,5,x\n2,5,o\n3,5,x",
    "one value": "a,b,class\n1,,x\n2,,o\n3,7,x\n4,,o",
    "huge and tiny": "a,b,class\n-1.7e308,1e-300,x\n0,2e-300,o\n1.7e308,3e-300,x",
    "dates": "a,b,class\n2020-01-05,09:30,x\n2021-06-01,17:45,o\n2024-02-29,12:00,x",
    "many classes": "a,b,class\n" + "\n".join(f"{i * 7 % 61},{i * 5 % 37},kind {i % 20}" for i in range(60)),
}


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
def test_awkward_tables_keep_every_row_in_view_through_clicks_and_drags(ui, tmp_path, text):
    ui.open(tmp_path / "awkward.csv", text)
    ui.keys("3", "D")
    assert ui.session.sandbox.root.split
    random = np.random.default_rng(0)
    for _step in range(4):
        figure = ui.stage.figure
        plot, grip = figure.frame.plot, figure.line_of(figure.partition.borders[0]).center()
        point = plot.topLeft() + QPointF(random.random() * plot.width(), random.random() * plot.height())
        ui.double_click(ui.stage, point)
        ui.drag(ui.stage, grip, point)
        ui.keys("Left", "+", "X", "0")
        assert len(ui.stage.figure.frame.points.rows) == text.count("\n")
    assert ui.errors == []
