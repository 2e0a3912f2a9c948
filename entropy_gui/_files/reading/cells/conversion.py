"""Read a column that is already in memory in another way: as another kind, or with other values blank."""

import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files.reading.cells.categories import in_declared_order, sorted_categories
from entropy_gui._files.reading.cells.distinct import DistinctCells, factorize, spread
from entropy_gui._files.reading.cells.kinds import decide, survey
from entropy_gui._files.reading.cells.number_column import DecimalRule, WrittenNumbers
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.decisions import ReadingDecision
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.missing_codes import shown_as, with_blanks
from entropy_gui._sandbox.data.table import BLANK_CODE, Column, ColumnChange, Kind, Notation, ReadOptions

_BECAUSE_OF_WORDS = {ReadingDecision.LABELS, ReadingDecision.TOO_MANY_WORDS}


def changed_column(column: Column, change: ColumnChange, options: ReadOptions) -> Column:
    """Return the column as the change wants it read. No cell is lost, so any change can be taken back by another.

    `options` may be a table's `read_with`: its decimal mark and day order settle what the column leaves open.
    """
    kind = change.kind or column.kind
    missing = column.missing if change.missing is None else tuple(shown_as(column, text) for text in change.missing)
    if change.never_identifier is not None:
        column = replace(column, never_identifier=change.never_identifier)
    if kind is not column.kind or not set(column.missing) <= set(missing):
        column = _read_again(column, kind, missing, options)
    elif (
        change.kind is None and set(missing) != set(column.missing) and _BECAUSE_OF_WORDS.intersection(column.decisions)
    ):
        column = _read_again(column, None, missing, options)  # without those words, the rest may be numbers
    return with_blanks(column, missing)


def _read_again(column: Column, kind: Kind | None, missing: tuple[str, ...], options: ReadOptions) -> Column:
    """Read the column's own cells as this kind, or as the kind that they suggest. Codes are values again."""
    cells = replace(_as_cells(column), missing=missing)
    empty = replace(
        column, labels=(), strays=None, stray_texts=(), missing=(), added_labels=0, decisions=(), notation=Notation()
    )
    if kind is Kind.CATEGORICAL:
        result = sorted_categories(cells.texts, cells.codes)
        # The labels are the numbers or dates as they are shown, so another table's cells must be read as those first.
        notation = replace(column.notation, labels_from=column.kind) if column.ordered else column.notation
        changed = replace(empty, kind=kind, values=result.codes, labels=result.labels, unit="", notation=notation)
        if column.notation.declared_order:
            changed = in_declared_order(changed, column.labels)
    else:
        found = survey(column.name, cells, kind)
        # Labels made from numbers have a point, whatever the file had.
        has_commas = isinstance(found.written, WrittenNumbers) and found.written.has_commas
        rule = DecimalRule((options.decimal or ".") if has_commas else ".")
        changed = decide(empty, found, replace(options, day_first=None), rule, options.day_first)
        if kind not in (None, changed.kind):
            raise _no_such_cells(column, kind)
        if changed.kind is (column.notation.labels_from or column.kind) and changed.ordered:
            notation = replace(column.notation, labels_from=None)  # the file writes them as it always did
            changed = replace(changed, notation=notation, unit=notation.units[0])
    return replace(changed, decisions=column.decisions) if changed.kind is column.kind else changed


def _no_such_cells(column: Column, kind: Kind | None) -> UserError:
    if kind is Kind.NUMERIC:
        return UserError(_("No cell in “{name}” is a number.", name=column.name), _("Keep the column as it is."))
    return UserError(_("No cell in “{name}” is a date.", name=column.name), _("Keep the column as it is."))


def _as_cells(column: Column) -> DistinctCells:
    """Return the column's cells as they are shown, with the strays as they were written."""
    if column.ordered:
        known = column.known()
        distinct, inverse = np.unique(column.values[known], return_inverse=True)
        shown = [value_text(column, value) for value in distinct.tolist()]
        codes = np.full(len(known), BLANK_CODE, dtype=np.int32)
        codes[known] = inverse
    else:
        shown, codes = list(column.labels), column.values.copy()
    if column.strays is not None:
        rows = np.flatnonzero(column.strays != BLANK_CODE)
        codes[rows] = column.strays[rows] + len(shown)
    written = pl.Series([*shown, *column.stray_texts], dtype=pl.String)
    unused = np.bincount(codes + 1, minlength=len(written) + 1)[1:] == 0
    texts, merged = factorize(written.set(pl.Series(unused), None))
    return DistinctCells(texts, spread(merged, codes, BLANK_CODE))
