"""Read a grid from JSON: a list of records, one record on each line, or columns as pandas writes them."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.formats.stored_columns import grid_of_columns
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import ReadOptions

_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*+(?:(?:\[\s*+)?\{\s*+"[^"\n]*+"\s*+:|\[\s*+[\[\]])')
_SPACE = re.compile(r"\s*")

_Record = dict[str, Any]


def is_json(text: Utf8) -> bool:
    return _START.match(text) is not None


def read_json(text: Utf8, options: ReadOptions, row_limit: int | None) -> Grid:
    try:
        values = list(_values(text.decode("utf-8-sig")))
        records = [dict(_fields(each)) for each in _records(values if len(values) > 1 else values[0])[:row_limit]]
    except json.JSONDecodeError as error:
        raise UserError(
            _("The JSON file has a mistake on line {line}, or is cut short.", line=str(error.lineno)),
            _("Get a new copy of it, or save the table as CSV."),
        ) from error
    except RecursionError as error:
        raise _not_a_table() from error
    names = dict.fromkeys(name for record in records for name in record)
    limits.check_columns(len(names))
    limits.check_rows(len(records))
    columns = [pl.Series(name, [record.get(name) for record in records], dtype=pl.String) for name in names]
    return grid_of_columns(columns, Declared(), options, row_limit)


def _values(text: str) -> Iterator[Any]:
    """Yield each JSON value in the text. Numbers stay text, and are read later like those of any other file."""
    decoder, place = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False), 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        value, place = decoder.raw_decode(text, space.end())
        yield value


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)


def _records(value: Any) -> list[_Record]:
    """Find the table in a JSON value, and return its rows."""
    if _is_list_of(value, dict):
        return list(value)
    if not isinstance(value, dict):
        raise _not_a_table()
    if _is_list_of(value.get("columns"), str) and _is_list_of(value.get("data"), list):  # pandas's "split"
        if any(len(row) != len(value["columns"]) for row in value["data"]):
            raise _not_a_table()
        return [dict(zip(value["columns"], row, strict=True)) for row in value["data"]]
    parts = list(value.values())
    if len(lists := [part for part in parts if _is_list_of(part, dict)]) == 1:  # as in {"count": 9, "results": […]}
        return list(lists[0])
    if not lists and _is_list_of(parts, list) and len(set(map(len, parts))) == 1:  # a list for each column
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if _is_list_of(parts, dict):
        if all(key.isdecimal() for key in value):  # a record under each row's number
            return parts
        if all(key.isdecimal() for key in parts[0]):  # pandas's default: each column's cells under their rows' numbers
            rows = dict.fromkeys(row for part in parts for row in part)
            return [{name: cells.get(row) for name, cells in value.items()} for row in rows]
    raise _not_a_table()


def _fields(record: _Record, prefix: str = "") -> Iterator[tuple[str, str | None]]:
    """Yield the name and the text of each cell. A record inside a record gives names such as address.city."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        elif value is None:
            yield _valid(prefix + key), None
        else:
            yield _valid(prefix + key), _valid("; ".join(map(str, value)) if isinstance(value, list) else str(value))


def _valid(text: str) -> str:
    """Replace half of a pair of escapes, which JSON allows and which is not a character."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _not_a_table() -> UserError:
    return UserError(
        _("This JSON file does not hold one table."),
        _("Give a list of records with the same names, or save the table as CSV."),
    )
