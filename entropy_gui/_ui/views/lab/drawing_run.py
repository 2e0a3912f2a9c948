"""Draw many marks over a second or two, so that their mean can be watched as it settles."""

from PySide6.QtCore import QVariantAnimation

from entropy_gui._frozen import replace
from entropy_gui._sandbox.lab.draws import draw
from entropy_gui._sandbox.state import Lab, Stage
from entropy_gui._ui.session.session import Session

_MILLISECONDS = 1800


def show_lab(session: Session, lab: Lab) -> None:
    """Turn a page or play a move. Neither changes a bag, so neither is a step of undo."""
    session.navigate(replace, lab=lab)


class DrawingRun:
    """This part of the session draws the marks. Any other change to the lab ends the run where it is."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._first = self._latest = session.sandbox.lab
        self._count = 0
        self._animation = QVariantAnimation(session)
        self._animation.setStartValue(0.0)
        self._animation.setEndValue(1.0)
        self._animation.setDuration(_MILLISECONDS)
        self._animation.valueChanged.connect(self._advance)

    def start(self, count: int) -> None:
        """Draw this many marks. A run that is under way is completed first."""
        self.finish()
        self._first = self._latest = self._session.sandbox.lab
        self._count = count
        if count == 1:
            show_lab(self._session, draw(self._first, 1))
        else:
            self._animation.start()

    def finish(self) -> None:
        if self._animation.state() == QVariantAnimation.State.Running:
            self._animation.setCurrentTime(_MILLISECONDS)

    def _advance(self, progress: float) -> None:
        """Begin slowly and speed up, which moves evenly along the chart's logarithmic axis."""
        if self._session.sandbox.lab is not self._latest or self._session.view.stage is not Stage.LAB:
            self._animation.stop()
            return
        self._latest = draw(self._first, round(self._count**progress))
        show_lab(self._session, self._latest)
