"""Separators, quotes, headers and the rows that are not examples."""

import pytest

from entropy_gui._files.reading.text import strict_csv
from tests.files.reading.helpers import (
    CLEAN,
    HEADER,
    ROWS,
    contents,
    notes,
    read,
    settings,
)

TABLE = HEADER + ROWS


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        *(TABLE.replace(",", separator) for separator in (";", "\t", "|", " ", "    ", "，", " , ")),
        *(TABLE.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", ",\n", "\n,,\n", "\n  \n")),
        TABLE.replace(",", "\t").replace("red", "red\t"),
        "sep=:\n" + TABLE.replace(",", ":"),
        "\ufeff" + TABLE.rstrip(),
        TABLE.replace(",", ";").replace(".", ","),
        TABLE.replace("red", ' "red" '),
        TABLE.replace("red", "'red'"),
        TABLE.replace("2.5,blue,no", "2.5，blue,no"),
        TABLE.replace("2.5,blue,no", '"2.5,""blue"",no"'),
        HEADER + ROWS.replace("\n", ",\n"),
        HEADER.replace("\n", ",\n") + ROWS,
        "".join(f"| {line.replace(',', ' | ')} |\n" for line in (HEADER + "---,---,---\n" + ROWS).splitlines()),
        "@relation fruit\n@attribute size real\n@attribute 'colour' {red,blue}\n@attribute ripe {yes,no}\n@data\n"
        + ROWS,
    ],
)
def test_other_spellings_of_a_table_read_the_same_without_a_note(text):
    table = read(text)
    assert (contents(table), notes(table)) == (CLEAN, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Harvest\n\n" + TABLE, "Line 1 is above"),
        ("Harvest, 2024\n" + TABLE, "Line 1 is above"),
        ("Harvest,,\n,,\n" + TABLE, "Line 1 is above"),
        ("Exported,2024-01-05,\nBy,Ann,\n" + TABLE, "above the table were left out: 1, 2"),
        ("Looks,,Result\n" + TABLE, "Line 1 is above"),
        ("# one, two, three\n" * 500 + TABLE, "500 lines above"),
        ("# " + TABLE, "Line 1 was taken as the header"),
        (HEADER + "cm,,\n" + ROWS, "Line 2 looks like units"),
        (HEADER + "-,,\n" + ROWS, "Line 2 looks like units"),
        (HEADER + "大小,颜色,成熟\n" + ROWS, "Line 2 looks like units or a second header"),
        (TABLE + "12,,\n", "Line 6 looks like a total"),
        (TABLE + "12,Total,\n", "Line 6 looks like a total"),
        (TABLE + "\nSource: Ann, by hand\n", "Line 7 is below"),
        (TABLE + "Counted in May,,\n", "Line 6 is below"),
        (TABLE.replace("3.5", HEADER + "3.5"), "Line 4 repeats the header"),
        (TABLE.replace("3.5", "# a break, for tea, and cake\n3.5"), "Line 4 is a comment"),
        (TABLE.replace("3.5", "9,red,no,extra\n3.5"), "Line 4 has too many cells"),
    ],
)
def test_a_line_that_is_no_example_is_left_out_and_named(text, said):
    table = read(text)
    assert contents(table) == CLEAN
    assert said in notes(table)
    assert len(table.notes) == 1


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "red,yes\nblue,no\nred,no\nblue,yes\n",
        "unknown,red,yes\n" + ROWS,
        ",,yes\n" + ROWS,
        "1,2,3\n4,5,6\n",
        "buy now,spam\nhello,not spam\nwin big,spam\n",
        "2019,2020,a\n2018,2021,b\n2001,2003,a\n",
        "ID_1,odd\nID_2,a\nID_3,a\n",
    ],
)
def test_without_a_header_row_one_is_kept(text):
    table = read(text)
    assert (table.row_count, table.read_with.header_row) == (text.count("\n"), 0)
    assert table.columns[0].name == "Column 1"
    assert "header_row" in settings(table)


@pytest.mark.parametrize(
    "text",
    [
        "land,2019,2020\nA,1.5,2.5\nB,2,3\nC,4,5\n",
        "0,1,2\n5.1,3.2,1\n4.2,3.3,0\n",
        "spam,text\nspam,buy now\nham,hello\nspam,win big\nham,fine\n",
        "# of rooms,kind\n1,x\n2,y\n",
        "% sugar,kind\n1,x\n2,y\n",
        "film,year\nUp,1991\nBig,1988\nJaws,1995\nTotal Recall,1990\n",
        "pupil,1,2,3,passed\nAl,4,5,6,y\nBo,7,1,2,n\nCy,3,3,9,y\n",
        "#,name,kind\n1,a,x\n2,b,y\n",
        "hex,kind\n#ff0000,a\n#00ff00,a\n",
    ],
)
def test_headers_that_look_like_something_else(text):
    table = read(text)
    assert [column.name for column in table.columns] == text.splitlines()[0].split(",")
    assert table.row_count == text.count("\n") - 1


def test_a_title_as_wide_as_the_table():
    assert contents(read("My fruit, in May\nx,y\n1,a\n2,b\n3,a\n")) == {"x": ["1", "2", "3"], "y": ["a", "b", "a"]}


def test_the_header_row_can_be_chosen():
    assert contents(read("a,b,c\n\n" + TABLE, header_row=3)) == CLEAN
    assert read(TABLE, header_row=0).row_count == 5


@pytest.mark.parametrize("text", ['"x" "y"\n"1" 5 "a b"\n"2" 5 "c"\n', ",x,y\n0,5,a b\n1,5,c\n"])
def test_row_names_from_r_and_pandas(text):
    table = read(text)
    assert [column.row_names for column in table.columns] == [True, False, False]
    assert contents(table)["y"] == ["a b", "c"]


def test_names_are_made_unique():
    table = read("a,a,,a (2),empty\n1,2,3,4,\n5,6,7,8,\n")
    assert list(contents(table)) == ["a", "a (3)", "Column 3", "a (2)", "empty"]


def test_aligned_columns_may_hold_single_spaces():
    table = read("city        size  kind\nNew York    12    a\nRome        3     b\nLos Angeles  4    a\n")
    assert contents(table)["city"] == ["New York", "Rome", "Los Angeles"]


def test_spaces_between_numbers_separate_them_even_beside_a_tab():
    assert list(contents(read('1.5  8\t"a b"\n2.5  6\t"c"\n')).values()) == [["1.5", "2.5"], ["8", "6"], ["a b", "c"]]


def test_quotes_of_every_kind():
    table = read(
        'n,thing,ok\n1,"a, b",y\n2,5" nail,n\n3,"two\nlines",y\n4,"a ""b""",n\n5,"a \\"b\\", c",y\n6,"a "b" c",n\n'
    )
    assert contents(table)["thing"] == ["a, b", '5" nail', "two\nlines", 'a "b"', 'a "b", c', 'a "b" c']
    assert not table.notes


@pytest.mark.parametrize("last", ["9,red,no\n", '9,5",no\n', '9,"red",no\n'])
def test_an_unclosed_quote_swallows_no_rows(last):
    table = read(HEADER + '1,"red,yes\n' + ROWS + last)
    assert table.row_count == 6
    assert "Line 2 has a quotation mark" in notes(table)


@pytest.mark.parametrize("block_bytes", [1, 40, 2**20])
def test_line_numbers_count_empty_lines_and_lines_inside_cells(monkeypatch, block_bytes):
    monkeypatch.setattr(strict_csv, "BLOCK_BYTES", block_bytes)
    monkeypatch.setattr(strict_csv, "BYTES_PER_COLUMN", 0)
    table = read(HEADER + '1,"a\nb\nc",no\n\n' + ROWS + "\n" * 1000 + "7,red\n" + ROWS)
    assert "Line 1010 has too few cells" in notes(table)
    assert contents(table)["ripe"] == ["no", *CLEAN["ripe"], "", *CLEAN["ripe"]]


@pytest.mark.parametrize("block_bytes", [1, 64, 500])
@pytest.mark.parametrize("late", ["word", "", "NaN", "-0", "inf", '"7"', "12345678901234567890"])
def test_a_late_surprise_reads_the_same_in_many_blocks_as_in_one(monkeypatch, block_bytes, late):
    rows = [f"{row}.5,{row % 7},{'ab'[row % 2]}\n" for row in range(240)]
    rows[220:222] = f"1.5,{late},a\n", '2.5,3,"a\n1,2,b\nb"\n'
    whole = read(text := "x,n,y\n" + "".join(rows))
    monkeypatch.setattr(strict_csv, "BLOCK_BYTES", block_bytes)
    monkeypatch.setattr(strict_csv, "BYTES_PER_COLUMN", 0)
    in_blocks = read(text)
    assert (in_blocks.row_count, contents(in_blocks), notes(in_blocks)) == (240, contents(whole), notes(whole))
    assert "-0" not in contents(in_blocks)["n"]


def test_a_quoted_cell_whose_lines_happen_to_have_the_width_of_rows():
    table = read('n,text,kind\n1,"Hello, you\nand you, too",a\n2,bye,b\n')
    assert (contents(table)["text"], notes(table)) == (["Hello, you\nand you, too", "bye"], "")


def test_a_short_and_a_long_row_do_not_cancel_out():
    assert settings(read(TABLE + "1,red\n2,red,no,no\n" + ROWS)) == ["separator", "separator"]


def test_summary_rows_can_be_kept():
    assert read(TABLE + "12,Total,\n", keep_summary_rows=True).row_count == 5


def test_average_is_a_value_unless_the_numbers_agree():
    ratings = "rating,x\ngood,1\nbad,5\ngood,3\naverage,{}\n"
    assert (read(ratings.format(7)).row_count, read(ratings.format(3)).row_count) == (4, 3)


def test_a_total_that_may_be_a_category_is_kept_and_named():
    table = read("sex,n\nmale,1\nfemale,2\nTotal,3\nmale,4\nfemale,2\nTotal,6\n")
    assert table.row_count == 6
    assert "kept as rows: 4, 7" in notes(table)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("firm,sales,rating\nShell,10,good\nBP,20,bad\nEni,30,good\nTotal,25,bad\n", 4),
        ("firm,sales,rating\nShell,10,good\nBP,20,bad\nEni,30,good\nTotal,60,bad\n", 3),
        ("firm,sales,rating\nShell,10,good\nBP,20,bad\nEni,30,good\nTotal,61,\n", 3),
        ("firm,land,sales,rating\nShell,UK,10,good\nBP,UK,20,bad\nTotal,,25,bad\nEni,IT,30,good\n", 4),
        ("firm,sales,listed\nShell,10,1\nBP,20,0\nEni,30,1\nTotal,25,0\n", 4),
        ("firm,sales,margin\nShell,10,1.5\nBP,20,0.2\nEni,30,1.1\nTotal,60,0.7\n", 3),
    ],
)
def test_a_row_called_total_is_an_example_unless_it_sums_up_or_lacks_categories(text, rows):
    assert read(text).row_count == rows
