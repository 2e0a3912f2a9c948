"""Tables written in many dialects read back the same, and no text makes the reader crash."""

import csv
import io
from contextlib import suppress
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from entropy_gui._errors import UserError
from entropy_gui._sandbox.data.formatting import number_text
from tests.files.reading.helpers import contents, read, read_file

WORDS = ["red", "dark blue", "a, b", "c;d", 'say "hi"', "two\nlines", "青绿", "café", "None", "<=50K", "x|y", "it's"]
DATE_FORMATS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%Y/%m/%d 00:00"]
# A run of nines far from the other amounts would be a missing code, and so would a low amount that is repeated.
CENTS = st.integers(-(10**9), 10**9).filter(lambda cents: "999" not in str(cents)).map(lambda cents: cents / 100)
DAYS = st.dates(date(1950, 1, 1), date(2050, 1, 1)).map(lambda day: day.replace(day=max(day.day, 13)))
ROW = st.tuples(CENTS, st.none() | st.integers(0, 99), DAYS, st.sampled_from(WORDS))


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    rows=st.lists(ROW, min_size=3, max_size=12, unique_by=lambda row: row[0]),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    marks=st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), ("\u00a0", ","), ("'", ".")]),
    date_format=st.sampled_from(DATE_FORMATS),
    blank=st.sampled_from(["", "NA", "?", "#N/A"]),
    title=st.sampled_from([[], [["Harvest"], []], [["Harvest", "", "", ""]]]),
    trailing=st.sampled_from([[], [""]]),
    padding=st.sampled_from(["", " "]),
)
def test_round_trip(
    tmp_path_factory, rows, separator, quoting, line_end, encoding, marks, date_format, blank, title, trailing, padding
):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=line_end)
    writer.writerows([*title, ["amount", "count", "day", "word", *trailing]])
    for amount, count, day, word in rows:
        number = f"{amount:,.2f}".translate({ord(","): marks[0], ord("."): marks[1]})
        cells = [number, blank if count is None else str(count), day.strftime(date_format), word]
        writer.writerow([padding + cell + padding for cell in cells] + trailing)
    path = tmp_path_factory.getbasetemp() / "round trip.txt"
    path.write_bytes(text.getvalue().encode(encoding))

    amounts, counts, days, words = zip(*rows, strict=True)
    assert contents(read_file(path)) == {
        "amount": [number_text(amount) for amount in amounts],
        "count": ["" if count is None else str(count) for count in counts],
        "day": [day.isoformat() for day in days],
        "word": list(words),
    }


PIECES = [*',,;\t\n\n\n" #.-:%$', "1", "23", "0", "a", "Total", "NA", "2024-01-05", "1e999", "是", "，"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), min_size=8, max_size=60).map("".join))
def test_any_text_gives_a_sound_table_or_a_refusal(text):
    with suppress(UserError):
        table = read(text)
        assert {len(cells) for cells in contents(table).values()} == {table.row_count}
        assert len(contents(table)) == len(table.columns) > 1
