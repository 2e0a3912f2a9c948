"""H(class) as one bar, divided into conditional entropy and mutual information."""

from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis import Analysis
from entropy_gui._sandbox.lab import unit_per_bit
from entropy_gui._sandbox.spelling import figure
from entropy_gui._scoring.scores import score_split
from entropy_gui._ui.figures.ink import RIGHT, Ink
from entropy_gui._words import _

HEIGHT = 96


def paint_relatives(ink: Ink, rect: QRectF, now: Analysis) -> None:
    scored, hidden = (
        score_split(now.scored.blocks),
        now.sandbox.hidden,
    )  # on the rows with a value, where the two add up

    def shown(bits: float) -> str:
        return "?" if hidden else figure(bits * unit_per_bit(now.sandbox.lab))

    left, right, top = rect.left() + 14, rect.right() - 14, rect.top()
    ink.line(left, top + 4, right, top + 4, "rule")
    taken = ink.text(right, top + 22, _("H(class) = {value}", value=shown(scored.before)), 13, bold=True, align=RIGHT)
    title = _("The strip's split on {feature}", feature=now.column.name)
    ink.text(left, top + 22, title, 13, bold=True, most=right - left - taken - 12)
    bar = QRectF(left, top + 35, right - left, 18)
    ink.box(bar, "rule" if hidden or not scored.before else "faint")
    if not hidden and scored.before:
        ink.box(bar.adjusted(bar.width() * (1 - scored.value / scored.before), 0, 0, 0), "accent")
    half = bar.width() / 2 - 6
    ink.text(left, top + 66, _("H(class | block) = {value}", value=shown(scored.after)), 13, most=half)
    ink.text(left, top + 83, _("conditional entropy: what is left"), 12, "soft", most=half)
    ink.text(
        right, top + 66, _("I(class; block) = {value}", value=shown(scored.value)), 13, "accent", align=RIGHT, most=half
    )
    ink.text(right, top + 83, _("mutual information: the gain"), 12, "soft", align=RIGHT, most=half)
