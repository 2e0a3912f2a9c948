"""Answer the grid's keys as a spreadsheet does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QKeySequence

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.typed_grid import TypedGrid
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.grid import blocks
from entropy_gui._ui.views.grid.view import GridTable
from entropy_gui._ui.widgets.cell_editor import (
    ENTER_KEYS,
    TAB_KEYS,
    CellEditor,
    direction_of,
    is_text,
)
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.native_keys import is_command

_Key, _Modifier, _Standard = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey
_STEPS: dict[int, tuple[int, int]] = {
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
}
_PAGES: dict[int, int] = {_Key.Key_PageUp: -1, _Key.Key_PageDown: 1}
_OF_TEXT = (_Standard.Copy, _Standard.Cut, _Standard.Paste, _Standard.SelectAll, _Standard.Redo)
_OF_CARET = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End, _Key.Key_Backspace, _Key.Key_Delete)
_MODIFIER_KEYS = (_Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta, _Key.Key_Shift)


def _end(direction: int, place: int, count: int) -> int:
    """Return the last or the first of `count` places. Without a direction, stay in place."""
    if direction == 0:
        return place
    return max(count - 1, 0) if direction > 0 else 0


def _edge(grid: TypedGrid, step: tuple[int, int], line: int, column: int) -> tuple[int, int]:
    """Return the cell at the edge of the table, in the direction of a step."""
    down, across = step
    return _end(down, line, len(grid.lines)), _end(across, column, grid.width)


@guarded
class GridEditor(CellEditor):
    def __init__(self, table: GridTable, look: Look) -> None:
        super().__init__(table.viewport(), look, _("Cell"), self._press)
        self._table = table

    def keeps(self, event: QKeyEvent) -> bool:
        if event.key() in _PAGES:  # a lesson or a lecture has the first claim on a clicker's keys
            self._table.commit()
            return False
        if is_text(event) or self._action(event) or (self._table.is_editing and self._edits_text(event)):
            return True
        if event.key() in _MODIFIER_KEYS:
            return False
        if is_command(event) or _Key.Key_F1 <= event.key() <= _Key.Key_F12:
            self._table.commit()  # so that Save, say, has the cell that is open
            return False
        return event.key() != _Key.Key_Escape

    @staticmethod
    def _edits_text(event: QKeyEvent) -> bool:
        return event.key() in _OF_CARET or any(map(event.matches, _OF_TEXT))

    def _press(self, event: QKeyEvent) -> bool:
        if action := self._action(event):
            action()
            return True
        if is_text(event) and not self._table.is_editing:
            self._table.open_cell(keep_text=False)
        return not self._table.is_editing and event.key() not in TAB_KEYS

    def _action(self, event: QKeyEvent) -> Callable[[], object] | None:
        table, key, control = self._table, event.key(), bool(event.modifiers() & _Modifier.ControlModifier)
        if key in TAB_KEYS:
            return None if control else partial(self._tab, direction_of(event))
        if key in ENTER_KEYS and not control:
            return partial(self._enter, direction_of(event))
        if key == _Key.Key_F2:
            return partial(table.open_cell, keep_text=True)
        if not table.is_editing:
            return self._move(event) or self._block_action(event)
        if key == _Key.Key_Escape or event.matches(_Standard.Undo):
            return table.close_cell
        in_text = key in (_Key.Key_Home, _Key.Key_End) or (table.moves_caret and key in _OF_CARET)
        return None if in_text else self._move(event)

    def _block_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        table = self._table
        standard = {_Standard.Copy: blocks.copy, _Standard.Cut: blocks.cut, _Standard.Paste: blocks.paste}
        if action := next((action for keys, action in standard.items() if event.matches(keys)), None):
            return partial(action, table)
        if event.key() in (_Key.Key_Delete, _Key.Key_Backspace) and not is_command(event):
            return partial(blocks.clear, table)
        return table.selectAll if event.matches(_Standard.SelectAll) else None

    def _move(self, event: QKeyEvent) -> Callable[[], object] | None:
        table, key, (line, column) = self._table, event.key(), self._table.place
        grid, far = table.cells.grid, event.modifiers() & _Modifier.ControlModifier
        if step := _STEPS.get(key):
            place = _edge(grid, step, line, column) if far else (line + step[0], column + step[1])
        elif key in _PAGES:
            place = line + _PAGES[key] * (table.viewport().height() // table.rowHeight(0)), column
        elif key in (_Key.Key_Home, _Key.Key_End):
            way = -1 if key == _Key.Key_Home else 1
            place = _edge(grid, (way if far else 0, way), line, column)
        else:
            return None
        return partial(table.go_to, *place, extend=bool(event.modifiers() & _Modifier.ShiftModifier))

    def _tab(self, direction: int) -> None:
        table, (line, column) = self._table, self._table.place
        origin = column if table.tab_origin is None else table.tab_origin
        table.go_to(line, column + direction)
        table.tab_origin = min(origin, table.place[1])

    def _enter(self, direction: int) -> None:
        table, (line, column) = self._table, self._table.place
        table.go_to(line + direction, column if table.tab_origin is None or direction < 0 else table.tab_origin)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.preeditString() or event.commitString()) and not self._table.is_editing:
            self._table.open_cell(keep_text=False)
        had_text = bool(self.text())
        super().inputMethodEvent(event)
        if not (had_text or self.text() or self.is_composing or self._table.moves_caret):  # the word was given up
            self._table.close_cell()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._table.viewport().update()
