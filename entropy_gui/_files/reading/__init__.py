"""Read tables from text files, workbooks and the clipboard. docs/files.md states the rules."""

from entropy_gui._files.reading import processor_check  # noqa: F401  (before anything imports polars)
from entropy_gui._files.reading.cells.conversion import changed_column
from entropy_gui._files.reading.cells.like_column import read_like
from entropy_gui._files.reading.reader import read_table

__all__ = ["changed_column", "read_like", "read_table"]
