from datetime import date, datetime, time

import pytest
import xlsxwriter
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from entropy_gui._errors import UserError
from entropy_gui._files.reading import limits, read_table
from entropy_gui._sandbox.data.table import Source
from entropy_gui._scoring.progress import Cancelled
from tests.files.reading.helpers import (
    CLEAN,
    contents,
    notes,
    read_file,
    settings,
)

FRUIT = [list(CLEAN), *([float(size), *rest] for size, *rest in zip(*CLEAN.values(), strict=True))]


@pytest.fixture
def book(tmp_path):
    workbook = xlsxwriter.Workbook(tmp_path / "book.xlsx", {"default_date_format": "yyyy-mm-dd hh:mm"})
    yield workbook
    if not workbook.fileclosed:
        workbook.close()


def add_sheet(book, name, rows, top=0, left=0):
    sheet = book.add_worksheet(name)
    for index, row in enumerate(rows):
        sheet.write_row(top + index, left, row)
    return sheet


def saved(book):
    book.close()
    return book.filename


def test_a_table_away_from_the_corner_keeps_its_row_numbers(book):
    add_sheet(book, "Fruit", [["Harvest"], [], *FRUIT, [12, "Total"]], top=2, left=1)
    table = read_file(saved(book))
    assert (contents(table), table.read_with.header_row) == (CLEAN, 5)
    assert "Line 3 is above" in notes(table)
    assert "Line 10 looks like a total" in notes(table)
    assert contents(read_file(book.filename, header_row=5)) == CLEAN


def test_the_first_visible_sheet_with_a_table_is_read(book):
    add_sheet(book, "Empty", [])
    chart = book.add_chart({"type": "line"})
    chart.add_series({"values": "=Fruit!$A$2:$A$5"})
    book.add_chartsheet("Chart").set_chart(chart)
    add_sheet(book, "Cover", [["Harvest"]])
    add_sheet(book, "Hidden", [["a", "b"], [1, 2], [3, 4]]).hide()
    add_sheet(book, "Fruit", FRUIT)
    table = read_file(saved(book))
    assert (contents(table), table.read_with.sheet, settings(table)) == (CLEAN, "Fruit", ["sheet"])
    assert {"Empty", "Cover", "Hidden", "Fruit"} <= set(table.sheets)
    assert list(contents(read_file(book.filename, sheet="hidden"))) == ["a", "b"]
    for sheet, said in [("Nuts", "no sheet"), ("Empty", "empty")]:
        with pytest.raises(UserError, match=said):
            read_file(book.filename, sheet=sheet)


def test_cells_of_every_type(book):
    rows = [
        ["tiny", "day", "clock", "flag", "code", "mixed", "error"],
        [1.25e-12, date(2024, 1, 5), time(9, 30), True, "007", 1.234, 1],
        [0.1234567890123, datetime(2024, 2, 1, 8, 15), time(17, 0), False, "012", "2,5"],
    ]
    add_sheet(book, "Types", rows).write_formula(2, 6, "=1/0", None, "#DIV/0!")
    assert contents(read_file(saved(book))) == {
        "tiny": ["1.25e-12", "0.1234567890123"],
        "day": ["2024-01-05", "2024-02-01 08:15"],
        "clock": ["09:30", "17:00"],
        "flag": ["TRUE", "FALSE"],
        "code": ["007", "012"],
        "mixed": ["1.234", "2.5"],
        "error": ["1", ""],
    }


def test_a_point_in_a_text_cell_can_mark_thousands_but_not_in_a_number_cell(book):
    add_sheet(book, "Mixed", [["text", "number", "comma"], ["1.234", 1.234, "0,5"], ["2.345", 2.345, "1,5"]])
    assert contents(read_file(saved(book))) == {
        "text": ["1234", "2345"],
        "number": ["1.234", "2.345"],
        "comma": ["0.5", "1.5"],
    }


def test_open_document(tmp_path):
    document, sheet = OpenDocumentSpreadsheet(), Table(name="Fruit")
    for hour, values in enumerate(FRUIT):
        row = TableRow(parent=sheet)
        for value in values:
            typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            TableCell(parent=row, **typed).addElement(P(text=str(value)))
        if hour:
            TableCell(parent=row, valuetype="time", timevalue=f"PT{hour:02}H30M00S")
    document.spreadsheet.addElement(sheet)
    with (tmp_path / "fruit.ods").open("wb") as file:
        document.write(file)
    table = read_file(tmp_path / "fruit.ods")
    assert (contents(table), notes(table)) == (CLEAN | {"Column 4": ["01:30", "02:30", "03:30", "04:30"]}, "")


def test_a_workbook_counts_by_its_unpacked_size(book, monkeypatch):
    add_sheet(book, "Fruit", FRUIT)
    monkeypatch.setattr(limits, "MAX_BYTES", saved(book).stat().st_size)
    with pytest.raises(UserError, match="Unpacked"):
        read_file(book.filename)


def test_a_far_cell_is_refused_before_it_exhausts_memory(book, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SHEET_CELLS", 1000)
    add_sheet(book, "Fruit", FRUIT).write("Z900", 1)
    with pytest.raises(UserError, match="Z900"):
        read_file(saved(book))


def test_far_formatting_is_harmless(book):
    add_sheet(book, "Fruit", FRUIT).write_blank("XFD1048576", None, book.add_format({"bold": True}))
    assert contents(read_file(saved(book))) == CLEAN


def test_cancelling_is_not_taken_for_damage(book):
    def cancel(share):
        if share > 0:
            raise Cancelled

    add_sheet(book, "Fruit", FRUIT)
    with pytest.raises(Cancelled):
        read_table(Source(str(saved(book))), cancel)
