"""Follow one row down the tree, decision by decision."""

from collections.abc import Mapping

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.formatting import fraction_text, percent, value_text
from entropy_gui._sandbox.text.lists import listed
from entropy_gui._scoring.arrays import is_blank
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import majority
from entropy_gui._scoring.trees.questions import BLANK
from entropy_gui._scoring.trees.routing import Visits, branches
from entropy_gui._scoring.trees.tree import NodePath, Split

_MAX_STEPS = 40
_LISTED_BRANCHES = 6


class Trace(Frozen):
    ends: dict[NodePath, float]  # where the row ends up, and what part of it
    steps: list[str]


def values_of(tree: TreeStats, row: int) -> dict[int, float]:
    """Return a row's values for the features that the tree asks about, leaving out its blanks."""
    columns = {feature: tree.data.column(feature) for feature in tree.features}
    return {i: float(column.values[row]) for i, column in columns.items() if value_text(column, column.values[row])}


def _shared(tree: TreeStats, node: int, split: Split) -> str:
    """List each branch with its share of a blank, as the fraction that a student would write."""
    values = tree.data.values(split.feature)
    children = tree.flat.children(node)
    blank = np.isin(tree.fitted.ends.nodes, tree.flat.below(node)) & is_blank(values[tree.fitted.ends.sample.rows])
    known = tree.weights[node] - tree.fitted.ends.sample.each_weight[blank].sum()
    known -= tree.criterion.weight(tree.fitted.resting[node])
    parts = (
        f"{tree.data.branch_text(split, branch)} {fraction_text(tree.fitted.fractions[child] * known, known)}"
        for branch, child in enumerate(children)
    )
    return listed(parts, _LISTED_BRANCHES, _(", "))


def trace(tree: TreeStats, values: Mapping[int, float]) -> Trace:
    """Follow a row down the tree. `values` has its value for each feature that is not blank."""
    flat, data, fractions = tree.flat, tree.data, tree.fitted.fractions
    pending, ends = [(0, 1.0)], {}
    steps: list[str] = []
    while pending:
        node, part = pending.pop()
        if (split := flat.nodes[node].split) is None:
            ends[node] = part
            continue
        column, value = data.column(split.feature), values.get(split.feature, np.nan)
        cell = Visits.at_root(Sample(np.zeros(1, dtype=np.intp)))
        branch = int(branches([split], {split.feature: np.array([value])}.__getitem__, cell)[0])
        words = {"name": column.name, "value": _("blank") if np.isnan(value) else value_text(column, value)}
        children = flat.children(node)
        if branch >= 0:
            pending.append((children[branch], part))
            step = _("{name} is {value}: take the branch “{rule}”.", rule=data.branch_text(split, branch), **words)
        elif branch == BLANK and tree.fitted.scorer.blanks is Blanks.SHARE and fractions[children].any():
            pending += [(child, part * fractions[child]) for child in reversed(children) if fractions[child]]
            parts = _shared(tree, node, split) if len(steps) < _MAX_STEPS else ""
            step = _("{name} is blank, so the row is shared out: {parts}.", name=column.name, parts=parts)
        else:
            ends[node] = part
            step = _("{name} is {value}, which has no branch: the row stays here.", **words)
            step = _("{name} is blank, so the row stays here.", name=column.name) if branch == BLANK else step
        if part < 1:
            step = _(
                "The part at {where}: {step}", where=data.branch_text(*tree.conditions(node)[-1], named=True), step=step
            )
        steps.append(step)
    votes = np.array(list(ends.values())) @ tree.fitted.predictions[list(ends)]
    if len(ends) == 1:
        verdict = _("Its leaf says {verdict}.", verdict=tree.verdict(next(iter(ends))))
    elif data.measure:
        verdict = _("Its {n} leaves average {verdict}.", n=len(ends), verdict=data.measure.text(votes[0]))
    else:
        name = data.classes.names[int(majority(votes, data.tie_winner))]
        verdict = _("Its {n} leaves vote {share} for {verdict}.", n=len(ends), share=percent(votes.max()), verdict=name)
    shown = steps if len(steps) <= _MAX_STEPS else [*steps[:_MAX_STEPS], "…"]
    return Trace({flat.path(node): part for node, part in ends.items()}, [*shown, verdict])
