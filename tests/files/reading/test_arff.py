"""Weka's files: what they declare is believed, however their rows are written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entropy_gui._errors import UserError
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.data.table import Kind, Role
from tests.files.reading.helpers import contents, notes, read

HEAD = "% Fruit\n@RELATION fruit\n\n@attribute size real\n@attribute colour {red,'dark blue'}\n@data\n"
WORDS = [
    "1",
    "02",
    "NA",
    "?",
    "Yes",
    "yes",
    "a b",
    "a,b",
    "it's",
    "50%",
    "{x}",
    'say "hi"',
    "back\\slash",
    "青绿",
    "Total",
]
NOMINAL = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4, unique=True)


def token(text, quote):
    return text if text.isalnum() else quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote


@settings(derandomize=True, database=None, deadline=None, max_examples=120)
@given(
    data=st.data(),
    types=st.lists(st.sampled_from(["numeric", "REAL", "integer"]) | NOMINAL, min_size=2, max_size=5),
    quote=st.sampled_from("'\""),
    gap=st.sampled_from([",", ", ", " ", "\t"]),
    end=st.sampled_from(["\n", "\r\n", " % a remark, with 'quotes\n", "\n\n% a line\n"]),
)
def test_round_trip(data, types, quote, gap, end):
    names = data.draw(st.permutations(WORDS))[: len(types)]
    numbers = st.integers(-2, 2).map(lambda n: number_text(n / 4))
    row = st.tuples(*(st.none() | (numbers if isinstance(each, str) else st.sampled_from(each)) for each in types))
    rows = data.draw(st.lists(row.filter(any), min_size=1, max_size=6))
    lines = ["@relation r"]
    for name, each in zip(names, types, strict=True):
        declared = each if isinstance(each, str) else "{" + ", ".join(token(value, quote) for value in each) + "}"
        lines.append(f"@attribute {token(name, quote)} {declared}")
    lines.append("@DATA")
    for cells in rows:
        tokens = [
            "?" if c is None else c if isinstance(t, str) else token(c, quote)
            for c, t in zip(cells, types, strict=True)
        ]
        given = [i for i, each in enumerate(types) if cells[i] != ("0" if isinstance(each, str) else each[0])]
        sparse = "{" + ", ".join(f"{i} {tokens[i]}" for i in given) + "}"
        lines.append(data.draw(st.sampled_from([gap.join(tokens), sparse])))

    table = read(end.join(lines) + end)
    assert contents(table) == {name: [cells[i] or "" for cells in rows] for i, name in enumerate(names)}
    for column, each in zip(table.columns, types, strict=True):
        assert column.ordered == isinstance(each, str) or not column.known().any()
    assert not table.notes


def test_rows_typed_by_hand_and_rows_that_do_not_fit():
    table = read(HEAD + "1,dark blue\n,red\n3,red,extra\n{7 red}\n4,red\n")
    assert contents(table) == {"size": ["1", "", "4"], "colour": ["dark blue", "red", "red"]}
    assert "left out: 9, 10" in notes(table)


def test_weights_are_a_column_that_is_no_feature():
    table = read(HEAD + "1,red,{2.5}\n{0 2}, {3}\n3,red\n")
    assert contents(table) == {"size": ["1", "2", "3"], "colour": ["red"] * 3, "Weight": ["2.5", "3", "1"]}
    assert (table.columns[2].role, table.columns[2].ignored) == (Role.WEIGHT, True)
    assert "“Weight”" in notes(table)


@pytest.mark.parametrize(
    ("form", "cell"),
    [
        ("", "2024-02-01T00:00:00"),
        ('"MM/dd/yyyy"', "02/01/2024"),
        ("yyyyMMdd", "20240201"),
        ("'d/M/yy HH:mm'", "'1/2/24 00:00'"),
    ],
)
def test_dates_follow_their_declared_format(form, cell):
    table = read(f"@relation r\n@attribute 'due date' date {form}\n@attribute s string\n@data\n{cell},1\n")
    assert (contents(table), notes(table)) == ({"due date": ["2024-02-01"], "s": ["1"]}, "")
    assert [column.kind for column in table.columns] == [Kind.DATE, Kind.CATEGORICAL]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD, "no rows"),
        (HEAD + "1\n", "Line 7 does not fit"),
        (HEAD.replace("@data", ""), "@data"),
        (HEAD.replace("real", "relational"), "line 4"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(UserError, match=said):
        read(text)
