"""Copy, paste, clear, fill, insert and remove the selected block of cells."""

import csv
import io
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from entropy_gui._files.export.spreadsheet import inert
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.typed_grid import NAMES
from entropy_gui._ui.views.grid.entries import retype
from entropy_gui._ui.views.grid.view import GridTable

_AS_TYPED = "application/x-entropy-gui-cells"  # without the apostrophes that keep a spreadsheet from running text


def _used_block(table: GridTable) -> tuple[range, range]:
    """Return the selected lines and columns, without the empty ones beyond the table."""
    (lines, columns), grid = table.block, table.cells.grid
    return lines[: max(len(grid.lines) - lines.start, 1)], columns[: max(grid.width - columns.start, 1)]


def _tab_separated(lines: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(lines)
    return text.getvalue()


def copy(table: GridTable) -> None:
    lines, columns = _used_block(table)
    texts = [[table.cells.grid.text(line, column) for column in columns] for line in lines]
    data = QMimeData()
    data.setText(_tab_separated([list(map(inert, line)) for line in texts]))
    data.setData(_AS_TYPED, _tab_separated(texts).encode())
    QGuiApplication.clipboard().setMimeData(data)


def clear(table: GridTable) -> None:
    table.write((line, column, "") for line, column in product(*_used_block(table)))


def cut(table: GridTable) -> None:
    copy(table)
    clear(table)


def paste(table: GridTable) -> None:
    """Paste, starting at the selection's first cell. A single value fills the whole selection."""
    from entropy_gui._files.reading.typed_text import pasted_block  # brings in polars

    data, (lines, columns) = QGuiApplication.clipboard().mimeData(), table.block
    if data is None or not data.text():
        return
    own = bytes(data.data(_AS_TYPED).data()).decode(errors="replace")
    block = pasted_block(own or data.text(), whole_table=not own and len(table.cells.grid.lines) <= 1)
    if len(block) == len(block[0]) == 1:
        table.write((line, column, block[0][0]) for line, column in product(*_bounded_block(table)))
    else:
        table.write(
            (line, column, text)
            for line, texts in enumerate(block, lines.start)
            for column, text in enumerate(texts, columns.start)
        )


def _bounded_block(table: GridTable) -> tuple[range, range]:
    """Return the selection, where a whole line or column means as much of it as the table has."""
    (lines, columns), used, model = table.block, _used_block(table), table.cells
    return (
        used[0][1:] if len(lines) == model.rowCount() else lines,
        used[1] if len(columns) == model.columnCount() else columns,
    )


def fill_down(table: GridTable) -> None:
    """Copy the first selected line into the others. If only one is selected, copy the line above into it."""
    lines, columns = _bounded_block(table)
    source = lines.start - 1 if len(lines) == 1 else lines.start
    if lines and source > NAMES:
        table.write((line, column, table.cells.grid.text(source, column)) for line, column in product(lines, columns))


def _places(table: GridTable, columns: bool) -> range:
    """Return the selected columns or rows. The line of names is never removed or pushed down."""
    lines, across = _used_block(table)
    return across if columns else range(max(lines.start, NAMES + 1), lines.stop)


def insert(table: GridTable, columns: bool) -> None:
    from entropy_gui._files import typed_table  # brings in polars

    table.commit()
    retype(table.session, partial(typed_table.insert, places=_places(table, columns) or range(1, 2), columns=columns))
    if columns:
        table.go_to(NAMES, table.block[1].start)


def remove(table: GridTable, columns: bool) -> None:
    from entropy_gui._files import typed_table  # brings in polars

    table.commit()
    table.session.selection.select([])  # rows go by number
    retype(table.session, partial(typed_table.remove, places=_places(table, columns), columns=columns))
    lines, across = table.block
    table.go_to(lines.start, across.start)


class GridEdit(NamedTuple):
    """An edit of rows or columns is both a command and an entry in the right-click menu."""

    text: str
    run: Callable[[GridTable], object]
    keys: tuple[str, ...] = ()


def row_edits() -> dict[str, GridEdit]:
    return {
        "insert_row": GridEdit(_("Insert row above"), partial(insert, columns=False), ("Ctrl+Return",)),
        "remove_row": GridEdit(_("Remove row"), partial(remove, columns=False), ("Ctrl+Del",)),
        "fill_down": GridEdit(_("Fill down"), fill_down, ("Ctrl+D",)),
    }


def column_edits() -> dict[str, GridEdit]:
    return {
        "insert_column": GridEdit(
            _("Insert column to the left"), partial(insert, columns=True), ("Ctrl+Shift+Return",)
        ),
        "remove_column": GridEdit(_("Remove column"), partial(remove, columns=True), ("Ctrl+Shift+Del",)),
        "rename_column": GridEdit(_("Rename column"), lambda table: table.rename(table.place[1])),
    }
