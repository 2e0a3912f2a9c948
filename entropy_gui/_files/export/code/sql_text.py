"""Rules as one query for SQLite. The CASE is flat, since SQLite's parser gives up on one nested some dozens deep."""

import math

from entropy_gui._files.export.code.cleaning import CLOCK_DAY, Cleaning, Value, code_value, plain_number
from entropy_gui._files.export.code.program import TRUTHS, Program, comments
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition, Rule
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.data.table import Kind


def _literal(value: Value | None) -> str:
    if isinstance(value, str):
        return (
            "'" + value.replace("'", "''").replace("\0", "' || CHAR(0) || '").replace("\r", "' || CHAR(13) || '") + "'"
        )
    return "NULL" if value is None else number_text(value)


def _identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _one_of(expression: str, values: list[Value]) -> str:
    literals = ", ".join(map(_literal, values))
    return f"{expression} = {literals}" if len(values) == 1 else f"{expression} IN ({literals})"


def _names(program: Program) -> dict[int, str]:
    """The window's names, but SQL takes no notice of letter case."""
    folded = [column.name.lower() for column in program.tree.data.table.columns]
    columns = {feature: each.column for feature, each in program.cleanings.items()}
    return {
        feature: column.name if folded.count(column.name.lower()) < 2 else f"{column.name} #{column.position}"
        for feature, column in columns.items()
    }


def _day(cell: str, day_format: str) -> str:
    """Three numbers in any order as YYYY-MM-DD. As a number, a text is the digits that it starts with."""
    mark, rest, parts = day_format[2], cell, {}
    for part in day_format.split(mark):
        parts[part], rest = rest, f"SUBSTR({rest}, INSTR({rest}, '{mark}') + 1)"
    return f"PRINTF('%04d-%02d-%02d', {parts['%Y']}, {parts['%m']}, {parts['%d']})"


def _cleaned(cleaning: Cleaning, name: str) -> str:
    # Without its table's name, SQLite would take a column that it cannot find for a string.
    column, cell = cleaning.column, f"data.{_identifier(cleaning.header or name)}"
    by_value: dict[Value | None, list[Value]] = {}
    for text, value in cleaning.listed.items():
        by_value.setdefault(value, []).append(text)
    if column.kind is Kind.CATEGORICAL:
        ending = f"ELSE TRIM({cell})"
        truths = all(label.lower() in TRUTHS for label in column.labels)
        for text in cleaning.spellings:  # an import may have made numbers of them
            label = cleaning.listed.get(text, text.strip(" "))
            if text not in cleaning.listed and plain_number(text) is not None:
                by_value.setdefault(label, []).append(text)
            elif truths and text.lower() in TRUTHS:
                by_value.setdefault(label, []).append(float(TRUTHS[text.lower()]))
    elif column.kind is Kind.DATE:
        text = _day(cell, cleaning.day_format) if cleaning.day_format else f"TRIM({cell})"
        day = f"'{CLOCK_DAY}' || " * column.clock
        ending = f"WHEN TRIM({cell}) GLOB '[0-9]*' THEN DATETIME({day}{text})"
    else:
        text = cell
        for old, new in cleaning.replacements:
            text = f"REPLACE({text}, {_literal(old)}, {_literal(new)})"
        # A text equals its cast only if all of it is a number. A long integer does not, so it is let through.
        number = f"CAST({text} AS {'NUMERIC' if column.origin else 'REAL'})"
        ending = f"WHEN {number} = {text} THEN CAST({text} AS REAL)"
    listed = [f"WHEN {_one_of(cell, texts)} THEN {_literal(value)}" for value, texts in by_value.items()]
    return "CASE " + ("\n           " if len(listed) > 1 else " ").join([*listed, ending]) + " END"


def _tests(cleaning: Cleaning, name: str, condition: Condition) -> list[str]:
    column, cell = cleaning.column, _identifier(name)
    if condition.codes is not None:
        ways = [_one_of(cell, [column.labels[code] for code in sorted(condition.codes)])] * bool(condition.codes)
        ways += [f"{cell} IS NULL"] * condition.blank
        return [f"({' OR '.join(ways)})"] if len(ways) > 1 else ways or ["0 = 1"]
    bounds = ((">", condition.low), ("<=", condition.high))
    tests = [f"{cell} {sign} {_literal(code_value(column, cut))}" for sign, cut in bounds if math.isfinite(cut)]
    if condition.blank:
        return [f"({' AND '.join(tests)} OR {cell} IS NULL)"]
    return tests or [f"{cell} IS NOT NULL"]


def sql_text(program: Program) -> str:
    names, cleanings = _names(program), program.cleanings

    def holds(rule: Rule) -> str:
        tests = (_tests(cleanings[feature], names[feature], each) for feature, each in rule.conditions.items())
        return " AND ".join(test for own in tests for test in own)

    cells = ",\n".join(f"      {_cleaned(each, names[i])} AS {_identifier(names[i])}" for i, each in cleanings.items())
    source = f"    FROM (SELECT\n{cells}\n    ) AS cleaned"
    *conditions, last = map(holds, program.rules)

    def first_that_holds(answers: list[Value]) -> str:
        if not conditions:
            return _literal(answers[0])
        lines = "".join(
            f"      WHEN {test} THEN {_literal(each)}\n" for test, each in zip(conditions, answers[:-1], strict=True)
        )
        return f"(SELECT CASE\n{lines}      ELSE {_literal(answers[-1])} END\n{source})"

    remarks = [*program.remarks, _("For SQLite, with the file imported as the table “data”.")]
    remarks += [
        _("Column {n} has no name of its own in the file: call it “{name}”.", n=each.column.position, name=names[i])
        for i, each in cleanings.items()
        if each.header is None
    ]
    if program.predicts:
        remarks.append(_("“leaf” is the line of the tree's rules that decides the row."))
        leaf = first_that_holds([float(number) for number in range(1, len(program.rules) + 1)])
        prediction = first_that_holds(list(map(program.answer, program.rules)))
        query = f"SELECT *,\n  {leaf} AS leaf,\n  {prediction} AS prediction\nFROM data"
    else:
        query = "SELECT * FROM data" + (f"\nWHERE (\n    SELECT {last}\n{source})" if last else "")
    return "\n".join([*comments("--", remarks), f"{query};\n"])
