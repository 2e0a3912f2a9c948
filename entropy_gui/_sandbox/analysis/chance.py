"""Find out which features beat chance at the current node."""

from collections.abc import Mapping

from entropy_gui._sandbox.analysis.dependencies import current_node, settings
from entropy_gui._sandbox.analysis.explains import explainer_of
from entropy_gui._sandbox.analysis.node_data import copies_at, node_data_of, ranking_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.mode import mode_of
from entropy_gui._sandbox.state import Mode, Sandbox, View
from entropy_gui._scoring.arrays import Values
from entropy_gui._scoring.chance.cases import Cases
from entropy_gui._scoring.chance.verdicts import Chance, judge
from entropy_gui._scoring.progress import Progress, part_of

__all__ = ["Chance", "chance_of", "shows_chance"]


def shows_chance(sandbox: Sandbox, view: View) -> bool:
    """Tell whether the ranking shows where chance ends, as it does in Explore unless the user has chosen otherwise."""
    return not sandbox.hidden and (mode_of(sandbox, view) is Mode.EXPLORE if view.chance is None else view.chance)


@slow_result(depends_on=(settings, current_node), keep=4, after=ranking_of)
def chance_of(sandbox: Sandbox, progress: Progress) -> Mapping[int, Chance]:
    """Test each feature against a shuffled target, and return the verdicts by feature."""
    node, ranking = node_data_of(sandbox), ranking_of(sandbox, part_of(progress, 0, 0.5))
    cases = Cases.of(node.outcomes, node.sample.weights, copies_at(node))

    def values(feature: int) -> Values:
        return node.sample.values(node.data.values(feature))

    def explains(feature: int) -> float:
        # A steady trend follows the time column closely, but the time is known in advance.
        return 0 if feature == node.data.structure.time else explainer_of(node).binned(values(feature)).explains

    return judge(ranking, values, cases, part_of(progress, 0.5, 1), node.likeness, explains)
