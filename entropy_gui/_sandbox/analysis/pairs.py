"""The pairs of features that tell more together than apart, at the current node."""

from entropy_gui._sandbox.analysis.chance import copies_at
from entropy_gui._sandbox.analysis.node_data import node_data_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.pairs.screening import Pair, Pairs, find_pairs
from entropy_gui._scoring.progress import Progress, part_of, unwatched

__all__ = ["Pair", "Pairs", "has_pairs", "pairs_of"]


def has_pairs(sandbox: Sandbox) -> bool:
    return sandbox.cache.find("pairs", (node_data_of(sandbox), scorer_of(sandbox))) is not None


def pairs_of(sandbox: Sandbox, progress: Progress = unwatched) -> Pairs:
    node, scorer = node_data_of(sandbox), scorer_of(sandbox)

    def work() -> Pairs:
        data, ranking = node.data, node.ranking(scorer, part_of(progress, 0, 0.2))
        columns = {feature: data.values(feature) for feature in data.features}
        return find_pairs(
            ranking, columns, data.outcomes, node.sample, copies_at(node), scorer, part_of(progress, 0.2, 1)
        )

    return sandbox.cache.get("pairs", 4, (node, scorer), work)
