"""A grid from a sheet of an .xlsx, .xls or .ods workbook."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import fastexcel
import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files.reading.cells.distinct import PADDING
from entropy_gui._files.reading.grid import Grid, Record
from entropy_gui._files.reading.layout.table_start import HEAD_ROWS, find_layout
from entropy_gui._files.reading.notes import quoted
from entropy_gui._files.reading.workbook.archive import check_archive
from entropy_gui._files.zipped import open_archive
from entropy_gui._i18n import _, later
from entropy_gui._sandbox.data.table import Note, ReadOptions
from entropy_gui._scoring.progress import Progress

_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_ROWS = 3  # a sheet with fewer is taken for a cover or a note, if another has more


def is_workbook(data: bytes) -> bool:
    """By content, since many an ".xls" is text."""
    return data.startswith((_ZIP, _COMPOUND_FILE))


def read_workbook(data: bytes, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    with _refusing_damage():
        open_document = False
        if data.startswith(_ZIP):
            with open_archive(io.BytesIO(data)) as archive:
                check_archive(archive, progress)
                open_document = "content.xml" in archive.namelist()
        book = fastexcel.read_excel(data)
        sheets = tuple(book.sheet_names)
        progress(0.1)
        rows = None if row_limit is None else row_limit + HEAD_ROWS + (options.header_row or 0)
        name, texts = _chosen_sheet(book, options.sheet, rows, progress)
        progress(0.5)
        numbers = book.load_sheet(name, header_row=None, skip_rows=0, n_rows=rows, dtypes="float").to_polars()
        progress(0.7)
        if open_document:
            texts = _with_times(book, name, rows, texts)
        stored_numbers = _stored_numbers(book, name, rows, texts, options)
    columns = []
    for text, number in zip(texts, numbers, strict=True):
        progress(0.9)
        columns.append(_as_shown(text, number))
    cells = pl.DataFrame(columns)

    layout = find_layout(_head(cells, options.header_row or 0), options)
    first = layout.body[0].line
    notes = layout.notes
    if options.sheet is None and len(sheets) > 1 and _others_have_cells(book, name):
        notes.insert(0, Note(later("The workbook has several sheets; “{name}” was read.", name=name), "sheet"))
    return Grid(
        layout.names,
        cells.slice(first - 1).get_columns(),
        np.arange(first, cells.height + 1, dtype=np.int32),
        replace(options, encoding=None, separator=None, header_row=layout.header_row, sheet=name),
        notes,
        stored_numbers=stored_numbers,
        sheets=sheets,
        whole=cells.height != rows,
    )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in fastexcel's Rust code arrives as a BaseException whose class cannot be imported.
        damage = (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
        if not isinstance(error, damage) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            _("The file is not a workbook, or it is damaged or protected by a password."),
            _("Unpack it if it is an archive. Otherwise open it in a spreadsheet program and save it as .xlsx or CSV."),
        ) from error


def _chosen_sheet(
    book: fastexcel.ExcelReader, wanted: str | None, rows: int | None, progress: Progress
) -> tuple[str, pl.DataFrame]:
    """The sheet that was asked for, or else the first visible one that holds a table."""
    fallback = None
    for name in book.sheet_names if wanted is None else [_named_sheet(book.sheet_names, wanted)]:
        progress(0.1)
        try:
            sheet = book.load_sheet(name, header_row=None, skip_rows=0, n_rows=rows, dtypes="string")
        except fastexcel.CalamineError:
            if wanted is not None or fallback is not None or name == book.sheet_names[-1]:
                raise
            continue  # a chart has a sheet of its own, with no cells to load
        texts = sheet.to_polars()
        full_rows = texts.select(pl.sum_horizontal(pl.all().is_not_null()) > 1).to_series().sum() if texts.width else 0
        if full_rows >= _TABLE_ROWS and sheet.visible == "visible":
            return name, texts
        if fallback is None or full_rows > fallback[0]:
            fallback = full_rows, name, texts
    if fallback is None:
        raise fastexcel.SheetNotFoundError
    return fallback[1:]


def _named_sheet(names: list[str], wanted: str) -> str:
    """By name, then by name in any case, then by 1-based position."""
    found = [name for name in names if name == wanted]
    found += [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    found += [name for position, name in enumerate(names, 1) if str(position) == wanted]
    if not found:
        raise UserError(
            _("The workbook has no sheet “{name}”.", name=wanted), _("Choose one of {sheets}.", sheets=quoted(names))
        )
    return found[0]


def _others_have_cells(book: fastexcel.ExcelReader, name: str) -> bool:
    for other in book.sheet_names:
        try:
            if other != name and book.load_sheet(other, header_row=None, n_rows=1, dtypes="string").width:
                return True
        except fastexcel.FastExcelError:
            continue
    return False


def _stored_numbers(
    book: fastexcel.ExcelReader, name: str, rows: int | None, texts: pl.DataFrame, options: ReadOptions
) -> frozenset[int]:
    """The columns where 1.234 is a number cell, and not text that may mean a thousand."""
    every_column = frozenset(range(1, texts.width + 1))
    if options.decimal != "," and not any(
        column.str.contains("[0-9][,，][0-9]|[0-9][.][0-9]{3}[.]").any() for column in texts
    ):
        return every_column  # nothing suggests decimal commas, which spares loading the sheet again
    # Asked for booleans, fastexcel converts number cells and leaves text cells null.
    stored = book.load_sheet(name, header_row=None, skip_rows=0, n_rows=rows, dtypes="boolean").to_polars()
    return frozenset(
        position
        for position, (text, flag) in enumerate(zip(texts, stored, strict=True), 1)
        if text.filter(flag.is_not_null()).str.contains("[.]").any()
    )


def _with_times(book: fastexcel.ExcelReader, name: str, rows: int | None, texts: pl.DataFrame) -> pl.DataFrame:
    """An .ods time is null when asked for as text."""
    times = book.load_sheet(name, header_row=None, skip_rows=0, n_rows=rows, dtypes="duration").to_polars()
    clocks = times.select(pl.all().dt.total_milliseconds().cast(pl.Datetime("ms")).dt.strftime("%H:%M:%S%.f"))
    return texts.with_columns(
        text.zip_with(text.is_not_null(), clock) for text, clock in zip(texts, clocks, strict=True)
    )


def _as_shown(texts: pl.Series, numbers: pl.Series) -> pl.Series:
    """Undo what fastexcel does to a cell when it makes text of it."""
    rounded = texts.cast(pl.Float64, strict=False) != numbers  # to nine decimals
    texts = numbers.cast(pl.String).zip_with(rounded.fill_null(False), texts)
    booleans = texts.is_in(["true", "false"]) & numbers.is_not_null()
    texts = texts.str.to_uppercase().zip_with(booleans.fill_null(False), texts)
    if not texts.str.contains(r"^1899-12-3[01] ").any():
        return texts
    # A time or a duration comes as a moment on the first days of the spreadsheet calendar.
    parts = texts.str.extract_groups(r"^(?:1899-12-3[01]|1900-01-(\d\d)) (\d\d)(:.*)$").struct.unnest()
    days, hours, rest = parts.get_columns()
    times = (days.cast(pl.Int32).fill_null(0) * 24 + hours.cast(pl.Int32)).cast(pl.String) + rest
    return times.zip_with(times.is_not_null(), texts)


def _head(cells: pl.DataFrame, header_row: int) -> list[Record]:
    if not cells.width:
        return []
    numbered = cells.with_row_index("row", offset=1).filter(pl.any_horizontal(pl.exclude("row").is_not_null()))
    rows = numbered.filter(pl.col("row") >= header_row).head(HEAD_ROWS).iter_rows()
    records = (Record(row[0], [(cell or "").strip(PADDING) for cell in row[1:]]) for row in rows)
    return [record for record in records if record.filled]
