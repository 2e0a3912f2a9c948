"""Ask which column is the target, where the guess is doubtful or the user wants another."""

from functools import partial

from PySide6.QtWidgets import QFrame

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import target_guess_of
from entropy_gui._ui.parts.target_menu import TargetQuestion, choose_target, keep_target
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.widgets.controls import LineLabel, button, column, label, literal, row, tooltip

_MAX_OTHERS = 4
_LONGEST_NAME = 170  # pixels


class QuestionBar(QFrame):
    """The bar has a button that keeps the target, and one for each of the other likely columns."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._likely = session, [0] * _MAX_OTHERS
        self.setObjectName("notice")
        self._why = LineLabel()
        self.keep = button("", partial(keep_target, session), "primary", _("Keep the target"))
        self.others = [button("", partial(self._choose, i), name=_("Use as the target")) for i in range(_MAX_OTHERS)]
        question = row(label(_("Which column do you want to explain?"), "title"), self._why, spacing=10)
        answers = row(self.keep, *self.others, LineLabel())  # the empty label takes the spare width
        self.setLayout(column(question, answers, margins=(12, 7, 12, 9)))
        self.hide()

    def _choose(self, place: int) -> None:
        choose_target(self._session, self._likely[place])

    def follow(self) -> None:
        sandbox, data = self._session.sandbox, self._session.analysis.data
        self.setVisible(self._session.part(TargetQuestion).is_open)
        if self.isHidden():
            return
        name = data.name_of(sandbox.target.column)
        if sandbox.target_guessed:
            self._why.say(_("“{name}” is only a guess. Choose here, or in the list below.", name=name))
        else:
            self._why.say(_("Choose here, or in the list below."))
        self.keep.setText(literal(_("Keep {name}", name=name), _LONGEST_NAME + 50))
        self._likely = [index for index in target_guess_of(sandbox).likely if index in data.features][:_MAX_OTHERS]
        for place, other in enumerate(self.others):
            other.setVisible(place < len(self._likely))
            if place < len(self._likely):
                name = data.name_of(self._likely[place])
                other.setText(literal(name, _LONGEST_NAME))
                other.setAccessibleName(name)
                other.setToolTip(tooltip(name))
