"""The current step of a lesson or of practice, beside the sandbox that it drives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPushButton, QSizePolicy

from entropy_gui._i18n import _
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, button, column, label, row
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import scrolling


@guarded
class AnswerField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """H is in no number, so it still reveals the answers, as the window says that it does."""
        is_h = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_H
        return False if is_h and event.type() == QEvent.Type.ShortcutOverride else super().event(event)


class LessonPanel(QFrame):
    """In lecture mode it is a band, without the controls that a clicker replaces."""

    def __init__(self, player: LessonPlayer, band: bool, focus_stage: Callable[[], object]) -> None:
        super().__init__()
        self._player, self._band, self._focus_stage = player, band, focus_stage
        self._focused_for: object = None
        self._step: object = None
        self._title, self._place = LineLabel("title"), label("", "soft")
        self.say, self.reply = label("", "prose", wrap=True), label(wrap=True)
        self.answer = AnswerField(placeholderText=_("Your answer, to two decimals"))
        self.answer.setAccessibleName(_("Your answer, to two decimals"))
        self.answer.returnPressed.connect(self._check)
        self.check = button(_("Check"), self._check, "primary")
        self.choices: list[QPushButton] = []
        self._choice_grid = QGridLayout()
        self.hint = button(_("Hint"), player.hint, "quiet")
        self.solve = button(_("Show me"), player.solve, "quiet")
        self._back = button("‹", player.back, "quiet", _("Previous step"))
        self._again = button(_("Restart"), player.restart, "quiet")
        self.next = button(_("Next"), player.advance)
        self.next.setAutoDefault(True)  # Enter presses it while it has the keys
        self.leave = button("×", player.leave, "quiet", _("Leave the lesson"))
        self.leave.setToolTip(_("Leave the lesson"))
        self.setObjectName("card")
        heading = row(self._title, self._place, self.leave, margins=(12, 4, 4, 0))
        asking = (self.say, self._choice_grid, row(self.answer, self.check), self.reply)
        steering = row(
            self._back, self.hint, self.solve, self._again, STRETCH, self.next, spacing=0, margins=(4, 0, 8, 0)
        )
        if band:
            self.setLayout(
                column(
                    heading,
                    column(*asking, spacing=4, margins=(12, 0, 12, 0)),
                    steering,
                    spacing=0,
                    margins=(1, 0, 1, 6),
                )
            )
            for each in (self._back, self.hint, self.solve, self._again, self.next):
                each.hide()
            self.leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that Tab leads straight to the answer
            self.answer.setPlaceholderText(_("Press Tab to type an answer"))
        else:
            body = scrolling(column(*asking, STRETCH, spacing=8, margins=(12, 0, 12, 0)))
            self.setLayout(column(heading, body, steering, spacing=4, margins=(1, 1, 1, 8)))
            self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)  # so that Next stays put
        player.changed.connect(self._follow)
        self._follow()

    def _check(self) -> None:
        self._player.check(self.answer.text())

    def _follow(self) -> None:
        player, step = self._player, self._player.step
        if step is None:
            return
        if step is not self._step:
            self._step = step
            self._title.say(player.title)
            self._place.setText(f"{player.place} · {_('Page Down goes on')}" if self._band else player.place)
            self.say.setText(step.words(step.say))
            self.answer.clear()
            for old in self.choices:
                self._choice_grid.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.choices = [button(choice.text(), partial(player.choose, i)) for i, choice in enumerate(step.choices)]
            abreast = (
                len(self.choices) if self._band else 1 if len(self.choices) == 2 else 3 if len(self.choices) == 3 else 2
            )
            for i, each in enumerate(self.choices):
                self._choice_grid.addWidget(each, i // abreast, i % abreast)
        asking = not player.solved
        self.say.setVisible(asking or not self._band or not step.asks)
        self._again.setVisible(step.asks and not self._band)
        self.answer.setVisible(bool(step.answer) and asking)
        self.check.setVisible(not step.choices and asking and (not self._band or bool(step.answer)))
        for each in self.choices:
            each.setVisible(asking)
        self.hint.setEnabled(bool(step.hint()))
        for each in (self.hint, self.solve):
            each.setVisible(asking and not self._band)
        self._back.setEnabled(player.number > 0)
        self.next.setText(_("Next") if asking else player.onward)
        self.reply.setText(player.reply())
        self.reply.setVisible(bool(self.reply.text()))
        for widget, style in ((self.reply, "wrong" if asking else "right"), (self.next, "" if asking else "primary")):
            widget.setObjectName(style)
            widget.style().unpolish(widget)
            widget.style().polish(widget)
        if self._focused_for != (step_state := (id(step), asking)):
            self._focused_for = step_state
            self.take_keys()

    def take_keys(self) -> None:
        """Typing goes to the answer, and then Enter to the next step. A lecturer's keys stay with the stage."""
        step, solved = self._player.step, self._player.solved
        if step is None or self._band or not (solved or step.answer):
            self._focus_stage()
        else:
            (self.next if solved else self.answer).setFocus()
