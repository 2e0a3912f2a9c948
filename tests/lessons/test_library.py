import pytest

from entropy_gui._errors import UserError
from entropy_gui._i18n import set_language
from entropy_gui._lessons.library import Lesson, lesson_paths, outline, own_folder
from entropy_gui._lessons.practice import problem
from entropy_gui._lessons.quantities import Quantities
from entropy_gui._sandbox.edits.strips import opening_strip

OWN = """
title = { en = "Mine", zh = "我的" }
[[step]]
file = "mine.csv"
say = "H is {= before}. What is the gain?"
praise = "Yes."
answer = "gain"
"""


def own_lesson(text):
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.csv").write_text("x,c\n1.5,a\n2.5,a\n4,b\n7,b\n")
    (path := own_folder() / "mine.toml").write_text(text, encoding="utf-8")
    return path


def test_a_teacher_can_add_a_lesson_on_their_own_table():
    path = own_lesson(OWN)
    (step,) = Lesson.read(lesson_paths()[-1]).steps
    assert step.words(step.say) == "H is 1. What is the gain?"
    assert [step.mark_number(typed).right for typed in ("1", "１，００", "2/2", "0.9", "x", "1/0")] == [True] * 3 + [
        False
    ] * 3
    set_language("zh")
    assert outline(path) == ("我的", 1)


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"gain"', '"gian"', "gian"),
        ("praise", "prase", "prase"),
        ("mine.csv", "gone.csv", "gone.csv"),
        ("[[step]]", "[[", "line"),
    ],
)
def test_a_slip_in_a_lesson_is_named(old, new, named):
    with pytest.raises(UserError, match=f"mine.toml.*{named}"):
        Lesson.read(own_lesson(OWN.replace(old, new)))


@pytest.mark.parametrize("formula", ["__import__('os')", "gain.real", "9 ** 9", "[1]", "'a' * 9"])
def test_a_formula_is_not_python(formula):
    with pytest.raises(ValueError, match=r"\w"):
        Quantities(opening_strip()).value(formula)


def test_practice_is_seeded_hidden_and_solvable():
    for number in range(40):
        step, again = problem(number), problem(number)
        values = [each.scene.sandbox.table.columns[-1].values.tolist() for each in (step, again)]
        assert (values[0], step.scene.sandbox.hidden, step.solved.sandbox.hidden) == (values[1], True, False)
        if step.answer:
            right = step.scene.quantities().value(step.answer)
            assert (step.mark_number(f"{right:.2f}").right, step.mark_number(f"{right + 0.02}").right) == (True, False)
        elif step.goal:
            assert (step.mark_scene(step.scene).right, step.mark_scene(step.solved).right) == (False, True)
        else:
            assert step.right_choice() == step.solved.sandbox.feature
