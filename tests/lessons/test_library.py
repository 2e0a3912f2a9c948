import pytest

from entropy_gui._errors import UserError
from entropy_gui._files.request import set_up
from entropy_gui._frozen import replace
from entropy_gui._i18n import set_language
from entropy_gui._lessons.library import Lesson, built_in_paths, lesson_paths, outline, own_folder
from entropy_gui._lessons.quantities import Quantities, StepScene
from entropy_gui._lessons.steps import Control
from entropy_gui._options import parse
from entropy_gui._sandbox.edits.strips import opening_strip, typed_strip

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
    assert outline(path) == ("我的", [False])


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"gain"', '"gian"', "gian"),
        ("praise", "prase", "prase"),
        ("mine.csv", "gone.csv", "gone.csv"),
        ("[[step]]", "[[", "line"),
        ("[[step]]", "controls = ['tabel']\n[[step]]", "tabel"),
        ("answer =", "prune = 'later'\nanswer =", "later"),
        ('"gain"', '"test_accuracy"', "test_accuracy"),
    ],
)
def test_a_slip_in_a_lesson_is_named(old, new, named):
    with pytest.raises(UserError, match=f"mine.toml.*{named}"):
        Lesson.read(own_lesson(OWN.replace(old, new)))


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ("bag = [7, 3]\nprediction = [70, 30]", "prediction.*add up to 1"),
        ("bag = [7, 3]\nprediction = [nan, 1]", "prediction"),
        ("bag = [inf, 3]", "bag"),
        ("grow = inf", "grow.*inf"),
        ("grow = [1, 2]", "grow"),
        ("select = 99", "select.*no row 99"),
        ("cuts = [nan]", "nan"),
        ("holdout = 30", "holdout"),
        ("bags = [[1.5, 2]]", "bags"),
        ("example = 'tenis'", "example.*tennis"),
        ("hide = 'no'", "hide"),
        ("hint = '{= " + "1 + " * 3000 + "1}'", "at most 1,?000 characters"),
        ("hint = '{= " + "-" * 990 + "1}'", "---"),
    ],
    ids=lambda value: value[:30],
)
def test_a_slip_names_its_step(keys, named):
    slipped = f"[[step]]\nsay = 'a'\npraise = 'b'\nanswer = 'gain'\n{keys}"
    with pytest.raises(UserError, match=f"Step 2 of .*mine.toml.*{named}"):
        Lesson.read(own_lesson(OWN + slipped))


def test_a_step_takes_the_settings_of_the_command_line():
    path = own_lesson(OWN + "target = 'c'\nmin_leaf = 2\ntwo_way = true\ngrow = 3\nprune = 1\nevent = 'a'")
    options = "--target c --min-leaf 2 --binary --grow 3 --prune leaves:1 --event a"
    typed = set_up(parse([str(path.with_suffix(".csv")), *options.split()]).request).sandbox
    (step,) = Lesson.read(path).steps
    assert replace(step.scene.sandbox, table=typed.table) == typed
    assert typed.limits.two_way
    assert typed.unpruned.split


@pytest.mark.parametrize("formula", ["__import__('os')", "gain.real", "9 ** 9", "[1]", "'a' * 9"])
def test_a_formula_is_not_python(formula):
    with pytest.raises(ValueError, match=r"\w"):
        Quantities(StepScene(opening_strip())).value(formula)


@pytest.mark.parametrize("path", built_in_paths(), ids=lambda path: path.stem)
def test_a_built_in_lesson_passes_the_checks_that_a_teachers_own_gets(path, tmp_path):
    copy = tmp_path / path.name
    copy.write_bytes(path.read_bytes())
    assert len(Lesson.read(copy).steps) == len(outline(path)[1])


def test_lessons_go_by_number_and_keep_their_keys():
    stems = [path.stem for path in lesson_paths()]
    assert [int(stem.split("-")[0]) for stem in stems] == list(range(1, 14))
    released = "1-surprise 2-purer-blocks 3-one-score 4-boundaries 5-which-feature 6-sieve 7-relatives"
    assert stems[:7] == released.split()
    assert [outline(path)[1].count(False) for path in lesson_paths()] == [5, 3, 4, 3, 6, 4, 5, 4, 5, 4, 4, 4, 9]


def test_controls_add_up_from_step_to_step_and_without_the_key_all_show():
    step = OWN[OWN.index("[[step]]") :]
    path = own_lesson(f"{OWN}{step}controls = ['table']\n{step}controls = ['tabs']\n{step}")
    both = {Control.TABLE, Control.TABS}
    assert [each.controls for each in Lesson.read(path).steps] == [None, {Control.TABLE}, both, both]


@pytest.mark.parametrize(
    ("lesson", "figures"),
    [
        (8, ["0.3200", "0.2667", "index 0.3200", "age has the Gini index 0.4400"]),
        (8, ["the same 0.2500", "gains 0.3113", "only 0.1887"]),
        (1, ["1.8750 questions"]),
        (7, ["You ask 2,", "The 0.2500 that you waste"]),
        (9, ["It gets 42.9%", "57.1%", "to 71.4%, with 5 leaves", "3 leaves, with 71.4%"]),
        (10, ["0.8235", "gains 0.2520", "0.4667", "0.3333 and 0.2000", "from 0.4236"]),
        (11, ["27.632", "3.3587", "5.0600 and 8.1760"]),
    ],
)
def test_the_lessons_arrive_at_the_books_figures(lesson, figures):
    steps = Lesson.read(lesson_paths()[lesson - 1]).steps
    text = " ".join(step.words(words) for step in steps for words in (step.say, step.praise))
    assert [figure for figure in figures if figure not in text] == []


def test_an_answer_may_carry_its_unit():
    (step,) = Lesson.read(own_lesson(OWN)).steps
    right = ["1 bit", "1Bits.", "log2(2) bit", "1 比特", "1比特/符号", "1 bit per symbol", "1（bit）", "0.693 nats"]
    assert [typed for typed in right if not step.mark_number(typed).right] == []
    assert not any(step.mark_number(typed).right for typed in ("1 nat", "0.693 bits", "bit", "1 kg"))


@pytest.mark.parametrize("typed", ["红红绿红绿", "红、红、绿、红、绿", "红色 红叉 绿圈 紅 綠色"])
def test_a_strip_may_be_typed_in_its_colours(typed):
    marks, letters = (typed_strip(text).table.columns[1] for text in (typed, "XXOXO"))
    assert (marks.labels, marks.values.tolist()) == (letters.labels, letters.values.tolist())
