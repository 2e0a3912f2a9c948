from PySide6.QtWidgets import QApplication


def test_an_examples_tree_follows_the_language(ui):
    ui.menu("File", "Examples", "Textbook tables", "PlayTennis")
    ui.keys("G", "2")
    assert ui.shows("Sunny")
    width = ui.window.width()
    ui.keys("Ctrl+L")
    assert ui.window.width() == width
    assert ui.shows("晴")
    assert not ui.shows("Sunny")


def test_the_count_of_leaves_agrees_with_the_picture(ui):
    ui.menu("File", "Examples", "Zhou's watermelons", "Watermelon 2.0, for pruning")
    ui.keys("G", "G", "G", "G", "2")
    assert ui.shows("8 leaves + 3 empty")


def test_a_class_that_is_a_number_does_not_read_as_a_figure(ui, tmp_path):
    ui.open(tmp_path / "digits.csv", "x,sold\n1,0\n2,0\n3,0\n4,1\n5,1\n")
    ui.keys("G", "2")
    assert ui.shows("Always saying sold = 0 is right for 60.0%.")
    ui.press("Node")
    ui.press("words")
    assert '("1": 2 of 2, 100.0%)' in QApplication.clipboard().text()


def test_the_leaf_of_rows_that_stay_is_counted_beside_the_others(ui, tmp_path):
    ui.open(tmp_path / "blanks.csv", "x,sold\n1,no\n2,no\n3,yes\n4,yes\n,no\n")
    ui.keys("G", "2")
    assert ui.shows("2 leaves + 1 blank")


def test_a_selected_row_is_not_traced_through_a_hidden_tree_in_a_lecture(ui):
    ui.keys("G", "G", "2", "R", "F5")
    assert ui.stage.figure
    assert ui.stage.row is not None
    ui.keys("H")
    assert (len(ui.stage.figure.entries), ui.stage.row) == (1, None)
    assert not ui.shows("Row 1.")


def test_the_layout_keys_rest_while_the_tree_is_shaken(ui):
    ui.keys("G", "G", "2", "T", "Shift+O", "Shift+F")
    assert (ui.session.view.shakes, ui.session.view.outline, ui.window.commands["outline"].isEnabled()) == (
        1,
        None,
        False,
    )
