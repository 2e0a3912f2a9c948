"""Drag a cut, a mark, a category or a range of rows on the strip."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF

from entropy_gui._sandbox.edits import cut_edits, mark_edits
from entropy_gui._ui.parts.drag import EditDrag
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.interaction.canvas import StripCanvas
from entropy_gui._ui.views.strip.interaction.hit_testing import drop_place
from entropy_gui._ui.views.strip.rows.marks import positions

_WIDEST_CHIP = 200


class StripDrag(EditDrag):
    """The strip's drags derive from this one. By itself it serves a part that can be clicked but not dragged."""

    def __init__(self, strip: StripCanvas, on_click: Callable[[], object] | None = None) -> None:
        super().__init__(strip.session)
        self.strip, self._on_click = strip, on_click
        self.start = self.pointer = QPointF()

    def begin(self, point: QPointF) -> None:
        super().begin(point)
        self.start = self.pointer = point

    def move(self, point: QPointF) -> None:
        self.pointer = point
        super().move(point)
        self.strip.repaint_soon()

    def click(self, point: QPointF) -> None:
        if self._on_click:
            self._on_click()

    def paint(self, painter: Painter) -> None:
        """Paint what is carried, if the figure does not show it already."""


class CutDrag(StripDrag):
    """Move the selected cut, keeping it `offset` to the right of the pointer."""

    def __init__(self, strip: StripCanvas, offset: float) -> None:
        super().__init__(strip)
        self._offset = offset

    def edit(self, point: QPointF) -> None:
        self.session.edit(cut_edits.move_cut, self.strip.figure.frame.snapped_cut(point.x() + self._offset))


class CurveDrag(CutDrag):
    """Bring the selected cut to the place on the score's curve that was pressed."""

    def __init__(self, strip: StripCanvas) -> None:
        super().__init__(strip, offset=0)

    def begin(self, point: QPointF) -> None:
        super().begin(point)
        self.move(point)


class MarkDrag(StripDrag):
    """Change a row's value. A number follows the pointer, and a category changes when the mark is dropped."""

    def __init__(self, strip: StripCanvas, row: int) -> None:
        super().__init__(strip)
        self._row = row

    def begin(self, point: QPointF) -> None:
        self.strip.held_scale = self.strip.figure.frame.axis.scale
        super().begin(point)

    def edit(self, point: QPointF) -> None:
        frame, is_numeric = self.strip.figure.frame, self.session.analysis.line is not None
        if is_numeric or frame.outcomes:
            value = frame.snapped_mark(point.x()) if is_numeric and frame.has_value_at(point.x()) else None
            outcome = frame.outcomes.cell_at(point.y()) if frame.outcomes else None
            self.session.edit(mark_edits.move_mark, self._row, value, outcome)

    def drop(self, point: QPointF) -> None:
        analysis, frame = self.session.analysis, self.strip.figure.frame
        if analysis.arrangement and analysis.block_count and frame.has_value_at(point.x()):
            self.session.edit(mark_edits.move_mark, self._row, frame.snapped_mark(point.x()))

    def end(self, keep: bool) -> None:
        self.strip.held_scale = None
        super().end(keep)

    def paint(self, painter: Painter) -> None:
        analysis = self.session.analysis
        if analysis.arrangement and not analysis.data.measure:
            classes = analysis.data.classes
            painter.mark(classes.marks[classes.of_row[self._row]], self.pointer.x(), self.pointer.y(), 22)


class CategoryDrag(StripDrag):
    """Carry a category into another block, or between two blocks."""

    def __init__(self, strip: StripCanvas, category: int, on_click: Callable[[], object]) -> None:
        super().__init__(strip, on_click)
        self._category = category

    def drop(self, point: QPointF) -> None:
        self.session.edit(cut_edits.move_value, self._category, *drop_place(self.strip.figure, point.x()))

    def paint(self, painter: Painter) -> None:
        figure, x, y = self.strip.figure, self.pointer.x(), self.pointer.y()
        plot, text = figure.frame.plot, self.session.analysis.column.labels[self._category]
        block, joins = drop_place(figure, x)
        if joins:
            painter.box(figure.block_rect(block), None, 0, "accent", 3)
        else:
            painter.line(figure.edges[block], plot.top(), figure.edges[block], plot.bottom() + 30, "accent", 4)
        half = min(text_width(text, 13, True), _WIDEST_CHIP) / 2 + 12
        painter.box(QRectF(x - half, y - 13, 2 * half, 26), "accent", 13)
        painter.text(x, y, text, 13, "card", bold=True, align=CENTRE, most=_WIDEST_CHIP)


class RangeDrag(StripDrag):
    """Select the rows between the press and the release."""

    def drop(self, point: QPointF) -> None:
        analysis = self.session.analysis
        low, high = self.strip.figure.frame.axis.values(sorted((self.start.x(), point.x())))
        places = positions(analysis, analysis.node_data.rows)
        self.session.selection.select(analysis.node_data.rows[(places >= low) & (places <= high)])

    def paint(self, painter: Painter) -> None:
        plot = self.strip.figure.frame.plot
        swept = QRectF(self.start.x(), plot.top(), self.pointer.x() - self.start.x(), plot.height())
        painter.box(swept.normalized(), None, 0, "accent", 2)
