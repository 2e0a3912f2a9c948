"""Show the current step of a lesson or of practice, beside the sandbox that it drives."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QPushButton, QSizePolicy

from entropy_gui._i18n import _
from entropy_gui._lessons.arithmetic import LONGEST
from entropy_gui._lessons.progress import Outcome
from entropy_gui._ui.session.lesson_player import LessonPlayer
from entropy_gui._ui.theme.painter import text_width
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, button, column, label, restyle, row, wrapped
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import scrolling

_SHORT_CHOICE = 110  # pixels
_NEXT_WIDTH = 108  # whatever it says
_ROOMY_STEPS = 6  # the signs of more steps are small, and stand close together
_MARGINS = 16
_SCROLL_BAR = 14  # left free, since once shown it would wrap the text so that it is needed
_SIGNS = {Outcome.SOLVED: "✓", Outcome.SHOWN: "○", Outcome.OPEN: "·"}


@guarded
class AnswerField(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Leave the key H to the window, where it reveals the answers. No number contains it."""
        is_h = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_H
        return False if is_h and event.type() == QEvent.Type.ShortcutOverride else super().event(event)


def _abreast(choices: list[str]) -> int:
    """Return how many choices stand side by side at the desk. Sentences need a line each."""
    if len(choices) == 2 or any(text_width(choice) > _SHORT_CHOICE for choice in choices):
        return 1
    return 3 if len(choices) == 3 else 2


class Steering(QFrame):
    """Show Back, how each step went, and Next. The row stands at the window's foot, where nothing moves it."""

    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._player = player
        self._back = button("←", player.back, "", _("Previous step"))
        self._back.setToolTip(_("Previous step"))
        self.outcomes = LineLabel()
        self.next = button(_("Next"), player.advance)
        self.next.setAutoDefault(True)  # Enter presses it while it has the keys
        self.next.setFixedWidth(_NEXT_WIDTH)
        self.setObjectName("card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setLayout(row(self._back, self.outcomes, self.next, margins=(6, 6, 8, 6)))

    def follow(self) -> None:
        player = self._player
        self._back.setEnabled(player.number > 0)
        signs = [_SIGNS[each] for each in player.progress.outcomes] if player.progress else []
        is_roomy = len(signs) <= _ROOMY_STEPS
        self.outcomes.setStyleSheet("" if is_roomy else "font-size: 10px")
        self.outcomes.say(("  " if is_roomy else " ").join(signs))
        self.outcomes.setToolTip(_("✓ solved   ○ only shown   · still to do") if player.progress else "")
        self.next.setText(player.onward)
        restyle(self.next, "primary" if player.solved else "")


@guarded
class LessonPanel(QFrame):
    """The panel is as tall as its text. In a lecture it is a band, without the controls that a clicker replaces."""

    def __init__(self, player: LessonPlayer, band: bool, focus_stage: Callable[[], object]) -> None:
        super().__init__()
        self._player, self._band, self._focus_stage = player, band, focus_stage
        self._focused_for: object = None
        self._step: object = None
        self._title, self._place, self.standing = LineLabel("title"), label("", "soft"), wrapped("soft")
        self.say, self.reply = wrapped("prose"), wrapped()
        self.answer = AnswerField(placeholderText=_("Two decimals, or a sum"), maxLength=LONGEST + 1)
        self.answer.setAccessibleName(_("Your answer, to two decimals"))
        self.answer.setToolTip(_("Type a number or a sum, such as 0.75, 1 - 2/3 or log2(3)."))
        self.answer.returnPressed.connect(self._check)
        self.check = button(_("Check"), self._check, "primary")
        self.choices: list[QPushButton] = []
        self._choice_grid = QGridLayout()
        self.hint = button(_("Hint"), player.hint, "quiet")
        self.solve = button(_("Show me"), player.solve, "quiet")
        self._again = button(_("Restart"), player.restart, "quiet")
        self.steering = Steering(player)  # the workspace gives it its place
        self.steering.setParent(self)
        self.next = self.steering.next
        self.leave = button("×", player.leave, "quiet", _("Leave the lesson"))
        self.leave.setToolTip(_("Leave the lesson"))
        self.setObjectName("card")
        self._heading = row(self._title, self._place, self.leave, margins=(12, 4, 4, 0))
        helps = row(self.hint, self.solve, self._again, STRETCH, spacing=0)
        asking = (self.standing, self.say, self._choice_grid, row(self.answer, self.check), helps, self.reply)
        if band:
            self._body = column(*asking, spacing=4, margins=(12, 0, 12, 0))
            self.setLayout(column(self._heading, self._body, spacing=0, margins=(1, 0, 1, 6)))
            self.leave.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # so that Tab leads straight to the answer
            self.answer.setPlaceholderText(_("Press Tab to type an answer"))
        else:
            self._body = column(*asking, STRETCH, spacing=8, margins=(12, 0, 12, 0))
            self._scroll = scrolling(self._body)
            self.setLayout(column(self._heading, self._scroll, spacing=4, margins=(1, 1, 1, 8)))
        player.changed.connect(self._follow)
        self._follow()

    def sizeHint(self) -> QSize:
        if self._band:
            return super().sizeHint()
        text_height = self._body.totalHeightForWidth(max(self.width(), self.minimumWidth()) - _SCROLL_BAR)
        return QSize(self.minimumWidth(), self._heading.sizeHint().height() + text_height + _MARGINS)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def _check(self) -> None:
        self._player.check(self.answer.text())

    def _follow(self) -> None:
        player, step = self._player, self._player.step
        self.steering.setVisible(step is not None and not self._band)
        if step is None:
            return
        if step is not self._step:
            self._step = step
            self._title.say(player.title)
            self._place.setText(f"{player.place} · {_('Page Down goes on')}" if self._band else player.place)
            self.say.setText(step.words(step.say))
            self.answer.clear()
            if not self._band:
                self._scroll.verticalScrollBar().setValue(0)
            for old in self.choices:
                self._choice_grid.removeWidget(old)
                old.hide()
                old.deleteLater()
            self.choices = [button(choice.text(), partial(player.choose, i)) for i, choice in enumerate(step.choices)]
            abreast = len(self.choices) if self._band else _abreast([choice.text() for choice in step.choices])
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
        for words, text in (
            (self.reply, player.reply()),
            (self.standing, player.practice.standing(player.number) if player.practice else ""),
        ):
            words.setText(text)
            words.setVisible(bool(text))
        restyle(self.reply, "wrong" if asking else "right")
        self.steering.follow()
        self._body.invalidate()
        self.updateGeometry()
        if self._focused_for != (step_state := (id(step), asking)):
            self._focused_for = step_state
            self.take_keys()

    def take_keys(self) -> None:
        """Give the keys to the answer, and then to Next. A lecturer's keys stay with the stage."""
        step, solved = self._player.step, self._player.solved
        if step is None or self._band or not (solved or step.answer):
            self._focus_stage()
        else:
            (self.next if solved else self.answer).setFocus()
