"""Choose the marks to pour through a tree: all of a small table's, or a sample of a large one's."""

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._scoring.arrays import Floats, Indices

MAX_MARKS = 150


class PouredMarks(Frozen, eq=False):
    """Each array has an entry for each mark, in the order of pouring."""

    rows: Indices
    nodes: Indices  # where the mark comes to rest
    weights: Floats  # below 1 for each part of a shared blank
    is_sample: bool


def marks_to_pour(tree: TreeStats) -> PouredMarks:
    """Return the training rows as marks. A row that counts several cases is as many marks."""
    ends = tree.fitted.ends
    rows, nodes, weights = ends.sample.rows, ends.nodes, ends.sample.each_weight
    are_cases = tree.data.counted and not tree.fitted.shares_rows
    count = weights.sum() if are_cases else len(rows)
    if count > MAX_MARKS or (tree.data.counted and weights.sum() > MAX_MARKS):
        random = np.random.default_rng(0)
        if ends.sample.weights is None:
            chosen = random.choice(len(rows), MAX_MARKS, replace=False)
        else:
            chosen = random.choice(len(rows), MAX_MARKS, p=weights / weights.sum())
        return PouredMarks(rows[chosen], nodes[chosen], np.ones(MAX_MARKS), is_sample=True)
    order = np.argsort(rows, kind="stable")
    if are_cases:
        order = order.repeat(weights[order].round().astype(np.intp))
        return PouredMarks(rows[order], nodes[order], np.ones(len(order)), is_sample=False)
    return PouredMarks(rows[order], nodes[order], weights[order], is_sample=False)
