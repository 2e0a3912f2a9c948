"""Make small tables to work by hand. The same seed always gives the same table."""

import itertools
import random

import numpy as np

from entropy_gui._i18n import N_
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.table import Column, Kind, Table
from entropy_gui._sandbox.edits.table_edits import start
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._sandbox.state import Sandbox

_ROWS = 10
_CLEAR_LEAD = 0.03  # of the best feature, so that rounding by hand cannot change the winner
_FEATURES = {
    N_("Size"): (N_("large"), N_("small")),
    N_("Shape"): (N_("long"), N_("round")),
    N_("Colour"): (N_("dark"), N_("green"), N_("pale")),
}
_TARGET = {N_("Ripe"): (N_("No"), N_("Yes"))}


def _random_table(source: random.Random) -> Sandbox:
    """Return a random table. No two rows have the same features, so a tree can get every one right."""
    kinds = list(itertools.product(*(range(len(labels)) for labels in _FEATURES.values())))
    rows = [(*kind, source.random() < 0.5) for kind in sorted(kinds, key=lambda _kind: source.random())[:_ROWS]]
    codes = np.array(rows, dtype=np.int32).T.copy()
    columns = (
        Column(name, i + 1, Kind.CATEGORICAL, codes[i], labels)
        for i, (name, labels) in enumerate((_FEATURES | _TARGET).items())
    )
    return start(Table(N_("Practice"), tuple(columns), built_in=True), len(_FEATURES))


def practice_table(seed: int) -> Sandbox:
    """Return a seed's table. All are equally hard: one clear root, two levels, and four or five leaves."""
    source = random.Random(seed)  # only its random() is the same in every version of Python
    while True:
        sandbox = _random_table(source)
        if not 4 <= sandbox.table.columns[-1].values.sum() <= 6:
            continue
        first, second, _third = ranking_of(sandbox)
        tree = tree_stats_of(grow(sandbox, len(_FEATURES))[0])
        if first.value - second.value > _CLEAR_LEAD and tree.depth == 2 and 4 <= len(tree.leaves) <= 5:
            return sandbox
