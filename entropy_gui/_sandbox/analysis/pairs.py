"""Find the pairs of features that tell more together than apart, at the current node."""

from entropy_gui._sandbox.analysis.chance import chance_of
from entropy_gui._sandbox.analysis.dependencies import current_node, settings
from entropy_gui._sandbox.analysis.node_data import copies_at, node_data_of, ranking_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.pairs.screening import Pair, Pairs, find_pairs
from entropy_gui._scoring.progress import Progress, part_of

__all__ = ["Pair", "Pairs", "pairs_of"]


@slow_result(depends_on=(settings, current_node), keep=4, after=chance_of)
def pairs_of(sandbox: Sandbox, progress: Progress) -> Pairs:
    """Search the current node for pairs of features whose two-level tree beats chance."""
    node, ranking = node_data_of(sandbox), ranking_of(sandbox, part_of(progress, 0, 0.2))
    data, scorer = node.data, scorer_of(sandbox)
    columns = {feature: data.values(feature) for feature in data.features}
    effect, rest = node.likeness.effect_on_mean() if node.likeness else 1.0, part_of(progress, 0.2, 1)
    return find_pairs(ranking, columns, data.outcomes, node.sample, copies_at(node), scorer, rest, effect)
