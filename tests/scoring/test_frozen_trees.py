"""Our trees against those of scikit-learn 1.9.1, which are frozen in frozen_trees.json.

That file lists each node of scikit-learn's tree depth first, as feature, threshold and rows, and then its `ccp_alphas`.
No two splits tie in these tables, so its `random_state` makes no difference.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from entropy_gui._scoring.trees.pruning import WeakestLinkPath
from tests.scoring.helpers import Problem, scorer_for


class Case(NamedTuple):
    score: str
    classes: int
    depth: int
    minimum: int = 1
    weighted: bool = False


CASES = {
    "entropy": Case("gain", 2, 3),
    "gini, three classes, a minimum leaf size": Case("gini", 3, 4, minimum=25),
    "entropy, weights": Case("gain", 3, 3, weighted=True),
    "variance": Case("variance", 0, 4, minimum=10),
}


def table(case):
    random = np.random.RandomState(7)  # whose stream never changes
    cells = random.normal(size=(900, 5)).round(3)
    signal = cells[:, 0] + cells[:, 1] * cells[:, 2] + random.normal(size=900)
    outcomes = np.digitize(signal, [0.2, 1.2][: case.classes - 1]) if case.classes else signal
    return cells, outcomes, random.uniform(0.5, 2, 900) if case.weighted else None


@pytest.mark.parametrize("name", CASES)
def test_the_tree_and_its_pruning_path_are_those_of_scikit_learn(name):
    case, frozen = CASES[name], json.loads(Path(__file__).with_name("frozen_trees.json").read_text())[name]
    cells, outcomes, weights = table(case)
    scorer = scorer_for(case.score, case.classes, least=0 if case.minimum == 1 else case.minimum)
    tree = Problem(list(cells.T.copy()), outcomes, weights, scorer).fitted(case.depth)
    rows = tree.with_all_below(np.bincount(tree.ends.nodes, minlength=len(tree.flat)))
    nodes = [(tree.flat.nodes[node].split, rows[node]) for node in tree.flat.depth_first()]
    found = [[split.feature, pytest.approx(split.cuts[0]), n] if split else [None, None, n] for split, n in nodes]
    assert found == frozen["nodes"]
    assert WeakestLinkPath.of(tree).alphas == pytest.approx(frozen["alphas"])
