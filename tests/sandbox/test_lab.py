"""The lab's experiments, against the books' figures and against exhaustive search."""

import math
import random
from itertools import product

import pytest

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._lessons.arithmetic import calculate
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits.strips import opening_strip
from entropy_gui._sandbox.lab import draws, questions
from entropy_gui._sandbox.lab.bags import Bag, lab_figures
from entropy_gui._sandbox.lab.joint import joint_table_of, type_in_table
from entropy_gui._sandbox.lab.typed_numbers import type_in_bag
from entropy_gui._sandbox.lab.working import lab_working
from entropy_gui._sandbox.state import Lab, LabPage


def analysis_of(lab, score="gain"):
    return Analysis(replace(opening_strip(), lab=lab, score=score))


def test_asking_about_several_draws_at_once_comes_nearer_to_the_entropy():
    averages = [questions.questioning_of(Lab((0.8, 0.1, 0.1), at_once=n)).average for n in (1, 2, 3)]
    assert averages == pytest.approx([1.2, 0.96, 0.9253], abs=5e-5)


@pytest.mark.parametrize("seed", range(30))
def test_no_other_questions_are_shorter_and_exactness_is_told_truly(seed):
    source = random.Random(seed)
    counts = tuple(source.choice([1, 1, 2, 4, 5]) for _ in range(source.randint(2, 5)))
    trees = (n for n in product(range(1, 5), repeat=len(counts)) if sum(0.5**length for length in n) <= 1)
    shortest = min(sum(c * n for c, n in zip(counts, lengths, strict=True)) for lengths in trees) / sum(counts)
    found, entropy = questions.questioning_of(Lab(counts)), lab_figures(Lab(counts)).entropy
    assert found.average == pytest.approx(shortest)
    assert found.is_exact == math.isclose(shortest, entropy)


def test_questions_for_a_bag_without_some_mark_never_find_it():
    assert questions.questioning_of(Lab((1, 1, 1), prediction=(0.5, 0.5, 0))).average == math.inf


def test_playing_the_trees_questions_takes_its_lengths():
    lab = Lab((4, 2, 1, 1))
    while lab.game.rounds < 50:
        lab = questions.ask(lab)
    assert lab.game.total_asked == sum((1, 2, 3, 3)[outcome] for outcome in draws.outcomes_drawn(lab, 50))


def test_the_running_means_settle_on_entropy_and_cross_entropy():
    lab = draws.draw(Lab((8, 0, 2), prediction=(0.3, 0.2, 0.5)), 10**6)
    figures = lab_figures(lab)
    means = [draws.running_mean(lab, bag)[-1] for bag in Bag]
    assert means == pytest.approx([figures.entropy, figures.cross_entropy], abs=0.01)


@pytest.mark.parametrize(
    ("typed", "counts"),
    [
        ("1,024", (1024, 5)),
        ("０。８", (0.8, 0.2)),
        ("(1/2, 1/4, 1/8, 1/8)", (0.5, 0.25, 0.125, 0.125)),
        ("½、¼、¼", (0.5, 0.25, 0.25)),
        ("100：0", (100, 0)),
        ("0.33 0.33 0.33", (1 / 3,) * 3),
        ("2 / 3", (2 / 3, 1 / 3)),
    ],
)
def test_a_bag_is_typed_as_books_print_it(typed, counts):
    assert type_in_bag(Lab(), Bag.P, 0, False, typed).counts == pytest.approx(counts)


@pytest.mark.parametrize("typed", ["0,8", "-1", "1/0", "0.5 0.6", "0:0", "1 " * 9, "9" * 20, "nan", "1.5", ":"])
def test_what_is_no_bag_is_refused(typed):
    with pytest.raises(UserError):
        type_in_bag(Lab(), Bag.P, 0, False, typed)


def test_a_joint_table_takes_fractions_a_row_at_a_time():
    lab = Lab(joint=((1, 0), (0, 1)))
    for row, typed in enumerate(["1/8 1/16 1/32 1/32", "1/16 1/8 1/32 1/32", "1/16 1/16 1/16 1/16", "1/4 0 0 0"]):
        lab = type_in_table(lab, joint_table_of(analysis_of(lab)), row, 0, typed)
    table = joint_table_of(analysis_of(lab))
    assert (table.x, table.y, table.both, table.information) == pytest.approx((1.75, 2, 3.375, 0.375))


@pytest.mark.parametrize("score", ["gain", "gini", "error"])
@pytest.mark.parametrize("page", LabPage)
@pytest.mark.parametrize("second", [(), (0.25, 0.25, 0.5), (1, 2, 4)])
def test_every_line_of_the_working_comes_to_its_result(score, page, second):
    for counts in ((3, 0, 4), (0.5, 1 / 3, 1 / 6)):
        lab = Lab(counts, prediction=second, page=page, draws=20, at_once=2)
        for step in lab_working(analysis_of(lab, score)):
            if step.result and "∞" not in step.result:
                assert calculate(step.formula) == pytest.approx(float(step.result), abs=2e-3), step
