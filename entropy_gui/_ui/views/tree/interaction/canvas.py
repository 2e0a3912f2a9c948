"""Show the sandbox's tree in a layout that can be read, with a row running down it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, QVariantAnimation
from PySide6.QtGui import QColor

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._scoring.arrays import Mask
from entropy_gui._scoring.trees.tree import NodePath
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.session.tree_in_sight import TreeInSight
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import CENTRE, Painter
from entropy_gui._ui.views.tree.drawing.figure import Figure, Highlights, TracedRow
from entropy_gui._ui.views.tree.drawing.layouts import Layouts
from entropy_gui._ui.views.tree.drawing.lines import MARGIN, LeafList, Lines
from entropy_gui._ui.views.tree.drawing.sieve import Sieve
from entropy_gui._ui.views.tree.drawing.top_down import TopDown
from entropy_gui._ui.views.tree.folding import Folds, StageLayout
from entropy_gui._ui.views.tree.interaction.scrolling import ScrollingCanvas
from entropy_gui._ui.views.tree.lit_leaves import LitLeaves
from entropy_gui._ui.views.tree.tracing import traced_row

HEADING_HEIGHT = 26
_HIGHLIGHTER = QColor("#ffd60a")
_FALL_PER_LEVEL = 550  # milliseconds
_POURING = 5500  # milliseconds


def _small_folds(session: Session) -> Folds:
    return Folds(session)


class TreeCanvas(ScrollingCanvas):
    shows_path = fills_stage = True

    def __init__(self, session: Session, look: Look, small: bool = False) -> None:
        """Make the view. The `small` one, under the strip, has no heading and chooses its own layout."""
        super().__init__(session, look, _("Tree"))
        self.small, self.folds = small, session.part(_small_folds if small else Folds)
        self.heading_height = 0 if small else HEADING_HEIGHT
        self.hovered: int | None = None
        self.row: TracedRow | None = None
        self._layouts: Layouts | None = None
        self._figure: Figure | None = None
        self._counted: tuple[object, ...] = ()  # what the layouts were made from
        self._laid_out: tuple[object, ...] = ()  # and the figure
        self._kind: tuple[object, ...] = ()  # another kind of figure is shown from its start
        self._traced: tuple[object, ...] = ()
        self._entered: tuple[NodePath, bool] | None = None  # the current node, and whether it is split
        self._fall = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._fall.valueChanged.connect(self.repaint_soon)
        self._pouring = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_POURING)
        self._pouring.valueChanged.connect(self.repaint_soon)
        self._was_poured = self._was_released = False
        self.setMinimumHeight(60)
        for signal in (session.changed, session.derived, session.selection.changed, self.folds.changed):
            signal.connect(self.repaint_soon)
        session.part(LitLeaves).changed.connect(self.repaint_soon)
        session.opened.connect(self.fit)
        session.opened.connect(self._forget_pouring)

    @property
    def figure(self) -> Figure | None:
        """Return the figure. It is laid out only when asked for, so that a tree out of sight costs nothing."""
        session, sandbox = self.session, self.session.sandbox
        if (tree := session.part(TreeInSight).tree) is None:
            return None
        counted = tree, sandbox.score, sandbox.hidden, tints_by_rate(sandbox, session.view)
        if self._counted != counted or self._layouts is None:
            self._counted, self._layouts, self.hovered = counted, Layouts(*counted), None
        dragging = session.document.history.in_gesture
        row_moved, node_moved = self._follow_row(self._layouts), self._follow_node(dragging)
        chosen = (None, "") if self.small else (session.view.outline, session.view.leaf_order)
        key: tuple[object, ...] = (
            self._layouts,
            self.logical,
            self.zoom,
            chosen,
            self.folds.to_fit,
            self.folds.chosen,
            self.row,
            dragging,
        )
        key += (self._follow_pouring(),)
        if self._laid_out != key or self._figure is None:
            self._laid_out = key
            self._show(self._lay_out(self._layouts, *chosen, keep_kind=dragging), chosen[1])
        assert self._figure is not None
        sought = [self.current] if node_moved else []
        if row_moved and self.row:
            sought += list(self.row.ends)[:1]
        for rect in filter(None, map(self._figure.rect, sought)):
            self.scroll_to(rect if isinstance(self._figure, Lines) else rect.adjusted(-8, -24, 8, 20))
        return self._figure

    @property
    def _room(self) -> QSizeF:
        return self.logical.size() - QSizeF(0, self.heading_height)

    def fits_top_down(self) -> bool:
        return bool(self._layouts and self._layouts.legible_top_down(self._room, self.least_scale))

    def _lay_out(self, layouts: Layouts, outline: bool | None, order: str, keep_kind: bool) -> Figure:
        room = self._room

        def refold(unfolded: Mask) -> Mask:
            unfolded = self.folds.applied(layouts.entries.tree.flat, unfolded)
            unfolded[layouts.entries.parents[list(self.row.way if self.row else ())]] = True
            return unfolded

        if self._was_poured:
            return layouts.sieve(room)
        if order in ("rate", "size"):
            return LeafList(layouts.rates, order, room.width() / self.zoom)
        if outline is None and keep_kind and self._figure:
            outline = not isinstance(self._figure, TopDown)
        if outline is None:
            outline = not self.fits_top_down()
        if outline:
            return layouts.outline(room / self.zoom, self.folds.to_fit, refold)
        return layouts.top_down(room, self.least_scale, self.folds.to_fit, refold)

    def _show(self, figure: Figure, order: str) -> None:
        self._figure, before, self._kind = figure, self._kind, (type(figure), order, self.folds.to_fit)
        scale = max(figure.scale * self.zoom, self.least_scale)
        top = (self.heading_height + figure.titles_height * scale) * self.look.scale
        self.place_figure(figure.size, scale, top, centred=isinstance(figure, TopDown))
        if self._kind != before:
            self._scroll_home()
        if not self.small:
            unfoldable = self.folds.to_fit or not all(self.folds.chosen.values())
            has_folds = (
                unfoldable and not isinstance(figure, LeafList | Sieve) and len(figure.shown) < len(figure.entries)
            )
            changed = not isinstance(figure, LeafList | Sieve) and (not self.folds.to_fit or bool(self.folds.chosen))
            scrolls = bool(self.down.maximum() or self.across.maximum())
            self.session.part(StageLayout).take(figure.layout, has_folds, self.zoom != 1 or (changed and scrolls))

    def _scroll_home(self) -> None:
        self.down.setValue(0)
        if self._figure and (root := self._figure.rect(0)):
            self.scroll_by(QPointF(root.center().x() - self.in_sight.center().x(), 0) * self.pixel)

    def _follow_node(self, dragging: bool) -> bool:
        """Unfold the way to a node that was entered, and one that was split. Returns whether either happened."""
        path, before = self.session.sandbox.path, self._entered
        self._entered = (path, self.session.sandbox.node.split is not None)
        if self._entered == before or dragging:
            return False
        is_newly_split = before == (path, False)
        deepest = len(path) if is_newly_split else len(path) - 1
        self.folds.choose([path[:depth] for depth in range(1, deepest + 1)], True)
        return True

    def _follow_pouring(self) -> bool:
        """Start pouring when the view asks for it, and return whether it does."""
        is_poured = self.session.view.poured and not self.small
        is_released = is_poured and not self.session.view.waits_to_pour
        if is_released != self._was_released:
            self._pouring.stop()
            if is_released:
                self._pouring.start()
        self._was_poured, self._was_released = is_poured, is_released
        return is_poured

    def _forget_pouring(self) -> None:
        """Let a scene that was prepared as poured be poured again whenever it is shown."""
        self._was_released = False

    def _follow_row(self, layouts: Layouts) -> bool:
        """Trace the selected row, and return whether that row has changed."""
        selection, before = self.session.selection, self._traced
        self._traced = (layouts, selection.rows[:2].tolist(), selection.typed_row)
        if self._traced != before:
            self.row = traced_row(self.session, layouts.entries)
        if self._traced[1:] == before[1:]:
            return False
        self._fall.stop()
        if self.row:
            self._fall.setDuration(_FALL_PER_LEVEL * min(len(self.row.way), 5))
            self._fall.start()
        return True

    @property
    def current(self) -> int:
        """Return the entry of the current node, or of the folded branch that holds it."""
        assert self._figure is not None
        figure, node = self._figure, self._figure.entries.tree.flat.number(self.session.sandbox.path)
        return next((entry for entry in figure.entries.way(node) if figure.is_folded(entry)), node)

    def place_of(self, path: NodePath) -> QPointF:
        """Return a node's middle in the view's own pixels."""
        figure = self.figure
        assert figure is not None
        rect = figure.rect(figure.entries.tree.flat.number(path))
        assert rect is not None
        return self.to_view(rect.center())

    def fit(self) -> None:
        self.zoom = 1.0
        self.folds.reset()
        self._scroll_home()

    def heading_room(self) -> float:
        return float(self.logical.width())

    def paint_figure(self, painter: Painter) -> None:
        figure, whole = self.figure, self.logical
        if figure is None:
            painter.text(whole.center().x(), whole.center().y(), _("Counting…"), 14, "soft", align=CENTRE)
            return
        if not self.small:
            figure.rates.paint_heading(painter, MARGIN, HEADING_HEIGHT / 2, self.heading_room() - 2 * MARGIN)
        area, scale, corner = self.in_sight, self.pixel / self.look.scale, self.to_view(QPointF()) / self.look.scale
        if isinstance(figure, Lines):
            with painter.moved(0, self.heading_height, scale):
                figure.paint_titles(painter, area.top(), "" if self.small else self.session.view.leaf_order)
        highlights = Highlights(self.current, self.hovered, self.row, handles=True)
        if self._fall.state() is QVariantAnimation.State.Running:
            highlights = replace(highlights, fallen=float(self._fall.currentValue()))
        if self.session.view.waits_to_pour:
            highlights = replace(highlights, poured=0.0)
        elif self._pouring.state() is QVariantAnimation.State.Running:
            highlights = replace(highlights, poured=float(self._pouring.currentValue()))
        with painter.moved(corner.x(), corner.y(), scale):
            painter.qt.setClipRect(area)
            self._paint_lit_leaves(painter, figure, area)
            figure.paint(painter, area, highlights)

    def _paint_lit_leaves(self, painter: Painter, figure: Figure, area: QRectF) -> None:
        """Put a halo behind the leaves that the gains curve's line has chosen.

        A folded branch is lit from the left, for the share of its rows that are in such leaves.
        """
        halo = mix(painter.colour("card"), _HIGHLIGHTER, 0.3)
        shares = self.session.part(LitLeaves).shares(figure.entries)
        for entry in shares.nonzero()[0].tolist():
            is_end = figure.is_folded(entry) or not figure.entries.branches[entry]
            if is_end and (rect := figure.rect(entry)) and rect.intersects(area):
                around = rect.adjusted(4, 1, -MARGIN, -1) if isinstance(figure, Lines) else rect.adjusted(-6, -5, 6, 6)
                around.setWidth(around.width() * shares[entry])
                painter.box(around, halo, 5 if isinstance(figure, Lines) else 11)
