"""What the rules, the SQL and the pandas code give for a tree, and what they refuse."""

import csv
import io
import sqlite3

import pandas as pd
import pytest

from entropy_gui._errors import UsageError, UserError
from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.export.csv_export import write_table
from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.text.rules import conditions_of, rules
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.tree import Cuts, Groups, Node
from tests.exported_code import answers_of, assert_code_agrees, functions_in, in_duckdb, in_pandas, in_sqlite, opened
from tests.samples import sandbox_of


def test_a_tree_of_a_hundred_levels_with_values_on_its_cuts(tmp_path):
    rows = [["x", "y"], *([str(i / 10), "ab"[i % 2]] for i in range(103)), ["", "a"]]
    root = Node()
    for i in reversed(range(100)):
        root = Node(Cuts(0, (i / 10,)), (Node(), root))
    sandbox = opened(tmp_path / "t.csv", rows, grow=None).with_root(root)
    assert_code_agrees(sandbox, rows)
    tree = tree_stats_of(sandbox)
    assert (tree.depth, conditions_of(tree, len(tree.flat) - 1)) == (100, ["x > 9.9"])


def test_a_tree_with_no_split(tmp_path):
    rows = [["x", "y"], ["1", "no"], ["1", "no"], ["1", "yes"]]
    assert_code_agrees(opened(tmp_path / "t.csv", rows), rows)


def test_new_values_and_blanks_get_the_answer_of_the_last_node_reached(tmp_path):
    rows = [["c", "x", "y"], *[["p", "1", "no"]] * 3, *[["q", "1", "yes"]] * 2, ["q", "9", "no"], ["p", "9", "no"]]
    sandbox = opened(tmp_path / "t.csv", rows, weight="none")
    new = [rows[0], ["r", "1", ""], ["q", "n/a", ""], ["Q", "5", ""], ["q", "5.01", ""], ["", "1", ""]]
    answers = {
        "leaf": [5, 4, 2, 3, 5],
        "prediction": ["no", "yes", "yes", "no", "no"],
        "probability": pytest.approx([2 / 7, 2 / 3, 1, 0, 2 / 7]),
    }
    assert in_sqlite(sql_query(sandbox), new) == in_duckdb(sql_query(sandbox), new) == answers
    frame = pd.DataFrame(new[1:], [7] * 5, new[0])
    assert in_pandas(pandas_code(sandbox), frame) == answers
    assert functions_in(pandas_code(sandbox))["predict"](frame).index.equals(frame.index)
    assert rules(tree_stats_of(sandbox)) == [
        "If c = p, then y = no (yes: 0 of 4, 0.0%)",
        "If c = q and x ≤ 5, then y = yes (yes: 2 of 2, 100.0%)",
        "If c = q and x > 5, then y = no (yes: 0 of 1, 0.0%)",
        "Otherwise, if c = q, then y = yes",
        "Otherwise (a blank or a new value), y = no",
    ]


def test_a_rare_event_is_ranked_by_its_probability(tmp_path):
    counts = {("p", "1"): (0, 40), ("q", "1"): (1, 10), ("q", "9"): (4, 10)}
    rows = [["c", "x", "y"]]
    for cells, (events, size) in counts.items():
        rows += [[*cells, "yes" if i < events else "no"] for i in range(size)]
    sandbox = opened(tmp_path / "t.csv", rows, weight="none")
    sandbox = sandbox.with_root(Node(Groups(0, ((0,), (1,))), (Node(), Node(Cuts(1, (5.0,)), (Node(), Node())))))
    new = [["c", "x"], ["p", "1"], ["q", "1"], ["q", "9"], ["q", ""]]
    answers = {"leaf": [1, 2, 3, 4], "prediction": ["no"] * 4, "probability": [0, 0.1, 0.4, 0.25]}
    assert in_sqlite(sql_query(sandbox), new) == answers
    assert in_pandas(pandas_code(sandbox), pd.DataFrame(new[1:], columns=new[0])) == answers
    assert "No leaf predicts “yes”" in sql_query(sandbox)

    write_table(file := io.BytesIO(), sandbox)
    exported = list(csv.DictReader(io.StringIO(file.getvalue().decode("utf-8-sig"))))
    assert [float(row["Probability of yes"]) for row in exported] == answers_of(sandbox)["probability"]


def test_rules_quote_values_and_name_the_rows_that_stay():
    sandbox = sandbox_of('c,y\n"a,b",yes\n"a,b",yes\n"two\nlines",no\n,no\n,no\n', target="y", grow=1)
    assert rules(tree_stats_of(sandbox))[:3] == [
        'If c = "a,b", then y = yes (yes: 2 of 2, 100.0%)',
        'If c = "two\\nlines", then y = no (yes: 0 of 1, 0.0%)',
        "If c is blank, then y = no (yes: 0 of 2, 0.0%)",
    ]
    assert in_sqlite(sql_query(sandbox), [["c"], ["a,b"], [""], [""]])["leaf"] == [1, 3, 3]


def test_repeated_and_empty_headers_go_by_position_or_are_asked_for(tmp_path):
    rows = [
        ["a", "a", "", "y"],
        *([str(i % 2), "pq"[i % 3 > 0], "uv"[i % 5 > 1], "ab"[i * i % 7 > 1]] for i in range(30)),
    ]
    sandbox = opened(tmp_path / "t.csv", rows)
    answers, query = answers_of(sandbox), sql_query(sandbox)
    assert in_pandas(pandas_code(sandbox), pd.read_csv(tmp_path / "t.csv")) == answers
    assert "Column 2 has no name of its own in the file: call it “a (2)”." in query
    assert in_sqlite(query, [["a", "a (2)", "Column 3", "y"], *rows[1:]]) == answers
    with pytest.raises(sqlite3.OperationalError, match="no such column"):
        in_sqlite(query, [["a", "a_2", "c", "y"], *rows[1:]])


def test_a_word_that_the_code_has_not_met_is_not_taken_for_a_blank(tmp_path):
    rows = [["x", "y"], *([str(i), "ab"[i > 9]] for i in range(20)), ["9" * 10_000, "b"]]
    sandbox = opened(tmp_path / "t.csv", rows)
    assert_code_agrees(sandbox, rows)
    assert in_sqlite(sql_query(sandbox), [["x"], ["twelve"], ["1,5"], ["12"]])["prediction"] == [None, None, "b"]
    with pytest.raises(ValueError, match="'twelve' in “x”"):
        in_pandas(pandas_code(sandbox), pd.DataFrame({"x": ["12", "twelve"]}))


def test_a_name_cannot_declare_the_encoding_of_the_code():
    code = pandas_code(sandbox_of("x,coding: utf-7\n1,é\n2,b\n", target="coding: utf-7", grow=1))
    assert functions_in(code.encode())["predict"](pd.DataFrame({"x": [1]})).item() == "é"


@pytest.mark.parametrize("write", [sql_query, pandas_code])
def test_what_the_code_cannot_express_is_refused(write):
    with pytest.raises(UsageError, match="several leaves"):
        write(replace(sandbox_of("x,y\n1,a\n2,b\n,a\n", target="y", grow=1), blanks=Blanks.SHARE))
    long = "".join(f"{10**18 + i // 2},{'ab'[i > 3]}\n" for i in range(8))
    with pytest.raises(UserError, match="more finely"):
        write(sandbox_of("x,y\n" + long, target="y", grow=1))
