"""Draw the joint table to type in, and its entropies as bars that overlap in the mutual information."""

import math
from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure, weight_text
from entropy_gui._sandbox.lab.bags import are_counts, share_texts
from entropy_gui._sandbox.lab.joint import joint_table_of, type_in_table
from entropy_gui._scoring.arrays import Floats
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.lab.bars import BagBar, NumberField
from entropy_gui._ui.views.lab.figure import MARGIN, LabFigure, paint_heading

_PICTURE_HEIGHT, _BAR_PITCH = 214, 44
_ROOM_FOR_TWO_ROWS = 400


def _number_texts(numbers: Floats) -> NDArray[np.str_]:
    """Write an array's numbers in one style, as counts or as probabilities."""
    flat = numbers.ravel().tolist()
    texts = [weight_text(number) for number in flat] if max(flat) > 1 else share_texts(flat)
    return np.array(texts).reshape(numbers.shape)


class JointFigure(LabFigure):
    def __init__(self, analysis: Analysis, rect: QRectF, capacity: float | None = None) -> None:
        super().__init__(analysis, rect)
        self.table = table = joint_table_of(analysis)
        rows, columns = table.cells.shape
        self._top, self._picture = (rect.adjusted(MARGIN, 0, -MARGIN, 0) for _part in range(2))
        if rect.height() >= _ROOM_FOR_TWO_ROWS:
            self._top.setHeight(min(rect.height() - _PICTURE_HEIGHT, 70 + 46 * (rows + 2)))
            self._picture.setTop(self._top.bottom())
        else:
            self._top.setWidth(rect.width() * 0.48)
            self._picture.setLeft(self._top.right() + MARGIN)
        self._names_width = min(max(text_width(name, 13, True) for name in table.row_names) + 44, rect.width() / 4)
        self._width = min((self._top.width() - self._names_width) / (columns + 1), 96)
        self._height = min((self._top.height() - 70) / (rows + 2), 46)
        self._left = self._top.center().x() - (self._width * (columns + 1) - self._names_width) / 2

    def _cell(self, row: int, column: int) -> QRectF:
        """Return a cell's box. Row −1 holds the names, and the totals follow the last row and column."""
        top = self._top.top() + 50 + (row + 1) * self._height
        return QRectF(self._left + column * self._width, top, self._width, self._height).adjusted(2, 2, -2, -2)

    def fields(self) -> list[NumberField]:
        return [
            NumberField(self._cell(*place), str(text), partial(type_in_table, self.lab, self.table, *place))
            for place, text in np.ndenumerate(_number_texts(self.table.cells))
        ]

    def paint(self, painter: Painter, hot: BagBar | None = None, live: bool = True) -> None:
        self._paint_table(painter, live)
        if not self.hidden:
            self._paint_entropies(painter)

    def _paint_table(self, painter: Painter, live: bool) -> None:
        table, box, analysis = self.table, self._top, self.analysis
        cells, (rows, columns) = table.cells, table.cells.shape
        title = _("The joint table of X and Y")
        if table.is_from_strip:
            title = _("From the strip: X is the class, and Y the block of {feature}", feature=analysis.column.name)
        painter.text(box.left(), box.top() + 15, title, 15, bold=True, most=box.width())
        size = 13 if self._width > 52 and self._height > 20 else 11

        def write(row: int, column: int, text: str, colour: str, bold: bool = False) -> None:
            cell = self._cell(row, column)
            painter.text(
                cell.center().x(), cell.center().y(), text, size, colour, bold=bold, align=CENTRE, most=cell.width()
            )

        def name_row(row: int, text: str, colour: str, bold: bool) -> None:
            y, most = self._cell(row, 0).center().y(), self._names_width - 10
            painter.text(
                self._left - 8, y, text, size, colour, bold=bold, align=RIGHT, most=most, among=table.row_names
            )

        texts, column_totals, row_totals = map(_number_texts, (cells, cells.sum(axis=0), cells.sum(axis=1)))
        for (row, column), value in np.ndenumerate(cells):
            tint = mix(painter.colour("card"), painter.colour("accent"), 0.3 * value / cells.max())
            painter.box(self._cell(row, column), tint, 4, "faint" if live else None)
            write(row, column, str(texts[row, column]), "ink")
        for column, name in enumerate(table.column_names):
            write(-1, column, name if table.is_from_strip else f"X = {name}", "ink", bold=True)
            write(rows, column, column_totals[column], "soft")
        for row, name in enumerate(table.row_names):
            name_row(row, name if table.is_from_strip else f"Y = {name}", "ink", bold=True)
            write(row, columns, row_totals[row], "soft")
        write(-1, columns, _("total"), "soft")
        name_row(rows, _("total"), "soft", bold=False)
        write(rows, columns, weight_text(cells.sum()), "soft")
        if not (table.is_from_strip or are_counts(cells.ravel()) or math.isclose(cells.sum(), 1)):
            warning = _("The cells add up to {total}, not 1, so each is divided by that.", total=f"{cells.sum():.4g}")
            painter.text(box.left(), box.top() + 37, warning, 12, "best", most=box.width())

    def _paint_entropies(self, painter: Painter) -> None:
        table, box = self.table, self._picture
        paint_heading(painter, box, _("Where H(X) and H(Y) overlap is what they share"))
        pitch, scale = min(_BAR_PITCH, (box.height() - 34) / 4), box.width() / (table.both or 1)

        def bar(line: int, start: float, length: float, colour: str) -> QRectF:
            placed = QRectF(box.left() + start * scale, box.top() + 32 + line * pitch, length * scale, pitch * 0.4)
            painter.box(placed, colour, 0, "card")
            return placed

        def caption(placed: QRectF, name: str, value: float, align: float, colour: str = "ink") -> None:
            """Write under a bar, at its start, middle or end, but never beyond the picture or over a neighbour."""
            text = f"{name} = {figure(value)}"
            width = text_width(text, 13, colour == "accent")
            reserved = text_width(f"H(X|Y) = {figure(0)}") + 10 if colour == "accent" else 0
            x = placed.left() + align * (placed.width() - width)
            x = min(max(x, box.left() + reserved), box.right() - width - reserved)
            painter.text(x, placed.bottom() + pitch * 0.25, text, 13, colour, bold=colour == "accent")

        caption(bar(0, 0, table.both, "soft"), "H(X, Y)", table.both, CENTRE)
        caption(bar(1, 0, table.x, "faint"), "H(X)", table.x, 0)
        caption(bar(2, table.x_given_y, table.y, "faint"), "H(Y)", table.y, RIGHT)
        caption(bar(3, 0, table.x_given_y, "rule"), "H(X|Y)", table.x_given_y, 0)
        caption(bar(3, table.x, table.y_given_x, "rule"), "H(Y|X)", table.y_given_x, RIGHT)
        caption(bar(3, table.x_given_y, table.information, "accent"), "I", table.information, CENTRE, "accent")
