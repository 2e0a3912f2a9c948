"""Draw the ranking as a picture for export."""

from PySide6.QtCore import QRectF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.chance import chance_of, shows_chance
from entropy_gui._sandbox.analysis.explains import explains_of
from entropy_gui._sandbox.analysis.node_data import ranking_of
from entropy_gui._sandbox.analysis.pairs import Pairs, pairs_of
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, View
from entropy_gui._sandbox.text.chance import pairs_limits
from entropy_gui._ui.parts.pictures import Picture, footer
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.ranking.figure import paint_feature, paint_pair, pair_height, row_height
from entropy_gui._ui.views.ranking.rows import pair_row, rows_of

_MAX_RANKED, _MAX_PAIRS = 40, 5
_WIDTH = 480


def ranking_picture(analysis: Analysis, view: View, safe: bool) -> Picture:
    sandbox, data, ranking = analysis.sandbox, analysis.data, ranking_of(analysis.sandbox)
    binned = explains_of(sandbox) if mode_of(sandbox, view) is Mode.EXPLORE else None
    judged, features = shows_chance(sandbox, view), list(binned or (score.feature for score in ranking))
    chances, pairs = (chance_of(sandbox), pairs_of(sandbox)) if judged else (None, Pairs())
    rows = rows_of(
        analysis, sorted(features) if sandbox.hidden else features, ranking, chances, bool(pairs.found), binned
    )
    rows, more = rows[:_MAX_RANKED], len(rows) - _MAX_RANKED
    listed = [pair_row(data, pair, mode_of(sandbox, view)) for pair in pairs.found[:_MAX_PAIRS]]
    notes = [_("… and {n} more", n=len(pairs.found) - len(listed))] if len(pairs.found) > len(listed) else []
    notes += [] if pairs.all_tried else [pairs_limits(Pairs(all_tried=False))]
    pair_heights = [pair_height(pair, _WIDTH - 12) for pair in listed]
    height = sum(map(row_height, rows)) + sum(pair_heights) + 74 + 18 * len(notes)
    height += (18 if more > 0 else 0) + (30 if listed else 0)

    def paint(painter: Painter) -> None:
        title = _(
            "{score} of each feature, for {target}",
            score=_(analysis.score.name),
            target=data.name_of(sandbox.target.column),
        )
        if binned:
            title = _("How much of {target} each column explains", target=data.name_of(sandbox.target.column))
        painter.text(16, 22, title, 15, bold=True, most=_WIDTH - 32)
        y = 42
        for row in rows:
            paint_feature(painter, QRectF(6, y, _WIDTH - 12, row_height(row)), row)
            y += row_height(row)
        if more > 0:
            painter.text(16, (y := y + 18) - 10, _("… and {n} more", n=more), 12, "soft")
        if listed:
            painter.text(16, (y := y + 30) - 12, _("Pairs that tell more together"), 13, bold=True)
        for pair, own in zip(listed, pair_heights, strict=True):
            paint_pair(painter, QRectF(6, y, _WIDTH - 12, own), pair)
            y += own
        for note in notes:
            painter.text(16, (y := y + 18) - 8, note, 12, "soft", most=_WIDTH - 32)
        painter.text(16, height - 16, footer(analysis, of_node=True), 12, "soft", most=_WIDTH - 32)

    return Picture(_WIDTH, height, paint, safe)
