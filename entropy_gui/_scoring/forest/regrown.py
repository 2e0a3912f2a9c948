"""Grow a tree again on each resample, in the way that it was first grown, to see which of its splits recur."""

from entropy_gui._scoring.forest.bootstrap import Bootstrap
from entropy_gui._scoring.forest.series import Series
from entropy_gui._scoring.progress import Progress
from entropy_gui._scoring.sample import Sample
from entropy_gui._scoring.trees.fitted_tree import FittedTree
from entropy_gui._scoring.trees.tree import Node
from entropy_gui._scoring.trees.validation import Recipe

_ROWS_PER_BATCH, _TREES_PER_BATCH = 100_000, 25


class RegrownTrees(Series[FittedTree]):
    """Each tree is fitted to its own resample. Its root is `tree.flat.nodes[0]`."""

    def __init__(self, bootstrap: Bootstrap, recipe: Recipe, leaves: int | None) -> None:
        """Prepare to regrow the tree. Each tree is pruned to about so many leaves, or not at all for None."""
        super().__init__(bootstrap, min(_ROWS_PER_BATCH // max(len(bootstrap.rows), 1), _TREES_PER_BATCH))
        self._recipe, self._leaves = recipe, leaves

    def _work_out(self, numbers: range, progress: Progress) -> list[FittedTree]:
        samples = [self.bootstrap.resample(number).sample for number in numbers]
        grown = self._recipe.grow(samples, progress)
        return [self._pruned(tree.root, sample) for tree, sample in zip(grown, samples, strict=True)]

    def _pruned(self, root: Node, sample: Sample) -> FittedTree:
        tree = self._recipe.fit([root], [sample])
        if self._leaves is None:
            return tree
        path = self._recipe.path(tree)
        return self._recipe.fit([tree.flat.pruned(path.cut_back(path.step_like(self._leaves)))], [sample])
