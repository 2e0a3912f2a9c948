"""The row of buttons across the top."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.parts.held_back import HeldBack
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.views.registry import stage_view
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import STRETCH, frame, literal, menu_button, row
from entropy_gui._ui.widgets.guard import guarded


def _gap() -> QWidget:
    gap = QWidget()
    gap.setFixedWidth(6)
    return gap


def _buttons(stage: Stage, session: Session, actions: Actions) -> list[QWidget]:
    """A view's own buttons. The strip also has the two ways into a tree: by hand and, for a table, in one click."""
    own = stage_view(stage).toolbar(session, actions)
    if stage is not Stage.STRIP:
        return [HeldBack(session, Control.TREE, *own)]
    right_size = actions.button("right_size", shown=lambda: not session.sandbox.table.scratch)
    return [
        HeldBack(session, Control.CUTS, *own),
        HeldBack(session, Control.SPLIT, actions.button("split")),
        HeldBack(session, Control.TREE, right_size),
    ]


@guarded
class Toolbar(QFrame):
    def __init__(self, session: Session, actions: Actions, menus: Mapping[str, Filler]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._shown: tuple[object, ...] = ()
        self.target_button = menu_button(_("Target"), menus["target"])
        self._score = menu_button(_("Score"), menus["score"])
        self._steps = frame(
            row(actions.button("undo"), actions.button("redo", shown=actions.commands["redo"].enabled), spacing=5),
            "plain",
        )
        self._language = actions.button("other_language", "quiet")
        examples, lessons = menu_button(_("Examples"), menus["examples"]), menu_button(_("Lessons"), menus["lessons"])
        self._spare = (self._steps, self._language, examples, lessons)
        self._of_stage = {stage: frame(row(*_buttons(stage, session, actions), spacing=5), "plain") for stage in Stage}
        self.setObjectName("toolbar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            row(
                actions.button("open"),
                examples,
                lessons,
                _gap(),
                HeldBack(session, Control.TARGET, self.target_button),
                HeldBack(session, Control.SCORE, self._score),
                _gap(),
                *self._of_stage.values(),
                _gap(),
                self._steps,
                STRETCH,
                self._language,
                actions.button("present", text=_("Present")),
                spacing=5,
                margins=(8, 5, 8, 7),
            )
        )
        actions.choose_primary(self, self._primary_command)
        session.changed.connect(self._follow)
        self._follow()

    def _primary_command(self) -> str:
        """The likeliest next step. None while a lesson, stepwise pruning or a changed scene has its own."""
        if any(self._actions[name].isEnabled() for name in ("leave", "next_decision", "update_scene")):
            return ""
        if self._session.view.stage is not Stage.STRIP:
            return "right_size"
        return "best_cut" if self._session.analysis.line else "split"

    def _follow(self) -> None:
        analysis = self._session.analysis
        name = elided(analysis.data.name_of(analysis.sandbox.target.column), 90)
        on_stage, controls = self._session.view.stage, self._session.part(Introduced).controls
        if self._shown == (shown := (name, analysis.sandbox.score, on_stage, controls, self._actions.show_buttons())):
            return
        self._shown = shown
        for stage, buttons in self._of_stage.items():
            buttons.setVisible(stage is on_stage)
        self.target_button.setText(literal(_("Target: {name}", name=name)))
        self._score.setText(_(analysis.score.name))
        self._give_way()

    def _give_way(self) -> None:
        """On a narrow screen, the buttons that are least missed leave it to the menus."""
        for gone in range(len(self._spare) + 1):
            for i, each in enumerate(self._spare):
                each.setHidden(i < gone)
            if self.sizeHint().width() <= self.width():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._give_way()
