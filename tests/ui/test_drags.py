"""Every drag can be taken back in the same ways."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from entropy_gui._sandbox.state import Stage
from tests.ui.test_tree_size import STEP


def cut(ui, _folder):
    return ui.stage, ui.at(8.5), ui.at(2.5)


def mark(ui, _folder):
    return ui.stage, ui.mark(0), ui.at(6.2)


def lab_bar(ui, _folder):
    ui.session.set_view(stage=Stage.LAB)
    ui.settle()
    bars, scale = ui.stage.figure.bags.area, ui.stage.look.scale
    x = ui.stage.figure.bags.box(ui.stage.figure.bags.bars[0]).center().x()
    return ui.stage, QPointF(x, bars.bottom() - 10) * scale, QPointF(x, bars.top()) * scale


def size_line(ui, folder):
    ui.open(folder / "step.csv", STEP)
    ui.keys("Z")
    ui.press("Size")
    curve = ui.desk.sides["tree"].size_box.curve
    return curve, QPointF(curve.width() / 2, curve.height() / 2), QPointF(curve.width() - 5, curve.height() / 2)


def drag_halfway(ui, widget, start, end):
    """Return the state and the undo steps from before the drag."""
    before = ui.session.sandbox, list(ui.session.document.history.past)
    ui.hold(widget, start)
    ui.hover(widget, end)
    assert ui.session.sandbox != before[0]
    return before


@pytest.mark.parametrize("thing", [cut, mark, lab_bar, size_line])
@pytest.mark.parametrize("way", ["Esc", "right button"])
def test_a_drag_is_taken_back(ui, tmp_path, thing, way):
    widget, start, end = thing(ui, tmp_path)
    before = drag_halfway(ui, widget, start, end)
    if way == "Esc":
        ui.keys("Esc")
    else:
        QTest.mouseClick(ui.window.windowHandle(), Qt.MouseButton.RightButton, pos=ui._in_window(widget, end))
    ui.hover(widget, (start + end) / 2)
    ui.release(widget, end)
    assert (ui.session.sandbox, ui.session.document.history.past) == before


@pytest.mark.parametrize("thing", [cut, lab_bar])
def test_escape_during_a_drag_does_not_end_the_lecture(ui, thing):
    ui.keys("F5")
    widget, start, end = thing(ui, None)
    before, _steps = drag_halfway(ui, widget, start, end)
    ui.keys("Esc", "Esc")  # A key that is held repeats.
    ui.release(widget, end)
    assert (ui.session.sandbox, bool(ui.window.lecture)) == (before, True)
    ui.keys("Esc")
    assert not ui.window.lecture


def test_escape_takes_back_panning(ui):
    ui.scroll(ui.stage, ui.at(4.5), 3)
    zoom, ground = ui.session.view.zoom, ui.at(4.5, low=True)
    ui.hold(ui.stage, ground)
    ui.hover(ui.stage, ground + QPointF(300, 0))
    assert ui.session.view.zoom != zoom
    ui.keys("Esc")
    ui.release(ui.stage, ground)
    assert ui.session.view.zoom == zoom


def test_leaving_the_view_ends_the_drag_where_it_is(ui):
    strip, start, end = cut(ui, None)
    drag_halfway(ui, strip, start, end)
    ui.keys("2")
    assert (ui.analysis.cuts, ui.session.document.history.in_gesture) == ((2.5,), False)
    ui.release(strip, end)
