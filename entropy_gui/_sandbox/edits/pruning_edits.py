"""Make the tree smaller by a rule. The tree as it was grown is kept, so that it can be made larger again."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UsageError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, sentences
from entropy_gui._sandbox.analysis.tree_size import (
    CrossValidation,
    c45_grower,
    cross_validation,
    grower_of,
    is_automatic,
    is_pruned,
    pruning_path,
    right_size_recipe,
    validated,
)
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of, whole_tree_stats
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.edits.setting_edits import set_limits
from entropy_gui._sandbox.edits.tree_edits import grow, limit_note, prune, regrow, with_grown_tree
from entropy_gui._sandbox.state import Limits, Sandbox
from entropy_gui._scoring.c45.pruning import PessimisticPruner
from entropy_gui._scoring.progress import Progress, part_of, unwatched
from entropy_gui._scoring.trees.growing import DEEPEST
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


def right_size(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Make the tree of the right size, and return it with a remark on what came of it.

    A tree that Grow made is pruned. Otherwise Right size grows its own, beneath any splits that were made by hand.
    """
    top, whole = sandbox.root.made_by_hand(), sandbox.whole_tree
    if top.split is None and whole.split and not whole.is_from_right_size and not whole.made_by_hand().split:
        return prune_to_right_size(sandbox, progress)
    if whole.is_from_right_size and cross_validation.is_ready(sandbox) and cross_validation(sandbox).automatic:
        return prune_to_right_size(sandbox, progress)

    found = validated(
        sandbox, right_size_recipe(sandbox, top, part_of(progress, 0, 0.05)), part_of(progress, 0.05, 0.95)
    )
    grown = with_grown_tree(sandbox, found.grown.root)
    if top.split and not grown.root.is_from_right_size:
        return grown, _("Your splits are kept. Nothing is worth splitting beneath them.")
    if grown.root.split:
        cross_validation.remember(grown, CrossValidation.of(found, automatic=top.split is None))
    sized, remark = prune_to_right_size(grown, part_of(progress, 0.95, 1))
    return sized, sentences([limit_note(found.grown.limit), remark])


def prune_to_right_size(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Keep as much of the tree as cross-validation supports, and say how much that is."""
    whole = sandbox.whole_tree
    if whole.split is None:
        return sandbox, _("There is no split to keep: the rows have one outcome, or cannot be separated.")
    validation = cross_validation(sandbox, part_of(progress, 0, 0.95))
    step, sizes = validation.right_size, pruning_path(sandbox).sizes.tolist()
    if whole.is_from_right_size and whole.made_by_hand().split:
        remark = _("Your splits are kept, and the tree now has {n} leaves.", n=sizes[step])
        return prune_to_step(sandbox, step), remark
    if sizes[step] == 1:
        remark = _(
            "No split survives cross-validation: no tree does clearly better on unseen rows than no tree at all."
        )
    elif step:
        remark = _("Cross-validation keeps {n} of the {grown} leaves.", n=sizes[step], grown=sizes[0])
    else:
        remark = _("Cross-validation keeps all {n} leaves.", n=sizes[0])
        if not whole.is_from_right_size and _can_grow(sandbox, part_of(progress, 0.95, 1)):
            remark = sentences([remark, _("A deeper tree may do better.")])
    caveat = "" if validation.automatic else _("It judged by trees that were grown automatically, not by this one.")
    return prune_to_step(sandbox, step), sentences([remark, caveat])


def grow_by_c45(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Grow C4.5's whole tree from a bare root, and prune it as Quinlan's program does."""
    grown = c45_grower(sandbox).grow(sandbox.root, dataset_of(sandbox).training, DEEPEST, part_of(progress, 0, 0.7))
    whole = with_grown_tree(sandbox, grown.root)
    if grown.root.split is None:
        return whole, _("C4.5 makes no split here: no feature passes its rules.")
    pruned, remark = prune_pessimistically(whole, part_of(progress, 0.7, 1))
    return pruned, sentences([limit_note(grown.limit), remark])


def grow_afresh(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Forget every split, and make a new tree in the way of this one. One that was pruned gets the right size."""
    if sandbox.whole_tree.is_from_right_size:
        return right_size(prune(sandbox, ()), progress)
    if sandbox.whole_tree.is_from_c45 and dataset_of(sandbox).measure is None:
        return grow_by_c45(prune(sandbox, ()), progress)
    if not is_pruned(sandbox):
        return regrow(sandbox, progress)
    grown, limit = regrow(sandbox, part_of(progress, 0, 0.15))
    sized, remark = prune_to_right_size(grown, part_of(progress, 0.15, 1))
    return sized, sentences([limit, remark])


def regrow_within(sandbox: Sandbox, limits: Limits, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Set the limits. A tree that was grown automatically is grown again under them; one made by hand stays."""
    changed = set_limits(sandbox, limits)
    if sandbox.whole_tree.split is None or limits == sandbox.limits:
        return changed, ""
    stays = _("The tree stays as it was built. The new limit applies to what is grown from now on.")
    return regrown_if_automatic(sandbox, changed, progress) or (changed, stays)


def regrown_if_automatic(before: Sandbox, changed: Sandbox, progress: Progress) -> tuple[Sandbox, str] | None:
    """Grow the tree again, as large as it was, under changed settings. Return None for one that was made by hand."""
    if before.whole_tree.is_from_right_size or before.whole_tree.is_from_c45:
        return None if before.root.made_by_hand().split else grow_afresh(changed, progress)
    if not is_automatic(before, grower_of(before, part_of(progress, 0, 0.1)), part_of(progress, 0.1, 0.5)):
        return None
    grown, limit = regrow(changed, part_of(progress, 0.5, 1))
    if before.unpruned:
        grown = prune_to_step(grown, pruning_path(grown).step_for_leaves(len(tree_stats_of(before).leaves)))
    return grown, limit


def pessimistic_pruner(sandbox: Sandbox, progress: Progress = unwatched) -> PessimisticPruner:
    """Prune the tree as it was grown by C4.5's error bounds. The pruner holds the result and its decisions."""
    data = dataset_of(sandbox)
    if data.measure:
        raise UsageError(
            _("{name} needs a target of classes.", name="C4.5"), _("For a number, use CART or Right size.")
        )

    def pruned() -> PessimisticPruner:
        pruner = PessimisticPruner(sandbox.whole_tree, data.values, data.outcomes, scorer_of(sandbox), progress)
        pruner.prune(data.training)
        return pruner

    return sandbox.cache.get("pessimistic pruning", 1, (data, sandbox.blanks, sandbox.whole_tree), pruned)


def prune_pessimistically(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Prune as C4.5 does, and say how many leaves that keeps."""
    root = pessimistic_pruner(sandbox, progress).root
    kept, grown = root.leaf_count, sandbox.whole_tree.leaf_count
    pruned = replace(sandbox.with_pruned(root), pruned_by_bounds=True)
    return pruned, _("C4.5's pruning keeps {n} of the {grown} leaves.", n=kept, grown=grown)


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
