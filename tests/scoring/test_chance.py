"""P-values against real shuffles of the target, and what is said of tables whose truth is known."""

from itertools import combinations

import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.state import Limits
from entropy_gui._scoring.chance import p_values
from entropy_gui._scoring.chance.chi_square import ChiSquare, chi_square_tail
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.tree import Cuts, Node
from tests import naive
from tests.random_tables import NOISE, classes, table_of


@pytest.fixture
def few_shuffles(monkeypatch):
    monkeypatch.setattr(p_values, "_MAX_FIRST_SHUFFLES", 100)


@pytest.mark.parametrize(("degrees", "x"), [(1, 3.8415), (2, 5.9915), (3, 7.8147), (10, 18.307), (101, 125.458)])
def test_chi_square_has_the_five_percent_points_of_the_tables(degrees, x):
    assert chi_square_tail(x, degrees) == pytest.approx(0.05, rel=1e-3)


def test_holm_relaxes_its_threshold_with_each_feature_that_passes():
    assert p_values.holm_threshold([0.01, 0.015, 0.03, 0.04], 0.05) == 0.025
    assert p_values.holm_threshold([0.02, 0.02, 0.02], 0.05) == 0.05 / 3


@pytest.mark.parametrize(("rows", "events", "seed", "expected"), [(400, 200, 360, 0.0501), (1000, 300, 72, 0.0457)])
def test_the_p_value_of_a_best_cut_is_right_near_five_percent(rows, events, seed, expected):
    """The expected values are from 100,000 real shuffles, with every gap tried in each."""
    outcomes = np.random.RandomState(seed).permutation((np.arange(rows) < events).astype(int))
    sandbox = table_of([np.arange(float(rows))], outcomes)
    assert chance_of(sandbox)[0].p_value == pytest.approx(expected, rel=0.1)


def test_the_shuffled_p_value_of_a_best_cut_is_right_near_five_percent():
    """Of the 495 ways to place four crosses among twelve marks, count those whose best cut gains as much."""

    def best_gain(labels):
        return max(naive.score_cuts(range(12), labels, [cut]) for cut in naive.gaps(range(12)))

    marks = [1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0]
    every = [best_gain([int(i in crosses) for i in range(12)]) for crosses in combinations(range(12), 4)]
    expected = np.mean(np.array(every) >= best_gain(marks) - 1e-12)
    assert 0.03 < expected < 0.07
    assert chance_of(table_of([np.arange(12.0)], np.array(marks)))[0].p_value == pytest.approx(expected, rel=0.15)


def test_a_perfect_cut_of_eight_marks_has_its_exact_p_value():
    sandbox = table_of([np.arange(8.0)], np.array([0, 0, 0, 0, 1, 1, 1, 1]))
    assert chance_of(sandbox)[0].p_value == pytest.approx(2 / 70, abs=0.008)


@pytest.mark.parametrize(
    ("rows", "target", "settings"),
    [
        (60, [0.5, 0.5], {}),
        (1500, [0.5, 0.5], {}),
        (1500, [0.5, 0.3, 0.2], {"score": "gini", "limits": Limits(5, True, True)}),
        (1500, [0.99, 0.01], {"score": "gini"}),
        (1500, [0.7, 0.3], {"score": "ratio"}),
        (1500, [0.7, 0.3], {"blanks": Blanks.OWN}),
        (1500, [0.7, 0.3], {"blanks": Blanks.JOIN}),
        (1500, "heavy", {}),
        (20_000, [0.7, 0.3], {"limits": Limits(1, True)}),
    ],
)
def test_p_values_agree_with_the_ranking_of_really_shuffled_rows(rows, target, settings):
    """Shuffling a feature is shuffling the target, so a table of its shuffled copies is the whole null distribution."""
    random, copies = np.random.default_rng(1), 600 if rows < 5000 else 200
    outcomes = random.lognormal(0, 2, rows) if target == "heavy" else classes(random, rows, target)
    number = np.where(np.arange(rows) < rows // 5 * ("blanks" in settings), np.nan, random.normal(size=rows))
    for feature in (number, random.geometric(0.3, rows).clip(max=8) - 1):
        shuffled = [random.permutation(feature) for _ in range(copies)]
        ranking = ranking_of(table_of(shuffled, outcomes, **settings))
        score = ranking[copies // 5]
        as_high = np.mean([other.value >= score.value - 1e-12 for other in ranking])
        p_value = chance_of(table_of([shuffled[score.feature]], outcomes, **settings))[0].p_value
        assert p_value == pytest.approx(as_high, abs=0.08)


def test_about_one_table_of_noise_in_twenty_shows_a_finding(few_shuffles):
    findings = []
    for number, make in enumerate(NOISE.values()):
        for seed, rows in enumerate([30, 30, 60, 60, 100, 200, 400, 2000]):
            sandbox = make(np.random.default_rng([number, seed]), rows)
            chances = chance_of(sandbox)
            findings.append(any(each.beats_chance or each.telling_blanks for each in chances.values()))
            for score in ranking_of(sandbox):
                assert (score.value > chances[score.feature].level) == chances[score.feature].beats_chance
    assert 0.01 < np.mean(findings) < 0.09


@pytest.mark.parametrize("score", ["gain", "ratio", "gini", "variance"])
def test_one_real_feature_stands_out_among_hundreds(score):
    random = np.random.default_rng(2)
    features = list(random.normal(size=(300, 120)))
    signal = features[7] + random.normal(0, 0.6, 120)
    chances = chance_of(table_of(features, signal if score == "variance" else (signal > 0).astype(int), score=score))
    assert [feature for feature, chance in chances.items() if chance.beats_chance] == [7]


def test_a_counts_copies_are_rows_and_a_weights_are_not():
    lines, counts = np.array([[0, 0, 1, 1], [0, 1, 0, 1]]), np.array([60, 40, 40, 60])
    listed = chance_of(table_of([lines[0].repeat(counts)], lines[1].repeat(counts)))[0]
    assert listed.beats_chance
    assert chance_of(table_of([lines[0]], lines[1], counts, counts=True))[0] == listed
    assert not chance_of(table_of([lines[0]], lines[1], counts))[0].beats_chance
    assert chance_of(table_of([lines[0]], lines[1], counts * 10**10, counts=True, score="gini"))[0].beats_chance


def test_a_node_is_judged_on_its_own_rows():
    random = np.random.default_rng(4)
    side, x = random.random((2, 400))
    sandbox = table_of([side, x], np.where(side > 0.5, x > 0.5, random.random(400) > 0.5).astype(int))
    sandbox = sandbox.with_root(Node().with_split(Cuts(0, (0.5,))))
    assert [chance_of(replace(sandbox, path=(branch,)))[1].beats_chance for branch in (0, 1)] == [False, True]


@pytest.mark.parametrize(("rows", "wrong", "leak"), [(100, 0, True), (99, 0, False), (400, 1, True), (400, 9, False)])
def test_a_leak_removes_nearly_all_impurity_of_enough_rows(rows, wrong, leak):
    target = np.arange(rows) % 2
    assert chance_of(table_of([target ^ (np.arange(rows) < wrong)], target))[0].leak is leak


@pytest.mark.parametrize("blanks", Blanks)
def test_telling_blanks_are_flagged_until_they_are_scored(blanks):
    random = np.random.default_rng(5)
    target = random.integers(2, size=300)
    telling, other = (
        np.where(random.random(300) < share, np.nan, random.random(300)) for share in (0.1 + 0.5 * target, 0.3)
    )
    chances = chance_of(table_of([telling, other], target, blanks=blanks))
    assert (chances[0].telling_blanks, chances[0].beats_chance) == (not blanks.are_scored, blanks.are_scored)
    assert not chances[1].telling_blanks


@pytest.mark.parametrize(
    ("degrees", "p_value", "critical"), [(1, 0.05, 3.841), (2, 0.01, 9.210), (100, 0.001, 149.449)]
)
def test_the_level_of_fixed_blocks_is_the_tables_critical_value(degrees, p_value, critical):
    assert ChiSquare(10, degrees).level(p_value) == pytest.approx(critical / 10, abs=1e-4)


@pytest.mark.parametrize("degrees", [1, 4, 99])
@pytest.mark.parametrize("p_value", [0.05, 1e-5])
@pytest.mark.parametrize(("cuts", "step", "repeats"), [(1, 5.0, 1.0), (150, 0.125, 1.0), (300, 1e-5, 1e4)])
def test_the_level_of_a_best_cut_has_the_p_value_asked_for(degrees, p_value, cuts, step, repeats):
    null = ChiSquare(1386, degrees, np.full(cuts, step), np.full(cuts, repeats))
    assert null.p_value(null.level(p_value)) == pytest.approx(p_value, rel=1e-6)
