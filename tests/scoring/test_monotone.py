import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from entropy_gui._scoring.measures.criterion import Entropy, Variance
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature import multi_cut
from entropy_gui._scoring.one_feature.multi_cut import best_monotone_cuts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature


def is_allowed(feature, scorer, cuts):
    blocks = feature.blocks(cuts)
    steps = {np.sign(b - a) for a, b in pairwise(scorer.criterion.prediction(blocks)[:, 0])}
    return steps in (set(), {1}, {-1}) and scorer.criterion.weight(blocks).min() >= scorer.minimum_size


@pytest.mark.parametrize("seed", range(30))
def test_monotone_cuts_are_the_best_of_all_that_are_allowed(seed):
    pick = random.Random(seed)
    criterion = (Entropy(2), Entropy(3), Variance())[seed % 3]
    values = np.array([pick.randrange(10) for _ in range(24)], dtype=float)
    outcomes = np.array([pick.random() if seed % 3 == 2 else pick.randrange(criterion.width) for _ in values])
    weights = np.array([pick.randint(1, 3) for _ in values], dtype=float) if seed % 2 else None
    feature, scorer = SortedFeature.of(criterion, values, outcomes, weights), Scorer(criterion, minimum_size=seed % 5)
    found, best = best_monotone_cuts(feature, 3, scorer, 0), 0
    for k, (cuts, value) in enumerate(zip(found.cuts, found.values, strict=True), 1):
        allowed = (c for c in combinations(feature.cuts_in(feature.gaps()), k) if is_allowed(feature, scorer, c))
        best = max([best, *(scorer.score(feature.blocks(c)).value for c in allowed)])
        assert value == pytest.approx(best)
        assert len(cuts) <= k
        assert is_allowed(feature, scorer, cuts)


def test_an_approximate_search_keeps_to_the_limits_too(monkeypatch):
    monkeypatch.setattr(multi_cut, "EXACT_MONOTONE_GAPS", 40)
    draw = np.random.default_rng(1).random
    values = draw(2_000)
    feature = SortedFeature.of(Entropy(2), values, (draw(2_000) < values).astype(np.int8), None)
    found = best_monotone_cuts(feature, 6, scorer := Scorer(Entropy(2), minimum_size=100), 0)
    assert (found.exact, len(found.cuts[-1])) == (False, 6)
    assert all(is_allowed(feature, scorer, cuts) for cuts in found.cuts)
