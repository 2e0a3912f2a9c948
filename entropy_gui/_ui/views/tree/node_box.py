"""The current node in words, to read or to copy."""

from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.text.trust import node_summary
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import column, wrapped


class NodeBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._conditions, self._rate, self._share = wrapped(), wrapped("title"), wrapped("soft")
        self.setLayout(column(self._conditions, self._rate, self._share, spacing=2))

    def show_node(self, tree: TreeStats) -> None:
        sandbox = self._session.sandbox
        node = tree.flat.number(sandbox.path)
        self._conditions.setText(tree.data.conditions_text(tree.conditions(node)))
        rate, share = ("?", "") if sandbox.hidden else node_summary(tree, node)
        self._rate.setText(rate)
        self._share.setText(share)
        self._share.setVisible(bool(share))
