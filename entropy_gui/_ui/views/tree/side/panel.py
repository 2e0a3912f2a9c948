"""Show how the tree does, how that was measured, and one page of detail at a time."""

from functools import partial

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.targeting import Targeting
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.analysis.trust import Assessment, Basis
from entropy_gui._sandbox.edits.pruning_edits import grow_afresh
from entropy_gui._sandbox.scores import SCORES
from entropy_gui._sandbox.state import Mode, Sandbox
from entropy_gui._sandbox.text import trust
from entropy_gui._sandbox.text.forest import yardstick_meaning
from entropy_gui._sandbox.text.targeting import ranking_facts
from entropy_gui._ui.parts.step_headline import step_headline
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree.commands.growing import reshape
from entropy_gui._ui.views.tree.commands.holdout_menu import fill_holdout_menu
from entropy_gui._ui.views.tree.commands.pruning_steps import PruningSteps
from entropy_gui._ui.views.tree.side.confusion import ConfusionTable
from entropy_gui._ui.views.tree.side.decision_box import DecisionBox
from entropy_gui._ui.views.tree.side.gains_box import GainsBox
from entropy_gui._ui.views.tree.side.headline import panel_headline, shown_assessment, shown_targeting, yardstick_line
from entropy_gui._ui.views.tree.side.node_box import NodeBox
from entropy_gui._ui.views.tree.side.row_follower import RowFollower
from entropy_gui._ui.views.tree.side.size_curve import SizeBox
from entropy_gui._ui.widgets.controls import STRETCH, button, column, menu_button, row, tab, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Headline, scrolling


@guarded
class TreePanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self._tree: tuple[TreeStats | None, bool] | None = None
        self._before: Sandbox = session.sandbox
        self.headline, self._lines, self._caveat = Headline(look, brief=True), wrapped(), wrapped("wrong")
        self._regrow = button(_("Grow it afresh"), partial(reshape, session, grow_afresh))
        self.facts, self.method = wrapped("soft"), wrapped("soft")
        self.yardstick = wrapped("soft")
        self.yardstick.setToolTip(tooltip(yardstick_meaning()))
        self.holdout = menu_button(_("Change the test"), partial(fill_holdout_menu, session), "quiet")
        self.gains, self.size_box, self._decision = (
            GainsBox(session, look),
            SizeBox(session, look),
            DecisionBox(session),
        )
        self.node, self.follower, self.confusion = NodeBox(session), RowFollower(session), ConfusionTable(look)
        names = {
            self.gains: _("Gains"),
            self.size_box: _("Size"),
            self.node: _("Node"),
            self.follower: _("A row"),
            self.confusion: _("Errors"),
        }
        self.tabs = {page: tab(name, partial(self._turn_to, page)) for page, name in names.items()}
        self.apply = button(_("Apply to another table…"), session.apply_asked.emit, "quiet")
        self._chosen_page: QWidget | None = None  # None for the first that applies
        body = column(
            self._lines,
            self._caveat,
            self._regrow,
            column(self.facts, self.yardstick, self.method, row(self.holdout, STRETCH), spacing=0),
            row(*self.tabs.values(), STRETCH, spacing=0),
            *self.tabs,
            STRETCH,
            spacing=5,
            margins=(PAD, 0, PAD, 4),
        )
        self._scroll = scrolling(body)
        self._scroll.verticalScrollBar().rangeChanged.connect(self._reveal_trace)
        # The decision stands at the foot, where its buttons stay under the pointer from one node to the next.
        apply = row(self.apply, STRETCH, margins=(PAD, 0, PAD, 0))
        layout = column(self.headline, self._scroll, apply, self._decision, spacing=0)
        layout.setStretchFactor(self._scroll, 1)
        self.setLayout(layout)
        for signal in (session.changed, session.derived):
            signal.connect(self._follow)
        session.selection.changed.connect(self._follow_selection)
        self._follow_selection()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for curve in (self.gains.curve, self.size_box.curve):
            curve.setFixedHeight(min(max(self.height() - 430, 140), 320))

    def _turn_to(self, page: QWidget) -> None:
        self._chosen_page = page
        self._follow()

    def _follow_selection(self) -> None:
        if len(self._session.selection.rows) == 1:
            self._turn_to(self.follower)

    def _reveal_trace(self) -> None:
        """Scroll to the end of a row's way down the tree, since its last line holds the answer."""
        is_dragging = self._session.document.history.in_gesture
        if self._chosen_page is self.follower and len(self._session.selection.rows) == 1 and not is_dragging:
            bottom = self.follower.y() + self.follower.trace.heightForWidth(self.follower.width())
            self._scroll.ensureVisible(0, bottom, 0, 4)

    def _follow(self) -> None:
        if not self.isVisible():
            return
        session = self._session
        tree, assessment = session.tree.value, shown_assessment(session)
        targeting = shown_targeting(session, assessment)
        self.headline.say(*panel_headline(session, assessment, targeting), hidden=session.sandbox.hidden)
        self._follow_texts(tree, assessment, targeting)
        position = session.part(PruningSteps).position
        self._decision.setVisible(position is not None)
        if position:
            self._decision.show_position(position)
        self._follow_pages(tree, assessment, targeting, is_deciding=position is not None)

    def _follow_texts(self, tree: TreeStats | None, assessment: Assessment | None, targeting: Targeting | None) -> None:
        sandbox, caveat, facts, method = self._session.sandbox, "", "", ""
        if tree and assessment:
            caveat = trust.caveat_text(sandbox, tree.data, assessment.basis)
            facts = "" if sandbox.hidden else self._facts(tree, assessment, targeting)
            method = trust.method_text(sandbox, tree.data, assessment)
        line, asked = self.headline.line, step_headline(self._session)
        if (
            asked and "%" not in asked.number
        ):  # A lesson shows another number in place of the accuracy, which these lines are about.
            line = caveat = ""
        is_dragging = self._session.document.history.in_gesture
        texts = {self._lines: line, self._caveat: caveat, self.facts: facts, self.method: method}
        texts[self.yardstick] = yardstick_line(self._session, assessment, targeting)
        for label, text in texts.items():
            # Text that came and went during a drag would shake the curve under the hand.
            keeps_room = is_dragging and label.isVisible()
            label.setMinimumHeight(label.height() if keeps_room else 0)
            label.setText(text)
            label.setVisible(bool(text) or keeps_room)
        self._regrow.setVisible(sandbox.tree_saw_test_rows)
        is_for_use = self._session.mode is Mode.EXPLORE or not sandbox.table.built_in  # an exercise may have a test set
        self.apply.setVisible(is_for_use and sandbox.root.split is not None and not sandbox.hidden)

    def _facts(self, tree: TreeStats, assessment: Assessment, targeting: Targeting | None) -> str:
        """Return the lesser figures: for a student those of the training rows, and for an analyst the interval."""
        if self._session.mode is Mode.STUDY:
            facts = [] if assessment.basis.is_training else [trust.training_text(tree)]
            left = _(SCORES[self._session.sandbox.score].area_words.left)
            return " · ".join([*facts, f"{left} {tree.data.figure(tree.impurity_left)}"])
        if assessment.basis.is_training or len(tree.flat) == 1:
            return ""
        return ranking_facts(targeting) if targeting else trust.interval_text(tree.data, assessment.figures)

    def _choose_page(self, pages: list[QWidget]) -> QWidget:
        """Turn to the page that the last gesture was about, and otherwise stay on the one that was chosen."""
        sandbox, before = self._session.sandbox, self._before
        self._before = sandbox
        if sandbox.path != before.path[: len(sandbox.path)]:
            self._chosen_page = self.node
        elif not sandbox.path and not sandbox.whole_tree.splits_like(before.whole_tree):
            self._chosen_page = None
        elif self._session.mode is Mode.STUDY and sandbox.unpruned and not sandbox.root.splits_like(before.root):
            self._chosen_page = self.size_box
        return self._chosen_page if self._chosen_page in pages else pages[0]

    def _follow_pages(
        self, tree: TreeStats | None, assessment: Assessment | None, targeting: Targeting | None, is_deciding: bool
    ) -> None:
        sandbox, data = self._session.sandbox, self._session.analysis.data
        is_waiting = assessment is None and self.tabs[self.gains].isVisible()  # so that the tabs hold still
        applies = {
            self.gains: (targeting is not None or is_waiting) and not is_deciding,
            self.size_box: sandbox.whole_tree.split is not None and not (sandbox.hidden or is_deciding),
            self.confusion: not (data.measure or sandbox.hidden),
        }
        pages = [page for page in self.tabs if applies.get(page, True)]
        shown = self._choose_page(pages)
        if self._session.document.history.in_gesture and self.size_box.isVisible():
            shown = self._chosen_page = self.size_box
        for page, its_tab in self.tabs.items():
            its_tab.setVisible(page in pages)
            its_tab.setChecked(page is shown)
            page.setVisible(page is shown)
        if self._tree != (tree, sandbox.hidden):
            self._tree = tree, sandbox.hidden
            self.follower.follow_tree()
        if shown is self.gains:
            self.gains.show_targeting(tree, targeting)
        elif shown is self.size_box:
            self.size_box.follow(assessment is not None and assessment.basis is Basis.LATER)
        elif shown is self.node and tree:
            self.node.show_node(tree)
        elif shown is self.confusion:
            self.confusion.show_assessment(tree, assessment)
