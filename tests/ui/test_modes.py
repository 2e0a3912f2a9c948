"""Study and Explore: what each shows, the switch between them, and the list that reaches all the rest."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

import entropy_gui
from entropy_gui._files import saved
from entropy_gui._i18n import _
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._ui.commands.finding import search
from entropy_gui._ui.panels.shortcuts import ShortcutSheet
from tests.ui.test_scenes import example, save
from tests.ui.test_window_rules import entries

HOMEWORK = "hours,smoker,grade,pass\n" + "\n".join(
    ["1,0,1,No", "2,1,1,No", "3,0,2,No", "4,1,3,Yes", "5,0,2,No", "6,1,3,Yes", "7,0,3,Yes", "8,1,2,Yes", "9,0,1,No"]
)
REAL = "age,income,region,default\n" + "\n".join(
    f"{20 + i % 47},{i * 37 % 101},{'NSEW'[i % 4]},{'yes' if i % 47 < 12 and i % 5 else 'no'}" for i in range(300)
)


def paste(ui, text):
    QApplication.clipboard().setText(text)
    ui.keys("Ctrl+V")


def menu_entries(ui):
    menus = [action.menu() for action in ui.window.menuBar().actions() if action.isVisible()]
    return [entry for menu in menus for entry in entries(menu)]


def names_below(actions):
    for action in actions:
        yield action.text()
        if action.menu():
            yield from names_below(entries(action.menu()))


def toolbar_controls(ui):
    toolbar = ui.desk.toolbar
    buttons = [each for each in toolbar.findChildren(QAbstractButton) if each.isVisible()]
    return [toolbar.mode_switch, *(each for each in buttons if not toolbar.mode_switch.isAncestorOf(each))]


def test_pasted_homework_shows_its_entropies_and_none_of_an_analysts_figures(ui):
    paste(ui, HOMEWORK)
    assert (ui.session.mode, ui.shows("H = 0.9911"), ui.shows("Before the split")) == (Mode.STUDY, True, True)
    for keys in ((), ("G", "2"), ("Shift+O",)):
        ui.keys(*keys)
        assert not re.search(r"Lift|interval|chance|Rates|Brier|α|\d×|Pairs", " ".join(ui.texts()))


def test_a_real_table_shows_its_rates_and_none_of_a_students_tools(ui):
    paste(ui, REAL)
    assert (ui.session.mode, ui.shows("Lift")) == (Mode.EXPLORE, True)
    in_sight = " ".join([*ui.texts(), *names_below(menu_entries(ui))])
    assert not re.search("Lessons|Entropy lab|Lecture|LaTeX|Exercise", in_sight)


@pytest.mark.parametrize("mode", ["Study", "Explore"])
def test_the_toolbar_has_eight_controls_at_most_and_the_menus_about_forty_entries(ui, tmp_path, mode):
    ui.open(tmp_path / "real.csv", REAL)
    ui.press(mode)
    ui.keys("G")
    for stage in Stage:
        ui.session.set_view(stage=stage)
        ui.settle()
        assert len(toolbar_controls(ui)) <= 8
        assert 25 <= len(menu_entries(ui)) <= 42
    assert [entry.text() for entry in menu_entries(ui) if "picture" in entry.text().lower()] == ["Picture"]


def test_the_switch_changes_no_number_and_is_saved_with_the_work(ui, dialog, tmp_path):
    paste(ui, HOMEWORK)
    sandbox = ui.session.sandbox
    ui.explore()
    assert (ui.shows("Lift"), ui.session.sandbox is sandbox) == (True, True)
    path = save(ui, dialog, tmp_path)
    example(ui, "tennis")
    assert ui.session.mode is Mode.STUDY
    ui.open(path)
    assert ui.session.mode is Mode.EXPLORE


def test_the_option_sets_the_mode_and_changes_no_number(tmp_path):
    (table := tmp_path / "real.csv").write_text(REAL, encoding="utf-8")
    assert entropy_gui.report(table, mode="study", grow=2) == entropy_gui.report(table, mode="explore", grow=2)
    assert entropy_gui.main([str(table), "--mode", "study", "--export", str(tmp_path / "work.entropy")]) == 0
    assert saved.load(tmp_path / "work.entropy")[1].mode is Mode.STUDY


def test_all_lessons_are_in_one_list(ui):
    listed = [entry.text() for entry in entries(ui.desk.toolbar.lessons_button.menu()) if not entry.menu()]
    assert sum(text[0].isdigit() for text in listed) == len(lesson_paths())
    assert not set(listed) & set(names_below(menu_entries(ui)))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_command_is_found_by_its_name_in_either_language(ui, language):
    names = {}
    for each in ("zh", "en", language):
        ui.window.prefer(language=each)
        names[each] = {key: command.text for key, command in ui.window.commands.commands.items()}
    ui.keys("Ctrl+K")
    listed = QApplication.activeModalWidget()
    for key in names["en"].keys() - {"other_language"}:
        for name in (names["en"][key], names["zh"][key]):
            assert ui.window.commands[key] in [each.action for each in search(listed.entries, name.strip("…"))], name
    for words in ("Purer blocks", "西瓜", "Watermelon", "基尼", "Gini", "Minimum leaf size", "LaTeX"):
        assert search(listed.entries, words), words
    listed.close()


def test_the_list_runs_what_belongs_to_the_other_mode_and_what_is_deep_in_a_menu(ui):
    paste(ui, REAL)
    ui.command("gini")
    assert ui.session.sandbox.score == "gini"
    ui.command("hold out 30")
    assert ui.session.sandbox.holdout.share == 0.3
    ui.command("purer blocks")
    assert ui.window.player.lesson.title() == "Purer blocks"


def test_the_list_is_walked_with_the_arrows_and_runs_nothing_that_is_not_there(ui):
    ui.keys("Ctrl+K")
    listed = QApplication.activeModalWidget()
    ui.qtbot.keyClicks(listed.field, "zzz\r")
    assert (listed.isVisible(), ui.shows("No command has")) == (True, True)
    listed.field.setText("theme")
    second = listed.found[1].name
    ui.qtbot.keyClick(listed.field, Qt.Key.Key_Down)
    ui.qtbot.keyClick(listed.field, Qt.Key.Key_Return)
    assert second.lower() == f"{ui.window.preferences.theme} theme"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_f1_shows_the_keys_of_the_current_view_without_scrolling(ui, language):
    example(ui, "iris")
    ui.window.prefer(language=language)
    for key, own, foreign in (
        ("1", "Add cut", "Outline"),
        ("2", "Outline", "Add cut"),
        ("3", "Swap the axes", "Add cut"),
    ):
        ui.keys(key, "F1")
        (sheet,) = [each for each in ui.window.findChildren(ShortcutSheet) if each.isVisible()]
        assert (_(own) in ui.texts(sheet), _(foreign) in ui.texts(sheet)) == (True, False)
        assert (sheet.width() <= 1200, sheet.height() <= 640, sheet.findChildren(QScrollArea)) == (True, True, [])
        sheet.close()


def test_the_menus_stay_uncovered_after_a_change_of_language(ui):
    ui.keys("Ctrl+L")
    bar = ui.window.menuBar()
    links = [each for each in bar.findChildren(QAbstractButton) if each.isVisible()]
    assert [each.text() for each in links] == [_("Find a command ({key})", key="Ctrl+K"), "English"]
    assert min(each.mapTo(bar, each.rect().topLeft()).x() for each in links) > bar.width() / 2
