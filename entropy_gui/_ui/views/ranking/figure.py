"""Features with their scores as bars."""

from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.text.phrases import remark_on
from entropy_gui._scoring.ranking import FeatureScore
from entropy_gui._ui.theme.painter import RIGHT, Painter


def row_height(analysis: Analysis, score: FeatureScore | None) -> int:
    """A remark takes a line of its own, unless it has the bar's place."""
    barred = score is not None and not score.identifier and not analysis.sandbox.hidden
    return 51 if score and barred and remark_on(score, analysis.node_data.size) else 38


def longest_bar(ranking: tuple[FeatureScore, ...]) -> float:
    return max((score.value for score in ranking if not score.identifier), default=0) or 1.0


def paint_feature(
    painter: Painter,
    rect: QRectF,
    analysis: Analysis,
    feature: int,
    score: FeatureScore | None,
    longest: float,
    bold: bool,
) -> None:
    """With no score, which is still being worked out, only the name shows."""
    hidden = analysis.sandbox.hidden
    left, right, y = rect.left() + 10, rect.right() - 10, rect.top() + 13
    text = "?" if hidden else analysis.data.figure(score.value) if score else "…"
    dull = score is not None and not hidden and (score.identifier or not (score.separates or score.value))
    taken = painter.text(right, y, text, 13, "soft" if dull or hidden else "ink", align=RIGHT)
    painter.text(left, y, analysis.data.name_of(feature), 13, bold=bold, most=right - left - taken - 8)
    remark = remark_on(score, analysis.node_data.size) if score else ""
    if score and not hidden and not score.identifier:
        painter.box(QRectF(left, y + 10, right - left, 5), "rule", 2.5)
        if score.value > 0:
            painter.box(
                QRectF(left, y + 10, max((right - left) * score.value / longest, 3), 5),
                "faint" if dull else "accent",
                2.5,
            )
    painter.text(left, rect.bottom() - 10, remark, 11, "soft", most=right - left)
