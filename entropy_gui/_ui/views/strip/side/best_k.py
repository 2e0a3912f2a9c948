"""Search for the best cuts for each number of cuts, and let the user choose among them."""

from collections.abc import Hashable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit

from entropy_gui._errors import UserError
from entropy_gui._files.settings.values import leaf_size
from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.rates import has_trend, shows_rates
from entropy_gui._sandbox.data.formatting import number_text
from entropy_gui._sandbox.edits import cut_edits
from entropy_gui._sandbox.edits.setting_edits import set_limits
from entropy_gui._sandbox.state import Limits, Sandbox
from entropy_gui._scoring.one_feature.multi_cut import BestCutsByK
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.parts.chart_description import Bars, Chart, ChartAxis, ChartLine
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.transient import Transient
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.widgets.controls import STRETCH, button, column, label, row, tooltip
from entropy_gui._ui.widgets.side_panel import PAD

MAX_CUTS_OFFERED = 12
_TYPING_PAUSE = 400  # milliseconds


def can_cut(session: Session) -> bool:
    return session.analysis.line is not None and session.analysis.line.separates and not session.sandbox.hidden


def searches(session: Session) -> Transient[dict[Hashable, BestCutsByK]]:
    """Keep a search for each set of limits that was tried on this feature, so that undo finds its chart again."""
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
    """Place the best k cuts under these limits, which are set in the same step of undo."""
    if limits == session.sandbox.limits and (found := found_cuts(session)):
        _take(session, found, k, limits)
        return

    def search(sandbox: Sandbox, progress: Progress) -> tuple[Analysis, BestCutsByK]:
        limited = sandbox if limits == sandbox.limits else set_limits(sandbox, limits)
        return Analysis(limited), cut_edits.best_cuts_by_k(limited, MAX_CUTS_OFFERED, progress)

    def show(result: tuple[Analysis, BestCutsByK]) -> None:
        (asked, found), kept = result, session.part(searches)
        if session.analysis.profile is asked.profile:
            kept.set({**(kept.value or {}), _terms(asked): found})
            _take(session, found, k, limits)

    session.edit_slowly(_("Finding the best cuts…"), search, show)


def best_k(session: Session) -> None:
    """Place the best two cuts, and one more each time this is asked again."""
    count = len(session.analysis.cuts)
    take_cuts(session, count % MAX_CUTS_OFFERED + 1 if found_cuts(session) else max(2, count), session.sandbox.limits)


def _scores_chart(found: BestCutsByK, cuts: tuple[float, ...], counts_bins: bool) -> Chart:
    """Return a bar for each number of cuts, labelled with that number or with the number of bins that they make."""
    counts = range(1, len(found.values) + 1)
    return Chart(
        ChartAxis(ticks=counts, text=lambda count: f"{count + 1 if counts_bins else count:.0f}"),
        ChartAxis(low=0),
        bars=Bars(counts, found.values),
        line=ChartLine(len(cuts)) if cuts in found.cuts else None,
        stops=counts,
    )


class BestKBox(QFrame):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._k = 2  # as asked for, which limits may not allow
        self._shown_limits: Limits | None = None
        self.plot = ChartView(session, look, _("Best k cuts"))
        self.plot.setFixedHeight(84)
        self.plot.chosen.connect(lambda index: self._take(index + 1))
        self._heading, self._least_name = label(style="soft"), label()
        self.least, self.monotone = QLineEdit(placeholderText=_("20 or 5%")), QCheckBox()
        self.least.setAccessibleName(_("Minimum size"))
        self.least.setToolTip(
            tooltip(_("A number of rows, or a share of the table. It applies to best cuts and to growing."))
        )
        self.least.setFixedWidth(84)
        self.monotone.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._take_if_usable)
        self.least.textEdited.connect(lambda: self._pause.start())
        self.least.returnPressed.connect(self._finish_typing)
        self.monotone.clicked.connect(lambda: self._take(self._k))
        close = button("×", lambda: session.part(searches).set(None), "quiet", _("Close"))
        rule = QFrame()
        rule.setStyleSheet(f"background: {look.code('rule')}")
        rule.setFixedHeight(1)
        self._column = column(
            row(self._heading, STRETCH, close),
            self.plot,
            row(self._least_name, self.least, STRETCH),
            self.monotone,
            rule,
            spacing=3,
            margins=(PAD, 0, 8, 4),
        )
        self.setLayout(self._column)

    def _limits(self) -> Limits:
        size, limits = leaf_size(self.least.text()), self._session.sandbox.limits
        return replace(limits, least=size.amount, percent=size.is_percent, monotone=self.monotone.isChecked())

    def _take(self, k: int) -> None:
        self._pause.stop()
        self._k = k
        try:
            take_cuts(self._session, k, self._limits())
        except UserError as error:
            self._session.errors.report(error)

    def _take_if_usable(self) -> None:
        """Apply the limits if they are valid. Half-typed text is not an error yet."""
        try:
            set_limits(self._session.sandbox, self._limits())
        except UserError:
            return
        if self.isVisible():
            self._take(self._k)

    def _finish_typing(self) -> None:
        self._take(self._k)
        self.least.clearFocus()

    def follow(self) -> None:
        session, found = self._session, found_cuts(self._session)
        self.setVisible(found is not None)
        if found is None:
            self._shown_limits, self._k = None, 0
            return
        analysis, bins = session.analysis, shows_rates(session.sandbox, session.view)
        cuts = tuple(sorted(analysis.cuts))
        if cuts != found.cuts[self._k - 1] or not self._k:
            self._k = min(max(len(cuts), 1), len(found.cuts))
        self._heading.setText(
            _("Best score by number of bins. Click a bar.") if bins else _("Best score with k cuts. Click a bar.")
        )
        self._least_name.setText(_("Minimum bin size") if bins else _("Minimum block size"))
        self.monotone.setVisible(has_trend(analysis))
        self.monotone.setText(
            _("Keep the mean rising or falling") if analysis.data.measure else _("Keep the rate rising or falling")
        )
        self._show_limits(session.sandbox.limits)
        self.plot.show_chart(_scores_chart(found, cuts, bins))

    def _show_limits(self, limits: Limits) -> None:
        """Show the limits if they have changed, but never over what is being typed."""
        if limits != self._shown_limits:
            self._shown_limits = limits
            self.monotone.setChecked(limits.monotone)
            if not self._pause.isActive():
                unit = "%" if limits.percent else ""
                self.least.setText(number_text(limits.least) + unit if limits.least else "")
