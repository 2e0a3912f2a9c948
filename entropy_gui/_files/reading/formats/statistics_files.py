"""Read a grid from a file of SPSS, Stata or SAS, with the labels and the blanks that it declares."""

import io
from collections import Counter
from collections.abc import Mapping
from typing import Any

import polars as pl
import pyreadstat

from entropy_gui._files import limits
from entropy_gui._files.reading.formats.refusals import refusing_damaged
from entropy_gui._files.reading.formats.stored_columns import grid_of_columns
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.signatures import BinaryFormat
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.data.table import Kind, ReadOptions

_Value = float | str
_READERS: dict[BinaryFormat, Any] = {
    BinaryFormat.SPSS: pyreadstat.read_sav,
    BinaryFormat.SPSS_PORTABLE: pyreadstat.read_por,
    BinaryFormat.STATA: pyreadstat.read_dta,
    BinaryFormat.SAS: pyreadstat.read_sas7bdat,
    BinaryFormat.SAS_TRANSPORT: pyreadstat.read_xport,
}


def read_statistics_file(data: bytes, found: BinaryFormat, options: ReadOptions, row_limit: int | None) -> Grid:
    """Read the variables. One whose every value has a label is categorical, in the order of its values."""
    keywords: dict[str, object] = {"output_format": "polars", "row_limit": row_limit or limits.MAX_ROWS + 1}
    if found is BinaryFormat.SPSS:  # its blanks are ordinary values, which the user may want back
        keywords["user_missing"] = True
    if options.encoding and found is not BinaryFormat.SPSS_PORTABLE:
        keywords["encoding"] = options.encoding
    with refusing_damaged("Stata" if found is BinaryFormat.STATA else found.name.partition("_")[0]):
        frame, about = _READERS[found](io.BytesIO(data), **keywords)

    columns, declared = [], Declared(verbatim=True)
    for position, column in enumerate(frame.get_columns(), 1):
        labels = _distinct_labels(about.variable_value_labels.get(column.name, {}))
        ranges = about.missing_ranges.get(column.name, [])
        values = column.drop_nulls().unique().sort().to_list() if labels or ranges else []
        blanks = [value for value in values if any(each["lo"] <= value <= each["hi"] for each in ranges)]
        others = set(values).difference(blanks)
        if others and others <= labels.keys():
            texts = {value: labels.get(value, _text(value)) for value in values}
            column = column.replace_strict(texts, return_dtype=pl.String)
            declared.kinds[position] = Kind.CATEGORICAL
            declared.label_orders[position] = tuple(texts.values())
            declared.missing[position] = tuple(texts[value] for value in blanks)
        else:
            declared.missing[position] = tuple(map(_text, blanks))
        if description := about.column_names_to_labels.get(column.name):
            declared.descriptions[position] = description
        columns.append(column)
    return grid_of_columns(columns, declared, options, row_limit)


def _text(value: _Value) -> str:
    return number_text(value) if isinstance(value, float) else str(value)


def _distinct_labels(labels: Mapping[_Value, str]) -> dict[_Value, str]:
    """Return the labels, with the value added to any that is empty or that several values share."""
    counts = Counter(label.strip() for label in labels.values())
    return {
        value: label.strip() if label.strip() and counts[label.strip()] == 1 else f"{_text(value)} {label}".strip()
        for value, label in labels.items()
    }
