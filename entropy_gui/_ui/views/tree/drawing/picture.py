"""Draw the tree for export: top down if that fits a page, or else as an outline, which a PDF spreads over pages."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSizeF

from entropy_gui._frozen import replace
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.state import View
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.theme.painter import RIGHT, Painter, text_width
from entropy_gui._ui.theme.wrapping import wrap_prose
from entropy_gui._ui.views.tree.drawing.figure import Figure, Highlights
from entropy_gui._ui.views.tree.drawing.layouts import SIEVE_ROOM, Layouts
from entropy_gui._ui.views.tree.drawing.lines import INDENT, MARGIN, LeafList, Lines, TreeOutline
from entropy_gui._ui.views.tree.drawing.top_down import TopDown

_TOP_DOWN_ROOM, _CHOSEN_TOP_DOWN_ROOM = QSizeF(1000, 1000), QSizeF(2400, 1600)
_WIDTHS = (760, 1100)
_COLUMNS_WIDTH = 440  # about what an outline needs beside its labels
_HELD_OUT_WIDTH = 90
_HEADING, _LINE, _NOTE = 34, 22, 18
_PAGE_SHAPE = 2**0.5  # that of A4
_IMAGE_LINES, _PDF_LINES = 400, 3_000  # of an outline; more would take seconds to paint, and no one reads them


def _lines(layouts: Layouts, order: str, most: int) -> tuple[Lines, str]:
    """Return the tree as lines, and a note if not all leaves have one."""
    entries = layouts.entries
    if order in ("rate", "size"):
        leaves = LeafList(layouts.rates, order, _WIDTHS[0] + 140, most_leaves=most // 3)
        if len(leaves.shown) == leaves.leaf_count:
            return leaves, ""
        return leaves, _("Abridged to the first {shown} of {n} leaves.", shown=len(leaves.shown), n=leaves.leaf_count)
    unfolded = entries.unfolded_within(most)
    shown = entries.shown(unfolded)[:most]
    labels = max(
        INDENT * entries.depths[each] + text_width(entries.condition(each), 13, True) for each in shown.tolist()
    )
    columns = _COLUMNS_WIDTH + _HELD_OUT_WIDTH if layouts.rates.shows_held_out else _COLUMNS_WIDTH
    outline = TreeOutline(layouts.rates, unfolded, min(max(labels + columns, _WIDTHS[0]), _WIDTHS[1]), _LINE)
    outline.size.setHeight(len(shown) * _LINE)  # the root alone may have more branches than that
    if len(shown) == len(entries):
        return outline, ""
    return outline, _("Abridged: of its {n} leaves, the least informative are folded away.", n=len(entries.tree.leaves))


def _page(figure: Figure, area: QRectF, notes: list[str], order: str, safe: bool, number: str = "") -> Picture:
    width = max(
        area.width(), text_width(figure.rates.heading, 14, True) + 2 * MARGIN, 340 if figure.rates.compares else 560
    )
    lines = [line for note in notes for line in wrap_prose(note, width - 2 * MARGIN, 12)]
    top = _HEADING + figure.titles_height

    def paint(painter: Painter) -> None:
        used = painter.text(width - MARGIN, _HEADING / 2, number, 12, "soft", align=RIGHT)
        figure.rates.paint_heading(painter, MARGIN, _HEADING / 2, width - 2 * MARGIN - used)
        if isinstance(figure, Lines):
            with painter.moved(0, _HEADING):
                figure.paint_titles(painter, area.top(), order)
        with painter.moved((width - area.width()) / 2, top - area.top()):
            figure.paint(painter, area, Highlights())
        for i, line in enumerate(lines):
            painter.text(MARGIN, top + area.height() + 16 + i * _NOTE, line, 12, "soft")

    return Picture(width, top + area.height() + 12 + len(lines) * _NOTE, paint, safe)


def tree_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox, order, about = analysis.sandbox, view.leaf_order, footer(analysis, of_node=False)
    layouts = Layouts(tree_stats_of(sandbox), sandbox.score, sandbox.hidden, tints_by_rate(sandbox, view))

    def notes(abridged: str) -> list[str]:
        return [f"{abridged} {_('Export the rules to have every leaf.')}", about] if abridged else [about]

    def whole(figure: Figure, abridged: str = "") -> Picture:
        return _page(figure, QRectF(0, 0, figure.size.width(), figure.size.height()), notes(abridged), order, safe)

    def pages() -> Iterator[Picture]:
        figure, abridged = _lines(layouts, order, _PDF_LINES)
        width, height = figure.size.width(), figure.size.height()
        each = int((width * _PAGE_SHAPE - 120) // figure.line_height * figure.line_height)
        tops = range(0, int(height), each)
        for number, top in enumerate(tops, 1):
            area = QRectF(0, top, width, min(each, height - top))
            folio = f"{number} / {len(tops)}" if len(tops) > 1 else ""
            page = _page(figure, area, notes(abridged), order, safe, folio)
            yield replace(page, height=max(page.height, width * _PAGE_SHAPE)) if len(tops) > 1 else page

    if view.poured:
        return whole(layouts.sieve(SIEVE_ROOM))
    top_down: TopDown | None = None
    if not order and not view.outline:
        top_down = layouts.legible_top_down(_TOP_DOWN_ROOM if view.outline is None else _CHOSEN_TOP_DOWN_ROOM)
    return whole(top_down) if top_down else replace(whole(*_lines(layouts, order, _IMAGE_LINES)), pages=pages)
