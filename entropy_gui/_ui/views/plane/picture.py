"""The plane as a picture for export."""

from entropy_gui._errors import UserError
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.analysis.regions import top_path
from entropy_gui._sandbox.analysis.tree_stats import tree_stats_of
from entropy_gui._sandbox.state import View
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.parts.tints import tints_by_rate
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.views.plane.frame import WHOLE, PlaneFrame

_WIDTH, _HEIGHT = 820, 600


def plane_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox = analysis.sandbox
    pair = plane_features(sandbox, view.against)
    if pair is None:
        raise UserError(
            _("The plane needs two features that are numbers, dates or a few categories."),
            _("Export the strip or the tree instead."),
        )
    frame = PlaneFrame(sandbox, pair, WHOLE, _WIDTH, _HEIGHT, handles=False)
    figure = PlaneFigure(frame, sandbox, tree_stats_of(sandbox).fitted, tints_by_rate(sandbox, view))
    about = footer(analysis, of_node=False)
    if top := top_path(sandbox, pair):
        about += " · " + analysis.data.conditions_text(sandbox.root.conditions(top))

    def paint(painter: Painter) -> None:
        with painter.moved(0, 8):
            figure.paint(painter)
        painter.text(14, _HEIGHT + 22, about, 13, "soft", most=_WIDTH - 28)

    return Picture(_WIDTH, _HEIGHT + 42, paint, safe)
