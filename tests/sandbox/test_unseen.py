"""The figure for unseen rows is honest on tables whose truth is known."""

import numpy as np
import pytest

from entropy_gui import report
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.unseen.figures import Examiner
from entropy_gui._scoring.unseen.gains import Gains
from tests.grouped_tables import coin_tosses, customers, rare_response, sales


def tree_of(frame, **options):
    return report(frame, target=frame.columns[-1], prune="auto", **options)["tree"]


@pytest.mark.parametrize(("make", "column"), [(coin_tosses, None), (customers, "customer_id")])
def test_repeated_coin_tosses_are_not_predicted(make, column):
    unseen = tree_of(make())["unseen"]
    assert (unseen["by"], unseen["column"], unseen["accuracy"] < 0.65) == ("groups", column, True)
    assert unseen["interval"][1] - unseen["interval"][0] > 0.12  # as wide as 200 cases make it
    assert tree_of(make(), group="none")["unseen"]["accuracy"] > 0.8


def test_a_real_effect_among_customers_is_kept():
    assert 0.66 < tree_of(customers(effect=0.5))["unseen"]["accuracy"] < 0.84


def test_a_trend_is_judged_on_the_latest_rows():
    unseen = tree_of(sales(trend=0.2), score="variance")["unseen"]
    assert (unseen["by"], unseen["column"], unseen["rmse"] > 20) == ("time", "date", True)
    at_random = tree_of(sales(trend=0.2), score="variance", time="none")["unseen"]
    assert (at_random["by"], at_random["rmse"] < 14) == ("rows", True)


def test_without_a_trend_the_folds_stand():
    unseen = tree_of(sales(trend=0), score="variance")["unseen"]
    assert (unseen["by"], unseen["interval"][0] < 10 < unseen["interval"][1]) == ("rows", True)


def test_a_rare_response_is_ranked_though_never_predicted():
    unseen = tree_of(rare_response())["unseen"]
    assert unseen["accuracy"] == pytest.approx(unseen["baseline"], abs=0.003)
    assert 0.7 < unseen["auc"] < 0.8


def test_a_hold_out_gives_its_own_figures():
    tree = tree_of(rare_response(), holdout=0.3)
    assert (tree["unseen"]["by"], tree["unseen"]["accuracy"]) == ("holdout", pytest.approx(tree["test_accuracy"]))


@pytest.mark.parametrize("seed", range(5))
def test_the_auc_is_the_share_of_pairs_in_the_right_order(seed):
    random = np.random.default_rng(seed)
    scores, is_event, weights = random.integers(0, 5, 40) / 4, random.random(40) < 0.4, random.random(40)
    order = np.sign(scores[is_event, None] - scores[~is_event]) / 2 + 0.5
    expected = np.average(order, weights=np.outer(weights[is_event], weights[~is_event]))
    assert Gains.of(scores, is_event, weights, 40).auc == pytest.approx(expected)


def test_intervals_cover_the_truth_in_groups_too():
    random, groups, covered = np.random.default_rng(0), np.arange(80).repeat(5), np.zeros(2)
    rows, says_zero = Sample(np.arange(400)), np.tile([1.0, 0.0], (400, 1))
    for _trial in range(200):
        classes = Examiner((random.random(80) < 0.3).astype(int).repeat(5), groups=groups)
        numbers = Examiner(random.normal(size=80).repeat(5), groups=groups)
        low, high = classes.figures(rows, says_zero, says_zero[0]).interval
        covered[0] += low < 0.7 < high
        low, high = numbers.figures(rows, np.zeros((400, 1)), np.zeros(1)).interval
        covered[1] += low < 1 < high
    assert ((covered >= 180) & (covered <= 198)).all()
