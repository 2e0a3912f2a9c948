"""Answer the mouse and the keys in the tree: enter a node, fold, sort, pan, and show menus and tooltips."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.edits.tree_edits import prune
from entropy_gui._sandbox.state import Stage
from entropy_gui._sandbox.text.pruning import prune_text
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.parts.canvas import PanDrag
from entropy_gui._ui.parts.filter_menu import only_rows
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.views.tree.drawing.figure import Figure
from entropy_gui._ui.views.tree.drawing.lines import LeafList, Lines
from entropy_gui._ui.views.tree.drawing.rates import NodeRates, weight_as_rows
from entropy_gui._ui.views.tree.folding import Folds
from entropy_gui._ui.views.tree.interaction.canvas import TreeCanvas
from entropy_gui._ui.widgets.controls import button, entry, popup, tooltip
from entropy_gui._ui.widgets.guard import guarded

_LISTED_CLASSES = 12


def open_on_strip(session: Session, path: NodePath) -> None:
    if path != session.sandbox.path:
        session.enter_node(path)
    session.set_view(stage=Stage.STRIP)


def fill_node_menu(menu: QMenu, session: Session, folds: Folds, figure: Figure, pointed: int) -> None:
    entries = figure.entries
    path = entries.path(pointed)
    entry(menu, _("Open on the strip"), partial(open_on_strip, session, path))
    if pointed and entries.weights[pointed]:
        entry(menu, _("Only these rows"), partial(only_rows, session, entries.branches_to(pointed)))
    if not entries.branches[pointed] or isinstance(figure, LeafList):
        return
    if pointed:
        folded = figure.is_folded(pointed)
        entry(menu, _("Unfold") if folded else _("Fold"), partial(folds.choose, [path], folded))
    entry(menu, prune_text(session.sandbox, path), partial(session.edit, prune, path))


def describe(rates: NodeRates, pointed: int) -> str:
    entries, classes = rates.entries, rates.entries.data.classes
    lines, verdict = [_(" and ").join(entries.conditions(pointed))], entries.tree.verdict(int(entries.nodes[pointed]))
    rows = weight_as_rows(entries.weights[pointed])
    if not entries.weights[pointed]:
        lines.append(
            _("An empty leaf: no row comes here, so it says what the node above does, {verdict}.", verdict=verdict)
        )
    elif rates.measure:
        lines.append(rates.rows_and_mean(pointed))
    else:
        counts = [f"{classes.names[k]}: {weight_text(n)}" for k in classes.order if (n := entries.sums[pointed, k])]
        listed = counts if len(counts) <= _LISTED_CLASSES else [*counts[:_LISTED_CLASSES], "…"]
        lines.append(" · ".join([rows, *listed]))
    if rates.shows_held_out:
        lines.append(rates.held_out_line(pointed))
    if entries.rows_stay(pointed):
        lines.append(
            _("These rows take no branch. They stay at the node above, which says {verdict}.", verdict=verdict)
        )
    return "\n".join(lines)


@guarded
class TreeView(TreeCanvas):
    def __init__(self, session: Session, look: Look, small: bool = False) -> None:
        super().__init__(session, look, small)
        self._open = button(
            _("Open this node on the strip") + " ›", lambda: open_on_strip(session, session.sandbox.path), "quiet"
        )
        self._open.setParent(self)
        self._open.hide()

    def heading_room(self) -> float:
        """Return the width that is left beside the button, which appears once a node has been entered."""
        width = self._open.sizeHint().width()
        self._open.setGeometry(self.width() - width - 6, 0, width, self.look.px(self.heading_height))
        self._open.setVisible(bool(self.session.sandbox.path))
        return super().heading_room() - (width / self.look.scale if self.session.sandbox.path else 0)

    def step_sideways(self, direction: int, far: bool) -> None:
        """Step through the nodes, unfolding them on the way, or through the leaves of a sorted list."""
        if figure := self.figure:
            is_sorted = not self.small and self.session.view.leaf_order
            self._step(figure.shown.tolist() if is_sorted else figure.entries.depth_first.tolist(), direction)

    def step_upright(self, direction: int) -> None:
        if isinstance(figure := self.figure, Lines):
            self._step(figure.shown.tolist(), -direction)
        else:
            super().step_upright(direction)

    def _step(self, order: list[int], direction: int) -> None:
        assert self._figure is not None
        flat = self._figure.entries.tree.flat
        count, own = len(flat), flat.number(self.session.sandbox.path)
        if nodes := [node for node in order if node < count]:
            place = next((nodes.index(node) + direction for node in (own, self.current) if node in nodes), 0)
            self.session.enter_node(flat.path(nodes[place % len(nodes)]))

    def toggle_fold(self, node: int) -> None:
        if node and (figure := self.figure) and figure.entries.branches[node] and (rect := figure.rect(node)):
            before = self.to_view(rect.center())
            self.folds.choose([figure.entries.path(node)], figure.is_folded(node))
            if (refolded := self.figure) and (rect := refolded.rect(node)):  # the node stays under the pointer
                self.scroll_by(self.to_view(rect.center()) - before)

    def _pointed(self, position: QPointF) -> tuple[int | None, int | None, str | None]:
        """Return what lies at a position: an entry, an entry's handle, and the sort order of a column's title."""
        if (figure := self.figure) is None:
            return None, None, None
        point = self.to_figure(position)
        if point.y() >= self.in_sight.top():
            return figure.entry_at(point), figure.handle_at(point), None
        if isinstance(figure, Lines) and not self.small and point.y() >= self.in_sight.top() - figure.titles_height:
            return None, None, figure.order_at(point.x())
        return None, None, None

    def _click(self, position: QPointF, twice: bool) -> None:
        pointed, handle, order = self._pointed(position)
        if order:
            self.session.set_view(leaf_order="" if order == self.session.view.leaf_order else order)
        elif handle is not None:
            self.toggle_fold(handle)
        elif pointed is not None and (figure := self.figure):
            if twice:
                open_on_strip(self.session, figure.entries.path(pointed))
            else:
                self.session.enter_node(figure.entries.path(pointed))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.dragger.start(PanDrag(self, partial(self._click, event.position(), twice=False)), event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._click(event.position(), twice=True)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        targets = self._pointed(event.position())
        is_clickable = any(target is not None for target in targets)
        self.show_cursor(Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor)
        self._hover(targets[0])

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, pointed: int | None) -> None:
        if pointed != self.hovered:
            self.hovered = pointed
            self.repaint_soon()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, pointed = popup(self), self._pointed(QPointF(event.pos()))[0]
        self.session.changed.connect(menu.close)  # the node may be gone
        if pointed is not None and (figure := self.figure):
            fill_node_menu(menu, self.session, self.folds, figure, pointed)
            menu.addSeparator()
        entry(menu, _("Unfold all"), lambda: self.folds.reset(to_fit=False))
        entry(menu, _("Fold to fit"), self.fit)
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return bool(super().viewportEvent(event))
        (pointed, _handle, order), figure = self._pointed(QPointF(event.pos())), self.figure
        text = describe(figure.rates, pointed) if figure and pointed is not None else ""
        QToolTip.showText(event.globalPos(), tooltip(_("Sort the leaves by this column") if order else text), self)
        return True
