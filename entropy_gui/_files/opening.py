"""Turn a path or pasted text into a table."""

from collections.abc import Callable

from entropy_gui._files.read_process import read_guarded
from entropy_gui._sandbox.data.table import Source, Table
from entropy_gui._scoring.progress import Progress, unwatched

Reader = Callable[[Source, Progress], Table]


def table_from(source: Source, progress: Progress = unwatched, preview_rows: int | None = None) -> Table:
    return read_guarded(source, progress, preview_rows)
