"""Set what holds for the whole sandbox: the score, weights, blanks, limits on growing, and held-out rows."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UsageError, UserError
from entropy_gui._frozen import Frozen, replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import dataset_of, scorer_of
from entropy_gui._sandbox.data.formatting import parse_value, weight_text
from entropy_gui._sandbox.data.matching import find_label
from entropy_gui._sandbox.edits.table_edits import checked, default_target, refuse_other_roles, without_feature
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import HELD_OUT_BY, WEIGHT, Holdout, Limits, Sandbox, Weight
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._scoring.trees.blank_branches import with_blanks_treated
from entropy_gui._scoring.trees.tree import blank_branch

GivenClass = int | str | None  # a class by its number, as a menu gives it, or by its name; None for no class


class LeafSize(Frozen):
    """A minimum leaf size is given in rows, or as a percentage of the training rows."""

    amount: float
    is_percent: bool = False


def set_score(sandbox: Sandbox, score: str) -> Sandbox:
    """Choose the score. A change between a score for classes and one for numbers resets the target's classes."""
    target = sandbox.target
    if SCORES[score].measured != SCORES[sandbox.score].measured:
        target = default_target(sandbox.table, target.column, SCORES[score].measured)
    return checked(replace(sandbox, score=score, target=target))


def set_weight(sandbox: Sandbox, weight: Weight | None) -> Sandbox:
    if weight:
        refuse_other_roles(sandbox, weight.column, WEIGHT)
    changed = replace(without_feature(sandbox, weight.column) if weight else sandbox, weight=weight)
    drawn_again = bool(sandbox.holdout.share) and weight != sandbox.weight
    return checked(replace(changed, held_out_late=sandbox.held_out_late or (drawn_again and bool(changed.root.split))))


def set_blanks(sandbox: Sandbox, blanks: Blanks) -> Sandbox:
    """Choose the rule for blanks. Each split gains a branch for the blanks that reach it, or loses that branch."""
    ways = (blank_branch(node.split) for _path, node in sandbox.root.walk() if node.split)
    has_ways_for_blanks = any(way is not None for way in ways)
    is_already_so = blanks is sandbox.blanks and blanks.are_scored
    if not is_already_so and (blanks.are_scored or has_ways_for_blanks):
        data, scorer = dataset_of(sandbox), replace(scorer_of(sandbox), blanks=blanks)
        root = with_blanks_treated(sandbox.root, data.values, data.outcomes, data.training, scorer)
        sandbox = sandbox.with_root(root)
    return replace(sandbox, blanks=blanks, blanks_chosen=True)


def set_limits(sandbox: Sandbox, limits: Limits) -> Sandbox:
    """Set the limits for what is searched for or grown from now on."""
    changed, weight = replace(sandbox, limits=limits), dataset_of(sandbox).training.weight
    if (least := scorer_of(changed).minimum_size) * 2 > weight and least:
        raise UsageError(
            _(
                "Leaves of at least {least} leave no split of the {rows} rows.",
                least=weight_text(least),
                rows=weight_text(weight),
            ),
            _("Choose a minimum leaf size of at most half of them."),
        )
    return changed


def leaf_size_of(sandbox: Sandbox) -> LeafSize:
    limits = sandbox.limits
    return LeafSize(limits.least, limits.percent and limits.least > 0)


def set_leaf_size(sandbox: Sandbox, size: LeafSize) -> Sandbox:
    return set_limits(sandbox, replace(sandbox.limits, least=size.amount, percent=size.is_percent))


def set_seed(sandbox: Sandbox, seed: int) -> Sandbox:
    """Change the seed that assigns rows to a random hold-out and to the folds of cross-validation."""
    return hold_out(sandbox, replace(sandbox.holdout, seed=seed))


def hold_out(sandbox: Sandbox, holdout: Holdout) -> Sandbox:
    """Hold rows out. The tree stays, and is flagged if it was built on any row that is held out now."""
    refuse_other_roles(sandbox, holdout.column, HELD_OUT_BY)
    if holdout.share and holdout.seed != sandbox.holdout.seed:
        holdout = replace(holdout, rows=(), copies=())  # a new seed draws the rows again
    changed = checked(
        replace(sandbox if holdout.column is None else without_feature(sandbox, holdout.column), holdout=holdout)
    )
    if not len(dataset_of(changed).training) and len(dataset_of(changed).held_out):
        raise UsageError(_("That would hold out every row."), _("Leave some rows to learn from."))
    # The tree may have been built under another filter, so all rows count.
    old, new = dataset_of(replace(sandbox, filters=())), dataset_of(replace(changed, filters=()))
    unseen = np.bincount(old.held_out.rows, old.held_out.weights, len(old.outcomes))
    late = sandbox.held_out_late or bool((new.held_out.each_weight > unseen[new.held_out.rows]).any())
    return replace(changed, held_out_late=late and changed.whole_tree.split is not None)


def hold_out_value(sandbox: Sandbox, index: int, text: str) -> Sandbox:
    """Hold out the rows that have this value in a column, which is then no feature."""
    column = dataset_of(sandbox).column(index)
    value = parse_value(column, text) if column.ordered else find_label(column.labels, text.strip())
    if value is None or not (column.values == value).any():
        known = _("Its values include: {values}", values=_(", ").join(column.labels[:12]))
        raise UsageError(
            _("No row has “{value}” in “{name}”.", value=text, name=column.name),
            _("Give one of its values.") if column.ordered else known,
        )
    return hold_out(sandbox, Holdout(seed=sandbox.holdout.seed, column=index, value=float(value)))


def hold_out_rows(sandbox: Sandbox, rows: Sequence[int]) -> Sandbox:
    """Hold out these rows, and any that were chosen one by one before."""
    earlier = () if sandbox.holdout.share else sandbox.holdout.rows
    chosen = {*earlier, *map(int, rows)}
    return hold_out(sandbox, Holdout(seed=sandbox.holdout.seed, rows=tuple(sorted(chosen))))


def find_class(sandbox: Sandbox, name: str) -> int:
    data = dataset_of(sandbox)
    if data.measure:
        raise UsageError(
            _("The target is a number, so it has no class “{name}”.", name=name), _("Leave that option out.")
        )
    names = list(data.classes.names)
    if name.strip() in names:
        return names.index(name.strip())
    folded = [each.casefold() for each in names]
    if name.strip().casefold() in folded:
        return folded.index(name.strip().casefold())
    raise UserError(
        _("There is no class “{name}”.", name=name),
        _("The classes are: {names}", names=_(", ").join(data.classes.names)),
    )


def set_tie_winner(sandbox: Sandbox, of_class: GivenClass) -> Sandbox:
    return replace(sandbox, target=replace(sandbox.target, tie_winner=_class_value(sandbox, of_class)))


def set_event(sandbox: Sandbox, of_class: GivenClass) -> Sandbox:
    return replace(sandbox, target=replace(sandbox.target, event=_class_value(sandbox, of_class)))


def _class_value(sandbox: Sandbox, of_class: GivenClass) -> float | None:
    if of_class is None:
        return None
    number = find_class(sandbox, of_class) if isinstance(of_class, str) else of_class
    value = dataset_of(sandbox).classes.cell_values[number]
    return None if np.isnan(value) else value  # a class that is still to be typed has no value yet
