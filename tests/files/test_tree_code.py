"""The rules, the SQL and the pandas code, each run and held against the tree itself."""

import csv
import io
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.table import Source
from entropy_gui._sandbox.text.rules import conditions_of, rule_of, rules
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.tree import Cuts, Node
from tests.samples import sandbox_of

NAMES = ['it\'s "x"', " padded  name", "select", "a\nb", "Δ ≥ 1", "-- %s", "data", "{n}\\", "温度", "leaf"]
CELLS = {
    "plain": lambda r: str(round(r.uniform(-5, 5), 1)),
    "gaps": lambda r: r.choice([" ", "?", "NA", "", "inf", *[str(r.randrange(40))] * 12]),
    "money": lambda r: r.choice(["${:,.2f}", "${:,.2f}", "(${:,.2f})"]).format(r.uniform(0, 3000)),
    "weights": lambda r: f"{r.randrange(90)} kg",
    "comma": lambda r: f"{r.uniform(0, 9):.2f}".replace(".", ","),
    "iso": lambda r: r.choice([f"2024-{r.randint(1, 12):02}-{r.randint(1, 28):02}"] * 9 + ["", "?"]),
    "moments": lambda r: f"2024-03-{r.randint(1, 28):02}T{r.randrange(24):02}:{r.randrange(60):02}:00",
    "days": lambda r: r.choice([f"{r.randint(1, 28)}/{r.randint(1, 12)}/2023"] * 9 + [""]),
    "dots": lambda r: f"{r.randint(1, 28):02}.{r.randint(1, 12):02}.2023",
    "months": lambda r: f"{r.randint(1, 28)} {r.choice(['Jan', 'May', 'Oct'])} 2021",
    "clock": lambda r: f"{r.randrange(24):02}:{r.randrange(60):02}",
    "spellings": lambda r: r.choice(["Yes", "Yes", "yes", " Yes ", "No", "NO", "No\u00a0", "?", "", "NA"]),
    "quotes": lambda r: r.choice(["O'Neil", 'say "hi"', "a,b", "two\nlines", "%", "back\\", "西瓜", "'); --"]),
    "truths": lambda r: r.choice(["True", "False", "TRUE", ""]),
    "none": lambda r: r.choice(["None", "Some", "Lots"]),
    "codes": lambda r: r.choice(["007", "010", "123", "042", ""]),
}


def opened(path, rows, separator=",", **options):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return set_up(Request(Source(str(path)), **({"target": "y", "grow": 6} | options))).sandbox


def ends_and_answers(sandbox):
    tree = tree_stats_of(sandbox)
    ends = tree.fitted.visits(Sample(np.arange(sandbox.table.row_count)))[1]
    nodes = ends.nodes[ends.sample.rows.argsort()]
    if tree.data.measure:
        return nodes, pytest.approx((tree.fitted.predictions[nodes, 0] + tree.data.measure.centre).tolist())
    return nodes, [tree.verdict(node) for node in nodes]


def run_sql(query, rows):
    """On a table of text, as the sqlite3 shell imports one."""
    with closing(sqlite3.connect(":memory:")) as database:
        names = ", ".join('"' + name.replace('"', '""') + '" TEXT' for name in rows[0])
        database.execute(f"CREATE TABLE data ({names})")
        database.executemany(f"INSERT INTO data VALUES ({', '.join('?' * len(rows[0]))})", rows[1:])
        return database.execute(query).fetchall()


def run_pandas(code, frame, function="predict"):
    names = {}
    exec(code, names)
    return names[function](frame)


def assert_code_agrees(sandbox, path, rows, **reading):
    answers, query, code = ends_and_answers(sandbox)[1], sql_query(sandbox), pandas_code(sandbox)
    assert "NOT CHECKED" not in query + code
    assert [row[-1] for row in run_sql(query, rows)] == answers
    for options in ({}, {"dtype": str, "keep_default_na": False}):
        assert run_pandas(code, pd.read_csv(path, **reading, **options)).tolist() == answers


@pytest.mark.parametrize("seed", range(32))
def test_the_code_predicts_every_row_of_an_awkward_file(tmp_path, seed):
    r, path = random.Random(seed), tmp_path / "t.csv"
    kinds = [list(CELLS)[seed % len(CELLS)], *r.sample(list(CELLS), seed // len(CELLS) * 2)]
    measured = seed % 5 == 0
    rows = [[*r.sample(NAMES, len(kinds)), "w", "y"]]
    for _row in range(90):
        y = r.random() if measured else r.choice(["it's", "b", "c"][: 2 + seed % 2])
        rows.append([*(CELLS[kind](r) for kind in kinds), r.choice(["0", "0.5", "2", "1"]), y])
    options = {"blanks": r.choice([Blanks.STAY, Blanks.OWN, Blanks.JOIN]), "binary": r.random() < 0.3, "holdout": "0.3"}
    sandbox = opened(path, rows, score="variance" if measured else "gain", weight="w", **options)
    assert sandbox.root.split
    assert_code_agrees(sandbox, path, rows)

    tree, ends = tree_stats_of(sandbox), ends_and_answers(sandbox)[0]
    for leaf in r.sample(tree.leaves.tolist(), 2):
        own = np.flatnonzero(ends == leaf).tolist()
        assert run_pandas(pandas_code(sandbox, leaf), pd.read_csv(path), "select").index.tolist() == own
        assert [row[:-2] for row in run_sql(sql_query(sandbox, leaf), rows)] == [tuple(rows[i + 1][:-2]) for i in own]
        numbers = {row[-2] for i, row in enumerate(run_sql(sql_query(sandbox), rows)) if i in own}
        assert {rules(tree)[number - 1] for number in numbers} <= {rule_of(tree, leaf)}


def test_a_tree_of_a_hundred_levels_with_values_on_its_cuts(tmp_path):
    rows = [["x", "y"], *([str(i / 10), "ab"[i % 2]] for i in range(103)), ["", "a"]]
    root = Node()
    for i in reversed(range(100)):
        root = Node(Cuts(0, (i / 10,)), (Node(), root))
    sandbox = opened(tmp_path / "t.csv", rows, grow=None).with_root(root)
    assert_code_agrees(sandbox, tmp_path / "t.csv", rows)
    tree = tree_stats_of(sandbox)
    assert (tree.depth, conditions_of(tree, len(tree.flat) - 1)) == (100, ["x > 9.9"])


def test_a_database_that_holds_numbers_and_nulls(tmp_path):
    r = random.Random(1)
    kinds = ["gaps", "truths", "codes", "plain"]
    rows = [
        [*kinds, "y"],
        *([*(CELLS[kind](r).replace("inf", "") for kind in kinds), r.choice("ab")] for _ in range(99)),
    ]
    sandbox = opened(tmp_path / "t.csv", rows)
    with closing(sqlite3.connect(":memory:")) as database:
        pd.read_csv(tmp_path / "t.csv").to_sql("data", database)
        assert [row[-1] for row in database.execute(sql_query(sandbox))] == ends_and_answers(sandbox)[1]


def test_new_values_and_blanks_get_the_answer_of_the_last_node_reached(tmp_path):
    rows = [["c", "x", "y"], *[["p", "1", "no"]] * 3, *[["q", "1", "yes"]] * 2, ["q", "9", "no"], ["p", "9", "no"]]
    sandbox = opened(tmp_path / "t.csv", rows, weight="none")
    new = [rows[0], ["r", "1", ""], ["q", "n/a", ""], ["q", "5", ""], ["q", "5.01", ""], ["", "1", ""]]
    answers = ["no", "yes", "yes", "no", "no"]
    assert [row[-1] for row in run_sql(sql_query(sandbox), new)] == answers
    assert run_pandas(pandas_code(sandbox), pd.DataFrame(new[1:], [7] * 5, new[0])).tolist() == answers
    assert rules(tree_stats_of(sandbox)) == [
        "If c = p, then y = no (yes: 0 of 4, 0.0%)",
        "If c = q and x ≤ 5, then y = yes (yes: 2 of 2, 100.0%)",
        "If c = q and x > 5, then y = no (yes: 0 of 1, 0.0%)",
        "Otherwise, if c = q, then y = yes",
        "Otherwise (a blank or a new value), y = no",
    ]


def test_rules_quote_values_and_name_the_rows_that_stay():
    sandbox = sandbox_of('c,y\n"a,b",yes\n"a,b",yes\n"two\nlines",no\n,no\n,no\n', target="y", grow=1)
    assert rules(tree_stats_of(sandbox))[:3] == [
        'If c = "a,b", then y = yes (yes: 2 of 2, 100.0%)',
        'If c = "two\\nlines", then y = no (yes: 0 of 1, 0.0%)',
        "If c is blank, then y = no (yes: 0 of 2, 0.0%)",
    ]
    assert [row[-2] for row in run_sql(sql_query(sandbox), [["c"], ["a,b"], [""], [""]])] == [1, 3, 3]


def test_repeated_and_empty_headers_go_by_position_or_are_asked_for(tmp_path):
    rows = [
        ["a", "a", "", "y"],
        *([str(i % 2), "pq"[i % 3 > 0], "uv"[i % 5 > 1], "ab"[i * i % 7 > 1]] for i in range(30)),
    ]
    sandbox = opened(tmp_path / "t.csv", rows)
    answers, query = ends_and_answers(sandbox)[1], sql_query(sandbox)
    assert run_pandas(pandas_code(sandbox), pd.read_csv(tmp_path / "t.csv")).tolist() == answers
    assert "Column 2 has no name of its own in the file: call it “a (2)”." in query
    assert [row[-1] for row in run_sql(query, [["a", "a (2)", "Column 3", "y"], *rows[1:]])] == answers
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        run_sql(query, [["a", "a_2", "c", "y"], *rows[1:]])


@pytest.mark.parametrize("cells", [["None", "", "Some"], ["1.200", "950", "2.500"]])
def test_the_code_refuses_a_frame_in_which_pandas_has_altered_the_cells(tmp_path, cells):
    rows = [["c", "d", "y"], *([cells[i % 3], "0,5", "aba"[i % 3]] for i in range(12))]
    sandbox = opened(tmp_path / "t.csv", rows, ";", blanks=Blanks.OWN)
    with pytest.raises(ValueError, match="keep_default_na=False"):
        run_pandas(pandas_code(sandbox), pd.read_csv(tmp_path / "t.csv", sep=";"))
    exactly = pd.read_csv(tmp_path / "t.csv", sep=";", dtype=str, keep_default_na=False)
    assert run_pandas(pandas_code(sandbox), exactly).tolist() == ends_and_answers(sandbox)[1]


def test_code_that_could_not_be_checked_says_so(tmp_path):
    rows = [["x", "y"], *([str(i), "ab"[i > 4]] for i in range(10))]
    sandbox = opened(tmp_path / "t.csv", rows)
    opened(tmp_path / "t.csv", [rows[0], *rows[:0:-1]])
    assert "NOT CHECKED" in sql_query(sandbox)
    from_r = [rows[0], *([f"row {i}", *row] for i, row in enumerate(rows[1:] * 2))]
    assert "NOT CHECKED" in sql_query(opened(tmp_path / "t.csv", from_r))
    (tmp_path / "t.csv").unlink()
    assert "NOT CHECKED" in pandas_code(sandbox)
    assert [row[-1] for row in run_sql(sql_query(sandbox), rows)] == list("aaaaabbbbb")


@pytest.mark.parametrize("write", [sql_query, pandas_code])
def test_what_the_code_cannot_express_is_refused(write):
    with pytest.raises(UsageError, match="several leaves"):
        write(replace(sandbox_of("x,y\n1,a\n2,b\n,a\n", target="y", grow=1), blanks=Blanks.SHARE))
    long = "".join(f"{10**18 + i // 2},{'ab'[i > 3]}\n" for i in range(8))
    with pytest.raises(UserError, match="more finely"):
        write(sandbox_of("x,y\n" + long, target="y", grow=1))


def test_a_numeric_class_is_predicted_as_a_number():
    text = "x,y\n1,0\n2,0\n3,1\n4,1\n"
    frame = pd.read_csv(io.StringIO(text))
    assert run_pandas(pandas_code(sandbox_of(text, target="y", grow=1)), frame).equals(frame["y"])
