"""Number the places where a row can end. A row's *leaf number* is the line of the tree's rules that decides it."""

import numpy as np

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.decision_list import Ending, Rule, decision_list, leaf_rule
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._scoring.arrays import Indices, is_blank
from entropy_gui._scoring.trees.routing import Columns, Visits


def _line_of_each_node(tree: TreeStats, rules: list[Rule]) -> Indices:
    """Return the line of each leaf, and for each split the "Otherwise" line that its stray rows fall back on."""
    lines = np.zeros(len(tree.flat), dtype=np.intp)
    for line, rule in enumerate(rules, 1):
        if rule.ending is not Ending.STAYS:
            lines[rule.node] = line
    for level in tree.flat.levels[1:]:
        lines[level] = np.where(lines[level] > 0, lines[level], lines[tree.flat.parents[level]])
    return lines


def numbered_rules(tree: TreeStats) -> list[tuple[int, Rule]]:
    """Return the tree's rules with their lines, and with a fallback for every split if the tree gives probabilities.

    The rules in words leave out a fallback that predicts the same class as the one above it. Its probability differs,
    though, so here it is kept, under the line of that other one.
    """
    rules = decision_list(tree)
    numbered = list(enumerate(rules, 1))
    if tree.data.measure or tree.data.event is None:
        return numbered
    lines = _line_of_each_node(tree, rules)
    deepest_first = reversed(np.flatnonzero(tree.flat.branches).tolist())
    fallbacks = [(int(lines[node]), replace(leaf_rule(tree, node), ending=Ending.OTHERWISE)) for node in deepest_first]
    return [(line, rule) for line, rule in numbered if rule.ending is not Ending.OTHERWISE] + fallbacks


def leaf_numbers(tree: TreeStats, columns: Columns, ends: Visits) -> Indices:
    """Return the leaf number of each visit in `ends`, for rows whose values are in `columns`."""
    rules = decision_list(tree)
    numbers: Indices = _line_of_each_node(tree, rules)[ends.nodes]
    for line, rule in enumerate(rules, 1):
        split = tree.flat.nodes[rule.node].split
        if rule.ending is Ending.STAYS and split:
            here = np.flatnonzero(ends.nodes == rule.node)
            values, condition = columns(split.feature)[ends.sample.rows[here]], rule.conditions[split.feature]
            holds = np.where(is_blank(values), condition.blank, np.isin(values, sorted(condition.codes or ())))
            numbers[here[holds]] = line
    return numbers
