"""The grid's commands, which edit its rows and columns."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.grid import blocks
from entropy_gui._ui.widgets.actions import Command, Topics

if TYPE_CHECKING:
    from entropy_gui._ui.views.grid.canvas import GridView
    from entropy_gui._ui.views.grid.view import GridTable

_Edit = tuple[str, Callable[["GridTable"], object], tuple[str, ...]]  # its words, what it does, and its keys


def row_edits() -> dict[str, _Edit]:
    return {
        "insert_row": (_("Insert row above"), partial(blocks.insert, columns=False), ("Ctrl+Return",)),
        "remove_row": (_("Remove row"), partial(blocks.remove, columns=False), ("Ctrl+Del",)),
        "fill_down": (_("Fill down"), blocks.fill_down, ("Ctrl+D",)),
    }


def column_edits() -> dict[str, _Edit]:
    return {
        "insert_column": (_("Insert column to the left"), partial(blocks.insert, columns=True), ("Ctrl+Shift+Return",)),
        "remove_column": (_("Remove column"), partial(blocks.remove, columns=True), ("Ctrl+Shift+Del",)),
        "rename_column": (_("Rename column"), lambda table: table.rename(table.place[1]), ()),
    }


def _stack_class_counts(session: Session) -> None:
    from entropy_gui._files.typed_table import stack_class_counts  # brings in polars

    session.edit(stack_class_counts)


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    def run(edit: Callable[["GridTable"], object]) -> None:
        table = cast("GridView", canvas()).table
        table.commit()
        edit(table)

    own = {
        name: Command(text, partial(run, edit), keys, lambda: session.view.stage is Stage.GRID)
        for name, (text, edit, keys) in (row_edits() | column_edits()).items()
    }
    own["class_counts"] = Command(
        _("Take as counts of each class"),
        partial(run, lambda _table: _stack_class_counts(session)),
        enabled=lambda: session.view.stage is Stage.GRID,
        tip=_("The last columns hold how many rows each class has"),
    )
    return {_("Edit table"): own}
