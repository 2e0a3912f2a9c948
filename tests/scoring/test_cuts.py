import math
from itertools import combinations

import numpy as np
import pytest
from entropy_gui._scoring.scores import Score, score_split
from hypothesis import given, settings
from hypothesis import strategies as st

from entropy_gui._scoring import curve as cuts_module
from entropy_gui._scoring import multi_cut
from entropy_gui._scoring.curve import Curve, best_cut
from entropy_gui._scoring.groups import CategoryCounts, best_two_groups
from entropy_gui._scoring.mdl import mdl_trials
from entropy_gui._scoring.multi_cut import best_cuts
from entropy_gui._scoring.sorted_feature import SortedFeature, midpoint
from tests import naive

seeded = settings(derandomize=True, deadline=None, max_examples=150)
marks = st.lists(
    st.tuples(st.integers(0, 11).map(float) | st.just(math.nan), st.integers(0, 2)), min_size=1, max_size=18
)
scores = st.sampled_from(Score)


def line_of(values, labels, classes=3):
    return SortedFeature.of(
        np.array(values, dtype=float), [np.flatnonzero(np.array(labels) == k) for k in range(classes)]
    )


def strip(text):
    return line_of(range(1, len(text) + 1), ["XO".index(mark) for mark in text], 2)


@seeded
@given(marks, scores, st.lists(st.floats(-1, 12), max_size=3))
def test_the_curve_equals_the_naive_score_in_every_gap(rows, score, fixed):
    values, labels = zip(*rows, strict=True)
    line, gaps = line_of(values, labels), naive.gaps(values)
    expected = [naive.score_cuts(values, labels, [*fixed, cut], score) for cut in gaps]
    assert list(Curve(line, score, fixed).at(np.array(gaps))) == pytest.approx(expected, abs=1e-12)
    assert score_split(line.blocks(fixed), score, line.blanks).value == pytest.approx(
        naive.score_cuts(values, labels, fixed, score), abs=1e-12
    )


@seeded
@given(marks, scores)
def test_the_best_boundary_is_the_best_single_cut(rows, score):
    values, labels = zip(*rows, strict=True)
    line = line_of(values, labels)
    boundaries = naive.boundaries(values, labels)
    assert list(line.boundaries().cuts) == boundaries
    best = best_cut(line, score)
    top = max((naive.score_cuts(values, labels, [cut], score) for cut in naive.gaps(values)), default=0)
    assert (best.value if best else 0) == pytest.approx(top, abs=1e-12)
    ties = [cut for cut in boundaries if naive.score_cuts(values, labels, [cut], score) >= top - 1e-12]
    assert (list(best.ties) if best else []) == ties


@pytest.mark.parametrize("seed", range(120))
def test_ruling_out_stretches_never_loses_the_best_cut_or_a_tie(seed, monkeypatch):
    random = np.random.default_rng(seed)
    size, classes = random.integers(50, 3000), random.integers(2, 6)
    values = np.round(random.normal(size=size), random.integers(0, 5))
    labels = (values * random.choice([0, 0.3, 3]) + random.normal(size=size) * random.choice([0.01, 1])).astype(int)
    if seed % 10 == 0:
        values, labels = np.arange(float(size)), np.arange(size)
    values[random.random(size) < random.choice([0, 0.1])] = np.nan
    line = line_of(values, labels % classes, classes)
    curve = Curve(line, list(Score)[seed % 3], random.normal(size=random.integers(0, 4)))
    monkeypatch.setattr(cuts_module, "FEW_ROWS", 10**9)
    thorough = curve.best()
    monkeypatch.setattr(cuts_module, "FEW_ROWS", 0)
    monkeypatch.setattr(cuts_module, "STRIDES", [(2,), (9, 2), (64, 7, 3), (128,)][random.integers(4)])
    monkeypatch.setattr(cuts_module, "_LEAST_PROBES", 0)
    quick = curve.best()
    assert (quick and (quick.value, list(quick.ties))) == (thorough and (thorough.value, list(thorough.ties)))


@seeded
@given(marks, st.sampled_from([Score.GAIN, Score.GINI]))
def test_best_k_equals_brute_force(rows, score):
    values, labels = zip(*rows, strict=True)
    best_by_k = best_cuts(line_of(values, labels), 3, score)
    assert best_by_k.exact
    for k, (cuts, value) in enumerate(zip(best_by_k.cuts, best_by_k.values, strict=True), 1):
        choices = [choice for n in range(k + 1) for choice in combinations(naive.gaps(values), n)]
        top = max(naive.score_cuts(values, labels, choice, score) for choice in choices)
        assert len(cuts) <= k
        assert [value, naive.score_cuts(values, labels, cuts, score)] == pytest.approx([top, top], abs=1e-11)


def test_the_best_pair_beats_two_greedy_cuts():
    line = strip("XOXXOXO")
    assert Curve(line, Score.GAIN, [best_cut(line).cut]).best().value == pytest.approx(0.2917, abs=5e-5)
    best_by_k = best_cuts(line, 2, Score.GAIN)
    assert (best_by_k.cuts[1], round(best_by_k.values[1], 4)) == ((2.5, 4.5), 0.3060)


def test_past_the_limit_best_k_says_that_it_is_approximate(monkeypatch):
    random = np.random.default_rng(1)
    values = random.random(600)
    line = line_of(values, (abs(values - 0.5) + random.normal(0, 0.1, 600) > 0.25).astype(int), 2)
    exact = best_cuts(line, 3, Score.GAIN)
    monkeypatch.setattr(multi_cut, "EXACT_BOUNDARIES", 40)
    rough = best_cuts(line, 3, Score.GAIN)
    assert not rough.exact
    assert rough.cuts[0] == exact.cuts[0]
    assert 0.97 * exact.values[2] <= rough.values[2] <= exact.values[2] + 1e-12


def test_mdl_keeps_cuts_that_pay_and_refuses_the_rest():
    assert [t.cut for t in mdl_trials(strip("X" * 20 + "O" * 40 + "X" * 20)) if t.pays] == [20.5, 60.5]
    (refused,) = mdl_trials(strip("XXXOOOXXOO"))
    assert not refused.pays
    assert refused.price == pytest.approx((math.log2(9) + math.log2(7) - 2 + 2 * 0.863121) / 10, abs=1e-6)


@pytest.mark.parametrize("score", Score)
@pytest.mark.parametrize(("values", "classes"), [(6, 4), (9, 2), (15, 2)])
def test_best_two_groups_equals_brute_force(values, classes, score):
    counts = np.random.default_rng(values).integers(1, 4, (values, classes))
    bags = [[k for k, n in enumerate(row) for _ in range(n)] for row in counts]

    def value(first):
        sides = [[c for i, bag in enumerate(bags) if (i in first) == side for c in bag] for side in (True, False)]
        return naive.score_blocks(sides, score, 3)

    found = best_two_groups(CategoryCounts(np.arange(values), counts, 3), score)
    top = max(value(first) for n in range(1, values // 2 + 1) for first in combinations(range(values), n))
    assert found.exact
    assert value(found.groups[0]) == pytest.approx(top, abs=1e-12)


def test_many_values_of_many_classes_are_grouped_approximately():
    counts = np.random.default_rng(0).integers(1, 9, (40, 3))
    found = best_two_groups(CategoryCounts(np.arange(40), counts, 0), Score.GAIN)
    assert not found.exact
    assert sorted(found.groups[0] + found.groups[1]) == list(range(40))


def test_a_midpoint_stays_below_the_upper_value():
    low = math.nextafter(1.0, 2)
    assert midpoint(low, math.nextafter(low, 2)) == low
    assert midpoint(1.6e308, 1.7e308) == pytest.approx(1.65e308)


def test_stepping_goes_from_gap_to_gap_or_boundary_to_boundary():
    line = strip("XXXOOOXXOO")
    assert [line.next_gap(4.2, step, only) for only in (False, True) for step in (-1, 1)] == [3.5, 5.5, 3.5, 6.5]
    assert line.next_gap(8.5, 1, True) is None
    assert line.next_gap(-3, 1, False) == 1.5
    assert line.next_gap(30, -1, False) == 9.5
