"""Paint the line above the strip: the feature, the key to the marks, and the entropy or rate before any cut."""

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.state import Revealed
from entropy_gui._ui.theme.painter import RIGHT, Painter, elided, text_width
from entropy_gui._ui.widgets.count_row import CountRow

_MARGIN, _GAP = 14, 16
_FIRST_LINE, _KEY_LINE = 26, 17
_NAME_WIDTH = 110


class StripTitle:
    def __init__(self, analysis: Analysis, width: float, roomy: bool, rates: bool) -> None:
        """Lay out the title. If it is `roomy`, a key that does not fit on the line gets one or two lines of its own."""
        node, data, column = analysis.node_data, analysis.data, analysis.column
        hidden = not analysis.sandbox.shows(Revealed.BLOCKS)
        counts, classes, self._width = node.sums, data.classes, width
        others = (data.name_of(feature) for feature in data.features if feature != analysis.feature)
        name = f"{column.name} ({column.unit})" if column.unit else column.name
        self._name = elided(name, width * 0.36, 15, True, others)
        parts = [] if hidden else [f"{analysis.score.symbol} = {data.figure(float(node.criterion.impurity(counts)))}"]
        if rates and data.measure:
            parts = []
        elif rates and data.event is not None and node.size:
            parts = [_("rate {rate}", rate=percent(counts[data.event] / node.weight))]
        if data.measure and not hidden and node.size:
            parts.insert(0, _("mean {mean}", mean=data.measure.text(float(node.means(counts)))))
        self._tail = " · ".join(parts)
        named = not (data.measure or data.table.scratch)  # a measured target's one mark has its name already
        self._target = elided(data.name_of(data.target.column), _NAME_WIDTH) if named else ""
        spare = width - 2 * (_MARGIN + _GAP) - text_width(self._name, 15, True) - text_width(self._tail)
        spare -= text_width(self._target) + _GAP / 2
        self._key: CountRow | None = CountRow.of(counts, classes, 13, 12, _NAME_WIDTH)
        if data.measure:
            self._key = CountRow(
                ((classes.marks[0], f"{elided(classes.names[0], 160)} · n = {weight_text(node.weight)}"),), 13
            )
        self._below: list[CountRow] = []
        if self._key.width > spare:
            tries = ((12, 1), (12, 2), (8, 2), (6, 2)) if roomy else ()
            keys = (CountRow.of(counts, classes, 12, most, _NAME_WIDTH).lines(lines) for most, lines in tries)
            self._below = next((key for key in keys if all(row.width <= width - 2 * _MARGIN for row in key)), [])
            unnamed = [CountRow.of(counts, classes, 13, most) for most in (12, 6, 3)]
            self._key = None if self._below else next((row for row in unnamed if row.width <= spare), unnamed[-1])
        self.height = _FIRST_LINE + _KEY_LINE * len(self._below)

    def paint(self, painter: Painter, note: str) -> None:
        """Paint the title, and the note too if it fits."""
        y = _FIRST_LINE / 2
        x = _MARGIN + painter.text(_MARGIN, y, self._name, 15, bold=True) + _GAP
        if self._target:
            x += painter.text(x, y, self._target, 13, "soft") + _GAP / 2
        if self._key:
            self._key.paint(painter, x, y)
            x += self._key.width + _GAP
        x += painter.text(x, y, self._tail, 13, "soft", most=self._width - 4 - x)
        if x + _GAP + text_width(note, 11) <= self._width - _MARGIN:
            painter.text(self._width - _MARGIN, y, note, 11, "soft", align=RIGHT)
        for line, row in enumerate(self._below):
            row.paint(painter, _MARGIN, _FIRST_LINE + _KEY_LINE * (line + 0.4))
