"""How the best score grows with the number of cuts. A click on a bar takes that many."""

import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent

from entropy_gui._i18n import _
from entropy_gui._scoring.one_feature.multi_cut import BestCutsByK
from entropy_gui._ui.theme.look import Look, font
from entropy_gui._ui.widgets.guard import guarded


@guarded
class BestKPlot(pg.PlotWidget):  # type: ignore[misc]
    chosen = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__(background=look.colour("card"), enableMenu=False)
        self._look = look
        self.setAntialiasing(True)
        self._bars = pg.BarGraphItem(x=[], height=[], width=0.7)
        self._count = 0
        plot = self.getPlotItem()
        plot.ctrlMenu.setParent(self, plot.ctrlMenu.windowFlags())  # never shown, and without a parent never freed
        plot.addItem(self._bars)
        plot.setMouseEnabled(x=False, y=False)
        plot.hideButtons()
        for side in ("left", "bottom"):
            axis = plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(look.colour("faint"))
            axis.setTextPen(look.colour("soft"))
            axis.setTickFont(font(11))
        self.setFixedHeight(76)
        self.setAccessibleName(_("Best k cuts"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def show_scores(self, best_by_k: BestCutsByK, current: int, counts_bins: bool) -> None:
        """Bars are labelled with their number of cuts, or of the bins that those make."""
        ks, top = range(1, len(best_by_k.values) + 1), max(best_by_k.values) or 1e-4
        brushes = [self._look.colour("best" if k == current else "faint") for k in ks]
        self._count = len(ks)
        self._bars.setOpts(x=list(ks), height=list(best_by_k.values), brushes=brushes, pen=pg.mkPen(None))
        plot = self.getPlotItem()
        plot.getAxis("bottom").setTicks([[(k, str(k + counts_bins)) for k in ks]])
        plot.getAxis("left").setTicks(
            [[(value, f"{value:.3f}" if 0.01 <= top < 100 else f"{value:.3g}") for value in (top / 2, top)]]
        )
        plot.setRange(xRange=(0.4, len(ks) + 0.6), yRange=(0, top * 1.12), padding=0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        k = round(self.getPlotItem().vb.mapSceneToView(event.position()).x())
        if 1 <= k <= self._count:
            self.chosen.emit(k)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()
