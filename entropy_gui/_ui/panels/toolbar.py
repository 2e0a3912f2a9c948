"""The row of buttons across the top."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.text.working import score_name
from entropy_gui._ui.commands.actions import Actions
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.widgets.controls import STRETCH, literal, menu_button, row
from entropy_gui._ui.widgets.guard import guarded


def _gap() -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(6)
    return gap


@guarded
class Toolbar(QFrame):
    def __init__(self, controller: Controller, actions: Actions, menus: Mapping[str, Callable[[QMenu], None]]) -> None:
        super().__init__()
        self._controller = controller
        self._shown: tuple[object, ...] = ()
        self.class_button = menu_button(_("Class"), menus["class"])
        self._score = menu_button(_("Score"), menus["score"])
        self._for_cuts = [actions.button("add_cut"), actions.button("best_cut", "primary")]
        self._for_groups = actions.button("best_groups", "primary")
        self._spare = [actions.button("undo"), actions.button("redo"), actions.button("other_language", "quiet")]
        self.setObjectName("toolbar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
                *self._spare[:2],
                STRETCH,
                self._spare[2],
                actions.button("present", text=_("Present")),
                spacing=5,
                margins=(8, 5, 8, 7),
            )
        )
        controller.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        analysis = self._controller.analysis
        name = elided(analysis.data.name_of(analysis.sandbox.target.column), 90)
        if self._shown == (shown := (name, analysis.sandbox.score, analysis.line is None)):
            return
        self._shown = shown
        self.class_button.setText(literal(_("Class: {name}", name=name)) + " ▾")
        self._score.setText(score_name(analysis.sandbox.score) + " ▾")
        for each in self._for_cuts:
            each.setVisible(analysis.line is not None)
        self._for_groups.setVisible(analysis.line is None)
        self._give_way()

    def _give_way(self) -> None:
        """On a narrow screen, the buttons that are least missed leave it to the menus."""
        for gone in (0, 2, 3):
            for i, each in enumerate(self._spare):
                each.setHidden(i < gone)
            if self.sizeHint().width() <= self.width():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._give_way()
