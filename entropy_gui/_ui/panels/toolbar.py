"""Show the row of buttons across the top. It never shows more than eight."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.state import Mode
from entropy_gui._ui.parts.filter_menu import describe_rows, rows_text
from entropy_gui._ui.parts.held_back import HeldBack, is_introduced
from entropy_gui._ui.session.introduced import Introduced
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.painter import elided
from entropy_gui._ui.views.registry import stage_view
from entropy_gui._ui.widgets.actions import Actions, Filler
from entropy_gui._ui.widgets.controls import STRETCH, frame, literal, menu_button, row
from entropy_gui._ui.widgets.guard import guarded

# The commands that can be the main button, each with the part of the window that a lesson must have introduced.
_MAIN_COMMANDS = {
    "best_cut": Control.CUTS,
    "split": Control.SPLIT,
    "grow_whole": Control.TREE,
    "right_size": Control.TREE,
}
_NAME_WIDTH = 150


@guarded
class Toolbar(QFrame):
    def __init__(self, session: Session, actions: Actions, menus: Mapping[str, Filler]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._shown: tuple[object, ...] = ()
        self.target_button = menu_button(_("Target"), menus["target"])
        self.rows_button = menu_button(_("Only these rows"), menus["rows"])
        self.score_button = menu_button(_("Score"), menus["score"])
        self.lessons_button = menu_button(_("Lessons"), menus["lessons"])
        examples = menu_button(_("Examples"), menus["examples"])
        undo = actions.button("undo")
        self._spare = (undo, examples)
        for_study = self._in_mode(Mode.STUDY, examples, self.lessons_button)
        actions.show_only_while(self.target_button, lambda: not session.sandbox.table.scratch)
        self.mode_switch = frame(
            row(*(actions.button(mode, "segment") for mode in Mode), spacing=0, margins=(2, 2, 2, 2)), "switch"
        )
        self.setObjectName("toolbar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(
            row(
                actions.button("open"),
                for_study,
                HeldBack(session, Control.TARGET, self.target_button),
                self._in_mode(Mode.EXPLORE, self.rows_button),
                self._in_mode(Mode.STUDY, HeldBack(session, Control.SCORE, self.score_button)),
                *(actions.button(name, shown=partial(self._is_main, name)) for name in _MAIN_COMMANDS),
                self._in_mode(Mode.EXPLORE, actions.button("findings")),
                undo,
                STRETCH,
                self.mode_switch,
                margins=(8, 5, 8, 7),
            )
        )
        actions.choose_primary(self, self._primary_command)
        session.changed.connect(self._follow)
        self._follow()

    def _in_mode(self, mode: Mode, *widgets: QWidget) -> QWidget:
        group = frame(row(*widgets), "plain")
        self._actions.show_only_while(group, lambda: self._session.mode is mode)
        return group

    def _main_command(self) -> str:
        """Name the likeliest next step."""
        session = self._session
        return "right_size" if session.mode is Mode.EXPLORE else stage_view(session.view.stage).main_command(session)

    def _is_main(self, name: str) -> bool:
        return name == self._main_command() and is_introduced(self._session, _MAIN_COMMANDS[name])

    def _primary_command(self) -> str:
        """Name the button to fill with colour. There is none while a lesson, pruning or a scene has its own."""
        if any(self._actions[name].isEnabled() for name in ("leave", "next_decision", "update_scene")):
            return ""
        return self._main_command()

    def _target_text(self) -> str:
        """Name the target and, in Explore, the class whose rate is shown."""
        data = self._session.analysis.data
        name = elided(data.name_of(data.target.column), _NAME_WIDTH)
        if self._session.mode is Mode.EXPLORE and data.event is not None and not data.target.is_cut:
            name = f"{name} = {elided(data.classes.names[data.event], _NAME_WIDTH)}"
        return _("Target: {name}", name=name)

    def _follow(self) -> None:
        target, score = self._target_text(), _(self._session.analysis.score.name)
        rows = rows_text(self._session.analysis.data)
        shown = (
            target,
            score,
            rows,
            self._session.sandbox.filters,
            self._session.part(Introduced).controls,
            self._actions.show_buttons(),
        )
        if shown != self._shown:
            self._shown = shown
            self.target_button.setText(literal(target))
            self.score_button.setText(score)
            describe_rows(self._session, self.rows_button)
            self._give_way()

    def _give_way(self) -> None:
        """Hide the buttons that are least missed until the rest fit. The menus have them too."""
        for gone in range(len(self._spare) + 1):
            for i, each in enumerate(self._spare):
                each.setHidden(i < gone)
            if self.sizeHint().width() <= self.width():
                break

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._give_way()
