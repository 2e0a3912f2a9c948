"""Show the two tabs beside the strip, Working and Rates, and the search for the best cuts that they share."""

from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.analysis.rates import shows_rates
from entropy_gui._sandbox.edits.reveal_edits import is_partly_revealed
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.strip.side.best_k import BestKBox, best_k, can_cut, searches
from entropy_gui._ui.views.strip.side.rates import RatesPanel, RatesSummary
from entropy_gui._ui.views.strip.side.working import WorkingPanel
from entropy_gui._ui.widgets.controls import STRETCH, button, column, row, tab, tooltip
from entropy_gui._ui.widgets.side_panel import Headline


class SidePanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.working, self.best_k = WorkingPanel(session, look), BestKBox(session, look)
        self.rates = RatesPanel(session, look)
        self._tabs = {
            rates: tab(title, partial(session.set_view, rates=rates))
            for rates, title in ((False, _("Working")), (True, _("Rates")))
        }
        self._find_bins = button(_("Best bins…"), partial(best_k, session), "quiet")
        self._find_bins.setToolTip(tooltip(_("Choose how many bins, how small, and whether their rate may turn (K)")))
        tabs = row(*self._tabs.values(), STRETCH, self._find_bins, spacing=0, margins=(6, 2, 8, 2))
        layout = column(tabs, self.best_k, self.working, self.rates, spacing=0)
        for page in (self.working, self.rates):
            layout.setStretchFactor(page, 1)
        self.setLayout(layout)
        session.changed.connect(self._follow)
        session.part(searches).changed.connect(self._follow)
        self._follow()

    @property
    def headline(self) -> Headline | RatesSummary:
        """Return the widget that shows the score on the open tab."""
        return self.rates.summary if self.working.isHidden() else self.working.headline

    def _follow(self) -> None:
        session = self._session
        if session.view.stage is not Stage.STRIP:
            return
        rates = shows_rates(session.sandbox, session.view) and not is_partly_revealed(session.sandbox, Stage.STRIP)
        for of_rates, each in self._tabs.items():
            each.setChecked(of_rates == rates)
        step = session.part(Introduced).step
        in_lesson = step is not None and step.controls is not None and Control.RATES in step.controls
        for each in self._tabs.values():
            each.setVisible(rates or in_lesson or session.mode is Mode.EXPLORE)
        shown, hidden = (self.rates, self.working) if rates else (self.working, self.rates)
        hidden.hide()
        shown.follow()
        shown.show()
        self.best_k.follow()
        self._find_bins.setVisible(rates and can_cut(session) and self.best_k.isHidden())
