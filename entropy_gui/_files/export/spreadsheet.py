"""Write cells and CSV files that a spreadsheet opens safely."""

import codecs
import csv
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from entropy_gui._i18n import _

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def inert(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula. Numbers are left alone."""
    if not cell.lstrip().startswith(_FORMULA_STARTS):
        return cell
    try:
        return cell if math.isfinite(float(cell)) else f"'{cell}"
    except ValueError:
        return f"'{cell}"


def write_csv(file: BinaryIO, rows: Iterable[Sequence[str]], are_inert: bool = False) -> None:
    text = codecs.getwriter("utf-8-sig")(file)  # Excel needs the BOM to read UTF-8
    csv.writer(text).writerows(rows if are_inert else (map(inert, row) for row in rows))


def with_filter(rows: Iterable[Sequence[str]], condition: str) -> Iterator[Sequence[str]]:
    """Add a last column that names the filter, if there is one. A line of its own would break the table."""
    for number, row in enumerate(rows):
        cell = _("Only rows with") if number == 0 else inert(condition)
        yield [*row, cell] if condition else row
