"""Pick the parts of the state that a slow result can depend on.

Every field of `Sandbox` counts as a setting unless it is listed here as something else. A new setting therefore
invalidates the results with no change to any of them.
"""

from dataclasses import fields

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.trees.tree import Node, Split

_TREE_AND_PLACE = {"root", "unpruned", "pruned_by_bounds", "path", "feature", "selected"}
_CHANGES_NO_NUMBER = {"lab", "hidden", "revealed", "revealed_levels", "held_out_late", "target_guessed", "cache"}
_NOT_SETTINGS = _TREE_AND_PLACE | _CHANGES_NO_NUMBER


class Shape(Frozen, eq=False):
    """A shape stands for a tree in a key. It equals any other with the same splits, whatever their drafts."""

    root: Node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self.root.splits_like(other.root)


def settings(sandbox: Sandbox) -> dict[str, object]:
    """Return the table and every setting by which splits are scored and chosen."""
    found = {each.name: getattr(sandbox, each.name) for each in fields(sandbox) if each.name not in _NOT_SETTINGS}
    found["limits"] = replace(sandbox.limits, monotone=False)  # only the search for the best k cuts reads that
    found["dataset"] = dataset_of(sandbox)  # an example's names change with the language, though its sandbox does not
    return found


def routing_settings(sandbox: Sandbox) -> dict[str, object]:
    """Return the settings that decide where the rows end in a given tree, and what they add up to there.

    The limits only bind a search, and information gain and gain ratio add up the same sums.
    """
    return settings(sandbox) | {"limits": None, "score": scorer_of(sandbox).criterion}


def current_node(sandbox: Sandbox) -> tuple[tuple[Split, int], ...]:
    """Return the splits and branches that lead to the current node."""
    return sandbox.conditions


def current_tree(sandbox: Sandbox) -> Shape:
    """Return the splits of the tree as it stands."""
    return Shape(sandbox.root)


def whole_tree(sandbox: Sandbox) -> Shape:
    """Return the splits of the tree as it was before any pruning."""
    return Shape(sandbox.whole_tree)
