"""Which column a table opens on."""

import pytest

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
    "prose": lambda row: f"I came {row} times" if row % 10 == 0 else "none",
}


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
    ],
)
def test_the_guess(columns, expected):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    rows = [names, *([str(CELLS[kind](row)) for kind in kinds] for row in range(60))]
    table = read("\n".join(map(",".join, rows)))
    assert table.columns[guess_target(table).column].name == expected
