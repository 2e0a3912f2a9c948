"""The middle of the window: the strip, the tree or the lab, with its few controls."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QSizePolicy, QStackedWidget, QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.node_data import rules_of
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.phrases import what_if_text
from entropy_gui._ui.commands.actions import Actions
from entropy_gui._ui.commands.menus import fill_depth_menu, fill_marks_menu
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.headlines import headline
from entropy_gui._ui.views.lab.gestures import LabView
from entropy_gui._ui.views.strip.gestures import StripView
from entropy_gui._ui.views.tree.gestures import TreeView
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, button, column, frame, label, literal, menu_button, row
from entropy_gui._ui.widgets.side_panel import Headline

_CRUMBS = 3
_TRACED_STEPS = 6
_VIEWS = {Stage.STRIP: StripView, Stage.TREE: TreeView, Stage.LAB: LabView}


class Breadcrumb(QWidget):
    """The way back up the tree, and the flag on what-if edits. Hidden while there is neither."""

    def __init__(self, controller: Controller, actions: Actions) -> None:
        super().__init__()
        self._controller = controller
        self._depths: list[int] = []
        self._shown: tuple[object, ...] = ()
        self.links: list[QPushButton] = [
            button("", partial(self._go_up, i), "quiet", _("Go up")) for i in range(_CRUMBS)
        ]
        self.here, self.what_if = LineLabel(), label()
        self._flag = frame(
            row(self.what_if, actions.button("revert", "quiet", _("Revert")), margins=(8, 0, 2, 0)), "notice"
        )
        self.setLayout(row(*self.links, self.here, self._flag, spacing=2, margins=(8, 0, 8, 0)))
        controller.changed.connect(self._follow)
        self._follow()

    def _go_up(self, link: int) -> None:
        self._controller.enter(self._controller.sandbox.path[: self._depths[link]])

    def _follow(self) -> None:
        sandbox, data = self._controller.sandbox, self._controller.analysis.data
        if self._shown == (self._controller.analysis.node_data, sandbox.path):
            return
        self._shown = (self._controller.analysis.node_data, sandbox.path)
        names = [_("All rows"), *(data.branch_text(split, branch, named=True) for split, branch in rules_of(sandbox))]
        above = list(range(len(sandbox.path)))
        self._depths = above if len(above) <= _CRUMBS else [0, *above[1 - _CRUMBS :]]
        for i, link in enumerate(self.links):
            link.setVisible(i < len(self._depths))
            if i < len(self._depths):
                link.setText(
                    literal(names[self._depths[i]], 130) + (" › … ›" if i == 0 and len(above) > _CRUMBS else " ›")
                )
        self.here.say(names[-1] if sandbox.path else "")
        self.what_if.setText(what_if_text(sandbox))
        self._flag.setVisible(bool(self.what_if.text()))
        self.setHidden(not sandbox.path and not self.what_if.text())


class StagePanel(QFrame):
    def __init__(self, controller: Controller, look: Look, actions: Actions, lecture: bool) -> None:
        super().__init__()
        self._controller, self._look = controller, look
        self._views: dict[Stage, StripView | TreeView | LabView] = {}  # each made on first use
        self._stack, self.hint = QStackedWidget(), LineLabel("soft")
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.trace = label("", "prose", wrap=True)
        self.trace.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.trace.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.breadcrumb = Breadcrumb(controller, actions)
        self.headline = Headline(look, band=True) if lecture else None
        self._controls = {} if lecture else self._make_controls(actions)
        tabs = [] if lecture else [actions.button(stage.value, "tab") for stage in Stage]
        top = self.headline or row(*tabs, STRETCH, *self._controls.values(), spacing=2, margins=(6, 3, 6, 0))
        self.setObjectName("plain" if lecture else "card")
        layout = column(top, self.breadcrumb, self._stack, self.trace, self.hint, spacing=2, margins=(2, 2, 2, 5))
        layout.setStretchFactor(self._stack, 1)
        layout.setStretchFactor(self.hint, 0)
        self.setLayout(layout)
        for signal in (controller.changed, controller.derived, controller.pointed):
            signal.connect(self._follow)
        self._follow()

    def _make_controls(self, actions: Actions) -> dict[Stage, QFrame]:
        def quiet(name: str, text: str = "") -> QPushButton:
            return actions.button(name, "quiet", text)

        def marks(menu: QMenu) -> None:
            fill_marks_menu(self._controller, self._look, actions, menu)

        depths = menu_button(_("Grow to depth"), partial(fill_depth_menu, self._controller), "quiet")
        buttons = {
            Stage.STRIP: [menu_button(_("Marks"), marks, "quiet"), quiet("even"), quiet("fit")],
            Stage.TREE: [quiet("grow"), depths, quiet("prune"), quiet("fit")],
            Stage.LAB: [
                quiet("more_outcomes", _("+ Class")),
                quiet("fewer_outcomes", _("− Class")),
                quiet("predict"),
                quiet("nats"),
            ],
        }
        return {stage: frame(row(*own, spacing=2), "plain") for stage, own in buttons.items()}

    @property
    def view(self) -> StripView | TreeView | LabView:
        stage = self._controller.view.stage
        if stage not in self._views:
            self._views[stage] = _VIEWS[stage](self._controller, self._look)
            self._stack.addWidget(self._views[stage])
        return self._views[stage]

    def _follow(self) -> None:
        stage = self._controller.view.stage
        if self._stack.currentWidget() is not self.view:
            self._stack.setCurrentWidget(self.view)
            self.view.setFocus()
        for owner, controls in self._controls.items():
            controls.setVisible(owner is stage)
        if self.headline:
            self.headline.say(*headline(self._controller, stage, alone=True))
        self._follow_trace()
        self.hint.say(self._lecture_hint() if self.headline else self._gesture_hint())

    def _lecture_hint(self) -> str:
        controller, stage = self._controller, self._controller.view.stage
        if stage is Stage.TREE:
            own = [_("← → node"), _("R next row")]
        elif stage is Stage.LAB:
            own = [_("← → bar"), _("↑ ↓ height")]
        else:
            own = [_("← → cut")] * bool(controller.analysis.line) + [_("↑ ↓ feature")] * (
                len(controller.analysis.data.features) > 1
            )
        return " · ".join([*own, _("H answers"), _("F2 lessons"), _("F1 all keys"), _("Esc leaves")])

    def _follow_trace(self) -> None:
        controller = self._controller
        trace = controller.trace() if self.headline and controller.view.stage is Stage.TREE else None
        if trace:
            which = [_("Row {n}.", n=int(controller.selection[0]) + 1)] if controller.typed_row is None else []
            self.trace.setText(" ".join([*which, *trace[1][-_TRACED_STEPS:]])[:300])
        self.trace.setVisible(trace is not None)
        self.hint.setHidden(trace is not None)

    def _gesture_hint(self) -> str:
        controller, analysis = self._controller, self._controller.analysis
        if controller.view.stage is Stage.LAB:
            return _("Drag a bar · click a name to choose the curve's class and the true label")
        if controller.view.stage is Stage.TREE:
            return _("Click a node to enter it · right-click to prune · scroll to zoom")
        if controller.placing is not None:
            return _(
                "Click the strip to add “{name}” · Esc when done", name=analysis.data.classes.names[controller.placing]
            )
        if analysis.is_branching:
            return _("These blocks are branches now: click one to enter it")
        if analysis.arrangement:
            return _("Drag a value's label to reorder it, or onto another to group them · scroll to zoom")
        return _("Drag the line · double-click to add a cut or flip a mark · scroll to zoom")
