"""Send rows down a tree, a whole level at a time."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._scoring.arrays import Floats, Indices, Mask, Values, add_up, is_blank, ranges
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.questions import BLANK, NOT_ASKED, Questions
from entropy_gui._scoring.trees.tree import FlatTree, Split, branch_count

Columns = Callable[[int], Values]  # by feature number


class Visits(Frozen, eq=False):
    """A visit is a row at a node. A shared blank visits several nodes of a level, each with part of its weight."""

    sample: Sample
    nodes: Indices

    @classmethod
    def at_root(cls, sample: Sample) -> "Visits":
        return cls(sample, np.zeros(len(sample), dtype=np.intp))

    @classmethod
    def at_roots(cls, samples: Sequence[Sample]) -> "Visits":
        """Put each sample at the root of a tree of its own."""
        if len(samples) == 1:
            return cls.at_root(samples[0])
        return cls.joined([cls(sample, np.full(len(sample), root)) for root, sample in enumerate(samples)])

    @classmethod
    def joined(cls, parts: Sequence["Visits"]) -> "Visits":
        weighted = any(part.sample.weights is not None for part in parts)
        weights = np.concatenate([part.sample.each_weight for part in parts]) if weighted else None
        rows = np.concatenate([part.sample.rows for part in parts])
        return cls(Sample(rows, weights), np.concatenate([part.nodes for part in parts]))

    def where(self, keep: Mask) -> "Visits":
        if keep.all():
            return self
        places = np.flatnonzero(keep)
        return Visits(self.sample.take(places), self.nodes.take(places))


def branches(splits: Sequence[Split | None], columns: Columns, visits: Visits) -> Indices:
    """Return the branch that each visit takes at its node, or STAYS or BLANK if it takes none."""
    questions = Questions(splits)
    return questions.branches(visits.nodes, _values_asked(questions.features, columns, visits))


def _values_asked(features: Indices, columns: Columns, visits: Visits) -> Floats:
    """Return each visit's value for the feature that its node asks about, with NaN for a blank and at a leaf."""
    asked = features.astype(np.min_scalar_type(-2 - features.max())).take(visits.nodes)  # narrow types compare quickest
    values = np.full(len(asked), np.nan)
    for feature in set(features.tolist()) - {NOT_ASKED}:
        (here,) = (asked == feature).nonzero()
        cells = columns(feature).take(visits.sample.rows.take(here))
        values[here] = cells if cells.dtype.kind == "f" else np.where(is_blank(cells), np.nan, cells)
    return values


class Descent(Frozen, eq=False):
    below: Visits  # numbered among the children of the level
    rests: Mask  # which of the visits end at their node
    fractions: Floats  # of a shared row's weight, for each child


def descend(
    splits: Sequence[Split | None], columns: Columns, visits: Visits, blanks: Blanks, fractions: Floats | None = None
) -> Descent:
    """Send the visits one level down. `splits` has an entry for each of their nodes.

    Shared blanks are divided as the rows that have a value are. Test rows must be divided as the training rows were, so
    for them the `fractions` are given.
    """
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
    tree: FlatTree, columns: Columns, visits: Visits, blanks: Blanks, fractions: Floats | None = None
) -> Iterator[tuple[slice, Visits, Descent]]:
    """Send visits down from the roots, and yield each level with its visits, which are numbered within it.

    `fractions` has an entry for each node of the tree.
    """
    for level, following in zip(tree.levels, [*tree.levels[1:], slice(0)], strict=True):
        splits = [node.split for node in tree.nodes[level]]
        descent = descend(splits, columns, visits, blanks, None if fractions is None else fractions[following])
        yield level, visits, descent
        visits = descent.below
