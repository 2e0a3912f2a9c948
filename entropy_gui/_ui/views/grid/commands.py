"""Declare the grid's commands, which edit its rows and columns."""

from collections.abc import Callable
from functools import partial
from typing import cast

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.grid import blocks
from entropy_gui._ui.views.grid.canvas import GridView
from entropy_gui._ui.views.grid.view import GridTable
from entropy_gui._ui.widgets.actions import Command, Topics


def _stack_class_counts(session: Session) -> None:
    from entropy_gui._files.typed_table import stack_class_counts  # brings in polars

    session.edit(stack_class_counts)


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    def run(edit: Callable[[GridTable], object]) -> None:
        table = cast(GridView, canvas()).table
        table.commit()
        edit(table)

    own = {
        name: Command(edit.text, partial(run, edit.run), edit.keys, lambda: session.view.stage is Stage.GRID)
        for name, edit in (blocks.row_edits() | blocks.column_edits()).items()
    }
    own["class_counts"] = Command(
        _("Take as counts of each class"),
        partial(run, lambda _table: _stack_class_counts(session)),
        enabled=lambda: session.view.stage is Stage.GRID,
        tip=_("The last columns hold how many rows each class has"),
    )
    return {_("Edit table"): own}
