"""Put pruning into words: what would go, what went, and why a node was kept."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.data.formatting import measure_text, percent, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.trees.pruning import Decision
from entropy_gui._scoring.trees.tree import Node, NodePath

_LONGEST_BRANCH = 50  # characters, in a menu


def _branch(sandbox: Sandbox, path: NodePath) -> str:
    text = dataset_of(sandbox).branch_text(*sandbox.root.conditions(path)[-1], named=True)
    return text if len(text) <= _LONGEST_BRANCH else text[: _LONGEST_BRANCH - 1] + "…"


def prune_text(sandbox: Sandbox, path: NodePath) -> str:
    """Say what pruning at a node would remove."""
    node = sandbox.root.at(path)
    if node.split is None:
        return _("Prune")
    if not path:
        return _("Prune the whole tree away ({n} leaves)", n=node.leaf_count)
    return _("Prune the {n} leaves under “{branch}”", n=node.leaf_count, branch=_branch(sandbox, path))


def pruned_text(sandbox: Sandbox, path: NodePath) -> str:
    """Say what pruning at a node has removed. `sandbox` is the state before it."""
    leaves = sandbox.root.at(path).leaf_count
    if not path:
        return _("The whole tree ({n} leaves) is gone. Undo brings it back.", n=leaves)
    return _("The {n} leaves under “{branch}” are now one.", n=leaves, branch=_branch(sandbox, path))


def split_place(data: Dataset, root: Node, path: NodePath) -> str:
    """Name a split and its place in the tree."""
    split = root.at(path).split
    assert split is not None
    name = data.name_of(split.feature)
    if not path:
        return _("{name}, at the root", name=name)
    return _("{name}, under {branch}", name=name, branch=data.branch_text(*root.conditions(path)[-1], named=True))


def decision_place(whole: TreeStats, decision: Decision) -> str:
    return split_place(whole.data, whole.flat.nodes[0], whole.flat.path(decision.node))


def held_out_result(data: Dataset, error: float) -> str:
    """Say how many held-out rows are right, or give their squared error."""
    if data.measure:
        return measure_text(max(error, 0))
    total = data.held_out.weight
    right = round(total - error, 9) + 0.0
    return _(
        "{right} of {total} ({share})", right=weight_text(right), total=weight_text(total), share=percent(right / total)
    )


def decision_figures(data: Dataset, decision: Decision) -> str:
    leaf, split = (held_out_result(data, error) for error in (decision.error_as_leaf, decision.error_split))
    return _("as a leaf {leaf}, split {split}", leaf=leaf, split=split)


def decision_outcome(decision: Decision, before_growing: bool) -> str:
    if before_growing:
        return (
            _("The split does better: it is made.") if decision.keep else _("The split is no better: it is not made.")
        )
    return _("A leaf is no better: the split stays.") if decision.keep else _("A leaf does better: the split goes.")
