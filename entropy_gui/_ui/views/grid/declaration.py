"""Declare what the grid offers the window."""

from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.data.class_counts import guessed_class_counts
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.typing_hints import loose_end, still_needed
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.grid.canvas import GridView
from entropy_gui._ui.views.grid.commands import commands
from entropy_gui._ui.views.grid.panel import GridPanel
from entropy_gui._ui.views.grid.picture import table_picture
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.views.strip.side.working import headline
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import menu_button


def _has_class_counts(session: Session) -> bool:
    return session.view.stage is Stage.GRID and bool(guessed_class_counts(session.sandbox.table))


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    names = "insert_row remove_row fill_down | insert_column remove_column rename_column | class_counts"
    stack = actions.button("class_counts", "primary", shown=lambda: _has_class_counts(session))
    return [stack, menu_button(_("Rows and columns"), lambda menu: actions.add_to(menu, names), "quiet")]


def _hint(session: Session) -> str:
    data = session.analysis.data
    usual = _("Tab: next cell · Enter: next row · right-click a column for its type, or to make it the target")
    return usual if still_needed(data) else loose_end(data) or usual


VIEW = StageView(
    title=N_("Edit table"),
    key="5",
    canvas=GridView,
    side_panel=GridPanel,
    picture=table_picture,
    picture_name=N_("Picture of the table"),
    commands=commands,
    applies=lambda analysis: analysis.data.table.grid is not None,
    controls=_controls,
    hint=_hint,
    lecture_headline=headline,
    lecture_keys=lambda _session: [],
    lecture_caption=lambda session: (
        still_needed(session.analysis.data) or _("Tab: next cell · Enter: next row · Esc leaves")
    ),
    of_table=False,
)
