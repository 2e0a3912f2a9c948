"""Turn the tree into a decision list: rules with merged conditions, of which the first that holds gives the answer."""

import math
from enum import Enum, auto

import numpy as np

from entropy_gui._frozen import Frozen, replace
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._scoring.arrays import is_blank
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split, blank_branch


class Condition(Frozen):
    """A condition holds all that is asked of one feature on the way to a node."""

    low: float = -math.inf  # an ordered value is above this
    high: float = math.inf  # and at most this
    codes: frozenset[int] | None = None  # a category is one of these; if there are none, no value will do
    blank: bool = False  # a blank will do

    @classmethod
    def of(cls, split: Split, branch: int) -> "Condition":
        if branch == split.block_count:
            return cls(codes=frozenset(), blank=True)
        blank = branch == split.blanks_join
        if isinstance(split, Cuts):
            edges = [-math.inf, *sorted(split.cuts), math.inf]
            return cls(edges[branch], edges[branch + 1], blank=blank)
        return cls(codes=frozenset(split.groups[branch]), blank=blank)

    def __and__(self, other: "Condition") -> "Condition":
        sets = [codes for codes in (self.codes, other.codes) if codes is not None]
        codes = frozenset.intersection(*sets) if sets else None
        return Condition(max(self.low, other.low), min(self.high, other.high), codes, self.blank and other.blank)


Conditions = dict[int, Condition]  # by feature, in the order in which the tree first asks


class Ending(Enum):
    LEAF = auto()
    STAYS = auto()  # the table's blanks and values that take no branch at a node
    OTHERWISE = auto()  # whatever else gets no further than a node


class Rule(Frozen):
    node: int
    conditions: Conditions
    ending: Ending = Ending.LEAF


def _narrowed(conditions: Conditions, feature: int, more: Condition) -> Conditions:
    return conditions | {feature: conditions[feature] & more if feature in conditions else more}


def leaf_rule(tree: TreeStats, node: int) -> Rule:
    """Return the rule for the rows that reach a node, as if it were a leaf."""
    conditions: Conditions = {}
    for split, branch in tree.conditions(node):
        conditions = _narrowed(conditions, split.feature, Condition.of(split, branch))
    return Rule(node, conditions)


def _staying(tree: TreeStats, reached: Rule, blanks_stay: bool) -> Rule:
    """Return the rule for the rows that reach a split and take none of its branches."""
    split = tree.flat.nodes[reached.node].split
    assert split
    absent = tree.absent_values(reached.node) if isinstance(split, Groups) else ()
    conditions = _narrowed(
        reached.conditions, split.feature, Condition(codes=frozenset(absent), blank=blanks_stay and not split.blanks)
    )
    return replace(reached, conditions=conditions, ending=Ending.STAYS)


def _nodes_where_blanks_stay(tree: TreeStats) -> set[int]:
    nodes: set[int] = set()
    asked = np.array([node.split.feature if node.split else -1 for node in tree.flat.nodes])
    for ends in (tree.fitted.ends, tree.test_ends):
        staying = ends.where(asked[ends.nodes] >= 0)
        for feature in np.unique(asked[staying.nodes]).tolist():
            blank = is_blank(staying.sample.values(tree.data.values(feature)))
            nodes.update(np.unique(staying.nodes[blank & (asked[staying.nodes] == feature)]).tolist())
    return nodes


def decision_list(tree: TreeStats) -> list[Rule]:
    """List the tree's rules.

    Those that exclude each other come first, in the order of an outline. The fallbacks follow, and the root's is the
    last.
    """
    flat, with_blanks = tree.flat, _nodes_where_blanks_stay(tree)
    answers = tree.fitted.predictions[:, 0] if tree.data.measure else tree.verdicts
    exclusive, fallbacks = [], []
    covering = np.zeros(len(flat), dtype=np.intp)  # for each split, the nearest node at or above it with a fallback
    pending = [Rule(0, {})]
    while pending:
        rule = pending.pop()
        node, split = rule.node, flat.nodes[rule.node].split
        if not split or rule.ending is Ending.STAYS:
            exclusive.append(rule)
            continue
        stays = _staying(tree, rule, node in with_blanks)
        if stays.conditions[split.feature].codes or node in with_blanks:
            pending.append(stays)
        takes_every_row = isinstance(split, Cuts) and blank_branch(split) is not None
        covering[node] = covering[flat.parents[node]]
        if not node or (answers[node] != answers[covering[node]] and not takes_every_row):
            fallbacks.append(replace(rule, ending=Ending.OTHERWISE))
            covering[node] = node
        for branch, child in reversed(list(enumerate(flat.children(node)))):
            pending.append(Rule(child, _narrowed(rule.conditions, split.feature, Condition.of(split, branch))))
    return exclusive + fallbacks[::-1]
