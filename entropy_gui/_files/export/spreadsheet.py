"""Write cells and CSV files that a spreadsheet opens safely."""

import codecs
import csv
import math
from collections.abc import Iterable, Sequence
from typing import BinaryIO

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
