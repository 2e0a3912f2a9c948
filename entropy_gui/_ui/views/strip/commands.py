"""Declare the strip's commands: cuts, groups, and the spacing of values."""

from collections.abc import Callable
from functools import partial
from typing import cast

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.arrows import arrow_commands
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.strip.interaction.gestures import StripView
from entropy_gui._ui.views.strip.mark_commands import mark_commands
from entropy_gui._ui.views.strip.side.best_k import best_k, can_cut
from entropy_gui._ui.widgets.actions import Command, Topics


def cut_by_mdl(session: Session) -> None:
    session.edit_slowly(
        _("Cutting…"), cut_edits.cut_by_mdl, lambda found: session.edit_with_remark(lambda _sandbox: found)
    )


def join_with_next(session: Session) -> None:
    block = min(session.highlighted_block.value or 0, session.analysis.block_count - 2)
    session.edit(cut_edits.join_blocks, block)
    session.highlighted_block.set(block)


def _cuts(session: Session, canvas: Callable[[], Canvas]) -> dict[str, Command]:
    def shows_evidence() -> bool:
        return session.view.evidence and shows_rates(session.sandbox, session.view)

    def can_group() -> bool:
        return session.analysis.line is None and session.analysis.profile.separates

    def go_to_best() -> None:
        session.edit(cut_edits.go_to_best)
        if isinstance(strip := canvas(), StripView):
            strip.reveal_cut()

    def type_cut() -> None:
        session.set_view(stage=Stage.STRIP)
        cast(StripView, canvas()).type_cut()

    return {
        "add_cut": Command(
            _("Add cut"),
            lambda: session.edit(cut_edits.add_cut),
            ("N",),
            lambda: session.analysis.line and session.analysis.line.separates,
        ),
        "remove_cut": Command(
            _("Remove cut"), lambda: session.edit(cut_edits.remove_cut), enabled=lambda: session.analysis.cuts
        ),
        "type_cut": Command(_("Type the cut's value…"), type_cut, ("V",), lambda: session.analysis.cuts),
        "next_cut": Command(
            _("Select the next cut"),
            lambda: session.navigate(cut_edits.select_next_cut),
            ("C",),
            lambda: len(session.analysis.cuts) > 1,
        ),
        **arrow_commands(canvas),
        "best_cut": Command(
            _("Best cut"),
            go_to_best,
            ("B",),
            lambda: can_cut(session) and session.analysis.best,
            tip=_("Move the selected cut to the best boundary"),
        ),
        "best_k": Command(_("Best k cuts"), partial(best_k, session), ("K",), partial(can_cut, session)),
        "mdl": Command(
            _("Cut while it pays (MDL)"),
            partial(cut_by_mdl, session),
            ("M",),
            lambda: can_cut(session) and not session.analysis.data.measure,
        ),
        "best_groups": Command(
            _("Best two groups"),
            lambda: session.edit_with_remark(cut_edits.group_in_two),
            ("Shift+B",),
            lambda: can_group() and not session.sandbox.hidden,
        ),
        "join": Command(
            _("Join the block with the next"),
            partial(join_with_next, session),
            ("J",),
            lambda: can_group() and session.analysis.block_count > 1,
        ),
        "ungroup": Command(_("One block per value"), lambda: session.edit(cut_edits.set_groups, []), ("U",), can_group),
        "rates": Command(
            _("Rates instead of the working"),
            lambda: session.set_view(rates=not shows_rates(session.sandbox, session.view), stage=Stage.STRIP),
            ("W",),
            checked=lambda: shows_rates(session.sandbox, session.view),
        ),
        "evidence": Command(
            _("Weight of evidence"),
            lambda: session.set_view(evidence=not shows_evidence(), rates=True, stage=Stage.STRIP),
            enabled=lambda: session.analysis.data.event is not None,
            checked=shows_evidence,
        ),
        "order": Command(
            _("Order values by target"), lambda: session.edit(cut_edits.order_by_class), enabled=can_group
        ),
    }


def commands(session: Session, canvas: Callable[[], Canvas]) -> Topics:
    even = Command(
        _("Even spacing"),
        lambda: session.set_view(even=not session.view.even, zoom=(0.0, 1.0)),
        ("O",),
        lambda: session.analysis.line,
        lambda: session.view.even,
        _("Space the values evenly, in their order, instead of to scale"),
    )
    return {_("Cuts"): _cuts(session, canvas), _("Edit"): mark_commands(session), _("View"): {"even": even}}
