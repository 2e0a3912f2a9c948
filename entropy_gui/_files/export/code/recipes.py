"""Work out what exported code must do to a column's cells to get the values that the tree was grown on.

A recipe holds a few steps, which cell_readers.py and sql_cells.py can both take. The steps are proposed from the way in
which the column was written, and are kept only if they agree with the program's own reader. A known cell that they do
not cover is listed with its value. For any other cell, the code gives NULL or raises an error.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from entropy_gui._files.export.code.cell_readers import folded, read_category, read_date, read_number, shape_of
from entropy_gui._files.export.code.date_layouts import date_layouts
from entropy_gui._files.export.code.own_reader import OwnReader, Value, code_value
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.formatting import number_text, parse_value
from entropy_gui._sandbox.data.table import Column, Kind

Steps = dict[str, Any]

READERS: dict[Kind, Callable[[str, Steps], Value | None]] = {
    Kind.NUMERIC: read_number,
    Kind.DATE: read_date,
    Kind.CATEGORICAL: read_category,
}
THOUSANDS_OR_DECIMALS = ["9.999", "99.999", "999.999"]

_MAX_FORMS = 20
_NUMBER_IN_TEXT = re.compile(r"([^0-9]*?)([.,]?[0-9](?:[0-9.,'’ \u00a0\u202f]*[0-9])?)([^0-9]*)")
_TRUE_WORDS, _FALSE_WORDS = {"true", "t", "yes", "y"}, {"false", "f", "no", "n"}


class Affixes(NamedTuple):
    """Affixes stand around a number's digits, as "($" and ")" do, and give it a sign."""

    prefix: str = ""
    suffix: str = ""
    sign: str = ""


class CellRecipe(Frozen):
    column: Column
    steps: Steps  # as the function for this kind of column in cell_readers.py takes them
    listed: dict[str, Value | None]  # the cells that the steps do not cover, with None for a blank
    blanks: tuple[str, ...]  # the usual words for a blank, less those that are values in this column

    @property
    def takes_bare_numbers(self) -> bool:
        """Tell whether a stored number can be used. It cannot among percentages, where 0.5 may mean 50%."""
        return Affixes() in self.steps.get("forms", [Affixes()])

    @property
    def groups_with_points(self) -> bool:
        """Tell whether the column writes 1200 as 1.200, which a careless import turns into 1.2."""
        return any("." in shape for shape in self.steps.get("groupings", ()))


def recipe_for(column: Column) -> CellRecipe:
    """Return the recipe for a column, checked on every spelling that is known of it."""
    reader = OwnReader(column)
    known = reader.known_cells()
    examples = {text: value for text, value in known.items() if isinstance(value, float)}
    listed: dict[str, Value | None] = {}
    if column.kind is Kind.NUMERIC:
        steps = _number_steps(column, examples, reader)
    elif column.kind is Kind.DATE:
        steps = _date_steps(column, examples, reader)
    else:
        steps = _category_steps(column, reader)
        known |= _numbers_in_other_forms(column, reader)
        listed.update(_as_imports_write(column.labels))
    if column.ordered and (codes := [parse_value(column, text) for text in column.missing]):
        steps["missing"] = [code_value(column, code) for code in codes if code is not None]
    blanks = reader.blank_words()
    for text, value in known.items():
        listed.pop(text, None)
        # Every other spelling of a label is listed, since SQL cannot fold letters beyond ASCII.
        is_covered = column.ordered and value is not None and _read(column.kind, text, steps) == value
        if not is_covered and text not in blanks:
            listed[text] = value
    return CellRecipe(column, steps, listed, blanks)


def _read(kind: Kind, text: str, steps: Steps) -> Value | None:
    try:
        return READERS[kind](text, steps)
    except ValueError:
        return None


def _number_steps(column: Column, examples: dict[str, float], reader: OwnReader) -> Steps:
    """Return the decimal mark, the ways of grouping thousands, and the forms that surround the digits."""
    decimal = column.notation.decimal
    steps: Steps = {} if decimal == "." else {"decimal": decimal}
    parts = [found.groups() for text in examples if (found := _NUMBER_IN_TEXT.fullmatch(text))]

    forms = _forms(column, [Affixes(prefix, suffix) for prefix, _digits, suffix in parts], decimal, reader)
    if forms != [Affixes()]:
        steps["forms"] = [tuple(form) for form in forms]  # as pandas code can write them
    wholes = {shape_of(digits.partition(decimal)[0]) for _prefix, digits, _suffix in parts}
    if forms and (groupings := _groupings(wholes, forms[-1], reader)):
        steps["groupings"] = groupings
    # A file that was saved by an earlier version does not tell whether 1.200 stood for 1200.
    if not column.notation.is_known and np.any(np.abs(column.values) >= 1000):
        steps["ambiguous"] = THOUSANDS_OR_DECIMALS
    return steps


def _forms(column: Column, seen: list[Affixes], decimal: str, reader: OwnReader) -> list[Affixes]:
    """Return each prefix and suffix that leaves a number as it is or only gives it a minus, the longest first."""
    tried = [Affixes(), *(Affixes(each.prefix.lstrip("+-"), each.suffix) for each in seen)]
    if column.unit and not seen:  # how the unit was written is not known, so the usual ways are tried
        tried += [Affixes(prefix=column.unit), Affixes(suffix=column.unit), Affixes(suffix=f" {column.unit}")]
    tried += [Affixes(f"-{each.prefix}", each.suffix) for each in tried if each.prefix]
    tried = list(dict.fromkeys(tried))
    values = reader.numbers([f"{each.prefix}7{decimal}25{each.suffix}" for each in tried])
    forms = [
        each._replace(sign="-" if value == -7.25 else "")
        for each, value in zip(tried, values, strict=True)
        if value in (7.25, -7.25)
    ]
    return sorted(forms[:_MAX_FORMS], key=lambda form: -len(form.prefix + form.suffix))


def _groupings(wholes: set[str], form: Affixes, reader: OwnReader) -> list[str]:
    """Return the shapes of whole numbers with thousands separators, for each separator that the column has."""
    marks = sorted({character for shape in wholes for character in shape} - {"9"})
    shapes = [first + f"{mark}999" * count for mark in marks for count in range(1, 5) for first in ("9", "99", "999")]
    if any(",99," in shape for shape in wholes):  # as lakhs and crores are written in India
        shapes += [first + ",99" * count + ",999" for count in range(1, 5) for first in ("9", "99")]
    prefix, suffix, sign = form
    values = reader.numbers([prefix + shape + suffix for shape in shapes])
    return [shape for shape, value in zip(shapes, values, strict=True) if value == float(sign + "9" * shape.count("9"))]


def _date_steps(column: Column, examples: dict[str, float], reader: OwnReader) -> Steps:
    """Return the layouts of the dates. Whole ISO dates with seconds, which databases write, need none."""
    steps: Steps = {"clock": True} if column.clock else {}
    usual = ["10:30"] if column.clock else ["2024-01-31", "2024-01-31 10:30", "2024-01-31T10:30"]
    others = [text for text, value in examples.items() if _read(Kind.DATE, text, steps) != value]
    return steps | {"layouts": date_layouts([*others, *usual], column.clock, reader.numbers)}


def _category_steps(column: Column, reader: OwnReader) -> Steps:
    """Return the labels, and those of them that are recognised in any letter case."""
    steps: Steps = {"labels": list(column.labels)}
    meanings: list[str | None] = [*column.labels, *(None for _code in column.missing)]
    keys = [folded(text) for text in (*column.labels, *column.missing)]
    respelled = zip(reader.values(keys), reader.values([key.upper() + "\t" for key in keys]), strict=True)
    by_folded = {
        key: label
        for key, label, (in_lower, in_upper) in zip(keys, meanings, respelled, strict=True)
        if in_lower == label and (in_upper == label or key.upper().lower() != key)
    }
    if by_folded:
        steps["by_folded"] = by_folded
    # Where the labels stand for numbers or dates, another text may be one of them in a form that is not listed.
    if column.notation.labels_from:
        steps["new_values"] = "none"
    elif all(_read(Kind.NUMERIC, label, {}) is not None for label in column.labels):
        steps["new_values"] = "digits"
    return steps


def _numbers_in_other_forms(column: Column, reader: OwnReader) -> dict[str, Value | None]:
    """Return how a file may write the numbers that were made into labels, since plain cells are not kept."""
    if column.notation.labels_from is not Kind.NUMERIC:
        return {}
    numbers = [number for label in column.labels if isinstance(number := _read(Kind.NUMERIC, label, {}), float)]
    forms = ("{:02.0f}", "{:.1f}", "{:.2f}", "{:.3f}", "{:.4f}")
    texts = [form.format(number) for number in numbers for form in forms if float(form.format(number)) == number]
    texts = [text.replace(".", column.notation.decimal) for text in texts]
    return dict(zip(texts, reader.values(texts), strict=True))


def _as_imports_write(labels: tuple[str, ...]) -> dict[str, str]:
    """Return what an import that guesses types makes of the labels, such as 7.0 of 007, or true of Yes."""
    found: dict[str, set[str]] = {}
    are_truths = {label.lower() for label in labels} <= _TRUE_WORDS | _FALSE_WORDS
    for label in labels:
        texts = []
        if are_truths:
            texts = ["true", "True", "1", "1.0"] if label.lower() in _TRUE_WORDS else ["false", "False", "0", "0.0"]
        elif isinstance(number := _read(Kind.NUMERIC, label, {}), float) and abs(number) < 2**53:
            texts = [number_text(number), repr(number)]
        for text in texts:
            found.setdefault(text, set()).add(label)
    return {text: owners.pop() for text, owners in found.items() if len(owners) == 1 and text not in labels}
