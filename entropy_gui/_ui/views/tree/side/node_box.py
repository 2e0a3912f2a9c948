"""Put the current node into words, to read or to copy. At the root, what is copied is the whole tree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from entropy_gui._files.export.code.tree_code import pandas_code, sql_query
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.rules import conditions_of, rules_in_words
from entropy_gui._sandbox.text.trust import node_summary
from entropy_gui._scoring.progress import Progress
from entropy_gui._ui.parts.clipboard import copy_slowly
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import STRETCH, button, column, frame, label, row, wrapped


class NodeBox(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._node = 0
        self._conditions, self._rate, self._share = wrapped(), wrapped("title"), wrapped("soft")
        self._copy_as = label("", "soft")
        writers: dict[str, Callable[[Sandbox, int | None, Progress], str]] = {
            _("words"): rules_in_words,
            "SQL": sql_query,
            "pandas": pandas_code,
        }
        links = [button(name, partial(self._copy, write), "quiet") for name, write in writers.items()]
        self._links = frame(row(self._copy_as, *links, STRETCH, spacing=2), "plain")
        self.setLayout(column(self._conditions, self._rate, self._share, self._links, spacing=2))

    def _copy(self, write: Callable[[Sandbox, int | None, Progress], str]) -> None:
        copy_slowly(self._session, partial(write, self._session.sandbox, self._node or None), _("Exporting…"))

    def show_node(self, tree: TreeStats) -> None:
        sandbox = self._session.sandbox
        node = self._node = tree.flat.number(sandbox.path)
        first, *others = conditions_of(tree, node) or [tree.data.all_rows_name]
        self._conditions.setText("\n".join([first, *(_("and {condition}", condition=each) for each in others)]))
        rate, share = ("?", "") if sandbox.hidden else node_summary(tree, node)
        self._rate.setText(rate)
        self._share.setText(share)
        self._share.setVisible(bool(share))
        self._copy_as.setText(_("Copy as") if node else _("Copy the tree as"))
        self._links.setVisible(len(tree.flat) > 1 and not sandbox.hidden)
