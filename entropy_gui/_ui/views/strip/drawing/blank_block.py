"""Paint the side block for the rows that have no value, and so no place along the strip."""

import numpy as np
from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._scoring.measures.scorer import Blanks
from entropy_gui._ui.theme.painter import CENTRE, Painter, text_width
from entropy_gui._ui.views.strip.drawing.cards import CARDS_HEIGHT, BlockCard
from entropy_gui._ui.views.strip.rows.density import ClassDensity
from entropy_gui._ui.views.strip.rows.marks import MAX_MARKS, Marks, lay_pile
from entropy_gui._ui.views.strip.rows.outcomes import OutcomeAxis, OutcomeDensity

WIDTH, GAP = 104, 12


class BlankBlock:
    def __init__(
        self, analysis: Analysis, rect: QRectF, room: QRectF, outcomes: OutcomeAxis | None, rates: bool
    ) -> None:
        self._analysis, self.rect, self.card = analysis, rect, BlockCard.of_blanks(analysis, rect.width(), rates)
        self.card_rect = QRectF(rect.left() + 1, rect.top() + 3, rect.width() - 2, CARDS_HEIGHT - 8)
        self.chip = QRectF(rect.left(), rect.bottom() + 3, rect.width(), 20)  # opens the choice of treatment
        room, middle = QRectF(rect.left() + 4, room.top(), rect.width() - 8, room.height()), rect.center().x()
        few = analysis.profile.blank_rows <= MAX_MARKS
        rows = analysis.rows_in(analysis.block_count) if few or outcomes else np.empty(0, dtype=np.intp)
        self.marks: Marks | None = None
        self._density: ClassDensity | OutcomeDensity | None = None
        if outcomes and few:
            self.marks = outcomes.dots(rows, np.full(len(rows), middle), room.width())
        elif outcomes:
            self._density = OutcomeDensity.of(outcomes, rows, middle, room.width())
        else:
            self.marks = lay_pile(analysis, rows, room) if few else None
            self._density = None if self.marks else ClassDensity.of_one(analysis, analysis.scored.blank, room)

    def paint(self, painter: Painter) -> None:
        rect = self.rect
        painter.line(rect.left(), rect.bottom(), rect.right(), rect.bottom(), "faint", 1.5)
        if self._density:  # marks are painted with those of the strip
            self._density.paint(painter)

    def paint_label(self, painter: Painter, clickable: bool) -> None:
        text, centre = _treatment(self._analysis), self.chip.center()
        x = centre.x() - 6 if clickable else centre.x()
        painter.text(x, centre.y(), text, 12, "accent" if clickable else "soft", align=CENTRE)
        if clickable:
            painter.caret(x + text_width(text, 12) / 2 + 8, centre.y(), "accent")


def _treatment(analysis: Analysis) -> str:
    """Say in a few words where the blanks go."""
    scored = analysis.scored
    if scored.joined is not None and analysis.block_count > 2:
        return _("blank: to block {n}", n=scored.joined + 1)
    if scored.joined is not None:
        return _("blank: goes right") if scored.joined else _("blank: goes left")
    if scored.scorer.blanks.are_scored:
        return _("blank: a block")
    return _("blank: shared") if scored.scorer.blanks is Blanks.SHARE else _("blank: stays")
