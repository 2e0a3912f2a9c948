"""Prune a tree of classes as C4.5 does, with no test rows.

A leaf that is wrong for 1 of its 2 training rows may well be wrong for most new ones. So each leaf is charged the
upper end of a confidence interval for its error rate, which is far above the rate where rows are few. That is
*pessimistic*. From the deepest split up, three choices are compared by these expected errors: the subtree as it is, a
leaf, and the largest branch raised in the node's place. The simpler one wins unless it is worse by more than 0.1.
"""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._scoring.arrays import BLANK_CODE, Floats, Values
from entropy_gui._scoring.measures.evidence import wilson_interval
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.routing import Columns, Visits, descend
from entropy_gui._scoring.trees.tree import FlatTree, Groups, Node, NodePath

CONFIDENCE = 0.25
_Z = 0.6744897501960817  # a quarter of a normal distribution lies above this
BOOK_Z = 0.69  # as Witten and Frank have it, from Quinlan's coarser table
MARGIN = 0.1  # expected errors, in favour of the simpler tree
_SMALL = 1e-6


def error_bound(errors: float, rows: float) -> float:
    """Return C4.5's upper bound on the error rate of a leaf.

    With no error it is exact: the rate at which so many rows are all right a quarter of the time. From one error on it
    is Wilson's, after half an error has been added for continuity. Shared blanks can give errors in between.
    """
    if errors < 1:
        faultless = 1 - math.pow(CONFIDENCE, 1 / rows)
        if errors <= 0:
            return faultless
        added_at_one = max(rows * error_bound(1, rows) - 1, 0.0)
        return faultless + errors * (1 + added_at_one - rows * faultless) / rows
    return 1.0 if errors + 0.5 >= rows else wilson_interval((errors + 0.5) / rows, rows, _Z)[1]


def book_bound(errors: float, rows: float) -> float:
    """Return the simpler bound that textbooks work by hand, which has no correction for continuity."""
    return wilson_interval(errors / rows, rows, BOOK_Z)[1]


class Estimate(Frozen, eq=False):
    """Hold the training rows and errors of some leaves, none of them empty."""

    rows: Floats
    errors: Floats

    @classmethod
    def of(cls, tree: FittedTree) -> "Estimate":
        """Count every place where rows end. Those that stay at a split get that node's answer."""
        ends = np.flatnonzero(tree.resting.sum(axis=1) > 0)
        rows = tree.resting[ends].sum(axis=1)
        return cls(rows, np.maximum(rows - tree.resting[ends, tree.predictions[ends].argmax(axis=1)], 0.0))

    @property
    def bounds(self) -> Floats:
        return np.array(list(map(error_bound, self.errors.tolist(), self.rows.tolist())))

    @property
    def expected_errors(self) -> float:
        return float(self.rows @ self.bounds)

    @property
    def book_rate(self) -> float:
        """Return the leaves' bounds as the textbooks have them, averaged over the rows."""
        return float(np.average(list(map(book_bound, self.errors.tolist(), self.rows.tolist())), weights=self.rows))


class Verdict(Enum):
    COLLAPSE = auto()  # the subtree removes no training error, whatever the bounds say
    LEAF = auto()
    RAISE = auto()
    KEEP = auto()


class BoundDecision(Frozen, eq=False):
    path: NodePath
    before: Node  # the whole tree
    after: Node
    leaf: Estimate
    subtree: Estimate
    raised: Estimate | None  # None where the largest branch is a leaf, so that raising it is the same as a leaf
    verdict: Verdict


@dataclass(eq=False)
class PessimisticPruner:
    """Prune a tree and record each decision. `root` is the tree as the decisions so far have left it."""

    root: Node
    columns: Columns
    outcomes: Values
    scorer: Scorer
    progress: Progress = unwatched
    decisions: list[BoundDecision] = field(default_factory=list)

    def prune(self, sample: Sample) -> Node:
        """Return the pruned tree. `sample` is the training rows."""
        self._splits = sum(node.split is not None for _path, node in self.root.walk())
        self._collapse((), sample)
        self._prune((), sample)
        return self.root

    def _estimate(self, node: Node, sample: Sample) -> Estimate:
        return Estimate.of(
            FittedTree.of(FlatTree(node), self.columns, self.outcomes, Visits.at_root(sample), self.scorer)
        )

    def _branches(self, node: Node, sample: Sample) -> list[Sample]:
        below = descend([node.split], self.columns, Visits.at_root(sample), self.scorer.blanks).below
        return [below.where(below.nodes == branch).sample for branch in range(len(node.children))]

    def _widened(self, node: Node, sample: Sample) -> Node:
        """Give a branch that is raised a leaf for each category that only its new rows have."""
        if node.split is None or not len(sample):
            return node
        if isinstance(split := node.split, Groups):
            present = set(np.unique(self.columns(split.feature).take(sample.rows)).tolist())
            new = sorted(present.difference([BLANK_CODE], *split.groups))
            count = split.block_count
            children = (*node.children[:count], *(Node() for _code in new), *node.children[count:])
            node = Node(replace(split, groups=(*split.groups, *((code,) for code in new))), children, node.drafts)
        return replace(node, children=tuple(map(self._widened, node.children, self._branches(node, sample))))

    def _decide(
        self, path: NodePath, new: Node, leaf: Estimate, subtree: Estimate, raised: Estimate | None, verdict: Verdict
    ) -> None:
        before, self.root = self.root, self.root.with_node(path, new)
        self.decisions.append(BoundDecision(path, before, self.root, leaf, subtree, raised, verdict))
        self.progress(min(len(self.decisions) / self._splits, 1.0))

    def _collapse(self, path: NodePath, sample: Sample) -> None:
        """From the root down, make a leaf of each subtree that gets no more training rows right than a leaf would."""
        node = self.root.at(path)
        if node.split is None or not len(sample):
            return
        self.progress(0.0)
        leaf, subtree = self._estimate(Node(), sample), self._estimate(node, sample)
        if subtree.errors.sum() >= leaf.errors.sum() - 1e-3:
            self._decide(path, Node(drafts=node.drafts), leaf, subtree, None, Verdict.COLLAPSE)
            return
        for branch, rows in enumerate(self._branches(node, sample)):
            self._collapse((*path, branch), rows)

    def _prune(self, path: NodePath, sample: Sample) -> None:
        """Prune the branches of a node, and then decide on the node itself."""
        if (node := self.root.at(path)).split is None:
            return
        if not len(sample):
            self.root = self.root.with_node(path, Node())
            return
        branches = self._branches(node, sample)
        for branch, rows in enumerate(branches):
            self._prune((*path, branch), rows)

        node = self.root.at(path)
        largest = node.children[int(np.argmax([round(rows.weight, 6) for rows in branches]))]
        largest = self._widened(largest, sample)
        leaf, subtree = self._estimate(Node(), sample), self._estimate(node, sample)
        raised = self._estimate(largest, sample) if largest.split else None
        rivals = [each.expected_errors + MARGIN + _SMALL for each in (subtree, raised) if each]
        if leaf.expected_errors <= min(rivals):
            self._decide(path, Node(drafts=node.drafts), leaf, subtree, raised, Verdict.LEAF)
        elif raised and raised.expected_errors <= rivals[0]:
            self._decide(path, largest, leaf, subtree, raised, Verdict.RAISE)
            self._prune(path, sample)  # its leaves have more rows now
        else:
            self._decide(path, node, leaf, subtree, raised, Verdict.KEEP)
