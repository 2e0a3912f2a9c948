"""Giving a lecture: the ready-made one with two keys, the words of a scene, and what the class must not see."""

import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import entropy_gui
from entropy_gui._files import saved
from entropy_gui._lessons.examples import EXAMPLES
from entropy_gui._lessons.lecture import ready_made_lecture
from entropy_gui._sandbox.scene import SceneWords
from entropy_gui._sandbox.text.scripts import Script, runs_of
from entropy_gui._ui.commands.scene_dialog import SceneDialog
from entropy_gui._ui.export import handout
from entropy_gui._ui.theme.paragraphs import Paragraphs
from entropy_gui._ui.views.lab.canvas import LabView
from entropy_gui._ui.views.lab.drawing_run import DrawingRun


def position(ui):
    """Return all that a press of the clicker can change."""
    scenes, sandbox = ui.window.scenes, ui.session.sandbox
    revealed = (sandbox.hidden, sandbox.revealed, sandbox.revealed_levels)
    return (
        scenes.scenes.index(scenes.current),
        revealed,
        sandbox.lab,
        ui.session.view.waits_to_pour,
        scenes.shows_answer,
    )


def words_on_screen(ui):
    (shown,) = [part for part in (ui.desk.heading, ui.desk.slide) if part.isVisible()]
    return shown.accessibleName(), shown.accessibleDescription()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_ready_made_lecture_is_given_with_two_keys(ui, dialog, language):
    ui.menu("Lecture", "Scenes", "Ready-made lecture")
    ui.keys(*["Ctrl+L"] * (language == "zh"), "F5")
    walk, endings = [position(ui)], {}
    while ui.window.clicker.can_go_on():
        ui.keys("PgDown")
        ui.session.part(DrawingRun).finish()
        assert position(ui) not in walk
        walk.append(position(ui))
        assert all(bool(re.search("[一-鿿]", text)) == (language == "zh") for text in words_on_screen(ui))
        scene = ui.window.scenes.current
        if ui.window.scenes.scenes.index(scene) < 6 and not scene.words.alone:  # entropy has not been named yet
            assert ui.desk.headline.line == ""
        if scene.name == "Shall we play tennis?":
            assert "Outlook" not in ui.desk.headline.line
        if ui.window.scenes.shows_answer:
            assert scene.shown_words.answer in words_on_screen(ui)[1]
            texts = " ".join(ui.texts())
            assert not re.search("Page Down|Esc|F1", texts)
            assert all(figure in texts for figure in re.findall(r"\d\.\d{4}", scene.words.text + scene.words.answer))
            endings[scene.name] = ui.desk.headline.number
    assert len(endings) == len(ui.window.scenes.scenes) - 1
    expected = {"What is a bit?": "1.0000", "Ask about the likely mark first": "1.7500", "The best cut": "0.6100"}
    expected |= {"A question is a sieve": "0.6935", "Pour the table through the tree": "0.0000"}
    assert expected.items() <= endings.items()
    assert float(endings["Draw from the bag"]) == pytest.approx(0.8113, abs=0.03)
    if language == "en":
        for earlier in reversed(walk[:-1]):
            ui.keys("PgUp")
            assert position(ui) == earlier
    ui.keys("Esc")
    ui.window.close()
    assert (ui.errors, dialog.asked) == ([], [])


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("−Σ_i p_i log_2 p_i", "−Σ(i) p(i) log(2) p(i)"),
        ("H_{left} 2^n 10^-3 e^{a b} 概率p_i是", "H(left) 2[n] 10[-3] e[a b] 概率p(i)是"),
        ("monthly_charge col_1 x_max a ^ b H_{", "monthly_charge col_1 x_max a ^ b H_{"),
        (r"x\_1 <b>&amp;</b>", "x_1 <b>&amp;</b>"),
    ],
)
def test_scripts_are_found_and_all_else_stays_as_typed(typed, shown):
    marked = {Script.NORMAL: "{}", Script.SUB: "({})", Script.SUPER: "[{}]"}
    assert "".join(marked[run.script].format(run.text) for run in runs_of(typed)) == shown


def test_a_tag_in_a_text_is_drawn_and_not_obeyed(ui):
    assert Paragraphs("a<br>b", 400, 16).height == Paragraphs("ab", 400, 16).height < Paragraphs("a\nb", 400, 16).height


def test_a_scene_of_text_is_typed_saved_and_printed(ui, dialog, tmp_path, monkeypatch):
    ui.menu("Lecture", "Scenes", "Add a scene of text")
    form = ui.window.findChild(SceneDialog)
    form.text_field.setPlainText("line\n" * 9)
    form.title_field.setText("Why <b>log_2</b>?")
    assert "up to 8 lines" in " ".join(ui.texts(form))
    form.text_field.setPlainText("What is 2^3?")
    form.answer_field.setPlainText("Eight")
    QTest.keyClick(form.title_field, Qt.Key.Key_Return)
    ui.settle()
    assert (words_on_screen(ui), ui.stage.isVisible()) == (("Why <b>log_2</b>?", "What is 2^3?\nEight"), False)
    dialog.path = tmp_path / "words.entropy"
    ui.keys("Ctrl+S")
    assert [scene.words for scene in saved.load_contents(dialog.path).scenes] == [
        SceneWords("What is 2^3?", "Eight", alone=True)
    ]
    printed = []
    monkeypatch.setattr(
        handout, "Paragraphs", lambda *given, **more: printed.append(given[0]) or Paragraphs(*given, **more)
    )
    for content in ("handout", "handout-answers"):
        assert (
            entropy_gui.main([str(dialog.path), "--export", str(tmp_path / f"{content}.pdf"), "--content", content])
            == 0
        )
        assert ("What is 2^3?" in printed, "Eight" in printed) == (True, content == "handout-answers")


def test_the_tree_of_questions_is_a_hidden_answer_except_where_a_lesson_gives_it(ui):
    ui.menu("Lecture", "Scenes", "Ready-made lecture")
    ui.keys("F5", "PgDown")
    lab = ui.desk.findChild(LabView)
    assert not lab.figure.shows_tree
    ui.keys("PgDown", "PgDown")
    assert lab.figure.shows_tree
    ui.keys("Esc")
    ui.lessons("1.")
    ui.window.player._show(8)
    assert ui.session.sandbox.hidden
    assert ui.desk.findChild(LabView).figure.shows_tree


def test_a_saved_copy_of_the_ready_made_lecture_is_whole(tmp_path):
    scenes = ready_made_lecture()
    saved.save(tmp_path / "copy.entropy", scenes[0].sandbox, scenes[0].view, scenes=scenes)
    opened = saved.load_contents(tmp_path / "copy.entropy")
    assert opened.repairs == ()
    assert [(each.words, each.built_in, each.sandbox.lab, each.view.poured) for each in opened.scenes] == [
        (each.words, True, each.sandbox.lab, each.view.poured) for each in scenes
    ]


@pytest.mark.parametrize("key", ["B", "."])
def test_a_clickers_key_blanks_the_screen_and_best_cut_takes_shift(ui, key):
    ui.keys("F5")
    cuts = ui.analysis.cuts
    for any_key in (key, "Right", "Esc"):
        ui.keys(key)
        assert ui.window.grab().toImage().pixelColor(ui.window.rect().center()).name() == "#000000"
        ui.keys(any_key)
        assert (ui.desk.blank_screen.isVisible(), ui.analysis.cuts, ui.window.lecture) == (False, cuts, True)
    ui.keys("Shift+B")
    assert ui.shows("This is the best cut")


def test_hints_leave_once_the_lecture_has_begun_and_the_sum_and_area_come_first(ui):
    ui.window.documents.open_example(EXAMPLES["tennis"])
    ui.keys("H", "F5")
    assert (ui.shows("Esc leaves"), ui.shows("entropy left"), ui.shows("0.6935")) == (True, False, False)
    ui.keys("PgDown", "PgDown")
    assert (ui.shows("Esc leaves"), ui.shows("Page Down")) == (False, False)
    assert (" = 0.6935" in ui.texts(ui.desk.sum), "5/14" in ui.texts(ui.desk.area)) == (True, True)
    ui.hover(ui.desk.footer, QPointF(ui.desk.footer.rect().center()))
    assert ui.shows("Esc leaves")


def test_a_hidden_tree_is_revealed_a_level_at_a_time(ui):
    ui.window.documents.open_example(EXAMPLES["tennis"])
    ui.keys("G", "G", "2", "H", "F5")
    for expected in ([False, False], [True, False], [True, True]):
        assert [ui.shows("Outlook"), ui.shows("Humidity")] == expected
        ui.keys("PgDown")
    ui.keys("H")
    assert not ui.shows("Outlook")


def test_a_hidden_plane_has_no_borders_in_a_lecture(ui):
    ui.window.documents.open_example(EXAMPLES["watermelon-plane"])
    ui.keys("G", "G", "3", "F5")
    assert ui.shows("0.126")
    ui.keys("H")
    assert not ui.shows("0.126")
