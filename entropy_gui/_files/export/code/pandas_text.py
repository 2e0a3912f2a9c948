"""Rules as a pandas function. The user's text enters only through repr, so it cannot become code."""

import math

from entropy_gui._files.export.code.cleaning import CLOCK_DAY, Cleaning, Value, code_value, plain_number
from entropy_gui._files.export.code.program import TRUTHS, Program, comments
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition, Rule
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.data.table import Kind, Table

# What read_csv takes for a blank unless told otherwise.
_PANDAS_BLANKS = frozenset(
    {"", "NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "None", "NULL", "null"}
    | {"NaN", "-NaN", "nan", "-nan", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
)
_HELPERS = {
    Kind.CATEGORICAL: """
def categories(cells, listed):
    def value(cell):
        cell = None if pd.isna(cell) else cell
        return listed.get(cell, cell.strip(" ") if isinstance(cell, str) else cell)

    return cells.astype(object).map(value).astype("category")
""",
    Kind.NUMERIC: """
def numbers(cells, replacements=(), listed={}):
    def value(cell):
        if not isinstance(cell, str) or cell in listed:
            return listed.get(cell, cell)
        for old, new in replacements:
            cell = cell.replace(old, new)
        return float(cell) if re.fullmatch(r" *[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)? *", cell) else None

    values = pd.to_numeric(cells.astype(object).map(value)).astype(float)
    return values.where(values.abs() < float("inf"))
""",
    Kind.DATE: """
def dates(cells, format="ISO8601", listed={}, day=""):
    def parsed(texts, format):
        return pd.to_datetime(texts, format=format, errors="coerce", utc=True).dt.tz_localize(None).dt.floor("s")

    if pd.api.types.is_datetime64_any_dtype(cells):
        return parsed(cells, None)
    texts = cells.astype(object).map(lambda cell: "" if pd.isna(cell) else str(cell)).astype(object)
    by_format = parsed(day + texts.str.strip(" "), format)
    return by_format.mask(texts.isin(list(listed)), parsed(texts.map(listed.get), "ISO8601"))
""",
}


def _literal(value: Value) -> str:
    return repr(value) if isinstance(value, str) else number_text(value)


def _as_pandas_reads(text: str) -> object:
    """What read_csv may make of a cell."""
    if text in _PANDAS_BLANKS:
        return None
    if (number := plain_number(text)) is None:
        return TRUTHS.get(text.lower(), text)
    return int(text) if text.strip().lstrip("+-").isdigit() else number


def _categories(cleaning: Cleaning) -> tuple[dict[object, Value | None], set[object]]:
    """The label of each odd spelling and of what pandas makes of it; and what pandas makes of two labels at once."""
    listed: dict[object, Value | None] = dict(cleaning.listed.items())
    confused: set[object] = set()
    for text in cleaning.spellings:
        label, read = cleaning.listed.get(text, text.strip(" ")), _as_pandas_reads(text)
        if not isinstance(read, str) and listed.setdefault(read, label) != label:
            confused.add(read)
    if listed.get(None) is None:
        listed.pop(None, None)
    return listed, confused


def _cleaned(cleaning: Cleaning) -> tuple[str, str]:
    """The expression for a column's values, and a test for a frame in which they can no longer be told."""
    column = cleaning.column
    cells = f"table.iloc[:, {column.position - 1}]" if cleaning.header is None else f"table[{cleaning.header!r}]"
    not_text = f"{cells}.dropna().map(type).ne(str).any()"
    if column.kind is Kind.CATEGORICAL:
        listed, confused = _categories(cleaning)
        spoilt = [f"{cells}.isna().any()"] * (None in confused) + [not_text] * bool(confused - {None})
        return f"categories({cells}, {listed!r})", " or ".join(spoilt)
    options = [f"listed={cleaning.listed!r}"] * bool(cleaning.listed)
    if column.kind is Kind.DATE:
        options += [f"format={cleaning.day_format!r}"] * bool(cleaning.day_format)
        options += [f"day={CLOCK_DAY!r}"] * column.clock
        return f"dates({', '.join([cells, *options])})", ""
    options += [f"replacements={list(cleaning.replacements)!r}"] * bool(cleaning.replacements)
    misread = any(  # as 1.234 is, where the point parts thousands
        plain_number(text) not in (None, cleaning.listed.get(text, plain_number(text, cleaning.replacements)))
        for text in (cleaning.spellings if options else ())
    )
    return f"numbers({', '.join([cells, *options])})", not_text * misread


def _tests(cleaning: Cleaning, condition: Condition) -> list[str]:
    column, cells = cleaning.column, f"x[{cleaning.column.name!r}]"
    if condition.codes is not None:
        labels = [column.labels[code] for code in sorted(condition.codes)]
        if not condition.blank:
            return [f"{cells}.isin({labels!r})"]
        return [f"({cells}.isin({labels!r}) | {cells}.isna())" if labels else f"{cells}.isna()"]
    bounds = (("gt", condition.low), ("le", condition.high))
    tests = [f"{cells}.{method}({_literal(code_value(column, cut))})" for method, cut in bounds if math.isfinite(cut)]
    if condition.blank:
        return [f"({' & '.join(tests)} | {cells}.isna())"]
    return tests or [f"{cells}.notna()"]


def _read_call(table: Table, exactly: bool) -> str:
    options, arguments = table.read_with, [repr(table.name)]
    if options.separator not in (None, ","):
        arguments.append(f"sep={options.separator!r}")
    if options.encoding not in (None, "ascii", "utf-8", "utf-8-sig"):
        arguments.append(f"encoding={options.encoding!r}")
    if options.header_row not in (None, 1):
        arguments.append(f"skiprows={(options.header_row or 0) - 1}" if options.header_row else "header=None")
    return f"pd.read_csv({', '.join(arguments + ['dtype=str, keep_default_na=False'] * exactly)})"


def pandas_text(program: Program) -> str:
    cleanings, table = program.cleanings, program.tree.data.table

    def holds(rule: Rule) -> str:
        return " & ".join(test for i, condition in rule.conditions.items() for test in _tests(cleanings[i], condition))

    function, remarks, guards, cells = "predict" if program.predicts else "select", list(program.remarks), [], []
    for each in cleanings.values():
        name, (expression, spoilt) = each.column.name, _cleaned(each)
        cells.append(f"    {name!r}: {expression},")
        if spoilt:
            message = _("pandas has altered “{name}”. Read the file with dtype=str, keep_default_na=False.", name=name)
            guards += [f"if {spoilt}:", f"    raise ValueError({message!r})"]
        elif not each.column.ordered and (label := _categories(each)[0].get(None)):
            remarks.append(
                _("pandas reads “{value}” in “{name}” as missing, so missing counts as that.", value=label, name=name)
            )
    body = [*guards, *(["x = {", *cells, "}"] if cells else [])]
    *rules, last = program.rules
    if program.predicts:
        answers = [program.answer(rule) for rule in program.rules]
        kind = (
            "object"
            if isinstance(answers[0], str)
            else "int"
            if all(float(a) % 1 == 0 and abs(float(a)) < 2**53 for a in answers)
            else "float"
        )
        body += comments("#", [_("A later line overrides an earlier one.")] * bool(rules))
        body.append(f"prediction = pd.Series({_literal(answers[-1])}, index=table.index, dtype={kind})")
        body += [f"prediction[{holds(rule)}] = {_literal(program.answer(rule))}" for rule in reversed(rules)]
        body.append("return prediction")
    else:
        body.append(f"return table[{holds(last)}]" if last.conditions else "return table")
    kinds = {each.column.kind for each in cleanings.values()}
    is_text_file = table.source and table.source.path and table.read_with.separator not in (None, " ")
    usage = [f"#     {function}({_read_call(table, bool(guards))})"] if is_text_file and not table.sheets else []
    head = [*comments("#", remarks), *usage, *["import re", ""] * (Kind.NUMERIC in kinds), "import pandas as pd", ""]
    helpers = [text for kind, text in _HELPERS.items() if kind in kinds]
    return "\n".join([*head, "", f"def {function}(table):", *(f"    {line}" for line in body), "", *helpers])
