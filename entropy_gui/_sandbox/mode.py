"""Decide which of the two modes a sandbox is shown in."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.table import Table
from entropy_gui._sandbox.state import Mode, Sandbox, Stage, View

MAX_STUDY_ROWS = 50  # a table that is no longer than this is probably homework


def mode_of(sandbox: Sandbox, view: View) -> Mode:
    """Return the mode that the user has switched to, or else the one that suits the table.

    Examples, lessons, typed tables and short tables are studied. All others are explored.
    """
    if view.mode is not None:
        return view.mode
    return Mode.STUDY if is_for_study(sandbox.table) else Mode.EXPLORE


def is_for_study(table: Table) -> bool:
    return table.built_in or table.grid is not None or table.row_count <= MAX_STUDY_ROWS


def in_mode(view: View, mode: Mode) -> View:
    """Return the view switched to a mode, without whatever had been brought in from the other."""
    leaves_lab = view.stage is Stage.LAB and mode is Mode.EXPLORE
    return replace(view, mode=mode, rates=None, chance=None, stage=Stage.STRIP if leaves_lab else view.stage)
