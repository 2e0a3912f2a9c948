"""Edit the blocks of the current feature: its cuts, or its groups of values."""

from collections.abc import Sequence

import numpy as np

from entropy_gui._errors import UsageError, UserError
from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import has_trend
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.state import Revealed, Sandbox
from entropy_gui._scoring.measures.scorer import EXACT_VALUES
from entropy_gui._scoring.one_feature.groups import CategoryCounts, best_two_groups
from entropy_gui._scoring.one_feature.mdl import mdl_trials
from entropy_gui._scoring.one_feature.multi_cut import MAX_MONOTONE_CUTS, BestCutsByK, best_cuts, best_monotone_cuts
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.trees.tree import Cuts, Groups, Split

MAX_ARRANGED_VALUES = 10_000


def show_feature(sandbox: Sandbox, feature: int) -> Sandbox:
    return replace(sandbox, feature=feature, selected=0)


def _with_draft(sandbox: Sandbox, draft: Split) -> Sandbox:
    return sandbox.with_node(sandbox.node.with_draft(draft))


def line_of(analysis: Analysis) -> SortedFeature:
    if analysis.line is None:
        raise UserError(
            _("“{name}” is categorical, so it has groups of values instead of cuts.", name=analysis.column.name),
            _("Choose a numeric feature."),
        )
    return analysis.line


def set_cuts(sandbox: Sandbox, cuts: Sequence[float], selected: int = 0) -> Sandbox:
    return replace(_with_draft(sandbox, Cuts(sandbox.feature, tuple(map(float, cuts)))), selected=max(selected, 0))


def pin_cuts(sandbox: Sandbox) -> Sandbox:
    """Fix a starting cut where it is, so that it does not follow the best cut as marks or scores change."""
    analysis = Analysis(sandbox)
    return (
        set_cuts(sandbox, analysis.cuts, sandbox.selected)
        if analysis.cuts and not sandbox.node.draft(analysis.feature)
        else sandbox
    )


def reveal(sandbox: Sandbox) -> Sandbox:
    """Show the hidden answers. The cut that the class guessed stays where it is."""
    return replace(pin_cuts(sandbox), hidden=False, revealed=Revealed.NOTHING, revealed_levels=0)


def add_cut(sandbox: Sandbox, at: float | None = None) -> Sandbox:
    """Add a cut. If no place is given, it halves the block that has the most distinct values."""
    analysis = Analysis(sandbox)
    line = line_of(analysis)
    if at is None:
        edges = line.distinct.searchsorted([-np.inf, *sorted(analysis.cuts), np.inf], "right")
        widest = int(np.diff(edges).argmax())
        if edges[widest + 1] - edges[widest] < 2:
            raise UserError(_("There is no free gap for another cut."))
        at = float(line.cuts_in(line.gaps_above(line.distinct[[(edges[widest] + edges[widest + 1]) // 2 - 1]]))[0])
    return set_cuts(sandbox, [*analysis.cuts, at], len(analysis.cuts))


def move_cut(sandbox: Sandbox, to: float) -> Sandbox:
    analysis = Analysis(sandbox)
    if analysis.selected is None:
        return add_cut(sandbox, to)
    return set_cuts(
        sandbox, [to if i == analysis.selected else cut for i, cut in enumerate(analysis.cuts)], analysis.selected
    )


def remove_cut(sandbox: Sandbox) -> Sandbox:
    analysis = Analysis(sandbox)
    if analysis.selected is None:
        return sandbox
    return set_cuts(
        sandbox, [cut for i, cut in enumerate(analysis.cuts) if i != analysis.selected], analysis.selected - 1
    )


def select_next_cut(sandbox: Sandbox) -> Sandbox:
    analysis = Analysis(sandbox)
    if analysis.selected is None:
        return sandbox
    order = sorted(range(len(analysis.cuts)), key=analysis.cuts.__getitem__)
    return replace(sandbox, selected=order[(order.index(analysis.selected) + 1) % len(order)])


def step_cut(sandbox: Sandbox, direction: int, boundaries_only: bool) -> Sandbox:
    analysis = Analysis(sandbox)
    if analysis.line is None or analysis.selected is None:
        return sandbox
    to = analysis.line.next_gap(analysis.cuts[analysis.selected], direction, boundaries_only)
    return sandbox if to is None else move_cut(sandbox, to)


def go_to_best(sandbox: Sandbox) -> Sandbox:
    analysis = Analysis(sandbox)
    line_of(analysis)
    return move_cut(sandbox, analysis.best.cut) if analysis.best else sandbox


def best_cuts_by_k(sandbox: Sandbox, most: int, progress: Progress = unwatched) -> BestCutsByK:
    analysis = Analysis(sandbox)
    line = line_of(analysis)
    if analysis.score.ratio:
        raise UserError(
            _("The best several cuts cannot be found for gain ratio."),
            _("Under gain ratio they need not lie on boundaries. Switch the score."),
        )
    if not keeps_monotone(analysis):
        return best_cuts(line, most, analysis.scorer, progress)
    if most > MAX_MONOTONE_CUTS:
        raise UsageError(
            _("A rate can be kept rising or falling over at most {most} cuts.", most=MAX_MONOTONE_CUTS),
            _("Ask for fewer cuts."),
        )
    return best_monotone_cuts(line, most, analysis.scorer, analysis.data.event or 0, progress)


def keeps_monotone(analysis: Analysis) -> bool:
    return analysis.sandbox.limits.monotone and has_trend(analysis)


def exactness_remark(best_by_k: BestCutsByK) -> str:
    if best_by_k.exact:
        return _("These cuts are the best together: the search was exact.")
    return _("Approximate: there are too many places for a cut to try every combination.")


def cut_by_mdl(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """Place the cuts that minimum description length accepts, and say why the cutting stopped."""
    analysis = Analysis(sandbox)
    if analysis.data.measure:
        raise UsageError(
            _("MDL counts the bits of classes, so it cannot cut for a target that is a number."),
            _("Use the best k cuts instead, or cut the target into classes."),
        )
    trials = mdl_trials(line_of(analysis), progress)
    cuts = [trial.cut for trial in trials if trial.pays]
    kept = ngettext("MDL keeps {n} cut.", "MDL keeps {n} cuts.", len(cuts)) if cuts else _("MDL accepts no cut.")
    reason = _("No block has a boundary left.")
    if refused := [trial for trial in trials if not trial.pays]:
        nearest = max(refused, key=lambda trial: trial.gain / trial.price)
        reason = _(
            "The next, at {cut}, would gain {gain} bits a row in its block, but describing it costs {price}.",
            cut=analysis.cut_text(nearest.cut),
            gain=figure(nearest.gain),
            price=figure(nearest.price),
        )
    return set_cuts(sandbox, cuts), f"{kept} {reason}"


def _category_counts(analysis: Analysis) -> CategoryCounts:
    if not isinstance(analysis.profile, CategoryCounts):
        raise UserError(_("Only the values of a categorical feature can be grouped."))
    if len(analysis.profile.codes) > MAX_ARRANGED_VALUES:
        raise UserError(_("Values can be arranged while there are at most {most}.", most=MAX_ARRANGED_VALUES))
    return analysis.profile


def set_groups(sandbox: Sandbox, groups: Sequence[Sequence[int]]) -> Sandbox:
    return _with_draft(sandbox, Groups(sandbox.feature, tuple(tuple(group) for group in groups if len(group))))


def _groups(sandbox: Sandbox) -> list[list[int]]:
    analysis = Analysis(sandbox)
    _category_counts(analysis)
    assert isinstance(analysis.split, Groups)
    return [list(group) for group in analysis.split.groups]


def swap_blocks(sandbox: Sandbox, first: int) -> Sandbox:
    groups = _groups(sandbox)
    return set_groups(sandbox, [*groups[:first], groups[first + 1], groups[first], *groups[first + 2 :]])


def join_blocks(sandbox: Sandbox, first: int) -> Sandbox:
    groups = _groups(sandbox)
    return set_groups(sandbox, [*groups[:first], groups[first] + groups[first + 1], *groups[first + 2 :]])


def move_value(sandbox: Sandbox, code: int, block: int, join: bool) -> Sandbox:
    """Put a value into that block, or as a block of its own before it."""
    groups = [[other for other in group if other != code] for group in _groups(sandbox)]
    if join:
        groups[block].append(code)
    else:
        groups.insert(block, [code])
    return set_groups(sandbox, groups)


def order_by_class(sandbox: Sandbox) -> Sandbox:
    """Give each value a block, ordered from the most crosses to the fewest, or from the lowest mean up."""
    analysis = Analysis(sandbox)
    counts, data = _category_counts(analysis), analysis.data
    counted = data.classes.order[0] if data.measure or data.event is None else data.event
    order = np.argsort(-analysis.scorer.criterion.prediction(counts.sums)[:, counted], kind="stable")
    return set_groups(sandbox, counts.codes[order, None].tolist())


def group_in_two(sandbox: Sandbox) -> tuple[Sandbox, str]:
    analysis = Analysis(sandbox)
    found = best_two_groups(_category_counts(analysis), analysis.scorer)
    if found is None and analysis.profile.separates:
        raise UserError(_("No two groups both reach the minimum leaf size."))
    if found is None:
        raise UserError(_("Every row has the same value, so nothing can be separated."))
    remark = _("These are the best two groups: the search was exact.")
    if not found.exact:
        remark = _("Approximate: here the search is exact up to {most} values.", most=EXACT_VALUES)
    return set_groups(sandbox, found.groups), remark
