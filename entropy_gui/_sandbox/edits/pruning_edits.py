"""Making the tree smaller by a rule. The tree as it was grown is kept, so that it can be made larger again."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UsageError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_size import cross_validation, grower_of, is_automatic, pruning_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of, whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.edits.setting_edits import set_limits
from entropy_gui._sandbox.edits.tree_edits import grow, regrow
from entropy_gui._sandbox.state import Limits, Sandbox
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.pruning import Decision, HeldOutPruner, PathTrees

_FIRST_DEPTH = 8  # of the tree that is grown when there is none


def prune_to_step(sandbox: Sandbox, step: int) -> Sandbox:
    """Prune the tree to one step of the weakest-link path."""
    whole, path = whole_tree_stats(sandbox), pruning_path(sandbox)
    return sandbox.with_pruned(
        sandbox.cache.get("path trees", 1, whole, lambda: PathTrees(whole.fitted, path)).at(step)
    )


def resize(sandbox: Sandbox, direction: int) -> Sandbox:
    """Move to the next smaller (−1) or larger (+1) tree on the weakest-link path."""
    path, leaves = pruning_path(sandbox), len(tree_stats_of(sandbox).leaves)
    return prune_to_step(
        sandbox, path.step_for_leaves(leaves - 1) if direction < 0 else max(path.step_for_leaves(leaves) - 1, 0)
    )


def grown_if_bare(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Grow a tree to prune if there is none, and return it with a note if growing met a limit."""
    return (sandbox, "") if sandbox.whole_tree.split else grow(sandbox, _FIRST_DEPTH, progress)


def _can_grow(sandbox: Sandbox, progress: Progress) -> bool:
    whole = sandbox.whole_tree
    return not grower_of(sandbox).grow(whole, dataset_of(sandbox).training, None, progress).root.splits_like(whole)


def right_size(sandbox: Sandbox, progress: Progress = unwatched, grow_first: bool = True) -> tuple[Sandbox, str]:
    """Prune the tree to the size that cross-validation chooses, and say what came of it."""
    sandbox, limit = grown_if_bare(sandbox, part_of(progress, 0, 0.15)) if grow_first else (sandbox, "")
    if sandbox.whole_tree.split is None:
        return sandbox, limit or _("There is no split to keep: the rows have one outcome, or cannot be separated.")
    validation = cross_validation(sandbox, part_of(progress, 0.15, 0.95))
    step, sizes = validation.right_size, pruning_path(sandbox).sizes.tolist()
    if sizes[step] == 1:
        remark = _(
            "No split survives cross-validation: no tree does clearly better on unseen rows than no tree at all."
        )
    elif step:
        remark = _("Cross-validation keeps {n} of the {grown} leaves.", n=sizes[step], grown=sizes[0])
    else:
        remark = _("Cross-validation keeps all {n} leaves.", n=sizes[0])
        if _can_grow(sandbox, part_of(progress, 0.95, 1)):
            remark += " " + _("A deeper tree may do better.")
    caveat = "" if validation.automatic else _("It judged by trees that were grown automatically, not by this one.")
    return prune_to_step(sandbox, step), " ".join(filter(None, [limit, remark, caveat]))


def regrow_within(sandbox: Sandbox, limits: Limits, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Set the limits. A tree that was grown automatically is grown again under them; one made by hand stays."""
    changed = set_limits(sandbox, limits)
    if sandbox.whole_tree.split is None or limits == sandbox.limits:
        return changed, ""
    stays = _("The tree stays as it was built. The new limit applies to what is grown from now on.")
    return regrown_if_automatic(sandbox, changed, progress) or (changed, stays)


def regrown_if_automatic(before: Sandbox, changed: Sandbox, progress: Progress) -> tuple[Sandbox, str] | None:
    """Grow the tree again, as large as it was, under changed settings. Return None for one that was made by hand."""
    if not is_automatic(before, grower_of(before, part_of(progress, 0, 0.1)), part_of(progress, 0.1, 0.5)):
        return None
    grown, limit = regrow(changed, part_of(progress, 0.5, 1))
    if before.unpruned:
        grown = prune_to_step(grown, pruning_path(grown).step_for_leaves(len(tree_stats_of(before).leaves)))
    return grown, limit


def held_out_decisions(sandbox: Sandbox, before_growing: bool, progress: Progress = unwatched) -> list[Decision]:
    """Decide node by node, on the held-out rows, which splits of the tree as it was grown to keep."""
    data, whole = dataset_of(sandbox), whole_tree_stats(sandbox)
    if not len(data.held_out):
        raise UsageError(
            _("This way of pruning needs held-out rows to judge by."), _("Hold some rows out first, or use Right size.")
        )
    pruner, decisions = HeldOutPruner(whole.fitted, data.held_out, data.tie_winner), []
    for decision in pruner.before_growing() if before_growing else pruner.after_growing():
        decisions.append(decision)
        progress(len(decisions) / len(whole.flat))
    return decisions


def prune_as_decided(sandbox: Sandbox, decisions: Sequence[Decision], before_growing: bool) -> Sandbox:
    """Prune the tree by these decisions, which may be only the first few."""
    flat = whole_tree_stats(sandbox).flat
    cut_back = np.full(len(flat), before_growing)
    cut_back[[decision.node for decision in decisions]] = [not decision.keep for decision in decisions]
    return sandbox.with_pruned(flat.pruned(cut_back))
