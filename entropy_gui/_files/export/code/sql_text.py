"""Write the tree's rules as one query for SQLite, DuckDB and PostgreSQL.

The CASE is flat, since SQLite's parser gives up on one that is nested some dozens deep.
"""

import math
from itertools import zip_longest

from entropy_gui._files.export.code.formulas import sql_stages
from entropy_gui._files.export.code.loading import sql_loading, sql_names
from entropy_gui._files.export.code.own_reader import code_value, usual_blanks
from entropy_gui._files.export.code.program import Program, comments
from entropy_gui._files.export.code.sql_cells import (
    NUMBER_SHAPES,
    ReadColumn,
    Stage,
    identifier,
    literal,
    one_of,
    read_column,
)
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition, Rule
from entropy_gui._sandbox.data.added_columns import inputs_of
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.data.row_filter import Clause
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._sandbox.state import Comparison

_WORDS_IN_A_LINE = 8


def sql_text(program: Program) -> str:
    """Return the query, after comments that say what it gives and how to load the file."""
    table, recipes = program.tree.data.table, program.recipes
    names = sql_names(program.tree.data)
    columns = {feature: read_column(recipe, names[feature], feature + 1) for feature, recipe in recipes.items()}
    tables = [_words("blanks(word)", list(usual_blanks()))] if recipes else []
    if any(recipe.column.kind is Kind.NUMERIC for recipe in recipes.values()):
        tables.append(_words("number_shapes(shape)", NUMBER_SHAPES))
    remarks = list(program.remarks)
    choice = _first_rule_that_holds(program, columns)
    if program.predicts:
        outputs = program.outputs()
        rows = [
            f"({number}, {', '.join(map(literal, values))})"
            for number, values in enumerate(zip(*outputs.values(), strict=True), 1)
        ]
        tables.insert(0, f"answers(rule, {', '.join(outputs)}) AS (VALUES\n  " + ",\n  ".join(rows) + "\n)")
        selected = ", ".join(_output(name) for name in outputs)
        query = f"SELECT data.*, {selected}\nFROM data LEFT JOIN answers ON answers.rule = {choice}"
        remarks.append(_("A row gets NULL if the query cannot read one of its cells with certainty."))
    else:
        query = f"SELECT * FROM data WHERE 1 = {choice}"
        remarks.append(_("A row is left out if the query cannot read one of its cells with certainty."))
    remarks += ["", *sql_loading(table, names, list(recipes))]
    head = ["WITH " + ",\n".join(tables)] if tables else []
    return "\n".join([*comments("--", remarks), *head, f"{query};\n"])


def _output(name: str) -> str:
    if name == "probability":  # DuckDB and PostgreSQL would make a decimal of it
        return "CAST(answers.probability AS DOUBLE PRECISION) AS probability"
    return f"answers.{name}"


def _words(name: str, words: list[str]) -> str:
    rows = [f"({literal(word)})" for word in words]
    lines = [", ".join(rows[start : start + _WORDS_IN_A_LINE]) for start in range(0, len(rows), _WORDS_IN_A_LINE)]
    return f"{name} AS (VALUES\n  " + ",\n  ".join(lines) + "\n)"


def _first_rule_that_holds(program: Program, columns: dict[int, ReadColumn]) -> str:
    """Return a subquery that reads one row's cells, and gives the number of the first rule that holds for them."""
    if not columns:
        return "1"
    stages: list[Stage] = [
        {name: expression for stage in level for name, expression in stage.items()}
        for level in zip_longest(*(column.stages for column in columns.values()), fillvalue={})
    ]
    data, values = program.tree.data, {index: column.value for index, column in columns.items()}
    for index in program.added:
        added, inputs = data.column(index), [values[each] for each in inputs_of(data.table, index)]
        assert added.formula
        values[index] = identifier(f"{index + 1}: {added.name}")
        stages += sql_stages(added.formula, inputs, added.labels, values[index], index + 1)

    def holds(rule: Rule) -> str:
        conditions = rule.conditions.items()
        return " AND ".join(_test(data.column(i), values[i], each) for i, each in conditions)

    cases = [f"WHEN {column.is_unreadable} THEN NULL" for column in columns.values()]
    for clause in program.clauses:
        cases.append(f"WHEN NOT ({_filter_test(data.column(clause.column), values[clause.column], clause)}) THEN NULL")
    for number, rule in enumerate(program.rules, 1):
        cases.append(f"WHEN {holds(rule)} THEN {number}" if rule.conditions else f"ELSE {number}")
    steps = ",\n".join(_step(number, stage) for number, stage in enumerate(stages, 1))
    reading = _("These steps read the row's cells, whether they are stored as text or not. Dates become seconds.")
    choosing = _("The first rule that holds decides.")
    lines = ["(", f"  -- {reading}", "  WITH", steps, f"  -- {choosing}", "  SELECT CASE"]
    return "\n".join([*lines, *(f"    {case}" for case in cases), f"  END FROM step_{len(stages)}", ")"])


def _step(number: int, stage: Stage) -> str:
    """Return a stage as a table of one row. It is materialised, or else every use of a name would repeat its work."""
    expressions = ",\n".join(f"      {expression} AS {name}" for name, expression in stage.items())
    if number == 1:
        return f"    step_1 AS MATERIALIZED (SELECT\n{expressions})"
    return f"    step_{number} AS MATERIALIZED (SELECT *,\n{expressions}\n      FROM step_{number - 1})"


def _test(column: Column, value: str, condition: Condition) -> str:
    if condition.codes is None:
        bounds = [(sign, cut) for sign, cut in ((">", condition.low), ("<=", condition.high)) if math.isfinite(cut)]
        test = " AND ".join(f"{value} {sign} {_cut(column, cut)}" for sign, cut in bounds) or f"{value} IS NOT NULL"
    elif condition.codes or not condition.blank:
        test = one_of(value, [column.labels[code] for code in sorted(condition.codes)])
    else:
        return f"{value} IS NULL"
    return f"({test} OR {value} IS NULL)" if condition.blank else test


def _filter_test(column: Column, value: str, clause: Clause) -> str:
    """Return the test for a clause of the filter. It is true or false, and never NULL."""
    blanks = f"{value} IS NULL" if clause.keeps_blanks else f"{value} IS NOT NULL"
    if not clause.values:
        return blanks
    if clause.is_bound:
        test = f"{value} {clause.comparison} {_cut(column, clause.values[0])}"
    else:
        test = one_of(value, [code_value(column, each) for each in clause.values])
        test = f"NOT {test}" if clause.comparison is Comparison.IS_NOT else test
    return f"{blanks} OR {test}" if clause.keeps_blanks else f"{blanks} AND {test}"


def _cut(column: Column, cut: float) -> str:
    number = literal(code_value(column, cut))
    return f"{number} /* {value_text(column, cut)} */" if column.kind is Kind.DATE else number
