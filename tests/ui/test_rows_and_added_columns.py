"""Only these rows and Add a column, by mouse and menu."""

from entropy_gui._ui.widgets import dialogs
from tests.samples import MIXED

ORDERS = "amount,price,region,day,late\n" + "".join(
    f"{(i * 7 % 19 + 1) * (i % 23 + 1)},{(i % 23 + 1) * 20},{['east', 'north', 'west'][i % 3]},"
    f"2024-{i * 5 % 12 + 1:02}-{i % 28 + 1:02},{['no', 'yes'][i * 7 % 19 > 11]}\n"
    for i in range(300)
)


def rows_button(ui):
    return ui.desk.toolbar.rows_button


def test_a_block_becomes_the_only_rows_and_stays_in_sight_until_it_is_removed(ui, tmp_path):
    ui.open(tmp_path / "orders.csv", ORDERS)
    ui.keys("1")
    assert rows_button(ui).text() == "All 300 rows"
    cut = ui.analysis.cuts[0]
    below = int((ui.analysis.column.values <= cut).sum())
    ui.choose(ui.right_click(ui.stage, ui.at(cut / 2, low=True)), "Only these rows")
    assert rows_button(ui).text().startswith(f"{below} of 300 rows: amount ≤ ")
    assert ui.analysis.node_data.size == len(ui.desk.table.rows.rows) == below
    ui.choose(rows_button(ui).menu(), "Remove amount")
    assert (rows_button(ui).text(), ui.analysis.node_data.size) == ("All 300 rows", 300)
    ui.keys("Ctrl+Z")
    assert ui.analysis.node_data.size == below


def test_a_cell_and_a_typed_condition_narrow_the_rows_together(ui, tmp_path, monkeypatch):
    ui.open(tmp_path / "orders.csv", ORDERS)
    ui.keys("1")
    table = ui.desk.table
    place = table.visualRect(table.rows.index(0, table.rows.columns.index(2))).center()
    ui.choose(ui.right_click(table, place), "Only rows with", "region ≠ east")
    monkeypatch.setattr(dialogs, "ask_text", lambda *_: "day >= 2024-07-01")
    ui.choose(rows_button(ui).menu(), "Only rows where")
    assert ui.analysis.node_data.size == sum(i % 3 > 0 and i * 5 % 12 >= 6 for i in range(300))


def test_in_study_the_filter_stands_above_the_view(ui, tmp_path):
    ui.open(tmp_path / "few.csv", "\n".join(ORDERS.splitlines()[:21]))
    ui.choose(ui.right_click(ui.stage, ui.at(ui.analysis.cuts[0] / 2, low=True)), "Only these rows")
    assert ui.shows(f"{ui.analysis.node_data.size} of 20 rows: ")
    ui.press("Use all rows")
    assert (ui.analysis.node_data.size, ui.shows(" of 20 rows: ")) == (20, False)


def test_a_column_is_added_from_the_menu_and_follows_a_reload_and_undo(ui, tmp_path):
    ui.open(path := tmp_path / "orders.csv", ORDERS)
    ui.menu("Edit", "Add a column", "Ratio", "amount / …", "amount / price")
    assert (ui.analysis.column.name, ui.session.listed_features()[0]) == ("amount / price", 5)
    path.write_text(ORDERS + "5,0,east,2024-01-01,no\n")
    ui.keys("Ctrl+R")
    assert ui.analysis.data.column(5).known().tolist() == [True] * 300 + [False]
    ui.session.set_view(sort_column=5)
    ui.keys("Ctrl+Z", "Ctrl+Z")
    assert (len(ui.session.sandbox.table.columns), ui.session.view.sort_column) == (5, None)


def test_a_ratio_is_offered_on_its_columns_row_and_added_by_one_click(ui, tmp_path):
    ui.open(tmp_path / "orders.csv", ORDERS.replace("late", "target"))
    ui.press("Columns")
    assert ui.shows("As “amount / price” it would explain")
    listing = ui.stage.list
    (link,) = [each for each in listing.links(listing.order.index(0)) if each.entry == "Add that column"]
    link.follow()
    ui.settle()
    assert (listing.order[1], ui.shows("it would explain")) == (5, False)


def test_every_line_of_the_tree_gives_its_own_rows_even_those_that_stay_at_a_node(ui, tmp_path):
    ui.open(tmp_path / "mixed.csv", MIXED)
    ui.keys("2")
    ui.menu("Tree", "Grow to depth", "2")
    figure = ui.stage.figure
    lines = [each for each in figure.shown.tolist() if each and figure.entries.weights[each]]
    assert any(map(figure.entries.rows_stay, lines))
    for line, rows in [(each, figure.entries.weights[each]) for each in lines]:
        ui.choose(ui.right_click(ui.stage, ui.stage.to_view(ui.stage.figure.rect(line).center())), "Only these rows")
        assert ui.analysis.data.size == rows
        ui.keys("Ctrl+Z")
