"""The numbers of the tree, got by running every row through it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.routing import STAYS, ByClass, branches, counts_of, divide
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import value_text
from entropy_gui._sandbox.state import Node, NodePath, Split
from entropy_gui._scoring.impurity import Counts, entropy
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.scores import score_split


def sift(data: Dataset, root: Node, rows: ByClass) -> Iterator[tuple[NodePath, Node, ByClass]]:
    """Every node with the rows that reach it, parents first."""
    pending: list[tuple[NodePath, Node, ByClass]] = [((), root, rows)]
    while pending:
        path, node, here = pending.pop()
        yield path, node, here
        if node.split:
            parts = divide(node.split, data.column(node.split.feature), here)
            pending.extend(((*path, i), node.children[i], parts[i]) for i in reversed(range(len(parts))))


@dataclass(frozen=True, eq=False)
class NodeStats:
    """One node's rows."""

    split: Split | None
    branches: int
    counts: Counts
    held_out: Counts
    majority: int  # a node without rows takes its parent's

    @cached_property
    def entropy(self) -> float:
        return float(entropy(self.counts))


def accuracy(confusion: Counts) -> float | None:
    return float(np.trace(confusion) / confusion.sum()) if confusion.any() else None


class TreeStats:
    def __init__(self, data: Dataset, root: Node, progress: Progress = unwatched) -> None:
        self.data = data
        self.baskets: dict[NodePath, NodeStats] = {}
        total = sum(1 for _node in root.walk())
        both = zip(sift(data, root, data.training), sift(data, root, data.held_out), strict=True)
        for (path, node, rows), (_path, _node, held) in both:
            progress(len(self.baskets) / total)
            counts = counts_of(rows)
            majority = int(counts.argmax()) if counts.any() or not path else self.baskets[path[:-1]].majority
            self.baskets[path] = NodeStats(node.split, len(node.children), counts, counts_of(held), majority)
        classes = len(data.classes.names)
        # True class by predicted class. Rows that a node cannot route rest there, like those of a leaf.
        self.confusion, self.test_confusion = np.zeros((2, classes, classes), dtype=np.int64)
        resting = []
        for path, basket in self.baskets.items():
            below = [self.baskets[*path, i] for i in range(basket.branches)]
            resting.append(basket.counts - sum(child.counts for child in below))
            self.confusion[:, basket.majority] += resting[-1]
            self.test_confusion[:, basket.majority] += basket.held_out - sum(child.held_out for child in below)
        self.entropy_left = score_split(np.array(resting)).after
        self.leaves = [path for path, basket in self.baskets.items() if not basket.branches]
        self.depth = max(map(len, self.leaves))

    def rule(self, path: NodePath) -> str:
        """The rule on the branch that leads to a node."""
        split = self.baskets[path[:-1]].split
        return self.data.branch_text(split, path[-1]) if path and split else _("All rows")

    def conditions(self, path: NodePath) -> str:
        splits = (self.baskets[path[:depth]].split for depth in range(len(path)))
        return self.data.rules_text((split, branch) for split, branch in zip(splits, path, strict=True) if split)

    def verdict(self, path: NodePath) -> str:
        return self.data.classes.names[self.baskets[path].majority]

    def rules(self) -> list[str]:
        """One line for each leaf."""
        return [
            _(
                "If {conditions}, then {target} = {verdict} ({right} of {rows})",
                conditions=self.conditions(path),
                target=self.data.name_of(self.data.target.column),
                verdict=self.verdict(path),
                right=int(self.baskets[path].counts.max()),
                rows=int(self.baskets[path].counts.sum()),
            )
            for path in self.leaves
        ]

    def trace(self, values: Mapping[int, float]) -> tuple[NodePath, list[str]]:
        """Where a row ends up, and each decision on the way. `values` lacks the blank features."""
        path: NodePath = ()
        steps = []
        while split := self.baskets[path].split:
            column = self.data.column(split.feature)
            if split.feature not in values:
                steps.append(_("{name} is blank, so the row stays here.", name=column.name))
                break
            value = values[split.feature]
            text = value_text(column, value)
            branch = int(branches(split, column, np.array([value], dtype=column.values.dtype))[0])
            if branch == STAYS:
                steps.append(
                    _("{name} is {value}, which has no branch: the row stays here.", name=column.name, value=text)
                )
                break
            path = (*path, branch)
            steps.append(
                _("{name} is {value}: take the branch “{rule}”.", name=column.name, value=text, rule=self.rule(path))
            )
        steps.append(_("Its basket says {verdict}.", verdict=self.verdict(path)))
        return path, steps

    def features(self) -> list[int]:
        """The features that the tree asks about."""
        return sorted({basket.split.feature for basket in self.baskets.values() if basket.split})

    def values_of(self, row: int) -> dict[int, float]:
        columns = {feature: self.data.column(feature) for feature in self.features()}
        return {i: float(column.values[row]) for i, column in columns.items() if value_text(column, column.values[row])}
