"""Tables from text files, workbooks and the clipboard. docs/files.md states the rules."""

from entropy_gui._files.reading import processor_check  # noqa: F401  (before anything imports polars)
from entropy_gui._files.reading.cells.conversion import convert_column
from entropy_gui._files.reading.reader import read_table

__all__ = ["convert_column", "read_table"]
