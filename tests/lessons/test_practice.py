import numpy as np
import pytest

from entropy_gui._files.preferences import Preferences
from entropy_gui._lessons.library import lesson_paths, outline
from entropy_gui._lessons.practice import MISSED, TOPICS, Practice, missed, score
from entropy_gui._lessons.problems import KINDS, problem
from entropy_gui._lessons.progress import LessonProgress, Outcome


def data(step):
    return [column.values.tolist() for column in step.scene.sandbox.table.columns]


@pytest.mark.parametrize("kind", KINDS)
def test_a_problem_is_seeded_hidden_and_solvable(kind):
    assert data(problem(kind, 0)) == data(problem(kind, 0)) != data(problem(kind, 1))
    for step in (problem(kind, seed) for seed in range(6)):
        assert (step.scene.sandbox.hidden, step.solved.sandbox.hidden) == (True, False)
        assert "{" not in step.words(step.say) + step.words(step.praise)
        if step.answer:
            right = step.quantities().value(step.answer)
            assert (step.mark_number(f"{right:.2f}").right, step.mark_number(f"{right + 0.02}").right) == (True, False)
        elif step.goal:
            assert (step.mark_scene(step.scene).right, step.mark_scene(step.solved).right) == (False, True)
        else:
            assert sum(step.mark_choice(i).right for i in range(len(step.choices))) == 1


def test_every_kind_has_one_topic():
    assert sorted(kind for each in list(TOPICS.values())[1:-1] for kind in each.kinds) == sorted(KINDS)


def test_a_missed_problem_returns_until_it_is_right_at_the_first_try():
    liked = Preferences()
    run, seen = Practice(liked, "gain"), []
    for number, right in enumerate([False, True, True, False, True, True, True, True, True, True]):
        seen.append(data(run.step(number)))
        run.record(number, right)
        run.record(number, True)
    assert [number for number, each in enumerate(seen) if each == seen[0]] == [0, 3, 6]
    assert (score(Preferences.load(), "gain"), score(liked, "gini"), missed(liked)) == ((8, 10), (0, 0), [])


def test_what_was_missed_is_kept_for_another_day_and_comes_to_an_end():
    first = Practice(Preferences(practice_missed=["damaged", "gain:x"]), "gini")
    asked = data(first.step(0))
    first.record(0, False)
    again = Practice(Preferences.load(), MISSED)
    assert (data(again.step(0)), again.has(1)) == (asked, False)


def test_progress_without_outcomes_counts_as_solved_and_stays_so():
    progress = LessonProgress(Preferences(lesson_steps={"mine": 3}), "mine", [False] * 3)
    progress.record(1, Outcome.SHOWN)
    assert (progress.summary, progress.resume_at) == ("✓", 0)


def test_a_step_that_was_skipped_or_shown_earns_no_tick():
    progress = LessonProgress(Preferences(), "mine", [False] * 3)
    progress.record(1, Outcome.SHOWN)
    progress.record(2, Outcome.SOLVED)
    assert progress.summary == "(1/3 solved, 1 shown)"
    progress.record(0, Outcome.SOLVED)
    assert progress.resume_at == 1


@pytest.mark.parametrize("kind", ["entropy", "gain", "cut", "gini", "ratio", "accuracy"])
def test_no_problem_has_an_answer_of_0_or_a_single_boundary(kind):
    for seed in range(25):
        step = problem(kind, seed)
        assert not step.answer or not step.mark_number("0").right
        table = step.scene.sandbox.table
        assert not table.scratch or np.count_nonzero(np.diff(table.columns[1].values)) >= 3


@pytest.mark.parametrize(
    ("steps", "letters", "outcomes", "resume_at", "summary"),
    [
        (5, "xxxxx", "x-xx-xx--", 1, "✓ (4 new steps)"),
        (5, "", "x-xx-xx--", 1, "✓ (4 new steps)"),
        (3, "xox--", "x-ox-----", 4, "(2/9 solved, 1 shown)"),
    ],
)
def test_progress_that_was_saved_before_steps_were_added_keeps_its_meaning(
    steps, letters, outcomes, resume_at, summary
):
    saved = Preferences(lesson_steps={"1-surprise": steps}, lesson_outcomes={"1-surprise": letters})
    progress = LessonProgress(saved, "1-surprise", outline(lesson_paths()[0])[1])
    assert ("".join(progress.outcomes), progress.resume_at, progress.summary) == (outcomes, resume_at, summary)
    progress.record(1, Outcome.SOLVED)
    assert "".join(progress.outcomes) == "xx" + outcomes[2:]
