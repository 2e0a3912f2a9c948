"""Headers of several rows, behind comments, among their own values, and with declared types."""

import csv
import io
import random

import pytest

from entropy_gui._sandbox.data.table import Kind
from entropy_gui._sandbox.data.target_guess import guess_target
from tests.files.reading.helpers import CLEAN, HEADER, ROWS, contents, notes, read

NAMES = ["age", "milk", "Q1", "height (cm)", "smoker", "地区", "Start Date", "score", "tea", "How often?"]
STYLES = ["plain", "none", "title", "hash", "questions", "qualtrics", "orange", "prefixes"]


def random_columns(source):
    columns = {}
    for place, name in enumerate(source.sample(NAMES, source.randint(3, 6))):
        values = source.choice([range(-5, 90), ["yes", "no"], ["red", "blue", "green"], [name, f"no {name}"]])
        values = range(-5, 90) if place == 1 else values
        columns[name] = [str(value) for value in source.sample([*values] * 30, 30)]
    return columns


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(12))
def test_any_style_of_header_gives_the_same_rows(style, seed):
    source = random.Random(seed)
    columns, separator = random_columns(source), source.choice(",;\t")
    names = list(columns)
    numeric = [cells[0][-1].isdigit() and cells[0].lstrip("-").isdigit() for cells in columns.values()]
    questions = [f"What about the {name} of it?" for name in names]
    head = {
        "plain": [names],
        "none": [],
        "title": [["Survey of May"], [], names],
        "hash": [
            ["Export"],
            [],
            ["A = first", " in cm"],
            ["B = second", " by eye"],
            [],
            ["# " + names[0], *names[1:]],
            ["#"],
        ],
        "questions": [names, questions],
        "qualtrics": [names, [names[0], *questions[1:]], [f'{{"ImportId":"QID{i}"}}' for i in range(len(names))]],
        "orange": [names, ["continuous" if each else "d" for each in numeric], [""] * len(names)],
        "prefixes": [[("C#" if each else "D#") + name for name, each in zip(names, numeric, strict=True)]],
    }[style]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([*head, *zip(*columns.values(), strict=True)])

    table = read(text.getvalue())
    assert list(contents(table).values()) == list(columns.values())
    assert style == "none" or list(contents(table)) == names
    assert bool(table.notes) or style in ("plain", "orange", "prefixes")


def test_questions_above_nothing_but_categories():
    table = read("Q1,Q2\nDo you drive?,Do you like it?\n" + "Yes,No\nNo,No\nYes,Yes\n" * 10)
    assert (table.row_count, list(contents(table))) == (30, ["Q1", "Q2"])
    assert "Line 2" in notes(table)


def test_options_under_their_question():
    table = read(
        "Respondent ID,Age,How do you travel?,,Why?\n,Response,Car,Bike,Open-Ended Response\n"
        "11,young,Car,,speed\n12,old,,Bike,\n13,old,Car,Bike,fun\n"
    )
    assert (table.row_count, list(contents(table))) == (3, ["Respondent ID", "Age", "Car", "Bike", "Why?"])


@pytest.mark.parametrize(
    ("head", "names"),
    [
        ("kind,trunk,,state\n,height,rings,\n", "kind|height|rings|state"),
        (",before,after,\nkind,kg,kg,state\n", "kind|before kg|after kg|state"),
        ("kind,sales,,state\n,2023,2024,\n", "kind|sales 2023|sales 2024|state"),
        ("kind,length,length,state\n,cm,ft,\n", "kind|length cm|length ft|state"),
        ("kind,,,state\n", "kind|Column 2|Column 3|state"),
    ],
)
def test_groups_above_names(head, names):
    table = read(head + "ash,1,2,ok\nelm,3,4,sick\nash,5,6,ok\nelm,7,8,ok\n")
    assert (table.row_count, list(contents(table))) == (4, names.split("|"))


def test_a_header_whose_names_are_values_and_a_row_just_like_it():
    table = read("milk,sugar\nno milk,sugar\nmilk,sugar\nmilk,No.sugar\n")
    assert contents(table) == {"milk": ["no milk", "milk", "milk"], "sugar": ["sugar", "sugar", "No.sugar"]}


def test_a_word_above_many_numbers_makes_a_header():
    table = read("age,smoker,driver\n" + "31,smoker,driver\n45,never,walker\n" * 10)
    assert (table.row_count, table.columns[1].name) == (20, "smoker")
    assert "Line 1 was taken as the header" in notes(table)


def test_a_comment_under_the_header_is_no_header():
    assert contents(read(HEADER + "# in cm,by eye,by taste\n" + ROWS)) == CLEAN


@pytest.mark.parametrize("head", ["a\tb\tc\td\nd\t1 2\tstring\tc\n\tclass\tmeta\t\n", "D#a\tcD#b\tmS#c\tC#d\n"])
def test_declared_types_and_roles_are_believed(head):
    text = head + "1\t2\tAnn\t1\n2\t1\tBo\t0\n3\t1\tCy\t1\n"
    table = read(text)
    assert list(contents(table)) == ["a", "b", "c", "d"]
    assert [(column.ordered, column.ignored) for column in table.columns] == [(0, 0), (0, 0), (0, 1), (1, 0)]
    assert (guess_target(table).column, notes(table)) == (1, "The file declares that “c” is not a feature.")
    chosen = read(text, kinds=(("a", Kind.NUMERIC), ("c", Kind.CATEGORICAL)))
    assert (chosen.columns[0].ordered, chosen.columns[2].ignored) == (True, False)


@pytest.mark.parametrize("text", ["x,y\nc,d\nc,m\nd,d\nc,d\n", "C#dev,y\n1,a\n2,b\n"])
def test_what_only_resembles_a_declaration(text):
    table = read(text, header_row=1)
    assert (list(contents(table)), table.row_count) == (text.split("\n")[0].split(","), text.count("\n") - 1)


@pytest.mark.parametrize(
    "text", ["x,,y\n,red,yes\n" + "1,red,no\n2,blue,yes\n" * 9, "city,ok\nOslo,maybe\n" + "Rome,no\nBonn,yes\n" * 50]
)
def test_an_odd_first_row_is_no_part_of_the_header(text):
    table = read(text)
    assert (table.row_count, notes(table)) == (text.count("\n") - 1, "")


def test_one_recurring_name_among_unheard_of_ones():
    assert list(contents(read("milk,day,buy\n" + "milk,mo,yes\nblack,tu,no\n" * 10))) == ["milk", "day", "buy"]


@pytest.mark.parametrize("note", ["Note: this, that, and more", "Note: this, that, more, too", "Just words"])
def test_a_commented_header_under_notes_that_outnumber_the_rows(note):
    assert contents(read(f"{note}\n" * 40 + "#" + HEADER + ROWS)) == CLEAN


@pytest.mark.parametrize("head", ["a\tb\n\t\nclass\t\n", "a\tb\nyes no\t1 2\n\t\n"])
def test_orange_headers_with_an_empty_line(head):
    assert contents(read(head + "yes\t1\nno\t2\nno\t1\n")) == {"a": ["yes", "no", "no"], "b": ["1", "2", "1"]}


def test_a_line_break_in_a_question_under_the_header():
    ids = ",".join(f'"{{""ImportId"":""QID{i}""}}"' for i in range(3))
    rows = "".join(f"{row},{'pqr'[row % 3]},{'ab'[row % 2]}\n" for row in range(20))
    table = read(f'Q1,Q2,Q3\nYour age,"Where do\nyou live?",Would you move?\n{ids}\n{rows}')
    assert (list(contents(table)), table.row_count) == (["Q1", "Q2", "Q3"], 20)
