"""The lab as a picture for export."""

from PySide6.QtCore import QRectF

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.state import View
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.lab import mutual_information
from entropy_gui._ui.views.lab.figure import LabFigure


def lab_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    width, height = 900, 420

    def paint(painter: Painter) -> None:
        LabFigure(analysis.sandbox.lab, QRectF(0, 8, width, height - 8), analysis.sandbox.hidden).paint(
            painter, handles=False
        )
        mutual_information.paint_bar(painter, QRectF(0, height, width, mutual_information.HEIGHT), analysis)

    return Picture(width, height + mutual_information.HEIGHT * mutual_information.applies(analysis) + 8, paint, safe)
