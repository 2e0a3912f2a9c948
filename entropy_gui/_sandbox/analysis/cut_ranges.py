"""Find the range in which a cut falls when the rows of its node are resampled."""

from entropy_gui._frozen import replace
from entropy_gui._sandbox.analysis.node_data import copies_at, node_data_of
from entropy_gui._sandbox.analysis.shakes import bootstrap_of
from entropy_gui._sandbox.analysis.tree_size import recipe_of
from entropy_gui._sandbox.state import Sandbox
from entropy_gui._scoring.forest.stability import Shakes, Stability
from entropy_gui._scoring.measures.scorer import Scorer
from entropy_gui._scoring.progress import Progress, part_of
from entropy_gui._scoring.trees.tree import Cuts, NodePath

RESAMPLES = 100


def cut_range_of(sandbox: Sandbox, feature: int, scorer: Scorer, progress: Progress) -> tuple[float, float] | None:
    """Return the middle 90% of one feature's best cuts at the current node. No other feature is searched."""
    node = node_data_of(sandbox)
    bootstrap, data = bootstrap_of(sandbox, node.sample, copies_at(node)), node.data
    shakes = Shakes(bootstrap, {feature: data.values(feature)}, data.outcomes, scorer)
    return Stability(shakes.first(RESAMPLES, progress)).cut_range(feature)


def ranges_in_tree(sandbox: Sandbox, progress: Progress) -> dict[NodePath, tuple[float, float]]:
    """Return the range of each cut in the tree, searched for as the tree was grown. The splits above it stay fixed."""
    scorer, ranges = recipe_of(sandbox).grower.scorer, {}
    cut = {path: node.split for path, node in sandbox.root.walk() if isinstance(node.split, Cuts) and node.split.cuts}
    for done, (path, split) in enumerate(cut.items()):
        part = part_of(progress, done / len(cut), (done + 1) / len(cut))
        if found := cut_range_of(replace(sandbox, path=path), split.feature, scorer, part):
            ranges[path] = found
    return ranges
