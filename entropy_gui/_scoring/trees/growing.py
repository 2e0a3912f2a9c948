"""Growing a tree, a level at a time."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from entropy_gui._scoring.arrays import Mask, Values, where_true
from entropy_gui._scoring.measures.criterion import add_up
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.search.best_splits import Splitter
from entropy_gui._scoring.search.level import Level
from entropy_gui._scoring.trees.routing import Columns, Visits, descend
from entropy_gui._scoring.trees.tree import Node, branch_count

MOST_NODES = 50_000
DEEPEST = 100
_LEAF = Node()


class Limit(Enum):
    DEPTH = auto()
    NODES = auto()


@dataclass(frozen=True)
class Grown:
    root: Node
    limit: Limit | None  # which stopped it while there were still leaves to split


@dataclass(frozen=True, eq=False)
class Grower:
    splitter: Splitter
    columns: Columns
    outcomes: Values  # of every row of the table
    scorer: Scorer

    def grow(self, root: Node, sample: Sample, depth: int | None, progress: Progress = unwatched) -> Grown:
        """Split leaves down to that depth, keeping what is built. With no depth, split every leaf once."""
        last = min(DEEPEST + 1 if depth is None else depth, DEEPEST + 1)
        levels, visits = [[root]], Visits.at_root(sample)
        is_old = np.ones(1, dtype=bool)  # which nodes of the level were there before
        splits_by_level, size, limit, done = [], sum(1 for _node in root.walk()), None, 0.0
        for number in range(last):
            nodes, share = levels[-1], done + (1 - done) / min(last - number, 8)
            splits = [node.split for node in nodes]
            built = np.array([split is not None for split in splits])
            is_open = ~built & self._worth_splitting(visits, len(nodes))
            if depth is None:
                is_open &= is_old
            if is_open.any() and limit is None:
                here = visits.where(is_open.take(visits.nodes))
                rows, renumbered = here.sample.rows, (is_open.cumsum() - 1).take(here.nodes)
                level = Level(
                    self.scorer, self.outcomes.take(rows), here.sample.weights, renumbered, int(is_open.sum())
                )
                found = self.splitter.best_splits(level, rows, part_of(progress, done, share))
                size += sum(map(branch_count, found))
                if size > MOST_NODES or (number == DEEPEST and any(found)):
                    limit = Limit.NODES if size > MOST_NODES else Limit.DEPTH
                else:
                    for place, split in zip(where_true(is_open).tolist(), found, strict=True):
                        splits[place] = split
            if not any(splits):
                break
            splits_by_level.append(splits)
            below = (node.children or (_LEAF,) * branch_count(s) for node, s in zip(nodes, splits, strict=True) if s)
            levels.append([child for children in below for child in children])
            if depth is None:
                is_old = built.repeat(list(map(branch_count, splits)))
            if number + 1 < last:
                visits, done = descend(splits, self.columns, visits, self.scorer.blanks).below, share
        children = levels.pop()
        for nodes, splits in zip(reversed(levels), reversed(splits_by_level), strict=True):
            start, parents = 0, list(nodes)
            for place, (node, split) in enumerate(zip(nodes, splits, strict=True)):
                if split:
                    drafts = node.with_split(split).drafts if node.drafts and not node.split else node.drafts
                    parents[place] = Node(
                        split, tuple(children[start : (start := start + branch_count(split))]), drafts
                    )
            children = parents
        return Grown(children[0], limit)

    def _worth_splitting(self, visits: Visits, count: int) -> Mask:
        """The nodes whose outcomes differ, and that could fill two leaves."""
        outcomes = self.outcomes.take(visits.sample.rows)
        one_of_each = np.zeros(count, dtype=outcomes.dtype)
        one_of_each[visits.nodes] = outcomes
        mixed = np.zeros(count, dtype=bool)
        mixed[visits.nodes.compress(outcomes != one_of_each.take(visits.nodes))] = True
        if self.scorer.least:
            mixed &= self.scorer.is_large_enough(add_up(visits.nodes, visits.sample.weights, count) / 2)
        return mixed
