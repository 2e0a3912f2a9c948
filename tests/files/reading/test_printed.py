"""Frames that are copied from a console."""

import random

import pandas as pd
import pytest

from entropy_gui._errors import UserError
from tests.files.reading.helpers import contents, read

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
