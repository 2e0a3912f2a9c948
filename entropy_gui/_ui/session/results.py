"""The two slow results that several views share: the ranking of features, and the tree's numbers."""

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import TreeStats
from entropy_gui._scoring.ranking import FeatureScore
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.session.derived import Derived

_CELLS_PER_STEP = 5_000  # what one feature or node costs, however few its rows


def derived_ranking(controller: Controller) -> Derived[tuple[FeatureScore, ...]]:
    def cells(analysis: Analysis) -> int:
        if analysis.sandbox.score in analysis.node_data.rankings:
            return 0
        return len(analysis.data.features) * (analysis.node_data.size + _CELLS_PER_STEP)

    return Derived(
        controller,
        "ranking",
        lambda analysis, progress: analysis.node_data.ranking(analysis.sandbox.score, progress),
        lambda old, new: old.node_data is new.node_data and old.sandbox.score == new.sandbox.score,
        cells,
    )


def derived_tree(controller: Controller) -> Derived[TreeStats]:
    def cells(analysis: Analysis) -> int:
        rows = analysis.data.table.row_count
        return sum(rows * bool(node.split) + _CELLS_PER_STEP for _path, node in analysis.sandbox.root.walk())

    return Derived(
        controller,
        "tree",
        lambda analysis, progress: TreeStats(analysis.data, analysis.sandbox.root, progress),
        lambda old, new: old.data is new.data and new.sandbox.root.splits_like(old.sandbox.root),
        cells,
    )
