"""Explain beside the grid how to type, until there is a score whose working can be shown."""

from PySide6.QtWidgets import QGridLayout, QStackedWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.typing_hints import still_needed
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.strip.side.working import WorkingPanel
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, column, frame, label, row, wrapped
from entropy_gui._ui.widgets.side_panel import PAD


def _keys() -> QGridLayout:
    lines = (
        ("Tab", _("Next cell")),
        ("Enter", _("Start of the next row")),
        ("F2", _("Change a cell's text")),
        ("Ctrl+V", _("Paste cells from a spreadsheet")),
        ("Ctrl+D", _("Copy the cell above")),
        ("Ctrl+Z", _("Undo")),
    )
    layout = QGridLayout()
    for line, (key, text) in enumerate(lines):
        layout.addWidget(label(key, "key"), line, 0)
        layout.addWidget(label(text), line, 1)
    layout.setColumnStretch(1, 1)
    layout.setVerticalSpacing(6)
    return layout


class GridPanel(QStackedWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session, self._needed = session, wrapped("prose")
        self.working, self._feature = WorkingPanel(session, look), LineLabel("key")
        tip = label(_("A value that the column already has is completed from its first letters."), "soft", wrap=True)
        parts = label(_("Type a table"), "title"), self._needed, _keys(), tip, STRETCH
        self._guide = frame(column(*parts, spacing=14, margins=(PAD, 8, PAD, 8)), "plain")
        self._scored = frame(column(row(self._feature, margins=(PAD, 6, PAD, 0)), self.working, spacing=0), "plain")
        self._feature.setFixedHeight(20)
        for page in (self._guide, self._scored):
            self.addWidget(page)
        session.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if self._session.view.stage is Stage.GRID:
            self._needed.setText(needed := still_needed(self._session.analysis.data))
            if not needed:
                self._feature.say(self._session.analysis.column.name)
                self.working.follow()
            self.setCurrentWidget(self._guide if needed else self._scored)
