"""Edits to the blocks of the current feature: its cuts, or its groups of values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from entropy_gui._sandbox.analysis import Analysis
from entropy_gui._sandbox.spelling import figure
from entropy_gui._sandbox.state import Cuts, Groups, Sandbox, Split
from entropy_gui._scoring.groups import EXACT_VALUES, Tally, best_two_groups
from entropy_gui._scoring.impurity import shares
from entropy_gui._scoring.line import Line
from entropy_gui._scoring.mdl import mdl_trials
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._scoring.scores import Score
from entropy_gui._scoring.several import EXACT_BOUNDARIES, Ladder, best_cuts
from entropy_gui._words import UserError, _, ngettext

MOST_ARRANGED_VALUES = 10_000


def show_feature(sandbox: Sandbox, feature: int) -> Sandbox:
    return replace(sandbox, feature=feature, selected=0)


def _with_draft(sandbox: Sandbox, draft: Split) -> Sandbox:
    return sandbox.with_node(sandbox.node.with_draft(draft))


def line_of(now: Analysis) -> Line:
    if now.line is None:
        raise UserError(
            _("“{name}” is categorical, so it has groups of values instead of cuts.", name=now.column.name),
            _("Choose a numeric feature."),
        )
    return now.line


def set_cuts(sandbox: Sandbox, cuts: Sequence[float], selected: int = 0) -> Sandbox:
    return replace(_with_draft(sandbox, Cuts(sandbox.feature, tuple(map(float, cuts)))), selected=max(selected, 0))


def pin_cuts(sandbox: Sandbox) -> Sandbox:
    """Fix a starting cut where it is, so that it does not follow the best cut as marks or scores change."""
    now = Analysis(sandbox)
    return (
        set_cuts(sandbox, now.cuts, sandbox.selected) if now.cuts and not sandbox.node.draft(now.feature) else sandbox
    )


def reveal(sandbox: Sandbox) -> Sandbox:
    """The cut that the class guessed at stays where it is."""
    return replace(pin_cuts(sandbox), hidden=False)


def add_cut(sandbox: Sandbox, at: float | None = None) -> Sandbox:
    """With no place given, the cut halves the block that has the most distinct values."""
    now = Analysis(sandbox)
    line = line_of(now)
    if at is None:
        edges = line.distinct.searchsorted([-np.inf, *sorted(now.cuts), np.inf], "right")
        widest = int(np.diff(edges).argmax())
        if edges[widest + 1] - edges[widest] < 2:
            raise UserError(_("There is no free gap for another cut."))
        at = float(line.gaps_above(line.distinct[[(edges[widest] + edges[widest + 1]) // 2 - 1]]).cuts[0])
    return set_cuts(sandbox, [*now.cuts, at], len(now.cuts))


def move_cut(sandbox: Sandbox, to: float) -> Sandbox:
    now = Analysis(sandbox)
    if now.selected is None:
        return add_cut(sandbox, to)
    return set_cuts(sandbox, [to if i == now.selected else cut for i, cut in enumerate(now.cuts)], now.selected)


def remove_cut(sandbox: Sandbox) -> Sandbox:
    now = Analysis(sandbox)
    if now.selected is None:
        return sandbox
    return set_cuts(sandbox, [cut for i, cut in enumerate(now.cuts) if i != now.selected], now.selected - 1)


def select_next_cut(sandbox: Sandbox) -> Sandbox:
    now = Analysis(sandbox)
    if now.selected is None:
        return sandbox
    order = sorted(range(len(now.cuts)), key=now.cuts.__getitem__)
    return replace(sandbox, selected=order[(order.index(now.selected) + 1) % len(order)])


def step_cut(sandbox: Sandbox, direction: int, boundaries_only: bool) -> Sandbox:
    now = Analysis(sandbox)
    if now.line is None or now.selected is None:
        return sandbox
    to = now.line.next_gap(now.cuts[now.selected], direction, boundaries_only)
    return sandbox if to is None else move_cut(sandbox, to)


def go_to_best(sandbox: Sandbox) -> Sandbox:
    now = Analysis(sandbox)
    line_of(now)
    return move_cut(sandbox, now.best.cut) if now.best else sandbox


def ladder_of(sandbox: Sandbox, most: int, progress: Progress = unwatched) -> Ladder:
    line = line_of(Analysis(sandbox))
    if sandbox.score is Score.RATIO:
        raise UserError(
            _("The best several cuts are found for information gain and Gini only."),
            _("Under gain ratio they need not lie on boundaries. Switch the score."),
        )
    return best_cuts(line, most, sandbox.score, progress)


def ladder_remark(ladder: Ladder) -> str:
    if ladder.exact:
        return _("These cuts are the best together: the search was exact.")
    return _("Approximate: the search is exact up to {most} boundaries, and here are more.", most=EXACT_BOUNDARIES)


def cut_by_mdl(sandbox: Sandbox, progress: Progress = unwatched) -> tuple[Sandbox, str]:
    """The new state, and why the cutting stopped."""
    now = Analysis(sandbox)
    trials = mdl_trials(line_of(now), progress)
    cuts = [trial.cut for trial in trials if trial.pays]
    kept = ngettext("MDL keeps {n} cut.", "MDL keeps {n} cuts.", len(cuts)) if cuts else _("MDL accepts no cut.")
    reason = _("No block has a boundary left.")
    if refused := [trial for trial in trials if not trial.pays]:
        nearest = max(refused, key=lambda trial: trial.gain / trial.price)
        reason = _(
            "The next, at {cut}, would gain {gain} bits a row in its block, but describing it costs {price}.",
            cut=now.cut_text(nearest.cut),
            gain=figure(nearest.gain),
            price=figure(nearest.price),
        )
    return set_cuts(sandbox, cuts), f"{kept} {reason}"


def _tally(now: Analysis) -> Tally:
    if not isinstance(now.profile, Tally):
        raise UserError(_("Only the values of a categorical feature can be grouped."))
    if len(now.profile.codes) > MOST_ARRANGED_VALUES:
        raise UserError(_("Values can be arranged while there are at most {most}.", most=MOST_ARRANGED_VALUES))
    return now.profile


def set_groups(sandbox: Sandbox, groups: Sequence[Sequence[int]]) -> Sandbox:
    return _with_draft(sandbox, Groups(sandbox.feature, tuple(tuple(group) for group in groups if len(group))))


def _groups(sandbox: Sandbox) -> list[list[int]]:
    now = Analysis(sandbox)
    _tally(now)
    assert isinstance(now.split, Groups)
    return [list(group) for group in now.split.groups]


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
    """One block per value, from the most crosses to the fewest."""
    now = Analysis(sandbox)
    tally = _tally(now)
    order = np.argsort(-shares(tally.counts)[:, now.data.classes.order[0]], kind="stable")
    return set_groups(sandbox, tally.codes[order, None].tolist())


def group_in_two(sandbox: Sandbox) -> tuple[Sandbox, str]:
    found = best_two_groups(_tally(Analysis(sandbox)), sandbox.score)
    if found is None:
        raise UserError(_("Every row has the same value, so nothing can be separated."))
    remark = _("These are the best two groups: the search was exact.")
    if not found.exact:
        remark = _(
            "Approximate: with more than two classes, the search is exact up to {most} values.", most=EXACT_VALUES
        )
    return set_groups(sandbox, found.groups), remark
