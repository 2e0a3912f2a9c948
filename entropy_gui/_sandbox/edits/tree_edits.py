"""Building the tree: splitting, entering, pruning and growing."""

from dataclasses import replace

import numpy as np

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.analysis.routing import ByClass, divide
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.state import Cuts, Groups, Holdout, Node, NodePath, Sandbox, Split
from entropy_gui._scoring.groups import CategoryCounts
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.scores import Score

MOST_BRANCHES = 1_000  # of a split made by hand
MOST_NODES = 50_000
DEEPEST = 100


def split_here(sandbox: Sandbox) -> Sandbox:
    analysis = Analysis(sandbox)
    if analysis.block_count < 2:
        advice = _("Add a cut first.") if analysis.line and analysis.line.separates else _("Choose another feature.")
        raise UserError(_("A split needs two blocks or more."), advice)
    if analysis.block_count > MOST_BRANCHES or len(sandbox.path) >= DEEPEST:
        raise UserError(
            _(
                "A split can have {branches} branches, and a tree {levels} levels.",
                branches=MOST_BRANCHES,
                levels=DEEPEST,
            ),
            _("Group the values, or choose another feature."),
        )
    if analysis.is_branching:
        return sandbox
    selected = sorted(analysis.cuts).index(analysis.cuts[analysis.selected]) if analysis.selected is not None else 0
    late = sandbox.held_out_late and bool(sandbox.path)  # a new split of the root is a new tree
    return replace(sandbox.with_node(sandbox.node.with_split(analysis.split)), selected=selected, held_out_late=late)


def hold_out(sandbox: Sandbox, holdout: Holdout) -> Sandbox:
    """The tree stays. With the same seed, a smaller share is part of the old one, so the tree has not seen it."""
    old = sandbox.holdout
    late = sandbox.held_out_late or holdout.seed != old.seed or holdout.share > old.share
    return replace(sandbox, holdout=holdout, held_out_late=late and sandbox.root.split is not None)


def enter(sandbox: Sandbox, path: NodePath) -> Sandbox:
    """Go to a node. One that is split shows the feature that splits it."""
    split = sandbox.root.at(path).split
    return replace(sandbox, path=path, feature=split.feature if split else sandbox.feature, selected=0)


def prune(sandbox: Sandbox, path: NodePath) -> Sandbox:
    return sandbox.with_root(sandbox.root.with_node(path, replace(sandbox.root.at(path), split=None, children=())))


def best_split(node_data: NodeData, score: Score, progress: Progress = unwatched) -> Split | None:
    """Even at zero gain, which XOR needs. None if the rows are pure or no feature separates them."""
    if np.count_nonzero(node_data.counts) < 2:
        return None
    features = [feature for feature in node_data.data.features if not node_data.data.is_identifier(feature)]
    worth = next((w for w in node_data.worths(features, score, progress, flag_noise=False) if w.separates), None)
    if worth is None:
        return None
    if worth.cut is not None:
        return Cuts(worth.feature, (worth.cut,))
    profile = node_data.profile(worth.feature)
    if isinstance(profile, CategoryCounts):
        return Groups(worth.feature, tuple((code,) for code in profile.codes.tolist()))
    # Only rows with a blank differ in class: no gap is a boundary, and all tie.
    return Cuts(worth.feature, (float(profile.gaps_above(profile.distinct[:1]).cuts[0]),))


def grow(sandbox: Sandbox, depth: int | None, progress: Progress = unwatched) -> Sandbox:
    """Split leaves down to that depth, keeping what is built. With no depth, split every leaf once."""
    data = dataset_of(sandbox)
    nodes = sum(1 for _node in sandbox.root.walk())

    def grown(node: Node, rows: ByClass, level: int, progress: Progress) -> Node:
        nonlocal nodes
        if level >= min(DEEPEST if depth is None else depth, DEEPEST):
            return node
        if node.split is None:
            own_share = 1 if depth is None else 1 / min(depth - level, 10)
            split = best_split(NodeData(data, rows), sandbox.score, part_of(progress, 0, own_share))
            if split is None:
                return node
            node, progress = node.with_split(split), part_of(progress, own_share, 1)
            nodes += len(node.children)
            if nodes > MOST_NODES:
                raise UserError(
                    _("The tree would have more than {most} nodes.", most=MOST_NODES), _("Grow it less deep.")
                )
            if depth is None or level + 1 == depth:
                return node
        assert node.split is not None
        parts = divide(node.split, data.column(node.split.feature), rows)
        done = np.cumsum([0, *(sum(map(len, part)) for part in parts)]) / max(1, sum(map(len, rows)))
        children = [
            grown(child, part, level + 1, part_of(progress, done[i], done[i + 1]))
            for i, (child, part) in enumerate(zip(node.children, parts, strict=True))
        ]
        return replace(node, children=tuple(children))

    result = sandbox.with_root(grown(sandbox.root, data.training, 0, progress))
    result = replace(result, held_out_late=sandbox.held_out_late and sandbox.root.split is not None)
    return enter(result, result.path) if sandbox.node.split is None else result


def regrow(sandbox: Sandbox, progress: Progress = unwatched) -> Sandbox:
    """A new tree as deep as this one."""
    return grow(prune(sandbox, ()), max(len(path) for path, _node in sandbox.root.walk()), progress)
