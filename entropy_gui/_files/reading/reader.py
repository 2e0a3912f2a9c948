"""Read a table from a file or from pasted text. This is the place to start.

The bytes become a `Grid` of cells (in `text/`, `workbook/` or `formats/`), `layout/` finds the header and leaves out
rows that are not examples, and `cells/` decides what kind of values each column holds.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.content import read_bytes
from entropy_gui._files.reading.cells.distinct import without_controls
from entropy_gui._files.reading.cells.text_columns import text_columns
from entropy_gui._files.reading.cells.typed_columns import typed_columns
from entropy_gui._files.reading.formats.archive import only_table
from entropy_gui._files.reading.formats.json_records import is_json, read_json
from entropy_gui._files.reading.formats.refusals import refuse_other_formats
from entropy_gui._files.reading.formats.stored_columns import read_arrow, read_parquet
from entropy_gui._files.reading.grid import Grid
from entropy_gui._files.reading.layout.extra_rows import without_extra_rows
from entropy_gui._files.reading.layout.table_start import no_content, no_rows
from entropy_gui._files.reading.options import checked
from entropy_gui._files.reading.text.arff import is_arff, read_arff
from entropy_gui._files.reading.text.decoding import detect_encoding, encoding_notes, to_utf8
from entropy_gui._files.reading.text.delimited import read_delimited
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._files.signatures import BinaryFormat, binary_format
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.class_counts import with_class_counts_stacked
from entropy_gui._sandbox.data.table import STANDARD_INPUT, ReadOptions, Source, Table
from entropy_gui._scoring.progress import Progress, part_of, unwatched

_MARKUP = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*+<(?:\?xml|!doctype|html|table)[\s>]")
_TAG = re.compile(rb"(?i)(?:\xef\xbb\xbf)?\s*+<[a-z!]")
_TABLE_TAG = re.compile(rb"(?i)<table[\s>]")
_PREVIEW_BYTES = 2**21
_PREVIEW_EVIDENCE = 1000  # rows read for a preview however few it shows, so that it guesses as the full reading will


def read_table(
    source: Source,
    progress: Progress = unwatched,
    preview_rows: int | None = None,
    content: Callable[[], bytes] | None = None,
) -> Table:
    """Return the table in a source, or with `preview_rows` its first rows. Raise UserError if there is none.

    `content` hands over the file's bytes, if the caller has begun to read them.
    """
    options = checked(source.options)
    progress(0)
    row_limit = None if preview_rows is None else max(preview_rows, _PREVIEW_EVIDENCE)
    try:
        grid = _read_grid(source, options, row_limit, content, part_of(progress, 0, 0.8))
        if grid.read_with.header_row is not None:  # a format without a header has no titles or totals either
            grid = without_extra_rows(grid, options)
        if not len(grid.lines):
            raise no_rows()
        limits.check_rows(len(grid.lines))
        if options.as_text:
            (columns, notes), read_with = text_columns(grid), grid.read_with
        else:
            columns, read_with, notes = typed_columns(grid, options, part_of(progress, 0.8, 1))
    except MemoryError as error:
        raise UserError(
            _("There is not enough memory for this table."), _("Save a sample of its rows and open that.")
        ) from error
    limits.check_columns(len(columns))
    if grid.whole and not any(column.known().any() for column in columns):
        raise no_rows()
    if len(columns) < 2 and not options.as_text:
        raise UserError(
            _("Only one column was found."),
            _("A table needs a feature and a class. If it has both, choose the separator that stands between them."),
        )
    progress(1)
    name = without_controls(os.fsencode(Path(source.path).name).decode(errors="replace")) or _("Pasted table")
    notes = grid.notes + notes
    table = Table(
        name, tuple(columns), tuple(notes), source, read_with, grid.sheets, lines=grid.lines, layout=grid.layout
    )
    if source.path == STANDARD_INPUT:  # it has no source, since it cannot be read again
        table = replace(table, name=_("Standard input"), source=None)
    table = with_class_counts_stacked(table, options.class_counts)
    return table if preview_rows is None else _first_rows(table, preview_rows)


def _read_grid(
    source: Source, options: ReadOptions, row_limit: int | None, content: Callable[[], bytes] | None, progress: Progress
) -> Grid:
    """Fetch the source's bytes, and hand them to the reader of their format."""
    if not source.path:
        data = source.pasted.encode(errors="replace")
        limits.check_size(len(data))
        text = to_utf8(data, "utf-8", True, part_of(progress, 0, 0.3))
        return _read_text(text, replace(options, encoding=None), row_limit, part_of(progress, 0.3, 1))

    whole = row_limit is None or source.path == STANDARD_INPUT
    data = content() if content else read_bytes(source.path, -1 if whole else _PREVIEW_BYTES)
    whole = whole or len(data) < _PREVIEW_BYTES
    if not whole and (binary_format(data) or is_json(data)):  # these cannot be read in part
        data, whole = read_bytes(source.path), True
    unpacked = only_table(data) if binary_format(data) is BinaryFormat.ZIP else None
    data, notes = (unpacked.data, unpacked.notes) if unpacked else (data, [])
    if not data:
        raise no_content()
    if found := binary_format(data):
        return _read_binary(data, found, options, row_limit, progress).noting(notes)
    refuse_other_formats(data)

    progress(0.05)
    encoding = options.encoding or detect_encoding(data)
    # Detected ASCII is UTF-8 already, and a large file is worth not copying.
    ready = encoding == "ascii" and options.encoding is None and b"\r" not in data
    text = data if ready else to_utf8(data, encoding, whole, part_of(progress, 0.2, 0.3))
    del data, unpacked
    if not whole:
        text = text[: text.rfind(b"\n") + 1] or text
    grid = _read_text(text, replace(options, encoding=encoding), row_limit, part_of(progress, 0.3, 1))
    notes += [] if options.encoding else encoding_notes(encoding, text)
    return replace(grid, notes=notes + grid.notes, whole=whole and grid.whole)


def _read_binary(
    data: bytes, found: BinaryFormat, options: ReadOptions, row_limit: int | None, progress: Progress
) -> Grid:
    """Read a format other than text. Each brings in libraries that the others need not wait for."""
    if found is BinaryFormat.PARQUET:
        return read_parquet(data, options, row_limit)
    if found is BinaryFormat.ARROW:
        return read_arrow(data, options, row_limit)
    if found in (BinaryFormat.ZIP, BinaryFormat.OLD_WORKBOOK):
        from entropy_gui._files.reading.workbook.sheets import read_workbook

        return read_workbook(data, options, row_limit, progress)
    from entropy_gui._files.reading.formats.statistics_files import read_statistics_file

    return read_statistics_file(data, found, options, row_limit)


def _read_text(text: Utf8, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    if is_arff(text):
        return read_arff(text, options, row_limit, progress)
    if options.separator is None and is_json(text):
        return read_json(text, options, row_limit)
    if options.separator is None and _is_markup(text):
        from entropy_gui._files.reading.formats.html_tables import read_html  # brings in the workbook libraries

        return read_html(text, options, row_limit, progress)
    return read_delimited(text, options, row_limit, progress)


def _is_markup(text: Utf8) -> bool:
    """Tell a web page or XML from a table whose first cell happens to be in angle brackets."""
    return bool(_MARKUP.match(text) or (_TAG.match(text) and _TABLE_TAG.search(text, 0, _PREVIEW_BYTES)))


def _first_rows(table: Table, count: int) -> Table:
    columns = tuple(
        replace(column, values=column.values[:count], strays=None if column.strays is None else column.strays[:count])
        for column in table.columns
    )
    return replace(table, columns=columns, lines=None if table.lines is None else table.lines[:count])
