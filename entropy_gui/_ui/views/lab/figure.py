"""Define what the figures of the lab's pages have in common."""

from PySide6.QtCore import QPointF, QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.lab.impurities import impurity_of
from entropy_gui._sandbox.state import Lab
from entropy_gui._ui.parts.chart_description import Chart
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.lab.bars import BagBar, BagBars, NumberField

MARGIN = 14
_ROOM_FOR_TWO_ROWS = 440


class LabFigure:
    """Lay out one page of the lab in a rectangle. The screen and the exported picture both paint it."""

    bags: BagBars | None = None
    shows_hints = True  # on how to use the mouse
    tree_is_given = False  # the tree of questions is part of the question, and so stays while answers are hidden

    def __init__(self, analysis: Analysis, rect: QRectF, capacity: float | None = None) -> None:
        self.analysis, self.rect = analysis, rect
        self.lab, self.hidden = analysis.sandbox.lab, analysis.sandbox.hidden
        self.impurity = impurity_of(analysis.sandbox)

    def fields(self) -> list[NumberField]:
        return self.bags.fields() if self.bags else []

    def chart(self) -> Chart | None:
        """Return the page's plain chart, which whoever shows the figure puts in `chart_box`."""
        return None

    @property
    def chart_box(self) -> QRectF:
        return QRectF()

    def after_click(self, point: QPointF) -> Lab | None:
        """Return the lab as a click here would leave it, if there is something to click."""
        return None

    def paint(self, painter: Painter, hot: BagBar | None = None, live: bool = True) -> None:
        raise NotImplementedError


class BesideBags(LabFigure):
    """Lay out a page with the bags on the left, and its own figure in the `rest`.

    Two bags go on top if there is room.
    """

    bags: BagBars

    def __init__(self, analysis: Analysis, rect: QRectF, capacity: float | None = None) -> None:
        super().__init__(analysis, rect)
        bags, rest = QRectF(rect), rect.adjusted(MARGIN, 0, -MARGIN, -4)
        bars = len(self.lab.counts) + len(self.lab.prediction)
        if self.lab.prediction and rect.height() >= _ROOM_FOR_TWO_ROWS:
            bags.setHeight(rect.height() * 0.47)
            rest.setTop(bags.bottom() + 4)
        else:
            bags.setWidth(rect.width() * min(max(0.28 + 0.05 * bars, 0.42), 0.62))
            rest.setLeft(bags.right() + MARGIN)
        self.bags, self.rest = BagBars(analysis.sandbox, bags, capacity), rest

    def halves(self, share: float) -> tuple[QRectF, QRectF]:
        """Divide the rest in two, side by side if it is wide. The first part gets this share."""
        rest = self.rest
        if rest.width() > 1.7 * rest.height():
            width = rest.width() * share
            return rest.adjusted(0, 0, width - rest.width() - MARGIN, 0), rest.adjusted(width + MARGIN, 0, 0, 0)
        height = rest.height() * share
        return rest.adjusted(0, 0, 0, height - rest.height()), rest.adjusted(0, height, 0, 0)

    def paint(self, painter: Painter, hot: BagBar | None = None, live: bool = True) -> None:
        self.bags.paint(painter, hot, live)
        self.paint_rest(painter, live)

    def paint_rest(self, painter: Painter, live: bool) -> None:
        raise NotImplementedError


def paint_heading(painter: Painter, box: QRectF, text: str) -> None:
    painter.text(box.left(), box.top() + 15, text, 13, bold=True, most=box.width())
