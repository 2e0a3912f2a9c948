"""Exported SQL and pandas code must calculate added columns, and apply a filter, just as the sandbox does."""

import random
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pandas as pd
import pytest

from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.edits import tree_edits
from tests.exported_code import (
    answers_of,
    assert_code_agrees,
    frame_by_usage_line,
    functions_in,
    in_duckdb,
    in_pandas,
    in_sqlite,
    opened,
    with_texts,
)


def table(count=150):
    source, rows = random.Random(3), [["a", "b", "day", "end", "region", "y"]]
    edges = ["1900-02-28 23:59", "1900-03-01 00:00", "1969-12-31 23:00", "2000-02-29 12:00", "2023-12-31 23:59"]
    for row in range(count):
        day = datetime(1890, 1, 1) + timedelta(hours=source.randrange(1_300_000))
        a, b = (source.choice(["", "0", "-0.3", *(str(n / 10) for n in range(1, 9))]) for _column in "ab")
        written = edges[row] if row < len(edges) else "" if row % 17 == 0 else f"{day:%Y-%m-%d %H:%M}"
        end = f"{day + timedelta(source.randint(0, 9)):%Y-%m-%d}"
        rows.append([a, b, written, end, source.choice(["east", "west", "north", ""]), source.choice(["no", "yes"])])
    return rows


ROWS = table()


@pytest.mark.parametrize(
    "derive",
    [
        *([each] for each in ("a / b", "a - b", "log(a)", "end - day")),
        *([f"{part}(day)"] for part in ("year", "month", "weekday", "hour")),
        ["a / b", "log(a / b)"],
    ],
    ids=str,
)
def test_a_tree_on_an_added_column_alone_gives_the_same_answers(tmp_path, monkeypatch, derive):
    sandbox = opened(tmp_path / "t.csv", ROWS, derive=tuple(derive), ignore=(*ROWS[0][:5], *derive[:-1]), grow=12)
    assert len(sandbox.root.children) > 1
    assert_code_agrees(sandbox, ROWS)
    monkeypatch.chdir(tmp_path)
    code = pandas_code(sandbox)
    assert in_pandas(code, frame_by_usage_line(code)) == answers_of(sandbox)


@pytest.mark.parametrize(
    "where",
    [
        ("region!=west", "a>=0.2"),
        ("region=east", "region=", "day<2000-01-01"),
        ("a=", "b!="),
        ("b!=0.1", "b!=", "month(day)!=Feb"),
    ],
    ids=str,
)
def test_a_row_outside_the_filter_gets_no_answer_and_is_not_selected(tmp_path, where):
    sandbox = opened(tmp_path / "t.csv", ROWS, derive=("month(day)",), where=where, grow=2)
    inside, frame = node_data_of(sandbox).rows.tolist(), pd.DataFrame(ROWS[1:], columns=ROWS[0])
    expected = [each if row in inside else None for row, each in enumerate(answers_of(sandbox)["prediction"])]
    query = sql_query(sandbox)
    assert in_sqlite(query, ROWS)["prediction"] == in_duckdb(query, ROWS)["prediction"] == expected
    assert [
        None if pd.isna(each) else each for each in in_pandas(pandas_code(sandbox), frame)["prediction"]
    ] == expected
    for node, rows in ((0, inside), (1, node_data_of(tree_edits.enter(sandbox, (0,))).rows.tolist())):
        assert functions_in(pandas_code(sandbox, node))["select"](frame).index.tolist() == rows
        with closing(sqlite3.connect(":memory:")) as database:
            assert [row[0] for row in with_texts(database, ROWS).execute(sql_query(sandbox, node))] == rows


def test_a_filter_on_the_target_does_not_make_the_code_need_the_target(tmp_path):
    rows = [ROWS[0], *([*row[:-1], "maybe" if i % 5 == 0 else row[-1]] for i, row in enumerate(ROWS[1:]))]
    sandbox = opened(tmp_path / "t.csv", rows, where=("y!=maybe",), grow=2)
    without_target = [row[:-1] for row in rows]
    assert in_sqlite(sql_query(sandbox), without_target)["prediction"] == answers_of(sandbox)["prediction"]
