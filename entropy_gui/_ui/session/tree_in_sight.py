"""Find the part of the tree that may be drawn. In a lecture, the tree itself is one of the hidden answers."""

from entropy_gui._sandbox.analysis.tree_stats import TreeStats, tree_stats_of
from entropy_gui._sandbox.edits.reveal_edits import with_tree_concealed
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._ui.session.session import Session


class TreeInSight:
    """A part of the session, which the tree and the plane draw from."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._whole = self._concealed = session.sandbox

    @property
    def is_an_answer(self) -> bool:
        """Tell whether hiding the answers hides the tree. A lesson and pruning ask about a tree that is given."""
        session = self._session
        return session.stack.in_class and session.stack.lesson is None and session.view.decided is None

    @property
    def conceals(self) -> bool:
        return self._session.sandbox.hidden and self.is_an_answer

    @property
    def sandbox(self) -> Sandbox:
        if not self.conceals:
            return self._session.sandbox
        if self._whole is not self._session.sandbox or self._concealed is self._whole:
            self._whole = self._session.sandbox
            self._concealed = with_tree_concealed(self._whole)
        return self._concealed

    @property
    def tree(self) -> TreeStats | None:
        """Return the figures of that part, or None while the whole tree is being counted."""
        whole = self._session.tree.value
        return tree_stats_of(self.sandbox) if whole and self.conceals else whole
