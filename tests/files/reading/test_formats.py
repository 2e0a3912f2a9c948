"""Parquet, JSON, archives, web pages and the files of statistics programs, and the formats that are refused."""

import bz2
import gzip
import io
import json
import pickle
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import pandas as pd
import polars as pl
import pyreadstat
import pytest

from entropy_gui._errors import UserError
from entropy_gui._files.opening import table_from
from entropy_gui._files.reading import changed_column
from entropy_gui._sandbox.data.table import ColumnChange, Kind, ReadOptions, Source
from entropy_gui._sandbox.text.column_remarks import remarks_of
from tests.files.reading.helpers import CLEAN, HEADER, ROWS, contents, notes, read, read_file, texts

FRAME = pd.read_csv(io.StringIO(HEADER + ROWS))


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


WRITERS = {
    "parquet": FRAME.to_parquet,
    "arrow": FRAME.to_feather,
    "spss": lambda path: pyreadstat.write_sav(FRAME, path),
    "spss, compressed": lambda path: pyreadstat.write_sav(FRAME, path, compress=True),
    "spss, portable": lambda path: pyreadstat.write_por(FRAME, path),
    "stata 10": lambda path: FRAME.to_stata(path, write_index=False, version=114),
    "stata 14": lambda path: FRAME.to_stata(path, write_index=False, version=118),
    "sas transport": lambda path: pyreadstat.write_xport(FRAME, path),
    "sas": lambda path: pyreadstat.write_sas7bdat(FRAME, path),
    **{
        f"json {orient}": lambda path, orient=orient: FRAME.to_json(path, orient=orient)
        for orient in ("records", "columns", "index", "split")
    },
    "json lines": lambda path: FRAME.to_json(path, orient="records", lines=True),
    "json lists": lambda path: path.write_text(json.dumps(FRAME.to_dict("list"))),
    "json answer": lambda path: path.write_text(json.dumps({"n": 4, "results": FRAME.to_dict("records")}, indent=2)),
    "html": lambda path: FRAME.to_html(path, index=False),
    "zip": lambda path: path.write_bytes(zipped({"d/t.csv": HEADER + ROWS, "__MACOSX/d/._t.csv": "", "README": "a"})),
    "zipped parquet": lambda path: path.write_bytes(zipped({"t.parquet": FRAME.to_parquet()})),
    "gzipped parquet": lambda path: path.write_bytes(gzip.compress(FRAME.to_parquet())),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.xls"  # the name says nothing of the format


@pytest.mark.parametrize("format_name", WRITERS)
def test_every_format_gives_the_same_table(format_name, path):
    WRITERS[format_name](path)
    table = read_file(path)
    assert {name.lower(): cells for name, cells in contents(table).items()} == CLEAN
    assert [column.kind for column in table.columns] == [Kind.NUMERIC, Kind.CATEGORICAL, Kind.CATEGORICAL]
    assert read_file(path, kinds=((table.columns[0].name, Kind.CATEGORICAL),)).columns[0].labels == (*CLEAN["size"],)


@pytest.mark.parametrize("format_name", ["parquet", "arrow", "spss", "stata 14", "sas", "json records", "zip"])
def test_a_file_that_is_cut_short(format_name, path):
    WRITERS[format_name](path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UserError, match="cut short"):
        read_file(path)


def test_a_preview_in_the_child_process(path):
    WRITERS["spss"](path)
    assert contents(table_from(Source(str(path)), preview_rows=2))["colour"] == ["red", "blue"]


def test_the_types_of_parquet(path):
    pl.DataFrame(
        {
            "single": pl.Series([0.1, float("nan")], dtype=pl.Float32),
            "long": [2**60 + 1, 2**60 + 2],
            "exact": [Decimal("1.50"), None],
            "flag": [True, False],
            "day": [date(2024, 1, 5), None],
            "moment": [datetime(2024, 1, 5, 10, 30, tzinfo=UTC), None],
            "clock": [time(9, 5), None],
            "wait": [timedelta(minutes=90), None],
            "grade": pl.Series(["b", "z"], dtype=pl.Enum(["z", "b"])),
            "^x.*$": [{"city": "Rome"}, None],
            "tags": [[1, 2], None],
        }
    ).write_parquet(path)
    table = read_file(path)
    assert contents(table) == {
        "single": ["0.1", ""],
        "long": [str(2**60 + 1), str(2**60 + 2)],
        "exact": ["1.5", ""],
        "flag": ["True", "False"],
        "day": ["2024-01-05", ""],
        "moment": ["2024-01-05 10:30", ""],
        "clock": ["09:05", ""],
        "wait": ["1.5", ""],
        "grade": ["b", "z"],
        "^x.*$.city": ["Rome", ""],
        "tags": ["[1, 2]", ""],
    }
    assert table.columns[8].labels == ("z", "b")


def test_labels_and_declared_blanks_of_spss(path):
    frame = pd.DataFrame({"q1": [2, 1, 9, 3.0], "age": [30, 98, 41, 99.0], "day": [date(2024, 1, 5)] * 4})
    pyreadstat.write_sav(
        frame,
        path,
        column_labels={"q1": "Which fruit?"},
        variable_value_labels={"q1": {1: "pear", 2: "fig", 3: "lime", 9: "refused"}, "age": {99: "refused"}},
        missing_ranges={"q1": [9], "age": [{"lo": 98, "hi": 99}]},
    )
    fruit, age, day = read_file(path).columns
    assert (texts(fruit), fruit.labels) == (["fig", "pear", "", "lime"], ("pear", "fig", "lime"))
    assert (age.kind, texts(age), day.kind) == (Kind.NUMERIC, ["30", "", "41", ""], Kind.DATE)
    assert "Which fruit?" in str(remarks_of(fruit)[-1].text)
    restored = changed_column(fruit, ColumnChange(missing=()), ReadOptions())
    assert (texts(restored)[2], restored.labels) == ("refused", ("pear", "fig", "lime", "refused"))


def test_labels_and_lettered_blanks_of_stata(path):
    frame = pd.DataFrame({"vote": [0, 1, "a", 1], "n": [1.5, "b", 2.5, 3.5]})
    labels, blanks = {"vote": {0: "no", 1: "yes", "a": "refused"}}, {"vote": ["a"], "n": ["b"]}
    pyreadstat.write_dta(frame, path, variable_value_labels=labels, missing_user_values=blanks)
    assert contents(read_file(path)) == {"vote": ["no", "yes", "", "yes"], "n": ["1.5", "", "2.5", "3.5"]}


def test_json_records_may_differ_and_nest():
    table = read('[{"id": 9007199254740993, "at": {"city": "Rome"}, "x": NaN}, {"id": 9007199254740992, "x": 2.5}]')
    assert contents(table) == {
        "id": ["9007199254740993", "9007199254740992"],
        "at.city": ["Rome", ""],
        "x": ["", "2.5"],
    }


def test_a_web_page_with_a_layout_spans_and_no_end_tags(path):
    page = """<div><style>td {color: red}</style><table><tr><td>菜单<td><table>
        <tr><th colspan=3>订单<tr><th>城市<th>金&nbsp;额<th>备<br>注
        <tr><td rowspan=2>北京<td><b>1,200.5</b><td>a &amp; b<tr><td>7<td><script>x()</script>c
        <tr><td>上海<td>&nbsp;<td>c</table></table>"""
    path.write_bytes(page.encode("gbk"))
    table = read_file(path, encoding="gbk")
    assert contents(table) == {
        "城市": ["北京", "北京", "上海"],
        "金 额": ["1200.5", "7", ""],
        "备 注": ["a & b", "c", "c"],
    }
    assert "number 2, was read" in notes(table)


@pytest.mark.parametrize("header", ["<id>,b", "PAR1,b", "[1],b", "BZh9,b"])
def test_a_header_that_starts_like_another_format(header, path):
    path.write_text(header + "\n1,x\n2,y\n")
    assert contents(read_file(path, header_row=1))["b"] == ["x", "y"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF format.*Copy the table"),
        (b"\x89PNG\r\n\x1a\n\0\0", "PNG format.*picture"),
        (bz2.compress(b"a,b\n1,2\n"), "bzip2 format.*Unpack"),
        (gzip.compress(b"RDX3\nX\n\0\0\0\3"), "R format.*Export"),
        (pickle.dumps({"a": [1, 2]}), "pickle format"),
        (b'<?xml version="1.0"?><Workbook><Table><Row/></Table></Workbook>', "XML format"),
        (b"<!DOCTYPE html><p>Sign in", "without a table"),
        (b'{"name": "x", "version": 1}', "does not hold one table"),
        (b'[{"a":' * 5000, "does not hold one table"),
        (zipped({"word/document.xml": "", "[Content_Types].xml": ""}), "Word format"),
        (zipped({"train.csv": "a,b", "test.csv": "a,b"}), "“train.csv”, “test.csv”.*Unpack"),
        (zipped({"README.md": "a"}), "holds no table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_anything_else_is_refused_by_name(content, said, path):
    path.write_bytes(content)
    with pytest.raises(UserError, match="(?s)" + said):
        read_file(path)


def test_a_database_is_refused_by_name(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("create table t (a, b)")
    with pytest.raises(UserError, match="SQLite"):
        read_file(path)
