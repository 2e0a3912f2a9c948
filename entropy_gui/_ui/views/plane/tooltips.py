"""Write the hint under the plane, and the tooltip of the thing under the pointer."""

from PySide6.QtCore import QPointF

from entropy_gui._i18n import _
from entropy_gui._sandbox.analysis.plane_features import plane_features
from entropy_gui._sandbox.analysis.regions import Region, RegionKind, top_path
from entropy_gui._sandbox.data.formatting import cell_text, weight_text
from entropy_gui._ui.session.session import Session
from entropy_gui._ui.views.plane.figure import PlaneFigure
from entropy_gui._ui.views.plane.frame import PlaneFrame
from entropy_gui._ui.views.plane.labels import verdict_texts
from entropy_gui._ui.views.plane.marks import PlaneMarks


def hint(session: Session) -> str:
    sandbox = session.sandbox
    pair = plane_features(sandbox, session.view.against)
    split = sandbox.root.at(top_path(sandbox, pair)).split if pair else None
    if pair and split and split.feature not in pair:
        return _("Click to see one branch of the tree, or grow a new tree in this plane")
    if split is None:
        return _("Double-click to split the plane · click an axis's name to change it · scroll to zoom")
    return _("Drag a border · click a region to enter it · double-click to split it · scroll to zoom")


def _of_mark(frame: PlaneFrame, marks: PlaneMarks, mark: int) -> str:
    row, count, weight = int(marks.points.rows[mark]), int(marks.counts[mark]), marks.points.weights[mark]
    columns = [*(axis.column for axis in frame.axes), frame.data.column(frame.data.target.column)]
    title = _("Row {row}", row=row + 1) if count == 1 else _("Row {row} and {n} more here", row=row + 1, n=count - 1)
    lines = [title, *(f"{column.name} = {cell_text(column, row) or _('blank')}" for column in columns)]
    if weight != count:
        lines.append(_("weight {weight}", weight=weight_text(weight)))
    if marks.points.held_out[mark]:
        lines.append(_("held out"))
    return "\n".join(lines)


def _of_region(figure: PlaneFigure, region: Region) -> str:
    data, flat = figure.frame.data, figure.partition.flat
    lines = [data.conditions_text(figure.sandbox.root.conditions(flat.path(region.node)))]
    split = flat.nodes[region.node].split
    name = data.name_of(split.feature) if split else ""
    if region.kind is RegionKind.ELSEWHERE:
        lines.append(_("Here the tree goes on by {feature}. Click to see one of its branches.", feature=name))
    elif region.kind is RegionKind.SHARED:
        lines.append(_("Rows without {feature} go down every branch.", feature=name))
    elif figure.fitted and not figure.sandbox.hidden:
        verdict, details = verdict_texts(data, figure.fitted, region.node)
        stays = _("Rows here take no branch of {feature}, and get: {verdict}", feature=name, verdict=verdict)
        lines.append(stays if split else f"{verdict} · {details[0]}")
    return "\n".join(lines)


def tip_at(figure: PlaneFigure, point: QPointF) -> str:
    frame = figure.frame
    if any(rect.contains(point) for rect in frame.title_rects):
        return _("Choose the feature on this axis")
    if isinstance(frame.rows, PlaneMarks) and (mark := frame.rows.at(point)) is not None:
        return _of_mark(frame, frame.rows, mark)
    if figure.border_at(point, None):
        return _("Drag to move the border. The splits below it are kept.")
    region = figure.region_at(point)
    return _of_region(figure, region) if region else ""
