"""List all the views."""

from entropy_gui._sandbox.state import Stage
from entropy_gui._ui.views.columns import declaration as columns
from entropy_gui._ui.views.grid import declaration as grid
from entropy_gui._ui.views.lab import declaration as lab
from entropy_gui._ui.views.plane import declaration as plane
from entropy_gui._ui.views.ranking import declaration as ranking
from entropy_gui._ui.views.records import StageView, ViewRecord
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


def all_views() -> dict[str, ViewRecord]:
    """Return every view by its name, beginning with those that are about the open table."""
    views: dict[str, ViewRecord] = {stage.value: view for stage, view in STAGE_VIEWS.items()}
    views["ranking"] = ranking.VIEW
    return dict(sorted(views.items(), key=lambda item: not item[1].of_table))
