"""Explain how a pruned tree came from the whole one, decision by decision.

The sandbox keeps the two trees and no history, so each rule is tried to see whether it leads from one to the other.
"""

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.tree_size import pruning_path
from entropy_gui._sandbox.analysis.tree_stats import whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits.pruning_edits import (
    held_out_decisions,
    pessimistic_pruner,
    prune_as_decided,
    prune_to_step,
)
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.c45_working import bounds_text, verdict_text
from entropy_gui._sandbox.text.pruning import decision_figures, decision_outcome, decision_place, split_place
from entropy_gui._scoring.c45.pruning import BoundDecision
from entropy_gui._scoring.trees.pruning import Decision
from entropy_gui._scoring.trees.tree import NodePath

MAX_DECISIONS = 40


class PruningStep(Frozen):
    place: str
    figures: str
    outcome: str
    path: NodePath
    shown: Sandbox  # the tree that goes with the step


class PruningWorking(Frozen):
    title: str
    task: str  # as an exercise sets it
    rule: str
    steps: tuple[PruningStep, ...]
    count: int  # of the steps before they were abridged
    is_detailed: bool = False  # a step's figures take several paragraphs

    @property
    def abridged(self) -> str:
        said = _("Abridged: of {all} decisions, the first {n} are shown.", n=len(self.steps), all=self.count)
        return said if len(self.steps) < self.count else ""


def _by_held_out_rows(sandbox: Sandbox, decisions: list[Decision], before_growing: bool) -> PruningWorking:
    whole = whole_tree_stats(sandbox)
    steps = (
        PruningStep(
            decision_place(whole, decision),
            decision_figures(whole.data, decision),
            decision_outcome(decision, before_growing),
            whole.flat.path(decision.node),
            prune_as_decided(sandbox, decisions[: i + 1], before_growing),
        )
        for i, decision in enumerate(decisions[:MAX_DECISIONS])
    )
    if before_growing:
        title, task = _("Pre-pruning"), _("Prune before growing, by the held-out rows. Give each decision.")
        rule = _("From the root down, a split is made only if the held-out rows do strictly better with it.")
    else:
        title, task = _("Post-pruning"), _("Prune after growing, by the held-out rows. Give each decision.")
        rule = _("From the deepest split up, one is removed only if the held-out rows do strictly better without it.")
    return PruningWorking(title, task, rule, tuple(steps), len(decisions))


def _by_cost_complexity(sandbox: Sandbox, last: int) -> PruningWorking:
    whole, path, steps = whole_tree_stats(sandbox), pruning_path(sandbox), []
    for step in range(1, min(last, MAX_DECISIONS) + 1):
        node = int((path.leaf_from == step).argmax())  # the highest of those that go in this step
        steps.append(
            PruningStep(
                whole.data.conditions_text(whole.conditions(node)),
                f"α = {whole.data.figure(path.alphas[step])}",
                ngettext(
                    "It becomes a leaf; {n} leaf is left.",
                    "It becomes a leaf; {n} leaves are left.",
                    int(path.sizes[step]),
                ),
                whole.flat.path(node),
                prune_to_step(sandbox, step),
            )
        )
    rule = _(
        "The weakest link goes first: the split with the smallest α, the impurity that it removes for each leaf"
        " that it adds. Impurity is averaged over the rows; a book that adds it up has this α times their number."
    )
    if sandbox.whole_tree.is_from_right_size:
        rule = _(
            "The weakest link goes first: the split with the smallest α, its worth for each case and each leaf that it"
            " adds. Its worth is its evidence less its price, and counts more if the split changes a predicted class."
        )
    task = _("Prune by cost-complexity, until at most {n} leaves are left.", n=int(path.sizes[last]))
    return PruningWorking(_("Cost-complexity pruning"), task, rule, tuple(steps), last)


def _by_error_bounds(sandbox: Sandbox, decisions: list[BoundDecision]) -> PruningWorking:
    data, steps = dataset_of(sandbox), []
    for decision in decisions[:MAX_DECISIONS]:
        place = split_place(data, decision.before, decision.path)
        judged = sandbox.with_pruned(decision.before)  # the figures are about leaves that may be about to go
        steps.append(PruningStep(place, bounds_text(decision), verdict_text(decision), decision.path, judged))
    rule = _(
        "A leaf with E errors in N rows is expected to make N × U(E, N) on as many new rows, where U is the upper bound"
        " on its error rate at 25% confidence. C4.5 first adds half an error; books leave that out, and take z = 0.69."
    )
    task = _("Prune as C4.5 does, by pessimistic estimates of the errors. Give each decision.")
    return PruningWorking(_("Pessimistic pruning"), task, rule, tuple(steps), len(decisions), is_detailed=True)


def _is_pruned_by_bounds(sandbox: Sandbox) -> bool:
    """Tell whether C4.5's pruning made this tree, and would still do so."""
    if not sandbox.pruned_by_bounds or dataset_of(sandbox).measure:
        return False
    return pessimistic_pruner(sandbox).root.splits_like(sandbox.root)


def _by_hand(sandbox: Sandbox) -> PruningWorking:
    data, whole = dataset_of(sandbox), sandbox.whole_tree
    cut = [path for path, node in sandbox.root.walk() if not node.split and whole.at(whole.nearest(path)).split]
    steps = (
        PruningStep(data.conditions_text(sandbox.root.conditions(path)), "", _("It becomes a leaf."), path, sandbox)
        for path in cut[:MAX_DECISIONS]
    )
    task, rule = _("Choose which splits to prune."), _("These nodes were pruned by choice, not by a rule.")
    return PruningWorking(_("Pruning"), task, rule, tuple(steps), len(cut))


def pruning_working(sandbox: Sandbox) -> list[PruningWorking]:
    """Work through each rule that gives the pruned tree. The list is empty if the tree was not pruned."""
    if sandbox.unpruned is None:
        return []
    if _is_pruned_by_bounds(sandbox):
        return [_by_error_bounds(sandbox, pessimistic_pruner(sandbox).decisions)]
    ways = []
    for early in (True, False) if len(dataset_of(sandbox).held_out) else ():
        decisions = held_out_decisions(sandbox, early)
        if prune_as_decided(sandbox, decisions, early).root.splits_like(sandbox.root):
            ways.append(_by_held_out_rows(sandbox, decisions, early))
    if ways or sandbox.root.splits_like(sandbox.unpruned):
        return ways
    step = pruning_path(sandbox).step_for_leaves(sandbox.root.leaf_count)
    is_on_path = prune_to_step(sandbox, step).root.splits_like(sandbox.root)
    return [_by_cost_complexity(sandbox, step) if is_on_path else _by_hand(sandbox)]
