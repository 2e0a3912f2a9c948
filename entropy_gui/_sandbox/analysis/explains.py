"""Compare the features fairly, by the share of the target that each explains at the current node."""

from collections.abc import Mapping
from itertools import chain

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.dependencies import current_node, routing_settings
from entropy_gui._sandbox.analysis.node_data import NodeData, copies_at, node_data_of
from entropy_gui._sandbox.analysis.slow_result import slow_result
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.chance.explained import BinnedFeature, Explainer
from entropy_gui._scoring.measures.criterion import Entropy
from entropy_gui._scoring.progress import Progress, map_chunks
from entropy_gui._scoring.trees.tree import Cuts, Groups

_CELLS_PER_FEATURE = 10_000  # what binning one feature costs, however few its rows
_WORTH_THREADS = 20_000  # rows; on fewer, the time goes to Python and not to NumPy, so threads only hinder each other


def _cost(sandbox: Sandbox) -> int:
    node = node_data_of(sandbox)
    return len(node.data.features) * (2 * node.size + _CELLS_PER_FEATURE)


def explainer_of(node: NodeData) -> Explainer:
    """Return what measures the share that any column explains among a node's rows."""
    criterion = node.criterion if node.data.measure else Entropy(node.criterion.width)
    return Explainer(criterion, node.outcomes, node.sample.weights, copies_at(node), node.likeness)


@slow_result(depends_on=(routing_settings, current_node), keep=8, cost=_cost, follows_drag=True)
def explains_of(sandbox: Sandbox, progress: Progress) -> Mapping[int, BinnedFeature]:
    """Bin every feature. The one that explains most comes first, and identifiers come last.

    Classes are measured by entropy whatever the chosen score, so that the figure always means the same.
    """
    node = node_data_of(sandbox)
    data, features = node.data, node.data.features
    explainer = explainer_of(node)

    def bin_feature(feature: int) -> BinnedFeature:
        return explainer.binned(node.sample.values(data.values(feature)))

    def bin_chunk(chunk: slice) -> list[BinnedFeature]:
        return list(map(bin_feature, features[chunk]))

    if node.size >= _WORTH_THREADS:
        binned = dict(zip(features, chain(*map_chunks(bin_chunk, features, node.size, progress)), strict=True))
    else:
        binned = {}
        for feature in features:
            progress(len(binned) / len(features))
            binned[feature] = bin_feature(feature)
    order = sorted(features, key=lambda feature: (data.is_identifier(feature), -binned[feature].explains))
    return {feature: binned[feature] for feature in order}


def in_bins(sandbox: Sandbox, feature: int) -> Sandbox:
    """Return the state whose strip shows a feature in the bins by which it is compared."""
    cuts = explains_of(sandbox)[feature].cuts
    draft = Groups(feature) if cuts is None else Cuts(feature, cuts)  # a value that is in no group has its own block
    return replace(sandbox.with_node(replace(sandbox.node, drafts=(draft,))), feature=feature, selected=0, hidden=False)
