"""The strip as a picture for export."""

from dataclasses import replace

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.state import Revealed, View
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.theme.painter import RIGHT, Painter
from entropy_gui._ui.views.strip.drawing.figure import StripFigure
from entropy_gui._ui.views.strip.drawing.frame import StripFrame


def strip_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    width, height = 900, 460 if analysis.line and not analysis.sandbox.hidden else 320
    wanted = analysis.line and len(analysis.cuts) <= 1 and shows_chance(analysis.sandbox, view)
    chance = chance_of(analysis.sandbox)[analysis.feature].level if wanted else None
    strip = StripFigure(
        StripFrame(analysis, replace(view, untried=False), width, height, chance=chance), analysis, handles=False
    )

    def paint(painter: Painter) -> None:
        with painter.moved(0, 8):
            strip.paint(painter)
        value = analysis.data.figure(analysis.scored.value) if analysis.sandbox.shows(Revealed.SCORE) else "?"
        score = f"{_(analysis.score.name)} = {value}"
        taken = painter.text(width - 18, height + 22, score, 15, "accent", bold=True, align=RIGHT)
        painter.text(14, height + 22, footer(analysis, of_node=True), 13, "soft", most=width - taken - 50)

    return Picture(width, height + 42, paint, safe)
