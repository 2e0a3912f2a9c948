"""Sending rows down a tree, a whole level at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values, is_blank, ranges, where_true
from entropy_gui._scoring.measures.criterion import add_up
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.tree import Cuts, FlatTree, Groups, Split, branch_count

Columns = Callable[[int], Values]  # by feature number
STAYS = -1  # a value without a branch keeps its row at the node
BLANK = -2
_CODES = 2**31


@dataclass(frozen=True, eq=False)
class Visits:
    """Rows at nodes. A row with a blank that is shared visits several nodes of a level, with part of its weight."""

    sample: Sample
    nodes: Indices

    @classmethod
    def at_root(cls, sample: Sample) -> "Visits":
        return cls(sample, np.zeros(len(sample), dtype=np.intp))

    @classmethod
    def joined(cls, parts: Sequence["Visits"]) -> "Visits":
        weighted = any(part.sample.weights is not None for part in parts)
        weights = np.concatenate([part.sample.each_weight for part in parts]) if weighted else None
        rows = np.concatenate([part.sample.rows for part in parts])
        return cls(Sample(rows, weights), np.concatenate([part.nodes for part in parts]))

    def where(self, keep: Mask) -> "Visits":
        if keep.all():
            return self
        places = where_true(keep)
        return Visits(self.sample.take(places), self.nodes.take(places))


def branches(splits: Sequence[Split | None], columns: Columns, visits: Visits) -> Indices:
    """The branch that each visit takes at its node; STAYS or BLANK if it takes none."""
    nodes, rows = visits.nodes, visits.sample.rows
    features = np.array([split.feature if split else -1 for split in splits], dtype=np.int32)
    asked, values = features.take(nodes), np.zeros(len(nodes))
    for feature in set(features.tolist()) - {-1}:
        here = where_true(asked == feature)
        cells = columns(feature).take(rows.take(here))
        values[here] = cells if cells.dtype.kind == "f" else np.where(is_blank(cells), np.nan, cells)
    first_cuts = np.array([split.cuts[0] if isinstance(split, Cuts) and split.cuts else np.inf for split in splits])
    taken, blank = (values > first_cuts.take(nodes)).astype(np.intp), np.isnan(values)
    for node, split in enumerate(splits):
        if isinstance(split, Cuts) and len(split.cuts) > 1:
            taken[nodes == node] = np.sort(split.cuts).searchsorted(values[nodes == node])
    grouped = np.array([isinstance(split, Groups) for split in splits])
    if grouped.any():
        branch_of = {
            node * _CODES + code: branch
            for node, split in enumerate(splits)
            if isinstance(split, Groups)
            for branch, group in enumerate(split.groups)
            for code in group
        }
        keys, branch_numbers = np.array(sorted((branch_of | {-1: STAYS}).items())).T
        here = where_true(grouped.take(nodes) & ~blank)
        wanted = nodes[here] * _CODES + values[here].astype(np.intp)
        found = keys.searchsorted(wanted, "right") - 1
        taken[here] = np.where(keys[found] == wanted, branch_numbers[found], STAYS)
    if blank.any():
        blank_branches = np.array([split.block_count if split and split.blanks else BLANK for split in splits])
        taken[blank] = blank_branches[nodes[blank]]
    taken[asked < 0] = STAYS
    return taken


@dataclass(frozen=True, eq=False)
class Descent:
    below: Visits  # numbered among the children of the level
    rests: Mask  # which of the visits end at their node
    fractions: Floats  # of a shared row's weight, for each child


def descend(
    splits: Sequence[Split | None], columns: Columns, visits: Visits, blanks: Blanks, fractions: Floats | None = None
) -> Descent:
    """One level down. Shared blanks follow the rows that have a value, unless training rows gave the `fractions`."""
    if not any(splits):
        nowhere = np.empty(0, dtype=np.intp)
        return Descent(
            Visits(visits.sample.take(nowhere), nowhere), np.ones(len(visits.nodes), dtype=bool), np.empty(0)
        )
    counts = np.array([branch_count(split) for split in splits], dtype=np.intp)
    firsts, parents = counts.cumsum() - counts, np.arange(len(counts)).repeat(counts)
    taken = branches(splits, columns, visits)
    rests = taken < 0
    below = Visits(visits.sample, firsts.take(visits.nodes) + taken).where(~rests)
    if blanks is not Blanks.SHARE:
        return Descent(below, rests, np.zeros(len(parents)))
    if fractions is None:
        known = add_up(below.nodes, below.sample.weights, len(parents))
        fractions = known / np.where(known > 0, add_up(parents, known, len(counts))[parents], 1)
    shared = (taken == BLANK) & (add_up(parents, fractions, len(counts)) > 0).take(visits.nodes)
    if shared.any():
        whole = visits.where(shared)
        copies, children = counts[whole.nodes], ranges(firsts[whole.nodes], counts[whole.nodes])
        weights = whole.sample.each_weight.repeat(copies) * fractions[children]
        parts = Visits(Sample(whole.sample.rows.repeat(copies), weights), children)
        below = Visits.joined([below, parts.where(weights > 0)])
    return Descent(below, rests & ~shared, fractions)


def route(
    tree: FlatTree, columns: Columns, sample: Sample, blanks: Blanks, fractions: Floats | None = None
) -> Iterator[tuple[slice, Visits, Descent]]:
    """Each level with its visits, which are numbered within it. `fractions` has an entry for each node of the tree."""
    visits = Visits.at_root(sample)
    for level, following in zip(tree.levels, [*tree.levels[1:], slice(0)], strict=True):
        splits = [node.split for node in tree.nodes[level]]
        descent = descend(splits, columns, visits, blanks, None if fractions is None else fractions[following])
        yield level, visits, descent
        visits = descent.below
