"""Error against the number of leaves, with a line that prunes and regrows the tree as it is dragged."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.tree_size import CrossValidation, PathFit
from entropy_gui._sandbox.data.formatting import measure_text
from entropy_gui._sandbox.edits.pruning_edits import prune_to_step, resize
from entropy_gui._sandbox.text.phrases import leaves_text
from entropy_gui._scoring.arrays import Floats, Indices
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, RIGHT, Painter, text_width
from entropy_gui._ui.views.tree import sizing
from entropy_gui._ui.widgets.controls import STRETCH, LineLabel, OwnKeys, column, label, row, tooltip, wrapped
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import Painted

_TYPE = 12
_KEYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


@dataclass(frozen=True, eq=False)
class Curves:
    """Each array has an entry for every step of the path."""

    sizes: Indices
    training: Floats
    unseen: Floats | None
    unseen_name: str
    right_size: int | None

    @classmethod
    def of(cls, fit: PathFit, folds: CrossValidation | None) -> "Curves":
        data, folds = fit.whole.data, folds if folds and folds.automatic and fit.held_out is None else None

        def shown(errors: Floats) -> Floats:
            """The typical miss. Two classes' shares err alike, so that counting one gives the usual Brier score."""
            errors = np.maximum(errors, 0)
            return np.sqrt(errors) if data.measure else errors / 2 if len(data.classes.names) == 2 else errors

        unseen = folds.errors.errors if folds else fit.held_out
        name = _("unseen rows") if folds else _("held-out rows")
        best = folds.right_size if folds else None
        return cls(fit.path.sizes, shown(fit.training), None if unseen is None else shown(unseen), name, best)


def _error_ticks(low: float, high: float) -> list[tuple[float, str]]:
    power = math.floor(math.log10((high - low) / 4))
    step = next(each * 10.0**power for each in (1, 2, 5, 10) if (high - low) / (each * 10.0**power) <= 4)
    decimals = max(-math.floor(math.log10(step) + 1e-9), 0)
    values = [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, f"{value:,.{decimals}f}" if decimals < 5 and high < 1e6 else f"{value:.3g}") for value in values]


def _size_ticks(most: int) -> list[int]:
    factors = (1, 2, 3, 5) if most <= 12 else (1, 3) if most <= 1000 else (1,)
    ticks = [size for power in range(6) for factor in factors if (size := factor * 10**power) <= most]
    return [*ticks, most] if 1.2 * ticks[-1] <= most <= 12 else ticks


@guarded
class SizeCurve(Painted):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.curves: Curves | None = None
        self._leaves, self._range = 1, (0.0, 1.0)
        self._step: int | None = None  # None for a tree that is not on the path
        self._ticks: list[tuple[float, str]] = []
        self._error_name = ""
        self._dragged_in: QRectF | None = None  # kept for the whole drag, whatever the panel does meanwhile
        self.setCursor(Qt.CursorShape.SplitHCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_("How big should it be?"))
        OwnKeys(self, _KEYS)

    def show_curves(self, curves: Curves, leaves: int, step: int | None, measured: bool) -> None:
        self.curves, self._leaves, self._step = curves, leaves, step
        errors = np.append(curves.training, () if curves.unseen is None else curves.unseen)
        low, high = float(errors.min()), float(errors.max())
        margin = max(high - low, high / 100) * 0.08 or 1
        self._range = low - 2 * margin, high + margin
        self._ticks = _error_ticks(max(self._range[0], 0), self._range[1])
        self._error_name = _("Typical miss:") if measured else _("Error (Brier):")  # which is not 1 − accuracy
        meaning = (
            _("The error is the typical miss: the root of the mean squared error.")
            if measured
            else _("The error is the mean squared error of the predicted class shares (Brier score).")
        )
        self.setToolTip(tooltip(meaning + "\n" + _("The keys [ and ] move the line. A ring marks the right size.")))
        self.update()

    def clear(self) -> None:
        self.curves = None
        self.update()

    @property
    def plot(self) -> QRectF:
        left = 6 + max((text_width(text, _TYPE) for _value, text in self._ticks), default=0)
        return QRectF(left, 20, self.width() - left - 2, self.height() - 38)

    def xs(self, sizes: Indices, plot: QRectF) -> Floats:
        """Leaves are on a logarithmic scale."""
        assert self.curves is not None
        return np.asarray(
            plot.left() + 8 + (plot.width() - 22) * np.log(sizes) / math.log(max(self.curves.sizes[0], 2))
        )

    def _ys(self, errors: Floats, plot: QRectF) -> Floats:
        low, high = self._range
        return plot.bottom() - plot.height() * (errors - low) / (high - low)

    def _paint_axes(self, painter: Painter, plot: QRectF, most: int) -> None:
        heights = self._ys(np.array([value for value, _text in self._ticks]), plot)
        for y, (_value, text) in zip(heights.tolist(), self._ticks, strict=True):
            painter.line(plot.left(), y, plot.right(), y, "page")
            painter.text(plot.left() - 5, y, text, _TYPE, "soft", align=RIGHT)
        painter.line(plot.left(), plot.bottom(), plot.right(), plot.bottom(), "faint")
        sizes = _size_ticks(most)
        for x, size in zip(self.xs(np.array(sizes), plot).tolist(), sizes, strict=True):
            painter.line(x, plot.bottom(), x, plot.bottom() + 3, "faint")
            painter.text(x, plot.bottom() + 11, f"{size:,}", _TYPE, "soft", align=CENTRE)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        if (curves := self.curves) is None:
            return
        plot = self.plot
        self._paint_axes(painter, plot, int(curves.sizes[0]))
        xs, line = self.xs(curves.sizes, plot), float(self.xs(np.array([self._leaves]), plot)[0])
        distinct = np.unique(xs.round(), return_index=True)[1]  # one point to a pixel
        painter.line(line, plot.top(), line, plot.bottom(), "ink", 2, dashed=self._step is None)
        painter.box(QRectF(line - 6, plot.bottom() - 16, 12, 16), "ink", 3, "accent" if self.hasFocus() else None, 2)
        x = painter.text(0, 8, self._error_name, _TYPE, "soft") + 8
        for errors, name, colour in (
            (curves.training, _("training rows"), "soft"),
            (curves.unseen, curves.unseen_name, "accent"),
        ):
            if errors is not None:
                ys = self._ys(errors, plot)
                painter.curve(xs[distinct].tolist(), ys[distinct].tolist(), colour)
                if self._step is not None:
                    painter.dot(line, ys[self._step], 4, colour)
                painter.line(x, 8, x + 12, 8, colour, 2)
                x += painter.text(x + 16, 8, name, _TYPE, colour, most=self.width() - x - 16) + 26
        if curves.unseen is not None and (best := curves.right_size) is not None:
            painter.dot(xs[best], self._ys(curves.unseen, plot)[best], 7, None, "best")

    def _drag_to(self, x: float) -> None:
        if self.curves and self._dragged_in:
            step = int(abs(self.xs(self.curves.sizes, self._dragged_in) - x).argmin())
            if step != self._step:
                self._session.edit(prune_to_step, step)

    def _end_drag(self, keep: bool) -> None:
        if self._dragged_in:
            self._dragged_in = None
            self._session.end_gesture(keep)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is not Qt.MouseButton.LeftButton:
            self._end_drag(keep=False)
        elif self.curves:
            self._dragged_in = self.plot
            self._session.begin_gesture()
            if abs(event.position().x() - self.xs(np.array([self._leaves]), self.plot)[0]) > 6:
                self._drag_to(event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._session.document.history.in_gesture:
            self._drag_to(event.position().x())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._end_drag(keep=True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._end_drag(keep=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEYS:
            self._session.edit(resize, _KEYS[event.key()])
        else:
            event.ignore()


class SizeBox(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self._session = session
        self.curve, self._leaves, self._absence = SizeCurve(session, look), label("", "title"), wrapped("soft")
        self._hint, self._alpha = LineLabel("soft"), label("", "soft")
        self._leaves.setStyleSheet(f"color: {look.code('best')}")
        self._alpha.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._alpha.setToolTip(tooltip(_("The least cost per leaf at which cost-complexity pruning gives this tree")))
        self.setLayout(
            column(
                row(label(_("How big should it be?"), "title"), STRETCH, self._leaves),
                self._absence,
                self.curve,
                row(self._hint, self._alpha),
                spacing=2,
            )
        )

    def follow(self) -> None:
        session = self._session
        tree, sandbox = session.tree.value, session.sandbox
        fit = None if sandbox.hidden or tree is None else sizing.path_fit(session)
        self._leaves.setText(leaves_text(tree) if tree else "")
        self._absence.setText(_("Click Right size, or grow a tree, to see how its error goes with its size."))
        self._absence.setVisible(sandbox.whole_tree.split is None)
        for each in (self.curve, self._hint, self._alpha):  # they keep their room while the curve is worked out
            each.setVisible(sandbox.whole_tree.split is not None and not sandbox.hidden)
        if tree is None or fit is None:
            self.curve.clear()
            self._alpha.clear()
            return
        step = fit.step_of(tree)
        curves = Curves.of(fit, None if tree.test else sizing.cross_validation(session))
        self.curve.show_curves(curves, len(tree.leaves), step, tree.data.measure is not None)
        self._hint.say(_("Drag the line to prune or regrow"))
        self._alpha.setText("" if step is None else f"α = {measure_text(fit.path.alphas[step]) if step else 0}")
