"""Figures for print: on white, without handles, as PNG, SVG or PDF."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import rules_of
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.phrases import caveats
from entropy_gui._sandbox.text.working import score_name
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.views.lab import mutual_information
from entropy_gui._ui.views.lab.figure import LabFigure
from entropy_gui._ui.views.ranking.figure import longest_bar, paint_feature, row_height
from entropy_gui._ui.views.strip.figure import StripFigure
from entropy_gui._ui.views.strip.frame import StripFrame
from entropy_gui._ui.views.tree.figure import TreeFigure

_PRINT_SCALE = 3.125  # 300 dots per inch, a logical pixel being 1/96 inch
_MOST_PIXELS, _LONGEST_SIDE, _LONGEST_PAGE = 60e6, 30_000, 14_400
_MOST_RANKED = 40


@dataclass(frozen=True)
class Picture:
    width: float
    height: float
    paint: Callable[[Painter], None]
    safe: bool  # the colour-blind-safe palette

    def _draw(self, device: QPaintDevice, scale: float) -> None:
        with QPainter(device) as qt:
            qt.scale(scale, scale)
            painter = Painter(qt, Look(safe=self.safe))
            painter.box(QRectF(0, 0, self.width + 1, self.height + 1), "card")
            self.paint(painter)

    def image(self) -> QImage:
        scale = min(
            _PRINT_SCALE,
            math.sqrt(_MOST_PIXELS / self.width / self.height),
            _LONGEST_SIDE / max(self.width, self.height),
        )
        image = QImage(
            math.ceil(self.width * scale), math.ceil(self.height * scale), QImage.Format.Format_ARGB32_Premultiplied
        )
        image.fill("white")
        self._draw(image, scale)
        image.setDotsPerMeterX(round(96 * scale / 0.0254))
        image.setDotsPerMeterY(image.dotsPerMeterX())
        return image

    def encoded(self, suffix: str) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        if suffix == ".svg":
            svg = QSvgGenerator()
            svg.setOutputDevice(buffer)
            svg.setResolution(96)
            svg.setSize(QSize(round(self.width), round(self.height)))
            svg.setViewBox(QRectF(0, 0, self.width, self.height))
            svg.setTitle("entropy-gui")
            self._draw(svg, 1)
        elif suffix == ".pdf":
            points = min(0.75, _LONGEST_PAGE / max(self.width, self.height))
            pdf = QPdfWriter(buffer)
            pdf.setPageSize(
                QPageSize(
                    QSizeF(self.width, self.height) * points,
                    QPageSize.Unit.Point,
                    "",
                    QPageSize.SizeMatchPolicy.ExactMatch,
                )
            )
            pdf.setPageMargins(QMarginsF())
            self._draw(pdf, points * pdf.resolution() / 72)
        else:
            self.image().save(buffer, "PNG")  # type: ignore[call-overload]  # the stub asks for bytes, which fail
        return bytes(buffer.data().data())


def _footer(analysis: Analysis, of_node: bool) -> str:
    """Which rows a picture is about, since it will be seen without the window."""
    sandbox, data = analysis.sandbox, analysis.data
    parts = [_("Class: {name}", name=data.name_of(sandbox.target.column)), *caveats(sandbox, data)]
    if of_node and sandbox.path:
        parts.append(data.rules_text(rules_of(sandbox)))
    return " · ".join(parts)


def strip_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    width, height = 900, 460 if analysis.line and not analysis.sandbox.hidden else 320
    strip = StripFigure(StripFrame(analysis, view, width, height), analysis, handles=False)

    def paint(painter: Painter) -> None:
        with painter.moved(0, 8):
            strip.paint(painter)
        value = "?" if analysis.sandbox.hidden else figure(analysis.scored.value)
        score = f"{score_name(analysis.sandbox.score)} = {value}"
        taken = painter.text(width - 18, height + 22, score, 15, "accent", bold=True, align=RIGHT)
        painter.text(14, height + 22, _footer(analysis, of_node=True), 13, "soft", most=width - taken - 50)

    return Picture(width, height + 42, paint, safe)


def tree_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    tree = TreeFigure(TreeStats(analysis.data, analysis.sandbox.root), analysis.sandbox.hidden)
    bounds, footer = tree.bounds, _footer(analysis, of_node=False)
    width = max(bounds.width(), min(text_width(footer, 12), 600) + 16)

    def paint(painter: Painter) -> None:
        with painter.moved(width / 2 - bounds.center().x(), -bounds.top()):
            tree.paint(painter, bounds)
        painter.text(7, bounds.height() + 12, footer, 12, "soft", most=width - 14)

    return Picture(width, bounds.height() + 26, paint, safe)


def ranking_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    ranking, width = analysis.node_data.ranking(analysis.sandbox.score), 480
    shown = (sorted(ranking, key=lambda worth: worth.feature) if analysis.sandbox.hidden else ranking)[:_MOST_RANKED]
    heights = [row_height(analysis, worth) for worth in shown]
    height = sum(heights) + 74 + 18 * (len(ranking) > len(shown))

    def paint(painter: Painter) -> None:
        title = _(
            "{score} of each feature, for {target}",
            score=score_name(analysis.sandbox.score),
            target=analysis.data.name_of(analysis.sandbox.target.column),
        )
        painter.text(16, 22, title, 15, bold=True, most=width - 32)
        y = 42
        for worth, own in zip(shown, heights, strict=True):
            paint_feature(
                painter, QRectF(6, y, width - 12, own), analysis, worth.feature, worth, longest_bar(ranking), False
            )
            y += own
        if len(ranking) > len(shown):
            painter.text(16, y + 8, _("… and {n} more", n=len(ranking) - len(shown)), 12, "soft")
        painter.text(16, height - 16, _footer(analysis, of_node=True), 12, "soft", most=width - 32)

    return Picture(width, height, paint, safe)


def lab_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    width, height = 900, 420

    def paint(painter: Painter) -> None:
        LabFigure(analysis.sandbox.lab, QRectF(0, 8, width, height - 8), analysis.sandbox.hidden).paint(
            painter, handles=False
        )
        mutual_information.paint_relatives(painter, QRectF(0, height, width, mutual_information.HEIGHT), analysis)

    return Picture(width, height + mutual_information.HEIGHT + 8, paint, safe)


PICTURES = {"strip": strip_picture, "tree": tree_picture, "ranking": ranking_picture, "lab": lab_picture}
