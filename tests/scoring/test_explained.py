"""The share that a feature explains, on data whose truth is known."""

import numpy as np
import pytest

from entropy_gui._scoring.chance.explained import Explainer
from entropy_gui._scoring.measures.criterion import Entropy, Variance
from entropy_gui._scoring.unseen.design_effect import Likeness


def explains(values, outcomes, **more):
    criterion = Variance() if outcomes.dtype.kind == "f" else Entropy(int(outcomes.max()) + 1)
    return Explainer(criterion, outcomes, **more).binned(values).explains


def entropy_removed(codes, outcomes):
    def cost(rows):
        counts = np.bincount(rows)
        return -sum(n * np.log(n / len(rows)) for n in counts if n)

    return 1 - sum(cost(outcomes[codes == code]) for code in set(codes)) / cost(outcomes)


def test_for_a_numeric_target_it_is_the_adjusted_r_squared():
    random = np.random.default_rng(1)
    codes = random.integers(12, size=90)
    y = codes % 3 + random.normal(size=90)
    left = sum(y[codes == code].var() * (codes == code).sum() for code in set(codes)) / (y.var() * 90)
    assert explains(codes, y) == pytest.approx(1 - left * 89 / (90 - len(set(codes))))


@pytest.mark.parametrize(("values", "shares"), [(4, [0.5, 0.5]), (60, [0.9, 0.1]), (25, [0.6, 0.3, 0.07, 0.03])])
def test_the_chance_that_is_taken_off_is_what_shuffles_give(values, shares):
    random = np.random.default_rng(2)
    codes, y = random.integers(values, size=300), random.choice(len(shares), 300, p=shares)
    y[codes % 4 == 0] = 1
    chance = np.mean([entropy_removed(codes, random.permutation(y)) for _ in range(200)])
    assert explains(codes, y) == pytest.approx((entropy_removed(codes, y) - chance) / (1 - chance), abs=0.005)


@pytest.mark.parametrize("numeric_target", [False, True])
def test_noise_explains_next_to_nothing(numeric_target):
    random = np.random.default_rng(3)
    y = random.normal(size=500) if numeric_target else random.integers(2, size=500)
    numbers = [explains(random.normal(size=500), y) for _ in range(40)]
    assert min(numbers) == 0
    assert np.mean(numbers) < 0.005
    assert np.mean([explains(random.integers(100, size=500), y) for _ in range(40)]) < 0.02
    assert explains(np.arange(500), y) < 1e-6


@pytest.mark.parametrize("rows", [300, 3_000, 80_000])
@pytest.mark.parametrize("bands", [2, 5, 20])
def test_a_number_is_not_beaten_by_bands_that_were_made_from_it(rows, bands):
    random = np.random.default_rng(4)
    x = random.lognormal(size=rows)
    band = np.quantile(x, np.arange(1, bands) / bands).searchsorted(x)
    y = np.log(x) + random.normal(size=rows) / 2
    assert explains(x, y) > explains(band, y) - 0.015


def test_a_sharp_threshold_explains_everything_and_gets_a_round_cut():
    x = np.random.default_rng(5).random(400) * 100
    binned = Explainer(Entropy(2), (x > 37).astype(int)).binned(x)
    assert (binned.explains, 37 in binned.cuts) == (1, True)


def test_blanks_are_a_bin():
    y = np.arange(200) % 2
    assert explains(np.where(y, np.nan, np.arange(200.0)), y) == explains(np.where(y, -1, 0), y) == 1
    assert explains(np.full(200, np.nan), y) == explains(np.full(200, -1), y) == 0


def test_a_count_equals_its_copies_and_the_unit_of_a_weight_changes_nothing():
    random = np.random.default_rng(6)
    codes, counts = random.integers(5, size=40), random.integers(1, 9, size=40)
    y = (codes + random.integers(4, size=40) > 3).astype(int)
    weights = counts.astype(float)
    listed = explains(codes.repeat(counts), y.repeat(counts))
    assert explains(codes, y, weights=weights, copies=weights) == pytest.approx(listed)
    assert explains(codes, y, weights=weights / 1000) == pytest.approx(explains(codes, y, weights=weights))
    assert explains(codes, y, weights=weights) < listed


def test_copies_of_a_row_do_not_make_noise_explain():
    random = np.random.default_rng(7)
    groups = np.arange(100).repeat(8)
    y = random.integers(2, size=100)[groups]
    columns = [random.integers(20, size=100)[groups] for _ in range(20)]
    assert np.mean([explains(codes, y) for codes in columns]) > 0.1
    assert np.mean([explains(codes, y, likeness=Likeness.of(groups, y)) for codes in columns]) < 0.04
