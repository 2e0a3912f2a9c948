"""Beside the tree: how far to trust it, how big it should be, and one node, one row or its mistakes."""

from functools import partial

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.edits.tree_edits import regrow
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.text import trust
from entropy_gui._sandbox.text.phrases import held_out_text, leaves_text, seen_rows_warning
from entropy_gui._scoring.trees.validation import FOLDS
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree import sizing
from entropy_gui._ui.views.tree.commands.growing import reshape
from entropy_gui._ui.views.tree.commands.holdout_menu import fill_holdout_menu
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps
from entropy_gui._ui.views.tree.side.confusion import ConfusionTable
from entropy_gui._ui.views.tree.side.decision_box import DecisionBox
from entropy_gui._ui.views.tree.side.node_box import NodeBox
from entropy_gui._ui.views.tree.side.row_follower import RowFollower
from entropy_gui._ui.views.tree.side.size_curve import SizeBox
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, button, column, menu_button, row, tab, wrapped
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, Said, scrolling


def _said(session: Session, assessment: Assessment | None) -> Said:
    tree, data = session.tree.value, session.analysis.data
    if tree is None or assessment is None:
        return trust.title_text(data, Basis.FOLDS), "…", "", _("Cross-validating…") if tree else _("Counting…"), "soft"
    lines = [trust.baseline_text(tree, assessment)]
    if len(tree.flat) > 1:
        lines.append(trust.events_text(data, assessment.performance))
    figure, unit = trust.figure_text(data, assessment.performance), data.classes.names[0] if data.measure else ""
    return trust.title_text(data, assessment.basis), figure, unit, "\n".join(filter(None, lines)), "soft"


def headline(session: Session) -> Said:
    """For a lecture, which has no panel: its two lines hold what matters most at the moment."""
    assessment, tree = sizing.assessment(session), session.tree.value
    title, figure, unit, lines, colour = _said(session, assessment)
    if position := session.part(PruningSteps).position:
        return title, figure, unit, position.sentence, "ink"
    if tree and assessment:
        caveat = seen_rows_warning(session.sandbox) or trust.caveat_text(assessment.basis)
        rest = lines.splitlines()
        rest = [rest[0], caveat] if caveat and assessment.basis.is_held_out else rest
        lines = _("{leaves}. {rest}", leaves=leaves_text(tree), rest=" ".join(rest))
    return title, figure, unit, lines, colour


@guarded
class TreePanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._tree: tuple[TreeStats | None, bool] | None = None
        self._path = session.sandbox.path
        self.headline, self._lines, self._caveat = Headline(look, brief=True), wrapped(), wrapped("wrong")
        self._regrow = button(_("Grow it afresh"), partial(reshape, session, regrow))
        self._basis, self._training = LineLabel("soft"), wrapped("soft")
        self.holdout = menu_button(_("Hold out"), partial(fill_holdout_menu, session), "quiet")
        self.size_box, self._decision = SizeBox(session, look), DecisionBox(session)
        self.node, self.follower, self.confusion = NodeBox(session), RowFollower(session), ConfusionTable(look)
        names = {self.node: _("This node"), self.follower: _("Follow a row"), self.confusion: _("Confusion")}
        self._tabs = {page: tab(name, partial(self._turn_to, page)) for page, name in names.items()}
        self._page: QWidget = self.node
        body = column(
            self._lines,
            self._caveat,
            self._regrow,
            column(self._training, row(self._basis, self.holdout), spacing=0),
            self.size_box,
            row(*self._tabs.values(), STRETCH, spacing=0),
            *self._tabs,
            STRETCH,
            spacing=5,
            margins=(PAD, 0, PAD, 4),
        )
        self._scroll = scrolling(body)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._reveal_trace)
        # The decision stands at the foot, where its buttons stay under the pointer from one node to the next.
        layout = column(self.headline, self._scroll, self._decision, spacing=0)
        layout.setStretchFactor(self._scroll, 1)
        self.setLayout(layout)
        for signal in (session.changed, session.derived):
            signal.connect(self._follow)
        session.selection.changed.connect(self._follow_selection)
        self._follow_selection()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.size_box.curve.setFixedHeight(min(max(self.height() // 4, 150), 280))

    def _turn_to(self, page: QWidget) -> None:
        self._page = page
        self._follow()

    def _follow_selection(self) -> None:
        if len(self._session.selection.rows) == 1:
            self._turn_to(self.follower)

    def _reveal_trace(self) -> None:
        """Its last line holds the answer."""
        is_dragging = self._session.document.history.in_gesture
        if self._page is self.follower and len(self._session.selection.rows) == 1 and not is_dragging:
            bottom = self.follower.y() + self.follower.trace.heightForWidth(self.follower.width())
            self._scroll.ensureVisible(0, bottom, 0, 4)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        session = self._session
        tree, assessment = session.tree.value, sizing.assessment(session)
        self._follow_trust(tree, assessment)
        position = session.part(PruningSteps).position
        self._decision.setVisible(position is not None)
        self.size_box.setVisible(position is None)
        if position:
            self._decision.show_position(position)
        else:
            self.size_box.follow()
        self._follow_pages(tree, assessment)

    def _follow_trust(self, tree: TreeStats | None, assessment: Assessment | None) -> None:
        session, sandbox = self._session, self._session.sandbox
        self.headline.say(*_said(session, assessment), hidden=sandbox.hidden)
        # Text that came and went during a drag would shake the curve under the hand.
        self._lines.setMinimumHeight(self._lines.height() if session.document.history.in_gesture else 0)
        self._lines.setText(self.headline.line)
        basis = assessment.basis if assessment else None
        caveat = seen_rows_warning(sandbox) or (trust.caveat_text(basis) if basis else "")
        self._caveat.setText(caveat)
        self._caveat.setVisible(bool(caveat))
        self._regrow.setVisible(sandbox.tree_saw_test_rows)
        facts = []
        if tree and not sandbox.hidden:
            facts = [] if basis and basis.is_training else [trust.training_text(tree)]
            facts.append(f"{_(SCORES[sandbox.score].area_words.left)} {tree.data.figure(tree.impurity_left)}")
        self._training.setText(" · ".join(facts))
        folds = _("Cross-validated in {n} folds", n=FOLDS) if basis is Basis.FOLDS else _("No rows are held out")
        self._basis.say(held_out_text(session.analysis.data) or folds)

    def _follow_pages(self, tree: TreeStats | None, assessment: Assessment | None) -> None:
        sandbox, data = self._session.sandbox, self._session.analysis.data
        has_confusion = not (data.measure or sandbox.hidden)
        entered = sandbox.path != self._path[: len(sandbox.path)]
        if entered or (self._page is self.confusion and not has_confusion):
            self._page = self.node
        self._path = sandbox.path
        self._tabs[self.confusion].setVisible(has_confusion)
        self._tabs[self.node].setText(_("This node") if sandbox.node.split else _("This leaf"))
        for page, own in self._tabs.items():
            own.setChecked(page is self._page)
            page.setVisible(page is self._page)
        if self._tree != (tree, sandbox.hidden):
            self._tree = tree, sandbox.hidden
            self.follower.follow_tree()
        if tree and self._page is self.node:
            self.node.show_node(tree)
        elif self._page is self.confusion:
            self.confusion.show_assessment(data.classes, assessment)
