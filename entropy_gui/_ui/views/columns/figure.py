"""Paint the Columns view: its headings, and one line for each column with its remarks under it."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.node_data import NodeData
from entropy_gui._sandbox.analysis.skyline import Skyline, SkylineBar
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent
from entropy_gui._sandbox.text.column_remarks import ColumnRemark
from entropy_gui._sandbox.text.rates import subject_text
from entropy_gui._ui.parts.tints import rate_hue
from entropy_gui._ui.theme.look import mix
from entropy_gui._ui.theme.painter import RIGHT, Painter, elided, text_width
from entropy_gui._ui.views.columns.lines import Cell, ColumnLine

LINE, REMARK, HEADINGS = 46, 26, 24  # heights
LINK_SIZE = 12
_INSET, _GAP = 12, 14
_SHARES = {Cell.NAME: 21, Cell.READING: 19, Cell.BLANK: 5, Cell.SKYLINE: 23, Cell.HIGHEST: 19, Cell.EXPLAINS: 13}
_SHAKEN_SHARES = _SHARES | {Cell.SKYLINE: 16, Cell.IMPORTANCE: 13}
_USUAL_LIFT = 2.5  # the top of a picture stands for this many times the overall rate, unless a bar is higher


class LineLayout(Frozen):
    """A layout places the parts of one line, or of the headings, within its rectangle."""

    rect: QRectF
    asks_for_target: bool = False  # each line then ends in a link that makes it the target
    is_shaken: bool = False  # the importances are shown too

    @property
    def shares(self) -> dict[Cell, int]:
        """Return the cells that are shown, each with its share of the width."""
        return _SHAKEN_SHARES if self.is_shaken else _SHARES

    @property
    def _link_width(self) -> float:
        return text_width(_("Use as the target"), LINK_SIZE) + _GAP if self.asks_for_target else 0

    def cell(self, cell: Cell) -> QRectF:
        unit = (self.rect.width() - 2 * _INSET + _GAP - self._link_width) / sum(self.shares.values())
        before = sum(share for each, share in self.shares.items() if each.value < cell.value)
        height = min(LINE, self.rect.height())
        return QRectF(
            self.rect.left() + _INSET + before * unit, self.rect.top(), self.shares[cell] * unit - _GAP, height
        )

    @property
    def target_link(self) -> QRectF:
        return QRectF(self.rect.right() - self._link_width - 4, self.rect.top() + 10, self._link_width, LINE - 20)

    @property
    def plot(self) -> QRectF:
        return self.cell(Cell.SKYLINE).adjusted(0, 6, 0, -6)

    def remark(self, place: int) -> QRectF:
        top = self.rect.top() + LINE - 3 + REMARK * place
        return QRectF(self.rect.left() + _INSET - 4, top, self.rect.width() - 2 * _INSET + 8, REMARK - 3)

    def remedy(self, place: int, remark: ColumnRemark) -> QRectF:
        """Return the place of a remark's link: just after its sentence, which is shortened if need be."""
        whole = self.remark(place)
        width = text_width(str(remark.remedy.label), LINK_SIZE, bold=True) + 16 if remark.remedy else 0
        left = min(whole.left() + text_width(str(remark.text), 12) + 8, whole.right() - width)
        return QRectF(left, whole.top(), width, whole.height())

    def bars(self, skyline: Skyline) -> Iterator[tuple[SkylineBar, QRectF]]:
        """Yield each bar with its slot, which is as wide as its rows and as tall as the picture."""
        plot = self.plot
        left = plot.left()
        for bar in skyline.bars:
            yield bar, QRectF(left, plot.top(), bar.share * plot.width(), plot.height())
            left += bar.share * plot.width()


def line_height(remark_count: int) -> int:
    return LINE + REMARK * remark_count


def heading_of(cell: Cell, data: Dataset) -> str:
    return {
        Cell.NAME: _("Column"),
        Cell.READING: _("Read as"),
        Cell.BLANK: _("Blank"),
        Cell.SKYLINE: subject_text(data),
        Cell.HIGHEST: _("Highest large block"),
        Cell.EXPLAINS: _("Explains"),
        Cell.IMPORTANCE: _("Importance"),
    }[cell]


def paint_headings(painter: Painter, layout: LineLayout, data: Dataset, by: Cell | None, reverse: bool) -> None:
    """Paint the headings, with an arrow at the one by which the lines are sorted."""
    for cell in layout.shares:
        rect, arrow = layout.cell(cell), (" ↑" if reverse else " ↓") if cell is by else ""
        text = elided(heading_of(cell, data), rect.width() + _GAP - 2 - text_width(arrow, 12), 12) + arrow
        painter.text(rect.left(), rect.center().y(), text, 12, "ink" if cell is by else "soft")
    bottom = layout.rect.bottom() - 0.5
    painter.line(layout.rect.left() + _INSET, bottom, layout.rect.right() - _INSET, bottom, "rule")


def paint_line(painter: Painter, layout: LineLayout, node: NodeData, line: ColumnLine, links: bool) -> None:
    """Paint one column's line. Without `links`, nothing looks as if it could be clicked."""
    middle, is_target = layout.rect.top() + LINE / 2, line.index == node.data.target.column
    ink = "ink" if is_target or (line.skyline and not line.is_dull) or line.explains in ("…", "?") else "soft"
    names = map(node.data.name_of, range(len(node.data.table.columns)))
    name, reading = layout.cell(Cell.NAME), layout.cell(Cell.READING)
    painter.text(
        name.left(), middle - (8 if line.role else 0), line.name, 14, ink, bold=True, most=name.width(), among=names
    )
    painter.text(name.left(), middle + 10, line.role, 12, "accent" if is_target else "soft", most=name.width())
    width = painter.text(reading.left(), middle, line.reading, 12, "soft", most=reading.width() - 4)
    if links:
        painter.caret(reading.left() + width + 8, middle, "soft")
    painter.text(layout.cell(Cell.BLANK).left(), middle, line.blank, 12, "soft")

    if is_target:
        _paint_classes(painter, layout, node)
    if line.skyline:
        _paint_skyline(painter, layout, node, line.skyline, line.is_dull)
    if line.highest_label:
        cell = layout.cell(Cell.HIGHEST)
        figure = elided(line.highest_figure, cell.width() * 0.6, 14, bold=True)
        room = cell.width() - text_width(figure, 14, bold=True) - 10
        label = elided(line.highest_label, room, 14, among=node.data.column(line.index).labels[:1_000])
        left = cell.left() + painter.text(cell.left(), middle, f"{label}:", 14, ink) + 5
        painter.text(left, middle, figure, 14, ink, bold=True)
    _paint_explains(painter, layout.cell(Cell.EXPLAINS), line, ink)
    if layout.is_shaken:
        left = _paint_share(painter, layout.cell(Cell.IMPORTANCE), middle, line.importance_length, "accent")
        painter.text(left, middle, line.importance, 14, "ink" if line.importance_length else "soft", bold=True)
    if links and layout.asks_for_target and line.is_feature:
        right = layout.target_link.right() - 6
        painter.text(right, middle, _("Use as the target"), LINK_SIZE, "accent", align=RIGHT)

    for place, remark in enumerate(line.remarks):
        _paint_remark(painter, layout, place, remark, links)
    bottom = layout.rect.bottom() - 0.5
    painter.line(layout.rect.left() + _INSET, bottom, layout.rect.right() - _INSET, bottom, "rule")


def _paint_share(painter: Painter, cell: QRectF, middle: float, share: float | None, colour: str) -> float:
    """Paint a bar for a share of the longest, and return where its figure begins."""
    if not share:
        return cell.left()
    length = max(share * (cell.width() - 56), 3)
    painter.box(QRectF(cell.left(), middle - 4, length, 8), colour, 4)
    return cell.left() + length + 6


def _paint_explains(painter: Painter, cell: QRectF, line: ColumnLine, ink: str) -> None:
    middle = cell.center().y() - (7 if line.could_be_chance else 0)
    left = _paint_share(painter, cell, middle, line.length, "faint" if line.could_be_chance else "accent")
    painter.text(left, middle, line.explains, 14, ink, bold=True)
    if line.could_be_chance:
        painter.text(cell.left(), middle + 17, _("could be chance"), 12, "soft", most=cell.width() + _GAP)


def _paint_remark(painter: Painter, layout: LineLayout, place: int, remark: ColumnRemark, links: bool) -> None:
    rect, remedy = layout.remark(place), layout.remedy(place, remark)
    if remark.doubtful:
        painter.box(rect, "notice", 5)
    end, middle = remedy.left() if links else rect.right(), rect.center().y()
    painter.text(
        rect.left() + 4, middle, str(remark.text), 12, "ink" if remark.doubtful else "soft", most=end - rect.left() - 4
    )
    if links and remark.remedy:
        painter.text(remedy.left() + 8, middle, str(remark.remedy.label), LINK_SIZE, "accent", bold=True)


def _paint_classes(painter: Painter, layout: LineLayout, node: NodeData) -> None:
    """Paint the target's classes with their marks. They are the key to the colours of the bars below."""
    data, left, right = node.data, layout.plot.left(), layout.cell(Cell.EXPLAINS).right()
    if data.measure or not node.size:
        return
    middle = layout.plot.center().y()
    for k in data.classes.order:
        text = f"{elided(data.classes.names[k], 160)}: {percent(node.sums[k] / node.weight)}"
        if left + text_width(text) + 36 > right:
            painter.text(left, middle, "…", 13, "soft")
            return
        painter.mark(data.classes.marks[k], left + 6, middle, 11)
        left += painter.text(left + 17, middle, text) + 36


def _paint_skyline(painter: Painter, layout: LineLayout, node: NodeData, skyline: Skyline, dull: bool) -> None:
    data, plot, look = node.data, layout.plot, painter.look
    slots = [(bar, slot.adjusted(0, 0, -min(1, slot.width() / 4), 0)) for bar, slot in layout.bars(skyline)]
    if not data.measure and data.event is None:
        for bar, slot in slots:
            top, strength = slot.top(), 0.4 if bar.is_blank or dull else 0.85
            for k in data.classes.order:
                colour = mix(look.colour("card"), look.mark_colour(data.classes.marks[k]), strength)
                painter.box(QRectF(slot.left(), top, slot.width(), bar.prediction[k] * slot.height()), colour)
                top += bar.prediction[k] * slot.height()
            if bar.is_blank:
                painter.box(slot, None, 0, "soft")
        return

    overall = skyline.overall[skyline.shown]
    low, high = _range_of(node, skyline)

    def y_of(value: float) -> float:
        return plot.bottom() - min(max((value - low) / (high - low or 1), 0), 1) * plot.height()

    strong = look.colour("faint") if dull else rate_hue(look, data)
    for bar, slot in slots:
        value = bar.prediction[skyline.shown]
        fill = strong if value > overall else mix(look.colour("card"), strong, 0.35)
        top, bottom = sorted((y_of(value), y_of(overall if data.measure else 0)))
        rect = QRectF(slot.left(), min(top, bottom - 1), max(slot.width(), 1), max(bottom - top, 1))
        painter.box(rect, None if bar.is_blank else fill, 0, "soft" if bar.is_blank else None)
    painter.line(plot.left(), y_of(overall), plot.right(), y_of(overall), "soft" if dull else "ink", dashed=True)


def _range_of(node: NodeData, skyline: Skyline) -> tuple[float, float]:
    """Return the values at a picture's foot and top. All pictures share them, unless a bar needs more room.

    A bar of very few rows does not get more room, and is cut off instead.
    """
    overall = skyline.overall[skyline.shown]
    values = [bar.prediction[skyline.shown] for bar in skyline.bars if bar.share >= 0.01 or bar is skyline.highest]
    if not node.data.measure:
        return 0, max([min(_USUAL_LIFT * overall, 1), *values])
    deviation = float(node.criterion.impurity(node.sums)) ** 0.5
    return min([overall - deviation, *values]), max([overall + deviation, *values])
