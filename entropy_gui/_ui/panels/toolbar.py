"""The row of buttons across the top."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFrame, QMenu, QWidget

from entropy_gui._sandbox.working import score_name
from entropy_gui._ui.actions import Actions
from entropy_gui._ui.controller import Controller
from entropy_gui._ui.figures.ink import elided
from entropy_gui._ui.widgets import STRETCH, literal, menu_button, row
from entropy_gui._words import _


def _gap() -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(6)
    return gap


class Toolbar(QFrame):
    def __init__(self, controller: Controller, actions: Actions, menus: Mapping[str, Callable[[QMenu], None]]) -> None:
        super().__init__()
        self._controller = controller
        self.class_button = menu_button(_("Class"), menus["class"])
        self._score = menu_button(_("Score"), menus["score"])
        self._for_cuts = [actions.button("add_cut"), actions.button("best_cut", "primary")]
        self._for_groups = actions.button("best_groups", "primary")
        self.setObjectName("toolbar")
        self.setLayout(
            row(
                actions.button("open"),
                menu_button(_("Examples"), menus["examples"]),
                menu_button(_("Lessons"), menus["lessons"]),
                _gap(),
                self.class_button,
                self._score,
                _gap(),
                *self._for_cuts,
                self._for_groups,
                menu_button(_("More"), menus["more"]),
                actions.button("split"),
                _gap(),
                actions.button("undo"),
                actions.button("redo"),
                STRETCH,
                actions.button("other_language", "quiet"),
                actions.button("present", text=_("Present")),
                spacing=5,
                margins=(8, 5, 8, 7),
            )
        )
        controller.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        now = self._controller.now
        name = elided(now.data.name_of(now.sandbox.target.column), 90)
        self.class_button.setText(literal(_("Class: {name}", name=name)) + " ▾")
        self._score.setText(score_name(now.sandbox.score) + " ▾")
        for each in self._for_cuts:
            each.setVisible(now.line is not None)
        self._for_groups.setVisible(now.line is None)
