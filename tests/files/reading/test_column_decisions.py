"""Missing codes, marks and codes; what is said about a column; and changing how one is read."""

import numpy as np
import pytest

import entropy_gui
from entropy_gui._errors import UserError
from entropy_gui._files import saved
from entropy_gui._files.column_edits import change_column
from entropy_gui._files.reading import changed_column, read_like, read_table
from entropy_gui._files.request import set_up
from entropy_gui._files.settings.declared import Request
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.roles import names_rows
from entropy_gui._sandbox.data.table import ColumnChange, Kind, ReadOptions, Source
from entropy_gui._sandbox.edits.table_edits import start
from entropy_gui._sandbox.state import View, Weight
from entropy_gui._sandbox.text.column_remarks import remarks_of
from tests.files.reading.helpers import contents, notes, read, read_cells, texts


def numbers(first, last, step=1):
    return "|".join(map(str, range(first, last + 1, step)))


def column_of(cells, name="x", **options):
    rows = (f"{cell}\t{'ab'[row % 2]}\n" for row, cell in enumerate(cells.split("|")))
    return read(f"{name}\tclass\n" + "".join(rows), header_row=1, **options).columns[0]


def shown(column):
    return "|".join(cell_text(column, row) for row in range(len(column.values)))


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ("-999|-999|" + numbers(0, 90_000, 3000), ("-999",)),
        ("-200|-200|" + numbers(2, 900, 7), ("-200",)),
        ("-200|-200|-1.9|0|4.5|20|44", ("-200",)),
        ("-9|-8|-9|-8|1|2|3|4|5", ("-9", "-8")),
        ("-999.9|-999.9|3.5|8|12", ("-999.9",)),
        ("99999999|12000|56000|80000", ("99999999",)),
        ("yes|no|.a|.b|no", (".a", ".b")),
    ],
)
def test_a_plain_code_is_blank_and_can_be_brought_back(cells, missing):
    column = column_of(cells)
    assert (column.missing, shown(column)) == (missing, cells)
    assert column.known().tolist() == [cell not in missing for cell in cells.split("|")]
    undo = next(remark.remedy for remark in remarks_of(column) if "no value" in str(remark.text))
    assert texts(changed_column(column, undo.change, ReadOptions())) == cells.split("|")


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ("999|999|" + numbers(0, 27), "999"),
        ("99999|99999|" + numbers(0, 41_000, 1000), "99999"),
        ("0|0|" + numbers(50, 110), "0"),
        ("-1|-1|-1|" + numbers(1, 800, 20), "-1"),
        ("-999|3|4|5", "-999"),
        ("666|0|1|1|0|1", "666"),
        ("999999.375|" + numbers(120, 480, 60), "999999.375"),
    ],
)
def test_a_doubtful_code_stays_a_value_and_is_pointed_at(cells, code):
    column = column_of(cells)
    (remark,) = remarks_of(column)
    assert (column.known().all(), remark.doubtful) == (True, True)
    assert changed_column(column, remark.remedy.change, ReadOptions()).missing == (code,)


def test_the_largest_numbers_are_compared_without_overflow():
    assert remarks_of(column_of("1|1e307|1e308")) == []


@pytest.mark.parametrize(
    ("name", "cells", "is_doubted"),
    [
        ("provnum", "30001|30002|32000", True),
        ("Store No", "101|205|310", True),
        ("education-num", "9|13|16", False),
        ("casino", "101|205|310", False),
        ("page number", "101|205|1310", False),
    ],
)
def test_long_repeated_numbers_with_the_name_of_a_number_may_be_codes(name, cells, is_doubted):
    column = column_of(f"{cells}|{cells}", name)
    assert [remark.remedy.change.kind for remark in remarks_of(column)] == [Kind.CATEGORICAL] * is_doubted


@pytest.mark.parametrize(
    "cells", ["-1|1|-1|1", "-10|-10|0|10|20|30|40", "-9|" + numbers(-9, 30), numbers(0, 99), "-122|-122|-74|-73|-71"]
)
def test_true_values_get_no_remark(cells):
    column = column_of(cells)
    assert (column.known().all(), remarks_of(column)) == (True, [])


def test_a_code_that_one_column_proves_counts_in_another():
    table = read("a,b,c\n" + "-200,-200,-200\n-200,5,-150\n" + "".join(f"{i},{i * 9000},{i}\n" for i in range(9)))
    assert [column.missing for column in table.columns] == [("-200",), ("-200",), ()]


def test_lettered_blanks_among_a_few_numbers():
    assert texts(column_of(".a|2|3|.b|.a|1|.|2")) == ["", "2", "3", "", "", "1", "", "2"]


@pytest.mark.parametrize(
    "cells",
    [
        "0.2|<0.5|0.5|0.51|99.5|100|>100",
        "4.6|4.7 p|4.8|4.9*|5.1 (e)|5.5|6.5",
        numbers(70, 89) + "|90+",
    ],
)
def test_marked_numbers_sort_where_they_belong_and_keep_their_mark(cells):
    column = column_of(cells)
    assert (column.kind, shown(column)) == (Kind.NUMERIC, cells)
    assert (np.diff(column.values) > 0).all()


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("style", "1Story|1.5Fin|2Story"),
        ("boat", numbers(1, 16) + "|A|B"),
        ("income", "<=50K|>50K"),
        ("employed", "< 1 year|1 year|2 years|3 years|10+ years"),
        ("zip_code", "10115|20095|30159"),
        ("邮编", "100000|200000|310000"),
        ("python", "3.1|3.2|3.9|3.10|3.11"),
        ("version", "2.7|3.9|3.12"),
        ("day", "D1|D2|D10"),
        ("subject", numbers(100, 160) + "|207a|207b"),
        ("region", "2. Middle Atlantic"),
    ],
)
def test_labels_that_could_pass_for_numbers(name, labels):
    column = column_of("|".join(sorted(labels.split("|")) * 3), name)
    assert (column.kind, "|".join(column.labels)) == (Kind.CATEGORICAL, labels)


@pytest.mark.parametrize(
    ("name", "cells", "values"),
    [
        ("area", "58.23㎡|90㎡", "58.23|90"),
        ("when", "20141013T000000|20150225T143005", "2014-10-13|2015-02-25 14:30:05"),
        ("sale date", "20141013|20150225", "2014-10-13|2015-02-25"),
        ("day", "45292|45326", "2024-01-01|2024-02-04"),
        ("when", "2024-01-05|45292.5|2024-01-07", "2024-01-05|2024-01-01 12:00|2024-01-07"),
        ("sales to date", "45292|45326", "45292|45326"),
        ("amount", "20141013|20150225", "20141013|20150225"),
        ("lines of code", "10|200|3000", "10|200|3000"),
        ("price", "3.1|3.10|3.05", "3.1|3.1|3.05"),
        ("tenure", "1 year|2 years|7 years", "1|2|7"),
    ],
)
def test_numbers_and_dates_that_could_pass_for_labels(name, cells, values):
    column = column_of(cells, name)
    assert (column.ordered, "|".join(texts(column))) == (True, values)


@pytest.mark.parametrize(
    ("name", "cells", "expected"),
    [
        ("x", numbers(18, 60), False),
        ("age", numbers(1, 40), False),
        ("x", numbers(1, 40), True),
        ("x", numbers(1001, 1040), True),
        ("city", "|".join(f"c{row // 4}" for row in range(120)), False),
        ("ticket", "|".join(f"t{row * 3 // 4}" for row in range(120)), True),
    ],
)
def test_identifiers(name, cells, expected):
    assert names_rows(column_of(cells, name)) is expected


def test_a_count_beside_zeros_and_ones():
    rows = "".join(f"{x},{y},{sign},{x + 3 * y + 2}\n" for x in (0, 1) for y in (0, 1) for sign in "+-")
    assert start(read("X,Y,Class,count\n" + rows)).weight == Weight(3, counts=True)


def test_real_names_below_numbered_ones():
    table = read(",X1,X2,Y\nID,limit,age,default next month\n1,38,63,0\n2,39,64,0\n3,12,30,1\n4,15,41,1\n")
    assert list(contents(table)) == ["ID", "limit", "age", "default next month"]


@pytest.mark.parametrize(
    "text",
    [
        "a;b,,\n1;dark blue,,\n2;red\n3;red,,\n4;dark blue,\n",
        "a,b,,\n1,dark blue,,\n2,red\n3,red,,\n4,dark blue,,\n",
        "@attribute a numeric\n@attribute b {red,dark blue}\n@data\n1,dark blue,,\n2,red\n3,red,\n4,dark blue,\n",
    ],
)
def test_stray_commas_at_the_ends_of_rows(text):
    table = read(text)
    assert contents(table) == {"a": ["1", "2", "3", "4"], "b": ["dark blue", "red", "red", "dark blue"]}
    assert "too few" not in notes(table)


def test_an_arff_date_keeps_its_declared_order():
    text = '@attribute d date "dd/MM/yyyy hh:mm a"\n@attribute y {a,b}\n@data\n"01/02/2024 03:04 PM",a\n'
    assert contents(read(text))["d"] == ["2024-02-01 15:04"]


def test_a_word_that_is_made_blank_leaves_numbers():
    column = column_of("1|2|3|4|1|2|3|4|refused|refused")
    changed = changed_column(column, ColumnChange(missing=("refused",)), ReadOptions())
    assert (column.kind, changed.kind, shown(changed)) == (Kind.CATEGORICAL, Kind.NUMERIC, shown(column))


@pytest.mark.parametrize(
    ("own", "further", "expected"),
    [
        ("1.234,5|0,5", "1.234|2,5|none", "1234|2.5|"),
        ("13/01/2024|01/02/2024", "03/04/2024", "2024-04-03"),
        ("-999|-999|5|6|9", "-999.0|7|NA", "|7|"),
        ("<0.5|0.7|0.9", "<0.5|>0.9", "0.49|0.91"),
        ("5 kg|6 kg", "7kg|500 g", "7|"),
        ("36:30|1:00", "2:15", "2.25"),
        ("9007199254740993|9007199254740992", "9007199254740995", "9007199254740995"),
        ("Yes|no|Yes", " YES|maybe|?|Maybe", "Yes|maybe||maybe"),
        ("007|012", "012|12", "012|12"),
    ],
)
def test_further_cells_are_read_like_the_column(own, further, expected):
    column = read_cells(own).columns[0]
    assert "|".join(texts(read_like(column, further.split("|")))) == expected
    assert texts(read_like(column, own.split("|"))) == texts(column)


def test_further_cells_of_numbers_that_were_made_categories():
    column = changed_column(column_of("1,50|2,0"), ColumnChange(Kind.CATEGORICAL), ReadOptions())
    assert read_like(column, ["2,00", "1,5"]).values.tolist() == [1, 0]


@pytest.fixture
def path(tmp_path):
    rows = "".join(f"{-999 if i % 4 == 0 else i},{i % 3}.10,{'pqr'[i % 3]},{'ab'[i % 2]}\n" for i in range(12))
    (path := tmp_path / "t.csv").write_text("score,level,group,y\n" + rows)
    return path


def test_changes_are_saved_and_survive_a_reload(path):
    sandbox = set_up(Request(Source(str(path)))).sandbox
    changes = ColumnChange(missing=("5",)), ColumnChange(Kind.CATEGORICAL), ColumnChange(missing=("q",))
    for index, change in enumerate(changes):
        sandbox = change_column(sandbox, index, change)
    saved.save(path.with_suffix(".entropy"), sandbox, View())
    for table in (read_table(sandbox.table.source), saved.load_contents(path.with_suffix(".entropy")).sandbox.table):
        score, level, group, _target = table.columns
        assert texts(score)[4:6] == ["-999", ""]
        assert (level.kind, group.labels, shown(group)[:5]) == (Kind.CATEGORICAL, ("p", "r"), "p|q|r")


def test_the_options(path):
    def blanks(**keywords):
        return {each["name"]: each["missing"] for each in entropy_gui.report(path, **keywords)["features"]}

    assert blanks() == {"score": 3, "level": 0, "group": 0}
    assert blanks(missing=["score=", "group=p"]) == {"score": 0, "level": 0, "group": 4}
    assert blanks(missing=["score=1.0", "1=2"])["score"] == 5
    blocks = entropy_gui.report(path, kind="level=categorical", feature="level")["split"]["blocks"]
    assert [block["values"] for block in blocks] == [["0.10"], ["1.10"], ["2.10"]]
    for keywords, said in [
        ({"kind": "level"}, "lacks an ="),
        ({"kind": "level=text"}, "not a valid choice"),
        ({"kind": "group=numeric"}, "No cell"),
        ({"missing": "size=0"}, "no column"),
    ]:
        with pytest.raises(UserError, match=said):
            blanks(**keywords)
