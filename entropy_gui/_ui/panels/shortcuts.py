"""The sheet of all keys, made from the commands themselves."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from entropy_gui._i18n import _
from entropy_gui._ui.widgets.actions import Actions, Command
from entropy_gui._ui.widgets.controls import column, label
from entropy_gui._ui.widgets.native_keys import control_key_name
from entropy_gui._ui.widgets.side_panel import scrolling

_COLUMNS = 3


class ShortcutSheet(QDialog):
    def __init__(self, parent: QWidget, actions: Actions) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Keys"))
        lines: list[str | Command] = []
        for topic, own in actions.topics.items():
            if keyed := [command for command in own.values() if command.keys]:
                lines += [topic, *keyed]
        grid, rows = QGridLayout(), -(-len(lines) // _COLUMNS)
        while any(isinstance(line, str) for line in lines[rows - 1 :: rows]):  # no heading ends a column
            rows += 1
        grid.setContentsMargins(18, 14, 18, 14)
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(3)
        for i, command in enumerate(lines):
            across, down = divmod(i, rows)
            if isinstance(command, str):
                grid.addWidget(label(command, "title"), down, 2 * across + 1)
                continue
            grid.addWidget(label(command.key_text, "key"), down, 2 * across, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(command.text.removesuffix("…")), down, 2 * across + 1)
        gestures = _(
            "On the strip, Shift-drag selects a range, {control}-click selects one more, "
            "and right-click offers the rest.",
            control=control_key_name(),
        )
        grid.addWidget(label(gestures, "soft", wrap=True), rows, 0, 1, 2 * _COLUMNS)
        area = scrolling(grid)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setLayout(column(area))
        self.resize(grid.sizeHint().grownBy(grid.contentsMargins()).boundedTo(parent.size() * 0.98))
