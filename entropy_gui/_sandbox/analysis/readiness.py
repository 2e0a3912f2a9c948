"""Prepare a state of a very large table in the background, so that showing it does not freeze the window."""

from collections.abc import Sequence

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.one_feature.curve import best_cut
from entropy_gui._scoring.one_feature.sorted_feature import SortedFeature
from entropy_gui._scoring.progress import Progress, unwatched
from entropy_gui._tuning import return_freed_memory

QUICK_ROWS = 400_000  # are sorted in a few frames


def is_long(sandbox: Sandbox) -> bool:
    return sandbox.table.row_count > QUICK_ROWS


def is_ready(sandbox: Sandbox) -> bool:
    """Tell whether this state can be shown without a long sort."""
    if not is_long(sandbox):
        return True
    if not node_data_of.is_ready(sandbox):
        return False
    node = node_data_of(sandbox)
    return node.size <= QUICK_ROWS or node.has_profile(sandbox.feature)


def make_ready(sandbox: Sandbox) -> None:
    """Fill the cache with what showing this state will ask for."""
    analysis = Analysis(sandbox)
    _ = analysis.best, analysis.data.event, analysis.data.has_blanks


def sort_ahead(node: NodeData, scorer: Scorer, features: Sequence[int], progress: Progress = unwatched) -> None:
    """Sort these features before they are asked for. They must be no more than the node keeps."""
    for feature in filter(node.has_profile, features):
        node.profile(feature)  # so that it is not the one to make room
    for done, feature in enumerate(features):
        progress(done / len(features))
        if isinstance(profile := node.profile(feature), SortedFeature):
            best_cut(profile, replace(scorer, two_way=False))
    return_freed_memory()
