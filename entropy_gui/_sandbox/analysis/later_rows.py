"""Try the tree on rows that came later than all those that it learnt from.

Folds let a tree learn from the days on either side of the one that it is asked about. Next month has no such
neighbours, so where things drift, the folds flatter the tree.
"""

from typing import NamedTuple

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.dependencies import settings, whole_tree
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_size import growing_cost, judging_of, recipe_of
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, Values
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.path_errors import PathErrors
from entropy_gui._scoring.trees.pruning import WeakestLinkPath

_FEWEST_LATER_ROWS = 20


def start_of_last_fifth(times: Values) -> float | None:
    """Return the time from which on the rows make up about a fifth, or None if the times do not differ."""
    distinct, counts = np.unique(times[~np.isnan(times)], return_counts=True)
    if len(distinct) < 2:
        return None
    earlier_shares = counts.cumsum()[:-1] / counts.sum()
    return float(distinct[1 + np.abs(earlier_shares - 0.8).argmin()])


class TimeParts(NamedTuple):
    start: float  # the first time of the later rows
    earlier: Sample
    later: Sample


def divided_by_time(data: Dataset) -> TimeParts | None:
    """Divide the training rows into the earlier four fifths and the rest, or return None if that cannot be done."""
    if data.structure.time is None:
        return None
    times = data.training.values(data.values(data.structure.time))
    if (start := start_of_last_fifth(times)) is None:
        return None
    earlier, later = data.training.where(times < start), data.training.where(times >= start)
    return TimeParts(start, earlier, later) if min(len(earlier), len(later)) >= _FEWEST_LATER_ROWS else None


class LaterTrial(Frozen, eq=False):
    """A tree was grown on the earlier rows, and each size of it was tried on the later ones."""

    start: float  # the first time of the later rows
    path: WeakestLinkPath
    errors: PathErrors
    baseline: Floats  # what the earlier rows predict with no split


def _trial_cost(sandbox: Sandbox) -> int:
    return 0 if dataset_of(sandbox).structure.time is None else growing_cost(sandbox)


@slow_result(depends_on=(settings, whole_tree), cost=_trial_cost)
def later_trial(sandbox: Sandbox, progress: Progress) -> LaterTrial | None:
    """Grow the tree again on the earlier four fifths of the training rows. Rows without a time take no part."""
    data = dataset_of(sandbox)
    if (parts := divided_by_time(data)) is None:
        return None
    start, earlier, later = parts
    recipe = recipe_of(sandbox, part_of(progress, 0, 0.1), earlier)
    tree = recipe.fit([recipe.grow([earlier], part_of(progress, 0.1, 0.8))[0].root], [earlier])
    path = recipe.path(tree)
    errors = PathErrors.of_tree(tree, path, later, judging_of(data))
    return LaterTrial(start, path, errors, tree.predictions[0])
