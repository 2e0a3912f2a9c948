"""Numbers, dates, blanks and categories."""

import pytest

from entropy_gui._errors import UserError
from entropy_gui._files.reading import changed_column
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.table import ColumnChange, Kind, ReadOptions
from tests.files.reading.helpers import (
    contents,
    notes,
    read,
    read_cells,
    settings,
    texts,
)


@pytest.mark.parametrize(
    ("cells", "values", "unit"),
    [
        ("$1,200.50|$(4,533.75)|$-|($3)|-$4", "1200.5|-4533.75|0|-3|-4", "$"),
        ("1.234,5 €|0,5 €", "1234.5|0.5", "€"),
        ("5 kg|6kg|0", "5|6|0", "kg"),
        ("12 m2|5 m2", "12|5", "m²"),
        ("12%|5.5 %", "12|5.5", "%"),
        ("1'234.5|2'000", "1234.5|2000", ""),
        ("1\u00a0234,5|−3", "1234.5|-3", ""),
        ("1,23,456|2,000", "123456|2000", ""),
        ("0,123|4,567", "0.123|4.567", ""),
        ("１２|３．５", "12|3.5", ""),
        ("1e-3|+2.5E2|.5|12.5-", "0.001|250|0.5|-12.5", ""),
        ("60W|100W", "60|100", "W"),
        ("1.5M|2M", "1.5|2", "M"),
        ("1|1,5|2|2,5|5|4,5", "1|1.5|2|2.5|5|4.5", ""),
        ("1,3|2,3|1,7|2,0|1", "1.3|2.3|1.7|2|1", ""),
        ("01|02|12", "1|2|12", ""),
        ("1|NA|N/A|NaN|null|?|#DIV/0!||2", "1||||||||2", ""),
        ("9007199254740993|9007199254740992|5", "9007199254740993|9007199254740992|5", ""),
        ("12345678901234567891|12345678901234599999", "12345678901234567891|12345678901234599999", ""),
        ("1.00000000000000001|1.00000000000000002", "1.00000000000000001|1.00000000000000002", ""),
    ],
)
def test_numbers(cells, values, unit):
    table = read_cells(cells)
    column = table.columns[0]
    assert (column.kind, texts(column), column.unit, notes(table)) == (Kind.NUMERIC, values.split("|"), unit, "")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("13/01/2024|01/02/2024", "2024-01-13|2024-02-01"),
        ("01/13/2024|01/02/2024", "2024-01-13|2024-01-02"),
        ("2024年1月5日|2024年12月15日 下午3:05", "2024-01-05|2024-12-15 15:05"),
        ("5 Jan 2024|March 3rd, 2023|Mon, 05 Feb 2024 10:00:00 GMT", "2024-01-05|2023-03-03|2024-02-05 10:00"),
        ("1/13/2024 12:00 AM|1/13/2024 12:30 PM", "2024-01-13|2024-01-13 12:30"),
        ("2024-01-05T10:00:01Z|2024-01-06T10:00:00+00:00", "2024-01-05 10:00:01|2024-01-06 10:00"),
        ("2024-01|2024-02", "2024-01-01|2024-02-01"),
        ("10:30|9:05:07|5pm", "10:30|09:05:07|17:00"),
    ],
)
def test_dates(cells, values):
    table = read_cells(cells)
    assert (table.columns[0].kind, texts(table.columns[0]), notes(table)) == (Kind.DATE, values.split("|"), "")


@pytest.mark.parametrize(
    "cells",
    [
        "0-10|10-30|>60",
        "$|$$$|$",
        "True|False",
        "None|unknown|-|Na",
        "0|1|2|3+|3+|1|0|0|1|2|2",
        "1st|2nd|3rd",
        "1.2.10|1.3.11",
        "2010-11|2011-12",
    ],
)
def test_categories_stay_as_written(cells):
    column = read_cells(cells).columns[0]
    assert (column.kind, texts(column)) == (Kind.CATEGORICAL, cells.split("|"))
    assert list(column.labels) == sorted(set(cells.split("|")))


@pytest.mark.parametrize(
    ("cells", "values", "said"),
    [
        ("1,234|2,500", "1234|2500", "a comma as thousands"),
        ("1.5|2,5|3.5", "1.5|2.5|3.5", "both points and commas"),
        ("1|2|3|4|lost|inf|-", "1|2|3|4|||", "“-”, “inf”, “lost”"),
        ("1|2|3|inf", "1|2|3|", "“inf”"),
        ("1 kg|2 kg|3 kg|4 kg|500 g", "1|2|3|4|", "“500 g”"),
        ("1 kg|2 kg|3", "1|2|3", "without a unit"),
        ("1 kg|600 g|2 kg|3 lb", "1 kg|600 g|2 kg|3 lb", "different units"),
        ("007|012|100", "007|012|100", "leading zeros"),
        ("1|2|3|4|a|b|c", "1|2|3|4|a|b|c", "Too many cells"),
        ("01/02/2024|03/04/2024", "2024-02-01|2024-04-03", "day first"),
        ("1/2/2024|3/4/2024", "2024-01-02|2024-03-04", "month first"),
        ("13-Jan-68|13-Jan-69", "2068-01-13|1969-01-13", "Two-digit years"),
        ("2024-01-05 10:00Z|2024-01-05 10:00 -0530", "2024-01-05 10:00|2024-01-05 15:30", "UTC"),
        ("2024-01-05T10:00+08:00|2024-01-06T10:00+08:00", "2024-01-05 02:00|2024-01-06 02:00", "UTC"),
        ("36:30|1:00", "36.5|1", "pass 24:00"),
        ("12B|7T|7T|9T|13T|21T", "12B|7T|7T|9T|13T|21T", "not a unit"),
        ("7T|9T|21T", "7T|9T|21T", "not a unit"),
        ("1a|2a|2b|3a|4a|5", "1a|2a|2b|3a|4a|5", "not a unit"),
        ("1,3|2|1|3|2,3", "1,3|2|1|3|2,3", "lists of choices"),
        ("1|2|3|1|2|3|4|1|4,1,2", "1|2|3|1|2|3|4|1|4,1,2", "lists of choices"),
        ("1|2|3|1|2|3|4|1|1, 2", "1|2|3|1|2|3|4|1|1, 2", "lists of choices"),
        ("每天|(空)|（跳过）|从不", "每天|||从不", "no answer"),
        ("-3|(跳过)|-2|5", "-3||-2|5", "no answer"),
        ("EU|NA|AS|EU", "EU||AS|EU", "counts as blank: “NA”"),
        ("AA|Aa|aa|AA", "AA|Aa|aa|AA", "stay apart"),
        ("AaBb|AABB|aabb|unknown", "AaBb|AABB|aabb|unknown", "stay apart"),
        ("A|a|B|b", "A|a|B|b", "stay apart"),
        ("Y|y|N|n", "Y|Y|N|N", "one value"),
        ("Sun\x0bny|Sunny|Ra\x01in\uffff", "Sunny|Sunny|Rain", "control characters"),
        ("1\x02|2", "1|2", "control characters"),
        ("Yes|yes|Yes|no", "Yes|Yes|Yes|no", "“yes” is “Yes”"),
        ("caf\u00e9|cafe\u0301|tea", "caf\u00e9|caf\u00e9|tea", "Unicode form"),
    ],
)
def test_a_guess_is_named(cells, values, said):
    table = read_cells(cells)
    assert texts(table.columns[0]) == values.split("|")
    assert said in notes(table)


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        ("1,234|2,500", {"decimal": ","}, "1.234|2.5"),
        ("1.234|2.500", {"decimal": ","}, "1234|2500"),
        ("01/02/2024|03/04/2024", {"day_first": False}, "2024-01-02|2024-03-04"),
        ("No|NO|no|yes", {"merge_spellings": False}, "No|NO|no|yes"),
        ("NA|EU|AS", {"kinds": (("x", Kind.CATEGORICAL),)}, "NA|EU|AS"),
        ("1,3|2|3|1", {"kinds": (("x", Kind.NUMERIC),)}, "1.3|2|3|1"),
        ("007|012", {"kinds": (("x", Kind.NUMERIC),)}, "7|12"),
        ("1.50|2.0", {"kinds": (("x", Kind.CATEGORICAL),)}, "1.50|2.0"),
    ],
)
def test_a_choice_overrules_the_guess_and_its_note(cells, options, values):
    table = read_cells(cells, **options)
    assert (texts(table.columns[0]), notes(table)) == (values.split("|"), "")


def test_a_closing_full_stop_makes_no_new_value():
    table = read_cells("Yes|Yes.|Yes|是。|是|是|...|..")
    assert texts(table.columns[0]) == ["Yes", "Yes", "Yes", "是", "是", "是", "...", ".."]
    assert "“Yes.” is “Yes”" in notes(table)


def test_other_columns_settle_the_decimal_mark():
    table = read("a;b\n1.234;0,5\n2.500;1,5\n")
    assert (contents(table)["a"], table.read_with.decimal, notes(table)) == (["1234", "2500"], ",", "")


def test_one_note_covers_all_columns():
    assert settings(read("a,b\n01/02/2024,03/04/2024\n05/06/2024,07/08/2024\n")) == ["day_first"]


@pytest.mark.parametrize(
    ("usual", "late", "kind", "shown"),
    [
        ("1", "2.5", Kind.NUMERIC, "2.5"),
        ("1", "lost", Kind.NUMERIC, "lost"),
        ("1", "9007199254740993", Kind.NUMERIC, "9007199254740993"),
        ("1,5", "1.234", Kind.NUMERIC, "1234"),
        ("90210", "02134", Kind.CATEGORICAL, "02134"),
        ("", "word", Kind.CATEGORICAL, "word"),
    ],
)
def test_a_value_far_down(usual, late, kind, shown):
    column = read_cells("|".join([usual] * 3000 + [late])).columns[0]
    assert (column.kind, cell_text(column, 3000)) == (kind, shown)


def test_ignored_columns_stay_but_get_no_notes():
    table = read_cells("007|012", ignored=("x",))
    assert ([column.ignored for column in table.columns], notes(table)) == ([True, False], "")


def test_conversion_there_and_back_keeps_the_strays():
    numbers = read_cells("10|2.5|2.5|4|lost|").columns[0]
    words = changed_column(numbers, ColumnChange(Kind.CATEGORICAL), ReadOptions())
    assert (words.labels, texts(words)) == (("2.5", "4", "10", "lost"), ["10", "2.5", "2.5", "4", "lost", ""])
    again = changed_column(words, ColumnChange(Kind.NUMERIC), ReadOptions(decimal=","))
    assert (texts(again), again.stray_texts) == (texts(numbers), ("lost",))


def test_conversion_to_dates_follows_the_order_of_the_table():
    words = read_cells("01/02/2024|soon|later|never").columns[0]
    assert texts(changed_column(words, ColumnChange(Kind.DATE), ReadOptions(day_first=False))) == [
        "2024-01-02",
        "",
        "",
        "",
    ]


@pytest.mark.parametrize("kind", [Kind.NUMERIC, Kind.DATE])
def test_words_cannot_be_converted(kind):
    with pytest.raises(UserError, match="No cell"):
        changed_column(read_cells("red|blue").columns[0], ColumnChange(kind), ReadOptions())


@pytest.mark.parametrize("separator", ",;\t")
def test_tick_all_answers_say_nothing_of_the_decimal_mark(separator):
    rows = [f'"{answer}"{separator}1.234{separator}a' for answer in ["1,3", "2,3", "1", "3", "1,2"] * 3]
    table = read(separator.join(["ticked", "x", "y\n"]) + "\n".join(rows))
    assert (table.columns[0].labels, texts(table.columns[1])[0]) == (("1", "1,2", "1,3", "2,3", "3"), "1.234")


@pytest.mark.parametrize(
    "bands",
    [
        "<18|18-25|26-64|65+",
        "Under 18|18 to 24|25 to 100|Over 100|Prefer not to say",
        "none|1|2-9|10 or more",
        "<=30|31…40|>40",
        "$500-$1k|$1k-$5k|$5,000-$9,999|$10k+",
        "less than 6 months|6-12 months|1-2 years|more than 2 years",
        "(-inf--5.5]|(-5.5-2]|(2-10]|(10-inf)",
        "[0,5)|[5,100)|[100,200)",
        "18岁以下|18~25岁|26~100岁|100岁以上",
        "3000元以下|3000-8000元|1万元以上",
        "low|medium|high",
        "Very low|Low|Moderate|High|Very high|Unknown",
        "low|med|high|vhigh",
        "Strongly disagree|Disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|Agree|Strongly agree",
        "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
        "Not at all important|Not very important|Slightly important|Very important|Extremely important",
        "Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely|Sometimes|Often|Always",
        "mild|moderate|severe",
        "S|M|L|XL",
        "低|中|高",
        "非常不同意|不同意|不太同意|一般|比较同意|同意|非常同意",
        "很不满意|不满意|一般|满意|很满意",
        "差|中|良|优",
        "blue|high|low|red",
    ],
)
def test_bands_and_scales_take_their_natural_order(bands):
    shuffled = sorted(bands.split("|"), reverse=True)
    column = read_cells("|".join(shuffled * 2), header_row=1).columns[0]
    assert (column.labels, texts(column)) == (tuple(bands.split("|")), shuffled * 2)
