"""One side of the plane: where a feature's values, categories and blanks lie along it, and its ticks."""

from dataclasses import dataclass

import numpy as np

from entropy_gui._i18n import _
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import DAY
from entropy_gui._sandbox.data.table import Column, Kind
from entropy_gui._scoring.arrays import Floats, Values, is_blank
from entropy_gui._ui.views.strip.axis import Axis, Scale, round_values, rounded, tick_text

BAND, BAND_GAP = 26, 5  # the room for blanks, before the lowest value
_MARGIN = 0.04
_SCATTER = 0.8  # the share of a category's width over which its rows are spread


@dataclass(frozen=True, eq=False)
class Dimension:
    """What an axis needs to know of its feature, whatever the size and the zoom."""

    column: Column
    scale: Scale
    has_blanks: bool

    @classmethod
    def of(cls, data: Dataset, feature: int) -> "Dimension":
        column = data.column(feature)
        values = column.values.take(np.append(data.training.rows, data.held_out.rows))
        blank = is_blank(values)
        if not column.ordered:
            return cls(column, Scale(np.array([-0.5, len(column.labels) - 0.5]), 0.0), bool(blank.any()))
        low, high = (0.0, 0.0) if blank.all() else (float(np.nanmin(values)), float(np.nanmax(values)))
        if low == high:
            reach = max(DAY if column.kind is Kind.DATE else 1.0, abs(low) * 1e-9)
            low, high = low - reach, high + reach
        return cls(column, Scale(np.array([low, high]), _MARGIN), bool(blank.any()))

    @property
    def title(self) -> str:
        return f"{self.column.name} ({self.column.unit})" if self.column.unit else self.column.name


class PlaneAxis:
    def __init__(self, dimension: Dimension, zoom: tuple[float, float], start: float, end: float) -> None:
        """It runs from the pixel `start` to `end`, which is the smaller of the two if it runs upward."""
        self.column, self.has_blanks = dimension.column, dimension.has_blanks
        self.whole = zoom == (0, 1)  # then a cut beyond the values waits at the edge
        sign = 1 if end > start else -1
        self.band = (start, start + sign * BAND * self.has_blanks)
        self.start, self.end = start + sign * (BAND + BAND_GAP) * self.has_blanks, end
        self.low, self.high = sorted((self.start, end))
        self._axis = Axis(dimension.scale, zoom, self.start, end - self.start)

    def pixel(self, value: float) -> float:
        return self._axis.x(value)

    def value(self, pixel: float) -> float:
        """A short value that a pointer here can be said to mean."""
        pixel = min(max(pixel, self.low), self.high)
        precision = abs(self._axis.value(pixel + 0.5) - self._axis.value(pixel - 0.5))
        return rounded(self.column, self._axis.value(pixel), precision)

    def edges(self, spans: Floats) -> Floats:
        """The lesser and the greater pixel of each span, as far as it is in view."""
        known = np.clip(self._axis.xs(np.clip(spans, *self._axis.span)), self.low, self.high)
        return np.sort(np.where(np.isnan(spans), self.band, known), axis=1)

    def places(self, values: Values, scatter: Floats) -> Floats:
        """The pixel of each value, or NaN out of view. `scatter`, within ±½, spreads categories and blanks."""
        pixels = self._scaled(values if self.column.ordered else values + scatter * _SCATTER)
        pixels[(pixels < self.low) | (pixels > self.high)] = np.nan
        if self.has_blanks:
            blank = is_blank(values)
            pixels[blank] = sum(self.band) / 2 + scatter[blank] * BAND * 0.6
        return pixels

    def _scaled(self, values: Floats) -> Floats:
        """As Axis.xs, in a fifth of the time, since the scale is straight."""
        low, high = self._axis.scale.knots / 2  # halves cannot overflow
        margin, (first, last) = self._axis.scale.margin, self._axis.zoom
        stretch = self._axis.width / (last - first)
        along = (values / 2 - low) / ((high - low) or 1.0)
        return np.asarray(along * ((1 - 2 * margin) * stretch) + (self.start + (margin - first) * stretch))

    def ticks(self, spacing: float) -> list[tuple[float, str]]:
        """Pixel and text. Round values are at least `spacing` apart."""
        if self.column.ordered:
            values = round_values(self.column, *self._axis.span, max((self.high - self.low) / spacing, 2))
            ticks = [(self.pixel(value), tick_text(self.column, value)) for value in values]
        else:
            ticks = [(self.pixel(code), label) for code, label in enumerate(self.column.labels)]
        blanks = [(sum(self.band) / 2, _("blank"))] * self.has_blanks
        return blanks + [(pixel, text) for pixel, text in ticks if self.low <= pixel <= self.high]
