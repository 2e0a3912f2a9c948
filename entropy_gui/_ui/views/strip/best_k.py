"""The best cuts for each number of cuts: finding them, keeping them for the plot, and taking some."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._scoring.multi_cut import BestCutsByK
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.transient import Transient

MOST_CUTS_OFFERED = 12


def best_cuts_by_k(session: Session) -> Transient[BestCutsByK]:
    return Transient(session, lambda now: (now.profile, now.scorer, now.sandbox.hidden))


def take_cuts(session: Session, k: int) -> None:
    if best_by_k := session.part(best_cuts_by_k).value:
        cuts = best_by_k.cuts[min(k, len(best_by_k.cuts)) - 1]
        fewer = " " + _("More than {n} add nothing.", n=len(cuts)) if len(cuts) < k else ""
        session.edit_with_remark(
            lambda sandbox: (cut_edits.set_cuts(sandbox, cuts), cut_edits.exactness_remark(best_by_k) + fewer)
        )


def best_k(session: Session) -> None:
    """Two cuts at first; asked again, one more."""
    asked = session.analysis

    def show(best_by_k: BestCutsByK) -> None:
        if session.analysis.profile is asked.profile:
            session.part(best_cuts_by_k).set(best_by_k)
            take_cuts(session, max(2, len(asked.cuts)))

    if session.part(best_cuts_by_k).value:
        take_cuts(session, len(asked.cuts) % MOST_CUTS_OFFERED + 1)
    else:
        session.edit_slowly(
            _("Finding the best cuts…"),
            lambda s, progress: cut_edits.best_cuts_by_k(s, MOST_CUTS_OFFERED, progress),
            show,
        )
