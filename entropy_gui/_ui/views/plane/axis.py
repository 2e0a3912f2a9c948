"""Place a feature's values, categories, blanks and ticks along one side of the plane."""

import math

import numpy as np

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import MAX_CATEGORIES
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import DAY, value_text
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._scoring.arrays import Floats, Values, is_blank
from entropy_gui._scoring.one_feature.sorted_feature import midpoint
from entropy_gui._ui.views.strip.axis import Axis, Scale, round_values, rounded, tick_text

_BAND, _BAND_GAP = 26, 5  # the room for blanks, before the lowest value
_REPEATS = 4  # rows for each value, from which a few numbers get slots
_MARGIN = 0.04
_SCATTER = 0.8  # the share of a slot's width over which its rows are spread


def _few_values(known: Floats) -> Floats | None:
    """Return the distinct values, if they are so few and so often repeated that their rows would hide each other."""
    if len(np.unique(known[:: len(known) // 1000 + 1])) > MAX_CATEGORIES:
        return None
    distinct = np.unique(known)
    return distinct if len(distinct) <= min(MAX_CATEGORIES, len(known) / _REPEATS) else None


class Dimension(Frozen, eq=False):
    """A dimension holds what an axis needs to know of its feature, whatever the size and the zoom."""

    column: Column
    scale: Scale
    has_blanks: bool
    levels: Floats | None  # category codes or a few numbers, which get a slot each; None for a true scale

    @classmethod
    def of(cls, data: Dataset, feature: int) -> "Dimension":
        column = data.column(feature)
        values = column.values.take(np.append(data.training.rows, data.held_out.rows))
        known = values[~is_blank(values)]
        has_blanks = len(known) < len(values)
        levels = _few_values(known) if column.ordered else np.arange(len(column.labels), dtype=np.float64)
        if levels is not None and len(levels):
            return cls(column, Scale(np.array([-0.5, len(levels) - 0.5]), 0.0), has_blanks, levels)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        if low == high:
            reach = max(DAY if column.kind is Kind.DATE else 1.0, abs(low) * 1e-9)
            low, high = low - reach, high + reach
        return cls(column, Scale(np.array([low, high]), _MARGIN), has_blanks, None)

    @property
    def title(self) -> str:
        return f"{self.column.name} ({self.column.unit})" if self.column.unit else self.column.name


class PlaneAxis:
    def __init__(self, dimension: Dimension, zoom: tuple[float, float], start: float, end: float) -> None:
        """Lay an axis from the pixel `start` to `end`. An upright axis ends at the smaller pixel."""
        self.column, self.has_blanks, self.levels = dimension.column, dimension.has_blanks, dimension.levels
        self.whole = zoom == (0, 1)  # then a cut beyond the values waits at the edge
        sign = 1 if end > start else -1
        self._band = (start, start)
        if self.has_blanks:
            self._band = (start, start + sign * _BAND)
            start += sign * (_BAND + _BAND_GAP)
        self.low, self.high = sorted((start, end))
        self._axis = Axis(dimension.scale, zoom, start, end - start)
        self._span = self._axis.span

    def _cut_pixels(self, cuts: Floats) -> Floats:
        """Return the pixel of each cut. Among slots it lies between two, so that scattered rows stay on their side."""
        places = cuts if self.levels is None else self.levels.searchsorted(cuts, "right") - 0.5
        return np.asarray(np.clip(self._scaled(np.clip(places, *self._span)), self.low, self.high))

    def pixel(self, cut: float) -> float:
        """Return the pixel of a cut, or the edge of the view if the cut lies beyond it."""
        return float(self._cut_pixels(np.array(cut)))

    def cut_at(self, pixel: float) -> float:
        """Return a value with few digits that lies at this pixel."""
        pixel = min(max(pixel, self.low), self.high)
        place = self._axis.value(pixel)
        if self.levels is None:
            return rounded(self.column, place, abs(self._axis.value(pixel + 0.5) - self._axis.value(pixel - 0.5)))
        pair = self.levels[max(min(math.floor(place), len(self.levels) - 2), 0) :][:2].tolist()
        return midpoint(pair[0], pair[-1])

    def edges(self, spans: Floats) -> Floats:
        """Return the lesser and the greater pixel of each span, as far as it is in view."""
        return np.sort(np.where(np.isnan(spans), self._band, self._cut_pixels(spans)), axis=1)

    @property
    def scatters(self) -> bool:
        return self.has_blanks or self.levels is not None

    def places(self, values: Values, scatter: Floats) -> Floats:
        """Return the pixel of each value, or NaN out of view.

        `scatter`, within ±½, spreads rows over a slot or the blanks.
        """
        pixels = self._scaled(values if self.levels is None else self.levels.searchsorted(values) + scatter * _SCATTER)
        pixels[(pixels < self.low) | (pixels > self.high)] = np.nan
        if self.has_blanks:
            blank = is_blank(values)
            pixels[blank] = sum(self._band) / 2 + scatter[blank] * _BAND * 0.6
        return pixels

    def _scaled(self, values: Floats) -> Floats:
        """Return the pixel of each value. This scale is straight, so it takes fewer passes than `Axis.xs`."""
        low, high = self._axis.scale.knots / 2  # halves cannot overflow
        margin, (first, last) = self._axis.scale.margin, self._axis.zoom
        stretch = self._axis.width / (last - first)
        along = (values / 2 - low) / ((high - low) or 1.0)
        return np.asarray(along * ((1 - 2 * margin) * stretch) + (self._axis.left + (margin - first) * stretch))

    def ticks(self, spacing: float) -> list[tuple[float, str]]:
        """Return the pixel and the text of each tick. Round values are at least `spacing` apart."""
        if self.levels is None:
            values = round_values(self.column, *self._span, max((self.high - self.low) / spacing, 2))
            ticks = [(self._axis.x(value), tick_text(self.column, value)) for value in values]
        else:
            ticks = [(self._axis.x(i), value_text(self.column, at)) for i, at in enumerate(self.levels.tolist())]
        blanks = [(sum(self._band) / 2, _("blank"))] if self.has_blanks else []
        return blanks + [(pixel, text) for pixel, text in ticks if self.low <= pixel <= self.high]
