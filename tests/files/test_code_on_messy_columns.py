"""Exported code is run on seeded, messy tables and held against the tree and against the program's own reader."""

import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.reading import read_like
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.leaf_numbers import leaf_numbers
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.text.rules import rule_of, rules
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from tests.exported_code import (
    answers_of,
    assert_code_agrees,
    ends_of,
    functions_in,
    in_duckdb,
    in_sqlite,
    opened,
    with_texts,
)


def when(r):
    return datetime(1995, 1, 1) + timedelta(seconds=r.randrange(10**9))


def american(moment):
    return f"{moment.month}/{moment.day}/{moment.year} {moment.hour % 12 or 12}:{moment:%M} {moment:%p}"


NAMES = ['it\'s "x"', " padded  name", "select", "a\nb", "Δ ≥ 1", "-- %s", "data", "{n}\\", "温度", "leaf", "text_1"]
# The code must read cells like these even if it has never met them.
REGULAR = {
    "plain": lambda r: str(round(r.uniform(-5, 5), 1)),
    "long": lambda r: repr(r.uniform(-1, 1) * 10 ** r.randint(-9, 9)),
    "money": lambda r: r.choice(["${:,.2f}", "${:,.2f}", "(${:,.2f})", "-${:,.2f}"]).format(r.uniform(0, 3000)),
    "weights": lambda r: f"{r.randrange(90)} kg",
    "percent": lambda r: f"{r.uniform(-9, 90):.1f}%",
    "comma": lambda r: f"{r.uniform(0, 9):.3f}".replace(".", ",") if r.random() < 0.5 else f"{r.randrange(9)},5",
    "german": lambda r: f"{r.uniform(-9e3, 9e3):,.{r.choice([0, 2])}f}".translate(str.maketrans(".,", ",.")),
    "spaced": lambda r: f"{r.randrange(10**7):,}".replace(",", "\u202f"),
    "lakhs": lambda r: f"{r.randint(1, 99)},{r.randrange(100):02},{r.randrange(1000):03}",
    "coded": lambda r: r.choice(["-999", *[str(r.randrange(60))] * 7]),
    "iso": lambda r: r.choice([f"{when(r):%Y-%m-%d}"] * 9 + ["", "?"]),
    "moments": lambda r: f"{when(r):%Y-%m-%dT%H:%M:%S}{r.choice(['', '.25'])}{r.choice(['Z', '+05:30', '-03:30'])}",
    "days": lambda r: r.choice([f"{r.randint(1, 28)}/{r.randint(1, 12)}/2023"] * 9 + [""]),
    "dots": lambda r: f"{when(r):%d.%m.%y}",
    "american": lambda r: american(when(r)),
    "months": lambda r: f"{r.randint(1, 28)} {when(r):%b %Y}",
    "chinese": lambda r: f"2024年{r.randint(1, 12)}月{r.randint(1, 28)}日",
    "compact": lambda r: f"{when(r):%Y%m%d}",
    "clock": lambda r: f"{r.randrange(24)}:{r.randrange(60):02}",
    "spellings": lambda r: r.choice(["Yes", "Yes", "yes", " Yes ", "No", "NO", "No\u00a0", "?", "", "NA"]),
    "quotes": lambda r: r.choice(["O'Neil", 'say "hi"', "a,b", "two\nlines", "%", "back\\", "西瓜", "'); --"]),
    "truths": lambda r: r.choice(["True", "False", "TRUE", ""]),
    "none": lambda r: r.choice(["None", "Some", "Lots"]),
    "codes": lambda r: r.choice(["007", "010", "123", "042", ""]),
}
# The code must read the table's own cells, and may give no answer for new ones.
IRREGULAR = {
    "gaps": lambda r: r.choice([" ", "?", "NA", "", "inf", "n.d.", *[str(r.randrange(40))] * 30]),
    "marked": lambda r: r.choice(["<0.5", ">100", f"{r.randint(1, 9)}.7 p", *[f"{r.uniform(0.5, 100):.1f}"] * 15]),
    "metres": lambda r: f"{r.uniform(20, 200):.2f}㎡",
    "basic": lambda r: f"{when(r):%Y%m%dT%H%M%S}",
    "lettered": lambda r: r.choice([".a", ".b", ".", *[str(r.randrange(9))] * 9]),
    "units": lambda r: r.choice([f"{r.randint(1, 9)}.5 kg", f"{r.randrange(9000)} g"]),
    "wide": lambda r: str(r.randrange(99)).translate({48 + i: 0xFF10 + i for i in range(10)}),
    "durations": lambda r: f"{r.randrange(60)}:{r.randrange(60):02}",
    "weekdays": lambda r: f"{when(r):%a, %d %B %Y}",
    "accents": lambda r: r.choice(["Été", "ÉTÉ", "E\u0301te\u0301", "Hiver", "hiver.", "Ｈｉｖｅｒ"]),
}
CELLS = REGULAR | IRREGULAR
TRAPS = [
    *("1,5", "1.234", "1,234", "0,123", "12,34", "1,234.5", "1.234,5", "1234,567", "--5", "-(5)", "5-", "5e", "1e5"),
    *("1e400", "9" * 400, "1.2.3", ".", "-", "5%", "$5", "$-5", "5 g", "5 KG", "<5", "0x10", "1_000", "+7", "-999.0"),
    *("2023-02-29", "2024-02-29", "1900-02-29", "31/4/2023", "13/13/2023", "2/13/2023", "0/1/2023", "2024-13-01"),
    *("2024-01-31 24:00:00", "2024-01-31 10:61", "2024-01-31T10:00:00+01", "1/1/2020 0:30 PM", "1/1/2020 13:30 PM"),
    *("25:00", "9:60", "12:00:00.5", "31 Feb 2020", "01.01.69", "01.01.68", "20231301", "YES", "yes.", "Yes\t"),
    *("ＮＯ", "été", "new", "新", "70", "N/A", "null", "\t", '="007"'),
]


def messy_table(r, kinds, measured=False, classes=2):
    rows = [[*r.sample(NAMES, len(kinds)), "w", "y"]]
    for _row in range(90):
        y = str(r.random()) if measured else r.choice(["it's", "b", "c"][:classes])
        rows.append([*(CELLS[kind](r) for kind in kinds), r.choice(["0", "0.5", "2", "1"]), y])
    return rows


@pytest.mark.parametrize("seed", range(12))
def test_the_code_places_every_row_of_a_messy_file(tmp_path, seed):
    r, measured = random.Random(seed), seed % 5 == 0
    rows = messy_table(r, r.sample(list(CELLS), 4), measured, classes=2 + seed % 2)
    blanks = [each for each in Blanks if each is not Blanks.SHARE]
    options = {"blanks": blanks[seed % len(blanks)], "binary": r.random() < 0.3, "holdout": "0.3", "weight": "w"}
    sandbox = opened(tmp_path / "t.csv", rows, score="variance" if measured else "gain", **options)
    assert sandbox.root.split
    assert_code_agrees(sandbox, rows)

    tree, ends, frame = tree_stats_of(sandbox), ends_of(sandbox), pd.DataFrame(rows[1:], columns=rows[0])
    leaf = r.choice(tree.leaves.tolist())
    own = np.flatnonzero(ends == leaf).tolist()
    assert functions_in(pandas_code(sandbox, leaf))["select"](frame).index.tolist() == own
    with closing(sqlite3.connect(":memory:")) as database:
        assert [row[0] for row in with_texts(database, rows).execute(sql_query(sandbox, leaf))] == own
    assert {rules(tree)[answers_of(sandbox)["leaf"][row] - 1] for row in own} <= {rule_of(tree, leaf)}


@pytest.mark.parametrize("kind", CELLS)
def test_a_new_cell_is_read_as_the_program_reads_it_or_not_at_all(tmp_path, kind):
    r = random.Random(kind)
    rows = [["date", "y"], *([CELLS[kind](r), r.choice("ab")] for _row in range(120))]
    sandbox = opened(tmp_path / "t.csv", rows, grow=12, blanks=Blanks.OWN, group="none")
    if sandbox.root.split is None:
        pytest.fail("the tree does not use the column")
    own, fresh = [row[0] for row in rows[1:]], [CELLS[kind](r) for _row in range(60)]
    cells = [*own, *fresh, *TRAPS]
    must_read = len(own) + (len(fresh) if kind in REGULAR else 0)
    expected = leaves_of(sandbox, cells)
    assert expected[: len(own)] == answers_of(sandbox)["leaf"]

    query, leaf = sql_query(sandbox), functions_in(pandas_code(sandbox))["leaf"]
    table = [["date"], *([cell] for cell in cells)]
    by_pandas = leaf(pd.DataFrame({"date": cells[:must_read]})).tolist() + [
        one_leaf(leaf, c) for c in cells[must_read:]
    ]
    for found in (in_sqlite(query, table)["leaf"], in_duckdb(query, table)["leaf"], by_pandas):
        assert found[:must_read] == expected[:must_read]
        assert [cell for cell, one, other in zip(cells, found, expected, strict=True) if one not in (None, other)] == []


def leaves_of(sandbox, cells):
    """Return the leaf that the program itself gives to a row with each of these cells."""
    tree = tree_stats_of(sandbox)
    values = read_like(sandbox.table.columns[0], cells).values
    ends = replace(tree.fitted, columns=lambda _feature: values).visits(Sample(np.arange(len(cells))))[1]
    return leaf_numbers(tree, lambda _feature: values, ends)[ends.sample.rows.argsort()].tolist()


def one_leaf(leaf, cell):
    try:
        return leaf(pd.DataFrame({"date": [cell]})).item()
    except ValueError as error:
        assert "cannot be read with certainty" in str(error)  # noqa: PT017
        return None


def test_the_code_reads_dates_that_a_spreadsheet_wrote_as_numbers(tmp_path):
    rows = [["date", "y"], *([str(45292 + day), "ab"[day > 20]] for day in range(40))]
    sandbox = opened(tmp_path / "t.csv", rows)
    assert sandbox.table.columns[0].kind == "date"
    assert_code_agrees(sandbox, rows)
