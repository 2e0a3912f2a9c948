"""H(class) as one bar, divided into conditional entropy and mutual information."""

from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import figure
from entropy_gui._sandbox.edits.lab import holds_strip, is_from_strip, unit_per_bit
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._ui.theme.painter import RIGHT, Painter

HEIGHT = 96


def applies(analysis: Analysis) -> bool:
    """Only under a bag of the strip's own marks, so that all numbers in the lab are about one table."""
    return analysis.block_count > 1 and is_from_strip(analysis)


def paint_bar(painter: Painter, rect: QRectF, analysis: Analysis) -> None:
    if not applies(analysis):
        return
    blocks, hidden = analysis.scored.parts, analysis.sandbox.hidden  # on the rows that are scored, the two add up
    scored = Scorer(Entropy(blocks.shape[1])).score(blocks)

    def shown(bits: float) -> str:
        return "?" if hidden else figure(bits * unit_per_bit(analysis.sandbox.lab))

    left, right, top = rect.left() + 14, rect.right() - 14, rect.top()
    painter.line(left, top + 4, right, top + 4, "rule")
    taken = painter.text(
        right, top + 22, _("H(class) = {value}", value=shown(scored.before)), 13, bold=True, align=RIGHT
    )
    title = _("This bag, split on {feature} as on the strip", feature=analysis.column.name)
    if not holds_strip(analysis):
        title = _("This bag is one block of the strip's split on {feature}", feature=analysis.column.name)
    elif scored.left_out_weight:
        title = _("This bag without the blanks of {feature}, split as on the strip", feature=analysis.column.name)
    painter.text(left, top + 22, title, 13, bold=True, most=right - left - taken - 12)
    bar = QRectF(left, top + 35, right - left, 18)
    painter.box(bar, "rule" if hidden or not scored.before else "faint")
    if not hidden and scored.before:
        painter.box(bar.adjusted(bar.width() * (1 - scored.value / scored.before), 0, 0, 0), "accent")
    half = bar.width() / 2 - 6
    painter.text(left, top + 66, _("H(class | block) = {value}", value=shown(scored.after)), 13, most=half)
    painter.text(left, top + 83, _("conditional entropy: what is left"), 12, "soft", most=half)
    painter.text(
        right, top + 66, _("I(class; block) = {value}", value=shown(scored.value)), 13, "accent", align=RIGHT, most=half
    )
    painter.text(right, top + 83, _("mutual information: the gain"), 12, "soft", align=RIGHT, most=half)
