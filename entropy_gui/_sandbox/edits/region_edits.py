"""Edit the tree in the plane: move a border, split a region, and grow on its two features alone."""

import math

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.decision_list import Condition
from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.analysis.regions import Span, rows_at, top_path
from entropy_gui._sandbox.analysis.tree_size import grower_on
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits import cut_edits, tree_edits
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST, MAX_NODES
from entropy_gui._scoring.trees.tree import Cuts, Node, NodePath


def _cuts_at(sandbox: Sandbox, path: NodePath) -> Cuts:
    split = sandbox.root.at(path).split
    assert isinstance(split, Cuts)
    return split


def border_range(sandbox: Sandbox, path: NodePath, cut: int) -> Span:
    """Return where a cut may move: strictly inside its node's region, and between the node's other cuts."""
    own = _cuts_at(sandbox, path)
    edges = (-math.inf, *own.cuts, math.inf)
    room = Condition(edges[cut], edges[cut + 2])
    for split, branch in sandbox.root.conditions(path):
        if split.feature == own.feature:
            room &= Condition.of(split, branch)
    return room.low, room.high


def move_border(sandbox: Sandbox, path: NodePath, cut: int, to: float) -> Sandbox:
    """Move a cut and keep the tree below it. A place outside the border's range changes nothing."""
    node, split, (low, high) = sandbox.root.at(path), _cuts_at(sandbox, path), border_range(sandbox, path, cut)
    if to == split.cuts[cut] or not low < to < high:
        return sandbox
    moved = replace(split, cuts=(*split.cuts[:cut], to, *split.cuts[cut + 1 :]))
    return sandbox.with_root(sandbox.root.with_node(path, replace(node.with_split(moved), children=node.children)))


def gap_middle(sandbox: Sandbox, path: NodePath, feature: int, value: float, step: int = 0) -> float | None:
    """Return the midpoint of the gap that holds a value, or of the next (+1) or previous (−1) gap."""
    values = dataset_of(sandbox).values(feature).take(rows_at(sandbox, path)[0].rows)

    def below(limit: float) -> float:
        return float(np.max(values, where=values <= limit, initial=-math.inf))

    def above(limit: float) -> float:
        return float(np.min(values, where=values > limit, initial=math.inf))

    if step:
        value = above(value) if step > 0 else math.nextafter(below(value), -math.inf)
    low, high = below(value), above(value)
    return midpoint(low, high) if math.isfinite(low) and math.isfinite(high) else None


def step_border(sandbox: Sandbox, path: NodePath, cut: int, direction: int) -> Sandbox:
    split = _cuts_at(sandbox, path)
    to = gap_middle(sandbox, path, split.feature, split.cuts[cut], direction)
    return sandbox if to is None else move_border(sandbox, path, cut, to)


def split_by_hand(sandbox: Sandbox, path: NodePath, feature: int, at: float | None) -> Sandbox:
    """Split a leaf at a value or, with None, as the strip would show the feature there."""
    there = replace(sandbox, path=path, feature=feature, selected=0)
    there = there if at is None else cut_edits.set_cuts(there, [at])
    return replace(tree_edits.split_here(there), feature=sandbox.feature)


def _grown(sandbox: Sandbox, pair: Pair, path: NodePath, depth: int, progress: Progress) -> tuple[Sandbox, str]:
    grower = grower_on(sandbox, pair)
    leaf = Node(drafts=sandbox.root.at(path).drafts)
    grown = grower.grow(leaf, rows_at(sandbox, path)[0], min(depth, DEEPEST - len(path)), progress)
    if grown.root.split is None:
        return sandbox, _("Nothing to split: these rows are all alike, too few, or cannot be separated in this plane.")
    changed = tree_edits.with_branches(sandbox, path, grown.root)
    if grown.limit or sum(1 for _node in changed.root.walk()) > MAX_NODES:
        raise UserError(_("A tree can have {most} nodes.", most=MAX_NODES), _("Grow it less deep."))
    return changed, ""


def split_region(sandbox: Sandbox, pair: Pair, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Give the current leaf the best split on either feature."""
    return _grown(sandbox, pair, sandbox.path, 1, progress)


def grow_in_plane(sandbox: Sandbox, pair: Pair, depth: int, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Grow a new tree on the plane's two features alone, for the rows that the plane shows."""
    return _grown(sandbox, pair, top_path(sandbox, pair), depth, progress)
