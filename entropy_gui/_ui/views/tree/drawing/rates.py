"""Compare a node's rate, class shares or mean with the root's, in words and as a bar."""

from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._scoring.arrays import Floats, Sums
from entropy_gui._ui.parts.tints import depths, is_rough, rate_tint
from entropy_gui._ui.theme.look import Look, mix
from entropy_gui._ui.theme.painter import Painter, elided
from entropy_gui._ui.views.tree.drawing.entries import Entries
from entropy_gui._ui.widgets.count_row import CountRow

_PALE = 0.4
_LEGEND_CLASSES = 6


def weight_as_rows(weight: float) -> str:
    return _("1 row") if weight == 1 else _("{weight} rows", weight=weight_text(weight))


@lru_cache(maxsize=256)
def _shade(look: Look, colour: str | int, pale: bool) -> QColor:
    """Return a named colour or the colour of a class's mark, made paler if asked."""
    full = look.colour(colour) if isinstance(colour, str) else look.mark_colour(colour)
    return mix(look.colour("card"), full, _PALE) if pale else full


class NodeRates:
    """Hold every entry's figures. With `by_rate`, a leaf is known by its rate or mean, not by its verdict."""

    def __init__(self, entries: Entries, by_rate: bool, hidden: bool) -> None:
        self.entries, self._data, tree = entries, entries.data, entries.tree
        self.measure, self.event = self._data.measure, None if self._data.measure else self._data.event
        self.target = elided(self._data.name_of(self._data.target.column), 220, 14, True)
        self.compares = self.measure is not None or self.event is not None  # one number is set against the whole's
        self.verdicts = tree.verdicts[entries.nodes]
        self._shares = tree.criterion.prediction(entries.sums)
        self.values = self._values_of(entries.sums)
        self.by_rate = by_rate and self.compares
        self.shows_held_out = len(self._data.held_out) > 0 and not hidden
        self.cards_show_held_out = self.shows_held_out and by_rate  # In Study, cards stay as a book draws them.

    def _values_of(self, sums: Sums) -> Floats:
        """Return each entry's mean, its event's rate, or with no event its share of the class that it predicts."""
        shares = self.entries.tree.criterion.prediction(sums)
        return np.asarray(shares[np.arange(len(sums)), self.verdicts if self.event is None else self.event])

    def _value_text(self, value: float) -> str:
        return self.measure.text(value) if self.measure else percent(value, 1)

    @cached_property
    def held_out_weights(self) -> Floats:
        return self.entries.tree.criterion.weight(self.entries.held_out_sums)

    @cached_property
    def held_out_values(self) -> Floats:
        return self._values_of(self.entries.held_out_sums)

    def held_out_text(self, entry: int) -> str:
        """Return the entry's rate or mean among the held-out rows that reach it."""
        return self._value_text(self.held_out_values[entry]) if self.held_out_weights[entry] > 0 else "–"

    def held_out_line(self, entry: int) -> str:
        """Return the same as a line of its own, with the number of rows."""
        if (weight := self.held_out_weights[entry]) <= 0:
            return _("none held out")
        return _("held out: {value} (n = {n})", value=self.held_out_text(entry), n=weight_text(weight))

    def is_rough(self, entry: int) -> bool:
        """Return whether the entry has too few rows for its rate to be taken as a finding."""
        return self.by_rate and bool(is_rough(self._data, self.entries.weights[entry]))

    @cached_property
    def _depths(self) -> Floats:
        return depths(self._data, self.values, self.values[0])

    def tint(self, look: Look, entry: int) -> QColor:
        return look.neutral if self.is_rough(entry) else rate_tint(look, self._data, self._depths[entry])

    def text(self, entry: int) -> str:
        if not self.entries.weights[entry]:
            return "–"
        return self._value_text(self.values[entry])

    def rows_and_mean(self, entry: int) -> str:
        return _("{rows}, mean {mean}", rows=weight_as_rows(self.entries.weights[entry]), mean=self.text(entry))

    def against_whole(self, entry: int) -> str:
        """Return the entry's lift, or the distance of its mean from the overall mean."""
        own, whole = self.values[entry], self.values[0]
        if not entry or not self.entries.weights[entry]:
            return ""
        if self.measure:
            distance = self.measure.distance_text(own - whole)
            return distance if distance == "0" else ("+" if own > whole else "−") + distance
        if self.event is None or not whole:
            return ""
        return "<0.1×" if 0 < own < 0.05 * whole else f"{own / whole:,.{1 if own < 100 * whole else 0}f}×"

    @property
    def heading(self) -> str:
        weight = self.entries.weights[0]
        rows = weight_as_rows(weight)
        if len(self._data.held_out):
            rows = _("{weight} training rows", weight=weight_text(weight))
        if self.measure:
            return _("{target} averages {mean} over {rows}", target=self.target, mean=self.text(0), rows=rows)
        if self.event is None:
            return _("{target} of {rows}", target=self.target, rows=rows)
        event = elided(self._data.classes.names[self.event], 160, 14, True, self._data.classes.names)
        return _(
            "{target} is {event} for {rate} of {rows}", target=self.target, event=event, rate=self.text(0), rows=rows
        )

    def paint_heading(self, painter: Painter, x: float, y: float, most: float) -> None:
        used = painter.text(x, y, self.heading, 14, bold=True, most=most) + 14
        if not self.compares:
            legends = (
                CountRow.of(self.entries.sums[0], self._data.classes, 12, n, 90) for n in range(_LEGEND_CLASSES, 1, -1)
            )
            if legend := next((legend for legend in legends if legend.width <= most - used), None):
                legend.paint(painter, x + used, y)

    @property
    def titles(self) -> list[str]:
        """Return titles for the column of bars, the longest first."""
        if self.measure:
            return [_("mean {target}", target=self.target), _("mean")]
        if self.event is None:
            return [_("share of the predicted class"), _("shares")]
        event = self._data.classes.names[self.event]
        return [_("share with {target} = {event}", target=self.target, event=event), _("share {event}", event=event)]

    @cached_property
    def _range(self) -> tuple[float, float]:
        if not self.measure and not self.by_rate:
            return 0.0, 1.0
        if not self.measure:  # On a scale up to 100%, the bars of a rare event would be too short to tell apart.
            sound = self.values[~is_rough(self._data, self.entries.weights)]
            highest = max(float(sound.max(initial=0)), 2 * self.values[0])
            return 0.0, highest if 0 < highest < 0.5 else 1.0
        means = self.values[self.entries.weights > 0]
        if len(means) and np.ptp(means):
            return float(means.min()), float(means.max())
        return self.values[0] - 1, self.values[0] + 1

    def place(self, entry: int, bar: QRectF) -> float:
        """Return where an entry's rate or mean lies along a bar."""
        low, high = self._range
        return float(bar.left() + bar.width() * min((self.values[entry] - low) / (high - low), 1))

    def paint_bar(
        self, painter: Painter, entry: int, bar: QRectF, pale: bool = False, event_only: bool = False
    ) -> None:
        """Paint the event's rate, the shares of all classes, or the distance from the overall mean."""

        def fill(start: float, width: float, colour: str | int) -> None:
            painter.box(QRectF(start, bar.top(), width, bar.height()).normalized(), _shade(painter.look, colour, pale))

        if self.measure or self._range[1] == 1:  # A track would be taken for 100%.
            fill(bar.left(), bar.width(), "rule")
        if not self.entries.weights[entry]:
            return
        if self.measure:
            start, stop = sorted((self.place(0, bar), self.place(entry, bar)))
            fill(start, stop - start, "high" if self.values[entry] > self.values[0] else "accent")  # as in the plane
            return
        if self.by_rate and self.event is not None:
            fill(bar.left(), self.place(entry, bar) - bar.left(), self._data.classes.marks[self.event])
            return
        classes, x = self._data.classes, bar.left()
        order = sorted(classes.order, key=lambda k: k != self.event)
        for k in order[:1] if event_only and self.event is not None else order:
            if width := bar.width() * self._shares[entry, k]:
                fill(x, width, classes.marks[k])
                x += width
