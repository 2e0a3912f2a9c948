"""Doing ahead of time what showing a state of a very large table would otherwise do on the interface thread."""

from collections.abc import Sequence

from entropy_gui._sandbox.analysis.blocks import Analysis
from entropy_gui._sandbox.analysis.node_data import known_node_data
from entropy_gui._sandbox.cache import return_freed_memory
from entropy_gui._sandbox.edits.cut_edits import show_feature
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.progress import Progress, unwatched

QUICK_ROWS = 400_000  # are sorted in a few frames


def is_ready(sandbox: Sandbox) -> bool:
    if sandbox.table.row_count <= QUICK_ROWS:
        return True
    node = known_node_data(sandbox)
    return node is not None and (node.size <= QUICK_ROWS or node.has_profile(sandbox.feature))


def make_ready(sandbox: Sandbox) -> None:
    """Whatever is asked for here is cached."""
    analysis = Analysis(sandbox)
    _ = analysis.best, analysis.data.event, analysis.data.has_blanks


def make_features_ready(sandbox: Sandbox, features: Sequence[int], progress: Progress = unwatched) -> None:
    for done, feature in enumerate(features):
        progress(done / len(features))
        make_ready(show_feature(sandbox, feature))
    return_freed_memory()
