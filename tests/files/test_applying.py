"""Applying the tree to another table, on the command line and from Python."""

import csv
import json
import math
import random

import pandas as pd
import pytest
import xlsxwriter

from entropy_gui import UserError, main, report
from entropy_gui._files.applying import apply_tree
from entropy_gui._frozen import replace
from entropy_gui._scoring.measures.scorer import Blanks
from tests.exported_code import answers_of, grown, opened, write_rows
from tests.files.test_code_on_messy_columns import CELLS, messy_table

FIRST = "c,x,y\np,1,no\np,2,no\np,9,no\np,8,no\nq,1,yes\nq,2,yes\nq,9,no\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Return a function that grows a tree on one text, applies it to another, and gives the report and the rows."""
    monkeypatch.chdir(tmp_path)

    def applied(first, other, *options):
        for name, text in (("first.csv", first), ("other.csv", other)):
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        arguments = ["first.csv", "--target", "y", "--grow", "4", "--apply", "other.csv", *options]
        status = main([*arguments, "--export", "out.csv", "--report", "json"])
        printed = capsys.readouterr()
        if status:
            return printed.err, None
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return json.loads(printed.out), list(csv.reader(file))

    return applied


def predictions(rows):
    return [row[rows[0].index("prediction")] for row in rows[1:]]


def test_rows_come_back_as_written_with_their_answers(run):
    found, rows = run(FIRST, "note,X,c\n007,1.50,Q\nNA,9,q\n=1+1,1,r\n,,q\nlast,abc,q\n")
    assert rows == [
        ["note", "X", "c", "leaf", "prediction", "probability"],
        ["007", "1.50", "Q", "2", "yes", "1"],
        ["NA", "9", "q", "3", "no", "0"],
        ["'=1+1", "1", "r", "5", "no", repr(2 / 7)],
        ["", "", "q", "4", "yes", repr(2 / 3)],
        ["last", "abc", "q", "4", "yes", repr(2 / 3)],
    ]
    assert found["applied"] == {"rows": 5}
    notes = " ".join(found["notes"])
    assert "In “c”, 1 row has a new value" in notes
    assert "In “x”, 1 cell is not a number" in notes
    assert "Blank cells: x (1)." in notes


def test_a_table_with_the_target_scores_the_tree(run):
    found, _rows = run(FIRST, "y,c,x\nYES,q,1\nyes,p,1\nno,p,1\nno,q,9\nmaybe,p,1\n,q,1\n")
    applied = found["applied"]
    assert (applied["rows"], applied["accuracy"], applied["baseline"], applied["auc"]) == (6, 0.6, 0.4, 0.75)
    assert applied["interval"] == pytest.approx([0.2307, 0.8824], abs=1e-4)  # Wilson's, for 3 of 5
    assert any("counts as wrong" in note for note in found["notes"])


def test_a_number_is_scored_by_its_rmse_and_a_cut_target_by_the_first_tables_cut(run):
    first, other = "x,y\n" + "".join(f"{i % 2},{100 * (i % 2) + i / 2}\n" for i in range(12)), "x,y\n0,5.5\n1,99\n1,1\n"
    found, rows = run(first, other, "--score", "variance")
    assert rows[:2] == [["x", "y", "leaf", "prediction"], ["0", "5.5", "1", "2.5"]]
    assert found["applied"]["rmse"] == pytest.approx(math.sqrt((3**2 + 4**2 + 102**2) / 3))
    assert run(first, other)[0]["applied"]["accuracy"] == pytest.approx(2 / 3)


@pytest.mark.parametrize(("option", "rows"), [("--weight", "2"), ("--count", "40")])
def test_the_other_tables_weights_count_in_its_score(run, capsys, option, rows):
    found, _rows = run("x,w,y\n1,2,a\n9,3,b\n", "x,w,y\n1,30,a\n1,10,b\n", option, "w")
    assert found["applied"]["accuracy"] == 0.75
    main(["first.csv", "--target", "y", "--grow", "1", "--apply", "other.csv", option, "w", "--report", "text"])
    assert f"Right for 75.0% of {rows} rows" in capsys.readouterr().out


def test_a_missing_column_is_named_and_an_unused_one_is_not_needed(run, tmp_path):
    assert "“other.csv” has no column “x”" in run(FIRST, "c,z\np,1\nq,2\n")[0]
    assert "other.csv: The table has a header but no rows" in run(FIRST, "c,x\n")[0]
    assert not (tmp_path / "out.csv").exists()
    assert predictions(run(FIRST, "c\np\nq\n", "--ignore", "x")[1]) == ["no", "yes"]


READINGS = {
    "decimal comma": (["0,5", "2,5", "1.200,5", "2.500"], ["1.100", "1,100"], "ba"),
    "thousands": (["0.5", "2.5", "1,200.5", "2,500"], ["1,100", "1.100"], "ba"),
    "month first": (["01/13/2024", "02/01/2024", "06/13/2024", "07/01/2024"], ["01/12/2024", "12/01/2024"], "ab"),
    "day first": (["13/01/2024", "01/02/2024", "13/06/2024", "01/07/2024"], ["01/12/2024", "12/01/2024"], "ba"),
    "order shown later": (["2024-01-13", "2024-02-01", "2024-06-13", "2024-07-01"], ["1/12/2024", "13/1/2024"], "ba"),
    "codes": (["007", "110", "120", "099"], ["110", "120"], "ab"),
    "words among numbers": (["1", "2", "3+", "A"], ["2", "3+"], "ab"),
    "percent": (["1%", "2%", "50%", "60%"], ["70%", "3%"], "ba"),
}


@pytest.mark.parametrize("case", READINGS)
def test_cells_are_read_as_the_first_tables_were(run, case):
    own, others, expected = READINGS[case]
    first = "x;y\n" + "".join(f"{cell};{y}\n" for cell, y in zip(own, "aabb", strict=True)) * 3
    assert predictions(run(first, "x;n\n" + "".join(f"{cell};k\n" for cell in others))[1]) == list(expected)


def test_a_missing_code_is_blank_even_once(run):
    first = "x,y\n" + "1,a\n2,a\n8,b\n9,b\n-9,c\n" * 3
    assert predictions(run(first, "x\n-9.0\n1\n", "--missing", "x=-9", "--blanks", "own")[1]) == ["c", "a"]


def test_dates_that_neither_table_settles_are_refused(run):
    first = "x,y\n" + "2024-01-01,a\n2024-09-01,b\n" * 2
    assert "“01/12/2024” in “x” starts with the day or the month" in run(first, "x,n\n01/12/2024,k\n")[0]


def test_a_sandbox_that_does_not_know_its_notation_goes_by_the_range(tmp_path):
    sandbox = opened(tmp_path / "t.csv", [["x", "y"], *[["1000", "a"], ["9000", "b"]] * 2])
    x, y = sandbox.table.columns
    table = replace(sandbox.table, columns=(replace(x, notation=replace(x.notation, is_known=False)), y))
    other = write_rows(tmp_path / "o.csv", [["x", "n"], ["8.000", "k"], ["2.000", "k"]])
    assert apply_tree(replace(sandbox, table=table), other).answers.verdicts.tolist() == [1, 0]


def test_the_first_tables_encoding_guides_the_reading(run):
    first = "c,y\n" + "北京市,a\n上海市,b\n广州市,a\n" * 9
    assert predictions(run(first.encode("gbk"), "c\n上海市\n".encode("gbk"))[1]) == ["b"]


def test_added_columns_are_calculated_and_filters_hold(run):
    rows = ["2,1,{},yes", "9,8,{},yes", "1,2,{},no", "8,9,{},no"]
    first = "a,b,c,y\n" + "".join(row.format(c) + "\n" for row in rows for c in "pq")
    found, rows = run(first, "c,b,a\np,50,51\np,51,50\nq,50,51\n", "--derive", "a - b", "--where", "c=p")
    assert predictions(rows) == ["yes", "no", ""]
    assert any("only where c = p, so 1 row gets no prediction" in note for note in found["notes"])


def test_a_shared_blank_has_a_probability_but_no_leaf(run):
    rows = run("x,y\n1,no\n1,no\n1,no\n9,yes\n", "x,n\n,k\n9,k\n", "--blanks", "share")[1]
    assert [row[2:] for row in rows[1:]] == [["", "no", "0.25"], ["2", "yes", "1"]]


def test_the_other_table_is_never_overwritten_and_a_tree_is_needed(run, tmp_path, capsys):
    run(FIRST, FIRST)
    for more, message in [
        (["--grow", "2", "--export", "other.csv"], "never overwritten"),
        (["--report", "json"], "no tree"),
    ]:
        assert main(["first.csv", "--apply", "other.csv", *more])
        assert message in capsys.readouterr().err
    assert (tmp_path / "other.csv").read_text() == FIRST


def test_a_workbook_and_a_frame_hold_their_numbers_whatever_the_first_tables_mark(tmp_path):
    first = write_rows(tmp_path / "t.csv", [["x", "y"], *[["0,5", "a"], ["1.500,5", "b"]] * 2], ";")
    with xlsxwriter.Workbook(tmp_path / "o.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["x", "y"], [1.234, "a"], [1234, "b"]]):
            sheet.write_row(number, 0, row)
    for other in (tmp_path / "o.xlsx", pd.DataFrame({"x": [1.234, 1234], "y": ["a", "b"]})):
        assert report(first, target="y", grow=1, apply=other)["applied"]["accuracy"] == 1
    with pytest.raises(UserError, match="no column “x”"):
        report(first, target="y", grow=1, apply=pd.DataFrame({"z": [1]}))


@pytest.mark.parametrize("seed", range(15))
def test_a_few_of_the_first_tables_rows_get_the_same_answers_by_themselves(tmp_path, seed):
    r = random.Random(seed)
    rows = messy_table(r, r.sample(list(CELLS), 5))
    sandbox = grown(write_rows(tmp_path / "t.csv", rows), blanks=[Blanks.STAY, Blanks.OWN, Blanks.JOIN][seed % 3])
    chosen = r.sample(range(90), 3)
    other = write_rows(tmp_path / "o.csv", [row[::-1] for row in [rows[0], *(rows[i + 1] for i in chosen)]], ";")
    assert apply_tree(sandbox, other).answers.leaves.tolist() == [answers_of(sandbox)["leaf"][i] for i in chosen]
