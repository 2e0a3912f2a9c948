"""Choose the two features that the plane shows."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.dependencies import settings
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.trees.tree import Node

MAX_CATEGORIES = 8  # on an axis

Pair = tuple[int, int]  # the horizontal feature and the vertical one


def can_be_axis(data: Dataset, feature: int) -> bool:
    column = data.table.columns[feature]
    return column.ordered or 0 < len(column.labels) <= MAX_CATEGORIES


def axis_features(data: Dataset) -> list[int]:
    return [feature for feature in data.features if can_be_axis(data, feature)]


def _ordered_features(data: Dataset) -> list[int]:
    return [feature for feature in data.features if data.table.columns[feature].ordered]


def has_plane(data: Dataset) -> bool:
    """Tell whether the plane is offered. It needs two ordered features, or a table that it can show whole."""
    return len(_ordered_features(data)) >= 2 or len(data.features) == len(axis_features(data)) == 2


def _asked_first(root: Node, features: set[int]) -> list[int]:
    """Return the first two of these features that the tree asks about, from the root down."""
    found: dict[int, None] = {}
    level = [root]
    while level and len(found) < 2:
        found |= {node.split.feature: None for node in level if node.split and node.split.feature in features}
        level = [child for node in level for child in node.children]
    return list(found)[:2]


@slow_result(depends_on=(settings,))
def _by_rank(sandbox: Sandbox, progress: Progress) -> list[int]:
    """List the features by their rank at the root, so that the axes hold still from node to node."""
    return [score.feature for score in ranking_of(replace(sandbox, path=()), progress)]


def plane_features(sandbox: Sandbox, against: int | None) -> Pair | None:
    """Return the plane's axes: the current feature and `against`.

    If either cannot be an axis, a feature that the tree uses takes its place, or else the best one.
    """
    data = dataset_of(sandbox)
    ordered, possible = _ordered_features(data), axis_features(data)
    if len(possible) < 2:
        return None
    usual = set(ordered if len(ordered) >= 2 else possible)  # numbers are preferred to categories
    y = against if against in possible else None
    x = sandbox.feature if sandbox.feature != y and sandbox.feature in (usual if y is None else possible) else None
    if x is not None and y is not None:
        return x, y
    order = dict.fromkeys(_asked_first(sandbox.whole_tree, usual) + _by_rank(sandbox))
    spare = (feature for feature in order if feature in usual and feature not in (x, y))
    return next(spare) if x is None else x, next(spare) if y is None else y
