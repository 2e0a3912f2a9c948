"""Everything that the user has decided, as small frozen values. All numbers are derived from these."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from entropy_gui._sandbox.data.table import Table
from entropy_gui._scoring.scores import Score

NodePath = tuple[int, ...]  # which branch to take at each level of the tree


@dataclass(frozen=True)
class Cuts:
    """The cuts on an ordered feature, in the order they were made, so that each keeps its index while it moves."""

    feature: int
    cuts: tuple[float, ...]


@dataclass(frozen=True)
class Groups:
    """Category codes, grouped and ordered. On the strip, values that it does not name follow, one block each."""

    feature: int
    groups: tuple[tuple[int, ...], ...] = ()


Split = Cuts | Groups


def branch_count(split: Split) -> int:
    return len(split.cuts) + 1 if isinstance(split, Cuts) else len(split.groups)


@dataclass(frozen=True)
class Node:
    split: Split | None = None
    children: tuple["Node", ...] = ()
    drafts: tuple[Split, ...] = ()  # what each feature's strip shows at this node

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
        return replace(self.with_draft(split), split=split, children=(Node(),) * branch_count(split))

    def draft(self, feature: int) -> Split | None:
        return next((draft for draft in self.drafts if draft.feature == feature), None)

    def splits_like(self, other: "Node") -> bool:
        """Whether the two are the same tree, whatever their drafts."""
        return self is other or (
            self.split == other.split and all(map(Node.splits_like, self.children, other.children))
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


@dataclass(frozen=True)
class Edits:
    """What-ifs laid over the table. Rows keep their numbers: added ones follow the last, removed ones are skipped."""

    cells: tuple[tuple[int, int, float], ...] = ()  # column, row, and the value or category code
    added: int = 0
    removed: tuple[int, ...] = ()

    @property
    def rows(self) -> set[int]:
        return {row for _column, row, _value in self.cells} | set(self.removed)


@dataclass(frozen=True)
class Target:
    column: int
    quantiles: int = 0  # an ordered column is cut into this many classes; 0 makes each value a class
    swapped: bool = False  # cross and circle change places


@dataclass(frozen=True)
class Holdout:
    share: float = 0.0
    seed: int = 1


@dataclass(frozen=True)
class Lab:
    """The entropy lab's bag and prediction, as whole-number weights."""

    counts: tuple[int, ...] = (5, 5)
    names: tuple[str, ...] = ()  # empty for the plain marks
    prediction: tuple[float, ...] = ()  # shares; empty while it is switched off
    label: int = 0  # the true class for the log loss
    nats: bool = False
    built_in: bool = False  # its names are an example's, and so messages of the catalog


@dataclass(frozen=True)
class Sandbox:
    table: Table
    target: Target
    feature: int
    edits: Edits = Edits()
    score: Score = Score.GAIN
    holdout: Holdout = Holdout()
    root: Node = Node()
    path: NodePath = ()
    selected: int = 0  # which of the feature's cuts the keys move and the curve is for
    lab: Lab = Lab()
    hidden: bool = False  # answers are concealed
    held_out_late: bool = False  # after the root was split

    @property
    def node(self) -> Node:
        return self.root.at(self.path)

    @property
    def tree_saw_test_rows(self) -> bool:
        return self.held_out_late and self.holdout.share > 0 and self.root.split is not None

    def with_node(self, node: Node) -> "Sandbox":
        return replace(self, root=self.root.with_node(self.path, node))

    def with_root(self, root: Node) -> "Sandbox":
        return replace(self, root=root, path=root.nearest(self.path))


class Stage(StrEnum):
    STRIP = "strip"
    TREE = "tree"
    LAB = "lab"


@dataclass(frozen=True)
class View:
    """How the sandbox is looked at. Saved with it, but no step of undo."""

    stage: Stage = Stage.STRIP
    tree_below: bool = False  # the tree, not the table, is under the strip
    even: bool = False  # distinct values are evenly spaced
    zoom: tuple[float, float] = (0.0, 1.0)  # the visible part of the strip
    sort_column: int | None = None  # of the table; None for the order of the file
    descending: bool = False
    selected_row: int | None = None  # the one row that runs down the tree
