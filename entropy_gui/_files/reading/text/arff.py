"""Read a grid from Weka's ARFF, which declares its columns and has its own rules for cells."""

import io
import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
import polars as pl

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading.grid import Declared, Grid
from entropy_gui._files.reading.layout.table_start import no_rows
from entropy_gui._files.reading.notes import on_lines
from entropy_gui._files.reading.text.dialect import Utf8
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.table import Kind, ReadOptions, Role
from entropy_gui._scoring.progress import Progress

_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|[%#][^\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_BETWEEN_COMMAS = re.compile(rf",\s*({_QUOTED}(?=\s*(?:,|$))|[^,]*)")
_ATTRIBUTE = re.compile(
    rf"""@attribute \s++ (?P<name> (?-x:{_QUOTED}) | .*?\S )
    (?: \s*+ (?P<values> \{{.* )
      | (?: \s++ | (?<=['"]) ) (?P<type> numeric|real|integer|string|date|relational ) \b
        (?: (?<=date) \s++ (?P<date_format> [^%]*+ ) | \s*+ [\[({{] .* | \s*+ ) (?: %.* )?
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_KINDS = {"numeric": Kind.NUMERIC, "real": Kind.NUMERIC, "integer": Kind.NUMERIC, "date": Kind.DATE}
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_JAVA_DATE = {
    "yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m", "dd": "%d", "d": "%d",
    "HH": "%H", "mm": "%M", "ss": "%S", "'": "",
}  # fmt: skip
_CELLS_AT_ONCE = 500_000


class _Attribute(Frozen):
    name: str
    kind: Kind
    omitted: str  # the token that a sparse row leaves out
    date_format: str = ""


def is_arff(text: Utf8) -> bool:
    return _START.match(text) is not None


def read_arff(text: Utf8, options: ReadOptions, row_limit: int | None, progress: Progress) -> Grid:
    file = io.BytesIO(text)
    lines = ((number, line.decode().strip().lstrip("\ufeff")) for number, line in enumerate(file, 1))
    attributes = _attributes(lines)
    limits.check_columns(len(attributes))
    body = islice(((number, line) for number, line in lines if line and line[0] != "%"), row_limit)
    schema = dict.fromkeys(map(str, range(len(attributes) + 1)), pl.String)
    frames, kept, misfits = [], [], []
    while batch := list(islice(body, _CELLS_AT_ONCE // len(schema))):
        progress(file.tell() / len(text))
        rows = {number: _tokens(line, attributes) for number, line in batch}
        kept += [number for number, row in rows.items() if row]
        misfits += [number for number, row in rows.items() if not row]
        limits.check_rows(len(kept))
        frames.append(pl.DataFrame(list(filter(None, rows.values())), schema, orient="row"))
    notes = on_lines(
        "Line {lines} does not fit the declared attributes and was left out.",
        "{n} lines do not fit the declared attributes and were left out: {lines}.",
        misfits,
    )
    if not kept and notes:
        raise UserError(str(notes[0].text), _("Give each row one value for each @attribute line."))
    if not kept:
        raise no_rows()

    *tokens, weights = pl.concat(frames).get_columns()
    names, columns = [each.name for each in attributes], list(map(_values, tokens, attributes))
    declared = Declared({position: each.kind for position, each in enumerate(attributes, 1)}, verbatim=True)
    for position, each in enumerate(attributes, 1):
        if "d" in each.date_format and "M" in each.date_format:
            declared.day_first[position] = each.date_format.index("d") < each.date_format.index("M")
    if weights.count():
        names.append(_("Weight"))
        columns.append(weights.fill_null("1"))
        declared.roles[len(columns)] = Role.WEIGHT
    read_with = replace(options, separator=",", header_row=0, sheet=None)
    return Grid(names, columns, np.array(kept, np.int32), read_with, notes, declared, whole=file.tell() == len(text))


def _attributes(lines: Iterator[tuple[int, str]]) -> list[_Attribute]:
    """Read the declarations of the columns, taking the lines up to and including @data."""
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            return attributes
        if not line.lower().startswith("@attribute"):
            continue
        match = _ATTRIBUTE.fullmatch(line)
        if match is None or (kind := (match["type"] or "").lower()) == "relational":
            raise UserError(
                _("The attribute on line {line} has no type that fits a column.", line=str(number)),
                _("Declare it as numeric, string or date, or list its values in braces."),
            )
        first_value = _TOKEN.findall(match["values"] or "")[1:2] or ["0" if _KINDS.get(kind) is Kind.NUMERIC else "?"]
        date_format = _unquoted((match["date_format"] or "").strip())
        attributes.append(
            _Attribute(_unquoted(match["name"]), _KINDS.get(kind, Kind.CATEGORICAL), first_value[0], date_format)
        )
    raise UserError(_("The ARFF file lacks its @attribute lines or its @data line."), _("Check that it is complete."))


def _tokens(line: str, attributes: list[_Attribute]) -> list[str | None] | None:
    """Return a token for each attribute and one for the weight, or None if the line does not give that."""
    tokens, weight = _TOKEN.findall(line), None
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    if len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
        tokens, weight = tokens[:-3], tokens[-2]
    if tokens[:1] == ["{"]:
        indices, values, row = tokens[1:-1:2], tokens[2:-1:2], [each.omitted for each in attributes]
        if (
            tokens[-1] != "}"
            or len(indices) != len(values)
            or not all(each.isdecimal() and float(each) < len(row) for each in indices)
        ):
            return None
        for index, value in zip(indices, values, strict=True):
            row[int(float(index))] = value
        return [*row, weight]
    # Weka takes commas and spaces alike, but files typed by hand have empty cells, and spaces outside quotes.
    if len(tokens) != len(attributes) or re.search(r",\s*,|^,", line):
        cells = [cell.strip() for cell in _BETWEEN_COMMAS.findall("," + line)]
        if not any(cells[len(attributes) :]):  # stray commas at the end
            cells = cells[: len(attributes)]
        tokens = cells if len(cells) == len(attributes) else tokens
    return [*tokens, weight] if len(tokens) == len(attributes) else None


def _unquoted(token: str) -> str:
    if not re.fullmatch(_QUOTED, token):
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])


def _values(tokens: pl.Series, attribute: _Attribute) -> pl.Series:
    in_quotes = tokens.filter(tokens.str.contains("^['\"]")).unique()
    values = tokens.replace({"?": None} | {token: _unquoted(token) for token in in_quotes})
    form = re.sub("|".join(_JAVA_DATE), lambda letters: _JAVA_DATE[letters[0]], attribute.date_format)
    if not ("%d" in form and "%y" in form.lower() and ("%H" in form) == ("%M" in form)):
        return values
    moments = values.str.to_datetime(form, strict=False).dt.to_string("%Y-%m-%d %H:%M:%S")
    return moments.zip_with(moments.is_not_null(), values)
