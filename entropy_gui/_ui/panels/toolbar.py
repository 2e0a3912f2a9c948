"""The row of buttons across the top."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from entropy_gui._i18n import _
from entropy_gui._ui.commands.actions import Actions, Filler
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.views.registry import all_views
from entropy_gui._ui.widgets.controls import STRETCH, literal, menu_button, row
from entropy_gui._ui.widgets.guard import guarded


def _gap() -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(6)
    return gap


@guarded
class Toolbar(QFrame):
    def __init__(self, session: Session, actions: Actions, menus: Mapping[str, Filler]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._shown: tuple[object, ...] = ()
        self.target_button = menu_button(_("Target"), menus["target"])
        self._score = menu_button(_("Score"), menus["score"])
        self._spare = [actions.button("undo"), actions.button("redo"), actions.button("other_language", "quiet")]
        self.setObjectName("toolbar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            row(
                actions.button("open"),
                menu_button(_("Examples"), menus["examples"]),
                menu_button(_("Lessons"), menus["lessons"]),
                _gap(),
                self.target_button,
                self._score,
                _gap(),
                *(widget for view in all_views().values() for widget in view.toolbar(session, actions)),
                _gap(),
                *self._spare[:2],
                STRETCH,
                self._spare[2],
                actions.button("present", text=_("Present")),
                spacing=5,
                margins=(8, 5, 8, 7),
            )
        )
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        analysis = self._session.analysis
        name = elided(analysis.data.name_of(analysis.sandbox.target.column), 90)
        if self._shown == (shown := (name, analysis.sandbox.score, self._actions.show_buttons())):
            return
        self._shown = shown
        self.target_button.setText(literal(_("Target: {name}", name=name)) + " ▾")
        self._score.setText(_(analysis.score.name) + " ▾")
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
