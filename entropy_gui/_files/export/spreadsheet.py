"""Cells and CSV files that a spreadsheet opens safely."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def inert(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula. Numbers are left alone."""
    if not cell.lstrip().startswith(_FORMULA_STARTS):
        return cell
    try:
        return cell if math.isfinite(float(cell)) else f"'{cell}"
    except ValueError:
        return f"'{cell}"


@contextmanager
def csv_writer(file: BinaryIO) -> Iterator[Callable[[Iterable[Sequence[str]]], None]]:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")  # Excel needs the BOM to read UTF-8
    try:
        yield csv.writer(text).writerows
    finally:
        text.detach()


def write_csv(file: BinaryIO, rows: Iterable[Sequence[str]]) -> None:
    with csv_writer(file) as write_rows:
        write_rows([inert(cell) for cell in row] for row in rows)
