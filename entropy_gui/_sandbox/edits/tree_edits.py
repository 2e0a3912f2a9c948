"""Build the tree: split, enter a node, prune a branch and grow."""

from entropy_gui._errors import UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_size import grower_of
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST, MAX_NODES, Limit
from entropy_gui._scoring.trees.tree import FlatTree, Node, NodePath, Origin, branch_count

MAX_BRANCHES = 1_000  # of a split made by hand


def with_branches(sandbox: Sandbox, path: NodePath, node: Node) -> Sandbox:
    """Put a newly split node at a path. A new split of the root starts a tree that has seen no held-out row."""
    changed = sandbox.with_root(sandbox.root.with_node(path, node))
    return replace(changed, path=path, held_out_late=sandbox.held_out_late and bool(path))


def split_here(sandbox: Sandbox) -> Sandbox:
    """Make the blocks on the strip the branches of the current node."""
    analysis = Analysis(sandbox)
    if branch_count(analysis.split) < 2:
        advice = _("Add a cut first.") if analysis.line and analysis.line.separates else _("Choose another feature.")
        raise UserError(_("A split needs two blocks or more."), advice)
    if analysis.block_count > MAX_BRANCHES or len(sandbox.path) >= DEEPEST:
        raise UserError(
            _(
                "A split can have {branches} branches, and a tree {levels} levels.",
                branches=MAX_BRANCHES,
                levels=DEEPEST,
            ),
            _("Group the values, or choose another feature."),
        )
    if analysis.is_branching:
        return sandbox
    selected = sorted(analysis.cuts).index(analysis.cuts[analysis.selected]) if analysis.selected is not None else 0
    return replace(with_branches(sandbox, sandbox.path, sandbox.node.with_split(analysis.split)), selected=selected)


def enter(sandbox: Sandbox, path: NodePath) -> Sandbox:
    """Go to a node. One that is split shows the feature that splits it."""
    split = sandbox.root.at(path).split
    return replace(sandbox, path=path, feature=split.feature if split else sandbox.feature, selected=0)


def prune(sandbox: Sandbox, path: NodePath) -> Sandbox:
    """Remove the branches below a node. At the root that leaves no tree at all, not even one to regrow."""
    root = sandbox.root.with_node(path, sandbox.root.at(path).as_leaf())
    return sandbox.with_pruned(root) if path else sandbox.with_root(root)


def grow(sandbox: Sandbox, depth: int | None, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Split leaves down to that depth, or with no depth once, keeping what is built. A limit gets a note."""
    grower = grower_of(sandbox, part_of(progress, 0, 0.1))
    grown = grower.grow(sandbox.root, dataset_of(sandbox).training, depth, part_of(progress, 0.1, 1))
    return with_grown_tree(sandbox, grown.root), limit_note(grown.limit)


def with_grown_tree(sandbox: Sandbox, root: Node) -> Sandbox:
    """Put a grown tree in place. One that starts with a new split has seen no held-out row."""
    keeps_first_split = root.split is not None and root.split is sandbox.root.split
    is_by_hand = root.split is not None and root.split.origin is Origin.HAND
    result = replace(sandbox.with_root(root), held_out_late=sandbox.held_out_late and (keeps_first_split or is_by_hand))
    return enter(result, result.path) if sandbox.node.split is None else result


def limit_note(limit: Limit | None) -> str:
    if limit is Limit.DEPTH:
        return _("Growing stopped at the limit of {most} levels, with leaves still mixed.", most=DEEPEST)
    if limit is Limit.NODES:
        return _("Growing stopped early: one more level would pass the limit of {most} nodes.", most=MAX_NODES)
    return ""


def regrow(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Grow a new tree as deep as this one was grown."""
    return grow(prune(sandbox, ()), len(FlatTree(sandbox.whole_tree).levels) - 1, progress)
