"""Draw the few kinds of stroke that all figures use. Lengths are logical pixels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QStaticText
from PySide6.QtWidgets import QWidget

from entropy_gui._sandbox.data.target import DOT
from entropy_gui._sandbox.text.shortening import shortened
from entropy_gui._ui.theme.look import Look, font, metrics

Colour = str | QColor  # a name of the look, or a colour
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_LONGEST_TEXT = 400
_BASELINE = 0.36  # below the middle of a line, in its size of type
_JOINED_POINTS = 400  # a longer line is far quicker to paint on screen in separate pieces


@lru_cache(maxsize=4096)
def text_width(text: str, size: int = 13, bold: bool = False) -> float:
    return metrics(size, bold).horizontalAdvance(text[:_LONGEST_TEXT])


def elided(text: str, most: float, size: int = 13, bold: bool = False, among: Iterable[str] = ()) -> str:
    """Return the text on one line, no wider than `most`. A name stays distinct from the other names `among` these."""
    text = text[:_LONGEST_TEXT].replace("\n", " ")
    if text_width(text, size, bold) <= most + 0.01:
        return text
    return _shortened(text, most, size, bold, tuple(among))


@lru_cache(maxsize=1024)
def _shortened(text: str, most: float, size: int, bold: bool, among: tuple[str, ...]) -> str:
    def cut(candidate: str) -> str:
        return metrics(size, bold).elidedText(candidate, Qt.TextElideMode.ElideRight, most)

    return shortened(text, cut, (name[:_LONGEST_TEXT].replace("\n", " ") for name in among))


def _corners(count: int, radii: Sequence[float], turn: float = 0.0) -> list[QPointF]:
    angles = [2 * math.pi * (i / count + turn) for i in range(count)]
    return [QPointF(math.sin(a), -math.cos(a)) * radii[i % len(radii)] for i, a in enumerate(angles)]


_CROSS, _CIRCLE, _TRIANGLE, _SQUARE, _DIAMOND, _PLUS, _STAR, _HEXAGON = _SHAPES = range(8)
_CLOSED_SHAPES = (_CIRCLE, _TRIANGLE, _SQUARE, _DIAMOND, _STAR, _HEXAGON)
_CORNERS = {
    _CROSS: _corners(4, [0.58], turn=1 / 8),
    _TRIANGLE: [corner + QPointF(0, 0.1) for corner in _corners(3, [0.53])],  # lowered, so that it looks centred
    _SQUARE: _corners(4, [0.55], turn=1 / 8),
    _DIAMOND: _corners(4, [0.5]),
    _PLUS: _corners(4, [0.47]),
    _STAR: _corners(10, [0.54, 0.24]),
    _HEXAGON: _corners(6, [0.48], turn=1 / 12),
}


@cache
def _outline_of(shape: int) -> QPainterPath:
    """Return the outline of a class's mark, about one unit wide."""
    path = QPainterPath()
    if shape == _CIRCLE:
        path.addEllipse(QPointF(), 0.44, 0.44)
    elif shape in (_CROSS, _PLUS):
        ends = _CORNERS[shape]
        for start, stop in ((0, 2), (1, 3)):
            path.moveTo(ends[start])
            path.lineTo(ends[stop])
    else:
        path.addPolygon(QPolygonF(_CORNERS[shape]))
        path.closeSubpath()
    return path


def _new_pen(look: Look, colour: Colour, width: float = 1, dashed: bool = False) -> QPen:
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    shade = look.colour(colour) if isinstance(colour, str) else colour
    return QPen(shade, width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.RoundJoin)


_pen = lru_cache(maxsize=256)(_new_pen)  # for colours that go by name


@lru_cache(maxsize=256)
def _stamp(look: Look, mark: int, size: float, pixel_ratio: float) -> QPixmap:
    half = math.ceil(size)
    stamp = QPixmap(side := math.ceil(2 * half * pixel_ratio), side)
    stamp.setDevicePixelRatio(pixel_ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as qt:
        Painter(qt, look).marks(mark, [(half, half)], size)
    return stamp


@lru_cache(maxsize=2048)
def _shaped(text: str, _size: int) -> QStaticText:
    """Return a laid-out text.

    It keeps its glyphs for the font that it was last painted in, so each size has its own.
    """
    shaped = QStaticText(text)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped


class Painter:
    def __init__(self, qt: QPainter, look: Look) -> None:
        self.qt, self.look = qt, look
        qt.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)

    def colour(self, colour: Colour) -> QColor:
        return self.look.colour(colour) if isinstance(colour, str) else colour

    def _outline(self, colour: Colour | None, width: float = 1, dashed: bool = False) -> None:
        if colour is None:
            self.qt.setPen(Qt.PenStyle.NoPen)
            return
        self.qt.setPen((_pen if isinstance(colour, str) else _new_pen)(self.look, colour, width, dashed))

    def _fill(self, colour: Colour | None) -> None:
        self.qt.setBrush(Qt.BrushStyle.NoBrush if colour is None else self.colour(colour))

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = 13,
        colour: Colour = "ink",
        *,
        bold: bool = False,
        align: float = LEFT,
        most: float = math.inf,
        among: Iterable[str] = (),
    ) -> float:
        """Draw one line, centred on y and shortened as `elided` does. Return its width."""
        width = text_width(text, size, bold)
        if width > most or len(text) > _LONGEST_TEXT or "\n" in text:
            text = elided(text, most, size, bold, among)
            width = text_width(text, size, bold)
        self.qt.setFont(font(size, bold))
        self.qt.setPen(_pen(self.look, colour) if isinstance(colour, str) else QPen(colour))
        self.qt.drawText(QPointF(x - width * align, y + size * _BASELINE), text)
        return width

    def texts(self, placed: Iterable[tuple[QPointF, str]], size: int, colour: str) -> None:
        """Draw many lines in one style, each centred on its point's y. They are not elided."""
        self.qt.setFont(font(size))
        self.qt.setPen(_pen(self.look, colour))
        baseline, ascent = QPointF(0, size * _BASELINE), QPointF(0, metrics(size, False).ascent())
        for point, text in placed:
            if text.isascii():  # a character from another font would move a static text's baseline
                self.qt.drawStaticText(point + baseline - ascent, _shaped(text, size))
            else:
                self.qt.drawText(point + baseline, text)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, colour: Colour, width: float = 1, dashed: bool = False
    ) -> None:
        self._outline(colour, width, dashed)
        self.qt.drawLine(QLineF(x1, y1, x2, y2))

    def box(
        self, rect: QRectF, fill: Colour | None, radius: float = 0, outline: Colour | None = None, width: float = 1
    ) -> None:
        if not radius and outline is None and fill is not None:
            self.qt.fillRect(rect, self.colour(fill))
            return
        self._outline(outline, width)
        self._fill(fill)
        self.qt.drawRoundedRect(rect, radius, radius)

    def boxes(self, rects: list[QRectF], fill: Colour, sharp: bool = False) -> None:
        """Fill many rectangles. `sharp` is for boxes that abut, between which antialiasing would leave seams."""
        self._outline(None)
        self._fill(fill)
        self.qt.setRenderHint(QPainter.RenderHint.Antialiasing, not sharp)
        self.qt.drawRects(rects)
        self.qt.setRenderHint(QPainter.RenderHint.Antialiasing)

    def image(self, rect: QRectF, image: QImage) -> None:
        self.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.qt.drawImage(rect, image)
        self.qt.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def lines(self, lines: list[QLineF], colour: Colour, width: float = 1) -> None:
        self._outline(colour, width)
        self.qt.drawLines(lines)

    def hatch(self, rect: QRectF, colour: Colour, pitch: float = 9) -> None:
        """Fill a box with slanting lines, which run on from one box into the next."""
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        totals = (i * pitch for i in range(math.ceil((left + top) / pitch), math.ceil((right + bottom) / pitch)))
        ends = ((total, max(left, total - bottom), min(right, total - top)) for total in totals)
        self.lines([QLineF(start, total - start, stop, total - stop) for total, start, stop in ends], colour)

    def caret(self, x: float, y: float, colour: Colour) -> None:
        """Draw the small triangle of something that opens a menu."""
        self._outline(None)
        self._fill(colour)
        self.qt.drawPolygon([QPointF(x - 3.5, y - 1.5), QPointF(x + 3.5, y - 1.5), QPointF(x, y + 3)])

    def dot(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None,
        outline: Colour | None = "card",
        dashed: bool = False,
    ) -> None:
        self._outline(outline, 1.5, dashed)
        self._fill(fill)
        self.qt.drawEllipse(QPointF(x, y), radius, radius)

    def path(self, path: QPainterPath, colour: Colour | None, width: float = 1, fill: Colour | None = None) -> None:
        self._outline(colour, width)
        self._fill(fill)
        self.qt.drawPath(path)

    def curve(self, xs: Iterable[float], ys: Iterable[float], colour: Colour, floor: float | None = None) -> None:
        """Draw a line through the points, filled down to `floor` if one is given."""
        points = [QPointF(x, y) for x, y in zip(xs, ys, strict=True)]
        if floor is not None and points:
            self._outline(None)
            self._fill("wash")
            self.qt.drawPolygon([QPointF(points[0].x(), floor), *points, QPointF(points[-1].x(), floor)])
        if len(points) > _JOINED_POINTS and isinstance(self.qt.device(), QPixmap):
            self.qt.setPen(QPen(self.colour(colour), 2))
            self.qt.drawLines([QLineF(start, end) for start, end in pairwise(points)])
        else:
            self._outline(colour, 2)
            self.qt.drawPolyline(points)

    def marks(self, mark: int, places: Iterable[tuple[float, float]], size: float) -> None:
        """Draw a class's mark at each place.

        Past the eighth class the closed shapes come again, filled. A row without a class is a dot.
        """
        if mark == DOT:
            self._outline(None)
            colour = self.colour("accent")
            colour.setAlphaF(1 if size > 9 else 0.6)
            self._fill(colour)
            for x, y in places:
                self.qt.drawEllipse(QPointF(x, y), size * 0.42, size * 0.42)
            return
        colour, qt = self.look.mark_colour(mark), self.qt
        is_filled = mark >= len(_SHAPES)
        shape = _CLOSED_SHAPES[mark % len(_CLOSED_SHAPES)] if is_filled else mark
        width = max(0.15, 1.3 / size)
        qt.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
        self._fill(colour if is_filled else None)
        path = _outline_of(shape)
        qt.save()
        qt.scale(size, size)
        for x, y in places:
            qt.drawPath(path.translated(x / size, y / size))
        qt.restore()

    def mark(self, mark: int, x: float, y: float, size: float) -> None:
        """Draw one mark. On screen it is stamped on whole pixels, which is several times as quick as stroking it."""
        device = self.qt.device()
        if not isinstance(device, QWidget) or self.qt.transform().isScaling():
            self.marks(mark, [(x, y)], size)
            return
        half = math.ceil(size)
        self.qt.drawPixmap(QPointF(x - half, y - half), _stamp(self.look, mark, size, device.devicePixelRatioF()))

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1, turn: float = 0) -> Iterator[None]:
        self.qt.save()
        self.qt.translate(x, y)
        self.qt.scale(scale, scale)
        self.qt.rotate(turn)
        try:
            yield
        finally:
            self.qt.restore()
