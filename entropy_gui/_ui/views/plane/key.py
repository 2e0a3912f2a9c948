"""Paint the key above the plane: each class with its count, or a measured target's scale, and the held-out rows."""

from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import weight_text
from entropy_gui._sandbox.data.target import Measure
from entropy_gui._scoring.arrays import Sums
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.views.plane.colours import SHADES, outcome_range, shade_colour
from entropy_gui._ui.views.plane.marks import paint_mark
from entropy_gui._ui.widgets.count_row import CountRow

_SWATCH = 8
# Size of type, most classes and widest name, from the fullest key to the briefest.
_CLASS_KEYS = ((13, 12, 110), (12, 12, 70), (12, 6, 70), (12, 4, 60), (13, 12, 0), (13, 6, 0), (13, 3, 0))


def _paint_scale(painter: Painter, room: QRectF, data: Dataset, measure: Measure) -> None:
    low, high = (f"{sign} {measure.text(end)}" for sign, end in zip("≤≥", outcome_range(data), strict=True))
    x, y, spare = room.left(), room.center().y(), room.width() - text_width(low + high) - SHADES * _SWATCH - 24
    x += painter.text(x, y, data.classes.names[0], most=max(spare, 0)) + 12
    x += painter.text(x, y, low, 13, "soft") + 6
    for shade in range(SHADES):
        painter.box(QRectF(x + shade * _SWATCH, y - 5, _SWATCH + 0.5, 10), shade_colour(painter.look, shade))
    painter.text(x + SHADES * _SWATCH + 6, y, high, 13, "soft")


def _paint_classes(painter: Painter, room: QRectF, data: Dataset, counts: Sums, dots: bool) -> None:
    keys = [CountRow.of(counts, data.classes, *each) for each in _CLASS_KEYS]
    key, x, y = next((key for key in keys if key.width <= room.width()), keys[-1]), room.left(), room.center().y()
    if not dots:
        key.paint(painter, x, y)
        return
    for mark, text in key.items:
        if mark is not None:
            painter.dot(x + 5, y, 4, painter.look.mark_colour(mark), None)
            x += key.size * 1.2
        x += painter.text(x, y, text, key.size) + key.size * 0.7


def paint_key(painter: Painter, room: QRectF, data: Dataset, sums: Sums, held_out: float, dots: bool) -> None:
    """Paint the key. With `dots` the rows are shown as a density, in which a ring is a held-out row."""
    if held_out:
        y, text = room.center().y(), _("held out: {n}", n=weight_text(held_out))
        x = room.right() - painter.text(room.right(), y, text, 13, "soft", align=RIGHT) - 11
        if dots:
            painter.dot(x, y, 3.5, None, "soft")
        else:
            paint_mark(painter, painter.colour("faint"), x, y, 10, held_out=True)
        room = room.adjusted(0, 0, x - 20 - room.right(), 0)
    if data.measure:
        _paint_scale(painter, room, data, data.measure)
    else:
        _paint_classes(painter, room, data, sums, dots)
