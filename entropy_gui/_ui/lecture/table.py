"""Show the rows of the current node, in a lecture's large type."""

import numpy as np
from PySide6.QtCore import QModelIndex, QObject, Qt
from PySide6.QtWidgets import QTableView

from entropy_gui._i18n import _
from entropy_gui._ui.lecture.panels import Beside
from entropy_gui._ui.parts.tints import block_tint
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.views.table.model import BLOCK, RowModel
from entropy_gui._ui.widgets.controls import ModelIndex, column
from entropy_gui._ui.widgets.guard import guarded

_SAMPLED_ROWS, _FITTED_COLUMNS, _WIDEST = 20, 30, 130


@guarded
class TintedRows(RowModel):
    """Each row has the ground of its block."""

    def __init__(self, parent: QObject, session: Session, look: Look) -> None:
        super().__init__(parent, session)
        self._look = look

    def data(self, index: ModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.BackgroundRole:
            return super().data(index, role)
        row = self.rows[index.row()]
        if row in self._session.selection.rows:
            return mix(self._look.colour("card"), self._look.colour("accent"), 0.25)
        block = int(self.analysis.blocks_of(np.array([row]))[0])
        return (
            block_tint(self._look, self.analysis, block, self.by_rate)
            if block < len(self.analysis.scored.parts)
            else None
        )


class TableBeside(Beside):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(session, look)
        self.rows, self.table = TintedRows(self, session, look), QTableView(showGrid=False, wordWrap=False)
        table = self.table
        table.setModel(self.rows)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setObjectName("plain")
        table.setAccessibleName(_("Table"))
        table.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the stage
        table.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.verticalHeader().setMinimumSectionSize(1)
        table.verticalHeader().setDefaultSectionSize(look.px(22))
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        table.horizontalHeader().setStyleSheet("QHeaderView::section { padding: 3px 0 3px 3px }")
        table.clicked.connect(self._select)
        session.selection.changed.connect(self._follow_selection)
        self.setLayout(column(table, margins=(6, 4, 4, 4)))

    def follow(self) -> None:
        if self.rows.follow():
            self._fit_columns()
        self.table.viewport().update()

    def _fit_columns(self) -> None:
        model = self.rows
        sample = model.rows[:: len(model.rows) // _SAMPLED_ROWS + 1].tolist()
        for section, index in enumerate(model.columns[:_FITTED_COLUMNS]):
            cells = min(max((text_width(model.text(row, index)) for row in sample), default=0), _WIDEST)
            heading = text_width(model.heading(section), 13, True)
            self.table.setColumnWidth(section, self.look.px(max(cells, heading)) + 14)
            self.table.setColumnHidden(section, index == BLOCK)  # the strip beside it shows the blocks
        self.wanted_width = self.table.horizontalHeader().length() + 26

    def _select(self, index: QModelIndex) -> None:
        self.session.selection.select([self.rows.rows[index.row()]])

    def _follow_selection(self) -> None:
        if self.isVisible() and len(places := np.flatnonzero(np.isin(self.rows.rows, self.session.selection.rows))):
            self.table.scrollTo(self.rows.index(int(places[0]), 0))
        self.table.viewport().update()
