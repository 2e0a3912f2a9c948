"""Track what the current step of a lesson lets the window show: its controls, and its answer."""

from entropy_gui._lessons.steps import Control, LessonStep
from entropy_gui._ui.session.session import Session

_ALL = frozenset(Control)


class Introduced:
    """Follow the lesson for the session. The player sets the step before it opens the step's scene."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.step: LessonStep | None = None
        self.solved = False

    @property
    def is_unanswered(self) -> bool:
        """Return whether the step's answer must stay out of sight. A learner may still choose to reveal it."""
        if self.step is None or self.solved:
            return False
        return self._session.sandbox.hidden if self.step.scene.sandbox.hidden else bool(self.step.answer)

    @property
    def working_lines(self) -> int | None:
        """Return how many lines of the view's working bear on the step, or None for all."""
        step = self.step
        return step.working_lines if step and self._session.view.stage is step.scene.view.stage else None

    @property
    def controls(self) -> frozenset[Control]:
        """Return the controls in sight. A learner who strays to another view also gets what that needs."""
        step, view = self.step, self._session.view
        if step is None or step.controls is None:
            return _ALL
        needed = {Control.TABS: view.stage is not step.scene.view.stage, Control.TABLE: view.tree_below}
        return step.controls.union(control for control, is_needed in needed.items() if is_needed)
