"""Draw the table as a picture, for a slide or a sheet of homework."""

from itertools import accumulate

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import cell_text
from entropy_gui._sandbox.data.typed_grid import MAX_COLUMNS
from entropy_gui._sandbox.state import View
from entropy_gui._sandbox.text.phrases import what_if_text
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.theme.painter import Painter, text_width

_MAX_ROWS = 60
_LINE, _MARGIN, _WIDEST = 24, 16, 240


def table_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    data, removed = analysis.data, set(analysis.data.edits.removed)
    count = data.table.row_count + data.edits.added
    rows = [row for row in range(min(count, _MAX_ROWS + len(removed))) if row not in removed][:_MAX_ROWS]
    shown = [data.column(i) for i, column in enumerate(data.table.columns) if not column.ignored][:MAX_COLUMNS]
    texts = [
        ["", *(str(row + 1) for row in rows)],
        *([own.name, *(cell_text(own, row) for row in rows)] for own in shown),
    ]
    widths = [min(max(text_width(text, 13, True) for text in own), _WIDEST) + 24 for own in texts]
    left_out = count - len(removed) - len(rows)
    more = _("… and {n} more", n=left_out) if left_out > 0 else ""
    foot = " · ".join(filter(None, [more, what_if_text(analysis.sandbox)]))
    width, bottom = max(sum(widths), text_width(foot)) + 2 * _MARGIN, _MARGIN + _LINE * (len(rows) + 1)

    def paint(painter: Painter) -> None:
        for x, room, own in zip(accumulate(widths, initial=_MARGIN + 6.0), widths, texts, strict=False):
            for line, text in enumerate(own):
                colour = "soft" if own is texts[0] else "ink"
                y, among = _MARGIN + _LINE * (line + 0.5), own[1:] if line else [each.name for each in shown]
                painter.text(x, y, text, 13, colour, bold=not line, most=room - 12, among=among)
        for y in (_MARGIN, _MARGIN + _LINE, bottom):
            painter.line(_MARGIN, y, width - _MARGIN, y, "ink")
        painter.text(_MARGIN, bottom + 14, foot, 12, "soft")

    foot_height = 12 if foot else 0
    return Picture(width, bottom + _MARGIN + foot_height, paint, safe)
