"""Show the gains curve, with a line that chooses how many of the likeliest leaves to act on."""

from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.targeting import Targeting
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.text import targeting as words
from entropy_gui._ui.parts.chart import ChartView
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, percentage
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree.lit_leaves import LitLeaves
from entropy_gui._ui.widgets.controls import STRETCH, button, column, literal, row, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded

_TICKS = (0.0, 0.5, 1.0)


def gains_chart(targeting: Targeting) -> Chart:
    gains = targeting.gains
    return Chart(
        ChartAxis(_("rows acted on"), 0, 1, ticks=_TICKS, text=percentage),
        ChartAxis(_("Reached:"), 0, 1, ticks=_TICKS, text=percentage),
        [
            ChartSeries(gains.row_shares, gains.event_shares, _("by the tree")),
            ChartSeries([0, 1], [0, 1], _("by luck"), "soft", dashed=True),
        ],
        line=ChartLine(targeting.share, words.share_text(targeting.share)),
        stops=targeting.stops,
    )


@guarded
class GainsBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._shown: tuple[TreeStats, Targeting] | None = None
        self.curve = ChartView(session, look, _("Gains curve"))
        self.curve.chosen.connect(self._choose)
        self.curve.setToolTip(tooltip(_("The line stops between leaves, since a leaf's rows cannot be told apart.")))
        self.action, self._hint = wrapped(), wrapped("soft")
        self._hint.setText(_("Drag the line to act on more rows or fewer."))
        self.copy = button("", self._copy, "quiet")
        self.setLayout(column(self.curve, self._hint, self.action, row(self.copy, STRETCH), spacing=2))

    def show_targeting(self, tree: TreeStats | None, targeting: Targeting | None) -> None:
        """Show the curve, or an empty space while it is worked out."""
        self.copy.setVisible(targeting is not None)
        if tree is None or targeting is None:
            self._shown = None
            self.curve.show_chart(None)
            self.action.clear()
            return
        self._shown = tree, targeting
        self.curve.show_chart(gains_chart(targeting))
        self._hint.setVisible(len(targeting.stops) > 1)
        self.action.setText(words.action_text(tree.data, targeting))
        self.copy.setText(literal(words.copy_label(targeting)))
        self.copy.setAccessibleName(words.copy_label(targeting))
        self._session.part(LitLeaves).light(tree, frozenset(targeting.nodes.tolist()))

    def hideEvent(self, event: QHideEvent) -> None:
        self._session.part(LitLeaves).light(None, frozenset())

    def _choose(self, stop: int) -> None:
        if self._shown:
            self._session.set_view(acted_share=float(self._shown[1].stops[stop]))

    def _copy(self) -> None:
        if self._shown:
            QGuiApplication.clipboard().setText(words.chosen_rules(*self._shown))
            self._session.publish(_("Copied to the clipboard."))
