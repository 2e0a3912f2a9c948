"""Show the sheet of the keys that work in the current view, made from the commands themselves."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.shaking.gesture import SHAKEN_STAGES
from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.registry import stage_view
from entropy_gui._ui.widgets.actions import Actions, Command
from entropy_gui._ui.widgets.controls import column, label
from entropy_gui._ui.widgets.native_keys import control_key_name

_COLUMNS = 3
_EVERYWHERE = "find_command undo redo open paste save copy_picture hide present other_language"
_ON_A_FIGURE = "zoom_in zoom_out fit next_row"
_IN_A_LECTURE = "page_down page_up hide beside_working beside_ranking beside_table lesson_menu larger smaller escape"


def _keys_by_heading(
    session: Session, actions: Actions, own_names: Iterable[str], lecture: bool
) -> dict[str, list[Command]]:
    view = stage_view(session.view.stage)
    names = [*own_names, *view.borrowed_keys.split()]
    if session.view.stage in SHAKEN_STAGES:
        names.append("shake")
    if view.of_table:
        names += _ON_A_FIGURE.split()
    tabs = [stage.value for stage in Stage if actions[stage].isEnabled()]
    groups = {_(view.title): names}
    if lecture:
        groups[_("Lecture")] = [*_IN_A_LECTURE.split(), *tabs, "find_command"]
    else:
        groups[_("Everywhere")] = [*_EVERYWHERE.split(), *tabs]
    return {
        heading: [actions.commands[name] for name in names if actions.commands[name].keys]
        for heading, names in groups.items()
    }


class ShortcutSheet(QDialog):
    """List the view's own keys and the few that are wanted everywhere. The list of commands shows all the others."""

    def __init__(
        self, parent: QWidget, session: Session, actions: Actions, own_names: Iterable[str], lecture: bool
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Keys"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(3)
        for heading, commands in _keys_by_heading(session, actions, own_names, lecture).items():
            top, rows = grid.rowCount() + 1, -(-len(commands) // _COLUMNS)
            title = label(heading, "title")
            title.setContentsMargins(0, 8, 0, 0)
            grid.addWidget(title, top - 1, 0, 1, 2 * _COLUMNS)
            for i, command in enumerate(commands):
                across, down = divmod(i, rows)
                grid.addWidget(label(command.key_text, "key"), top + down, 2 * across, Qt.AlignmentFlag.AlignRight)
                grid.addWidget(label(command.text.removesuffix("…")), top + down, 2 * across + 1)
        layout = column(grid, spacing=10, margins=(18, 6, 18, 14))
        if session.view.stage is Stage.STRIP:
            gestures = _(
                "On the strip, Shift-drag selects a range, {control}-click selects one more, "
                "and right-click offers the rest.",
                control=control_key_name(),
            )
            layout.addWidget(label(gestures, "soft", wrap=True))
        self.setLayout(layout)
