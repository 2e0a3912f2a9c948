"""Decide which row and column stands where in the table, and what each cell says."""

import re
from collections.abc import Hashable
from functools import partial

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import rates_of
from entropy_gui._sandbox.data.formatting import cell_text, weight_text
from entropy_gui._sandbox.data.table import Kind
from entropy_gui._scoring.arrays import Indices
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sorting import sorted_together
from entropy_gui._ui.parts.column_menus import kind_name
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.strip.rows.marks import positions
from entropy_gui._ui.widgets.controls import ModelIndex, tooltip
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.triangles import DOWN, UP, triangle_icon

ROW, BLOCK = -1, -2  # the two columns that are not the file's
LEADING = 4  # row, feature, class and block: the columns that belong to the strip
_INSTANT_ROWS = 100_000
_Role = Qt.ItemDataRole


def _sorted_rows(analysis: Analysis, by: int, descending: bool, progress: Progress) -> Indices:
    """Return the node's rows sorted by a column. Blanks come last in either direction."""
    rows, column = analysis.node_data.rows, analysis.data.column(by)
    keys = (
        positions(analysis, rows) if by == analysis.feature else np.where(column.known(), column.values, np.nan)[rows]
    )
    progress(0.2)
    return sorted_together(-keys if descending else keys, rows)[1]


def _without_rounding_noise(text: str) -> str:
    """Show a workbook's 17.299999999999997 as its spreadsheet does, 17.3. The tooltip has every digit."""
    return f"{float(text):.15g}" if re.fullmatch(r"-?\d{1,6}\.\d*(0{8}|9{8})\d{1,2}", text) else text


@guarded
class RowModel(QAbstractTableModel):
    """The rows are sorted through an index array, since a proxy model would call into Python for every row."""

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self.analysis = session, session.analysis
        self.rows: Indices = np.empty(0, dtype=np.intp)
        self.columns: list[int] = []
        self._order_key: Hashable = None
        self._column_key: Hashable = None

    def follow(self) -> bool:
        """Catch up with the session. True if more than the blocks has changed."""
        session, view = self._session, self._session.view
        analysis, by = session.analysis, view.sort_column
        arranged = (
            analysis.sandbox.node.draft(analysis.feature) if by == analysis.feature and analysis.arrangement else None
        )
        order_key = (analysis.node_data, by, view.descending, arranged)
        column_key = (analysis.data.table, analysis.feature, analysis.sandbox.target, analysis.data.name)
        rows = self.rows
        if order_key != self._order_key:
            session.jobs.cancel("sort")
            rows = analysis.node_data.rows[::-1] if by is None and view.descending else analysis.node_data.rows
            if by is not None and analysis.node_data.size <= _INSTANT_ROWS:
                rows = _sorted_rows(analysis, by, view.descending, unwatched)
            elif by is not None:
                session.jobs.start(
                    "sort", partial(_sorted_rows, analysis, by, view.descending), self._take_order, _("Sorting…")
                )
        changed = (order_key, column_key) != (self._order_key, self._column_key)
        reshaped = len(rows) != len(self.rows) or column_key != self._column_key
        if reshaped:
            self.beginResetModel()
            first = [analysis.feature, analysis.sandbox.target.column]
            self.columns = [ROW, *first, BLOCK, *(i for i in range(len(analysis.data.table.columns)) if i not in first)]
        self.analysis, self.rows, self._order_key, self._column_key = analysis, rows, order_key, column_key
        if reshaped:
            self.endResetModel()
        return changed

    @property
    def by_rate(self) -> bool:
        return tints_by_rate(self._session.sandbox, self._session.view)

    def block_text(self, block: int) -> str:
        """Name a block as the side panel does."""
        if self.by_rate and block < (rates := rates_of(self.analysis)).count:
            return rates.line(block).label
        return self.analysis.block_text(block)

    def _take_order(self, rows: Indices) -> None:
        self.rows = rows
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, 0)

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: ModelIndex | None = None) -> int:
        return len(self.columns)

    def text(self, row: int, column: int) -> str:
        data = self.analysis.data
        if column == ROW:
            part = self.analysis.node_data.sample.weight_of(row) / data.training.weight_of(row)
            return str(row + 1) if part > 1 - 1e-9 else f"{row + 1} × {weight_text(part)}"  # a blank was shared
        if column == BLOCK:
            return self.block_text(int(self.analysis.blocks_of(np.array([row]))[0]))
        if column == data.target.column and not (data.target.is_cut or data.measure):
            return data.classes.names[int(data.classes.of_row[row])]
        return cell_text(data.column(column), row)

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> object:
        if role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        row, column = int(self.rows[index.row()]), self.columns[index.column()]
        text = self.text(row, column)
        if role == _Role.DisplayRole:
            is_number = column not in (ROW, BLOCK) and self.analysis.data.column(column).kind is Kind.NUMERIC
            return _without_rounding_noise(text) if is_number else text
        return tooltip("\n".join(filter(None, [text if len(text) > 14 else "", self._about_editing(row, column)])))

    def _about_editing(self, row: int, column: int) -> str:
        data = self.analysis.data
        if column < 0:
            return ""
        if data.table.grid or data.table.scratch:
            return _("Double-click to change it.")
        if row < data.table.row_count and any(cell[:2] == (column, row) for cell in data.edits.cells):
            was = cell_text(data.table.columns[column], row)
            return _(
                "What-if. The table has: {value}", value=(_(was) if was and data.table.built_in else was) or _("blank")
            )
        return _("Double-click to try another value, as a what-if.")

    def heading(self, section: int) -> str:
        column = self.columns[section]
        name = _("Row") if column == ROW else _("Block") if column == BLOCK else self.analysis.data.name_of(column)
        return name.replace("\n", " ")

    def sorts_by(self, section: int) -> bool:
        column, view = self.columns[section], self._session.view
        return column == view.sort_column or (column == ROW and view.sort_column is None and view.descending)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation is not Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        if role == _Role.ToolTipRole and self.columns[section] >= 0:
            column = self.analysis.data.column(self.columns[section])
            kind = kind_name(None if column.ignored else column.kind)
            return tooltip(f"{column.name} · {kind}\n" + _("Click to sort. Right-click to change its type or role."))
        if role == _Role.DecorationRole and self.sorts_by(section):
            return triangle_icon(DOWN if self._session.view.descending else UP)
        return self.heading(section) if role == _Role.DisplayRole else None
