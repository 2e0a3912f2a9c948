"""Frames as pandas and R print and save them."""

import random

import pandas as pd
import polars as pl
import pytest

from entropy_gui._errors import UserError
from tests.files.reading.helpers import contents, read, read_file

COLUMNS = {
    "income": ["2247.29", "776.64", "-3.25"],
    "petal length (cm)": ["1.5", "4.5"],
    "city": ["Nice, FR", "São Paulo", "Köln"],
    "state": ["New York", "Old Town"],
    "day": ["2024-01-03", "2024-02-13"],
    "at": ["2024-01-03 09:05", "2024-02-13 10:15"],
    "ok": ["yes", "no"],
}


@pytest.mark.parametrize("seed", range(20))
def test_a_printed_frame_keeps_its_names_over_their_cells(seed):
    chance = random.Random(seed)
    cells = {name: chance.choices(COLUMNS[name], k=12) for name in chance.sample(list(COLUMNS), 4)}
    frame = pd.DataFrame(cells)
    frame = frame.astype({name: "datetime64[s]" for name in ("day", "at") if name in cells})
    for separator in (None, " "):
        table = read(frame.to_string(), separator=separator)
        assert contents(table) == {"Column 1": list(map(str, range(12))), **cells}
        assert table.columns[0].row_names


def test_r_leaves_one_space_between_columns():
    printed = "      town size ripe\n1 New York  1.5  yes\n2     Rome  2.5   no\n3 New York  3.5   no\n"
    assert contents(read(printed))["town"] == ["New York", "Rome", "New York"]


def test_a_shortened_printout_is_refused():
    with pytest.raises(UserError, match="only part of its table"):
        read(repr(pd.DataFrame({"x": range(100), "y": ["a", "b"] * 50})))


@pytest.mark.parametrize(
    ("style", "skipped"), [("UTF8_FULL_CONDENSED", 0), ("UTF8_FULL_CONDENSED", 2), ("UTF8_FULL", 0), ("ASCII_FULL", 0)]
)
def test_a_printout_in_a_box_is_refused(style, skipped):
    with pl.Config(tbl_formatting=style):
        printed = str(pl.DataFrame({"x": [1, 2, 3, 4], "y": ["a", "b"] * 2}))
    with pytest.raises(UserError, match="drawn in a box"):
        read("\n".join(printed.splitlines()[skipped:]))


def test_box_drawing_in_cells_is_text():
    assert contents(read("path,kind\n┌─ a,dir\n│ └─ b,file\n└─ c,dir\n"))["path"] == ["┌─ a", "│ └─ b", "└─ c"]


@pytest.mark.parametrize("keys", [["city"], ["city", "ok"]])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_names_of_a_grouped_frames_index_are_no_row(tmp_path, keys, suffix):
    frame = pd.DataFrame({"city": [*"abcdef"] * 2, "ok": ["yes"] * 12, "pay": range(12), "age": range(30, 42)})
    grouped = frame.groupby(keys).agg({"pay": ["min", "max"], "age": ["min", "max"]})
    path = tmp_path / f"grouped{suffix}"
    grouped.to_csv(path) if suffix == ".csv" else grouped.to_excel(path, engine="xlsxwriter")
    found = contents(read_file(path))
    assert (list(found), found["city"]) == ([*keys, "pay min", "pay max", "age min", "age max"], [*"abcdef"])


def test_two_rows_that_fill_each_others_blanks_stay_two():
    assert read("town,size,ripe\n,1.5,yes\nRome,,\nOslo,2.5,no\nRome,3.5,no\n").row_count == 4
