"""The ranking as a picture for export."""

from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import View
from entropy_gui._ui.export.pictures import Picture, footer
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.ranking.figure import longest_bar, paint_feature, row_height

_MOST_RANKED = 40


def ranking_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    ranking, width = analysis.node_data.ranking(analysis.scorer), 480
    shown = (sorted(ranking, key=lambda score: score.feature) if analysis.sandbox.hidden else ranking)[:_MOST_RANKED]
    heights = [row_height(analysis, score) for score in shown]
    height = sum(heights) + 74 + 18 * (len(ranking) > len(shown))

    def paint(painter: Painter) -> None:
        title = _(
            "{score} of each feature, for {target}",
            score=_(analysis.score.name),
            target=analysis.data.name_of(analysis.sandbox.target.column),
        )
        painter.text(16, 22, title, 15, bold=True, most=width - 32)
        y = 42
        for score, own in zip(shown, heights, strict=True):
            paint_feature(
                painter, QRectF(6, y, width - 12, own), analysis, score.feature, score, longest_bar(ranking), False
            )
            y += own
        if len(ranking) > len(shown):
            painter.text(16, y + 8, _("… and {n} more", n=len(ranking) - len(shown)), 12, "soft")
        painter.text(16, height - 16, footer(analysis, of_node=True), 12, "soft", most=width - 32)

    return Picture(width, height, paint, safe)
