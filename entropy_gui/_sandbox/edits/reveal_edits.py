"""Reveal hidden answers a step at a time: the working of a strip with a cut, and in a lecture the levels of a tree."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.edits.cut_edits import reveal
from entropy_gui._sandbox.state import Revealed, Sandbox, Stage
from entropy_gui._scoring.trees.tree import Node, NodePath

_SINGLE_LEVELS = 3  # those below are revealed together
_SHOWING_THE_TREE = (Stage.TREE, Stage.PLANE)


def is_divided(analysis: Analysis) -> bool:
    """Tell whether the strip has more than one block. If not, its impurity is the only answer there is to reveal."""
    return len(analysis.scored.parts) > 1


def _has_steps(sandbox: Sandbox, stage: Stage) -> bool:
    return stage is Stage.STRIP and is_divided(Analysis(sandbox))


def is_partly_revealed(sandbox: Sandbox, stage: Stage) -> bool:
    if stage in _SHOWING_THE_TREE:
        return sandbox.hidden and sandbox.revealed_levels > 0
    return sandbox.hidden and sandbox.revealed > Revealed.NOTHING and stage is Stage.STRIP


def toggle_hiding(sandbox: Sandbox) -> Sandbox:
    return reveal(sandbox) if sandbox.hidden else replace(sandbox, hidden=True, revealed=Revealed.NOTHING)


def with_tree_concealed(sandbox: Sandbox) -> Sandbox:
    """Cut the tree back to the levels that have been revealed, and the way to the current node."""

    def visible(node: Node, path: NodePath) -> Node:
        leads_on = len(path) < len(sandbox.path) and sandbox.path[: len(path)] == path
        if node.split is None or not (leads_on or len(path) < sandbox.revealed_levels):
            return Node()
        return replace(node, children=tuple(visible(child, (*path, i)) for i, child in enumerate(node.children)))

    return sandbox.with_root(visible(sandbox.root, ()))


def _single_levels(sandbox: Sandbox) -> int:
    """Count the levels that are revealed one by one. The last level comes with all the other answers."""
    level, count = [sandbox.root], 0
    while count < _SINGLE_LEVELS and (level := [child for node in level for child in node.children if child.split]):
        count += 1
    return count


def reveal_more(sandbox: Sandbox, stage: Stage, by_levels: bool = False) -> Sandbox:
    """Reveal one more step. With `by_levels`, the tree is itself an answer."""
    if by_levels and stage in _SHOWING_THE_TREE and sandbox.revealed_levels < _single_levels(sandbox):
        return replace(sandbox, revealed_levels=sandbox.revealed_levels + 1)
    if not _has_steps(sandbox, stage) or sandbox.revealed is Revealed.SCORE:
        return reveal(sandbox)
    return replace(sandbox, revealed=Revealed(sandbox.revealed + 1))


def reveal_less(sandbox: Sandbox, stage: Stage, by_levels: bool = False) -> Sandbox:
    if stage in _SHOWING_THE_TREE:
        levels = sandbox.revealed_levels - 1 if sandbox.hidden else _single_levels(sandbox)
        return replace(sandbox, hidden=True, revealed_levels=max(levels, 0) if by_levels else 0)
    last = sandbox.revealed - 1 if sandbox.hidden else Revealed.SCORE
    return replace(sandbox, hidden=True, revealed=Revealed(max(last, 0) if _has_steps(sandbox, stage) else 0))
