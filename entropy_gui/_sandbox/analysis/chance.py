"""Which features beat chance at the current node."""

from collections.abc import Mapping

from entropy_gui._sandbox.analysis.node_data import NodeData, node_data_of
from entropy_gui._sandbox.data.dataset import scorer_of
from entropy_gui._sandbox.state import Sandbox, View
from entropy_gui._scoring.arrays import Floats
from entropy_gui._scoring.chance.cases import Cases
from entropy_gui._scoring.chance.verdicts import Chance, judge
from entropy_gui._scoring.progress import Progress, part_of, unwatched

__all__ = ["Chance", "chance_of", "copies_at", "has_chance", "shows_chance"]


def shows_chance(sandbox: Sandbox, view: View) -> bool:
    """Unless the user asks, not for the books' examples, lessons or strips to play with; never with answers hidden."""
    return not sandbox.hidden and (not sandbox.table.built_in if view.chance is None else view.chance)


def copies_at(node: NodeData) -> Floats | None:
    """How many cases each row stands for, if the table has counts. A blank that is shared is still a whole case."""
    return node.data.training.weights_of(node.rows) if node.data.counted else None


def has_chance(sandbox: Sandbox) -> bool:
    return sandbox.cache.find("chances", (node_data_of(sandbox), scorer_of(sandbox))) is not None


def chance_of(sandbox: Sandbox, progress: Progress = unwatched) -> Mapping[int, Chance]:
    """By feature."""
    node, scorer = node_data_of(sandbox), scorer_of(sandbox)

    def work() -> Mapping[int, Chance]:
        ranking = node.ranking(scorer, part_of(progress, 0, 0.5))
        cases = Cases.of(node.outcomes, node.sample.weights, copies_at(node))
        return judge(
            ranking, lambda feature: node.sample.values(node.data.values(feature)), cases, part_of(progress, 0.5, 1)
        )

    return sandbox.cache.get("chances", 4, (node, scorer), work)
