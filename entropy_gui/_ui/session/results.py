"""The two slow results that several views share: the ranking of features, and the tree's numbers."""

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.tree_stats import TreeStats, has_tree_stats, tree_key, tree_stats_of
from entropy_gui._scoring.search.ranking import FeatureScore
from entropy_gui._scoring.trees.tree import FlatTree
from entropy_gui._ui.session.controller import Controller
from entropy_gui._ui.session.derived import Derived

_CELLS_PER_STEP = 2_000  # what one feature or level costs, however few its rows


def same_ranking(old: Analysis, new: Analysis) -> bool:
    return old.node_data is new.node_data and old.scorer == new.scorer


def derived_ranking(controller: Controller) -> Derived[tuple[FeatureScore, ...]]:
    def cells(analysis: Analysis) -> int:
        if analysis.scorer in analysis.node_data.rankings:
            return 0
        return len(analysis.data.features) * (analysis.node_data.size + _CELLS_PER_STEP)

    return Derived(
        controller,
        "ranking",
        lambda analysis, progress: analysis.node_data.ranking(analysis.scorer, progress),
        same_ranking,
        cells,
    )


def derived_tree(controller: Controller) -> Derived[TreeStats]:
    def cells(analysis: Analysis) -> int:
        if has_tree_stats(analysis.sandbox):
            return 0
        flat = FlatTree(analysis.sandbox.whole_tree)
        return len(flat.levels) * (analysis.data.table.row_count + _CELLS_PER_STEP) + 200 * len(flat)

    def holds(old: Analysis, new: Analysis) -> bool:
        if old.data is not new.data:  # an example's differs with the language, though its sandbox does not
            return False
        return tree_key(old.sandbox, old.sandbox.root) == tree_key(new.sandbox, new.sandbox.root)

    return Derived(
        controller,
        "tree",
        lambda analysis, progress: tree_stats_of(analysis.sandbox, progress),
        holds,
        cells,
    )
