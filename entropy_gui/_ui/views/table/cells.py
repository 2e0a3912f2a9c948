"""Paint the table's cells and selection, so that neither costs more with more rows."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from entropy_gui._i18n import _
from entropy_gui._scoring.arrays import Indices
from entropy_gui._ui.parts.tints import block_tint
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import Painter, elided
from entropy_gui._ui.views.table.model import BLOCK, ROW, RowModel

ROW_HEIGHT = 24
_MAX_COMPARED = 200  # A column with more labels than this is free text, and its cells are simply cut short.
_INSET, _MARK_ROOM = 8, 20


class Page(NamedTuple):
    """A page is the part of the table that is to be painted."""

    rows: tuple[int, ...]
    columns: tuple[tuple[int, int, int], ...]  # each with its left edge and width
    top: int


class CellPainter:
    """Paint a page. A drag changes only the tints and the blocks, so everything else is laid out once."""

    def __init__(self, model: RowModel) -> None:
        self._model = model
        self._laid_for: object = None
        self._texts: dict[str, list[tuple[QPointF, str]]] = {}  # by colour
        self._marks: list[tuple[int, int, int]] = []
        self._edited: list[QRectF] = []

    def _lay_out(self, page: Page) -> None:
        analysis = self._model.analysis
        data = analysis.data
        edited = set() if data.table.scratch else {cell[:2] for cell in data.edits.cells}
        self._texts, self._marks, self._edited = {"ink": [], "soft": []}, [], []
        for column, x, width in page.columns:
            if column == BLOCK:
                continue
            source = None if column == ROW else data.column(column)
            has_mark = column == data.target.column and not data.measure
            inset = _INSET + _MARK_ROOM if has_mark else _INSET
            labels = source.labels if source and len(source.labels) <= _MAX_COMPARED else ()
            for place, row in enumerate(page.rows):
                y, text = page.top + place * ROW_HEIGHT, self._model.text(row, column)
                if (column, row) in edited:
                    self._edited.append(QRectF(x + 2, y + 2, width - 4, ROW_HEIGHT - 4))
                if has_mark:
                    self._marks.append((x + 3, y, data.classes.marks[data.classes.of_row[row]]))
                dull = source is None or not text or source.ignored or np.isnan(source.values[row])
                self._texts["soft" if dull else "ink"].append(
                    (
                        QPointF(x + inset, y + ROW_HEIGHT / 2),
                        elided(text or _("blank"), width - inset - 4, among=labels),
                    )
                )

    def paint(self, painter: Painter, page: Page, selection: Indices, tinted_width: int, width: int) -> None:
        analysis, look, rows = self._model.analysis, painter.look, np.array(page.rows)
        if self._laid_for != (key := (page, analysis.node_data)):
            self._laid_for = key
            self._lay_out(page)
        blocks = analysis.blocks_of(rows).tolist()
        selected = (selection.searchsorted(rows, "right") > selection.searchsorted(rows)).tolist()
        tints = {
            block: block_tint(look, analysis, block, self._model.by_rate)
            for block in {*blocks}
            if block < len(analysis.scored.parts)
        }
        left = 0
        if self._model.by_rate:  # A rate belongs to the block. Behind a row's own class, it could seem to deny it.
            left, tinted_width = next(((x, own) for column, x, own in page.columns if column == BLOCK), (0, 0))
        tops = range(page.top, page.top + len(rows) * ROW_HEIGHT, ROW_HEIGHT)
        for y, block, chosen in zip(tops, blocks, selected, strict=True):
            if chosen:
                painter.qt.fillRect(0, y, width, ROW_HEIGHT, mix(look.colour("card"), look.colour("accent"), 0.25))
            elif block in tints:
                painter.qt.fillRect(left, y, tinted_width, ROW_HEIGHT, tints[block])
        for rect in self._edited:
            painter.box(rect, None, 4, "best", 1.5)
        for x, y, mark in self._marks:
            painter.mark(mark, x + ROW_HEIGHT / 2, y + ROW_HEIGHT / 2, 11)
        for colour, texts in self._texts.items():
            painter.texts(texts, 13, colour)
        for column, x, column_width in page.columns:
            if column == BLOCK:
                whole = {block: self._model.block_text(block) for block in {*blocks}}
                room = column_width - _INSET - 4
                names = {block: elided(text, room, among=whole.values()) for block, text in whole.items()}
                places = (QPointF(x + _INSET, y + ROW_HEIGHT / 2) for y in tops)
                painter.texts(zip(places, map(names.__getitem__, blocks), strict=True), 13, "ink")
