"""Find what lies under the pointer on the strip, and what its tooltip says."""

from enum import Enum, auto

from PySide6.QtCore import QPointF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import cell_text, percent, weight_text
from entropy_gui._ui.views.strip.drawing.figure import StripFigure

_GRIP = 9
_PAST_AXIS = 20


class Part(Enum):
    NOTHING = auto()
    CUT = auto()
    CLOSE = auto()
    MARK = auto()
    CHIP = auto()
    CARD = auto()
    CURVE = auto()
    BLOCK = auto()
    BLANKS = auto()  # the label under the blanks


class Hit(Frozen):
    part: Part = Part.NOTHING
    index: int = 0  # of the cut, row, category or block


def hit_at(figure: StripFigure, point: QPointF) -> Hit:
    frame, x, y = figure.frame, point.x(), point.y()
    for index, pill in figure.pills.items():
        if pill.contains(point):
            return Hit(Part.CLOSE if figure.close_rect(index).contains(point) else Part.CUT, index)
    for chip in frame.chips:
        if chip.rect.contains(point):
            return Hit(Part.CHIP, chip.code)
    if frame.blanks and frame.blanks.chip.contains(point):
        return Hit(Part.BLANKS)
    if frame.blanks and frame.blanks.rect.contains(point):
        marks = frame.blanks.marks
        mark = marks.at(x, y) if marks else None
        return (
            Hit(Part.MARK, int(marks.rows[mark]))
            if marks and mark is not None
            else Hit(Part.CARD, figure.analysis.block_count)
        )
    on_curve = frame.curve is not None and frame.curve.area.adjusted(0, -8, 0, 8).contains(point)
    if not (on_curve or frame.plot.adjusted(-_GRIP, 0, _GRIP, _PAST_AXIS if figure.cut_xs else 0).contains(point)):
        return Hit()
    mark = frame.marks.at(x, y) if frame.marks else None
    if figure.cut_xs:
        nearest = min(figure.cut_xs, key=lambda i: (abs(figure.cut_xs[i] - x), i != figure.analysis.selected))
        on_handle = abs(y - frame.room.center().y()) <= 18
        if abs(figure.cut_xs[nearest] - x) <= (_GRIP if mark is None or on_handle else 3):
            return Hit(Part.CUT, nearest)
    if on_curve:
        return Hit(Part.CURVE)
    if frame.marks and mark is not None:
        return Hit(Part.MARK, int(frame.marks.rows[mark]))
    for card, rect in figure.cards:
        if rect.contains(point):
            return Hit(Part.CARD, card.block)
    block = figure.block_at(x)
    return Hit() if block is None else Hit(Part.BLOCK, block)


def drop_place(figure: StripFigure, x: float) -> tuple[int, bool]:
    """Return the block at which a dragged category would land, and whether it joins that block or stands before it."""
    block = figure.block_at(x) or 0
    rect = figure.block_rect(block)
    edge = min(rect.width() * 0.25, 36)
    return (
        (block, False) if x < rect.left() + edge else (block + 1, False) if x > rect.right() - edge else (block, True)
    )


def _of_row(analysis: Analysis, row: int) -> str:
    data, weight = analysis.data, analysis.node_data.sample.weight_of(row)
    target = data.column(data.target.column)
    name = f"{target.name} = {cell_text(target, row)}" if data.measure else data.classes.names[data.classes.of_row[row]]
    value = cell_text(analysis.column, row) or _("blank")
    text = _(
        "Row {row}: {feature} = {value}, {name}", row=row + 1, feature=analysis.column.name, value=value, name=name
    )
    return text if weight == 1 else f"{text}\n" + _("weight {weight}", weight=weight_text(weight))


def _of_block(analysis: Analysis, block: int) -> str:
    data, node, sums = analysis.data, analysis.node_data, analysis.sums_of(block)
    if data.measure:
        mean = [] if analysis.sandbox.hidden else [_("mean {mean}", mean=data.measure.text(float(node.means(sums))))]
        lines = [f"n = {weight_text(sums[0])}", *mean] if sums[0] else []
    else:
        present = (k for k in data.classes.order if sums[k])
        lines = [f"{data.classes.names[k]}: {weight_text(sums[k])} ({percent(sums[k] / sums.sum())})" for k in present]
    return "\n".join([analysis.block_text(block, named=True), *lines])


def tip_for(analysis: Analysis, hit: Hit) -> str:
    if hit.part is Part.MARK:
        return _of_row(analysis, hit.index)
    if hit.part in (Part.CARD, Part.BLOCK):
        return _of_block(analysis, hit.index)
    if hit.part is Part.CHIP:
        return analysis.column.labels[hit.index]
    tips = {
        Part.CUT: _("Drag to move the cut. Double-click to type its value."),
        Part.BLANKS: _("Choose what becomes of the rows that have no value."),
    }
    return tips.get(hit.part, "")
