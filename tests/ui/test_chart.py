"""The one plain chart: what it shows, its line, and its pictures."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from entropy_gui._ui.parts.chart import ChartView, chart_picture
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, percentage
from entropy_gui._ui.theme.look import Look

SHARES = np.linspace(0, 1, 101)


def gains(share):
    return Chart(
        ChartAxis("rows acted on", 0, 1, text=percentage),
        ChartAxis("events found", 0, 1, text=percentage),
        [ChartSeries(SHARES, np.sqrt(SHARES), "the tree"), ChartSeries([0, 1], [0, 1], "by luck", "soft", dashed=True)],
        line=ChartLine(share, f"top {share:.0%}"),
        stops=SHARES,
    )


@pytest.fixture
def view(ui):
    made = ChartView(ui.session, Look(), "Gains")
    made.setParent(ui.window)
    made.setGeometry(100, 100, 400, 260)
    made.chosen.connect(lambda index: made.show_chart(gains(SHARES[index])))
    made.show_chart(gains(0.2))
    made.show()
    ui.settle()
    yield made
    made.chosen.disconnect()


def test_the_line_follows_a_drag_and_the_arrow_keys(ui, view):
    assert {"rows acted on", "events found", "the tree", "by luck", "top 20%"} <= set(ui.texts(view))
    ui.drag(view, view.point_at(0.2), view.point_at(0.6))
    assert view.chart.line.x == pytest.approx(0.6)
    view.setFocus()
    ui.keys("Left", "Left", "Right")
    assert "top 59%" in ui.texts(view)


def test_escape_puts_back_a_line_that_is_no_part_of_the_sandbox(ui, view):
    ui.hold(view, view.point_at(0.2))
    ui.hover(view, view.point_at(0.7))
    assert view.chart.line.x == pytest.approx(0.7)
    ui.keys("Esc")
    ui.release(view, view.point_at(0.7))
    assert view.chart.line.x == 0.2


def test_a_click_on_the_line_leaves_it_where_it_is(ui, view):
    ui.click(view, view.point_at(0.2) + QPointF(5, 0))
    assert view.chart.line.x == 0.2


@pytest.mark.parametrize("ys", [[], [3.0], [0.0, 0.0], [1e-12, 2e-12], [np.nan, 1e15]])
def test_flat_and_empty_curves_can_be_drawn(ui, view, ys):
    view.show_chart(Chart(ChartAxis(logarithmic=True), ChartAxis(), [ChartSeries(range(1, len(ys) + 1), ys, "curve")]))
    assert "curve" in ui.texts(view)


def test_a_chart_is_a_picture_with_its_labels_as_text(ui):
    picture = chart_picture(gains(0.2), safe=False)
    svg = picture.encoded(".svg").decode()
    assert all(f">{text}<" in svg for text in ("by luck", "rows acted on", "100%", "top 20%"))
    assert svg.count(">100%<") == 2
    assert picture.encoded(".pdf").startswith(b"%PDF")
    image = picture.image()
    middle = [QColor(image.pixel(image.width() // 2, y)).name() for y in range(image.height())]
    assert middle.count(Look().code("accent")) >= 4  # The curve is two pixels wide, at 300 dots per inch.
