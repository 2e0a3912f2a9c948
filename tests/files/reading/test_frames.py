"""Every type that a pandas, Arrow or polars column can have is read, or refused with a message."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from entropy_gui._errors import UserError
from entropy_gui._files.reading.frames import read_frame
from entropy_gui._sandbox.data.table import Kind
from tests.files.reading.helpers import texts

NUMBERS, WORDS = [1, None, 3], ["b", None, "a"]
DURATIONS = [timedelta(days=2, hours=1), None, timedelta(minutes=-30)]


def first_column(cells):
    if isinstance(cells, pl.Series):
        frame = pl.DataFrame([cells.alias("^x.*$"), pl.Series("xy", [1, 2, 3])])
    elif isinstance(cells, pa.Array):
        frame = pa.table({"x": cells, "y": [1, 2, 3]})
    else:
        frame = pd.DataFrame({"x": cells, "y": [1, 2, 3]})
    return read_frame(frame).columns[0]


def in_zone(hours):
    return datetime(2024, 1, 1, tzinfo=timezone(timedelta(hours=hours)))


@pytest.mark.parametrize(
    ("cells", "kind", "values"),
    [
        (pl.Series(NUMBERS, dtype=pl.Int128), Kind.NUMERIC, "1||3"),
        (pl.Series([2**100, None, 2**100 + 1], dtype=pl.UInt128), Kind.NUMERIC, f"{2**100}||{2**100 + 1}"),
        (pl.Series(NUMBERS, dtype=pl.Decimal(5, 1)), Kind.NUMERIC, "1||3"),
        (pl.Series([0.1, None, 3], dtype=pl.Float32), Kind.NUMERIC, "0.1||3"),
        (pl.Series(DURATIONS), Kind.NUMERIC, "49||-0.5"),
        (pl.Series(WORDS), Kind.CATEGORICAL, "b||a"),
        (pl.Series([[1], None, [2, 3]]), Kind.CATEGORICAL, "[1]||[2, 3]"),
        (pa.array(WORDS, pa.string_view()), Kind.CATEGORICAL, "b||a"),
        (pa.array(WORDS).dictionary_encode(), Kind.CATEGORICAL, "b||a"),
        (pa.array([2**64 - 1, None, 2**64 - 2], pa.uint64()), Kind.NUMERIC, f"{2**64 - 1}||{2**64 - 2}"),
        (pa.array([date(2024, 1, 2), None, date(1, 1, 1)], pa.date64()), Kind.DATE, "2024-01-02||0001-01-01"),
        (pa.array([time(1), None, time(2, 3)], pa.time32("s")), Kind.DATE, "01:00||02:03"),
        (pa.array(DURATIONS, pa.duration("s")), Kind.NUMERIC, "49||-0.5"),
        (pa.nulls(3), Kind.CATEGORICAL, "||"),
        (pd.Series(WORDS, dtype=pd.ArrowDtype(pa.string_view())), Kind.CATEGORICAL, "b||a"),
        (pd.Series(["2024-01", None, "2023-03"], dtype="period[M]"), Kind.DATE, "2024-01-01||2023-03-01"),
        (pd.Series(["2024Q2", None, "2023Q4"], dtype="period[Q]"), Kind.DATE, "2024-04-01||2023-10-01"),
        (pd.Series([in_zone(1), None, in_zone(8)]), Kind.DATE, "2023-12-31 23:00||2023-12-31 16:00"),
        (pd.Series([in_zone(1), pd.NaT, pd.Timestamp("2024-01-01")]), Kind.DATE, "2023-12-31 23:00||2024-01-01"),
        (pd.Series(DURATIONS, dtype=object), Kind.NUMERIC, "49||-0.5"),
        (pd.Series([np.timedelta64(1, "h"), None, np.timedelta64(1, "D")], dtype=object), Kind.NUMERIC, "1||24"),
        (pd.Series([Fraction(1, 2), pd.NA, Decimal("2.5")]), Kind.NUMERIC, "0.5||2.5"),
        (pd.Series(NUMBERS, dtype="Sparse[float]"), Kind.NUMERIC, "1||3"),
        (pd.cut([1, np.nan, 30], [0, 5, 50]), Kind.CATEGORICAL, "(0, 5]||(5, 50]"),
    ],
)
def test_a_type_is_read_as_what_it_means(cells, kind, values):
    column = first_column(cells)
    assert (column.kind, texts(column)) == (kind, values.split("|"))


@pytest.mark.parametrize("odd", [pytest.param(10**5000, id="endless number"), pytest.param("\ud800", id="surrogate")])
def test_a_value_that_cannot_be_read_is_refused_by_its_column(odd):
    with pytest.raises(UserError, match="“x”"):
        first_column(pd.Series([odd, 1, 2], dtype=object))
