"""Write each region's label in a corner that has no marks."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtCore import QRectF

from entropy_gui._frozen import Frozen
from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.regions import Partition, Region, RegionKind
from entropy_gui._sandbox.data.dataset import Dataset
from entropy_gui._sandbox.data.formatting import percent, weight_text
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._sandbox.text.rates import class_text
from entropy_gui._scoring.trees.fitted_tree import FittedTree, majority
from entropy_gui._ui.theme.painter import Painter, elided, text_width
from entropy_gui._ui.views.plane.frame import PlaneFrame
from entropy_gui._ui.views.plane.marks import PlaneMarks

_MAX_LABELS = 12
_MAX_BORDERS = 30  # among more, the few verdicts that fit would be clutter
_HEIGHT, _INSET, _PAD, _CARET = 19, 5, 5, 13


class Label(Frozen):
    rect: QRectF
    verdict: str
    detail: str
    opens: bool  # a menu of branches

    def paint(self, painter: Painter) -> None:
        ground = painter.colour("card")
        ground.setAlphaF(0.85)
        painter.box(self.rect, ground, 5, "accent" if self.opens else None)
        x, y = self.rect.left() + _PAD, self.rect.center().y()
        x += painter.text(x, y, self.verdict, 12, "accent" if self.opens else "ink", bold=True)
        painter.text(x + _PAD, y, self.detail, 12, "soft")
        if self.opens:
            painter.caret(x + 8, y, "accent")


def verdict_texts(data: Dataset, fitted: FittedTree, node: int) -> tuple[str, list[str]]:
    """Return what a node predicts, and on how many training rows: at length, and then more briefly."""
    weight = float(fitted.scorer.criterion.weight(fitted.sums[node]))
    if data.measure:
        return _("mean {mean}", mean=data.measure.text(fitted.predictions[node, 0])), [f"n = {weight_text(weight)}"]
    verdict = int(majority(fitted.predictions[node], data.tie_winner))
    if not weight:
        return data.classes.names[verdict], [_("no rows")]
    right = fitted.sums[node, verdict]
    count = _("{part} of {whole}", part=weight_text(right), whole=weight_text(weight))
    details = [count] if right == weight else [f"{count} ({percent(right / weight, 0)})", count]
    return data.classes.names[verdict], details


def _rate_texts(data: Dataset, fitted: FittedTree, node: int, event: int) -> tuple[str, list[str]]:
    """Return the event's rate at a node, and what it is a rate of: at length, and then more briefly."""
    weight = float(fitted.scorer.criterion.weight(fitted.sums[node]))
    if not weight:
        return _("no rows"), []
    count = _("{part} of {whole}", part=weight_text(fitted.sums[node, event]), whole=weight_text(weight))
    return percent(fitted.predictions[node, event]), [f"{class_text(data, event)} · {count}", count]


def _free_place(frame: PlaneFrame, room: QRectF, width: float, needed: bool) -> QRectF | None:
    """Return the place for a label that covers fewest marks. A label that is not `needed` may cover none."""
    room = room.adjusted(_INSET, min(_INSET, (room.height() - _HEIGHT) / 2), -_INSET, -_INSET)
    if width > room.width():
        return None
    lefts = (room.left(), room.right() - width, room.center().x() - width / 2)
    tops = (room.top(), room.top() + max(room.height() - _HEIGHT, 0), room.top() + max(room.height() - _HEIGHT, 0) / 2)
    places = [QRectF(left, top, width, _HEIGHT) for top in tops for left in lefts]
    best = min(places, key=frame.rows.count_under)
    return best if needed or not isinstance(frame.rows, PlaneMarks) or not frame.rows.count_under(best) else None


def lay_labels(
    frame: PlaneFrame,
    sandbox: Sandbox,
    partition: Partition,
    fitted: FittedTree | None,
    regions: Iterable[tuple[Region, QRectF]],
    by_rate: bool,
) -> list[Label]:
    """Return labels for the largest regions, which must come first in `regions`."""
    labels: list[Label] = []
    event = frame.data.event if by_rate and not frame.data.measure else None
    has_verdicts = sandbox.root.split and not sandbox.hidden and len(partition.borders) <= _MAX_BORDERS
    for region, room in islice(regions, _MAX_LABELS):
        split = partition.flat.nodes[region.node].split
        if split and region.kind is RegionKind.ELSEWHERE:
            verdict, details = _("split by {feature}", feature=frame.data.name_of(split.feature)), list[str]()
        elif region.kind is not RegionKind.LEAF or not fitted or not has_verdicts:
            continue
        elif event is not None:
            verdict, details = _rate_texts(frame.data, fitted, region.node, event)
        else:
            verdict, details = verdict_texts(frame.data, fitted, region.node)
        if split:
            others = (_("split by {feature}", feature=name) for name in map(frame.data.name_of, frame.data.features))
            verdict = elided(verdict, min(room.width() - 34, 220), 12, True, others)
        else:
            verdict = elided(verdict, 150, 12, True, frame.data.classes.names)
        opens = bool(split) and frame.handles
        for detail in (*(f"· {each}" for each in details), ""):
            beside = text_width(detail, 12) + _PAD if detail else _CARET if opens else 0
            width = text_width(verdict, 12, True) + beside + 2 * _PAD
            if rect := _free_place(frame, room, width, needed=bool(split) or (by_rate and not detail)):
                labels.append(Label(rect, verdict, detail, opens))
                break
    return labels
