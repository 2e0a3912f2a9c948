"""Exported code on files as people save them, loaded as its own comments say, and on typed tables and frames."""

import gzip
import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

import duckdb
import pandas as pd
import pytest
import xlsxwriter

from entropy_gui._files import saved
from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._files.reading.frames import read_frame
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._sandbox.state import View
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.tree import Cuts, Node
from tests.exported_code import (
    answers_of,
    assert_code_agrees,
    frame_by_usage_line,
    functions_in,
    grown,
    in_pandas,
    in_sqlite,
    opened,
    outputs_in,
    typed_in_duckdb,
    typed_in_sqlite,
)


def lines(template, count=24):
    cities = ["Zürich", "Besançon", "Málaga"]
    return "".join(
        template.format(
            row=i,
            i=i // 2,
            city=cities[i % 3],
            hanzi=["北京市", "上海市", "广州市"][i % 3],
            y="ab"[i % 3 == 1 or i > 17],
        )
        for i in range(count)
    )


FILES = {
    "gbk": ("x,城市,y\n" + lines("{i},{hanzi},{y}\n")).encode("gbk"),
    "windows-1252": ("x,city,y\r\n" + lines("{i},{city},{y}\r\n")).encode("cp1252"),
    "utf-16 and tabs": ("x\tcity\ty\r\n" + lines("{i}\t{city}\t{y}\r\n")).encode("utf-16"),
    "byte order mark": ("x,city,y\n" + lines("{i},{city},{y}\n")).encode("utf-8-sig"),
    "semicolons": ("x;city;y\n" + lines("{i},5;{city};{y}\n")).encode(),
    "title lines": ("Sales by city\n\nx,city,y\n" + lines("{i},{city},{y}\n")).encode(),
    "empty lines": ("x,city,y\n" + lines("{i},{city},{y}\n\n")).encode(),
    "sep line": ("sep=|\nx|city|y\n" + lines("{i}|{city}|{y}\n")).encode(),
    "trailing comma": ("x,city,y\n" + lines("{i},{city},{y},\n")).encode(),
    "padded header": ("x, city, y\n" + lines("{i}, {city}, {y}\n")).encode(),
    "row names of R": ("x,city,y\n" + lines("row {row},{i}.5,{city},{y}\n")).encode(),
    "repeated names": ("x,x,y\n" + lines("{i},{city},{y}\n")).encode(),
    "row of units": ("x,city,y\nkg,,\n" + lines("{i},{city},{y}\n")).encode(),
    "line break in a name": ('x,"home\ncity",y\n' + lines("{i},{city},{y}\n")).encode(),
    "line break in a padded name": ('x,"home\ncity ",y\n' + lines("{i},{city},{y}\n")).encode(),
    "line break and trailing comma": ('x,"home\ncity",y\n' + lines("{i},{city},{y},\n")).encode(),
    "wide spaces in names": ("x\xa0x,home\u3000city,y\n" + lines("{i},{city},{y},\n")).encode(),
    "line break in a title": ('"Sales\nby city"\nx,city,y\n' + lines("{i},{city},{y}\n")).encode(),
    "rows of a survey": (
        "x,city,y\nYour age,Where do you live?,Would you move?\n"
        + ",".join(f'"{{""ImportId"":""QID{i}""}}"' for i in range(3))
        + lines("\n{i},{city},{y}")
    ).encode(),
    "no header": lines("{i}.5,{city},{y}\n").encode(),
}


@pytest.fixture(params=FILES)
def sandbox(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "it's a.csv").write_bytes(FILES[request.param])
    sandbox = grown(tmp_path / "it's a.csv", target=None if request.param == "no header" else "y")
    assert len({node.split.feature for node in [sandbox.root, *sandbox.root.children] if node.split}) == 2
    return sandbox


def commands_for(database, query):
    """Return the commands that the query's comments give for a database, having run any conversion."""
    comments = [line.removeprefix("-- ") for line in query.splitlines() if line.startswith("-- ")]
    for line in comments:
        if line.startswith("    iconv"):
            if not shutil.which("iconv"):
                pytest.skip("iconv is not installed")
            subprocess.run(line, shell=True, check=True)
    following = comments[comments.index(f"{database}:") + 1 :]
    return [line.strip() for line in following[: [each.endswith(":") for each in following].index(True)]]


def test_the_pandas_usage_line_reads_the_file(sandbox):
    code = pandas_code(sandbox)
    assert in_pandas(code, frame_by_usage_line(code)) == answers_of(sandbox)


def test_the_query_says_how_to_load_the_file_into_duckdb(sandbox):
    query = sql_query(sandbox)
    with duckdb.connect() as database:
        database.execute(*commands_for("DuckDB", query))
        database.execute("CREATE OR REPLACE TABLE data AS SELECT rowid AS row_number, * FROM data")
        assert outputs_in(database.execute(query)) == answers_of(sandbox)


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="the sqlite3 shell is not installed")
def test_the_query_says_how_to_load_the_file_into_sqlite(sandbox):
    query = sql_query(sandbox)
    script = "\n".join(commands_for("SQLite", query))
    subprocess.run(["sqlite3", "data.db"], input=script.encode(), check=True, capture_output=True)
    with closing(sqlite3.connect("data.db")) as database:
        assert [row[-3] for row in database.execute(query)] == answers_of(sandbox)["leaf"]


def test_postgresql_is_given_a_name_with_a_line_break_as_the_query_spells_it(tmp_path):
    (tmp_path / "t.csv").write_bytes(FILES["line break in a name"])
    query = sql_query(grown(tmp_path / "t.csv"))
    assert 'data."home\ncity"' in query
    assert r'CREATE TABLE data ("x" TEXT, U&"home\+00000Acity" TEXT, "y" TEXT);' in query


@pytest.mark.parametrize(("end", "is_filtered"), [("", False), ("\n", True), ("\r\n", True)])
def test_postgresql_is_spared_empty_lines(tmp_path, end, is_filtered):
    (tmp_path / "t.csv").write_bytes(("x,city,y\n" + lines("{i},{city},{y}" + (end or "\n")) + end).encode())
    command = """FROM PROGRAM 'tail -n +2 < t.csv | grep "[^[:space:]]"'"""
    assert (command in sql_query(grown(tmp_path / "t.csv"))) == is_filtered


def test_a_tree_of_c45_is_exported_once_its_blanks_are_not_shared(tmp_path):
    rows = [["x", "y"], *([str(i) if i % 7 else "", "ab"[i > 20]] for i in range(40))]
    own = opened(tmp_path / "t.csv", rows, grow=None, algorithm="c45")
    joined = opened(tmp_path / "t.csv", rows, grow=None, algorithm="c45", blanks=Blanks.JOIN)
    assert (own.blanks, joined.blanks, joined.root.split.cuts) == ("share", "join", own.root.split.cuts)
    assert_code_agrees(joined, rows)


@pytest.mark.parametrize("encoding", ["gbk", "cp1252"])
def test_a_file_loaded_in_the_wrong_encoding_gets_no_answers(tmp_path, encoding):
    text = "city,y\n" + lines("{hanzi},{y}\n" if encoding == "gbk" else "{city},{y}\n")
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    sandbox = grown(tmp_path / "t.csv")
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE TABLE data (city TEXT)")
        cells = [[label.encode(encoding)] for label in sandbox.table.columns[0].labels]
        database.executemany("INSERT INTO data VALUES (CAST(? AS TEXT))", cells)
        database.text_factory = bytes
        assert [row[1:] for row in database.execute(sql_query(sandbox))] == [(None, None, None)] * 3
    with pytest.raises(ValueError, match="own encoding"):
        in_pandas(pandas_code(sandbox), pd.read_csv(tmp_path / "t.csv", encoding="cp437"))


def test_a_packed_file_is_to_be_unpacked_first(tmp_path):
    (tmp_path / "t.csv.gz").write_bytes(gzip.compress(FILES["semicolons"]))
    query = sql_query(grown(tmp_path / "t.csv.gz"))
    assert "First unpack it as “t.csv”" in query
    assert '.import "t.csv" data' in query


def test_a_frame_whose_columns_a_trailing_comma_has_moved_raises(tmp_path):
    (tmp_path / "t.csv").write_bytes(("x,z,y\n" + lines("{i},{row}.5,{y},\n")).encode())
    with pytest.raises(ValueError, match="index_col=False"):
        in_pandas(pandas_code(grown(tmp_path / "t.csv")), pd.read_csv(tmp_path / "t.csv"))


def test_a_cut_on_a_value_needs_eight_bytes(tmp_path):
    rows = [["x", "y"], *([f"{16_777_216 + i}.{i}", "ab"[i % 2]] for i in range(8)), ["1.9", "a"], ["2.1", "b"]]
    sandbox = opened(tmp_path / "t.csv", rows, grow=9)
    assert_code_agrees(sandbox, rows)
    assert_code_agrees(sandbox.with_root(Node(Cuts(0, (2.1,)), (Node(), Node()))), rows)


TYPED = {
    "doubles": lambda i: repr(0.3 + i * 2**-54),
    "whole numbers": lambda i: "" if i == 3 else str(i),
    "missing codes": lambda i: "-999.0" if i in (3, 5, 7) else "inf" if i == 9 else f"{i}.5",
    "booleans": lambda i: ["Yes", "No"][i % 2],
    "true and false": lambda i: ["TRUE", "FALSE"][i % 2],
    "codes": lambda i: ["007", "010", "", "042"][i % 4],
    "dates": lambda i: f"2024-01-{i + 1:02}",
    "moments": lambda i: f"2024-01-31 10:00:{i:02}.25",
    "zones": lambda i: f"2024-01-31T{i:02}:00:00{['+05:30', '-08:00'][i % 2]}",
    "times": lambda i: f"{i:02}:30",
}


@pytest.mark.parametrize("kind", TYPED)
def test_columns_whose_types_an_import_has_guessed(tmp_path, kind):
    rows = [["x", "y"], *([TYPED[kind](i), "ab"[i % 2]] for i in range(12))]
    sandbox = opened(path := tmp_path / "t.csv", rows, grow=12)
    if kind == "doubles":
        sandbox = sandbox.with_root(Node(Cuts(0, (sandbox.table.columns[0].values[4],)), (Node(), Node())))
    answers, query = answers_of(sandbox), sql_query(sandbox)
    frame = pd.read_csv(path)
    assert len(set(answers["leaf"])) > 1
    assert typed_in_duckdb(query, f"FROM '{path}'") == answers
    assert typed_in_sqlite(query, frame) == answers
    assert in_pandas(pandas_code(sandbox), frame) == answers


def test_stored_numbers_and_dates_for_a_file_that_wrote_them_otherwise(tmp_path):
    rows = [["x", "day", "y"], *([f"{i},{i + 10}5", f"{i + 11}.03.2024", "abba"[i % 4]] for i in range(12))]
    sandbox = opened(path := tmp_path / "t.csv", [*rows, ["0,5", "30.03.2024", "b"]], ";", grow=12)
    answers, query = answers_of(sandbox), sql_query(sandbox)
    frame = pd.read_csv(path, sep=";", decimal=",", parse_dates=["day"], dayfirst=True)
    assert (
        typed_in_duckdb(query, f"FROM read_csv('{path}', decimal_separator = ',', dateformat = '%d.%m.%Y')") == answers
    )
    assert typed_in_sqlite(query, frame) == answers
    assert in_pandas(pandas_code(sandbox), frame) == answers


def test_thousands_that_an_import_took_for_decimals_get_no_answer(tmp_path):
    rows = [["x", "d", "y"], *([["1.200", "950", "2.500"][i % 3], "0,5", "aba"[i % 3]] for i in range(12))]
    sandbox = opened(path := tmp_path / "t.csv", rows, ";")
    frame, query = pd.read_csv(path, sep=";"), sql_query(sandbox)
    assert_code_agrees(sandbox, rows)
    for found in (typed_in_sqlite(query, frame), typed_in_duckdb(query, f"FROM '{path}'")):
        assert found["leaf"][::3] == [None] * 4
    with pytest.raises(ValueError, match="dtype=str"):
        in_pandas(pandas_code(sandbox), frame)


def test_a_label_that_pandas_took_for_a_blank_raises(tmp_path):
    sandbox = opened(tmp_path / "t.csv", [["c", "y"], *([["None", "Some"][i % 2], "ab"[i % 2]] for i in range(12))])
    with pytest.raises(ValueError, match="keep_default_na=False"):
        in_pandas(pandas_code(sandbox), pd.read_csv(tmp_path / "t.csv"))


INCOMES = [
    ["income", "city", "y"],
    *([f"{1000 + 450 * i:,}", ["Rome", "ROME", "Oslo"][i % 3], "ab"[i > 17 or i % 3 > 1]] for i in range(40)),
]


def test_a_saved_sandbox_exports_the_same_code_without_its_file(tmp_path):
    sandbox = opened(tmp_path / "t.csv", INCOMES)
    saved.save(tmp_path / "t.entropy", sandbox, View())
    (tmp_path / "t.csv").unlink()
    reopened = saved.load_contents(tmp_path / "t.entropy").sandbox
    assert_code_agrees(reopened, INCOMES)
    assert (sql_query(reopened), pandas_code(reopened)) == (sql_query(sandbox), pandas_code(sandbox))


def test_a_sandbox_that_does_not_know_its_notation_gives_null_for_doubtful_cells(tmp_path):
    sandbox = opened(tmp_path / "t.csv", INCOMES, ignore=("city",))
    income, *others = sandbox.table.columns
    forgotten = replace(income, spellings=(), notation=replace(income.notation, is_known=False))
    query = sql_query(replace(sandbox, table=replace(sandbox.table, columns=(forgotten, *others))))
    found = in_sqlite(query, [["income"], ["15,000"], ["15.000"], ["15000"], ["15.5"]])
    assert found["prediction"] == [None, None, "b", "a"]


def test_a_workbook(tmp_path):
    rows = [
        ["x", "day", "c", "y"],
        *([i % 5 / 3, date(2024, 1, i + 1), ["None", "Lots", "lots"][i % 3], "ab"[i * i % 7 > 1]] for i in range(30)),
    ]
    with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    sandbox = grown(tmp_path / "t.xlsx")
    frame = pd.read_excel(tmp_path / "t.xlsx", engine="calamine", keep_default_na=False)
    assert in_pandas(pandas_code(sandbox), frame) == answers_of(sandbox)
    assert typed_in_sqlite(sql_query(sandbox), frame) == answers_of(sandbox)


ZONES = [UTC, timezone(timedelta(hours=-8)), timezone(timedelta(hours=5.5))]
COLUMNS = {
    "intervals": pd.cut(range(12), 4),
    "padded text": [" a", "a", "a ", "NA"] * 3,
    "blanks beside NA": ["NA", None, "", "None"] * 3,
    "control characters": ["a\x07", "b"] * 6,
    "durations": pd.to_timedelta(range(12), unit="min"),
    "bytes": [b"a", b"\xff"] * 6,
    "mixed objects": [1, "a", 2.5, (1, 2)] * 3,
    "booleans": pd.array([True, False, None, False] * 3),
    "decimals": [Decimal(i) / 10 for i in range(12)],
    "float32": pd.Series([i / 10 for i in range(12)], dtype="float32"),
    "categories of numbers": pd.Categorical([1, 2, None, 4] * 3),
    "periods": pd.period_range("2024-01", periods=12, freq="M"),
    "dates": [date(1500 + 90 * i, 1, 1) for i in range(12)],
    "times": [time(i, 30) for i in range(12)],
    "mixed zones": [datetime(2024, 1, 1, i, tzinfo=ZONES[i % 3]) for i in range(12)],
    "one zone": pd.date_range("2024-03-31", periods=12, freq="h", tz=ZONES[2]),
}


def grown_from(frame):
    return set_up(Request(table=read_frame(frame), target="y", grow=12)).sandbox


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_tree_that_is_grown_from_a_frame_predicts_that_frame(kind):
    frame = pd.DataFrame({"x": COLUMNS[kind], "y": list("ab") * 6})
    sandbox = grown_from(frame)
    assert sandbox.root.split
    assert in_pandas(pandas_code(sandbox), frame) == answers_of(sandbox)


@pytest.mark.parametrize("name", [0, 2024.5, "two  spaces ", ("a", "b")])
def test_a_frame_whose_column_is_not_named_by_plain_text(name):
    frame = pd.DataFrame({"other": [0] * 4, name: [1.5, 2, 3, 4], "y": list("aabb")})
    predict = functions_in(pandas_code(grown_from(frame)))["predict"]
    assert predict(frame.iloc[:, 1:]).tolist() == list("aabb")


@pytest.mark.parametrize("classes", [[False, True], [0, 1], [0.5, 1.5]])
def test_the_prediction_has_the_type_of_the_frames_target(classes):
    frame = pd.DataFrame({"x": [1, 2, 3, 4], "y": sorted(classes * 2)})
    assert functions_in(pandas_code(grown_from(frame)))["predict"](frame).equals(frame["y"])
