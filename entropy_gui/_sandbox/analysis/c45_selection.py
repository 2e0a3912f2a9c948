"""Work out what each feature offers at the current node under C4.5's rules."""

from entropy_gui._sandbox.analysis.dependencies import current_node, settings
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.analysis.tree_size import c45_grower
from entropy_gui._sandbox.data.dataset import dataset_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.c45.choosing import C45Choice, C45Splitter
from entropy_gui._scoring.progress import Progress

_CELLS_PER_VALUE = 20  # what sorting a value costs


def _cost(sandbox: Sandbox) -> float:
    data = dataset_of(sandbox)
    return data.size * len(data.features) * _CELLS_PER_VALUE


@slow_result(depends_on=(settings, current_node), keep=4, cost=_cost)
def c45_selection(sandbox: Sandbox, _progress: Progress) -> C45Choice | None:
    """Return every feature's offer and the winner, or None if the target is a number."""
    node = node_data_of(sandbox)
    if node.data.measure:
        return None
    grower = c45_grower(sandbox)
    assert isinstance(grower.splitter, C45Splitter)
    return grower.splitter.select(node.sample, node.outcomes, grower.scorer)
