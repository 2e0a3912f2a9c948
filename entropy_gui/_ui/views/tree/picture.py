"""The tree as a picture for export."""

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.state import View
from entropy_gui._ui.export.pictures import Picture, footer
from entropy_gui._ui.theme.painter import Painter, text_width
from entropy_gui._ui.views.tree.figure import TreeFigure


def tree_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    tree = TreeFigure(tree_stats_of(analysis.sandbox), analysis.sandbox.hidden)
    bounds, about = tree.bounds, footer(analysis, of_node=False)
    width = max(bounds.width(), min(text_width(about, 12), 600) + 16)

    def paint(painter: Painter) -> None:
        with painter.moved(width / 2 - bounds.center().x(), -bounds.top()):
            tree.paint(painter, bounds)
        painter.text(7, bounds.height() + 12, about, 12, "soft", most=width - 14)

    return Picture(width, bounds.height() + 26, paint, safe)
