"""The best cuts for each number of cuts: finding them, keeping them for the plot, and taking some."""

from collections.abc import Hashable
from dataclasses import replace

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._sandbox.edits.setting_edits import set_limits
from entropy_gui._sandbox.state import Limits, Sandbox
from entropy_gui._scoring.one_feature.multi_cut import BestCutsByK
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.transient import Transient

MOST_CUTS_OFFERED = 12


def can_cut(session: Session) -> bool:
    return session.analysis.line is not None and session.analysis.line.separates and not session.sandbox.hidden


def searches(session: Session) -> Transient[dict[Hashable, BestCutsByK]]:
    """One for each set of limits that was tried on this feature, so that undo finds its plot again."""
    return Transient(session, lambda now: (now.profile, now.sandbox.hidden))


def _terms(analysis: Analysis) -> Hashable:
    return analysis.scorer, cut_edits.keeps_monotone(analysis)


def found_cuts(session: Session) -> BestCutsByK | None:
    return (session.part(searches).value or {}).get(_terms(session.analysis))


def _take(session: Session, found: BestCutsByK, k: int, limits: Limits) -> None:
    cuts = found.cuts[min(k, len(found.cuts)) - 1]
    remark = cut_edits.exactness_remark(found)
    if len(cuts) < k and shows_rates(session.sandbox, session.view):
        remark += " " + _("Within these limits, more bins than {n} add nothing.", n=len(cuts) + 1)
    elif len(cuts) < k:
        remark += " " + _("More than {n} add nothing.", n=len(cuts))
    session.edit_with_remark(lambda sandbox: (cut_edits.set_cuts(replace(sandbox, limits=limits), cuts), remark))


def take_cuts(session: Session, k: int, limits: Limits) -> None:
    """The best k under these limits, which are set in the same step of undo."""
    if limits == session.sandbox.limits and (found := found_cuts(session)):
        _take(session, found, k, limits)
        return

    def search(sandbox: Sandbox, progress: Progress) -> tuple[Analysis, BestCutsByK]:
        limited = sandbox if limits == sandbox.limits else set_limits(sandbox, limits)
        return Analysis(limited), cut_edits.best_cuts_by_k(limited, MOST_CUTS_OFFERED, progress)

    def show(result: tuple[Analysis, BestCutsByK]) -> None:
        (asked, found), kept = result, session.part(searches)
        if session.analysis.profile is asked.profile:
            kept.set({**(kept.value or {}), _terms(asked): found})
            _take(session, found, k, limits)

    session.edit_slowly(_("Finding the best cuts…"), search, show)


def best_k(session: Session) -> None:
    """Two cuts at first; asked again, one more."""
    count = len(session.analysis.cuts)
    take_cuts(session, count % MOST_CUTS_OFFERED + 1 if found_cuts(session) else max(2, count), session.sandbox.limits)
