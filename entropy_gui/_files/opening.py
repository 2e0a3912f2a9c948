"""From a path or pasted text to a sandbox."""

from collections.abc import Callable
from pathlib import Path

from entropy_gui._files import saved
from entropy_gui._files.read_process import read_guarded
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._sandbox.edits.table_edits import find_column, start
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.progress import Progress, unwatched

Reader = Callable[[Source, Progress], Table]


def table_from(source: Source, progress: Progress = unwatched, preview_rows: int | None = None) -> Table:
    return read_guarded(source, progress, preview_rows)


def open_source(
    source: Source, target: str | None = None, progress: Progress = unwatched, read: Reader = table_from
) -> tuple[Sandbox, View]:
    """`target` chooses the class column of a table; a saved sandbox has its own."""
    if saved.is_saved(Path(source.path)):
        return saved.load(Path(source.path), progress)
    table = read(source, progress)
    return start(table, None if target is None else find_column(table, target)), View()
