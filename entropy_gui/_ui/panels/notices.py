"""Show errors, work in progress and guesses in lines under the toolbar. None of them blocks the window."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from entropy_gui._errors import UserError
from entropy_gui._i18n import Text, _
from entropy_gui._sandbox.data.dataset import is_target_in_doubt
from entropy_gui._sandbox.data.table import Note
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.column_facts import column_facts_of, reading_note
from entropy_gui._sandbox.text.notes import guess_text, notes_of
from entropy_gui._ui.parts.job_lines import JobLines
from entropy_gui._ui.session.errors import MessageButton
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import LineLabel, button, column, frame, label, row


class Banner(QFrame):
    """Show a message with buttons, until it is closed or one of them is pressed."""

    def __init__(self, style: str) -> None:
        super().__init__()
        self.setObjectName(style)
        self.message = label(wrap=True)
        self.message.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._offers: Sequence[MessageButton] = ()
        self.buttons = [
            button("", lambda: self._take(0), "quiet", _("Change…")),
            button("", lambda: self._take(1), "quiet", _("Change…")),
        ]
        layout = row(self.message, *self.buttons, button("×", self.dismiss, "quiet", _("Close")), margins=(10, 2, 4, 2))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str, offers: Sequence[MessageButton] = ()) -> None:
        self._offers = offers
        self.message.setText(text[:900])
        for i, each in enumerate(self.buttons):
            each.setVisible(i < len(offers))
            if i < len(offers):
                each.setText(offers[i].text)
                each.setAccessibleName(offers[i].text)
        self.setVisible(bool(text))

    def dismiss(self) -> None:
        self._offers = ()  # they may hold a closed document
        self.hide()

    def _take(self, index: int) -> None:
        chosen = self._offers[index].run
        self.dismiss()
        chosen()


class Notices(QWidget):
    def __init__(self, session: Session, change: Callable[[Note], object], lecture: bool) -> None:
        super().__init__()
        self._session, self._lecture = session, lecture
        self._notes: list[Note] = []
        self._about: tuple[object, ...] = ()
        self._notes_seen: list[Note] = []
        self._notes_closed = False
        self._dismissed: list[Note] = []
        self._shown_note = 0
        self._remark = ""
        self.error, self.offer, self.remark = Banner("alarm"), Banner("notice"), Banner("busy")
        self.warning = Banner("alarm")  # of what the last step of undo has cost
        self._warned_at_step = 0
        self.note = LineLabel()
        self.change_button = button(_("Change…"), lambda: change(self._notes[self._shown_note]), "quiet")
        self._next = button("", self._next_note, "quiet", _("Next note"))
        close = button("×", self._close_notes, "quiet", _("Close"))
        self._note_bar = frame(row(self.note, self.change_button, self._next, close, margins=(10, 0, 4, 0)), "notice")
        self.busy = JobLines(session)
        lines = (self.error, self.warning, self.offer, self._note_bar, self.remark, self.busy)
        self.setLayout(column(*lines, spacing=4, margins=(8, 6, 8, 0)))
        session.errors.reported.connect(self.show_error)
        session.changed.connect(self._follow)
        session.derived.connect(self._follow)
        session.opened.connect(self._dismissed.clear)
        session.opened.connect(self.error.dismiss)
        session.opened.connect(self.warning.dismiss)
        self._follow()

    def show_error(self, error: UserError, offers: Sequence[MessageButton] = ()) -> None:
        self.error.say(str(error), offers)

    def warn_of_losses(self, text: str) -> None:
        """Warn of lost work. Unlike a remark, the warning stays while the user looks around."""
        self._warned_at_step = len(self._session.document.history.past)
        self.warning.say(text, [MessageButton(_("Undo"), self._session.undo)])

    def _follow(self) -> None:
        session = self._session
        if len(session.document.history.past) != self._warned_at_step:
            self.warning.dismiss()
        # A remark outlives a drag: taking it away then would shift the strip under the hand.
        if session.remark != self._remark and not session.document.history.in_gesture:
            self._remark = session.remark
            self.remark.say(self._remark)
            self._show_notes()
        facts, on_columns = session.result(column_facts_of), session.view.stage is Stage.COLUMNS
        if (about := (session.analysis.data, facts is None, on_columns, session.sandbox.target_guessed)) != self._about:
            self._about, notes = about, notes_of(session.sandbox, about_columns=False)
            if on_columns:  # that view itself asks about the target, and shows how each column was read
                notes = [note for note in notes if note.text != guess_text(session.sandbox)]
            elif facts and (reading := reading_note(session.sandbox, facts)):
                notes.insert(1 if is_target_in_doubt(session.sandbox) else 0, reading)
            if caption := session.document.caption:
                notes.insert(0, Note(Text("{text}", {"text": caption()})))
            if notes != self._notes or not notes:
                self._notes, self._shown_note = notes, -1
                self._notes_closed = all(note in self._dismissed for note in notes)
                self._show_notes()
                self._next_note()
        if session.sandbox.hidden and session.document.caption:
            self._close_notes()  # what to notice is an answer

    def _show_notes(self) -> None:
        """Show the table's notes.

        Notes that have been on screen lend their line to a remark, so that the strip keeps its height.
        """
        lent = bool(self._remark) and self._notes_seen == self._notes
        self._notes_seen = self._notes
        self._note_bar.setVisible(bool(self._notes) and not (self._lecture or self._notes_closed or lent))

    def _close_notes(self) -> None:
        self._notes_closed = True
        self._dismissed += [note for note in self._notes if note not in self._dismissed]
        self._note_bar.hide()

    def _next_note(self) -> None:
        if self._notes:
            self._shown_note = (self._shown_note + 1) % len(self._notes)
            note = self._notes[self._shown_note]
            self.note.say(str(note.text))
            offers = {
                "weight": _("Count each row once"),
                "measured": _("Treat it as a number"),
                "group": _("Use it as a feature"),
                "columns": _("Show"),
            }
            self.change_button.setText(offers.get(note.setting, _("Change…")))
            self.change_button.setVisible(bool(note.setting))
            self._next.setText(_("Note {number} of {count} ›", number=self._shown_note + 1, count=len(self._notes)))
            self._next.setVisible(len(self._notes) > 1)
