"""Show the decision on one node, while the tree is pruned against the held-out rows."""

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.pruning import decision_figures, decision_outcome, decision_place
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.tree.commands.pruning_steps import Position, PruningSteps
from entropy_gui._ui.widgets.controls import STRETCH, button, column, frame, label, row, tooltip, wrapped
from entropy_gui._ui.widgets.side_panel import PAD


class DecisionBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._steps = session, session.part(PruningSteps)
        self._title, self._count = label("", "title"), label("", "soft")
        self._place, self._measure, self._figures = wrapped("title"), wrapped("soft"), wrapped()
        self._outcome = wrapped("key")
        self._back = button(_("‹ Back"), lambda: self._steps.step(-1))
        self._next = button(_("Next node ›"), lambda: self._steps.step(1), "primary")
        self._next.setToolTip(tooltip(f"{_('Prune the next node by held-out rows')} (Page Down, Shift+P)"))
        card = column(self._place, self._measure, self._figures, self._outcome, STRETCH, spacing=3, margins=(8,) * 4)
        self._card = frame(card, "busy")
        self._card.setMinimumHeight(104)
        self.setLayout(
            column(
                row(self._title, self._count, STRETCH, button("×", self._steps.close, "quiet", _("Close"))),
                self._card,
                row(self._back, self._next, STRETCH),
                margins=(PAD, 4, PAD, 8),
            )
        )

    def show_position(self, position: Position) -> None:
        data, last, before = position.whole.data, position.last, position.before_growing
        self._title.setText(_("Pre-pruning") if before else _("Post-pruning"))
        self._count.setText(_("node {done} of {n}", done=position.done, n=len(position.decisions)) if last else "")
        self._back.setEnabled(last is not None)
        self._next.setEnabled(self._steps.has_next)
        for each in (self._place, self._measure, self._outcome):
            each.setVisible(last is not None)
        if last is None:
            self._figures.setText(position.rule)
            return
        hidden = self._session.sandbox.hidden
        self._place.setText(decision_place(position.whole, last))
        self._measure.setText(_("Squared error of the held-out rows:") if data.measure else _("Held-out rows right:"))
        self._figures.setText("?" if hidden else decision_figures(data, last))
        self._outcome.setText("" if hidden else decision_outcome(last, before))
