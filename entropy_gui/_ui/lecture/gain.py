"""Show what a class should see of a split first: the weighted sum, and the gain drawn as an area."""

from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.state import Revealed
from entropy_gui._sandbox.text.revealing import weighted_sum
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.side.working import AreaFigure
from entropy_gui._ui.widgets.guard import guarded
from entropy_gui._ui.widgets.side_panel import PAD, Painted

_SUM_HEIGHT, _AREA_WIDTH = 66, 212
_SUM_SIZES = range(22, 13, -1)
_AREA_SCALE = 1.15


@guarded
class WeightedSum(Painted):
    """Shows the weighted sum under the headline, in the largest type that fits."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.setFixedHeight(look.px(_SUM_HEIGHT))

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        analysis, room = self._session.analysis, self.width() / self.look.scale - PAD
        painter.text(PAD, 18, _(analysis.score.weighted), 13, "soft", most=room)
        if not analysis.sandbox.shows(Revealed.WEIGHTED_SUM):
            painter.text(PAD, 42, "?", _SUM_SIZES[0], "faint", bold=True)
            return
        for most_blocks in (4, 3, 2, 1):
            step = weighted_sum(analysis, most_blocks)
            formula, result = step.formula.replace(" × ", "×"), f" = {step.result}"
            widths = {size: text_width(formula, size) + text_width(result, size, True) for size in _SUM_SIZES}
            if fitting := [size for size, width in widths.items() if width <= room]:
                break
        size = max(fitting, default=_SUM_SIZES[-1])
        used = painter.text(PAD, 42, formula, size, most=room - text_width(result, size, True) + 1)
        painter.text(PAD + used, 42, result, size, bold=True)


@guarded
class GainArea(Painted):
    """Shows the gain as an area, beside the headline and the sum."""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self._session = session
        self.setFixedWidth(look.px(_AREA_WIDTH))
        self.setAccessibleName(_("Gain as an area"))
        session.highlighted_block.changed.connect(self.update)

    def paint(self, painter: Painter, exposed: QRectF) -> None:
        scale = self.look.scale * _AREA_SCALE
        area = AreaFigure(self._session.analysis, QRectF(0, 2, self.width() / scale - 8, self.height() / scale - 2))
        with painter.moved(0, 0, _AREA_SCALE):
            if self._session.sandbox.shows(Revealed.WEIGHTED_SUM):
                area.paint(painter, self._session.highlighted_block.value)
            else:
                painter.box(area.plot, "page", 6)
                painter.text(area.plot.center().x(), area.plot.center().y(), "?", 24, "faint", bold=True, align=CENTRE)
