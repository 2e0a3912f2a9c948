"""Write the SQL that reads a column's cells by its recipe, alike in SQLite, DuckDB and PostgreSQL.

The three share no regular expressions, no date functions and no integer division. So each cell is first cast to text,
whatever its type, and then recognised by its *shape*, which is the text with every digit written as 9.
"""

import string
from collections.abc import Iterable
from itertools import accumulate

from entropy_gui._files.export.code.date_layouts import Layout
from entropy_gui._files.export.code.own_reader import Value, usual_blanks
from entropy_gui._files.export.code.recipes import CellRecipe
from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.data.formatting import DAY, number_text
from entropy_gui._sandbox.data.table import Kind

# The shapes of plain numbers, with each run of digits written as one 9.
NUMBER_SHAPES = [
    sign + mantissa + exponent
    for sign in ("", "-", "+")
    for mantissa in ("9", "9.9", ".9", "9.")
    for exponent in ("", "e9", "e-9", "e+9")
]
_DAYS_FROM_YEAR_0_TO_1970 = 719_469  # with years that start in March, so that a leap day comes last
_DAYS_SINCE_MARCH = list(accumulate([0, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31]))
_ZONE_SHAPES = ("", "Z", "+99", "-99", "+99:99", "-99:99")
_PRINTABLE = string.ascii_letters + string.digits + " " + string.punctuation.replace("\\", "")

Stage = dict[str, str]  # expressions by the names that they get; each may use the names of earlier stages


class ReadColumn(Frozen):
    """Hold the SQL that reads one column."""

    stages: list[Stage]
    value: str  # the name that the last stage gives to the value, which is NULL for a blank
    is_unreadable: str  # a test for a cell that is not blank, but that the recipe does not cover


def literal(value: Value | None) -> str:
    """Return a value as SQL."""
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    text = number_text(value)
    # DuckDB takes a number without an exponent for a decimal, and may round a long one to the wrong double.
    return f"{text}e0" if len(text) > 15 and "e" not in text else text


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def one_of(expression: str, values: Iterable[Value]) -> str:
    literals = [literal(value) for value in values]
    if len(literals) == 1:
        return f"{expression} = {literals[0]}"
    return f"{expression} IN ({', '.join(literals)})" if literals else "0 = 1"


def read_column(recipe: CellRecipe, name: str, number: int) -> ReadColumn:
    """Return the SQL that reads a column of “data”. The names that it gives hold `number`, to keep them unique."""
    # Without its table's name, SQLite would take a column that it cannot find for a string.
    cell = f"data.{identifier(name)}"
    text, as_text = f"text_{number}", f"CAST({cell} AS TEXT)"
    labels = recipe.steps.get("labels", ())
    trimmed = as_text if any(label != label.strip(" ") for label in labels) else f"TRIM({as_text})"
    by_value: dict[Value | None, list[str]] = {}
    for spelling, value in recipe.listed.items():
        if "\0" not in spelling:  # which no query can hold
            by_value.setdefault(value, []).append(spelling)

    blank = f"{trimmed} IN (SELECT word FROM blanks)"
    if kept := [word for word in usual_blanks() if word not in recipe.blanks]:
        blank += f" AND NOT {one_of(trimmed, kept)}"
    if strays := by_value.pop(None, []):
        blank += f" OR {one_of(trimmed, strays)}"
    stages = [{text: f"CASE WHEN {blank} THEN NULL ELSE {trimmed} END"}]

    cases = [f"WHEN {one_of(text, spellings)} THEN {literal(value)}" for value, spellings in by_value.items()]
    if recipe.column.kind is Kind.NUMERIC:
        cases += _number_cases(recipe, cell, number, stages)
    elif recipe.column.kind is Kind.DATE:
        cases += _date_cases(recipe, number, stages)
    else:
        cases += _category_cases(recipe, text)
    value_name = identifier(f"{number}: {name}")
    if missing := recipe.steps.get("missing"):
        read = f"read_{number}"
        stages += [{read: _case(cases)}, {value_name: f"CASE WHEN NOT {one_of(read, missing)} THEN {read} END"}]
    else:
        read = value_name
        stages.append({read: _case(cases)})
    return ReadColumn(stages, value_name, f"{text} IS NOT NULL AND {read} IS NULL")


def _case(cases: list[str]) -> str:
    return (
        f"CASE {cases[0]} END" if len(cases) == 1 else "CASE" + "".join(f"\n        {each}" for each in cases) + " END"
    )


def _shape(text: str) -> str:
    return "REPLACE(" * 9 + text + "".join(f", '{digit}', '9')" for digit in range(9))


def _as_double(text: str) -> str:
    return f"CAST({text} AS DOUBLE PRECISION)"  # REAL has only four bytes outside SQLite


def _category_cases(recipe: CellRecipe, text: str) -> list[str]:
    cases = [f"WHEN {one_of(text, recipe.steps['labels'])} THEN {text}"]
    for key, label in recipe.steps.get("by_folded", {}).items():
        if key.isascii() and (key != label or key.upper() != key):
            cases.append(f"WHEN LOWER({text}) = {literal(key)} THEN {literal(label)}")
    # Only plain ASCII is surely a new value. Anything else may be a known one in another encoding or Unicode form.
    if recipe.steps.get("new_values") == "none":
        return cases
    if recipe.steps.get("new_values") == "digits":
        is_new = f"LTRIM({text}, '{string.digits}') = ''"
    else:
        is_new = f"LTRIM({text}, {literal(_PRINTABLE)}) = ''"
        is_new += "".join(f" AND {text} NOT LIKE '{pattern}'" for pattern in ("%.", "%  %", '="%'))
    return [*cases, f"WHEN {is_new} THEN {text}"]


def _number_cases(recipe: CellRecipe, cell: str, number: int, stages: list[Stage]) -> list[str]:
    """Return the cases that read a number, and add the stages that they need."""
    steps, text, shape = recipe.steps, f"text_{number}", f"shape_{number}"
    digits, decimal = text, steps.get("decimal", ".")
    if "forms" in steps:
        digits = f"digits_{number}"
        stages.append(
            {digits: _case([_without_affixes(text, *form) for form in steps["forms"]] or ["WHEN 0 = 1 THEN ''"])}
        )
    stages.append({shape: _shape(digits)})

    cases = []
    if decimal == "," and recipe.takes_bare_numbers:
        # A column of numbers is cast to text with a point. The first test finds one in DuckDB and PostgreSQL, where
        # '00' becomes the number 0, and the second in SQLite, where numbers sort before all text.
        is_number = f"CAST(COALESCE(NULLIF({cell}, {cell}), '00') AS TEXT) <> '00' OR COALESCE({cell}, {cell}) < '-0'"
        value = _as_double(cell)
        if recipe.groups_with_points:
            value = f"CASE WHEN ABS({value}) >= 1000 THEN {value} END"
        cases.append(f"WHEN {shape} LIKE '%9.9%' AND {shape} NOT LIKE '%,%' AND ({is_number}) THEN {value}")
    if "ambiguous" in steps:
        unsigned = f"LTRIM({shape}, '-')"
        cases.append(f"WHEN {one_of(unsigned, steps['ambiguous'])} THEN NULL")
    if groupings := steps.get("groupings"):
        plain = digits
        for mark in sorted({character for each in groupings for character in each} - {"9"}):
            plain = f"REPLACE({plain}, {literal(mark)}, '')"
        with_mark = f"CASE WHEN {shape} LIKE '%{decimal}%' THEN RTRIM({shape}, '9') ELSE {shape} || '{decimal}' END"
        is_grouped = one_of(f"LTRIM({with_mark}, '-')", [each + decimal for each in groupings])
        is_grouped += f" AND LTRIM({digits}, '-') NOT LIKE '0%' AND {digits} NOT LIKE '--%'"
        cases.append(f"WHEN {is_grouped} THEN {_as_double(_with_point(plain, decimal))}")

    # With every other digit gone, writing 9 as 01 and dropping each 10 leaves one 01 for a whole run of digits.
    runs = f"REPLACE(REPLACE(REPLACE(LOWER({_with_point(shape, decimal)}), '9', '01'), '10', ''), '01', '9')"
    is_plain = f"{runs} IN (SELECT shape FROM number_shapes) AND LENGTH({shape}) < 300"
    if decimal == ",":
        is_plain += f" AND {shape} NOT LIKE '%.%'"
    # Casting the cell itself keeps the last digits of a stored number, which SQLite leaves out of its text.
    value = _as_double(cell if digits == text and decimal == "." else _with_point(digits, decimal))
    return [*cases, f"WHEN {is_plain} THEN CASE WHEN ABS({value}) < 1.79e308 THEN {value} END"]


def _with_point(text: str, decimal: str) -> str:
    return text if decimal == "." else f"REPLACE({text}, ',', '.')"


def _without_affixes(text: str, prefix: str, suffix: str, sign: str) -> str:
    if not prefix and not suffix:
        return f"WHEN {text} IS NOT NULL THEN {text}"
    tests = [f"LENGTH({text}) > {len(prefix + suffix)}"]
    if prefix:
        tests.append(f"SUBSTR({text}, 1, {len(prefix)}) = {literal(prefix)}")
    if suffix:
        tests.append(f"SUBSTR({text}, LENGTH({text}) + 1 - {len(suffix)}) = {literal(suffix)}")
    digits = f"SUBSTR({text}, {len(prefix) + 1}, LENGTH({text}) - {len(prefix + suffix)})"
    return f"WHEN {' AND '.join(tests)} THEN " + (f"'-' || {digits}" if sign else digits)


def _date_cases(recipe: CellRecipe, number: int, stages: list[Stage]) -> list[str]:
    """Return the case that gives a date as seconds since 1970, and add the stages that it needs."""
    text, shape, iso, zone = (f"{name}_{number}" for name in ("text", "shape", "iso", "zone"))
    rewritten = [
        f"WHEN {shape} = {literal(each)} THEN {_in_iso_form(text, layout)}"
        for each, layout in recipe.steps["layouts"].items()
    ]
    if recipe.column.clock:
        is_iso = f"({shape} = '99:99:99' OR RTRIM({shape}, '9') = '99:99:99.')"
        rewritten.append(f"WHEN {is_iso} THEN '1970-01-01 ' || {text}")
    else:
        is_iso = one_of(f"SUBSTR({shape}, 1, 19)", ["9999-99-99 99:99:99", "9999-99-99T99:99:99"])
        is_iso += " AND " + one_of(f"LTRIM(SUBSTR({shape}, 20), '.9')", _ZONE_SHAPES)
        is_iso += f" AND SUBSTR({shape}, 20, 1) <> '9' AND {shape} NOT LIKE '%.%.%'"
        rewritten.append(f"WHEN {is_iso} THEN {text}")
    places = {"year": (1, 4), "month": (6, 2), "day": (9, 2), "hour": (12, 2), "minute": (15, 2)}
    parts = {
        f"{name}_{number}": f"CAST(SUBSTR({iso}, {start}, {size}) AS BIGINT)" for name, (start, size) in places.items()
    }
    year, month, day, hour, minute = parts
    parts[zone] = f"LTRIM(SUBSTR({iso}, 18), '.{string.digits}')"
    second, march_year = f"second_{number}", f"march_year_{number}"
    stages += [
        {shape: _shape(text)},
        {iso: _case(rewritten)},
        parts,
        {
            second: _as_double(f"SUBSTR({iso}, 18, LENGTH({iso}) - 17 - LENGTH({zone}))"),
            march_year: f"CASE WHEN {month} <= 2 THEN {year} - 1 ELSE {year} END",
        },
    ]

    is_leap = f"{year} % 4 = 0 AND ({year} % 100 > 0 OR {year} % 400 = 0)"
    last_day = (
        f"CASE WHEN {month} IN (4, 6, 9, 11) THEN 30 WHEN {month} <> 2 THEN 31 WHEN {is_leap} THEN 29 ELSE 28 END"
    )
    is_valid = f"{year} > 0 AND {month} BETWEEN 1 AND 12 AND {hour} < 24 AND {minute} < 60 AND {second} < 60"
    by_4, by_100, by_400 = (f"({march_year} - {march_year} % {n}) / {n}" for n in (4, 100, 400))
    since_march = " ".join(f"WHEN {(i + 2) % 12 + 1} THEN {days}" for i, days in enumerate(_DAYS_SINCE_MARCH))
    offset = (
        f"CASE WHEN {zone} IN ('', 'Z') THEN 0 ELSE CAST(SUBSTR({zone}, 1, 3) AS BIGINT) * 3600"
        f" + CAST(SUBSTR({zone}, 1, 1) || '0' || SUBSTR({zone}, 5) AS BIGINT) * 60 END"
    )
    lines = [
        f"WHEN {is_valid}",
        f"AND {day} BETWEEN 1 AND {last_day}",
        f"THEN (365 * {march_year} + {by_4} - {by_100} + {by_400}",
        f"+ CASE {month} {since_march} END",
        f"+ {day} - {_DAYS_FROM_YEAR_0_TO_1970}) * {DAY} + {hour} * 3600 + {minute} * 60 + {second}",
        f"- {offset}",
    ]
    return ["\n          ".join(lines)]


def _in_iso_form(text: str, layout: Layout) -> str:
    """Return the SQL twin of cell_readers.in_iso_form."""
    parts = {"year": "'1970'", "month": "'01'", "day": "'01'", "hour": "'00'", "minute": "'00'", "second": "'00'"}
    for name, place in layout.items():
        if isinstance(place, str):
            parts[name] = literal(place)
            continue
        start, stop = place
        digits = f"SUBSTR({text}, {start + 1}, {stop - start})"
        if stop - start == 1:
            digits = f"'0' || {digits}"
        elif name == "year" and stop - start == 2:
            digits = f"CASE WHEN {digits} < '69' THEN '20' ELSE '19' END || {digits}"
        parts[name] = digits
    hour = parts["hour"]
    if layout.get("half") == "pm":
        parts["hour"] = f"CASE WHEN {hour} < '12' THEN CAST(CAST({hour} AS INTEGER) + 12 AS TEXT) ELSE {hour} END"
    elif layout.get("half") == "am":
        parts["hour"] = f"REPLACE({hour}, '12', '00')"
    joined = "{year} || '-' || {month} || '-' || {day} || ' ' || {hour} || ':' || {minute} || ':' || {second}"
    return (joined + " || {zone}" if "zone" in parts else joined).format(**parts).replace("' || '", "")
