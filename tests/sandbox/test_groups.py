"""Rows that belong together are found automatically, stay on one side, and count as one case."""

import numpy as np
import pandas as pd
import pytest

from entropy_gui import UserError, report
from entropy_gui._files.reading.frames import read_frame
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits import design_edits
from entropy_gui._sandbox.edits.setting_edits import hold_out
from entropy_gui._sandbox.edits.table_edits import start
from entropy_gui._sandbox.state import Holdout
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.unseen.design_effect import Likeness
from entropy_gui._scoring.unseen.folds import folds
from tests.grouped_tables import coin_tosses, customers


def sandbox_of(frame):
    return start(read_frame(frame), len(frame.columns) - 1)


def key_names(frame):
    data = dataset_of(sandbox_of(frame))
    return [data.name_of(column) for column in data.structure.key.columns] if data.structure.key else []


@pytest.mark.parametrize("name", ["customer_id", "CustomerID", "patient", "客户编号", "who"])
def test_a_repeating_id_makes_groups_whatever_its_name_and_is_no_feature(name):
    frame = customers().rename(columns={"customer_id": name}).sample(frac=1, random_state=1)
    data = dataset_of(sandbox_of(frame))
    assert key_names(frame) == [name]
    assert 0 not in data.features
    assert len(np.unique(data.groups)) == 200


def test_customers_are_recognised_without_their_id_and_keep_their_features():
    frame = customers().drop(columns="customer_id")
    assert key_names(frame) == ["age", "income"]
    assert len(dataset_of(sandbox_of(frame)).features) == 5


def test_a_column_that_others_only_restate_makes_no_groups():
    random = np.random.default_rng(0)
    years, town = random.integers(18, 80, 2000), random.integers(0, 60, 2000)
    frame = pd.DataFrame({"tenure": years, "since": 2025 - years, "band": [f"b{each // 10}" for each in years]})
    frame = frame.assign(town=[f"t{each}" for each in town], region=[f"r{each % 4}" for each in town])
    assert dataset_of(sandbox_of(frame.assign(y=random.choice(["a", "b"], 2000)))).groups is None


@pytest.mark.parametrize("numbered", [False, True])
def test_copies_are_one_case_even_behind_a_row_number(numbered):
    frame = coin_tosses()
    if numbered:
        frame.insert(0, "id", range(1, len(frame) + 1))
    assert len(np.unique(dataset_of(sandbox_of(frame)).groups)) == 120


def test_rows_that_are_alike_by_nature_are_separate_cases():
    random = np.random.default_rng(0)
    few = pd.DataFrame(random.integers(0, 3, (2000, 4)), columns=list("abcy"))
    party = random.integers(0, 2, (400, 1))
    votes = pd.DataFrame(party ^ (random.random((400, 17)) < 0.08)).add_prefix("vote ")
    quality = random.integers(1, 11, 600)
    prices = pd.DataFrame({"quality": quality, "price": 20 * quality + random.normal(100, 9, 600).round()})
    for frame in (few, votes, prices.assign(band=quality // 4)):
        assert dataset_of(sandbox_of(frame)).groups is None


def test_no_group_is_divided_by_a_hold_out_or_a_fold():
    data = dataset_of(hold_out(sandbox_of(customers()), Holdout(0.3)))
    assert len(data.held_out) == 360
    assert not set(data.groups[data.held_out.rows]) & set(data.groups[data.training.rows])
    taken = np.array(folds(data.training, data.outcomes, 5, 1, False, data.groups))
    assert (taken.sum(axis=0) == 1).all()
    assert len(set(zip(data.groups[data.training.rows], taken.argmax(axis=0), strict=True))) == 140


def test_there_are_no_more_folds_than_groups():
    assert len(folds(Sample(np.arange(9)), np.zeros(9, dtype=int), 5, 1, False, np.arange(9) // 3)) == 3


def test_the_design_effect_of_four_copies_is_four_and_of_a_free_feature_one():
    random, groups = np.random.default_rng(0), np.arange(500).repeat(4)
    for outcomes in (random.integers(0, 3, 500), random.normal(size=500)):
        likeness = Likeness.of(groups, outcomes.repeat(4))
        assert likeness.effect_on_mean() == pytest.approx(4)
        assert likeness.effect_on_split(random.integers(0, 2, 500).repeat(4)) == pytest.approx(4)
        assert likeness.effect_on_split(random.integers(0, 2, 2000)) == pytest.approx(1, abs=0.15)


@pytest.mark.parametrize("make", [coin_tosses, customers])
def test_noise_in_groups_rarely_beats_chance_but_would_row_by_row(make):
    def finds(seed, **options):
        return any(each["beats_chance"] for each in report(make(seed), **options)["features"])

    assert sum(finds(seed) for seed in range(12)) <= 2
    assert sum(finds(seed, group="none", ignore=["customer_id"] if make is customers else []) for seed in range(4)) >= 3


def test_a_real_effect_among_customers_still_beats_chance():
    features = report(customers(effect=0.5))["features"]
    assert [each["name"] for each in features if each["beats_chance"]] == ["plan"]


def test_a_column_that_agrees_in_99_percent_is_a_leak_but_not_beside_a_rare_class():
    random = np.random.default_rng(0)
    churn = random.random(1000) < 0.3
    frame = pd.DataFrame({"refund": churn ^ (np.arange(1000) % 100 == 0), "x": random.random(1000), "churn": churn})
    assert [each["leak"] for each in report(frame)["features"]] == [True, False]
    rare = np.arange(3000) < 30
    frame = pd.DataFrame({"flag": np.arange(3000) < 90, "x": random.random(3000), "fraud": rare})
    assert not any(each["leak"] for each in report(frame)["features"])


def test_rows_are_held_out_from_a_date_on_and_the_date_stays_a_feature():
    days = pd.date_range("2024-01-01", periods=100)
    frame = pd.DataFrame({"born": days[::-1], "day": days, "y": np.arange(100) % 2})
    found = report(frame, target="y", holdout="day>=2024-03-31")
    assert (found["rows"], len(found["features"])) == (90, 2)
    assert dataset_of(sandbox_of(frame)).structure.time == 1
    for wrong, cause in (("day>=2030-01-01", "No row"), ("day>=soon", "not a valid"), ("day>=2020-01-01", "every row")):
        with pytest.raises(UserError, match=cause):
            report(frame, target="y", holdout=wrong)


def test_the_guess_can_be_switched_off_and_on_again():
    separate = design_edits.set_group(sandbox_of(customers()), None)
    assert dataset_of(separate).groups is None
    assert 0 in dataset_of(separate).features
    assert dataset_of(design_edits.guess_group_again(separate)).groups is not None
