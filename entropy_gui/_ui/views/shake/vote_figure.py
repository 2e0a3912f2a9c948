"""Draw a forest's vote in the plane, and describe the chart of its out-of-bag error."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from entropy_gui._frozen import replace
from entropy_gui._i18n import _, ngettext
from entropy_gui._sandbox.analysis.plane_features import Pair
from entropy_gui._sandbox.data.dataset import Dataset, dataset_of
from entropy_gui._sandbox.shaking.gesture import MAX_SHAKES
from entropy_gui._sandbox.shaking.votes import STOPS, ShakenPlane, Vote, shaken_plane
from entropy_gui._sandbox.shaking.words import error_name
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._ui.parts.chart_description import Chart, ChartAxis, ChartLine, ChartSeries, percentage, plain_number
from entropy_gui._ui.theme.look import Look
from entropy_gui._ui.theme.painter import Painter
from entropy_gui._ui.views.plane.axis import Dimension, PlaneAxis
from entropy_gui._ui.views.plane.colours import kind_colours, outcome_range
from entropy_gui._ui.views.plane.frame import WHOLE, PlaneFrame

_CELLS_ACROSS, _CELLS_UPWARD = 360, 260
_DEEPEST_TINT, _TINTS = 0.34, 128
_OPAQUE = np.uint32(0xFF000000)


def _grid_values(data: Dataset, feature: int, cells: int) -> Floats:
    """Return the value in the middle of each cell along an axis, and then a blank."""
    dimension = Dimension.of(data, feature)
    values = dimension.scale.values((np.arange(cells) + 0.5) / cells) if dimension.levels is None else dimension.levels
    return np.append(values, np.nan)


def votes_in_plane(
    sandbox: Sandbox, pair: Pair, bagging: bool, progress: Progress = unwatched
) -> Iterator[ShakenPlane]:
    """Yield the votes of a growing forest on a grid that covers the whole plane."""
    data = dataset_of(sandbox)
    across, upward = _grid_values(data, pair[0], _CELLS_ACROSS), _grid_values(data, pair[1], _CELLS_UPWARD)
    return shaken_plane(sandbox, pair, bagging, across, upward, progress)


def whole_frame(sandbox: Sandbox, pair: Pair, width: float, height: float) -> PlaneFrame:
    """Lay out the plane with all its rows, since the forest is grown on them whichever node is current."""
    return PlaneFrame(replace(sandbox, path=()), pair, WHOLE, width, height, handles=False)


def _pixels(look: Look, data: Dataset, vote: Vote) -> NDArray[np.uint32]:
    """Return the colour of each cell, as 0xRRGGBB. It is the winner's, and deeper the clearer the vote is."""
    if data.measure:
        low, high = outcome_range(data)
        along = 2 * ((vote.amounts - low) / ((high - low) or 1.0)).clip(0, 1) - 1
        colours, kinds, clearness = [look.colour("accent"), look.colour("high")], along > 0, abs(along)
        deepest = 1.5 * _DEEPEST_TINT
    else:
        colours, kinds, clearness, deepest = kind_colours(look, data), vote.winners, vote.amounts, _DEEPEST_TINT
    card, full = np.array(look.colour("card").getRgb())[:3], np.array([each.getRgb() for each in colours])[:, None, :3]
    tints = (card + (full - card) * np.linspace(0, deepest, _TINTS)[:, None]).round()  # colour × tint × channel
    palette = (tints @ [0x10000, 0x100, 1]).astype(np.uint32)
    return np.asarray(palette[kinds.astype(np.intp), (clearness.clip(0, 1) * (_TINTS - 1)).round().astype(np.intp)])


def _parts(axis: PlaneAxis) -> list[tuple[slice, list[float]]]:
    """Return the grid's cells with the pixels between which they lie: those of the values, and of any blanks."""
    values = (slice(0, -1), [axis.low, axis.high])
    return [values, (slice(-1, None), axis.edges(np.full((1, 2), np.nan))[0].tolist())] if axis.has_blanks else [values]


def paint_vote(painter: Painter, frame: PlaneFrame, vote: Vote) -> None:
    """Paint the vote as the ground of the plane."""
    pixels = _pixels(painter.look, frame.data, vote) | _OPAQUE
    for columns, (left, right) in _parts(frame.axes[0]):
        for rows, (top, bottom) in _parts(frame.axes[1]):
            part = pixels[rows, columns][::-1]
            height, width = part.shape
            image = QImage(part.tobytes(), width, height, QImage.Format.Format_RGB32).copy()
            area = QRectF(left, top, right - left, bottom - top)
            painter.qt.drawImage(area, image)  # not smoothed, so that a single tree's borders are sharp
            painter.box(area, None, 0, "rule")


def method_name(bagging: bool) -> str:
    return _("Bagging") if bagging else _("Random forest")


def error_chart(data: Dataset, shaken: ShakenPlane, other: ShakenPlane | None, trees: int, bagging: bool) -> Chart:
    """Describe the out-of-bag error by the number of trees, beside that of the `other` method if it is known."""

    def curve(of: ShakenPlane, is_bagging: bool, colour: str) -> ChartSeries:
        known = {stop: error for stop, error in of.errors.together.items() if not np.isnan(error)}
        return ChartSeries(list(known), list(known.values()), method_name(is_bagging), colour)

    series = [curve(other, not bagging, "faint")] if other else []
    series.append(curve(shaken, bagging, "accent"))
    if not np.isnan(alone := shaken.errors.alone):
        series.append(ChartSeries([1, MAX_SHAKES], [alone, alone], _("A single tree"), "soft", dashed=True))
    count, errors = shaken.stop_for(trees), np.concatenate([each.ys for each in series])
    low, high = (0.8 * errors.min(), 1.05 * errors.max()) if errors.any() else (0, 1)
    return Chart(
        ChartAxis(_("Trees that vote"), 1, MAX_SHAKES, logarithmic=True, ticks=[1, 2, 5, 10, 20, 50, 100, 200]),
        ChartAxis(error_name(data), low, high, text=plain_number if data.measure else percentage),
        [each for each in series if len(each.xs)],
        line=ChartLine(count, ngettext("{n} tree", "{n} trees", count)),
        stops=STOPS,
    )
