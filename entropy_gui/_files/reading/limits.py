"""How large a table may be, and the refusals past that."""

from entropy_gui._errors import UserError
from entropy_gui._i18n import _

MAX_GIGABYTES = 2
MAX_BYTES = MAX_GIGABYTES * 2**30
MAX_ROWS = 20_000_000
MAX_COLUMNS = 5_000
MAX_SHEET_CELLS = 100_000_000  # counting the empty ones between those in use


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            _("The file is larger than the limit of {limit} GB.", limit=MAX_GIGABYTES),
            _("Save a sample of its rows and open that."),
        )


def check_unpacked_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            _("Unpacked, the workbook is larger than the limit of {limit} GB.", limit=MAX_GIGABYTES),
            _("Save the sheet as CSV and open that."),
        )


def check_sheet_span(cells: int, corner: str) -> None:
    if cells > MAX_SHEET_CELLS:
        raise UserError(
            _(
                "A sheet reaches to cell {corner}, past the limit of {limit} cells.",
                corner=corner,
                limit=MAX_SHEET_CELLS,
            ),
            _("Delete any stray cells far from the table, or copy the table to a new workbook."),
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise UserError(
            _("The table has more rows than the limit of {limit}.", limit=MAX_ROWS),
            _("Save a sample of its rows and open that."),
        )


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise UserError(
            _("The table has more columns than the limit of {limit}.", limit=MAX_COLUMNS),
            _("Save the columns that you need and open those."),
        )
