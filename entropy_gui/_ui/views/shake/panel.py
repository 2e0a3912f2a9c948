"""Show, beside a shaken view, the verdict in large type, the reasons for it, and how to read the view."""

from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.shake.results import shake_words
from entropy_gui._ui.widgets.controls import STRETCH, column, wrapped
from entropy_gui._ui.widgets.side_panel import PAD, Headline, scrolling


def _breakable(text: str) -> str:
    """Allow a line to break before a quoted name. Chinese has no space there, and Qt would not break it."""
    return text.replace("“", "\N{ZERO WIDTH SPACE}“")


class ShakePanel(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.headline, self.findings, self.notes = Headline(look, brief=True), wrapped("prose"), wrapped("soft")
        words = column(self.findings, self.notes, STRETCH, spacing=18, margins=(PAD, 8, PAD, 0))
        self.setLayout(column(self.headline, scrolling(words), spacing=0))
        session.changed.connect(self._follow)
        session.derived.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if is_shaken(self._session.sandbox, self._session.view):
            words = shake_words(self._session)
            self.headline.say(words.title, words.headline, "", "", "soft", hidden=False)
            self.findings.setText(_breakable("\n\n".join(filter(None, [*words.findings, words.sample_note]))))
            self.notes.setText("\n\n".join(words.notes))
