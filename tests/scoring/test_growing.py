import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._scoring import arrays, progress
from entropy_gui._scoring.measures.cut_scorer import CutScorer
from entropy_gui._scoring.one_feature.curve import best_cut
from entropy_gui._scoring.progress import Cancelled
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search import best_cuts, histograms
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.choice import FeatureChoice
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees import growing
from entropy_gui._scoring.trees.tree import Node
from entropy_gui._scoring.unseen.folds import folds, random_share
from tests.naive_tree import Rules
from tests.scoring.helpers import Problem, scorer_for


def rules_for(seed):
    random = np.random.default_rng(seed)
    score, blanks = list(SCORES)[seed % len(SCORES)], random.choice(["stay", "share", "own", "join"])
    return Rules(score, blanks, random.choice([0, 0, 4]), two_way=random.random() < 0.25)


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
    monkeypatch.setattr(arrays, "_CACHED_VALUES", [700, 5_000][seed % 3 == 0])
    rules = replace(rules_for(seed), least=[0, 300][seed % 7 == 0])
    problem = Problem.random(seed, rules, 6_000, "nnn", classes=2 + seed % 5)
    for found in problem.ranking():
        feature, criterion = problem.sorted(found.feature), problem.scorer.criterion
        gaps = feature.gaps()
        rows = criterion.sums(feature.outcomes, feature.weights, np.arange(feature.size), feature.size)
        left = rows.cumsum(axis=0)[gaps - 1]
        scores = CutScorer.of(problem.scorer, rows.sum(axis=0), feature.blank).allowed_scores(left)
        expected = (
            feature.cuts_in(gaps[scores >= scores.max() - found.scored.tie][:1])[0] if scores.max() >= 0 else None
        )
        on_strip = best_cut(feature, problem.scorer)
        if found.scored.blanks_are_a_part and found.cut is None:  # having a value or not beats every cut
            assert found.value > scores.max()
            continue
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
    monkeypatch.setattr(growing, "MAX_NODES", 20)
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


@pytest.mark.parametrize("seed", range(20))
def test_the_strip_and_the_ranking_take_the_same_cut_where_many_tie(seed):
    """The misclassification rate is not strictly concave, so gaps that are no boundary can tie with the best."""
    random = np.random.default_rng(seed)
    outcomes = (random.random(40) < 0.2).astype(np.int8) + (random.random(40) < 0.1)
    problem = Problem([np.arange(40.0)], outcomes, None, scorer_for("error"))
    lowest = Rules("error").best(problem.rows)[2]
    assert (best_cut(problem.sorted(0), problem.scorer).cut, problem.ranking()[0].cut) == (lowest, lowest)


@pytest.mark.parametrize("seed", range(12))
def test_trees_that_grow_together_are_those_that_grow_alone(seed):
    problem = Problem.random(seed, rules_for(seed), 150)
    samples = [problem.sample.where(np.arange(150) % 3 != fold) for fold in range(3)]
    alone = [problem.grower().grow(Node(), sample, 5) for sample in samples]
    assert problem.grower().grow_together([Node()] * 3, samples, 5) == alone


@pytest.mark.parametrize("seed", range(8))
def test_a_choice_decides_which_features_each_node_tries(seed):
    class OneFeatureInTurn(FeatureChoice):
        def features_to_try(self, level, features):
            return np.array(features)[:, None] == np.arange(level.count) % len(features)

    problem = Problem.random(seed, rules_for(seed), 400, "ncnc")
    nodes = np.arange(400) % 8
    level = Level.of(problem.scorer, problem.sample, problem.outcomes, nodes, 8)
    alone = [Splitter({i: column}).best_splits(level, FeatureChoice()) for i, column in enumerate(problem.columns)]
    together = problem.grower().splitter.best_splits(level, OneFeatureInTurn())
    assert together == [alone[node % 4][node] for node in range(8)]


@pytest.mark.parametrize("seed", range(8))
def test_a_choice_can_see_the_best_split_of_every_feature(seed):
    class Watching(FeatureChoice):
        needs_every_score = True

        def choose(self, level, offers):
            self.offers = offers
            return super().choose(level, offers)

    problem, choice = Problem.random(seed, Rules(blanks="share"), 300, "ncnc"), Watching()
    replace(problem.grower(), choice=choice).grow(Node(), problem.sample, 1)
    ranked = sorted(problem.ranking(), key=lambda score: score.feature)
    assert choice.offers.scores[:, 0] == pytest.approx([score.value for score in ranked])
    assert choice.offers.split_information[:, 0] == pytest.approx([score.scored.split_information for score in ranked])


def test_the_worked_example_of_the_search_has_the_figures_that_it_states():
    scorer, bins = scorer_for("gain", 2), np.array([[3.0, 0], [3, 0], [1, 2], [0, 3]])
    cutting = CutScorer.of(scorer, np.tile(bins.sum(axis=0), (4, 1)), np.zeros((4, 2)))
    scores, ceilings = cutting.along_bins(bins.cumsum(axis=0) - bins, bins)
    between, within = ([f"{12 * each:.2f}" for each in figures] for figures in (scores[1:], ceilings))
    story = " ".join(best_cuts.__doc__.split())
    assert "save {}, {} and {} of".format(*between) in story
    assert "ceilings are {}, {}, {} and {}.".format(*within) in story


@pytest.mark.parametrize("seed", range(20))
def test_a_tree_grown_by_the_error_rate_is_the_naive_one(seed):
    rules = replace(rules_for(seed), score="error", two_way=False)
    problem = Problem.random(seed, rules, 45, "ncnc")
    assert shape(problem.fitted(4)) == rules.grow(problem.rows, 4)
