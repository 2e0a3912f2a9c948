"""Reading takes time in proportion to the text's length.

Nothing here is timed. Each run of characters is so long that quadratic work on it would take many minutes, and
exponential work would never end.
"""

import pytest
import xlsxwriter

from entropy_gui._errors import UserError
from entropy_gui._sandbox.data.target_guess import guess_target
from tests.files.reading.helpers import HEADER, ROWS, contents, read, read_cells, read_file

LONG = 400_000
ARFF = "@relation r\n{attribute}\n@attribute y {{a,b}}\n@data\n1,a\n2,b\n{row}\n"
RUNS = [" ", "x", "7", "-", "<", "v", "-inf,", "a=b  "]


def run_of(piece):
    return piece * (LONG // len(piece))


@pytest.mark.parametrize("piece", RUNS)
@pytest.mark.parametrize("line", [1, 2, 4])
def test_one_long_cell(piece, line):
    rows = [
        ["colour", "size", "ripe"],
        ["red", "1", "yes"],
        ["blue", "2", "no"],
        ["red", "3", "no"],
        ["blue", "4", "no"],
    ]
    rows[line][0] = cell = run_of(piece) + "!" if piece.strip() else "a" + run_of(piece) + "!"
    table = read("".join("\t".join(row) + "\n" for row in rows))
    assert contents(table)["colour"][line - 1].split() == cell.split()
    assert guess_target(table).column == 2


@pytest.mark.parametrize("separator", [",", " ", "\t"])
def test_rows_padded_with_spaces(separator):
    text = (HEADER + ROWS).replace(",", separator).replace("\n", run_of(" ") + "\n")
    assert contents(read(text))["ripe"] == ["yes", "no", "no", "yes"]


def test_spaces_inside_what_starts_like_a_number():
    cells = [f"({' ' * (390 - extra)}!" for extra in range(60)]
    assert len(read_cells("|".join(cells), merge_spellings=False).columns[0].labels) == 60


@pytest.mark.parametrize(
    "last",
    [
        pytest.param(f"total{run_of(' ')}x,5,", id="total"),
        pytest.param(f"{run_of('x')},,", id="remark"),
        pytest.param(f"{run_of('-')}x,,", id="rule"),
    ],
)
def test_a_long_last_line(last):
    table = read("colour,size,ripe\nred,1,yes\nblue,2,no\nred,3,no\n" + last)
    assert contents(table)["size"][:3] == ["1", "2", "3"]


def test_a_printout_above_many_empty_lines():
    assert contents(read("   a  b\n0  1  x\n1  2  y\n" + "\n" * 150_000 + "2  3  z\n"))["b"] == ["x", "y", "z"]


def test_an_arff_attribute_full_of_spaces():
    with pytest.raises(UserError, match="line 2"):
        read(ARFF.format(attribute=f"@attribute x{run_of(' ')}odd", row=""))


def test_a_sparse_arff_row_with_an_endless_index():
    assert read(ARFF.format(attribute="@attribute x real", row=f"{{{run_of('7')} 1}}")).row_count == 2


def test_a_workbook_whose_text_looks_like_its_own_markup(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "notes.xlsx", {"constant_memory": True}) as book:
        sheet = book.add_worksheet()
        for row in range(100):
            sheet.write_row(row, 0, [row, ":c " * 10_000 + "x"] if row else ["n", "text"])
    assert read_file(tmp_path / "notes.xlsx").row_count == 99
