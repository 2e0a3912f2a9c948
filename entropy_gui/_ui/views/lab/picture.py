"""Choose the figure of the lab's page, and draw it as a picture for export."""

from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import LabPage, View
from entropy_gui._ui.parts.chart import chart_picture
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.lab.figure import LabFigure
from entropy_gui._ui.views.lab.pages.bag import BagFigure
from entropy_gui._ui.views.lab.pages.draws import DrawFigure
from entropy_gui._ui.views.lab.pages.joint import JointFigure
from entropy_gui._ui.views.lab.pages.questions import QuestionsFigure

_FIGURES: dict[LabPage, type[LabFigure]] = {
    LabPage.BAG: BagFigure,
    LabPage.DRAW: DrawFigure,
    LabPage.QUESTIONS: QuestionsFigure,
    LabPage.JOINT: JointFigure,
}
_WIDTH, _HEIGHT = 860, 500


def figure_of(analysis: Analysis, rect: QRectF, capacity: float | None = None) -> LabFigure:
    """Lay out the current page. A `capacity` holds the scale of the bars still."""
    return _FIGURES[analysis.sandbox.lab.page](analysis, rect, capacity)


def lab_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    def paint(painter: Painter) -> None:
        figure = figure_of(analysis, QRectF(0, 8, _WIDTH, _HEIGHT - 16))
        figure.paint(painter, live=False)
        if chart := figure.chart():
            box = figure.chart_box.adjusted(-14, -14, 14, 14)  # the chart's picture has a margin of its own
            with painter.moved(box.left(), box.top()):
                chart_picture(chart, safe, round(box.width()), round(box.height())).paint(painter)

    return Picture(_WIDTH, _HEIGHT, paint, safe)
