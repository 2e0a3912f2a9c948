"""Declare what the Columns view offers the window."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from entropy_gui._i18n import N_, _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._sandbox.text.skyline import overall_text
from entropy_gui._ui.parts.add_column_menu import fill_add_column_menu
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.columns.canvas import ColumnSearch, ColumnsView
from entropy_gui._ui.views.columns.picture import columns_picture
from entropy_gui._ui.views.records import StageView
from entropy_gui._ui.widgets.actions import Actions, Command, Topics
from entropy_gui._ui.widgets.controls import entry, menu_button
from entropy_gui._ui.widgets.side_panel import Said


def _applies(analysis: Analysis) -> bool:
    return not analysis.sandbox.table.scratch


class SearchBox(QLineEdit):
    def __init__(self, search: ColumnSearch) -> None:
        super().__init__(search.text, placeholderText=_("Find a column"))
        self._search = search
        self.setAccessibleName(_("Find a column"))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedWidth(170)
        self.textChanged.connect(search.find)
        self.textChanged.connect(lambda: self.setClearButtonEnabled(True))  # not sooner: its icon is slow to load
        search.changed.connect(self._follow)
        search.focus_asked.connect(self._take_keys)

    def _follow(self) -> None:
        if self.text() != self._search.text:
            self.setText(self._search.text)

    def _take_keys(self) -> None:
        self.setFocus()
        self.selectAll()


def _fill_export_menu(session: Session, menu: QMenu) -> None:
    entry(menu, _("Every column's bins and WoE (CSV)") + "…", partial(session.export_asked.emit, "columns_csv"))
    entry(menu, _("Picture of the columns") + "…", partial(session.export_asked.emit, Stage.COLUMNS.value))


def _controls(session: Session, look: Look, actions: Actions) -> list[QWidget]:
    export = menu_button(_("Export"), partial(_fill_export_menu, session), "quiet")
    add = menu_button(_("Add a column"), partial(fill_add_column_menu, session), "quiet")
    return [SearchBox(session.part(ColumnSearch)), add, export]


def _commands(session: Session) -> Topics:
    def find() -> None:
        session.set_view(stage=Stage.COLUMNS, shakes=0)  # the buttons of Shake would cover the box
        session.part(ColumnSearch).focus_asked.emit()

    command = Command(_("Find a column"), find, ("Ctrl+F",), enabled=lambda: _applies(session.analysis))
    return {_("View"): {"find_column": command}}


VIEW = StageView(
    title=N_("Columns"),
    key="6",
    canvas=ColumnsView,
    side_panel=None,
    mode=Mode.EXPLORE,
    picture=columns_picture,
    picture_name=N_("Picture of the columns"),
    commands=lambda session, _canvas: _commands(session),
    applies=_applies,
    controls=_controls,
    hint=lambda _session: _("Click a column to cut it on the strip. Click how it was read to change its kind or role."),
    lecture_headline=lambda session: Said(overall_text(session.analysis.node_data), "", "", "", "soft"),
    lecture_keys=lambda _session: [],
)
