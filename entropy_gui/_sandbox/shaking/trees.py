"""Shake the tree: grow it again on each resample, and count how often its root and its first splits recur."""

from collections.abc import Iterator, Sequence

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.node_data import ranking_of, rows_reaching
from entropy_gui._sandbox.analysis.shakes import regrown_trees
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES, instalments
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats, is_blank
from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.questions import Questions
from entropy_gui._scoring.trees.tree import Node

_GLANCE = 200  # rows of a branch, by which it is recognised in another tree
_MAX_BRANCHES = 12


class Recurrence(Frozen):
    """Say how often a split just below the root recurs, among the trees that have the same root feature."""

    branch: int
    feature: int
    share: float


class ShakenTrees(Frozen, eq=False):
    """Hold the user's own tree and those that resamples give in its place."""

    own: FittedTree
    trees: Sequence[FittedTree]
    bootstrap: Bootstrap
    root_shares: dict[int | None, float]  # of the trees, by their root's feature; None is for a tree with no split
    first_splits: Sequence[Recurrence]
    tied_feature: int | None  # one that scores as well as the root's on the user's own rows
    is_complete: bool

    @property
    def root_feature(self) -> int | None:
        return feature_of(self.own.flat.nodes[0])

    @property
    def root_share(self) -> float:
        return self.root_shares.get(self.root_feature, 0.0)


def feature_of(node: Node) -> int | None:
    """Return the feature that a node asks about, or None for a leaf."""
    return node.split.feature if node.split else None


def _values_in_branch(sandbox: Sandbox, branch: int) -> Floats:
    """Return the root feature's values for some of the rows that take one of the root's branches."""
    data, split = dataset_of(sandbox), sandbox.root.split
    assert split is not None
    rows = rows_reaching(data, ((split, branch),), sandbox.blanks).rows
    values = data.values(split.feature).take(rows[:: len(rows) // _GLANCE + 1])
    return np.where(is_blank(values), np.nan, values)


def _feature_below(root: Node, values: Floats) -> int | None:
    """Return the feature that is asked about next, in the branch that most of these values take."""
    branches = Questions([root.split]).branches(np.zeros(len(values), dtype=np.intp), values)
    taken = branches[branches >= 0]
    return feature_of(root.children[np.bincount(taken).argmax()]) if len(taken) else None


def _tied_feature(sandbox: Sandbox, progress: Progress) -> int | None:
    """Return a feature that lost the root only by standing further right. It will lose most shakes in the same way."""
    split = sandbox.root.split
    ranking = [each for each in ranking_of(replace(sandbox, path=()), progress) if not each.identifier]
    if split is None or len(ranking) < 2 or ranking[0].feature != split.feature:
        return None
    return ranking[1].feature if ranking[0].value - ranking[1].value <= ranking[0].scored.tie else None


def shaken_trees(sandbox: Sandbox, progress: Progress = unwatched) -> Iterator[ShakenTrees]:
    """Yield the resampled trees, more of them each time. The sandbox's own tree must have a split."""
    own, series = tree_stats_of(sandbox).fitted, regrown_trees(sandbox)
    below = enumerate(sandbox.root.children[:_MAX_BRANCHES])
    features = {branch: child.split.feature for branch, child in below if child.split}
    values = {branch: _values_in_branch(sandbox, branch) for branch in features}
    tied = _tied_feature(sandbox, part_of(progress, 0, 0))
    recurring, counted = dict.fromkeys(features, 0), 0
    for count in instalments(len(series), MAX_SHAKES):
        trees = series.first(count, part_of(progress, 0, count / MAX_SHAKES))
        roots = [tree.flat.nodes[0] for tree in trees]
        for root in roots[counted:]:
            if feature_of(root) == feature_of(sandbox.root):
                for branch, feature in features.items():
                    recurring[branch] += _feature_below(root, values[branch]) == feature
        counted, asked = count, [feature_of(root) for root in roots]
        alike = asked.count(feature_of(sandbox.root))
        first = [Recurrence(branch, features[branch], recurring[branch] / alike) for branch in features if alike]
        shares = {feature: asked.count(feature) / count for feature in dict.fromkeys(asked)}
        yield ShakenTrees(own, trees, series.bootstrap, shares, first, tied, count == MAX_SHAKES)
