"""Making the tree smaller by a rule. The tree as it was grown is kept, so that it can be made larger again."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UsageError
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.tree_size import cross_validation, pruning_path
from entropy_gui._sandbox.analysis.tree_stats import whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits.tree_edits import grow
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.pruning import Decision, HeldOutPruner

RIGHT_SIZE_DEPTH = 8  # of the tree that is grown when there is none


def prune_to_step(sandbox: Sandbox, step: int) -> Sandbox:
    """A step of the weakest-link path."""
    return sandbox.with_pruned(whole_tree_stats(sandbox).flat.pruned(pruning_path(sandbox).cut_back(step)))


def right_size(sandbox: Sandbox, progress: Progress = unwatched, grow_first: bool = True) -> tuple[Sandbox, str]:
    """The new state, and what came of it."""
    if grow_first and sandbox.whole_tree.split is None:
        sandbox = grow(sandbox, RIGHT_SIZE_DEPTH, part_of(progress, 0, 0.15))[0]
    step = cross_validation(sandbox, part_of(progress, 0.15, 1)).errors.right_size()
    sizes = pruning_path(sandbox).sizes.tolist()
    remark = ngettext(
        "Cross-validation keeps {n} leaf of {grown}.",
        "Cross-validation keeps {n} leaves of {grown}.",
        sizes[step],
        grown=sizes[0],
    )
    if sizes[step] == 1:
        remark = _(
            "No split survives cross-validation: no tree does clearly better on unseen rows than no tree at all."
        )
    return prune_to_step(sandbox, step), remark


def held_out_decisions(sandbox: Sandbox, before_growing: bool, progress: Progress = unwatched) -> list[Decision]:
    """Pre-pruning or post-pruning, node by node. The nodes are those of the tree as it was grown."""
    data, whole = dataset_of(sandbox), whole_tree_stats(sandbox)
    if not len(data.held_out):
        raise UsageError(_("This way of pruning needs held-out rows to judge by."), _("Hold some rows out first."))
    pruner, decisions = HeldOutPruner(whole.fitted, data.held_out, data.tie_winner), []
    for decision in pruner.before_growing() if before_growing else pruner.after_growing():
        decisions.append(decision)
        progress(len(decisions) / len(whole.flat))
    return decisions


def prune_as_decided(sandbox: Sandbox, decisions: Sequence[Decision], before_growing: bool) -> Sandbox:
    """The tree after these decisions, which may be the first few only."""
    flat = whole_tree_stats(sandbox).flat
    cut_back = np.full(len(flat), before_growing)
    cut_back[[decision.node for decision in decisions]] = [not decision.keep for decision in decisions]
    return sandbox.with_pruned(flat.pruned(cut_back))
