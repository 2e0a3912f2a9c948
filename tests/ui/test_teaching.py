import re

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QPushButton

from entropy_gui._i18n import _
from entropy_gui._lessons.library import lesson_paths
from entropy_gui._sandbox.text.phrases import blanks_name
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._ui.views.tree.interaction.gestures import TreeView
from entropy_gui._ui.widgets.side_panel import Headline, StepList

# What a student does to meet each goal, by lesson and step: keys, a row of the table, or a use of the mouse.
DEEDS = {
    (1, 2): [lambda ui: press_until_solved(ui, "Draw one")], (1, 5): [lambda ui: draw_a_thousand(ui)],
    (1, 6): ["Up"] * 6, (1, 8): [lambda ui: press_until_solved(ui, "Ask", "Play again")],
    (2, 3): ["Left"] * 3, (3, 2): ["Left"] * 2, (4, 2): ["Right"] * 3, (4, 3): ["Left"],
    (5, 6): ["S", "E", "S", "Backspace", "G"], (6, 1): ["Up", "Up", "S"], (6, 2): [lambda ui: ui.press(_("Pour"))],
    (6, 4): ["G"], (6, 5): [9], (6, 6): ["S", "E", "E", "S"],
    (7, 2): ["Return", "Tab", "Tab", "4", "Tab", "1", "Return"], (7, 4): [lambda ui: draw_a_thousand(ui)],
    (7, 5): ["Shift+Up"] * 10, (7, 8): ["Shift+Up"] * 3,
    (8, 6): [lambda ui: ui.choose(menu_of(ui, "Score"), _("Information gain"))],
    (8, 3): [lambda ui: ui.menu(_("Cuts"), _("Best two groups"))], (9, 2): ["["],
    (9, 3): [lambda ui: ui.choose(menu_of(ui, "Prune"), _("Post-prune, a node at a time")), *["Shift+P"] * 5],
    (9, 4): [lambda ui: ui.choose(menu_of(ui, "Prune"), _("Pre-prune (before growing)"))],
    (9, 5): [lambda ui: ui.press(_("Right size"))],
    (10, 4): [lambda ui: ui.choose(menu_of(ui, "Score"), blanks_name(Blanks.OWN))],
    (11, 3): ["Right"] * 2, (11, 4): ["G"], (12, 2): ["Down"] * 4,
    (13, 1): [lambda ui: ui.press(_("Shake"))], (13, 3): ["T"] * 2, (13, 7): ["Shift+Right"],
    (13, 8): [lambda ui: ui.press(_("Random forest"))],
}  # fmt: skip
SYMBOLS = re.compile(
    r"Page Down|log|ln|KL|MDL|Shift|Ctrl|Esc|English|Fayyad|Irani|Quinlan|Mitchell|ID3|CART|Brier"
    r"|Bagging|SQL|pandas|Var"
)


def english_in(texts):
    return [text for text in texts if re.search("[A-Za-z]{2}", SYMBOLS.sub("", text))]


def menu_of(ui, name):
    (button,) = [b for b in ui.desk.findChildren(QPushButton) if b.isVisible() and b.accessibleName() == _(name)]
    return button.menu()


def press_until_solved(ui, *buttons):
    for _press in range(20):
        if not ui.window.player.solved:
            ui.press(next(_(text) for text in buttons if _(text) in ui.texts()))


def draw_a_thousand(ui):
    ui.press(_("Draw {n}", n=1000))
    ui.qtbot.waitUntil(lambda: ui.window.player.solved, timeout=20_000)


def largest_numbers(ui):
    return [each.number for each in ui.desk.findChildren(Headline) if each.isVisible()]


def answer(ui, text):
    assert ui.window.focusWidget() is ui.desk.lesson.answer
    ui.desk.lesson.answer.clear()
    ui.type(text)


def play_step(ui, deeds):
    player, panel = ui.window.player, ui.desk.lesson
    step = player.step
    ui.press(_("Hint"))
    assert panel.reply.text() == step.words(step.hint) != ""
    if step.answer:
        assert largest_numbers(ui) in ([], ["?"])
        asked = step.quantities()
        for mistake in step.mistakes:
            answer(ui, f"{asked.value(mistake.formula):.2f}")
            assert (player.solved, panel.reply.text()) == (False, step.words(mistake.reply))
        answer(ui, f"{asked.value(step.answer):.2f}")
        assert largest_numbers(ui) in ([], [asked.text(step.answer)])
    elif step.choices:
        for i in sorted(range(len(step.choices)), key=lambda i: step.mark_choice(i).right):
            assert not player.solved
            ui.click(panel.choices[i], panel.choices[i].rect().center())
            assert player.solved or panel.reply.text() == step.words(step.choices[i].reply) != ""
    else:
        ui.press(_("Check"))
        assert not player.solved
        ui.stage.setFocus()
        for deed in deeds:
            deed(ui) if callable(deed) else ui.click_row(deed) if isinstance(deed, int) else ui.keys(deed)
        if step.scene.sandbox.hidden:
            ui.press(_("Check"))
    assert (player.solved, ui.session.sandbox.hidden) == (True, False)
    assert panel.reply.text().startswith(_("Right."))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_lesson_is_played_to_its_end(ui, language):
    ui.keys("N", "S")
    own = ui.session.sandbox
    ui.window.prefer(language=language)
    ui.lessons("1.")
    places = set()
    for lesson in range(1, 14):
        for number in range(1, len(ui.window.player.lesson.steps) + 1):
            before = ui.texts()
            play_step(ui, DEEDS.get((lesson, number)))
            assert bool(english_in(before + ui.texts())) == (language == "en"), english_in(before + ui.texts())
            places.add(ui.desk.lesson.next.mapTo(ui.window, ui.desk.lesson.next.rect().center()).toTuple())
            ui.press(ui.desk.lesson.next.text())
    assert (ui.window.player.step, ui.session.sandbox, len(ui.session.document.history.past)) == (None, own, 2)
    assert len(ui.window.preferences.lesson_outcomes) == len(lesson_paths()) == 13
    assert (len(places), set("".join(ui.window.preferences.lesson_outcomes.values()))) == (1, {"x"})


def test_practice_goes_by_keys_and_explains_an_answer_to_a_moved_cut(ui):
    ui.lessons("Practice", "Entropy and gain")
    asked = ui.analysis.scored.impurities[0]
    ui.drag(ui.stage, ui.at(ui.analysis.cuts[0]), ui.at(ui.analysis.cuts[0] + 2))
    ui.click(ui.desk.lesson.answer, QPointF(5, 5))
    answer(ui, f"{ui.analysis.scored.impurities[0]:.2f}")
    assert ui.shows("the question is about the start")
    answer(ui, f"{asked:.2f}")
    ui.keys("Return")
    assert (ui.shows("No. 2"), ui.window.focusWidget()) == (True, ui.desk.lesson.answer)


def test_a_lesson_fits_a_projector(ui):
    ui.window.resize(1024, 700)
    ui.settle()
    ui.lessons("12.")
    ui.settle()
    assert (ui.window.width(), ui.shows("Explore"), ui.shows("Next")) == (1024, True, True)


def test_progress_is_remembered(launch):
    first = launch()
    first.lessons("2.")
    first.press("Show me")
    second = launch()
    second.lessons("2. Purer blocks  (0/3 solved, 1 shown)")
    assert second.shows("2/3")


def test_practice_hides_the_answer_and_then_shows_the_working(ui):
    ui.lessons("Practice", "Entropy and gain")
    ui.keys("H")
    assert ui.shows("log₂")
    ui.keys("H")
    assert (largest_numbers(ui), ui.shows("log₂ ")) == (["?"], False)
    answer(ui, f"{ui.analysis.scored.impurities[0]:.2f}")
    assert ui.shows("log₂")


def test_hidden_answers_leave_no_empty_working_and_reveal_it_line_by_line(ui):
    working = ui.desk.sides["strip"].working.steps
    ui.keys("H")
    assert working.steps == []
    ui.keys("PgDown")
    assert [step.result for step in working.steps] == ["1.0000", "0.9544", "0.0000"]


@pytest.mark.parametrize(("lesson", "step", "last_line"), [(2, 3, "x > 7.5"), (8, 6, "Error rate decrease")])
def test_a_step_shows_only_the_working_that_bears_on_it(ui, lesson, step, last_line):
    ui.lessons(f"{lesson}.")
    ui.window.player._show(step - 1)
    ui.settle()
    (working,) = [each for each in ui.desk.findChildren(StepList) if each.isVisible()]
    assert working.steps[-1].caption == last_line


def test_the_large_number_of_the_last_sieve_is_the_entropy_left(ui):
    ui.lessons("6.")
    ui.window.player._show(5)
    ui.settle()
    assert largest_numbers(ui) == ["0.9710"]
    ui.keys("S", "E", "E", "S")
    assert largest_numbers(ui) == ["0"]


@pytest.mark.parametrize("lecture", [False, True])
def test_hidden_answers_show_nowhere(ui, lecture):
    ui.menu("File", "Examples", "Zhou's watermelons", "Watermelon 3.0")
    ui.keys("G", *["F5"] * lecture, "H")
    assert ui.session.listed_features() == list(range(8))
    for keys in (["1"], ["Up"] * 4, ["B", "K", "M"], ["2"], ["4"]):
        ui.keys(*keys)
        revealing = [text for text in ui.texts() if re.search(r"\d\.\d{4}|H.{1,3}\d|%|best:|0\.126|compete", text)]
        # A node's shares of classes only restate its counts.
        shares = [text for tree in ui.desk.findChildren(TreeView) if tree.isVisible() for text in ui.texts(tree)]
        assert [text for text in revealing if not ("%" in text and text in shares)] == []
    ui.keys("1", "H")
    assert ui.shows("best: 0.3493")


def test_a_lecture_is_driven_by_keys_alone(ui):
    ui.lessons("3.")
    ui.keys("F5")
    assert (ui.window.isFullScreen(), ui.window.menuBar().isVisible(), ui.shows("Features")) == (True, False, False)
    ui.keys("PgDown")
    assert ui.shows("0.6490")
    ui.keys("PgDown", "Left")
    assert (ui.window.player.number, ui.analysis.cuts) == (1, (3.5,))
    scale = ui.desk.look.scale
    ui.keys("Ctrl+-")
    assert (ui.desk.look.scale < scale, ui.analysis.cuts) == (True, (3.5,))
    ui.keys("PgUp", "Esc")
    assert (ui.window.player.number, ui.window.isFullScreen()) == (0, False)


def test_an_examples_names_in_the_lab_follow_the_language(ui):
    ui.menu("File", "Examples", "Textbook tables", "PlayTennis")
    ui.keys("L", "Ctrl+L")
    assert english_in(ui.texts(ui.stage)) == []
    ui.keys("Ctrl+L")
    assert ui.shows("p of No")
