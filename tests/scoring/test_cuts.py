import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entropy_gui._scoring import sorting
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.one_feature import curve, multi_cut, sorted_feature
from entropy_gui._scoring.one_feature.curve import Curve, best_cut
from entropy_gui._scoring.one_feature.groups import CategoryCounts, best_two_groups
from entropy_gui._scoring.one_feature.mdl import mdl_trials
from entropy_gui._scoring.one_feature.multi_cut import best_cuts, polished
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature, midpoint
from entropy_gui._scoring.sorting import sort_order
from tests import naive
from tests.naive_tree import Rules
from tests.scoring.helpers import Problem, scorer_for

GAIN = scorer_for("gain", 2)
SCORES = ["gain", "ratio", "gini", "error"]
seeded = settings(derandomize=True, deadline=None, max_examples=150)
marks = st.lists(
    st.tuples(st.integers(0, 11).map(float) | st.just(math.nan), st.integers(0, 2)), min_size=1, max_size=18
)
scores = st.sampled_from(SCORES)


def line_of(values, labels, classes=3):
    return SortedFeature.of(Entropy(classes), np.array(values, dtype=float), np.array(labels), None)


def strip(text):
    return line_of(range(1, len(text) + 1), ["XO".index(mark) for mark in text], 2)


@seeded
@given(marks, scores, st.lists(st.floats(-1, 12), max_size=3))
def test_the_curve_equals_the_naive_score_in_every_gap(rows, score, fixed):
    values, labels = zip(*rows, strict=True)
    line, gaps = line_of(values, labels), naive.gaps(values)
    expected = [naive.score_cuts(values, labels, [*fixed, cut], score) for cut in gaps]
    assert list(Curve(line, scorer_for(score), fixed).at(np.array(gaps))) == pytest.approx(expected, abs=1e-12)
    assert scorer_for(score).score(line.blocks(fixed), line.blank).value == pytest.approx(
        naive.score_cuts(values, labels, fixed, score), abs=1e-12
    )


@seeded
@given(marks, scores)
def test_the_best_boundary_is_the_best_single_cut(rows, score):
    values, labels = zip(*rows, strict=True)
    line = line_of(values, labels)
    boundaries = naive.boundaries(values, labels)
    assert list(line.cuts_in(line.gaps(boundaries_only=True))) == boundaries
    best = best_cut(line, scorer_for(score))
    top = max((naive.score_cuts(values, labels, [cut], score) for cut in naive.gaps(values)), default=0)
    assert (best.value if best else 0) == pytest.approx(top, abs=1e-12)
    ties = [cut for cut in boundaries if naive.score_cuts(values, labels, [cut], score) >= top - 1e-12]
    found = list(best.ties) if best else []
    # The error rate is flat in places, so a gap inside a run can tie with the best boundary.
    assert ([cut for cut in found if cut in boundaries] if score == "error" else found) == ties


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
    scorer, fixed = scorer_for(SCORES[seed % 3], classes), random.normal(size=random.integers(0, 4))
    free = np.setdiff1d(line.gaps(boundaries_only=True), line.edges(fixed))
    scores = Curve(line, scorer, fixed).at(line.cuts_in(free))
    for module in (curve, sorted_feature):
        monkeypatch.setattr(module, "STRIDE", [2, 9, 64, 128][seed % 4])
    monkeypatch.setattr(curve, "_STRETCHES_AT_ONCE", 2)
    quick = Curve(line_of(values, labels % classes, classes), scorer, fixed).best()
    assert (list(quick.ties) if quick else []) == list(line.cuts_in(free[scores >= scores.max(initial=0) - 1e-12]))


@seeded
@given(marks, st.sampled_from(["gain", "gini"]))
def test_best_k_equals_brute_force(rows, score):
    values, labels = zip(*rows, strict=True)
    best_by_k = best_cuts(line_of(values, labels), 3, scorer_for(score))
    assert best_by_k.exact
    for k, (cuts, value) in enumerate(zip(best_by_k.cuts, best_by_k.values, strict=True), 1):
        choices = [choice for n in range(k + 1) for choice in combinations(naive.gaps(values), n)]
        top = max(naive.score_cuts(values, labels, choice, score) for choice in choices)
        assert len(cuts) <= k
        assert [value, naive.score_cuts(values, labels, cuts, score)] == pytest.approx([top, top], abs=1e-11)


def test_the_best_pair_beats_two_greedy_cuts():
    line = strip("XOXXOXO")
    assert Curve(line, GAIN, [best_cut(line, GAIN).cut]).best().value == pytest.approx(0.2917, abs=5e-5)
    best_by_k = best_cuts(line, 2, GAIN)
    assert (best_by_k.cuts[1], round(best_by_k.values[1], 4)) == ((2.5, 4.5), 0.3060)


def test_past_the_limit_best_k_says_that_it_is_approximate(monkeypatch):
    random = np.random.default_rng(1)
    values = random.random(600)
    line = line_of(values, (abs(values - 0.5) + random.normal(0, 0.1, 600) > 0.25).astype(int), 2)
    exact = best_cuts(line, 3, GAIN)
    monkeypatch.setattr(multi_cut, "EXACT_BOUNDARIES", 40)
    rough = best_cuts(line, 3, GAIN)
    assert not rough.exact
    assert rough.cuts[0] == exact.cuts[0]
    assert 0.97 * exact.values[2] <= rough.values[2] <= exact.values[2] + 1e-12


def test_mdl_keeps_cuts_that_pay_and_refuses_the_rest():
    assert [t.cut for t in mdl_trials(strip("X" * 20 + "O" * 40 + "X" * 20)) if t.pays] == [20.5, 60.5]
    (refused,) = mdl_trials(strip("XXXOOOXXOO"))
    assert not refused.pays
    assert refused.price == pytest.approx((math.log2(9) + math.log2(7) - 2 + 2 * 0.863121) / 10, abs=1e-6)


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize(("values", "classes"), [(6, 4), (9, 2), (15, 2)])
def test_best_two_groups_equals_brute_force(values, classes, score):
    counts = np.random.default_rng(values).integers(1, 4, (values, classes))
    bags = [[k for k, n in enumerate(row) for _ in range(n)] for row in counts]

    def value(first):
        sides = [[c for i, bag in enumerate(bags) if (i in first) == side for c in bag] for side in (True, False)]
        return naive.score_blocks(sides, score, 3)

    found = best_two_groups(
        CategoryCounts(np.arange(values), counts * 1.0, 3.0 * np.eye(classes)[0]), scorer_for(score, classes)
    )
    top = max(value(first) for n in range(1, values // 2 + 1) for first in combinations(range(values), n))
    assert found.exact
    assert value(found.groups[0]) == pytest.approx(top, abs=1e-12)


def test_many_values_of_many_classes_are_grouped_nearly_as_well_as_by_brute_force():
    shares_of_best = []
    for seed in range(30):
        random, classes = np.random.default_rng(seed), 3 + seed % 4
        counts, scorer = random.integers(1, 30, (15, classes)) * 1.0, scorer_for("gain", classes)
        values = CategoryCounts(np.arange(15), counts, np.zeros(classes))
        found = best_two_groups(values, scorer)
        assert (found.exact, sorted(found.groups[0] + found.groups[1])) == (False, list(range(15)))
        every = (np.arange(1, 2**14)[:, None] >> np.arange(15)) & 1
        best = CutScorer.of(scorer, counts.sum(axis=0), values.blank).scores(every @ counts).max()
        shares_of_best.append(scorer.score(values.blocks(found.groups)).value / best)
    assert 0.75 < min(shares_of_best) <= max(shares_of_best) < 1 + 1e-9
    assert np.mean(shares_of_best) > 0.95


@pytest.mark.parametrize("seed", range(12))
def test_polishing_moves_a_cut_to_its_best_place_and_never_loses_score(seed):
    random = np.random.default_rng(seed)
    values = random.random(90)
    labels = ((values * 4 + random.normal(0, 0.3, 90)) % 2).astype(int)
    rough = (0.1, 0.45, 0.9)
    cuts = polished(line_of(values, labels, 2), rough, GAIN)
    reached = naive.score_cuts(values, labels, cuts)
    assert reached > naive.score_cuts(values, labels, rough)
    places = [cut for cut in naive.gaps(values) if cut > cuts[1]]
    assert reached == pytest.approx(max(naive.score_cuts(values, labels, [*cuts[:2], cut]) for cut in places))


@pytest.mark.parametrize("seed", range(12))
def test_best_k_with_weights_a_least_size_and_variance_equals_brute_force(seed):
    rules = Rules(["gain", "variance"][seed % 2], least=3)
    problem = Problem.random(seed, rules, 18, "n")
    known, blank = ([row for row in problem.rows if (row[0][0] is None) == side] for side in (False, True))
    choices = [cuts for n in range(3) for cuts in combinations(naive.gaps(problem.columns[0].tolist()), n)]
    divisions = (naive.cut_blocks([row[0][0] for row in known], known, cuts) for cuts in choices)
    top = max(rules.value(blocks, blank) for blocks in divisions if all(map(rules.fits, blocks)))
    assert best_cuts(problem.sorted(0), 2, problem.scorer).values[1] == pytest.approx(top)


@pytest.mark.parametrize("scale", [1e-310, 1, 4e307])
def test_the_radix_order_is_the_stable_order(scale):
    values = np.random.default_rng(0).normal(size=9_000).round(2).clip(-4, 4) * scale
    values[::7], values[5] = np.nan, -1.7e308
    assert sort_order(values).tolist() == values.argsort(kind="stable").tolist()


@pytest.mark.parametrize("kind", ["normal", "skewed", "few values", "constant", "blank", "huge"])
def test_sorting_in_buckets_is_the_stable_sort(kind, monkeypatch):
    monkeypatch.setattr(sorting, "ROWS_IN_CACHE", 64)
    random = np.random.default_rng(1)
    normal = random.normal(size=9_001).round(2)
    values = {
        "normal": normal,
        "skewed": np.exp(normal * 20),
        "few values": normal.round(),
        "constant": normal * 0 + 7,
        "blank": normal * np.nan,
        "huge": normal.clip(-4, 4) * 4e307,
    }[kind]
    values[::11] = np.nan
    ordered, rows = sorting.sorted_together(values, np.arange(len(values)))
    assert rows.tolist() == values.argsort(kind="stable").tolist()
    np.testing.assert_array_equal(ordered, values[rows])


def test_a_midpoint_stays_below_the_upper_value():
    low = math.nextafter(1.0, 2)
    assert midpoint(low, math.nextafter(low, 2)) == low
    assert midpoint(0.1, 0.7) == 0.4
    assert midpoint(1.6e308, 1.7e308) == pytest.approx(1.65e308)


def test_stepping_goes_from_gap_to_gap_or_boundary_to_boundary():
    line = strip("XXXOOOXXOO")
    assert [line.next_gap(4.2, step, only) for only in (False, True) for step in (-1, 1)] == [3.5, 5.5, 3.5, 6.5]
    assert line.next_gap(8.5, 1, True) is None
    assert line.next_gap(-3, 1, False) == 1.5
    assert line.next_gap(30, -1, False) == 9.5
