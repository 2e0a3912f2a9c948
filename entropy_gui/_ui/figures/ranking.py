"""Features with their scores as bars."""

from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis import Analysis
from entropy_gui._sandbox.spelling import figure
from entropy_gui._sandbox.wording import remark_on
from entropy_gui._scoring.ranking import Worth
from entropy_gui._ui.figures.ink import RIGHT, Ink


def row_height(now: Analysis, worth: Worth | None) -> int:
    """A remark takes a line of its own, unless it has the bar's place."""
    barred = worth is not None and not worth.identifier and not now.sandbox.hidden
    return 51 if worth and barred and remark_on(worth, now.scope.size) else 38


def longest_bar(ranking: tuple[Worth, ...]) -> float:
    return max((worth.value for worth in ranking if not worth.identifier), default=0) or 1.0


def paint_feature(
    ink: Ink, rect: QRectF, now: Analysis, feature: int, worth: Worth | None, longest: float, bold: bool
) -> None:
    """With no worth, which is still being worked out, only the name shows."""
    hidden = now.sandbox.hidden
    left, right, y = rect.left() + 10, rect.right() - 10, rect.top() + 13
    text = "?" if hidden else figure(worth.value) if worth else "…"
    dull = worth is not None and not hidden and (worth.identifier or worth.noise or not worth.separates)
    taken = ink.text(right, y, text, 13, "soft" if dull or hidden else "ink", align=RIGHT)
    ink.text(left, y, now.data.name_of(feature), 13, bold=bold, most=right - left - taken - 8)
    remark = remark_on(worth, now.scope.size, not hidden) if worth else ""
    if worth and not hidden and not worth.identifier:
        ink.box(QRectF(left, y + 10, right - left, 5), "rule", 2.5)
        if worth.value > 0:
            ink.box(
                QRectF(left, y + 10, max((right - left) * worth.value / longest, 3), 5),
                "faint" if dull else "accent",
                2.5,
            )
    ink.text(left, rect.bottom() - 10, remark, 11, "soft", most=right - left)
