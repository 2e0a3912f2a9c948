import zipfile
from datetime import date, datetime, time

import pytest
import xlsxwriter
import xlwt
from odf import number, style
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableColumn, TableRow
from odf.text import P

from entropy_gui._errors import UserError
from entropy_gui._files import limits
from entropy_gui._files.reading import read_table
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
    assert notes(table) == "The sheet “Fruit” was read, and not “Chart”, “Cover”, “Hidden”."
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


@pytest.mark.parametrize("cell", ["CU1000000", "A1000000", "XFD3"])
def test_a_far_cell_is_refused_by_name_before_it_exhausts_memory(book, cell):
    add_sheet(book, "Fruit", [[*row, *row, *row] for row in FRUIT * 200]).write(cell, 1)
    with pytest.raises(UserError, match=f"“Fruit” reaches to cell {cell}"):
        read_file(saved(book))


def test_a_far_cell_on_another_sheet_is_harmless(book):
    add_sheet(book, "Fruit", FRUIT)
    add_sheet(book, "Scrap", [[1]]).write("XFD1048576", 1)
    assert contents(read_file(saved(book))) == CLEAN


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


def test_a_new_error_value_is_blank(book):
    add_sheet(book, "Fruit", FRUIT).write_formula(2, 0, "=1/0", None, "#DIV/0!")
    add_sheet(book, "Other", FRUIT)
    table = read_file(with_replaced(saved(book), b"#DIV/0!", b"#SPILL!"))
    assert (table.read_with.sheet, contents(table)["size"]) == ("Fruit", ["1.5", "", "3.5", "4.5"])


def test_a_damaged_sheet_is_named(book):
    add_sheet(book, "Broken", [[987, 1]] * 5)
    add_sheet(book, "Fruit", FRUIT)
    table = read_file(with_replaced(saved(book), b"<v>987</v></c>", b"<v>987</v><"))
    assert (contents(table), notes(table)) == (CLEAN, "The sheet “Broken” is damaged and was skipped.")


def with_replaced(path, old, new):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part.replace(old, new))
    return path


def write_xlsx(path, cells, merges=(), hidden=(), **options):
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet("Fruit")
        for top, left, bottom, right in merges:
            sheet.merge_range(top, left, bottom, right, "")
        for (row, column), cell in cells.items():
            value, form = cell if isinstance(cell, tuple) else (cell, "General")
            sheet.write(row, column, value, book.add_format({"num_format": form}))
        for row in hidden:
            sheet.set_row(row, options={"hidden": True})


def write_xls(path, cells, merges=(), hidden=()):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Fruit", cell_overwrite_ok=True)
    for top, left, bottom, right in merges:
        sheet.merge(top, bottom, left, right)
    for (row, column), cell in cells.items():
        value, form = cell if isinstance(cell, tuple) else (cell, "General")
        sheet.write(row, column, value, xlwt.easyxf(num_format_str=form))
    for row in hidden:
        sheet.row(row).hidden = True
    book.save(str(path))


def write_ods(path, cells, merges=(), hidden=()):
    document, sheet = OpenDocumentSpreadsheet(), Table(name="Fruit")
    number.Hours(parent=number.TimeStyle(name="N1", truncateonoverflow="false", parent=document.automaticstyles))
    style.Style(name="hours", family="table-cell", datastylename="N1", parent=document.automaticstyles)
    TableColumn(parent=sheet)
    spans = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in merges}
    done = 0
    for index in sorted({row for row, _column in cells}):
        if index > done:
            TableCell(parent=TableRow(parent=sheet, numberrowsrepeated=index - done))
        row, done = TableRow(parent=sheet, visibility="filter" if index in hidden else "visible"), index + 1
        for column in range(max(column for each, column in cells if each == index) + 1):
            value = cells.get((index, column))
            if value is None:
                covered = any(top <= index <= bottom and left <= column <= right for top, left, bottom, right in merges)
                (CoveredTableCell if covered else TableCell)(parent=row)
                continue
            typed = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            if isinstance(value, tuple):
                hours, minutes = divmod(round(abs(value[0]) * 1440), 60)
                typed = {"valuetype": "time", "timevalue": f"{'-' * (value[0] < 0)}PT{hours:02}H{minutes:02}M00S"}
                typed |= {"stylename": "hours"} if "[" in value[1] else {}
            down, across = spans.get((index, column), (1, 1))
            cell = TableCell(parent=row, numberrowsspanned=down, numbercolumnsspanned=across, **typed)
            cell.addElement(P(text=str(value)))
    document.spreadsheet.addElement(sheet)
    with path.open("wb") as file:
        document.write(file)


def cells_of(rows, top=0, left=0):
    return {(top + y, left + x): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell is not None}


every_format = pytest.mark.parametrize("write", [write_xlsx, write_xls, write_ods])


@every_format
def test_merged_cells(tmp_path, write):
    rows = [
        ["Harvest"],
        ["farm", "May", None, "June", None, "ripe"],
        [None, "low", "high", "low", "high"],
        ["North", 1, 2, 3, 4, "yes"],
        [None, 5, 6, 7, 8, "no"],
        ["South", 2, 3, 4, 5],
        [None, 6, 7, 8, 9, "yes"],
    ]
    merges = [(0, 0, 0, 5), (1, 0, 2, 0), (1, 1, 1, 2), (1, 3, 1, 4), (1, 5, 2, 5), (3, 0, 4, 0), (4, 5, 5, 5)]
    write(tmp_path / "book", cells_of(rows, 1, 2), [(a + 1, b + 2, c + 1, d + 2) for a, b, c, d in merges])
    cells = contents(read_file(tmp_path / "book"))
    assert list(cells) == ["farm", "May low", "May high", "June low", "June high", "ripe"]
    assert (cells["farm"], cells["ripe"]) == (["North", "North", "South", ""], ["yes", "no", "no", "yes"])


@every_format
def test_a_name_merged_across_columns(tmp_path, write):
    write(tmp_path / "book", cells_of([["size", None, "ripe"], [1, 2, "yes"], [3, 4, "no"]]), [(0, 0, 0, 1)])
    assert list(contents(read_file(tmp_path / "book"))) == ["size", "size (2)", "ripe"]


@every_format
def test_hidden_rows_are_read_and_named(tmp_path, write):
    write(tmp_path / "book", cells_of(FRUIT), hidden=[2, 3, 20])
    table = read_file(tmp_path / "book")
    assert contents(table) == CLEAN
    assert notes(table).endswith("were read like the rest: 3, 4.")


@every_format
@pytest.mark.parametrize(
    ("form", "hours"),
    [
        ("[h]:mm", [-3, 1.5, 25]),
        ("[h]:mm", [0, 1.5, 8]),
        ("[h]:mm", [25, 30, 1000]),
        ("hh:mm", [8, 24, 25.5]),
        ("hh:mm", [6, -3, -30]),
    ],
)
def test_durations_are_hours(tmp_path, write, form, hours):
    write(tmp_path / "book", cells_of([["x", "y"], *([(each / 24, form), "a"] for each in hours)]))
    table = read_file(tmp_path / "book")
    assert (table.columns[0].values.tolist(), table.columns[0].unit) == (hours, "h")
    assert notes(table) == "Durations in “x” were read as hours: 1:30 is 1.5."


@pytest.mark.parametrize("date_1904", [False, True])
def test_several_columns_of_times_under_either_calendar(tmp_path, date_1904):
    rows = [["in", "out", "balance"], *([(hour / 24, "hh:mm") for hour in row] for row in [(0, 12, -3), (9, 18, 2)])]
    write_xlsx(tmp_path / "book", cells_of(rows), date_1904=date_1904)
    assert contents(read_file(tmp_path / "book")) == {
        "in": ["00:00", "09:00"],
        "out": ["12:00", "18:00"],
        "balance": ["-3", "2"],
    }


@pytest.mark.parametrize(("write", "row", "name"), [(write_xls, 65_535, "IV65536"), (write_ods, 999_999, "IV1000000")])
def test_a_far_cell_in_the_other_formats(tmp_path, write, row, name):
    write(tmp_path / "book", cells_of(FRUIT) | {(row, 255): "oops"})
    with pytest.raises(UserError, match=name):
        read_file(tmp_path / "book")


@pytest.mark.parametrize("last", [17.3, "lost"])
def test_numbers_that_a_spreadsheet_shows_alike_are_equal(tmp_path, last):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Loans")
    for row, debt in enumerate(["debt", 0.173 * 100, 0.1 + 0.2, 0.3, 1.00000000000001, 1, 17.3, last]):
        sheet.write(row, 0, debt)
        sheet.write(row, 1, "ab"[row % 2] if row else "class")
    workbook.save(tmp_path / "loans.xls")
    debts = read_file(tmp_path / "loans.xls").columns[0].values
    assert debts[:6].tolist() == [17.3, 0.3, 0.3, 1.00000000000001, 1, 17.3]


@pytest.mark.parametrize(
    ("name", "front", "rows", "expected"),
    [
        ("Sheet1", [["sheet", "holds"], ["Data", "fruit"], ["Other", "nothing"]], 4, "Data"),
        ("Codebook", [["name", "meaning"], *([f"v{i}", "a thing"] for i in range(20))], 20, "Data"),
        ("Sheet1", [["region", "total"], ["north", 5], ["south", 7]], 20, "Data"),
        ("Train", [FRUIT[0], *FRUIT[1:] * 4], 40, "Train"),
    ],
)
def test_a_sheet_of_contents_is_passed_over(book, name, front, rows, expected):
    add_sheet(book, name, front)
    add_sheet(book, "Data", [FRUIT[0], *FRUIT[1:] * (rows // 4)])
    assert read_file(saved(book)).read_with.sheet == expected
