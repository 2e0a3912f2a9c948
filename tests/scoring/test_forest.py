"""Resamples, shakes and forests, against naive twins and tables whose truth is known."""

from itertools import product

import numpy as np
import pytest

from entropy_gui._frozen import replace
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.forest import Forest
from entropy_gui._scoring.forest.importance import importances
from entropy_gui._scoring.forest.stability import Shakes, Stability
from entropy_gui._scoring.measures.criterion import Entropy, Variance
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Cancelled
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees import questions
from entropy_gui._scoring.trees.tree import Cuts
from entropy_gui._scoring.unseen.figures import Examiner


def table(rows=300, measured=False, seed=0):
    """Columns 0 and 1 decide the outcome, and have blanks. Column 2 is noise, and column 3 is noise of many values."""
    random = np.random.default_rng(seed)
    columns = {0: random.normal(size=rows), 1: random.integers(4, size=rows), 2: random.normal(size=rows)}
    columns[3] = random.integers(rows // 4, size=rows)
    signal = 2 * columns[0] + 2 * (columns[1] % 2) - 1 + random.normal(size=rows) / 2
    columns[0][::17], columns[1][::13] = np.nan, -1
    return columns, signal if measured else (signal > 0).astype(np.int8)


def forest_of(columns, outcomes, draws_features=True, weights=None, **resampling):
    criterion = Variance() if outcomes.dtype.kind == "f" else Entropy(2)
    bootstrap = Bootstrap.of(Sample(np.arange(len(outcomes)), weights), 0, **resampling)
    return Forest(bootstrap, columns, criterion, Examiner(outcomes), draws_features)


def naive_path(node, cell_of):
    path = ()
    while split := node.split:
        value = cell_of(split.feature)
        if np.isnan(value) or (value == -1 and not isinstance(split, Cuts)):
            branch = split.block_count if split.blanks else split.blanks_join
        elif isinstance(split, Cuts):
            branch = sum(value > cut for cut in split.cuts)
        else:
            branch = next((i for i, group in enumerate(split.groups) if value in group), None)
        if branch is None:
            break
        node, path = node.children[branch], (*path, branch)
    return path


def naive_predictor(forest, number):
    """Return a function from a row's cells to the mean outcome of the tree's own rows at the node where it ends."""
    root, sample, sums = forest.results[number].root, forest.bootstrap.resample(number).sample, {}
    for row, weight in zip(sample.rows, sample.weights, strict=True):
        path = naive_path(root, lambda feature, row=row: forest.columns[feature][row])
        for depth in range(len(path) + 1):
            sums[path[:depth]] = sums.get(path[:depth], 0) + weight * np.array([forest.examiner.outcomes[row], 1])
    return lambda cells: np.divide(*sums[naive_path(root, cells.get)])


def cells_of(columns, row):
    return {feature: column[row] for feature, column in columns.items()}


def test_a_resample_draws_as_many_as_there_are_and_leaves_out_a_third():
    weights = np.linspace(1, 2, 5000)
    bootstrap = Bootstrap.of(Sample(np.arange(5000) * 2, weights), seed=3)
    resample = bootstrap.resample(7)
    assert resample.times.sum() == 5000
    assert len(resample.out_of_bag) / 5000 == pytest.approx(np.exp(-1), abs=0.02)
    assert resample.sample.weights == pytest.approx((weights * resample.times)[resample.times > 0])
    assert np.array_equal(resample.times, bootstrap.resample(7).times)
    assert not np.array_equal(resample.times, bootstrap.resample(8).times)
    assert not np.array_equal(resample.times, replace(bootstrap, seed=4).resample(7).times)


def test_counted_rows_are_resampled_as_their_copies_would_be():
    counts = np.array([30.0, 1, 69])
    counted = Bootstrap.of(Sample(np.arange(3), counts), 0, copies=counts).resample(0)
    written_out = Bootstrap.of(Sample(np.arange(100)), 0).resample(0)
    assert counted.times.tolist() == np.add.reduceat(written_out.times, [0, 30, 31]).tolist()
    assert np.array_equal(counted.out_of_bag, written_out.out_of_bag)


@pytest.mark.parametrize("most", [1000, 400])
def test_groups_are_drawn_whole_even_from_a_sample(most):
    groups = np.arange(1000) % 200
    bootstrap = Bootstrap.of(Sample(np.arange(1000)), 0, groups=groups, most_cases=most)
    resample = bootstrap.resample(0)
    assert (len(bootstrap.cases), bootstrap.is_sampled, bootstrap.draws_groups) == (most, most < 1000, True)
    assert (resample.times.reshape(5, -1) == resample.times[: most // 5]).all()


def test_a_sample_of_huge_counts_keeps_their_proportions():
    counts = np.array([3e12, 1e12])
    bootstrap = Bootstrap.of(Sample(np.arange(2), counts), 0, copies=counts, most_cases=1000)
    assert (np.bincount(bootstrap.cases.rows).tolist(), bootstrap.available) == ([750, 250], 4 * 10**12)


def test_a_step_is_firm_and_copies_of_it_share_the_wins():
    x, noise = np.random.default_rng(0).normal(size=(2, 400))
    columns, outcomes = {0: noise, 1: x, 2: x.copy()}, (x > 0.5).astype(np.int8)
    shakes = Shakes(Bootstrap.of(Sample(np.arange(400)), 0), columns, outcomes, Scorer(Entropy(2)))
    stability = Stability(shakes.first(40))
    assert stability.wins == {0: 0, 1: 0.5, 2: 0.5}
    assert stability.cut_range(1) == pytest.approx((0.5, 0.5), abs=0.05)
    assert stability.cut_range(0) == tuple(np.sort(stability.cuts(0))[[2, -3]])
    assert np.ptp(stability.cut_range(0)) > 1


def test_a_tree_is_the_same_whatever_the_total_and_cancelled_work_is_kept():
    at_once, bit_by_bit = forest_of(*table()), forest_of(*table())
    bit_by_bit.batch_size = 2

    def stop_halfway(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        bit_by_bit.first(7, stop_halfway)
    assert 0 < len(bit_by_bit) < 7
    assert [each.root for each in bit_by_bit.first(7)] == [each.root for each in at_once.first(9)[:7]]


def test_bagging_repeats_the_best_root_and_a_random_forest_does_not():
    columns, outcomes = table()
    del columns[3]
    assert {each.root.split.feature for each in forest_of(columns, outcomes, False).first(20)} == {0}
    assert {each.root.split.feature for each in forest_of(columns, outcomes).first(20)} == {0, 1, 2}


@pytest.mark.parametrize("longest_table", [0, 2**22])
def test_votes_errors_and_importances_are_those_of_plain_loops(monkeypatch, longest_table):
    monkeypatch.setattr(questions, "_LONGEST_TABLE", longest_table)
    columns, outcomes = table(80, measured=True)
    weights = np.linspace(0.5, 2, 80)
    forest = forest_of(columns, outcomes, weights=weights)
    forest.batch_size = 4
    found = forest.out_of_bag(6)
    every, votes, added = np.zeros((6, 80)), {}, dict.fromkeys(columns, 0.0)
    for number in range(6):
        predict, unseen = naive_predictor(forest, number), forest.bootstrap.resample(number).out_of_bag
        every[number] = [predict(cells_of(columns, row)) for row in range(80)]
        for row, donor in zip(unseen, forest.bootstrap.random(number, 2).permutation(unseen), strict=True):
            votes.setdefault(row, []).append(number)
            for feature, column in columns.items():
                shuffled = predict(cells_of(columns, row) | {feature: column[donor]})
                rise = (shuffled - outcomes[row]) ** 2 - (every[number, row] - outcomes[row]) ** 2
                added[feature] += weights[row] * rise
    for size, loss in forest.losses_by_size(6, [1, 2, 4, 6]).items():
        errors = []
        for first, row in product(range(0, 7 - size, size), range(80)):
            if voters := [number for number in votes.get(row, []) if first <= number < first + size]:
                errors.append(((every[voters, row].mean() - outcomes[row]) ** 2, weights[row]))
        assert loss == pytest.approx(np.average([error for error, _ in errors], weights=[each for _, each in errors]))
    assert found.figures.loss == pytest.approx(loss)
    assert forest.vote(6, columns.get, np.arange(80))[:, 0] == pytest.approx(every.mean(axis=0))
    shares = np.clip(list(added.values()), 0, None)
    assert [each.share for each in importances(forest, 6).values()] == pytest.approx(shares / shares.sum())


@pytest.mark.parametrize("measured", [False, True])
def test_the_vote_beats_its_trees_and_many_values_earn_no_importance(measured):
    forest = forest_of(*table(600, measured))
    losses, importance = forest.losses_by_size(40, [1, 40]), importances(forest, 40)
    assert losses[40] < 0.8 * losses[1]
    assert [feature for feature, each in importance.items() if each.is_clear] == [0, 1]
    assert importance[3].share < 0.02


def test_a_node_whose_drawn_feature_is_constant_is_split_by_another():
    random = np.random.default_rng(0)
    columns = {0: random.integers(2, size=200).astype(float), 1: random.integers(6, size=200).astype(float)}
    forest = forest_of(columns, 10 * columns[0] + columns[1])
    assert forest.features_per_node == 1
    assert forest.losses_by_size(10, [1])[1] == pytest.approx(0, abs=1e-12)


def test_rows_of_one_group_cannot_vouch_for_each_other():
    random, groups = np.random.default_rng(0), np.arange(600) // 6
    columns, outcomes = {0: random.normal(size=100)[groups]}, random.integers(2, size=100)[groups]
    assert forest_of(columns, outcomes).out_of_bag(20).figures.value > 0.95
    assert forest_of(columns, outcomes, groups=groups).out_of_bag(20).figures.value < 0.65


def test_a_single_row_is_never_out_of_bag():
    forest = forest_of({0: np.array([1.0])}, np.array([1]))
    assert forest.out_of_bag(3).figures is None
    assert importances(forest, 3)[0].share == 0
