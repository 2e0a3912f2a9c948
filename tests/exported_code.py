"""Running exported SQL and pandas code, and what the tree itself says of the same rows."""

import csv
import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest

from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.analysis.leaf_numbers import leaf_numbers
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.table import Source
from entropy_gui._scoring.sample import Sample


def write_rows(path, rows, separator=",", encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return path


def grown(path, **options):
    return set_up(Request(Source(str(path)), **({"target": "y", "grow": 6} | options))).sandbox


def opened(path, rows, separator=",", **options):
    return grown(write_rows(path, rows, separator), **options)


def ends_of(sandbox):
    """Return the node at which each row of the table ends."""
    ends = tree_stats_of(sandbox).fitted.visits(Sample(np.arange(sandbox.table.row_count)))[1]
    return ends.nodes[ends.sample.rows.argsort()]


def answers_of(sandbox):
    """Return the tree's own leaf, prediction and probability of each row, by the name of the output."""
    tree = tree_stats_of(sandbox)
    data, nodes = tree.data, ends_of(sandbox)
    ends = tree.fitted.visits(Sample(np.arange(sandbox.table.row_count)))[1]
    answers = {"leaf": leaf_numbers(tree, data.values, ends)[ends.sample.rows.argsort()].tolist()}
    if data.measure:
        return answers | {
            "prediction": pytest.approx((tree.fitted.predictions[nodes, 0] + data.measure.centre).tolist())
        }
    answers["prediction"] = [tree.verdict(node) for node in nodes]
    if data.event is not None:
        answers["probability"] = pytest.approx(tree.fitted.predictions[nodes, data.event].tolist())
    return answers


def outputs_in(cursor):
    """Return the columns that a query has added, in the order of the rows' numbers, which DuckDB need not keep."""
    names = [each[0] for each in cursor.description]
    rows = sorted(cursor.fetchall(), key=lambda row: row[0])
    start = len(names) - 1 - names[::-1].index("leaf")
    return {name: [row[place] for row in rows] for place, name in enumerate(names) if place >= start}


def with_texts(database, rows):
    """Make the table “data” with each row's number and its cells as text, as the sqlite3 shell imports them."""
    names = ", ".join('"' + name.replace('"', '""') + '" TEXT' for name in rows[0])
    database.execute(f"CREATE TABLE data (row_number INTEGER, {names})")
    values = ", ".join([f"(?{', ?' * len(rows[0])})"] * len(rows[1:]))
    database.execute(f"INSERT INTO data VALUES {values}", [x for i, row in enumerate(rows[1:]) for x in (i, *row)])
    return database


def in_sqlite(query, rows):
    with closing(sqlite3.connect(":memory:")) as database:
        return outputs_in(with_texts(database, rows).execute(query))


def in_duckdb(query, rows):
    with duckdb.connect() as database:
        return outputs_in(with_texts(database, rows).execute(query))


def typed_in_sqlite(query, frame):
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("data", database, index_label="row_number")
        return outputs_in(database.execute(query))


def typed_in_duckdb(query, select):
    """Run a query on the table that a SELECT makes."""
    with duckdb.connect() as database:
        database.execute(f"CREATE TABLE data AS SELECT ROW_NUMBER() OVER () AS row_number, * FROM ({select})")
        return outputs_in(database.execute(query))


def functions_in(code):
    names = {}
    exec(code, names)
    return names


def in_pandas(code, frame):
    functions = functions_in(code)
    names = {"leaf": "leaf", "prediction": "predict", "probability": "probability"}
    return {output: functions[name](frame).tolist() for output, name in names.items() if name in functions}


def frame_by_usage_line(code):
    """Read the file as the code's own comment says. The file must be in the current folder."""
    [line] = [line for line in code.splitlines() if line.startswith("#     predict(")]
    return eval(line.removeprefix("#     predict"), {"pd": pd})


def assert_code_agrees(sandbox, rows):
    answers, query = answers_of(sandbox), sql_query(sandbox)
    assert in_sqlite(query, rows) == answers
    assert in_duckdb(query, rows) == answers
    assert in_pandas(pandas_code(sandbox), pd.DataFrame(rows[1:], columns=rows[0])) == answers
