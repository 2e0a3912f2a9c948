"""Write an added column's formula as SQL and as pandas code. Both must give what `Formula.evaluate` gives."""

from collections.abc import Sequence

from entropy_gui._files.export.code.sql_cells import Stage, literal
from entropy_gui._sandbox.data.formula import DAY, FIRST_WEEKDAY, HOUR, Formula, Operation

_DAYS_BEFORE_1970 = 719_468  # since 1 March of the year 0


def sql_stages(formula: Formula, inputs: Sequence[str], labels: Sequence[str], name: str, number: int) -> list[Stage]:
    """Return the stages that calculate a column from the names of its inputs. The last gives it its `name`."""
    first, second = (f"CAST({each} AS DOUBLE PRECISION)" for each in (inputs[0], inputs[-1]))
    stages: list[Stage] = []
    match formula.operation:
        case Operation.RATIO:
            value = f"{first} / NULLIF({second}, 0)"
        case Operation.DIFFERENCE:
            value = f"({first} - {second}) / {DAY}" if formula.in_days else f"({first} - {second})"
        case Operation.LOG:
            value = f"LN(CASE WHEN {first} > 0 THEN {first} END)"
        case Operation.HOUR:
            value = f"FLOOR({first} / {HOUR}) - 24 * FLOOR({first} / {DAY})"
        case Operation.WEEKDAY:
            day = f"weekday_{number}"
            stages = [{day: f"FLOOR({first} / {DAY}) + {FIRST_WEEKDAY}"}]
            value = f"{day} - 7 * FLOOR({day} / 7)"
        case Operation.YEAR | Operation.MONTH:
            stages, months = _months_since_year_0(first, number)
            value = f"FLOOR({months} / 12)"
            if formula.operation is Operation.MONTH:
                value = f"{months} - 12 * {value}"
    if formula.decimals is not None:
        value = f"ROUND({value} * 1e{formula.decimals}) / 1e{formula.decimals}"
    if labels:
        value = (
            f"CASE {value} {' '.join(f'WHEN {code} THEN {literal(label)}' for code, label in enumerate(labels))} END"
        )
    return [*stages, {name: value}]


def _months_since_year_0(seconds: str, number: int) -> tuple[list[Stage], str]:
    """Return stages that count a date's months by arithmetic alone, since the databases share no date functions.

    Years are counted from March, so that a leap day comes last. Four centuries have 146,097 days, four years have
    1,461, and any five months from March on have 153.
    """
    day, century, in_century, year, months = (
        f"{name}_{number}" for name in ("days", "centuries", "days_in_century", "years_in_century", "months_in_all")
    )
    day_of_year = f"{in_century} - FLOOR(1461 * {year} / 4)"
    return [
        {day: f"FLOOR({seconds} / {DAY}) + {_DAYS_BEFORE_1970}"},
        {century: f"FLOOR((4 * {day} + 3) / 146097)"},
        {in_century: f"{day} - FLOOR(146097 * {century} / 4)"},
        {year: f"FLOOR((4 * {in_century} + 3) / 1461)"},
        {months: f"12 * (100 * {century} + {year}) + FLOOR((5 * ({day_of_year}) + 2) / 153) + 2"},
    ], months


def pandas_expression(formula: Formula, inputs: Sequence[str], labels: Sequence[str]) -> str:
    """Return the expression that calculates a column from the Series of its inputs. Dates are held as seconds."""
    first, second = inputs[0], inputs[-1]
    match formula.operation:
        case Operation.RATIO:
            value = f"{first} / {second}.where({second} != 0)"
        case Operation.DIFFERENCE:
            value = f"({first} - {second}) / {DAY}" if formula.in_days else f"({first} - {second})"
        case Operation.LOG:
            value = f"{first}.where({first} > 0).map(math.log)"
        case Operation.HOUR:
            value = f"{first} // {HOUR} % 24"
        case Operation.WEEKDAY:
            value = f"({first} // {DAY} + {FIRST_WEEKDAY}) % 7"
        case Operation.YEAR | Operation.MONTH:
            part = "year" if formula.operation is Operation.YEAR else "month - 1"
            value = (
                f"({first} // {DAY}).map(lambda day: (date(1970, 1, 1) + timedelta(day)).{part}, na_action='ignore')"
            )
    if formula.decimals is not None:
        value = f"({value} * 1e{formula.decimals}).round() / 1e{formula.decimals}"
    return f"({value}).map({dict(enumerate(labels))!r})" if labels else value
