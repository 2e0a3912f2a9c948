"""Add a column: its cells are checked against plain Python, and followed through saving, reloading and what-ifs."""

import math
import random
from datetime import datetime, timedelta

import pytest

from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.column_edits import change_column
from entropy_gui._files.opening import table_from
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.offers import offers_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.table import ColumnChange, Kind, Source
from entropy_gui._sandbox.edits import mark_edits
from entropy_gui._sandbox.edits.added_column_edits import add_column, name_for, remove_column
from entropy_gui._sandbox.edits.reload_edits import carry_over
from entropy_gui._sandbox.state import View
from tests.samples import report_on, sandbox_of

TEXT = """a,b-c,start,end,late
0.3,0.1,1969-12-31 23:30,1970-01-02 11:30,yes
0.4,0.2,2024-02-29 00:00,2024-03-01 00:00,no
6,0,2023-12-31 12:00,,yes
0,0,2024-01-01 07:59,2024-01-01 07:59,no
-2,,,2024-01-01 00:00,no
"""


def cells(sandbox, index=-1):
    column = dataset_of(sandbox).column(index % len(sandbox.table.columns))
    return [cell_text(column, row) for row in range(len(column.values))]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a / b-c", ["3", "2", "", "", ""]),
        ("a-b-c", ["0.2", "0.2", "6", "0", ""]),
        ("end - start", ["1.5", "1", "", "0", ""]),
        ("log(a)", [str(round(math.log(x), 9)) for x in (0.3, 0.4, 6)] + ["", ""]),
        ("year(start)", ["1969", "2024", "2023", "2024", ""]),
        ("Month（start）", ["Dec", "Feb", "Dec", "Jan", ""]),
        ("weekday(start)", ["Wed", "Thu", "Sun", "Mon", ""]),
        ("hour(start)", ["23", "0", "12", "7", ""]),
    ],
)
def test_the_cells_are_right_and_the_target_is_still_the_tables_own(formula, expected):
    sandbox = sandbox_of(TEXT, derive=(formula,))
    assert (sandbox.table.columns[-1].name, cells(sandbox), sandbox.target.column) == (formula, expected, 4)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("a * b-c", "There is no column"),
        ("sqrt(a)", "is not a column that can be added"),
        ("a / 2", "There is no column “2”"),
        ("a / late", "“late” does not hold numbers"),
        ("month(a)", "“a” does not hold dates"),
        ("end - a", "Subtract two numbers, or two dates"),
    ],
)
def test_a_formula_that_cannot_be_calculated_is_refused(formula, message):
    with pytest.raises(UserError, match=message):
        sandbox_of(TEXT, derive=(formula,))


def test_what_would_give_the_target_away_is_not_a_feature():
    def features(target):
        data = dataset_of(sandbox_of(TEXT, derive=("a / b-c", "log(b-c)"), target=target, score="variance"))
        return [data.name_of(feature) for feature in data.features if data.column(feature).kind is Kind.NUMERIC]

    assert (features("a"), features("a / b-c")) == (["b-c", "log(b-c)"], ["b-c", "log(b-c)"])


def test_a_what_if_and_a_missing_code_carry_through():
    sandbox = sandbox_of(TEXT, derive=("a / b-c", "log(a / b-c)"))
    assert cells(mark_edits.set_cell(sandbox, 1, 2, 6.0))[2] == "0"
    assert cells(change_column(sandbox, 0, ColumnChange(missing=("0.3",))), -2)[:2] == ["", "2"]
    with pytest.raises(UserError, match="Remove it before"):
        change_column(sandbox, 0, ColumnChange(Kind.CATEGORICAL))


def test_it_survives_saving_and_is_calculated_afresh_on_a_reload(tmp_path):
    old = sandbox_of(
        TEXT, derive=("a / b-c", "month(start)"), feature="a / b-c", cuts="2.5", where=("month(start)!=January",)
    )
    saved.save(tmp_path / "a.entropy", old, View())
    again = saved.load(tmp_path / "a.entropy")[0]
    assert (report_on(again), again.table.columns[5].formula) == (report_on(old), old.table.columns[5].formula)
    wider = "\n".join(f"{i % 2 if i else 'n'},{line}" for i, line in enumerate(TEXT.replace("0.4", "0.8").splitlines()))
    new, losses = carry_over(old, table_from(Source(pasted=wider)))
    assert (cells(new, 6)[:2], new.feature, new.root.draft(6).cuts, losses) == (["3", "4"], 6, (2.5,), [])
    assert new.filters == (replace(old.filters[0], column=7),)


def test_a_reload_without_an_input_says_so():
    old = sandbox_of(TEXT, derive=("a / b-c",))
    new, losses = carry_over(old, table_from(Source(pasted=TEXT.replace("b-c", "b"))))
    assert (len(new.table.columns), losses) == (
        5,
        ["The column “a / b-c” cannot be calculated. There is no column “b-c”."],
    )


def test_removing_one_keeps_the_work_on_the_others():
    old = sandbox_of(TEXT, derive=("log(a)", "a / b-c"), feature="a / b-c", cuts="2.5")
    new = remove_column(old, 5)
    assert (new.table.columns[new.feature].name, new.root.draft(5).cuts) == ("a / b-c", (2.5,))


def loans(seed, chance_of):
    source, lines = random.Random(seed), ["amount,price,age,day,late"]
    for _row in range(1500):
        price, day = round(source.lognormvariate(7, 1), 2), datetime(2019, 1, 1) + timedelta(source.randrange(1800))
        amount, age = round(price * source.uniform(0.2, 1), 2), source.randint(20, 70)
        late = source.random() < chance_of(amount / price, age, day)
        lines.append(f"{amount},{price},{age},{day:%Y-%m-%d},{['no', 'yes'][late]}")
    return sandbox_of("\n".join(lines))


@pytest.mark.parametrize(
    ("chance_of", "offered"),
    [
        (lambda share, age, day: share - 0.2, ["amount / price"]),
        (lambda share, age, day: 0.6 if day.month == 12 else 0.2, ["month(day)"]),
        (lambda share, age, day: 0.5 if day.weekday() > 4 else 0.2, ["weekday(day)"]),
        (lambda share, age, day: age / 100, []),
        (lambda share, age, day: 0.3, []),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_column_is_offered_only_where_it_explains_much_more(seed, chance_of, offered):
    sandbox = loans(seed, chance_of)
    assert [name_for(sandbox, offer.new_column) for offer in offers_of(sandbox)] == offered
    assert not offered or offers_of(add_column(sandbox, offers_of(sandbox)[0].new_column)) == ()
