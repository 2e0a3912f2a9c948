"""A tree is made of frozen nodes and splits. `FlatTree` lays the same tree out as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Indices, Mask

NodePath = tuple[int, ...]  # which branch to take at each level


class Origin(StrEnum):
    """The origin says who chose a split. Right size keeps those made by hand, and the working explains its own."""

    GROWN = "grown"  # by the textbook's rule
    HAND = "hand"
    RIGHT_SIZE = "right size"
    C45 = "c45"


@dataclass(frozen=True, slots=True)
class Cuts:
    """Hold the cuts on an ordered feature. A draft has them in the order they were made, and a split ascending."""

    feature: int
    cuts: tuple[float, ...]
    blanks: bool = False  # blanks have a branch, the last
    blanks_join: int | None = None  # or they go with this block
    origin: Origin = field(default=Origin.GROWN, compare=False)

    @property
    def block_count(self) -> int:
        return len(self.cuts) + 1


@dataclass(frozen=True, slots=True)
class Groups:
    """Hold category codes, grouped and ordered. On the strip, values that are not named follow, a block each."""

    feature: int
    groups: tuple[tuple[int, ...], ...] = ()
    blanks: bool = False
    blanks_join: int | None = None
    origin: Origin = field(default=Origin.GROWN, compare=False)

    @property
    def block_count(self) -> int:
        return len(self.groups)


Split = Cuts | Groups


def branch_count(split: Split | None) -> int:
    if split is None:
        return 0
    return split.block_count + 1 if split.blanks else split.block_count


def blank_branch(split: Split) -> int | None:
    """Return the branch that a row takes if it has no value, or None if it takes no single branch."""
    return split.block_count if split.blanks else split.blanks_join


@dataclass(frozen=True, slots=True)
class Node:
    """A node is a leaf, or a split with a child for each branch. An edit makes new nodes and shares the others."""

    split: Split | None = None
    children: tuple["Node", ...] = ()
    drafts: tuple[Split, ...] = ()  # what has been tried here by hand, one for each feature

    def at(self, path: NodePath) -> "Node":
        node = self
        for branch in path:
            node = node.children[branch]
        return node

    def with_node(self, path: NodePath, node: "Node") -> "Node":
        if not path:
            return node
        children = list(self.children)
        children[path[0]] = children[path[0]].with_node(path[1:], node)
        return replace(self, children=tuple(children))

    def with_draft(self, draft: Split) -> "Node":
        return replace(self, drafts=(*(d for d in self.drafts if d.feature != draft.feature), draft))

    def with_split(self, split: Split) -> "Node":
        """Return this node split by hand, with bare leaves for children."""
        others = tuple(draft for draft in self.drafts if draft.feature != split.feature)
        return Node(replace(split, origin=Origin.HAND), (Node(),) * branch_count(split), others)

    def as_leaf(self) -> "Node":
        """Return this node without its branches. The split is kept as a draft, so that the strip still shows it."""
        draft = self.draft(self.split.feature) if self.split else None
        return Node(drafts=self.with_draft(draft).drafts) if draft else self

    def draft(self, feature: int) -> Split | None:
        """Return what a feature's strip shows here."""
        return next((split for split in (*self.drafts, self.split) if split and split.feature == feature), None)

    def splits_like(self, other: "Node") -> bool:
        """Tell whether the two are the same tree, whatever their drafts."""
        return self is other or (
            self.split == other.split and all(map(Node.splits_like, self.children, other.children))
        )

    def is_pruned_from(self, other: "Node") -> bool:
        return (
            self is other
            or not self.split
            or (self.split == other.split and all(map(Node.is_pruned_from, self.children, other.children)))
        )

    def made_by_hand(self) -> "Node":
        """Return the top of the tree: the splits that were made by hand, and any on the way to them."""
        if self.split is None:
            return self
        children = tuple(child.made_by_hand() for child in self.children)
        if self.split.origin is Origin.HAND or any(child.split for child in children):
            return Node(replace(self.split, origin=Origin.HAND), children, self.drafts)
        return Node(drafts=self.drafts)

    @property
    def is_from_right_size(self) -> bool:
        """Tell whether Right size grew this tree, or what is directly beneath the splits that were made by hand."""
        if self.split is not None and self.split.origin is Origin.HAND:
            return any(child.is_from_right_size for child in self.children)
        return self.split is not None and self.split.origin is Origin.RIGHT_SIZE

    @property
    def is_from_c45(self) -> bool:
        return self.split is not None and self.split.origin is Origin.C45

    @property
    def leaf_count(self) -> int:
        return sum(child.leaf_count for child in self.children) or 1

    def walk(self) -> Iterator[tuple[NodePath, "Node"]]:
        """Yield every node with its path, parents first."""
        pending: list[tuple[NodePath, Node]] = [((), self)]
        while pending:
            path, node = pending.pop()
            yield path, node
            pending.extend(reversed([((*path, i), child) for i, child in enumerate(node.children)]))

    def nearest(self, path: NodePath) -> NodePath:
        """Return as much of the path as exists."""
        node = self
        for depth, branch in enumerate(path):
            if branch >= len(node.children):
                return path[:depth]
            node = node.children[branch]
        return path

    def conditions(self, path: NodePath) -> tuple[tuple[Split, int], ...]:
        """Return the split and the branch taken at each level on the way to a node."""
        node, conditions = self, []
        for branch in path:
            assert node.split is not None
            conditions.append((node.split, branch))
            node = node.children[branch]
        return tuple(conditions)


class FlatTree:
    """The nodes are numbered level by level, so that a node's children, and a level's nodes, are neighbours.

    Several trees can lie side by side, as the folds of cross-validation do. Their roots are then the first level.
    """

    def __init__(self, *roots: Node) -> None:
        self.nodes, self.levels = list(roots), [slice(0, len(roots))]
        while below := [child for node in self.nodes[self.levels[-1]] for child in node.children]:
            self.levels.append(slice(len(self.nodes), len(self.nodes) + len(below)))
            self.nodes += below
        self.branches: Indices = np.array([len(node.children) for node in self.nodes], dtype=np.intp)
        self.first_child: Indices = self.branches.cumsum() - self.branches + len(roots)
        own_parents = np.arange(len(roots))  # a root is its own parent
        self.parents: Indices = np.append(own_parents, np.arange(len(self.nodes)).repeat(self.branches))

    def __len__(self) -> int:
        return len(self.nodes)

    @property
    def roots(self) -> Indices:
        """Return the root of each node's tree."""
        roots = np.arange(len(self))
        for level in self.levels[1:]:
            roots[level] = roots[self.parents[level]]
        return roots

    def children(self, node: int) -> range:
        return range(self.first_child[node], self.first_child[node] + self.branches[node])

    def number(self, path: NodePath) -> int:
        node = 0
        for branch in path:
            node = int(self.first_child[node]) + branch
        return node

    def path(self, node: int) -> NodePath:
        branches = []
        while node:
            branches.append(node - int(self.first_child[self.parents[node]]))
            node = int(self.parents[node])
        return tuple(branches[::-1])

    def below(self, node: int) -> Indices:
        """Return the node and all under it."""
        start, stop, parts = node, node + 1, []
        while start < stop:
            parts.append(np.arange(start, stop))
            start, stop = int(self.first_child[start]), int(self.first_child[stop - 1] + self.branches[stop - 1])
        return np.concatenate(parts)

    def depth_first(self) -> list[int]:
        """Return every node, in the order of an outline."""
        order, pending = [], [0]
        while pending:
            order.append(pending.pop())
            pending += reversed(self.children(order[-1]))
        return order

    def pruned(self, cut_back: Mask) -> Node:
        """Return the tree with these nodes as leaves."""
        firsts, is_cut = self.first_child.tolist(), cut_back.tolist()

        def kept(number: int) -> Node:
            node = self.nodes[number]
            if is_cut[number] or not node.split:
                return Node(drafts=node.drafts) if node.split else node
            children = map(kept, range(firsts[number], firsts[number] + len(node.children)))
            return Node(node.split, tuple(children), node.drafts)

        return kept(0)
