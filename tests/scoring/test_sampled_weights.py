"""A long weighted column is binned from a sample. Its twin sorts every row."""

import numpy as np
import pytest

from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._scoring.chance import bins, p_values
from entropy_gui._scoring.measures.scorer import Blanks
from tests.random_tables import table_of

ROWS = 200_000
WEIGHTS = {
    "heavy-tailed": lambda random, x, y: random.lognormal(0, 1.5, ROWS),
    "rising with the feature": lambda random, x, y: np.exp(x),
    "by class": lambda random, x, y: 1 + 9.0 * y,
}


@pytest.mark.parametrize("kind", WEIGHTS)
def test_the_level_of_chance_is_that_of_all_rows(kind, monkeypatch):
    random = np.random.default_rng(5)
    x, y = random.normal(size=ROWS), (random.random(ROWS) < 0.1).astype(int)
    features, weights = [x, np.where(x > 2.5, np.nan, x.round())], WEIGHTS[kind](random, x, y)
    monkeypatch.setattr(p_values, "_FIRST_WORK", 1_000_000)

    def levels(sampled_from):
        monkeypatch.setattr(bins, "_SAMPLED_FROM", sampled_from)
        chances = chance_of(table_of(features, y, weights, blanks=Blanks.OWN))
        return [chances[feature].level for feature in range(2)]

    assert levels(ROWS // 2) == pytest.approx(levels(2 * ROWS), rel=0.15)
