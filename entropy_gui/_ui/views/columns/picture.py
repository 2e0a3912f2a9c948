"""Draw the Columns view as a picture for export."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.shaking.importances import shaken_columns
from entropy_gui._sandbox.state import Stage, View
from entropy_gui._sandbox.text.column_facts import column_facts_of
from entropy_gui._sandbox.text.forest import sample_note
from entropy_gui._sandbox.text.skyline import key_text, overall_text
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.columns.figure import HEADINGS, LineLayout, line_height, paint_headings, paint_line
from entropy_gui._ui.views.columns.lines import ColumnLines

_WIDTH, _TOP, _FOOT = 1_200, 58, 34
_MAX_LINES = 100  # in one image; a PDF has every column
_PAGE_HEIGHT = 1_700


def columns_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox = analysis.sandbox
    chances = chance_of(sandbox) if shows_chance(sandbox, view) else None
    shaken = [*shaken_columns(sandbox)][-1] if view.stage is Stage.COLUMNS and is_shaken(sandbox, view) else None
    importances = shaken.importances if shaken else None
    lines = ColumnLines(analysis, explains_of(sandbox), column_facts_of(sandbox), chances, importances=importances)
    foot = " · ".join(filter(None, [footer(analysis, of_node=True), sample_note(shaken.bootstrap) if shaken else ""]))
    order = [index for index in lines.order() if not sandbox.table.columns[index].ignored]

    def layout_at(top: int, height: int) -> LineLayout:
        return LineLayout(QRectF(0, top, _WIDTH, height), is_shaken=shaken is not None)

    def height_of(index: int) -> int:
        return line_height(len(lines.remarks(index)))

    def sheet(indices: list[int], more: int = 0, least_height: int = 0) -> Picture:
        height = max(_TOP + HEADINGS + sum(map(height_of, indices)) + _FOOT, least_height)

        def paint(painter: Painter) -> None:
            painter.text(12, 22, overall_text(lines.node), 15, bold=True, most=_WIDTH - 24)
            painter.text(12, 43, key_text(lines.data), 12, "soft", most=_WIDTH - 24)
            paint_headings(painter, layout_at(_TOP, HEADINGS), lines.data, None, reverse=False)
            top = _TOP + HEADINGS
            for index in indices:
                paint_line(painter, layout_at(top, height_of(index)), lines.node, lines[index], links=False)
                top += height_of(index)
            left_out = _("… and {n} more", n=more) + " · " if more > 0 else ""
            painter.text(12, height - 16, left_out + foot, 12, "soft", most=_WIDTH - 24)

        return Picture(_WIDTH, height, paint, safe)

    def pages() -> Iterator[Picture]:
        page: list[int] = []
        for index in order:
            if _TOP + HEADINGS + sum(map(height_of, [*page, index])) + _FOOT > _PAGE_HEIGHT:
                yield sheet(page, least_height=_PAGE_HEIGHT)
                page = []
            page.append(index)
        yield sheet(page, least_height=_PAGE_HEIGHT)

    whole = sheet(order[:_MAX_LINES], more=len(order) - _MAX_LINES)
    return replace(whole, pages=pages) if whole.height > _PAGE_HEIGHT else whole
