"""List all the views."""

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.shaking.gesture import is_shaken
from entropy_gui._sandbox.state import Sandbox, Stage, View
from entropy_gui._ui.parts.pictures import Picture
from entropy_gui._ui.views.columns import declaration as columns
from entropy_gui._ui.views.grid import declaration as grid
from entropy_gui._ui.views.lab import declaration as lab
from entropy_gui._ui.views.plane import declaration as plane
from entropy_gui._ui.views.ranking import declaration as ranking
from entropy_gui._ui.views.records import StageView, ViewRecord
from entropy_gui._ui.views.shake.declaration import SHAKEN_VIEWS
from entropy_gui._ui.views.strip import declaration as strip
from entropy_gui._ui.views.tree import declaration as tree

STAGE_VIEWS = {
    Stage.COLUMNS: columns.VIEW,
    Stage.STRIP: strip.VIEW,
    Stage.TREE: tree.VIEW,
    Stage.PLANE: plane.VIEW,
    Stage.LAB: lab.VIEW,
    Stage.GRID: grid.VIEW,
}


def stage_view(stage: Stage) -> StageView:
    """Return the view that has this tab."""
    return STAGE_VIEWS[stage]


def view_on_stage(sandbox: Sandbox, view: View) -> StageView:
    """Return the view that is on the stage, which is the tab's own or its shaken twin."""
    return SHAKEN_VIEWS[view.stage] if is_shaken(sandbox, view) else stage_view(view.stage)


def picture_of(name: str, analysis: Analysis, view: View, safe: bool) -> Picture:
    """Return the picture of the view with this name. That of the view on the stage shows its shakes."""
    record = view_on_stage(analysis.sandbox, view) if name == view.stage else all_views()[name]
    return record.picture(analysis, view, safe)


def all_views() -> dict[str, ViewRecord]:
    """Return every view by its name, beginning with those that are about the open table."""
    views: dict[str, ViewRecord] = {stage.value: view for stage, view in STAGE_VIEWS.items()}
    views["ranking"] = ranking.VIEW
    return dict(sorted(views.items(), key=lambda item: not item[1].of_table))
