"""Which column a table opens on."""

import pytest

from entropy_gui._files.export.report import notes_on
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._frozen import replace
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.target_guess import guess_target
from tests.files.reading.helpers import read

CELLS = {
    "2": lambda row: ["no", "yes"][row % 2],
    "3": lambda row: ["ash", "elm", "oak"][row % 3],
    "letters": lambda row: chr(ord("A") + row % 26),
    "constant": lambda row: "YES",
    "blank": lambda row: "",
    "few": lambda row: row % 10,
    "many": lambda row: row * 7 % 16,
    "measured": lambda row: row * 1.5,
    "names": lambda row: f"Ada {row % 30}",
    "serial": lambda row: row + 1,
    "prose": lambda row: f"I came {row} times" if row % 10 == 0 else "none",
}


def table_of(columns, rows=60):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    lines = [names, *([str(CELLS[kind](row)) for kind in kinds] for row in range(rows))]
    return read("\n".join(map(",".join, lines)))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ("role:3 full:2 active:constant", "full"),
        ("class:constant x:measured kind:3 empty:blank", "kind"),
        ("x:measured again:2 Comments:3", "again"),
        ("x:measured again:2 why:prose", "again"),
        ("x:measured again:2 Feedback:3", "Feedback"),
        ("Class:3 Survived:2 Age:measured", "Survived"),
        ("Churn:2 x:measured Class:3", "Churn"),
        ("Class:3 x:measured Result:2", "Result"),
        ("diagnosis:3 x:measured class:2", "class"),
        ("target:2 x:measured outcome:3", "target"),
        ("a:letters b:few c:many", "a"),
        ("a:3 b:measured c:many", "a"),
        ("a:3 b:measured c:few", "c"),
        ("a:3 b:measured price:measured", "price"),
        ("a:3 b:2 c:many", "c"),
        ("area:measured garden:2 district:3 SalePrice:measured", "SalePrice"),
        ("BAD:2 amount:measured reason:3 ratio:measured", "BAD"),
        ("amount:measured loan_status:2 owns:2", "loan_status"),
        ("x:measured z:measured name:names", "z"),
        ("x:measured z:measured row:serial", "z"),
        ("x:measured z:measured id:3", "z"),
    ],
)
def test_the_guess(columns, expected):
    table = table_of(columns)
    assert table.columns[guess_target(table).column].name == expected


@pytest.mark.parametrize(
    ("columns", "rows", "doubtful"),
    [
        ("tenure:measured Churn:2 paperless:2", 200, False),
        ("outlook:3 windy:2 go:2", 14, False),
        ("x1:measured x2:measured c:3", 200, False),
        ("wage:measured union:2 married:2", 200, True),
        ("survived:2 age:measured churn:2 fare:measured", 200, True),
    ],
)
def test_the_guess_knows_when_it_is_doubtful(columns, rows, doubtful):
    assert guess_target(table_of(columns, rows)).doubtful is doubtful


def test_the_command_line_names_its_guess_and_the_likely_ones():
    table = table_of("wage:measured union:2 who:names")
    assert "guessed to be “union”, but it may be “wage”." in notes_on(set_up(Request(table=table)))[0]
    assert notes_on(set_up(Request(table=table_of("x:few Churn:2")))) == ["The target was guessed to be “Churn”."]
    assert notes_on(set_up(Request(table=table_of("x:few Churn:2"), target="Churn"))) == []


def test_many_numbers_are_a_number_in_the_window_and_never_a_class_for_each_row():
    table = read("rooms,price\n" + "".join(f"{row % 4},{row * row * 1000}\n" for row in range(40)))
    assert set_up(Request(table=table), for_window=True).sandbox.score == "variance"
    assert len(dataset_of(set_up(Request(table=table)).sandbox).classes.names) == 2


def test_a_column_that_is_named_like_its_file_makes_a_weak_guess_doubtful():
    table = table_of("affairs:few age:measured children:2 rating:few", 200)
    assert not guess_target(table).doubtful
    guess = guess_target(replace(table, name="Affairs.csv"))
    assert (guess.doubtful, set(guess.likely[:2])) == (True, {0, 3})
    assert not guess_target(replace(table_of("loans:few age:measured Churn:2", 200), name="loans.csv")).doubtful
