"""Write the tree's rules as pandas functions. The user's text enters only through repr, so it cannot become code."""

import inspect
import math
import pprint
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from entropy_gui._files.export.code import cell_readers
from entropy_gui._files.export.code.formulas import pandas_expression
from entropy_gui._files.export.code.loading import headers_of, pandas_loading, rows_end_in_separator
from entropy_gui._files.export.code.own_reader import Value, code_value, usual_blanks
from entropy_gui._files.export.code.program import Program, comments
from entropy_gui._files.export.code.recipes import READERS, CellRecipe
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition, Rule
from entropy_gui._sandbox.data.added_columns import inputs_of
from entropy_gui._sandbox.data.formatting import number_text, value_text
from entropy_gui._sandbox.data.row_filter import Clause
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.state import Comparison

# What read_csv takes for a blank unless it is told otherwise.
_PANDAS_BLANKS = frozenset(
    {"NA", "N/A", "n/a", "<NA>", "#NA", "#N/A", "#N/A N/A", "None", "NULL", "null"}
    | {"NaN", "-NaN", "nan", "-nan", "1.#IND", "-1.#IND", "1.#QNAN", "-1.#QNAN"}
)
_IMPORTS = """import math
import re
import unicodedata
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from numbers import Number
from typing import Any

import pandas as pd"""
_HELPERS: dict[Kind, list[Callable[..., object]]] = {
    Kind.NUMERIC: [cell_readers.shape_of, cell_readers.read_number],
    Kind.DATE: [cell_readers.shape_of, cell_readers.in_iso_form, cell_readers.read_date],
    Kind.CATEGORICAL: [cell_readers.folded, cell_readers.read_category],
}
_FUNCTIONS = {"prediction": "predict", "probability": "probability", "leaf": "leaf"}


def pandas_text(program: Program) -> str:
    """Return a module with the functions that the user calls, then the rules, then what reads the cells."""
    data = program.tree.data
    remarks = [*program.remarks, _("A cell that the code cannot read with certainty raises ValueError.")]
    if loading := pandas_loading(data):
        remarks += ["", f"    {'predict' if program.predicts else 'select'}({loading})"]
    blocks = _predicting(program) if program.predicts else [_selecting(program)]
    blocks += _reading(program) if program.recipes else []
    # Python would take a name such as "coding: x" in the first comment for the encoding of the file.
    return "\n".join(["# coding: utf-8", *comments("#", remarks), _IMPORTS]) + "\n\n\n" + "\n\n\n".join(blocks) + "\n"


def _function(name: str, body: list[str]) -> str:
    return "\n".join([f"def {name}(table):", *(f"    {line}" for line in body)])


def _predicting(program: Program) -> list[str]:
    outputs = program.outputs()
    pick = "reindex" if program.clauses else "take"  # reindex gives NaN for a row without a rule
    functions = [
        _function(
            function, [f"return ANSWERS[{name!r}].{pick}(deciding_rule(table)).set_axis(table.index).rename(None)"]
        )
        for name, function in _FUNCTIONS.items()
        if name in outputs
    ]
    *earlier, _last = program.rules
    body = [*_values(program), f"rule = pd.Series({len(earlier)}, index=range(len(table)))"]
    if earlier:
        body += comments("#", [_("A later line overrides an earlier one.")])
    body += [_line(program, rule, f"rule[{{}}] = {number}") for number, rule in reversed(list(enumerate(earlier)))]
    body += ["rule[~passes] = -1"] if program.clauses else []
    target = program.tree.data.column(program.tree.data.target.column)
    if target.labels == ("False", "True") and _is_from_frame(program.tree.data.table, target):
        outputs["prediction"] = [answer == "True" for answer in outputs["prediction"]]
    rows = [f"        [{', '.join(map(_literal, row))}]," for row in zip(*outputs.values(), strict=True)]
    answers = ["ANSWERS = pd.DataFrame(", "    [", *rows, "    ],", f"    columns={list(outputs)!r},", ")"]
    return [*functions, _function("deciding_rule", [*body, "return rule.to_numpy()"]), "\n".join(answers)]


def _selecting(program: Program) -> str:
    [rule] = program.rules
    if rule.conditions:
        last = _line(program, rule, f"return table[({'passes & ' if program.clauses else ''}{{}}).to_numpy()]")
    else:
        last = "return table[passes.to_numpy()]" if program.clauses else "return table"
    return _function("select", [*_values(program), last])


def _values(program: Program) -> list[str]:
    """Return the lines that read the columns, after a test for a frame whose names have moved, if that can happen."""
    lines = []
    if rows_end_in_separator(program.tree.data.table):
        message = _("pandas has taken the first column for the index. Read the file with index_col=False.")
        lines += [
            "is_empty = table.iloc[:, -1].astype(object).dropna().eq('').all()",
            "if is_empty and list(table.index) != list(range(len(table))):",
            f"    raise ValueError({message!r})",
        ]
    if program.recipes:
        lines.append("x = {recipe['name']: read_column(table, recipe) for recipe in RECIPES}")
    data = program.tree.data
    for index in program.added:
        added, inputs = data.column(index), [f"x[{data.name_of(each)!r}]" for each in inputs_of(data.table, index)]
        assert added.formula
        lines.append(f"x[{added.name!r}] = {pandas_expression(added.formula, inputs, added.labels)}")
    if program.clauses:
        lines.append("passes = " + " & ".join(_filter_test(data.column(each.column), each) for each in program.clauses))
    return lines


def _filter_test(column: Column, clause: Clause) -> str:
    values = f"x[{column.name!r}]"
    if not clause.values:
        return f"{values}.isna()" if clause.keeps_blanks else f"{values}.notna()"
    listed = ", ".join(_literal(code_value(column, each)) for each in clause.values)
    if clause.is_bound:
        test = f"({values} {clause.comparison} {listed})"
    elif clause.comparison is Comparison.IS_NOT:
        return f"~{values}.isin([{listed}])" + ("" if clause.keeps_blanks else f" & {values}.notna()")
    else:
        test = f"{values}.isin([{listed}])"
    return f"({test} | {values}.isna())" if clause.keeps_blanks else test


def _line(program: Program, rule: Rule, template: str) -> str:
    """Return a statement with the rule's test in it. A comment spells out any dates, which are held as seconds."""
    conditions = [(program.tree.data.column(feature), condition) for feature, condition in rule.conditions.items()]
    line = template.format(" & ".join(_test(column, condition) for column, condition in conditions))
    dates = [
        value_text(column, cut)
        for column, condition in conditions
        for cut in (condition.low, condition.high)
        if column.kind is Kind.DATE and math.isfinite(cut)
    ]
    return f"{line}  # {', '.join(dates)}" if dates else line


def _test(column: Column, condition: Condition) -> str:
    values = f"x[{column.name!r}]"
    if condition.codes is None:
        bounds = [(name, cut) for name, cut in (("gt", condition.low), ("le", condition.high)) if math.isfinite(cut)]
        tests = [f"{values}.{name}({_literal(code_value(column, cut))})" for name, cut in bounds]
        test = " & ".join(tests) or f"{values}.notna()"
    elif condition.codes or not condition.blank:
        test = f"{values}.isin({[column.labels[code] for code in sorted(condition.codes)]!r})"
    else:
        return f"{values}.isna()"
    return f"({test} | {values}.isna())" if condition.blank else test


def _literal(value: Value) -> str:
    return repr(value) if isinstance(value, str | bool) else number_text(value)


def _reading(program: Program) -> list[str]:
    """Return the recipes and the functions that follow them."""
    data, headers = program.tree.data, headers_of(program.tree.data)
    recipes = [_settings(data.table, recipe, headers[feature]) for feature, recipe in program.recipes.items()]
    kinds = [kind for kind in Kind if any(recipe.column.kind is kind for recipe in program.recipes.values())]
    message = _(
        "The cell {cell} in “{name}” cannot be read with certainty. Read the file in its own encoding, with dtype=str, "
        "keep_default_na=False, or correct the cell.",
        cell="{cell!r}",
        name="{name}",
    )
    constants = {"RECIPES": recipes, "BLANKS": list(usual_blanks()), "UNREADABLE": message}
    helpers = dict.fromkeys(helper for kind in kinds for helper in _HELPERS[kind])
    readers = ", ".join(f"{kind.value!r}: {READERS[kind].__name__}" for kind in kinds)
    return [
        "\n".join(
            f"{name} = {pprint.pformat(value, width=110, compact=True, sort_dicts=False)}"
            for name, value in constants.items()
        ),
        files(__package__).joinpath("frame_readers.py.txt").read_text("utf-8").rstrip(),
        *(inspect.getsource(helper).rstrip() for helper in helpers),
        f"READERS = {{{readers}}}",
    ]


def _settings(table: Table, recipe: CellRecipe, header: str | None) -> dict[str, Any]:
    """Return all that frame_readers.py.txt needs to know of a column."""
    column = recipe.column
    settings: dict[str, Any] = {"name": column.name, "kind": column.kind.value}
    if header is None or column.name != " ".join(header.split()):
        settings["position"] = column.position
    if column.unit == "h":
        settings["hours"] = True
    if altered := _what_pandas_may_alter(table, recipe):
        settings["needs_text"] = altered
    if recipe.listed:
        settings["listed"] = recipe.listed
    return settings | recipe.steps


def _is_from_frame(table: Table, column: Column) -> bool:
    """Tell whether a column of categories came with types of its own, and was not read from text."""
    return table.layout is None and not table.built_in and not column.notation.merges_spellings


def _what_pandas_may_alter(table: Table, recipe: CellRecipe) -> str:
    """Return which cells cannot be trusted unless the file was read as text. It is empty if all can."""
    column = recipe.column
    if column.kind is Kind.NUMERIC:
        if not recipe.takes_bare_numbers and column.unit != "h":
            return "numbers"
        return "small numbers" if recipe.groups_with_points else ""
    if column.kind is Kind.CATEGORICAL and not _is_from_frame(table, column):
        if _PANDAS_BLANKS.intersection([*column.labels, *(text for text, label in recipe.listed.items() if label)]):
            return "blanks"
        if recipe.steps.get("new_values") == "digits" and len(set(map(float, column.labels))) < len(column.labels):
            return "numbers"
    return ""
