"""Carry out an edit of the typed table. The reader is imported on first use, since it brings in polars."""

from collections.abc import Callable, Sequence

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.typed_grid import Cell
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.session.session import Session


def _split_count(sandbox: Sandbox) -> int:
    return sum(node.split is not None for _path, node in sandbox.root.walk())


def retype(session: Session, change: Callable[[Sandbox], Sandbox]) -> None:
    def with_remark(old: Sandbox) -> tuple[Sandbox, str]:
        new = change(old)
        if _split_count(new) < _split_count(old):
            return new, _("Part of the tree no longer fits the table, and is gone. Undo brings it back.")
        if (old.weight and not new.weight) or (old.holdout.is_on and not new.holdout.is_on):
            return new, _("The weights or the held-out rows no longer fit the table. Undo brings them back.")
        return new, ""

    session.edit_with_remark(with_remark)


def with_cells(sandbox: Sandbox, cells: Sequence[Cell]) -> Sandbox:
    from entropy_gui._files import typed_table  # brings in polars

    return typed_table.write_cells(sandbox, cells)


def write_cells(session: Session, cells: Sequence[Cell]) -> None:
    retype(session, lambda sandbox: with_cells(sandbox, cells))
    session.show_best_feature()
