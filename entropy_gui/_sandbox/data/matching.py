"""Recognise a label in typed text, and the columns and rows of a table in another reading of it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from entropy_gui._sandbox.data.table import BLANK_CODE, Column, Table
from entropy_gui._scoring.arrays import Floats, Indices

GONE = -1  # in place of the new number of a row
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # a large odd number: multiplying by it spreads each bit over the higher ones


def find_label(labels: Sequence[str], text: str) -> int | None:
    """Return the place of a text among labels. Letter case counts only where it tells two labels apart."""
    if text in labels:
        return labels.index(text)
    return next((i for i, label in enumerate(labels) if label.casefold() == text.casefold()), None)


def same_columns(old: Table, new: Table) -> dict[int, int]:
    """Return the new index of each old column that is still there. A column is known by its name.

    In a typed table, a column whose name was retyped is known by its place.
    """
    place = {column.name: i for i, column in enumerate(new.columns)}
    found = {i: place[column.name] for i, column in enumerate(old.columns) if column.name in place}
    if new.grid and len(old.columns) == len(new.columns):
        found |= {i: i for i in range(len(old.columns)) if i not in found and i not in found.values()}
    return found


def _comparable(before: Column, after: Column) -> tuple[Floats, Floats]:
    """Return the cells of both columns as numbers that are equal where the cells are. Blanks are infinite."""
    if before.ordered:
        old, new = before.values + float(before.origin - after.origin), after.values + 0.0  # −0.0 becomes 0.0
        return np.nan_to_num(old, nan=np.inf), np.nan_to_num(new, nan=np.inf)
    code_of = {label: code for code, label in enumerate(after.labels)}
    new_codes = np.array([*(code_of.get(label, np.inf) for label in before.labels), BLANK_CODE], dtype=np.float64)
    return new_codes[before.values], after.values.astype(np.float64)


def _mixed(checksums: NDArray[np.uint64], cells: Floats) -> NDArray[np.uint64]:
    """Return each row's checksum with one more cell in it."""
    checksums = checksums ^ cells.view(np.uint64)
    for _round in range(2):
        checksums = (checksums ^ (checksums >> np.uint64(32))) * _MIXER
    return checksums


def _paired(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> Indices:
    """Return the place in `new` of each checksum in `old`. Equal checksums are paired first with first, and so on."""
    old_order, new_order = old.argsort(kind="stable"), new.argsort(kind="stable")
    old_sorted, new_sorted = old[old_order], new[new_order]
    earlier_copies = np.arange(len(old)) - old_sorted.searchsorted(old_sorted)
    places = new_sorted.searchsorted(old_sorted) + earlier_copies
    found = places < new_sorted.searchsorted(old_sorted, "right")
    rows = np.full(len(old), GONE, dtype=np.intp)
    rows[old_order[found]] = new_order[places[found]]
    return rows


def _rows_by_cells(old: Table, new: Table, columns: Mapping[int, int]) -> Indices:
    """Return the new number of each old row, or GONE. A row is known by its cells in the given columns.

    If no row has moved, a row that keeps at least half of its cells is the same row, edited.
    """
    if not columns:
        return np.full(old.row_count, GONE, dtype=np.intp)
    old_sums, new_sums = np.zeros(old.row_count, np.uint64), np.zeros(new.row_count, np.uint64)
    same_length = old.row_count == new.row_count
    cells_kept = np.zeros(old.row_count, np.intp)
    for was, now in columns.items():
        before, after = _comparable(old.columns[was], new.columns[now])
        old_sums, new_sums = _mixed(old_sums, before), _mixed(new_sums, after)
        if same_length:
            cells_kept += before == after
    in_place = np.arange(old.row_count)
    if (cells_kept == len(columns)).all():
        return in_place
    rows = _paired(old_sums, new_sums)
    none_moved = ((rows == GONE) | (cells_kept == len(columns))).all()
    return in_place if none_moved and (2 * cells_kept >= len(columns)).all() else rows


def _counts_rows(column: Column) -> bool:
    return column.ordered and bool((np.diff(column.values) == 1).all())


def same_rows(old: Table, new: Table) -> Indices:
    """Return the new number of each old row, or GONE. Rows are compared in the columns that have kept their kind."""
    before, after = old.columns, new.columns
    alike = {was: now for was, now in same_columns(old, new).items() if before[was].kind is after[now].kind}
    rows = _rows_by_cells(old, new, alike)
    if (rows != GONE).all():
        return rows
    # A program that writes row numbers may have counted the rows afresh after sorting them.
    others = {was: now for was, now in alike.items() if not (_counts_rows(before[was]) and _counts_rows(after[now]))}
    renumbered = rows if others == alike else _rows_by_cells(old, new, others)
    return max(rows, renumbered, key=lambda found: int((found != GONE).sum()))
