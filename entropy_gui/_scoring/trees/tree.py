"""A tree's splits and nodes, as frozen values, and the same tree as arrays."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from entropy_gui._scoring.arrays import Indices, Mask

NodePath = tuple[int, ...]  # which branch to take at each level


@dataclass(frozen=True, slots=True)
class Cuts:
    """The cuts on an ordered feature. A draft has them in the order they were made, and a node's split ascending."""

    feature: int
    cuts: tuple[float, ...]
    blanks: bool = False  # blanks have a branch, the last

    @property
    def block_count(self) -> int:
        return len(self.cuts) + 1


@dataclass(frozen=True, slots=True)
class Groups:
    """Category codes, grouped and ordered. On the strip, values that it does not name follow, one block each."""

    feature: int
    groups: tuple[tuple[int, ...], ...] = ()
    blanks: bool = False

    @property
    def block_count(self) -> int:
        return len(self.groups)


Split = Cuts | Groups


def branch_count(split: Split | None) -> int:
    return 0 if split is None else split.block_count + split.blanks


@dataclass(frozen=True, slots=True)
class Node:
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
        others = tuple(draft for draft in self.drafts if draft.feature != split.feature)
        return Node(split, (Node(),) * branch_count(split), others)

    def as_leaf(self) -> "Node":
        """Its split is kept as a draft, so that the strip still shows it."""
        draft = self.draft(self.split.feature) if self.split else None
        return Node(drafts=self.with_draft(draft).drafts) if draft else self

    def draft(self, feature: int) -> Split | None:
        """What a feature's strip shows here."""
        return next((split for split in (*self.drafts, self.split) if split and split.feature == feature), None)

    def splits_like(self, other: "Node") -> bool:
        """Whether the two are the same tree, whatever their drafts."""
        return self is other or (
            self.split == other.split and all(map(Node.splits_like, self.children, other.children))
        )

    def is_pruned_from(self, other: "Node") -> bool:
        return (
            self is other
            or not self.split
            or (self.split == other.split and all(map(Node.is_pruned_from, self.children, other.children)))
        )

    def walk(self) -> Iterator[tuple[NodePath, "Node"]]:
        """Every node, parents first."""
        pending: list[tuple[NodePath, Node]] = [((), self)]
        while pending:
            path, node = pending.pop()
            yield path, node
            pending.extend(reversed([((*path, i), child) for i, child in enumerate(node.children)]))

    def nearest(self, path: NodePath) -> NodePath:
        """As much of the path as exists."""
        node = self
        for depth, branch in enumerate(path):
            if branch >= len(node.children):
                return path[:depth]
            node = node.children[branch]
        return path

    def conditions(self, path: NodePath) -> tuple[tuple[Split, int], ...]:
        """The split and the branch taken at each level on the way to a node."""
        node, conditions = self, []
        for branch in path:
            assert node.split is not None
            conditions.append((node.split, branch))
            node = node.children[branch]
        return tuple(conditions)


class FlatTree:
    """Nodes numbered level by level from the root, so that a node's children, and a level's nodes, are neighbours."""

    def __init__(self, root: Node) -> None:
        self.nodes, self.levels = [root], [slice(0, 1)]
        while below := [child for node in self.nodes[self.levels[-1]] for child in node.children]:
            self.levels.append(slice(len(self.nodes), len(self.nodes) + len(below)))
            self.nodes += below
        self.branches: Indices = np.array([len(node.children) for node in self.nodes], dtype=np.intp)
        self.first_child: Indices = self.branches.cumsum() - self.branches + 1
        self.parents: Indices = np.append(0, np.arange(len(self.nodes)).repeat(self.branches))  # the root's is itself

    def __len__(self) -> int:
        return len(self.nodes)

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
        """The node and all under it."""
        start, stop, parts = node, node + 1, []
        while start < stop:
            parts.append(np.arange(start, stop))
            start, stop = int(self.first_child[start]), int(self.first_child[stop - 1] + self.branches[stop - 1])
        return np.concatenate(parts)

    def depth_first(self) -> list[int]:
        """Every node, in the order of an outline."""
        order, pending = [], [0]
        while pending:
            order.append(pending.pop())
            pending += reversed(self.children(order[-1]))
        return order

    def pruned(self, cut_back: Mask) -> Node:
        """The tree with these nodes as leaves."""
        firsts, is_cut = self.first_child.tolist(), cut_back.tolist()

        def kept(number: int) -> Node:
            node = self.nodes[number]
            if is_cut[number] or not node.split:
                return Node(drafts=node.drafts) if node.split else node
            children = map(kept, range(firsts[number], firsts[number] + len(node.children)))
            return Node(node.split, tuple(children), node.drafts)

        return kept(0)
