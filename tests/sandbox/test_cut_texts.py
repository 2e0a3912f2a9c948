import numpy as np

from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.data.formatting import short_cut, value_text
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.edits.table_edits import start


def test_the_many_cuts_of_a_large_tree_are_written_like_a_single_one():
    values = 1 + np.random.default_rng(0).normal(size=1500) / 1000
    cuts = np.concatenate([[0.1234567891, 2.1234567891], np.convolve(np.sort(values), [0.5, 0.5], "valid"), values])
    x = Column("x", 1, Kind.NUMERIC, np.append(values, [np.nan] * 2))
    y = Column("y", 2, Kind.CATEGORICAL, np.arange(1502, dtype=np.int32) % 2, ("no", "yes"))
    data = dataset_of(start(Table("", (x, y)), 1))
    for cut in cuts[::-1].tolist():
        assert data.cut_text(0, cut) == value_text(x, short_cut(x, cut))
