from dataclasses import replace

import numpy as np
import pytest

from entropy_gui._sandbox.scores import SCORES
from entropy_gui._scoring import progress
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.one_feature.curve import best_cut
from entropy_gui._scoring.progress import Cancelled
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search import best_cuts, histograms
from entropy_gui._scoring.trees import growing
from entropy_gui._scoring.unseen.folds import folds, random_share
from tests.naive_tree import Rules
from tests.scoring.helpers import Problem, scorer_for


def rules_for(seed):
    random = np.random.default_rng(seed)
    return Rules(
        list(SCORES)[seed % 4], random.choice(["stay", "share", "own", "join"]), random.choice([0, 0, 4]), seed % 5 == 0
    )


def shape(tree, node=0):
    split, weight = tree.flat.nodes[node].split, float(tree.scorer.criterion.weight(tree.sums[node]))
    return split and split.feature, round(weight, 9), [shape(tree, child) for child in tree.flat.children(node)]


@pytest.mark.parametrize("seed", range(120))
def test_the_tree_is_the_naive_one_with_its_ties(seed):
    rules = rules_for(seed)
    problem = Problem.random(seed, rules, 45, "nnn" if rules.two_way and seed % 2 else "ncnc")
    if rules.two_way:  # where groupings tie, the twins may take different ones
        problem.weights = np.random.default_rng(seed).random(45) + 0.5
    depth = 2 if rules.two_way else 5
    assert shape(problem.fitted(depth)) == rules.grow(problem.rows, depth)


@pytest.mark.parametrize("seed", range(48))
def test_each_feature_scores_its_naive_best(seed):
    rules = replace(rules_for(seed), blanks=["stay", "join", "stay"][seed % 3])
    problem = Problem.random(seed, rules, 70)
    for found in problem.ranking():
        splits = rules.splits(problem.rows, found.feature)
        assert found.value == pytest.approx(max((score for score, *_ in splits), default=0), abs=1e-11)
        if found.cut is not None:
            assert found.cut == pytest.approx(next(cut for score, cut, *_ in splits if score > found.value - 1e-12))


@pytest.mark.parametrize("seed", range(60))
def test_ruling_out_bins_and_stretches_never_loses_the_best_cut(seed, monkeypatch):
    monkeypatch.setattr(best_cuts, "_SUMS_AT_ONCE", 400 if seed % 2 else 10**6)
    monkeypatch.setattr(histograms, "_SAMPLED_ROWS", [10**6, 500, 3, 10**6, 40][seed % 5])
    monkeypatch.setattr(histograms, "ROWS_IN_CACHE", 700)
    rules = replace(rules_for(seed), least=[0, 300][seed % 7 == 0])
    problem = Problem.random(seed, rules, 6_000, "nnn", classes=2 + seed % 5)
    for found in problem.ranking():
        feature, criterion = problem.sorted(found.feature), problem.scorer.criterion
        gaps = feature.gaps()
        rows = criterion.sums(feature.outcomes, feature.weights, np.arange(feature.size), feature.size)
        scores = CutScorer.of(problem.scorer, rows.sum(axis=0), feature.blank).allowed_scores(
            rows.cumsum(axis=0)[gaps - 1]
        )
        expected = feature.cuts_in(gaps[[scores.argmax()]])[0] if scores.max() >= 0 else None
        on_strip = best_cut(feature, problem.scorer)
        assert (found.cut, on_strip and on_strip.cut) == (expected, expected)


def test_threads_change_neither_the_ranking_nor_the_tree(monkeypatch):
    problem = Problem.random(4, Rules(), 900, "nncnnncnnn")
    plain = problem.ranking(), problem.grow(6)
    monkeypatch.setattr(progress, "_CELLS_PER_CHUNK", 50)
    monkeypatch.setattr(progress, "_THREADS", 4)
    assert (problem.ranking(), problem.grow(6)) == plain


@pytest.mark.parametrize("seed", range(1, 48, 3))
def test_whole_weights_equal_repeated_rows(seed):
    weighted = Problem.random(seed, replace(rules_for(seed), two_way=False), 60)
    copies = weighted.weights.astype(int)
    repeated = Problem(
        [column.repeat(copies) for column in weighted.columns], weighted.outcomes.repeat(copies), None, weighted.scorer
    )
    assert weighted.grow(4) == repeated.grow(4)
    assert [each.value for each in weighted.ranking()] == pytest.approx([each.value for each in repeated.ranking()])


@pytest.mark.parametrize("seed", range(12))
def test_the_shares_of_a_blank_row_add_up_to_its_weight(seed):
    problem = Problem.random(seed, Rules(blanks="share"), 80, "ncnc")
    problem.columns[0][::4], problem.columns[1][::5] = np.nan, -1
    ends = problem.fitted(5).ends.sample
    assert len(ends) > 80
    assert np.bincount(ends.rows, ends.weights) == pytest.approx(problem.sample.each_weight)


def test_one_node_of_huge_spread_leaves_the_ties_of_the_others_alone():
    random = np.random.default_rng(0)
    x = np.arange(400.0)
    outcomes = np.where(x < 200, random.normal(size=400) * 1e8 + 1e12, random.integers(3, size=400) * 1e-3)
    problem = Problem([x, x.copy(), -x], outcomes, None, scorer_for("variance"))
    assert {node.split.feature for _path, node in problem.grow(30).root.walk() if node.split} == {0}


def test_growing_stops_at_its_limits_and_says_which(monkeypatch):
    problem = Problem([np.arange(300.0)], (np.arange(300) % 2).astype(np.int8), None, scorer_for("gain", 2))
    deep = problem.grow(500)
    assert (deep.limit, max(len(path) for path, _node in deep.root.walk())) == (growing.Limit.DEPTH, 100)
    assert problem.grow(5).limit is None
    monkeypatch.setattr(growing, "MOST_NODES", 20)
    wide = problem.grow(500)
    assert (wide.limit, sum(1 for _node in wide.root.walk())) == (growing.Limit.NODES, 19)


def test_growing_can_be_cancelled():
    shares = []

    def watch(share):
        shares.append(share)
        if len(shares) == 6:
            raise Cancelled

    with pytest.raises(Cancelled):
        Problem.random(0, Rules(), 500).grow(20, progress=watch)
    assert shares == sorted(shares)


def test_the_copies_of_a_count_are_dealt_one_by_one_and_other_weights_whole():
    sample, outcomes = Sample(np.arange(4), np.array([100.0, 300, 200, 400])), np.array([0, 0, 1, 1])
    held = random_share(sample, 4, 0.3, 1, counted=True)
    assert held.sum() == 300
    assert held / sample.weights == pytest.approx(0.3, abs=0.1)
    assert set(random_share(sample, 4, 0.5, 1, counted=False) / sample.weights) == {0, 1}
    dealt = np.array(folds(sample, outcomes, 5, 1, counted=True))
    assert (dealt.sum(axis=0).tolist(), set(dealt[:, :2].sum(axis=1))) == (sample.weights.tolist(), {80})
