"""In Explore, colour, order and names all point at the riskiest group."""

import pytest
from PySide6.QtCore import QPointF

from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.edits.cut_edits import set_cuts
from entropy_gui._ui.theme.look import Look

CHURNERS = {"Research_and_development_basic": 2, "Research_and_development_gold": 25, "Research_and_development_x": 10}
PLANS = "plan,churn\n" + "".join(f"{plan},yes\n" * n + f"{plan},no\n" * (100 - n) for plan, n in CHURNERS.items())
CALLS = "calls,days,churn\n" + "".join(
    f"{i % 10},{i % 7},{'yes' if i // 10 % 20 < (8 if i % 10 > 5 else 1) else 'no'}\n" for i in range(400)
)


def redness(widget, point):
    colour = widget.viewport().grab().toImage().pixelColor(QPointF(point).toPoint())
    return colour.red() - colour.green()


def test_the_riskiest_block_comes_first_and_is_the_reddest(ui, tmp_path):
    ui.open(tmp_path / "t.csv", PLANS)
    figure, data = ui.stage.figure, ui.analysis.data
    assert [card.heading for card, _rect in figure.cards] == ["25.0%", "10.0%", "2.0%"]
    assert Look().mark_colour(data.classes.marks[data.event]).name() == "#d3332b"
    reds = [redness(ui.stage, figure.block_rect(block).topLeft() + QPointF(6, 3)) for block in range(3)]
    assert reds[0] > reds[1] > reds[2] > 0


def test_the_riskiest_leaf_comes_first_and_is_the_reddest(ui, tmp_path):
    ui.open(tmp_path / "t.csv", PLANS)
    ui.keys("S", "2")
    ui.session.set_view(outline=False)
    assert [text for text in ui.texts(ui.stage) if text in ("25.0%", "10.0%", "2.0%")] == ["25.0%", "10.0%", "2.0%"]
    figure = ui.stage.figure
    reds = [redness(ui.stage, ui.stage.to_view(figure.rect(leaf).topLeft() + QPointF(6, 5))) for leaf in (1, 2, 3)]
    assert reds[0] > reds[1] > reds[2] > 0
    assert len({figure.cards[leaf].label for leaf in (1, 2, 3)}) == 3


def test_the_riskier_region_of_the_plane_is_redder(ui, tmp_path):
    ui.open(tmp_path / "t.csv", CALLS)
    ui.keys("S", "3")
    figure = ui.stage.figure
    safe, risky = (redness(ui.stage, figure.rects_of(leaf)[0].bottomRight() - QPointF(4, 4)) for leaf in (1, 2))
    assert risky > safe > 0
    assert {"5.0%", "40.0%"} <= set(ui.texts(ui.stage))


def test_a_single_row_does_not_outshine_the_riskiest_group(ui, tmp_path):
    ui.open(tmp_path / "t.csv", PLANS + ",yes\n")
    figure = ui.stage.figure
    assert redness(ui.stage, figure.block_rect(3).topLeft() + QPointF(6, 2)) <= 0
    assert ui.shows("A grey block has too few rows")


def test_a_scale_keeps_its_order(ui, tmp_path):
    names = dict(zip(CHURNERS, ["low", "medium", "high"], strict=True))
    ui.open(
        tmp_path / "t.csv",
        "\n".join(names.get(line.split(",")[0], "plan") + line[line.index(",") :] for line in PLANS.split()),
    )
    assert [card.heading for card, _rect in ui.stage.figure.cards] == ["2.0%", "25.0%", "10.0%"]


@pytest.mark.parametrize(
    ("cuts", "labels"), [([3, 5.5], ["≤ 3", "4–5", "≥ 6"]), ([0.5, 1.5, 8.2], ["0", "1", "2–8", "9"])]
)
def test_bins_of_whole_numbers_are_named_by_their_values(ui, tmp_path, cuts, labels):
    ui.open(tmp_path / "t.csv", CALLS)
    ui.session.edit(set_cuts, cuts)
    assert [text for text in ui.texts(ui.desk.sides["strip"].rates.table) if text in labels] == labels


def test_each_leaf_shows_its_rate_on_held_out_rows(ui, tmp_path):
    held = "".join(f"{calls},{churn},test\n" for calls, churn in [(1, "no")] * 3 + [(1, "yes"), (9, "yes"), (9, "no")])
    rows = "".join(f"{line.split(',')[0]},{line.split(',')[2]},train\n" for line in CALLS.split()[1:])
    (path := tmp_path / "t.csv").write_text("calls,churn,part\n" + rows + held)
    ui.window.documents.open_request(Request(Source(path), target="churn", holdout="part=test"))
    ui.settle()
    ui.keys("S", "2")
    assert {"5.0%", "held out: 25.0% (n = 4)", "40.0%", "held out: 50.0% (n = 2)"} <= set(ui.texts(ui.stage))
    ui.session.set_view(outline=True)
    assert {"held out", "25.0%", "n=4", "50.0%", "n=2"} <= set(ui.texts(ui.stage))


def test_a_features_row_has_the_menu_of_its_columns_header(ui, tmp_path):
    def entries(menu):
        texts = [action.text() for action in menu.actions()]
        menu.close()
        return texts

    ui.open(tmp_path / "t.csv", CALLS)
    rows, header = ui.desk.features.list, ui.desk.table.horizontalHeader()
    of_row = entries(ui.right_click(rows, rows.visualRect(rows.currentIndex()).center()))
    assert of_row == entries(ui.right_click(header, QPointF(header.sectionViewportPosition(1) + 9, 9)))
    assert "Use as the target" in of_row
