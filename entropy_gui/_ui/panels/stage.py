"""Show one view at a time in the middle of the window, with its few controls."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy, QStackedWidget, QWidget

from entropy_gui._i18n import _
from entropy_gui._lessons.steps import Control
from entropy_gui._sandbox.shaking.gesture import SHAKEN_STAGES, is_shaken
from entropy_gui._sandbox.state import Mode, Stage
from entropy_gui._sandbox.text.phrases import what_if_text
from entropy_gui._ui.parts.canvas import Canvas
from entropy_gui._ui.parts.filter_menu import rows_text, set_filters
from entropy_gui._ui.parts.held_back import HeldBack
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.registry import stage_view, view_on_stage
from entropy_gui._ui.views.shake.commands import shake_button, shaken_tools
from entropy_gui._ui.widgets.actions import Actions
from entropy_gui._ui.widgets.controls import LineLabel, button, column, frame, label, literal, row, tooltip
from entropy_gui._ui.widgets.wrapping_row import WrappingRow

_CRUMBS = 3


class Breadcrumb(QWidget):
    """Show the way back up the tree, and flag a filter and what-if edits. The line is hidden while there are none."""

    def __init__(self, session: Session, actions: Actions, needs_path: Callable[[], bool], lecture: bool) -> None:
        super().__init__()
        self._session, self._needs_path = session, needs_path
        self._depths: list[int] = []
        self._shown: tuple[object, ...] = ()
        self.links: list[QPushButton] = [
            button("", partial(self._go_up, i), "quiet", _("Go up")) for i in range(_CRUMBS)
        ]
        self.here, self.what_if = LineLabel(), label()
        self._flag = frame(
            row(self.what_if, actions.button("revert", "quiet", _("Revert")), margins=(8, 0, 2, 0)), "notice"
        )
        self._lecture, self.only_rows = lecture, label()
        show_all = button(_("Use all rows"), partial(set_filters, session, ()), "quiet")
        self._filter_flag = frame(row(self.only_rows, show_all, margins=(8, 0, 2, 0)), "notice")
        self.setLayout(row(*self.links, self.here, self._filter_flag, self._flag, spacing=2, margins=(8, 0, 8, 0)))
        session.changed.connect(self._follow)
        self._follow()

    def _go_up(self, link: int) -> None:
        self._session.enter_node(self._session.sandbox.path[: self._depths[link]])

    def _follow(self) -> None:
        sandbox, data = self._session.sandbox, self._session.analysis.data
        path = sandbox.path if self._needs_path() else ()
        apart = stage_view(self._session.view.stage).stands_apart(self._session.analysis)
        # In Explore the toolbar shows the filter, and a lecture has no toolbar.
        shows_filter = bool(sandbox.filters) and (self._lecture or self._session.mode is not Mode.EXPLORE)
        if self._shown == (self._session.analysis.node_data, path, apart, shows_filter):
            return
        self._shown = (self._session.analysis.node_data, path, apart, shows_filter)
        self.only_rows.setText(rows_text(data))
        self.only_rows.setToolTip(tooltip(data.filters_text))
        self._filter_flag.setVisible(shows_filter)
        names = [
            data.all_rows_name,
            *(data.branch_text(split, branch, named=True) for split, branch in sandbox.conditions),
        ]
        above = list(range(len(path)))
        self._depths = above if len(above) <= _CRUMBS else [0, *above[1 - _CRUMBS :]]
        for i, link in enumerate(self.links):
            link.setVisible(i < len(self._depths))
            if i < len(self._depths):
                link.setText(
                    literal(names[self._depths[i]], 130) + (" › … ›" if i == 0 and len(above) > _CRUMBS else " ›")
                )
        self.here.say(names[-1] if path else "")
        self.what_if.setText(what_if_text(sandbox))
        self._flag.setVisible(bool(self.what_if.text()))
        self.setHidden(apart or not (path or shows_filter or self.what_if.text()))


class StagePanel(QFrame):
    def __init__(self, session: Session, look: Look, actions: Actions, lecture: bool) -> None:
        super().__init__()
        self._session, self._look = session, look
        self._canvases: dict[object, Canvas] = {}  # by the function that makes each, on first use
        self._stack, self.hint = QStackedWidget(), LineLabel("soft")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.breadcrumb = Breadcrumb(session, actions, lambda: not self.canvas.shows_path, lecture)
        self._lecture = lecture
        self._controls = {} if lecture else {stage: self._controls_of(stage, actions) for stage in Stage}
        self._shaken_tools = None if lecture else frame(row(*shaken_tools(session, actions), spacing=2), "plain")
        tabs = [actions.button(stage, "tab", shown=partial(self._has_tab, stage)) for stage in self._controls]
        top = WrappingRow(
            row(HeldBack(session, Control.TABS, *tabs, spacing=2), margins=(6, 3, 2, 0)),
            row(*self._controls.values(), *filter(None, [self._shaken_tools]), spacing=2, margins=(0, 3, 6, 0)),
        )
        # Its buttons are first measured without their style, and those widths would widen the window.
        top.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setObjectName("plain" if lecture else "card")
        self.foot = row(self.hint)
        layout = column(top, self.breadcrumb, self._stack, self.foot, spacing=2, margins=(2, 2, 2, 4))
        layout.setStretchFactor(self._stack, 1)
        self.setLayout(layout)
        if lecture:  # it has a headline and hints of its own
            top.hide()
            self.hint.hide()
        for signal in (session.changed, session.derived, session.selection.changed, session.placing_class.changed):
            signal.connect(self._follow)
        self._follow()

    def _controls_of(self, stage: Stage, actions: Actions) -> QWidget:
        session, view = self._session, stage_view(stage)
        options = HeldBack(session, Control.OPTIONS, *view.controls(session, self._look, actions), spacing=2)
        shake = [shake_button(session, actions)] if stage in SHAKEN_STAGES else []
        return frame(row(*view.tools(session, actions), options, *shake, spacing=2), "plain")

    def _has_tab(self, stage: Stage) -> bool:
        """Tell whether a view is offered. One of the other mode has a tab only while it is on the stage."""
        session, view = self._session, stage_view(stage)
        return view.applies(session.analysis) and (view.mode in (None, session.mode) or session.view.stage is stage)

    def menus(self) -> list[QMenu]:
        """Return the menus of the buttons above the current view."""
        controls = self._controls.get(self._session.view.stage)
        buttons = controls.findChildren(QPushButton) if controls else []
        return [menu for each in buttons if (menu := each.menu())]

    @property
    def canvas(self) -> Canvas:
        make = view_on_stage(self._session.sandbox, self._session.view).canvas
        if make not in self._canvases:
            self._canvases[make] = make(self._session, self._look)
            self._stack.addWidget(self._canvases[make])
        return self._canvases[make]

    def _follow(self) -> None:
        session, view = self._session, view_on_stage(self._session.sandbox, self._session.view)
        shaken = is_shaken(session.sandbox, session.view)
        if self._stack.currentWidget() is not self.canvas:
            self._stack.setCurrentWidget(self.canvas)
            self.canvas.setFocus()
        for stage, controls in self._controls.items():
            controls.setVisible(stage is session.view.stage and not shaken)
        if self._shaken_tools:
            self._shaken_tools.setVisible(shaken)
        if not self._lecture:
            self.hint.say(view.hint(session))
