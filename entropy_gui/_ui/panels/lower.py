"""Show the table under the stage, or a small tree where the view above allows it."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.text.phrases import held_out_text, sample_text, seen_rows_warning, tree_summary
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.held_back import is_introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.registry import stage_view
from entropy_gui._ui.views.tree.interaction.gestures import TreeView
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import LineLabel, column, row, tab


class TableChoice(QObject):
    """Remember whether the table is unfolded under a view that fills the stage.

    This outlives a change of language or theme.
    """

    unfolded = False


class LowerPanel(QFrame):
    def __init__(self, session: Session, look: Look, actions: Actions, table: QWidget) -> None:
        super().__init__()
        self._session, self._look, self._table = session, look, table
        self.tree_view: Canvas | None = None
        self._stack, self.summary = QStackedWidget(), LineLabel("soft")
        self._stack.addWidget(table)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._table_tab = tab(_("Table"), lambda: session.set_view(tree_below=False))
        self._tree_tab = tab(_("Branches"), lambda: session.set_view(tree_below=True))
        self._tree_buttons = [actions.button("grow", "quiet"), actions.button("tree", "quiet", _("Enlarge"))]
        self._tree_buttons[1].setCheckable(False)
        self.setObjectName("card")
        heading = row(
            self._table_tab, self._tree_tab, self.summary, *self._tree_buttons, spacing=4, margins=(6, 2, 10, 0)
        )
        self.setLayout(column(heading, self._stack, spacing=0, margins=(2, 1, 2, 4)))
        for signal in (session.changed, session.derived, session.selection.changed):
            signal.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        session, view = self._session, self._session.view
        offers_tree = stage_view(view.stage).tree_below
        shows_tree = view.tree_below and offers_tree
        if shows_tree and self.tree_view is None:
            self.tree_view = TreeView(session, self._look, small=True)
            self._stack.addWidget(self.tree_view)
        self._stack.setCurrentWidget(self.tree_view if shows_tree and self.tree_view else self._table)
        self._table_tab.setChecked(not shows_tree)
        self._tree_tab.setChecked(shows_tree)
        self._tree_tab.setVisible(shows_tree or (offers_tree and is_introduced(session, Control.SPLIT)))
        for each in self._tree_buttons:
            each.setVisible(shows_tree)
        if shows_tree:
            tree = None if session.sandbox.hidden else session.tree.value
            self.summary.say(seen_rows_warning(session.sandbox) or tree_summary(session.sandbox, tree) if tree else "")
            return
        parts = [sample_text(session.analysis.node_data.sample)]
        if len(session.selection.rows):
            parts.append(_("{n} selected", n=len(session.selection.rows)))
        self.summary.say(" · ".join(filter(None, [*parts, held_out_text(session.analysis.data)])))
