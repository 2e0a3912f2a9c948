"""Export figures for print: on white, without handles, as PNG, SVG or PDF."""

import html
import math
import re
from collections.abc import Callable, Iterable

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFont, QFontInfo, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.text.phrases import caveats
from entropy_gui._ui.theme.look import Look, font, metrics
from entropy_gui._ui.theme.painter import Painter

_PRINT_SCALE = 3.125  # 300 dots per inch, a logical pixel being 1/96 inch
_MAX_PIXELS, _LONGEST_SIDE, _LONGEST_PAGE = 25e6, 30_000, 14_400


class Picture(Frozen):
    width: float
    height: float
    paint: Callable[[Painter], None]
    safe: bool  # the colour-blind-safe palette
    pages: Callable[[], Iterable["Picture"]] | None = None  # all of one size, which a PDF has in its place

    def paint_on(self, qt: QPainter, scale: float) -> None:
        painter = Painter(qt, Look(safe=self.safe))
        with painter.moved(0, 0, scale):
            painter.box(QRectF(0, 0, self.width + 1, self.height + 1), "card")
            self.paint(painter)

    def image(self) -> QImage:
        scale = min(
            _PRINT_SCALE,
            math.sqrt(_MAX_PIXELS / self.width / self.height),
            _LONGEST_SIDE / max(self.width, self.height),
        )
        image = QImage(
            math.ceil(self.width * scale), math.ceil(self.height * scale), QImage.Format.Format_ARGB32_Premultiplied
        )
        image.fill("white")
        with QPainter(image) as qt:
            self.paint_on(qt, scale)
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
            with QPainter(svg) as qt:
                self.paint_on(qt, 1)
            return _with_text_fitted(bytes(buffer.data().data()).decode()).encode()
        if suffix == ".pdf":
            _write_pdf(buffer, list(self.pages()) if self.pages else [self])
        else:
            self.image().save(buffer, "PNG")  # type: ignore[call-overload]  # the stub asks for bytes, which fail
        return bytes(buffer.data().data())


def _with_text_fitted(svg: str) -> str:
    """Fix the width of each text, so that none runs into another in a viewer that has other fonts."""
    family = html.escape(f"'{QFontInfo(font(13)).family()}',sans-serif")

    def fitted(match: re.Match[str]) -> str:
        attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', match["attributes"]))
        size, bold = round(float(attributes["font-size"])), int(attributes["font-weight"]) > QFont.Weight.Medium
        width = metrics(size, bold).horizontalAdvance(html.unescape(match["text"]))
        named = match["attributes"].replace(f'font-family="{attributes["font-family"]}"', f'font-family="{family}"')
        return f'<text textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs"{named}>{match["text"]}</text>'

    return re.sub(r"<text(?P<attributes> [^>]*)>(?P<text>[^<]*)</text>", fitted, svg)


def _write_pdf(buffer: QBuffer, pages: list[Picture]) -> None:
    size = QSizeF(pages[0].width, pages[0].height)
    points = min(0.75, _LONGEST_PAGE / max(size.width(), size.height()))
    pdf = QPdfWriter(buffer)
    pdf.setPageSize(QPageSize(size * points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    with QPainter(pdf) as qt:
        for number, page in enumerate(pages):
            if number:
                pdf.newPage()
            page.paint_on(qt, points * pdf.resolution() / 72)


def footer(analysis: Analysis, of_node: bool) -> str:
    """Say which rows a picture is about, since it will be seen without the window."""
    sandbox, data = analysis.sandbox, analysis.data
    parts = [_("Target: {name}", name=data.name_of(sandbox.target.column)), *caveats(sandbox, data)]
    if of_node and sandbox.path:
        parts.append(data.conditions_text(sandbox.conditions))
    return " · ".join(parts)
