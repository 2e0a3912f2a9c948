"""Pairs of features, on tables whose truth is known."""

import numpy as np
import pytest

from entropy_gui._sandbox.analysis.pairs import pairs_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.edits.finding_edits import grow_pair
from entropy_gui._sandbox.state import Limits
from entropy_gui._scoring.measures.impurity import entropy
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.pairs import screening
from tests.random_tables import NOISE, noise_features, table_of, with_blanks

ROWS = 600


def only_pair(sandbox):
    (pair,) = pairs_of(sandbox).found
    assert set(pair.features) == {0, 1}
    return pair, tree_stats_of(grow_pair(sandbox, pair)[0])


@pytest.mark.parametrize("score", ["gain", "ratio", "gini", "variance"])
@pytest.mark.parametrize("weighted", [False, True])
def test_xor_off_centre_gets_its_exact_tree(score, weighted):
    random = np.random.default_rng(1)
    a, b = random.random((2, ROWS))
    target = ((a > 0.43) ^ (b > 0.6)).astype(float if score == "variance" else int)
    weights = random.lognormal(0, 0.5, ROWS) if weighted else None
    pair, tree = only_pair(table_of([a, b, *noise_features(random, ROWS)], target, weights, score=score))
    assert (len(tree.leaves), tree.impurity_left) == (4, pytest.approx(0, abs=1e-9))
    if score == "gain":
        assert pair.score == pytest.approx(entropy(np.bincount(target, weights)))


@pytest.mark.parametrize("two_way", [False, True])
def test_categories_are_grouped_to_suit_each_other(two_way):
    a, b = np.random.default_rng(2).integers(6, size=(2, ROWS))
    target = (np.isin(a, [0, 3, 4]) ^ np.isin(b, [1, 2, 4])).astype(int)
    _pair, tree = only_pair(table_of([a, b], target, limits=Limits(two_way=two_way)))
    assert (len(tree.leaves), tree.training.accuracy) == (4 if two_way else 36, 1)


def test_counts_make_a_pair_of_four_lines():
    a, b = np.array([[0, 0, 1, 1], [0, 1, 0, 1]])
    assert only_pair(table_of([a, b], a ^ b, np.full(4, 50), counts=True))[0].score == pytest.approx(1)
    assert not pairs_of(table_of([a, b], a ^ b, np.full(4, 50))).found


@pytest.mark.parametrize("blanks", Blanks)
def test_blanks_and_a_least_size_bind_the_tree(blanks):
    random = np.random.default_rng(3)
    a, b = random.random((2, ROWS))
    target = ((a > 0.5) ^ (b > 0.5)).astype(int)
    pair, tree = only_pair(table_of(with_blanks(random, [a, b], 0.1), target, blanks=blanks, limits=Limits(40)))
    assert pair.tree.split.blanks is (blanks is Blanks.OWN)
    assert 0.5 < pair.score < 0.9
    assert tree.training.accuracy > 0.85


def test_effects_that_add_up_are_no_pair_and_nor_are_twins():
    for seed in range(10):
        a, b, error, other = np.random.default_rng(seed).normal(size=(4, 2000))
        assert not pairs_of(table_of([a, b, a + other / 10], a + b + error)).found


def test_noise_has_next_to_no_pairs():
    tables = [make(np.random.default_rng(rows), rows) for make in NOISE.values() for rows in (30, 100, 300, 2000)]
    assert sum(bool(pairs_of(sandbox).found) for sandbox in tables) <= 1


def test_it_says_when_it_did_not_try_all(monkeypatch):
    assert pairs_of(NOISE["gain"](np.random.default_rng(0), 100)).all_tried
    monkeypatch.setattr(screening, "MAX_FEATURES", 4)
    found = pairs_of(NOISE["gain"](np.random.default_rng(0), 100))
    assert (found.tried, found.all_tried) == (6, False)
