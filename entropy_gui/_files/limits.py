"""Limit the size of a table, and refuse a larger one."""

from entropy_gui._errors import UserError
from entropy_gui._i18n import _

MAX_GIGABYTES = 2
MAX_BYTES = MAX_GIGABYTES * 2**30
MAX_ROWS = 20_000_000
MAX_COLUMNS = 5_000
MAX_SHEET_CELLS = 100_000_000  # counting the empty ones between those in use
MAX_SPARSE_SHEET_CELLS = 8_000_000


def _check(amount: int, limit: int, headline: str, advice: str) -> None:
    if amount > limit:
        raise UserError(headline, advice)


def check_size(size: int) -> None:
    headline = _("The file is larger than the limit of {limit} GB.", limit=MAX_GIGABYTES)
    _check(size, MAX_BYTES, headline, _("Save a sample of its rows and open that."))


def check_unpacked_size(size: int) -> None:
    headline = _("Unpacked, the file is larger than the limit of {limit} GB.", limit=MAX_GIGABYTES)
    _check(size, MAX_BYTES, headline, _("Save a sample of its rows and open that."))


def check_sheet_span(span: int, in_use: int, sheet: str, farthest: str) -> None:
    """Refuse a sheet that is too large. Empty cells take memory too, so a nearly empty sheet has a lower limit."""
    limit = min(MAX_SHEET_CELLS, max(MAX_SPARSE_SHEET_CELLS, 20 * in_use))
    headline = _(
        "The sheet {sheet} reaches to cell {cell}, past the limit of {limit} cells.",
        sheet=sheet,
        cell=farthest,
        limit=limit,
    )
    _check(span, limit, headline, _("Delete any stray cells far from the table, or copy the table to a new workbook."))


def check_rows(count: int) -> None:
    headline = _("The table has more rows than the limit of {limit}.", limit=MAX_ROWS)
    _check(count, MAX_ROWS, headline, _("Save a sample of its rows and open that."))


def check_columns(count: int) -> None:
    headline = _("The table has more columns than the limit of {limit}.", limit=MAX_COLUMNS)
    _check(count, MAX_COLUMNS, headline, _("Save the columns that you need and open those."))
