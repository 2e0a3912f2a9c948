import numpy as np
import pytest

from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.unseen.folds import random_share


@pytest.mark.parametrize("rows", [10, 70_000])
@pytest.mark.parametrize("seed", [0, 7])
def test_a_saved_seed_holds_out_the_rows_that_numpys_frozen_stream_deals_first(rows, seed):
    held_out = random_share(Sample(np.arange(rows), None), rows, 0.3, seed, counted=False)
    expected = np.random.RandomState(seed).permutation(rows)[: rows * 3 // 10]
    assert np.flatnonzero(held_out).tolist() == sorted(expected)
