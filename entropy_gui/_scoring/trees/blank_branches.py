"""Fit the splits of a tree to another treatment of blanks."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._scoring.arrays import Values
from entropy_gui._scoring.measures.scorer import Blanks, Scorer
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.questions import BLANK
from entropy_gui._scoring.trees.routing import Columns, Visits, branches, descend
from entropy_gui._scoring.trees.tree import Node, Split, branch_count


def with_blanks_treated(node: Node, columns: Columns, outcomes: Values, sample: Sample, scorer: Scorer) -> Node:
    """Return the same tree with its blanks going where the scorer's treatment sends them.

    A split gains a branch for the blanks that reach it, or loses that branch, or names the block that they join.
    """
    if node.split is None:
        return node
    split = replace(node.split, blanks=False, blanks_join=None)
    if scorer.blanks.are_scored:
        split = _with_a_way_for_blanks(split, columns, outcomes, sample, scorer)
    if branch_count(split) < 2:
        return Node(drafts=node.drafts)
    below = descend([split], columns, Visits.at_root(sample), Blanks.STAY).below
    children = [
        with_blanks_treated(child, columns, outcomes, below.where(below.nodes == branch).sample, scorer)
        for branch, child in enumerate((*node.children, Node())[: branch_count(split)])
    ]
    return Node(split, tuple(children), node.drafts)


def _with_a_way_for_blanks(split: Split, columns: Columns, outcomes: Values, sample: Sample, scorer: Scorer) -> Split:
    criterion, node = scorer.criterion, Visits.at_root(sample)
    outcomes = criterion.centred(outcomes.take(sample.rows), sample.weights, node.nodes, 1)
    taken = branches([split], columns, node)
    # The blanks are counted after the blocks, and after them the values that have no branch.
    groups = np.select([taken >= 0, taken == BLANK], [taken, split.block_count], split.block_count + 1)
    sums = criterion.sums(outcomes, sample.weights, groups, split.block_count + 2)
    scored = scorer.score(sums[:-2], sums[-2])
    return replace(split, blanks=scored.blanks_are_a_part, blanks_join=scored.joined)
