"""The rules that keep the window calm: short menus, one primary button, and nothing that does not apply."""

import pytest
from PySide6.QtWidgets import QPushButton

from entropy_gui._i18n import _
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.widgets import dialogs

TENNIS = ("File", "Examples", "Textbook tables", "PlayTennis")


def entries(menu):
    menu.aboutToShow.emit()
    return [action for action in menu.actions() if not action.isSeparator()]


def sizes(menu, path=()):
    """The number of entries of a menu and of each below it."""
    path, own = (*path, menu.title()), entries(menu)
    yield path, len(own)
    for action in own:
        if action.menu():
            yield from sizes(action.menu(), path)


def buttons(ui):
    ui.settle()
    return [each for each in ui.window.findChildren(QPushButton) if each.isVisible()]


def primary(ui):
    return [each.text() for each in buttons(ui) if each.objectName() == "primary" and each.isEnabled()]


def texts_of(ui, title):
    (menu,) = [action.menu() for action in ui.window.menuBar().actions() if action.text() == title]
    return [action.text() for action in entries(menu)]


def wide_table(target):
    lines = [[*(f"n{j}" for j in range(15)), "kind", "target"]]
    lines += [[*(str(i * (j + 2) % 17) for j in range(15)), f"k{i % 3}", target(i)] for i in range(60)]
    return "\n".join(map(",".join, lines))


@pytest.mark.parametrize(
    "table", [None, wide_table(lambda i: f"c{i % 20}"), wide_table(lambda i: str(i / 7))], ids=["strip", "20", "number"]
)
def test_no_menu_has_more_than_twelve_entries(ui, tmp_path, table):
    if table:
        ui.open(tmp_path / "wide.csv", table)
    found = dict(sizes(ui.right_click(ui.stage, ui.at(5, low=True))))
    ui.keys("Esc", "G")
    for stage in Stage:
        ui.session.set_view(stage=stage)
        menus = [action.menu() for action in ui.window.menuBar().actions()]
        for menu in [*menus, *filter(None, (each.menu() for each in buttons(ui)))]:
            found |= sizes(menu, (stage, id(menu)))
        assert len(primary(ui)) <= 1
    assert len(found) > 100
    assert {path: size for path, size in found.items() if size > 12 and path[-1] != "Lessons"} == {}


def test_the_primary_button_is_the_next_step_and_gives_way(ui):
    assert primary(ui) == ["Best cut"]
    ui.press("Best cut")
    assert primary(ui) == ["Split here"]
    ui.keys("H")
    assert "Split here" not in primary(ui)  # the button must not tell what is hidden
    ui.keys("H", "Right")
    assert primary(ui) == ["Best cut"]
    ui.menu(*TENNIS)
    assert primary(ui) == ["Split here"]
    ui.keys("2")
    ui.press("Grow the whole tree")
    assert primary(ui) == []
    ui.keys("Ctrl+Z")
    ui.menu("File", "Examples", "Zhou's", "Watermelon 2.0, for pruning")
    ui.keys("2")
    assert primary(ui) == ["Grow the whole tree"]
    ui.explore()
    assert primary(ui) == ["Right size"]
    ui.press("Study")
    ui.keys("Ctrl+Shift+P")
    assert primary(ui) == ["Next node ›"]
    ui.lessons("3.")
    assert primary(ui) == ["Check"]


def test_only_what_applies_is_offered(ui):
    assert {"Add cut", "Best two groups"} & set(texts_of(ui, "Cuts")) == {"Add cut"}
    assert "Fit" not in ui.texts()
    ui.keys("+")
    assert "Fit" in ui.texts()
    ui.menu(*TENNIS)
    assert {"Add cut", "Best two groups"} & set(texts_of(ui, "Cuts")) == {"Best two groups"}
    assert "Add cut" not in ui.texts()


def test_the_planes_commands_are_found_by_name(ui):
    ui.menu("File", "Examples", "Iris")
    ui.keys("3")
    pair = ui.stage.figure.frame.pair
    ui.command("swap axes")
    assert ui.stage.figure.frame.pair == pair[::-1]


def test_the_menu_bar_shows_the_keys_of_pruning_by_held_out_rows(ui):
    (tree,) = [action.menu() for action in ui.window.menuBar().actions() if action.text() == "Tree"]
    (pruning,) = [action.menu() for action in entries(tree) if action.text() == "Prune by held-out rows"]
    assert [action.shortcut().toString() for action in entries(pruning)] == ["", "Ctrl+Shift+G", "", "Ctrl+Shift+P"]


def test_the_plane_offers_to_fit_only_while_zoomed_in(ui):
    ui.menu("File", "Examples", "Iris")
    ui.keys("Ctrl+L", "Ctrl+L", "3")
    assert "Fit" not in ui.texts()
    ui.keys("+")
    ui.press("Fit")
    assert "Fit" not in ui.texts()


def test_arrow_keys_are_shown_as_arrows(ui):
    ui.keys("Ctrl+L", "F1")
    assert {"←", "Shift+→", "+"} <= set(ui.texts())


@pytest.mark.parametrize("name", ["iris", "churn"])
def test_cuts_on_an_example_are_not_work_to_save(ui, dialog, name):
    ui.window.documents.open_example(EXAMPLES[name])
    ui.settle()
    ui.click_feature({"iris": "Petal width", "churn": "Monthly charge"}[name])
    ui.keys("N", "N")
    assert len(ui.analysis.cuts) >= 2
    ui.menu(*TENNIS)
    assert (dialog.asked, ui.analysis.data.name) == ([], "PlayTennis")


def test_a_suggested_file_name_is_whole_and_in_chinese(ui, monkeypatch):
    suggested = []
    monkeypatch.setattr(dialogs, "ask_path_to_write", lambda _parent, path, _kinds: suggested.append(path.name))
    ui.menu("File", "Examples", "Zhou's", "Watermelon 2.0α")
    ui.keys("Ctrl+L", "Ctrl+S")
    ui.menu(_("File"), _("Export"), _("Worked solution (HTML)"))
    endings = [".entropy", " - 解题过程.html"]
    assert suggested == [f"西瓜数据集 2.0α（含缺失值）{ending}" for ending in endings]
